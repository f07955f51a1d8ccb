"""A game is an immutable value. Every action is a function from one game to the next."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from typing import Annotated, Any, TypeVar, TypeVarTuple

from msgspec import Meta

from engine.army.roster import Roster
from engine.game.log.entries import Entry
from engine.game.log.magic import Casting
from engine.game.log.volley import Volley
from engine.game.state.added_rule import AddedRule
from engine.game.state.magic import Magic
from engine.game.state.unit_state import MOVES, SHOTS, TurnAction, UnitState
from engine.game.turn import Phase, Round, Side, Turn
from engine.limits import MAX_POINTS, MAX_UNITS
from engine.value import Figure, Points, Value, replace

USUAL_FRONTAGE = 5
RANK_WIDTH = 4
Whole = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
_UNKNOWN = object()
_T = TypeVar("_T")
_Keys = TypeVarTuple("_Keys")


class Reminder(Value, frozen=True):
    phase: Phase
    text: str


class Army(Value, frozen=True):
    name: str
    player: str = ""
    faction: str = ""
    general: str | None = None
    added: tuple[AddedRule, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    quarters: Annotated[int, Meta(ge=0, le=4)] = 0
    standards: Figure = 0  # captured, beyond those that the board knows of
    scenario_points: Whole = 0
    book: str = ""
    answers: dict[str, bool] = {}  # to what its rules ask once


class Bands(Value, frozen=True):
    """The margins at which a draw becomes each kind of victory, and the games that they suit."""

    minor: Whole = 300
    solid: Whole = 600
    massacre: Whole = 1200
    from_points: Whole = 2000
    to_points: Whole = 2999


class HouseRules(Value, frozen=True):
    rounds: Round = 6
    any_charger_too_close: bool = True
    poison_at_seven_plus: bool = False
    show_odds: bool = True
    open_lists: bool = False  # no item or concealed model is a secret
    bands: Bands = Bands()


class Game(Value, frozen=True, dict=True):
    name: str
    armies: tuple[Army, Army]
    units: Annotated[dict[str, UnitState], Meta(max_length=2 * MAX_UNITS)]
    agreed_points: Whole = 0
    house: HouseRules = HouseRules()
    first: Side = 0
    turn: Turn = Turn()
    ticked: frozenset[str] = frozenset()  # reminders seen to in this phase
    log: tuple[Entry, ...] = ()
    magic: Magic = Magic()
    leaving_for: Turn | None = None  # the phase is ending, once its tests are taken
    started: str = ""  # an ISO date
    strengths: dict[int, tuple[Points, Points]] = {}  # each army's, as each player turn ended
    over: bool = False
    hides_secrets: bool = False  # true only of `public`, which is never stored

    def with_unit(self, unit: UnitState) -> "Game":
        return replace(self, units={**self.units, unit.id: unit})

    def with_army(self, side: Side, army: Army) -> "Game":
        first, second = self.armies
        return replace(self, armies=(first, army) if side else (army, second))

    def logging(self, entry: Entry) -> "Game":
        return replace(self, log=(*self.log, entry))

    def with_entry(self, at: int, entry: Entry) -> "Game":
        """A copy with the log entry at that index replaced."""
        return replace(self, log=(*self.log[:at], entry, *self.log[at + 1 :]))

    @property
    def turn_number(self) -> int:
        return self.number_of(self.turn)

    def number_of(self, turn: Turn) -> int:
        """The number of the player turn, counted from 0."""
        return 2 * (turn.round - 1) + (turn.side != self.first)

    def next_round_of(self, side: Side) -> int:
        """The round of that side's next turn."""
        is_yet_to_come = self.turn.side == self.first != side
        return self.turn.round + (not is_yet_to_come)

    def side(self, side: Side) -> list[UnitState]:
        return [unit for unit in self.units.values() if unit.side == side]

    def in_play(self, side: Side) -> list[UnitState]:
        return [unit for unit in self.side(side) if unit.in_play]

    def formations(self, side: Side) -> list[UnitState]:
        """The units in play that act as one: joined characters are part of theirs."""
        return [unit for unit in self.in_play(side) if unit.joined is None]

    def roster(self, side: Side) -> Roster:
        """The army as it was brought, with any corrections."""
        army = self.armies[side]
        units = tuple(unit.listed for unit in self.side(side) if not unit.raised)
        return Roster(army.name, units, army.faction, army.book)

    def host(self, unit: UnitState) -> UnitState:
        """The unit that a character has joined, or else the unit itself."""
        return self.units[unit.joined] if unit.joined else unit

    def characters_in(self, unit: UnitState) -> list[UnitState]:
        """The characters who have joined the unit, except any still hidden in it."""
        return [
            u
            for u in self._linked_to.get(unit.id, ())
            if u.joined == unit.id and u.place is unit.place
        ]

    def fallen_from(self, unit: UnitState) -> list[UnitState]:
        """The unit's characters who were slain in this phase."""
        return [u for u in self._linked_to.get(unit.id, ()) if u.phase_losses.fell_with == unit.id]

    def members(self, unit: UnitState) -> list[UnitState]:
        return [unit, *self.characters_in(unit)] if unit.id in self._linked_to else [unit]

    def shooter(self, unit: UnitState) -> UnitState:
        """The unit that this one shoots as part of: its host, unless that is a war machine."""
        return unit if self.host(unit).entry.is_machine else self.host(unit)

    def firing_party(self, unit: UnitState) -> list[UnitState]:
        return [member for member in self.members(unit) if self.shooter(member).id == unit.id]

    def models(self, unit: UnitState) -> int:
        return sum(member.models for member in self.members(unit))

    def frontage(self, unit: UnitState) -> int:
        """The number of models in the front rank, characters included."""
        return min(unit.frontage or unit.entry.frontage or USUAL_FRONTAGE, self.models(unit))

    def ranks(self, unit: UnitState, least_width: int = RANK_WIDTH) -> int:
        """The number of ranks at least `least_width` wide, the front rank included."""
        width = self.frontage(unit)
        if width < least_width:
            return 0
        ranks, rest = divmod(self.models(unit), width)
        return ranks + (rest >= least_width)

    def actions(self, unit: UnitState) -> frozenset[TurnAction]:
        return unit.actions | self.shooter(unit).actions | (self.host(unit).actions - SHOTS)

    def has_moved(self, unit: UnitState) -> bool:
        return self.is_fleeing(unit) or not MOVES.isdisjoint(self.actions(unit))

    def is_fleeing(self, unit: UnitState) -> bool:
        return self.host(unit).fleeing

    def is_engaged(self, unit: UnitState) -> bool:
        return self.host(unit).combat is not None

    def combat_of(self, unit: UnitState) -> list[UnitState]:
        """Every unit in its combat, on both sides."""
        combat = self.host(unit).combat
        return [] if combat is None else self._linked_to[combat]

    def opponents(self, unit: UnitState) -> list[UnitState]:
        return [other for other in self.combat_of(unit) if other.side != unit.side]

    def chargers_of(self, unit: UnitState) -> list[UnitState]:
        return [u for u in self._linked_to.get(unit.id, ()) if u.charging == unit.id]

    def captured_by(self, captor: UnitState) -> list[UnitState]:
        """The units whose standards it holds."""
        return [u for u in self._linked_to.get(captor.id, ()) if u.standard_held_by == captor.id]

    def parent_of(self, unit: UnitState) -> UnitState | None:
        return self.units.get(unit_state_id(unit.side, unit.entry.parent or ""))

    def added_to(self, unit: UnitState) -> tuple[AddedRule, ...]:
        """The rules added in play to the unit, to its army, or to the unit that it has joined."""
        shared = self.units[unit.joined].added if unit.joined else ()
        return (
            *unit.added,
            *(each for each in shared if not each.model_only),
            *self.armies[unit.side].added,
        )

    def volleys(self) -> Iterator[tuple[int, Volley]]:
        """Each volley, with its place in the log."""
        return ((at, entry) for at, entry in enumerate(self.log) if isinstance(entry, Volley))

    def attacker(self, entry: Volley | Casting) -> Side:
        """The side that fired the volley or cast the spell."""
        return entry.side if isinstance(entry, Volley) else self.units[entry.caster].side

    @cached_property
    def public(self) -> "Game":
        """The game as both players may see it, in which no secret item has any effect."""
        return (
            self
            if self.hides_secrets or self.house.open_lists
            else replace(self, hides_secrets=True)
        )

    @cached_property
    def memo(self) -> dict[object, Any]:
        """The cache that `per_game` uses."""
        return {}

    @cached_property
    def volleys_by(self) -> dict[str | None, list[Volley]]:
        by_shooter = defaultdict(list)
        for _, volley in self.volleys():
            by_shooter[volley.shooter].append(volley)
        return dict(by_shooter)

    @cached_property
    def _linked_to(self) -> dict[str | int, list[UnitState]]:
        """The units that refer to each unit or combat, so that a board is drawn in linear time."""
        links = defaultdict(list)
        for unit in self.units.values():
            fell_with, captor = unit.phase_losses.fell_with, unit.standard_held_by
            for link in {unit.joined, unit.charging, unit.combat, fell_with, captor}:
                if link is not None:
                    links[link].append(unit)
        return dict(links)


def per_game(find: Callable[[Game, *_Keys], _T]) -> Callable[[Game, *_Keys], _T]:
    """Decorates a function to cache its results on each `Game`."""

    @wraps(find)
    def remembered(game: Game, *keys: *_Keys) -> _T:
        memo, key = game.memo, (find, keys)
        found: _T = memo.get(key, _UNKNOWN)
        if found is _UNKNOWN:
            found = memo[key] = find(game, *keys)
        return found

    return remembered


def unit_state_id(side: Side, unit_id: str) -> str:
    """A unit's id in a game. It includes the side, since both may bring the same roster."""
    return f"{side}:{unit_id}"

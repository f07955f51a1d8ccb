"""One unit in a game: what is left of it, where it is and what it has done."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property

from engine.army.completion import completed
from engine.army.unit import Part, Unit
from engine.game.log.leadership import TestCause
from engine.game.log.wounds import WoundCount
from engine.game.state.added_rule import AddedRule
from engine.game.state.combat import Fighting, Position
from engine.game.turn import Phase, Side
from engine.terms import Role, Size, TestKind
from engine.value import Figure, Inches, Models, Value

Pool = tuple[str, Role]  # a part of a unit that keeps its own wounds


class Place(StrEnum):
    TABLE = "on the table"
    HIDDEN = "hidden"
    RESERVE = "in reserve"
    OFF_TABLE = "off the table"


class TurnAction(StrEnum):
    """Something done this turn."""

    MOVED = "moved"
    MARCHED = "marched"
    REFORMED = "reformed"
    CHARGED = "charged"
    FAILED_CHARGE = "failed charge"
    RALLIED = "rallied"
    SHOT = "has shot"
    REACTED = "shot at a charger"
    FOUGHT = "has fought"
    NOTHING = "does nothing"


PACES = frozenset({TurnAction.MOVED, TurnAction.MARCHED, TurnAction.REFORMED})
MOVES = PACES | {TurnAction.CHARGED, TurnAction.FAILED_CHARGE, TurnAction.RALLIED}
SHOTS = frozenset({TurnAction.SHOT, TurnAction.REACTED, TurnAction.NOTHING})  # each uses up a shot


class Reaction(StrEnum):
    HOLD = "hold"
    STAND_AND_SHOOT = "stand and shoot"
    FLEE = "flee"


class MonsterReaction(StrEnum):
    """The result of a failed monster reaction test."""

    LEAVES = "leaves the field"
    ATTACKS = "attacks the nearest unit"
    STAYS = "stays put"


class Remaining(Value, frozen=True):
    """The models that a part has left. Not kept as wounds, so correcting W slays nobody."""

    models: Models
    carried: Figure = 0

    def wounds(self, each: int) -> int:
        return self.models * each - self.carried

    @staticmethod
    def of(wounds: int, each: int) -> "Remaining":
        wounds = max(wounds, 0)
        return Remaining(-(-wounds // each), -wounds % each)


class Guess(Value, frozen=True):
    target: str
    inches: Inches


class Links(Value, frozen=True):
    """A destroyed unit's combat, charge and characters, restored if it comes back to life."""

    fleeing: bool = False
    charging: str | None = None
    opponents: tuple[str, ...] = ()
    characters: tuple[str, ...] = ()


class Alarm(Value, frozen=True):
    """A cause for a test that the players have said the unit was near."""

    cause: TestCause
    by: str | None = None


class PhaseLosses(Value, frozen=True):
    """What a unit has suffered in this phase. Panic and regeneration are judged on it."""

    enemy: dict[Role, WoundCount] = {}
    friendly: dict[Role, WoundCount] = {}
    healable: dict[Role, WoundCount] = {}
    links: Links | None = None
    fell_with: str | None = None  # the unit that a slain character was in
    spared: bool = False  # a character whose last trooper died does not test
    alarms: tuple[Alarm, ...] = ()
    friends_checked: bool = False  # the players have said who was near it
    broke: bool = False  # in close combat
    pursued_by: tuple[str, ...] = ()  # it panicked out of a combat that these were winning
    run_down_at: WoundCount = 0  # its unit strength, if it was caught
    forced_panic: dict[str, int] = {}  # the rules that force a test, with their modifiers to Ld
    near_lenders: frozenset[str] = frozenset()  # friends near enough to lend their Leadership
    tested: frozenset[TestKind] = frozenset()


class UnitState(Value, frozen=True, dict=True):
    id: str
    side: Side
    name: str  # told apart from its twins
    listed: Unit  # as its roster has it
    remaining: dict[Role, Remaining]
    place: Place = Place.TABLE
    actions: frozenset[TurnAction] = frozenset()
    fleeing: bool = False
    fled_in: int | None = None  # the player turn in which it last began to flee
    combat: int | None = None  # units with the same number fight in one combat
    fighting: Fighting = Fighting()
    charging: str | None = None
    charge_facing: Position | None = None  # the side of its target that it will meet
    reaction: Reaction | None = None
    joined: str | None = None
    near: tuple[str, ...] = ()
    near_confirmed: bool = False
    added: tuple[AddedRule, ...] = ()
    lost_rules: frozenset[str] = frozenset()  # ids
    spent: tuple[str, ...] = ()  # the id of a one-use item, for each that has been used
    in_use: frozenset[str] = frozenset()  # those of them that were used in this turn
    revealed: frozenset[str] = frozenset()  # the names of its items that the enemy knows of
    answers: dict[str, bool] = {}  # to its rules' questions about the table
    phase_losses: PhaseLosses = PhaseLosses()
    losses_by_phase: dict[
        Phase, PhaseLosses
    ] = {}  # of the phases that the players have stepped back from
    before_correction: dict[Role, Remaining] = {}  # losses that its corrected figures cannot hold
    frontage: Models | None = None  # as it now stands, if not as its roster has it
    strength_each: Figure | None = None  # the players' own unit strength for each model
    tested_terror: bool = False
    afraid_of: frozenset[str] = frozenset()  # it needs 6s to hit these in this turn
    standard_lost: bool = False
    standard_held_by: str | None = None
    champion_slain: bool = False
    burnt: bool = False  # wounded by fire, so it never regenerates again
    monster_reaction: MonsterReaction | None = None
    ready_round: int = 0  # a machine cannot fire before this round
    guess: Guess | None = None
    firing: Models | None = None  # how many fired last time
    waived: frozenset[TestKind] = frozenset()
    raised: bool = False  # came into being during the game

    @cached_property
    def entry(self) -> Unit:
        """The listed unit, completed with what its army book fixes for the whole game."""
        return completed(self.listed)

    def has_part(self, role: Role) -> bool:
        """Whether the part still counts as present, as every part of a destroyed unit does.

        Steeds and a chariot's crew last as long as the main part.
        """
        if role is Role.CHAMPION:
            return not self.champion_slain
        return role not in self.remaining or self.count(role) > 0 or not self.alive

    def part(self, role: Role) -> Part:
        return self.entry.part(role) or self.entry.main

    def count(self, role: Role = Role.MAIN) -> int:
        return self.remaining[role].models if role in self.remaining else 0

    def wounds(self, role: Role = Role.MAIN) -> int:
        return self.remaining[role].wounds(self.part(role).wounds) if role in self.remaining else 0

    def models_with(self, change: Mapping[Role, int]) -> int:
        """The number of models after adding `change` to each part's wounds.

        A rider and his mount count as one.
        """
        counts = [
            Remaining.of(self.wounds(role) + change[role], self.part(role).wounds).models
            if change.get(role)
            else left.models
            for role, left in self.remaining.items()
        ]
        return max(counts) if Role.MOUNT in self.remaining else sum(counts)

    @cached_property
    def models(self) -> int:
        return self.models_with({})

    @cached_property
    def alive(self) -> bool:
        return any(left.models for left in self.remaining.values())

    @cached_property
    def in_play(self) -> bool:
        return self.place is Place.TABLE and self.alive

    @cached_property
    def is_concealed(self) -> bool:
        """Whether the unit is hidden so that the enemy does not know that it exists."""
        return self.place is Place.HIDDEN and self.entry.concealed

    @cached_property
    def is_untouched(self) -> bool:
        """Whether it is on the table at full strength, with any standard that it brought."""
        is_whole = self.remaining == at_full_strength(self.listed)
        return is_whole and self.in_play and not self.standard_lost

    @property
    def unhorsed(self) -> bool:
        return Role.MOUNT in self.remaining and not self.count(Role.MOUNT)

    @property
    def is_character(self) -> bool:
        """Whether it is a living character. A monster that has lost its rider is not."""
        return self.entry.is_character and self.count() > 0

    @property
    def has_champion(self) -> bool:
        return self.entry.champion is not None and not self.champion_slain and self.count() > 0

    @property
    def is_machine_with_crew(self) -> bool:
        """A war machine whose crew are wounded apart from it, whether or not any are left."""
        return self.entry.is_machine and Role.CREW in self.remaining

    @property
    def is_abandoned(self) -> bool:
        return self.is_machine_with_crew and not self.count(Role.CREW)

    @property
    def has_lost_its_machine(self) -> bool:
        return self.entry.is_machine and not self.count()

    @property
    def has_lost_its_handlers(self) -> bool:
        handled = Role.CREW in self.remaining and not self.entry.is_machine
        return handled and not self.count(Role.CREW)

    @property
    def size(self) -> Size:
        if self.unhorsed:
            return self.entry.main.size
        if Role.CREW in self.remaining and not self.count():
            return self.part(Role.CREW).size
        return self.entry.size

    @property
    def trooper_size(self) -> Size:
        """The size of those whom a character stands among."""
        return self.part(Role.CREW).size if self.is_machine_with_crew else self.size


def at_full_strength(unit: Unit) -> dict[Role, Remaining]:
    return {role: Remaining(part.models) for role, part in completed(unit).wounded_apart().items()}

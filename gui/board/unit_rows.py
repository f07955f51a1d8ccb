"""What each unit's row on the board shows."""

from typing import NamedTuple

from engine.army.saves import save_text
from engine.game.state.game import Game
from engine.game.state.in_view import is_in_view, save_in_view, stat_in_view, weapons_in_view
from engine.game.state.links import related_units
from engine.game.state.unit_state import UnitState
from engine.game.turn import Side
from engine.terms import Role, Stat
from engine.text import weapon_words, words
from gui.board.states import State, clash_of, states

_MOST_NOTCHES = 10


class Bar(NamedTuple):
    left: int  # wounds
    full: int
    notches: int  # a single model has one for each wound


class Row(NamedTuple):
    key: str
    side: Side
    name: str
    short_name: str  # where there is no room for the whole
    strength: str
    bars: tuple[Bar, ...]  # one for each part that keeps its own wounds
    states: tuple[State, ...]
    figures: str  # empty unless the rows are tall enough for them
    is_general: bool
    in_play: bool
    alive: bool

    @property
    def spoken(self) -> str:
        general = ["General"] if self.is_general else []
        return ". ".join([f"{self.name} {self.strength}", *general, *(s.text for s in self.states)])


class ArmyRows:
    """Makes a row anew only when something that it shows has changed."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self._made: dict[str, tuple[object, Row]] = {}

    def of(self, game: Game, *, with_figures: bool = False) -> list[Row]:
        """The army's rows in roster order. Once-concealed models follow as they appear."""
        places = {key: at for at, key in enumerate(self._made)}
        units = [unit for unit in game.side(self._side) if is_in_view(game, unit)]
        units.sort(key=lambda unit: (places.get(unit.id, len(places)), unit.entry.concealed))
        made, shared = {}, (game.turn, game.armies, game.house, game.over, with_figures)
        for unit in units:
            links = related_units(game, unit) + game.captured_by(unit)
            inputs = (shared, clash_of(game, unit), links)
            last = self._made.get(unit.id)
            is_current = last and last[0] == inputs
            made[unit.id] = (
                last if last and is_current else (inputs, _row(game, unit, with_figures))
            )
        self._made = made
        return [row for _, row in made.values()]


def _row(game: Game, unit: UnitState, with_figures: bool) -> Row:
    return Row(
        unit.id,
        unit.side,
        unit.name,
        _without_titles(unit),
        words.strength(unit),
        tuple(_bar(unit, role) for role in unit.remaining),
        tuple(states(game, unit)),
        _figures(game, unit) if with_figures else "",
        game.armies[unit.side].general == unit.id,
        unit.in_play,
        unit.alive,
    )


def _without_titles(unit: UnitState) -> str:
    """A hero's titles follow a comma. The letter of a twin must stay."""
    has_no_twin = unit.name == unit.entry.name
    return unit.name.partition(", ")[0] if has_no_twin else unit.name


def _bar(unit: UnitState, role: Role) -> Bar:
    part = unit.part(role)
    notches = part.wounds if part.models == 1 and role is Role.MAIN else 1
    return Bar(unit.wounds(role), part.models * part.wounds, min(notches, _MOST_NOTCHES))


def _figures(game: Game, unit: UnitState) -> str:
    """The unit's M, T, Ld, save and weapons, which a player looks for in picking a target."""
    stats = (
        (stat, stat_in_view(game, unit, unit.entry.source_of(stat), stat))
        for stat in (Stat.M, Stat.T, Stat.LD)
    )
    save = save_text(save_in_view(game, unit, Role.MAIN))
    weapons = (w for role, _ in unit.entry.parts() for w in weapons_in_view(game, unit, role))
    armed = dict.fromkeys(f"{w.name.lower()} {weapon_words.weapon_range(w)}" for w in weapons)
    figures = "  ".join(f"{stat}{figure}" for stat, figure in stats if figure)
    return " · ".join(filter(None, [figures, save and f"{save} save", *armed]))

"""`captured-standard`: losing, capturing and winning back standards."""

from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.value import replace


def has_standard(unit: UnitState) -> bool:
    """Whether the unit still carries a regimental or battle standard."""
    return (unit.entry.standard or unit.entry.battle_standard) and not unit.standard_lost


def lose_standard(game: Game, unit_id: str, captor_id: str | None = None) -> Game:
    unit = game.units[unit_id]
    if not (unit.entry.standard or unit.entry.battle_standard):
        return game
    return game.with_unit(replace(unit, standard_lost=True, standard_held_by=captor_id))


def restore_standard(game: Game, unit_id: str) -> Game:
    unit = game.units[unit_id]
    return game.with_unit(replace(unit, standard_lost=False, standard_held_by=None))


def give_up_captured(game: Game, unit_id: str) -> Game:
    """A unit that breaks loses the standards that it had captured."""
    for unit in game.captured_by(game.units[unit_id]):
        game = game.with_unit(replace(unit, standard_held_by=None))
    return game

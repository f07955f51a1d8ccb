"""The names of units, sides and turns."""

from collections.abc import Iterable

from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.game.turn import Phase, Side, Turn
from engine.terms import Role
from engine.text.numbers import DASH, counted

_ROLES = {Role.CHAMPION: "champion", Role.MOUNT: "mount", Role.CREW: "crew"}


def unit_name(game: Game, unit_id: str | None, role: Role = Role.MAIN) -> str:
    if unit_id is None:
        return DASH
    unit = game.units[unit_id]
    return unit.name if role is Role.MAIN else f"{unit.name} ({part_name(game, unit_id, role)})"


def names(units: Iterable[UnitState]) -> str:
    return ", ".join(unit.name for unit in units)


def part_name(game: Game, unit_id: str, role: Role) -> str:
    unit = game.units[unit_id]
    return unit.name if role is Role.MAIN else unit.part(role).name or _ROLES[role]


def side_name(game: Game, side: Side) -> str:
    army = game.armies[side]
    return f"{army.name} ({army.player})" if army.player else army.name


def turn_name(game: Game, turn: Turn) -> str:
    if turn.phase is Phase.DEPLOYMENT:
        return "Deployment"
    return f"Round {turn.round} · {side_name(game, turn.side)}"


def strength_left(unit: UnitState) -> str:
    """As `strength`, but for a sentence."""
    part, left = unit.part(Role.MAIN), unit.remaining[Role.MAIN]
    if part.models == 1 or not left.carried:
        return f"{strength(unit)} left"
    return f"{left.models}/{part.models} left, and one has lost {counted(left.carried, 'wound')}"


def strength(unit: UnitState, role: Role = Role.MAIN) -> str:
    part, left = unit.part(role), unit.remaining[role]
    if part.models == 1 and left.models <= 1 and part.wounds > 1:
        return f"{unit.wounds(role)}/{part.wounds} W"
    return f"{left.models}/{part.models}" + (f" −{left.carried} W" if left.carried else "")

"""`victory-points`, and the result."""

import math
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from engine.game.state.bearers import bearer
from engine.game.state.game import Bands, Game, per_game
from engine.game.state.unit_state import Place, UnitState
from engine.game.turn import SIDES, Side, enemy_of
from engine.terms import Role, UnitType

BONUS = 100

_BAND_STEP = 150  # for each 1,000 points a side


class Grade(StrEnum):
    DRAW = "Draw"
    MINOR = "Minor victory"
    SOLID = "Solid victory"
    MASSACRE = "Massacre"


class Gain(StrEnum):
    """What points are scored for."""

    DESTROYED = "destroyed"
    FLEEING = "fleeing"
    FLED = "fled"
    DAMAGED = "damaged"
    GENERAL = "general"
    BOUNTY = "bounty"
    STANDARD = "standard"
    OTHER_STANDARDS = "other standards"  # entered by hand
    QUARTERS = "table quarters"
    SCENARIO = "scenario"


class ScoreLine(NamedTuple):
    gain: Gain
    points: float
    unit: str | None = None  # the enemy unit that gives them


class GameResult(NamedTuple):
    points: tuple[float, float]
    leader: Side | None
    grade: Grade
    is_scaled: bool  # the bands are our own, scaled from those for 2,000 points

    @property
    def margin(self) -> float:
        return abs(self.points[0] - self.points[1])


def cost(unit: UnitState, role: Role) -> float:
    """The points value of one part. A rider and his monster or chariot score separately."""
    mount = unit.entry.mount_points if Role.MOUNT in unit.remaining else 0
    return {Role.MAIN: unit.entry.points - mount, Role.MOUNT: mount}.get(role, 0)


def given_up(game: Game, unit: UnitState) -> float:
    """The points that this unit gives the enemy. A concealed model's wait until it is no secret."""
    if unit.is_concealed:
        parent, is_known = game.parent_of(unit), game.over or game.house.open_lists
        return unit.entry.points if is_known and fate(game, parent or unit) else 0
    if fate(game, unit):
        return unit.entry.points
    if unit.entry.is_machine:
        return 0 if all(map(unit.count, unit.remaining)) else unit.entry.points
    return sum(_for_damage(unit, role) for role in unit.remaining if role is not Role.CREW)


@per_game
def score_lines(game: Game, side: Side) -> list[ScoreLine]:
    """Every point that the side has, itemised."""
    army = game.armies[side]
    lines = [
        *(line for unit in game.side(enemy_of(side)) for line in _for_unit(game, unit)),
        ScoreLine(Gain.OTHER_STANDARDS, BONUS * army.standards),
        ScoreLine(Gain.QUARTERS, BONUS * army.quarters),
        ScoreLine(Gain.SCENARIO, army.scenario_points),
    ]
    return [line for line in lines if line.points]


def victory_points(game: Game, side: Side) -> float:
    return sum(line.points for line in score_lines(game, side))


def bands(game: Game) -> Bands:
    """The victory margins: the game's own if they suit its size, or else the defaults."""
    own, points = game.house.bands, game.agreed_points
    if own.from_points <= points <= own.to_points:
        return own
    thousands = max(points, 0) // 1000
    minor = _BAND_STEP * thousands or _BAND_STEP // 2
    return Bands(minor, 2 * minor, 4 * minor, 1000 * thousands, 1000 * thousands + 999)


def result(game: Game) -> GameResult:
    first, second = victory_points(game, 0), victory_points(game, 1)
    used, margin = bands(game), abs(first - second)
    grade = list(Grade)[sum(margin >= n for n in (used.minor, used.solid, used.massacre))]
    leader = None if first == second else int(second > first)
    return GameResult((first, second), leader, grade, used not in (game.house.bands, Bands()))


def army_strengths(game: Game) -> tuple[float, float]:
    """What is left of each army, in points. Concealed models are left out."""
    first, second = (sum(map(_worth_left, game.side(side))) for side in SIDES)
    return round(first, 2), round(second, 2)


def _worth_left(unit: UnitState) -> float:
    if unit.is_concealed or (unit.place is Place.OFF_TABLE and unit.fleeing):
        return 0
    whole = sum(unit.part(role).models * unit.part(role).wounds for role in unit.remaining)
    return unit.entry.points * min(sum(map(unit.wounds, unit.remaining)) / max(whole, 1), 1)


def _for_unit(game: Game, unit: UnitState) -> Iterator[ScoreLine]:
    if unit.is_untouched and not game.is_fleeing(unit):
        return
    lost = fate(game, unit)
    points = given_up(game, unit)
    whole = Gain.DESTROYED if points == unit.entry.points else Gain.DAMAGED
    yield ScoreLine(lost or whole, points, unit.id)
    if game.armies[unit.side].general == unit.id and (lost or not unit.count()):
        yield ScoreLine(Gain.GENERAL, BONUS, unit.id)
    if not unit.count():
        effects = (grant.effect.psychology for grant in bearer(game, unit).own())
        yield ScoreLine(Gain.BOUNTY, sum(effect.bounty for effect in effects if effect), unit.id)
    captor = game.units.get(unit.standard_held_by or "")
    if captor and fate(game, captor) in (None, Gain.FLEEING):
        yield ScoreLine(Gain.STANDARD, _standard_worth(game, unit, captor), unit.id)


def _standard_worth(game: Game, unit: UnitState, captor: UnitState) -> float:
    own = (grant.effect.psychology for grant in bearer(game, unit).own())
    theirs = (grant.effect.psychology for grant in bearer(game, captor).own())
    worth = next((e.standard_worth for e in own if e and e.standard_worth is not None), BONUS)
    return worth and worth + sum(effect.trophy_bonus for effect in theirs if effect)


def fate(game: Game, unit: UnitState) -> Gain | None:
    """Whether the unit counts as destroyed, fled or fleeing.

    None if it is none of these. A unit that left the table in pursuit has not fled.
    """
    if not unit.alive or _is_lost_in_reserve(game, unit):
        return Gain.DESTROYED
    if unit.place is Place.OFF_TABLE and (game.is_fleeing(unit) or unit.monster_reaction):
        return Gain.FLED
    return Gain.FLEEING if game.is_fleeing(unit) else None


def _is_lost_in_reserve(game: Game, unit: UnitState) -> bool:
    general = game.units.get(game.armies[unit.side].general or "")
    if unit.place is not Place.RESERVE or general is None or general.id == unit.id:
        return False
    effects = (grant.effect.psychology for grant in bearer(game, unit).own())
    is_gone = not general.count() or fate(game, general) is Gain.FLED
    return is_gone and any(effect.lost_in_reserve for effect in effects if effect)


def _for_damage(unit: UnitState, role: Role) -> float:
    part = unit.part(role)
    if Role.CREW in unit.remaining:  # a pack: beasts and handlers alike
        below_half = 2 * unit.models < part.models + unit.part(Role.CREW).models
    elif not unit.count(role):
        return cost(unit, role)
    elif part.models > 1 or unit.entry.type in (UnitType.INFANTRY, UnitType.CAVALRY):
        below_half = 2 * unit.count(role) < part.models
    else:
        below_half = 2 * unit.wounds(role) < part.wounds
    return math.ceil(cost(unit, role) / 2) if below_half else 0

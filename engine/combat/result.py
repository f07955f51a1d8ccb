"""`combat-result`: both sides' scores, itemised, and who has won."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.combat.after_blows import SideAfterBlows
from engine.dice.amounts import Amount, DiceSum, dice_sum
from engine.game.log.combat import CombatResult, Points
from engine.game.state.combat import Position
from engine.game.turn import Side
from engine.rules.combat_effects import Point

_OUTFLANKING = ((Position.FLANK, Point.FLANK, 1), (Position.REAR, Point.REAR, 2))


class RolledPoints(NamedTuple):
    """A rule that adds dice to a side's result."""

    side: Side
    name: str
    amount: Amount

    @property
    def dice(self) -> DiceSum:
        return dice_sum(self.amount)

    @property
    def key(self) -> str:
        return f"{self.side} {self.name}"


def rolled_points(side: SideAfterBlows) -> list[RolledPoints]:
    return [
        RolledPoints(side.side, name, effect.rolled_result)
        for effect, name in side.effects
        if effect.rolled_result
    ]


def result_of(
    sides: tuple[SideAfterBlows, SideAfterBlows],
    ranks: tuple[Points, Points],
    rolled: Mapping[str, int],
    other: tuple[int, int] = (0, 0),
) -> CombatResult:
    """The combat result.

    `rolled` is by `RolledPoints.key`, and `other` is what the players typed for each side.
    """
    first, second = sides
    if not (first.units and second.units):
        return CombatResult(winner=0 if first.units else 1 if second.units else None)
    for loser, winner in (sides, sides[::-1]):
        if margin := loser.suffered.beaten_by:
            return CombatResult(winner=winner.side, margin=margin)
    points = [
        [*_scored(ours, theirs, ranks[ours.side], rolled), Points(Point.OTHER, other[ours.side])]
        for ours, theirs in (sides, sides[::-1])
    ]
    lead = sum(line.amount for line in points[0]) - sum(line.amount for line in points[1])
    if not lead and first.has_musician != second.has_musician:
        points[second.has_musician].append(Points(Point.MUSICIAN, 1))
        lead = 1 if first.has_musician else -1
    shown = [tuple(line for line in lines if line.amount or line.name) for lines in points]
    return CombatResult((shown[0], shown[1]), None if not lead else 0 if lead > 0 else 1, abs(lead))


def _scored(
    ours: SideAfterBlows, theirs: SideAfterBlows, ranks: Points, rolled: Mapping[str, int]
) -> Iterator[Points]:
    for points in _earned(ours, theirs, ranks):
        denying = (name for effect, name in theirs.effects if points.kind in effect.denies)
        if points.amount and (name := next(denying, "")):
            points = Points(points.kind, 0, name)
        yield points
    yield from (Points(Point.RULE, e.result, name) for e, name in ours.effects if e.result)
    for each in rolled_points(ours):
        yield Points(Point.RULE, rolled.get(each.key, 0), each.name)


def _earned(ours: SideAfterBlows, theirs: SideAfterBlows, ranks: Points) -> Iterator[Points]:
    def doubling(kind: Point) -> str:
        return next((name for effect, name in ours.effects if kind in effect.doubles), "")

    lost = theirs.suffered
    twice = min(lost.doubled, lost.wounds)
    yield Points(Point.WOUNDS, lost.wounds + twice, doubling(Point.WOUNDS) if twice else "")
    yield Points(Point.OVERKILL, theirs.overkill)
    yield ranks
    if ours.strength > theirs.strength:
        name = doubling(Point.OUTNUMBER)
        yield Points(Point.OUTNUMBER, 2 if name else 1, name)
    if ours.has_standard:
        yield Points(Point.STANDARD, 1)
    if ours.has_high_ground and not theirs.has_high_ground:
        yield Points(Point.HIGH_GROUND, 1)
    for position, kind, worth in _OUTFLANKING:
        if ours.flankers(position, theirs) > theirs.flankers(position, ours):
            yield Points(kind, worth)

"""`leadership`: what a unit needs in a test, why, and its chance."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

from engine.dice.chances import throws
from engine.dice.faces import D6_FACES
from engine.dice.scores import Modifier, Reason
from engine.game.log.leadership import TestCause
from engine.game.state.bearers import bearer, has, stat_changes
from engine.game.state.game import Game
from engine.game.state.strength import rank_bonus
from engine.game.state.unit_state import UnitState
from engine.psychology.own_leadership import (
    BEST_LEADERSHIP,
    best_leadership,
    is_personal,
    personal_notes,
    stubborn_leadership,
)
from engine.rules.bearer import Grant
from engine.rules.conditions import Situation
from engine.rules.core import Core
from engine.rules.effects import Action
from engine.rules.psychology_effects import PsychologyEffect, RanksOf
from engine.terms import Role, Stat, TestKind

GENERALS_RANGE = 12  # inches, and the battle standard's too


class Lender(NamedTuple):
    """A friend whose Leadership the unit may use, if he is near enough."""

    unit: str
    inches: int
    needed: int


class LeadershipTest(NamedTuple):
    kind: TestKind
    unit: str
    own: int | None  # the highest total that passes with no friend's help; None: Ld is not known
    lenders: tuple[Lender, ...] = ()  # those who would help, the best first
    lender: Lender | None = None  # the one who is near enough
    modifiers: tuple[Modifier, ...] = ()
    extra_dice: int = 0  # over 0: the lowest two count; under 0: the highest two
    reroll: str = ""  # the rule that lets a failure be rerolled
    passes_by: str = ""  # the rule by which it passes with no roll
    cause: TestCause | None = None
    by: tuple[str, ...] = ()

    @property
    def needed(self) -> int | None:
        return self.lender.needed if self.lender else self.own

    @property
    def dice(self) -> int:
        return 2 + abs(self.extra_dice)

    @property
    def is_panic(self) -> bool:
        return self.kind in (TestKind.PANIC, TestKind.LOST_FRIEND)

    @property
    def name(self) -> str:
        return TestKind.PANIC if self.is_panic else self.kind

    @property
    def chance(self) -> Fraction:
        """The chance of passing, any reroll included."""
        once = _chance(self.needed or 0, self.extra_dice)
        return Fraction(1) if self.passes_by else 1 - (1 - once) ** 2 if self.reroll else once

    def roll(self, random: Random) -> list[int]:
        """The faces that stand, after any reroll."""
        faces = random.choices(D6_FACES, k=self.dice)
        again = self.reroll and not self.passes(faces)
        return random.choices(D6_FACES, k=self.dice) if again else faces

    def total(self, faces: Sequence[int]) -> int:
        return _total(faces, self.extra_dice)

    def passes(self, faces: Sequence[int]) -> bool:
        return bool(self.passes_by) or self.total(faces) <= (self.needed or 0)


def leadership_test(
    game: Game,
    unit: UnitState,
    kind: TestKind,
    cause: TestCause | None = None,
    by: Sequence[str] = (),
    penalties: Sequence[Modifier] = (),
    without: frozenset[str] = frozenset(),
) -> LeadershipTest:
    """The unit's Leadership test of that kind.

    `penalties` include a margin of defeat. Characters `without` lend it no Leadership.
    """
    situation = situation_of(game, kind, cause, by)
    grants = _on_its_tests(game, unit, situation) + _from_its_cause(game, unit, situation, by)
    members = [member for member in game.members(unit) if member.id not in without]
    best = best_leadership(game, unit, members, situation)
    shared = (*_shared_modifiers(game, unit, best or 0, kind, grants), *penalties)

    def changed(figure: int, modifiers: Sequence[Modifier]) -> int:
        bonus = sum(modifier.amount for modifier in modifiers if modifier.amount > 0)
        penalty = sum(modifier.amount for modifier in modifiers if modifier.amount < 0)
        return max(min(figure + bonus, BEST_LEADERSHIP) + penalty, 0)

    unbeaten = [modifier for modifier in shared if modifier not in penalties]

    def lent_by(lender: UnitState, figure: int) -> int:
        both = has(game, unit, Core.STUBBORN) and has(game, lender, Core.STUBBORN)
        return changed(figure, unbeaten if kind is TestKind.BREAK and both else shared)

    own = best and changed(best, shared)
    notes = personal_notes(game, members, situation)
    if kind is TestKind.BREAK and (stubborn := stubborn_leadership(game, unit, members, situation)):
        steady = changed(stubborn, unbeaten)
        if steady > (own or 0):
            own, notes = steady, (*notes, Modifier(Reason.EFFECT, 0, Core.STUBBORN.label))
    lenders = [
        Lender(lender.id, inches, lent_by(lender, figure))
        for lender, inches in _widest(_lenders(game, unit, kind, grants))
        if lender.id not in without and (figure := best_leadership(game, unit, [lender], situation))
    ]
    helping = sorted((x for x in lenders if x.needed > (own or 0)), key=lambda x: -x.needed)
    effects = psychology_of(grants)
    extra = [(effect.extra_test_die, name) for effect, name in effects if effect.extra_test_die]
    return LeadershipTest(
        kind,
        unit.id,
        own,
        lenders=tuple(helping),
        lender=next((x for x in helping if x.unit in unit.phase_losses.near_lenders), None),
        modifiers=(*notes, *shared, *(Modifier(Reason.EFFECT, 0, name) for _, name in extra)),
        extra_dice=sum({dice for dice, _ in extra}),
        reroll=next((name for effect, name in effects if effect.rerolls_failed_tests), ""),
        passes_by=next((name for effect, name in effects if kind in effect.immune_to), ""),
        cause=cause,
        by=tuple(by),
    )


def situation_of(
    game: Game, kind: TestKind, cause: TestCause | None = None, by: Sequence[str] = ()
) -> Situation:
    caused = by and cause not in (TestCause.LOSSES, TestCause.WEAPON)
    return Situation(test=kind, other=bearer(game, game.units[by[0]]).facts if caused else None)


def psychology_of(grants: Sequence[Grant]) -> list[tuple[PsychologyEffect, str]]:
    return [(grant.effect.psychology, grant.name) for grant in grants if grant.effect.psychology]


def is_immune(game: Game, unit: UnitState, kind: TestKind, to: UnitState | None = None) -> bool:
    """Whether the unit is immune to that test.

    A character gives his unit none of his own immunities.
    """
    situation = Situation(test=kind, other=bearer(game, to).facts if to else None)
    grants = _on_its_tests(game, unit, situation)
    if to:
        grants += bearer(game, to).incoming(situation._replace(other=bearer(game, unit).facts))
    return any(kind in effect.immune_to for effect, _ in psychology_of(grants))


def general_of(game: Game, unit: UnitState) -> UnitState | None:
    """The unit's general, if he is able to lend his Leadership."""
    general = game.units.get(game.armies[unit.side].general or "")
    return general if general and general.count() and _can_lend(game, general) else None


def battle_standard_of(game: Game, unit: UnitState) -> UnitState | None:
    bearers = (u for u in game.in_play(unit.side) if u.entry.battle_standard and u.count())
    return next((u for u in bearers if not (game.is_fleeing(u) or u.standard_lost)), None)


def _on_its_tests(game: Game, unit: UnitState, situation: Situation) -> list[Grant]:
    """The effects on the unit's own tests.

    A ridden monster or chariot has its rider's psychology, and gives him no immunity.
    """
    grants = bearer(game, unit).own(situation)
    if not (unit.entry.rides_apart and unit.count()) or situation.test is TestKind.BREAK:
        return grants
    his = bearer(game, unit, Role.MAIN).own(situation)
    return [
        grant
        for grant in grants
        if grant in his or not (grant.effect.psychology and grant.effect.psychology.immune_to)
    ]


def _from_its_cause(
    game: Game, unit: UnitState, situation: Situation, by: Sequence[str]
) -> list[Grant]:
    """The effects that the unit which causes a test has on it."""
    if situation.other is None:
        return []
    seen = situation._replace(other=bearer(game, unit).facts)
    return [g._replace(is_own=False) for g in bearer(game, game.units[by[0]]).incoming(seen)]


def _shared_modifiers(
    game: Game, unit: UnitState, figure: int, kind: TestKind, grants: Sequence[Grant]
) -> Iterator[Modifier]:
    yield from stat_changes([grant for grant in grants if not is_personal(grant)], Stat.LD, figure)
    if kind is TestKind.RALLY and unit.entry.musician:
        yield Modifier(Reason.EFFECT, 1, "Musician")
    ranks = [
        Modifier(Reason.EFFECT, rank_bonus(game, ranked), name)
        for effect, name in psychology_of(grants)
        if effect.adds_rank_bonus
        and (ranked := unit if effect.adds_rank_bonus is RanksOf.ITSELF else game.parent_of(unit))
    ]
    if (best := max(ranks, key=lambda modifier: modifier.amount, default=None)) and best.amount:
        yield best


def _lenders(
    game: Game, unit: UnitState, kind: TestKind, grants: Sequence[Grant]
) -> Iterator[tuple[UnitState, int]]:
    if kind is TestKind.MONSTER:
        return
    general = general_of(game, unit)
    if general and not bearer(game, unit).forbidding(Action.USE_GENERALS_LEADERSHIP):
        his = (e for e, _ in psychology_of(bearer(game, general).own()) if not e.leadership_from)
        yield general, max([GENERALS_RANGE, *(effect.leadership_range for effect in his)])
    for effect, _ in psychology_of(grants):
        if effect.leadership_from == "parent":
            friends = [parent] if (parent := game.parent_of(unit)) else []
        else:
            wanted = effect.leadership_from
            friends = [u for u in game.in_play(unit.side) if wanted and has(game, u, wanted)]
        yield from ((u, effect.leadership_range) for u in friends if _can_lend(game, u))


def _widest(lenders: Iterable[tuple[UnitState, int]]) -> list[tuple[UnitState, int]]:
    """Each lender once: a general may also lend by a rule of his own."""
    by_range = sorted(lenders, key=lambda lender: lender[1])
    return list({lender.id: (lender, inches) for lender, inches in by_range}.values())


def _can_lend(game: Game, unit: UnitState) -> bool:
    return unit.in_play and not game.is_fleeing(unit)


def _total(faces: Sequence[int], extra_dice: int) -> int:
    return sum(sorted(faces, reverse=extra_dice < 0)[:2])


@cache
def _chance(needed: int, extra_dice: int) -> Fraction:
    return throws(2 + abs(extra_dice)).chance(lambda faces: _total(faces, extra_dice) <= needed)

"""Which of a model's effects can bear on a round. Leaving out the rest makes each blow quick."""

from functools import cache, lru_cache

from engine.rules.bearer import Bearer
from engine.rules.conditions import AttackKind, Facts, Situation, When
from engine.rules.core import Core
from engine.rules.effects import Effect
from engine.rules.psychology_effects import PsychologyEffect
from engine.terms import TestKind
from engine.value import replace

_CLOSE = (AttackKind.BLOW, AttackKind.IMPACT)


@cache
def bears_on_blows(effect: Effect) -> bool:
    """Whether the effect itself can change a blow. A rule that it grants is judged separately."""
    elsewhere = Effect(
        when=effect.when,
        to=effect.to,
        incoming=effect.incoming,
        grants=effect.grants,
        waives=effect.waives,
        forbids=effect.forbids,
        compels=effect.compels,
        shooting=effect.shooting,
        psychology=effect.psychology,
        magic=effect.magic,
    )
    return effect != elsewhere


def bears_on_blows_without_a_charge(effect: Effect) -> bool:
    return bears_on_blows(effect) and not (effect.combat and effect.combat.impact)


def bears_on_break_tests(effect: Effect) -> bool:
    nerve = effect.psychology or PsychologyEffect()
    helps = nerve.rerolls_failed_tests or nerve.extra_test_die or nerve.adds_rank_bonus
    return bool(helps or TestKind.BREAK in nerve.immune_to or Core.STUBBORN in effect.grants)


@lru_cache(maxsize=2048)
def in_close_combat(model: Bearer) -> Bearer:
    """The model with only the effects that bear on blows.

    Every condition that does not depend on the enemy or the attack is settled.
    """
    grants = []
    for grant in model.grants:
        names_a_rule = grant.effect == Effect()
        could_hold = all(_could_hold(when, model.facts) for when in grant.conditions)
        if could_hold and (names_a_rule or bears_on_blows(grant.effect)):
            left = tuple(when for when in grant.conditions if _is_about_the_attack(when))
            grants.append(grant._replace(conditions=left, is_own=grant.is_standing))
    return Bearer(model.facts, tuple(grants))


def _could_hold(when: When, facts: Facts) -> bool:
    is_close = not when.attack or not when.attack.isdisjoint(_CLOSE)
    return is_close and _whatever_the_attack(when).holds(facts, Situation())


def _is_about_the_attack(when: When) -> bool:
    return when != _whatever_the_attack(when)


@cache
def _whatever_the_attack(when: When) -> When:
    return replace(
        when,
        other=None,
        attack=frozenset(),
        attack_has=frozenset(),
        attack_lacks=frozenset(),
        weapon=frozenset(),
        strength_at_least=None,
        strength_at_most=None,
    )

"""A model with every effect that is on it, and which of them hold in a situation."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.rules.books import OPEN_TO_ALL, rule_by_id
from engine.rules.conditions import ANY_TIME, Facts, Situation, State, When
from engine.rules.effects import Action, Effect, Reach
from engine.rules.rule import Rule

_NOTHING = Effect()


class Grant(NamedTuple):
    """One effect of a rule, or of a rule that it grants."""

    name: str  # what the players know it by
    path: tuple[str, ...]  # the ids of the rule and of those through which it is granted
    effect: Effect
    conditions: tuple[When, ...] = ()
    to: Reach = Reach.BEARER
    incoming: bool = False
    is_own: bool = True  # part of the model's entry, so a typed save already counts it
    copy: int = 0  # which of an item's copies, where each counts

    @property
    def is_standing(self) -> bool:
        """Whether it is always part of what the model's list describes."""
        return self.is_own and not self.conditions


class Bearer(Struct, frozen=True, dict=True, cache_hash=True):
    facts: Facts = Facts()
    grants: tuple[Grant, ...] = ()

    def has(self, rule_id: str, situation: Situation = ANY_TIME) -> bool:
        if situation is ANY_TIME:
            return rule_id in self.facts.rules
        return rule_id in ids_of(self.own(situation))

    def active(self, situation: Situation = ANY_TIME) -> tuple[Grant, ...]:
        if situation.other:  # there are too many of these to keep
            return _active(self, situation)
        known = self._known
        if situation not in known:
            known[situation] = _active(self, situation)
        return known[situation]

    @cached_property
    def _known(self) -> dict[Situation, tuple[Grant, ...]]:
        return {}

    def own(self, situation: Situation = ANY_TIME) -> list[Grant]:
        """The active grants on the model itself and on its own attacks."""
        return [grant for grant in self.active(situation) if not grant.incoming]

    def incoming(self, situation: Situation) -> list[Grant]:
        """The active grants on attacks against the model."""
        return [grant for grant in self.active(situation) if grant.incoming]

    def forbidding(self, action: Action, situation: Situation = ANY_TIME) -> list[str]:
        return [grant.name for grant in self.own(situation) if action in grant.effect.forbids]

    def compelling(self, action: Action, situation: Situation = ANY_TIME) -> list[str]:
        return [grant.name for grant in self.own(situation) if action in grant.effect.compels]

    def questions(self, situation: Situation) -> dict[str, bool]:
        """What only the table can settle and bears on this situation, with the answers so far."""
        return {
            when.ask: when.is_answered_yes(self.facts)
            for grant in self.grants
            for when in grant.conditions
            if when.ask and all(each.could_hold(self.facts, situation) for each in grant.conditions)
        }

    def with_grants(self, more: Iterable[Grant]) -> "Bearer":
        """A copy with more grants, such as those of the weapon in use."""
        return Bearer(self.facts, (*self.grants, *more))

    def with_states(self, states: frozenset[State]) -> "Bearer":
        """A copy with its states replaced, as for a charge that has yet to be declared."""
        return bearer_of(self.facts._replace(states=states), self.grants)


def _active(model: Bearer, situation: Situation) -> tuple[Grant, ...]:
    holding = [
        g
        for g in model.grants
        if not g.conditions or all(w.holds(model.facts, situation) for w in g.conditions)
    ]
    # A rule that reaches a model in two ways counts once.
    once: dict[object, Grant] = {}
    for grant in uncancelled(holding):
        once.setdefault((grant.path[-1], grant.effect, grant.incoming, grant.copy), grant)
    return tuple(once.values())


def bearer_of(facts: Facts, grants: tuple[Grant, ...]) -> Bearer:
    """A `Bearer` whose facts list the rules that these grants give it.

    One granted rule can depend on another, so this takes several passes.
    """
    rules = ids_of(grant for grant in grants if not grant.conditions and not grant.incoming)
    for _ in range(2):
        facts = facts._replace(rules=rules)
        if (rules := ids_of(Bearer(facts, grants).own())) == facts.rules:
            break
    return Bearer(facts._replace(rules=rules), grants)


def ids_of(grants: Iterable[Grant]) -> frozenset[str]:
    """The rules that the grants give. An effect of another model's rule does not give that rule."""
    return frozenset(grant.path[-1] for grant in grants if grant.is_own or grant.effect is _NOTHING)


def uncancelled(grants: Sequence[Grant]) -> list[Grant]:
    """The grants that are not cancelled. Cancelling by incoming effects is left to `on_attack`."""
    cancelled = {rule for g in grants if not g.incoming for rule in g.effect.cancels}
    return [g for g in grants if cancelled.isdisjoint(g.path)] if cancelled else list(grants)


def on_attack(attacker: Bearer, target: Bearer, situation: Situation) -> list[Grant]:
    """The effects on one attack: the attacker's own, and the target's on attacks against it."""
    aimed = situation._replace(other=target.facts)
    own = attacker.own(aimed._replace(attack_rules=ids_of(attacker.own(aimed))))
    incoming = target.incoming(as_seen_by_target(attacker, own, situation))
    cancelled = {rule for grant in incoming for rule in grant.effect.cancels}
    return [grant for grant in own if cancelled.isdisjoint(grant.path)] + incoming


def as_seen_by_target(attacker: Bearer, own: Iterable[Grant], situation: Situation) -> Situation:
    return situation._replace(other=attacker.facts, attack_rules=ids_of(own))


@lru_cache(maxsize=4096)
def grants_of(rule: Rule, copies: int = 1) -> tuple[Grant, ...]:
    """The effects of the rule and of the rules that it grants, plus an empty one for each rule."""
    once = tuple(_flattened(rule, Grant(rule.name, (), _NOTHING), rule.book, copies))
    times = copies if rule.stacks else 1
    return tuple(grant._replace(copy=copy) for copy in range(times) for grant in once)


def _flattened(rule: Rule, outer: Grant, book: str, copies: int) -> Iterator[Grant]:
    # A core rule is shown under the name of the army rule or item that gives it.
    name = outer.name if rule.book in OPEN_TO_ALL else rule.name
    outer = outer._replace(name=name, path=(*outer.path, rule.id or rule.name), effect=_NOTHING)
    yield outer
    for effect in rule.effects:
        if effect.copies > copies:
            continue
        in_hand = None if effect.carried or not rule.melee else When(weapon=frozenset({rule.id}))
        grant = outer._replace(
            effect=effect,
            conditions=(*outer.conditions, *filter(None, (effect.when, in_hand))),
            to=effect.to if outer.to is Reach.BEARER else outer.to,
            incoming=effect.incoming or outer.incoming,
        )
        yield grant
        for rule_id in effect.grants:
            if rule_id not in outer.path and (granted := rule_by_id(rule_id, book)):
                yield from _flattened(granted, grant, book, 1)

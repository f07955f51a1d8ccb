"""The rules that a unit has: those on its list, and those that its book gives it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.army.holders import given_rules
from engine.army.unit import ListedRule, Part, Unit
from engine.rules.bearer import Bearer, Grant, bearer_of, grants_of
from engine.rules.books import rule_named
from engine.rules.conditions import Facts, State, Stats
from engine.rules.core import Core
from engine.rules.effects import Reach
from engine.rules.names import key, without_asides
from engine.rules.rule import ROLLS, Rule, RuleKind
from engine.terms import Role, Stat, UnitType

UNKNOWN = "Quarrel does not know this rule."
_ON_THE_UNIT = (Reach.UNIT, Reach.ARMY, Reach.EVERYONE)
_ON_THE_MODEL = (Reach.MODEL, *_ON_THE_UNIT)
_ON_THE_BEARER = (Reach.BEARER, *_ON_THE_MODEL)


class HeldRule(NamedTuple):
    rule: Rule
    role: Role
    copies: int = 1
    listed: ListedRule | None = None  # None: its book gives it
    is_known: bool = True


@lru_cache(maxsize=2048)
def held_rules(unit: Unit) -> tuple[HeldRule, ...]:
    """The rules that each part holds, from its list and its book, with no duplicates.

    Where the book says who holds a rule, the list's copy is ignored.
    """
    listed = [held for role, part in unit.parts() for held in _listed(unit, role, part)]
    given = given_rules(unit, frozenset(held.rule.id for held in listed))
    rules = (*given, *(held.rule for held in listed))
    wrong = {rule_id for rule in rules for rule_id in rule.corrects}
    changed = {_source(held.rule) for held in listed if _is_the_players(held)}

    def is_overruled(held: HeldRule) -> bool:
        rule = held.rule
        is_misplaced = rule in given or (rule.held_by is not None and rule.held_by.only)
        is_wrong = rule.id in wrong and held.listed is not None and held.listed.is_mentioned
        return is_misplaced or is_wrong or _source(rule) in changed

    found = {
        (rule, role): HeldRule(rule, role)
        for rule, roles in given.items()
        for role in roles
        if _source(rule) not in changed
    }
    for held in listed:
        if _is_the_players(held) or not is_overruled(held):
            earlier = found.get((held.rule, held.role), held)
            found[held.rule, held.role] = max(earlier, held, key=lambda each: each.copies)
    return tuple(found.values())


@lru_cache(maxsize=2048)
def asks(unit: Unit) -> tuple[str, ...]:
    """What the unit's rules ask once, for the whole game."""
    return tuple(held.rule.ask for held in held_rules(unit) if held.rule.ask)


def reaches(grant: Grant, holder: Role, role: Role) -> bool:
    """Whether an effect that one part of a unit holds is on that part or another."""
    if role is holder or (holder, role) == (Role.MAIN, Role.CHAMPION):
        return grant.to in _ON_THE_BEARER or (grant.to, role) == (Reach.MOUNT, Role.MOUNT)
    if (holder, role) == (Role.MAIN, Role.MOUNT):
        return grant.to in (Reach.MOUNT, *_ON_THE_MODEL)
    if holder is Role.MOUNT and role is not Role.CREW:
        return grant.to in _ON_THE_MODEL
    return grant.to in _ON_THE_UNIT


@lru_cache(maxsize=4096)
def listed_bearer(unit: Unit, role: Role = Role.MAIN) -> Bearer:
    """The `Bearer` of one part as its roster describes it, outside any game."""
    grants = tuple(
        grant
        for held in held_rules(unit)
        if not (held.rule.ask or held.rule.is_declared)
        for grant in grants_of(held.rule, held.copies)
        if reaches(grant, held.role, role)
    )
    return bearer_of(listed_facts(unit, role), grants)


def rule_ids(unit: Unit) -> frozenset[str]:
    """The ids of the rules that any part but the champion has at all times."""
    roles = (role for role, _ in unit.parts() if role is not Role.CHAMPION)
    return frozenset().union(*(listed_bearer(unit, role).facts.rules for role in roles))


@lru_cache(maxsize=4096)
def listed_facts(unit: Unit, role: Role) -> Facts:
    part = unit.part(role) or unit.main
    rides = unit.type is UnitType.CAVALRY or (unit.is_character and unit.mount is not None)
    is_trooper = role in (Role.MAIN, Role.CHAMPION)
    states = {State.MOUNTED: rides and is_trooper, State.WITH_MUSICIAN: unit.musician}
    return Facts(
        states=frozenset(state for state, is_so in states.items() if is_so),
        size=unit.size_of(role),
        type=unit.type,
        book=unit.book,
        part=role,
        profile=Stats(*(part.profile.figure(stat) for stat in Stat)),
    )


def _listed(unit: Unit, role: Role, part: Part) -> Iterator[HeldRule]:
    for listed in part.rules:
        rule = listed.meaning or rule_named(listed.name, unit.book, unit.employer)
        if rule is None or (listed.meaning is None and _is_narrowed(rule, listed.name)):
            yield HeldRule(_unknown(listed), role, listed.count, listed, is_known=False)
        elif not (rule.bought and listed.is_mentioned):
            yield HeldRule(rule, role, listed.count, listed)
    for weapon in part.weapons:
        rule = None if weapon.is_own else rule_named(weapon.name, unit.book, unit.employer)
        if rule and rule.missile:
            yield HeldRule(rule, role)


def _is_narrowed(rule: Rule, name: str) -> bool:
    """Hatred of an enemy that no book names is not hatred of everyone."""
    return rule.id == Core.HATRED and key(name) != key(without_asides(name))


def _unknown(listed: ListedRule) -> Rule:
    """A stand-in for a rule that no book knows: named at every roll, and secret if bought."""
    kind = RuleKind.UNIT if listed.is_mentioned or listed.is_public else RuleKind.ITEM
    reminder = listed.text or UNKNOWN
    return Rule(listed.name, kind=kind, touches=ROLLS, effects=listed.reading, reminder=reminder)


def _is_the_players(held: HeldRule) -> bool:
    return held.listed is not None and held.listed.meaning is not None


def _source(rule: Rule) -> tuple[str, str]:
    """The same for a book's rule and for what a player has made of it."""
    return rule.book, rule.id or rule.name

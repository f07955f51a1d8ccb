"""The rules that a unit's book gives it, whether or not its list says so."""

import re
from functools import cache, lru_cache

from engine.army.unit import Unit
from engine.rules.books import book
from engine.rules.names import key
from engine.rules.rule import Holders, Rule, RuleKind
from engine.terms import Role

_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_COMPANY = re.compile(r" (?:on|in|riding|with) ", re.IGNORECASE)


def given_rules(unit: Unit, listed: frozenset[str]) -> dict[Rule, list[Role]]:
    """The rules that the unit's book gives it, each with the parts that hold it.

    `listed` has the ids of the rules on the unit's list.
    """
    given: dict[Rule, list[Role]] = {}
    held, entry = set(listed), _entry(unit)
    for rule, holders in _givers(unit.book):
        if (holders.has and held.isdisjoint(holders.has)) or not held.isdisjoint(holders.lacks):
            continue
        if _describes(holders, unit, entry) and (roles := _roles(unit, entry, rule, holders)):
            given[rule] = roles
            held.add(rule.id)
    return given


@cache
def _givers(book_id: str) -> list[tuple[Rule, Holders]]:
    """The book's rules that say who holds them. Those that depend on other rules come last."""
    givers = [(rule, rule.held_by) for rule in book(book_id).rules.values() if rule.held_by]
    return sorted(givers, key=lambda giver: bool(giver[1].has or giver[1].lacks))


def _describes(holders: Holders, unit: Unit, entry: str) -> bool:
    return (
        (not holders.types or unit.type in holders.types)
        and (not holders.attached or unit.parent is not None)
        and holders.wearing <= unit.main.armour
        and not _fits(entry, holders.but_not)
    )


def _roles(unit: Unit, entry: str, rule: Rule, holders: Holders) -> list[Role]:
    """The parts that hold the rule.

    If the entry's name fits, they are the main part and, for an army rule, the crew. Otherwise they
    are the parts whose own names fit.
    """
    if not holders.names or _fits(entry, holders.names):
        usual = {Role.MAIN, Role.CREW} if rule.kind is RuleKind.ARMY else {Role.MAIN}
        return [role for role, _ in unit.parts() if role in (holders.parts or usual)]
    return [
        role
        for role, part in unit.parts()
        if role in (holders.parts or (Role.MOUNT, Role.CREW))
        and _fits(part.name, holders.names)
        and not _fits(part.name, holders.but_not)
    ]


def _entry(unit: Unit) -> str:
    """The entry's name without its mount or company: a Captain on a Pegasus is no Pegasus."""
    return _COMPANY.split(unit.entry_name or unit.name, maxsplit=1)[0]


@lru_cache(maxsize=8192)
def _fits(name: str, phrases: tuple[str, ...]) -> bool:
    words = f" {key(name)} | {key(_POSSESSIVE.sub('', name))} "
    return any(f" {key(phrase)} " in words for phrase in phrases)

"""The rules that are on each model as the game stands."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.army.held_rules import HeldRule, held_rules, listed_bearer, listed_facts, reaches
from engine.army.unit import Unit
from engine.dice.scores import Modifier, Reason
from engine.game.state.game import Army, Game, per_game
from engine.game.state.unit_state import TurnAction, UnitState
from engine.game.turn import Side, enemy_of
from engine.rules.bearer import Bearer, Grant, bearer_of, grants_of, ids_of
from engine.rules.books import CORE, rule_by_id
from engine.rules.conditions import ANY_TIME, Facts, Situation, State
from engine.rules.core import Core
from engine.rules.effects import Reach
from engine.rules.rule import Rule, RuleKind, Topic
from engine.terms import Role, Stat

_FAR = frozenset({Reach.ARMY, Reach.ENEMY, Reach.EVERYONE})
_ON_OTHERS = _FAR | {Reach.UNIT, Reach.OPPONENTS}
_ON_ENEMIES = (Reach.OPPONENTS, Reach.ENEMY)
_bearer_of = lru_cache(maxsize=2048)(bearer_of)


class NotApplied(NamedTuple):
    """A rule, or the part of one, that might change a number and that Quarrel does not apply."""

    unit: str
    held: HeldRule


def bearer(game: Game, unit: UnitState, role: Role | None = None) -> Bearer:
    """The `Bearer` of one part or, with no role, of the unit as it moves, tests and is shot."""
    return _bearer(game, unit.id, role)


def has(game: Game, unit: UnitState, rule_id: str, role: Role | None = None) -> bool:
    return could_have(game, unit, rule_id) and rule_id in _bearer(game, unit.id, role).facts.rules


def could_have(game: Game, unit: UnitState, rule_id: str) -> bool:
    """False only if nothing in the game gives it that rule. Far quicker than `bearer`."""
    return rule_id in _granted(unit.listed) or rule_id in _granted_from_elsewhere(game)


def is_secret(game: Game, unit: UnitState, rule: Rule) -> bool:
    """Whether the enemy has yet to learn that the unit has it."""
    return rule.is_secret and not game.house.open_lists and rule.name not in unit.revealed


def working_rules(game: Game, unit: UnitState) -> list[HeldRule]:
    """The unit's rules that are in force.

    It leaves out those that are spent, lost, waiting to be used or, in `Game.public`, secret.
    """
    answers = game.armies[unit.side].answers
    return [
        held
        for held in held_rules(unit.listed)
        if (unit.has_part(held.role) or _stays_with_the_crew(unit, held))
        and held.rule.kind is not RuleKind.SPELL
        and not (unit.standard_lost and _is_magic_standard(unit, held))
        and not (game.hides_secrets and is_secret(game, unit, held.rule))
        and (not held.rule.ask or answers.get(held.rule.ask, False))
        and (held.rule.id in unit.in_use or not held.rule.is_declared)
        and (held.rule.id in unit.in_use or unit.spent.count(held.rule.id) < held.copies)
    ]


def _stays_with_the_crew(unit: UnitState, held: HeldRule) -> bool:
    """A list gives a crew's psychology to their machine, which they may outlive."""
    rule = held.rule
    is_theirs = Topic.PSYCHOLOGY in rule.touches and rule.id not in (Core.FEAR, Core.TERROR)
    return unit.has_lost_its_machine and held.role is Role.MAIN and rule.book == CORE and is_theirs


def _is_magic_standard(unit: UnitState, held: HeldRule) -> bool:
    """A regiment's troopers carry no other item."""
    is_item = held.rule.kind is RuleKind.ITEM
    return is_item and held.role is Role.MAIN and not unit.entry.is_character


def rules_on(game: Game, unit: UnitState) -> list[Rule]:
    """Every rule that the unit as a whole now has, whether it holds it or was granted it."""
    held = {each.rule.id: each.rule for each in held_rules(unit.listed)}
    ids = sorted(bearer(game, unit).facts.rules)
    return list(filter(None, (held.get(key) or rule_by_id(key, unit.listed.book) for key in ids)))


def not_applied(game: Game, unit: UnitState, *topics: Topic) -> list[NotApplied]:
    """The rules of the unit and its characters that bear on the topics but are not applied.

    Secret ones are left out in `Game.public`.
    """
    found = {
        (member.id, held.rule): NotApplied(member.id, held)
        for member in game.members(unit)
        if _reminds_at(member.listed, topics)
        for held in working_rules(game, member)
        if held.rule.reminds_at(*topics)
    }
    for added in game.added_to(unit):
        if added.rule.reminds_at(*topics):
            found[unit.id, added.rule] = NotApplied(unit.id, HeldRule(added.rule, Role.MAIN))
    return list(found.values())


@lru_cache(maxsize=4096)
def _reminds_at(unit: Unit, topics: tuple[Topic, ...]) -> bool:
    return any(held.rule.reminds_at(*topics) for held in held_rules(unit))


@per_game
def on_opponents(game: Game, unit_id: str) -> tuple[Grant, ...]:
    """The effects that the unit puts on whoever it fights."""
    grants = (grant for _, grant in _held_grants(game, unit_id) if grant.to is Reach.OPPONENTS)
    return tuple(grant._replace(is_own=False) for grant in grants)


def stat_changes(grants: list[Grant], stat: Stat, figure: int) -> tuple[Modifier, ...]:
    """What these effects do to a figure on a profile. One that sets it comes before the others."""
    sets = ((g.effect.sets.of(stat), g.name) for g in grants if g.effect.sets)
    set_to = [(to, name) for to, name in sets if to is not None]
    added = [(by, g.name) for g in grants if (by := g.effect.stats and g.effect.stats.of(stat))]
    changes = [(to - figure, name) for to, name in set_to[-1:] if to != figure] + added
    for name in [grant.name for grant in grants if stat in grant.effect.halves][:1]:
        changes.append((-((figure + sum(by for by, _ in changes)) // 2), name))
    return tuple(Modifier(Reason.EFFECT, amount, name) for amount, name in changes)


def changed_stat(model: Bearer, stat: Stat, figure: int, situation: Situation = ANY_TIME) -> int:
    changes = stat_changes(model.own(situation), stat, figure)
    return max(figure + sum(change.amount for change in changes), 0)


def move(game: Game, unit: UnitState) -> int | None:
    inches = unit.entry.main.profile.figure(Stat.M) if unit.unhorsed else unit.entry.move
    return None if inches is None else changed_stat(bearer(game, unit), Stat.M, inches)


@per_game
def _bearer(game: Game, unit_id: str, role: Role | None) -> Bearer:
    unit = game.units[unit_id]
    own = (
        grant
        for holder, grant in _held_grants(game, unit_id)
        if (reaches(grant, holder, role) if role else _is_on_the_unit(grant, holder))
    )
    others = {grant._replace(is_own=False): None for grant in _from_elsewhere(game, unit)}
    grants = tuple(g for g in (*own, *others) if unit.lost_rules.isdisjoint(g.path))
    return _bearer_of(_facts(game, unit, role or Role.MAIN), grants)


def _is_on_the_unit(grant: Grant, holder: Role) -> bool:
    least = (Reach.UNIT, Reach.ARMY, Reach.EVERYONE)
    return grant.to in least or (holder is not Role.CHAMPION and grant.to not in _ON_ENEMIES)


@per_game
def _held_grants(game: Game, unit_id: str) -> list[tuple[Role, Grant]]:
    return [
        (held.role, grant._replace(is_own=False) if _can_lapse(held.rule) else grant)
        for held in working_rules(game, game.units[unit_id])
        for grant in grants_of(held.rule, held.copies)
    ]


def _can_lapse(rule: Rule) -> bool:
    return bool(rule.ask or rule.one_use)


def _from_elsewhere(game: Game, unit: UnitState) -> Iterator[Grant]:
    for added in game.added_to(unit):
        yield from grants_of(added.rule)
    for member in game.members(game.host(unit)):
        if member.id != unit.id:
            yield from (g for _, g in _held_grants(game, member.id) if g.to is Reach.UNIT)
    for enemy in (member for each in game.opponents(unit) for member in game.members(each)):
        yield from on_opponents(game, enemy.id)
    for holder, grant in _far_reaching(game):
        friend = holder.side == unit.side
        if holder.id != unit.id and grant.to is not (Reach.ENEMY if friend else Reach.ARMY):
            yield grant


@per_game
def _far_reaching(game: Game) -> list[tuple[UnitState, Grant]]:
    return [
        (unit, grant)
        for unit in game.units.values()
        if _granted(unit.listed, _FAR) and unit.in_play
        for _, grant in _held_grants(game, unit.id)
        if grant.to in _FAR
    ]


@lru_cache(maxsize=4096)
def _granted(unit: Unit, to: frozenset[Reach] = frozenset(Reach)) -> frozenset[str]:
    """The ids of the rules that a roster entry grants with such a reach, under any condition."""
    grants = (grant for held in held_rules(unit) for grant in grants_of(held.rule, held.copies))
    return ids_of(grant for grant in grants if grant.to in to)


@per_game
def _granted_from_elsewhere(game: Game) -> frozenset[str]:
    holders: list[UnitState | Army] = [*game.units.values(), *game.armies]
    added = (ids_of(grants_of(each.rule)) for holder in holders for each in holder.added)
    return frozenset().union(*added, *(_granted(u.listed, _ON_OTHERS) for u in game.units.values()))


def _facts(game: Game, unit: UnitState, role: Role) -> Facts:
    others = (member for member in game.members(game.host(unit)) if member.id != unit.id)
    facts = listed_facts(unit.entry, role)
    return facts._replace(
        states=_states(game, unit, role, facts),
        profile=listed_facts(unit.listed, role).profile,
        part=role,
        ranks=game.ranks(game.host(unit)),
        enemy_book=game.armies[enemy_of(unit.side)].book,
        army_rules=_army_rules(game, unit.side, True),
        dead_rules=_army_rules(game, unit.side, False),
        with_it=tuple(_companion(game, other) for other in others),
        answers=frozenset((game.host(unit).answers | unit.answers).items()),
    )


@per_game
def _army_rules(game: Game, side: Side, living: bool) -> frozenset[str]:
    units = (unit for unit in game.side(side) if bool(unit.count()) is living)
    return frozenset().union(*(listed_bearer(unit.listed).facts.rules for unit in units))


def _companion(game: Game, unit: UnitState) -> Facts:
    facts = listed_bearer(unit.listed).facts
    return facts._replace(states=_states(game, unit, Role.MAIN, facts))


def _states(game: Game, unit: UnitState, role: Role, listed: Facts) -> frozenset[State]:
    actions, general = game.actions(unit), game.units.get(game.armies[unit.side].general or "")
    declared = TurnAction.CHARGED in actions and TurnAction.FAILED_CHARGE not in actions
    fighting = game.host(unit).fighting
    states = {
        State.MOVED: game.has_moved(unit),
        State.CHARGING: declared or (game.is_engaged(unit) and fighting.charged_on is not None),
        State.FIRST_ROUND: game.is_engaged(unit) and not fighting.rounds,
        State.ENGAGED: game.is_engaged(unit),
        State.FLEEING: game.is_fleeing(unit),
        State.MOUNTED: State.MOUNTED in listed.states and not unit.unhorsed,
        State.JOINED: unit.joined is not None,
        State.GENERAL: game.armies[unit.side].general == unit.id,
        State.GENERAL_DEAD: general is not None and not general.count(),
        State.UNHANDLED: unit.has_lost_its_handlers and not game.characters_in(unit),
        State.LAST_WOUND: unit.wounds(role) == 1,
        State.WITH_MUSICIAN: State.WITH_MUSICIAN in listed.states,
    }
    return frozenset(state for state, is_so in states.items() if is_so)

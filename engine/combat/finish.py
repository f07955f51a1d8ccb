"""Putting a round on the board and in the log, as one step."""

from collections.abc import Iterator
from itertools import product

from engine.combat.aftermath import Aftermath
from engine.combat.break_tests import BreakKind
from engine.combat.contact import touching
from engine.combat.harm import harm_to_all, harmed
from engine.combat.round import Round
from engine.combat.secrets import with_items_met
from engine.errors import QuarrelError
from engine.game.actions import combats, standards, states
from engine.game.log.combat import CombatRound, Fate, UnitOutcome
from engine.game.log.wounds import Harm
from engine.game.state.combat import Position
from engine.game.state.game import Game
from engine.game.state.links import in_one_combat, settled
from engine.game.state.unit_state import Place, TurnAction, UnitState
from engine.psychology.panic import note_broken
from engine.terms import Role
from engine.value import replace


def finished(fight: Round) -> Game:
    """The game with the round applied and logged.

    Where a pursuit is not settled the broken unit flees, and its pursuers wait.
    """
    aftermath, combat = fight.aftermath, fight.combat
    if aftermath.untested:
        name = fight.game.units[aftermath.untested[0]].name
        raise QuarrelError(f"{name} has yet to take its break test.")
    outcomes = {
        key: UnitOutcome() if outcome.quarry in aftermath.unsettled else outcome
        for key, outcome in aftermath.outcomes.items()
    }
    lost = dict(_standards_lost(fight, outcomes))
    won_back = {
        unit.id: key
        for key in aftermath.broken
        for unit in fight.game.captured_by(fight.game.units[key])
    }
    later_harm = tuple(_later_harm(fight, outcomes))
    game = _remembering(with_items_met(fight), fight)
    for key in aftermath.broken:
        game = note_broken(standards.give_up_captured(game, key), key)
    for key, captor in lost.items():
        game = standards.lose_standard(game, key, captor)
    game = _moved(harmed(game, later_harm), aftermath, outcomes)
    changes = [(old, game.units[old.id]) for old in combat.members]
    tests = aftermath.tests
    return game.logging(
        CombatRound(
            turn=game.turn,
            units=tuple(unit.id for unit in combat.units),
            characters={unit.id: unit.joined for unit in combat.members if unit.joined},
            entered=fight.entered,
            blows=tuple(filter(None, (row.logged for row in fight.exchange.rows))),
            harm=tuple(fight.harm),
            later_harm=later_harm,
            result=fight.result,
            outcomes=outcomes,
            needed={key: test.needed for key, test in tests.items() if test.kind is BreakKind.TEST},
            lost_rules={
                old.id: rules for old, new in changes if (rules := new.lost_rules - old.lost_rules)
            },
            standards=lost,
            won_back=won_back,
            spent=tuple(
                (old.id, item) for old, new in changes for item in new.spent[len(old.spent) :]
            ),
        )
    )


def _remembering(game: Game, fight: Round) -> Game:
    """Records the round in each unit's `Fighting`.

    A character is given his unit's record, in case he outlives it.
    """
    combat, winner = fight.combat, fight.result.winner
    living = {who for side in fight.sides for who in side.living}
    duellists = dict(combat.challenge if living.issuperset(combat.challenge) else ())
    for old in combat.members:
        unit, host = game.units[old.id], combat.host(old.id)
        has_lost = winner not in (None, unit.side)
        fighting = replace(
            host.fighting,
            rounds=host.fighting.rounds + 1,
            charged_on=None,
            weapons=unit.fighting.weapons,
            won_last=winner == unit.side,
            obstacle=False
            if has_lost and combat.defends_obstacle(host)
            else host.fighting.obstacle,
            duellist=duellists.get(unit.id),
            champion_wounds=unit.fighting.champion_wounds,
            before=replace(old.fighting, before=None),
        )
        game = states.mark(
            combats.set_fighting(game, unit.id, fighting), unit.id, TurnAction.FOUGHT
        )
    return game


def _standards_lost(
    fight: Round, outcomes: dict[str, UnitOutcome]
) -> Iterator[tuple[str, str | None]]:
    """`captured-standard`: each unit that loses one, and its captor."""
    aftermath = fight.aftermath
    for old in filter(standards.has_standard, fight.combat.members):
        unit = aftermath.game.units[old.id]
        host = aftermath.game.host(unit).id
        fate = outcomes.get(host, UnitOutcome()).fate
        pursuers = [key for key, outcome in outcomes.items() if outcome.quarry == host]
        if not unit.count() or fate is Fate.DESTROYED:
            enemies = (enemy.id for enemy in aftermath.touching(unit.id))
            standing = (key for key in enemies if not outcomes[key].fate.is_broken)
            yield unit.id, next(standing, None)
        elif fate is Fate.CAUGHT or (fate.is_broken and unit.entry.standard):
            yield unit.id, next(iter(pursuers), None)


def _later_harm(fight: Round, outcomes: dict[str, UnitOutcome]) -> Iterator[Harm]:
    aftermath, game = fight.aftermath, fight.aftermath.game
    for key, test in aftermath.tests.items():
        outcome = outcomes[key]
        if outcome.fate in (Fate.CAUGHT, Fate.DESTROYED):
            yield from harm_to_all(game, game.units[key])
        elif outcome.fate is Fate.HOLDS and (test.kind is not BreakKind.UNSTABLE or outcome.total):
            yield from harm_to_all(game, game.units[key], test.wounds(outcome.total or 0))
    for unit in (game.units[unit.id] for unit in fight.combat.units):
        if (
            unit.entry.is_machine
            and unit.count()
            and _is_destroyed_by_winners(aftermath, unit, outcomes)
        ):
            yield Harm(unit.id, unit.wounds(), unit.count(), Role.MAIN)


def _is_destroyed_by_winners(
    aftermath: Aftermath, machine: UnitState, outcomes: dict[str, UnitOutcome]
) -> bool:
    """`machine-combat`: its crew are dead or broken, and a winner stays to destroy it."""
    fate = outcomes[machine.id].fate if machine.id in outcomes else Fate.DESTROYED
    winners = (outcomes[enemy.id].fate for enemy in aftermath.touching(machine.id))
    is_lost = fate.is_broken or fate is Fate.DESTROYED
    return is_lost and Role.CREW in machine.remaining and Fate.STAYS in winners


def _moved(game: Game, aftermath: Aftermath, outcomes: dict[str, UnitOutcome]) -> Game:
    old = aftermath.combat
    newcomers = [u for u in old.game.combat_of(old.units[0]) if u.id not in old.fronts]
    pairs = [(u.id, enemy.id) for u in newcomers for enemy in touching(old.game, u)]
    pairs += [(key, enemy.id) for key in outcomes for enemy in aftermath.touching(key)]
    gone = {k for k, outcome in outcomes.items() if outcome.fate not in (Fate.STAYS, Fate.HOLDS)}
    members = {
        key: aftermath.game.members(aftermath.game.units[key]) for pair in pairs for key in pair
    }
    pairs = [
        (ours.id, theirs.id)
        for pair in pairs
        if gone.isdisjoint(pair)
        for ours, theirs in product(*(members[key] for key in pair))
    ]
    game = _regrouped(game, [*old.members, *newcomers], pairs)
    for key, outcome in outcomes.items():
        if outcome.fate in (Fate.BREAKS, Fate.ESCAPES):
            game = states.set_fleeing(game, key)
        if outcome.leaves_table:
            game = states.set_place(game, key, Place.OFF_TABLE)
        elif outcome.meets and game.units[outcome.meets].in_play:
            is_standing = not game.is_fleeing(game.units[outcome.meets])
            game = combats.engage(game, key, outcome.meets, Position.FRONT) if is_standing else game
    return game


def _regrouped(game: Game, units: list[UnitState], pairs: list[tuple[str, str]]) -> Game:
    """`redress`: only units that still touch are in one combat."""
    for unit in units:
        game = game.with_unit(replace(game.units[unit.id], combat=None))
    for pair in pairs:
        both = [game.units[key] for key in pair]
        if all(unit.in_play and not unit.joined for unit in both):
            game = in_one_combat(game, both)
    return settled(game)

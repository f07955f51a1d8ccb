"""The rolls that special rules call for in each turn, such as Animosity's."""

from collections.abc import Sequence
from functools import partial
from random import Random

from engine.dice.faces import D6_FACES
from engine.game.actions import losses, special_rules, states
from engine.game.log.events import Event, EventKind
from engine.game.log.wounds import Cause
from engine.game.state.bearers import bearer
from engine.game.state.game import Game
from engine.game.state.unit_state import TurnAction, UnitState
from engine.psychology.charts import charts_due
from engine.psychology.leadership import leadership_test, psychology_of
from engine.rules.charts import ChartOutcome, ChartResult, Moment, TurnChart
from engine.rules.rule import Rule
from engine.sequence.duty import Duty, Option, Task, ticked_off
from engine.sequence.leadership_duties import leadership_switches, leadership_text
from engine.terms import Role, TestKind
from engine.text.words import names

_HIGHEST_TOTAL = 12


def chart_duties(game: Game, moment: Moment, random: Random) -> list[Duty]:
    """The chart rolls now due: one duty for each D6 chart, and one for each unit's test."""
    due: dict[tuple[Rule, TurnChart], list[UnitState]] = {}
    for rule, chart, unit in charts_due(game, moment):
        if _key(rule, unit) not in game.ticked:
            due.setdefault((rule, chart), []).append(unit)
    duties = []
    for (rule, chart), units in due.items():
        if chart.test:
            duties += [_test(game, rule, chart, unit, random) for unit in units]
        else:
            duties.append(_roll(game, rule, chart, units, random))
    return duties


def take_result(game: Game, rule: Rule, unit_id: str, result: ChartResult, margin: int = 0) -> Game:
    """Applies a chart's result to the unit, and logs it. `margin` is how far its test failed by."""
    game = ticked_off(game, _key(rule, game.units[unit_id]))
    game = game.logging(
        Event(game.turn, EventKind.CHART, unit_id, text=f"{rule.name}: {result.text}")
    )
    if result.grants:
        game = special_rules.add_rule_by_id(game, unit_id, result.grants, turns=1)
    match result.outcome:
        case ChartOutcome.DOES_NOTHING:
            return states.mark(game, unit_id, TurnAction.NOTHING)
        case ChartOutcome.MOVES:
            return states.mark(game, unit_id, TurnAction.MOVED)
        case ChartOutcome.DESTROYED:
            return losses.destroy(game, unit_id, Cause.CORRECTION)
        case ChartOutcome.CRUMBLES:
            unit = game.units[unit_id]
            role = Role.CREW if unit.entry.is_machine and unit.count(Role.CREW) else Role.MAIN
            return losses.enter(game, unit_id, role, margin, Cause.CORRECTION)
        case None:
            return game


def _key(rule: Rule, unit: UnitState) -> str:
    return f"chart:{rule.id}:{unit.id}"


def _roll(game: Game, rule: Rule, chart: TurnChart, units: list[UnitState], random: Random) -> Duty:
    def choices(unit: UnitState, results: Sequence[ChartResult]) -> list[Option]:
        """An option for each face, so that the key to press is the number on the die."""
        return [
            Option(f"{face}: {result.text}", key=str(face))._replace(
                apply=None if result.then else partial(take_result, game, rule, unit.id, result),
                choices=choices(unit, result.then),
            )
            for result in results
            for face in sorted(result.on)
        ]

    def roll_all() -> Game:
        after = ticked_off(game, *keys)
        for unit in units:
            result = _rolled(chart.results, random)
            if result and _rerolls(game, rule, unit):
                result = _rolled(chart.results, random)
            while result and result.then:
                result = _rolled(result.then, random)
            after = take_result(after, rule, unit.id, result) if result else after
        return after

    keys, several = [_key(rule, unit) for unit in units], len(units) > 1
    first = chart.results[0].then if len(chart.results) == 1 else ()
    by_unit = [Option(u.name, choices=choices(u, first or chart.results), unit=u.id) for u in units]
    faces = " or ".join(str(face) for result in chart.results for face in result.on)
    sentences = [
        f"{chart.when.ask} If so, roll" if chart.when.ask else "Roll",
        f"a D6 for {'each of: ' if several else ''}{names(units)}.",
        *_reroll_notes(game, rule, units),
    ]
    return Duty(
        f"chart:{rule.id}",
        Task.CHART,
        rule.name,
        " ".join(sentences),
        [
            Option(
                f"{'None rolled' if several else 'Not'} a {faces}",
                partial(ticked_off, game, *keys),
                key="P",
            ),
            Option(
                f"Rolled a {faces}", choices=by_unit if several else by_unit[0].choices, key="F"
            ),
            Option("Roll for me", roll_all, key="R"),
        ],
        "" if several else units[0].id,
    )


def _rolled(results: Sequence[ChartResult], random: Random) -> ChartResult | None:
    face = random.choice(D6_FACES)
    return next((result for result in results if face in result.on), None)


def _rerolls(game: Game, rule: Rule, unit: UnitState) -> bool:
    effects = psychology_of(bearer(game, unit).own())
    return any(effect.rerolls_chart == rule.id for effect, _ in effects)


def _reroll_notes(game: Game, rule: Rule, units: list[UnitState]) -> list[str]:
    grants = (grant for unit in units for grant in bearer(game.public, unit).grants)
    given = [
        name for effect, name in psychology_of(list(grants)) if effect.rerolls_chart == rule.id
    ]
    return [f"{name} may give a reroll." for name in dict.fromkeys(given)]


def _test(game: Game, rule: Rule, chart: TurnChart, unit: UnitState, random: Random) -> Duty:
    test, (failure,) = leadership_test(game, unit, TestKind.LEADERSHIP), chart.results
    passed, fail = (
        partial(ticked_off, game, _key(rule, unit)),
        partial(take_result, game, rule, unit.id, failure),
    )

    def roll_it() -> Game:
        faces = test.roll(random)
        return passed() if test.passes(faces) else fail(test.total(faces) - (test.needed or 0))

    totals = [
        Option(f"Rolled {total}", partial(fail, total - (test.needed or 0)), key=str(total)[-1])
        for total in range((test.needed or 1) + 1, _HIGHEST_TOTAL + 1)
    ]
    crumbles = failure.outcome is ChartOutcome.CRUMBLES
    return Duty(
        _key(rule, unit),
        Task.TEST,
        f"{unit.name}: {rule.name}",
        f"{chart.when.ask} {leadership_text(game, test, '')} If it fails: {failure.text}.".strip(),
        [
            Option("Passed", passed, key="P"),
            Option("Failed", choices=totals, key="F")
            if crumbles
            else Option("Failed", fail, key="F"),
            Option("Roll for me", roll_it, key="R"),
            Option("No test", passed, key="W", is_minor=True),
        ],
        unit.id,
        list(leadership_switches(game, test)),
        test=test,
    )

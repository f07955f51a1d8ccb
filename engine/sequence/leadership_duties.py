"""Regeneration, who was nearby, and Leadership tests, as duties."""

from collections.abc import Iterator
from functools import partial
from random import Random

from engine.dice.questions import Answer, Roll, roll
from engine.dice.rolled import Dice
from engine.game.actions import regeneration, special_rules
from engine.game.log.leadership import TestCause, Verdict
from engine.game.state.bearers import bearer, is_secret, not_applied
from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.psychology import verdicts
from engine.psychology.due import tests_due
from engine.psychology.flight import flee_distance, pursuit_distance
from engine.psychology.leadership import LeadershipTest, situation_of
from engine.psychology.nearby import Nearby, answer_nearby, nearby_questions
from engine.rules.bearer import Bearer, Grant, grants_of
from engine.rules.conditions import Situation
from engine.rules.core import Core
from engine.rules.psychology_effects import PsychologyEffect
from engine.rules.rule import Rule, Topic
from engine.sequence.duty import Checklist, Duty, Number, Option, Task
from engine.terms import Role, TestKind
from engine.text import psychology_words
from engine.text.numbers import counted
from engine.text.words import unit_name
from engine.value import replace

_PAGES = {
    TestKind.LOST_FRIEND: "panic",
    TestKind.MONSTER: "monster-reaction",
    TestKind.LEADERSHIP: "leadership",
}
_SOURCES = {
    TestCause.FRIENDS_WIPED_OUT: "wiped out",
    TestCause.FRIENDS_RUN_DOWN: "run down",
    TestCause.FRIENDS_BEATEN: "beaten",
    TestCause.FLEEING_FRIENDS: "fleeing",
    TestCause.TERROR_NEARBY: "causes terror",
}


def loss_duties(game: Game, random: Random) -> list[Duty]:
    """The duties that losses cause next: regeneration, then who was near, and only then tests."""
    if healing := regeneration.regeneration_due(game):
        return [_regeneration(game, *healing[0], random)]
    if questions := nearby_questions(game):
        return [_nearby(game, question) for question in questions]
    firsts: dict[str, LeadershipTest] = {}  # a test that makes a unit flee is its last
    for test in tests_due(game):
        firsts.setdefault(test.unit, test)
    pursued = (
        unit for unit in game.units.values() if unit.fleeing and unit.phase_losses.pursued_by
    )
    return [
        *(leadership_duty(game, test, random) for test in firsts.values()),
        *(_pursuit(game, unit) for unit in pursued),
    ]


def leadership_duty(game: Game, test: LeadershipTest, random: Random) -> Duty:
    """The duty to take a Leadership test. Taking it reveals any item that changes it."""
    unit, shown = game.units[test.unit], _with_items_revealed(game, test)

    def take(verdict: Verdict) -> partial[Game]:
        return partial(verdicts.take_test, shown, test, verdict)

    reactions = [
        Option(f"{face}: it {each}", partial(take(Verdict.FAILED), reaction=each), key=str(face))
        for face, each in enumerate(verdicts.MONSTER_REACTIONS, 1)
    ]
    waiving = verdicts.waive_always(shown, unit.id, test.kind)
    options = [
        Option("Passed", take(Verdict.PASSED), key="P"),
        Option("Failed", choices=reactions, key="F")
        if test.kind is TestKind.MONSTER
        else Option("Failed", take(Verdict.FAILED), key="F"),
        Option("Roll for me", partial(verdicts.roll_test, shown, test, random), key="R"),
        Option(_waiver(test), take(Verdict.WAIVED), key="W", is_minor=True),
        Option(
            "Always waive",
            partial(verdicts.take_test, waiving, test, Verdict.WAIVED),
            is_minor=True,
        ),
    ]
    return Duty(
        f"test:{unit.id}:{test.kind}:{test.cause}",
        Task.TEST,
        f"{unit.name}: {psychology_words.test_name(test.kind).lower()}",
        leadership_text(game, test, verdicts.failure_text(game, test)),
        [option for option in options if option.key != "R" or test.needed is not None],
        unit.id,
        list(leadership_switches(game, test)),
        test=test,
        page=_PAGES.get(test.kind, test.kind),
    )


def leadership_text(game: Game, test: LeadershipTest, if_failed: str) -> str:
    missed = not_applied(game.public, game.units[test.unit], Topic.PSYCHOLOGY)
    names = [each.held.rule.name + " (in part)" * each.held.rule.is_applied for each in missed]
    sentences = [
        psychology_words.cause_text(game, test.cause, test.by),
        psychology_words.needs_text(test, odds=game.house.show_odds),
        f"On a failure it {if_failed}" if if_failed else "",
        f"Not applied: {', '.join(names)}" if missed else "",
    ]
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences if text)


def leadership_switches(game: Game, test: LeadershipTest) -> Iterator[Option]:
    unit = game.units[test.unit]
    for at, lender in enumerate(test.lenders):
        near = lender.unit in unit.phase_losses.near_lenders
        yield Option(
            f'Within {lender.inches}" of {game.units[lender.unit].name} (Ld {lender.needed})',
            partial(verdicts.set_lender_near, game, unit.id, lender.unit, not near),
            key="" if at else "G",
            is_on=near,
        )
    situation = situation_of(game, test.kind, test.cause, test.by)
    rules = bearer(game, unit)
    on_tests = Bearer(rules.facts, tuple(g for g in rules.grants if _bears_on(g, situation)))
    for question, yes in on_tests.questions(situation).items():
        yield Option(
            question, partial(special_rules.answer, game, unit.id, question, not yes), is_on=yes
        )
    for member in game.members(unit):
        for item in special_rules.unused_items(member):
            if _could_help(game, member, item, situation):
                use = partial(special_rules.use_item, game, member.id, item)
                yield Option(f"Use {item.name}", use, is_on=False)


def _bears_on(grant: Grant, situation: Situation) -> bool:
    effect, nothing = grant.effect, PsychologyEffect()
    nerve = effect.psychology or nothing
    changes = (stats and stats.ld for stats in (effect.stats, effect.sets))
    rest = replace(nerve, immune_to=frozenset(), rerolls_chart="")
    return situation.test in nerve.immune_to or rest != nothing or any(changes)


def _could_help(game: Game, member: UnitState, item: Rule, situation: Situation) -> bool:
    """Whether the item could change the test.

    A secret item is not offered: its owner uses it from his own look at the unit.
    """
    facts = bearer(game, member).facts
    return not is_secret(game, member, item) and any(
        _bears_on(grant, situation)
        and all(when.could_hold(facts, situation) for when in grant.conditions)
        for grant in grants_of(item)
    )


def _waiver(test: LeadershipTest) -> str:
    return "Out of range: no test" if test.cause is TestCause.CHARGED else "Waive"


def _with_items_revealed(game: Game, test: LeadershipTest) -> Game:
    names = [test.reroll, test.passes_by, *(modifier.name for modifier in test.modifiers)]
    for member in game.members(game.units[test.unit]):
        game = special_rules.reveal(game, member.id, names)
    return game


def _regeneration(game: Game, unit: UnitState, role: Role, wounds: int, random: Random) -> Duty:
    dice = Roll(Dice.REGENERATE, wounds, regeneration.REGENERATES_ON, unit.id, role)

    def regenerate(answer: Answer) -> Game:
        grants = bearer(game, unit, role).own()
        sources = (grant.name for grant in grants if grant.path[-1] == Core.REGENERATION)
        shown = special_rules.reveal(game, unit.id, sources)
        return regeneration.regenerate(shown, dice.logged(answer))

    return Duty(
        f"regenerate:{unit.id}:{role}",
        Task.REGENERATE,
        f"{unit_name(game, unit.id, role)}: regeneration",
        f"Roll {counted(wounds, 'die', 'dice')}. How many are {dice.needed}+?",
        [Option("Roll for me", lambda: regenerate(roll(dice, random)), key="R")],
        unit.id,
        number=Number("Wounds regenerated", wounds, lambda back: regenerate(Answer(back))),
        page="regeneration",
    )


def _pursuit(game: Game, unit: UnitState) -> Duty:
    pursuers = [game.units[key] for key in unit.phase_losses.pursued_by]
    dice = (f'{each.name} may pursue {pursuit_distance(game, each)}".' for each in pursuers)
    end = partial(verdicts.end_pursuit, game, unit.id)
    return Duty(
        f"pursued:{unit.id}",
        Task.COMPULSORY_MOVE,
        f"{unit.name}: pursued",
        f'It flees {flee_distance(game, unit)}". {" ".join(dice)} An equal roll catches it.',
        [
            Option("Escapes", end),
            *(Option(f"Caught by {u.name}", partial(end, u.id)) for u in pursuers),
        ],
        unit.id,
        page="pursuit",
    )


def _nearby(game: Game, question: Nearby) -> Duty:
    terror = question.cause is TestCause.TERROR_NEARBY
    where = "the chargers" if question.cause is TestCause.FRIENDS_RUN_DOWN else "it"
    return Duty(
        f"nearby:{question.source}",
        Task.NEARBY,
        f"{game.units[question.source].name}: {_SOURCES[question.cause]}",
        f'Which of these are within {question.inches}" of {where}?'
        f" They test for {'terror' if terror else 'panic'}.",
        [Option("None", partial(answer_nearby, game, question, ()))],
        question.source,
        checklist=Checklist(question.candidates, partial(answer_nearby, game, question)),
        page="terror" if terror else "panic",
    )

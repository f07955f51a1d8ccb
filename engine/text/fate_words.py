"""Break tests, flight and pursuit, each in a sentence."""

from fractions import Fraction

from engine.combat.aftermath import Aftermath
from engine.combat.break_tests import LOST_BY, BreakKind, BreakTest
from engine.combat.pursuit import Choice
from engine.combat.round import Round
from engine.game.state.game import Game
from engine.game.turn import enemy_of
from engine.psychology.leadership import LeadershipTest
from engine.text.blow_words import side_label
from engine.text.numbers import counted, percent
from engine.text.score_words import modifier_text


def untested_text(fight: Round) -> str:
    """The explanation for a round after which nobody tests."""
    winner = fight.result.winner
    if winner is not None:
        return f"Nothing is left of {side_label(fight, enemy_of(winner))}."
    return "A draw: nobody tests." if fight.aftermath.units else "Both sides are wiped out."


def break_test_text(aftermath: Aftermath, unit_id: str) -> str:
    test, outcome = aftermath.tests[unit_id], aftermath.outcomes.get(unit_id)
    lost = f"{aftermath.game.units[unit_id].name} lost by {test.margin}"
    text = lost + _needs(aftermath.game, test) + _rolled(aftermath, unit_id)
    if test.kind is BreakKind.UNSTABLE and outcome and outcome.total:
        return f"{text} It loses {counted(test.wounds(outcome.total), 'Wound')}."
    return text


def advance_text(aftermath: Aftermath, unit_id: str) -> str:
    advance, name = aftermath.advances[unit_id], aftermath.game.units[unit_id].name
    verb, test = "pursue" if advance.quarries else "overrun", advance.restraint
    goes = f'{verb} {advance.distance}"'
    if advance.choice is Choice.CANNOT:
        return f"{name} cannot {verb} ({advance.rule})."
    if advance.choice is Choice.MUST:
        return f"{name} must {goes} ({advance.rule})."
    if advance.choice is Choice.MAY or test is None or test.passes_by:
        return f"{name} may {goes}, or stay with no test."
    restrains = _roll_text(test) + _chance(aftermath.game, test.chance)
    return f"{name} must {goes}, or restrain on {restrains}.{_rolled(aftermath, unit_id)}"


def flight_text(aftermath: Aftermath, unit_id: str) -> str:
    """How far a pursued unit must flee or, once rolled, how far it and its pursuers went."""
    units, outcomes = aftermath.game.units, aftermath.outcomes
    name, inches = units[unit_id].name, outcomes[unit_id].inches
    if inches is None:
        distance = aftermath.flee_distance(unit_id)
        return f'{name} must flee {distance}". An equal or higher roll catches it.'
    pursuers = (key for key in aftermath.pursuers(unit_id) if outcomes[key].inches)
    rolls = (f' {units[key].name} pursued {outcomes[key].inches}".' for key in pursuers)
    return f'{name} fled {inches}".{"".join(rolls)}'


def _needs(game: Game, test: BreakTest) -> str:
    chance = _chance(game, test.hold_chance)
    unhurt = max(test.needed - test.margin + test.fewer_wounds, 0)
    if test.kind is BreakKind.TEST and test.needed:
        return f", and will hold on {_roll_text(test.test)}{chance}{_why(test.test)}."
    return {
        BreakKind.TEST: ". Its Leadership is not known."
        if test.test.needed is None
        else ", and cannot hold.",
        BreakKind.UNBREAKABLE: f", but will hold with no test ({test.rule}).",
        BreakKind.AUTO_BREAK: " to feared enemies of greater strength, and must flee with no test.",
        BreakKind.FALLS_BACK: f", and will fall back with no test or pursuit ({test.rule}).",
        BreakKind.CRUMBLES: f", and must lose {counted(test.wounds(), 'more Wound')} "
        f"({test.rule}).",
        BreakKind.UNSTABLE: f". It lasts on {test.needed} or less{chance}, and loses a Wound "
        f"for each point over {unhurt} ({test.rule}).",
    }[test.kind]


def _chance(game: Game, chance: Fraction) -> str:
    return f" ({percent(chance)})" if game.house.show_odds else ""


def _rolled(aftermath: Aftermath, unit_id: str) -> str:
    outcome = aftermath.outcomes.get(unit_id)
    if not (outcome and outcome.test):
        return ""
    test = aftermath.tests.get(unit_id)
    after = ", after any reroll" if test and test.test.reroll else ""
    return f" Rolled {', '.join(map(str, outcome.test))}{after}."


def _roll_text(test: LeadershipTest) -> str:
    kept = "lowest" if test.extra_dice > 0 else "highest"
    dice = f" with the {kept} two of {test.dice}D6" if test.extra_dice else ""
    return f"{test.needed} or less{dice}"


def _why(test: LeadershipTest) -> str:
    why = [modifier_text(each) for each in test.modifiers if each.name != LOST_BY]
    why += [f"reroll for {test.reroll}"] if test.reroll else []
    return f": {', '.join(why)}" if why else ""

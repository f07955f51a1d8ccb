"""Victory points and the result in words."""

from engine.game.state.game import Game
from engine.game.turn import Side
from engine.game.victory import Gain, Grade, ScoreLine, bands, result, score_lines
from engine.text.numbers import number
from engine.text.words import unit_name

_GAINS = {
    Gain.DESTROYED: "{} destroyed",
    Gain.FLEEING: "{} fleeing",
    Gain.FLED: "{} fled the table",
    Gain.DAMAGED: "{} badly hurt",
    Gain.GENERAL: "The enemy general",
    Gain.BOUNTY: "The death of {}",
    Gain.STANDARD: "The standard of {}",
    Gain.OTHER_STANDARDS: "Standards captured",
    Gain.QUARTERS: "Table quarters",
    Gain.SCENARIO: "Scenario points",
}


def verdict_text(game: Game) -> str:
    outcome = result(game)
    if outcome.leader is None or outcome.grade is Grade.DRAW:
        return "A draw" if game.over else "Level" if outcome.leader is None else "A draw so far"
    leader = game.armies[outcome.leader].player or game.armies[outcome.leader].name
    if game.over:
        return f"{outcome.grade} for {leader}"
    return f"{leader} leads by {number(outcome.margin)}"


def result_text(game: Game) -> str:
    return f"{verdict_text(game)}: {' to '.join(map(number, result(game).points))} victory points"


def margins_text(game: Game) -> str:
    used = bands(game)
    return f"margins of {used.minor:,}, {used.solid:,} and {used.massacre:,}"


def scaled_note(game: Game) -> str:
    """A note that the result is graded by Quarrel's scaled margins. Empty if it is not."""
    note = f"Graded by {margins_text(game)}, which Quarrel scales from those for 2,000 points."
    return f"{note} The rulebook's chart may differ." if result(game).is_scaled else ""


def score_line_text(game: Game, line: ScoreLine) -> str:
    """What the points are for, without the points."""
    return _GAINS[line.gain].format(unit_name(game, line.unit))


def scored_for(game: Game, side: Side) -> str:
    lines = score_lines(game, side)
    return ", ".join(f"{score_line_text(game, line)} {number(line.points)}" for line in lines)

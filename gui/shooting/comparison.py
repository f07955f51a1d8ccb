"""What a unit's usual shot would do to each target. It is worked out away from the window."""

from contextlib import suppress

from engine.dice.abandoning import stop_if_abandoned
from engine.game.state.figures import MissingFigure
from engine.game.state.game import Game
from engine.shooting.odds import Odds, odds_of
from engine.shooting.scores import main_part, scores_of_each_part, shot_scores
from engine.shooting.shot import Shot
from engine.terms import Role
from engine.text import score_words, shot_words


def scores_against(game: Game, shots: dict[str, Shot]) -> dict[str, list[str]]:
    """The scores to hit, wound, save and ward against each target, as text.

    Where a figure is lacking they are blank, and a fifth cell names it. A machine's score to wound
    is followed by its crew's.
    """
    found = {}
    for unit_id, shot in shots.items():
        stop_if_abandoned()
        try:
            unit, group = game.units[unit_id], shot.groups[0]
            _, hit, wound = shot_scores(game, shot, group, main_part(unit))
            every = scores_of_each_part(game, shot, group) if unit.entry.is_machine else ()
        except MissingFigure as missing:
            found[unit_id] = [*[""] * 4, f"No {missing.stat} given yet"]
        else:
            others = (wound.to_wound, wound.armour, wound.ward)
            found[unit_id] = [shot_words.hit_text(hit), *map(score_words.needed, others)]
            crew = (each for _, _, each in every if (each.unit, each.role) == (unit_id, Role.CREW))
            found[unit_id][1] += "".join(f" / {score_words.needed(c.to_wound)}" for c in crew)
    return found


def expected_against(game: Game, shots: dict[str, Shot]) -> dict[str, tuple[str, float]]:
    """The harm done, in words, and the points won, against each target."""
    found = {}
    for unit_id, shot in shots.items():
        with suppress(MissingFigure):
            if odds := odds_of(game, shot, unit_id):
                found[unit_id] = _harm(odds), odds.expected_points
    return found


def _harm(odds: Odds) -> str:
    """Few volleys slay a model of several Wounds, so for those it is the wounds that compare."""
    if any(part.each > 1 for part in odds.parts if part.unit == odds.unit.id):
        return f"{float(odds.wounds.mean(int)):.1f} wounds"
    return f"{float(odds.expected):.1f} slain"

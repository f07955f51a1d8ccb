"""A shot that is being made, in words: its dice, notes, odds and result."""

from collections.abc import Iterator, Sequence

from engine.army.unit import Riding
from engine.dice.check import Check
from engine.dice.scores import Score
from engine.game.log.volley import Occasion, Volley
from engine.game.state.game import Game
from engine.psychology import panic
from engine.rules.weapon import Delivery, Shots, Weapon
from engine.shooting.attacks import forced_tests
from engine.shooting.hitting import hits_either_side
from engine.shooting.odds import Odds, odds_of
from engine.shooting.phase import has_yet_to_guess
from engine.shooting.procedure import rolls_to_fire
from engine.shooting.questions import WhoIsUnder
from engine.shooting.scores import extra_range, scores_of_each_part, unapplied
from engine.shooting.shot import Group, Shot
from engine.shooting.shot_count import shots_thrown
from engine.terms import Band
from engine.text import numbers, score_words, volley_words, weapon_words, words
from engine.value import replace
from engine.wounds.attack import FALL_FROM_A_CHARIOT

HIDDEN_ITEMS = "Hidden items are not counted."


def title(game: Game, shot: Shot, *, aimed: bool) -> str:
    who = game.units[shot.shooter].name if shot.shooter else shot.groups[0].weapon.name
    whom = words.names(game.units[key] for key in shot.targets) if aimed else ""
    return who + f" at {whom}" * bool(whom) + f": {shot.occasion}" * shot.at_a_charger


def groups_in_range(shot: Shot) -> list[Group]:
    return [group for group in shot.groups if group.band is not Band.BEYOND]


def dice_text(game: Game, shot: Shot, groups: Sequence[Group]) -> str:
    """What the groups fire, such as "10 shots" or "3 artillery dice"."""
    weapon = groups[0].weapon
    if weapon.is_template:
        return weapon.name
    count = sum(shots_thrown(game.public, shot, group) for group in groups)
    text = weapon_words.dice_text(weapon, count, sum(group.models for group in groups))
    return (
        numbers.counted(count, "shot") if weapon.shots_from in (Shots.FIXED, Shots.TYPED) else text
    )


def hit_text(score: Score | None) -> str:
    """A score to hit as players write it: "4+", "6, 4+", or "auto" where there is no roll."""
    if score is None:
        return "auto"
    rolls = Check(score.needed).rolls
    if len(rolls) == 2:
        return f"6, {rolls[1]}+"
    return numbers.DASH if (score.needed or 0) > 6 else score_words.needed(score)


def warnings(game: Game, shot: Shot) -> Iterator[str]:
    """What the players may have overlooked."""
    if shot.occasion is not Occasion.SHOOTING:
        return
    others = (unit for unit in game.formations(shot.side) if unit.id != shot.shooter)
    if unguessed := next((unit for unit in others if has_yet_to_guess(game.public, unit)), None):
        yield f"{unguessed.name} must guess before you measure."
    for charger in (c for key in shot.targets for c in game.chargers_of(game.units[key])):
        yield f"{charger.name} is still charging it. If that made contact, it is engaged."


def notes(game: Game, shot: Shot) -> list[str]:
    game, found = game.public, []
    if shot.occasion is Occasion.STAND_AND_SHOOT:
        found.append(
            "A formed unit needs him to its front. If he starts out of range, it is long range."
        )
    for group in shot.groups:
        if hits_either_side(game, group):
            found.append("It is in close combat, so each hit goes to a random side.")
        found += [
            f'{name}: +{inches}" range for this shot.'
            for inches, name in extra_range(game, shot, group)
        ]
        tests = forced_tests(game, shot, group, game.units[group.target])
        found += [f"{test.rule}: any {test.on} forces a panic test." for test in tests]
        found += [
            f"{name}: it fires only on {on}+."
            for on, name in rolls_to_fire(game, shot, group.target)
        ]
        if doubt := group.weapon.unconfirmed:
            found.append(f"† Not confirmed from a rulebook: {doubt[0].lower()}{doubt[1:]}")
    return list(dict.fromkeys(found))


def falls_from_chariots(game: Game, shot: Shot) -> list[str]:
    entries = (game.units[key].entry for key in shot.targets)
    text = f"If the chariot is lost, its character takes an S{FALL_FROM_A_CHARIOT.strength} hit."
    return [text] * any(unit.rides_apart and unit.rides is Riding.CHARIOT for unit in entries)


def ways_to_be_under(weapon: Weapon) -> tuple[str, ...]:
    has_edges = weapon.delivery in (Delivery.STONE, Delivery.FLAME, Delivery.JET)
    return ("Wholly", "Partly") if has_edges and not weapon.multiplies_hits else ("Models",)


def who_is_under(question: WhoIsUnder) -> tuple[str, str]:
    """The question, and a hint."""
    weapon = question.group.weapon
    place = {
        Delivery.CANNON: "on the bounce",
        Delivery.LINE: "on the line",
        Delivery.ZONE: "in the zone",
    }
    hints = [
        "" if question.is_astray else weapon.placing.rstrip("."),
        f"Strength {question.group.strength}" if question.group.strength else "",
        "One model a rank at most" if weapon.delivery in (Delivery.CANNON, Delivery.LINE) else "",
        "Press Enter when all are counted, or for nobody.",
    ]
    where = "hit" if weapon.multiplies_hits else place.get(weapon.delivery, "under the template")
    return f"Who is {where}?", ". ".join(filter(None, hints))


def odds_text(game: Game, odds: Odds, *, named: bool) -> str:
    has_wounds = any(part.each > 1 for part in odds.parts)
    wounds = f" ({float(odds.wounds.mean(int)):.1f} wounds)" if has_wounds else ""
    chances = {"panic test": odds.panic, "wiped out": odds.wipe_out}
    chances |= {f"{game.units[key].name} wounded": p for key, p in odds.characters_wounded.items()}
    parts = [f"{what} {numbers.percent(chance)}" for what, chance in chances.items() if chance]
    text = " · ".join([f"Expect {float(odds.expected):.1f} slain{wounds}", *parts])
    return f"{odds.unit.name}: {text}" if named else text


def what_the_odds_count(game: Game, shot: Shot) -> str:
    every = [needs for g in groups_in_range(shot) for needs in scores_of_each_part(game, shot, g)]
    scores = (
        s for _, hit, wound in every for s in (hit, wound.to_wound, wound.armour, wound.ward) if s
    )
    counted, left_out = score_words.rules_named(scores), ", ".join(unapplied(game, shot))
    parts = [
        f"With {counted}." * bool(counted),
        f"Without {left_out}." * bool(left_out),
        HIDDEN_ITEMS * (not game.house.open_lists),
    ]
    return " ".join(filter(None, parts))


def single_or_multiple(game: Game, shot: Shot) -> list[str]:
    """A line that compares them, if there is a choice."""
    if all(group.weapon.multiple_shots == 1 for group in shot.groups):
        return []

    def expected(multiple: bool) -> float:
        other = replace(shot, groups=tuple(replace(g, multiple=multiple) for g in shot.groups))
        return float(
            sum(odds.expected for key in shot.targets if (odds := odds_of(game, other, key)))
        )

    return [f"Single shots slay {expected(False):.2f}; multiple shots, {expected(True):.2f}"]


def result_lines(after: Game) -> tuple[list[str], list[str]]:
    """The casualties of the volley that was logged last, and what follows from them."""
    volley = after.log[-1]
    assert isinstance(volley, Volley)
    follows = []
    for unit in {harm.unit: after.units[harm.unit] for harm in volley.harm}.values():
        if not unit.alive:
            follows.append(f"{unit.name} is destroyed.")
        elif unit.phase_losses.forced_panic and panic.can_panic(after, unit):
            follows.append(f"{unit.name} must test for panic.")
        elif panic.has_lost_a_quarter(after, unit):
            may_heal = bool(unit.phase_losses.healable) and not unit.burnt
            follows.append(
                f"{unit.name} must test for panic{', unless enough regenerates' * may_heal}."
            )
        elif unit.count():
            follows.append(f"{unit.name}: {words.strength_left(unit)}.")
    is_dud = volley_words.is_dud(volley)
    return ["Misfire"] if is_dud else volley_words.casualty_lines(after, volley), follows


def come_to_light(before: Game, after: Game) -> str:
    """The items that have been revealed between the two, if any."""
    names = sorted(
        name
        for unit in after.units.values()
        for name in unit.revealed - before.units[unit.id].revealed
    )
    return (
        f"{', '.join(names)} {'has' if len(names) == 1 else 'have'} come to light." if names else ""
    )

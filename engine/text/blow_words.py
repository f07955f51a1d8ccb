"""The lines of a round that is being fought, in words."""

from engine.army.saves import NO_SAVE
from engine.combat.attacks import Attacks
from engine.combat.blows import BlowChecks
from engine.combat.exchange import StrikingLine
from engine.combat.gaps import Gap, gaps
from engine.combat.line import Line
from engine.combat.odds import WIPED_OUT, RoundOdds
from engine.combat.order import Timing
from engine.combat.round import Round
from engine.dice.rolled import Dice
from engine.dice.scores import Reason, Score
from engine.game.log.combat import Who
from engine.game.state.game import Game
from engine.game.turn import Side, enemy_of
from engine.rules.combat_effects import SpecialAttack, Strikes
from engine.terms import Role, Stat
from engine.text.numbers import counted, signed
from engine.text.score_words import modifier_text, needed, reasons
from engine.text.words import names, part_name, unit_name

_TIMINGS = {
    Strikes.BEFORE_ALL: "before all blows",
    Strikes.IMPACT: "charged",
    Strikes.FIRST: "strikes first",
    Strikes.BEFORE_CHARGERS: "strikes first",
    Strikes.CHARGING: "charged",
    Strikes.LAST: "strikes last",
    Strikes.ALWAYS_LAST: "strikes last",
    Strikes.AFTER_ALL: "after all blows",
}
_STATS = {Stat.A: "Attacks", Stat.I: "Initiative"}
_TALLIED = {Dice.HIT: "hit", Dice.WOUND: "wounded", Dice.ARMOUR: "saved", Dice.WARD: "warded"}


def side_label(fight: Round, side: Side) -> str:
    return names(fight.combat.side(side))


def model_name(game: Game, who: Who) -> str:
    """The name of a model: its part's own name if it has one, or else its unit's."""
    unit = game.units[who.unit]
    part = unit.entry.part(who.role)
    has_its_own = part is not None and part.name not in (
        "",
        unit.entry.main.name,
        "Champion",
        "Crew",
    )
    if who.role is Role.CHAMPION and part is None:
        return f"One of {unit.name}"
    return part_name(game, *who) if has_its_own else unit_name(game, *who)


def striker_name(game: Game, line: Line) -> str:
    """The name of a line's strikers. A joined character's mount is named with its rider."""
    name, unit = model_name(game, line.striker), game.units[line.striker.unit]
    is_his = line.striker.role is Role.MOUNT and unit.joined and unit.name not in name
    return f"{name} of {unit.name}" if is_his else name


def line_text(fight: Round, row: StrikingLine) -> str:
    """Why it strikes when it does and at whom, and how its dice fell."""
    line, game = row.line, fight.game
    if not any(share.attacks.front or share.attacks.supporting for share in line.shares):
        retired = fight.combat.is_retired(line.striker)
        return "refused a challenge" if retired else "not in contact"
    if row.target is None:
        return "does not strike"
    parts = [timing_text(line.timing)]
    if row.target.in_challenge:
        parts.append("in the challenge")
    elif _has_a_choice(fight, row):
        parts.append(f"at {model_name(game, row.target.pool.who)}")
    text = " · ".join(parts)
    if line.special and line.special.note:
        text += f". {line.special.note}"
    if line.wins_by:
        text += f". No more blows are struck, and it wins by {line.wins_by}"
    return " · ".join(filter(None, (text, _dice_text(row))))


def too_many_text(row: StrikingLine) -> str:
    """A warning if more wounds were entered than the row can cause. They are still accepted."""
    is_over = row.struck and row.target and row.struck.wounds > row.most_wounds
    return f"It can cause at most {counted(row.most_wounds, 'wound')}" if is_over else ""


def timing_text(timing: Timing) -> str:
    why = _TIMINGS.get(timing.step, f"I{timing.initiative}")
    is_plain = not timing.rules or timing.step is Strikes.LAST  # which its weapon's name explains
    return why if is_plain else f"{why} ({', '.join(timing.rules)})"


def attacks_reasons(row: StrikingLine) -> str:
    line, why = row.line, []
    full = [share.attacks for share in line.shares]
    models = sum(each.front + each.supporting for each in full)
    left = sum(each.front + each.supporting for each in row.attacks)
    if row.attacks[0].is_set:
        return "set by the players"
    if models > 1:
        why.append(
            counted(models, "model") + (f" − {models - left} slain" if left < models else "")
        )
    elif left < models:
        why.append("slain")
    why += ["champion"] * (len(full) > 1)
    if full[0].stupid and left > 1:
        is_odd = any(each.front % 2 or each.supporting % 2 for each in row.attacks)
        why += ["stupid: half fight"] + ["an odd one on 4+"] * is_odd
    elif full[0].stupid:
        why.append("stupid: fights on 4+")
    tests = [full[0].test, line.avoided_by(row.target.pool.who) if row.target else None]
    why += [f"{test.name}: test on {test.passes_on} or less" for test in tests if test]
    return ", ".join([*why, *(n for n in dict.fromkeys(line.rules) if not _is_said(n, line, full))])


def hit_reasons(score: Score) -> str:
    return reasons(score).replace(", v ", " v ")


def wound_reasons(blow: BlowChecks) -> str:
    """The reasons for a blow's score to wound, with its final Strength, which players call out."""
    damage = blow.damage
    modifiers = damage.scores.to_wound.modifiers
    toughness = [modifier_text(each) for each in modifiers if each.reason is Reason.TOUGHNESS]
    rest = [each for each in modifiers if each.reason not in (Reason.STRENGTH, Reason.TOUGHNESS)]
    faces = damage.by_face
    each = f"{faces[0]}" if len(set(faces)) == 1 else f"{min(faces)} to {max(faces)}"
    multiple = [f"{each} Wounds each"] * (max(faces) > 1)
    return ", ".join(
        [" v ".join([f"S{damage.strength}", *toughness]), *map(modifier_text, rest), *multiple]
    )


def saves_text(blow: BlowChecks) -> tuple[str, str]:
    """The armour save and any ward, and their reasons."""
    armour, ward = blow.damage.scores.armour, blow.damage.scores.ward
    strength = f"S{blow.damage.strength}"
    steps = [
        f"{strength} {signed(each.amount)}"
        if each.reason is Reason.HIGH_STRENGTH
        else modifier_text(each)
        for each in armour.modifiers
    ]
    base = [f"{armour.base}+"] * (armour.base < NO_SAVE and bool(steps))
    why = [*base, *steps, reasons(ward), *(each.name for each in blow.damage.guards)]
    saves = [needed(armour)] * bool(armour.needed or not ward.needed)
    saves += [f"ward {needed(ward)}"] * bool(ward.needed)
    return ", ".join(saves), ", ".join(filter(None, why))


def chart_text(result: SpecialAttack) -> str:
    first, last = min(result.on), max(result.on)
    return f"{first if first == last else f'{first}-{last}'}: {result.name}"


def gaps_text(fight: Round) -> str:
    def text(gap: Gap) -> str:
        if gap.stat is None:
            return f"the attacks of the mounts of {fight.game.units[gap.who.unit].name}"
        return f"the {_STATS[gap.stat]} of {model_name(fight.game, gap.who)}"

    found = ", ".join(map(text, gaps(fight)))
    return f"Not in the list, and so not counted: {found}." if found else ""


def margin_text(odds: RoundOdds, side: Side) -> str:
    """The likeliest way in which that side wins."""
    wins = {margin: chance for (winner, margin), chance in odds.margins.items() if winner == side}
    margin = max(wins, key=wins.__getitem__, default=0)
    return {0: "", WIPED_OUT: "most likely by a wipe-out"}.get(margin, f"most likely by {margin}")


def odds_caveats(fight: Round) -> str:
    house, missing = fight.game.house, fight.missing
    if missing:
        name = unit_name(fight.game, missing.unit, missing.role)
        return f"The list gives no {missing.stat} for {name}, so there are no odds."
    secrets = "" if house.open_lists else " Hidden items are not counted."
    if not house.show_odds:
        return f"Odds are switched off for this game.{secrets}"
    guards = {each.name for blow in fight.blows if blow for each in blow.damage.guards}
    return (
        "For the first round alone, if the charge reaches, any fear test is passed, nobody stands "
        f"and shoots, and there is no challenge.{secrets}"
        + (f" Not counted: {', '.join(sorted(guards))}." if guards else "")
    )


def _has_a_choice(fight: Round, row: StrikingLine) -> bool:
    """The target goes without saying when it is the troopers of the only enemy."""
    enemies = fight.combat.side(enemy_of(row.line.side))
    return len(enemies) > 1 or (
        row.target is not None and row.target.pool.who != Who(enemies[0].id)
    )


def _is_said(rule: str, line: Line, full: list[Attacks]) -> bool:
    return rule == line.weapon or any(each.test and each.test.name == rule for each in full)


def _dice_text(row: StrikingLine) -> str:
    rolls = row.struck.rolls if row.struck else ()
    totals = {word: [r.result for r in rolls if r.step is step] for step, word in _TALLIED.items()}
    return ", ".join(f"{sum(results)} {word}" for word, results in totals.items() if results)

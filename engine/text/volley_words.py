"""A volley in words."""

from collections.abc import Iterable

from engine.dice.amounts import dice_sum
from engine.dice.scores import Reason
from engine.game.log.volley import MachineShot, Occasion, Salvo, Volley
from engine.game.log.wounds import Harm
from engine.game.state.game import Game
from engine.rules.misfires import Misfire, MisfireResult
from engine.terms import Band
from engine.text.numbers import counted, number
from engine.text.score_words import needed, reasons, refusal_text, rules_named
from engine.text.words import unit_name

_WHOLE_CREW = 99

MISFIRES = {
    Misfire.DESTROYED: "destroyed",
    Misfire.TWO_TURNS: "fires no more this turn or next",
    Misfire.ONE_TURN: "fires no more this turn",
    Misfire.ONE_DIE: "that die is lost",
    Misfire.ALL_TENS: "this die and each one left count as 10",
    Misfire.WILD: "it fires wild",
    Misfire.BACKFIRE: "no shot, and it backfires",
}


def misfire_text(row: MisfireResult) -> str:
    """A row of a misfire chart, as a sentence with no full stop."""
    parts = [MISFIRES[row.result]]
    if row.crew_slain != "0":
        everyone = dice_sum(row.crew_slain).plus >= _WHOLE_CREW
        parts.append("the crew die" if everyone else f"{row.crew_slain} of the crew slain")
    if backfire := row.backfire:
        one, many = ("wound", "wounds") if backfire.unsavable else ("hit", "hits")
        strength = f" S{backfire.strength}" if backfire.strength else ""
        parts.append(f"it takes {backfire.hits}{strength} {one if backfire.hits == '1' else many}")
    text = "; ".join(parts)
    return ". ".join(filter(None, [text[0].upper() + text[1:], row.text.rstrip(".")]))


def shooter_name(game: Game, volley: Volley) -> str:
    return unit_name(game, volley.shooter) if volley.shooter else weapon_names(volley)


def weapon_names(volley: Volley) -> str:
    return _listed(salvo.weapon for salvo in volley.salvos)


def target_names(game: Game, volley: Volley) -> str:
    return _listed(unit_name(game, salvo.target) for salvo in volley.salvos)


def salvo_text(salvo: Salvo) -> str:
    if salvo.band is Band.BEYOND:
        return f"{salvo.models} out of range"
    if salvo.to_hit is None or not salvo.shots:
        return counted(salvo.shots, "automatic hit") if salvo.firer is None else salvo.weapon
    return f"{counted(salvo.shots, 'shot')} at {needed(salvo.to_hit)} ({reasons(salvo.to_hit)})"


def harm_text(game: Game, volley: Volley, harm: Harm) -> str:
    text = f"{harm.slain} slain" if harm.slain else counted(harm.wounds, "wound")
    text += f" ({counted(harm.wounds, 'wound')})" if 0 < harm.slain < harm.wounds else ""
    name = unit_name(game, harm.unit, harm.role)
    if name == target_names(game, volley) and len(volley.harm) == 1:
        return text
    own = game.units[harm.unit].side == volley.side
    return f"{name}, own side: {text}" if own else f"{name}: {text}"


def casualty_lines(game: Game, volley: Volley) -> list[str]:
    """A line for each casualty of the volley, except a machine that its misfire destroyed."""
    blew_up = volley.shooter if volley.flight.misfire is Misfire.DESTROYED else None
    harms = (harm for harm in volley.harm if harm.unit != blew_up)
    return [harm_text(game, volley, harm) for harm in harms] or ["No casualties"]


def is_dud(volley: Volley) -> bool:
    """Whether the volley misfired, and nothing else came of it."""
    blew_up = volley.flight.misfire is Misfire.DESTROYED
    others = (harm for harm in volley.harm if not (blew_up and harm.unit == volley.shooter))
    return bool(volley.flight.misfire) and not (volley.hits or volley.own_hits or any(others))


def enemy_slain(game: Game, volley: Volley) -> int:
    return sum(harm.slain for harm in volley.harm if game.units[harm.unit].side != volley.side)


def flight_lines(flight: MachineShot) -> list[str]:
    """A machine's shot in words: its distances and any misfire.

    With no guess, a ball's distances are counted from wherever the players guessed.
    """
    past = " past the guess" if flight.guess is None and not flight.is_unguessed else ""
    inches = (
        ('Guessed {}"', flight.guess),
        (f'Landed {{}}"{past or " away"}', flight.lands),
        (f'Stopped {{}}"{past or " away"}', flight.stops),
        ('Scattered {}"' if flight.scatters else "On target", flight.scatters),
    )
    lines = [text.format(number(value)) for text, value in inches if value is not None]
    if flight.misfire:
        lines += filter(
            None, [f"Misfire: {MISFIRES[flight.misfire]}", flight.misfire_text.rstrip(".")]
        )
    return lines


def remarks(game: Game, volley: Volley) -> list[str]:
    """A line for each unusual thing about the volley, such as an overruled refusal."""
    scores = [
        s for needs in volley.wound_scores for s in (needs.to_wound, needs.armour, needs.ward)
    ]
    scores += [salvo.to_hit for salvo in volley.salvos if salvo.to_hit]
    adjusted = any(m.reason is Reason.ADJUSTED for score in scores for m in score.modifiers)
    lines = [
        (volley.revision or "").capitalize(),
        volley.occasion.capitalize() if volley.occasion is not Occasion.SHOOTING else "",
        *(f"Overruled: {refusal_text(game, refusal)}" for refusal in volley.overruled),
        "Scores adjusted by the players" if adjusted else "",
        f"Not applied: {', '.join(volley.not_applied)}" if volley.not_applied else "",
    ]
    return list(filter(None, lines))


def _listed(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def rules_applied(volley: Volley) -> str:
    """The special rules and items behind the scores to wound and save."""
    scores = (s for each in volley.wound_scores for s in (each.to_wound, each.armour, each.ward))
    names = rules_named(scores)
    return f"With {names}" if names else ""


def volley_text(game: Game, volley: Volley, *, odds: bool = True) -> tuple[str, str]:
    """A headline, and its detail."""
    effects = [
        "" if volley.hits is None else counted(volley.hits + volley.own_hits, "hit"),
        rules_applied(volley),
        *casualty_lines(game, volley),
    ]
    parts = [
        *map(salvo_text, volley.salvos),
        *flight_lines(volley.flight),
        *([] if is_dud(volley) else effects),
        f"Expected {volley.expected:.1f} slain" if odds and volley.expected is not None else "",
        *remarks(game, volley),
    ]
    headline = f"{shooter_name(game, volley)} at {target_names(game, volley)}"
    return headline, ". ".join(filter(None, parts)) + "."

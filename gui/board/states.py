"""A unit's states, each as an icon and a word."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.game.actions import characters
from engine.game.log.events import Event, EventKind
from engine.game.state.game import Game, per_game
from engine.game.state.unit_state import Place, TurnAction, UnitState
from engine.game.turn import Phase
from engine.psychology import panic
from engine.psychology.flight import can_rally
from engine.shooting import shelter
from engine.shooting.phase import has_yet_to_shoot
from engine.shooting.reloading import is_reloading
from engine.terms import Role
from engine.text import words
from engine.text.rule_words import rule_text
from gui.widgets.cards import Tone

_ACTION_ICONS = {
    TurnAction.MOVED: "moved",
    TurnAction.MARCHED: "moved",
    TurnAction.REFORMED: "moved",
    TurnAction.CHARGED: "charging",
    TurnAction.FAILED_CHARGE: "charging",
    TurnAction.RALLIED: "rallied",
    TurnAction.NOTHING: "waiting",
}
_NEAR_PANIC = 2  # more losses


class State(NamedTuple):
    icon: str
    text: str
    tone: Tone = Tone.PLAIN
    word: str = ""  # for a row with no room for the text
    clash: int = 0  # the number that the units of one combat or charge share
    is_shared: bool = False  # a character is in that clash only through his unit

    @property
    def brief(self) -> str:
        return self.word or self.text


def states(game: Game, unit: UnitState) -> Iterator[State]:
    """The unit's states, the most pressing first, since a row may have room for only one."""
    if not unit.alive:
        yield State("destroyed", "Destroyed")
        return
    if unit.place is not Place.TABLE:
        yield State("hidden" if unit.place is Place.HIDDEN else "away", unit.place.capitalize())
    yield from _fighting(game, unit)
    yield from _panic(game, unit)
    if has_yet_to_shoot(game.public, unit) and not game.over:
        yield State("exposed", "May shoot", Tone.GOOD)
    if unit.in_play:
        yield from _protection(game, unit)
    yield from _done_this_turn(unit)
    yield from _condition(game, unit)
    yield from _marks(game, unit)
    for added in unit.added:
        yield State("effect", rule_text(added.rule), Tone.WARNING, added.rule.name)


def clash_of(game: Game, unit: UnitState) -> int:
    """The number of its combat or charge, or 0. Chargers take that of the unit they charge."""
    host = game.host(unit)
    at = game.units[host.charging] if host.charging and host.combat is None else host
    return _clashes(game).get(at.id if at.combat is None else at.combat, 0)


@per_game
def _clashes(game: Game) -> dict[int | str, int]:
    """The number of each combat and charge, oldest first, so that a new charge renumbers none."""
    units = game.units.values()
    combats = sorted({unit.combat for unit in units if unit.combat is not None})
    declared = {
        e.unit: at
        for at, e in enumerate(game.log)
        if isinstance(e, Event) and e.kind is EventKind.CHARGE
    }
    chargers = sorted((u for u in units if u.charging), key=lambda u: declared.get(u.id, 0))
    targets = (game.units[unit.charging] for unit in chargers if unit.charging)
    charged = dict.fromkeys(target.id for target in targets if target.combat is None)
    clashes: list[int | str] = [*combats, *charged]
    return {clash: number for number, clash in enumerate(clashes, 1)}


def _fighting(game: Game, unit: UnitState) -> Iterator[State]:
    clash = clash_of(game, unit)
    if unit.fleeing:
        text = "Fleeing" if can_rally(unit) else "Fleeing, too few to rally"
        yield State("fleeing", text, Tone.DANGER, "Fleeing")
    if unit.combat is not None:
        text = f"Engaged: {words.names(game.opponents(unit))}"
        yield State("engaged", text, Tone.DANGER, "Engaged", clash)
    if unit.charging:
        text = f"Charging {game.units[unit.charging].name}"
        yield State("charging", text, Tone.WARNING, "Charging", clash)
    if chargers := game.chargers_of(unit):
        text = f"Charged by {words.names(chargers)}{f': {unit.reaction}' if unit.reaction else ''}"
        yield State("charged", text, Tone.WARNING, "Under charge", clash)


def _panic(game: Game, unit: UnitState) -> Iterator[State]:
    """A warning if this phase's losses force a panic test, or nearly do."""
    members = game.members(unit) + game.fallen_from(unit)
    if any(each.phase_losses.enemy for each in members) and panic.losses_cause_panic(game, unit):
        to_go = panic.losses_to_panic(game.public, unit)
        if to_go == 0:
            yield State("warning", "Must test for panic", Tone.DANGER, "Panic test")
        elif to_go and to_go <= _NEAR_PANIC:
            yield State("warning", f"{to_go} more for panic", Tone.WARNING, f"{to_go} to panic")


def _protection(game: Game, unit: UnitState) -> Iterator[State]:
    host, clash = game.host(unit), clash_of(game, unit)
    if unit.joined:
        inside = f"In {host.name}"
        if not shelter.is_lost_in_his_unit(game.public, unit):
            yield State(
                "exposed", f"{inside}: can be picked out", Tone.WARNING, inside, clash, True
            )
        elif characters.spares_its_characters(host):
            yield State("protected", f"{inside}: protected", Tone.PLAIN, inside, clash, True)
        else:
            yield State("exposed", f"{inside}: shares its hits", Tone.PLAIN, inside, clash, True)
    elif unit.near:
        names = words.names(game.units[key] for key in unit.near)
        inches = shelter.shelter_range(game.public, unit)
        near, word = f'Within {inches:g}" of {names}', f"Near {names}"
        if not unit.near_confirmed:
            yield State("question", f"{near}? Unconfirmed (K)", Tone.WARNING, f"{word}?")
        elif shelter.is_sheltered(game.public, unit):
            yield State("protected", f"{near}: protected", Tone.PLAIN, word)
        else:
            yield State("exposed", f"{near}: not protected", Tone.WARNING, word)


def _done_this_turn(unit: UnitState) -> Iterator[State]:
    charge_is_told = unit.charging or TurnAction.FAILED_CHARGE in unit.actions
    for done in TurnAction:
        if done in unit.actions and not (done is TurnAction.CHARGED and charge_is_told):
            yield State(_ACTION_ICONS.get(done, "done"), done.capitalize())


def _condition(game: Game, unit: UnitState) -> Iterator[State]:
    if is_reloading(game, unit):
        ready = unit.ready_round
        text = f"Fires again in round {ready}"
        yield State("waiting", text, Tone.WARNING, f"Fires in round {ready}")
    if unit.guess and TurnAction.SHOT not in unit.actions:
        guessed = f'Guessed {unit.guess.inches:g}"'
        yield State("exposed", f"{guessed} at {game.units[unit.guess.target].name}", word=guessed)
    for role in unit.remaining:
        part = unit.part(role)
        if role is not Role.MAIN and unit.wounds(role) != part.models * part.wounds:
            left = words.strength(unit, role)
            text = f"{words.part_name(game, unit.id, role)} {left}"
            yield State("minus", text, word=f"{role.capitalize()} {left}")


def _marks(game: Game, unit: UnitState) -> Iterator[State]:
    if unit.fighting.duellist and game.is_engaged(unit):
        yield State("engaged", "In a challenge", Tone.WARNING, "Challenge")
    if unit.afraid_of:
        feared = words.names(game.units[key] for key in sorted(unit.afraid_of))
        yield State("warning", f"Afraid of {feared}: hits on 6s", Tone.WARNING, "Afraid")
    if unit.standard_lost:
        yield State("rallied", "Standard lost")
    if taken := game.captured_by(unit):
        text = f"Holds the standard of {words.names(taken)}"
        yield State("rallied", text, Tone.GOOD, "Trophy")
    if unit.champion_slain:
        yield State("destroyed", "Champion slain")
    if unit.burnt:
        yield State("warning", "Burnt: no regeneration", word="Burnt")
    if unit.monster_reaction and not unit.count():
        yield State("warning", f"Riderless: {unit.monster_reaction}", word="Riderless")
    if unit.raised:
        yield State("effect", "Raised, for no points", word="Raised")
    if unit.entry.doubts and game.turn.phase is Phase.DEPLOYMENT:
        yield State("question", f"{len(unit.entry.doubts)} to check (F2)", Tone.WARNING)

"""What is still to do, in the order that the rules give."""

from collections.abc import Iterator
from functools import partial
from random import Random

from engine.army.held_rules import asks
from engine.game.actions import special_rules, states
from engine.game.actions.combats import rounds_left_open, unfought
from engine.game.log.volley import Occasion
from engine.game.state.bearers import not_applied
from engine.game.state.game import Game, per_game
from engine.game.state.items import may_hide_items
from engine.game.state.unit_state import TurnAction, UnitState
from engine.game.turn import SIDES, Phase
from engine.magic.phase import casters_left, has_magic_to_do, spells_to_dispel, spells_to_strike
from engine.rules.charts import Moment
from engine.rules.rule import Rule, Topic
from engine.sequence import movement_duties
from engine.sequence.charge_duties import charge_duties
from engine.sequence.chart_duties import chart_duties
from engine.sequence.duty import Duty, Option, PageKind, Task, ticked_off
from engine.sequence.leadership_duties import loss_duties
from engine.shooting import plan
from engine.shooting.phase import guess_weapon, has_yet_to_guess, has_yet_to_shoot
from engine.text.log_words import entry_text
from engine.text.volley_words import target_names
from engine.text.words import names, side_name

_TOPICS = {
    Phase.DEPLOYMENT: Topic.DEPLOYMENT,
    Phase.START: Topic.START_OF_TURN,
    Phase.MOVEMENT: Topic.MOVEMENT,
}


def to_do(game: Game, random: Random | None = None) -> list[Duty]:
    """The duties that are due now. While a phase is ending, only those that its end calls for."""
    return _duties(game, random) if random else list(_with_any_dice(game))


@per_game
def may_end_phase(game: Game) -> bool:
    """Whether nothing has to be settled before the phase is left."""
    return not _ending_duties(game, Random())


@per_game
def _with_any_dice(game: Game) -> list[Duty]:
    """Keeping these fixes no roll, since an option rolls only when it is applied."""
    return _duties(game, Random())


def _duties(game: Game, random: Random) -> list[Duty]:
    if game.over:
        return []
    if game.leaving_for:
        return _ending_duties(game, random)
    duties = (*_reminders(game), *_of_the_phase(game, random))
    return [duty for duty in duties if duty.key not in game.ticked]


def _ending_duties(game: Game, random: Random) -> list[Duty]:
    return _tests(game, random) or list(_pursuits(game))


def _tests(game: Game, random: Random) -> list[Duty]:
    return loss_duties(game, random) or chart_duties(game, Moment.END_OF_PHASE, random)


def _of_the_phase(game: Game, random: Random) -> Iterator[Duty]:
    phase = game.turn.phase
    if phase is Phase.DEPLOYMENT:
        yield from _questions(game)
        yield from movement_duties.placing_duties(game)
        return
    # Shooting, spells and blows are all added up before anyone tests for them.
    attacks = list(_attacks(game))
    tests = [] if any(duty.stops for duty in attacks) else _tests(game, random)
    yield from tests
    charges = list(charge_duties(game, {duty.unit for duty in tests}))
    yield from (duty for duty in charges if duty.task is Task.REACT)
    if phase is Phase.START:
        yield from chart_duties(game, Moment.START_OF_TURN, random)
        return
    if phase is Phase.MOVEMENT:
        yield from movement_duties.forced_charge_duties(game)
    comebacks = [] if phase is Phase.COMBAT else list(movement_duties.comeback_duties(game, random))
    yield from (duty._replace(stops=phase is Phase.MOVEMENT) for duty in comebacks)
    if phase is Phase.MOVEMENT:
        yield from chart_duties(game, Moment.COMPULSORY_MOVES, random)
        yield from movement_duties.compulsory_duties(game, {duty.unit for duty in comebacks})
    yield from (duty for duty in charges if duty.task is not Task.REACT)
    if phase is Phase.MOVEMENT:
        yield from movement_duties.move_duties(game)
    elif phase is not Phase.COMBAT:
        yield from movement_duties.nearness_duties(game)
    yield from attacks
    yield from _pursuits(game)


def _attacks(game: Game) -> Iterator[Duty]:
    if game.turn.phase is Phase.MAGIC:
        if has_magic_to_do(game.public):
            yield _magic(game)
        elif any(may_hide_items(game, unit) for unit in game.in_play(game.turn.side)):
            # Whether or not there is one, or the list would give it away.
            yield _magic(game)._replace(text="For any hidden bound spell.", stops=False)
    if game.turn.phase is Phase.SHOOTING:
        if casters_left(game.public):  # an anvil or a bell
            yield _magic(game)
        yield from _shots(game)
    if game.turn.phase is Phase.COMBAT:
        yield from _fights(game)


def _fights(game: Game) -> Iterator[Duty]:
    side = game.turn.side
    for fighters in unfought(game):
        ours = [unit for unit in fighters if unit.side == side]
        text = f"Against {names(unit for unit in fighters if unit.side != side)}."
        fight = Option("Fight", opens=PageKind.FIGHT, unit=ours[0].id, key="S")
        yield Duty(f"fight:{fight.unit}", Task.FIGHT, names(ours), text, [fight], fight.unit)


def _pursuits(game: Game) -> Iterator[Duty]:
    if not rounds_left_open(game):
        return
    from engine.combat.revisions import pursuits_due  # slow to load, and most launches need none

    for at in pursuits_due(game):
        pursue = Option("Flee and pursue", opens=PageKind.PURSUE, entry=at, key="S")
        title = entry_text(game, game.log[at])[0]
        yield Duty(f"pursue:{at}", Task.FIGHT, title, "A unit has broken.", [pursue])


def _magic(game: Game) -> Duty:
    """The Magic phase's duty, which names only those who are known to have a spell."""
    casters = casters_left(game.public)
    sentences = [
        f"May cast: {names(casters)}." if casters else "",
        "A spell in play strikes now." if spells_to_strike(game) else "",
        "A spell in play may be dispelled." if spells_to_dispel(game) else "",
    ]
    page = Option("Cast", opens=PageKind.MAGIC, unit=casters[0].id if casters else "", key="S")
    return Duty("magic", Task.CAST, "Magic", " ".join(filter(None, sentences)), [page], page.unit)


def _shots(game: Game) -> Iterator[Duty]:
    """Guesses come first, then guess weapons, and then everyone else."""
    seen = game.public
    ready = [unit for unit in game.side(game.turn.side) if has_yet_to_shoot(seen, unit)]
    guessing = {unit.id: unit for unit in ready if guess_weapon(seen, unit)}
    for unit in [unit for unit in guessing.values() if has_yet_to_guess(seen, unit)][:1]:
        guess = Option("Guess", opens=PageKind.GUESS, unit=unit.id)
        yield Duty(
            "guess",
            Task.GUESS,
            "Guess weapons",
            "Make every guess before measuring anything.",
            [guess],
            unit.id,
        )
    for unit in sorted(ready, key=lambda unit: unit.id not in guessing):
        options, text = [Option("Shoot", opens=PageKind.SHOOT, unit=unit.id, key="S")], ""
        last = plan.last_volley(game, unit, Occasion.SHOOTING)
        if last and plan.repeated_groups(seen, unit):
            text = f"Last shot at {target_names(game, last)}."
            options.append(Option("Again", opens=PageKind.SHOOT_AGAIN, unit=unit.id, key="R"))
        idle = partial(states.mark, game, unit.id, TurnAction.NOTHING)
        options.append(Option("Does nothing", idle, key="X", is_minor=True))
        yield Duty(f"shoot:{unit.id}", Task.SHOOT, unit.name, text, options, unit.id)


def unanswered(game: Game) -> list[tuple[int, str]]:
    """What each side's rules ask once, and is yet to be answered."""
    asked = dict.fromkeys((u.side, ask) for u in game.units.values() for ask in asks(u.listed))
    return [(side, ask) for side, ask in asked if ask not in game.armies[side].answers]


def _questions(game: Game) -> Iterator[Duty]:
    for side, question in unanswered(game):
        answer = partial(special_rules.answer, game, side, question)
        options = [
            Option("Yes", partial(answer, True), key="Y"),
            Option("No", partial(answer, False)),
        ]
        yield Duty(
            f"ask:{side}:{question}", Task.QUESTION, side_name(game, side), question, options
        )


def _reminders(game: Game) -> Iterator[Duty]:
    """The players' own, and those of rules that Quarrel does not apply."""
    turn = game.turn
    if turn.phase is not Phase.DEPLOYMENT:
        yield from _questions(game)  # a wrong number would follow from leaving one open
    found = [
        (f"REMINDER:{reminder.text}", reminder.text, "")
        for reminder in game.armies[turn.side].reminders
        if reminder.phase is turn.phase
    ]
    if topic := _TOPICS.get(turn.phase):
        holders: dict[Rule, list[UnitState]] = {}
        for side in SIDES if turn.phase is Phase.DEPLOYMENT else [turn.side]:
            for unit in (
                u for u in game.side(side) if u.alive and not (u.joined or u.is_concealed)
            ):
                for each in not_applied(game.public, unit, topic):
                    holders.setdefault(each.held.rule, []).append(game.units[each.unit])
        found += [
            (f"rule:{rule.id}", rule.name, f"{names(units)}. {rule.reminder}")
            for rule, units in holders.items()
        ]
        found += [
            (f"spell:{spell.number}", spell.rule.name, spell.rule.reminder)
            for spell in game.magic.in_play
            if not spell.has_effects and spell.rule.reminds_at(topic)
        ]
    for key, title, text in found:
        yield Duty(
            key, Task.REMINDER, title, text, [Option("Done", partial(ticked_off, game, key))]
        )

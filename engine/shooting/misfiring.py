"""What a misfire or a fumbled shot does to its firer."""

from engine.dice.amounts import dice_sum
from engine.dice.check import AUTOMATIC, Successes
from engine.dice.questions import Decision, Steps
from engine.dice.rolled import Dice
from engine.game.state.bearers import bearer
from engine.game.state.game import Game
from engine.rules.armoury import misfire_chart
from engine.rules.bearer import Bearer, grants_of
from engine.rules.checks import shooting
from engine.rules.effects import Effect
from engine.rules.misfires import Backfire, Misfire, MisfireResult, row_for
from engine.rules.rule import Rule
from engine.rules.weapon import Shots, Weapon
from engine.shooting import machine_dice
from engine.shooting.attacks import attack_of, effects_on
from engine.shooting.questions import WhatHappens
from engine.shooting.shot import Group
from engine.shooting.tally import ShotTally
from engine.terms import Role
from engine.value import replace
from engine.wounds.attack import Attack
from engine.wounds.damage import WoundsLost
from engine.wounds.target import HitAllocation, target_part
from engine.wounds.wounding import strike_parts

_STOPPAGES = (Misfire.ONE_TURN, Misfire.TWO_TURNS, Misfire.DESTROYED)


def possible_misfires(weapon: Weapon) -> tuple[MisfireResult, ...]:
    """The weapon's misfire results: its chart's rows, or those that the players may pick from.

    Empty if it cannot misfire.
    """
    if chart := misfire_chart(weapon):
        return (*chart, *filter(None, [weapon.misfire_on_a_hit]))
    if weapon.shots_from is Shots.ARTILLERY:
        return tuple(map(MisfireResult, (Misfire.ONE_DIE, *_STOPPAGES)))
    can_misfire = weapon.misfire is not None or weapon.throws_artillery_die
    return tuple(map(MisfireResult, _STOPPAGES)) if can_misfire else ()


def misfire(tally: ShotTally, group: Group) -> Steps[MisfireResult]:
    """Finds the result, and applies it."""
    chart = misfire_chart(group.weapon)
    if not chart:
        rows = possible_misfires(group.weapon)
        row = rows[(yield WhatHappens(tuple(row.result for row in rows))).result]
    elif len(chart) == 1:
        row = chart[0]
    else:
        row = row_for(chart, (yield from machine_dice.throw(tally, group, machine_dice.CHART)))
        for face, name in shooting(
            effects_on(tally.game, tally.shot, group), lambda e: e.misfire_roll_is
        ):
            if row != row_for(chart, face):
                row = row_for(chart, face)
                tally.rules_met.add(name)
    return (yield from suffer(tally, group, row))


def fires_cleanly(tally: ShotTally, group: Group) -> Steps[bool]:
    """Asks whether a weapon with a misfire rule of its own misfires. True if it does not."""
    if group.weapon.misfire is None:
        return True
    question = WhatHappens((None, *_STOPPAGES))
    result = question.options[(yield question).result]
    if result:
        apply_misfire(tally, group, MisfireResult(result), 0)
    return result is None


def suffer(tally: ShotTally, group: Group, row: MisfireResult) -> Steps[MisfireResult]:
    crew = (group.firer or "", Role.CREW)
    apply_misfire(
        tally, group, row, (yield from tally.total(Dice.CREW_SLAIN, dice_sum(row.crew_slain), crew))
    )
    if row.backfire:
        tally.backfires.append((group, row.backfire))
    if row.result is Misfire.DESTROYED:
        yield from _slay_engineers(tally, group)
    return row


def engineers_with(game: Game, machine_id: str) -> dict[str, str]:
    """The characters who die with the machine if they served it, each with the rule's name."""
    return {
        character.id: name
        for character in game.characters_in(game.units[machine_id])
        for _, name in shooting(bearer(game, character).own(), lambda e: e.dies_with_machine)
    }


def slay_engineer(tally: ShotTally, unit_id: str) -> None:
    tally.take((unit_id, Role.MAIN), WoundsLost(tally.game.units[unit_id].wounds(Role.MAIN)))


def _slay_engineers(tally: ShotTally, group: Group) -> Steps[None]:
    for key, rule in engineers_with(tally.game, group.firer or "").items():
        text = f"{rule}: did {tally.game.units[key].name} crew or help the machine in this turn?"
        if not (yield Decision(text, ("Yes, and he dies", "No"), usual=0)).result:
            slay_engineer(tally, key)


def apply_misfire(tally: ShotTally, group: Group, row: MisfireResult, crew_slain: int) -> None:
    tally.flight = replace(tally.flight, misfire=row.result, misfire_text=row.text)
    tally.rules_lost += filter(None, [row.loses])
    firer = tally.game.units[group.firer or ""]
    if row.result is Misfire.DESTROYED:
        for role in firer.remaining:
            tally.take((firer.id, role), WoundsLost(firer.wounds(role)))
    elif Role.CREW in firer.remaining:
        tally.take((firer.id, Role.CREW), WoundsLost(crew_slain * firer.part(Role.CREW).wounds))


def roll_backfires(tally: ShotTally) -> Steps[None]:
    """Rolls the hits that misfires inflict on their own firers, those of one kind together."""
    for group, backfire in dict.fromkeys(tally.backfires):
        firer = tally.game.units[group.firer or ""]
        part = target_part(
            tally.game, firer, group.role if group.role in firer.remaining else Role.MAIN
        )
        if not part.models(tally.lost(part)):
            continue
        amount = dice_sum(backfire.hits).times(tally.backfires.count((group, backfire)))
        hits = yield from tally.total(Dice.HITS, amount, part.pool)
        tally.own_hits += hits
        yield from strike_parts(
            tally, HitAllocation(part), _attack(tally, group, backfire), Successes(hits)
        )


def _attack(tally: ShotTally, group: Group, backfire: Backfire) -> Attack:
    attack = attack_of(tally.game, tally.shot, group)
    if backfire.strength is not None:
        return Attack(backfire.strength, situation=attack.situation)
    if backfire.unsavable:
        effect = Effect(wounds_on=AUTOMATIC, no_armour_save=True, no_ward_save=True)
        return Attack(
            1, attacker=Bearer(grants=grants_of(Rule(group.weapon.name, effects=(effect,))))
        )
    if backfire.wounds_on:
        others = (
            g._replace(effect=replace(g.effect, wounds_on=None)) for g in attack.attacker.grants
        )
        fixed = grants_of(Rule(group.weapon.name, effects=(Effect(wounds_on=backfire.wounds_on),)))
        return attack._replace(attacker=Bearer(attack.attacker.facts, (*others, *fixed)))
    return attack

"""Finishing a shot: its casualties go on the board, and all of it in the log."""

from collections.abc import Collection, Mapping

from engine.dice.amounts import dice_sum
from engine.game.actions import special_rules, states
from engine.game.log.volley import Occasion, Salvo, Volley
from engine.game.log.wounds import Harm, WoundScores
from engine.game.state.game import Game
from engine.game.state.links import settled
from engine.game.state.unit_state import Pool, Reaction, TurnAction, UnitState
from engine.limits import MAX_DICE, MAX_MODELS
from engine.psychology import panic
from engine.rules.misfires import Misfire, MisfireResult
from engine.rules.shooting_effects import PanicOn
from engine.rules.weapon import Shots
from engine.shooting import misfiring, reloading
from engine.shooting.attacks import attack_of, forced_tests
from engine.shooting.firers import item_behind
from engine.shooting.landing_odds import landing_odds
from engine.shooting.legality import refusals
from engine.shooting.odds import odds_of
from engine.shooting.scores import hit_score, scores_of_each_part, unapplied
from engine.shooting.secrets import revealed
from engine.shooting.shot import Group, Shot
from engine.shooting.shot_count import shots_in_range
from engine.shooting.tally import ShotTally
from engine.terms import Role, Size
from engine.value import replace
from engine.wounds import casualties
from engine.wounds.damage import damage_of
from engine.wounds.target import target_part


def typed_casualties(
    game: Game,
    shot: Shot,
    wounds: Mapping[Pool, int],
    misfire: MisfireResult | None = None,
    serving: Collection[str] = (),
) -> ShotTally:
    """A tally of the wounds that the players typed, having rolled the whole shot themselves.

    `serving` are the engineers who crewed or helped the machine.
    """
    tally = ShotTally(game, shot, skipped=True)
    attack = attack_of(game, shot, shot.groups[0])
    for (unit_id, role), lost in wounds.items():
        part = target_part(game, game.units[unit_id], role)
        tally.take((unit_id, role), damage_of(attack, part).lost(lost))
        aimed = [group for group in shot.groups if group.target == unit_id]
        if unit_id != shot.shooter:
            tally.struck[unit_id] = aimed or list(shot.groups)
    if misfire:
        group = next(g for g in shot.groups if misfire in misfiring.possible_misfires(g.weapon))
        typed = (group.firer, Role.CREW) in wounds
        misfiring.apply_misfire(
            tally, group, misfire, 0 if typed else dice_sum(misfire.crew_slain).plus
        )
        for key in serving if misfire.result is Misfire.DESTROYED else ():
            misfiring.slay_engineer(tally, key)
    return tally


def finish(tally: ShotTally) -> Game:
    return finish_expecting(tally, expected_slain(tally))


def finish_expecting(tally: ShotTally, expected: float | None) -> Game:
    """Applies the shot to the game and logs it, with `expected` as its expected casualties.

    It is for a caller that has worked out `expected_slain` elsewhere, or will not wait for it.
    """
    game, shot = tally.game, tally.shot
    volley = record(tally, expected)
    game = casualties.with_items_used(game, tally, tally.involved)
    if shot.shooter:
        game = _spend_shot(game, tally, game.units[shot.shooter])
    game = _with_forced_tests(game, tally, volley.harm)
    return settled(casualties.with_casualties(game, tally, shot.side)).logging(volley)


def record(tally: ShotTally, expected: float | None = None) -> Volley:
    game, shot = revealed(tally, tally.game), tally.shot
    aimed = [g for g in shot.groups if tally.skipped or not g.weapon.is_template]
    declared = [needs.wound for g in aimed for needs in scores_of_each_part(game, shot, g)]
    rolled = [casualties.public_scores(game, scores) for scores in tally.needs]
    scores = {_figures(each): each for each in reversed(declared + rolled)}
    return Volley(
        turn=game.turn,
        side=shot.side,
        shooter=shot.shooter,
        salvos=tuple(_salvo(game, tally, group) for group in shot.groups),
        occasion=shot.occasion,
        wound_scores=tuple(dict.fromkeys(scores[_figures(each)] for each in declared + rolled)),
        rolls=tuple(tally.rolls),
        hits=None if tally.skipped else min(tally.hits, MAX_DICE),
        own_hits=min(tally.own_hits, MAX_DICE),
        harm=casualties.harm_of(tally),
        expected=expected,
        overruled=refusals(game.public, shot),
        flight=tally.flight,
        not_applied=unapplied(game, shot),
    )


def expected_slain(tally: ShotTally) -> float | None:
    """The mean number of enemy models that the shot slays, ignoring secret items.

    None with the odds off, or before a template has landed.
    """
    game, shot = tally.game.public, tally.shot
    if not game.house.show_odds:
        return None
    found = [odds for target in shot.targets if (odds := odds_of(game, shot, target))]
    for group, covered in tally.landings.items():
        found += landing_odds(game, shot, group, covered)
    if not found and (not tally.landings or any(tally.landings.values())):
        return None
    return float(sum(odds.expected_to_fall for odds in found if not odds.is_friendly_fire))


def _figures(scores: WoundScores) -> tuple[object, ...]:
    return (
        scores.unit,
        scores.role,
        scores.to_wound.needed,
        scores.armour.needed,
        scores.ward.needed,
    )


def _spend_shot(game: Game, tally: ShotTally, shooter: UnitState) -> Game:
    shot = tally.shot
    game = states.mark(
        game, shooter.id, TurnAction.REACTED if shot.at_a_charger else TurnAction.SHOT
    )
    if shot.occasion is Occasion.STAND_AND_SHOOT:
        game = game.with_unit(replace(game.units[shooter.id], reaction=Reaction.STAND_AND_SHOOT))
    troopers = [
        g
        for g in shot.groups
        if g.firer == shooter.id and g.role is Role.MAIN and not g.weapon.served_by
    ]
    every_rank = any(game.units[target].size is Size.LARGE for target in shot.targets)
    if troopers and not every_rank:
        firing = min(sum(group.models for group in troopers), MAX_MODELS)
        game = game.with_unit(replace(game.units[shooter.id], firing=firing))
    for firer, weapon in {(g.firer or shooter.id, g.weapon) for g in shot.groups}:
        if item := item_behind(game.units[firer], weapon):
            game = special_rules.reveal(game, firer, [item.rule.name])
            if item.rule.one_use and item.rule.id not in game.units[firer].in_use:
                game = special_rules.use_item(game, firer, item.rule)
    for rule_id in tally.rules_lost:
        game = special_rules.set_rule_lost(game, shooter.id, rule_id)
    jammed = tally.flight.misfire is Misfire.TWO_TURNS
    return reloading.after_firing(game, shooter, [g.weapon for g in shot.groups], jammed=jammed)


def _with_forced_tests(game: Game, tally: ShotTally, harm: tuple[Harm, ...]) -> Game:
    before = tally.game
    for unit_id, groups in tally.struck.items():
        host = before.host(before.units[unit_id])
        suffered = [each for each in harm if before.host(before.units[each.unit]).id == host.id]
        happened = {
            PanicOn.HIT: True,
            PanicOn.WOUND: bool(suffered),
            PanicOn.CASUALTY: any(each.slain for each in suffered),
        }
        for group in groups:
            for test in forced_tests(before, tally.shot, group, host):
                if happened[test.on]:
                    game = panic.force_test(game, host.id, test.rule, test.modifier)
                    game = special_rules.reveal(game, group.firer or host.id, [test.rule])
    return game


def _salvo(game: Game, tally: ShotTally, group: Group) -> Salvo:
    is_counted = (
        group.weapon.shots_from in (Shots.FIXED, Shots.TYPED) and not group.weapon.is_template
    )
    shots = tally.shots.get(group, shots_in_range(game, tally.shot, group) if is_counted else 0)
    return Salvo(
        firer=group.firer,
        weapon=group.weapon.name,
        target=group.target,
        role=group.role,
        models=group.models,
        shots=min(shots, MAX_DICE),
        band=group.band,
        cover=group.cover,
        multiple=group.multiple,
        to_hit=hit_score(game, tally.shot, group),
    )

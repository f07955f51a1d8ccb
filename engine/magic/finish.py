"""Finishing a spell: what it did goes on the board, and all of it in the log."""

from engine.game.actions import losses, special_rules, states
from engine.game.log.magic import Casting
from engine.game.state.game import Game
from engine.game.state.links import settled
from engine.game.state.magic import SpellInPlay
from engine.magic import casting, dispelling, pools
from engine.magic.attempt import Attempt, Item
from engine.magic.effects import given
from engine.magic.in_play import end_spells, remains_in_play
from engine.magic.items import holds, with_items_spent, with_names_revealed
from engine.magic.lasting import put_in_play
from engine.magic.legality import refusals
from engine.magic.tally import SpellTally
from engine.magic.targets import armies_affected, sides_aimed_at
from engine.magic.upkeep import after_change
from engine.magic.wizards import lose_spell
from engine.psychology.flight import can_rally
from engine.psychology.panic import force_test
from engine.rules.spell import Panic
from engine.terms import Role
from engine.value import replace
from engine.wounds.casualties import harm_of, with_casualties, with_items_used


def finish(tally: SpellTally) -> Game:
    attempt, before = tally.attempt, tally.game
    game = _pay_for(before, tally) if attempt.in_play is None else before
    game = with_casualties(game, tally, before.units[attempt.caster].side)
    game = with_items_used(game, tally, (attempt.caster, *attempt.target_ids))
    game, healed = _heal(game, tally)
    if tally.outcome.takes_effect:
        game = _take_effect(game, tally)
    return after_change(settled(game).logging(replace(record(tally), healed=healed)))


def record(tally: SpellTally) -> Casting:
    game, attempt = tally.game, tally.attempt
    dispel = dispelling.logged_dispel(dispelling.dispel_roll(game, attempt), attempt.dispel)
    return Casting(
        turn=game.turn,
        caster=attempt.caster,
        spell=attempt.name,
        outcome=tally.outcome,
        key=attempt.castable.key,
        source=attempt.castable.source_id,
        targets=attempt.target_ids,
        cast=casting.logged_cast(game, attempt),
        dispel=dispel if dispelling.can_be_dispelled(game, attempt) else None,
        in_play=attempt.in_play,
        miscast=tally.miscast and replace(tally.miscast, on=(), hits=None),
        value=None if attempt.castable.bound else casting.casting_value(game, attempt),
        loses_spell=tally.loses_spell,
        ends_phase=tally.ends_phase,
        rolls=tuple(tally.rolls),
        wound_scores=tuple(dict.fromkeys(tally.needs)),
        hits=tally.hits,
        harm=harm_of(tally),
        notes=tuple(filter(None, (*tally.notes, attempt.note))),
        overruled=refusals(game, attempt),
    )


def with_rolls_revealed(game: Game, attempt: Attempt) -> Game:
    """The item that it is bound to, and those that changed its roll or what a dispel needs."""
    caster, source = game.units[attempt.caster], attempt.castable.source
    own, hostile = [source.name] if source else [], []
    if not attempt.castable.bound:
        changing = [modifier.name for modifier in casting.casting_roll(game, attempt).modifiers]
        own = [name for name in changing if holds(caster, name)]
        hostile = [name for name in changing if not holds(caster, name)]
    elif casting.power_dice(attempt):
        own += [
            name for _, name in given(casting.casting_effects(game, attempt), lambda m: m.to_power)
        ]
    if dispelling.can_be_dispelled(game, attempt):
        hostile += [modifier.name for modifier in dispelling.dispel_roll(game, attempt).modifiers]
    enemy = dispelling.opposing_side(game, caster.id)
    game = with_names_revealed(game, enemy, hostile, casting.enemy_models(game, attempt))
    return special_rules.reveal(game, caster.id, own)


def _pay_for(game: Game, tally: SpellTally) -> Game:
    """What trying it costs, whether or not it works."""
    attempt, before, source = tally.attempt, tally.game, tally.attempt.castable.source
    game = with_rolls_revealed(pools.with_pools(game), attempt)
    game = with_items_spent(game, attempt.items)
    game = end_spells(
        game, lambda spell: _is_held(spell, attempt.caster, attempt.castable.source_id)
    )
    if dispelling.can_be_dispelled(before, attempt):
        game = with_items_spent(game, attempt.dispel.items)
        if scroll := dispelling.scroll_in(attempt.dispel):
            game = _after_scroll(game, scroll)
    if source and source.one_use:
        game = with_items_spent(game, [Item(attempt.caster, source)])
    elif source and tally.is_spent:
        game = special_rules.use_item(game, attempt.caster, source)
    if tally.loses_spell:
        game = lose_spell(game, attempt.caster, attempt.castable.key)
    if tally.miscast and tally.miscast.grants:
        game = special_rules.add_rule_by_id(game, attempt.caster, tally.miscast.grants)
    return game


def _is_held(spell: SpellInPlay, caster: str, source: str = "") -> bool:
    return remains_in_play(spell) and (spell.caster, spell.source) == (caster, source)


def _after_scroll(game: Game, scroll: Item) -> Game:
    magic = dispelling.scroll_effect(scroll)
    if magic and magic.ends_spells:
        return end_spells(game, remains_in_play)
    return end_spells(game, lambda spell: _is_held(spell, scroll.holder))


def _take_effect(game: Game, tally: SpellTally) -> Game:
    attempt, spell, affected = tally.attempt, tally.attempt.spell, tally.affected
    armies = (unit.id for side in armies_affected(game, attempt) for unit in game.formations(side))
    for unit_id in (*(unit_id for unit_id, _ in affected), *armies):
        unit = game.host(game.units[unit_id])
        if spell.panic is Panic.ALWAYS or (spell.panic and _wounds_on(tally, unit_id)):
            game = force_test(game, unit.id, attempt.castable.rule.name)
        if spell.rallies and unit.fleeing and can_rally(unit):
            game = states.set_fleeing(game, unit.id, fleeing=False)
    if spell.ends_spells:
        game = end_spells(game, remains_in_play)
    if spell.if_it_slays:
        slain = {harm.unit for harm in harm_of(tally) if harm.slain}
        affected = [pool for pool in affected if pool[0] in slain]
    needs_no_unit = not (attempt.targets or sides_aimed_at(game, attempt))
    if spell.lasts and attempt.in_play is None and (affected or needs_no_unit):
        game = put_in_play(game, tally, affected)
    return game


def _wounds_on(tally: SpellTally, unit_id: str) -> int:
    """The wounds that the spell has done to the unit and its characters."""
    members = {member.id for member in tally.game.members(tally.game.units[unit_id])}
    return sum(hurt.wounds for (key, _), hurt in tally.hurt.items() if key in members)


def _heal(game: Game, tally: SpellTally) -> tuple[Game, dict[str, int]]:
    spell, healing, healed = tally.attempt.spell, dict(tally.healing), {}
    if spell.drains:
        drained = sum(_wounds_on(tally, unit_id) for unit_id, _ in tally.affected)
        healing[tally.attempt.caster, Role.MAIN] = drained
    for (unit_id, role), wounds in healing.items():
        unit, part = game.units[unit_id], game.units[unit_id].part(role)
        if not spell.raises:
            wounds = min(wounds, part.models * part.wounds - unit.wounds(role))
        game = losses.heal(game, unit_id, role, wounds) if unit.alive else game
        if gained := game.units[unit_id].wounds(role) - unit.wounds(role):
            healed[unit_id] = gained
    return game, healed

"""Putting a spell that lasts into play, with its effects on its targets."""

from collections.abc import Sequence

from engine.game.state.added_rule import AddedRule
from engine.game.state.game import Game
from engine.game.state.magic import SpellInPlay
from engine.game.state.unit_state import Pool
from engine.game.turn import Side
from engine.magic import casting
from engine.magic.in_play import end_spells, spell_of, with_in_play
from engine.magic.tally import SpellTally
from engine.magic.targets import armies_affected
from engine.rules.conditions import When
from engine.rules.effects import Effect
from engine.rules.rule import Rule, RuleKind
from engine.rules.spell import Lasts, Spell
from engine.terms import Role
from engine.value import replace

_CAN_BE_DISPELLED = (Lasts.IN_PLAY, Lasts.ONE_TURN, Lasts.UNTIL_DISPELLED)


def put_in_play(game: Game, tally: SpellTally, affected: Sequence[Pool]) -> Game:
    attempt, spell = tally.attempt, tally.attempt.spell
    targets = tuple(dict.fromkeys(unit_id for unit_id, _ in affected))
    if spell.one_model and affected:
        spell = replace(spell, effects=tuple(_only_on(affected[0][1], e) for e in spell.effects))
    if spell.replaces_lore:
        game = end_spells(
            game, lambda old: spell_of(old).lore == spell.lore and bool({*old.targets} & {*targets})
        )
    rule = replace(attempt.castable.rule, name=attempt.name, kind=RuleKind.SPELL, spell=spell)
    value = casting.total_cast if attempt.castable.bound else casting.casting_value
    lasting = SpellInPlay(
        number=max([len(game.log), *(old.number + 1 for old in game.magic.in_play)]),
        rule=replace(rule, effects=(), held_by=None, one_use=None),
        caster=attempt.caster,
        targets=targets,
        cast_on=game.turn_number,
        last_turn=_last_turn(game, spell, targets),
        dispelled_on=spell.dispelled_on or value(tally.game, attempt),
        source=attempt.castable.source_id,
    )
    if spell.lasts not in _CAN_BE_DISPELLED:
        lasting = replace(lasting, dispelled_on=None)
    game, lasting = _with_effects(game, lasting, armies_affected(game, attempt))
    return with_in_play(game, (*game.magic.in_play, lasting))


def _only_on(role: Role, effect: Effect) -> Effect:
    return replace(effect, when=replace(effect.when or When(), part=frozenset({role})))


def _last_turn(game: Game, spell: Spell, targets: tuple[str, ...]) -> int | None:
    if spell.lasts is Lasts.THIS_TURN:
        return game.turn_number
    if spell.lasts in (Lasts.NEXT_TURN, Lasts.ONE_TURN):
        on_friends = any(game.units[key].side == game.turn.side for key in targets)
        return game.turn_number + 1 + on_friends
    return None


def _with_effects(
    game: Game, spell: SpellInPlay, sides: tuple[Side, ...]
) -> tuple[Game, SpellInPlay]:
    """Puts the spell's effects on its targets and on these sides.

    A spell with only a reminder is put on its target too, so that it is named there.
    """
    cast = spell.rule
    rule = Rule(
        cast.name,
        cast.id,
        cast.book,
        RuleKind.SPELL,
        touches=cast.touches,
        effects=spell_of(spell).effects,
        reminder=cast.reminder,
        remind_at=cast.remind_at,
        unconfirmed=cast.unconfirmed,
    )
    added = AddedRule(rule, spell.last_turn, spell.number, model_only=spell_of(spell).one_model)
    for unit in (game.units[key] for key in spell.targets):
        game = game.with_unit(replace(unit, added=(*unit.added, added)))
    for side in sides:
        game = game.with_army(
            side, replace(game.armies[side], added=(*game.armies[side].added, added))
        )
    return game, replace(spell, has_effects=bool(spell.targets or sides))

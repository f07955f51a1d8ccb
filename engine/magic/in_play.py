"""Spells that are in play: striking again, and dispelling or ending them."""

from collections.abc import Callable

from engine.dice.amounts import dice_sum
from engine.game.log.magic import Casting, SpellOutcome
from engine.game.state.added_rule import AddedRule
from engine.game.state.game import Game
from engine.game.state.magic import SpellInPlay
from engine.game.turn import SIDES, Phase
from engine.magic import dispelling, pools
from engine.magic.attempt import Attempt, Dispel
from engine.magic.history import castings
from engine.magic.items import with_items_spent, with_names_revealed
from engine.magic.wizards import Castable, spell_key
from engine.rules.magic_effects import Hits
from engine.rules.spell import Aim, Growth, Lasts, Spell
from engine.terms import Role
from engine.value import replace

_STRONGEST, _MOST_DICE = 10, 9


def spell_of(spell: SpellInPlay) -> Spell:
    return spell.rule.spell or Spell()


def end_spells(game: Game, ends: Callable[[SpellInPlay], bool]) -> Game:
    """Takes them and their effects off the board, unlogged."""
    numbers = {spell.number for spell in game.magic.in_play if ends(spell)}
    if not numbers:
        return game

    def kept(added: tuple[AddedRule, ...]) -> tuple[AddedRule, ...]:
        return tuple(each for each in added if each.spell not in numbers)

    for unit in game.units.values():
        if kept(unit.added) != unit.added:
            game = game.with_unit(replace(unit, added=kept(unit.added)))
    for side in SIDES:
        game = game.with_army(side, replace(game.armies[side], added=kept(game.armies[side].added)))
    return with_in_play(game, tuple(s for s in game.magic.in_play if s.number not in numbers))


def remains_in_play(spell: SpellInPlay) -> bool:
    return spell_of(spell).lasts is Lasts.IN_PLAY


def end_by_choice(game: Game, spell: SpellInPlay) -> Game:
    return end_spells(game, lambda each: each == spell).logging(
        _entry(game, spell, SpellOutcome.ENDED)
    )


def can_dispel_now(game: Game, spell: SpellInPlay) -> bool:
    """Whether a spell in play can be dispelled: once in each later Magic phase, with a die left."""
    if spell.dispelled_on is None or game.turn.phase is not Phase.MAGIC:
        return False
    tried = any(e.in_play == spell.number and e.dispel for e in castings(game, game.turn_number))
    dice = pools.dice_left(game, dispelling.opposing_side(game, spell.caster))
    return spell.cast_on < game.turn_number and not tried and dice > 0


def dispel_later(game: Game, spell: SpellInPlay, dispel: Dispel) -> Game:
    roll = dispelling.later_dispel_roll(game, spell, dispel.items)
    side = dispelling.opposing_side(game, spell.caster)
    overruled = tuple(dispelling.later_dispel_refusals(game, spell, dispel))
    game = with_items_spent(pools.with_pools(game), dispel.items)
    game = with_names_revealed(game, side, [modifier.name for modifier in roll.modifiers])
    is_dispelled = roll.succeeds(dispel.faces)
    entry = _entry(game, spell, SpellOutcome.DISPELLED if is_dispelled else SpellOutcome.WORKS)
    entry = replace(entry, dispel=dispelling.logged_dispel(roll, dispel), overruled=overruled)
    return end_spells(game, lambda each: is_dispelled and each == spell).logging(entry)


def is_due_to_strike(game: Game, spell: SpellInPlay) -> bool:
    """Whether its hits recur in this phase, and have yet to."""
    own_phase = game.turn.phase is Phase.MAGIC and game.units[spell.caster].side == game.turn.side
    struck = any(
        e.in_play == spell.number and not e.dispel for e in castings(game, game.turn_number)
    )
    return (
        bool(spell_of(spell).recurs)
        and own_phase
        and spell.cast_on < game.turn_number
        and not struck
    )


def striking_again(game: Game, spell: SpellInPlay) -> Attempt:
    """An attempt that repeats the hits of a spell in play, as they have grown.

    If they do not recur by themselves, the players choose the targets.
    """
    again = spell_of(spell)
    again = replace(again, aim=Aim.NOTHING if again.recurs else Aim.UNITS)
    if again.hits and again.recurs:
        phases = (game.turn_number - spell.cast_on) // 2
        again = replace(again, hits=_grown(again.hits, again.recurs, phases))
    targets = tuple((key, Role.MAIN) for key in spell.targets if game.units[key].in_play)
    castable = Castable(spell.caster, replace(spell.rule, spell=again))
    return Attempt(castable, targets if again.recurs else (), in_play=spell.number)


def _grown(hits: Hits, growth: Growth, times: int) -> Hits:
    match growth:
        case Growth.STRENGTH:
            return replace(hits, strength=min(int(hits.strength or 0) + times, _STRONGEST))
        case Growth.TO_WOUND:
            return replace(hits, wounds_on=max((hits.wounds_on or 6) - times, 2))
        case Growth.DICE:
            return replace(
                hits, count=f"{min(dice_sum(str(hits.count)).dice + times, _MOST_DICE)}D6"
            )


def with_in_play(game: Game, spells: tuple[SpellInPlay, ...]) -> Game:
    return replace(game, magic=replace(game.magic, in_play=spells))


def _entry(game: Game, spell: SpellInPlay, outcome: SpellOutcome) -> Casting:
    return Casting(
        game.turn,
        spell.caster,
        spell.rule.name,
        outcome,
        spell_key(spell.rule),
        targets=spell.targets,
        in_play=spell.number,
    )

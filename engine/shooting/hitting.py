"""The dice from a group's shots to its hits."""

from engine.dice.amounts import dice_sum
from engine.dice.check import Check, Rerolled, Successes
from engine.dice.questions import Answer, Roll, Steps
from engine.dice.rolled import Dice
from engine.game.state.game import Game
from engine.rules.checks import shooting
from engine.rules.shooting_effects import Fumble
from engine.shooting.attacks import effects_on
from engine.shooting.legality import shoots_into_combat
from engine.shooting.shot import Group
from engine.shooting.tally import ShotTally
from engine.shooting.to_hit import hit_check, to_hit
from engine.terms import Role
from engine.value import replace

_NO_FUMBLE_ON = 2


def roll_to_hit(tally: ShotTally, group: Group, shots: int) -> Steps[Successes]:
    game, shot = tally.game, tally.shot
    check, grants = hit_check(game, shot, group), effects_on(game, shot, group)
    if shots and (score := to_hit(game, shot, group)):
        tally.rules_met.update(score.rules)
    fumbling = shooting(grants, lambda effect: effect if effect.fumbles_on else None)
    if fumbling:
        effect, name = fumbling[0]
        hits, fumbles = yield from _roll_with_fumbles(tally, group, shots, check, effect.fumbles_on)
        tally.backfires += [(group, effect.fumble)] * fumbles
        tally.rules_met.update([name] if fumbles else ())
    else:
        hits = yield from check.roll(tally.ask, Dice.HIT, shots, group.firer, group.role)
    each, pool = dice_sum(group.weapon.hits), (group.target, Role.MAIN)
    plain = yield from tally.total(Dice.HITS, each.times(hits.plain), pool)
    return Successes(plain, (yield from tally.total(Dice.HITS, each.times(hits.special), pool)))


def hits_either_side(game: Game, group: Group) -> bool:
    engaged = game.is_engaged(game.units[group.target])
    return engaged and shoots_into_combat(game, group) and not group.weapon.is_template


def _roll_with_fumbles(
    tally: ShotTally, group: Group, shots: int, check: Check, fumble: Fumble | None
) -> Steps[tuple[Successes, int]]:
    """A die that is rerolled counts as its second roll."""
    fumbles = 0
    ones_stand = check.rerolled.isdisjoint({Rerolled.FAILURES, Rerolled.ONES})

    def ask(question: Roll) -> Steps[Answer]:
        nonlocal fumbles
        if fumble is Fumble.SECOND_MISS:
            answer = yield from tally.ask(question)
            fumbles += (question.dice - answer.result) * question.again
            return answer
        if question.step is not Dice.HIT or not (ones_stand or question.again):
            return (yield from tally.ask(question))
        answer = yield from tally.ask(replace(question, counts_ones=True))
        fumbles += answer.ones
        return replace(answer, ones=0)

    hits = yield from check.roll(ask, Dice.HIT, shots, group.firer, group.role)
    if fumble is Fumble.ONE_THEN_ONE:
        fumbles -= yield from tally.successes(
            Dice.FUMBLE, fumbles, _NO_FUMBLE_ON, (group.firer or "", group.role)
        )
    return hits, fumbles

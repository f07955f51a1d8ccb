"""The to-do list, and going on from one phase to the next."""

from random import Random

import pytest
from armies import battle, hero, machine, unit

from engine.army.unit import ListedRule
from engine.game.actions import charges, combats, losses, special_rules, states
from engine.game.log.wounds import Cause
from engine.game.state.bearers import has, move
from engine.game.state.combat import Fighting
from engine.game.state.unit_state import TurnAction
from engine.game.turn import Phase, Turn
from engine.psychology import panic
from engine.rules.armoury import standard_weapons
from engine.rules.charts import ChartOutcome, ChartResult, TurnChart
from engine.rules.conditions import State, Stats, When
from engine.rules.core import Core
from engine.rules.effects import Action, Effect
from engine.rules.rule import Rule, RuleKind, Topic
from engine.sequence import advance, tracker
from engine.sequence.to_do import to_do
from engine.shooting.shelter import is_sheltered
from engine.terms import Role
from engine.text.log_words import entry_text
from engine.value import replace


def titles(game):
    return [duty.title for duty in to_do(game)]


def choose(game, title, *labels):
    """Sees to a duty as the window does."""
    options = next(duty for duty in to_do(game, Random(3)) if duty.title == title).options
    for label in labels:
        option = next(option for option in options if label in option.label)
        options = option.choices
    return advance.after_change(option.apply())


def where(game):
    return (game.turn.round, game.turn.side, game.turn.phase)


def test_next_skips_every_phase_with_nothing_due():
    game = battle([unit("spears")], [unit("bows", 10, "bow")], Phase.MOVEMENT)
    stops = [where(game := advance.go_next(game)) for _ in range(3)]
    assert stops == [(1, 1, Phase.MOVEMENT), (1, 1, Phase.SHOOTING), (2, 0, Phase.MOVEMENT)]


def test_movement_asks_only_about_those_who_could_shoot():
    ours = [
        unit("spears"),
        unit("bows", 10, "bow"),
        unit("guns", 10, "handgun"),
        machine("gun", "cannon"),
    ]
    game = battle(ours, [unit("them")], Phase.MOVEMENT)
    assert titles(game) == ["Remaining moves", "bows", "guns", "gun"]
    game = choose(choose(game, "guns", "Stood"), "Remaining moves", "marched")
    assert not to_do(game)
    assert titles(advance.go_next(game)) == ["Guess weapons", "gun", "guns"]


def test_a_phase_ends_with_regeneration_then_friends_then_tests():
    theirs = [unit("trolls", 4, rules=[Core.REGENERATION]), unit("runts", 2), unit("men")]
    game = battle([unit("bows", 10, "bow")], theirs)
    for name in ("trolls", "runts"):
        game = losses.enter(game, f"1:{name}", Role.MAIN, 2, Cause.ENEMY)
    assert titles(game) == ["bows"]
    game = advance.go_next(game)
    game = advance.after_change(to_do(game)[0].number.apply(1))
    game = advance.after_change(to_do(game)[0].checklist.apply(["1:men"]))
    assert titles(game) == ["trolls: panic test", "men: panic test"]
    game = choose(choose(game, "trolls: panic test", "Passed"), "men: panic test", "Failed")
    assert (where(game), game.units["1:men"].fleeing) == ((1, 1, Phase.START), True)


def test_going_on_again_skips_the_tests():
    game = losses.enter(
        battle([unit("bows", 10, "bow")], [unit("men")]), "1:men", Role.MAIN, 5, Cause.ENEMY
    )
    assert where(advance.go_next(game)) == where(game)
    assert where(advance.go_next(advance.go_next(game))) == (1, 1, Phase.MOVEMENT)


def test_the_general_is_a_switch_on_the_test():
    game = battle([unit("them")], [unit("men", ld=5), hero("lord", ld=9)])
    (duty,) = to_do(losses.enter(game, "1:men", Role.MAIN, 3, Cause.ENEMY))
    assert "5 or less (28%)" in duty.text
    assert "9 or less (83%)" in to_do(duty.switches[0].apply())[0].text


def test_a_charge_waits_for_its_fear_test_and_its_reaction():
    game = battle([unit("ogres", 3, rules=[Core.FEAR])], [unit("men")], Phase.MOVEMENT)
    game = choose(charges.declare(game, "0:ogres", "1:men"), "men", "Hold")
    assert titles(game) == ["men: fear test"]
    game = choose(choose(game, "men: fear test", "Passed"), "ogres", "Contact")
    assert [entry_text(game, entry)[1] for entry in game.log] == [
        "Charges men.",
        "Holds.",
        "Fear test passed on Ld 7 (charged by ogres).",
        "Reaches men.",
    ]


def test_taking_a_charge_back_stands_its_target_up_and_clears_the_log():
    game = charges.declare(battle([unit("men")], [unit("them")], Phase.MOVEMENT), "0:men", "1:them")
    game = choose(choose(game, "them", "Flee"), "men", "Take it back")
    assert (game.units["1:them"].fleeing, game.log) == (False, ())


def orcs():
    ours = [
        unit(name, models, "bow", rules=[Core.ANIMOSITY])
        for name, models in (("a", 5), ("b", 9), ("c", 4))
    ]
    return battle(ours, [unit("them")], Phase.START)


def test_a_whole_army_passes_animosity_at_once():
    assert to_do(orcs())[0].text == "Roll a D6 for each of: a, b."
    assert not to_do(choose(orcs(), "Animosity", "None rolled a 1"))


@pytest.mark.parametrize(
    ("result", "action"), [("3:", TurnAction.NOTHING), ("6:", TurnAction.MOVED)]
)
def test_a_failed_animosity_roll_goes_to_its_chart(result, action):
    game = choose(orcs(), "Animosity", "Rolled a 1", "b", result)
    assert (game.units["0:b"].actions, to_do(game)[0].text) == ({action}, "Roll a D6 for a.")


def test_a_unit_crumbles_by_the_margin_of_its_failed_test():
    chart = TurnChart((ChartResult("It crumbles", outcome=ChartOutcome.CRUMBLES),), test=True)
    rule = Rule("Masterless", "masterless", chart=chart)
    game = battle(
        [unit("dead", 10, ld=3, rules=[ListedRule(rule.name, meaning=rule)])],
        [unit("them")],
        Phase.START,
    )
    assert choose(game, "dead: Masterless", "Failed", "Rolled 7").units["0:dead"].count() == 6


def test_a_stupid_unit_tests_and_then_has_a_compulsory_move():
    game = battle([unit("trolls", m=6, rules=[Core.STUPIDITY])], [unit("them")], Phase.START)
    game = advance.go_next(choose(game, "trolls: stupidity test", "Failed"))
    assert [duty.text for duty in to_do(game)] == ['Stupid: it goes straight ahead 3".']


def test_what_a_rule_asks_is_asked_once_and_fleeing_loses_it():
    rule = Rule(
        "Blessing",
        "blessing",
        effects=(Effect(ward=6),),
        ask="Prayed?",
        lost_on=frozenset({State.FLEEING}),
    )
    ours = [unit(name, rules=[ListedRule(rule.name, meaning=rule)]) for name in "ab"]
    game = battle(ours, [unit("them")], None)
    assert not has(game, game.units["0:a"], "blessing")
    game = states.set_fleeing(choose(game, "Ours", "Yes"), "0:b")
    game = states.mark(game, "0:b", TurnAction.RALLIED)
    assert ([has(game, u, "blessing") for u in game.side(0)], to_do(game)) == ([True, False], [])


def test_the_game_ends_after_its_last_turn_and_can_be_played_on():
    game = tracker.go_to(battle([unit("men")], [unit("them")]), Turn(6, 1, Phase.MOVEMENT))
    game = advance.go_next(losses.enter(game, "0:men", Role.MAIN, 5, Cause.CORRECTION))
    assert (game.over, to_do(game), game.strengths[11]) == (True, [], (50, 100))
    assert where(advance.go_next(advance.play_on(game))) == (7, 0, Phase.MOVEMENT)


def test_a_secret_item_is_in_no_reminder():
    rule = Rule(
        "Horn", "horn", kind=RuleKind.ITEM, touches=frozenset({Topic.MOVEMENT}), reminder="Blow it."
    )
    game = battle(
        [hero("him", rules=[ListedRule("Horn", meaning=rule)])], [unit("them")], Phase.MOVEMENT
    )
    assert (titles(game), titles(special_rules.reveal(game, "0:him", ["Horn"]))) == ([], ["Horn"])


@pytest.mark.parametrize("enemy_won", [False, True])
def test_an_engaged_unit_that_panics_is_pursued_only_by_a_winner(enemy_won):
    game = combats.engage(battle([unit("men")], [unit("them")], Phase.MOVEMENT), "0:men", "1:them")
    game = game.with_unit(replace(game.units["0:men"], fighting=Fighting(won_last=enemy_won)))
    game = choose(panic.force_test(game, "1:them", "Skulls"), "them: panic test", "Failed")
    assert titles(game) == ["them: pursued"] * enemy_won
    assert not (enemy_won and choose(game, "them: pursued", "Caught").units["1:them"].alive)


def test_next_stops_at_the_magic_phase_for_a_wizard():
    game = battle([hero("mage", wizard_level=1)], [unit("them")], Phase.MOVEMENT)
    assert [duty.text for duty in to_do(advance.go_next(game))] == ["May cast: mage."]


def holding(name, effect, **fields):
    return [ListedRule(name, meaning=Rule(name, name.lower(), effects=(effect,), **fields))]


def test_a_secret_item_that_regenerates_is_revealed_by_its_roll():
    cloak = holding("Cloak", Effect(grants=(Core.REGENERATION,)), kind=RuleKind.ITEM)
    game = battle([unit("men")], [hero("lord", w=3, rules=cloak)])
    game = advance.go_next(losses.enter(game, "1:lord", Role.MAIN, 1, Cause.ENEMY))
    assert not game.units["1:lord"].revealed
    assert choose(game, "lord: regeneration", "Roll").units["1:lord"].revealed == {"Cloak"}


def test_a_rule_can_wait_for_the_death_of_a_friend():
    grief = holding("Grief", Effect(When(army_lost=frozenset({"priest"})), grants=(Core.FRENZY,)))
    priests = [hero(name, rules=holding("Priest", Effect())) for name in "ab"]
    game = battle([unit("men", rules=grief), *priests], [unit("them")])
    assert not has(game, game.units["0:men"], Core.FRENZY)
    game = losses.destroy(game, "0:a", Cause.CORRECTION)
    assert has(game, game.units["0:men"], Core.FRENZY)


def test_a_weapon_team_is_asked_whom_it_is_near_but_cannot_join():
    game = battle([unit("men"), unit("team", 1, rules=[Core.WEAPON_TEAM])], [unit("them")], None)
    assert [option.label for option in to_do(game)[0].options] == ["Is near", "Alone"]
    game = choose(game, "team", "Is near", "men")
    assert is_sheltered(game, game.units["0:team"])


def test_a_unit_that_cannot_march_has_only_moved_when_the_rest_marched():
    slow = holding("Slow", Effect(forbids=frozenset({Action.MARCH})))
    bow = standard_weapons()["bow"]
    ours = [unit("dead", 10, bow, rules=slow), unit("quick", 10, bow)]
    game = battle(ours, [unit("them")], Phase.MOVEMENT)
    assert [o.refusal for duty in to_do(game) for o in duty.options if o.refusal] == ["Slow"]
    game = choose(game, "Remaining moves", "marched")
    assert [u.actions for u in game.side(0)] == [{TurnAction.MOVED}, {TurnAction.MARCHED}]


def test_a_lost_standard_takes_its_magic_with_it():
    banner = holding("Banner", Effect(grants=(Core.FEAR,)), kind=RuleKind.ITEM)
    game = battle([unit("men", rules=banner, standard=True)], [unit("them")])
    men = game.units["0:men"]
    assert has(game, men, Core.FEAR)
    assert not has(game.with_unit(replace(men, standard_lost=True)), men, Core.FEAR)


def test_a_rule_can_set_a_figure_to_nothing():
    rooted = holding("Rooted", Effect(sets=Stats(m=0)))
    game = battle([unit("men", m=4, rules=rooted)], [unit("them")])
    assert move(game, game.units["0:men"]) == 0

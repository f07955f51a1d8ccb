"""Fear, terror, stupidity and each cause of panic, from the event to what comes of the test."""

from fractions import Fraction
from random import Random

import pytest
from armies import battle, hero, listed, machine, part, unit
from book_units import leader, troops
from data_forms import rule

from engine.dice.scores import Modifier, Reason
from engine.game.actions import characters, charges, combats, losses, revisions, states
from engine.game.log.leadership import TestCause, Verdict
from engine.game.log.wounds import Cause
from engine.game.state.bearers import has
from engine.game.state.combat import Position
from engine.game.state.unit_state import MonsterReaction, Reaction
from engine.game.turn import Phase, Turn
from engine.psychology import panic, verdicts
from engine.psychology.charts import charts_due
from engine.psychology.due import rallies_due, tests_due
from engine.psychology.flight import flee_distance, pursuit_distance
from engine.psychology.leadership import leadership_test
from engine.psychology.nearby import answer_nearby, nearby_questions
from engine.psychology.withdrawal import needless_tests, withdraw_tests
from engine.rules.charts import ChartResult, Moment, TurnChart
from engine.rules.conditions import ModelCondition, State, When
from engine.rules.core import Core
from engine.rules.effects import Effect
from engine.rules.psychology_effects import PsychologyEffect, RanksOf
from engine.sequence import tracker
from engine.shooting import plan, volley
from engine.shooting.firers import can_shoot
from engine.terms import Role, Size, TestKind, UnitType
from engine.text.log_words import entry_text
from engine.value import replace


def due_now(game):
    return [(game.units[test.unit].name, test.name) for test in tests_due(game)]


def fail_first(game):
    return verdicts.take_test(game, tests_due(game)[0], Verdict.FAILED)


def all_within_range(game):
    for question in nearby_questions(game):
        game = answer_nearby(game, question, question.candidates)
    return game


def charge(ours, theirs):
    return charges.declare(
        battle([ours], [theirs], Phase.MOVEMENT), f"0:{ours.id}", f"1:{theirs.id}"
    )


def ogres(models=3, *rules):
    return unit("ogres", models, w=3, size=Size.MONSTROUS, rules=rules or [Core.FEAR])


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ([], [Core.FEAR], "fear"),
        ([], [Core.TERROR], "terror"),
        ([Core.FEAR], [Core.FEAR], None),
        ([Core.FEAR], [Core.TERROR], "fear"),
        ([Core.TERROR], [Core.TERROR], None),
        ([Core.FRENZY], [Core.TERROR], None),
        ([Core.IMMUNE_TO_PANIC], [Core.FEAR], "fear"),
        (["immune-to-fear"], [Core.TERROR], "terror"),
    ],
)
def test_what_a_charger_tests_for(ours, theirs, expected):
    game = charge(unit("men", rules=ours), unit("them", rules=theirs))
    assert [kind for name, kind in due_now(game) if name == "men"] == [expected] * bool(expected)


def test_a_unit_too_afraid_to_charge_neither_moves_nor_shoots():
    game = fail_first(charge(unit("men", 10, "bow"), ogres()))
    men = game.units["0:men"]
    assert (men.charging, can_shoot(game, men), due_now(game)) == (None, False, [])


@pytest.mark.parametrize(("models", "flees"), [(8, True), (9, False)])
def test_failing_against_a_feared_charger_depends_on_unit_strength(models, flees):
    men = fail_first(charge(ogres(), unit("men", models))).units["1:men"]
    assert (men.fleeing, men.afraid_of) == (flees, set() if flees else {"0:ogres"})


def test_a_fearsome_character_counts_alone():
    game = battle(
        [unit("mob", 30), hero("him", rules=[Core.FEAR])], [unit("men", 5)], Phase.MOVEMENT
    )
    game = charges.declare(characters.join(game, "0:him", "0:mob"), "0:mob", "1:men")
    men = fail_first(game).units["1:men"]
    assert (men.fleeing, men.afraid_of) == (False, {"0:him"})


def test_a_unit_that_flees_from_the_charge_takes_no_fear_test():
    assert not due_now(charges.react(charge(ogres(), unit("men")), "1:men", Reaction.FLEE))


def test_terror_is_tested_for_once_a_battle_and_then_counts_as_fear():
    game = all_within_range(battle([unit("men")], [ogres(1, Core.TERROR)], Phase.START))
    game = verdicts.take_test(game, *tests_due(game), Verdict.PASSED)
    game = tracker.go_to(game, Turn(2, 0, Phase.START))
    assert not nearby_questions(game)
    assert due_now(charges.declare(game, "0:men", "1:ogres")) == [("men", "fear")]


def test_a_rule_can_make_a_unit_fear_an_ordinary_enemy_until_it_outnumbers_him():
    afraid = Effect(
        When(other=ModelCondition(has=frozenset({"Elf"}))), incoming=True, grants=("fear",)
    )
    rule = listed("Fear Elves", afraid, Effect(psychology=PsychologyEffect(fearless_at_odds=2)))
    elves = unit("elves", 10, rules=[listed("Elf", Effect())])
    assert due_now(charge(unit("runts", 19, rules=[rule]), elves)) == [("runts", "fear")]
    assert due_now(charge(unit("runts", 20, rules=[rule]), elves)) == []


@pytest.mark.parametrize(("second", "due"), [(4, False), (5, True)])
def test_fleeing_friends_add_up(second, due):
    game = battle([unit("men", 10), unit("a", 6), unit("b", second)], [unit("them")], Phase.START)
    game = states.set_fleeing(states.set_fleeing(game, "0:a"), "0:b")
    assert due_now(all_within_range(game)) == [("men", "panic")] * due


def test_a_unit_that_panics_as_its_turn_starts_cannot_rally_in_it_and_panics_nobody():
    game = battle([unit("men", 10), unit("a", 20), unit("few", 2)], [unit("them")], Phase.START)
    game = states.set_fleeing(game, "0:a")
    game = fail_first(answer_nearby(game, *nearby_questions(game), ["0:men"]))
    assert not nearby_questions(game)
    game = tracker.go_to(game, Turn(1, 0, Phase.MOVEMENT))
    assert [test.unit for test in rallies_due(game)] == ["0:a"]


@pytest.mark.parametrize(
    ("models", "side", "due"),
    [
        (5, Position.FLANK, True),
        (5, Position.REAR, True),
        (5, Position.FRONT, False),
        (4, Position.FLANK, False),
    ],
)
def test_an_engaged_unit_panics_at_a_flank_charge(models, side, due):
    game = battle([unit("anvil"), unit("hammer", models)], [unit("men")], Phase.MOVEMENT)
    game = charges.declare(combats.engage(game, "0:anvil", "1:men"), "0:hammer", "1:men")
    assert due_now(charges.set_facing(game, "0:hammer", side)) == [("men", "panic")] * due


def test_only_weaker_friends_panic_at_a_unit_that_is_run_down():
    theirs = [unit("caught", 10), unit("weaker", 9), unit("equal", 10)]
    game = charges.declare(battle([unit("riders")], theirs, Phase.MOVEMENT), "0:riders", "1:caught")
    game = charges.make_contact(charges.react(game, "1:caught", Reaction.FLEE), "0:riders")
    assert due_now(all_within_range(game)) == [("weaker", "panic")]
    assert entry_text(game, game.log[-1]) == ("caught", "Run down by riders.")


def test_a_lone_hero_panics_friends_by_breaking_but_not_by_dying():
    game = battle([unit("them")], [hero("him"), unit("men")], Phase.COMBAT)
    assert not nearby_questions(losses.destroy(game, "1:him", Cause.ENEMY))
    (question,) = nearby_questions(panic.note_broken(game, "1:him"))
    assert (question.inches, question.candidates) == (6, ("1:men",))


def test_a_destroyed_machine_alarms_its_friends_though_its_crew_live():
    game = battle([unit("them")], [machine("gun", "cannon"), unit("men")])
    (question,) = nearby_questions(losses.enter(game, "1:gun", Role.MAIN, 3, Cause.ENEMY))
    assert (question.inches, question.candidates) == (4, ("1:men",))


def test_a_unit_can_ignore_the_loss_of_some_friends():
    runts = ModelCondition(has=frozenset({"Runt"}))
    ignores = Effect(
        When(other=runts), psychology=PsychologyEffect(frozenset({TestKind.LOST_FRIEND}))
    )
    theirs = [
        unit("runts", rules=[listed("Runt", Effect())]),
        unit("kin"),
        unit("orcs", rules=[listed("Scorn", ignores)]),
    ]
    game = battle([unit("them")], theirs)
    for lost, candidates in (("1:runts", ("1:kin",)), ("1:kin", ("1:runts", "1:orcs"))):
        assert nearby_questions(losses.destroy(game, lost, Cause.ENEMY))[0].candidates == candidates


def test_a_weapon_can_force_a_test_at_a_penalty():
    game = panic.force_test(battle([unit("them")], [unit("men", ld=8)]), "1:men", "Skulls", -1)
    assert [(test.cause, test.needed) for test in tests_due(game)] == [(TestCause.WEAPON, 7)]


def test_stupidity_lasts_until_the_units_next_turn():
    game = fail_first(battle([unit("trolls", rules=[Core.STUPIDITY])], [unit("men")], Phase.START))
    theirs = tracker.go_to(game, Turn(1, 1, Phase.MOVEMENT))
    assert Reaction.FLEE not in charges.reactions(theirs, theirs.units["0:trolls"])
    ours = tracker.go_to(theirs, Turn(2, 0, Phase.START))
    assert Reaction.FLEE in charges.reactions(ours, ours.units["0:trolls"])
    assert due_now(ours) == [("trolls", "stupidity")]


def test_a_pack_tests_when_its_last_handler_dies_but_not_while_engaged():
    pack = unit("pack", 2, type=UnitType.MONSTER, w=3, ld=4, crew=part("handlers", 2, ld=8))
    game = losses.enter(
        battle([unit("men")], [pack], Phase.COMBAT), "1:pack", Role.CREW, 2, Cause.ENEMY
    )
    assert not tests_due(combats.engage(game, "0:men", "1:pack"))
    (test,) = tests_due(game)
    game = verdicts.take_test(game, test, Verdict.FAILED, reaction=MonsterReaction.STAYS)
    assert (test.own, has(game, game.units["1:pack"], Core.UNBREAKABLE)) == (4, True)


def needed(entry, *friends, kind=TestKind.PANIC, margin=0, joined=()):
    game = battle([entry, *friends], [unit("them")])
    for name in joined:
        game = characters.join(game, f"0:{name}", f"0:{entry.id}")
    penalties = [Modifier(Reason.EFFECT, -margin, "lost by")] * bool(margin)
    return leadership_test(game, game.units[f"0:{entry.id}"], kind, penalties=penalties)


@pytest.mark.parametrize(
    ("models", "own", "lent"), [(8, 5, 7), (9, 6, 8), (20, 8, 10), (40, 8, 10)]
)
def test_a_rank_bonus_is_added_after_taking_the_generals_leadership(models, own, lent):
    rule = listed("Numbers", Effect(psychology=PsychologyEffect(adds_rank_bonus=RanksOf.ITSELF)))
    test = needed(unit("rats", models, ld=5, rules=[rule]), hero("lord", ld=7))
    assert (test.own, test.lenders[0].needed) == (own, lent)


@pytest.mark.parametrize(("margin", "holds_on"), [(1, 9), (2, 8), (3, 7), (5, 7)])
def test_a_stubborn_unit_uses_its_own_leadership_or_its_leaders_modified(margin, holds_on):
    men, lord = unit("men", rules=[Core.STUBBORN]), hero("lord", ld=10)
    assert needed(men, lord, kind=TestKind.BREAK, margin=margin, joined=["lord"]).needed == holds_on


@pytest.mark.parametrize(
    ("effect", "chance"),
    [
        (PsychologyEffect(), Fraction(7, 12)),
        (PsychologyEffect(extra_test_die=1), Fraction(29, 36)),
        (PsychologyEffect(extra_test_die=-1), Fraction(23, 72)),
        (PsychologyEffect(rerolls_failed_tests=True), Fraction(119, 144)),
    ],
)
def test_the_chance_of_passing_is_that_of_the_dice(effect, chance):
    test = needed(unit("men", rules=[listed("Rule", Effect(psychology=effect))]))
    random = Random(1)
    passes = sum(test.passes(test.roll(random)) for _ in range(3000))
    assert (test.chance, passes / 3000) == (chance, pytest.approx(chance, abs=0.03))


def test_flight_and_pursuit_take_their_rules_into_account():
    rule = listed(
        "Short legs", Effect(psychology=PsychologyEffect(flees=-1, extra_pursuit_die=True))
    )
    game = battle([unit("men", rules=[rule])], [unit("them")])
    men = game.units["0:men"]
    assert (str(flee_distance(game, men)), str(pursuit_distance(game, men))) == (
        "2D6−1",
        "the best 2 of 3D6",
    )


def shot_and_panicked(slain):
    game = battle([unit("bows", 10, "bow")], [unit("men", 12)])
    shot = plan.usual_shot(game, game.units["0:bows"], "1:men")
    return fail_first(
        volley.finish(volley.typed_casualties(game, shot, {("1:men", Role.MAIN): slain}))
    )


@pytest.mark.parametrize(("amended", "needless"), [(4, False), (3, False), (2, True), (0, True)])
@pytest.mark.parametrize("later", [False, True])
def test_amending_a_volley_can_withdraw_the_panic_that_followed(amended, needless, later):
    game = shot_and_panicked(5)
    game = tracker.go_to(game, Turn(1, 1, Phase.MOVEMENT)) if later else game
    game = revisions.amend(game, 0, {("1:men", Role.MAIN): amended})
    assert bool(needless_tests(game, 0)) == needless
    game = withdraw_tests(game, 0)
    assert (game.units["1:men"].fleeing, game.log[1].withdrawn) == (not needless, needless)


def test_striking_out_a_volley_withdraws_its_panic():
    game = withdraw_tests(revisions.strike_out(shot_and_panicked(3), 0), 0)
    assert (game.units["1:men"].fleeing, due_now(game)) == (False, [])


def test_an_abandoned_machine_takes_no_test_and_has_no_choice_of_reaction():
    game = battle([unit("Dragon", rules=["Terror"])], [machine("Gun", "cannon")], Phase.MOVEMENT)
    game = losses.enter(game, "1:Gun", Role.CREW, 3, Cause.CORRECTION)
    charged = charges.declare(game, "0:Dragon", "1:Gun")
    assert (due_now(charged), charged.units["1:Gun"].reaction) == ([], Reaction.HOLD)
    assert nearby_questions(tracker.go_to(game, Turn(1, 1, Phase.START))) == []


@pytest.mark.parametrize(("phase", "due"), [(Phase.COMBAT, 1), (Phase.SHOOTING, 0)])
def test_a_crew_that_is_wiped_out_alarms_its_friends_only_in_close_combat(phase, due):
    game = battle([unit("Orcs")], [machine("Gun", "cannon"), unit("Men")], phase)
    game = losses.enter(game, "1:Gun", Role.CREW, 3, Cause.ENEMY)
    assert due_now(all_within_range(game)) == [("Men", "panic")] * due


def break_test_by_three(rules, generals, **more):
    general = hero("General", ld=9, general=True, rules=generals)
    game = battle([unit("Guard", rules=rules), general], [unit("Orcs")], Phase.COMBAT)
    game = verdicts.set_lender_near(game, "0:Guard", "0:General", near=True)
    lost_by = [Modifier(Reason.EFFECT, -3, "lost by")]
    return leadership_test(game, game.units["0:Guard"], TestKind.BREAK, penalties=lost_by, **more)


@pytest.mark.parametrize(
    ("rules", "generals", "needed"),
    [(["Stubborn"], ["Stubborn"], 9), (["Stubborn"], [], 7), ([], ["Stubborn"], 6)],
)
def test_only_a_stubborn_general_lends_a_stubborn_unit_his_whole_ld(rules, generals, needed):
    assert break_test_by_three(rules, generals).needed == needed


def test_a_general_who_refused_a_challenge_lends_no_leadership():
    assert break_test_by_three([], [], without=frozenset({"0:General"})).needed == 4


@pytest.mark.parametrize(("his", "its", "due"), [([], ["Frenzy"], 1), (["Frenzy"], [], 0)])
def test_a_ridden_monster_has_its_riders_psychology(his, its, due):
    lord = hero("Lord", rules=his, mount=part("Beast", w=4, rules=its))
    game = battle([unit("Ogres", rules=["Fear"])], [lord], Phase.MOVEMENT)
    tests = tests_due(charges.declare(game, "0:Ogres", "1:Lord"))
    assert [(test.kind, test.passes_by) for test in tests] == [(TestKind.FEAR, "")] * due


@pytest.mark.parametrize(
    "when", [When(state=frozenset({State.GENERAL_DEAD})), When(army_lost=frozenset({"stubborn"}))]
)
def test_a_chart_can_be_due_as_the_phase_of_a_friends_death_ends(when):
    chart = TurnChart((ChartResult("It crumbles"),), when=when, also_at_once=True, test=True)
    dead = unit("Dead", rules=[rule("Dust", chart=chart)])
    game = battle([unit("Men")], [dead, hero("Count", general=True, rules=["Stubborn"])])

    def due(game, moment=Moment.END_OF_PHASE):
        return [each.name for _, _, each in charts_due(game, moment)]

    slain = losses.destroy(game, "1:Count", Cause.ENEMY)
    assert (due(game), due(slain)) == ([], ["Dead"])
    later = tracker.go_to(slain, Turn(1, 1, Phase.START))
    assert (due(later), due(later, Moment.START_OF_TURN)) == ([], ["Dead"])


def test_a_failed_fear_test_is_forgotten_when_the_turn_ends():
    game = battle([unit("Ghouls", 5, rules=["Fear"])], [unit("Men", 20)], Phase.MOVEMENT)
    game = fail_first(charges.declare(game, "0:Ghouls", "1:Men"))
    later = tracker.go_to(game, Turn(1, 1, Phase.START))
    assert [each.units["1:Men"].afraid_of for each in (game, later)] == [{"0:Ghouls"}, set()]


@pytest.mark.parametrize(
    ("book", "lender", "items", "follower", "inches"),
    [
        ("skaven", "Throt the Unclean", [], "Giant Rats", 6),
        ("bretonnia", "Paladin", ["Virtue of Empathy"], "Men at Arms", 12),
        ("dogs-of-war", "Hengus", ["Oggum Staff"], "Giants of Albion", 6),
    ],
)
def test_those_who_may_borrow_a_leadership_do_not_lend_their_own(
    book, lender, items, follower, inches
):
    ours = [
        leader(book, lender, *items, ld=8),
        replace(troops(book, follower, ld=5, models=4), id="timid"),
        replace(troops(book, follower, ld=10), id="bold"),
    ]
    game = battle(ours, [unit("them")])
    game = game.with_army(0, replace(game.armies[0], general=None))
    test = leadership_test(game, game.units["0:timid"], TestKind.PANIC)
    assert [(each.unit, each.inches) for each in test.lenders] == [(f"0:{lender}", inches)]


def test_a_general_who_also_lends_by_his_own_rule_is_offered_once():
    ours = [leader("skaven", "Throt", ld=7, general=True), troops("skaven", "Giant Rats", ld=5)]
    game = battle(ours, [unit("them")])
    test = leadership_test(game, game.units["0:Giant Rats"], TestKind.PANIC)
    assert [(each.unit, each.inches) for each in test.lenders] == [("0:Throt", 12)]

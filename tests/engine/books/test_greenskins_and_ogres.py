"""The figures that the rules of the Orcs and Goblins and the Ogre Kingdoms give."""

from random import Random

import pytest
from armies import machine, part, unit
from book_units import BLOW, SHOT, leader, men, morale, open_battle, rows, saves, scores, troops
from fights import clash, round_of, row_of
from spells import attempt, cast, magic_phase
from table_dice import rolled

from engine.army.unit import ListedRule
from engine.dice.questions import Covered
from engine.game.actions import characters, losses, special_rules
from engine.game.log.leadership import TestCause as Because
from engine.game.log.wounds import Cause
from engine.game.turn import Phase, Turn
from engine.magic.legality import caster_refusals
from engine.psychology import fear
from engine.psychology.leadership import is_immune, leadership_test
from engine.rules.books import rule_named
from engine.rules.charts import Moment
from engine.sequence import tracker
from engine.sequence.chart_duties import chart_duties
from engine.sequence.leadership_duties import leadership_switches
from engine.sequence.to_do import to_do
from engine.shooting import plan, volley
from engine.shooting.firers import can_shoot
from engine.terms import Armour, Role, Size, TestKind, UnitType

ORCS, OGRES = "orcs-and-goblins", "ogre-kingdoms"
OGRE = {"s": 4, "t": 4, "w": 3, "a": 3, "size": Size.MONSTROUS}


def boss(*rules, **figures):
    return leader(ORCS, "Orc Warboss", *rules, **figures)


def ogres(name, *rules, models=3, **figures):
    return troops(OGRES, name, *rules, models=models, **OGRE | figures)


def tyrant(*rules):
    return leader(OGRES, "Tyrant", *rules, **OGRE)


def scraplauncher(*rules):
    return ogres("Gnoblar Scraplauncher", *rules, models=1, type=UnitType.CHARIOT)


@pytest.mark.parametrize(
    ("target", "situation", "needed"),
    [
        (troops(ORCS, "Orc Boyz", armour=[Armour.SHIELD]), BLOW, "6 -"),
        (troops(ORCS, "Orc Boar Boyz", type=UnitType.CAVALRY), SHOT, "5 -"),
        (boss("Armour of Protectyness", "Ugbrag's Lucky Shield"), BLOW, "4 -"),
        (boss("Armour of Gork", "Nobbla's 'Elmet"), SHOT, "4 6"),
        (ogres("Bulls", "Ironfist"), SHOT, "- -"),
        (ogres("Bulls", "Ironfist"), BLOW, "5 -"),
        (tyrant("Mastodon Armour", "Greatskull"), SHOT, "4 -"),
        (scraplauncher("Armour Save 5+"), SHOT, "5 -"),
        (scraplauncher("Thick Shaggy Hide (4+ Save)"), SHOT, "4 -"),
    ],
)
def test_saves(target, situation, needed):
    assert saves(target, situation) == needed


@pytest.mark.parametrize(
    ("attacker", "situation", "arm", "needed"),
    [
        (troops(ORCS, "Orc Boyz", "Two hand weapons"), "charging", "Two", "2 4 4 4 -"),
        (troops(ORCS, "Savage Orc Boyz"), "charging", "Choppa", "2 4 3 5 -"),
        (troops(ORCS, "Stone Trolls", s=5), BLOW, "vomit", "1 auto 2 - -"),
        (troops(ORCS, "Fanatic", models=1, ws="Special"), BLOW, "", "D6 auto 2 - -"),
        (boss("Kleeva's Cleaver of Cleavage", s=4), BLOW, "", "1 4 auto 5 -"),
        (boss("Battleaxe of the last Waaagh"), BLOW, "", "D6+1 4 4 4 -"),
        (ogres("Bulls"), BLOW, "club", "3 4 3 6 -"),
        (ogres("Bulls", "Ironfist"), BLOW, "Ironfist", "4 4 3 5 -"),
        (ogres("Bulls"), "charging", "Impact", "1 auto 3 5 -"),
        (ogres("Leadbelchers"), BLOW, "club", "3 4 3 6 -"),
        (ogres("Leadbelchers"), "moved long", "", "1 artillery die 4 3 6 -"),
        (tyrant("Bullgut"), "charging", "", "3 4 2 - -"),
        (tyrant("Giantbreaker", "Sword Gnoblar"), BLOW, "Gnoblar", "1 4 5 4 -"),
        (scraplauncher(), "moved long", "", "1 auto 4 4 -"),
    ],
)
def test_attacks(attacker, situation, arm, needed):
    assert scores(attacker, men(), situation, arm) == needed


@pytest.mark.parametrize(
    ("target", "strength", "needed"),
    [
        (troops(ORCS, "River Trolls"), 3, "1 5 4 - -"),
        (ogres("Yhetees"), 3, "1 5 5 - -"),
        (tyrant("Greyback Pelt"), 3, "1 5 5 - -"),
        (tyrant("Mountaineater"), 10, "1 4 3 - -"),
        (tyrant("Mawseeker"), 3, "1 4 6 - -"),
    ],
)
def test_blows_against_them(target, strength, needed):
    assert scores(men(s=strength), target, BLOW) == needed


@pytest.mark.parametrize(("enemies", "attacks"), [(1, "2"), (10, "3"), (30, "4")])
def test_the_pigstikka_gives_an_attack_for_each_enemy_rank(enemies, attacks):
    rider = boss("Porko's Pigstikka", mount=part("Boar"))
    assert scores(rider, unit("men", enemies), "charging") == f"{attacks} 4 3 - -"


def test_two_ogres_and_a_hunter_make_no_bull_charge():
    for attacker in (ogres("Bulls", models=2), leader(OGRES, "Hunter", "Bull Charge")):
        assert "Impact hits" not in {row["Weapon"] for row in rows(attacker, men(), "charging")}


def test_a_bull_charge_gains_strength_from_the_ogres_behind():
    fight = round_of(clash([ogres("Bulls", models=6, frontage=3)], [men()]))
    assert row_of(fight, "0:Bulls", weapon="Impact hits").blow.damage.strength == 5


def test_leadership():
    bully = [ListedRule("Orc Bully")]
    lobba = machine("Rock Lobba", "stone-thrower", book=ORCS, rules=bully)
    lobba = lobba.with_part(Role.CREW, part("Crew", 4, ld=6))
    assert morale(lobba)[0] == 7
    banner = "Rowdy Grott's Big Red Raggedy Banner"
    assert morale(troops(ORCS, "Goblins", banner, ld=6)) == (7, 3)
    assert morale(troops(ORCS, "Savage Orc Boar Boyz")) == (7, None)


@pytest.mark.parametrize(
    ("book", "name", "friend", "is_ignored"),
    [
        (ORCS, "Orc Boyz", "Night Goblins", True),
        (ORCS, "Orc Boyz", "Orc Arrer Boyz", False),
        (ORCS, "Black Orcs", "Orc Boyz", True),
        (ORCS, "Goblins", "Snotlings", False),
        (OGRES, "Gnoblars", "Gnoblar Trappers", True),
        (OGRES, "Gnoblars", "Bulls", False),
    ],
)
def test_whose_loss_is_no_cause_for_panic(book, name, friend, is_ignored):
    game = open_battle([troops(book, name), troops(book, friend)], [men()])
    tester, lost = game.side(0)
    assert is_immune(game, tester, TestKind.LOST_FRIEND, lost) is is_ignored


@pytest.mark.parametrize(("goblins", "test"), [(19, TestKind.FEAR), (20, None)])
def test_goblins_fear_elves_unless_they_are_twice_as_many(goblins, test):
    game = open_battle(
        [troops(ORCS, "Goblins", models=goblins)], [unit("elves", book="high-elves")]
    )
    assert fear.test_against(game, *game.units.values()) is test


def test_the_skullmantle_lowers_the_tests_that_he_causes():
    game = open_battle([men()], [tyrant("Skullmantle")])
    test = leadership_test(game, game.side(0)[0], TestKind.FEAR, Because.CHARGED, ["1:Tyrant"])
    assert test.needed == 6


def animosity(game):
    return chart_duties(game, Moment.START_OF_TURN, Random(0))


def test_who_tests_for_animosity():
    names = ("Goblins", "Savage Orc Boyz", "Black Orcs", "Snotlings", "Trolls", "Squig Herd")
    army = [*(troops(ORCS, name) for name in names), troops(ORCS, "Orc Boyz", models=4)]
    (duty,) = animosity(open_battle(army, [men()], Phase.START))
    assert [each.unit for each in duty.options[1].choices] == ["0:Goblins", "0:Savage Orc Boyz"]


def test_a_squabbling_unit_does_not_shoot_and_its_shaman_does_not_cast():
    shaman = leader(ORCS, "Goblin Shaman", wizard_level=1, spells=(ListedRule("Gaze of Mork"),))
    game = open_battle([troops(ORCS, "Goblins", weapons=["bow"]), shaman], [men()], Phase.START)
    (duty,) = animosity(characters.join(game, "0:Goblin Shaman", "0:Goblins"))
    game = tracker.go_to(duty.options[1].choices[1].apply(), Turn(1, 0, Phase.MAGIC))
    assert caster_refusals(game, attempt(game, "0:Goblin Shaman", "Gaze of Mork", "1:men"))
    game = tracker.go_to(game, Turn(1, 0, Phase.SHOOTING))
    assert to_do(game) == []


def test_the_bashin_flag_passes_one_animosity_test():
    flag = rule_named("The Bashin' Flag of Bork", ORCS)
    game = open_battle([troops(ORCS, "Orc Boyz", flag.name)], [men()], Phase.START)
    assert animosity(game)
    game = special_rules.use_item(game, "0:Orc Boyz", flag)
    assert not animosity(game)
    assert animosity(tracker.go_to(game, Turn(2, 0, Phase.START)))


def test_a_fanatic_has_a_compulsory_move():
    game = open_battle([troops(ORCS, "Fanatic", models=1)], [men()], Phase.MOVEMENT)
    assert 'Fanatic: it moves 2D6".' in [duty.text for duty in to_do(game)]


def fired(firer, under=(), target=None, **dice):
    game = open_battle([firer], [target or men()])
    shot = plan.usual_shot(game, game.side(0)[0], "1:men")
    return volley.finish(rolled(game, shot, under, **dice))


@pytest.mark.parametrize(
    "dice",
    [
        {"artillery": [4], "scatter": ["arrow", "hit"], "decisions": [1]},
        {"artillery": ["misfire"], "misfire": [6]},
    ],
)
def test_a_doom_diver_gives_a_die_of_hits_that_allow_no_armour(dice):
    diver = machine("Doom Diver", "stone-thrower", book=ORCS)
    game = fired(diver, [Covered("1:men", 1)], hits=[3], wound=[2, 2, 1], **dice)
    assert game.units["1:men"].count() == 18


def test_scrap_allows_armour_but_for_a_killing_blow():
    dice = {"artillery": [2], "scatter": ["hit"], "wound": [6, 4, 3], "armour": [4]}
    game = fired(scraplauncher(), [Covered("1:men", 3)], men(w=2), **dice)
    assert game.units["1:men"].wounds() == 38


def test_a_leadbelcher_that_misfires_hits_its_own_unit_and_all_must_reload():
    dice = {"artillery": [2, "misfire"], "hit": [4, 3], "hits": [2], "wound": [3, 4, 3]}
    game = fired(ogres("Leadbelchers", models=2), armour=[5], **dice)
    assert (game.units["1:men"].count(), game.units["0:Leadbelchers"].wounds()) == (19, 5)
    game = tracker.go_to(game, Turn(2, 0, Phase.SHOOTING))
    assert not can_shoot(game, game.units["0:Leadbelchers"])


@pytest.mark.parametrize(
    ("dice", "wounds"), [({"spell": [2]}, 3), ({"spell": [1], "wound": [2]}, 1)]
)
def test_bloodgruel_heals_the_butcher_or_hurts_him(dice, wounds):
    game = magic_phase([leader(OGRES, "Butcher", w=3)], [men()])
    game = losses.enter(game, "0:Butcher", Role.MAIN, 1, Cause.CORRECTION)
    game = cast(game, "0:Butcher", "Bloodgruel", "0:Butcher", **dice)
    assert game.units["0:Butcher"].wounds() == wounds


@pytest.mark.parametrize(
    ("kind", "asked"), [(TestKind.PANIC, []), (TestKind.RALLY, ["Can Greasus see it?"])]
)
def test_the_sceptre_asks_its_question_only_of_a_rally(kind, asked):
    ours = [troops(OGRES, "Bulls"), leader(OGRES, "Greasus", "Sceptre of the Titans")]
    game = open_battle(ours, [men()])
    test = leadership_test(game, game.units["0:Bulls"], kind)
    assert [switch.label for switch in leadership_switches(game, test)] == asked


def test_greasus_is_immune_to_psychology_only_by_his_crown():
    printed = [ListedRule("Immune to Panic", is_mentioned=True)]
    ours = [unit(name, 1, book=OGRES, rules=printed) for name in ("Greasus", "Maneaters")]
    game = open_battle(ours, [men()])
    assert [is_immune(game, each, TestKind.PANIC) for each in game.side(0)] == [False, True]

"""The combat page and the odds of a charge, with real keys and clicks."""

from random import Random

import pytest
from armies import battle, hero, listed, part, unit
from book_units import troops
from fights import clash
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.army.unit import ListedRule
from engine.game.actions import combats, setup
from engine.game.log.combat import CombatRound, Fate
from engine.game.log.volley import Revision
from engine.game.state.combat import Position
from engine.game.turn import Phase, Turn
from engine.rules.combat_effects import Beaten, CombatEffect
from engine.rules.effects import Effect
from engine.sequence import tracker
from engine.terms import Armour, UnitType
from engine.value import replace
from gui.combat import charge_odds, dialog
from gui.combat.blows_table import PinnedHeadings

SHIELDED = [Armour.LIGHT, Armour.SHIELD]


def regiment(name, **figures):
    command = {"champion": part("Champion", a=2), "standard": True, "musician": True}
    return unit(name, 20, **command | figures)


def open_fight(player, game=None):
    """A second combat keeps the game in this phase when the first is finished."""
    game = game or clash([regiment("Boyz")], [regiment("Warriors")])
    for side, name in enumerate(("Left", "Right")):
        game = setup.add_unit(game, side, unit(name))
    player.launch(combats.engage(game, "0:Left", "1:Right"))
    player.answer(fights_due(player)[0], "Fight")
    player.inputs = 0
    return player


def fights_due(player):
    return [title for title in player.to_do() if "Left" not in title]


def says(player, start):
    """What a screen reader would say of each figure that begins so, from the top."""
    widgets = [w for w in player.front.findChildren(QWidget) if w.isVisible()]
    found = [w for w in widgets if w.accessibleName().startswith(start)]
    return [
        w.accessibleName()
        for w in sorted(found, key=lambda w: w.mapToGlobal(w.rect().topLeft()).y())
    ]


def last_round(player):
    return next(entry for entry in reversed(player.game.log) if isinstance(entry, CombatRound))


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr(dialog, "Random", lambda: Random(3))


def test_an_ordinary_round_takes_four_keys_and_is_one_step(player):
    open_fight(player).press("2")
    assert says(player, "Attacks")[1].startswith("Attacks 4. 5 models − 2 slain")
    player.press("1")
    assert "Warriors lost by 2, and will hold on 5 or less (28%)." in player.text()
    assert "Wounds 2\nRanks 3\nOutnumber 1\nStandard 1" in player.text()
    player.press("H", "Return")
    assert player.inputs == 4
    assert (player.unit("Boyz").count(), player.unit("Warriors").count()) == (19, 18)
    assert not fights_due(player)
    player.press("Ctrl+Z")
    assert (player.unit("Warriors").count(), player.game.log) == (20, ())


def test_a_round_that_ends_in_a_rout_takes_five_keys(player):
    open_fight(player).press("2", "1", "B", "C", "Return")
    assert player.inputs == 5
    assert (player.unit("Warriors").alive, player.unit("Warriors").standard_held_by) == (
        False,
        "0:Boyz",
    )


def test_an_ordinary_round_takes_four_clicks(player):
    open_fight(player)
    for name in ("Wounds: 2", "Wounds: 1", "Warriors: holds", "Finish"):
        player.click(name)
    assert (player.inputs, player.unit("Warriors").count()) == (4, 18)


def test_the_round_cannot_be_finished_before_its_break_test(player):
    open_fight(player).press("2", "1", "Return")
    assert player.front is not player.window
    assert not player.game.log


def test_two_digits_and_going_back(player):
    open_fight(player, clash([regiment("Boyz", a=3)], [regiment("Warriors")]))
    player.press("1", "2", "Backspace", "1", "Return", "0", "H", "Return")
    assert (player.unit("Boyz").count(), player.unit("Warriors").count()) == (20, 19)


def test_quarrel_rolls_the_round_a_stage_at_a_time(player):
    open_fight(player, clash([regiment("Boyz", s=6, a=3, ws=6)], [regiment("Warriors", ld=4)]))
    player.press("R")
    assert " hit, " in player.text()
    assert "cannot hold" in player.text()
    player.press("R", "Return")
    entry = last_round(player)
    assert entry.outcomes["1:Warriors"].inches
    assert entry.harm[0].wounds == sum(each.wounds for each in entry.blows[:2]) > 0


def test_the_players_can_just_say_who_won(player):
    open_fight(player).choose("Result", "Won by Warriors")
    player.press("B", "E", "Return")
    assert (player.unit("Boyz").fleeing, player.unit("Boyz").count()) == (True, 20)


def test_width_side_and_weapon_change_the_lines_and_are_remembered(player):
    halberds = unit("Warriors", 20, rules=["Halberd"], armour=SHIELDED)
    open_fight(player, clash([unit("Boyz", 20)], [halberds]))
    player.fill("Boyz: frontage", "6")
    player.choose("Boyz: side", "flank")
    player.choose("Warriors: weapon", "Hand weapon")
    assert says(player, "Save")[0].startswith("Save 4+. 5+, hand weapon and shield +1")
    assert "No ranks (Boyz)" in player.text()
    player.fill("Warriors: other points", "3")
    player.click("Finish")
    later = tracker.go_to(player.game, Turn(1, 1, Phase.COMBAT))
    player.launch(later).answer(fights_due(player)[0], "Fight")
    shown = player.find("Boyz: frontage").value(), player.find("Boyz: side").currentText()
    assert (*shown, player.find("Warriors: weapon").currentText()) == (6, "flank", "Hand weapon")


def test_a_challenge_scores_overkill(player):
    game = clash([unit("Boyz", 20), hero("Krog", a=4)], [regiment("Warriors")], joins=["0:Krog"])
    open_fight(player, game).choose("Challenge", "Krog v ")
    player.fill("Wounds by Krog", "3")
    assert "Wounds 1\nOverkill 2" in player.text()


def test_attacks_are_sent_at_a_character_from_the_lines_menu(player):
    game = clash([unit("Boyz", 20)], [unit("Warriors", 20), hero("Thane")], joins=["1:Thane"])
    open_fight(player, game).click("Boyz: more")
    player.pick("Boyz at Thane", "2 models")
    assert [text.split(".")[0] for text in says(player, "Attacks")[:2]] == [
        "Attacks 3",
        "Attacks 2",
    ]
    assert "at Thane" in player.text()


def test_the_general_and_the_battle_standard_help_when_they_are_near(player):
    friends = [hero("Lord", ld=10), hero("Bearer", battle_standard=True)]
    open_fight(player, clash([regiment("Boyz")], [regiment("Warriors"), *friends]))
    player.press("2", "1", "G", "T")
    assert "will hold on 8 or less (92%): reroll for Battle standard." in player.text()
    player.click("Warriors: roll the test")
    assert ", after any reroll." in player.text()


def test_regeneration_has_a_box_of_its_own(player):
    trolls = unit("Trolls", 3, w=3, rules=["Regeneration", "Unbreakable"])
    open_fight(player, clash([unit("Boyz", 20)], [trolls])).press("4", "0", "3", "Return")
    assert player.unit("Trolls").wounds() == 8


def test_an_unstable_unit_is_asked_for_its_total(player):
    unstable = listed("Instability", Effect(combat=CombatEffect(beaten=Beaten.UNSTABLE)))
    open_fight(player, clash([unit("Boyz", 20)], [unit("Daemons", 20, rules=[unstable])]))
    player.press("1", "0")
    player.choose("Daemons: rolled", "7")
    assert "It loses 2 Wounds." in player.text()
    player.click("Finish")
    assert player.unit("Daemons").count() == 17


def test_a_hidden_banner_shows_before_the_test_is_answered(player):
    open_fight(player, clash([regiment("Boyz")], [regiment("Warriors", rules=["War Banner"])]))
    player.press("2")
    assert "War Banner" not in player.text()
    player.press("B")
    assert "War Banner 1" in player.text()
    assert not player.find("Warriors: breaks").isChecked()
    player.press("H", "Return")
    assert player.unit("Warriors").revealed == {"War Banner"}


def test_a_rule_that_is_not_applied_is_named(player):
    odd = replace(listed("Odd Rule"), is_mentioned=True)
    open_fight(player, clash([unit("Boyz", rules=[odd])], [unit("Warriors")]))
    assert "Odd Rule" in player.find("Not applied").text()


def test_a_missing_figure_is_asked_for(player):
    open_fight(player, clash([unit("Boyz")], [unit("Warriors", t="")]))
    player.fill("Missing figure", "4")
    player.click("Use it")
    assert says(player, "Wound 5+")


def test_escape_asks_before_it_throws_wounds_away(player):
    open_fight(player).press("2", "Escape")
    player.click("Go back")
    assert player.find("Wounds by Boyz").text() == "2"
    player.press("Escape", "Return")
    assert (player.front, player.game.log) == (player.window, ())


def test_pursuit_waits_in_the_to_do_list_and_the_round_can_be_amended(player):
    open_fight(player).press("2", "1", "B", "Return")
    player.answer("Boyz v Warriors", "Flee and pursue")
    player.press("C", "Return")
    assert not player.unit("Warriors").alive

    dialog.amend(player.window.view.session, 0)
    player.wait()
    player.fill("Wounds by Boyz", "1")
    player.press("Return")
    assert (player.unit("Warriors").count(), last_round(player).revision) == (19, Revision.AMENDED)
    assert last_round(player).outcomes["1:Warriors"].fate is Fate.STAYS


def test_an_earlier_round_has_its_wounds_amended(player):
    open_fight(player).press("2", "1", "H", "Return")
    player.launch(tracker.go_to(player.game, Turn(1, 1, Phase.SHOOTING)))
    dialog.amend(player.window.view.session, 0)
    player.wait()
    player.fill("Wounds lost by Warriors", "4")
    player.press("Return")
    assert player.unit("Warriors").count() == 16


def test_a_big_combat_with_long_names_fits_a_small_screen(player):
    ours = [regiment(f"{'Very long name ' * 9}{n}", rules=["Frenzy"]) for n in range(4)]
    game = clash(ours, [regiment("שם ארוך מאוד " * 9), hero("Lord", ld=8)])
    for other in ours[1:]:
        game = combats.engage(game, f"0:{other.id}", next(iter(game.side(1))).id, Position.FLANK)
    open_fight(player, game).press("R")
    player.idle()
    least = player.front.minimumSizeHint()
    assert (least.width() <= 1260, least.height() <= 640) == (True, True), least


def odds_page(player, show_odds=True):
    ours = [unit("Duellist", 1, general=True)]
    game = battle(ours, [unit("Peasant", 1), unit("Statue", 1, t=9, a=0)], Phase.MOVEMENT)
    player.launch(replace(game, house=replace(game.house, show_odds=show_odds)))
    player.click_row("Duellist")
    player.press("Shift+C")
    return player


def test_the_odds_of_a_charge_follow_the_target_and_change_nothing(player, qtbot):
    before = odds_page(player).game
    qtbot.waitUntil(lambda: says(player, "You win 25%") != [])
    assert says(player, "You lose 19%")
    assert "Hidden items are not counted" in player.text()
    player.choose("Target", "Statue")
    qtbot.waitUntil(lambda: says(player, "Draw 100%") != [])
    player.press("Escape")
    assert player.game is before


def test_with_odds_off_no_chance_is_offered_or_shown(player):
    odds_page(player, show_odds=False)
    assert player.front is player.window
    charge_odds.should_i_charge(player.window.view.session, player.unit("Duellist"))
    player.idle()
    assert "%" not in player.text()
    assert says(player, "Hit 4+")


def test_a_second_digit_that_the_line_could_not_cause_is_the_next_lines(player):
    open_fight(player, clash([unit("Boyz", 20, a=2)], [unit("Warriors", 20)]))
    player.press("1", "2", "H", "Return")
    assert (player.unit("Warriors").count(), player.unit("Boyz").count()) == (19, 18)


def test_more_wounds_than_attacks_are_questioned(player):
    open_fight(player).press("9")
    assert "It can cause at most 6 wounds" in player.text()


def test_the_line_that_is_due_and_what_is_not_applied_stay_in_sight(player):
    ours = [regiment(f"Mob {n}", s=6) for n in range(4)]
    theirs = [regiment("Warriors", rules=[ListedRule("Odd gift", "Who knows?", is_mentioned=True)])]
    game = clash(ours, theirs)
    for other in ours[1:]:
        game = combats.engage(game, f"0:{other.id}", "1:Warriors", Position.FLANK)
    open_fight(player, game)
    for key in "3330":
        player.press(key)
        player.idle()
        box = player.front.focusWidget()
        assert box.accessibleName().startswith("Wounds by")
        for each in (box, player.find("Not applied")):
            assert each.visibleRegion().boundingRect().height() == each.height()
        assert "pursue" not in player.text()


def test_the_headings_stay_in_sight_when_the_lines_scroll(player):
    game = clash([regiment(f"Mob {n}") for n in range(6)], [regiment("Warriors")])
    for n in range(1, 6):
        game = combats.engage(game, f"0:Mob {n}", "1:Warriors", Position.FLANK)
    pinned = open_fight(player, game).front.findChild(PinnedHeadings)
    assert not pinned.isVisible()
    player.press(*"00000")
    player.idle()
    assert (pinned.isVisible(), pinned.y(), pinned.pixmap().isNull()) == (True, 0, False)
    assert player.front.focusWidget().mapTo(pinned.parentWidget(), QPoint()).y() > pinned.height()


def test_a_charge_is_declared_from_its_odds(player):
    player.launch(battle([regiment("Boyz")], [regiment("Warriors")], Phase.MOVEMENT))
    player.click_card("Boyz", "Odds")
    player.click("Declare this charge")
    assert (player.unit("Boyz").charging, player.to_do()) == ("1:Warriors", ["Warriors"])


@pytest.mark.parametrize(("keys", "slain"), [("62", 2), ("062", 2), ("1", 0)])
def test_a_giant_is_asked_for_his_die_before_there_is_a_result(player, keys, slain):
    giant = troops("orcs-and-goblins", "Giant", models=1, s=6, t=5, w=6, type=UnitType.MONSTER)
    open_fight(player, clash([unit("Men", 20)], [giant])).press("1")
    assert "RESULT SO FAR" in player.text()
    assert player.front.focusWidget().accessibleName() == "D6 for the attack of Giant"
    player.press(*keys)
    assert "RESULT SO FAR" not in player.text()
    player.press("H", "Return")
    assert player.unit("Men").count() == 20 - slain


def test_a_winner_restrains_on_the_generals_leadership_if_he_is_near(player):
    open_fight(player, clash([regiment("Boyz"), hero("Lord", ld=10)], [regiment("Warriors")]))
    player.press("2", "0", "B")
    assert "10 or less" not in player.text()
    player.click('Boyz: General within 12"')
    assert "10 or less" in player.text()


@pytest.mark.parametrize("ogres_charge", [True, False])
def test_only_ogres_who_charged_are_asked_how_far(player, ogres_charge):
    sides = [troops("ogre-kingdoms", "Bulls", models=3, w=3)], [unit("Men", 20)]
    open_fight(player, clash(*(sides if ogres_charge else reversed(sides))))
    asked = [box.text() for box in player.front.findChildren(QCheckBox) if box.isVisible()]
    assert any("charge at least" in text for text in asked) == ogres_charge

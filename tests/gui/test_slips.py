"""Things that players do in a hurry, and that must not cost them a result."""

import pytest
from armies import battle, hero, machine, part, unit
from volleys import roll

from engine.army.roster import Roster
from engine.game.actions import characters, charges, combats, states
from engine.game.state.unit_state import Place
from engine.game.turn import Phase
from engine.terms import Armour, UnitType


def archers(player, *theirs, phase=Phase.SHOOTING):
    return player.launch(battle([unit("Archers", 8, "bow")], theirs or [unit("Mob", 3)], phase))


@pytest.mark.parametrize(("typed", "inches"), [("12,5", 12.5), ("12.5", 12.5), ("50", 48)])
def test_a_guess_as_it_is_typed(player, typed, inches):
    player.launch(battle([machine("Cannon", "cannon")], [unit("Mob")]))
    player.click_card("Guess weapons", "Guess")
    player.press("Tab")
    player.enter(typed)
    assert player.unit("Cannon").guess.inches == inches


def shot_at_the_mob(player, *counts):
    archers(player, unit("Mob", 30, save=5)).click_row("Archers")
    player.press("S")
    return roll(player, *counts)


def test_a_stray_range_key_sets_the_dice_aside_until_it_is_put_right(player):
    shot_at_the_mob(player, 5, 3).press("L")
    assert "Roll 8 dice to hit: 5+" in player.text()
    assert "Set aside" in player.find("The dice").text()
    player.press("H", "N", "S")
    assert "Set aside" not in player.find("The dice").text()
    roll(player, 1).press("Return")
    assert player.unit("Mob").models == 28


def test_dice_that_were_set_aside_go_when_the_roll_is_given_again(player):
    shot_at_the_mob(player, 5, 3).press("L")
    roll(player, 5)
    assert "Roll 5 dice to wound" in player.text()
    assert "Set aside" not in player.find("The dice").text()


def test_esc_asks_about_dice_that_are_set_aside(player):
    shot_at_the_mob(player, 5).press("L", "Esc")
    assert player.front.windowTitle() == "Throw away these dice?"


def test_the_app_does_not_roll_in_place_of_dice_that_were_typed(player):
    shot_at_the_mob(player, 5).press("R")
    rolled = player.find("The dice").text()
    player.press("L")
    assert "Roll 8 dice to hit: 5+" in player.text()
    player.press("S")
    assert player.find("The dice").text() == rolled


def test_the_app_does_not_roll_on_after_dice_are_typed_again(player):
    shot_at_the_mob(player, 5).press("R", "L")
    assert "Roll 4 dice to wound" in roll(player, 4).text()


def test_a_click_on_the_board_keeps_dice_that_are_set_aside(player):
    shot_at_the_mob(player, 5, 3).press("L")
    player.click_row("Mob")
    player.press("S")
    assert "Roll 3 dice to save" in player.text()


def test_back_takes_one_roll_from_those_that_are_set_aside(player):
    shot_at_the_mob(player, 5, 3).press("L", "Alt+Left", "S")
    assert "Roll 5 dice to wound" in player.text()


def test_a_distance_of_two_digits_is_typed_after_the_last_die(player):
    shot_at_the_mob(player, 5, 3, 1).click("Distance")
    player.type(20)
    assert "Roll 8 dice to hit: 5+" in player.text()


def test_a_number_of_two_digits_fire_after_the_app_has_rolled(player):
    player.launch(battle([unit("Archers", 10, "bow")], [unit("Mob", 30)])).click_row("Archers")
    player.press("S", "R", "F", "8", "F", "1", "0", "Return")
    assert player.game.log[-1].salvos[0].shots == 10


def test_a_range_key_clears_a_distance_that_it_contradicts(player):
    shot_at_the_mob(player).click("Distance")
    player.type(5)
    player.press("S")
    assert player.find("Distance").value() == 5
    player.press("L")
    assert player.find("Distance").value() == 0


def test_typing_replaces_the_figure_in_the_first_field(player):
    archers(player).press("Ctrl+E")
    player.enter(1)
    assert player.game.armies[0].quarters == 1
    player.press("N")
    assert player.front.windowTitle() == "Print"


def test_a_charge_waits_for_its_ending_when_the_phase_is_skipped(player):
    game = battle([unit("Knights")], [unit("Mob")], Phase.MOVEMENT)
    player.launch(charges.declare(game, "0:Knights", "1:Mob")).press("G", "N")
    player.click_card("Mob", "Hold", "Still to do")
    player.click_card("Knights", "Contact", "Still to do")
    assert "Against Mob" in player.reads("Knights", "Still to do")


def test_rallies_and_returns_wait_when_the_phase_is_skipped(player):
    game = battle([unit("Archers"), unit("Knights")], [unit("Mob")], Phase.START)
    game = states.set_place(states.set_fleeing(game, "0:Archers"), "0:Knights", Place.OFF_TABLE)
    player.launch(game).press("G")
    player.click_card("Knights", "Comes back", "Still to do")
    player.answer("Archers: rally test", "Failed")
    assert "Moved" in player.reads("Knights")
    assert not player.to_do()


def test_keys_act_on_the_duty_that_has_the_focus(player):
    player.launch(battle([unit("Bows", 5, "bow"), unit("Slings", 5, "sling")], [unit("Mob")]))
    player.click_card("Bows")
    player.click_card("Slings", where="Still to do")
    player.press("X")
    assert "Does nothing" in player.reads("Slings")
    assert not player.unit("Bows").actions


def test_a_character_with_a_machine_has_a_shot_of_his_own(player):
    game = battle([machine("Cannon", "cannon"), hero("Engineer", "handgun")], [unit("Mob")])
    player.launch(characters.join(game, "0:Engineer", "0:Cannon"))
    player.click_card("Engineer", "Shoot")
    player.press("1", "K", "1", "Return")
    assert player.game.log[-1].shooter == "0:Engineer"
    assert "Has shot" in player.reads("Engineer")
    player.click_card("Cannon", "Shoot")
    player.press("1")
    assert player.find("Next").isEnabled()


def test_the_tenth_target_has_a_key(player):
    archers(player, *(unit(f"Mob {n}") for n in range(1, 12))).click_card("Archers", "Shoot")
    player.press("C")
    assert "Archers at Mob 10" in player.text()


def test_the_target_page_says_why_the_unit_may_not_shoot_at_all(player):
    archers(player).click_card("Archers")
    player.press("Shift+M", "S")
    assert player.find("Why it may not shoot").text() == (
        '<b>Archers marched or reformed.</b> <a href="marched">The rule</a>'
    )


def test_a_detachment_is_offered_when_its_parent_is_charged(player):
    theirs = [unit("Spears"), unit("Guns", 5, "handgun", parent="Spears")]
    archers(player, *theirs, phase=Phase.MOVEMENT).click_card("Archers")
    player.press("C", "1")
    player.answer("Spears", "Guns shoots in support")
    assert "Guns at Archers: out of sequence" in player.text()


def test_catching_up_can_clear_old_combats_and_flights(player):
    game = battle([unit("Spears"), unit("Archers")], [unit("Mob")])
    player.launch(states.set_fleeing(combats.engage(game, "0:Spears", "1:Mob"), "0:Archers"))
    player.press("Ctrl+G")
    player.click("Nobody is engaged or fleeing any more")
    player.click("Catch up")
    assert not any(each.fleeing or each.combat for each in player.game.units.values())


def test_a_run_of_losses_is_one_entry(player):
    archers(player).click_card("Mob")
    player.press("-", "-")
    assert [card.spoken for card in player.find("Log").cards] == [
        "Mob. Round 1. Lost 2 models (enemy)."
    ]


def test_enter_presses_the_welcome_screens_button(player):
    player.launch().press("Return")
    assert player.front.windowTitle() == "New game"


def knights(player):
    riders = unit("Knights", type=UnitType.CAVALRY, armour=[Armour.SHIELD], mount=part(m=8))
    return player.launch(Roster("Band", (riders, unit("Bows"))))


def test_barding_counts_when_it_is_written_on_the_steed(player):
    knights(player).fill("Mount armour", "bard")
    assert "4+ save" in player.reads("Knights")
    assert player.find("Move").text() == "7 (worked out)"


def test_a_mistyped_name_stays_marked(player):
    knights(player).fill("Unit armour", "Xevy armour")
    player.press("Ctrl+Down", "Ctrl+Up")
    assert "Not applied" in player.reads("Xevy armour")
    assert "1 thing to check" in player.find("Review").text()
    assert "Did you mean Heavy armour?" in player.text()
    assert player.find("Unit armour").property("kind") == "doubted"
    player.fill("Unit armour", "heavy")
    assert player.reads("Knights").endswith("4+ save")
    assert "to check" not in player.find("Review").text().replace("Nothing to check", "")


def test_a_name_of_the_players_own_is_asked_about_once(player):
    knights(player).fill("Unit items", "Qat's eye")
    player.click("Unknown name is right")
    player.fill("Unit T", 4)
    assert player.find("Review").text().endswith("1 rule not applied.")
    assert player.reads("Knights").endswith("1 not applied")
    assert player.find("Unit items").property("kind") == ""


def test_things_joined_by_and_are_each_applied(player):
    knights(player).fill("Unit armour", "")
    player.fill("Unit weapons", "lance & shield")
    (typed,) = player.library.saved_rosters()[0].units[:1]
    assert ([rule.name for rule in typed.main.rules], typed.main.armour) == (["Lance"], {"shield"})


def test_undo_leaves_the_focus_in_its_field(player):
    knights(player).fill("Unit T", 5)
    player.press("Ctrl+Z")
    assert player.front.focusWidget() is player.find("Unit T")

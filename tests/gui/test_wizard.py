from threading import Event, current_thread, main_thread
from time import sleep

import pytest
from armies import battle, hero, listed, part, unit, weapon
from PySide6.QtWidgets import QLineEdit
from volleys import aim_at, fire, odds, roll, scores, target_rows, type_casualties, wait_until
from wizard import aim, logged, shoot

from engine.army.unit import ListedRule
from engine.dice.abandoning import stop_if_abandoned
from engine.game.actions import characters, charges, losses, states
from engine.game.log.volley import Occasion
from engine.game.log.wounds import Cause
from engine.game.state.unit_state import TurnAction
from engine.game.turn import Phase
from engine.rules.core import Core
from engine.rules.effects import Effect, Reroll
from engine.rules.rule import RuleKind
from engine.shooting.shot import direct_hits
from engine.terms import Band, Size, Stat
from engine.value import replace
from gui.dice.panel import DicePanel
from gui.shooting import entry


def armies(phase=Phase.SHOOTING, archers=None):
    ours = [archers or unit("Archers", 10, "bow")]
    giant = unit("Giant", 1, t=5, w=6, size=Size.LARGE, points=200)
    theirs = [unit("Mob", 20, "bow"), hero("Hexer"), giant, unit("Ghost", t="")]
    return battle(ours, [*theirs, unit("Guard", 20, save=5)], phase)


def at(player, target, game=None):
    return aim(player.launch(game or armies()), "Archers", target)


def test_a_new_volley_with_every_roll_typed_takes_eight_inputs_at_most(player):
    player.launch(armies()).click_card("Archers", "Shoot")
    aim_at(player, "Guard").press("L")
    roll(player, 5, 3, 1).press("Return")
    assert player.unit("Guard").models == 18
    assert player.inputs <= 8


def test_fire_divided_between_two_targets_takes_fourteen_inputs_at_most(player):
    at(player, "Guard").press("D")
    aim_at(player, "Giant")
    assert "must fire at one target" in player.find("Why it may not shoot").text()
    player.press("E")
    assert player.find("Where the shot goes").text() == "At Guard"
    assert roll(player, 3, 2, 1).find("Where the shot goes").text() == "At Giant"
    roll(player, 4, 1).press("Return")
    assert (player.unit("Guard").models, player.unit("Giant").wounds()) == (19, 5)
    assert player.inputs == 11


def test_the_wizard_grows_to_fit_divided_fire_unless_it_was_made_shorter(player):
    usual = at(player, "Guard").front.height()
    player.press("D")
    aim_at(player, "Giant").press("E", "B")
    wait_until(lambda: player.front.height() > usual)
    assert player.front.frameGeometry().bottom() <= player.front.screen().geometry().bottom()
    player.front.resize(player.front.width(), 400)
    player.idle()
    player.idle()
    assert player.front.height() == 400


def test_backspace_takes_back_the_last_roll_too(player):
    roll(at(player, "Mob"), 3, 2).press("Backspace")
    roll(player, 1).press("Return")
    assert player.unit("Mob").models == 19


def test_the_wizard_widens_with_the_text(player):
    player.launch(armies()).press("Ctrl+-", "Ctrl+-")
    smaller = shoot(player, "Archers").front.width()
    player.press("Esc", "Ctrl+=", "Ctrl+=")
    player.idle()
    assert shoot(player, "Archers").front.width() > smaller


def test_a_distance_that_is_cleared_stays_cleared(player):
    at(player, "Guard").fill("Distance", 20)
    player.fill("Distance", 0)
    player.press("S")
    assert (player.find("Distance").value(), scores(player)[0]) == (0, "4+")


def test_a_volley_by_mouse_alone(player):
    player.launch(armies()).click_card("Archers", "Shoot")
    player.click_row("Guard")
    for name in ('Long 24"', "Count: 4", "Count: 1", "Not saved", "Next"):
        player.click(name)
    assert player.unit("Guard").models == 19


def test_distances_settle_the_range_and_the_nearest_target(player):
    at(player, "Mob").fill("Distance", "12.5")
    assert scores(player)[0] == "5+"
    player.press("D")
    aim_at(player, "Giant").fill("Distance to Giant", 9)
    assert player.find("Giant is the nearest of them").isChecked()


def test_escape_asks_before_it_throws_dice_away(player):
    at(player, "Mob").press("M", "Esc")
    assert player.front is player.window
    roll(aim(player, "Archers", "Mob"), 5).press("Esc")
    player.press("Esc")
    assert "Roll 5 dice to wound" in player.text()
    player.press("Esc")
    player.click("Throw them away")
    assert (player.front, player.game) == (player.window, armies())


def test_the_shooters_pace_is_set_in_the_wizard_and_kept_with_the_volley(player):
    at(player, "Mob").press("A")
    assert "marched" in player.find("Why it may not shoot").text()
    player.press("M", "K", "1", "Return")
    assert player.unit("Archers").actions == {TurnAction.MOVED, TurnAction.SHOT}
    player.press("Ctrl+Z")
    assert player.game == armies()


@pytest.mark.parametrize(
    ("figures", "target", "dice"),
    [
        ({"frontage": 8}, "Mob", 8),
        ({}, "Mob", 10),
        ({"frontage": 8}, "Giant", 24),
        ({"rules": [Core.SKIRMISHERS]}, "Mob", 24),
    ],
)
def test_those_who_can_fire_do(player, figures, target, dice):
    at(player, target, armies(archers=unit("Archers", 24, "bow", **figures)))
    assert f"Roll {dice} dice to hit" in player.text()


def test_how_many_fire_is_remembered(player):
    at(player, "Mob").press("F", "6", "K", "Return", "Shift+G")
    assert "Roll 6 dice to hit" in aim(player, "Archers", "Mob").text()


def test_a_target_keeps_its_key_and_shows_that_it_is_fleeing(player):
    before = target_rows(shoot(player.launch(armies()), "Archers"))
    game = states.set_fleeing(losses.destroy(armies(), "1:Mob", Cause.CORRECTION), "1:Giant")
    after = target_rows(shoot(player.launch(game), "Archers"))
    assert after["Giant"][:2] == [before["Giant"][0], "Giant · fleeing"]


def test_nothing_is_asked_that_has_one_answer(player):
    shoot(player.launch(battle([hero("Captain", "pistol")], [unit("Mob")])), "Captain")
    assert "of 1 fire" not in player.text()
    player.click("Miss")
    assert player.find("Result").text() == "No casualties"


def test_a_single_die_has_no_field_for_its_face(player):
    shoot(player.launch(battle([hero("Captain", "pistol")], [unit("Mob")])), "Captain")
    assert not player.front.findChild(DicePanel).findChildren(QLineEdit)
    player.press("5")
    assert "Press 1 for Hit or 0 for Miss" in player.text()
    player.press("1", "1", "Return")
    assert player.game.log[-1].harm[0].slain == 1


def test_a_model_of_several_wounds_is_weighed_and_reported_in_wounds(player):
    shoot(
        player.launch(battle([unit("Bows", 4, "bow")], [unit("Ogres", 3, w=3), unit("Mob")])),
        "Bows",
    )
    wait_until(lambda: target_rows(player)["Mob"][-1])
    expected = [row[-1].split(" · ")[0] for row in target_rows(player).values()]
    assert expected == ["1.0 wounds", "1.0 slain"]
    roll(aim_at(player, "Ogres"), 2, 2)
    assert "Ogres: 3/3 left, and one has lost 2 wounds." in player.text()


def test_overruling_and_adjusting_are_logged(player):
    at(player, "Mob").press("A", "V")
    player.click("Wound: easier")
    assert scores(player)[1] == "3+"
    player.press("K", "Return")
    assert "Overruled: Archers marched or reformed" in logged(player)
    assert "Scores adjusted by the players" in logged(player)


def test_a_count_that_is_impossible_is_not_taken(player):
    at(player, "Mob").type(17)
    assert "Type a number from 0 to 10." in player.text()
    player.type(10)
    assert "Roll 10 dice to wound" in player.text()


def test_going_back_keeps_the_dice_that_were_rolled(player):
    at(player, "Mob").press("R")
    first = player.find("The dice").text()
    player.press("Alt+Left", "R")
    assert "Hit 4+" in first
    assert player.find("The dice").text() == first


def test_a_change_keeps_only_the_dice_that_it_leaves_alone(player):
    roll(at(player, "Guard"), 5).click("Wound: easier")
    assert "Roll 5 dice to wound: 3+" in player.text()
    player.type(2)
    player.press("Backspace", "L")
    assert "Roll 10 dice to hit: 5+" in player.text()


def test_splitting_a_volley_keeps_its_total(player):
    at(player, "Mob", armies(archers=unit("Archers", 8, "bow"))).press("B", "F", "3", "Return")
    roll(player, 2, 4)
    assert "Roll 6 dice to wound" in player.text()
    roll(player, 1).press("Return")
    salvos = player.game.log[-1].salvos
    assert [(s.models, s.band) for s in salvos] == [(3, Band.SHORT), (5, Band.LONG)]


def test_a_lone_characters_neighbours_are_asked_for_once_and_closest_every_time(player):
    at(player, "Hexer").click("Mob")
    assert not player.find("Next").isEnabled()
    player.press("X", "K", "Return", "Shift+G")
    assert player.unit("Hexer").near == ("1:Mob",)
    entry.shoot_again(player.window.view.session, player.unit("Archers"))
    player.wait()
    assert not player.find("Hexer is the closest legal target").isChecked()
    assert not player.find("Next").isEnabled()


def test_a_missing_figure_is_asked_for_and_kept(player):
    at(player, "Ghost")
    assert "The list gives no Toughness for Ghost" in player.text()
    player.enter(4)
    assert scores(player)[1] == "5+"
    player.press("K", "Return")
    assert player.unit("Ghost").entry.figure(Stat.T) == 4


def test_poison_and_rerolled_ones_are_counted(player):
    effects = (Effect(poison_on=5, reroll=frozenset({Reroll.ONES_TO_HIT})),)
    roll(at(player, "Mob", armies(archers=unit("Archers", 9, weapon("bow", effects=effects)))), 5)
    assert "How many dice show a 5 or 6?" in player.text()
    assert "How many dice show a 1?" in roll(player, 2).text()
    assert "Reroll 3 dice to hit: 4+" in roll(player, 3).text()
    assert "Roll 4 dice to wound" in roll(player, 2, 1).text()


def test_a_champion_and_a_joined_character_shoot_with_their_own_skill(player):
    archers = unit("Archers", 10, "bow", champion=part("Marksman", bs=4))
    game = battle([archers, hero("Captain", "pistol", bs=5)], [unit("Mob", 20)])
    at(player, "Mob", characters.join(game, "0:Captain", "0:Archers"))
    assert scores(player)[0] == "4+ / 3+ / 2+"
    player.press("L")
    assert scores(player)[0] == "5+ / 4+"


def test_a_long_rifle_picks_out_a_champion(player):
    game = battle([hero("Sniper", "long-rifle")], [unit("Mob", champion=part("Boss"))])
    shoot(player.launch(game), "Sniper").choose("Pick out", "Boss")
    assert "picked out" in player.find("Hit: reasons").text()
    for name in ("Hit", "Wound", "Next"):
        player.click(name)
    assert player.unit("Mob").champion_slain


def test_single_and_multiple_shots_are_compared(player):
    at(player, "Mob", armies(archers=unit("Archers", 9, "repeater-crossbow")))
    assert "Single shots slay 2.25; multiple shots, 3.00" in odds(player)
    player.press("U")
    assert "Roll 18 dice to hit: 5+" in player.text()


def test_targets_are_compared_by_expected_points(player):
    shoot(player.launch(armies()), "Archers")
    wait_until(lambda: target_rows(player)["Mob"][-1] == "2.5 slain · 12 pts")
    assert target_rows(player)["Guard"][3:7] == ["4+", "4+", "5+", "–"]
    assert target_rows(player)["Ghost"][-1] == "No T given yet"
    player.press("B")
    assert list(target_rows(player))[:2] == ["Hexer", "Giant"]


def test_no_odds_are_worked_out_when_they_are_off(player, monkeypatch):
    monkeypatch.setattr("engine.wounds.wound_odds.WoundOdds.__init__", None)
    game = armies()
    shoot(player.launch(replace(game, house=replace(game.house, show_odds=False))), "Archers")
    fire(player, "Mob", 4, 2)
    assert (player.unit("Mob").models, player.game.log[-1].expected) == (18, None)


def test_the_window_does_not_wait_for_slow_odds(player, monkeypatch):
    started, given_up = Event(), Event()

    def endless(*_):
        away = current_thread() is not main_thread()
        try:
            while True:
                if away:
                    started.set()
                stop_if_abandoned()
                sleep(0.001)
        finally:
            if away:
                given_up.set()

    for module in ("gui.shooting.odds_view", "engine.shooting.volley"):
        monkeypatch.setattr(f"{module}.odds_of", endless)
    at(player, "Mob")
    assert player.find("The odds").text() == "Working out the odds…"
    wait_until(started.is_set)
    roll(player, 4, 2).press("Return")
    assert player.unit("Mob").models == 18
    assert given_up.wait(5)


def test_a_charger_who_is_too_close_cannot_be_shot(player):
    player.launch(charges.declare(armies(Phase.MOVEMENT), "0:Archers", "1:Mob"))
    shoot(player, "Mob", Occasion.STAND_AND_SHOOT).fill("Distance", 4)
    assert "too close" in player.find("Why it may not shoot").text()
    player.click('Archers starts within 4"')
    assert player.find("Next").isEnabled()


def test_any_unit_can_shoot_at_a_charger_with_or_without_the_penalty(player):
    player.launch(charges.declare(armies(Phase.MOVEMENT), "0:Archers", "1:Giant"))
    assert scores(shoot(player, "Mob", Occasion.OUT_OF_SEQUENCE))[0] == "5+"
    player.press("P")
    assert scores(player)[0] == "4+"
    type_casualties(player, "Archers", 1)
    assert player.game.log[-1].occasion is Occasion.OUT_OF_SEQUENCE


def test_hits_at_a_strength(player):
    session = player.launch(armies(Phase.MAGIC)).window.view.session
    entry.open_wizard(session, direct_hits(0, "1:Mob", 7, weapon("bow", strength=5)))
    player.wait()
    assert "Roll 7 dice to wound: 2+" in player.text()
    assert "Mob must test for panic" in roll(player, 5).text()


def secret(name, *effects, **more):
    rule = listed(name, *effects)
    return replace(rule, meaning=replace(rule.meaning, kind=RuleKind.ITEM, **more))


def test_a_secret_ward_shows_only_when_a_wound_reaches_it(player):
    game = battle(
        [unit("Archers", 10, "bow")],
        [hero("Hexer", rules=[secret("Amulet", Effect(ward=4))]), hero("Twin")],
    )
    shoot(player.launch(game), "Archers")
    wait_until(lambda: target_rows(player)["Hexer"][-1])
    assert target_rows(player)["Hexer"][2:] == target_rows(player)["Twin"][2:]
    roll(aim_at(player, "Hexer"), 3, 0)
    assert "Hidden items are not counted." in player.text()
    assert "Amulet" not in player.text()
    player.press("Return")
    assert "Amulet" not in repr(player.game.log) + repr(player.unit("Hexer").revealed)
    player.press("Ctrl+Z")
    roll(aim(player, "Archers", "Hexer"), 3, 2)
    assert (scores(player)[3], "Amulet" in player.find("Ward: reasons").text()) == ("4+", True)
    odds(player)
    assert "Amulet" in player.find("What the odds count").text()
    roll(player, 1).press("Return")
    assert player.unit("Hexer").revealed == {"Amulet"}


def test_a_secret_that_changes_the_first_roll_is_not_shown_for_aiming_alone(player):
    incense = secret("Incense", Effect(to_hit=-1, incoming=True))
    at(player, "Mob", battle([unit("Archers", 10, "bow")], [unit("Mob", rules=[incense])]))
    assert "Incense" not in player.text()
    assert "Roll 10 dice to hit: 4+" in player.text()
    player.type(5)
    assert "Roll 10 dice to hit: 5+" in player.text()
    assert "Incense has come to light" in player.text()


def test_a_rule_that_is_not_applied_is_named_in_the_wizard_and_the_log(player):
    odd = ListedRule("Gift of the Moon", is_mentioned=True)
    shoot(
        player.launch(
            battle([unit("Archers", 10, "bow")], [unit("Mob", rules=[odd]), unit("Plain")])
        ),
        "Archers",
    )
    assert target_rows(player)["Mob"][1] == "Mob *"
    assert "Gift of the Moon" in aim_at(player, "Mob").find("Not applied").text()
    roll(player, 0).press("Return")
    assert "Not applied: Gift of the Moon" in logged(player)


def test_a_refusal_links_to_its_rule(player):
    at(player, "Mob").press("A")
    player.find("Why it may not shoot").setFocus()
    player.press("Tab", "Return")
    assert "Unconfirmed. That a reform counts" in player.find("The rule").toPlainText()


def test_the_calculator_takes_typed_figures_or_a_unit_from_a_roster(player):
    player.library.add(armies().roster(1))
    player.launch().press("Ctrl+K")
    player.choose("Armour save", "5+")
    assert "Expect 1.7 slain" in odds(player)
    player.choose("Target", "Giant")
    assert scores(player) == ("3+", "6+", "–", "–")


def test_digits_are_no_dice_while_the_volley_is_refused(player):
    at(player, "Guard").press("D")
    aim_at(player, "Giant").press("3", "1", "E")
    assert "Roll 5 dice to hit" in player.text()

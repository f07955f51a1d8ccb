"""The app works ahead in a pause, and none of that work may show in the game."""

import pytest
from armies import battle, unit
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTreeWidget
from volleys import aim_at, roll, scores, target_rows, wait_until

from engine.game.state.game import HouseRules
from engine.game.turn import Phase
from engine.value import replace
from gui.session.session import Session
from gui.shooting.dialog import ShootingWizard
from gui.shooting.firing_rows import FiringRows


@pytest.fixture
def table(player):
    ours = [unit("Archers", 10, "bow"), unit("Gunners", 4, "handgun")]
    player.launch(battle(ours, [unit("Mob", 40), unit("Guard", 40, t=4, save=5)]))
    pause(player).click_row("Archers")
    return player


def pause(player):
    QTest.qWait(200)
    player.wait()
    return player


def test_a_page_that_was_got_ready_for_one_target_serves_another(table):
    table.press("S")
    rows = pause(table).front.findChild(FiringRows)
    assert rows
    aim_at(table, "Guard")
    assert rows.isVisible()
    assert scores(table)[:3] == ("4+", "5+", "5+")
    roll(table, 4, 3, 1).press("Return")
    assert (table.unit("Mob").models, table.unit("Guard").models) == (40, 38)


def test_the_targets_are_listed_before_the_wizard_opens(table):
    wizard = pause(table).window.findChild(ShootingWizard)
    listed = wizard.findChild(QTreeWidget).topLevelItem(0)
    assert listed.text(1) == "Mob"
    table.press("S")
    assert table.find("Targets").topLevelItem(0) is listed


def test_targets_that_were_listed_for_one_shooter_do_not_serve_another(table):
    pause(table).press("Down", "S")
    wait_until(lambda: target_rows(table)["Mob"][4])
    assert target_rows(table)["Mob"][4] == "3+"


def test_no_second_wizard_is_built_behind_one_that_was_opened_at_once(table):
    table.press("Down", "S")
    assert len(pause(table).window.findChildren(ShootingWizard)) == 1


def test_targets_that_were_listed_before_a_change_are_listed_again(table):
    table.click_row("Mob")
    table.press("-")
    table.click_row("Archers")
    pause(table).press("Ctrl+Z", "S")
    assert target_rows(table)["Mob"][2] == "40/40"


@pytest.mark.parametrize(("ours", "theirs"), [({"bs": ""}, {}), ({}, {"t": ""})])
def test_a_question_on_the_hidden_page_does_not_take_the_targets_key(player, ours, theirs):
    game = battle([unit("Archers", 10, "bow", **ours)], [unit("Mob", **theirs), unit("Guard")])
    player.launch(game).click_row("Archers")
    player.press("S")
    pause(player).press("2")
    assert player.find("Who shoots").text() == "Archers at Guard"
    assert ("gives no Ballistic Skill" in player.text()) == bool(ours)


def test_nothing_of_one_volley_reaches_the_next(table):
    table.press("S")
    first = table.front
    aim_at(table, "Guard").press("L", "H")
    assert scores(table)[0] != "4+"
    table.press("Esc")
    pause(table).click_row("Gunners")
    table.press("S")
    assert table.front is not first
    assert scores(aim_at(pause(table), "Mob"))[:2] == ("4+", "3+")


@pytest.mark.parametrize("odds", [True, False])
def test_a_result_that_is_read_and_then_corrected_is_recorded_as_corrected(table, odds):
    table.launch(replace(table.game, house=HouseRules(show_odds=odds))).click_row("Archers")
    table.press("S")
    pause(roll(aim_at(table, "Mob"), 4, 3))
    assert table.unit("Mob").models == 40
    table.press("Alt+Left")
    roll(table, 1).press("Return")
    assert table.unit("Mob").models == 39
    assert table.launch().unit("Mob").models == 39


def test_the_next_phase_is_neither_saved_early_nor_blind_to_a_late_change(table, monkeypatch):
    prepared, prepare = [], Session.prepare
    monkeypatch.setattr(Session, "prepare", lambda *args: prepared.append(prepare(*args)))
    pause(table.launch())
    assert prepared
    assert table.launch().game.turn.phase is Phase.SHOOTING
    pause(table).click_row("Mob")
    table.press("-", "N")
    assert (table.game.turn.side, table.unit("Mob").models) == (1, 39)


def test_used_wizards_do_not_pile_up(table):
    for _ in range(3):
        table.press("S", "Esc")
    assert len(pause(table).window.findChildren(ShootingWizard)) == 1

"""The latest state of a game is the one that opens, and any earlier one can be had."""

import json
import shutil
from pathlib import Path

import pytest
from armies import battle, unit
from saved_games import game, lose_one, path_of, stored

from engine.army.roster import Roster
from engine.game.turn import Phase
from engine.opening import open_file
from engine.storage import codec
from engine.storage.migrations import FORMAT_VERSION
from engine.value import replace

FORMAT_1 = Path(__file__).parents[1] / "formats" / "1.qgame"
NAME = "Ours v Theirs"


def cut_short(path):
    path.write_bytes(damaged := path.read_bytes()[:300])
    return damaged


def set_aside(player):
    return [each.read_bytes() for each in player.library.damaged.iterdir()]


def open_again(player, path):
    player.launch().press("Ctrl+O")
    player.give_path(path)


def test_undo_and_redo_survive_a_restart(player):
    start = battle([unit("Archers")], [unit("Mob", 80)], Phase.COMBAT)
    lose_one(player.launch(start))
    player.press(*["-"] * 54, "Ctrl+Z")
    player.launch().press("Ctrl+Y")
    assert player.unit("Mob").models == 25
    player.launch().press(*["Ctrl+Z"] * 55)
    assert player.game == start


def test_a_damaged_save_is_recovered_to_its_last_action_whatever_is_pressed(player):
    player.launch(game()).press("N")
    lose_one(player)
    latest, path = player.game, path_of(player)
    player.quit()
    damaged = cut_short(path)
    assert "recovered to its last good action" in player.launch().text()
    player.press("Esc")
    assert stored(player) == [player.game] == [latest]
    assert set_aside(player) == [damaged]
    player.press("Ctrl+Z")
    assert player.unit("Mob").models == 20


def test_with_its_history_damaged_too_it_is_recovered_from_the_turn(player):
    player.launch(game()).press("N")
    at_the_turn, path = player.game, path_of(player)
    lose_one(player)
    lose_one(player.launch())  # a restart must not move the turn's backup on
    player.quit()
    cut_short(path)
    cut_short(player.library.history_of(path))
    assert "undo history is damaged" in player.launch().text()
    player.press("Esc")
    assert "Any later play is lost" in player.text()
    assert player.game == at_the_turn
    assert len(set_aside(player)) == 2


def test_saved_games_goes_back_to_any_turn_and_keeps_the_latest(player):
    player.launch(game()).press("N")
    at_the_turn = player.game
    lose_one(player)
    player.press(*["N"] * 6)
    latest = player.game
    player.press("Ctrl+Shift+O")
    player.click_card(NAME, "turns")
    player.pick("Round 1 · Theirs")
    assert player.game == replace(at_the_turn, name=f"{NAME}, from Round 1 · Theirs")
    assert latest in stored(player)


def test_a_game_of_which_1_0_left_only_backups_is_listed_and_opens(player):
    folder = player.library.backups / "abc123"
    folder.mkdir(parents=True)
    shutil.copy(FORMAT_1, folder / "turn-03.qgame")
    old = open_file(FORMAT_1).content
    player.launch().press("Ctrl+Shift+O")
    assert "Only its backups remain" in player.reads(old.name)
    player.click_card(old.name, "resume")
    assert stored(player) == [player.game] == [old]


def test_opening_a_file_again_offers_the_later_play(player, tmp_path):
    sent = tmp_path / "sent.qgame"
    sent.write_bytes(codec.encode(game()))
    open_again(player, sent)
    lose_one(player)
    open_again(player, sent)
    assert "You have played on" in player.text()
    player.press("Return")
    assert [each.units["1:Mob"].models for each in stored(player)] == [19]

    open_again(player, sent)
    player.click("Open a copy of the file")
    assert player.game == replace(game(), name=f"{NAME} (2)")


def test_a_renamed_game_is_still_known_for_the_files(player, tmp_path):
    sent = tmp_path / "sent.qgame"
    sent.write_bytes(codec.encode(game()))
    player.library.add(replace(game(), name="Final", over=True))
    open_again(player, sent)
    player.press("Return")
    assert player.game.name == "Final"


def test_a_file_that_is_ahead_of_the_saved_game_is_the_one_that_enter_opens(player, tmp_path):
    sent = tmp_path / "sent.qgame"
    sent.write_bytes(codec.encode(replace(game(), over=True)))
    player.library.add(game())
    open_again(player, sent)
    player.press("Return")
    assert player.game.over


def test_a_damaged_roster_is_recovered(player):
    roster = Roster("Band", (unit("Mob"),))
    player.launch(roster).press("Esc")
    [item] = player.library.listing(player.library.rosters)
    cut_short(item.path)
    player.press("Ctrl+R")
    player.click_card(item.path.name, "Recover")
    assert player.library.saved_rosters() == [roster]


@pytest.mark.parametrize("damaged", [b"", b'{"text_scale": 12', b'{"text_scale": 9999}', b"[]"])
def test_damaged_settings_are_set_aside_and_reported(player, data_folder, damaged):
    data_folder.mkdir()
    (data_folder / "settings.json").write_bytes(damaged)
    assert "settings.json" in player.launch().text()
    assert set_aside(player) == [damaged]


def test_the_settings_of_1_0_are_kept_and_given_a_version(player, data_folder):
    data_folder.mkdir()
    (data_folder / "settings.json").write_bytes(old := b'{"last_game":"","paper":"Letter"}')
    player.launch(game())
    assert player.launch().window.preferences.now.paper == "Letter"
    assert json.loads((data_folder / "settings.json").read_bytes())["quarrel"] == FORMAT_VERSION
    assert (data_folder / "format-1" / "settings.json").read_bytes() == old


def test_newer_settings_are_left_alone_and_the_last_game_still_reopens(player, data_folder):
    data_folder.mkdir()
    (data_folder / "settings.json").write_bytes(newer := b'{"quarrel": 99, "record": 1}')
    assert "newer Quarrel" in player.launch(game()).text()
    assert player.launch().game == game()
    assert (data_folder / "settings.json").read_bytes() == newer


def test_what_a_killed_app_left_is_cleared_away(player, qtbot):
    path = path_of(player.launch(game()))
    lock = path.with_name(f".{path.name}.lock")
    strays = [
        path.with_name(f".{path.name}.123.tmp"),
        player.library.backups / path.stem / ".turn-01.qgame.123.tmp",
        path.with_name(".gone.qgame.lock"),
    ]
    for stray in strays:
        stray.write_bytes(lock.read_bytes())
    player.launch()
    qtbot.waitUntil(lambda: not any(stray.exists() for stray in strays))
    assert lock.exists()


def test_a_game_that_1_0_left_in_the_movement_phase_is_listed_as_sound(player):
    old = json.loads((Path(__file__).parents[1] / "formats" / "1.qgame").read_bytes())
    old["game"]["turn"] = {"round": 2, "phase": Phase.MOVEMENT.value, "step": "Rally"}
    player.library.games.mkdir(parents=True)
    (player.library.games / "old.qgame").write_text(json.dumps(old))
    name = old["game"]["name"]
    player.launch().press("Ctrl+Shift+O")
    assert "Round 2" in player.reads(name)
    player.click_card(name, "Resume")
    assert player.game.turn.phase is Phase.MOVEMENT


def test_a_file_is_matched_with_its_own_later_play_before_a_rematch_of_its_name(player, tmp_path):
    lose_one(player.launch(game()))
    file = tmp_path / "sent.qgame"
    file.write_bytes(codec.encode(player.game))
    lose_one(player, "Archers")
    player.launch(game()).window.open_files([file])
    player.wait()
    player.press("Return")
    assert (player.unit("Mob").models, player.unit("Archers").models) == (19, 9)


def test_a_correction_of_models_is_reversible_even_after_a_restart(player):
    lose_one(player.launch(game()))
    player.press("-", "F2")
    player.fill("Models", 2)
    player.click("OK")
    player.launch().click_card("Mob")
    player.press("F2")
    player.fill("Models", 20)
    player.click("OK")
    assert player.reads("Mob") == "Mob 18/20"


def test_damaged_corrections_are_set_aside_and_reported_by_an_import(player):
    player.library.folder.mkdir(parents=True)
    (player.library.folder / "corrections.json").write_text('{"changes": [')
    player.launch(Roster("Band", (unit("Bows"),)), imported=True).idle()
    assert "corrections.json" in player.text()
    assert (player.library.damaged / "corrections.json").read_text() == '{"changes": ['


def test_undo_reaches_steps_that_are_no_longer_in_memory(player):
    start = player.launch(battle([unit("Horde", 50)], [unit("Mob")])).game
    player.click_row("Horde")
    player.press(*["-"] * 40, *["Ctrl+Z"] * 40)
    assert player.game == start
    player.press(*["Ctrl+Y"] * 40)
    assert player.unit("Horde").models == 10

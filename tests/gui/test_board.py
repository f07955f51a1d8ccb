import pytest
from armies import battle, hero, unit
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QWidget,
)

from engine.army.unit import ListedRule
from engine.demo import demo_game
from engine.game.actions import characters, charges
from engine.game.log.wounds import Cause
from engine.game.state.game import Reminder
from engine.game.state.unit_state import Reaction, TurnAction
from engine.game.turn import Phase, Turn
from engine.reports.turns import turn_lines
from engine.rules.core import Core
from engine.rules.rule import Rule, Topic
from engine.value import replace
from gui.dice.target_keys import target_keys
from gui.widgets import theme


def armies(phase=Phase.MOVEMENT):
    ours = [unit("Spears", 20), unit("Swords", 20, rules=[Core.ANIMOSITY]), hero("Captain")]
    fanatic = unit("Whirler", 1, concealed=True, parent="Mob")
    return battle(ours, [unit("Mob", 20), unit("Wolves", 8), fanatic], phase)


def test_several_units_are_marked_at_once(player):
    player.launch(armies()).click_card("Spears")
    player.click_card("Swords", holding=Qt.KeyboardModifier.ControlModifier)
    player.press("Shift+M")
    assert player.unit("Spears").actions == player.unit("Swords").actions == {TurnAction.MARCHED}
    player.press("Ctrl+Z")
    assert player.game == armies()


def test_the_board_works_by_keyboard_alone(player):
    player.launch(armies()).press("Right", "Down", "-", "F", "Left", "End", "J", "2")
    assert (player.unit("Wolves").models, player.unit("Wolves").fleeing) == (7, True)
    assert player.unit("Captain").joined == "0:Swords"


@pytest.mark.parametrize(
    ("phase", "whom", "cause"),
    [
        (Phase.MAGIC, "Mob", Cause.ENEMY),
        (Phase.MAGIC, "Spears", Cause.FRIENDLY),
        (Phase.COMBAT, "Spears", Cause.ENEMY),
        (Phase.START, "Mob", Cause.CORRECTION),
    ],
)
def test_the_cause_of_a_loss_defaults_by_phase(player, phase, whom, cause):
    player.launch(armies(phase)).click_card(whom, "lose main")
    assert player.game.log[-1].cause is cause


def test_a_unit_grows_past_its_starting_size(player):
    player.launch(armies()).click_card("Wolves", "gain main")
    assert player.reads("Wolves").startswith("Wolves 9/8")


def test_a_raised_unit_is_worth_no_points(player):
    player.launch(armies()).menu("Game", "Raise a unit", "Theirs")
    player.click("Copy from…")
    player.pick("Theirs", "Wolves")
    player.click("OK")
    assert player.unit("Wolves A").entry.points == 0


def test_a_unit_is_corrected_in_the_middle_of_a_game(player):
    player.launch(armies()).click_card("Mob", "lose main")
    player.press("F2")
    player.fill("Unit T", 4)
    player.click("OK")
    assert player.reads("Mob") == "Mob 19/20"
    assert "S 3, T 4, W 1" in player.find("Profile").accessibleDescription()


def test_a_concealed_model_is_off_the_board_until_released(player):
    player.launch(armies()).click_card("Mob")
    assert not player.row("Whirler")
    player.press("V", "1")
    assert player.reads("Whirler").startswith("Whirler 1/1")


def test_concealed_models_are_released_together_and_the_menu_counts_no_others(player):
    hidden = [
        replace(unit("Whirler", 1, concealed=True), id=f"w{n}", parent=parent)
        for n, parent in enumerate(("Rest", "Mob", "Mob"))
    ]
    player.launch(battle([unit("Bows")], [unit("Mob"), unit("Rest"), *hidden])).click_card("Mob")
    player.press("V")
    assert [action.text() for action in player.front.actions()[2:]] == [
        "Whirler\t1",
        "Whirler\t2",
        "All of them\tA",
    ]
    player.press("A")
    assert [player.game.units[f"1:w{n}"].in_play for n in range(3)] == [False, True, True]


@pytest.mark.parametrize("name", ["Captain", "Boss"])
def test_a_menu_leaves_the_rows_that_it_offers_in_sight(player, name):
    player.launch(battle([hero("Captain"), unit("Spears")], [hero("Boss"), unit("Mob")]))
    player.click_card(name)
    player.press("J")
    army = player.window.view.armies[name == "Boss"]
    rows = QRect(army.mapToGlobal(QPoint()), army.size())
    assert not player.front.geometry().intersects(rows)


def test_s_goes_on_to_the_next_shooter(player):
    player.launch(battle([unit("Bows", 5, "bow"), unit("Slings", 5, "sling")], [unit("Mob", 90)]))
    player.click_row("Bows")
    player.press(*["S", "1", "R", "Return"] * 2)
    assert [volley.shooter for volley in player.game.log] == ["0:Bows", "0:Slings"]


def test_a_reaction_takes_the_keys_after_a_test_though_a_reminder_is_above_it(player):
    game = battle([unit("Trolls", 4, rules=["fear"])], [unit("Mob", 20)], Phase.MOVEMENT)
    reminded = replace(game.armies[0], reminders=(Reminder(Phase.MOVEMENT, "Move the barge"),))
    player.launch(game.with_army(0, reminded)).click_row("Trolls")
    player.press("C", "1", "P", "F")
    assert (player.unit("Trolls").fleeing, player.unit("Mob").reaction) == (False, Reaction.FLEE)


def test_a_tests_keys_do_not_reach_the_selected_unit_while_another_question_waits(player):
    player.launch(battle([unit("Bows")], [unit("Mob"), unit("Rest")])).click_row("Mob")
    player.press("Del")
    player.click_row("Rest")
    player.press("N")
    asking = player.game
    assert any("within 4" in player.reads(title, "Still to do") for title in player.to_do())
    player.press("P", "F")
    assert player.game == asking


def test_enter_answers_a_checklist_that_was_ticked_with_the_mouse(player):
    player.launch(battle([unit("Bows")], [unit("Mob"), unit("Rest"), unit("Far")])).click_row("Mob")
    player.press("Del", "N")
    player.click("Rest")
    player.press("Return")
    assert player.to_do() == ["Rest: panic test"]


def test_a_charge_that_is_declared_at_the_start_of_the_turn_asks_for_its_reaction(player):
    player.launch(battle([unit("Spears")], [unit("Mob")], Phase.START)).click_row("Spears")
    player.press("C", "1")
    assert player.to_do() == ["Mob"]


def test_a_checklist_shows_long_names_whole_and_keeps_its_answer_in_sight(player):
    names = [f"Knights of the Knightly Order {n}" for n in range(4)] + list("ABCDEFGH")
    player.launch(battle([unit("Bows")], [unit("Mob"), *map(unit, names)])).click_row("Mob")
    player.press("Del", "N")
    duty = player.duty("Mob: wiped out")
    boxes = duty.findChildren(QCheckBox)
    assert [box.text() for box in boxes] == names
    assert len({box.y() for box in boxes}) == 8
    assert duty.visibleRegion().boundingRect().height() == duty.height()


def test_a_second_charge_does_not_renumber_the_first(player):
    game = battle([unit("Left"), unit("Right")], [unit("Mob"), unit("Rest")], Phase.MOVEMENT)
    game = charges.declare(charges.declare(game, "0:Right", "1:Rest"), "0:Left", "1:Mob")
    player.launch(game)
    assert [player.row(name)[1].states[0].clash for name in ("Right", "Left")] == [1, 2]


def test_fleeing_off_the_table_is_logged(player):
    player.launch(battle([unit("Bows")], [unit("Mob")])).click_row("Mob")
    player.press("F", "Shift+O")
    assert turn_lines(player.game)[0][1] == "Fled the table: Mob."


def test_catching_up_causes_no_panic(player):
    player.launch(armies()).press("Ctrl+G", "3")
    player.choose("Phase", "Shooting")
    player.fill("Mob", 9)
    player.press("Return")
    assert player.game.turn == Turn(3, 0, Phase.SHOOTING)
    assert player.reads("Mob") == "Mob 9/20"
    assert player.find("Victory points").text() == "VP  50 : 0"
    player.press("N")
    assert player.game.turn.side == 1


def test_a_unit_has_the_same_key_to_be_charged_as_to_be_shot(player):
    theirs = [hero("Boss"), unit("Mob"), unit("Wolves")]
    game = characters.join(battle([unit("Spears")], theirs, Phase.MOVEMENT), "1:Boss", "1:Mob")
    player.launch(game).click_row("Spears")
    player.press("C", target_keys(game, 1)["1:Wolves"])
    assert player.unit("Spears").charging == "1:Wolves"


def test_the_windows_size_is_remembered(player):
    player.launch(armies()).window.resize(780, 640)
    player.wait()
    player.window.close()
    assert player.launch().window.size().toTuple() == (780, 640)


def test_the_settings_say_which_margins_this_game_uses(player):
    player.launch(armies()).press("Ctrl+,")
    player.fill("Agreed points", 3000)
    assert any(
        "uses margins of 450, 900 and 1,800" in x.text() for x in player.front.findChildren(QLabel)
    )


def test_colours_and_text_size_are_remembered(player):
    player.launch(armies()).menu("View", "Colours", "Dark")
    player.press("Ctrl+=", "Ctrl+=")
    player.launch()
    assert theme.colours() is theme.DARK
    assert player.window.font().pixelSize() == 17


SCREENS = [
    *(
        [key]
        for key in ("Ctrl+N", "Ctrl+R", "Ctrl+P", "Ctrl+G", "Ctrl+,", "Ctrl+E", "Ctrl+K", "Ctrl+L")
    ),
    *([key] for key in ("F1", "F2", "L", "H", "I", "P", "S")),
    *([], ["T"], ["S", "1"], ["S", "1", "K"], ["S", "1", "Return"], ["S", "1", "R"]),
]


@pytest.mark.parametrize("keys", SCREENS, ids=" ".join)
def test_every_control_is_named_and_no_name_is_taken_for_markup(player, keys):
    game = demo_game()
    for key, each in game.units.items():
        game = game.with_unit(replace(game.units[key], name=f"<img src=x>{each.name}"))
    player.launch(game).click_card("<img src=x>Crossbowmen A")
    player.press(*keys)
    assert (player.front is player.window) == (keys in ([], ["P"]))
    kinds = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)
    for widget in filter(QWidget.isVisible, player.front.findChildren(QWidget)):
        if isinstance(widget, kinds) and not isinstance(widget.parent(), kinds):
            assert widget.accessibleName(), widget
        if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
            assert "<img" not in widget.text()
        assert "<img" not in widget.toolTip()
    assert player.front.minimumSizeHint().width() <= 1366
    assert player.front.minimumSizeHint().height() <= 700


def test_the_result_names_a_rule_that_it_does_not_count(player):
    rule = Rule("Outlaw", touches=frozenset({Topic.SCORE}), reminder="Worth double.")
    boss = hero("Boss", rules=[ListedRule("Outlaw", meaning=rule)])
    player.launch(battle([unit("Spears")], [boss])).click_card("Boss")
    player.press("Del", "Ctrl+E")
    assert "Not applied: Outlaw (Boss). Worth double." in player.text()


def test_a_long_name_hides_no_generals_leadership(player):
    boss = hero("Boss, " + "Lord of Many Lands, " * 4, ld=9, general=True)
    player.launch(battle([unit("Spears")], [unit("Mob", 8), boss])).click_card("Mob")
    player.press("-", "-", "N")
    (box,) = player.duty("Mob: panic test").findChildren(QCheckBox)
    assert " ".join(box.text().split()).endswith("(Ld 9) (G)")
    assert box.sizeHint().width() <= box.width() + 4


def test_an_armys_book_is_changed_in_the_settings(player):
    player.launch(battle([unit("Spears")], [unit("Zombies", 20)])).press("Ctrl+,")
    player.choose("Army book 2", "Vampire Counts")
    player.click("OK")
    player.click_card("Zombies")
    assert player.game.armies[1].book == "vampire-counts"
    assert "Undead" in player.find("Weapons, rules and items").text()


@pytest.mark.parametrize("name", ["Spearmen " * 40, "קשתים " * 40], ids=["long", "right to left"])
def test_a_name_pushes_no_button_off_a_small_screen(player, name):
    game = battle([unit(name, 8, "bow")], [unit("Mob")])
    game = game.with_army(0, replace(game.armies[0], name=name, player=name))
    player.launch(game).window.resize(1280, 680)
    player.click_row(name)
    window = player.window
    assert window.size().toTuple() == (1280, 680)
    for each in filter(QWidget.isVisible, window.view.findChildren(QAbstractButton)):
        assert each.visibleRegion().boundingRect() == each.rect(), each.accessibleName()

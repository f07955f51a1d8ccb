"""What the board shows of each unit, and what it keeps secret."""

import pytest
from armies import battle, hero, machine, unit, weapon
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton, QWidget

from engine.army.unit import ListedRule
from engine.game.actions import characters, charges, combats, states
from engine.game.turn import Phase
from engine.reports.roster_sheet import public_roster_sheet
from engine.rules.conditions import Stats
from engine.rules.effects import Effect
from engine.rules.rule import Rule, RuleKind, Use
from gui.widgets.board_dialog import BoardDialog


def hordes(count=24):
    return battle(*([unit(f"{name} {n}", 20) for n in range(count)] for name in ("Band", "Mob")))


def places(player):
    armies = player.window.view.armies
    return {row.name: army.row_rect(row.key) for army in armies for row in army.rows}


def everything_said(player):
    """In words, or to a screen reader."""
    shown = [w for w in player.window.findChildren(QWidget) if w.isVisible()]
    rows = [row for army in player.window.view.armies for row in army.rows]
    said = [w.accessibleDescription() + w.toolTip() for w in shown]
    return "\n".join([player.text(), *said, *(row.spoken + row.figures for row in rows)])


@pytest.mark.parametrize("size", [(1366, 705), (1280, 680)])
def test_24_units_a_side_fit_a_small_screen(player, size):
    player.launch(hordes()).window.resize(*size)
    player.click_card("Mob 23")
    assert player.window.size().toTuple() == size
    for army in player.window.view.armies:
        assert army.viewport().rect().contains(army.row_rect(army.rows[0].key))
        assert army.viewport().rect().contains(army.row_rect(army.rows[-1].key))


def test_no_row_moves_when_a_unit_gains_a_state(player):
    player.launch(battle([hero("Captain"), unit("Spears"), unit("Bows")], [unit("Mob")]))
    player.window.resize(1366, 705)
    player.wait()
    before = places(player)
    for name, keys in (("Captain", "J 2"), ("Bows", "E 1 M X"), ("Spears", "Del"), ("Mob", "F")):
        player.click_card(name)
        player.press(*keys.split())
    assert "Destroyed" in player.reads("Spears")
    assert places(player) == before


def test_the_units_of_one_combat_or_charge_share_a_number(player):
    game = combats.engage(combats.engage(hordes(4), "0:Band 0", "1:Mob 2"), "0:Band 1", "1:Mob 2")
    player.launch(charges.declare(game, "0:Band 3", "1:Mob 0"))
    rows = (row for army in player.window.view.armies for row in army.rows)
    assert {row.name: state.clash for row in rows for state in row.states if state.clash} == {
        **dict.fromkeys(["Band 0", "Band 1", "Mob 2"], 1),
        **dict.fromkeys(["Band 3", "Mob 0"], 2),
    }


def test_panic_is_warned_of_only_when_it_is_near(player):
    player.launch(hordes(1)).click_card("Mob 0")
    warnings = []
    for _ in range(5):
        player.press("-")
        warnings.append(player.reads("Mob 0").partition(". ")[2])
    assert warnings == ["", "", "2 more for panic", "1 more for panic", "Must test for panic"]


def test_the_card_has_every_parts_profile_and_counts_each_part(player):
    player.launch(battle([machine("Cannon", "cannon", crew=3)], [unit("Mob")]))
    player.click_card("Cannon")
    player.click("Take off a model of the crew")
    assert "Crew 2/3" in player.reads("Cannon")
    profile = player.find("Profile").accessibleDescription()
    assert "T 7, W 3" in profile
    assert "Crew: M 4, WS 3, BS 3, S 3, T 3, W 1, I 3, A 1, Ld 7" in profile
    assert "S10, D3 wounds" in player.find("Weapons, rules and items").text()


def test_a_cards_height_does_not_depend_on_the_card_before_it(player):
    player.launch(battle([machine("Cannon", "cannon"), unit("Pikes"), unit("Bows")], [unit("Mob")]))
    heights = set()
    for before in ("Cannon", "Pikes"):
        player.click_row(before)
        player.click_row("Bows")
        heights.add(player.find("The selected unit").height())
    assert len(heights) == 1


@pytest.mark.parametrize(
    ("phase", "offered"),
    [(Phase.MOVEMENT, {"Charge", "Odds", "Moved", "Marched"}), (Phase.SHOOTING, {"Shoot"})],
)
def test_the_card_offers_what_suits_the_phase(player, phase, offered):
    player.launch(battle([unit("Bows", 5, "bow")], [unit("Mob")], phase)).click_card("Bows")
    buttons = player.find("The selected unit").findChildren(QPushButton)
    assert {b.text() for b in buttons if b.isVisible()} - {"", "More…"} == offered


def test_rows_and_buttons_are_real_to_a_screen_reader(player):
    player.launch(battle([unit("Bows", 5, "bow")], [unit("Mob")]))
    row = QAccessible.queryAccessibleInterface(player.find("Army 1")).child(0)
    assert (row.role(), row.text(QAccessible.Text.Name)) == (
        QAccessible.Role.ListItem,
        "Bows 5/5. May shoot",
    )
    shoot = QAccessible.queryAccessibleInterface(player.find("Shoot"))
    assert shoot.role() == QAccessible.Role.Button
    assert shoot.rect().height() >= 32


def secretive():
    effects = (Effect(ward=4), Effect(armour=2), Effect(stats=Stats(t=3)))
    bow = weapon("longbow", name="Moon Bow")
    items = [
        Rule("Moon Amulet", "amulet", kind=RuleKind.ITEM, effects=effects),
        Rule("Moon Bow", "moon-bow", kind=RuleKind.ITEM, missile=bow),
        Rule("Moon Dust", "dust", kind=RuleKind.ITEM, one_use=Use.DECLARED),
    ]
    boss = hero("Boss", rules=[ListedRule(item.name, meaning=item) for item in items], points=137)
    whirlers = unit("Whirlers", 2, concealed=True, parent="Mob", points=50)
    return battle([unit("Spears")], [boss, unit("Mob", points=72), whirlers, hero("Sneak")])


def test_no_unrevealed_item_or_concealed_model_shows(player):
    player.launch(secretive()).click_card("Mob")
    player.press("Del")
    player.click_card("Boss")
    said = everything_said(player)
    assert "VP  72 : 0" in said
    assert "T 4" in said
    for secret in ("moon", "ward", "t 7", "t7", "5+", "whirlers", "137"):
        assert secret not in said.lower()


def test_an_owner_looks_at_his_items_and_reveals_and_uses_them(player):
    player.launch(secretive()).click_card("Boss", "Items")
    for name in ("Show them", "Reveal Moon Amulet", "Use Moon Dust", "Close"):
        player.click(name)
    said = everything_said(player)
    assert all(known in said for known in ("Moon Amulet", "4+ ward", "T 7", "Save 5+", "1 used"))
    assert "Moon Bow" not in said


def test_using_one_scroll_does_not_reveal_a_second(player):
    wizard = hero("Boss", rules=[ListedRule("Dispel Scroll", count=2)], wizard_level=1)
    player.launch(battle([unit("Bows")], [wizard])).click_card("Boss", "Items")
    for name in ("Show them", "Use Dispel Scroll", "Close"):
        player.click(name)
    assert "1 used" in everything_said(player)
    assert "1 left" not in everything_said(player)
    printed = str(public_roster_sheet(player.game, 1))
    assert ("Dispel Scroll" in printed, "×2" in printed) == (True, False)


def test_open_lists_show_everything(player):
    player.launch(secretive()).press("Ctrl+,")
    player.click("Open lists: no item or concealed model is a secret")
    player.click("OK")
    player.click_card("Boss")
    assert "Moon Bow" in everything_said(player)
    assert "Hidden" in player.reads("Whirlers")


def test_a_hidden_character_keeps_his_row_when_his_unit_is_concealed_again(player):
    game = characters.join(
        states.release(secretive(), "1:Whirlers", "1:Mob"), "1:Sneak", "1:Whirlers"
    )
    player.launch(game).click_card("Whirlers")
    player.press("Shift+H")
    player.click_card("Sneak")
    assert "Whirlers" not in player.reads("Sneak") + player.text()
    player.press("B")
    assert player.unit("Sneak").in_play


def test_an_effect_shows_until_the_turn_ends(player):
    player.launch(hordes(1)).click_card("Mob 0")
    player.press("T")
    player.type("Fog")
    player.choose("Effect 1", "Ward save")
    player.choose("Amount 1", "5+")
    player.click("Add")
    assert "Fog: 5+ ward" in player.reads("Mob 0")
    player.press("G")
    assert "Fog" not in player.reads("Mob 0")


def test_a_dialog_beside_the_board_hears_clicks_and_locks_the_rest(player):
    player.launch(hordes(2)).click_card("Band 0")
    before, clicked = player.game, []
    dialog = BoardDialog(player.window.view, "Pick", side_in_sight=1)
    dialog.unit_clicked.connect(clicked.append)
    dialog.open()
    player.click_row("Band 1")
    player.click_row("Mob 1")
    player.window.activateWindow()
    for key in "-N":
        QTest.keyClick(player.window.windowHandle(), key)
    assert (clicked, player.game) == (["1:Mob 1"], before)
    player.wait()
    player.press("Esc", "-")
    assert player.unit("Band 0").models == 19

"""The shared controls and the palettes."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QTextLayout, qt_set_sequence_auto_mnemonic

from gui.widgets import theme
from gui.widgets.card_list import CardList
from gui.widgets.cards import Card, Line
from gui.widgets.controls import add_action, button, elided, label, literal, pop_up, shorten
from gui.widgets.dialogs import Dialog
from gui.widgets.layouts import row
from gui.widgets.numbers import NumberRow


def test_a_popup_menus_keys_work_without_mnemonics(player):
    chosen = []

    def fill(menu):
        add_action(menu, literal("Salt & Fire"), lambda: chosen.append("name"))
        add_action(menu, "Stand and &flee", lambda: chosen.append("flee"))

    qt_set_sequence_auto_mnemonic(False)  # as on macOS
    try:
        pop_up(player.launch().window, fill, QPoint(9, 9))
        player.press("F")
    finally:
        qt_set_sequence_auto_mnemonic(True)
    assert chosen == ["flee"]


def test_a_right_to_left_name_leaves_the_figures_after_it(qapp):
    layout = QTextLayout(label("קשתים 8 of 12").text())
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    places = [line.cursorToX(layout.text().index(letter))[0] for letter in "ש8o2"]
    assert places == sorted(places)


def test_a_long_name_pushes_no_button_away(player):
    dialog, picked = Dialog(player.launch().window, "Names"), []
    dialog.lay_out(row(elided("Spearmen " * 99), button("Go")), NumberRow("Hits", 3, picked.append))
    dialog.open()
    player.click("Hits: 2")
    assert picked == [2]
    assert dialog.minimumSizeHint().width() < 400


def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("c", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_has_the_contrast_of_wcag_aa(c):
    pairs = [
        *((ink, ground) for ink in (c.text, c.muted, *c.sides) for ground in (c.card, c.window)),
        *zip(c.sides, c.side_grounds, strict=True),
        (c.muted, c.chosen),
        (c.on_accent, c.accent),
        (c.danger, c.danger_ground),
        (c.warning, c.warning_ground),
        (c.good, c.good_ground),
        (c.on_band_muted, c.band),
    ]
    for pair in pairs:
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


def test_a_shortened_name_keeps_the_letter_that_tells_it_from_its_twins():
    names = ("Wolf Riders", "Goblin Wolf Riders", "Goblin Wolf Riders B")
    assert [shorten(name, 12) for name in names] == ["Wolf Riders", "Goblin Wolf…", "Goblin Wo… B"]


def test_a_list_that_is_narrowed_makes_room_for_its_wrapped_text(qtbot):
    listed = CardList("Log")
    qtbot.addWidget(listed)
    listed.resize(600, 400)
    listed.show()
    listed.show_cards([Card("long", (Line("A headline"), Line("Several words. " * 20)))])
    wide = listed.card_rect("long").height()
    listed.resize(200, 400)
    assert listed.card_rect("long").height() > wide

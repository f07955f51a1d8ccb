"""What a row in a list of cards shows, and where each piece of it goes."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics

from gui.widgets.theme import Colours


class Tone(Enum):
    PLAIN = "muted"
    GOOD = "good"
    WARNING = "warning"
    DANGER = "danger"

    def colours(self, palette: Colours) -> tuple[str, str]:
        """The tone's text and background colours."""
        return {
            Tone.PLAIN: (palette.muted, palette.window),
            Tone.GOOD: (palette.good, palette.good_ground),
            Tone.WARNING: (palette.warning, palette.warning_ground),
            Tone.DANGER: (palette.danger, palette.danger_ground),
        }[self]


class Badge(NamedTuple):
    """An icon and a word, so that it can be read without its colour."""

    icon: str
    text: str
    tone: Tone = Tone.PLAIN


class Button(NamedTuple):
    command: str
    text: str = ""  # shown unless there is an icon
    icon: str = ""
    strong: bool = False


GAP = Button("")  # keeps the buttons of several lines in step


class Line(NamedTuple):
    text: str
    readout: str = ""
    buttons: tuple[Button, ...] = ()
    lead: tuple[Button, ...] = ()  # buttons that come before the readout


class Card(NamedTuple):
    key: str
    lines: tuple[Line, ...]  # a title, a line that the badges follow, and any more
    badges: tuple[Badge, ...] = ()
    indented: bool = False
    dimmed: bool = False
    struck_out: bool = False

    @property
    def buttons(self) -> list[Button]:
        return [
            button for line in self.lines for button in line.lead + line.buttons if button.command
        ]

    @property
    def spoken(self) -> str:
        lines = (f"{line.text} {line.readout}".strip() for line in self.lines if line.text)
        return ". ".join([*lines, *(badge.text for badge in self.badges)])


WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter
_PAD, SPACE = 10, 4


class Layout(Struct):
    height: int = 0
    texts: list[tuple[QRect, str, bool]] = []  # the flag is for bold
    badges: list[tuple[QRect, Badge]] = []
    buttons: list[tuple[QRect, Button]] = []


@lru_cache(maxsize=8)
def fonts(description: str) -> tuple[QFont, QFont]:
    """The font of details, and that of titles."""
    bold = QFont()
    bold.fromString(description)
    small = QFont(bold)
    small.setPixelSize(max(bold.pixelSize() - 1, 8))
    bold.setBold(True)
    return small, bold


@lru_cache(maxsize=4096)
def lay_out(card: Card, width: int, font: str) -> Layout:
    small, bold = map(QFontMetrics, fonts(font))
    layout, tall = Layout(), bold.height() + SPACE
    left, right = _PAD + card.indented * tall, width - _PAD // 2
    y = SPACE - 1
    for at, line in enumerate(card.lines):
        metrics = small if at else bold
        room = right - left - sum(_width(button, tall, small) + SPACE for button in line.buttons)
        crowded = not line.readout and room < min(metrics.horizontalAdvance(line.text), 6 * tall)
        below = line.buttons if crowded else ()
        x = _place_buttons(layout, () if below else line.buttons, QRect(0, y, right, tall), small)
        if line.readout:
            wide = bold.horizontalAdvance(line.readout) + 2
            layout.texts.append((QRect(x - wide - SPACE, y, wide, tall), line.readout, True))
            x -= max(wide, 2 * tall) + _PAD
        x = _place_buttons(layout, line.lead, QRect(0, y, x, tall), small)
        needs = metrics.boundingRect(QRect(0, 0, max(x - left, 40), 0), WRAP, line.text)
        high = max(needs.height(), tall + 1 if x < right else 0)
        layout.texts.append((QRect(left, y, max(x - left, 40), high), line.text, at == 0))
        y += high
        if at == min(len(card.lines) - 1, 1):
            beside = at and x == right and high < 1.5 * small.height()
            start = left + needs.width() + _PAD if beside else right
            y = _place_badges(layout, card.badges, QRect(left, y, right - left, 0), start, small)
        for buttons in _in_rows(below, right - SPACE, tall, small):
            _place_buttons(layout, buttons, QRect(0, y, right, tall), small)
            y += tall + 1
    layout.height = y + SPACE + 1
    return layout


def _place_badges(
    layout: Layout, badges: tuple[Badge, ...], below: QRect, x: int, metrics: QFontMetrics
) -> int:
    """Places the badges from `x` on the line above, then on new lines. Returns their bottom."""
    bottom, tall, right = below.y(), metrics.height(), below.x() + below.width()
    for badge in badges:
        wide = tall + metrics.horizontalAdvance(badge.text) + _PAD
        if x + wide > right:
            x, bottom = below.x(), bottom + tall + 2
        layout.badges.append((QRect(x, bottom - tall, min(wide, right - x), tall), badge))
        x += wide + SPACE
    return bottom


def _place_buttons(
    layout: Layout, buttons: tuple[Button, ...], room: QRect, metrics: QFontMetrics
) -> int:
    """Places the buttons from the right, and returns the width that is left."""
    x = room.width()
    for button in reversed(buttons):
        wide = _width(button, room.height(), metrics)
        layout.buttons.append((QRect(x - wide, room.y(), wide, room.height()), button))
        x -= wide + SPACE
    return x


def _in_rows(
    buttons: tuple[Button, ...], width: int, tall: int, metrics: QFontMetrics
) -> list[tuple[Button, ...]]:
    rows: list[tuple[Button, ...]] = []
    room = 0
    for button in buttons:
        wide = _width(button, tall, metrics) + SPACE
        if wide > room:
            rows, room = [*rows, ()], width
        rows[-1], room = (*rows[-1], button), room - wide
    return rows


def _width(button: Button, tall: int, metrics: QFontMetrics) -> int:
    worded = button.text and not button.icon
    return metrics.horizontalAdvance(button.text) + 2 * _PAD if worded else tall + 2

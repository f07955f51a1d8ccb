"""Paints a unit's row."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter

from gui.board import pills
from gui.board.states import State
from gui.board.unit_rows import Row
from gui.widgets import theme
from gui.widgets.controls import left_to_right
from gui.widgets.theme import Colours

_PAD = 10
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight


class Look(NamedTuple):
    width: int
    height: int
    font: str
    colours: Colours
    pixel_ratio: float


@lru_cache(maxsize=192)
def picture(row: Row, look: Look, is_selected: bool, key: str | None) -> QImage:
    """A unit's row painted as an image.

    `key` picks the unit in an open dialog. It is empty if no key does, and None if no dialog is
    open.
    """
    colours = look.colours
    image = QImage(QSize(look.width, look.height) * look.pixel_ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(look.pixel_ratio)
    image.fill(QColor(colours.side_grounds[row.side] if is_selected else colours.card))
    font = QFont()
    font.fromString(look.font)
    with QPainter(image) as painter:
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.fillRect(0, look.height - 1, look.width, 1, QColor(colours.line))
        if is_selected:
            painter.fillRect(0, 0, 4, look.height, QColor(colours.sides[row.side]))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(0.45 if key == "" else 1)
        _paint_row(painter, row, look, font, key)
    return image


def _paint_row(painter: QPainter, row: Row, look: Look, font: QFont, key: str | None) -> None:
    colours, small = look.colours, theme.sized(font, "small")
    line, tall = QFontMetrics(font).height(), look.height - 1
    name = QRect(_PAD, 0, round(look.width * 0.39), tall)
    strength = QRect(name.right() + 6, 0, round(look.width * 0.1) + 3 * line, tall)
    states = QRect(QPoint(strength.right() + _PAD, 0), QPoint(look.width - 6, tall - 1))
    if key:
        _paint_key(painter, QRect(_PAD, (tall - line) // 2, line, line), key, small, colours)
    if key is not None:
        name.setLeft(name.left() + line + 6)
    if row.figures:
        top = (tall - line - QFontMetrics(small).height()) // 2
        painter.setFont(small)
        painter.setPen(colours.muted if row.in_play else colours.faint)
        _write(painter, QRect(name.x(), top + line, strength.right() - name.x(), line), row.figures)
        name, strength = (QRect(each.x(), top, each.width(), line) for each in (name, strength))
    _paint_name(painter, name, row, font, colours)
    _paint_strength(painter, strength, row, font, colours)
    painter.setFont(small)
    if row.figures:
        states = QRect(states.x(), name.y() - 2, states.width(), line + 4)
        step = min(states.height(), tall - states.bottom())
        on_top = len(pills.fitted(row.states, states.width(), painter.fontMetrics()))
        _paint_states(painter, states, row.states[:on_top], colours)
        _paint_states(painter, states.translated(0, step), row.states[on_top:], colours)
    else:
        _paint_states(painter, states, row.states, colours)


def _paint_key(painter: QPainter, rect: QRect, key: str, font: QFont, colours: Colours) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.accent))
    painter.drawRoundedRect(rect, 4, 4)
    painter.setPen(colours.on_accent)
    painter.setFont(theme.sized(font, bold=True))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, key)


def _paint_name(painter: QPainter, rect: QRect, row: Row, font: QFont, colours: Colours) -> None:
    bold = theme.sized(font, bold=True)
    line = QFontMetrics(bold).height()
    room = rect.adjusted(0, 0, -line * row.is_general, 0)
    measure = QFontMetrics(bold).horizontalAdvance
    name = row.name if measure(row.name) <= room.width() else row.short_name
    if measure(name) > room.width():
        bold = theme.sized(font, "small", bold=True)
    bold.setStrikeOut(not row.alive)
    painter.setFont(bold)
    painter.setPen(colours.text if row.in_play else colours.faint)
    # The letter that tells twins apart is at the end of a name.
    end = _write(painter, room, name, Qt.TextElideMode.ElideMiddle)
    if row.is_general:
        crown = QRectF(end + 4, rect.center().y() - line / 2 + 3, line - 5, line - 5)
        theme.glyph("general", colours.sides[row.side]).render(painter, crown)


def _paint_strength(
    painter: QPainter, rect: QRect, row: Row, font: QFont, colours: Colours
) -> None:
    figure_width = 3 * QFontMetrics(font).height() - 8
    left, _, rest = row.strength.partition("/")
    painter.setFont(theme.sized(font, "small"))
    painter.setPen(colours.muted if row.in_play else colours.faint)
    rest = f"/{rest.replace(' W', 'W')}"
    rest_width = painter.fontMetrics().horizontalAdvance(rest)
    painter.drawText(rect.adjusted(0, 2, 0, 0), _RIGHT, rest)
    painter.setFont(theme.sized(font, bold=True))
    painter.setPen(colours.text if row.in_play else colours.faint)
    painter.drawText(rect.adjusted(0, 0, -rest_width - 1, 0), _RIGHT, left)
    figure_width = max(figure_width, rest_width + painter.fontMetrics().horizontalAdvance(left) + 6)
    ink = colours.sides[row.side] if row.in_play else colours.edge
    thicknesses = (8,) if len(row.bars) == 1 else (7, 3)
    top = rect.y() + (rect.height() - sum(thicknesses) - 2 * (len(thicknesses) - 1)) // 2 + 1
    for bar, thickness in zip(row.bars, thicknesses, strict=True):
        place = QRectF(rect.x(), top, rect.width() - figure_width, thickness)
        pills.paint_bar(painter, place, bar, ink, colours.line)
        top += thickness + 2


def _paint_states(
    painter: QPainter, rect: QRect, states: Sequence[State], colours: Colours
) -> None:
    metrics, x = painter.fontMetrics(), rect.x()
    tall = min(metrics.height() + 4, rect.height() - 3)
    shown = pills.fitted(states, rect.width(), metrics)
    more = len(states) - len(shown)
    right = rect.right() - (metrics.height() if more else 0)
    for state, text in shown:
        wide = min(pills.pill_width(state, text, metrics), right - x + 1)
        pill = QRect(x, rect.y() + (rect.height() - tall) // 2, wide, tall)
        pills.paint_pill(painter, pill, state, text, colours)
        x += wide + pills.GAP
    if more == 1:
        square = QRectF(x - 1, 0, metrics.height() - 2, metrics.height() - 2)
        square.moveTop(rect.y() + (rect.height() - square.height()) / 2)
        theme.glyph(states[-1].icon, states[-1].tone.colours(colours)[0]).render(painter, square)
    elif more:
        painter.setPen(colours.muted)
        painter.drawText(QRect(x - 2, rect.y(), 2 * tall, rect.height()), _LEFT, "•••")


def _write(
    painter: QPainter, rect: QRect, text: str, cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight
) -> int:
    """Gives where the text ends."""
    text = painter.fontMetrics().elidedText(left_to_right(text), cut, rect.width())
    painter.drawText(rect, _LEFT, text)
    return rect.x() + painter.fontMetrics().horizontalAdvance(text)

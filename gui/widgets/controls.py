"""Small controls that keep users' text as text and always have an accessible name."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShortcut,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QCheckBox,
    QGridLayout,
    QLabel,
    QMenu,
    QPushButton,
    QWidget,
)

from gui.widgets import theme

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
Do = Callable[[], object]

_RTL_LETTERS = r"\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL_WORDS = re.compile(rf"[{_RTL_LETTERS}]+(?:[ '-]+[{_RTL_LETTERS}]+)*")
_LTR_MARK = "\u200e"
_MNEMONIC = re.compile(r"&&|&(\w)")


def left_to_right(text: str) -> str:
    """Keeps a Hebrew or Arabic name from turning round the sentence and figures beside it."""
    return text if text.isascii() else _RTL_WORDS.sub(rf"{_LTR_MARK}\g<0>{_LTR_MARK}", text)


def literal(text: str) -> str:
    """Escapes text for a button or menu, where & marks a mnemonic and a tab starts the shortcut."""
    return left_to_right(text).replace("&", "&&").replace("\t", " ")


def shorten(text: str, letters: int) -> str:
    """Cuts the text short, but keeps a last letter that tells a unit from its twins."""
    if len(text) <= letters:
        return text
    end = _twins_letter(text)
    return f"{text[: letters - 1 - len(end)]}…{end}"


def _twins_letter(text: str) -> str:
    return text[-2:] if text[-2:-1] == " " else ""


def tooltip(text: str) -> str:
    """The text as escaped rich text, since a tooltip guesses whether its text is rich."""
    return f"<p>{escape(left_to_right(text))}</p>" if text else ""


def styled(widget: W, kind: str) -> W:
    if (widget.property("kind") or "") != kind:
        widget.setProperty("kind", kind)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
    return widget


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def sided(widget: W, side: int) -> W:
    """Gives a label, or a frame of the kind "panel", the colour of that side."""
    if widget.property("side") != side:
        widget.setProperty("side", side)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
    return widget


class _Label(QLabel):
    def __init__(self, text: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(left_to_right(text))


class _ElidedLabel(_Label):
    def minimumSizeHint(self) -> QSize:
        full = super().minimumSizeHint()
        return QSize(min(full.width(), 3 * full.height()), full.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room, metrics, text = self.contentsRect(), self.fontMetrics(), self.text()
        if metrics.horizontalAdvance(text) > room.width():
            end = _twins_letter(text)
            left = room.width() - metrics.horizontalAdvance(end)
            text = metrics.elidedText(text.removesuffix(end), Qt.TextElideMode.ElideRight, left)
            text += end
        with QPainter(self) as painter:
            painter.drawText(room, self.alignment(), text)


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    """A plain-text label, styled as one of the kinds in style.qss."""
    made = _Label(text)
    made.setWordWrap(wrap)
    return styled(made, kind)


def elided(text: str = "", kind: str = "") -> QLabel:
    """A one-line label that ends in … rather than push its neighbours away, for users' names."""
    return styled(_ElidedLabel(text), kind)


def button(
    text: str, do: Do | None = None, kind: str = "", key: str = "", name: str = ""
) -> QPushButton:
    made = named(QPushButton(literal(f"{text}  ({key})" if key else text)), name or text)
    made.setAutoDefault(False)
    if kind in ("phase", "link"):
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the board
    if key:
        _give_key(made, key)
    if do:
        made.clicked.connect(lambda: do())
    return styled(made, kind)


def icon_button(glyph: str, name: str, do: Do, kind: str = "square") -> QPushButton:
    made = named(_IconButton(glyph), name)
    made.setToolTip(tooltip(name))
    made.setAutoDefault(False)
    made.clicked.connect(lambda: do())
    return styled(made, kind)


class _IconButton(QPushButton):
    """A button whose glyph takes the colour that its text would have."""

    def __init__(self, glyph: str) -> None:
        super().__init__()
        self._glyph = glyph

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        square = QRectF(0, 0, self.height() * 0.55, self.height() * 0.55)
        square.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            theme.glyph(self._glyph, self.palette().buttonText().color().name()).render(
                painter, square
            )


class PopupMenu(QMenu):
    """Shows each entry's key beside it, and presses it itself: macOS has no mnemonics."""

    clicked_outside = Signal(QPoint)  # on the screen

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if not self.rect().contains(event.position().toPoint()):
            self.clicked_outside.emit(event.globalPosition().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = f"\t{event.text().upper()}"
        keyed = (each for each in self.actions() if each.isEnabled() and each.text().endswith(key))
        if action := next(keyed, None):
            self.close()
            action.trigger()
        else:
            super().keyPressEvent(event)


def menu_button(text: str, fill: Callable[[QMenu], object], name: str = "") -> QPushButton:
    made = button(text, name=name)
    made.setMenu(filled_on_show(PopupMenu(made), fill))
    return made


def filled_on_show(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def pop_up(parent: QWidget, fill: Callable[[PopupMenu], object], where: QPoint) -> QMenu:
    """A menu that is shown once."""
    menu = PopupMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(where)
    return menu


def add_action(
    menu: QMenu, text: str, do: Do, key: str = "", checked: bool | None = None
) -> QAction:
    """Adds an entry to the menu.

    `text` may hold a mnemonic, so pass users' text through `literal`.
    """
    if isinstance(menu, PopupMenu) and not key:
        letters = "".join(_MNEMONIC.findall(text))
        plain = _MNEMONIC.sub(lambda found: found[1] or found[0], text)
        text = f"{plain}\t{letters[0].upper()}" if letters else text
    action = menu.addAction(text)
    action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS moves any “Settings…” to its own menu
    action.triggered.connect(lambda: do())
    action.setShortcuts([QKeySequence(each) for each in key.split()])
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    return action


def check(
    text: str, checked: bool = False, changed: Callable[[bool], object] | None = None, key: str = ""
) -> QCheckBox:
    made = named(QCheckBox(literal(f"{text}  ({key})" if key else text)), text)
    made.setChecked(checked)
    if key:
        _give_key(made, key)
    if changed:
        made.clicked.connect(lambda: changed(made.isChecked()))
    return made


def _give_key(control: QAbstractButton, key: str) -> None:
    """A button's own shortcut clicks it a moment later, by when a quick hand has pressed Enter."""
    QShortcut(QKeySequence(key), control, autoRepeat=False).activated.connect(control.click)


class Segments(QWidget, Generic[T]):
    """A row of buttons, of which one is down."""

    def __init__(
        self,
        options: Mapping[T, str],
        changed: Callable[[T], object],
        keys: str = "",
        kind: str = "option",
        across: int = 99,
    ) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self.buttons: dict[T, QPushButton] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for at, (value, text) in enumerate(options.items()):
            made = button(text, partial(changed, value), kind, keys[at : at + 1])
            made.setCheckable(True)
            self._group.addButton(made)
            self.buttons[value] = made
            grid.addWidget(made, *divmod(at, across))

    def choose(self, value: T | None) -> None:
        self._group.setExclusive(False)
        for option, made in self.buttons.items():
            made.setChecked(option == value)
        self._group.setExclusive(True)

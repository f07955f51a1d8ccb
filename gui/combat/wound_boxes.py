"""The boxes that dice results are typed in, and a row of buttons that does the same."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from gui.dice.number_entry import Digits, is_complete
from gui.widgets import theme
from gui.widgets.controls import elided, named
from gui.widgets.dialogs import ENTER
from gui.widgets.layouts import row
from gui.widgets.numbers import NumberRow

_MOST_TYPED = 99
_MOST_BUTTONS = 12


class WoundBox(Digits):
    """A field for wounds, which emits `done` once its digits can mean only one number."""

    done = Signal()
    entered_upon = Signal()
    went_back = Signal()

    def __init__(self, typed: Callable[[int | None], object]) -> None:
        super().__init__("")
        self._typed, self._most, self.is_due = typed, _MOST_TYPED, False
        self.setMaxLength(len(str(_MOST_TYPED)))
        self.setFont(theme.sized(self.font(), "title", bold=True))
        self.textEdited.connect(self._edited)

    def show_wounds(self, name: str, wounds: int | None, most: int, *, is_due: bool = True) -> None:
        self._most, self.is_due = most, is_due and wounds is None
        if self.text() != (text := "" if wounds is None else str(wounds)):
            self.setText(text)
        named(self, name)

    def give(self, wounds: int) -> None:
        self._typed(wounds)
        if not self.is_due:  # after a chart's die it asks for the wounds
            self.done.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered_upon.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.is_due:
            self.give(0)
        elif event.key() in (*ENTER, Qt.Key.Key_Down):
            self.done.emit()
        elif event.key() == Qt.Key.Key_Up or (
            event.key() == Qt.Key.Key_Backspace and not self.text()
        ):
            self.went_back.emit()
        elif self._would_be_too_many(event.text()):  # so the digit is the next line's
            self.done.emit()
            following = self.window().focusWidget()
            if isinstance(following, WoundBox) and following is not self:
                following.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _would_be_too_many(self, typed: str) -> bool:
        is_second = typed.isdecimal() and bool(self.text()) and not self.hasSelectedText()
        return is_second and int(self.text() + typed) > self._most

    def _edited(self, text: str) -> None:
        self._typed(int(text) if text else None)
        if text and is_complete(int(text), self._most) and not self.is_due:
            self.done.emit()


class NumberPad(QWidget):
    """Fills in the box that is due, for players with no keyboard."""

    def __init__(self) -> None:
        super().__init__()
        self._box: WoundBox | None = None
        self._caption = elided(kind="muted")
        self._caption.setFixedWidth(18 * self.fontMetrics().height())  # so the buttons stay put
        self._caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._numbers = NumberRow("Wounds", _MOST_BUTTONS, self._give, across=_MOST_BUTTONS + 1)
        for made in self._numbers.buttons.values():
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self._caption, self._numbers))

    def serve(self, box: WoundBox | None) -> None:
        self._box = box
        name = box.accessibleName() if box else ""
        self._caption.setText(name.replace("Wounds by", "Unsaved wounds by", 1))
        self._numbers.choose(None)
        self.setVisible(box is not None)

    def _give(self, wounds: int) -> None:
        if self._box:
            self._box.give(wounds)

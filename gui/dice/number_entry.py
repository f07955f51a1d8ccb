"""A number that is typed or clicked."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QRegularExpression, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.widgets.controls import button, label, named
from gui.widgets.fields import is_letter_shortcut, select_figure
from gui.widgets.layouts import Item, column, row
from gui.widgets.numbers import NumberRow

_ACROSS = 14
_MOST_BUTTONS = 2 * _ACROSS


def is_complete(typed: int, most: int) -> bool:
    """Whether another digit could only make it too large."""
    return not typed or 10 * typed > most


class Digits(QLineEdit):
    """A field for digits. It leaves letters, and Backspace when it is empty, to the dialog."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,5}"), self))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        named(self, name).setFixedWidth(3 * self.fontMetrics().height())

    def event(self, event: QEvent) -> bool:
        return False if is_letter_shortcut(event) else super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() is not Qt.FocusReason.ActiveWindowFocusReason:  # it may be half typed
            select_figure(self, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace and not self.text():
            event.ignore()
        else:
            super().keyPressEvent(event)


class NumberEntry(QWidget):
    """A number to type or click, which needs no Enter once its digits can mean only one."""

    def __init__(self, name: str, allowed: range, chosen: Callable[[int], object]) -> None:
        super().__init__()
        self._allowed, self._chosen = allowed, chosen
        self._field = Digits(name)
        self._field.textEdited.connect(self._typed)
        self._error = label(kind="error")
        self._error.hide()
        buttons: list[Item]
        if len(allowed) <= _MOST_BUTTONS:
            buttons = [NumberRow(name, allowed[-1], chosen, least=allowed[0], across=_ACROSS)]
        else:
            buttons = [NumberRow(f"{name}, digit", 9, self._add_digit), button("OK", self.submit)]
        self.setLayout(column(row(self._field, *buttons, None), self._error))
        self.setFocusProxy(self._field)

    def clear(self) -> None:
        self._field.clear()
        self._error.hide()
        for numbers in self.findChildren(NumberRow):
            numbers.choose(None)

    def submit(self) -> None:
        typed = int(self._field.text() or -1)
        if typed in self._allowed:
            self._chosen(typed)
        elif self._field.text():
            self._error.setText(f"Type a number from {self._allowed[0]} to {self._allowed[-1]}.")
            self._error.show()
            self._field.clear()

    def _add_digit(self, digit: int) -> None:
        self._field.setText(f"{self._field.text()}{digit}")
        self._typed(self._field.text())

    def _typed(self, text: str) -> None:
        if text and is_complete(int(text), self._allowed[-1]):
            self.submit()


class OutcomeEntry(QWidget):
    """What a single die did, such as Hit or Miss. A field would invite the die's face."""

    def __init__(
        self, name: str, names: Mapping[int, str], chosen: Callable[[int], object]
    ) -> None:
        super().__init__()
        self._names, self._chosen = names, chosen
        buttons = [
            button(f"{text}  ({n})", partial(chosen, n), name=text) for n, text in names.items()
        ]
        keys = " or ".join(f"{n} for {text}" for n, text in names.items())
        self._error = label(f"Press {keys}, and not the die’s face.", "error")
        self._error.hide()
        self.setLayout(row(*buttons, self._error, None))
        named(self, name).setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def clear(self) -> None:
        self._error.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.text().isdecimal():
            super().keyPressEvent(event)
        elif int(event.text()) in self._names:
            self._chosen(int(event.text()))
        else:
            self._error.show()

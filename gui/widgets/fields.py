"""Fields to type in or choose from. Each has an accessible name."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
)

from gui.widgets.controls import named
from gui.widgets.layouts import quiet

T = TypeVar("T")
_LONGEST_LIST = 18


def text_field(
    name: str, text: str = "", edited: Callable[[str], object] | None = None
) -> QLineEdit:
    made = named(QLineEdit(text), name)
    if edited:
        made.textEdited.connect(edited)
    return made


def is_letter_shortcut(event: QEvent) -> bool:
    """Whether the event offers a letter key as a shortcut, which a number field should allow."""
    overriding = event.type() == QEvent.Type.ShortcutOverride
    return overriding and isinstance(event, QKeyEvent) and event.text().isalpha()


def select_figure(field: QLineEdit | QDoubleSpinBox, focus: QFocusEvent) -> None:
    """Selects all of a field that has just gained the focus, so that typing replaces it."""
    field.selectAll()
    if focus.reason() is Qt.FocusReason.MouseFocusReason:  # the click would undo that
        QTimer.singleShot(0, field, field.selectAll)


class Amount(QDoubleSpinBox):
    """A field for inches or points.

    `none` is the text for the lowest value, where that stands for no figure at all.
    """

    decimal_places = 2

    def __init__(
        self,
        name: str,
        value: float,
        most: float,
        changed: Callable[[Any], object] | None = None,
        *,
        least: float = 0,
        none: str = "",
    ) -> None:
        super().__init__(decimals=self.decimal_places)
        named(self, name).setRange(least, most)
        self.lineEdit().setTextMargins(4, 0, 0, 0)
        self.setSpecialValueText(none)
        self.setValue(value)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if changed:
            self.valueChanged.connect(lambda _: changed(self.value()))

    def show_value(self, value: float) -> None:
        """Sends no signal, and leaves a field that has the value alone: it may be half typed."""
        if self.value() != value:
            with quiet(self):
                self.setValue(value)

    def textFromValue(self, value: float) -> str:
        return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", self.locale().decimalPoint())

    def validate(self, text: str, at: int) -> tuple[QValidator.State, str, int]:
        """Left to itself, Qt reads 12,5 as 125 in English, and 10 of at most 8 as 1."""
        typed = re.match(r"\d+", text.removeprefix(self.prefix()))
        if typed and int(typed[0]) > self.maximum():
            most = self.prefix() + self.textFromValue(self.maximum())
            return QValidator.State.Acceptable, most + self.suffix(), len(most)
        return super().validate(re.sub("[.,]", self.locale().decimalPoint(), text), at)

    def event(self, event: QEvent) -> bool:
        return False if is_letter_shortcut(event) else super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        select_figure(self, event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a form must not change the figures that pass under the pointer."""
        event.ignore()


class Count(Amount):
    decimal_places = 0

    def value(self) -> int:
        return round(super().value())


class Choice(QComboBox, Generic[T]):
    """A drop-down list of Python values."""

    def __init__(
        self,
        name: str,
        options: Iterable[tuple[T, str]],
        value: T | None = None,
        changed: Callable[[T], object] | None = None,
    ) -> None:
        super().__init__()
        named(self, name).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt's own ignores the style sheet
        self.setMaxVisibleItems(_LONGEST_LIST)
        self._values: list[T] = []
        self.offer(options, value)
        if changed:
            self.activated.connect(lambda at: changed(self._values[at]))

    def offer(self, options: Iterable[tuple[T, str]], value: T | None) -> None:
        pairs = list(options)
        self._values = [option for option, _ in pairs]
        self.clear()
        self.addItems([text for _, text in pairs])
        self.choose(value)

    def choose(self, value: T | None) -> None:
        self.setCurrentIndex(next((at for at, v in enumerate(self._values) if v == value), 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long entry off in the middle of a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        """Opens the list as wide as its entries, however narrow the box."""
        view = self.view()
        spare = 2 * view.fontMetrics().height()  # for the scroll bar and the frame
        view.setMinimumWidth(min(view.sizeHintForColumn(0) + spare, self.window().width()))
        super().showPopup()

    def narrow(self, letters: int) -> "Choice[T]":
        """Sizes the box to that many letters, so that one long name cannot widen the window."""
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        return self

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

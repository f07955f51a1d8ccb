"""One duty of the to-do list. It places its own children, which is quicker than a layout."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from engine.sequence.duty import Duty, Option, Task
from gui.board import launch, options
from gui.board.button_row import ButtonRow, Offer
from gui.board.duty_fields import DutyFields
from gui.board.duty_layout import PAD, WRAP, DutyLayout, lay_out
from gui.session.session import Session
from gui.widgets import theme
from gui.widgets.controls import Do, add_action, left_to_right, pop_up
from gui.widgets.layouts import discard

_OPENS_A_PAGE = (Task.CAST, Task.GUESS, Task.SHOOT, Task.FIGHT)


class DutyRow(QWidget):
    clicked = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._buttons = session, ButtonRow(self)
        self.duty = Duty("", Task.REMINDER, "")
        self._fields: DutyFields | None = None
        self._is_current = self._has_keys = False
        self._layout = DutyLayout()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_duty(self, duty: Duty, *, is_current: bool, has_keys: bool) -> None:
        if (duty.title, duty.text, is_current) != (
            self.duty.title,
            self.duty.text,
            self._is_current,
        ):
            self.setAccessibleName(duty.title)
            self.setAccessibleDescription(duty.text)
            self.update()
        self.duty, self._is_current, self._has_keys = duty, is_current, has_keys
        if self._fields and not self._fields.take_over(duty):
            discard(self._fields)
            self._fields = None
        if not self._fields and (duty.switches or duty.checklist or duty.number):
            self._fields = DutyFields(self._session, duty, self._on_tick, self)
            self._fields.show()
        self._show_offers()

    def action_for(self, key: str) -> Do | None:
        """What that key does to this duty, if anything. Enter gives the usual answer."""
        offers = self._buttons.offers
        if key == "Enter":
            return None if self.duty.test or self.duty.number or not offers else self._press(0)
        for at, offer in enumerate(offers):
            if offer.key == key:
                return self._press(at)
        for option in (*self.duty.options, *self.duty.switches):
            if option.key == key:
                return partial(self._choose, option, self.mapToGlobal(self.rect().bottomLeft()))
        return self._fields.action_for(key) if self._fields else None

    def height_for(self, width: int) -> int:
        return self._layout_for(width).height

    def place(self, top: int, width: int) -> None:
        self._layout = layout = self._layout_for(width)
        self._buttons.setGeometry(layout.buttons)
        if self._fields:
            self._fields.setGeometry(layout.fields)
        self.setGeometry(0, top, width, layout.height)

    def _layout_for(self, width: int) -> DutyLayout:
        return lay_out(
            self.duty.title,
            self.duty.text,
            self._buttons.size_within(width - 2 * PAD),
            self._fields.height_for(width - 2 * PAD) if self._fields else 0,
            self._figure_width(),
            width,
            self.font().toString(),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, duty = theme.colours(), self.duty
        unit = self._session.game.units.get(duty.unit)
        with QPainter(self) as painter:
            painter.fillRect(
                self.rect(), QColor(colours.chosen if self._is_current else colours.card)
            )
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(colours.line))
            painter.setFont(theme.sized(self.font(), bold=True))
            painter.setPen(colours.sides[unit.side] if unit else colours.text)
            title = painter.fontMetrics().elidedText(
                left_to_right(duty.title), Qt.TextElideMode.ElideMiddle, self._layout.title.width()
            )
            painter.drawText(self._layout.title, Qt.AlignmentFlag.AlignLeft, title)
            painter.setFont(theme.sized(self.font(), "small"))
            painter.setPen(colours.text if self._is_current else colours.muted)
            painter.drawText(self._layout.text, WRAP, left_to_right(duty.text))
            if duty.test and (wide := self._figure_width()):
                box = QRect(self.width() - PAD - wide, 0, wide, round(1.15 * wide))
                painter.drawText(
                    box, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, "or less"
                )
                painter.setPen(colours.text)
                painter.setFont(theme.sized(self.font(), "headline", bold=True))
                painter.drawText(box, Qt.AlignmentFlag.AlignHCenter, str(duty.test.needed))

    def _figure_width(self) -> int:
        """The width for the score that a test needs, or 0 if it has none."""
        test = self.duty.test
        is_rolled = test and test.needed is not None and not test.passes_by
        return round(2.3 * self.fontMetrics().height()) if is_rolled else 0

    def _on_tick(self) -> None:
        self._show_offers()
        if not self._is_current:
            self.clicked.emit()

    def _show_offers(self) -> None:
        self._buttons.show_offers(list(self._offers()), with_keys=self._has_keys)

    def _offers(self) -> Iterator[Offer]:
        duty = self.duty
        if self._fields and self._fields.ticked:
            yield Offer("These", self._fields.submit, is_primary=True)
            return
        for at, option in enumerate(each for each in duty.options if not each.is_minor):
            is_primary = at == 0 and duty.task in _OPENS_A_PAGE and self._is_current
            text = option.label + "…" * bool(option.choices)
            yield Offer(text, partial(self._choose, option), option.key, is_primary)
        if any(option.is_minor for option in duty.options) or (duty.page and duty.text):
            yield Offer("…", self._offer_more, name="More answers")

    def _press(self, at: int) -> Do:
        return partial(self._buttons.press, at)

    def _choose(self, option: Option, where: QPoint) -> None:
        options.choose(self._session, self.duty.title, option, where)

    def _offer_more(self, where: QPoint) -> None:
        session, duty = self._session, self.duty

        def fill(menu: QMenu) -> None:
            minor = [option for option in duty.options if option.is_minor]
            options.add_options(menu, session, duty.title, minor, where)
            if duty.page:
                add_action(menu, "Read the rule…", partial(launch.read_rule, session, duty.page))

        pop_up(session.widget, fill, where)

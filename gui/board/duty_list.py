"""The to-do list. While it has the focus, a duty's keys answer the current one."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from engine.sequence.duty import Duty, Task
from gui.board.duty_layout import PAD
from gui.board.duty_row import DutyRow
from gui.session.session import Session
from gui.widgets.controls import Do, label, named
from gui.widgets.dialogs import ENTER

_MOST_ROWS = 12
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_ACROSS = (Qt.Key.Key_Left, Qt.Key.Key_Right)
_OF_A_TEST = ("P", "F", "R")
_WANT_AN_ANSWER = (Task.TEST, Task.REACT, Task.NEARBY, Task.REGENERATE, Task.CHART)


class DutyList(QWidget):
    pointed_at = Signal(str)  # the unit of the duty that the player has turned to
    crossed_to = Signal(int)  # a side
    escaped = Signal()
    rearranged = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.duties: Sequence[Duty] = ()
        self._rows: list[DutyRow] = []
        self._current = 0
        self._took_focus = False
        self._note = label(kind="muted", wrap=True)
        self._note.setParent(self)
        named(self, "Still to do").setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def rows(self) -> list[DutyRow]:
        return self._rows[: len(self.duties)]

    @property
    def current(self) -> DutyRow | None:
        return self.rows[self._current] if self.duties else None

    def show_duties(self, duties: Sequence[Duty], hint: str) -> None:
        """A new question takes the focus, so that its keys answer it, and then gives it back."""
        old = [duty.key for duty in self.duties]
        shown = duties[:_MOST_ROWS]
        keys = [duty.key for duty in shown]
        waiting = [at for at, duty in enumerate(shown) if duty.task in _WANT_AN_ANSWER]
        asked = [at for at in waiting if keys[at] not in old]
        kept = [
            at for at, key in enumerate(keys) if old[self._current : self._current + 1] == [key]
        ]
        self.duties, self._current = duties, (asked or kept or waiting or [0])[0]
        more = len(duties) - len(shown)
        self._note.setText(f"And {more} more, once these are seen to." if more else hint)
        while len(self._rows) < len(shown):
            self._rows.append(DutyRow(self._session, self))
            self._rows[-1].clicked.connect(partial(self._turn_to, len(self._rows) - 1))
        had_focus = self.isAncestorOf(self.window().focusWidget())
        self._show_rows()
        self._took_focus = self._took_focus if had_focus else bool(asked)
        is_asking = bool(shown) and shown[self._current].task in _WANT_AN_ANSWER
        if asked or (had_focus and shown and (is_asking or not self._took_focus)):
            self.setFocus()
        elif had_focus:
            self.escaped.emit()

    def height_for(self, width: int) -> int:
        return sum(row.height_for(width) for row in self.rows) + self._note_height(width)

    def place(self, width: int) -> None:
        """A hint goes above the rows, and the count of those left out below them."""
        note, is_hint = self._note_height(width), len(self.duties) <= _MOST_ROWS
        top = note if is_hint else 0
        for row in self.rows:
            row.place(top, width)
            top += row.height()
        self._note.setGeometry(PAD, 0 if is_hint else top, width - 2 * PAD, note)
        self.resize(width, top if is_hint else top + note)

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and self._action_for(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if action := self._action_for(event):
            if not event.isAutoRepeat():  # a held key must not answer the next test too
                action()
        elif key in _STEPS and self.duties:
            self._turn_to((self._current + _STEPS[key]) % len(self.rows))
        elif key in _ACROSS:
            self.crossed_to.emit(_ACROSS.index(key))
        elif key == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._on_focus(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._on_focus(event)

    def _note_height(self, width: int) -> int:
        margin = PAD if self.duties else 2 * PAD
        return self._note.heightForWidth(width - 2 * PAD) + margin if self._note.text() else 0

    def _on_focus(self, event: QFocusEvent) -> None:
        if event.reason() not in (
            Qt.FocusReason.ActiveWindowFocusReason,
            Qt.FocusReason.PopupFocusReason,
        ):
            self._show_rows()
            self.rearranged.emit()

    def _action_for(self, event: QKeyEvent) -> Do | None:
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        focus = self.window().focusWidget()
        if self.current is None or not (focus is self or isinstance(focus, QCheckBox)):
            return None
        key = "Enter" if event.key() in ENTER else event.text().upper()
        # Some keyboards need Shift for a digit.
        is_plain = not modifiers or (
            key.isdecimal() and modifiers == Qt.KeyboardModifier.ShiftModifier
        )
        action = self.current.action_for(key) if key and is_plain else None
        if is_plain and key in _OF_A_TEST and self.current.duty.task in _WANT_AN_ANSWER:
            return action or QApplication.beep  # it must not reach the selected unit
        return action

    def _turn_to(self, at: int) -> None:
        self._current, self._took_focus = at, False
        self.setFocus()
        self._show_rows()
        self.pointed_at.emit(self.duties[at].unit)
        self.rearranged.emit()

    def _show_rows(self) -> None:
        has_focus = self.window().focusWidget() is self
        for at, (row, duty) in enumerate(zip(self._rows, self.duties, strict=False)):
            is_current = at == self._current
            has_keys = is_current and has_focus and duty.task in _WANT_AN_ANSWER
            row.show_duty(duty, is_current=is_current, has_keys=has_keys)
        for at, row in enumerate(self._rows):
            row.setVisible(at < len(self.duties))
        now = self.current.duty if self.current else None
        self.setAccessibleDescription(f"{now.title}. {now.text}" if now else self._note.text())

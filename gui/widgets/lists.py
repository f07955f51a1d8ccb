"""Keeps a list from slow work that Qt and PySide would do for it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QPalette
from PySide6.QtWidgets import QAbstractItemView, QWidget

_ACTIVATION = (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)


def plain_viewport() -> QWidget:
    """A viewport to replace Qt's own, which PySide would load every widget class to identify."""
    viewport = QWidget(autoFillBackground=True)
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    return viewport


class ActivationFilter(QObject):
    """Spares a list the repaint that Qt gives it whenever its window gains or loses the focus.

    It is for a list in which only the current row shows whether it has the focus.
    """

    def __init__(self, view: QAbstractItemView) -> None:
        super().__init__(view)
        view.installEventFilter(self)

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFocusEvent):
            return event.type() in _ACTIVATION
        if not isinstance(view, QAbstractItemView):  # it is being destroyed
            return False
        current = view.currentIndex()
        if event.reason() is not Qt.FocusReason.ActiveWindowFocusReason or not current.isValid():
            return False
        row = view.visualRect(current)
        view.viewport().update(0, row.top(), view.width(), row.height())
        return True

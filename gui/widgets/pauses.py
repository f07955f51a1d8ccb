"""When work is done ahead of the player. Such work takes no focus and changes no state."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication, QRegion
from PySide6.QtWidgets import QWidget

PAUSE_MS = 60  # after the window is painted, and before a hand can reach the next key


def pause_timer(owner: QObject, work: Callable[[], object]) -> QTimer:
    """A timer that does the work once it has gone for a pause without being started again."""
    timer = QTimer(owner, singleShot=True, interval=PAUSE_MS)
    timer.timeout.connect(work)
    return timer


def paint_unseen(window: QWidget) -> None:
    """Styles, lays out and paints a hidden window, so that it opens sooner."""
    window.create()
    if QGuiApplication.platformName() != "xcb":
        window.grab()
        return
    # The memory that it shares with the X server is slow to write to for the first time.
    store = window.backingStore()
    store.resize(window.size())
    store.beginPaint(QRegion(window.rect()))
    window.render(store.paintDevice())
    store.endPaint()

"""When work is done ahead of the player. Such work takes no focus and changes no state."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

PAUSE_MS = 60  # after the window is painted, and before a hand can reach the next key


def pause_timer(owner: QObject, work: Callable[[], object]) -> QTimer:
    """A timer that does the work once it has gone for a pause without being started again."""
    timer = QTimer(owner, singleShot=True, interval=PAUSE_MS)
    timer.timeout.connect(work)
    return timer

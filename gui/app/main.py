"""Starts the application, and catches whatever goes wrong in it."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from engine import VERSION
from engine.errors import QuarrelError
from engine.opening import Opened
from engine.storage.library import Library
from gui.app.window import MainWindow
from gui.widgets.dialogs import tell

_ERROR_TITLE = "Something went wrong"
_WARM_MS = 400  # by when the pages have been loaded too


def run(opened: Sequence[Opened]) -> int:
    app, _window = start(opened)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every change is already saved
    return app.exec()


def start(opened: Sequence[Opened]) -> tuple[QApplication, MainWindow]:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise QuarrelError("there is no display for a window; --export works without one")
    app = _Application(["quarrel", "-style", "fusion"])
    app.setApplicationName("Quarrel")
    app.setDesktopFileName("quarrel")
    window = MainWindow(Library())
    app.file_opened.connect(window.waiting_files.add)
    sys.excepthook = partial(report_error, window)
    window.begin_with(opened)
    gc.freeze()  # what is loaded stays for good, and going over it would stall an action
    gc.enable()
    QTimer.singleShot(_WARM_MS, app, gc.freeze)
    return app, window


def report_error(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Logs an unexpected error and shows it plainly. The game is as it was, and play goes on."""
    import traceback  # slow to load, and most launches need none

    log = window.library.folder / "errors.log"
    details = "".join(traceback.format_exception(kind, error, trace))
    where = "The details could not be logged."
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} Quarrel {VERSION}\n{details}\n")
        where = f"The details are in {log}"
    # A fault in painting comes again with every repaint, so show one message at a time.
    shown = (w for w in QApplication.topLevelWidgets() if w.isVisible())
    if all(widget.windowTitle() != _ERROR_TITLE for widget in shown):
        text = f"{kind.__name__}: {error}\n\nYour game is kept, and you can play on. {where}"
        tell(QApplication.activeModalWidget() or window, _ERROR_TITLE, text)


class _Application(QApplication):
    file_opened = Signal(list)

    def event(self, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit([Path(event.file())])
            return True
        return super().event(event)

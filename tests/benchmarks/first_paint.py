"""Opens Quarrel, or a window to compare it with, and prints its peak memory in KiB once painted."""

import os
import sys

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, report)  # by when the children are painted and on the screen
        return False


def report():
    with open("/proc/self/status") as status:  # noqa: PTH123 (the empty window loads no pathlib)
        print(next(line.split()[1] for line in status if line.startswith("VmHWM")), flush=True)
    os._exit(0)


def watch_then_run(app, run=QApplication.exec):
    (window,) = (w for w in app.topLevelWidgets() if w.isVisible())
    window.installEventFilter(Watcher(window))
    return run()


def libraries_alone():
    """Quarrel's libraries and font, and 60 names in a list, with none of its code and no game."""
    import msgspec  # noqa: F401
    import platformdirs  # noqa: F401
    import rtoml  # noqa: F401
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QFont, QFontDatabase
    from PySide6.QtWidgets import QListWidget

    from resources import FOLDER

    for path in (FOLDER / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())
    names = QListWidget(font=QFont("Open Sans"), isWrapping=True)
    names.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    names.addItems([f"Unit {n}" for n in range(60)])
    return names


QApplication.exec = watch_then_run
if sys.argv[1] == "quarrel":
    from gui.app.command import main

    main([])
else:
    app, window = QApplication([]), QMainWindow()
    if sys.argv[1] == "libraries":
        window.setCentralWidget(libraries_alone())
    window.resize(1366, 740)
    window.show()
    app.exec()

"""The lasting notice that changes are not reaching the disk."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QWidget

from gui.session.autosaver import Autosaver
from gui.widgets.controls import Do, button, label, styled, tooltip
from gui.widgets.dialogs import ask
from gui.widgets.file_dialogs import choose_new_file
from gui.widgets.layouts import row


class SaveNotice(QFrame):
    def __init__(self, autosaver: Autosaver) -> None:
        super().__init__()
        self._autosaver = autosaver
        self._text = label(wrap=True)
        elsewhere = button("Save elsewhere…", lambda: save_elsewhere(self, autosaver))
        layout = row(self._text, button("Try now", autosaver.retry), elsewhere)
        layout.setStretch(0, 1)
        layout.setContentsMargins(10, 4, 6, 4)
        styled(self, "alarm").setLayout(layout)
        self._page: QWidget | None = None
        self._is_at_the_top = False
        self.hide()
        autosaver.status_changed.connect(self._refresh)

    def float_over(self, page: QWidget, *, at_the_top: bool = False) -> None:
        """Shows the notice over the page, in no layout, so that nothing moves under the pointer."""
        self._page, self._is_at_the_top = page, at_the_top
        self.setParent(page)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _refresh(self) -> None:
        trouble = self._autosaver.trouble
        self._text.setText(f"Not saved: {trouble.rpartition(': ')[-1]}.")
        self.setToolTip(tooltip(f"{trouble}. It is in memory, and Quarrel keeps trying."))
        self.setVisible(bool(trouble))
        if self._page and trouble:
            self._page.installEventFilter(self)
            self._place()
        elif self._page:
            self._page.removeEventFilter(self)

    def _place(self) -> None:
        if page := self._page:
            width = min(
                max(23 * self.fontMetrics().height(), page.width() * 35 // 100), page.width()
            )
            self.resize(width, self.heightForWidth(width))
            if self._is_at_the_top:
                self.move(4, 2)
            else:
                self.move((page.width() - width) // 2, page.height() - self.height() - 4)
            self.raise_()


def save_elsewhere(parent: QWidget, autosaver: Autosaver) -> None:
    choose_new_file(parent, "Quarrel", autosaver.slot.path.suffix, autosaver.keep_elsewhere)


def once_safe(parent: QWidget, autosaver: Autosaver, go_on: Do) -> None:
    """Goes on at once if everything is saved, and otherwise asks first."""
    autosaver.retry()
    if not autosaver.trouble:
        go_on()
        return
    ask(
        parent,
        "Your latest changes are not saved",
        f"{autosaver.trouble}.",
        {"Save elsewhere…": lambda: save_elsewhere(parent, autosaver), "Lose them": go_on},
    )

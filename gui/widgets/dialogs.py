"""Dialogs that never block: each is opened, and calls back with its answer."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QPushButton, QWidget

from gui.widgets.controls import Do, button, label, styled
from gui.widgets.layouts import Item, column, row

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_FRAME = QSize(20, 50)  # that the window manager adds


class Dialog(QDialog):
    """The base of the app's dialogs.

    Enter presses the button that has the focus, or else the primary one.
    """

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.primary: QPushButton | None = None

    def lay_out(
        self,
        *items: Item,
        ok: str = "",
        do: Do | None = None,
        cancel: str = "Cancel",
        extra: Iterable[Item] = (),
    ) -> None:
        """The items, above a row of buttons. `do` runs once the dialog has been accepted."""
        buttons: list[Item] = [*extra, None]
        if cancel:
            buttons.append(button(cancel, self.reject))
        if ok:
            self.primary = button(ok, self.accept, "primary")
            buttons.append(self.primary)
        if do:
            self.accepted.connect(do)
        self.setLayout(column(*items, row(*buttons), spacing=12, margin=16))

    def fit(self, width: int, height: int) -> None:
        """A size in letters and lines, as far as the screen allows."""
        metrics = self.fontMetrics()
        self.resize_on_screen(
            QSize(round(width * metrics.height() * 0.4), height * metrics.height())
        )

    def resize_on_screen(self, size: QSize) -> None:
        self.resize(size.boundedTo(self.room))

    def heighten_to(self, height: int) -> None:
        """As far as the screen allows, moving up if it must."""
        self.resize(self.width(), min(max(height, self.height()), self.room.height()))
        screen = self.screen().availableGeometry()
        if (below := self.frameGeometry().bottom() - screen.bottom()) > 0:
            self.move(self.x(), max(self.y() - below, screen.top()))

    @property
    def room(self) -> QSize:
        """The largest size that fits on its screen."""
        return self.screen().availableSize() - _FRAME

    def open(self) -> None:
        """Modal to the whole app, so nothing can change the game behind it."""
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        if self.hasHeightForWidth() and not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            # Qt stops at two thirds of the screen, and lets wrapped text overlap the rest.
            width = max(self.sizeHint().width(), self.minimumWidth())
            self.resize_on_screen(QSize(width, self.heightForWidth(width)))
        self.show()
        self.activateWindow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
            return
        focus = self.focusWidget()
        pressable = isinstance(focus, QPushButton) and not focus.isCheckable() and focus.isVisible()
        target = focus if pressable else self.primary
        if isinstance(target, QPushButton) and not event.isAutoRepeat():
            target.click()


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    made = QFormLayout()
    made.setContentsMargins(0, 0, 0, 0)
    made.setHorizontalSpacing(12)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, field in rows:
        made.addRow(label(text), field)
    return made


def ask(
    parent: QWidget, title: str, text: str, answers: Mapping[str, Do], cancel: str = "Cancel"
) -> None:
    """Opens a dialog with a button for each answer. Enter gives the first."""
    dialog = Dialog(parent, title)

    def answer(do: Do) -> None:
        dialog.accept()
        do()

    buttons = [button(name, partial(answer, do)) for name, do in answers.items()]
    buttons += [button(cancel, dialog.reject)] if cancel else []
    message = label(text, wrap=True)
    message.setMinimumWidth(24 * message.fontMetrics().height())
    message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.setLayout(
        column(label(title, "title"), message, row(None, *buttons), spacing=14, margin=18)
    )
    styled(buttons[0], "primary").setFocus()
    dialog.open()


def tell(parent: QWidget, title: str, text: str) -> None:
    ask(parent, title, text, {}, cancel="OK")

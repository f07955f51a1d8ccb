"""A page that grows to fit what it holds, and whose parts scroll only on too small a screen."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

from gui.widgets.dialogs import Dialog

_WIDTH = 70  # lines of text


class Area(QScrollArea):
    """A scroll area that asks for its content's height, and can shrink to `least_lines` of text."""

    def __init__(self, content: QWidget, least_lines: int) -> None:
        super().__init__(widgetResizable=True)
        self._content, self._least = content, least_lines * self.fontMetrics().height()
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)

    def sizeHint(self) -> QSize:
        wrapped = self._content.heightForWidth(self.width())
        return QSize(0, max(wrapped, self._content.minimumSizeHint().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self._least, self.sizeHint().height()))


class GrowingDialog(Dialog):
    """A dialog that grows to fit and never shrinks, so nothing jumps away from the pointer."""

    def give_spare_room_to(self, part: QLayout) -> None:
        self._layout.setStretchFactor(part, 1)
        self.resize(min(_WIDTH * self.fontMetrics().height(), self.room.width()), 0)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._grow()

    def grow_to_fit(self) -> None:
        """Grows the dialog, once the layouts have caught up with the change."""
        QTimer.singleShot(0, self, self._grow)

    def _grow(self) -> None:
        for area in self.findChildren(Area):
            area.updateGeometry()
        self._layout.activate()
        self.heighten_to(self._layout.totalSizeHint().height())

    @property
    def _layout(self) -> QBoxLayout:
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        return layout

"""One army's rows. They are painted, so that a whole board redraws at once."""

from collections.abc import Mapping

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QWidget

from engine.game.state.in_view import is_in_view
from engine.game.turn import Side
from gui.board.row_picture import Look, picture
from gui.board.unit_rows import ArmyRows, Row
from gui.session.session import Session
from gui.widgets import theme
from gui.widgets.controls import styled, tooltip
from gui.widgets.dialogs import ENTER
from gui.widgets.lists import ActivationFilter, plain_viewport

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_SELECT = QItemSelectionModel.SelectionFlag
_ACROSS = (Qt.Key.Key_Left, Qt.Key.Key_Right)
# Rows share out the list's height, within limits. These are in lines of text.
_SHORTEST, _WITH_FIGURES, _TALLEST = 1.1, 2.1, 3.3


class ArmyList(QListView):
    menu_wanted = Signal()
    crossed_to = Signal(int)  # a side

    def __init__(self, session: Session, side: Side) -> None:
        super().__init__()
        self._session = session
        self._side, self._rows, self._model = side, ArmyRows(side), _Rows(self)
        self._keys: Mapping[str, str] | None = None
        self.setViewport(plain_viewport())
        styled(self, "bare").setAccessibleName(f"Army {side + 1}")
        self.setModel(self._model)
        self.setUniformItemSizes(True)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        ActivationFilter(self)
        self.doubleClicked.connect(lambda _: self.menu_wanted.emit())

    @property
    def rows(self) -> list[Row]:
        return self._model.rows

    @property
    def row_height(self) -> int:
        return self._model.height

    @property
    def selected(self) -> list[str]:
        places = sorted(index.row() for index in self.selectionModel().selectedIndexes())
        return [self.rows[at].key for at in places]

    def refresh(self) -> None:
        """Repaints only the rows that changed, and keeps the selection."""
        game, line = self._session.game, self.fontMetrics().height()
        count = sum(is_in_view(game, unit) for unit in game.side(self._side))
        share = self.height() // max(count, 1)
        row_height = min(max(share, round(_SHORTEST * line)), round(_TALLEST * line))
        roomy = row_height >= _WITH_FIGURES * line
        old, fresh = self.rows, self._rows.of(game, with_figures=roomy)
        if row_height == self.row_height and [r.key for r in old] == [r.key for r in fresh]:
            self._model.rows = fresh
            for at in (at for at, row in enumerate(fresh) if row != old[at]):
                self.update(self._model.index(at))
            return
        selected, scroll = set(self.selected), self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.rows, self._model.height = fresh, row_height
        self._model.endResetModel()
        self.executeDelayedItemsLayout()
        for key in selected.intersection(row.key for row in fresh):
            self.selectionModel().setCurrentIndex(self._index(key), _SELECT.Select)
        self.verticalScrollBar().setValue(scroll)

    def show_keys(self, keys: Mapping[str, str] | None) -> None:
        """Marks the units that can be picked, and dims the rest."""
        if keys != self._keys:
            self._keys = keys
            self.viewport().update()

    def select(self, key: str) -> None:
        self.selectionModel().setCurrentIndex(self._index(key), _SELECT.ClearAndSelect)

    def unit_at(self, point: QPoint) -> str | None:
        """The id of the one whose row is at that point of the screen."""
        spot = self.viewport().mapFromGlobal(point)
        index = self.indexAt(spot)
        is_on_a_row = self.viewport().rect().contains(spot) and index.isValid()
        return self.rows[index.row()].key if is_on_a_row else None

    def row_rect(self, key: str) -> QRect:
        return self.visualRect(self._index(key))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ACROSS:
            self.crossed_to.emit(_ACROSS.index(Qt.Key(event.key())))
        elif event.key() in ENTER:
            self.menu_wanted.emit()
        elif event.text().isalnum() and event.modifiers() != Qt.KeyboardModifier.ControlModifier:
            event.ignore()  # letters and digits are commands here, not a search
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.colours(), self.viewport().rect()
        font = self.font().toString()
        look = Look(area.width(), self.row_height, font, colours, self.devicePixelRatio())
        top, region, chosen = -self.verticalOffset(), event.region(), self.selected
        with QPainter(self.viewport()) as painter:
            if not self.rows:
                painter.setPen(colours.muted)
                text = "No units. Add one from the Game menu."
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
            for at, row in enumerate(self.rows):
                rect = QRect(0, top + at * look.height, look.width, look.height)
                if not region.intersects(rect):
                    continue
                selected = row.key in chosen
                key = None if self._keys is None else self._keys.get(row.key, "")
                painter.drawImage(rect.topLeft(), picture(row, look, selected, key))
                if selected and self.hasFocus() and at == self.currentIndex().row():
                    painter.setPen(QColor(colours.sides[row.side]))
                    painter.drawRect(rect.adjusted(0, 0, -1, -1))

    def _index(self, key: str) -> QModelIndex:
        return self._model.index(next((at for at, r in enumerate(self.rows) if r.key == key), -1))


class _Rows(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.height = 1

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: _Index, role: int = _ROLE.DisplayRole) -> str | QSize | None:
        if role == _ROLE.SizeHintRole:
            return QSize(1, self.height)
        if role == _ROLE.ToolTipRole:
            return tooltip(self.rows[index.row()].spoken)
        if role in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole):
            return self.rows[index.row()].spoken
        return None

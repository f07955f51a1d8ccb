"""A list of cards. They are painted, not built of widgets, so a whole board redraws at once."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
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
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QListView,
    QMenu,
    QToolTip,
)

from gui.widgets import cards, theme
from gui.widgets.card_picture import picture
from gui.widgets.cards import Button, Card, Layout
from gui.widgets.controls import add_action, literal, pop_up, tooltip
from gui.widgets.dialogs import ENTER
from gui.widgets.lists import ActivationFilter, plain_viewport

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_SELECT = QItemSelectionModel.SelectionFlag


class CardList(QListView):
    commanded = Signal(str, str)  # a card's key, and the command of its button
    entered_on = Signal(str)

    def __init__(self, name: str, empty: str = "") -> None:
        super().__init__()
        self.empty = empty
        self._model = _Cards(self)
        self.setViewport(plain_viewport())
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always there, if unseen, so that the cards are laid out for one width only.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(20)
        ActivationFilter(self)

    @property
    def cards(self) -> list[Card]:
        return self._model.cards

    @property
    def selected(self) -> list[str]:
        rows = sorted(index.row() for index in self.selectionModel().selectedIndexes())
        return [self.cards[row].key for row in rows]

    def show_cards(self, fresh: Sequence[Card]) -> None:
        """Repaints only the cards that changed, and keeps the selection."""
        old = self.cards
        if [card.key for card in old] == [card.key for card in fresh]:
            self._model.cards = list(fresh)
            changed = [row for row, card in enumerate(fresh) if card != old[row]]
            if any(
                self.layout_of(old[r]).height != self.layout_of(fresh[r]).height for r in changed
            ):
                self.doItemsLayout()
            for row in changed:
                self.update(self._model.index(row))
            return
        selected, scroll = set(self.selected), self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.cards = list(fresh)
        self._model.endResetModel()
        if self.isVisible():
            self.executeDelayedItemsLayout()
        for row, card in enumerate(fresh):
            if card.key in selected:
                self.selectionModel().setCurrentIndex(self._model.index(row), _SELECT.Select)
        self.verticalScrollBar().setValue(scroll)

    def select(self, key: str) -> None:
        self.selectionModel().setCurrentIndex(self._index(key), _SELECT.ClearAndSelect)

    def card_rect(self, key: str) -> QRect:
        return self.visualRect(self._index(key))

    def layout_of(self, card: Card) -> Layout:
        return cards.lay_out(card, self.viewport().width(), self.font().toString())

    def button_at(self, point: QPoint) -> tuple[Card, Button] | None:
        index = self.indexAt(point)
        if index.isValid():
            card, inside = self.cards[index.row()], point - self.visualRect(index).topLeft()
            for rect, button in self.layout_of(card).buttons:
                if button.command and rect.adjusted(-2, -2, 2, 2).contains(inside):
                    return card, button
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._press_button(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on − are two casualties. On a worded button they are one click."""
        found = self.button_at(event.position().toPoint())
        if found is None:
            super().mouseDoubleClickEvent(event)
        elif found[1].icon:
            self._press_button(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentIndex().isValid():
            self.entered_on.emit(self.cards[self.currentIndex().row()].key)
        elif event.text().isalnum() and event.modifiers() != Qt.KeyboardModifier.ControlModifier:
            event.ignore()  # letters and digits are commands here, not a search
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The keyboard's way to a card's buttons."""
        if self.currentIndex().isValid():
            card = self.cards[self.currentIndex().row()]
            pop_up(self, partial(self._list_buttons, card), event.globalPos())

    def _list_buttons(self, card: Card, menu: QMenu) -> None:
        for button in card.buttons:
            press = partial(self.commanded.emit, card.key, button.command)
            add_action(menu, literal(button.text), press)

    def pop_up_on(self, key: str, fill: Callable[[QMenu], object]) -> None:
        pop_up(self, fill, self.viewport().mapToGlobal(self.card_rect(key).center()))

    def press_first_button(self, key: str) -> None:
        if buttons := self.cards[self._index(key).row()].buttons:
            self.commanded.emit(key, buttons[0].command)

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QHelpEvent)
            and (found := self.button_at(event.pos()))
            and found[1].icon
        ):
            QToolTip.showText(event.globalPos(), tooltip(found[1].text), self)
            return True
        return super().viewportEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.doItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.doItemsLayout()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            if not self.cards:
                painter.setPen(theme.colours().muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(16, 0, -16, 0), flags, self.empty)
            first = self.indexAt(QPoint(0, event.rect().top())).row()
            for row in range(max(first, 0), len(self.cards)):
                rect = self.visualRect(self._model.index(row))
                if rect.top() > event.rect().bottom():
                    break
                if event.region().intersects(rect):
                    self._paint_card(painter, row, rect)

    def _paint_card(self, painter: QPainter, row: int, rect: QRect) -> None:
        colours, selected = theme.colours(), self.selectionModel().isRowSelected(row)
        look = (self.font().toString(), colours, selected, self.devicePixelRatio())
        painter.setClipRect(rect)
        painter.drawImage(rect.topLeft(), picture(self.cards[row], self.viewport().width(), *look))
        if self.hasFocus() and row == self.currentIndex().row():
            painter.setPen(QPen(QColor(colours.accent), 6))
            painter.drawLine(rect.topLeft(), rect.bottomLeft())

    def _press_button(self, event: QMouseEvent) -> bool:
        found = self.button_at(event.position().toPoint())
        if found is None or event.button() != Qt.MouseButton.LeftButton:
            return False
        card, button = found
        if card.key not in self.selected:
            self.select(card.key)
        self.commanded.emit(card.key, button.command)
        return True

    def _index(self, key: str) -> QModelIndex:
        return self._model.index(next((r for r, c in enumerate(self.cards) if c.key == key), -1))


class _Cards(QAbstractListModel):
    def __init__(self, view: CardList) -> None:
        super().__init__(view)
        self._view = view
        self.cards: list[Card] = []

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: _Index, role: int = _ROLE.DisplayRole) -> str | QSize | None:
        card = self.cards[index.row()]
        if role == _ROLE.SizeHintRole:
            # Until the list is shown it has no width to lay the card out in.
            return QSize(1, self._view.layout_of(card).height if self._view.isVisible() else 1)
        return card.spoken if role in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole) else None

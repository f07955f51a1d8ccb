"""The game screen: both armies, with the to-do list and the selected unit between them."""

from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.game.turn import SIDES, Side, enemy_of
from engine.sequence.duty import Task
from gui.board import launch, turns
from gui.board.army_heading import ArmyHeading
from gui.board.army_list import ArmyList
from gui.board.button_row import Offer
from gui.board.lock import BoardLock, place_over
from gui.board.middle import Middle
from gui.board.turn_bar import TurnBar
from gui.board.unit_menu import UnitMenu
from gui.session.gateway import Gateway
from gui.session.session import Session
from gui.session.settings import Preferences
from gui.widgets.board_dialog import BoardDialog, DialogHost
from gui.widgets.layouts import column, framed, row
from gui.widgets.pauses import pause_timer

_WARM_UP_MS = 150  # by when the system has shown the window
_FEW_OFFERS = 4
_OPENED_BY_S = (Task.CAST, Task.SHOOT, Task.FIGHT)
_MIDDLE_SHARE, _MIDDLE_LINES = 0.29, 21  # of the window's width; and at least so many lines wide


class GameView(DialogHost):
    def __init__(self, gateway: Gateway[Game], preferences: Preferences) -> None:
        super().__init__()
        self.session = session = Session(self, gateway, preferences)
        self._shown, self._is_refreshing = gateway.value, False
        self._idle = pause_timer(self, partial(turns.prepare_next, session))
        self._selecting = pause_timer(self, lambda: launch.expect_a_shot(session, self._selected()))
        self._bar = TurnBar(session)
        self._headings = [ArmyHeading(side) for side in SIDES]
        self.armies = [ArmyList(session, side) for side in SIDES]
        self.middle = Middle(session)
        to_do = self.middle.to_do
        self.unit_menu = UnitMenu(session, self._selected, self._menu_position, to_do.ask_test)
        self._columns = [self._column(side) for side in SIDES]
        board = row(self._columns[0], self.middle, self._columns[1], margin=8)
        for each in self._columns:
            board.setStretchFactor(each, 1)
        layout = column(self._bar, board, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.armies[gateway.value.turn.side])
        to_do.list.pointed_at.connect(self._select)
        to_do.list.crossed_to.connect(self._cross_to)
        to_do.list.rearranged.connect(self._rearrange)
        to_do.list.escaped.connect(self._focus_the_board)
        self.middle.card.counted.connect(self.unit_menu.count)
        self.dialog_opening.connect(self._make_way_for)
        gateway.changed.connect(self._on_change)
        self._refresh()
        QTimer.singleShot(_WARM_UP_MS, self, partial(launch.warm_up, session))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """S, where the selected unit has no use for it, opens the current duty's page."""
        current = self.middle.to_do.list.current
        is_s = event.keyCombination() == QKeyCombination(Qt.Key.Key_S) and not event.isAutoRepeat()
        if (
            is_s
            and current
            and current.duty.task in _OPENED_BY_S
            and (do := current.action_for("S"))
        ):
            do()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_the_middle()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self.isVisible():
            QTimer.singleShot(0, self, self._restyle)  # once the children have changed too

    def _restyle(self) -> None:
        self._fit_the_middle()
        self._refresh()
        launch.warm_up(self.session)  # the spare wizard was measured for the old text

    def _fit_the_middle(self) -> None:
        least = min(_MIDDLE_LINES * self.fontMetrics().height(), self.width() // 2)
        self.middle.setFixedWidth(max(round(_MIDDLE_SHARE * self.width()), least))

    def _column(self, side: Side) -> QWidget:
        army = self.armies[side]
        army.selectionModel().selectionChanged.connect(partial(self._on_selection, side))
        army.menu_wanted.connect(self.unit_menu.pop_up)
        army.crossed_to.connect(self._cross_to)
        layout = column(self._headings[side], army, spacing=0)
        frame = framed(layout, "panel")
        layout.setContentsMargins(0, 0, 0, 4)
        return frame

    def _on_change(self) -> None:
        before, game = self._shown, self.session.game
        self._shown = game
        self._refresh(may_have_acted=len(game.log) > len(before.log) and self._has_a_page_due())
        if game.over and not before.over and self.session.gateway.undo_name != launch.ENDING:
            turns.show_result(self.session)

    def _has_a_page_due(self) -> bool:
        """Whether a selected unit is on the to-do list to cast, shoot or fight."""
        due = {duty.unit for duty in self.middle.to_do.list.duties if duty.task in _OPENED_BY_S}
        return any(unit.id in due for unit in self._selected())

    def _refresh(self, *, may_have_acted: bool = False) -> None:
        self._is_refreshing = True
        try:
            for heading, army in zip(self._headings, self.armies, strict=True):
                heading.refresh(self.session.game)
                army.refresh()
            self._bar.refresh()
            self.middle.to_do.refresh()
            self.middle.log.refresh()
            self._follow_the_list(may_have_acted and not self._has_a_page_due())
        finally:
            self._is_refreshing = False
        self._show_the_selection()
        self._idle.start()

    def _follow_the_list(self, has_acted: bool) -> None:
        """Selects the unit that is to test, or the next to act, so that S goes on to it."""
        current = self.middle.to_do.list.current
        is_next = has_acted and current and current.duty.task in _OPENED_BY_S
        if current and (is_next or self.session.game.leaving_for):
            self._select(current.duty.unit)

    def _show_the_selection(self) -> None:
        self.unit_menu.refresh()
        if units := self._selected():
            offers = self.unit_menu.offers()
            text = "…" if len(offers) > _FEW_OFFERS else "More…"
            more = Offer(text, self.unit_menu.popup, name="Every state and action")
            self.middle.card.show_units(units, [*offers, more])
        self.middle.card.setVisible(bool(units))
        self.middle.arrange()
        self._selecting.start()

    def _rearrange(self) -> None:
        if not self._is_refreshing:
            self.middle.arrange()

    def _select(self, unit_id: str) -> None:
        """Selects the unit, so that the keys act on the one that the player is looking at."""
        if unit := self.session.game.units.get(unit_id):
            self.armies[unit.side].select(unit_id)

    def _selected(self) -> list[UnitState]:
        units = self.session.game.units
        return [units[key] for army in self.armies for key in army.selected if key in units]

    def _on_selection(self, side: Side, *_: object) -> None:
        other = self.armies[enemy_of(side)]
        if self.armies[side].selected and other.selected:
            other.clearSelection()  # which brings us here again
        elif not self._is_refreshing:
            self._show_the_selection()

    def _cross_to(self, side: Side) -> None:
        army = self.armies[side]
        army.setFocus()
        if army.rows:
            army.select(army.rows[max(army.currentIndex().row(), 0)].key)

    def _focus_the_board(self) -> None:
        units = self._selected()
        self.armies[units[0].side if units else self.session.game.turn.side].setFocus()

    def _menu_position(self) -> QPoint:
        army = next((army for army in self.armies if army.selected), self.armies[0])
        rect = army.row_rect(army.selected[0]) if army.selected else army.rect()
        return army.viewport().mapToGlobal(QPoint(rect.center().x(), rect.bottom()))

    def _make_way_for(self, dialog: BoardDialog) -> None:
        side = dialog.side_in_sight
        clear = self._columns[enemy_of(side)].geometry().united(self.middle.geometry())
        BoardLock(dialog, self.armies[side])
        place_over(dialog, QRect(self.mapToGlobal(clear.topLeft()), clear.size()))

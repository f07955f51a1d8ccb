"""What is due now, under a heading that says where in the turn the game is."""

from random import Random
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.game.turn import Phase, Turn
from engine.psychology.leadership import leadership_test
from engine.sequence import advance
from engine.sequence.duty import Duty
from engine.sequence.leadership_duties import leadership_duty
from engine.sequence.to_do import to_do
from engine.terms import TestKind
from engine.text import result_words
from gui.board import launch, turns
from gui.board.button_row import ButtonRow, Offer
from gui.board.duty_list import DutyList
from gui.session.session import Session
from gui.widgets.controls import label, styled
from gui.widgets.layouts import scrolled

_PAD, _CORNER = 12, 6
_HINTS = {
    Phase.MOVEMENT: "To charge, select a unit and press Charge.",
    Phase.COMBAT: "To start a combat, select a unit and press Engage.",
}
_ALL_DONE = {
    Phase.DEPLOYMENT: "Every character is placed. Press N to begin the battle.",
    Phase.MAGIC: "Nobody is known to have a spell to cast. Press N to go on.",
    Phase.SHOOTING: "Nobody has a shot left. Press N to go on.",
}


class _TestByHand(NamedTuple):
    """A test that the players asked for, listed until something is logged or the phase ends."""

    unit: str
    kind: TestKind
    asked_at: tuple[Turn, int]


class ToDoPanel(QFrame):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._by_hand: _TestByHand | None = None
        self._scrolled_to = 0
        self.list = DutyList(session)
        self._heading = label(kind="caption")
        self._heading.setParent(self)
        self._buttons = ButtonRow(self)
        self._scroll = scrolled(self.list)
        self._scroll.setParent(self)
        self._scroll.setWidgetResizable(False)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        styled(self, "panel")

    def ask_test(self, unit: UnitState, kind: TestKind) -> None:
        game = self._session.game
        self._by_hand = _TestByHand(game.host(unit).id, kind, _moment(game))
        self._refresh_by_itself()
        self.list.setFocus()

    def refresh(self) -> None:
        game = self._session.game
        if self._by_hand and (
            self._by_hand.asked_at != _moment(game) or self._by_hand.unit not in game.units
        ):
            self._by_hand = None
        duties = list({duty.key: duty for duty in (*self._test_by_hand(), *to_do(game))}.values())
        self._heading.setText(_heading(game).upper())
        self._buttons.show_offers(self._offers())
        self.list.show_duties(duties, _hint(game, bool(duties)))

    def place(self, width: int, most: int) -> int:
        """Lays the panel out, at most `most` high, and returns its height."""
        head, inner = round(1.6 * self.fontMetrics().height()), width - 2
        buttons = self._buttons.size_within(inner - 2 * _PAD)
        foot = buttons.height() + _PAD + _CORNER if buttons.height() else _CORNER
        room, wanted = most - head - foot, self.list.height_for(inner)
        scroll_bar = self._scroll.verticalScrollBar().sizeHint().width() if wanted > room else 0
        self.list.place(inner - scroll_bar)
        tall = min(wanted, room)
        self._heading.setGeometry(_PAD, 1, inner - _PAD, head - 1)
        self._scroll.setGeometry(1, head, inner, tall)
        self._buttons.setGeometry(
            _PAD, head + tall + _CORNER + 1, buttons.width(), buttons.height()
        )
        self.setGeometry(0, 0, width, head + tall + foot)
        if (current := self.list.current) and current.geometry().top() != self._scrolled_to:
            self._scrolled_to = current.geometry().top()
            self._scroll.ensureVisible(0, current.geometry().bottom(), 0, 0)
            self._scroll.ensureVisible(0, current.geometry().top(), 0, 0)
        return self.height()

    def _test_by_hand(self) -> list[Duty]:
        game, asked = self._session.game, self._by_hand
        if asked is None:
            return []
        test = leadership_test(game, game.units[asked.unit], asked.kind)
        return [leadership_duty(game, test, Random())]

    def _offers(self) -> list[Offer]:
        session, game = self._session, self._session.game
        if game.over:
            return [
                Offer("The result", lambda _: turns.show_result(session)),
                Offer("Battle report", lambda _: launch.print_report(session)),
            ]
        if self._by_hand:
            return [Offer("No test after all", lambda _: self._drop_test())]
        if game.leaving_for:
            stay = f"Stay in the {game.turn.phase} phase"
            return [Offer(stay, lambda _: session.commit(stay, advance.stay(session.game)))]
        return []

    def _drop_test(self) -> None:
        self._by_hand = None
        self._refresh_by_itself()

    def _refresh_by_itself(self) -> None:
        self.refresh()
        self.list.rearranged.emit()


def _moment(game: Game) -> tuple[Turn, int]:
    return game.turn, len(game.log)


def _heading(game: Game) -> str:
    if game.over:
        return "Game over"
    phase = game.turn.phase
    return f"End of the {phase} phase" if game.leaving_for else f"{phase}: to do"


def _hint(game: Game, has_duties: bool) -> str:
    phase = game.turn.phase
    if game.over:
        return f"{result_words.result_text(game)}."
    if has_duties:
        return _HINTS[phase] if phase is Phase.MOVEMENT and not game.leaving_for else ""
    return _ALL_DONE.get(phase) or f"{_HINTS.get(phase, 'Nothing is due.')} Press N to go on."

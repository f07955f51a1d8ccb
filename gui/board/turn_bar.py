"""The band above the board: whose turn it is, the phase, the score, Undo and Next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy

from engine.game import victory
from engine.game.state.game import Game
from engine.game.turn import PHASES, SIDES, Phase, Turn
from engine.sequence import advance, tracker
from engine.text import numbers, result_words
from gui.board import turns
from gui.session.session import Session
from gui.widgets.controls import (
    Segments,
    button,
    elided,
    icon_button,
    label,
    literal,
    shorten,
    tooltip,
)
from gui.widgets.layouts import column, framed, row


class TurnBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("band")
        self._session = session
        self._round, self._title = label(kind="caption"), elided(kind="title")
        self._phases = Segments({phase: phase.value for phase in PHASES}, self._go_to, kind="phase")
        self._score = button("Victory points", lambda: turns.show_result(session), "tally")
        self._undo = icon_button("undo", "Undo", session.gateway.undo)
        self._next = button("Next", lambda: turns.go_next(session), "primary")
        self._next.setMinimumWidth(10 * self.fontMetrics().height())
        for each in (self._score, self._undo, self._next):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the board
        ends = (
            framed(column(None, self._round, self._title, None, spacing=0)),
            framed(row(None, self._score, self._undo, self._next, spacing=6)),
        )
        ends[0].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(ends[0], self._phases, ends[1])
        layout.setContentsMargins(18, 3, 8, 4)
        for end in ends:
            layout.setStretchFactor(end, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        game, undo = self._session.game, self._session.gateway.undo_name
        caption, title = _where(game)
        self._round.setText(caption.upper())
        self._title.setText(title)
        self._phases.setEnabled(not game.over)
        self._phases.choose(None if game.over else game.turn.phase)
        self._next.setText(literal(f"{_coming(game)}  (N)"))
        points = (numbers.number(victory.victory_points(game.public, side)) for side in SIDES)
        self._score.setText(f"VP  {' : '.join(points)}")
        self._undo.setEnabled(bool(undo))
        self._undo.setToolTip(tooltip(f"Undo “{undo}”" if undo else "Nothing to undo"))
        for each, said in ((self._score, ""), (self._next, ""), (self._undo, undo)):
            each.setAccessibleDescription(said or each.text())

    def _go_to(self, phase: Phase) -> None:
        turn = self._session.game.turn
        self._phases.choose(turn.phase)
        if phase is not turn.phase:
            turns.go(self._session, lambda game: Turn(game.turn.round, game.turn.side, phase))


def _where(game: Game) -> tuple[str, str]:
    if game.over:
        return "Game over", result_words.verdict_text(game)
    if game.turn.phase is Phase.DEPLOYMENT:
        return "Deployment", " against ".join(army.player or army.name for army in game.armies)
    army = game.armies[game.turn.side]
    whose = f"{army.player}’s turn" if army.player else f"{shorten(army.name, 30)} to play"
    return f"Round {game.turn.round} of {game.house.rounds}", whose


def _coming(game: Game) -> str:
    if game.over:
        return "Battle report"
    if game.turn.phase is Phase.DEPLOYMENT:
        return "Begin the battle"
    if game.leaving_for:
        return "Skip the tests"
    stop = advance.next_stop(game)
    if tracker.is_past_the_end(game, stop):
        return "End the game"
    return f"Next: {stop.phase}" if game.turn.same_turn(stop) else "End the turn"

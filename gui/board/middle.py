"""The column between the armies: the to-do list, the latest of the log, and the unit's card."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.board.log_list import LogPanel
from gui.board.to_do_panel import ToDoPanel
from gui.board.unit_card import UnitCard
from gui.session.session import Session

_GAP = 8
_CARDS_SHARE = 0.5  # of the height, at most, unless the to-do list needs less than the rest
_CARDS_SHARE_IN_TESTS = 0.25
# The latest entry always has some lines, since it may be a roll just made.
_FEWEST_LINES, _MOST_LINES = 3, 5


class Middle(QWidget):
    """The column between the armies.

    The to-do list hangs from the top and the card stands on the foot, so no button jumps.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.to_do = ToDoPanel(session, self)
        self.log = LogPanel(session, self)
        self.card = UnitCard(session, self)
        self.card.hide()

    def arrange(self) -> None:
        width, line = self.width(), self.fontMetrics().height()
        latest = self.log.height_of_latest(width)
        least_log = min(max(latest, _FEWEST_LINES * line), _MOST_LINES * line) + _GAP
        spare = self.height() - least_log * bool(self._session.game.log)
        wanted = 0 if self.card.isHidden() else self.card.height_for(width) + _GAP
        share = _CARDS_SHARE_IN_TESTS if self._session.game.leaving_for else _CARDS_SHARE
        top = self.to_do.place(width, spare - min(wanted, round(share * spare)))
        card = min(wanted, spare - top)
        log = self.height() - top - card
        self.log.setVisible(log >= least_log)
        self.log.setGeometry(0, top + _GAP, width, max(log - _GAP, 0))
        card += log * self.log.isHidden()
        self.card.setGeometry(0, self.height() - card + _GAP, width, max(card - _GAP, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

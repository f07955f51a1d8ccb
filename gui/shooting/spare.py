"""Keeps a wizard ready, since building one and deleting it take longer than filling it in.

Each volley has a new one, so that nothing of one volley's can reach the next.
"""

from functools import partial

from PySide6.QtCore import Qt, QTimer

from engine.game.log.volley import Occasion
from engine.game.state.unit_state import UnitState
from engine.shooting import plan
from gui.session.session import Session
from gui.shooting.dialog import ShootingWizard
from gui.widgets.pauses import PAUSE_MS, paint_unseen


def wizard(session: Session) -> ShootingWizard:
    """A wizard that has not been used."""
    return _spare(session) or _build(session)


def expect(session: Session, shooter: UnitState) -> None:
    """Fills in the spare's list of targets, since S is the likeliest next key."""
    if spare := _spare(session):
        spare.expect(session.game, plan.opening_shot(session.game, shooter, Occasion.SHOOTING))


def renew(session: Session) -> None:
    """Replaces the closed wizards, and any spare, with one new spare."""
    for each in _hidden(session):
        each.is_used = True  # so that it is not handed out before it is gone
        each.deleteLater()
    _build(session)


def _spare(session: Session) -> ShootingWizard | None:
    return next((each for each in _hidden(session) if not each.is_used), None)


def _hidden(session: Session) -> list[ShootingWizard]:
    direct = Qt.FindChildOption.FindDirectChildrenOnly
    return [w for w in session.widget.findChildren(ShootingWizard, options=direct) if w.isHidden()]


def _build(session: Session) -> ShootingWizard:
    made = ShootingWizard(session.widget, session.game, session.library)
    made.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    made.finished.connect(lambda: QTimer.singleShot(PAUSE_MS, made, partial(renew, session)))
    made.concluded.connect(partial(session.prepare))  # PySide cannot refer weakly to a tuple
    paint_unseen(made)
    return made

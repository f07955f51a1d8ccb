"""The ways into the wizard. It is imported on first use, so that the board appears sooner."""

from functools import partial
from typing import TYPE_CHECKING

from engine.game.log.volley import Occasion, Volley
from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.sequence.path_hits import with_panic
from engine.shooting import plan
from engine.shooting.shot import Shot
from engine.text import volley_words
from gui.session.session import Session

if TYPE_CHECKING:
    from gui.shooting.dialog import ShootingWizard


def shoot(session: Session, unit: UnitState, occasion: Occasion = Occasion.SHOOTING) -> None:
    open_wizard(session, plan.opening_shot(session.game, session.game.shooter(unit), occasion))


def shoot_again(session: Session, unit: UnitState) -> None:
    """Opens the wizard on the unit's last volley, or on a new shot if that cannot be repeated."""
    if shot := plan.repeated_shot(session.game, session.game.shooter(unit)):
        open_wizard(session, shot)
    else:
        shoot(session, unit)


def open_wizard(session: Session, shot: Shot) -> None:
    _wizard(session).begin(session.game, shot, partial(_commit, session))


def take_path_hits(session: Session, hits: Shot) -> None:
    def commit(game: Game) -> None:
        _commit(session, with_panic(session.game, game, hits))

    _wizard(session).begin(session.game, hits, commit)


def _wizard(session: Session) -> "ShootingWizard":
    from gui.shooting import spare

    return spare.wizard(session)


def _commit(session: Session, game: Game) -> None:
    volley = game.log[-1]
    assert isinstance(volley, Volley)
    session.commit(f"{volley_words.shooter_name(game, volley)}: volley", game)

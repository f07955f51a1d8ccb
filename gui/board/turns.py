"""Going on to another phase. The engine says where, and what must be settled on the way."""

from collections.abc import Callable
from functools import partial

from engine.game.state.game import Game
from engine.game.turn import Phase, Side, Turn
from engine.sequence import advance, tracker
from gui.board import launch
from gui.session.session import Session
from gui.widgets.controls import shorten
from gui.widgets.dialogs import ask

Destination = Callable[[Game], Turn]


def go_next(session: Session) -> None:
    game = session.game
    if game.over:
        launch.print_report(session)
    elif game.turn.phase is Phase.DEPLOYMENT:
        _ask_who_is_first(session, advance.begin)
    else:
        _arrive(session, advance.go_next(game))


def prepare_next(session: Session) -> None:
    game = session.game
    if not game.over and game.turn.phase is not Phase.DEPLOYMENT:
        session.prepare(advance.go_next(game))


def end_turn(session: Session) -> None:
    go(session, advance.next_turn_stop)


def go_to_shooting(session: Session, *, same_player: bool) -> None:
    go(session, lambda game: tracker.next_shooting(game, game.turn.side if same_player else None))


def go(session: Session, destination: Destination) -> None:
    def begin(game: Game, first: Side) -> Game:
        game = tracker.begin(game, first)
        return advance.go(game, destination(game))

    game = session.game
    if game.over:
        show_result(session)
    elif game.turn.phase is Phase.DEPLOYMENT:
        _ask_who_is_first(session, begin)
    else:
        _arrive(session, advance.go(game, destination(game)))


def show_result(session: Session) -> None:
    from gui.board.result import ResultDialog

    ResultDialog(session).open()


def _ask_who_is_first(session: Session, begin: Callable[[Game, Side], Game]) -> None:
    def choose(first: Side) -> None:
        _arrive(session, begin(session.game, first))

    names = [shorten(army.player or army.name, 40) for army in session.game.armies]
    if len(set(names)) == 1:
        names = [f"{names[0]}, on the left", f"{names[1]}, on the right"]
    answers = {name: partial(choose, side) for side, name in enumerate(names)}
    text = "Deployment is over. Choose the army that takes the first turn."
    ask(session.widget, "Who goes first?", text, answers)


def _arrive(session: Session, game: Game) -> None:
    is_ending = game.leaving_for or game.over
    phase = game.turn.phase
    session.commit(f"End the {phase} phase" if is_ending else f"Go to {phase}", game)

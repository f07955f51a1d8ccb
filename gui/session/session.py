"""What every part of the game screen shares: the game, and the way to change it."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from engine.game import victory
from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.sequence.advance import after_change, next_stop
from engine.sequence.to_do import to_do
from engine.storage.library import Library
from gui.session.gateway import Gateway
from gui.session.settings import Preferences


class Session(NamedTuple):
    widget: QWidget  # the parent of its dialogs
    gateway: Gateway[Game]
    preferences: Preferences

    @property
    def game(self) -> Game:
        return self.gateway.value

    @property
    def library(self) -> Library:
        return self.gateway.autosaver.library

    def commit(self, name: str, game: Game) -> None:
        self.gateway.commit(name, after_change(game))

    def prepare(self, game: Game) -> None:
        """Works out in advance what the board will need, if this game is committed next.

        It changes nothing: a `Game` only keeps its own answers.
        """
        game = after_change(game)
        self.gateway.prepare(game)
        to_do(game)
        if not game.over:
            next_stop(game)
        victory.result(game.public)

    def act(
        self, what: str, units: Sequence[UnitState], action: Callable[[Game, str], Game]
    ) -> None:
        """Does the same to each unit, as one step."""
        game = reduce(lambda game, unit: action(game, unit.id), units, self.game)
        self.commit(f"{units[0].name if len(units) == 1 else f'{len(units)} units'}: {what}", game)

"""The one way that a game or roster changes: named, saved and undoable."""

from contextlib import suppress
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from engine.army.roster import Roster
from engine.errors import QuarrelError
from engine.game.state.game import Game
from engine.storage import codec
from gui.session.autosaver import Autosaver

_STEPS_KEPT = 30  # in memory, each with all that has been worked out about it
T = TypeVar("T", Game, Roster)


class Gateway(QObject, Generic[T]):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, value: T, autosaver: Autosaver) -> None:
        super().__init__()
        self.value: T = value
        self.autosaver = autosaver
        autosaver.begin(value)
        self._history = autosaver.history
        self._values: dict[int, T] = {self._history.at: value}  # the others are read when wanted
        self._run: object = None
        self._encoded: tuple[T, bytes] | None = None

    @property
    def undo_name(self) -> str:
        return self._history.name_of(self._history.at)

    @property
    def redo_name(self) -> str:
        return self._history.name_of(self._history.at + 1)

    def commit(self, name: str, value: T, run: object = None) -> None:
        """Makes `value` current as a named undo step, and saves it.

        Changes in one `run`, such as the keystrokes in a field, are undone together.
        """
        if value == self.value:
            return
        try:
            data = self._encode(value)
        except QuarrelError as error:
            self.refused.emit(
                f"{name} was not applied, since the result could not be saved: {error}"
            )
            return
        amending = run is not None and run == self._run
        self._history.record(name or "Change", value, codec.checksum(data), amending=amending)
        self._become(value, data, run)

    def prepare(self, value: T) -> None:
        """Encodes a value that is likely to be committed next."""
        with suppress(QuarrelError):  # committing it would report that
            self._encode(value)

    def undo(self) -> None:
        if self.undo_name:
            self._go_to(self._history.at - 1)

    def redo(self) -> None:
        if self.redo_name:
            self._go_to(self._history.at + 1)

    def _encode(self, value: T) -> bytes:
        if self._encoded is None or self._encoded[0] is not value:
            self._encoded = value, codec.encode(value, sound=self.value)
        return self._encoded[1]

    def _go_to(self, step: int) -> None:
        try:
            value = self._values.get(step) or self._history.content_at(step)
            if not isinstance(value, type(self.value)):
                raise QuarrelError("it is of another file")
        except QuarrelError as error:
            self.refused.emit(f"That step cannot be reached, since {error}.")
            return
        data = codec.encode(value, sound=value)
        self._history.go_to(step, codec.checksum(data))
        self._become(value, data, None)

    def _become(self, value: T, data: bytes, run: object) -> None:
        self.value, self._run = value, run
        at = self._history.at
        near = {step: each for step, each in self._values.items() if abs(step - at) <= _STEPS_KEPT}
        self._values = near | {at: value}
        self.autosaver.keep(value, data)
        self.changed.emit()

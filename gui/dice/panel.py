"""Answers any procedure's questions: typed, clicked, or rolled by the app."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox

from engine.dice.app_dice import AppDice
from engine.dice.procedure import Procedure
from engine.dice.questions import (
    Answer,
    Chance,
    Decision,
    Pick,
    Question,
    Roll,
    Steps,
    Throw,
    Total,
)
from engine.game.state.figures import MissingFigure
from engine.game.state.game import Game
from gui.dice import prompts
from gui.dice.history import History
from gui.dice.prompts import Prompt, Reply
from gui.widgets.layouts import Holder, column, framed

Asked = tuple[Question, Answer]


class DicePanel(Holder):
    """The rolls so far, and a prompt for the next. `own_prompt` is for a phase's own questions."""

    changed = Signal()  # after each answer, and each step back

    def __init__(self, own_prompt: Callable[[Question, Reply], Prompt] | None = None) -> None:
        super().__init__()
        self.missing: MissingFigure | None = None  # what stops the procedure, if anything does
        self._own_prompt = own_prompt
        self._app_dice = AppDice(Random())
        self._set_aside: list[Asked] = []  # answers that a change in the shot has made void
        self._rolls_from: int | None = None  # how many answers there were when R was pressed
        self._procedure: Procedure[object] | None = None
        self._prompt: Prompt | None = None
        self._shown: tuple[Question | None, int] | None = None
        self._history, self._asking = History(self._go_back_to), Holder()
        self.put(column(self._history, self._asking))

    @property
    def asked(self) -> list[Asked]:
        return self._procedure.asked if self._procedure else []

    @property
    def has_answers(self) -> bool:
        """Whether closing the page would lose any."""
        return bool(self._given)

    @property
    def question(self) -> Question | None:
        return self._procedure.question if self._procedure else None

    @property
    def finished(self) -> bool:
        return self._procedure is not None and self.question is None and not self.missing

    @property
    def can_roll(self) -> bool:
        return isinstance(self.question, Chance)

    def follow(self, game: Game, start: Callable[[], Steps[object]]) -> None:
        """Restarts the procedure with `start`, keeping answers while it asks the same questions.

        The rest are set aside until another answer is given, in case the change was a slip.
        """
        self._game, self._start = game, start
        self._restart(self._given)

    def clear(self) -> None:
        """Forgets the answers, but not the faces that the app has rolled."""
        self._procedure = self._rolls_from = self.missing = self._shown = None
        self._set_aside = []

    def submit(self) -> None:
        """Submits the current prompt, as Enter does."""
        if self._prompt:
            self._prompt.submit()

    def enter(self) -> None:
        """Handles Enter: submits or, from a number field elsewhere, only takes the focus."""
        if isinstance(
            focus := self.window().focusWidget(), QAbstractSpinBox
        ) and not self.isAncestorOf(focus):
            self.take_focus()
        else:
            self.submit()

    def offer(self, unit_id: str) -> None:
        """Passes a unit that was clicked on the board to the current prompt."""
        if self._prompt:
            self._prompt.offer(unit_id)

    def roll_the_rest(self) -> None:
        self._rolls_from = len(self.asked)
        self._answer(())
        self._moved_on()

    def go_back(self) -> bool:
        """Takes back the last answer, even one that is set aside. False if there is none."""
        if not self.has_answers:
            return False
        self._go_back_to(len(self._given) - 1)
        return True

    def take_focus(self) -> None:
        if self._prompt:
            self._prompt.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.key() == Qt.Key.Key_Backspace and self.go_back()):
            super().keyPressEvent(event)

    @property
    def _given(self) -> list[Asked]:
        return [*self.asked, *self._set_aside]

    @property
    def _may_roll(self) -> bool:
        """Whether R still holds. It does not cover dice that were given before it."""
        return self._rolls_from is not None and len(self.asked) >= self._rolls_from

    def _go_back_to(self, at: int) -> None:
        self._rolls_from = None
        self._restart(self._given[:at])
        self._moved_on()

    def _reply(self, answer: Answer) -> None:
        assert self.question
        if not self._may_roll:
            self._rolls_from = None
        self._answer([(self.question, answer)])
        self._moved_on()

    def _moved_on(self) -> None:
        self.changed.emit()
        self.take_focus()

    def _restart(self, earlier: Sequence[Asked]) -> None:
        self._procedure = self.missing = None
        self._answer(earlier)

    def _answer(self, given: Sequence[Asked]) -> None:
        unused = list(given)
        try:
            procedure = self._procedure = self._procedure or Procedure(self._start())
            while unused and unused[0][0] == procedure.question:
                procedure.answer(unused.pop(0)[1])
            while self._may_roll and isinstance(procedure.question, Chance):
                procedure.answer(self._rolled(procedure.question))
        except MissingFigure as missing:
            self.missing = missing
        self._set_aside = [] if self._may_roll else unused
        self._history.show_rolls(self._game, self.asked, self._set_aside)
        if self._shown != (self.question, len(self.asked)):  # else what is half typed stays
            self._shown = (self.question, len(self.asked))
            self._ask(self.question)

    def _ask(self, question: Question | None) -> None:
        if isinstance(self._prompt, prompts.CountPrompt) and isinstance(question, Roll | Total):
            self._prompt.ask(self._game, question)
        else:
            self._prompt = self._prompt_for(question) if question else None
            self._asking.put(self._prompt and framed(column(self._prompt), "current"))

    def _rolled(self, question: Chance) -> Answer:
        return self._app_dice.roll(question, [asked for asked, _ in self.asked])

    def _roll_one(self, question: Chance) -> None:
        self._reply(self._rolled(question))

    def _prompt_for(self, question: Question) -> Prompt:
        match question:
            case Roll() | Total():
                return prompts.CountPrompt(self._game, question, self._reply)
            case Throw():
                return prompts.throw_prompt(question, self._reply)
            case Pick():
                roll = partial(self._roll_one, question)
                return prompts.pick_prompt(self._game, question, self._reply, roll)
            case Decision():
                return prompts.decision_prompt(question, self._reply)
        assert self._own_prompt, question
        return self._own_prompt(question, self._reply)

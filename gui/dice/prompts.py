"""The line on which one of a procedure's questions is answered."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from engine.dice.faces import D3_FACES
from engine.dice.questions import Answer, Decision, Option, Pick, Roll, Throw, Total
from engine.game.state.game import Game
from engine.text import question_words, roll_words, words
from engine.value import replace
from gui.dice.number_entry import NumberEntry, OutcomeEntry
from gui.widgets.controls import Do, button, elided, label, shorten, styled
from gui.widgets.layouts import Holder, column, row

Reply = Callable[[Answer], object]

_FACES = 6


class Prompt(QWidget):
    def submit(self) -> None:
        """Enter was pressed."""

    def offer(self, unit_id: str) -> None:
        """A unit was clicked on the board."""


class CountPrompt(Prompt):
    """Asks for the successes or the total, and then for any natural rolls that matter."""

    def __init__(self, game: Game, question: Roll | Total, reply: Reply) -> None:
        super().__init__()
        self._reply = reply
        self._title, self._ask, self._whom = label(kind="title"), label(), elided(kind="muted")
        self._entries = Holder()
        self._entry_built_for: object = None
        heading = row(self._title, self._ask, None, self._whom, spacing=12)
        self.setLayout(column(heading, self._entries))
        self.ask(game, question)

    def ask(self, game: Game, question: Roll | Total) -> None:
        self._question, reply = question, self._reply
        whom = words.unit_name(game, question.unit, question.role) if question.unit else ""
        self._title.setText(question_words.instruction(question))
        self._whom.setText(whom)
        if isinstance(question, Total) and question.dice == 1 and question.by_face != D3_FACES:
            self._show(
                "Count", "What does it show?", range(1, 7), lambda n: reply(question.read([n]))
            )
        elif isinstance(question, Total):
            least, most = (question.dice * each(question.by_face) for each in (min, max))
            text = question_words.total_asked(question)
            self._show("Count", text, range(least, most + 1), lambda n: reply(Answer(n)))
        else:
            names = question_words.outcomes(question) if question.dice == 1 else None
            part = words.part_name(game, question.unit, question.role) if question.unit else ""
            text = question_words.count_asked(question, shorten(part, 30))
            self._show("Count", text, range(question.dice + 1), self._counted, names)

    def submit(self) -> None:
        if isinstance(self._entry, NumberEntry):
            self._entry.submit()

    def _choose(self, number: int) -> None:
        self._chosen(number)

    def _counted(self, successes: int) -> None:
        assert isinstance(self._question, Roll)
        answer, special_on = Answer(successes), self._question.special_on
        if special_on and successes:
            faces = question_words.faces_from(special_on)
            self._ask_natural(
                "Sixes", faces, successes, lambda n: self._ask_ones(replace(answer, sixes=n))
            )
        else:
            self._ask_ones(answer)

    def _ask_ones(self, answer: Answer) -> None:
        assert isinstance(self._question, Roll)
        failures = self._question.dice - answer.result
        if not (self._question.counts_ones and failures):
            self._reply(answer)
        elif self._question.needed == 2:
            self._reply(replace(answer, ones=failures))
        else:
            self._ask_natural("Ones", "1", failures, lambda n: self._reply(replace(answer, ones=n)))

    def _ask_natural(
        self, name: str, faces: str, most: int, chosen: Callable[[int], object]
    ) -> None:
        if self._question.dice == 1:
            self._show(name, f"Does it show a {faces}?", range(2), chosen, {1: "Yes", 0: "No"})
        else:
            self._show(name, f"How many dice show a {faces}?", range(most + 1), chosen)
        self._entry.setFocus()

    def _show(
        self,
        name: str,
        text: str,
        allowed: range,
        chosen: Callable[[int], object],
        names: Mapping[int, str] | None = None,
    ) -> None:
        self._ask.setText(text)
        self._chosen = chosen
        if (name, allowed, names) != self._entry_built_for:
            self._entry_built_for = name, allowed, names
            self._entry: NumberEntry | OutcomeEntry = (
                OutcomeEntry(name, names, self._choose)
                if names
                else NumberEntry(name, allowed, self._choose)
            )
            self._entries.put(self._entry)
            self.setFocusProxy(self._entry)
        self._entry.clear()
        self._entry.setAccessibleDescription(
            f"{question_words.instruction(self._question)}. {text}"
        )


class OptionPrompt(Prompt):
    """Asks for one of the `options`, each a text and a key. Enter does `default`, if given."""

    def __init__(
        self,
        title: str,
        options: Mapping[int, tuple[str, str]],
        reply: Reply,
        default: Do | None = None,
    ) -> None:
        super().__init__()
        self._default = default
        grid = QGridLayout()
        across = _FACES if all(len(text) < 12 for text, _ in options.values()) else 2
        for at, (result, (text, key)) in enumerate(options.items()):
            chosen = partial(reply, Answer(result))
            made = button(text, chosen, key=key)
            if across == _FACES:
                styled(made, "number").setText(text if text == key else made.text())
            grid.addWidget(made, *divmod(at, across))
        self.setLayout(column(label(title, "title", wrap=True), grid))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(title)

    def submit(self) -> None:
        if self._default:
            self._default()


def throw_prompt(question: Throw, reply: Reply) -> Prompt:
    names = {face: roll_words.face_text(question.step, face) for face in question.sides}
    options = {face: (name.capitalize(), name[0].upper()) for face, name in names.items()}
    return OptionPrompt(question_words.instruction(question), options, reply)


def pick_prompt(game: Game, question: Pick, reply: Reply, roll: Do) -> Prompt:
    def name(option: Option) -> str:
        whom = words.unit_name(game, option.unit, option.role) if option.unit else "A leftover hit"
        return f"{shorten(whom, 40)} {option.number or ''}".strip()

    options = {
        question.options.index(option): (name(option), str(n) if n < 10 else "")
        for n, option in enumerate(dict.fromkeys(question.options), 1)
    }
    return OptionPrompt(question_words.instruction(question), options, reply, roll)


def decision_prompt(question: Decision, reply: Reply) -> Prompt:
    options = {
        at: (shorten(text, 44), str(at + 1) if at < 9 else "")
        for at, text in enumerate(question.options)
    }
    usual = None if question.usual is None else partial(reply, Answer(question.usual))
    return OptionPrompt(question.text, options, reply, usual)

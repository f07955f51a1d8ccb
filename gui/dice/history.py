"""The rolls made so far. A click on one goes back to it."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from engine.dice.questions import Answer, Chance, Question, Roll, Total
from engine.game.state.game import Game
from engine.text import roll_words
from gui.widgets import theme
from gui.widgets.controls import left_to_right, named, styled

_Answers = Sequence[tuple[Question, Answer]]
_MOST_FACES = 40


class History(QLabel):
    def __init__(self, go_back_to: Callable[[int], object]) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        styled(named(self, "The dice"), "small").setToolTip("Click a roll to change it")
        self.linkActivated.connect(lambda at: go_back_to(int(at)))
        self.hide()

    def show_rolls(self, game: Game, asked: _Answers, set_aside: _Answers) -> None:
        colours = theme.colours()
        style = f"color: {colours.text}; text-decoration: none"
        entries = [
            f'<a href="{at}" style="{style}">{line}</a>{_faces(*asked[at])}'
            for at, line in _lines(game, asked).items()
        ]
        if void := " · ".join(_lines(game, set_aside).values()):
            why = "Set aside, since the roll has changed:"
            entries.append(f'<span style="color: {colours.warning}"><b>{why}</b> {void}</span>')
        self.setText(" &nbsp;·&nbsp; ".join(entries))
        self.setVisible(bool(entries))


def _lines(game: Game, asked: _Answers) -> dict[int, str]:
    """Each roll as rich text, by its place among the answers."""
    rolls = {at: q.logged(a) for at, (q, a) in enumerate(asked) if isinstance(q, Chance)}
    lines = roll_words.roll_lines(game, list(rolls.values()), faces=False)
    return {at: escape(left_to_right(line)) for at, line in zip(rolls, lines, strict=True)}


def _faces(question: Question, answer: Answer) -> str:
    """Successes are filled and bold, so they do not depend on colour."""
    if not isinstance(question, Roll | Total) or len(answer.faces) > _MOST_FACES:
        return ""
    colours = theme.colours()
    needed = question.needed if isinstance(question, Roll) else 0
    good = f"background: {colours.text}; color: {colours.window}; font-weight: bold"
    bad = f"color: {colours.muted}"
    faces = " ".join(
        f'<span style="{good if face >= needed else bad}">&nbsp;{face}&nbsp;</span>'
        for face in sorted(answer.faces, reverse=True)
    )
    return faces and f" ({faces})"

"""The last step: the dice that follow from a spell, or the players' word for what it did."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from engine.dice.questions import Answer, Question, Steps
from engine.dice.scores import Adjustments, Score
from engine.game.log.magic import SpellOutcome
from engine.game.log.wounds import WoundScores
from engine.game.state.figures import MissingFigure
from engine.game.state.game import Game
from engine.magic import casting, dispelling, odds
from engine.magic.attempt import Attempt, Dispel
from engine.magic.finish import record
from engine.magic.procedure import new_tally, resolve, typed_result
from engine.magic.tally import HowMany, SpellTally
from engine.text import magic_words, score_words, words
from engine.wounds.casualties import public_scores, with_items_revealed
from gui.dice.casualty_form import CasualtyForm
from gui.dice.missing_figure import MissingBar
from gui.dice.number_entry import NumberEntry
from gui.dice.panel import DicePanel
from gui.dice.prompts import Prompt, Reply
from gui.magic.step import Body, Draft, Step
from gui.widgets.controls import Segments, button, elided, label, shorten
from gui.widgets.fields import text_field
from gui.widgets.layouts import Holder, column, framed, row
from gui.widgets.numbers import BigScore

_LONGEST_NOTE = 300


class ResultStep(Step):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._tally = new_tally(draft.game, draft.attempt)
        self._outcome, self._said = elided(kind="headline"), label(kind="title", wrap=True)
        self._scores = Holder()
        self._missing = MissingBar(
            lambda: draft.game, partial(draft.session.commit, "Give a figure")
        )
        self._missing.answered.connect(self.take_focus)
        self._panel = DicePanel(_own_prompt)
        self._panel.changed.connect(draft.changed)
        self._panel.changed.connect(self.take_focus)
        self._following: tuple[Game, Attempt] | None = None
        self._roll = button("Roll for me", self._panel.roll_the_rest, key="R")
        self.buttons = [self._roll]
        top = row(self._outcome, None, self._scores)
        self.setLayout(column(Body(top, self._panel, self._missing, self._said)))

    @property
    def has_dice(self) -> bool:
        return self._panel.has_answers

    def submit(self) -> None:
        if self._panel.finished:
            self.finished.emit(self._tally)
        else:
            self._panel.submit()

    def take_focus(self) -> None:
        self.setFocus()
        (self._missing if self._missing.is_asking else self._panel).take_focus()

    def choose_unit(self, unit_id: str) -> None:
        self._panel.offer(unit_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.key() == Qt.Key.Key_Backspace and self._panel.go_back()):
            super().keyPressEvent(event)

    def refresh(self) -> None:
        game, attempt, panel = self._draft.game, self._draft.attempt, self._panel
        if self._following != (game, attempt):
            self._following = game, attempt
            panel.follow(game, self._start)
        self._outcome.setText(magic_words.OUTCOMES[self._tally.outcome])
        self._scores.put(self._score_row())
        self._missing.ask_for(panel.missing)
        said = [self._tally.miscast.text] if self._tally.miscast else []
        if panel.finished:
            said = magic_words.consequences(game, record(self._tally))
        self._said.setVisible(bool(said))
        self._said.setText(magic_words.sentences(said))
        self.primary = "Finish" if panel.finished else ""
        self._roll.setEnabled(panel.can_roll)

    def _start(self) -> Steps[SpellTally]:
        self._tally = new_tally(self._draft.game, self._draft.attempt)
        return resolve(self._tally)

    def _score_row(self) -> QLayout | None:
        """The scores of the hits being rolled or, before there are any, of those to come."""
        tally, attempt = self._tally, self._draft.attempt
        seen = with_items_revealed(tally.game, tally, [attempt.caster])
        found: list[WoundScores] = [public_scores(seen, each) for each in tally.needs[-1:]]
        if not found and tally.affected:
            with suppress(MissingFigure):  # the procedure asks for it
                found = odds.scores_against(seen.public, attempt, tally.affected[0])
        if not found:
            return None
        scores, adjust = found[0], attempt.adjust
        columns = (
            ("Wound", scores.to_wound, lambda by: adjust._replace(wound=adjust.wound + by)),
            ("Save", scores.armour, lambda by: adjust._replace(armour=adjust.armour + by)),
            ("Ward", scores.ward, lambda by: adjust._replace(ward=adjust.ward + by)),
        )
        figures = row(*(self._score(*each) for each in columns), spacing=8)
        if len(attempt.target_ids) < 2:
            return figures
        whom = shorten(words.unit_name(seen, scores.unit, scores.role), 30)
        note = label(f"Against {whom}. − and + change it for every target.", "small")
        note.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        return column(figures, note, spacing=2)

    def _score(self, name: str, score: Score, adjusted: Callable[[int], Adjustments]) -> QWidget:
        def adjust(by: int) -> None:
            self._draft.update(self._draft.attempt._replace(adjust=adjusted(by)))
            self.take_focus()

        easier = button("−", partial(adjust, 1), "quiet", name=f"{name}: easier")
        harder = button("+", partial(adjust, -1), "quiet", name=f"{name}: harder")
        big = BigScore(
            name, score_words.needed(score), score_words.reasons(score), (easier, harder)
        )
        big.setFixedWidth(9 * self.fontMetrics().height())
        layout = column(big)
        panel = framed(layout, "panel")
        layout.setContentsMargins(2, 4, 2, 4)
        return panel


class TypedStep(Step):
    """The step in which the players type a spell's result. Dice already entered are still spent."""

    primary = "Finish"

    def __init__(self, draft: Draft, outcome: SpellOutcome) -> None:
        super().__init__()
        self._draft, self._outcome = draft, outcome
        outcomes = (
            SpellOutcome.WORKS,
            SpellOutcome.DISPELLED,
            SpellOutcome.FAILED,
            SpellOutcome.MISCAST,
        )
        self._outcomes = Segments(
            {o: magic_words.OUTCOMES[o] for o in outcomes}, self._choose, "WDNM"
        )
        self._outcomes.choose(SpellOutcome.WORKS if outcome.takes_effect else outcome)
        attempt = draft.attempt
        units = [attempt.caster] if outcome is SpellOutcome.MISCAST else attempt.target_ids
        self._form = CasualtyForm(draft.game, units, gains=True)
        self._note = text_field("Note")
        self._note.setPlaceholderText("A note for the log")
        self._note.setMaxLength(_LONGEST_NOTE)
        hint = label("A negative number is regained.", "small")
        body = Body(self._form, hint)
        self.setLayout(column(row(self._outcomes, None), body, self._note))

    def take_focus(self) -> None:
        self.setFocus()
        self._form.take_focus()

    def submit(self) -> None:
        game, attempt = self._draft.game, self._draft.attempt._replace(note=self._note.text())
        has_dice = attempt.faces or not casting.needs_dice(game, attempt)
        if not has_dice or dispelling.outcome_of(game, attempt) is not self._outcome:
            attempt = attempt._replace(typed=self._outcome, dispel=Dispel())
        self.finished.emit(typed_result(game, attempt, self._form.wounds))

    def _choose(self, outcome: SpellOutcome) -> None:
        self._outcome = outcome
        self._outcomes.choose(outcome)


class _CountPrompt(Prompt):
    def __init__(self, question: HowMany, reply: Reply) -> None:
        super().__init__()
        self._entry = NumberEntry("Count", range(question.most + 1), lambda n: reply(Answer(n)))
        self.setLayout(column(elided(question.text, "title"), self._entry))
        self.setFocusProxy(self._entry)

    def submit(self) -> None:
        self._entry.submit()


def _own_prompt(question: Question, reply: Reply) -> Prompt:
    assert isinstance(question, HowMany), question
    return _CountPrompt(question, reply)

"""The volley: its circumstances, its scores, its dice and its result."""

from contextlib import suppress

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.dice.questions import Chance, Covered, Question, Steps
from engine.game.state.figures import MissingFigure
from engine.game.state.game import Game
from engine.shooting import procedure, secrets, volley
from engine.shooting.questions import WhatHappens, WhoIsHit, WhoIsUnder
from engine.shooting.tally import ShotTally
from engine.storage.library import Library
from engine.text import shot_words, volley_words
from gui.dice.missing_figure import MissingBar
from gui.dice.odds_worker import OddsWorker
from gui.dice.panel import DicePanel
from gui.dice.prompts import Prompt, Reply
from gui.shooting import misfire_prompts
from gui.shooting.draft import Draft
from gui.shooting.odds_view import OddsView
from gui.shooting.score_strip import ScoreStrip
from gui.shooting.shot_form import ShotForm
from gui.shooting.template_hits import TemplateHitsPrompt
from gui.shooting.typed_casualties import TypedCasualties
from gui.widgets.controls import Do, label, named
from gui.widgets.layouts import Holder, column, framed, row, scrolled
from gui.widgets.pauses import pause_timer


class VolleyPage(QWidget):
    """The wizard's page for a volley. Until the first die is given, it shows no secret."""

    progressed = Signal()
    overflowed = Signal(int)  # the height that is out of sight
    concluded = Signal(Game)  # what Finish would now give

    def __init__(self, draft: Draft, library: Library, divide: Do) -> None:
        super().__init__()
        self._draft = draft
        self._form, self._scores = ShotForm(draft, library, divide), ScoreStrip(draft)
        self._missing, self._odds = MissingBar(lambda: draft.game, draft.set_game), OddsView()
        self.dice = DicePanel(self._own_prompt)
        self._flight = named(label(kind="title", wrap=True), "Where the shot goes")
        self._news = label(kind="warning", wrap=True)
        self._ending = Holder()  # the result, or the form for typed casualties
        self._worker = OddsWorker(self)
        self._idle = pause_timer(self, self._conclude)
        steps = (
            self._missing,
            self._scores,
            self._form.not_applied,
            self._news,
            self._flight,
            self.dice,
            self._ending,
        )
        self._area = scrolled(framed(column(self._form, *steps, self._odds, None)))
        self.setLayout(column(self._area))
        settled = pause_timer(self, self._make_room)  # a layout takes several passes
        self._area.verticalScrollBar().rangeChanged.connect(lambda: settled.start())
        self._form.overruled.connect(self.refresh)
        self._missing.answered.connect(self.take_focus)
        self.dice.changed.connect(self._after_a_die)
        self.reset()

    @property
    def may_fire(self) -> bool:
        return self._form.may_fire and not self._missing.is_asking

    @property
    def is_rolling(self) -> bool:
        """Whether the page asks for dice."""
        return self.may_fire and not self.typed

    @property
    def is_complete(self) -> bool:
        return self.typed is not None or self.dice.finished

    def reset(self) -> None:
        """Resets the page for a new shot."""
        self.typed: TypedCasualties | None = None
        self._begun = False
        self._known_at_first = self._odds_are_for = self._draft.game
        self._covered: tuple[Covered, ...] = ()  # as last given, for when the players go back
        self._expected: float | None = None
        self._outcome: Game | None = None  # until the next change
        self._form.reset()
        self.dice.clear()

    def take_focus(self) -> None:
        if self._missing.is_asking:
            self._missing.take_focus()
        elif self.typed:
            self.typed.take_focus()
        elif not self.is_rolling:
            self._form.take_focus()
        elif self.dice.asked or not self._form.take_focus():
            self.dice.take_focus()

    def type_casualties(self, typing: bool = True) -> None:
        self.typed = TypedCasualties(self._draft) if typing else None
        self._ending.put(self.typed and framed(column(self.typed), "current"))
        self._show_progress()
        self.take_focus()

    def refresh(self) -> None:
        """Updates the page after any change to the draft."""
        draft = self._draft
        self._show_odds()
        self.dice.follow(draft.game, self._start)
        self._show_progress(form_changed=True)

    def prepare(self) -> None:
        """Builds the controls and lays them out, while the page is hidden."""
        self.refresh()
        self.abandon_odds()
        self.grab()

    def abandon_odds(self) -> None:
        self._odds.abandon()
        self._worker.abandon()

    def outcome(self) -> Game | None:
        """The game after the shot. None if it turns out that more must be asked."""
        if self.typed:
            self._draft.bring_to_light()
            try:
                return volley.finish_expecting(self.typed.tally(), self._expected)
            except MissingFigure as missing:
                self._missing.ask_for(missing)
                return None
        if not self._begun:
            self._after_a_die()
        if not (self.is_complete and self.may_fire):
            return None
        self._outcome = self._outcome or volley.finish_expecting(self._tally, self._expected)
        return self._outcome

    def _show_odds(self) -> None:
        self._odds_are_for = self._draft.game
        self._odds.show_shot(self._draft.game, self._draft.shot)

    def _start(self) -> Steps[None]:
        game = self._draft.game
        self._tally = ShotTally(game if self._begun else game.public, self._draft.shot)
        return procedure.fire(self._tally)

    def _after_a_die(self) -> None:
        draft, beginning = self._draft, not self._begun
        if beginning:
            self._begun = True
            draft.bring_to_light()
            self.dice.follow(draft.game, self._start)
        self._covered = next((a.covered for _, a in self.dice.asked if a.covered), self._covered)
        self._show_progress(form_changed=beginning)

    def _show_progress(self, *, form_changed: bool = False) -> None:
        draft, dice, missing = self._draft, self.dice, self.dice.missing
        known = draft.game
        if self._begun:
            draft.game = secrets.revealed(self._tally, draft.game)
        if draft.game is not self._odds_are_for:  # an item has come to light
            self._show_odds()
        try:
            if form_changed or draft.game is not known:
                self._form.refresh()
                self._scores.refresh()
        except MissingFigure as error:
            missing = error
        self._missing.ask_for(missing)
        self._form.name_what_is_not_applied(dice_have_begun=self._begun or bool(self.typed))
        rolling = self.is_rolling
        dice.setVisible(rolling)
        self._scores.point_at(
            dice.question.step if rolling and isinstance(dice.question, Chance) else None
        )
        flight = volley_words.flight_lines(self._tally.flight) if rolling and dice.asked else []
        if rolling and dice.question and len(draft.shot.targets) > 1 and self._tally.firing_at:
            flight.insert(0, f"At {draft.game.units[self._tally.firing_at].name}")
        self._news.setText(shot_words.come_to_light(self._known_at_first, draft.game))
        self._news.setVisible(bool(self._news.text()))
        self._flight.setText(" · ".join(flight))
        self._flight.setVisible(bool(flight))
        if not self.typed:
            self._ending.put(self._result() if rolling and dice.finished else None)
        self._expect()
        self._idle.start()
        self.progressed.emit()
        QTimer.singleShot(0, self, self._scroll_to_the_question)

    def _expect(self) -> None:
        """Starts to work out the expected casualties for the log. Finishing never waits for it."""
        self._expected = self._outcome = None
        tally = self._tally if not self.typed else ShotTally(self._draft.game, self._draft.shot)

        def work() -> float | None:
            with suppress(MissingFigure):
                return volley.expected_slain(tally)
            return None

        def done(expected: float | None) -> None:
            self._expected, self._outcome = expected, None

        self._worker.abandon()
        if self.is_complete and self._draft.game.house.show_odds:
            self._worker.ask(work, done)

    def _conclude(self) -> None:
        if self.isVisible() and self._begun and not self.typed and (game := self.outcome()):
            self.concluded.emit(game)

    def _make_room(self) -> None:
        if self.isVisible() and (hidden := self._area.verticalScrollBar().maximum()):
            self.overflowed.emit(hidden)
            self._scroll_to_the_question()

    def _scroll_to_the_question(self) -> None:
        if self.may_fire and not self._form.isAncestorOf(self.window().focusWidget()):
            self._area.ensureVisible(0, 0)  # so that it is scrolled no further than it must be
            self._area.ensureWidgetVisible(self._ending if self.is_complete else self.dice, 0, 8)

    def _result(self) -> QWidget:
        after = volley.finish_expecting(self._tally, None).public
        casualties, consequences = shot_words.result_lines(after)
        slain = named(
            label(
                "\n".join(casualties),
                "score" if len("".join(casualties)) < 16 else "title",
                wrap=len("".join(casualties)) >= 16,
            ),
            "Result",
        )
        lines = column(
            None, *(label(text, "heading", wrap=True) for text in consequences), None, spacing=0
        )
        layout = row(slain, lines, spacing=24)
        layout.setStretch(1, 1)
        layout.setStretch(0, int(slain.wordWrap()))
        return framed(layout, "current")

    def _own_prompt(self, question: Question, reply: Reply) -> Prompt:
        game, shot = self._draft.game, self._draft.shot
        if isinstance(question, WhoIsUnder):
            return TemplateHitsPrompt(game, shot, question, reply, self._covered)
        if isinstance(question, WhoIsHit):
            return misfire_prompts.WildShotPrompt(game, question, reply)
        assert isinstance(question, WhatHappens), question
        return misfire_prompts.what_happens(question, reply)

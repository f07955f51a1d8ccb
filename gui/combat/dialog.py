"""The combat page: a whole round, from the first blow to the pursuit."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent

from engine.combat import procedure, revisions
from engine.combat.finish import finished
from engine.combat.round import Round
from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.game.turn import SIDES
from engine.text.blow_words import side_label
from gui.combat.after_blows import AfterBlows
from gui.combat.before_blows import BeforeBlows
from gui.combat.blows_table import BlowsTable, PinnedHeadings
from gui.combat.draft import Draft
from gui.combat.fates import Fates
from gui.combat.formations import Formations
from gui.combat.old_round import OldRoundDialog
from gui.combat.result_panel import ResultPanel
from gui.combat.rule_notes import RuleNotes
from gui.combat.sizing import Area, GrowingDialog
from gui.combat.wound_boxes import NumberPad, WoundBox
from gui.rules.reference import ReferenceDialog
from gui.session.session import Session
from gui.widgets.controls import button, shorten
from gui.widgets.dialogs import ask
from gui.widgets.layouts import column, framed, row, tab_in_reading_order

_RESULT_WIDTH = 15  # lines of text


def fight(session: Session, unit: UnitState) -> None:
    """Opens the combat that this unit is in."""
    CombatDialog(session, Round(session.game, unit.id), finished).open()


def amend(session: Session, at: int) -> None:
    """Opens the round at that place in the log, to change it or to settle its pursuit."""
    if revisions.can_be_fought_again(session.game, at):
        finish = partial(revisions.amended, at=at)
        CombatDialog(session, revisions.reopened(session.game, at), finish, is_logged=True).open()
    else:
        OldRoundDialog(session, at).open()


def strike_out(session: Session, at: int) -> None:
    session.commit("Strike out a round of combat", revisions.strike_out(session.game, at))


class CombatDialog(GrowingDialog):
    def __init__(
        self,
        session: Session,
        begun: Round,
        finish: Callable[[Round], Game],
        is_logged: bool = False,
    ) -> None:
        self._name = " v ".join(shorten(side_label(begun, side), 30) for side in SIDES)
        super().__init__(session.widget, f"Close combat: {self._name}")
        self._session, self._finish, self._begun, self.random = session, finish, begun, Random()
        self._draft = draft = Draft(begun, to_the_end=is_logged)
        self._table, self._after = BlowsTable(draft, self.random), AfterBlows(draft)
        self._fates, self._pad = Fates(draft, self.random), NumberPad()
        formations, before, result = Formations(draft), BeforeBlows(draft), ResultPanel(draft)
        notes = RuleNotes(draft, session.library, is_fought=True)
        self._parts = (formations, before, self._table, self._after, result, self._fates, notes)
        self._boxes: list[WoundBox] = []
        self._box: WoundBox | None = None

        self._area = Area(framed(column(before, self._table, self._after, None)), 10)
        PinnedHeadings(self._area, self._table)
        scores = Area(result, 12)
        scores.setFixedWidth(_RESULT_WIDTH * self.fontMetrics().height())
        lines = column(self._area, Area(notes, 4), spacing=4)  # the notes must not scroll away
        lines.setStretch(0, 1)
        body = row(lines, scores, spacing=16)
        self._roll = button("Roll", self._roll_on, key="R")
        rules = button("Rules", lambda: ReferenceDialog(self, "combat-sequence").open(), "quiet")
        self.lay_out(
            Area(formations, 5),
            body,
            Area(self._fates, 7),
            ok="Finish",
            extra=[self._roll, rules, self._pad],
        )
        self.give_spare_room_to(body)
        draft.changed.connect(self._refresh)
        self._fates.answered.connect(self._go_on)
        self._refresh()
        self._go_on()

    def accept(self) -> None:
        draft = self._draft
        if draft.go_to_the_result() and not draft.fight.aftermath.untested:
            game = self._finish(draft.fight)
            super().accept()
            self._session.commit(f"Close combat: {self._name}", game)

    def reject(self) -> None:
        if self._draft.entered == self._begun.entered:
            super().reject()
            return
        text = "What you have entered for this round will be lost."
        ask(self, "Leave this round?", text, {"Leave": super().reject}, cancel="Go back")

    def _refresh(self) -> None:
        for part in self._parts:
            part.refresh()
        boxes = [*self._table.boxes, *self._after.boxes]
        for box in (box for box in boxes if box not in self._boxes):
            box.done.connect(partial(self._go_on, box))
            box.went_back.connect(partial(self._go_back, box))
            box.entered_upon.connect(partial(self._serve, box))
        old, self._boxes = self._box, boxes
        if old and old not in boxes:
            self._go_on()
        self._pad.serve(self._box)
        self._show_what_is_next()
        tab_in_reading_order(self)
        self.grow_to_fit()

    def _show_what_is_next(self) -> None:
        assert self.primary
        shown = self._draft.shown
        aftermath = shown.fight.aftermath
        blows = not shown.is_complete or any(box.is_due for box in self._after.boxes)
        what = "the blows" if blows else "the break test" if aftermath.untested else "the pursuit"
        self._roll.setText(f"Roll {what}  (R)")
        self._roll.setEnabled(bool(blows or aftermath.untested or aftermath.unsettled))
        self.primary.setEnabled(not aftermath.untested)
        is_open = shown.is_complete and aftermath.unsettled
        self.primary.setText("Finish, and pursue later" if is_open else "Finish")

    def _roll_on(self) -> None:
        draft = self._draft
        aftermath = draft.fight.aftermath
        if not draft.shown.is_complete or any(box.is_due for box in self._after.boxes):
            draft.follow(procedure.roll_blows(draft.fight, self.random))
        elif aftermath.untested:
            draft.enter(procedure.roll_break_test(draft.fight, aftermath.untested[0], self.random))
        elif aftermath.unsettled:
            draft.enter(procedure.roll_pursuit(draft.fight, aftermath.unsettled[0], self.random))
        self._go_on()

    def _go_on(self, after: WoundBox | None = None) -> None:
        """Moves the focus to the next box that is due, or else to where Enter finishes."""
        later = self._boxes[self._boxes.index(after) + 1 :] if after in self._boxes else self._boxes
        box = next((box for box in later if box.is_due), None)
        if after is None and self._draft.shown.is_complete and box in self._table.boxes:
            box = None
        self._serve(box)
        (box or self).setFocus()

    def _go_back(self, before: WoundBox | None) -> None:
        earlier = self._boxes[: self._boxes.index(before)] if before in self._boxes else self._boxes
        if box := next((box for box in reversed(earlier) if box.isEnabled()), None):
            box.setFocus()

    def _serve(self, box: WoundBox | None) -> None:
        self._box = box
        self._pad.serve(box)
        QTimer.singleShot(0, self, self._scroll_to_the_box)  # once the page has its new shape

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        QTimer.singleShot(0, self, self._scroll_to_the_box)

    def _scroll_to_the_box(self) -> None:
        if self._box in self._boxes:
            self._area.ensureWidgetVisible(self._box, 0, 3 * self.fontMetrics().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Up) and self.hasFocus():
            self._go_back(None)
        else:
            super().keyPressEvent(event)

"""The shooting wizard: the target, and then the volley."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QStackedWidget, QWidget

from engine.game.actions import characters, states
from engine.game.log.volley import Occasion
from engine.game.state.game import Game
from engine.game.state.unit_state import PACES, TurnAction
from engine.game.turn import enemy_of
from engine.rules.weapon import Shots
from engine.shooting import plan
from engine.shooting.shot import Shot
from engine.storage.library import Library
from engine.text import shot_words
from gui.shooting.draft import Draft
from gui.shooting.target_page import TargetPage
from gui.shooting.volley_page import VolleyPage
from gui.widgets.board_dialog import BoardDialog
from gui.widgets.controls import Segments, button, elided, named, sided
from gui.widgets.dialogs import ask
from gui.widgets.layouts import Holder, column, row, tab_in_reading_order
from gui.widgets.pauses import PAUSE_MS

_WIDTH, _HEIGHT = 109, 34  # in letters and lines
_PACES = {None: "Stood", TurnAction.MOVED: "Moved", TurnAction.MARCHED: "Marched"}
_PACE_KEYS = "TMA"


class ShootingWizard(BoardDialog):
    """The shooting wizard. It is built before its shot is known, and serves for one volley."""

    concluded = Signal(Game)  # the likely outcome, before Finish is pressed

    def __init__(self, parent: QWidget, game: Game, library: Library) -> None:
        super().__init__(parent, "", side_in_sight=0)
        self.is_used, self._may_grow = False, True
        self._draft = Draft(game, Shot(0, None, ()))
        self._aiming, self._dividing = True, False
        self._title = named(elided(kind="title"), "Who shoots")
        self._targets = TargetPage(self._draft, self._aim_at)
        self._volley = VolleyPage(self._draft, library, lambda: self._choose_target(dividing=True))
        self._pace_place, self._pages = Holder(), QStackedWidget()
        self._pages.addWidget(self._targets)
        self._pages.addWidget(self._volley)
        self._pace_keys: str | None = None
        self._back = button("Back", self._go_back, key="Alt+Left")
        self._back.setText("Back")
        self._type = button("Type the casualties", self._volley.type_casualties, key="K")
        self._roll = button("Roll for me", self._volley.dice.roll_the_rest, key="R")
        self.primary = self._next = button("Next", self._go_on, "primary")
        top = row(self._title, self._pace_place)
        top.setStretch(0, 1)
        buttons = row(
            button("Cancel", self.reject), self._back, None, self._type, self._roll, self._next
        )
        layout = column(top, self._pages, buttons, margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.fit(_WIDTH, _HEIGHT)
        self._offer_paces(_PACE_KEYS)
        self._draft.changed.connect(self._refresh)
        self._volley.concluded.connect(self.concluded)
        self._volley.progressed.connect(self._refresh_buttons)
        self._volley.overflowed.connect(self._make_room)
        self.unit_clicked.connect(self._clicked_on_the_board)
        self.finished.connect(self._volley.abandon_odds)

    def expect(self, game: Game, shot: Shot) -> None:
        """Lists the targets for a shot that may never be begun."""
        if not shot.groups:
            self._start_from(game, shot)
            self._targets.list_targets()

    def begin(self, game: Game, shot: Shot, commit: Callable[[Game], object]) -> None:
        """Opens on the target if the shot has no groups. `commit` is given the game after it."""
        self.is_used, self._commit, self._aiming = True, commit, not shot.groups
        self._start_from(game, shot)
        self._volley.reset()
        self.side_in_sight = enemy_of(shot.side)
        self.setWindowTitle(shot.occasion.capitalize())
        sided(self._title, shot.side)
        self.open()  # first, so that the page is filled in while the system maps the window
        self._turn_page()
        QTimer.singleShot(PAUSE_MS, self, self._prepare_the_volley)

    def reject(self) -> None:
        if (self._aiming and not self._dividing) or not self._volley.dice.has_answers:
            super().reject()
            return
        text = "Dice have been rolled for this volley, and nothing is recorded until Finish."
        ask(self, "Throw away these dice?", text, {"Throw them away": super().reject}, "Keep them")

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Only the player makes it shorter, and then it stays so."""
        self._may_grow &= event.size().height() >= event.oldSize().height()
        super().resizeEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        tab_in_reading_order(self)
        return super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A digit answers the dice and Backspace takes it back, whichever button has the focus."""
        before, is_rolling = self.focusWidget(), not self._aiming and self._volley.is_rolling
        if is_rolling and event.key() == Qt.Key.Key_Backspace:
            self._volley.dice.go_back()
        elif is_rolling and event.text().isdigit():
            self._volley.dice.take_focus()
            if self.focusWidget() is not before:
                QApplication.sendEvent(self.focusWidget(), event)
        else:
            super().keyPressEvent(event)

    @property
    def _page(self) -> TargetPage | VolleyPage:
        return self._targets if self._aiming else self._volley

    def _start_from(self, game: Game, shot: Shot) -> None:
        if game is not self._draft.game or shot != self._draft.shot:
            self._targets.clear()
        self._draft.game = game
        self._draft.aim(shot)

    def _prepare_the_volley(self) -> None:
        """Builds its controls while the player reads the targets. Most suit any target."""
        draft, unaimed, focus = self._draft, self._draft.shot, self.focusWidget()
        if self.isVisible() and not unaimed.groups and (shot := self._targets.likeliest_shot):
            draft.aim(shot)
            self._volley.prepare()
            draft.aim(unaimed)
            draft.asked_about.clear()
            focus.setFocus()  # a question on the hidden page may have taken it

    def _make_room(self, more: int) -> None:
        if self._may_grow:
            self.heighten_to(self.height() + more)

    def _choose_target(self, *, dividing: bool = False) -> None:
        self._aiming, self._dividing = True, dividing
        self._turn_page()

    def _aim_at(self, unit_id: str) -> None:
        draft, dividing = self._draft, self._dividing
        assert draft.shooter
        self._targets.leave()
        if dividing:
            draft.split_towards(unit_id)
        else:
            draft.aim(plan.usual_shot(draft.game, draft.shooter, unit_id, draft.shot.occasion))
            self._volley.reset()
        self._aiming = self._dividing = False
        self._turn_page()

    def _clicked_on_the_board(self, unit_id: str) -> None:
        draft = self._draft
        if self._aiming:
            self._targets.choose(unit_id)
        elif self._volley.dice.has_answers:
            self._volley.dice.offer(unit_id)
        elif draft.shooter and draft.game.units[unit_id] in plan.targets(
            draft.game, draft.shooter, draft.shot.occasion
        ):
            self._aim_at(unit_id)
        self.activateWindow()

    def _turn_page(self) -> None:
        self._refresh()  # while it is unseen, so that it is laid out once
        self._next.setFocus()
        self._pages.setCurrentWidget(self._page)
        self._take_focus()

    def _take_focus(self) -> None:
        self._next.setFocus()
        self._page.take_focus()

    def _refresh(self) -> None:
        draft, focus = self._draft, self.focusWidget()
        self._page.refresh()
        title = shot_words.title(draft.game, draft.shot, aimed=not self._aiming)
        self._title.setText(f"{title}: the second target" if self._dividing else title)
        self.offer_units(self._targets.offered if self._aiming else {})
        self._refresh_pace()
        self._refresh_buttons()
        if focus is None or not focus.isVisible():
            self._take_focus()

    def _refresh_pace(self) -> None:
        shooter = self._draft.shooter
        if shooter is None or self._draft.shot.occasion is not Occasion.SHOOTING:
            self._pace_place.hide()
            return
        weapons = () if self._aiming else (group.weapon for group in self._draft.shot.groups)
        # M and A are also the misfire and the arrow.
        clash = any(w.throws_artillery_die or w.shots_from is Shots.ARTILLERY for w in weapons)
        self._offer_paces("" if clash else _PACE_KEYS)
        paces = shooter.actions & PACES
        self._pace.choose(
            TurnAction.MOVED if TurnAction.MOVED in paces else TurnAction.MARCHED if paces else None
        )

    def _offer_paces(self, keys: str) -> None:
        if keys != self._pace_keys:
            self._pace_keys, self._pace = keys, Segments(_PACES, self._set_pace, keys)
            self._pace_place.put(self._pace)

    def _refresh_buttons(self) -> None:
        page = None if self._aiming else self._volley
        self._next.setText("Finish" if page and page.is_complete else "Next")
        self._next.setEnabled(page is None or page.may_fire)
        self._back.setVisible(self._dividing or page is not None)
        self._back.setEnabled(
            bool(self._draft.shooter or (page and (page.typed or page.dice.has_answers)))
        )
        self._type.setVisible(page is not None and not page.typed)
        self._roll.setVisible(page is not None and not page.typed and page.dice.can_roll)
        for each in (self._type, self._roll):
            each.setEnabled(page is not None and page.may_fire)
        is_typing = isinstance(self.focusWidget(), QAbstractSpinBox)
        if page and page.dice.finished and page.dice.asked and not (page.typed or is_typing):
            self._next.setFocus()

    def _set_pace(self, pace: TurnAction | None) -> None:
        self._draft.set_game(
            states.set_pace(self._draft.game, self._draft.shot.shooter or "", pace)
        )

    def _go_back(self) -> None:
        if self._dividing:
            self._aiming = self._dividing = False
            self._turn_page()
        elif self._volley.typed:
            self._volley.type_casualties(False)
        elif not self._volley.dice.go_back():
            self._choose_target()

    def _go_on(self) -> None:
        if self._aiming:
            self._targets.choose()
        elif not self._volley.is_complete:
            self._volley.dice.enter()
        elif game := self._volley.outcome():
            self.accept()
            answered = self._draft.asked_about.intersection(self._draft.shot.targets)
            self._commit(characters.confirm_near(game, answered))

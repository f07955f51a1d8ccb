"""All that the players declare about a shot, and what forbids it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.dice.scores import Refusal
from engine.game.state.game import Game
from engine.shooting.attacks import situations_of
from engine.shooting.legality import refusals
from engine.shooting.scores import SHOOTER_TOPICS, TARGET_TOPICS, bears_on_a_shot
from engine.storage.library import Library
from gui.rules.not_applied import NotAppliedBar, UnitTopics
from gui.rules.reference import linked_label, refusals_markup
from gui.rules.switches import Involved, RuleSwitches
from gui.shooting.draft import Draft
from gui.shooting.firing_rows import FiringRows, arrangement
from gui.shooting.situation import Situation
from gui.widgets.controls import Do, check
from gui.widgets.layouts import Holder, column, framed, row


class ShotForm(QWidget):
    """The form in which a shot is declared.

    Its owner lays out `not_applied`, which belongs under the scores.
    """

    overruled = Signal()

    def __init__(self, draft: Draft, library: Library, divide: Do | None = None) -> None:
        super().__init__()
        self._draft, self._divide = draft, divide
        self._firing: FiringRows | None = None
        self._rows_built_for: object = None
        self._situation: Situation | None = None
        self._firing_place, self._situation_place = Holder(), Holder()
        self._switches = RuleSwitches(library, self._set_game)
        self.not_applied = NotAppliedBar(library, self._set_game)
        self._refused: tuple[Refusal, ...] = ()
        self._refusals = linked_label("Why it may not shoot")
        self._overrule = check("Overrule", changed=lambda _: self.overruled.emit(), key="V")
        refusal_row = row(self._refusals, self._overrule)
        refusal_row.setStretch(0, 1)
        self._refusal_box = framed(refusal_row, "alarm")
        places = (self._firing_place, self._situation_place, self._switches, self._refusal_box)
        self.setLayout(column(*places, spacing=6))
        self.reset()

    @property
    def may_fire(self) -> bool:
        return bool(self._draft.shot.groups) and (not self._refused or self._overrule.isChecked())

    def reset(self) -> None:
        """Resets the form for a new shot."""
        self._situation_built_for: object = None
        self._overrule.setChecked(False)

    def take_focus(self) -> bool:
        """Focuses the guess if one is yet to be given, and returns whether it did."""
        guess = (
            self._situation.guess if self._situation and self._draft.shot.guess is None else None
        )
        if guess:
            guess.setFocus()
        return guess is not None

    def refresh(self) -> None:
        """May raise MissingFigure."""
        self._rebuild()
        game, shot = self._draft.game, self._draft.shot
        refused = refusals(game.public, shot)
        if not set(refused) <= set(self._refused):
            self._overrule.setChecked(False)  # each new refusal has to be overruled knowingly
        self._refused = refused
        self._refusal_box.setVisible(bool(refused))
        self._refusals.setText(refusals_markup(game, refused))
        involved = (
            Involved(
                game.units[key],
                SHOOTER_TOPICS if key == shot.shooter else TARGET_TOPICS,
                situation,
                bears_on_a_shot,
            )
            for key, situation in situations_of(game.public, shot)
        )
        self._switches.show_for(game, *involved)

    def name_what_is_not_applied(self, *, dice_have_begun: bool) -> None:
        draft = self._draft
        units = [(draft.shooter, SHOOTER_TOPICS)] if draft.shooter else []
        concerning = [UnitTopics(unit, topics, dice_have_begun) for unit, topics in units]
        concerning += [
            UnitTopics(draft.game.units[key], TARGET_TOPICS, dice_have_begun)
            for key in draft.shot.targets
        ]
        self.not_applied.show_for(draft.game, *concerning)

    def _set_game(self, _step: str, game: Game) -> None:
        self._draft.set_game(game)

    def _rebuild(self) -> None:
        """Rebuilds the controls only if their arrangement has changed, so typing goes on."""
        draft = self._draft
        if draft.shooter and (wanted := arrangement(draft)) != self._rows_built_for:
            self._rows_built_for = wanted
            self._firing = FiringRows(draft, self._divide)
            self._firing_place.put(self._firing)
        rows = [(g.firer, g.role, g.weapon, g.target) for g in draft.rows]
        firing = [(g.weapon, g.target) for g in draft.shot.groups]
        if firing and (rows, set(firing)) != self._situation_built_for:
            self._situation_built_for = rows, set(firing)
            situation = Situation(draft)
            self._situation = None if situation.is_empty else situation
            self._situation_place.put(self._situation)
        if self._firing:
            self._firing.refresh()
        if self._situation:
            self._situation.refresh()

"""Whom to shoot: the legal targets first, and the others with the rule against them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QBrush, QColor, QFont, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from engine.dice.scores import Refusal
from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.rules.reference import pages
from engine.shooting import plan
from engine.shooting.legality import firer_refusals, target_refusals
from engine.shooting.scores import unapplied
from engine.shooting.shot import Shot
from engine.text import shot_words, words
from engine.value import replace
from gui.dice.odds_worker import OddsWorker
from gui.dice.target_keys import target_keys
from gui.rules.reference import linked_label, refusals_markup
from gui.shooting.comparison import expected_against, scores_against
from gui.shooting.draft import Draft
from gui.widgets import theme
from gui.widgets.controls import check, label, left_to_right, named, tooltip
from gui.widgets.layouts import column, row
from gui.widgets.lists import ActivationFilter, plain_viewport

_COLUMNS = {
    "Key": 2.4,
    "Target": 0,
    "Left": 4.2,
    "Hit": 3.6,
    "Wound": 4,
    "Save": 3,
    "Ward": 3,
    "Expect": 9.6,
}  # widths, in lines
_LIST_LINES = 24  # its height, which a few rows fill by being taller
_FIRST_SCORE = list(_COLUMNS).index("Hit")
_IN_BOLD = [at for at, name in enumerate(_COLUMNS) if name not in ("Left", "Expect")]
_LAST = len(_COLUMNS) - 1


class _Candidate(NamedTuple):
    unit: UnitState
    shot: Shot
    refusals: list[Refusal]
    item: QTreeWidgetItem


class _List(QTreeWidget):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalnum():
            event.ignore()
        else:
            super().keyPressEvent(event)


class TargetPage(QWidget):
    def __init__(self, draft: Draft, chosen: Callable[[str], object]) -> None:
        super().__init__()
        self._draft, self._chosen = draft, chosen
        self._candidates: list[_Candidate] = []
        self._points: dict[str, float] = {}
        self._keys: dict[str, str] = {}
        self._listed_in: Game | None = None
        self._worker = OddsWorker(self)
        self._list = named(_List(), "Targets")
        self._list.setViewport(plain_viewport())
        self._list.setRootIsDecorated(False)
        self._list.setUniformRowHeights(True)
        self._list.setAllColumnsShowFocus(True)
        self._list.setHeaderLabels(list(_COLUMNS))
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        for at, width in enumerate(_COLUMNS.values()):
            self._list.setColumnWidth(at, round(width * self.fontMetrics().height()))
        ActivationFilter(self._list)
        self._list.itemClicked.connect(lambda: self.choose())
        self._compare = check("Best first", changed=lambda _: self._arrange(), key="B")
        self._hint = label(kind="small", wrap=True)
        self._barred = linked_label("Why it may not shoot")
        self._barred.hide()
        footer = row(self._hint, self._compare)
        footer.setStretch(0, 1)
        self.setLayout(column(self._barred, self._list, footer))

    @property
    def offered(self) -> dict[str, str]:
        """The legal targets' keys."""
        legal = (each.unit.id for each in self._candidates if not each.refusals)
        return {unit_id: self._keys.get(unit_id, "") for unit_id in legal}

    @property
    def likeliest_shot(self) -> Shot | None:
        """The shot at the selected target."""
        selected = self._selected()
        return next((each.shot for each in self._candidates if each.unit.id == selected), None)

    def refresh(self) -> None:
        self.list_targets()
        game = self._draft.game
        shots = {c.unit.id: c.shot for c in self._candidates if c.shot.groups and not c.refusals}
        self._worker.ask_later(
            partial(scores_against, game.public, shots), partial(self._show_scores, shots)
        )

    def list_targets(self) -> None:
        """Fills in all but the scores, unless the game is as it was when that was last done."""
        game, shooter, occasion = self._draft.game, self._draft.shooter, self._draft.shot.occasion
        assert shooter
        if game is self._listed_in:
            return
        last = plan.last_volley(game, shooter)
        selected = self._selected() or (last.salvos[0].target if last and last.salvos else None)
        self._keys = target_keys(game, 1 - shooter.side)
        self._compare.setEnabled(game.house.show_odds)
        self._list.clear()
        self._candidates = [
            self._assess(unit, plan.usual_shot(game, shooter, unit.id, occasion))
            for unit in plan.targets(game, shooter, occasion)
        ]
        lines = min(max(_LIST_LINES / max(len(self._candidates), 1), 1.25), 2.75)
        size = QSize(0, round(lines * self.fontMetrics().height()))
        bold = theme.sized(self.font(), bold=True)
        for each in self._candidates:
            each.item.setSizeHint(0, size)
            _style(each, bold)
        self._arrange(selected)
        barred = [
            r
            for c in self._candidates[:1]
            for g in c.shot.groups[:1]
            for r in firer_refusals(game.public, c.shot, replace(g, target=""))
        ]
        self._barred.setText(refusals_markup(game, barred))
        self._barred.setVisible(bool(barred))
        hints = [
            "Press a key, or click here or on the board. Scores are for short range, in the open."
        ]
        hints += ["* has a rule that is not applied."] * any(
            "*" in c.item.text(1)[-1:] for c in self._candidates
        )
        hints += [shot_words.HIDDEN_ITEMS] * (not game.house.open_lists)
        self._hint.setText(
            " ".join(hints) if self._candidates else "There is no enemy on the table."
        )
        self._listed_in = game

    def clear(self) -> None:
        self._candidates, self._listed_in = [], None
        self._list.clear()

    def leave(self) -> None:
        self._worker.abandon()

    def take_focus(self) -> None:
        self._list.setFocus()

    def choose(self, unit_id: str | None = None) -> None:
        """Chooses that target or, by default, the one that is selected."""
        unit_id = unit_id or self._selected()
        if unit_id and any(each.unit.id == unit_id for each in self._candidates):
            self._chosen(unit_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keyed = {key: unit_id for unit_id, key in self._keys.items()}
        if unit_id := keyed.get(event.text().upper()):
            self.choose(unit_id)
        else:
            super().keyPressEvent(event)

    def _selected(self) -> str | None:
        current = self._list.currentItem()
        return next((each.unit.id for each in self._candidates if each.item is current), None)

    def _arrange(self, selected: str | None = None) -> None:
        by_points = self._compare.isChecked()
        order = sorted(
            self._candidates,
            key=lambda c: (bool(c.refusals), -self._points.get(c.unit.id, 0) * by_points),
        )
        self._list.invisibleRootItem().takeChildren()
        self._list.addTopLevelItems([each.item for each in order])
        again = (each for each in order if each.unit.id == selected and not each.refusals)
        if order:
            self._list.setCurrentItem(next(again, order[0]).item)

    def _show_scores(self, shots: dict[str, Shot], scores: dict[str, list[str]]) -> None:
        for each in self._candidates:
            for at, text in enumerate(scores.get(each.unit.id, ()), _FIRST_SCORE):
                each.item.setText(at, text)
        if (game := self._draft.game).house.show_odds:
            self._worker.ask_later(partial(expected_against, game.public, shots), self._show_odds)

    def _show_odds(self, expected: dict[str, tuple[str, float]]) -> None:
        self._points = {unit_id: points for unit_id, (_, points) in expected.items()}
        for each in (each for each in self._candidates if each.unit.id in expected):
            each.item.setText(_LAST, "{} · {:.0f} pts".format(*expected[each.unit.id]))
        if self._compare.isChecked():
            self._arrange()

    def _assess(self, unit: UnitState, shot: Shot) -> _Candidate:
        game = self._draft.game.public
        by_group = [target_refusals(game, shot, group) for group in shot.groups]
        refusals = by_group[0] if by_group and all(by_group) else []
        left_out = unapplied(game, shot)
        name = (
            left_to_right(unit.name) + " · fleeing" * game.is_fleeing(unit) + " *" * bool(left_out)
        )
        remark = (
            pages()[refusals[0].rule].refusal.removeprefix("is ").capitalize() if refusals else ""
        )
        item = QTreeWidgetItem(
            [self._keys.get(unit.id, ""), name, words.strength(unit), *[""] * 4, remark]
        )
        item.setToolTip(
            1, tooltip(f"Not applied: {', '.join(left_out)}" if left_out else unit.name)
        )
        item.setToolTip(_LAST, tooltip(remark))
        return _Candidate(unit, shot, refusals, item)


def _style(candidate: _Candidate, bold: QFont) -> None:
    item = candidate.item
    if candidate.refusals:
        muted = QBrush(QColor(theme.colours().muted))
        for at in range(len(_COLUMNS)):
            item.setForeground(at, muted)
    else:
        for at in _IN_BOLD:
            item.setFont(at, bold)

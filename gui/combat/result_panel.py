"""Both sides' combat results, item by item."""

from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy

from engine.game.log.combat import CombatResult
from engine.game.turn import SIDES, Side
from engine.rules.combat_effects import Point
from engine.text.blow_words import side_label
from engine.text.combat_words import points_text
from engine.text.numbers import DASH
from engine.value import replace
from gui.combat.draft import Draft
from gui.widgets.controls import elided, label, named, shorten, sided, styled, tooltip
from gui.widgets.fields import Choice, Count
from gui.widgets.layouts import column, quiet, row

_MOST_TYPED = 10
_MOST_MARGIN = 30
_WORKED_OUT, _DRAW = "worked out", "draw"


class ResultPanel(QFrame):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        names = {side: side_label(draft.fight, side) for side in SIDES}
        self._caption = label(kind="caption")
        self._totals = {side: sided(label(kind="score"), side) for side in SIDES}
        self._items = {side: label(wrap=True) for side in SIDES}
        self._other = {side: self._other_box(side, names[side]) for side in SIDES}
        said: list[tuple[Side | str, str]] = [(_WORKED_OUT, "As worked out"), (_DRAW, "A draw")]
        said += [(side, f"Won by {shorten(name, 24)}") for side, name in names.items()]
        self._said = Choice("Result", said, changed=lambda _: self._say()).narrow(11)
        self._margin = Count("Won by", 1, _MOST_MARGIN, lambda _: self._say(), least=1)
        self._margin.setPrefix("by ")
        columns = [self._column(side, names[side]) for side in SIDES]
        sides = row(*columns, spacing=12)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        heading = row(self._caption, None, self._said)
        layout = column(heading, row(None, self._margin), sides, spacing=4, margin=10)
        layout.setStretch(2, 1)
        styled(self, "panel").setLayout(layout)

    def refresh(self) -> None:
        shown, entered = self._draft.shown, self._draft.entered
        result = shown.fight.result
        self._caption.setText("RESULT" if shown.is_complete else "RESULT SO FAR")
        for side in SIDES:
            has_score = any(result.points) or not (result.margin or result.winner is not None)
            unscored = "Wins" if result.winner == side else DASH
            total = str(result.total(side)) if has_score and not entered.result else unscored
            named(self._totals[side], f"{side_label(shown.fight, side)}: {total}").setText(total)
            points = (each for each in result.points[side] if each.kind is not Point.OTHER)
            self._items[side].setText("\n".join(map(points_text, points)))
            with quiet(self._other[side]):
                self._other[side].setValue(entered.other[side])
        said = entered.result
        self._said.choose(
            _WORKED_OUT if not said else _DRAW if said.winner is None else said.winner
        )
        self._margin.setVisible(said is not None and said.winner is not None)
        with quiet(self._margin):
            self._margin.setValue(said.margin if said else 1)

    def _column(self, side: Side, name: str) -> QLayout:
        heading = sided(elided(name, "heading"), side)
        heading.setToolTip(tooltip(name))
        for text in (heading, self._items[side]):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        other = row("Other", self._other[side])
        return column(heading, self._totals[side], self._items[side], None, other, spacing=2)

    def _other_box(self, side: Side, name: str) -> Count:
        def changed(points: int) -> None:
            first, second = self._draft.entered.other
            other = (first, points) if side else (points, second)
            self._draft.enter(replace(self._draft.entered, other=other))

        return Count(f"{name}: other points", 0, _MOST_TYPED, changed, least=-_MOST_TYPED)

    def _say(self) -> None:
        said = self._said.value
        winner = next((side for side in SIDES if side == said), None)
        result = CombatResult(winner=winner, margin=0 if winner is None else self._margin.value())
        entered = replace(self._draft.entered, result=None if said == _WORKED_OUT else result)
        self._draft.go_to_the_result()
        self._draft.enter(entered)

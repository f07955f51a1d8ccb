"""Asks who is under a template or on a bounce, and gives the odds as the players answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout

from engine.dice.questions import Answer, Covered
from engine.dice.scores import RuleId
from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.rules.weapon import Delivery
from engine.shooting import templates
from engine.shooting.landing_odds import landing_odds
from engine.shooting.questions import WhoIsUnder
from engine.shooting.shot import Shot
from engine.terms import Role
from engine.text import shot_words, words
from gui.dice.casualty_form import list_every_unit
from gui.dice.number_entry import Digits, is_complete
from gui.dice.prompts import Prompt, Reply
from gui.rules.reference import link, linked_label
from gui.shooting.odds_view import OddsView
from gui.widgets.controls import check, elided, label, menu_button, named
from gui.widgets.layouts import column, row
from gui.widgets.numbers import NumberRow

_MOST_BUTTONS = 15


@dataclass(frozen=True)
class _Row:
    most: int
    whole: Digits
    partly: Digits
    centre: QCheckBox
    fighting: QCheckBox


class TemplateHitsPrompt(Prompt):
    """Asks which models are under a template. Entering a number moves on to the next box."""

    def __init__(
        self,
        game: Game,
        shot: Shot,
        question: WhoIsUnder,
        reply: Reply,
        before: Sequence[Covered],
    ) -> None:
        super().__init__()
        self._game, self._shot, self._group, self._reply = game, shot, question.group, reply
        self._odds = OddsView(with_chart=False)
        self._rows: dict[tuple[str, Role], _Row] = {}
        self._boxes: list[tuple[_Row, Digits]] = []
        self._centre_is_chosen = bool(before)
        self._titles = shot_words.ways_to_be_under(question.group.weapon)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(3)
        for across, text in enumerate(self._titles, 1):
            self._grid.addWidget(
                label(text.upper(), "caption"), 0, across, Qt.AlignmentFlag.AlignHCenter
            )
        rule = link(RuleId.TEMPLATE_ON_COMBAT, "The rule")
        self._combat = linked_label(
            "Template on a combat",
            f"It is on a close combat, so the hits are divided between the sides. {rule}",
        )
        self._numbers = numbers = NumberRow(
            "Models", _MOST_BUTTONS, self._clicked, across=_MOST_BUTTONS + 1
        )
        for made in numbers.buttons.values():
            made.setCheckable(False)
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        another = menu_button("Another unit…", lambda menu: list_every_unit(menu, game, self.offer))
        title, hint = shot_words.who_is_under(question)
        places = row(self._grid, column(self._odds), spacing=16)
        places.setStretch(1, 1)
        heading = row(label(title, "title"), None, another)
        self.setLayout(
            column(
                heading,
                label(hint, "small", wrap=True),
                places,
                row(numbers, None),
                self._combat,
                spacing=4,
            )
        )
        self.offer(question.group.target)
        for covered in before:
            self._enter(covered)
        self.setFocusProxy(self._boxes[0][1])
        self._refresh()

    def submit(self) -> None:
        self._reply(Answer(covered=self._covered()))

    def offer(self, unit_id: str) -> None:
        """Adds the unit, and whoever is with it."""
        first = len(self._boxes)
        for unit, role in templates.places_under(self._game, self._game.units[unit_id]):
            if (unit.id, role) not in self._rows:
                self._add_row(unit, role)
        most = max((each.most for each in self._rows.values()), default=0)
        for number, made in self._numbers.buttons.items():
            made.setEnabled(number <= most)
        for _, box in self._boxes[first : first + 1] if first else ():
            box.show()
            box.setFocus()

    def _enter(self, covered: Covered) -> None:
        self.offer(covered.unit)
        fields = self._rows[covered.unit, covered.role]
        fields.centre.setChecked(covered.centre)
        fields.fighting.setChecked(covered.fighting)
        fields.whole.setText(str(covered.whole or ""))
        fields.partly.setText(str(covered.partly or ""))

    def _covered(self) -> tuple[Covered, ...]:
        every = (
            Covered(
                key,
                _number(r.whole),
                _number(r.partly),
                role,
                r.centre.isChecked(),
                r.fighting.isChecked(),
            )
            for (key, role), r in self._rows.items()
        )
        return tuple(covered for covered in every if covered.whole or covered.partly)

    def _add_row(self, unit: UnitState, role: Role) -> None:
        name, weapon = words.unit_name(self._game, unit.id, role), self._group.weapon
        made = _Row(
            templates.models_at(unit, role, weapon),
            Digits(f"{name}: wholly"),
            Digits(f"{name}: partly"),
            named(
                check("Centre", changed=lambda on: self._set_centre(made, on)), f"{name}: centre"
            ),
            named(
                check("In base contact", changed=lambda _: self._refresh()),
                f"{name}: in base contact",
            ),
        )
        self._rows[unit.id, role] = made
        line, own = len(self._rows), " (own side)" * (unit.side == self._shot.side)
        title = elided(name + own)
        title.setMaximumWidth(16 * self.fontMetrics().height())
        self._grid.addWidget(title, line, 0)
        boxes = [made.partly] if weapon.delivery is Delivery.ZONE else [made.whole, made.partly]
        for across, box in enumerate(boxes[: len(self._titles)], 1):
            box.setPlaceholderText("0")
            box.textEdited.connect(partial(self._typed, made, box))
            self._boxes.append((made, box))
            self._grid.addWidget(box, line, across)
        if weapon.centre:
            self._grid.addWidget(made.centre, line, 3)
        if self._game.is_engaged(unit):
            self._grid.addWidget(made.fighting, line, 4)

    def _clicked(self, models: int) -> None:
        fields, box = next((pair for pair in self._boxes if pair[1].hasFocus()), self._boxes[0])
        self._set(fields, box, models)
        self._move_on(box)

    def _typed(self, fields: _Row, box: Digits, _text: str) -> None:
        typed = _number(box)
        self._set(fields, box, typed)
        if box.text() and is_complete(typed, fields.most):
            self._move_on(box)

    def _set(self, fields: _Row, box: Digits, models: int) -> None:
        models, other = (
            min(models, fields.most),
            fields.partly if box is fields.whole else fields.whole,
        )
        box.setText(str(models or "") if not box.text() else str(models))
        if _number(other) > fields.most - models:
            other.setText(str(fields.most - models))
        if self._group.weapon.centre and not self._centre_is_chosen:
            first = next((each for each in self._rows.values() if _number(each.whole)), None)
            for each in self._rows.values():
                each.centre.setChecked(each is first)
        self._refresh()

    def _move_on(self, box: Digits) -> None:
        boxes = [each for _, each in self._boxes]
        following = boxes[min(boxes.index(box) + 1, len(boxes) - 1)]
        self.setFocusProxy(following)  # which takes any digit that is typed outside a box
        following.setFocus()
        following.selectAll()

    def _set_centre(self, chosen: _Row, on: bool) -> None:
        self._centre_is_chosen = True
        for each in self._rows.values():
            each.centre.setChecked(on and each is chosen)
        self._set(chosen, chosen.whole, max(_number(chosen.whole), on))

    def _refresh(self) -> None:
        game, shot, group, covered = self._game.public, self._shot, self._group, self._covered()
        self._combat.setVisible(bool(templates.divided_combats(game, group, covered)))
        self._odds.show_odds(
            game,
            shot,
            lambda: sorted(
                landing_odds(game, shot, group, covered), key=lambda odds: odds.is_friendly_fire
            ),
        )


def _number(box: Digits) -> int:
    return int(box.text() or 0)

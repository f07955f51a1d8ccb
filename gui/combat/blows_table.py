"""The lines of attacks in strike order, each with its scores and a box for its wounds."""

from random import Random

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QMenu, QScrollArea, QSizePolicy, QWidget

from engine.combat.exchange import StrikingLine
from engine.combat.line import Line
from engine.combat.lines import specials_in, step_numbers
from engine.combat.round import Round
from engine.combat.secrets import chart_due
from engine.combat.weapons import choices
from engine.dice.faces import D6_FACES
from engine.game.actions import combats
from engine.game.log.combat import Struck
from engine.terms import Role
from engine.text import blow_words, score_words
from engine.text.numbers import DASH
from engine.text.roll_words import roll_lines
from engine.value import replace
from gui.combat.draft import Draft
from gui.combat.line_menu import fill_line_menu
from gui.combat.wound_boxes import WoundBox
from gui.widgets.controls import elided, label, menu_button, named, sided, styled, tooltip
from gui.widgets.fields import Choice
from gui.widgets.layouts import Holder, column, divider

_HEADINGS = ("", "IN STRIKE ORDER", "WITH", "ATTACKS", "HIT", "WOUND", "SAVE")
_STRETCH = (0, 25, 21, 15, 9, 19, 15)
_CENTRE = Qt.AlignmentFlag.AlignHCenter

Option = tuple[bool, str]  # a special attack's name, or else a weapon's id


class BlowsTable(Holder):
    """The table of a round's lines of attacks. Without `random` it only shows the scores."""

    def __init__(self, draft: Draft, random: Random | None = None) -> None:
        super().__init__()
        self._draft, self._random = draft, random
        self._lines: dict[str, _Line] = {}
        self._grid = QGridLayout()

    @property
    def headings(self) -> QRect:
        """Where the headings and the line under them are."""
        return QRect(0, 0, self.width(), self._grid.cellRect(1, 0).bottom() + 1)

    @property
    def boxes(self) -> list[WoundBox]:
        return [line.box for line in self._lines.values()]

    def refresh(self) -> None:
        rows = self._draft.shown.rows
        if [each.line.key for each, _ in rows] != list(self._lines) or not rows:
            self._lay_out([each.line.key for each, _ in rows])
        steps = step_numbers(self._draft.fight.combat, [each.line for each, _ in rows])
        for (each, fight), step in zip(rows, steps, strict=True):
            self._lines[each.line.key].show(each, fight, step)

    def _lay_out(self, keys: list[str]) -> None:
        self._lines = {key: _Line(self._draft, key, self._random) for key in keys}
        self._grid = grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(3)
        headings = (*_HEADINGS, "WOUNDS", "") if self._random else _HEADINGS
        for at, text in enumerate(headings):
            heading = label(text, "caption")
            heading.setAlignment(_CENTRE if at > 2 else Qt.AlignmentFlag.AlignLeft)
            grid.addWidget(heading, 0, at)
        for at, stretch in enumerate(_STRETCH):
            grid.setColumnStretch(at, stretch)
        for at, line in enumerate(self._lines.values(), 1):
            grid.addWidget(divider(), 2 * at - 1, 0, 1, len(headings))
            for across, cell in enumerate(line.cells[: len(headings)]):
                grid.addWidget(cell, 2 * at, across)
        self.put(grid if keys else None)


class PinnedHeadings(QLabel):
    """A copy of a table's headings, which stays at the top of its area once they scroll away."""

    def __init__(self, area: QScrollArea, table: BlowsTable) -> None:
        super().__init__(area.viewport())
        self._table = table
        self.hide()
        area.verticalScrollBar().valueChanged.connect(self._follow)
        area.verticalScrollBar().rangeChanged.connect(self._follow)

    def _follow(self) -> None:
        viewport, table = self.parentWidget(), self._table
        assert viewport
        corner = table.mapTo(viewport, QPoint())
        is_passed = corner.y() < 0 < corner.y() + table.height()
        self.setVisible(is_passed)
        if is_passed:
            self.setPixmap(table.grab(table.headings))
            self.setGeometry(table.headings.translated(corner.x(), 0))


class _Cell(QWidget):
    """A figure or name, with its reasons beneath. Its width is its column's, whatever it says."""

    def __init__(self, top: QLabel, align: Qt.AlignmentFlag = _CENTRE) -> None:
        super().__init__()
        self.top, self._why = top, label(kind="small", wrap=True)
        for text in (top, self._why):
            text.setAlignment(align | Qt.AlignmentFlag.AlignTop)
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(column(top, self._why, None, spacing=0))

    def say(self, what: str, text: str, why: str = "", *, warns: bool = False) -> None:
        self.top.setText(text)
        styled(self._why, "error" if warns else "small").setText(why)
        named(self, f"{what} {text}. {why}".strip())


class _Line:
    def __init__(self, draft: Draft, key: str, random: Random | None) -> None:
        self._draft, self._key, self._random = draft, key, random
        self._step = label(kind="muted")
        self._who = _Cell(elided(kind="heading"), Qt.AlignmentFlag.AlignLeft)
        self._who.top.setMinimumHeight(label("0", "title").sizeHint().height())
        self._weapon = Holder()
        self._offered: object = None
        self._weapon.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._figures = [_Cell(label(kind="title")) for _ in range(4)]
        self.box = WoundBox(self._type)
        self._more = styled(menu_button("•••", self._fill_menu), "quiet")
        self.cells = [self._step, self._who, self._weapon, *self._figures, self.box, self._more]

    def show(self, shown: StrikingLine, fight: Round, step: int) -> None:
        self._row, self._fight = shown, fight
        game, line, blow = fight.game, shown.line, shown.blow
        name = blow_words.striker_name(game, line)
        self._step.setText(str(step))
        too_many = blow_words.too_many_text(shown)
        why = too_many or blow_words.line_text(fight, shown)
        self._who.say("", name, why, warns=bool(too_many))
        sided(self._who.top, line.side).setToolTip(tooltip(name))
        self._show_weapon(name)
        attacks, hit, wound, save = self._figures
        attacks.say("Attacks", shown.attacks_made, blow_words.attacks_reasons(shown))
        if blow and shown.is_fought and not line.wins_by:
            scores = blow.damage.scores
            hit.say("Hit", score_words.needed(blow.hit), blow_words.hit_reasons(blow.hit))
            wound.say("Wound", score_words.needed(scores.to_wound), blow_words.wound_reasons(blow))
            save.say("Save", *blow_words.saves_text(blow))
        else:
            for cell in (hit, wound, save):
                cell.say("", DASH)
        struck = shown.struck
        self._chart = chart_due(fight, shown)
        self.box.setPlaceholderText("D6" if self._chart else "")
        if self._chart:
            self.box.show_wounds(f"D6 for the attack of {name}", None, max(D6_FACES))
        else:
            self.box.show_wounds(
                f"Wounds by {name}" + ("" if line.is_by_weapon else f", {line.weapon}"),
                struck.wounds if struck and shown.target else None,
                shown.most_wounds,
                is_due=shown.strikes,
            )
        self.box.setEnabled(shown.target is not None)
        self.box.setToolTip(tooltip(". ".join(roll_lines(game, struck.rolls) if struck else ())))
        named(self._more, f"{name}: more")

    def _show_weapon(self, name: str) -> None:
        options, value = weapon_options(self._fight, self._row.line)
        if (tuple(options), value) != self._offered:
            self._offered = tuple(options), value
            if len(options) > 1:
                self._weapon.put(Choice(f"{name}: weapon", options, value, self._choose).narrow(8))
            else:
                self._weapon.put(label(options[0][1], wrap=True))

    def _choose(self, option: tuple[bool, str]) -> None:
        (is_special, wanted), draft, who = option, self._draft, self._row.line.striker
        specials = {key: name for key, name in draft.entered.specials.items() if key != who.key}
        specials |= {who.key: wanted} if is_special else {}
        game = draft.game if is_special else combats.choose_weapon(draft.game, *who, wanted)
        draft.follow(Round(game, draft.fight.unit_id, replace(draft.entered, specials=specials)))

    def _type(self, wounds: int | None) -> None:
        if self._chart:  # the number is the face of its D6
            self._choose((True, next((each.name for each in self._chart if wounds in each.on), "")))
            return
        entered = self._draft.entered
        struck = {key: each for key, each in entered.struck.items() if key != self._key}
        struck |= {} if wounds is None else {self._key: Struck(wounds)}
        self._draft.enter(replace(entered, struck=struck))

    def _fill_menu(self, menu: QMenu) -> None:
        if self._random:
            fill_line_menu(menu, self._draft, self._fight, self._row, self._random)


def weapon_options(fight: Round, line: Line) -> tuple[list[tuple[Option, str]], Option]:
    """What the line may be fought with, and what it is. A chart's result is rolled, not chosen."""
    model, specials = fight.combat.fighter(line.striker), specials_in(fight.combat, line)
    if line.is_impact or line.special in specials.extra:
        return [((True, line.weapon), line.weapon)], (True, line.weapon)
    if specials.chart:
        options = [((True, each.name), blow_words.chart_text(each)) for each in specials.chart]
        return [((True, ""), "Roll a D6…"), *options], (True, line.weapon)
    weapons = choices(fight.game, model.unit, model.role)
    if model.role is Role.MOUNT and not specials.instead and len(weapons) == 1:
        return [((False, ""), "")], (False, "")
    options = [((False, weapon.id), weapon.name) for weapon in weapons]
    options += [((True, special.name), special.name) for special in specials.instead]
    return options, (True, line.weapon) if line.special else (False, model.weapon.id)

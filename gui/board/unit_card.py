"""The selected unit in full, with the few actions that suit this phase."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from engine.game.state.unit_state import UnitState
from engine.rules.rule import RuleKind
from engine.terms import Role
from engine.text import magic_words, rule_words, words
from gui.board import unit_details
from gui.board.button_row import ButtonRow, Offer
from gui.board.profiles import ProfileTable, StatePills, profile_lines
from gui.board.states import states
from gui.session.session import Session
from gui.widgets.controls import elided, icon_button, label, named, shorten, sided, styled
from gui.widgets.dialogs import tell
from gui.widgets.layouts import column, framed, row, scrolled

_PAD, _GAP = 12, 6


class UnitCard(QFrame):
    counted = Signal(object, int)  # a role, and the wounds that it has lost

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._unit: UnitState | None = None
        self._name, self._description = elided(kind="title"), elided(kind="small")
        self._main, self._second = _Counter(self), _Counter(self)
        self._part = label(kind="small")
        self._states, self._profiles = StatePills(), ProfileTable()
        self._details = named(styled(_Details(), "details"), "Weapons, rules and items")
        self._details.linkActivated.connect(self._read_rule)
        self._buttons = ButtonRow()
        title = row(self._name, self._main)
        title.setStretch(0, 1)
        self._subtitle = row(self._description, self._part, self._second)
        self._subtitle.setStretch(0, 1)
        self._heading = column(title, self._subtitle, spacing=2)
        parts = (self._states, self._profiles, self._details)
        self._body = framed(column(*parts, None, spacing=_GAP))
        scroll = scrolled(self._body)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setMinimumHeight(1)
        layout = column(self._heading, scroll, self._buttons, spacing=_GAP)
        layout.setContentsMargins(_PAD, _GAP, _PAD, _PAD - 2)
        named(styled(self, "panel"), "The selected unit").setLayout(layout)

    def show_units(self, units: list[UnitState], offers: list[Offer]) -> None:
        """Shows the first of the selected units, and names the others."""
        game, unit = self._session.game, units[0]
        self._unit = unit
        sided(self._name, unit.side).setText(unit.name)
        others = f"Selected with {words.names(units[1:])}" if units[1:] else ""
        self._description.setText(others or unit_details.description(game, unit))
        self._main.show_part(unit, Role.MAIN)
        second = next((role for role in unit.remaining if role is not Role.MAIN), None)
        if self._second.isHidden() != (second is None):
            for each in (self._part, self._second):
                each.setVisible(second is not None)
            for layout in (self._subtitle, self._heading):
                layout.invalidate()  # Qt would not until after `height_for` has asked
        if second:
            self._part.setText(shorten(unit.part(second).name or second.capitalize(), 14))
            self._second.show_part(unit, second)
        self._states.show_states(tuple(states(game, unit)))
        self._profiles.show_lines(profile_lines(game, unit))
        self._details.setText(unit_details.details(game, unit))
        self._details.setVisible(bool(self._details.text()))
        self._buttons.show_offers(offers)

    def height_for(self, width: int) -> int:
        inner, body = width - 2 * _PAD - 2, self._body
        self._buttons.setFixedHeight(self._buttons.size_within(inner).height())
        tall = body.heightForWidth(inner) if body.hasHeightForWidth() else body.sizeHint().height()
        return self._heading.sizeHint().height() + tall + self._buttons.height() + 3 * _GAP + _PAD

    def _read_rule(self, link: str) -> None:
        assert self._unit
        held = unit_details.listed_rules(self._session.game, self._unit)[int(link)]
        rule = held.rule
        is_spell = rule.kind is RuleKind.SPELL
        text = magic_words.summary(rule) if is_spell else rule_words.reading(rule, held.listed)
        tell(self._session.widget, rule.name, text)


class _Details(QLabel):
    """Wrapped rich text. Qt's own label lays it out afresh whenever a layout asks for its size."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._measured: tuple[object, int] = None, 0

    def heightForWidth(self, width: int) -> int:
        if (asked := (self.text(), self.font(), width)) != self._measured[0]:
            self._measured = asked, super().heightForWidth(width)
        return self._measured[1]

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class _Counter(QWidget):
    """What is left of one part, between − and +."""

    def __init__(self, card: UnitCard) -> None:
        super().__init__()
        self._card, self._role = card, Role.MAIN
        self._figure = label(kind="heading")
        self._figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._figure.setMinimumWidth(round(2.6 * self.fontMetrics().height()))
        self._minus = icon_button("minus", "", partial(self._count, 1))
        self._plus = icon_button("plus", "", partial(self._count, -1))
        for each in (self._minus, self._plus):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(self._minus, self._figure, self._plus, spacing=4))

    def show_part(self, unit: UnitState, role: Role) -> None:
        self._role = role
        what = "wound" if unit.part(role).wounds > 1 else "model"
        whose = "" if role is Role.MAIN else f" of the {role}"
        named(self._minus, f"Take off a {what}{whose}")
        named(self._plus, f"Put back a {what}{whose}")
        self._figure.setText(words.strength(unit, role))

    def _count(self, wounds: int) -> None:
        self._card.counted.emit(self._role, wounds)

"""Names, beside a number, the rules that might change it and that Quarrel does not apply."""

from collections.abc import Collection
from functools import partial
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from engine.army.held_rules import held_rules
from engine.army.own_rules import OwnRule
from engine.game.actions.own_rules import adjust_rule
from engine.game.state.bearers import NotApplied, not_applied
from engine.game.state.game import Game
from engine.game.state.items import secrets_to_check
from engine.game.state.unit_state import UnitState
from engine.rules.rule import Topic
from engine.storage.library import Library
from engine.text import rule_words
from gui.rules.adjust import AdjustDialog
from gui.rules.private_look import Changed, PrivateLook
from gui.rules.reference import link
from gui.widgets.controls import Do, left_to_right, named, shorten, styled
from gui.widgets.dialogs import tell
from gui.widgets.layouts import row


class UnitTopics(NamedTuple):
    """A unit, with its characters, and what of it bears on the numbers shown."""

    unit: UnitState
    topics: Collection[Topic]
    is_reached: bool = False  # the dice have reached it, so its owner checks his hidden items


class NotAppliedBar(QFrame):
    """A bar that names the rules that are not applied, and hides itself when there are none."""

    def __init__(self, library: Library, changed: Changed) -> None:
        super().__init__()
        self._library, self._changed = library, changed
        self._links: list[Do] = []
        self._text = named(QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText), "Not applied")
        flag = Qt.TextInteractionFlag
        self._text.setTextInteractionFlags(
            flag.LinksAccessibleByMouse | flag.LinksAccessibleByKeyboard
        )
        self._text.linkActivated.connect(lambda at: self._links[int(at)]())
        styled(self, "notice").setLayout(row(self._text, margin=6))
        self.hide()

    def show_for(self, game: Game, *concerning: UnitTopics) -> None:
        """Names the rules that concern these units.

        Pass the true game: secrets are left out here.
        """
        self._links = []
        names: dict[str, str] = {}
        checks: dict[str, str] = {}
        for unit, topics, is_reached in concerning:
            for found in not_applied(game.public, unit, *topics):
                names.setdefault(found.held.rule.name, self._named(game, found, topics))
            if is_reached and secrets_to_check(game, unit, *topics):
                checks.setdefault(unit.id, self._check(game, unit, topics))
        lines = [f"<b>Not applied:</b> {' · '.join(names.values())}"] if names else []
        self._text.setText("<br>".join([*lines, *checks.values()]))
        if self.parentWidget():
            self.setVisible(bool(names or checks))
        elif names or checks:  # showing it now would open a window, so leave that to its parent
            self.setAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide, False)
        else:
            self.hide()

    def _named(self, game: Game, found: NotApplied, topics: Collection[Topic]) -> str:
        unit, held = game.units[found.unit], found.held
        text = f"{unit.name}\n\n{rule_words.reading(held.rule, held.listed)}"
        read = partial(tell, self, shorten(held.rule.name, 60), shorten(text, 1500))
        name = _markup(held.rule.name) + " (in part)" * held.rule.is_applied
        pieces = [name, self._link("read", read)]
        if held in held_rules(unit.listed):  # a spell's or result's rule is not the unit's own
            pieces.append(self._link("adjust", partial(self._adjust, game, found, topics)))
        return "&nbsp;&nbsp;".join(pieces)

    def _check(self, game: Game, unit: UnitState, topics: Collection[Topic]) -> str:
        def look() -> None:
            members = [member.id for member in game.members(unit)]
            PrivateLook(self, self._library, game, members, self._changed, topics).open()

        army = game.armies[unit.side]
        return (
            f"<b>{_markup(army.player or army.name)}:</b> check the items of "
            f"{_markup(unit.name)} before this roll.&nbsp;{self._link('look in private', look)}"
        )

    def _adjust(self, game: Game, found: NotApplied, topics: Collection[Topic]) -> None:
        def adjusted(own: OwnRule) -> None:
            self._changed(f"Adjust {own.name}", adjust_rule(game, own))

        unit = game.units[found.unit].listed
        AdjustDialog(self, self._library, unit, found.held, adjusted, topics).open()

    def _link(self, text: str, do: Do) -> str:
        self._links.append(do)
        return link(str(len(self._links) - 1), text)


def _markup(name: str) -> str:
    return escape(left_to_right(shorten(name, 50)))

"""The switches for the fighters' rules, and the names of those that are not applied."""

from PySide6.QtWidgets import QWidget

from engine.combat.relevance import (
    bears_on_blows,
    bears_on_blows_without_a_charge,
    bears_on_break_tests,
)
from engine.game.log.combat import Who
from engine.game.state.bearers import bearer
from engine.game.state.game import Game
from engine.rules.conditions import AttackKind, Situation
from engine.rules.rule import Topic
from engine.storage.library import Library
from engine.terms import TestKind
from engine.text.blow_words import gaps_text
from gui.combat.draft import Draft
from gui.rules.not_applied import NotAppliedBar, UnitTopics
from gui.rules.switches import Involved, RuleSwitches
from gui.widgets.controls import label
from gui.widgets.layouts import column

_TOPICS = (Topic.COMBAT, Topic.SAVE, Topic.STATS)


class RuleNotes(QWidget):
    """A combat's rule switches, and its rules that are not applied.

    With `is_fought` the dice are being rolled, so owners are told to check their hidden items.
    """

    def __init__(self, draft: Draft, library: Library, *, is_fought: bool) -> None:
        super().__init__()
        self._draft, self._is_fought = draft, is_fought
        self._shown: object = None
        self._switches = RuleSwitches(library, self._change)
        self._not_applied = NotAppliedBar(library, self._change)
        self._gaps = label(kind="warning", wrap=True)
        self.setLayout(column(self._gaps, self._not_applied, self._switches))

    def refresh(self) -> None:
        shown = self._draft.shown
        game, combat = shown.game, shown.fight.combat
        testing = list(shown.fight.aftermath.tests) if self._is_fought else []
        if (game, testing) == self._shown:
            return
        self._shown = game, testing
        self._gaps.setText(gaps_text(shown.fight))
        self._gaps.setHidden(not self._gaps.text())
        involved, concerning = [], []
        for key, fronts in combat.fronts.items():
            unit, enemy = game.units[key], game.units[fronts[0].enemy]
            topics = (*_TOPICS, Topic.PSYCHOLOGY) if key in testing else _TOPICS
            weapons = (combat.fighter(Who(member.id)).weapon.ids for member in game.members(unit))
            blow = Situation(
                AttackKind.BLOW, bearer(game.public, enemy).facts, frozenset().union(*weapons)
            )
            situations = blow, blow._replace(attack=AttackKind.IMPACT)
            bears = bears_on_blows if combat.is_charging(unit) else bears_on_blows_without_a_charge
            involved += [Involved(unit, topics, each, bears) for each in situations]
            if key in testing or not self._is_fought:
                test = Situation(other=blow.other, test=TestKind.BREAK)
                involved.append(Involved(unit, topics, test, bears_on_break_tests))
            concerning.append(UnitTopics(unit, topics, self._is_fought))
        self._switches.show_for(game, *involved)
        self._not_applied.show_for(game, *concerning)

    def _change(self, _: str, game: Game) -> None:
        self._draft.set_game(game)

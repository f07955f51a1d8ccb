"""Switches for what only the table can settle, and for the one-use items that can be declared."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from engine.game.actions import special_rules
from engine.game.state.bearers import bearer
from engine.game.state.game import Game
from engine.game.state.items import items_to_declare, may_bear, may_hide_items
from engine.game.state.unit_state import UnitState
from engine.rules.bearer import Bearer
from engine.rules.conditions import Situation
from engine.rules.effects import Effect
from engine.rules.rule import Rule, Topic
from engine.storage.library import Library
from gui.rules.flow import Flow
from gui.rules.private_look import Changed, PrivateLook
from gui.widgets.controls import button, check, shorten
from gui.widgets.layouts import Holder


class Involved(NamedTuple):
    """A unit, with its characters, and the attack or test as they see it."""

    unit: UnitState
    topics: Collection[Topic]
    situation: Situation
    bears: Callable[[Effect], bool] = lambda _: True  # which effects' questions are asked


class _Switch(NamedTuple):
    text: str
    unit_id: str
    about: str | Rule  # a question or an item
    is_on: bool


class RuleSwitches(Holder):
    """Check boxes for rules' questions and declared items.

    Hidden items are behind a button, which every unit that could carry one has.
    """

    def __init__(self, library: Library, changed: Changed) -> None:
        super().__init__()
        self._library, self._changed = library, changed
        self._shown: tuple[list[_Switch], list[str]] | None = None

    def show_for(self, game: Game, *involved: Involved) -> None:
        """Shows these units' switches. Pass the true game: secrets are left out here."""
        self._game = game
        switches = list(dict.fromkeys(s for each in involved for s in _switches(game, each)))
        hiding = {each.unit.id: each.topics for each in involved if may_hide_items(game, each.unit)}
        shown = [switch._replace(is_on=False) for switch in switches], list(hiding)
        if shown != self._shown:  # otherwise the controls stay, and so does the focus
            self._shown = shown
            self._boxes = [check(s.text, changed=partial(self._switch, s)) for s in switches]
            controls = [*self._boxes, *(self._look(*each) for each in hiding.items())]
            self.put(Flow(controls) if controls else None)
        for box, switch in zip(self._boxes, switches, strict=True):
            box.setChecked(switch.is_on)

    def _look(self, unit_id: str, topics: Collection[Topic]) -> QWidget:
        def look() -> None:
            game = self._game
            members = [member.id for member in game.members(game.units[unit_id])]
            PrivateLook(self, self._library, game, members, self._changed, topics).open()

        name = _short_name(self._game.units[unit_id]).removesuffix("…")
        return button(f"Items of {name}…", look, "slight")

    def _switch(self, switch: _Switch, on: bool) -> None:
        if isinstance(switch.about, Rule):
            act = special_rules.use_item if on else special_rules.restore_item
            game = act(self._game, switch.unit_id, switch.about)
        else:
            game = special_rules.answer(self._game, switch.unit_id, switch.about, on)
        self._changed(switch.text, game)


def _short_name(unit: UnitState) -> str:
    """The unit's name, without any title that follows a comma."""
    return shorten(unit.name.partition(",")[0], 24)


def _switches(game: Game, involved: Involved) -> Iterator[_Switch]:
    """A unit's answer holds for its characters, so a question that they share is asked once."""
    asked: set[str] = set()
    for member in game.members(involved.unit):
        name = _short_name(member)
        model = bearer(game.public, member)
        asking = (grant for grant in model.grants if any(when.ask for when in grant.conditions))
        grants = tuple(
            grant
            for grant in asking
            if involved.bears(grant.effect) and may_bear(game, member, grant, involved.topics)
        )
        for question, yes in Bearer(model.facts, grants).questions(involved.situation).items():
            if question not in asked:
                asked.add(question)
                yield _Switch(f"{name}: {question}", member.id, question, yes)
        for item in items_to_declare(game, member, involved.topics):
            yield _Switch(f"{name}: use {item.name}", member.id, item, item.id in member.in_use)

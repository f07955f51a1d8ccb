"""The steps in which a spell is declared: its form, and its targets."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton

from engine.game.state.game import Game
from engine.game.state.unit_state import Pool
from engine.magic import casting, targets
from engine.magic.legality import target_refusals
from engine.rules.reference import pages
from engine.terms import Role
from engine.text import spell_words, words
from gui.dice.target_keys import target_keys
from gui.magic.notices import OVERRULE_KEY
from gui.magic.step import Body, Draft, Step
from gui.widgets.controls import button, elided, label, shorten, styled, tooltip
from gui.widgets.layouts import column, row

_ACROSS = 3


class ChooseForm(Step):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        spell, grid = draft.attempt.castable.rule.spell, QGridLayout()
        grid.setSpacing(12)
        grid.setColumnStretch(2, 1)
        for at, form in enumerate(spell.forms if spell else ()):
            attempt = draft.attempt._replace(form=at)
            value = casting.casting_value(draft.game, attempt)
            name = form.name[:1].upper() + form.name[1:]
            grid.addWidget(
                button(name, partial(self._choose, at), key=str(at + 1) if at < 9 else ""), at, 0
            )
            grid.addWidget(label(f"{value}+" if value else "", "title"), at, 1)
            grid.addWidget(elided(spell_words.spell_text(attempt.castable.rule, at)), at, 2)
        self.setLayout(column(label("Which is it?", "title"), Body(grid)))

    def _choose(self, form: int) -> None:
        self._draft.update(self._draft.attempt._replace(form=form))
        self.done.emit()


class ChooseTargets(Step):
    """The step that picks a spell's targets. Forbidden ones are dimmed, but can be overruled."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, game, attempt = draft, draft.game.public, draft.attempt
        self._several = targets.takes_several(attempt)
        self.primary = "These" if self._several else ""
        side = targets.sides_aimed_at(game, attempt)[0]
        keys = {
            unit_id: key for unit_id, key in target_keys(game, side).items() if key != OVERRULE_KEY
        }
        self._buttons: dict[Pool, QPushButton] = {}
        grid = QGridLayout()
        grid.setSpacing(4)
        for at, pool in enumerate(targets.candidates(game, attempt)):
            key = keys.get(pool[0], "") if pool[0] not in self.unit_keys else ""
            self.unit_keys |= {pool[0]: key} if key else {}
            self._buttons[pool] = self._button(game, pool, key)
            grid.addWidget(self._buttons[pool], *divmod(at, _ACROSS))
        for place in range(_ACROSS):
            grid.setColumnStretch(place, 1)
        title = "Which units are in reach?" if self._several else "Which is the target?"
        hint = label("Those that are dimmed are not legal targets.", "muted")
        hint.setHidden(all(made.property("kind") != "quiet" for made in self._buttons.values()))
        self.setLayout(column(row(label(title, "title"), None, hint), Body(grid)))
        self.buttons = [button("No unit", partial(self._give, ()))]

    def choose_unit(self, unit_id: str) -> None:
        """A character stands for his unit, unless he can be picked."""
        game = self._draft.game
        for wanted in (unit_id, game.host(game.units[unit_id]).id):
            if found := next((pool for pool in self._buttons if pool[0] == wanted), None):
                self._buttons[found].click()
                return

    def submit(self) -> None:
        """Submits the ticked targets.

        With none it does nothing, so a stray Enter wastes no spell.
        """
        if chosen := tuple(pool for pool, made in self._buttons.items() if made.isChecked()):
            self._give(chosen)

    def _button(self, game: Game, pool: Pool, key: str) -> QPushButton:
        unit, name = game.units[pool[0]], words.unit_name(game, *pool)
        text = f"{shorten(unit.name, 16)}: champion"
        if pool[1] is Role.MAIN:
            text = f"{shorten(name, 20)}  {words.strength(unit)}"
        elif pool[1] is not Role.CHAMPION:
            text = f"{shorten(unit.name, 14)}: {shorten(words.part_name(game, *pool), 12)}"
        pick = None if self._several else partial(self._give, (pool,))
        made = button(text, pick, key=key, name=name)
        made.setCheckable(self._several)
        made.setChecked(pool in self._draft.attempt.targets)
        made.setMinimumWidth(1)
        refusals = target_refusals(game, self._draft.attempt, unit)
        why = f" {pages()[refusals[0].rule].refusal}" if refusals else ""
        made.setToolTip(tooltip(name + why))
        made.setAccessibleDescription(why)
        return styled(made, "quiet" if refusals else "")

    def _give(self, chosen: tuple[Pool, ...]) -> None:
        self._draft.update(self._draft.attempt._replace(targets=chosen))
        self.done.emit()

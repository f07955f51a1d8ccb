"""Every guess, before anything is measured."""

from PySide6.QtWidgets import QGridLayout

from engine.game.log.volley import Occasion
from engine.game.turn import enemy_of
from engine.shooting import plan
from engine.shooting.legality import target_refusals
from engine.shooting.phase import declare_guess, guess_weapon, has_yet_to_shoot
from engine.text import weapon_words
from gui.dice.target_keys import target_keys
from gui.rules.options import guess_field
from gui.session.session import Session
from gui.widgets.controls import elided, label
from gui.widgets.dialogs import Dialog
from gui.widgets.fields import Amount, Choice

_BARRED = " (not a legal target)"


class GuessDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.widget, "Guess ranges")
        self._session, game = session, session.game.public
        self._guesses: dict[str, tuple[Choice[str], Amount]] = {}
        grid, keys = QGridLayout(), target_keys(game, enemy_of(game.turn.side))
        ready = (unit for unit in game.side(game.turn.side) if has_yet_to_shoot(game, unit))
        for at, unit in enumerate(ready):
            weapon, enemies = (
                guess_weapon(game, unit),
                plan.targets(game, unit, Occasion.SHOOTING),
            )
            if weapon is None or not enemies:
                continue
            shots = {enemy.id: plan.usual_shot(game, unit, enemy.id) for enemy in enemies}
            barred = {
                key for key, shot in shots.items() if target_refusals(game, shot, shot.groups[0])
            }
            names = [  # a list goes to the entry that begins with the key that is pressed
                (e.id, f"{keys.get(e.id, '')}  {e.name}{_BARRED * (e.id in barred)}")
                for e in enemies
            ]
            names.sort(key=lambda option: option[0] in barred)
            target = Choice(
                f"{unit.name}: target", names, unit.guess.target if unit.guess else None
            ).narrow(24)
            inches = guess_field(
                f"{unit.name}: guess", weapon, unit.guess.inches if unit.guess else None
            )
            self._guesses[unit.id] = (target, inches)
            for across, widget in enumerate(
                (
                    elided(unit.name, "heading"),
                    target,
                    inches,
                    label(f"range {weapon_words.weapon_range(weapon)}", "muted"),
                )
            ):
                grid.addWidget(widget, at, across)
        hint = label(
            "Name each target and guess its range. Measure nothing until all are in.", "muted"
        )
        self.lay_out(label(self.windowTitle(), "title"), hint, grid, ok="Declare", do=self._declare)

    def _declare(self) -> None:
        game = self._session.game
        for unit_id, (target, inches) in self._guesses.items():
            if inches.value():
                game = declare_guess(game, unit_id, target.value, inches.value())
        self._session.commit("Guess ranges", game)

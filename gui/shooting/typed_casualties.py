"""For players who have rolled it all, and only want to say what it did."""

from PySide6.QtWidgets import QWidget

from engine.rules.misfires import Misfire, MisfireResult
from engine.shooting import volley
from engine.shooting.misfiring import engineers_with, possible_misfires
from engine.shooting.tally import ShotTally
from engine.text import shot_words, volley_words
from gui.dice.casualty_form import CasualtyForm
from gui.shooting.draft import Draft
from gui.widgets.controls import check, label, shorten
from gui.widgets.fields import Choice
from gui.widgets.layouts import Item, column, row


class TypedCasualties(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._form = CasualtyForm(draft.game, draft.shot.targets)
        rows = (row for group in draft.shot.groups for row in possible_misfires(group.weapon))
        misfires: dict[MisfireResult | None, str] = {None: "No misfire"}
        misfires |= {each: shorten(volley_words.misfire_text(each), 70) for each in rows}
        self._misfire = Choice[MisfireResult | None](
            "Misfire", misfires.items(), changed=self._ask_who_served
        )
        units, shooter = draft.game.units, draft.shot.shooter
        self._served = {
            key: check(f"{shorten(units[key].name, 40)} crewed or helped it, and dies", True)
            for key in (engineers_with(draft.game, shooter) if shooter else ())
        }
        items: list[Item] = [label("What did it do, after all saves?", "title"), self._form]
        items += [row(self._misfire, None)] if len(misfires) > 1 else []
        items += self._served.values()
        items += [
            label(text, "small") for text in shot_words.falls_from_chariots(draft.game, draft.shot)
        ]
        self.setLayout(column(*items))
        self._ask_who_served(None)

    def take_focus(self) -> None:
        self._form.take_focus()

    def tally(self) -> ShotTally:
        """A tally of the typed casualties. It may raise `MissingFigure`."""
        draft, serving = self._draft, [key for key, box in self._served.items() if box.isChecked()]
        return volley.typed_casualties(
            draft.game, draft.shot, self._form.wounds, self._misfire.value, serving
        )

    def _ask_who_served(self, misfire: MisfireResult | None) -> None:
        for box in self._served.values():
            box.setVisible(misfire is not None and misfire.result is Misfire.DESTROYED)

"""The questions that only some shots raise: chargers, divided fire and lone characters."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from engine.game.actions import characters
from engine.game.log.volley import Occasion
from engine.game.state.unit_state import UnitState
from engine.shooting import legality, measuring, shelter
from engine.shooting.shot import Shot
from engine.text import shot_words
from engine.value import replace
from gui.shooting.draft import Draft
from gui.shooting.firing_rows import Distance
from gui.shooting.weapon_options import GUESS, weapon_options
from gui.widgets.controls import check, label, shorten
from gui.widgets.fields import Amount
from gui.widgets.layouts import Item, column, row


class Situation(QWidget):
    """The controls that only some shots need, built for one set of targets and weapons."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._switches: list[tuple[QCheckBox, Callable[[Shot], bool]]] = []
        items = [*weapon_options(draft), *self._of_the_charge(), *self._of_divided_fire()]
        for target_id in draft.shot.targets:
            items += self._of_shelter(draft.game.units[target_id])
        items += [
            label(text, "warning", wrap=True)
            for text in shot_words.warnings(draft.game, draft.shot)
        ]
        items += [
            label(text, "small", wrap=True) for text in shot_words.notes(draft.game, draft.shot)
        ]
        self.is_empty = not items
        self.setLayout(column(*items, spacing=4))

    @property
    def guess(self) -> QWidget | None:
        return next((f for f in self.findChildren(Amount) if f.accessibleName() == GUESS), None)

    def refresh(self) -> None:
        for box, is_on in self._switches:
            box.setChecked(is_on(self._draft.shot))

    def _switch(
        self,
        text: str,
        is_on: Callable[[Shot], bool],
        turn: Callable[[Shot, bool], Shot],
        key: str = "",
    ) -> QCheckBox:
        draft = self._draft
        box = check(text, is_on(draft.shot), lambda on: draft.set_shot(turn(draft.shot, on)), key)
        self._switches.append((box, is_on))
        return box

    def _of_the_charge(self) -> Iterator[Item]:
        game, shot, shooter = self._draft.game, self._draft.shot, self._draft.shooter
        if shot.occasion is Occasion.OUT_OF_SEQUENCE:
            yield self._switch(
                "−1 for a charging target",
                lambda s: s.charge_penalty,
                lambda s, on: replace(s, charge_penalty=on),
                "P",
            )
        if shot.occasion is Occasion.STAND_AND_SHOOT and shooter:
            chargers = legality.chargers_judged(game, shot)
            yield _in_columns(
                [
                    self._too_close(charger, "" if at else "W")
                    for at, charger in enumerate(chargers)
                ],
                2,
            )

    def _too_close(self, charger: UnitState, key: str) -> QCheckBox:
        within = measuring.too_close_within(self._draft.game, charger)
        distance = "half its charge" if within is None else f'{within:g}"'
        return self._switch(
            f"{shorten(charger.name, 26)} starts within {distance}",
            lambda shot: charger.id in shot.too_close,
            lambda shot, on: replace(shot, too_close=_with(shot.too_close, charger.id, on)),
            key,
        )

    def _of_divided_fire(self) -> Iterator[Item]:
        draft = self._draft
        targets = legality.divided_targets(draft.game.public, draft.shot)
        if not targets:
            return
        singles = [key for key in targets if draft.game.models(draft.game.units[key]) == 1]
        boxes = [self._nearest(key, "" if at else "E") for at, key in enumerate(singles)]
        boxes.append(
            self._switch(
                "No one target can be shot by all",
                lambda s: not s.all_can_shoot_one,
                lambda s, on: replace(s, all_can_shoot_one=not on),
                "I",
            )
        )
        yield _in_columns(boxes, 2)
        names = {key: shorten(draft.game.units[key].name, 20) for key in targets}
        fields = (
            (label(f"To {name}", "muted"), Distance(draft, f"Distance to {name}", key))
            for key, name in names.items()
        )
        yield row(*(item for pair in fields for item in pair), None)

    def _nearest(self, unit_id: str, key: str) -> QCheckBox:
        return self._switch(
            f"{shorten(self._draft.game.units[unit_id].name, 26)} is the nearest of them",
            lambda shot: unit_id in shot.nearest,
            lambda shot, on: replace(shot, nearest=_with(shot.nearest, unit_id, on)),
            key,
        )

    def _of_shelter(self, target: UnitState) -> Iterator[Item]:
        draft, game, name = self._draft, self._draft.game.public, shorten(target.name, 26)
        aimed = (group for group in draft.shot.groups if group.target == target.id)
        matters = any(legality.nearness_matters(game, draft.shot, group) for group in aimed)
        friends = shelter.shelters(game, target) if matters else []
        asking = not target.near_confirmed or target.id in draft.asked_about
        if friends and asking:
            draft.asked_about.add(target.id)
            yield label(
                f'Is {name} within {shelter.shelter_range(game, target):g}" of any of these?',
                "heading",
            )
            boxes = [
                check(
                    shorten(u.name, 20),
                    u.id in target.near,
                    partial(self._set_near, target.id, u.id),
                )
                for u in friends
            ]
            yield _in_columns(boxes, 4)
        if friends and (asking or shelter.is_sheltered(game, target)):
            yield self._switch(
                f"{name} is the closest legal target",
                lambda shot: target.id in shot.closest,
                lambda shot, on: replace(shot, closest=_with(shot.closest, target.id, on)),
                "X",
            )

    def _set_near(self, unit_id: str, friend_id: str, on: bool) -> None:
        game = self._draft.game
        near = _with(frozenset(game.units[unit_id].near), friend_id, on)
        self._draft.set_game(characters.set_near(game, unit_id, sorted(near)))


def _with(ids: frozenset[str], unit_id: str, included: bool) -> frozenset[str]:
    return ids | {unit_id} if included else ids - {unit_id}


def _in_columns(boxes: list[QCheckBox], across: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    for at, box in enumerate(boxes):
        grid.addWidget(box, *divmod(at, across))
    return grid

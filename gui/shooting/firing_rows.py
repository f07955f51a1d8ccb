"""Who fires what, how many, at what range and through what cover."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QWidget

from engine.rules.core import Core
from engine.rules.weapon import Weapon
from engine.shooting import grouping, measuring, plan
from engine.shooting.shot import Group
from engine.terms import Band, Cover
from engine.text import weapon_words, words
from engine.value import replace
from gui.shooting.draft import Draft
from gui.widgets.controls import Do, Segments, button, check, elided, label, named, shorten, tooltip
from gui.widgets.fields import Amount, Choice, Count
from gui.widgets.layouts import Item, column, row

T = TypeVar("T")

_COVERS = {Cover.NONE: "Open", Cover.SOFT: "Soft", Cover.HARD: "Hard"}


class Distance(Amount):
    """The measured distance to a unit or, by default, to the first target."""

    def __init__(self, draft: Draft, name: str, unit_id: str = "") -> None:
        super().__init__(name, 0, 999, self._measure, none="Inches")
        self._draft, self._unit_id = draft, unit_id
        self.setSuffix('"')
        self.setToolTip("If you like, type the distance, and Quarrel works out the rest")
        self.refresh()

    def refresh(self) -> None:
        self.show_value(dict(self._draft.shot.distances).get(self._target, 0))

    @property
    def _target(self) -> str:
        return self._unit_id or self._draft.rows[0].target

    def _measure(self, inches: float) -> None:
        draft = self._draft
        if inches:
            draft.set_shot(measuring.measured(draft.game, draft.shot, self._target, inches))
        else:
            draft.set_shot(measuring.unmeasured(draft.shot, self._target))


def arrangement(draft: Draft) -> object:
    """What a `FiringRows` is built for. Any other change only refreshes it."""
    assert draft.shooter
    rows = [(group.firer, group.role, group.weapon) for group in draft.rows]
    return rows, len({group.target for group in draft.rows}), draft.shooter.revealed


class FiringRows(QWidget):
    """A row of controls for each group that fires."""

    def __init__(self, draft: Draft, divide: Do | None) -> None:
        super().__init__()
        self._draft, self._refreshers = draft, list[Do]()
        self._counts: list[Count] = []
        rows = [self._firing_row(at, group) for at, group in enumerate(draft.rows)]
        splits = self._split_buttons(divide)
        if len(rows) == 1:
            for made in splits:
                rows[0].addWidget(made)
        elif splits:
            rows.append(row(None, *splits))
        self.setLayout(column(*rows, *self._range_and_cover(), spacing=6))
        QShortcut(QKeySequence("F"), self).activated.connect(self._focus_count)
        self.refresh()

    def refresh(self) -> None:
        for refresh in self._refreshers:
            refresh()

    def _focus_count(self) -> None:
        for count in self._counts[:1]:
            count.setFocus()

    def _firing_row(self, at: int, group: Group) -> QHBoxLayout:
        draft = self._draft
        firer = grouping.firer_of(draft.game, group)
        name = words.part_name(draft.game, firer.unit, firer.role)
        several = len(draft.rows) > 1
        items = self._count(at, name, firer.models, several)
        items += [elided(name, "heading")] if several else []
        if len(firer.weapons) > 1:
            weapons = {weapon: shorten(weapon.name, 22) for weapon in firer.weapons}
            weapon: QWidget = self._choice(
                at,
                f"{name}: weapon",
                weapons,
                lambda g: g.weapon,
                lambda g, w: replace(g, weapon=w, pick_out=None),
            )
        else:
            about = "" if several else f": {weapon_words.weapon_text(group.weapon)}"
            weapon = elided(group.weapon.name + about, "muted")
        weapon.setToolTip(tooltip(weapon_words.weapon_text(group.weapon)))
        items += [weapon, None]
        if several and not group.weapon.is_template:
            bands = _band_names(group.weapon)
            items.append(
                self._choice(
                    at, f"{name}: range", bands, lambda g: g.band, lambda g, b: replace(g, band=b)
                )
            )
        if several and group.weapon.rolls_to_hit:
            items.append(
                self._choice(
                    at,
                    f"{name}: cover",
                    _COVERS,
                    lambda g: g.cover,
                    lambda g, c: replace(g, cover=c),
                )
            )
        if several and draft.shooter and not draft.shot.at_a_charger:
            units = plan.targets(draft.game, draft.shooter, draft.shot.occasion)
            targets = {unit.id: shorten(unit.name, 18) for unit in units}
            aim = self._choice(
                at,
                f"{name}: target",
                targets,
                lambda g: g.target,
                lambda g, t: replace(g, target=t, pick_out=None),
            )
            items.append(aim.narrow(17))
        return row(*items)

    def _count(self, at: int, name: str, most: int, several: bool) -> list[Item]:
        """The controls for how many models fire. A single model has at most a check box."""
        draft = self._draft

        def set_models(models: int) -> None:
            draft.set_rows(grouping.with_models(draft.game, draft.rows, at, int(models)))

        if most == 1 and not several:
            return []
        if most == 1:
            fires = named(check("Fires", changed=set_models), f"{name}: fires")
            self._refreshers.append(lambda: fires.setChecked(bool(draft.rows[at].models)))
            return [fires]
        count = Count(f"{name}: models firing", draft.rows[at].models, most, set_models)
        self._refreshers.append(lambda: count.show_value(draft.rows[at].models))
        self._counts.append(count)
        return [count, label(f"of {most} fire" + "  (F)" * (len(self._counts) == 1))]

    def _choice(
        self,
        at: int,
        name: str,
        options: Mapping[T, str],
        read: Callable[[Group], T],
        write: Callable[[Group, T], Group],
    ) -> Choice[T]:
        draft = self._draft
        choice = Choice(
            name,
            options.items(),
            None,
            lambda value: draft.change_rows(lambda g: write(g, value), at),
        )
        self._refreshers.append(lambda: choice.choose(read(draft.rows[at])))
        return choice

    def _split_buttons(self, divide: Do | None) -> list[QWidget]:
        draft = self._draft
        aimed = (group for group in draft.rows if not group.weapon.is_template)
        if not any(grouping.firer_of(draft.game, group).models > 1 for group in aimed):
            return []
        both = button("Both ranges", lambda: draft.set_rows(grouping.split(draft.rows)), key="B")
        both.setToolTip("Some models are at short range, and some at long")
        buttons: list[QWidget] = [both]
        if divide and not draft.shot.at_a_charger:
            buttons.append(button("Divide fire", divide, key="D"))

        def show() -> None:
            for made in buttons:
                made.setEnabled(any(group.models > 1 for group in draft.shot.groups))

        self._refreshers.append(show)
        return buttons

    def _range_and_cover(self) -> list[Item]:
        draft, lead = self._draft, self._draft.rows[0].weapon
        if lead.is_template:
            return []
        names = _band_names(lead)
        bands = Segments(
            names, partial(self._set_band, lead), "".join("SLO"[list(Band).index(b)] for b in names)
        )
        self._refreshers.append(lambda: bands.choose(self._shared(lambda g: g.band, lead)))
        items: list[Item] = [bands]
        if len({group.target for group in draft.rows}) == 1:
            distance = Distance(draft, "Distance")
            self._refreshers.append(distance.refresh)
            items.append(distance)
        items.append(None)
        if any(group.weapon.rolls_to_hit for group in draft.rows):
            covers = Segments(
                _COVERS, lambda cover: draft.change_rows(lambda g: replace(g, cover=cover)), "NCH"
            )
            self._refreshers.append(lambda: covers.choose(self._shared(lambda g: g.cover, lead)))
            items += [label("Cover", "muted"), covers]
        return [row(*items)]

    def _shared(self, read: Callable[[Group], T], weapon: Weapon) -> T | None:
        values = {read(group) for group in self._draft.shot.groups if group.weapon == weapon}
        return values.pop() if len(values) == 1 else None

    def _set_band(self, lead: Weapon, band: Band) -> None:
        charging = self._draft.shot.at_a_charger
        self._draft.shot = measuring.measured_only_in(self._draft.shot, lead, band)
        self._draft.change_rows(
            lambda g: replace(
                g, band=measuring.band_beside(lead, band, g.weapon, charging=charging)
            )
        )


def _band_names(weapon: Weapon) -> dict[Band, str]:
    if not weapon.range:
        return {Band.SHORT: "Short", Band.LONG: "Long", Band.BEYOND: "Out"}
    if not weapon.rolls_to_hit and Core.WEAKER_AT_LONG_RANGE not in weapon.rules:
        return {Band.SHORT: f'Within {weapon.range:g}"', Band.BEYOND: "Out"}
    return {
        Band.SHORT: f'Short {weapon.range / 2:g}"',
        Band.LONG: f'Long {weapon.range:g}"',
        Band.BEYOND: "Out",
    }

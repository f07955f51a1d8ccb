"""A roster on paper, with what its book gives each unit and boxes to tick off wounds."""

from collections.abc import Iterator, Sequence

from engine.army.completion import completed
from engine.army.held_rules import HeldRule, held_rules
from engine.army.roster import Roster, told_apart
from engine.army.saves import armour_save, save_text, ward_save
from engine.army.unit import Unit
from engine.game.state.game import Game
from engine.game.state.items import as_seen
from engine.game.turn import Side
from engine.reports.document import (
    Align,
    Block,
    Boxes,
    Column,
    Document,
    Row,
    Section,
    Table,
    noted,
    strong,
)
from engine.rules.books import army_books
from engine.terms import Role, Size, Stat
from engine.text import numbers, weapon_words
from engine.value import replace

_COLUMNS = (
    Column("Unit", 8),
    *(Column(stat, 1.05, Align.CENTRE) for stat in Stat),
    Column("Save", 1.5, Align.CENTRE),
    Column("Ward", 1.6, Align.CENTRE),
    Column("Wounds", 9.4),
)
_POINTS = Column("Points", 1.9, Align.RIGHT)


def roster_sheet(roster: Roster) -> Document:
    """The printed roster for its owner, with every item and concealed model."""
    return _sheet(roster, roster.units, "")


def public_roster_sheet(game: Game, side: Side) -> Document:
    """The printed roster that both players may see. Units' points would give away hidden items."""
    if game.house.open_lists:
        return roster_sheet(game.roster(side))
    seen = [
        replace(as_seen(game, u), notes="")
        for u in game.side(side)
        if not (u.is_concealed or u.raised)
    ]
    return _sheet(
        game.roster(side), seen, "Hidden items, concealed models and units' points are left out."
    )


def _sheet(roster: Roster, units: Sequence[Unit], left_out: str) -> Document:
    names = told_apart([unit.name for unit in units])
    rows = (
        row
        for unit, name in zip(units, names, strict=True)
        for row in _rows(unit, name, priced=not left_out)
    )
    blocks: list[Block] = [Table(_COLUMNS if left_out else (*_COLUMNS, _POINTS), tuple(rows))]
    unapplied = any(held.rule.reminder for unit in units for held in held_rules(unit))
    key = "* Quarrel does not apply this rule, or applies only part of it." * unapplied
    blocks += noted("", key, left_out)
    book = army_books().get(roster.book)
    facts = (book.name if book else roster.faction, f"{numbers.number(roster.points)} points")
    return Document(
        roster.name, (Section(roster.name, " · ".join(filter(None, facts)), tuple(blocks)),)
    )


def _rows(listed: Unit, name: str, *, priced: bool) -> Iterator[Row]:
    unit = completed(listed)
    wounded, roles = unit.wounded_apart(), [role for role, _ in unit.parts()]
    notes = "\n".join(filter(None, _notes(listed)))
    for role, part in unit.parts():
        main = role is Role.MAIN
        count = f"{part.models} " if part.models > 1 else ""
        points = [numbers.number(unit.points) if main else ""] if priced else []
        cells = (
            strong(f"{count}{name}") if main else f"{count}{part.name or role.capitalize()}",
            *(_stat_text(part.profile.text(stat)) for stat in Stat),
            save_text(armour_save(listed, role)) if role in wounded else "",
            save_text(ward_save(listed, role)) if role is not Role.MOUNT or role in wounded else "",
            Boxes(part.models, part.wounds) if role in wounded else "",
            *points,
        )
        yield Row(cells, notes * (role is roles[-1]), continues=not main)


def _stat_text(text: str) -> str:
    """A word such as "Special" would not fit its column, and "5(10)" needs a place to wrap."""
    if len(text) > 4:
        return f"{text[:2]}." if text[:2].isalpha() else text.replace("(", " (")
    return text.strip("-") or numbers.DASH


def _notes(listed: Unit) -> Iterator[str]:
    """A line for each part, which leaves out what has been said of the main one."""
    shared = _equipment(listed, Role.MAIN)
    yield ", ".join(shared.values())
    for role, part in listed.parts():
        if own := [name for key, name in _equipment(listed, role).items() if key not in shared]:
            yield f"{part.name or role.capitalize()}: {', '.join(own)}"
    if listed.spells:
        yield f"Spells: {', '.join(spell.name for spell in listed.spells)}"
    yield listed.notes


def _equipment(listed: Unit, role: Role) -> dict[str, str]:
    """A part's equipment and rules, keyed by lower-case name so that none is listed twice."""
    part = completed(listed).part(role) or listed.main
    held = [held for held in held_rules(listed) if held.role is role]
    names = [
        *(f"{weapon.name} ({weapon_words.weapon_text(weapon)})" for weapon in part.weapons),
        *(_command(listed) if role is Role.MAIN else ()),
        *(["Large target"] if part.size is Size.LARGE else []),
        *(armour.capitalize() for armour in sorted(part.armour)),
        *(_rule_name(each) for each in held if each.rule.reminder or not each.rule.missile),
    ]
    return {name.casefold(): name for name in names}


def _command(unit: Unit) -> list[str]:
    titles = {
        "General": unit.general,
        "Battle standard": unit.battle_standard,
        f"Level {unit.wizard_level} wizard": unit.wizard_level,
        unit.lore: unit.lore,
        "Standard bearer": unit.standard,
        "Musician": unit.musician,
        "Concealed": unit.concealed,
    }
    return [title for title, is_so in titles.items() if is_so]


def _rule_name(held: HeldRule) -> str:
    copies = f" ×{held.copies}" if held.copies > 1 else ""
    return f"{held.rule.name}{copies}{'*' * bool(held.rule.reminder)}"

"""What the shooting sheet gives beside its scores: casualties, weapons, misfires and rules."""

from collections.abc import Iterator
from contextlib import suppress

from engine.dice.scores import RuleId
from engine.game.actions.losses import regenerates
from engine.game.state.bearers import working_rules
from engine.game.state.figures import MissingFigure
from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.game.turn import Side, enemy_of
from engine.reports import match_up
from engine.reports.document import (
    Align,
    Block,
    Boxes,
    Column,
    Flow,
    Heading,
    Lines,
    Row,
    Table,
    noted,
    strong,
)
from engine.reports.match_up import TARGET_TOPICS
from engine.rules.armoury import misfire_chart
from engine.rules.bearer import grants_of
from engine.rules.conditions import AttackKind, When
from engine.rules.effects import Effect
from engine.rules.misfires import MisfireChart
from engine.rules.reference import pages
from engine.rules.rule import Topic
from engine.rules.weapon import Weapon
from engine.shooting.scores import SHOOTER_TOPICS
from engine.terms import Role, Stat
from engine.text import rule_words, weapon_words, words
from engine.text.numbers import DASH
from engine.text.volley_words import misfire_text
from engine.wounds.target import allocation_of

_ENEMY_COLUMNS = (
    Column("Unit", 4.8),
    Column("Ld", 0.7, Align.CENTRE),
    Column("Panic", 1.2, Align.CENTRE),
    Column("Casualties", 5.3),
)
_ON_A_SHOT = {Topic.SHOOTS, Topic.SHOT_AT, Topic.SAVE}
_ALWAYS = (
    strong(
        "To hit",
        "−1 each for multiple shots, a charging target and soft cover; −2 for hard cover. A 1 "
        "always misses. For 7+, 8+ or 9+, roll a 6 and then 4+, 5+ or 6.",
    ),
    strong(
        "Panic",
        "A unit that loses a quarter of its models in one phase tests on 2D6. “Panic” is that "
        "many at full strength, and a dash is no test. ‡ A machine is one model among its "
        "crew, and their losses alone cause no test.",
    ),
)


def enemy_blocks(game: Game, side: Side) -> tuple[Block, ...]:
    enemy = enemy_of(side)
    rows = tuple(row for unit in game.in_play(enemy) for row in _casualty_rows(game, unit))
    table = Table(_ENEMY_COLUMNS, rows, compact=True)
    return Heading("The enemy", enemy), Flow((table,))


def weapon_blocks(game: Game, side: Side) -> tuple[Block, ...]:
    weapons = _weapons(game, side)
    notes = list(dict.fromkeys(map(_weapon_note, weapons)))
    if champions := list(_champions(game, side)):
        notes.append(strong("Champions", "; ".join(champions)))
    blocks: list[Block] = [Heading(f"Weapons of {game.armies[side].name}", side), _list(notes)]
    charts: dict[MisfireChart, list[str]] = {}
    for weapon in weapons:
        charts.setdefault(misfire_chart(weapon), []).append(weapon.name)
    for chart, names in charts.items():
        if chart:
            blocks += [Heading(f"Misfire: {', '.join(dict.fromkeys(names))}", side), _chart(chart)]
    return tuple(blocks)


def reminder_blocks(game: Game, side: Side) -> tuple[Block, ...]:
    shooters = {each.model.unit.id: each.model.unit for each in match_up.shooters(game, side)}
    procedures = {
        rule: None for weapon in _weapons(game, side) for rule in weapon_words.pages_for(weapon)
    }
    notes = [*_ALWAYS, *(strong(pages()[rule].title, pages()[rule].text) for rule in procedures)]
    enemies = game.in_play(enemy_of(side))
    if healing := [u for u in enemies if any(regenerates(game, u, role) for role in u.remaining)]:
        page = pages()[RuleId.REGENERATION]
        notes.append(strong(page.title, words.names(healing), page.text))
    holders: dict[tuple[str, str], dict[str, None]] = {}
    for units, topics in ((shooters.values(), SHOOTER_TOPICS), (enemies, TARGET_TOPICS)):
        for unit in units:
            for reminder in _reminders(game, unit, topics):
                holders.setdefault(reminder, {})[unit.name] = None
    said: dict[tuple[str, str], list[str]] = {}
    for (rule, text), names in holders.items():
        said.setdefault((rule, ", ".join(names)), []).append(text)
    notes += [strong(rule, f"{names}. {' '.join(texts)}") for (rule, names), texts in said.items()]
    return Heading("Rules"), _list(notes)


def _casualty_rows(game: Game, unit: UnitState) -> Iterator[Row]:
    morale = match_up.morale(game, unit.id)
    for role in unit.remaining:
        part = unit.part(role)
        name = words.part_name(game, unit.id, role) + _how_it_is_hit(game, unit, role)
        boxes = Boxes(part.models, part.wounds)
        if role is Role.MAIN:
            mark = "‡" * unit.entry.is_machine
            panic_at = f"{morale.panic_at}{mark}" if morale.panic_at else DASH
            yield Row((name, str(morale.leadership or "?"), panic_at, boxes))
        else:
            yield Row((noted("", name), "", "", boxes), continues=True)


def _how_it_is_hit(game: Game, unit: UnitState, role: Role) -> str:
    """Said of the second of two parts."""
    with suppress(MissingFigure):  # the scores say that it is missing
        hits = allocation_of(game, unit)
        if hits.first and hits.second and role is hits.second.role:
            return ", sharing the hits" if hits.sharing else f", takes a hit on {hits.second_on}+"
    return ""


def _weapons(game: Game, side: Side) -> list[Weapon]:
    return list({shooter.weapon: None for shooter in match_up.shooters(game, side)})


def _weapon_note(weapon: Weapon) -> Lines:
    on_a_hit = weapon.misfire_on_a_hit
    mishap = f"On a hit on the scatter die: {misfire_text(on_a_hit)}." if on_a_hit else ""
    doubt = weapon.unconfirmed and f"Not confirmed: {weapon.unconfirmed}"
    return strong(weapon.name, weapon_words.weapon_text(weapon), weapon.placing, mishap, doubt)


def _champions(game: Game, side: Side) -> Iterator[str]:
    """A note for each champion whose BS or S differs from that of the troopers he fires with."""
    for unit in game.in_play(side):
        troopers, champion = unit.entry.main, unit.entry.champion
        if champion and troopers.weapons:
            for stat in (Stat.BS, Stat.S):
                own, usual = champion.profile.figure(stat), troopers.profile.figure(stat)
                if own not in (None, usual):
                    yield f"{unit.name}: {stat}{own}, not {usual}"


def _chart(chart: MisfireChart) -> Table:
    rows = [Row((strong(_faces(row.on)), misfire_text(row))) for row in chart]
    return Table((Column("", 1), Column("", 8)), tuple(rows), compact=True, whole=True)


def _faces(faces: tuple[int, ...]) -> str:
    return DASH.join(dict.fromkeys(map(str, (*faces[:1], *faces[-1:])))) or "Any"


def _reminders(game: Game, unit: UnitState, topics: tuple[Topic, ...]) -> Iterator[tuple[str, str]]:
    """What the scores cannot show, by the name of its rule."""
    for rule in (held.rule for held in working_rules(game, unit)):
        if rule.touches & _ON_A_SHOT & set(topics) and not rule.melee:
            for grant in grants_of(rule):
                if _is_beyond_scores(grant.effect):
                    text = rule_words.effect_text(grant.effect)
                    yield grant.name, f"{text[:1].upper()}{text[1:]}."
        if rule.reminds_at(*topics):
            yield rule.name, f"Not applied: {rule.reminder}"


def _is_beyond_scores(effect: Effect) -> bool:
    when = effect.when or When()
    if effect.combat or effect.magic or (when.attack and AttackKind.SHOT not in when.attack):
        return False
    dice = (effect.reroll, effect.poison_on, effect.killing_blow_on)
    return any((*dice, effect.multiple_wounds, effect.doubles_wounds, effect.shooting, when.ask))


def _list(notes: list[Lines]) -> Table:
    return Table((Column(""),), tuple(Row((note,)) for note in notes), compact=True)

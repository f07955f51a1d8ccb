"""The shooting summary: printed, as text for a chat, and as CSV."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.game.log.volley import Volley
from engine.game.state.game import Game
from engine.game.turn import Side, Turn
from engine.reports import result
from engine.reports.document import (
    Align,
    Bar,
    Block,
    Column,
    Document,
    Heading,
    Paragraph,
    Row,
    Section,
    Style,
    Table,
    strong,
)
from engine.reports.turns import by_turn
from engine.reports.volley_table import volley_table
from engine.table import Cell, csv_bytes
from engine.text import log_words, result_words, roll_words, score_words, volley_words, words
from engine.text.numbers import DASH

CSV_COLUMNS = (
    *("Round", "Turn of", "Phase", "Army", "Shooter", "Weapon", "Target", "Shots", "To hit"),
    *("Modifiers", "Hits", "To wound", "Armour save", "Ward save", "Wounds", "Slain"),
    *("Own side slain", "Expected", "Dice", "Notes"),
)


class _Tally(NamedTuple):
    """One shooter's volleys, added up."""

    side: Side
    name: str
    volleys: int
    shots: int
    hits: str
    wounds: int
    slain: int
    expected: float | None


def volleys_of(game: Game, turn: Turn | None = None) -> list[Volley]:
    return [v for _, v in game.volleys() if turn is None or v.turn.same_turn(turn)]


def summary(game: Game, volleys: Sequence[Volley]) -> Document:
    blocks = [
        *result.result_blocks(game),
        *_tally_blocks(game, volleys),
        *result.points_blocks(game),
    ]
    for turn, fired in by_turn(game, volleys):
        blocks += [Heading(words.turn_name(game, turn), turn.side), volley_table(game, fired)]
    section = Section("Shooting summary", result.occasion(game), tuple(blocks))
    return Document(f"{game.name} - shooting", (section,))


def summary_text(game: Game, volleys: Sequence[Volley]) -> str:
    lines = [result.opponents(game), result.occasion(game)]
    for turn, fired in by_turn(game, volleys):
        entries = (log_words.entry_text(game, v, odds=game.house.show_odds) for v in fired)
        lines += ["", words.turn_name(game, turn)]
        lines += [f"• {headline}: {detail}" for headline, detail in entries]
    return "\n".join(
        [*lines, "", result_words.result_text(game), *result.score_notes(game)]
    ).strip()


def summary_csv(game: Game, volleys: Sequence[Volley]) -> bytes:
    return csv_bytes([CSV_COLUMNS, *(_csv_row(game, volley) for volley in volleys)])


def _tally_blocks(game: Game, volleys: Sequence[Volley]) -> list[Block]:
    by_shooter: dict[tuple[Side, str], list[Volley]] = {}
    for volley in (volley for volley in volleys if volley.stands):
        name = volley_words.shooter_name(game, volley)
        by_shooter.setdefault((volley.side, name), []).append(volley)
    if not by_shooter:
        return [Heading("Shooters"), Paragraph("Nobody has shot yet.")]
    tallies = [_tally(game, *shooter, fired) for shooter, fired in by_shooter.items()]
    tallies.sort(key=lambda tally: (tally.side, -tally.slain, tally.name))
    most = max(1, *(max(tally.slain, tally.expected or 0) for tally in tallies))
    odds = ["Expected"] if game.house.show_odds else []
    columns = (
        Column("Shooter", 3.6),
        *(
            Column(title, 1, Align.CENTRE)
            for title in ("Volleys", "Shots", "Hits", "Wounds", "Slain", *odds)
        ),
        Column("Slain, with a mark at the expected" if odds else "", 3.6),
    )
    rows: list[Row] = []
    for side in dict.fromkeys(tally.side for tally in tallies):
        fired = [volley for volley in volleys if volley.stands and volley.side == side]
        total = _tally(game, side, f"{result.short_name(game, side)}, in all", fired)
        rows.append(Row((*map(strong, _figures(game, total)), "")))
        rows += [_tally_row(game, tally, most) for tally in tallies if tally.side == side]
    blocks: list[Block] = [Heading("Shooters"), Table(columns, tuple(rows), compact=True)]
    if any(tally.hits.endswith("*") for tally in tallies):
        blocks.append(Paragraph("* Leaves out volleys whose rolls were skipped.", Style.NOTE))
    return blocks


def _tally(game: Game, side: Side, name: str, fired: Sequence[Volley]) -> _Tally:
    hits = [volley.hits for volley in fired if volley.hits is not None]
    odds = [volley.expected for volley in fired if volley.expected is not None]
    return _Tally(
        side,
        name,
        volleys=len(fired),
        shots=sum(salvo.shots for volley in fired for salvo in volley.salvos),
        hits=f"{sum(hits)}{'*' * (len(hits) < len(fired))}" if hits else DASH,
        wounds=sum(_enemy_wounds(game, volley) for volley in fired),
        slain=sum(volley_words.enemy_slain(game, volley) for volley in fired),
        expected=sum(odds) if odds and game.house.show_odds else None,
    )


def _figures(game: Game, tally: _Tally) -> list[str]:
    counts = (tally.volleys, tally.shots or DASH, tally.hits, tally.wounds, tally.slain)
    expected = DASH if tally.expected is None else f"{tally.expected:.1f}"
    return [tally.name, *map(str, counts), *[expected] * game.house.show_odds]


def _tally_row(game: Game, tally: _Tally, most: float) -> Row:
    bar = Bar(tally.side, tally.slain / most, tally.expected and tally.expected / most)
    return Row((*_figures(game, tally), bar))


def _enemy_wounds(game: Game, volley: Volley) -> int:
    return sum(harm.wounds for harm in volley.harm if game.units[harm.unit].side != volley.side)


def _csv_row(game: Game, volley: Volley) -> list[Cell]:
    """A volley that was struck out keeps its row, and counts for nothing."""
    scores = [salvo.to_hit for salvo in volley.salvos if salvo.to_hit]
    needs = [
        s for first in volley.wound_scores[:1] for s in (first.to_wound, first.armour, first.ward)
    ]
    slain = volley_words.enemy_slain(game, volley)
    counts: list[Cell] = [
        _enemy_wounds(game, volley),
        slain,
        sum(harm.slain for harm in volley.harm) - slain,
        "" if volley.expected is None or not game.house.show_odds else round(volley.expected, 2),
    ]
    return [
        volley.turn.round,
        game.armies[volley.turn.side].name,
        volley.turn.phase,
        game.armies[volley.side].name,
        volley_words.shooter_name(game, volley),
        volley_words.weapon_names(volley),
        volley_words.target_names(game, volley),
        sum(salvo.shots for salvo in volley.salvos),
        "; ".join(score_words.needed(score) for score in scores),
        "; ".join(score_words.reasons(score) for score in scores),
        "" if volley.hits is None else volley.hits,
        *([f"{score.needed}+" if score.needed else "" for score in needs] or [""] * 3),
        *(counts if volley.stands else [""] * len(counts)),
        "; ".join(roll_words.roll_lines(game, volley.rolls)),
        "; ".join([*volley_words.remarks(game, volley), *volley_words.flight_lines(volley.flight)]),
    ]

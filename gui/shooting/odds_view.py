"""The odds, as a small bar chart and a few figures. They are worked out away from the window."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.game.state.figures import MissingFigure
from engine.game.state.game import Game
from engine.shooting.odds import Odds, odds_of
from engine.shooting.shot import Shot
from engine.text import numbers, shot_words
from gui.dice.odds_worker import OddsWorker
from gui.widgets import theme
from gui.widgets.controls import label, named
from gui.widgets.layouts import column, row

_MOST_BARS = 10
_WORTH_SHOWING = Fraction(1, 200)


class _Shown(NamedTuple):
    lines: Sequence[str] = ()
    basis: str = ""
    chances: dict[int, Fraction] | None = None


class OddsView(QWidget):
    def __init__(self, *, with_chart: bool = True) -> None:
        super().__init__()
        self._worker = OddsWorker(self)
        self._chart = named(_Chart(), "Chart of the odds")
        self._figures = named(label(wrap=True), "The odds")
        self._caveat = named(label(kind="small", wrap=True), "What the odds count")
        layout = row(
            column(None, self._figures, self._caveat, None, spacing=0), self._chart, spacing=16
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        if not with_chart:
            self._chart.hide()

    def show_shot(self, game: Game, shot: Shot) -> None:
        def every_odds() -> list[Odds]:
            found = (odds_of(game.public, shot, target) for target in shot.targets)
            return [odds for odds in found if odds]

        self.show_odds(game, shot, every_odds)

    def show_odds(self, game: Game, shot: Shot, find: Callable[[], list[Odds]]) -> None:
        """Shows the odds that `find` returns, unless odds are off.

        The chart is of the first unit.
        """

        def work() -> _Shown:
            with suppress(MissingFigure):  # it is asked for when its die is rolled
                if every := find():
                    first = every[0]
                    single = first.unit.models == 1 and first.parts[0].each > 1
                    lines = [
                        shot_words.odds_text(game, odds, named=len(every) > 1) for odds in every
                    ]
                    return _Shown(
                        lines + shot_words.single_or_multiple(game.public, shot),
                        shot_words.what_the_odds_count(game, shot),
                        (first.wounds if single else first.casualties).fractions(),
                    )
            return _Shown()

        if not game.house.show_odds:
            self.hide()
            return
        self._figures.setText("Working out the odds…")
        self._chart.show_chances({})
        self._worker.ask(work, self._show)

    def abandon(self) -> None:
        self._worker.abandon()

    def _show(self, shown: _Shown) -> None:
        self._figures.setText("\n".join(shown.lines))
        self._caveat.setText(shown.basis)
        self._chart.show_chances(shown.chances or {})
        if self.parentWidget():
            self.setVisible(bool(shown.lines))


class _Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._bars: list[tuple[str, Fraction]] = []
        line = self.fontMetrics().height()
        self.setFixedSize(18 * line, round(3.6 * line))

    def show_chances(self, chances: dict[int, Fraction]) -> None:
        """Outcomes too unlikely to see are left off, and many are gathered into ranges."""
        if not chances:
            self._bars = []
            self.update()
            return
        likely = [n for n, chance in chances.items() if chance >= _WORTH_SHOWING] or list(chances)
        low, high = min(likely), max(likely)
        step = -(-(high - low + 1) // _MOST_BARS)
        self._bars = [
            (
                f"{n}" if step == 1 else f"{n}–{n + step - 1}",
                sum((chances.get(each, Fraction(0)) for each in range(n, n + step)), Fraction(0)),
            )
            for n in range(low, high + 1, step)
        ]
        self.setAccessibleDescription(
            ", ".join(f"{n}: {numbers.percent(p)}" for n, p in self._bars)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._bars:
            return
        colours, font = theme.colours(), theme.sized(self.font(), "small")
        line = self.fontMetrics().height()
        wide, tall = min(self.width() / len(self._bars), 3 * line), self.height() - 2 * line
        highest = max(chance for _, chance in self._bars)
        centre = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        with QPainter(self) as painter:
            painter.translate(self.width() - wide * len(self._bars), 0)
            painter.setFont(font)
            for at, (name, chance) in enumerate(self._bars):
                high = max(tall * float(chance / highest), 1)
                top = line + tall - high
                painter.fillRect(QRectF(at * wide + 2, top, wide - 4, high), QColor(colours.accent))
                painter.setPen(colours.muted)
                painter.drawText(
                    QRectF(at * wide, top - line, wide, line), centre, numbers.percent(chance)
                )
                painter.setPen(colours.text)
                painter.drawText(QRectF(at * wide, line + tall, wide, line), centre, name)

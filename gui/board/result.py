"""Victory points, every one itemised, and the end of the game."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from engine.game import victory
from engine.game.state.game import Game
from engine.game.turn import SIDES, Side
from engine.game.victory import Gain
from engine.limits import MAX_POINTS
from engine.reports.result import score_notes
from engine.sequence import advance
from engine.text import numbers, result_words
from engine.value import replace
from gui.board import launch
from gui.session.session import Session
from gui.widgets.controls import Do, button, elided, label, sided
from gui.widgets.dialogs import Dialog
from gui.widgets.fields import Count
from gui.widgets.layouts import Item, column, divider, framed, row, scrolled

_TYPED = (Gain.QUARTERS, Gain.OTHER_STANDARDS, Gain.SCENARIO)
_MOST_LINES = 13  # before a side's points scroll


class ResultDialog(Dialog):
    """The victory points dialog. Until the game is over it leaves concealed models out."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.widget, "Victory points")
        self._session, game = session, session.game
        self._headline = elided(kind="headline")
        self._note = label(kind="small", wrap=True)
        self._sides = [_Tally(game, side, self._refresh) for side in SIDES]
        extra = [button("Play on" if game.over else "Keep these and play on", self._play_on)]
        extra += [button("Battle report…", self._print)] if game.over else []
        panels = row(*(framed(each.layout, "panel") for each in self._sides), spacing=12)
        for side in SIDES:
            panels.setStretch(side, 1)
        self.lay_out(
            self._headline,
            panels,
            self._note,
            ok="OK" if game.over else "End the game",
            do=self._end,
            extra=extra,
        )
        self.setMinimumWidth(40 * self.fontMetrics().height())
        self._sides[0].quarters.setFocus()
        self._refresh()

    @property
    def _game(self) -> Game:
        game = self._session.game
        for tally in self._sides:
            game = tally.entered(game)
        return game

    def _end(self) -> None:
        game = self._game
        self._session.commit(launch.ENDING, game if game.over else advance.end_game(game))

    def _play_on(self) -> None:
        game = self._game
        self.reject()
        self._session.commit("Play on", advance.play_on(game) if game.over else game)

    def _print(self) -> None:
        self.accept()
        launch.print_report(self._session)

    def _refresh(self) -> None:
        game = self._game
        self._headline.setText(result_words.verdict_text(game))
        self._note.setText("\n".join(score_notes(game)))
        for side, tally in enumerate(self._sides):
            tally.total.setText(numbers.number(victory.victory_points(game, side)))


class _Tally:
    """One side's points: those that the board knows of, and those that the players type."""

    def __init__(self, game: Game, side: Side, changed: Do) -> None:
        self._side, army = side, game.armies[side]

        def count(text: str, value: int, most: int, least: int = 0) -> tuple[Count, QLayout]:
            field = Count(f"{army.name}: {text}", value, most, lambda _: changed(), least=least)
            field.setFixedWidth(5 * field.fontMetrics().height())
            return field, row(text, None, field)

        self.quarters, quarters = count("Table quarters held", army.quarters, 4)
        self._standards, standards = count("Other standards captured", army.standards, 99)
        self._scenario, scenario = count(
            "Scenario points", army.scenario_points, MAX_POINTS, -MAX_POINTS
        )
        self.total = sided(label(kind="score"), side)
        self.layout = column(
            row(sided(elided(army.player or army.name, "title"), side), None, self.total),
            divider(),
            _itemised(game, side),
            divider(),
            quarters,
            standards,
            scenario,
            spacing=6,
        )
        self.layout.setStretch(2, 1)

    def entered(self, game: Game) -> Game:
        army = replace(
            game.armies[self._side],
            quarters=self.quarters.value(),
            standards=self._standards.value(),
            scenario_points=self._scenario.value(),
        )
        return game.with_army(self._side, army)


def _itemised(game: Game, side: Side) -> QWidget:
    lines: list[Item] = [
        row(
            elided(result_words.score_line_text(game, line)),
            None,
            label(numbers.number(line.points), "heading"),
        )
        for line in victory.score_lines(game, side)
        if line.gain not in _TYPED
    ]
    listed = framed(
        column(*lines or [label("No enemy unit gives points.", "muted")], None, spacing=4)
    )
    listed.setContentsMargins(0, 0, 6, 0)  # clear of the scroll bar
    area = scrolled(listed)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    most = _MOST_LINES * area.fontMetrics().lineSpacing()
    area.setMinimumHeight(min(listed.sizeHint().height(), most))
    return area

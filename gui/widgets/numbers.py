"""Figures to be read, and pressed, from across a table."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.widgets.controls import Segments, label, named
from gui.widgets.layouts import column, row


class BigScore(QWidget):
    """A caption, a large figure and the reason for it: "HIT", "5+", "BS3, long range"."""

    def __init__(
        self, caption: str, score: str = "", reason: str = "", beside: Sequence[QWidget] = ()
    ) -> None:
        super().__init__()
        self._caption = caption
        self._score, self._reason = label(kind="score"), label(kind="small", wrap=True)
        lines = (label(caption.upper(), "caption"), self._score, self._reason)
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        figure = row(*beside[:1], self._score, *beside[1:], spacing=0)
        figure.setStretchFactor(self._score, 1)
        self.setLayout(column(lines[0], figure, self._reason, None, spacing=0))
        self.show_score(score, reason)

    def show_score(self, score: str, reason: str = "") -> None:
        self._score.setText(score)
        self._reason.setText(reason)
        named(self, f"{self._caption} {score}. {reason}".strip())


class NumberRow(Segments[int]):
    """A square button for each number from `least` to `most`, in rows of `across`."""

    def __init__(
        self,
        name: str,
        most: int,
        chosen: Callable[[int], object],
        *,
        least: int = 0,
        across: int = 11,
    ) -> None:
        numbers = {number: str(number) for number in range(least, most + 1)}
        super().__init__(numbers, chosen, kind="number", across=across)
        named(self, name)
        for number, made in self.buttons.items():
            named(made, f"{name}: {number}")

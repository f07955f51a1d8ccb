"""What a duty asks besides its options: switches, a checklist of units, or a number."""

from functools import partial
from itertools import count

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QSizePolicy,
    QWidget,
)

from engine.sequence.duty import Duty
from gui.board import options
from gui.session.session import Session
from gui.widgets.controls import Do, literal, named, tooltip
from gui.widgets.layouts import column, row
from gui.widgets.numbers import NumberRow

_ONE_DIGIT = 9
_LINES_OF_A_SWITCH = 3


class DutyFields(QWidget):
    def __init__(self, session: Session, duty: Duty, ticked: Do, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._duty = session, duty
        self._switches = [
            _Box(each.label, each.key, partial(self._switch, at))
            for at, each in enumerate(duty.switches)
        ]
        units = duty.checklist.units if duty.checklist else ()
        self._candidates = {key: _Box(session.game.units[key].name, "", ticked) for key in units}
        self._placed_for: object = None
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        for across in range(2):
            self._grid.setColumnStretch(across, 1)
        layout = column(*self._switches, self._grid, spacing=0)
        if duty.number:
            numbers = NumberRow(duty.number.name, duty.number.most, self._count, across=8)
            layout.addLayout(row(numbers, None))
        self.setLayout(layout)
        self.take_over(duty)

    @property
    def ticked(self) -> list[str]:
        return [key for key, box in self._candidates.items() if box.isChecked()]

    def height_for(self, width: int) -> int:
        for box in self._switches:
            box.fit(width, _LINES_OF_A_SWITCH)
        if (width, self.font()) != self._placed_for:
            self._placed_for = width, self.font()
            self._place_candidates(width)
        return self.sizeHint().height()

    def take_over(self, duty: Duty) -> bool:
        """Whether it asks the same, so that these controls and their ticks can stay."""
        if _shape(duty) != _shape(self._duty):
            return False
        self._duty = duty
        for box, switch in zip(self._switches, duty.switches, strict=True):
            box.setChecked(bool(switch.is_on))
        return True

    def action_for(self, key: str) -> Do | None:
        number = self._duty.number
        is_count = number and key.isdecimal() and int(key) <= number.most <= _ONE_DIGIT
        return partial(self._count, int(key)) if is_count else None

    def submit(self, _: QPoint) -> None:
        assert self._duty.checklist
        self._session.commit(self._duty.title, self._duty.checklist.apply(self.ticked))

    def _place_candidates(self, width: int) -> None:
        """Two to a line, except that a long name has a line to itself."""
        half, lines = width // 2, count()
        gap: int | None = None  # a line whose second half is free
        for box in self._candidates.values():
            self._grid.removeWidget(box)
            box.fit(width, 1)
            if not box.fits(half):
                self._grid.addWidget(box, next(lines), 0, 1, 2)
            elif gap is None:
                gap = next(lines)
                self._grid.addWidget(box, gap, 0)
            else:
                self._grid.addWidget(box, gap, 1)
                gap = None
            box.show()

    def _switch(self, at: int) -> None:
        options.choose(self._session, self._duty.title, self._duty.switches[at], QPoint())

    def _count(self, count: int) -> None:
        assert self._duty.number
        self._session.commit(f"{self._duty.title}: {count}", self._duty.number.apply(count))


class _Box(QCheckBox):
    """Qt's own neither wraps nor elides its text."""

    def __init__(self, text: str, key: str, clicked: Do) -> None:
        super().__init__()
        self._whole = f"{text} ({key})" if key else text
        named(self, text).setToolTip(tooltip(text))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the list
        self.clicked.connect(lambda: clicked())

    def fits(self, width: int) -> bool:
        return self.fontMetrics().horizontalAdvance(self._whole) <= self._room_in(width)

    def fit(self, width: int, most_lines: int) -> None:
        """Wraps the text to that width.

        The last line is cut in the middle, since a figure or a twin's letter ends it.
        """
        metrics, room = self.fontMetrics(), self._room_in(width)
        first, *words = self._whole.split(" ")
        lines = [first]
        for word in words:
            if len(lines) < most_lines and metrics.horizontalAdvance(f"{lines[-1]} {word}") > room:
                lines.append(word)
            else:
                lines[-1] += f" {word}"
        cut = (metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, room) for line in lines)
        self.setText(literal("\n".join(cut)))

    def _room_in(self, width: int) -> int:
        return width - 2 * self.fontMetrics().height()  # less the box itself


def _shape(duty: Duty) -> object:
    return (
        duty.key,
        [switch.label for switch in duty.switches],
        duty.checklist and duty.checklist.units,
        duty.number and duty.number.most,
    )

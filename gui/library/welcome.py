"""What is shown when no game is open."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QLabel, QLayout, QWidget

from engine.storage.library import Library
from gui.library import words
from gui.widgets import theme
from gui.widgets.controls import Do, button, elided, label, styled
from gui.widgets.layouts import column, framed, row, scrolled

NOTICE = (
    "Quarrel is an unofficial fan tool, not made or endorsed by Games Workshop, which owns the "
    "Warhammer name. You need the rulebook to play."
)

_RECENT = 3


class WayIn(NamedTuple):
    text: str
    detail: str
    do: Do


class Welcome(QWidget):
    def __init__(
        self, ways_in: Sequence[WayIn], library: Library, resume: Callable[[Path], object]
    ) -> None:
        super().__init__()
        line = self.fontMetrics().height()
        icon = QLabel(pixmap=theme.app_icon().pixmap(4 * line))
        purpose = "The table companion for Warhammer Fantasy Battle, 6th edition"
        name = column(None, label("Quarrel", "score"), label(purpose, "muted"), None, spacing=0)
        buttons = [button(way.text, way.do) for way in ways_in]
        rows = []
        for way, pressed in zip(ways_in, buttons, strict=True):
            pressed.setFixedWidth(14 * line)
            pressed.setAutoDefault(True)  # so that Enter presses it
            rows.append(row(pressed, label(way.detail, wrap=True), spacing=16))
        page = column(
            None,
            row(icon, name, None, spacing=16),
            _panel("BEGIN", rows),
            *_recent(library, resume),
            None,
            label(NOTICE, "small", wrap=True),
            spacing=16,
            margin=16,
        )
        middle = framed(page)
        middle.setMaximumWidth(42 * line)
        across = row(None, middle, None)
        across.setStretch(1, 100)
        self.setLayout(column(scrolled(framed(across))))
        self.setFocusProxy(styled(buttons[0], "primary"))


def _recent(library: Library, resume: Callable[[Path], object]) -> list[QWidget]:
    rows = []
    for item, overview in islice(library.overviews(), _RECENT):
        facts = label(f"{words.stage(overview).capitalize()} · {words.when(item.saved)}", "muted")
        verb = words.verb(overview)
        pressed = button(verb, partial(resume, item.path), name=f"{verb} {overview.name}")
        pressed.setAutoDefault(True)
        rows.append(row(elided(overview.name), facts, pressed, spacing=16))
        rows[-1].setStretch(0, 1)
    return [_panel("RECENT GAMES", rows)] if rows else []


def _panel(caption: str, rows: Sequence[QLayout]) -> QWidget:
    lines = column(label(caption, "caption"), *rows)
    panel = framed(lines, "panel")
    lines.setContentsMargins(16, 12, 16, 16)
    return panel

"""One tab's list of games or rosters. A file is read only when its card is about to be seen."""

from collections.abc import Callable, Iterator
from itertools import islice

from PySide6.QtCore import QTimer

from engine.army.roster import Roster
from engine.rules.books import army_books
from engine.storage import backups, codec
from engine.storage.library import Library, Stored
from engine.storage.overview import GameOverview
from engine.text import numbers
from gui.library import words
from gui.widgets.card_list import CardList
from gui.widgets.cards import Badge, Button, Card, Line, Tone

_PAGE = 10
_MORE = Button("more", "More", "more")


class StoredList(CardList):
    def __init__(
        self, name: str, empty: str, library: Library, listing: Callable[[], list[Stored]]
    ) -> None:
        super().__init__(name, empty)
        self._library, self._listing, self._nothing_stored = library, listing, empty
        self._unread: Iterator[Card] = iter(())
        self.stored: dict[str, Stored] = {}
        bar = self.verticalScrollBar()
        for signal in (bar.valueChanged, bar.rangeChanged):
            signal.connect(lambda *_: QTimer.singleShot(0, self, self._read_on))

    def refresh(self, query: str = "") -> None:
        """Shows those whose cards have every word of the query."""
        self.stored = {str(item.path): item for item in self._listing()}
        self.empty = "None has those words." if self.stored else self._nothing_stored
        wanted, behind = query.casefold().split(), self._library.unsaved.read().behind
        cards = (self._card(item, key in behind) for key, item in self.stored.items())
        self._unread = (c for c in cards if all(word in c.spoken.casefold() for word in wanted))
        self.show_cards(list(islice(self._unread, max(len(self.cards), _PAGE))))
        self.viewport().update()
        QTimer.singleShot(0, self, self._read_on)

    def _read_on(self) -> None:
        if self.cards and self.isVisible():
            in_sight = self.card_rect(self.cards[-1].key).top() < self.viewport().height()
            if in_sight and (more := list(islice(self._unread, _PAGE))):
                self.show_cards([*self.cards, *more])
                QTimer.singleShot(0, self, self._read_on)

    def _card(self, item: Stored, is_behind: bool) -> Card:
        is_game = item.path.suffix == codec.GAME_SUFFIX
        content = item.overview if is_game else item.content
        badges = [Badge("warning", "Not the latest", Tone.WARNING)] if is_behind else []
        verb = words.verb(content) if isinstance(content, GameOverview) else "Resume"
        buttons = [Button("resume", verb)] if is_game else [Button("edit", "Edit")]
        if isinstance(content, GameOverview):
            name, facts = content.name, [words.stage(content).capitalize(), words.players(content)]
        elif isinstance(content, Roster):
            book = army_books().get(content.book)
            points = f"{numbers.number(content.points)} points"
            name, facts = content.name, [book.name if book else content.faction, points]
        else:
            name, facts = self._last_known(item, content)
            badges.append(Badge("warning", "Will not open", Tone.DANGER))
            buttons = [Button("resume" if is_game else "repair", "Recover", strong=True)]
        buttons += [Button("turns", "Go back…"), _MORE] if is_game else [_MORE]
        if item.path.parent == self._library.bin:
            buttons = [Button("recover", "Recover")]
        detail = " · ".join(filter(None, [*facts, words.when(item.saved)]))
        lines = (Line(name, buttons=tuple(buttons)), Line(detail))
        return Card(str(item.path), lines, tuple(badges))

    def _last_known(self, item: Stored, error: object) -> tuple[str, list[str]]:
        overviews = (backup.overview for backup in backups.backups_of(self._library, item.path))
        name = next(
            (each.name for each in overviews if isinstance(each, GameOverview)), item.path.name
        )
        cause = str(error).partition(": ")[0].partition(" (")[0]  # Recover gives the details
        return name, [
            cause[:1].upper() + cause[1:] if item.path.exists() else "Only its backups remain"
        ]

"""Players, generals, house rules, victory bands and reminders."""

from PySide6.QtWidgets import QListWidget, QTabWidget, QWidget

from engine.game.actions import setup
from engine.game.state.game import Bands, Reminder
from engine.game.state.in_view import is_in_view
from engine.game.turn import PHASES, SIDES, Side
from engine.limits import MAX_POINTS, MAX_ROUNDS
from engine.lists.army_book import with_book
from engine.rules.books import CORE, army_books
from engine.text import result_words
from engine.value import replace
from gui.session.session import Session
from gui.widgets.controls import button, check, elided, label, named, sided
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import Choice, Count, text_field
from gui.widgets.layouts import column, framed, row


class _BandFields:
    def __init__(self, bands: Bands) -> None:
        self.counts = (
            Count("Minor victory from a margin of", bands.minor, MAX_POINTS),
            Count("Solid victory from", bands.solid, MAX_POINTS),
            Count("Massacre from", bands.massacre, MAX_POINTS),
            Count("For games of at least", bands.from_points, MAX_POINTS),
            Count("And at most", bands.to_points, MAX_POINTS),
        )

    @property
    def value(self) -> Bands:
        return Bands(*(count.value() for count in self.counts))


class GameSettingsDialog(Dialog):
    def __init__(self, session: Session, *, reminders: bool = False) -> None:
        super().__init__(session.widget, "Game settings")
        self._session, game = session, session.game
        self._name = text_field("Name of the game", game.name)
        self._points = Count("Agreed points", game.agreed_points, MAX_POINTS)
        self._players = [
            text_field(f"Player {side + 1}", game.armies[side].player) for side in SIDES
        ]
        self._generals = [self._general(side) for side in SIDES]
        books = [(CORE, "Core rules only"), *((key, b.name) for key, b in army_books().items())]
        self._books = [
            Choice(f"Army book {side + 1}", books, game.armies[side].book).narrow(18)
            for side in SIDES
        ]
        self._rounds = Count("Rounds", game.house.rounds, MAX_ROUNDS, least=1)
        self._odds = check("Show the odds", game.house.show_odds)
        self._too_close = check(
            "Any charger who is too close cancels a stand and shoot",
            game.house.any_charger_too_close,
        )
        self._poison = check(
            "Poison works when 7 or more is needed to hit", game.house.poison_at_seven_plus
        )
        self._open_lists = check(
            "Open lists: no item or concealed model is a secret", game.house.open_lists
        )
        self._bands = _BandFields(game.house.bands)
        self._reminders = [
            (side, reminder) for side in SIDES for reminder in game.armies[side].reminders
        ]
        bands = form(
            ("Rounds", row(self._rounds, None)),
            *((count.accessibleName(), row(count, None)) for count in self._bands.counts),
        )
        self._margins = named(label(kind="muted", wrap=True), "Margins in this game")
        for count in (self._points, *self._bands.counts):
            count.valueChanged.connect(self._show_margins)
        self._show_margins()
        tabs = named(QTabWidget(), "Settings")
        general = form(("Name", self._name), ("Agreed points", row(self._points, None)))
        tabs.addTab(
            framed(
                column(
                    general,
                    row(*map(self._army, SIDES), spacing=12),
                    self._open_lists,
                    None,
                    spacing=12,
                    margin=12,
                )
            ),
            "Game",
        )
        tabs.addTab(
            framed(
                column(
                    self._odds, self._too_close, self._poison, bands, self._margins, None, margin=12
                )
            ),
            "House rules",
        )
        tabs.addTab(self._reminder_page(), "Reminders")
        tabs.setCurrentIndex(2 * reminders)
        self.lay_out(tabs, ok="OK", do=self._apply)

    def _show_margins(self) -> None:
        game = self._session.game
        house = replace(game.house, bands=self._bands.value)
        game = replace(game, house=house, agreed_points=self._points.value())
        margins = result_words.margins_text(game)
        self._margins.setText(f"This game, of {game.agreed_points:,} points, uses {margins}.")

    def _army(self, side: Side) -> QWidget:
        fields = form(
            ("Player", self._players[side]),
            ("General", self._generals[side]),
            ("Army book", self._books[side]),
        )
        name = sided(elided(self._session.game.armies[side].name, "title"), side)
        return framed(column(name, fields), "panel")

    def _general(self, side: Side) -> Choice[str | None]:
        game = self._session.game
        units = sorted(
            (u for u in game.side(side) if is_in_view(game, u)),
            key=lambda u: not u.entry.is_character,
        )
        options = [(None, "None"), *((unit.id, unit.name) for unit in units)]
        return Choice(f"General {side + 1}", options, game.armies[side].general).narrow(18)

    def _reminder_page(self) -> QWidget:
        game = self._session.game
        listed = named(QListWidget(), "Reminders")
        side = Choice(
            "For", [(side, game.armies[side].name) for side in SIDES], game.turn.side
        ).narrow(14)
        phase = Choice("In the phase", [(phase, phase.value) for phase in PHASES])
        text = text_field("Reminder")
        text.setPlaceholderText("What to remember")

        def show() -> None:
            listed.clear()
            listed.addItems(
                [f"{game.armies[s].name}, {r.phase}: {r.text}" for s, r in self._reminders]
            )

        def add() -> None:
            if text.text().strip():
                self._reminders.append((side.value, Reminder(phase.value, text.text().strip())))
                text.clear()
                show()

        def remove() -> None:
            if listed.currentRow() >= 0:
                del self._reminders[listed.currentRow()]
                show()

        show()
        self.accepted.connect(add)  # one that was typed but not added is still wanted
        hint = label("A reminder appears in that phase of each of that army's turns.", "muted")
        buttons = row(side, phase, text, button("Add", add), button("Remove", remove))
        return framed(column(hint, buttons, listed, margin=12))

    def _apply(self) -> None:
        house = replace(
            self._session.game.house,
            rounds=self._rounds.value(),
            any_charger_too_close=self._too_close.isChecked(),
            poison_at_seven_plus=self._poison.isChecked(),
            show_odds=self._odds.isChecked(),
            open_lists=self._open_lists.isChecked(),
            bands=self._bands.value,
        )
        game = self._session.game
        game = replace(
            game,
            name=self._name.text().strip() or game.name,
            agreed_points=self._points.value(),
            house=house,
        )
        for side in SIDES:
            game = game.with_army(
                side,
                replace(
                    game.armies[side],
                    player=self._players[side].text().strip(),
                    general=self._generals[side].value,
                    reminders=tuple(
                        reminder for whose, reminder in self._reminders if whose == side
                    ),
                ),
            )
            if (book := self._books[side].value) != (game.armies[side].book or CORE):
                game = setup.set_book(game, side, with_book(game.roster(side), book))
        self._session.commit("Game settings", game)

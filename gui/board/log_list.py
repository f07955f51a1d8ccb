"""The log, newest first. A volley, spell or round of combat can be amended."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from engine.game.actions import revisions
from engine.game.log.combat import CombatRound
from engine.game.log.entries import Entry, standing_harm
from engine.game.log.magic import Casting, SpellOutcome
from engine.game.log.volley import Volley
from engine.game.state.game import Game
from engine.psychology import withdrawal
from engine.text import log_words
from gui.board import launch
from gui.session.session import Session
from gui.widgets.card_list import CardList
from gui.widgets.cards import Button, Card, Line, lay_out
from gui.widgets.controls import add_action, button, elided, label, styled
from gui.widgets.dialogs import Dialog, ask
from gui.widgets.layouts import column, framed, row

_RECENT = 12
_MARGINS = 8
_LINES_WITH_A_HEADING = 6


class LogList(CardList):
    def __init__(self, session: Session, most: int | None = None) -> None:
        super().__init__("Log", "Each volley, spell, combat and test is listed here.")
        self._session, self._most = session, most
        self._wording: object = None  # all else that a card's text depends on
        self._made: dict[int, tuple[Entry, Card]] = {}
        self.commanded.connect(lambda key, _: self.pop_up_on(key, partial(self._offer, int(key))))
        self.entered_on.connect(self.press_first_button)

    def refresh(self) -> None:
        game = self._session.game
        latest = range(len(game.log) - 1, -1, -1)[: self._most]
        wording = [(unit.name, unit.listed) for unit in game.units.values()], game.house
        kept = self._made if wording == self._wording else {}
        self._wording, self._made = wording, {}
        for at in latest:
            entry = game.log[at]
            is_kept = at in kept and kept[at][0] is entry
            self._made[at] = kept[at] if is_kept else (entry, _card(game, at, entry))
        self.show_cards([card for _, card in self._made.values()])

    def _offer(self, at: int, menu: QMenu) -> None:
        session = self._session
        match session.game.log[at]:
            case Casting() as spell:
                add_action(menu, "&Amend its casualties…", partial(self._amend, at, spell))
            case CombatRound():
                add_action(menu, "&Amend it…", partial(launch.amend_round, session, at))
                add_action(menu, "&Strike it out", partial(launch.strike_out_round, session, at))
            case Volley() as volley:
                add_action(menu, "&Amend its casualties…", partial(self._amend, at, volley))
                strike = add_action(menu, "&Strike it out", partial(self._strike_out, at))
                strike.setEnabled(volley.stands)
                add_action(
                    menu, "&Print or copy it…", partial(launch.print_summary, session, volley)
                )

    def _strike_out(self, at: int) -> None:
        self._revise("Strike out a volley", at, revisions.strike_out(self._session.game, at))

    def _amend(self, at: int, entry: Volley | Casting) -> None:
        from gui.dice.casualty_form import CasualtyForm

        session = self._session
        if isinstance(entry, Volley):
            name, targets = "Amend a volley", [s.target for s in entry.salvos if s.target]
        else:
            name, targets = "Amend a spell", list(entry.targets or [entry.caster])
        done = {(harm.unit, harm.role): harm.wounds for harm in standing_harm(entry)}
        casualties = CasualtyForm(session.game, targets, done)
        dialog = Dialog(self.window(), name)
        dialog.lay_out(
            elided(log_words.entry_text(session.game, entry)[0], "title"),
            label("What did it really do? The board changes by the difference.", "muted"),
            casualties,
            ok="Amend",
            do=lambda: self._revise(name, at, revisions.amend(session.game, at, casualties.wounds)),
        )
        dialog.open()
        casualties.take_focus()

    def _revise(self, name: str, at: int, game: Game) -> None:
        """Offers to undo the failed tests that are no longer due."""
        session = self._session
        session.commit(name, game)
        if tests := withdrawal.needless_tests(session.game, at):
            told = (": ".join(log_words.entry_text(game, test)) for test in tests.values())
            undone = withdrawal.withdraw_tests(session.game, at)
            ask(
                self.window(),
                "Undo what followed from it?",
                "\n".join(["As the log now stands, this was not due:", *told]),
                {"Undo it": partial(session.commit, "Withdraw a test", undone)},
                cancel="Leave it",
            )


class LogPanel(QFrame):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._list = styled(LogList(session, _RECENT), "bare")
        whole = button("Whole log", partial(show_whole_log, session), "link")
        heading = row(label("LATEST", "caption"), None, whole)
        heading.setContentsMargins(9, 0, 0, 0)
        self._heading = framed(heading)
        layout = column(self._heading, self._list, spacing=0)
        layout.setContentsMargins(2, 3, 0, 3)
        styled(self, "panel").setLayout(layout)

    def refresh(self) -> None:
        self._list.refresh()

    def height_of_latest(self, width: int) -> int:
        """The panel's height, at that width, if it is to show the latest entry whole."""
        inner = width - self._list.verticalScrollBar().sizeHint().width() - _MARGINS
        cards = self._list.cards[:1]
        return _MARGINS + sum(lay_out(c, inner, self.font().toString()).height for c in cards)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._heading.setVisible(
            self.height() >= _LINES_WITH_A_HEADING * self.fontMetrics().height()
        )


def show_whole_log(session: Session) -> None:
    dialog, log = Dialog(session.widget, "The log"), LogList(session)
    session.gateway.changed.connect(log.refresh)
    log.refresh()
    dialog.lay_out(log, cancel="Close")
    dialog.fit(90, 34)
    dialog.open()


def _can_be_revised(entry: Entry) -> bool:
    if isinstance(entry, Casting):
        return entry.outcome is not SpellOutcome.ENDED
    return isinstance(entry, Volley) or (isinstance(entry, CombatRound) and entry.stands)


def _card(game: Game, at: int, entry: Entry) -> Card:
    headline, detail = log_words.entry_text(game, entry, odds=game.house.show_odds)
    void = isinstance(entry, Volley | CombatRound) and not entry.stands
    buttons = (Button("menu", "Amend or strike out", "more"),) if _can_be_revised(entry) else ()
    lines = (Line(headline, buttons=buttons), Line(f"Round {entry.turn.round}. {detail}"))
    return Card(str(at), lines, dimmed=void, struck_out=void)

"""A window that holds a game, and the ways from one game to another."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMainWindow

from engine.army.roster import Roster
from engine.game.state.game import Game
from engine.storage import codec
from engine.storage.library import Library
from engine.value import replace
from gui.board.view import GameView
from gui.library import recovery
from gui.library.roster_library import RosterLibrary
from gui.session.autosaver import Autosaver
from gui.session.gateway import Gateway
from gui.session.save_notice import SaveNotice, once_safe
from gui.session.settings import Preferences, Settings
from gui.widgets import theme
from gui.widgets.controls import Do
from gui.widgets.dialogs import tell

_LARGEST = QSize(1920, 1080)  # at first; after that it has the size that it was left at
_FRAME = QSize(0, 32)  # room for the title bar, whose height is unknown until it is shown


class GameWindow(QMainWindow):
    view_changed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        library.report = lambda text: self._tell_soon("A stored file cannot be read", text)
        self.preferences = Preferences(library)
        self.roster_library = RosterLibrary(library, self.preferences)
        self.view: GameView | None = None
        self._restyle()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        self.setWindowIcon(theme.app_icon())
        if not self.restoreGeometry(self.preferences.now.window):
            self.resize(_LARGEST.boundedTo(self.screen().availableSize() - _FRAME))

    def new_game(self, rosters: Sequence[Roster] = ()) -> None:
        from gui.library.new_game import NewGameDialog

        NewGameDialog(self, self.roster_library, rosters, self.play).open()

    def edit_roster(self, roster: Roster) -> None:
        self.roster_library.edit(self, roster, play=lambda edited: self.new_game([edited]))

    def resume(self, path: Path) -> None:
        if not self.gateway_of(path):
            recovery.resume(self, self.library, path, self.play)

    def play(self, game: Game, autosaver: Autosaver | None = None) -> None:
        self._once_safe(partial(self._start, game, autosaver))

    def close_game(self, then: Do | None = None) -> None:
        def close() -> None:
            self._show(None)
            self._set_last_game("")
            if then:
                then()

        self._once_safe(close)

    def gateway_of(self, path: Path) -> Gateway[Game] | None:
        """The open game's gateway, if that game is saved at this path."""
        gateway = self.view.session.gateway if self.view else None
        return gateway if gateway and path in gateway.autosaver.paths else None

    def change_look(self, settings: Settings) -> None:
        self.preferences.change(settings)
        self._restyle()

    def closeEvent(self, event: QCloseEvent) -> None:
        geometry = bytes(self.saveGeometry().data())
        self.preferences.change(replace(self.preferences.now, window=geometry))
        if self.view is None:
            return
        autosaver = self.view.session.gateway.autosaver
        autosaver.retry()
        if autosaver.trouble:
            event.ignore()
            once_safe(self, autosaver, self._give_up_and_close)
        else:
            autosaver.close()

    def _tell_soon(self, title: str, text: str) -> None:
        """Shows a message over whatever is now being opened, once that is up."""
        QTimer.singleShot(
            0, self, lambda: tell(QApplication.activeModalWidget() or self, title, text)
        )

    def _give_up_and_close(self) -> None:
        self._show(None)
        self.close()

    def _start(self, game: Game, autosaver: Autosaver | None) -> Gateway[Game]:
        if autosaver is None:
            autosaver = Autosaver(self.library, self.library.new_slot(game))
            autosaver.keep(game, codec.encode(game))
        gateway = Gateway(game, autosaver)
        gateway.refused.connect(partial(tell, self, "Not applied"))
        gateway.changed.connect(self._note_the_game)
        autosaver.status_changed.connect(self._note_the_game)
        view = GameView(gateway, self.preferences)
        SaveNotice(autosaver).float_over(view, at_the_top=True)
        self._show(view)
        self._note_the_game()
        return gateway

    def _note_the_game(self) -> None:
        if self.view:
            self.setWindowTitle(f"{self.view.session.game.name} – Quarrel".replace("[*]", "[*][*]"))
            self._set_last_game(str(self.view.session.gateway.autosaver.slot.path))

    def _set_last_game(self, path: str) -> None:
        self.preferences.change(replace(self.preferences.now, last_game=path))

    def _once_safe(self, then: Do) -> None:
        if self.view:
            once_safe(
                QApplication.activeModalWidget() or self, self.view.session.gateway.autosaver, then
            )
        else:
            then()

    def _show(self, view: GameView | None) -> None:
        if self.view:
            self.view.session.gateway.autosaver.close()
        self.view = view
        self.setWindowTitle("Quarrel")
        self.view_changed.emit()

    def _restyle(self) -> None:
        app, now = QApplication.instance(), self.preferences.now
        assert isinstance(app, QApplication)
        theme.apply(app, now.scheme, now.text_scale)

"""What the app remembers between launches."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.storage.disk import DiskError
from engine.storage.library import Library
from engine.value import replace

SMALLEST_TEXT, LARGEST_TEXT = 80, 200
Scheme = Literal["system", "light", "dark"]
Paper = Literal["", "A4", "Letter"]


class Settings(Struct, frozen=True):
    last_game: str = ""
    scheme: Scheme = "system"
    text_scale: Annotated[int, Meta(ge=SMALLEST_TEXT, le=LARGEST_TEXT)] = 100
    paper: Paper = ""  # empty: whichever is usual in this country
    window: bytes = b""  # its size and place, as Qt saves them


class Preferences:
    """The settings, which still change for this launch if the disk is full."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.now = self._written = library.recall("settings", Settings())
        if (last_game := library.unsaved.read().last_game) is not None:
            self.now = replace(self.now, last_game=last_game)

    def change(self, settings: Settings) -> None:
        """Applies and writes the settings, retrying a write that failed before."""
        before, self.now = self.now, settings
        if before == settings == self._written:
            return
        try:
            self._library.remember("settings", settings)
        except DiskError:
            self._library.unsaved.set_last_game(settings.last_game)
        else:
            self._written = settings
            self._library.unsaved.set_last_game(None)

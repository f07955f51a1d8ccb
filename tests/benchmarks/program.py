"""Times the launch and the actions of a long game. docs/performance.md gives the method."""

import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter

from long_game import long_game
from player import Player, use_a_laptop_screen
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from volleys import target_rows

from engine.game.log.volley import Volley
from engine.shooting.firers import can_shoot
from engine.storage.library import Library
from engine.value import replace
from gui.app.main import start as start_app
from gui.session.settings import Preferences

LAUNCHES, ROUNDS = 15, 15
STOPS = 5  # which reach each phase of the next turn that has something to do
TARGETS = 4
PAUSE, IN_A_PAUSE = 0.15, "Work in a pause"
SCALES = (1, 10)


def launch(what, library):
    """Milliseconds from starting Python to a painted window, and the peak memory in MiB."""
    command = [sys.executable, Path(__file__).with_name("first_paint.py"), what]
    environment = os.environ | {
        "QUARREL_DATA": str(library.folder),
        # An installed app has its bytecode, whatever this shell says about writing it.
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(library.folder.parent / "bytecode"),
    }
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        memory = int(process.stdout.readline())
        return 1000 * (perf_counter() - start), memory / 1024


def launches(libraries):
    """Taken in turn, so that a busy moment slows them all alike."""
    kinds = [(what, libraries[0]) for what in ("empty", "libraries")]
    kinds += [("quarrel", library) for library in libraries]
    runs = [[launch(*kind) for kind in kinds] for _ in range(LAUNCHES)]
    return [[median(run[at][n] for run in runs) for n in (0, 1)] for at in range(len(kinds))]


def longest_stall():
    """Waits as a player would, and gives the longest that a key would have waited meanwhile."""
    longest, end = 0, perf_counter() + PAUSE
    while (began := perf_counter()) < end:
        QTest.qWait(1)
        longest = max(longest, perf_counter() - began)
    return 1000 * longest


def actions(library):
    """The milliseconds that each key took, with its save and repaint."""
    player, times = Player(library), defaultdict(list)
    os.environ["QUARREL_DATA"] = str(library.folder)
    _, player.window = start_app([])
    start = player.game
    shooter, other, *_ = (u for u in start.in_play(0) if "bows" in u.id and can_shoot(start, u))

    def press(name, key):
        combination = QKeySequence(key)[0]
        window = player.front.windowHandle()
        began = perf_counter()
        QTest.keyClick(window, combination.key(), combination.keyboardModifiers())
        while not player.front.windowHandle().isExposed():
            QApplication.processEvents()
        for _ in range(2):  # a new layout, and then its painting
            QApplication.processEvents()
        times[name].append(1000 * (perf_counter() - began))
        times[IN_A_PAUSE].append(longest_stall())
        player.wait()

    QTest.qWait(500)  # the wizard is loaded in the first idle moment
    player.wait()
    for turn in range(ROUNDS):
        # These come first, so that the wizard opens on a game that has no answers kept.
        player.click_row(other.name)
        for name, key in (("Mark a unit moved", "M"), ("Take off a model", "-")):
            before = player.game
            press(name, key)
            assert player.game != before
        player.click_row(shooter.name)
        press("Select a unit", "Down")
        press("Select a unit", "Up")
        press("Open the wizard", "S")
        # Never the first, which the wizard has got ready.
        press("Choose a target", list(target_rows(player).values())[1 + turn % TARGETS][0])
        press("Roll the dice", "R")
        press("Finish a volley", "Return")
        assert isinstance(player.game.log[-1], Volley)
        for _ in range(STOPS):
            press("Next phase", "N")
        while player.game != start:
            press("Undo", "Ctrl+Z")
    return times


def main(folder):
    games = [long_game(scale) for scale in SCALES]
    libraries = [Library(folder / str(scale)) for scale in SCALES]
    for game, library in zip(games, libraries, strict=True):
        preferences = Preferences(library)
        preferences.change(replace(preferences.now, last_game=str(library.add(game))))
        print(f"A game of {len(game.units)} units and {len(game.log)} log entries")

    empty, least, usual, tenfold = launches(libraries)
    print(f"\n{'Launch':20}{'empty':>8}{'Quarrel':>9}{'ratio':>7}{'10× game':>10}{'ratio':>7}")
    for title, e, u, t in zip(("ms", "MiB"), empty, usual, tenfold, strict=True):
        print(f"{title:20}{e:8.0f}{u:9.0f}{u / e:7.2f}{t:10.0f}{t / u:7.1f}")
    print(f"{'Libraries alone, ms':28}{least[0]:9.0f}{least[0] / empty[0]:7.2f}")

    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh_process:
        usual, tenfold = fresh_process.map(actions, libraries)
    print(f"\n{'Action, ms':20}{'median':>8}{'worst':>9}{'':7}{'10× game':>10}{'ratio':>7}")
    stalls = usual.pop(IN_A_PAUSE)
    for name, times in usual.items():
        middle, large = median(times), median(tenfold[name])
        print(f"{name:20}{middle:8.1f}{max(times):9.1f}{'':7}{large:10.1f}{large / middle:7.1f}")
    every = [time for times in usual.values() for time in times]
    print(f"{'All':20}{median(every):8.1f}{max(every):9.1f}")
    print(f"{IN_A_PAUSE:20}{median(stalls):8.1f}{max(stalls):9.1f}")


if __name__ == "__main__":
    # On the project's disk, since the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench") as temporary:
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            use_a_laptop_screen(Path(temporary).resolve())
        main(Path(temporary).resolve())

"""Saved games in words."""

from datetime import datetime

from engine.game.turn import Phase
from engine.storage.overview import GameOverview, Player


def stage(overview: GameOverview) -> str:
    if overview.over:
        return "finished"
    if overview.turn.phase is Phase.DEPLOYMENT:
        return "deployment"
    return f"round {overview.turn.round} of {overview.house.rounds}"


def verb(overview: GameOverview) -> str:
    return "Open" if overview.over else "Resume"


def turn_name(overview: GameOverview) -> str:
    if overview.turn.phase is Phase.DEPLOYMENT:
        return "Deployment"
    army = overview.armies[overview.turn.side]
    return f"Round {overview.turn.round} · {army.player or army.name}"


def moment(overview: GameOverview) -> str:
    if overview.over or overview.turn.phase is Phase.DEPLOYMENT:
        return stage(overview).capitalize()
    return f"{turn_name(overview)} · {overview.turn.phase}"


def players(overview: GameOverview) -> str:
    """The players' names, with their armies unless the game is named after those."""
    if not all(army.name in overview.name for army in overview.armies):
        return " against ".join(map(_army, overview.armies))
    return " against ".join(army.player for army in overview.armies if army.player)


def when(saved: datetime) -> str:
    return f"{saved.day} {saved:%b %Y, %H:%M}"


def _army(army: Player) -> str:
    return f"{army.name} ({army.player})" if army.player else army.name

"""What only the players can say about a shot."""

from engine.dice.questions import Question
from engine.rules.misfires import Misfire
from engine.shooting.shot import Group


class WhatHappens(Question, frozen=True):
    """Asks the players for the result of a misfire with no chart. None means no misfire."""

    options: tuple[Misfire | None, ...]


class WhoIsUnder(Question, frozen=True):
    """Asks which models are under a template that has landed, or on a ball's bounce."""

    group: Group
    is_astray: bool = False  # after a misfire, so its target is no likelier than any other


class WhoIsHit(Question, frozen=True):
    """Asks which unit, if any, a wild shot's hits fall on."""

    hits: int

"""What a procedure asks for. The window, the app's dice and the tests all answer it."""

from collections.abc import Generator, Sequence
from random import Random
from typing import TypeVar

from msgspec import Struct

from engine.dice.faces import D6_FACES
from engine.dice.rolled import Dice, Rolled
from engine.terms import Role
from engine.value import replace


class Covered(Struct, frozen=True):
    """Models of one unit that are under a template or on a bounce."""

    unit: str
    whole: int = 0
    partly: int = 0
    role: Role = Role.MAIN
    centre: bool = False  # one of the whole is at the centre
    fighting: bool = False  # one of them is in base contact with an enemy


class Answer(Struct, frozen=True):
    result: int = 0  # successes, a total, a face, or the place of an option
    sixes: int = 0  # successes at `Roll.special_on` or more
    faces: tuple[int, ...] = ()  # when the dice are known one by one
    covered: tuple[Covered, ...] = ()
    ones: int = 0


class Question(Struct, frozen=True):
    """Something that a procedure must be told: by dice, or by the players."""


class Roll(Question, frozen=True):
    """Asks how many of some dice make the needed score."""

    step: Dice
    dice: int
    needed: int
    unit: str | None = None
    role: Role = Role.MAIN
    special_on: int | None = None  # a natural roll that does more, and so is counted too
    again: bool = False
    counts_ones: bool = False  # since they are rerolled

    sides = D6_FACES

    def of(self, dice: int, unit: str | None, role: Role) -> "Roll":
        return replace(self, dice=dice, unit=unit, role=role)

    def read(self, faces: Sequence[int]) -> Answer:
        sixes = sum(face >= self.special_on for face in faces) if self.special_on else 0
        ones = faces.count(1) if self.counts_ones else 0
        return Answer(sum(face >= self.needed for face in faces), sixes, tuple(faces), ones=ones)

    def logged(self, answer: Answer) -> Rolled:
        return Rolled(
            self.step,
            answer.result,
            self.dice,
            self.needed,
            self.unit,
            self.role,
            answer.sixes,
            answer.faces,
            self.again,
        )


class Total(Question, frozen=True):
    """Asks for the total of some dice, each worth `by_face`."""

    step: Dice
    dice: int
    by_face: tuple[int, ...]
    unit: str | None = None
    role: Role = Role.MAIN

    sides = D6_FACES

    def read(self, faces: Sequence[int]) -> Answer:
        return Answer(sum(self.by_face[face - 1] for face in faces), faces=tuple(faces))

    def logged(self, answer: Answer) -> Rolled:
        return Rolled(
            self.step, answer.result, self.dice, None, self.unit, self.role, 0, answer.faces
        )


class Throw(Question, frozen=True):
    """Asks for the face of one die."""

    step: Dice
    sides: tuple[int, ...]
    bounce: bool = False  # a cannonball's second artillery die

    dice = 1

    def read(self, faces: Sequence[int]) -> Answer:
        return Answer(faces[0], faces=tuple(faces))

    def logged(self, answer: Answer) -> Rolled:
        return Rolled(self.step, answer.result, faces=answer.faces)


class Option(Struct, frozen=True):
    """A model or unit that a hit may fall on. With no unit, one of the leftover hits."""

    unit: str
    role: Role = Role.MAIN
    number: int = 0  # which of several alike, from 1


class Pick(Question, frozen=True):
    """Asks for a random choice among equally likely options."""

    options: tuple[Option, ...]
    poisoned: bool = False  # picks who takes a poisoned hit, not a spare one

    step = Dice.PICK
    dice = 1

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.options) + 1))

    def read(self, faces: Sequence[int]) -> Answer:
        return Answer(faces[0] - 1)

    def logged(self, answer: Answer) -> Rolled:
        option = self.options[answer.result]
        return Rolled(self.step, option.number, unit=option.unit or None, role=option.role)


class Decision(Question, frozen=True):
    """Asks the players to choose an option. The answer is its index."""

    text: str
    options: tuple[str, ...]
    usual: int | None = None  # what Enter chooses, and the odds assume


Chance = Roll | Total | Throw | Pick

T = TypeVar("T")
Steps = Generator[Question, Answer, T]


def roll(question: Chance, random: Random) -> Answer:
    return question.read(random.choices(question.sides, k=question.dice))

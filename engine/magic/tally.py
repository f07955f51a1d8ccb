"""The running record of one spell while its dice are rolled."""

from dataclasses import dataclass, field

from engine.dice.questions import Question
from engine.game.log.magic import SpellOutcome
from engine.game.state.unit_state import Pool
from engine.magic.attempt import Attempt
from engine.rules.magic_effects import MiscastResult
from engine.wounds.tally import Tally


class HowMany(Question, frozen=True):
    """A number that only the players know."""

    text: str
    most: int


@dataclass
class SpellTally(Tally):
    attempt: Attempt
    outcome: SpellOutcome
    affected: list[Pool] = field(default_factory=list)  # its targets, after immunity and rebounds
    hits: int | None = None
    healing: dict[Pool, int] = field(default_factory=dict)
    miscast: MiscastResult | None = None
    loses_spell: bool = False
    ends_phase: bool = False
    is_spent: bool = False  # the item that it is bound to
    notes: list[str] = field(default_factory=list)

"""Every weapon against every enemy model, in each situation. It holds no rule of its own."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from engine.army.held_rules import asks
from engine.dice.faces import ARTILLERY_FACES, MISFIRE
from engine.game.actions.setup import rematch
from engine.game.state.bearers import bearer, not_applied
from engine.game.state.figures import MissingFigure
from engine.game.state.game import Game, per_game
from engine.game.state.in_view import is_in_view
from engine.game.state.unit_state import Place, TurnAction, UnitState
from engine.game.turn import SIDES, Phase, Side, Turn, enemy_of
from engine.psychology.leadership import leadership_test
from engine.psychology.panic import panic_threshold
from engine.rules import checks
from engine.rules.rule import Topic
from engine.rules.shooting_effects import HitSharing
from engine.rules.weapon import Delivery, Weapon
from engine.shooting import scores as shooting
from engine.shooting.firers import firers
from engine.shooting.legality import firer_refusals
from engine.shooting.scores import ShotScores, shot_scores
from engine.shooting.shot import Group, Shot
from engine.terms import Band, Role, TestKind
from engine.text import score_words
from engine.value import replace

# A target's Leadership is on the sheet too.
TARGET_TOPICS = (*shooting.TARGET_TOPICS, Topic.PSYCHOLOGY)
STRIKER_TOPICS = (Topic.COMBAT, Topic.STATS)
STRUCK_TOPICS = (Topic.COMBAT, Topic.SAVE, Topic.STATS, Topic.PSYCHOLOGY)
_DIE = [face for face in ARTILLERY_FACES if face != MISFIRE]


class Firing(StrEnum):
    """A situation in which a shot is made."""

    SHORT = "short"
    LONG = "long"
    MOVED_SHORT = "moved short"
    MOVED_LONG = "moved long"

    @property
    def moved(self) -> bool:
        return self in (Firing.MOVED_SHORT, Firing.MOVED_LONG)

    @property
    def band(self) -> Band:
        return Band.SHORT if self in (Firing.SHORT, Firing.MOVED_SHORT) else Band.LONG


class Model(NamedTuple):
    """One kind of model in a unit."""

    unit: UnitState
    role: Role


class Shooter(NamedTuple):
    model: Model
    weapon: Weapon
    centre: bool = False  # the hit at the middle of its template
    strength: int | None = None  # where a die gives it


class NoShot(NamedTuple):
    """Why a shot has no scores: it is refused or, if `is_unknown`, a list lacks a figure."""

    reasons: tuple[str, ...]
    is_unknown: bool = False


class Morale(NamedTuple):
    leadership: int | None
    panic_at: int | None


def with_open_lists(game: Game) -> Game:
    """The game with no secret items, for someone who has both lists."""
    return replace(game, house=replace(game.house, open_lists=True))


def at_full_strength(game: Game) -> Game:
    """The armies as they were brought, all on the table, with the game's secrets left out."""
    fresh = rematch(game)
    played = (game.units[key] for key in fresh.units)
    in_view = {
        unit.id: replace(
            fresh.units[unit.id], name=unit.name, place=Place.TABLE, revealed=unit.revealed
        )
        for unit in played
        if is_in_view(game, unit)
    }
    fresh = replace(fresh, units=fresh.units | in_view)
    for side in SIDES:
        asked = (ask for unit in fresh.side(side) for ask in asks(unit.listed))
        answers = dict.fromkeys(asked, True) | game.armies[side].answers
        fresh = fresh.with_army(side, replace(fresh.armies[side], answers=answers))
    return fresh.public


def shooters(game: Game, side: Side) -> Iterator[Shooter]:
    """Each model and missile weapon of the side.

    A weapon whose Strength is a die is listed at each Strength.
    """
    for unit in game.in_play(side):
        for firer in firers(game, unit):
            model = Model(unit, firer.role)
            for weapon in firer.weapons:
                by_die = weapon.delivery is Delivery.LINE
                yield from (
                    Shooter(model, weapon, strength=s) for s in (_DIE if by_die else [None])
                )
                if weapon.centre:
                    yield Shooter(model, weapon, centre=True)


def targets(game: Game, side: Side) -> Iterator[Model]:
    """What this side can hit. The trooper, rider or crew that takes the hits comes first."""
    for unit in game.in_play(enemy_of(side)):
        sharing = checks.shooting(bearer(game, unit).own(), lambda effect: effect.shares_hits)
        crew_first = unit.entry.is_machine or HitSharing.CREW_FIRST in dict(sharing)
        roles = reversed(unit.remaining) if crew_first else unit.remaining
        yield from (Model(unit, role) for role in roles)
        if unit.has_champion:
            yield Model(unit, Role.CHAMPION)


def needs(game: Game, shooter: Shooter, target: Model, firing: Firing) -> ShotScores | NoShot:
    firer, role = shooter.model
    game = _in_shooting_phase(game, firer.side, firing.moved)
    group = Group(
        firer.id,
        shooter.weapon,
        target.unit.id,
        role=role,
        band=firing.band,
        strength=shooter.strength,
    )
    shot = Shot(firer.side, firer.id, (group,))
    if refusals := firer_refusals(game, shot, group):
        return NoShot(tuple(score_words.refusal_text(game, refusal) for refusal in refusals))
    try:
        return shot_scores(game, shot, group, (target.unit.id, target.role), centre=shooter.centre)
    except MissingFigure as missing:
        return NoShot((f"{game.units[missing.unit].name} has no {missing.stat}",), is_unknown=True)


@per_game
def morale(game: Game, unit_id: str) -> Morale:
    unit = game.units[unit_id]
    return Morale(leadership_test(game, unit, TestKind.PANIC).needed, panic_threshold(game, unit))


@per_game
def unapplied(game: Game, unit_id: str, topics: tuple[Topic, ...]) -> list[str]:
    return [each.held.rule.name for each in not_applied(game, game.units[unit_id], *topics)]


@per_game
def _in_shooting_phase(game: Game, side: Side, moved: bool) -> Game:
    actions = frozenset({TurnAction.MOVED} if moved else ())
    units = {unit.id: replace(unit, actions=actions) for unit in game.side(side)}
    return replace(game, units=game.units | units, turn=Turn(1, side, Phase.SHOOTING))

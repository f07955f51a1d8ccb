"""What a measured distance settles about a shot."""

from engine.game.actions.charges import charge_distance
from engine.game.log.volley import Occasion
from engine.game.state.game import Game
from engine.game.state.unit_state import UnitState
from engine.rules.weapon import Weapon
from engine.shooting.shot import Shot
from engine.terms import Band
from engine.value import replace


def unmeasured(shot: Shot, unit_id: str) -> Shot:
    """Forgets the distance. What followed from it stays, for the players to change."""
    kept = (each for each in shot.distances if each[0] != unit_id)
    return replace(shot, distances=tuple(kept))


def measured_only_in(shot: Shot, weapon: Weapon, band: Band) -> Shot:
    """The shot without the distances that the players have contradicted by choosing that band."""
    kept = (
        (unit_id, inches)
        for unit_id, inches in shot.distances
        if unit_id not in shot.targets
        or band_at(weapon, inches, charging=shot.at_a_charger) is band
    )
    return replace(shot, distances=tuple(kept))


def measured(game: Game, shot: Shot, unit_id: str, inches: float) -> Shot:
    """The range bands of those who fire at that unit, whether it is too close, and the nearest."""
    groups = tuple(
        replace(group, band=band_at(group.weapon, inches, charging=shot.at_a_charger))
        if group.target == unit_id
        else group
        for group in shot.groups
    )
    charger = game.host(game.units[unit_id])
    too_close = shot.too_close - {charger.id}
    if shot.occasion is Occasion.STAND_AND_SHOOT and inches <= (
        too_close_within(game, charger) or 0
    ):
        too_close |= {charger.id}
    distances = dict(shot.distances) | {unit_id: inches}
    nearest = shot.nearest
    if distances.keys() >= set(shot.targets):
        least = min(distances[key] for key in shot.targets)
        nearest = frozenset(key for key in shot.targets if distances[key] == least)
    return replace(
        shot,
        groups=groups,
        too_close=too_close,
        nearest=nearest,
        distances=tuple(distances.items()),
    )


def band_at(weapon: Weapon, distance: float, *, charging: bool = False) -> Band:
    """The range band at that distance.

    A charger who starts out of range is shot as he comes into it.
    """
    if not weapon.range or distance <= weapon.range / 2:
        return Band.SHORT
    return Band.LONG if distance <= weapon.range or charging else Band.BEYOND


def band_beyond(weapon: Weapon, distance: float, *, charging: bool) -> Band:
    """The range band just beyond that distance."""
    return band_at(weapon, distance + 0.01, charging=charging)


def band_beside(lead: Weapon, band: Band, weapon: Weapon, *, charging: bool) -> Band:
    """The likeliest band for one weapon, when another at the same distance is in that band."""
    if weapon.range == lead.range or not lead.range:
        return band
    nearest = {Band.SHORT: 0, Band.LONG: lead.range / 2, Band.BEYOND: lead.range}[band]
    return band_beyond(weapon, nearest, charging=charging and band is not Band.BEYOND)


def too_close_within(game: Game, charger: UnitState) -> float | None:
    distance = charge_distance(game.public, charger)
    return None if distance is None else distance / 2

"""The shot that a unit's players most likely want."""

from typing import NamedTuple

from engine.game.log.volley import Occasion, Volley
from engine.game.state.bearers import bearer
from engine.game.state.game import Game, per_game
from engine.game.state.strength import is_formed
from engine.game.state.unit_state import UnitState
from engine.game.turn import enemy_of
from engine.rules.checks import shooting
from engine.rules.weapon import Shots, Weapon
from engine.shooting.firers import Firer, firers, item_behind, may_fire, usual_firers
from engine.shooting.measuring import band_beyond, too_close_within
from engine.shooting.shot import Group, Shot
from engine.terms import Band, Role, Size
from engine.value import replace

_USUAL_LINE = 10  # the front rank of missile troops whose list gives none
_USUAL_RATLING_DICE = 2


class _Choice(NamedTuple):
    firer: Firer
    weapon: Weapon
    multiple: bool  # it uses its multiple shots


def targets(game: Game, shooter: UnitState, occasion: Occasion) -> list[UnitState]:
    """The units that the shooter could aim at, legally or not."""
    enemies = game.in_play(enemy_of(shooter.side))
    if occasion is Occasion.STAND_AND_SHOOT and (chargers := game.chargers_of(shooter)):
        return chargers
    if occasion is Occasion.OUT_OF_SEQUENCE:
        return [enemy for enemy in enemies if enemy.charging] or enemies
    return enemies


def opening_shot(game: Game, shooter: UnitState, occasion: Occasion) -> Shot:
    """The shot that the wizard starts from.

    It has no groups unless the target is known: the only one, or the one guessed at.
    """
    known = [target.id for target in targets(game, shooter, occasion)]
    if shooter.guess and shooter.guess.target in known:
        return usual_shot(game, shooter, shooter.guess.target, occasion)
    if len(known) == 1:
        return usual_shot(game, shooter, known[0], occasion)
    return Shot(shooter.side, shooter.id, (), occasion)


def usual_shot(
    game: Game, shooter: UnitState, target_id: str, occasion: Occasion = Occasion.SHOOTING
) -> Shot:
    """A shot by every model that may fire, with the weapons and numbers last used."""
    target = game.units[target_id]
    groups = tuple(
        Group(
            firer.unit,
            weapon,
            target_id,
            _usual_count(game, firer, target),
            firer.role,
            _usual_band(game, weapon, target, occasion),
            multiple=multiple,
            typed_shots=_USUAL_RATLING_DICE if weapon.shots_from is Shots.UNTIL_A_DOUBLE else 1,
        )
        for firer, weapon, multiple in _usual_weapons(game, shooter.id, occasion)
    )
    return Shot(
        shooter.side,
        shooter.id,
        groups,
        occasion,
        guess=shooter.guess.inches if shooter.guess else None,
        ranks=usual_ranks(game, target),
        charge_penalty=not (occasion is Occasion.OUT_OF_SEQUENCE and _supports(game, shooter)),
    )


def repeated_shot(game: Game, shooter: UnitState) -> Shot | None:
    """The shooter's last volley as a new shot, without anything that the players overruled."""
    groups = repeated_groups(game, shooter)
    return replace(usual_shot(game, shooter, groups[0].target), groups=groups) if groups else None


def repeated_groups(game: Game, shooter: UnitState) -> tuple[Group, ...]:
    """The groups of the shooter's last volley, as far as the survivors allow.

    Empty if it has declared a guess.
    """
    last = last_volley(game, shooter, Occasion.SHOOTING)
    if last is None or shooter.guess:
        return ()
    able = firers(game, shooter)
    spare, groups = {firer: firer.models for firer in able}, []
    for salvo in last.salvos:
        armed = (
            (f, w)
            for f in able
            for w in f.weapons
            if (f.unit, f.role, w.name) == (salvo.firer, salvo.role, salvo.weapon)
        )
        firer, weapon = next(armed, (None, None))
        if firer and weapon and spare[firer] and salvo.target and game.units[salvo.target].in_play:
            models = min(salvo.models, spare[firer])
            spare[firer] -= models
            typed = (
                _USUAL_RATLING_DICE
                if weapon.shots_from is Shots.UNTIL_A_DOUBLE
                else max(salvo.shots, 1)
            )
            how = (salvo.role, salvo.band, salvo.cover, salvo.multiple, typed)
            groups.append(Group(salvo.firer, weapon, salvo.target, models, *how))
    return tuple(groups)


def last_volley(game: Game, shooter: UnitState, occasion: Occasion | None = None) -> Volley | None:
    own = reversed(game.volleys_by.get(shooter.id, ()))
    return next((v for v in own if v.stands and occasion in (None, v.occasion)), None)


@per_game
def _usual_weapons(game: Game, shooter_id: str, occasion: Occasion) -> list[_Choice]:
    """The weapon of each firer who may fire or, if none may, of each who may not."""
    shooter = game.units[shooter_id]
    last = last_volley(game, shooter)
    used = {(s.firer, s.role, s.weapon): s for s in last.salvos} if last else {}
    able: list[_Choice] = []
    unable: list[_Choice] = []
    for firer in usual_firers(game.public, shooter) or usual_firers(game, shooter):
        salvos = {w: used.get((firer.unit, firer.role, w.name)) for w in firer.weapons}
        multiple = any(salvo and salvo.multiple for salvo in salvos.values())
        weapons = sorted(firer.weapons, key=lambda w: (not salvos[w], _is_one_use(game, firer, w)))
        legal = [w for w in weapons if may_fire(game.public, firer.unit, firer.role, w, occasion)]
        (able if legal else unable).append(_Choice(firer, (legal or weapons)[0], multiple))
    return able or unable


def _usual_band(game: Game, weapon: Weapon, target: UnitState, occasion: Occasion) -> Band:
    """The nearest range band that the target can be in: a charger is never `too-close`."""
    if occasion is not Occasion.STAND_AND_SHOOT:
        return Band.SHORT
    return band_beyond(weapon, too_close_within(game, game.host(target)) or 0, charging=True)


def _supports(game: Game, unit: UnitState) -> bool:
    return bool(shooting(bearer(game.public, unit).own(), lambda effect: effect.supports_parent))


def _is_one_use(game: Game, firer: Firer, weapon: Weapon) -> bool:
    item = item_behind(game.units[firer.unit], weapon)
    return bool(item and item.rule.one_use)


def usual_ranks(game: Game, target: UnitState) -> int:
    return max(-(-target.count() // max(game.frontage(target), 1)), 1)


def _usual_count(game: Game, firer: Firer, target: UnitState) -> int:
    """`ranks`: as many as last time, or else the front rank, unless every rank may fire."""
    unit = game.units[firer.unit]
    every_rank = target.size is Size.LARGE or not is_formed(game, unit)
    if firer.role is not Role.MAIN or firer.models == 1 or every_rank:
        return firer.models
    width = unit.frontage or unit.entry.frontage
    beside_them = unit.count() - firer.models + len(game.characters_in(unit))
    front = max(width - beside_them, 1) if width else _USUAL_LINE - (unit.count() - firer.models)
    return min(unit.firing or front, firer.models)

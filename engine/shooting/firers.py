"""Who in a unit has something to fire, and whether any of them may."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.army.held_rules import HeldRule, held_rules
from engine.game.log.volley import Occasion
from engine.game.state.bearers import is_secret
from engine.game.state.game import Game, per_game
from engine.game.state.unit_state import UnitState
from engine.rules.weapon import Weapon
from engine.shooting.legality import firer_refusals
from engine.shooting.shot import Group, Shot
from engine.terms import Role


class Firer(NamedTuple):
    """Models of a unit that have the same skill, and a choice of the same weapons."""

    unit: str
    role: Role
    weapons: tuple[Weapon, ...]  # each way of firing counts as one
    models: int

    def fires(self, group: Group) -> bool:
        return (self.unit, self.role) == (group.firer, group.role) and group.weapon in self.weapons


def firers(game: Game, unit: UnitState) -> list[Firer]:
    """The models of the unit and its characters that have missile weapons.

    In `Game.public`, a secret weapon passes for the one that it replaces, if any.
    """
    return _firers(game, unit.id)


@per_game
def _firers(game: Game, unit_id: str) -> list[Firer]:
    party = game.firing_party(game.units[unit_id])
    return [firer for member in party for firer in _own_firers(game, member)]


def usual_firers(game: Game, unit: UnitState) -> list[Firer]:
    """The unit's firers, less those who are busy working its machine or goading its beast."""
    found = firers(game, unit)
    own = [firer for firer in found if (firer.unit, firer.role) == (unit.id, Role.MAIN)]
    return own if own and Role.CREW in unit.remaining and not unit.entry.is_mixed else found


def can_shoot(game: Game, unit: UnitState, occasion: Occasion = Occasion.SHOOTING) -> bool:
    """Whether any of the unit's models may shoot."""
    return any(
        may_fire(game, firer.unit, firer.role, weapon, occasion)
        for firer in usual_firers(game, unit)
        for weapon in firer.weapons
    )


@per_game
def may_fire(game: Game, unit_id: str, role: Role, weapon: Weapon, occasion: Occasion) -> bool:
    """Whether that part may fire that weapon at anything."""
    shooter = game.shooter(game.units[unit_id])
    shot = Shot(shooter.side, shooter.id, (), occasion)
    return not firer_refusals(game, shot, Group(unit_id, weapon, "", role=role))


def item_behind(unit: UnitState, weapon: Weapon) -> HeldRule | None:
    """The rule or item that gives the unit this weapon."""
    giving = (held for held in held_rules(unit.listed) if held.rule.missile)
    return next((held for held in giving if held.rule.missile == weapon), None)


def _own_firers(game: Game, unit: UnitState) -> list[Firer]:
    found = []
    for role, carried, models in _armed_parts(unit) if unit.entry.weapons else ():
        weapons = [each for weapon in carried for each in _at_hand(game, unit, weapon)]
        served = [weapon for weapon in weapons if weapon.served_by]
        extra = [weapon for weapon in weapons if _is_extra(weapon) and weapon not in served]
        crew = Role.CREW if Role.CREW in unit.remaining else role
        manned = models and (crew not in unit.remaining or unit.count(crew))
        found += [Firer(unit.id, crew, _ways([weapon]), int(bool(manned))) for weapon in served]
        models -= sum(weapon.served_by for weapon in served)
        choice = [weapon for weapon in weapons if weapon not in served + extra]
        found += [
            Firer(unit.id, role, _ways(each), models) for each in (choice, *([w] for w in extra))
        ]
    return [firer for firer in found if firer.weapons and firer.models > 0]


def _armed_parts(unit: UnitState) -> Iterator[tuple[Role, tuple[Weapon, ...], int]]:
    entry = unit.entry
    champion = unit.has_champion and _champion_differs(unit)
    for role, part in entry.parts():
        if role is Role.CHAMPION:
            shared = tuple(weapon for weapon in entry.main.weapons if not weapon.served_by)
            yield role, part.weapons or shared, int(champion)
        elif role in unit.remaining:
            yield role, part.weapons, unit.count(role) - (champion and role is Role.MAIN)
        elif role is Role.CREW:
            carrier = Role.MOUNT if Role.MOUNT in unit.remaining else Role.MAIN
            yield role, part.weapons, part.models * unit.count(carrier)
        else:
            yield role, part.weapons, unit.count()


def _ways(weapons: list[Weapon]) -> tuple[Weapon, ...]:
    return tuple(way for weapon in weapons for way in (weapon, *weapon.modes))


def _is_extra(weapon: Weapon) -> bool:
    return any(effect.shooting and effect.shooting.extra_weapon for effect in weapon.effects)


def _at_hand(game: Game, unit: UnitState, weapon: Weapon) -> list[Weapon]:
    held = item_behind(unit, weapon)
    if held is None:
        return [weapon]
    rule = held.rule
    if game.hides_secrets and is_secret(game, unit, rule):
        return [each for each in unit.listed.weapons if each.id in rule.replaces][:1]
    used_up = unit.spent.count(rule.id) >= held.copies and rule.id not in unit.in_use
    return [] if used_up else [weapon]


def _champion_differs(unit: UnitState) -> bool:
    champion, troopers = unit.part(Role.CHAMPION), unit.entry.main
    own_weapon = champion.weapons not in ((), troopers.weapons)
    throws = any(weapon.strength is None for weapon in troopers.weapons)
    stronger = throws and champion.profile.s not in ("", troopers.profile.s)
    return own_weapon or stronger or champion.profile.bs not in ("", troopers.profile.bs)

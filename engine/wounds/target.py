"""What a hit on a unit can land on."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from engine.army.held_rules import held_rules
from engine.army.unit import Riding, Unit
from engine.game.actions.characters import spares_its_characters
from engine.game.actions.losses import regenerates
from engine.game.state.bearers import bearer
from engine.game.state.figures import figure
from engine.game.state.game import Game, per_game
from engine.game.state.in_view import has_secret_ward
from engine.game.state.unit_state import Pool, Remaining, UnitState
from engine.rules.bearer import Bearer
from engine.rules.checks import named, shooting
from engine.rules.core import Core
from engine.rules.rule import Use
from engine.rules.shooting_effects import HitSharing
from engine.terms import Role, Size, Stat, UnitType


class TargetPart(NamedTuple):
    """Models that are wounded alike and pool their wounds."""

    unit: str
    role: Role
    toughness: int
    each: int  # profile Wounds
    wounds: int  # left in the whole pool
    entry: Unit
    on_foot: bool
    ward: int | None  # as typed or imported
    bearer: Bearer
    can_be_slain_outright: bool  # by a killing blow
    is_chariot: bool
    is_machine: bool
    regenerates: bool
    one_use: frozenset[str] = frozenset()  # ids of its items that work by themselves, once

    @property
    def pool(self) -> Pool:
        """The pool that its wounds come from. A champion's is the troopers'."""
        return (self.unit, Role.MAIN if self.role is Role.CHAMPION else self.role)

    def models(self, lost: int = 0) -> int:
        return Remaining.of(self.wounds - lost, self.each).models

    def wounds_on_the_next(self, lost: int) -> int:
        """What it takes to slay the wounded model, or else a fresh one."""
        return (self.wounds - lost - 1) % self.each + 1


class HitAllocation(Struct, frozen=True, eq=False):
    """`randomise`: a hit strikes `second` on a roll of `second_on` or more, and else `first`."""

    first: TargetPart | None
    second: TargetPart | None = None
    second_on: int = 5
    guests: tuple[TargetPart, ...] = ()  # characters among the crew
    sharing: HitSharing | None = None  # `mixed-unit`: in place of that roll
    rule: str = ""  # the name of the special rule that sets that roll

    @property
    def parts(self) -> tuple[TargetPart, ...]:
        return (*(part for part in (self.first, self.second) if part), *self.guests)

    @property
    def behind(self) -> tuple[TargetPart, ...]:
        """One entry for each model that a hit on the second part may fall on."""
        if self.second is None:
            return self.guests
        return (self.second,) * (self.second.models() if self.guests else 1) + self.guests

    def shared_out(self, hits: int) -> tuple[int, int]:
        """`mixed-unit`: the hits on each part. One may be left over, to fall at random."""
        first, second = (part.models() for part in self.parts)
        if self.sharing is HitSharing.IN_PROPORTION:
            return hits * first // (first + second), hits * second // (first + second)
        rounds, rest = divmod(hits, first + second)
        crew_first = self.sharing is HitSharing.CREW_FIRST
        on_second = rounds * second + (min(rest, second) if crew_first else max(rest - first, 0))
        return hits - on_second, on_second


class Target(Struct, frozen=True):
    lead: HitAllocation
    sharers: tuple[HitAllocation, ...] = ()  # characters who share the hits with too few troopers

    @property
    def parts(self) -> tuple[TargetPart, ...]:
        return tuple(part for allocation in (self.lead, *self.sharers) for part in allocation.parts)

    def survivors(self, lost: Callable[[TargetPart], int]) -> tuple[HitAllocation, ...]:
        """One entry for each model that shares hits: the troopers, and then the characters."""
        troopers = self.lead.parts[0]
        living = (s for s in self.sharers if any(part.models(lost(part)) for part in s.parts))
        return (*[self.lead] * troopers.models(lost(troopers)), *living)


def target_of(game: Game, unit: UnitState) -> Target:
    """The unit as a target of hits. It is worked out once, as the volley begins."""
    return _target_of(game, unit.id)


@per_game
def _target_of(game: Game, unit_id: str) -> Target:
    unit = game.units[unit_id]
    characters = game.characters_in(unit)
    lead = allocation_of(game, unit)
    if not characters or spares_its_characters(unit):
        return Target(lead)
    if Role.CREW in unit.remaining:
        guests = tuple(target_part(game, character, Role.MAIN) for character in characters)
        return Target(HitAllocation(lead.first, lead.second, lead.second_on, guests))
    return Target(lead, tuple(allocation_of(game, character) for character in characters))


def allocation_of(game: Game, unit: UnitState) -> HitAllocation:
    """The unit's own parts, leaving out any that is gone."""
    parts = {role: target_part(game, unit, role) for role in unit.remaining if unit.count(role)}
    grants = bearer(game, unit).own()
    given = named(grants, lambda effect: effect.second_part_on)
    second_on = given[0][0] if given else None
    if Role.MOUNT in unit.remaining:
        rider_on = 6 if unit.entry.riding is Riding.CHARIOT else 5
        return HitAllocation(parts.get(Role.MOUNT), parts.get(Role.MAIN), second_on or rider_on)
    ways = [way for way, _ in shooting(grants, lambda effect: effect.shares_hits)]
    ways += [HitSharing.IN_PROPORTION] if unit.entry.is_mixed and not second_on else []
    return HitAllocation(
        parts.get(Role.MAIN),
        parts.get(Role.CREW),
        second_on or unit.entry.crew_hit_on,
        rule=given[0][1] if given else "",
        sharing=ways[0] if ways and len(parts) > 1 else None,
    )


def target_part(game: Game, unit: UnitState, role: Role, *, on_foot: bool = False) -> TargetPart:
    entry = unit.entry
    trooper = role in (Role.MAIN, Role.CHAMPION)
    pool = Role.MAIN if trooper else role
    models = bearer(game, unit, role)
    is_chariot = (
        entry.type is UnitType.CHARIOT
        if trooper
        else entry.riding is Riding.CHARIOT and role is Role.MOUNT
    )
    return TargetPart(
        unit=unit.id,
        role=role,
        toughness=figure(unit, role, Stat.T),
        each=figure(unit, pool, Stat.W),
        wounds=unit.wounds(pool),
        entry=unit.listed,
        on_foot=trooper and (on_foot or unit.unhorsed),
        ward=None
        if game.hides_secrets and has_secret_ward(game, unit)
        else unit.part(role).ward or unit.part(pool).ward,
        bearer=models,
        can_be_slain_outright=_can_be_slain_outright(entry, role, models),
        is_chariot=is_chariot,
        is_machine=trooper and entry.is_machine,
        regenerates=regenerates(game, unit, pool),
        one_use=frozenset(
            h.rule.id for h in held_rules(unit.listed) if h.rule.one_use is Use.AUTOMATIC
        ),
    )


def _can_be_slain_outright(entry: Unit, role: Role, models: Bearer) -> bool:
    """`killing-blow`: a man-sized model, or a rider who is one model with his mount."""
    on_a_steed = entry.is_character and entry.mount is not None and not entry.rides_apart
    rides = on_a_steed or entry.type is UnitType.CAVALRY or models.has(Core.WEAPON_TEAM)
    return (rides or entry.size_of(role) is Size.MAN) and not models.has(Core.SWARM)


def rider_thrown_from(game: Game, part: TargetPart) -> TargetPart | None:
    """The character who falls if this is his chariot and it is destroyed."""
    unit = game.units[part.unit]
    if part.role is Role.MOUNT and part.is_chariot and unit.count():
        return target_part(game, unit, Role.MAIN, on_foot=True)
    return None

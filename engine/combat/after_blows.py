"""One side once the blows are struck: all that its result and its break tests depend on."""

from collections import defaultdict
from functools import cached_property

from engine.combat.casualties import MOST_OVERKILL, Casualties
from engine.combat.combat import Combat
from engine.combat.harm import harm_of, harmed
from engine.game.actions.standards import has_standard
from engine.game.log.combat import Points, Who
from engine.game.state.combat import Position
from engine.game.state.game import Game
from engine.game.state.strength import (
    FLANKING_STRENGTH,
    rank_bonus,
    rank_cancellers,
    unit_strength,
)
from engine.game.state.unit_state import UnitState
from engine.game.turn import Side
from engine.rules.combat_effects import CombatEffect, Command, Point
from engine.terms import Role


class SideAfterBlows:
    """One side's state after the blows, from which its combat result is counted.

    `combat-result`: ranks are counted as the round starts, and all else as it ends.
    """

    def __init__(self, combat: Combat, side: Side, suffered: Casualties) -> None:
        self.combat, self.side, self.suffered = combat, side, suffered
        self.game: Game = harmed(combat.game, harm_of(combat, suffered))  # with these losses alone
        self.living = [
            who
            for who, pool in combat.pools.items()
            if combat.game.units[who.unit].side == side and suffered.left(pool)
        ]
        hosts = (self.game.host(self.game.units[who.unit]) for who in self.living)
        # A character whose unit is dead, or a monster whose rider is, is now a unit.
        self.units: list[UnitState] = list({unit.id: unit for unit in hosts}.values())
        self.strengths = {unit.id: unit_strength(self.game, unit) for unit in self.units}
        self.strength = sum(self.strengths.values())

    def left_of(self, unit_id: str) -> list[UnitState]:
        """What is left of a unit that began the round, and of its characters."""
        return [unit for unit in self.units if self.combat.host(unit.id).id == unit_id]

    @cached_property
    def effects(self) -> list[tuple[CombatEffect, str]]:
        """The combat effects of the side's models still fighting, each rule counted once."""
        fighting = (who for who in self.living if not self.combat.is_retired(who))
        return list(dict.fromkeys(each for who in fighting for each in self.combat.effects(who)))

    @cached_property
    def overkill(self) -> int:
        """The overkill points that this side concedes.

        A victim who regenerates and lives gives none.
        """
        duellists = (
            pool for who, pool in self.combat.pools.items() if self.combat.duellist_of(who)
        )
        ours = (pool for pool in duellists if self.game.units[pool.who.unit].side == self.side)
        is_slain = any(not self.suffered.left(pool) for pool in ours)
        return min(self.suffered.overkill, MOST_OVERKILL) * is_slain

    @cached_property
    def has_standard(self) -> bool:
        return self._has(Command.STANDARD) or any(map(has_standard, self._with_their_command))

    @cached_property
    def has_musician(self) -> bool:
        commands = self._with_their_command
        return self._has(Command.MUSICIAN) or any(unit.entry.musician for unit in commands)

    @cached_property
    def has_high_ground(self) -> bool:
        return any(self.combat.host(unit.id).fighting.high_ground for unit in self.units)

    def flankers(self, position: Position, enemy: "SideAfterBlows") -> int:
        """How many of the side's units of enough strength are in that position of a living unit."""
        return sum(any(map(enemy.left_of, touched)) for touched in self._outflanking[position])

    @cached_property
    def _outflanking(self) -> dict[Position, list[list[str]]]:
        """For each unit of enough strength, the enemies that it touches in each position."""
        found = defaultdict(list)
        for unit in self.combat.side(self.side):
            if sum(self.strengths[u.id] for u in self.left_of(unit.id)) >= FLANKING_STRENGTH:
                fronts = self.combat.fronts[unit.id]
                for position in {front.position for front in fronts}:
                    found[position].append([f.enemy for f in fronts if f.position is position])
        return found

    @property
    def _with_their_command(self) -> list[UnitState]:
        """The units that still have their standard bearer and musician, who die last."""
        combat = self.combat
        return [
            self.game.units[who.unit]
            for who in self.living
            if who.role is not Role.MOUNT and not combat.has_lost_command(who)
        ]

    def _has(self, command: Command) -> bool:
        return any(command in effect.counts_as for effect, _ in self.effects)


def ranks_of(combat: Combat, side: Side) -> Points:
    """`rank-bonus`: that of the side's best unit."""

    def of(unit: UnitState) -> Points:
        ranks = rank_bonus(combat.game, unit)
        if (flankers := rank_cancellers(combat.game, unit)) and combat.game.ranks(unit) > 1:
            return Points(Point.RANKS, 0, flankers[0].name)
        models = (Who(member.id) for member in combat.game.members(unit))
        effects = (each for who in models for each in combat.effects(who))
        doubling = [name for effect, name in effects if ranks and Point.RANKS in effect.doubles]
        return (
            Points(Point.RANKS, 2 * ranks, doubling[0]) if doubling else Points(Point.RANKS, ranks)
        )

    return max(map(of, combat.side(side)), key=lambda points: (points.amount, points.name))

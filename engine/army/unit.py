"""A unit as its roster describes it, made of parts that each have a profile."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from engine.army.profile import Profile
from engine.rules.effects import Effect
from engine.rules.rule import Rule
from engine.rules.weapon import Weapon
from engine.terms import Armour, Role, Size, Stat, UnitType
from engine.value import Figure, Models, Points, Save, Value, Ward, replace

USUAL_MACHINE = Profile(t="7", w="3")
USUAL_CREW = {UnitType.WAR_MACHINE: 3, UnitType.CHARIOT: 2}


class Riding(StrEnum):
    STEED = "steed"
    THICK_SKINNED = "boar or Cold One"
    MONSTER = "monster"
    CHARIOT = "chariot"


class ListedRule(Value, frozen=True):
    """A rule or item as a list gives it. What it means is looked up when it is needed."""

    name: str
    text: str = ""
    count: Annotated[int, Meta(ge=1, le=99)] = 1
    is_mentioned: bool = False  # the list gives its text, but does not show it as bought
    is_public: bool = False  # typed as a special rule, so it is no secret even if it is unknown
    meaning: Rule | None = None  # the player's own, in place of any book's
    reading: tuple[Effect, ...] = ()  # what its text seems to say; used only if no book knows it


class Part(Value, frozen=True, cache_hash=True):
    name: str = ""
    models: Models = 1  # the main part's count includes the champion
    profile: Profile = Profile()
    size: Size = Size.MAN  # its own, whatever it rides
    weapons: tuple[Weapon, ...] = ()  # a champion with none carries the troopers'
    armour: frozenset[Armour] = frozenset()
    scaly_skin: Ward | None = None
    save: Save | None = None  # replaces the worked-out save, mount included; 7 is none
    ward: Ward | None = None
    rules: tuple[ListedRule, ...] = ()  # its items and close combat weapons too

    @property
    def wounds(self) -> int:
        """Each model's Wounds, or 1 if the figure is missing."""
        return self.profile.figure(Stat.W) or 1


class Doubt(Value, frozen=True):
    """Something that an import guessed or could not find."""

    about: str
    why: str
    subject: str = ""  # the listed name that it concerns. A book that knows the name settles it
    is_remembered: bool = False  # it marks what the player's answer to an earlier import changed


class Unit(Value, frozen=True, cache_hash=True):
    id: str  # unique in its roster
    name: str
    main: Part
    type: UnitType = UnitType.INFANTRY
    entry_name: str = ""  # its name in the list that it came from
    points: Points = 0  # everything in it, the mount too
    champion: Part | None = None
    mount: Part | None = None
    riding: Riding = Riding.STEED
    mount_points: Points = 0  # the share of `points` that a monster or chariot scores by itself
    crew: Part | None = None
    extra_crew: Models = 0  # those of the crew who are beyond the machine's needs
    crew_hit_on: Annotated[int, Meta(ge=2, le=6)] = 5  # on the D6 that randomises a hit
    is_mixed: bool = False  # its `crew` are a second kind of rank and file, and man nothing
    move_override: Figure | None = None
    frontage: Models | None = None
    musician: bool = False
    general: bool = False
    parent: str | None = None  # the unit that a detachment, team or concealed model belongs to
    concealed: bool = False  # starts the game hidden in its parent
    standard: bool = False
    battle_standard: bool = False
    wizard_level: Annotated[int, Meta(ge=0, le=5)] = 0
    lore: str = ""  # as its list names it
    spells: tuple[ListedRule, ...] = ()  # those that its list shows as chosen
    book: str = ""  # the id of its army book; with none, it has the core rules alone
    employer: str = ""  # the book of the army that it serves, if that is another
    notes: str = ""  # the player's own, which no rule is read from
    doubts: tuple[Doubt, ...] = ()

    def part(self, role: Role) -> Part | None:
        if role is Role.MAIN:
            return self.main
        if role is Role.CHAMPION:
            return self.champion
        return self.mount if role is Role.MOUNT else self.crew

    def with_part(self, role: Role, part: Part | None) -> "Unit":
        match role:
            case Role.MAIN:
                return replace(self, main=part or self.main)
            case Role.CHAMPION:
                return replace(self, champion=part)
            case Role.MOUNT:
                return replace(self, mount=part)
            case Role.CREW:
                return replace(self, crew=part)

    def parts(self) -> list[tuple[Role, Part]]:
        parts = zip(_ROLES, (self.main, self.champion, self.mount, self.crew), strict=True)
        return [(role, part) for role, part in parts if part]

    def wounded_apart(self) -> dict[Role, Part]:
        """The parts that keep their own wounds. Steeds and a chariot's crew do not."""
        parts = {Role.MAIN: self.main}
        if self.mount and self.rides_apart:
            parts[Role.MOUNT] = self.mount
        elif self.crew and self.type not in (UnitType.CHARIOT, UnitType.CHARACTER):
            parts[Role.CREW] = self.crew
        return parts

    @property
    def models(self) -> int:
        """Its rank and file, of both kinds if it is mixed."""
        return self.main.models + (self.crew.models if self.crew and self.is_mixed else 0)

    @property
    def weapons(self) -> list[Weapon]:
        """The weapons of all its parts."""
        return [weapon for _, part in self.parts() for weapon in part.weapons]

    @property
    def is_character(self) -> bool:
        return self.type is UnitType.CHARACTER

    @property
    def is_machine(self) -> bool:
        return self.type is UnitType.WAR_MACHINE

    @property
    def rides(self) -> Riding:
        """What it rides.

        A character's mount of several Wounds is a monster, whatever it is called.
        """
        big = self.is_character and self.mount and self.mount.wounds > 1
        return Riding.MONSTER if big and self.riding is not Riding.CHARIOT else self.riding

    @property
    def rides_apart(self) -> bool:
        """Whether he rides a monster or chariot, which is hit and slain separately."""
        big = self.rides in (Riding.MONSTER, Riding.CHARIOT)
        return self.is_character and self.mount is not None and big

    @property
    def is_barded(self) -> bool:
        """Whether it has barding, which players write on either the rider or his steed."""
        steed = self.mount.armour if self.mount and not self.rides_apart else frozenset()
        return Armour.BARDING in self.main.armour | steed

    @property
    def size(self) -> Size:
        if self.type in (UnitType.MONSTER, UnitType.CHARIOT, UnitType.WAR_MACHINE):
            return max(self.main.size, Size.MONSTROUS)
        if self.mount:
            least = Size.MONSTROUS if self.rides_apart or self.mount.wounds > 1 else Size.CAVALRY
            return max(self.main.size, self.mount.size, least)
        return max(self.main.size, Size.CAVALRY if self.type is UnitType.CAVALRY else Size.MAN)

    def size_of(self, role: Role) -> Size:
        """The size of one part.

        A rider who is hit apart from his mount has his own size, and so has a crew.
        """
        if role is Role.MOUNT or (role is not Role.CREW and not self.rides_apart):
            return self.size
        return (self.part(role) or self.main).size

    def source_of(self, stat: Stat) -> Role:
        """The part whose stat the unit uses: its mount's Move, its crew's skill and Ld."""
        order = [Role.MAIN, Role.CREW]
        if self.type in (UnitType.WAR_MACHINE, UnitType.CHARIOT) and stat not in _HULL:
            order.reverse()
        if stat is Stat.M:
            order.insert(0, Role.MOUNT)
        parts = [(role, part) for role in order if (part := self.part(role))]
        known = (role for role, part in parts if part.profile.text(stat) not in ("", "-"))
        return next(known, parts[0][0])

    def stat(self, stat: Stat) -> str:
        return (self.part(self.source_of(stat)) or self.main).profile.text(stat)

    def figure(self, stat: Stat) -> int | None:
        return (self.part(self.source_of(stat)) or self.main).profile.figure(stat)

    @property
    def move(self) -> int | None:
        if self.move_override is not None:
            return self.move_override
        move = self.figure(Stat.M)
        return move - 1 if move and self.is_barded else move


_ROLES = (Role.MAIN, Role.CHAMPION, Role.MOUNT, Role.CREW)
_HULL = (Stat.S, Stat.T, Stat.W)

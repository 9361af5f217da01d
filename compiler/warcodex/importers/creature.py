"""A creature as its file describes it. Every format fills this in, and chooses nothing."""

from dataclasses import dataclass, field

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
MOVES = ("walk", "burrow", "climb", "fly", "swim")


class Unusable(Exception):
    """Why a creature, or one of its numbers, cannot be read. The text follows "… is skipped:"."""


@dataclass(frozen=True)
class Stat:
    """A number, where it came from, and what to warn of if it is used."""

    value: int
    source: str
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Armour:
    ac: Stat
    # It takes a spell, a form or a posture.
    is_conditional: bool = False


@dataclass(frozen=True)
class Attack:
    """`melee` and `ranged` are the damage of one hit, for each way that it can be made."""

    name: str
    bonus: Stat | None = None
    melee: Stat | None = None
    ranged: Stat | None = None
    # Of its first dice, or "" if the file does not say.
    damage_type: str = ""
    is_spell: bool = False
    # Why it has no damage, if it has none.
    problem: str = ""


@dataclass(frozen=True)
class Special:
    """Damage that takes no attack roll. `save` is an ability's name, or "none"."""

    name: str
    save: str
    dc: int
    damage: Stat
    damage_type: str
    is_halved: bool
    # The lowest d6 that brings it back, and its uses in a day. Each is 0 if it has none.
    recharge: int = 0
    uses: int = 0


@dataclass(frozen=True)
class Feature:
    """A trait or an action. Its name ends in any limit, such as `(Recharge 5-6)` or `(3/Day)`."""

    name: str
    text: str
    # What the file's own fields say of an attack, to compare with the text.
    bonus: int | None = None
    dice: str = ""
    # What a format has worked out, if its texts hold no numbers. None leaves it to the text.
    attacks: tuple[Attack, ...] | None = None
    specials: tuple[Special, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Creature:
    armour: list[Armour]
    hit_points: Stat | None
    # By the short names of the abilities. `saves` has only those that the file states.
    scores: dict[str, int]
    saves: dict[str, Stat]
    challenge: str
    xp: int | None = None
    speeds: dict[str, int]
    speed_unit: str = "ft."
    # These four are in a stat block's words, such as `Large dragon` or `cold; piercing from …`.
    size_and_type: str
    resistances: str
    immunities: str
    vulnerabilities: str
    traits: list[Feature]
    actions: list[Feature]
    bonus_actions: list[Feature] = field(default_factory=list)
    reactions: list[Feature] = field(default_factory=list)
    is_legendary: bool = False
    # Whether it follows the rules of 2024, if its wording cannot tell.
    is_2024: bool = False
    warnings: list[str] = field(default_factory=list)

    @property
    def features(self) -> list[Feature]:
        return [*self.traits, *self.actions, *self.bonus_actions, *self.reactions]


def modifier(score: int) -> int:
    return (score - 10) // 2

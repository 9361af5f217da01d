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
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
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
    # Why it has no damage, if it has none.
    problem: str = ""


@dataclass(frozen=True)
class Creature:
    armour: list[Armour]
    hit_points: Stat | None
    # By the short names of the abilities. `saves` has only those that the file states.
    scores: dict[str, int]
    saves: dict[str, Stat]
    challenge: str
    xp: int | None
    speeds: dict[str, int]
    attacks: list[Attack]
    has_multiattack: bool
    speed_unit: str = "ft."
    warnings: list[str] = field(default_factory=list)


def modifier(score: int) -> int:
    return (score - 10) // 2


def is_multiattack(action: str) -> bool:
    return action.lower().replace("-", "").startswith("multiattack")

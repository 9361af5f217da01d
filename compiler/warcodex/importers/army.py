"""Makes an army of a creature: the one place that chooses its attack, damage, AC and XP."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from warcodex.diagnostics import Span, quoted
from warcodex.importers import challenge
from warcodex.importers.creature import ABILITIES, MOVES, Creature, Stat, Unusable, modifier
from warcodex.source.nodes import Node, Scalar

SYSTEM = "war5e"
MEMBERS = 100
FULL_QUIVERS = 20


@dataclass(frozen=True)
class Entry:
    """One line of an army's file. Its warnings go when the GM gives the field another value."""

    value: Node
    source: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.value.text if isinstance(self.value, Scalar) else ""


@dataclass
class Army:
    span: Span
    origin: str
    entries: dict[str, Entry] = field(default_factory=dict)
    # Why each field that an army needs could not be filled.
    missing: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # For each pair of a row's cells that could be one number, as `1,500` could: the army if it is.
    other_readings: list[tuple[Scalar, "Army"]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.entries["name"].text if "name" in self.entries else ""

    def enter(self, name: str, text: str, source: str = "", *warnings: str) -> None:
        self.entries[name] = Entry(Scalar(text, self.span, '"'), source, warnings)

    def take(self, name: str, figure: Stat) -> None:
        self.enter(name, str(figure.value), figure.source, *figure.warnings)

    @contextmanager
    def filling(self, *names: str) -> Iterator[None]:
        """If these cannot be read, go on: the GM may have given them."""
        try:
            yield
        except Unusable as reason:
            self.missing |= dict.fromkeys(names, str(reason))


def fill_from_creature(army: Army, creature: Creature) -> None:
    """Fill in an army from the creature that its members are copies of."""
    army.warnings += creature.warnings
    army.enter("members", str(MEMBERS), "the default; --members changes it")
    with army.filling("member_hp"):
        if not creature.hit_points:
            raise Unusable("it has no number for its hit points")
        hp = creature.hit_points
        army.enter("member_hp", str(hp.value), f"hit points {hp.source or hp.value}", *hp.warnings)
    with army.filling("ac"):
        army.take("ac", _armour_class(creature))
    with army.filling("attack_bonus", "damage"):
        _fill_attacks(army, creature)
    with army.filling("member_xp"):
        army.take("member_xp", experience(creature.challenge, creature.xp))
    for key, ability in ABILITIES.items():
        if save := _save(creature, key):
            army.take(f"{ability}_save", save)
        elif key == "wis":
            army.missing["wisdom_save"] = "it has no Wisdom score"
    if speeds := [(move, creature.speeds[move]) for move in MOVES if creature.speeds.get(move)]:
        words = ", ".join(f"{move} {far} {creature.speed_unit}" for move, far in speeds)
        army.enter("speed", words.removeprefix("walk "))
    if creature.has_multiattack:
        army.notes.append("It has Multiattack, which is not applied: damage is for one hit.")


def experience(written: str, stated: int | None = None) -> Stat:
    if (rating := challenge.rating_in(written)) is None:
        lack = (
            f"{quoted(written)} is no challenge rating" if written else "it has no challenge rating"
        )
        if stated is None:
            raise Unusable(lack)
        return Stat(stated, "its XP", (f"The file's {stated} XP is used, since {lack}.",))
    # Challenge 0 is worth either nothing or 10.
    xp = 0 if rating == stated == 0 else challenge.xp_for(rating)
    warning = f"The file says {stated} XP, but challenge {rating} gives {xp}, which is used."
    return Stat(xp, f"challenge {rating}", () if stated in (None, xp) else (warning,))


def _armour_class(creature: Creature) -> Stat:
    if not creature.armour:
        raise Unusable("it has no number for its armour class")
    always = [armour.ac for armour in creature.armour if not armour.is_conditional]
    ac = max(always, key=lambda ac: ac.value) if always else creature.armour[0].ac
    source = ac.source or "its armour class"
    for other in creature.armour:
        if other.ac is not ac:
            source += f"; not {other.ac.value} ({other.ac.source or 'unexplained'})"
    warning = f"It has no AC without a spell or condition, so {ac.value} ({ac.source}) is used."
    return Stat(ac.value, source, () if always else (warning,))


def _fill_attacks(army: Army, creature: Creature) -> None:
    attacks = creature.attacks
    melee = next(((a.bonus, a.melee, a.damage_type) for a in attacks if a.bonus and a.melee), None)
    ranged = next(
        ((a.bonus, a.ranged, a.damage_type) for a in attacks if a.bonus and a.ranged), None
    )
    problems = [f"{attack.name} {attack.problem}" for attack in attacks if attack.problem]
    if not (main := melee or ranged):
        raise Unusable(
            "it has no damaging attack" + (f" ({'; '.join(problems)})" if problems else "")
        )
    army.warnings += [f"{problem}, so it is passed over." for problem in problems]
    _take_attack(army, "attack_bonus", "damage", *main)
    if not melee:
        army.notes.append("It has no melee attack, so it fights with its ranged one.")
    if ranged:
        _take_attack(army, "ranged_bonus", "ranged_damage", *ranged)
        army.enter("ammunition", str(FULL_QUIVERS), "the default for a ranged attack")


def _take_attack(army: Army, to_hit: str, deals: str, bonus: Stat, damage: Stat, type: str) -> None:
    army.take(to_hit, bonus)
    army.take(deals, damage)
    if type:
        army.enter(f"{deals}_type", type)


def _save(creature: Creature, key: str) -> Stat | None:
    stated, score = creature.saves.get(key), creature.scores.get(key)
    if score is None or (stated and stated.value != modifier(score)):
        return stated
    return Stat(modifier(score), f"{ABILITIES[key].capitalize()} {score}")

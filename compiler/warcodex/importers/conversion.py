"""Makes an army of a creature: the one place that chooses its figures."""

import re
from collections.abc import Iterator
from fractions import Fraction

from warcodex.diagnostics import quoted
from warcodex.importers import challenge
from warcodex.importers.army import Army
from warcodex.importers.creature import (
    ABILITIES,
    MOVES,
    SIZES,
    Attack,
    Creature,
    Feature,
    Special,
    Stat,
    Unusable,
    modifier,
)
from warcodex.importers.prose import specials as powers
from warcodex.importers.prose.attacks import read_attacks
from warcodex.importers.prose.labels import read_defences
from warcodex.importers.prose.multiattack import Multiattack, Step, is_multiattack, read_multiattack
from warcodex.importers.prose.spells import is_spellcasting, read_spells
from warcodex.importers.prose.text import without_brackets
from warcodex.importers.rounds import Round, best_round

FULL_QUIVERS = 20
# The most items of a list in an army's file.
_MOST_ITEMS = 20
_MOST_FEATURES = 200
_DEFENCES = {"resistances": "Resistant", "immunities": "Immune", "vulnerabilities": "Vulnerable"}


def fill_from_creature(army: Army, creature: Creature) -> None:
    """Fill in an army from the creature that its members are copies of."""
    if len(creature.features) > _MOST_FEATURES:
        raise Unusable(f"it has more than {_MOST_FEATURES} traits and actions")
    army.warnings += creature.warnings
    with army.filling("member_hp"):
        if not creature.hit_points:
            raise Unusable("it has no number for its hit points")
        hp = creature.hit_points
        army.enter("member_hp", str(hp.value), f"hit points {hp.source or hp.value}", *hp.warnings)
    with army.filling("ac"):
        army.take("ac", _armour_class(creature))
    with army.filling("member_xp"):
        army.take("member_xp", experience(creature.challenge, creature.xp))
    for key, ability in ABILITIES.items():
        if save := _save(creature, key):
            army.take(f"{ability}_save", save)
        elif key == "wis":
            army.missing["wisdom_save"] = "it has no Wisdom score"
    if sizes := re.findall(rf"\b(?:{'|'.join(SIZES)})\b", creature.size_and_type.lower()):
        army.enter("size", sizes[0].capitalize())
    if speeds := [(move, creature.speeds[move]) for move in MOVES if creature.speeds.get(move)]:
        words = ", ".join(f"{move} {far} {creature.speed_unit}" for move, far in speeds)
        army.enter("speed", words.removeprefix("walk "))

    features = _Features(army, creature)
    features.fill_regeneration()
    features.fill_specials()
    with army.filling("attack_bonus", "damage"):
        features.fill_attacks()
    traits = list(dict.fromkeys([*features.not_modelled(), *_fill_defences(army, creature)]))
    if len(traits) > _MOST_ITEMS:
        traits[_MOST_ITEMS - 1 :] = [", ".join(traits[_MOST_ITEMS - 1 :])]
    army.enter_list("traits", traits, "what these figures leave out")


class _Features:
    """What a creature's traits and actions give its army."""

    def __init__(self, army: Army, creature: Creature) -> None:
        self.army = army
        self.creature = creature
        self.actions = powers.with_choices_joined(creature.actions)
        self.rating = challenge.rating_in(creature.challenge)
        wording = " ".join(action.text for action in self.actions)
        is_2024 = creature.is_2024 or bool(re.search("Attack Roll:|Saving Throw:", wording))
        # A creature with no level casts as one whose level is its challenge rating.
        self.spells = list(read_spells(creature.features, max(1, int(self.rating or 0)), is_2024))
        self.specials: list[Special] = []
        self.modelled: list[Feature] = []

    def not_modelled(self) -> Iterator[str]:
        creature = self.creature
        for each in [*creature.traits, *self.actions, *creature.bonus_actions, *creature.reactions]:
            if each not in self.modelled and (name := without_brackets(each.name)):
                yield name[:100]
        if creature.is_legendary:
            yield "Legendary Actions"

    def fill_regeneration(self) -> None:
        for trait in self.creature.traits:
            if found := powers.read_regeneration(trait):
                self.army.take("regeneration", found[0])
                self.army.enter_list("regeneration_stopped_by", found[1])
                self.modelled.append(trait)
                return

    def fill_specials(self) -> None:
        for action in [*self.actions, *self.creature.bonus_actions]:
            if not (is_multiattack(action.name) or is_spellcasting(action) or read_attacks(action)):
                found = list(powers.read_specials(action))
                self.specials += found
                self.modelled += [action] if found else []
        self.specials += [spell for spell in self.spells if isinstance(spell, Special)]
        strongest = sorted(self.specials, key=lambda special: -special.damage.value)
        self.army.enter_specials(strongest[:_MOST_ITEMS])

    def fill_attacks(self) -> None:
        read = {action: read_attacks(action) for action in self.actions}
        read = {action: found for action, found in read.items() if not is_spellcasting(action)}
        weapons = [attack for found in read.values() for attack in found]
        cantrips = [spell for spell in self.spells if isinstance(spell, Attack)]
        problems = [f"{it.name} {it.problem}" for it in weapons + cantrips if it.problem]
        if len(problems) == len(weapons + cantrips):
            reasons = f" ({'; '.join(problems)})" if problems else ""
            raise Unusable(f"it has no damaging attack{reasons}")
        self.army.warnings += [f"{problem}, so it is passed over." for problem in problems]

        limited = [it for action, found in read.items() if _is_limited(action) for it in found]
        usable = [it for it in weapons if not it.problem]
        usable = [it for it in usable if it not in limited] or usable
        self.modelled += [action for action, found in read.items() if set(found) & set(usable)]
        single = usable + [it for it in cantrips if not it.problem]
        multiattacks = self._multiattacks([attack.name for attack in weapons])
        extras = self._ally_bonuses()
        melee, ranged = (
            best_round(way, single, usable, multiattacks, extras) for way in ("melee", "ranged")
        )
        if not melee:
            self.army.notes.append("It has no melee attack, so it fights with its ranged one.")
        main = melee or ranged
        assert main
        self._take_round("attack_bonus", "damage", main)
        if ranged:
            self._take_round("ranged_bonus", "ranged_damage", ranged)
            if ranged.needs_ammunition:
                self.army.enter("ammunition", str(FULL_QUIVERS), "the default for a ranged attack")
            else:
                self.army.enter("needs_ammunition", "false", ranged.main.name)
        if "damage" in self.army.missing:
            del self.army.entries["damage"]
        else:
            self._check_against_challenge(main, ranged)

    def _multiattacks(self, attacks: list[str]) -> list[Multiattack]:
        found = []
        for action in [*self.creature.traits, *self.actions]:
            if not is_multiattack(action.name):
                continue
            self.modelled.append(action)
            with self.army.filling("damage"):
                found.append(read_multiattack(action.text, attacks, self.creature.features))
                self.army.warnings += [
                    f"Of its Multiattack, {quoted(words)} is not counted."
                    for words in found[-1].left_out
                ]
        # In a GM's shorthand, the name of an attack says how often it is made.
        for action in self.actions:
            if times := re.search(r"\((?:[x×] ?(\d)|(\d) ?(?:[x×]|attacks))\)", action.name):
                step = Step(Fraction(times[1] or times[2]), [without_brackets(action.name)])
                found.append(Multiattack([[step]]))
        return found

    def _ally_bonuses(self) -> tuple[Stat, ...]:
        found = {trait: powers.read_ally_bonus(trait) for trait in self.creature.traits}
        self.modelled += [trait for trait, bonus in found.items() if bonus]
        return tuple(filter(None, found.values()))

    def _take_round(self, to_hit: str, deals: str, round: Round) -> None:
        assert round.main.bonus
        self.army.take(to_hit, round.main.bonus)
        self.army.take(deals, round.damage)
        if round.main.damage_type:
            self.army.enter(f"{deals}_type", round.main.damage_type)
        if deals == "ranged_damage" and "damage" in self.army.missing:
            self.army.warn_of(deals, "Its ranged damage is for one attack, with no Multiattack.")

    def _check_against_challenge(self, main: Round, ranged: Round | None) -> None:
        if self.rating is None:
            return
        usual, damage = challenge.usual_damage(self.rating), main.damage.value
        others = [it.damage.value for it in self.specials] + [ranged.damage.value if ranged else 0]
        if damage > 3 * usual or max([damage, *others]) * 5 < usual:
            self.army.warn_of(
                "damage",
                f"It deals {damage} a round, and a creature of challenge {self.rating} deals about "
                f"{usual}. Check its attacks. damage= sets another figure.",
            )


def _is_limited(action: Feature) -> bool:
    """Whether it cannot be taken every round of a battle."""
    recharge, uses = powers.read_limit(action.name)
    return bool(recharge) or 0 < uses < 10


def _fill_defences(army: Army, creature: Creature) -> Iterator[str]:
    """Enter those that an army can have, and give the others as traits."""
    for name, adjective in _DEFENCES.items():
        found, others = read_defences(getattr(creature, name))
        army.enter_list(name, found)
        yield from (f"{adjective}: {other[:200]}" for other in others)


def experience(written: str, stated: int | None = None) -> Stat:
    if (rating := challenge.rating_in(written)) is None:
        lack = (
            f"{quoted(written)} is not a challenge rating"
            if written
            else "it has no challenge rating"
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


def _save(creature: Creature, key: str) -> Stat | None:
    stated, score = creature.saves.get(key), creature.scores.get(key)
    if score is None or (stated and stated.value != modifier(score)):
        return stated
    return Stat(modifier(score), f"{ABILITIES[key].capitalize()} {score}")

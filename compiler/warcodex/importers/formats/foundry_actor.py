"""Works out the totals of a Foundry actor as the dnd5e system does, for its file holds none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from warcodex.importers import challenge
from warcodex.importers.creature import (
    ABILITIES,
    DAMAGE_TYPES,
    Attack,
    Stat,
    Unusable,
    modifier,
)
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose.amounts import average
from warcodex.importers.prose.text import without_brackets

_UNARMOURED = {
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


def activities_of(item: Data) -> list[Data]:
    return [Data(activity) for activity in item["system.activities"].fields.values()]


@dataclass(frozen=True)
class _Use:
    """One way to attack with an item, whichever version of the system wrote it."""

    # "melee", "ranged", or "" to leave it to the item.
    way: str
    is_spell: bool
    ability: str
    bonus: str
    is_flat: bool
    damage: list[str]
    damage_type: str


def attack_uses(item: Data) -> Iterator[_Use]:
    system = item["system"]
    if item["type"].text not in ("weapon", "feat"):
        return
    if not system["activities"] and re.fullmatch("[mr][ws]ak", kind := system["actionType"].text):
        yield _Use(
            way="melee" if kind[0] == "m" else "ranged",
            is_spell=kind[1] == "s",
            ability=system["ability"].text,
            bonus=system["attack.bonus"].text or system["attackBonus"].text,
            is_flat=bool(system["attack.flat"]),
            damage=[part.first.text for part in system["damage.parts"]],
            damage_type=next(
                (w.text for w in system["damage.parts"].first if w.text in DAMAGE_TYPES), ""
            ),
        )
    for activity in activities_of(item):
        if activity["type"].text != "attack":
            continue
        if activity["activation.type"].text not in ("action", "attack", ""):
            continue
        is_spell = activity["attack.type.classification"].text == "spell"
        damage = [formula_of(part) for part in activity["damage.parts"]]
        types = activity["damage.parts"].first["types"]
        base = formula_of(system["damage.base"])
        if base and activity["damage.includeBase"].value is not False:
            is_natural_spell = is_spell and system["type.value"].text == "natural"
            takes_modifier = re.search(r"d\d", base) and "@mod" not in base and not is_natural_spell
            damage.insert(0, f"{base} + @mod" if takes_modifier else base)
            types = system["damage.base.types"]
        yield _Use(
            way=activity["attack.type.value"].text,
            is_spell=is_spell,
            ability=activity["attack.ability"].text,
            bonus=activity["attack.bonus"].text,
            is_flat=bool(activity["attack.flat"]),
            damage=damage,
            damage_type=types.first.text,
        )


def formula_of(part: Data) -> str:
    if part["custom.enabled"]:
        return part["custom.formula"].text
    has_dice = part["number"] and part["denomination"]
    dice = f"{part['number'].text}d{part['denomination'].text}" if has_dice else ""
    return _sum(dice, part["bonus"].text)


def _sum(*terms: str) -> str:
    return " + ".join(term for term in terms if term not in ("", "0"))


class Actor:
    def __init__(self, record: Data) -> None:
        self.system = record["system"]
        self.items = sorted(record["items"], key=lambda item: item["sort"].number or 0)
        values = {key: self.system["abilities"][key]["value"].value for key in ABILITIES}
        self.scores = data.scores(Data(values, "system.abilities"))
        if missing := [name for key, name in ABILITIES.items() if key not in self.scores]:
            raise Unusable(f"it has no {missing[0].capitalize()} score")
        self.modifiers = {key: modifier(score) for key, score in self.scores.items()}
        rating = challenge.rating_in(self.system["details.cr"].text or "0")
        if rating is None:
            raise Unusable("its challenge rating is not one from 0 to 30")
        self.proficiency = challenge.proficiency_for(rating)
        self.item_names = {item["_id"].text: item["name"].text for item in self.items}
        casting = self.modifiers.get(self.system["attributes.spellcasting"].text, 0)
        self.spell_dc = 8 + self.proficiency + casting

    def filled(self, formula: str, known: dict[str, int] | None = None) -> str:
        """The formula with numbers in place of the `@` names that we know, and no damage types."""
        names = {f"abilities.{key}.mod": value for key, value in self.modifiers.items()}
        names |= {"prof": self.proficiency, "attributes.prof": self.proficiency, **(known or {})}
        formula = re.sub(r"@([\w.]+)", lambda name: str(names.get(name[1], name[0])), formula)
        return re.sub(r"\[[^\]]*\]| \+ 0\b", "", formula).replace("+ -", "- ")

    def armour_class(self) -> Iterator[Stat]:
        ac = self.system["attributes.ac"]
        calc, flat = ac["calc"].text, ac["flat"].number
        if calc in ("flat", ""):
            yield from [] if flat is None else [Stat(flat, "set by hand")]
            return
        suit, shield = self._worn("light", "medium", "heavy"), self._worn("shield")
        armour, dex = suit["system.armor.value"].number or 10, self.modifiers["dex"]
        if suit["system.type.value"].text == "heavy":
            dex = 0
        elif (most := suit["system.armor.dex"].number) is not None:
            dex = min(dex, most)
        armour += _magic(suit)

        base: int | None
        if calc == "natural":
            base, words = flat, f"natural armor {flat}"
        elif formula := ac["formula"].text if calc == "custom" else _UNARMOURED.get(calc):
            words = self.filled(formula, {"attributes.ac.armor": armour, "attributes.ac.dex": dex})
            base = average(words)
        else:
            # Mage armor comes here too, since it needs a spell.
            base = armour + dex
            words = f"{suit['name'].text or 'no armor'} {armour}, Dexterity {dex:+}"
        if base is not None and shield:
            raised = (shield["system.armor.value"].number or 0) + _magic(shield)
            base, words = base + raised, f"{words}, {shield['name'].text} {raised:+}"
        if base is not None:
            yield Stat(base, words)

    def saves(self) -> Iterator[tuple[str, Stat]]:
        for key in ABILITIES:
            ability = self.system["abilities"][key]
            trained = (
                self.proficiency if ability["proficient"].text not in ("", "0", "False") else 0
            )
            bonus = _sum(ability["bonuses.save"].text, self.system["bonuses.abilities.save"].text)
            if trained or bonus:
                words = self.filled(_sum(str(self.modifiers[key]), str(trained), bonus)) or "0"
                if (value := average(words)) is None:
                    raise Unusable(f"its saving throw, {words}, cannot be worked out")
                yield key, Stat(value, f"its saving throw: {words}")

    def damage(self, parts: Data, ability: str = "str") -> Stat | None:
        """Version 3 has a formula and a type for each part, and later ones a block of fields."""
        known = {"mod": self.modifiers.get(ability, self.modifiers["str"])}
        formulas = [
            self.filled(formula_of(it) if it.fields else it.first.text, known) for it in parts
        ]
        means = [average(formula) for formula in formulas]
        if not means or None in means:
            return None
        return Stat(sum(filter(None, means)), " plus ".join(formulas))

    def attack(self, item: Data, use: _Use) -> Attack:
        name, system = without_brackets(item["name"].text), item["system"]
        is_melee, is_ranged = _ways(item, use)
        ability = self._ability(item, use, is_melee)
        known = {"mod": self.modifiers.get(ability, 0)}
        always = self.system["bonuses"][
            f"{'m' if is_melee else 'r'}{'s' if use.is_spell else 'w'}ak"
        ]

        terms = {"bonus": use.bonus or "0"}
        if not use.is_flat:
            terms = {
                ABILITIES.get(ability, "").capitalize(): "@mod",
                "proficiency": "0" if system["proficient"].text in ("0", "False") else "@prof",
                "bonus": _sum(use.bonus, str(_magic(item)), always["attack"].text) or "0",
            }
        values = {label: average(self.filled(term, known)) for label, term in terms.items()}
        parts = [part for part in use.damage if part]
        if not parts:
            return Attack(name, problem="has no plain damage on a hit")
        parts[0] = _sum(parts[0], str(_magic(item)), always["damage"].text)
        parts = [self.filled(part, known) for part in parts]
        means = [average(part) for part in parts]
        if None in means or None in values.values():
            return Attack(name, problem="has a formula that only Foundry can work out")

        working = ", ".join(f"{label} {value:+}" for label, value in values.items() if value)
        bonus = Stat(sum(filter(None, values.values())), f"{name}: {working or '+0'}")
        # A stat block never prints less than 1 for a hit.
        damage = Stat(max(1, sum(filter(None, means))), f"{name}: {' plus '.join(parts)}")
        melee, ranged = damage if is_melee else None, damage if is_ranged else None
        return Attack(name, bonus, melee, ranged, use.damage_type, use.is_spell)

    def _ability(self, item: Data, use: _Use, is_melee: bool) -> str:
        if use.ability == "spellcasting" or (use.is_spell and not use.ability):
            return self.system["attributes.spellcasting"].text
        if use.ability:
            return use.ability
        is_natural = item["system.type.value"].text == "natural" and item["system.activities"]
        if is_natural or has_property(item, "fin"):
            return max("str", "dex", key=self.modifiers.__getitem__)
        return "str" if is_melee else "dex"

    def _worn(self, *kinds: str) -> Data:
        worn = (i for i in self.items if i["type"].text == "equipment" and i["system.equipped"])
        return next((item for item in worn if item["system.type.value"].text in kinds), Data(None))


def _ways(item: Data, use: _Use) -> tuple[bool, bool]:
    """Whether it can be made in melee, and at range."""
    kind = item["system.type.value"].text
    is_melee = use.way == "melee" if use.way else not kind.endswith("R")
    is_hurled = not use.way and kind == "natural" and bool(item["system.range.value"])
    return is_melee, not is_melee or is_hurled or has_property(item, "thr")


def has_property(item: Data, property: str) -> bool:
    properties = item["system.properties"]
    return bool(properties[property]) or any(each.text == property for each in properties)


def _magic(item: Data) -> int:
    system = item["system"]
    is_dormant = system["attunement"].text in ("required", "1") and not system["attuned"]
    if is_dormant or not has_property(item, "mgc"):
        return 0
    return (system["magicalBonus"] or system["armor.magicalBonus"]).number or 0

"""Actors of Foundry's dnd5e system, 3.x to 5.x.

An actor holds the inputs of its stat block and none of the totals, so this works them out as the
system does.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from warcodex.importers import challenge, prose
from warcodex.importers.creature import (
    ABILITIES,
    DAMAGE_TYPES,
    Armour,
    Attack,
    Creature,
    Stat,
    Unusable,
    is_multiattack,
    modifier,
)
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data

_UNARMOURED = {
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_WHAT_AN_ARMY_READS = re.compile(r"system\.(attributes\.(ac|hp)|abilities|bonuses)\.")


def recognises(record: Data) -> bool:
    return record["type"].text == "npc" and "abilities" in record["system"]


def read(record: Data) -> Creature:
    actor = _Actor(record)
    attributes = record["system.attributes"]
    warnings = [f"Its active effect {name} is not applied." for name in _effects(record)]
    if not record["system.details.cr"].text:
        warnings.append("It has no challenge rating, so its proficiency bonus is taken to be +2.")
    return Creature(
        armour=[Armour(ac) for ac in actor.armour_class()],
        # `hp.value` is what is left after wounds.
        hit_points=data.hit_points(attributes["hp.max"], attributes["hp.formula"]),
        scores=actor.scores,
        saves=dict(actor.saves()),
        challenge=record["system.details.cr"].text,
        xp=None,
        speeds=data.speeds(attributes["movement"]),
        speed_unit="m" if attributes["movement.units"].text == "m" else "ft.",
        attacks=[actor.attack(item, use) for item in actor.items for use in _uses(item)],
        has_multiattack=any(is_multiattack(item["name"].text) for item in actor.items),
        warnings=warnings,
    )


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


def _uses(item: Data) -> Iterator[_Use]:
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
    for activity in map(Data, system["activities"].fields.values()):
        if activity["type"].text != "attack":
            continue
        if activity["activation.type"].text not in ("action", "attack", ""):
            continue
        is_spell = activity["attack.type.classification"].text == "spell"
        damage = [_formula(part) for part in activity["damage.parts"]]
        types = activity["damage.parts"].first["types"]
        base = _formula(system["damage.base"])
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


def _formula(part: Data) -> str:
    if part["custom.enabled"]:
        return part["custom.formula"].text
    has_dice = part["number"] and part["denomination"]
    dice = f"{part['number'].text}d{part['denomination'].text}" if has_dice else ""
    return _sum(dice, part["bonus"].text)


def _sum(*terms: str) -> str:
    return " + ".join(term for term in terms if term not in ("", "0"))


def _effects(record: Data) -> Iterator[str]:
    carried = [e for item in record["items"] for e in item["effects"] if e["transfer"]]
    for effect in [*record["effects"], *carried]:
        keys = [change["key"].text for change in effect["changes"] or effect["system.changes"]]
        if not effect["disabled"] and any(map(_WHAT_AN_ARMY_READS.match, keys)):
            yield effect["name"].text


class _Actor:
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
            base = prose.average(words)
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
                if (value := prose.average(words)) is None:
                    raise Unusable(f"its saving throw, {words}, cannot be worked out")
                yield key, Stat(value, f"its saving throw: {words}")

    def attack(self, item: Data, use: _Use) -> Attack:
        name, system = item["name"].text, item["system"]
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
        values = {label: prose.average(self.filled(term, known)) for label, term in terms.items()}
        parts = [part for part in use.damage if part]
        if not parts:
            return Attack(name, problem="has no plain damage on a hit")
        parts[0] = _sum(parts[0], str(_magic(item)), always["damage"].text)
        parts = [self.filled(part, known) for part in parts]
        means = [prose.average(part) for part in parts]
        if None in means or None in values.values():
            return Attack(name, problem="has a formula that only Foundry can work out")

        working = ", ".join(f"{label} {value:+}" for label, value in values.items() if value)
        bonus = Stat(sum(filter(None, values.values())), f"{name}: {working or '+0'}")
        # A stat block never prints less than 1 for a hit.
        damage = Stat(max(1, sum(filter(None, means))), f"{name}: {' plus '.join(parts)}")
        melee, ranged = damage if is_melee else None, damage if is_ranged else None
        return Attack(name, bonus, melee, ranged, use.damage_type)

    def _ability(self, item: Data, use: _Use, is_melee: bool) -> str:
        if use.ability == "spellcasting" or (use.is_spell and not use.ability):
            return self.system["attributes.spellcasting"].text
        if use.ability:
            return use.ability
        is_natural = item["system.type.value"].text == "natural" and item["system.activities"]
        if is_natural or _has(item, "fin"):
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
    return is_melee, not is_melee or is_hurled or _has(item, "thr")


def _has(item: Data, property: str) -> bool:
    properties = item["system.properties"]
    return bool(properties[property]) or any(each.text == property for each in properties)


def _magic(item: Data) -> int:
    system = item["system"]
    is_dormant = system["attunement"].text in ("required", "1") and not system["attuned"]
    if is_dormant or not _has(item, "mgc"):
        return 0
    return (system["magicalBonus"] or system["armor.magicalBonus"]).number or 0

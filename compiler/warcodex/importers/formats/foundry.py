"""Actors of Foundry's dnd5e system, 3.x to 5.x.

An actor holds the inputs of its stat block and none of the totals, so this works them out as the
system does.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from warcodex.importers import challenge
from warcodex.importers.creature import (
    ABILITIES,
    DAMAGE_TYPES,
    WEAPON_TYPES,
    Armour,
    Attack,
    Creature,
    Feature,
    Special,
    Stat,
    Unusable,
    modifier,
)
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.formats.foundry_text import description
from warcodex.importers.prose.amounts import average
from warcodex.importers.prose.multiattack import is_multiattack
from warcodex.importers.prose.specials import read_limit
from warcodex.importers.prose.text import without_brackets

_UNARMOURED = {
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_SIZES = {
    "tiny": "tiny",
    "sm": "small",
    "med": "medium",
    "lg": "large",
    "huge": "huge",
    "grg": "gargantuan",
}
_WHAT_AN_ARMY_READS = re.compile(r"system\.(attributes\.(ac|hp)|abilities|bonuses)\.")


def recognises(record: Data) -> bool:
    return record["type"].text == "npc" and "abilities" in record["system"]


def read(record: Data) -> Creature:
    actor = _Actor(record)
    attributes, traits = record["system.attributes"], record["system.traits"]
    size = _SIZES.get(traits["size"].text, "")
    features: dict[str, list[Feature]] = {}
    for item in actor.items:
        if item["type"].text in ("weapon", "feat"):
            features.setdefault(_section(item), []).append(actor.feature(item))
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
        speeds=data.speeds(attributes["movement"]),
        speed_unit="m" if attributes["movement.units"].text == "m" else "ft.",
        size_and_type=f"{size} {record['system.details.type.value'].text}",
        resistances=_defences(traits["dr"]),
        immunities=_defences(traits["di"]),
        vulnerabilities=_defences(traits["dv"]),
        traits=[*features.get("trait", []), *actor.spells()],
        actions=features.get("action", []),
        bonus_actions=features.get("bonus", []),
        reactions=features.get("reaction", []),
        is_legendary="legendary" in features,
        is_2024=record["system.source.rules"].text == "2024",
        warnings=warnings,
    )


def _defences(trait: Data) -> str:
    """`bypasses` lists what overcomes the three damage types of weapons."""
    types, bypasses = [it.text for it in trait["value"]], trait["bypasses"].words
    weapons = [type for type in types if type in WEAPON_TYPES and "mgc" in bypasses]
    metal = "silvered" if "sil" in bypasses else "adamantine" if "ada" in bypasses else ""
    conditional = f"{', '.join(weapons)} from nonmagical attacks {metal}" if weapons else ""
    return "; ".join(
        [*(it for it in types if it not in weapons), conditional, trait["custom"].text]
    )


def _activities(item: Data) -> list[Data]:
    return [Data(activity) for activity in item["system.activities"].fields.values()]


def _section(item: Data) -> str:
    """Where a stat block would print it."""
    kinds = [it["activation.type"].text for it in _activities(item) or [item["system"]]]
    if any(_uses(item)) or is_multiattack(item["name"].text):
        return "action"
    sections = ("action", "bonus", "reaction", "legendary", "lair")
    return "trait" if _has(item, "trait") else next((k for k in kinds if k in sections), "trait")


def _limit(system: Data) -> str:
    uses = system["uses"]
    if system["recharge.value"]:
        return f"Recharge {system['recharge.value'].text}"
    for recovery in uses["recovery"]:
        if recovery["period"].text == "recharge":
            return f"Recharge {recovery['formula'].text or 6}"
    periods = [uses["per"].text, *(recovery["period"].text for recovery in uses["recovery"])]
    is_daily = {"day", "lr", "sr", "dawn", "dusk"} & set(periods)
    return f"{uses['max'].text}/Day" if is_daily and uses["max"].text.isdecimal() else ""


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
    for activity in _activities(item):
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

    def feature(self, item: Data) -> Feature:
        system, activities = item["system"], _activities(item)
        limit = next(filter(None, map(_limit, [system, *activities])), "")
        name = data.feature(item["name"].text, "", limit).name
        values = {
            "@attributes.spell.dc": str(self.spell_dc),
            "@attributes.spelldc": str(self.spell_dc),
        }
        for activity in reversed(activities):
            if damage := self._damage(activity["damage.parts"]):
                values["/damage"] = f"{damage.value} ({damage.source})"
            if healing := average(self.filled(_formula(activity["healing"]))):
                values |= dict.fromkeys(("@healing.formula", "/heal", "/healing"), str(healing))
        text = description(system["description.value"].text, self.item_names, values)
        attacks: list[Attack] = []
        for attack in (self.attack(item, use) for use in _uses(item)):
            # An item's later attacks are for special cases, such as a charge, or for throwing it.
            melee = None if any(it.melee for it in attacks) else attack.melee
            ranged = None if any(it.ranged for it in attacks) else attack.ranged
            if melee or ranged or not attacks:
                attacks.append(replace(attack, melee=melee, ranged=ranged))
        # With no activity that saves, the text can still hold its own numbers.
        specials = tuple(self._specials(item, *read_limit(name))) or None
        return Feature(name, text, attacks=tuple(attacks), specials=specials)

    def spells(self) -> list[Feature]:
        """Its spell items as the usual list. Those that a feature casts are in that one's text."""
        level = self.system["attributes.spell.level"].text or self.system["details.spellLevel"].text
        listed = []
        for item in (item for item in self.items if item["type"].text == "spell"):
            slots = self.system[f"spells.spell{item['system.level'].text}"]
            count = slots["override"].text or slots["max"].text or slots["value"].text
            is_free = "atwill" in (item["system.method"].text, item["system.preparation.mode"].text)
            label = _limit(item["system"]) or (
                "At will" if is_free or not count else f"{count} slots"
            )
            if not item["flags.dnd5e.cachedFor"]:
                listed.append(f"{label}: {item['name'].text}")
        caster = f"A level {level} spellcaster, " if level not in ("", "0") else ""
        text = f"{caster}DC {self.spell_dc}. {', '.join(listed)}"
        return [data.feature("Spellcasting", text)] if listed else []

    def _damage(self, parts: Data, ability: str = "str") -> Stat | None:
        """Version 3 has a formula and a type for each part, and later ones a block of fields."""
        known = {"mod": self.modifiers.get(ability, self.modifiers["str"])}
        formulas = [
            self.filled(_formula(it) if it.fields else it.first.text, known) for it in parts
        ]
        means = [average(formula) for formula in formulas]
        if not means or None in means:
            return None
        return Stat(sum(filter(None, means)), " plus ".join(formulas))

    def _specials(self, item: Data, recharge: int, uses: int) -> Iterator[Special]:
        for use in _activities(item) or [item["system"]]:
            ability = ABILITIES.get(use["save.ability"].first.text)
            by = use["save.dc.calculation"].text or use["save.scaling"].text
            if by in self.modifiers:
                dc: int | None = 8 + self.proficiency + self.modifiers[by]
            elif by in ("spell", "spellcasting"):
                dc = self.spell_dc
            else:
                dc = average(self.filled(use["save.dc.formula"].text or use["save.dc"].text))
            if not (ability and dc and (damage := self._damage(use["damage.parts"], by))):
                continue
            # One item can hold several breaths.
            is_named = (
                " " in use["name"].text
                and use["name"].text in item["system.description.value"].text
            )
            name = without_brackets((use if is_named else item)["name"].text)
            part = use["damage.parts"].first
            type = next((it.text for it in part["types"] or part if it.text in DAMAGE_TYPES), "")
            on_save = use["damage.onSave"].text or item["system.description.value"].text.lower()
            damage = Stat(damage.value, f"{name}: {damage.source}")
            yield Special(name, ability, dc, damage, type, "half" in on_save, recharge, uses)
            return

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

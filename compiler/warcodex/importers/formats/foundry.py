"""Actors of Foundry's dnd5e system, 3.x to 5.x."""

import re
from collections.abc import Iterator
from dataclasses import replace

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
)
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.formats.foundry_actor import (
    Actor,
    activities_of,
    attack_uses,
    formula_of,
    has_property,
)
from warcodex.importers.formats.foundry_text import description
from warcodex.importers.prose.amounts import average
from warcodex.importers.prose.multiattack import is_multiattack
from warcodex.importers.prose.specials import read_limit
from warcodex.importers.prose.text import without_brackets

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
    actor = Actor(record)
    attributes, traits = record["system.attributes"], record["system.traits"]
    size = _SIZES.get(traits["size"].text, "")
    features: dict[str, list[Feature]] = {}
    for item in actor.items:
        if item["type"].text in ("weapon", "feat"):
            features.setdefault(_section(item), []).append(_feature(actor, item))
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
        traits=[*features.get("trait", []), *_spells(actor)],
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


def _section(item: Data) -> str:
    """Where a stat block would print it."""
    kinds = [it["activation.type"].text for it in activities_of(item) or [item["system"]]]
    if any(attack_uses(item)) or is_multiattack(item["name"].text):
        return "action"
    sections = ("action", "bonus", "reaction", "legendary", "lair")
    return (
        "trait"
        if has_property(item, "trait")
        else next((k for k in kinds if k in sections), "trait")
    )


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


def _feature(actor: Actor, item: Data) -> Feature:
    system, activities = item["system"], activities_of(item)
    limit = next(filter(None, map(_limit, [system, *activities])), "")
    name = data.feature(item["name"].text, "", limit).name
    values = {
        "@attributes.spell.dc": str(actor.spell_dc),
        "@attributes.spelldc": str(actor.spell_dc),
    }
    for activity in reversed(activities):
        if damage := actor.damage(activity["damage.parts"]):
            values["/damage"] = f"{damage.value} ({damage.source})"
        if healing := average(actor.filled(formula_of(activity["healing"]))):
            values |= dict.fromkeys(("@healing.formula", "/heal", "/healing"), str(healing))
    text = description(system["description.value"].text, actor.item_names, values)
    attacks: list[Attack] = []
    for attack in (actor.attack(item, use) for use in attack_uses(item)):
        # An item's later attacks are for special cases, such as a charge, or for throwing it.
        melee = None if any(it.melee for it in attacks) else attack.melee
        ranged = None if any(it.ranged for it in attacks) else attack.ranged
        if melee or ranged or not attacks:
            attacks.append(replace(attack, melee=melee, ranged=ranged))
    # With no activity that saves, the text can still hold its own numbers.
    specials = tuple(_specials(actor, item, *read_limit(name))) or None
    return Feature(name, text, attacks=tuple(attacks), specials=specials)


def _spells(actor: Actor) -> list[Feature]:
    """Its spell items as the usual list. Those that a feature casts are in that one's text."""
    level = actor.system["attributes.spell.level"].text or actor.system["details.spellLevel"].text
    listed = []
    for item in (item for item in actor.items if item["type"].text == "spell"):
        slots = actor.system[f"spells.spell{item['system.level'].text}"]
        count = slots["override"].text or slots["max"].text or slots["value"].text
        is_free = "atwill" in (item["system.method"].text, item["system.preparation.mode"].text)
        label = _limit(item["system"]) or ("At will" if is_free or not count else f"{count} slots")
        if not item["flags.dnd5e.cachedFor"]:
            listed.append(f"{label}: {item['name'].text}")
    caster = f"A level {level} spellcaster, " if level not in ("", "0") else ""
    text = f"{caster}DC {actor.spell_dc}. {', '.join(listed)}"
    return [data.feature("Spellcasting", text)] if listed else []


def _specials(actor: Actor, item: Data, recharge: int, uses: int) -> Iterator[Special]:
    for use in activities_of(item) or [item["system"]]:
        ability = ABILITIES.get(use["save.ability"].first.text)
        by = use["save.dc.calculation"].text or use["save.scaling"].text
        if by in actor.modifiers:
            dc: int | None = 8 + actor.proficiency + actor.modifiers[by]
        elif by in ("spell", "spellcasting"):
            dc = actor.spell_dc
        else:
            dc = average(actor.filled(use["save.dc.formula"].text or use["save.dc"].text))
        if not (ability and dc and (damage := actor.damage(use["damage.parts"], by))):
            continue
        # One item can hold several breaths.
        is_named = (
            " " in use["name"].text and use["name"].text in item["system.description.value"].text
        )
        name = without_brackets((use if is_named else item)["name"].text)
        part = use["damage.parts"].first
        type = next((it.text for it in part["types"] or part if it.text in DAMAGE_TYPES), "")
        on_save = use["damage.onSave"].text or item["system.description.value"].text.lower()
        damage = Stat(damage.value, f"{name}: {damage.source}")
        yield Special(name, ability, dc, damage, type, "half" in on_save, recharge, uses)
        return


def _effects(record: Data) -> Iterator[str]:
    carried = [e for item in record["items"] for e in item["effects"] if e["transfer"]]
    for effect in [*record["effects"], *carried]:
        keys = [change["key"].text for change in effect["changes"] or effect["system.changes"]]
        if not effect["disabled"] and any(map(_WHAT_AN_ARMY_READS.match, keys)):
            yield effect["name"].text

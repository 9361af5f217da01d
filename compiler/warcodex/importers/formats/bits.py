"""The monsters of the 5e-bits database, and of its API."""

import re

from warcodex.importers.creature import ABILITIES, Armour, Creature, Feature, Stat
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels


def recognises(record: Data) -> bool:
    return "hit_points" in record and (
        isinstance(record["armor_class"].value, list) or "proficiencies" in record
    )


def read(record: Data) -> Creature:
    proficiencies = {p["proficiency.index"].text: p["value"] for p in record["proficiencies"]}
    return Creature(
        armour=[armour for entry in record["armor_class"] for armour in _armour(entry)],
        # `hit_dice` leaves out the modifier.
        hit_points=data.hit_points(record["hit_points"], record["hit_points_roll"]),
        scores=data.scores(record),
        saves=data.saves(
            {key: proficiencies.get(f"saving-throw-{key}", Data(None)) for key in ABILITIES}
        ),
        challenge=record["challenge_rating"].text,
        xp=record["xp"].number,
        speeds=data.speeds(record["speed"]),
        size_and_type=f"{record['size'].text} {record['type'].text}",
        resistances=_defences(record["damage_resistances"]),
        immunities=_defences(record["damage_immunities"]),
        vulnerabilities=_defences(record["damage_vulnerabilities"]),
        traits=_features(record["special_abilities"]),
        actions=_features(record["actions"]),
        bonus_actions=_features(record["bonus_actions"]),
        reactions=_features(record["reactions"]),
        is_legendary=bool(record["legendary_actions"]),
    )


def _defences(entries: Data) -> str:
    return "; ".join(entry.text or entry["name"].text for entry in entries)


def _features(entries: Data) -> list[Feature]:
    return [
        data.feature(
            it["name"].text, _text(it), _limit(it["usage"]), it["attack_bonus"].number, _dice(it)
        )
        for it in entries
    ]


def _text(entry: Data) -> str:
    """Where the text does not say how often each spell can be cast, the fields do."""
    text = entry["desc"].text
    if re.search("/day|slot|at will", text, re.I):
        return text
    spells = (
        f"{_limit(it['usage']) or 'At will'}: {it['name'].text} (level {it['level'].text}). "
        for it in entry["spellcasting.spells"]
    )
    return "".join(spells) + text


def _limit(usage: Data) -> str:
    return {
        "recharge on roll": f"Recharge {usage['min_value'].text}",
        "per day": f"{usage['times'].text}/Day",
        "recharge after rest": "Recharges after a Rest",
    }.get(usage["type"].text, "")


def _armour(entry: Data) -> list[Armour]:
    if (ac := entry["value"].number) is None:
        return labels.read_armour(entry.text)
    kind = entry["type"].text
    if kind in ("spell", "condition"):
        return [Armour(Stat(ac, f"with {entry[kind]['name'].text or f'a {kind}'}"), True)]
    worn = ", ".join(item["name"].text.lower() for item in entry["armor"]) or entry["desc"].text
    return [
        labels.armour(ac, worn or {"natural": "natural armor", "dex": "no armor"}.get(kind, ""))
    ]


def _dice(action: Data) -> str:
    part = action["damage"].first
    return (part["from.options"].first or part)["damage_dice"].text

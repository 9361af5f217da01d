"""The monsters of the 5e-bits database, and of its API."""

from warcodex.importers import prose
from warcodex.importers.creature import ABILITIES, Armour, Creature, Stat, is_multiattack
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data


def recognises(record: Data) -> bool:
    return "hit_points" in record and (
        isinstance(record["armor_class"].value, list) or "proficiencies" in record
    )


def read(record: Data) -> Creature:
    proficiencies = {p["proficiency.index"].text: p["value"] for p in record["proficiencies"]}
    attacks = [
        prose.read_attack(a["name"].text, a["desc"].text, a["attack_bonus"].number, _dice(a))
        for a in record["actions"]
    ]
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
        attacks=[attack for attack in attacks if attack],
        has_multiattack=any(is_multiattack(action["name"].text) for action in record["actions"]),
    )


def _armour(entry: Data) -> list[Armour]:
    if (ac := entry["value"].number) is None:
        return prose.read_armour(entry.text)
    kind = entry["type"].text
    if kind in ("spell", "condition"):
        return [Armour(Stat(ac, f"with {entry[kind]['name'].text or f'a {kind}'}"), True)]
    worn = ", ".join(item["name"].text.lower() for item in entry["armor"]) or entry["desc"].text
    return [prose.armour(ac, worn or {"natural": "natural armor", "dex": "no armor"}.get(kind, ""))]


def _dice(action: Data) -> str:
    part = action["damage"].first
    return (part["from.options"].first or part)["damage_dice"].text

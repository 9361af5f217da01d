"""The monsters of Open5e's first API, and the fixtures in its repository."""

import json

from warcodex.importers import prose
from warcodex.importers.creature import ABILITIES, Creature, Unusable, is_multiattack
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data


def recognises(record: Data) -> bool:
    return all(key in record for key in ("armor_class", "hit_points", "strength"))


def read(record: Data) -> Creature:
    actions = list(_unpacked(record, "actions"))
    attacks = [
        prose.read_attack(a["name"].text, a["desc"].text, a["attack_bonus"].number, _dice(a))
        for a in actions
    ]
    return Creature(
        armour=prose.read_armour(f"{record['armor_class'].text} ({record['armor_desc'].text})"),
        hit_points=data.hit_points(record["hit_points"], record["hit_dice"]),
        scores=data.scores(record),
        saves=data.saves({key: record[f"{name}_save"] for key, name in ABILITIES.items()}),
        challenge=record["challenge_rating"].text or record["cr"].text,
        xp=None,
        speeds=data.speeds(_unpacked(record, "speed")),
        attacks=[attack for attack in attacks if attack],
        has_multiattack=any(is_multiattack(action["name"].text) for action in actions),
    )


def _unpacked(record: Data, key: str) -> Data:
    """A fixture holds its lists as JSON inside a string."""
    if not (packed := record[f"{key}_json"].text):
        return record[key]
    try:
        return Data(json.loads(packed), key)
    except (ValueError, RecursionError):
        raise Unusable(f"its `{key}_json` is not JSON") from None


def _dice(action: Data) -> str:
    # Extra dice are run together with the first, as in `2d10+1d8`.
    dice, bonus = action["damage_dice"].text.partition("+")[0], action["damage_bonus"].number
    return f"{dice}{bonus:+}" if dice and bonus else dice

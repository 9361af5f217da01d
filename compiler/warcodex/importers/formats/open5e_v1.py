"""The monsters of Open5e's first API, and the fixtures in its repository."""

import json

from warcodex.importers.creature import ABILITIES, Creature, Feature, Unusable
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels


def recognises(record: Data) -> bool:
    return all(key in record for key in ("armor_class", "hit_points", "strength"))


def read(record: Data) -> Creature:
    return Creature(
        armour=labels.read_armour(f"{record['armor_class'].text} ({record['armor_desc'].text})"),
        hit_points=data.hit_points(record["hit_points"], record["hit_dice"]),
        scores=data.scores(record),
        saves=data.saves({key: record[f"{name}_save"] for key, name in ABILITIES.items()}),
        challenge=record["challenge_rating"].text or record["cr"].text,
        speeds=data.speeds(_unpacked(record, "speed")),
        size_and_type=f"{record['size'].text} {record['type'].text}",
        resistances=record["damage_resistances"].words,
        immunities=record["damage_immunities"].words,
        vulnerabilities=record["damage_vulnerabilities"].words,
        traits=_features(record, "special_abilities"),
        actions=_features(record, "actions"),
        bonus_actions=_features(record, "bonus_actions"),
        reactions=_features(record, "reactions"),
        is_legendary=bool(_unpacked(record, "legendary_actions")),
    )


def _features(record: Data, key: str) -> list[Feature]:
    return [
        data.feature(it["name"].text, it["desc"].text, "", it["attack_bonus"].number, _dice(it))
        for it in _unpacked(record, key)
    ]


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

"""The creatures of Open5e's second API."""

from warcodex.importers.creature import ABILITIES, Creature, Feature
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels


def recognises(record: Data) -> bool:
    return "ability_scores" in record and "hit_points" in record


def read(record: Data) -> Creature:
    saves = record["saving_throws_all"] or record["saving_throws"]
    return Creature(
        armour=labels.read_armour(f"{record['armor_class'].text} ({record['armor_detail'].text})"),
        hit_points=data.hit_points(record["hit_points"], record["hit_dice"]),
        scores=data.scores(record["ability_scores"]),
        saves=data.saves({key: saves[name] for key, name in ABILITIES.items()}),
        challenge=record["challenge_rating"].text or record["challenge_rating_decimal"].text,
        xp=record["experience_points"].number,
        speeds=data.speeds(record["speed"]),
        size_and_type=" ".join(record[k]["key"].text or record[k].text for k in ("size", "type")),
        resistances=_defences(record, "damage_resistances"),
        immunities=_defences(record, "damage_immunities"),
        vulnerabilities=_defences(record, "damage_vulnerabilities"),
        traits=data.features(record["traits"]),
        actions=_actions(record, "ACTION", ""),
        bonus_actions=_actions(record, "BONUS_ACTION"),
        reactions=_actions(record, "REACTION"),
        is_legendary=bool(_actions(record, "LEGENDARY_ACTION")),
    )


def _defences(record: Data, key: str) -> str:
    """Only the words to display keep a condition such as `from nonmagical attacks`."""
    group = record["resistances_and_immunities"] or record
    return group[f"{key}_display"].text or ", ".join(it["key"].text for it in group[key])


def _actions(record: Data, *kinds: str) -> list[Feature]:
    # They come in alphabetical order, with all the kinds together.
    actions = [it for it in record["actions"] if it["action_type"].text.upper() in kinds]
    return list(map(_action, sorted(actions, key=lambda it: it["order_in_statblock"].number or 0)))


def _action(action: Data) -> Feature:
    fields, times = action["attacks"].first, action["usage_limits.param"].text
    dice = fields["damage_die_count"].text + fields["damage_die_type"].text.lower()
    if dice and (bonus := fields["damage_bonus"].number):
        dice += f"{bonus:+}"
    limit = {
        "RECHARGE_ON_ROLL": f"Recharge {times}",
        "RECHARGE": f"Recharge {times}",
        "PER_DAY": f"{times}/Day",
        "RECHARGE_AFTER_REST": "Recharges after a Rest",
    }.get(action["usage_limits.type"].text, "")
    name, text = action["name"].text, action["desc"].text
    return data.feature(name, text, limit, fields["to_hit_mod"].number, dice)

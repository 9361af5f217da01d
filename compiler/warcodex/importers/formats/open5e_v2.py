"""The creatures of Open5e's second API."""

from warcodex.importers import prose
from warcodex.importers.creature import ABILITIES, Attack, Creature, is_multiattack
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data


def recognises(record: Data) -> bool:
    return "ability_scores" in record and "hit_points" in record


def read(record: Data) -> Creature:
    # They come in alphabetical order, with legendary actions and reactions among them.
    actions = [a for a in record["actions"] if a["action_type"].text.upper() in ("ACTION", "")]
    actions.sort(key=lambda action: action["order_in_statblock"].number or 0)
    saves = record["saving_throws_all"] or record["saving_throws"]
    return Creature(
        armour=prose.read_armour(f"{record['armor_class'].text} ({record['armor_detail'].text})"),
        hit_points=data.hit_points(record["hit_points"], record["hit_dice"]),
        scores=data.scores(record["ability_scores"]),
        saves=data.saves({key: saves[name] for key, name in ABILITIES.items()}),
        challenge=record["challenge_rating"].text or record["challenge_rating_decimal"].text,
        xp=record["experience_points"].number,
        speeds=data.speeds(record["speed"]),
        attacks=[attack for action in actions if (attack := _attack(action))],
        has_multiattack=any(is_multiattack(action["name"].text) for action in actions),
    )


def _attack(action: Data) -> Attack | None:
    fields = action["attacks"].first
    dice = fields["damage_die_count"].text + fields["damage_die_type"].text.lower()
    if dice and (bonus := fields["damage_bonus"].number):
        dice += f"{bonus:+}"
    name, text = action["name"].text, action["desc"].text
    return prose.read_attack(name, text, fields["to_hit_mod"].number, dice)

"""The bestiaries of 5etools, whose numbers stand in tags such as `{@hit 3}`."""

import re

from warcodex.importers import prose
from warcodex.importers.creature import ABILITIES, Armour, Creature, Unusable, is_multiattack
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")


def recognises(record: Data) -> bool:
    return "_copy" in record or all(key in record for key in ("ac", "hp", "str"))


def read(record: Data, bestiary: list[Data]) -> Creature:
    record = _inherited(record, bestiary)
    actions = [(_plain(action["name"]), _plain(action["entries"])) for action in record["action"]]
    return Creature(
        armour=[armour for entry in record["ac"] for armour in _armour(entry)],
        hit_points=data.hit_points(record["hp.average"], record["hp.formula"])
        or prose.read_amount(record["hp.special"].text or record["hp"].text),
        scores=data.scores(record),
        saves=data.saves({key: record["save"][key] for key in ABILITIES}),
        challenge=record["cr.cr"].text or record["cr"].text,
        xp=record["cr.xp"].number,
        speeds=data.speeds(record["speed"]),
        attacks=[attack for action in actions if (attack := prose.read_attack(*action))],
        has_multiattack=any(is_multiattack(name) for name, _ in actions),
    )


def _inherited(record: Data, bestiary: list[Data]) -> Data:
    """The record, with what it copies from others in the same file."""
    left = [other for other in bestiary if other is not record]
    while copy := record["_copy"]:
        name = copy["name"].text
        base = next((other for other in left if _identity(other) == _identity(copy)), None)
        if base is None:
            raise Unusable(f"it is a copy of {name}, which is not in this file")
        changes = [change for key in ("action", "*", "_") for change in copy["_mod"][key]]
        if copy["_templates"] or copy["_trait"] or not all(map(_only_renames, changes)):
            raise Unusable(f"it is {name} with changes that only 5etools can apply")
        left.remove(base)
        record = Data(base.fields | record.fields | {"_copy": base["_copy"].value})
    return record


def _identity(record: Data) -> tuple[str, str]:
    return record["name"].text.lower(), record["source"].text.lower()


def _only_renames(change: Data) -> bool:
    return change["mode"].text == "replaceTxt" and not re.search(r"\d", change["with"].text)


def _armour(entry: Data) -> list[Armour]:
    if (ac := entry["ac"].number) is None:
        return prose.read_armour(_plain(entry["special"] or entry))
    words = [_plain(item) for item in [*entry["from"], *entry["condition"]]]
    return [prose.armour(ac, ", ".join(words))]


def _plain(entries: Data) -> str:
    text = " ".join(e.text or _plain(e["entries"] or e["items"] or e["entry"]) for e in entries)
    while _TAG.search(text):
        text = _TAG.sub(_untagged, text)
    return text.strip()


def _untagged(tag: re.Match[str]) -> str:
    words = tag[2].partition("|")[0]
    match tag[1]:
        case "atk" | "atkr":
            ways = [way for way in ("melee", "ranged") if way[0] in words]
            return f"{' or '.join(ways)} attack:"
        case "h":
            return "Hit: "
        case "recharge":
            return "(Recharge)"
    return words

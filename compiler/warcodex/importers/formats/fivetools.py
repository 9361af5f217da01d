"""The bestiaries of 5etools, whose numbers stand in tags such as `{@hit 3}`."""

import re

from warcodex.importers.creature import ABILITIES, SIZES, Armour, Creature, Feature, Unusable
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels
from warcodex.importers.prose.amounts import read_amount

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_TAG_NESTING = 4


def recognises(record: Data) -> bool:
    return "_copy" in record or all(key in record for key in ("ac", "hp", "str"))


def read(record: Data, bestiary: list[Data]) -> Creature:
    record = _inherited(record, bestiary)
    size = next((size for size in SIZES if size[0] == record["size"].first.text.lower()), "")
    return Creature(
        armour=[armour for entry in record["ac"] for armour in _armour(entry)],
        hit_points=data.hit_points(record["hp.average"], record["hp.formula"])
        or read_amount(record["hp.special"].text or record["hp"].text),
        scores=data.scores(record),
        saves=data.saves({key: record["save"][key] for key in ABILITIES}),
        challenge=record["cr.cr"].text or record["cr"].text,
        xp=record["cr.xp"].number,
        speeds=data.speeds(record["speed"]),
        size_and_type=f"{size} {record['type.type'].text or record['type'].text}",
        resistances=_defences(record, "resist"),
        immunities=_defences(record, "immune"),
        vulnerabilities=_defences(record, "vulnerable"),
        traits=[*_features(record["trait"]), *map(_spellcasting, record["spellcasting"])],
        actions=_features(record["action"]),
        bonus_actions=_features(record["bonus"]),
        reactions=_features(record["reaction"]),
        is_legendary=bool(record["legendary"]),
    )


def _features(entries: Data) -> list[Feature]:
    return [data.feature(_plain(it["name"]), _plain(it["entries"])) for it in entries]


def _defences(record: Data, key: str) -> str:
    return "; ".join(
        it.text or it["special"].text or f"{it[key].words} {it['note'].text or it['preNote'].text}"
        for it in record[key]
    )


def _spellcasting(casting: Data) -> Feature:
    lists = [("At will", casting["will"])]
    for period in ("daily", "rest", "restLong"):
        lists += [(f"{times}/day", casting[period][times]) for times in casting[period].fields]
    for level in map(Data, casting["spells"].fields.values()):
        label = f"({level['slots'].text} slots)" if level["slots"] else "At will"
        lists.append((label, level["spells"]))
    spells = " ".join(f"{label}: {_plain(names)}" for label, names in lists)
    return data.feature(_plain(casting["name"]), f"{_plain(casting['headerEntries'])} {spells}")


def _inherited(record: Data, bestiary: list[Data]) -> Data:
    """The record, with what it copies from others in the same file."""
    left = [other for other in bestiary if other is not record]
    while copy := record["_copy"]:
        name = copy["name"].text
        base = next((other for other in left if _identity(other) == _identity(copy)), None)
        if base is None:
            raise Unusable(f"it is a copy of {name}, which is not in this file")
        changes = [change for key in ("action", "trait", "*", "_") for change in copy["_mod"][key]]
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
        return labels.read_armour(_plain(entry["special"] or entry))
    words = [_plain(item) for item in [*entry["from"], *entry["condition"]]]
    return [labels.armour(ac, ", ".join(words))]


def _plain(entries: Data) -> str:
    text = " ".join(it.text or _named_entry(it) for it in entries)
    for _ in range(_TAG_NESTING):
        text = _TAG.sub(_untagged, text)
    return text.strip()


def _named_entry(entry: Data) -> str:
    name = entry["name"].text.rstrip(".")
    text = _plain(entry["entries"] or entry["items"] or entry["entry"])
    return f"{name}. {text}" if name else text


def _untagged(tag: re.Match[str]) -> str:
    words = tag[2].partition("|")[0]
    match tag[1]:
        case "atk" | "atkr":
            ways = [way for way in ("melee", "ranged") if way[0] in words]
            kind = (
                "Attack Roll" if tag[1] == "atkr" else "Spell Attack" if "s" in words else "Attack"
            )
            return f"{' or '.join(ways)} {kind}:"
        case "h":
            return "Hit: "
        case "recharge":
            return f"(Recharge {words or 6})"
        case "hit":
            return words if words[:1] in "+-" else f"+{words}"
        case "dc":
            return f"DC {words}"
        case "actSave":
            return f"{ABILITIES.get(words, words).capitalize()} Saving Throw:"
        case "actSaveFail":
            return "Failure:"
        case "actSaveSuccess":
            return "Success:"
    return words

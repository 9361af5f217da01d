"""The `.monster` files of Tetra-cube. They hold no totals, and unused fields keep stale values."""

import re
from functools import partial

from warcodex.importers import challenge
from warcodex.importers.creature import (
    ABILITIES,
    MOVES,
    Armour,
    Creature,
    Feature,
    Stat,
    Unusable,
    modifier,
)
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels
from warcodex.importers.prose.amounts import average, read_hit_points

_LIGHT = {
    "none": 10,
    "mage armor": 10,
    "padded armor": 11,
    "leather armor": 11,
    "studded leather": 12,
}
_MEDIUM = {
    "hide armor": 12,
    "chain shirt": 13,
    "scale mail": 14,
    "breastplate": 14,
    "half plate": 15,
}
_HEAVY = {"ring mail": 14, "chain mail": 16, "splint": 17, "plate": 18}
_TAG = re.compile(
    rf"\[ *(?P<ability>{'|'.join(ABILITIES)})? *"
    rf"(?:(?P<use>atk|save)|(?P<dice>\d{{0,3}}d\d{{1,3}}))?"
    r" *(?P<extra>[-+] ?\d{1,3})? *\]",
    re.I,
)


def recognises(record: Data) -> bool:
    return "strPoints" in record


def read(record: Data) -> Creature:
    scores = data.scores(Data({key: record[f"{key}Points"].value for key in ABILITIES}))
    if len(scores) < len(ABILITIES):
        raise Unusable("it lacks an ability score")
    modifiers = {key: modifier(score) for key, score in scores.items()}
    if (written := record["cr"].text) == "*":
        written, proficiency = record["customCr"].text.split(" (")[0], record["customProf"].number
    else:
        rating = challenge.rating_in(written)
        proficiency = None if rating is None else challenge.proficiency_for(rating)
    if proficiency is None:
        raise Unusable("it has no challenge rating, and so no proficiency bonus")

    def features(key: str) -> list[Feature]:
        name = record["shortName"].text or record["name"].text
        worked_out = partial(_worked_out, modifiers, proficiency)
        texts = [re.sub(r"(?i)\[mons?\]", lambda _: name, it["desc"].text) for it in record[key]]
        pairs = zip(record[key], texts, strict=True)
        return [data.feature(it["name"].text, _TAG.sub(worked_out, text)) for it, text in pairs]

    def defences(mark: str) -> str:
        listed = [*record["damagetypes"], *record["specialdamage"]]
        return "; ".join(it["name"].text for it in listed if it["type"].text == mark)

    dice = data.hit_dice(record["hitDice"], None, record["size"].text, scores)
    speeds = {move: record["speed" if move == "walk" else f"{move}Speed"].value for move in MOVES}
    return Creature(
        armour=_armour(record, modifiers["dex"]),
        hit_points=read_hit_points((record["hpText"] if record["customHP"] else dice).text),
        scores=scores,
        saves=data.named_saves(
            (key, Data(modifiers[key] + proficiency))
            for key in (save["name"].text for save in record["sthrows"])
            if key in modifiers
        ),
        challenge=written,
        speeds=data.speeds(record["speedDesc"] if record["customSpeed"] else Data(speeds)),
        size_and_type=f"{record['size'].text} {record['type'].text}",
        resistances=defences("r"),
        immunities=defences("i"),
        vulnerabilities=defences("v"),
        traits=features("abilities"),
        actions=features("actions"),
        bonus_actions=features("bonusActions"),
        reactions=features("reactions"),
        is_legendary=bool(record["isLegendary"] and record["legendaries"]),
    )


def _armour(record: Data, dexterity: int) -> list[Armour]:
    name = record["armorName"].text.lower()
    if name == "other":
        return labels.read_armour(record["otherArmorDesc"].text)
    totals = (
        {"natural armor": 10 + dexterity + (record["natArmorBonus"].number or 0)}
        | {suit: base + dexterity for suit, base in _LIGHT.items()}
        | {suit: base + min(dexterity, 2) for suit, base in _MEDIUM.items()}
        | _HEAVY
    )
    if name not in totals:
        return []
    shield = record["shieldBonus"].number or 0
    worn = "no armor" if name in ("none", "mage armor") else name
    return [Armour(Stat(totals[name] + shield, f"{worn}, shield" if shield else worn))]


def _worked_out(modifiers: dict[str, int], proficiency: int, tag: re.Match[str]) -> str:
    """`[STR ATK]` is `+4`, `[STR 2D6]` is `9 (2d6+2)`, and `[WIS SAVE]` is `12`."""
    bonus = modifiers.get((tag["ability"] or "").lower(), 0)
    bonus += int((tag["extra"] or "0").replace(" ", ""))
    if tag["dice"]:
        dice = tag["dice"].lower() + (f"{bonus:+}" if bonus else "")
        return f"{max(1, average(dice) or 0)} ({dice})"
    if (tag["use"] or "").lower() == "save":
        return str(8 + bonus + proficiency)
    return f"{bonus + (proficiency if tag['use'] else 0):+}" if tag["ability"] else tag[0]

"""NPCs on Roll20's sheet for the rules of 2014, as the VTT Enhancement Suite exports them."""

import re
from collections.abc import Iterator

from warcodex.importers.creature import ABILITIES, Creature, Feature, Unusable
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels


def recognises(record: Data) -> bool:
    return "attribs" in record


def read(record: Data) -> Creature:
    attributes = {it["name"].text: it for it in record["attribs"]}
    sheet = Data({name: it["current"].value for name, it in attributes.items()})
    if sheet["npc"].text != "1" or "npc_ac" not in sheet:
        raise Unusable("it is not an NPC on Roll20's sheet for the rules of 2014")
    # A save that the creature lacks can be stored as 0, with a flag that hides it.
    saves = [key for key in ABILITIES if sheet[f"npc_{key}_save_flag"].text != "0"]
    return Creature(
        armour=labels.read_armour(f"{sheet['npc_ac'].text} ({sheet['npc_actype'].text})"),
        hit_points=data.hit_points(attributes.get("hp", Data(None))["max"], sheet["npc_hpformula"]),
        scores=data.scores(sheet),
        saves=data.saves({key: sheet[f"npc_{key}_save"] for key in saves}),
        challenge=sheet["npc_challenge"].text,
        xp=sheet["npc_xp"].number,
        speeds=data.speeds(sheet["npc_speed"]),
        size_and_type=sheet["npc_type"].text,
        resistances=sheet["npc_resistances"].text,
        immunities=sheet["npc_immunities"].text,
        vulnerabilities=sheet["npc_vulnerabilities"].text,
        traits=_features(sheet, "npctrait"),
        actions=_features(sheet, "npcaction"),
        bonus_actions=_features(sheet, "npcbonusaction"),
        reactions=_features(sheet, "npcreaction"),
        is_legendary=bool(_features(sheet, "npcaction-l")),
    )


def _features(sheet: Data, section: str) -> list[Feature]:
    rows: dict[str, dict[str, object]] = {}
    for name, value in sheet.fields.items():
        if parts := re.fullmatch(f"repeating_{section}_([^_]+)_(.+)", name):
            rows.setdefault(parts[1], {})[parts[2]] = value
    return [data.feature(it["name"].text, " ".join(_text(it))) for it in map(Data, rows.values())]


def _text(row: Data) -> Iterator[str]:
    """The sheet keeps an attack in fields, which are put into the usual sentence."""
    if row["attack_flag"].text not in ("", "0"):
        amounts = [
            f"{row[f'attack_damage{n}'].text} {row[f'attack_damagetype{n}'].text} damage"
            for n in ("", "2")
            if row[f"attack_damage{n}"].text
        ]
        yield f"{row['attack_type'].text or 'Melee'} Attack: {row['attack_tohit'].text} to hit,"
        yield f"{row['attack_range'].text}. Hit: {' plus '.join(amounts)}."
    yield row["description"].text or row["desc"].text

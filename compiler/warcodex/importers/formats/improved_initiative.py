"""The stat blocks of Improved Initiative."""

from warcodex.importers.creature import ABILITIES, Creature, Feature
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels


def recognises(record: Data) -> bool:
    return "Abilities" in record and "HP" in record


def read(record: Data) -> Creature:
    scores = {key: record["Abilities"][key.capitalize()].value for key in ABILITIES}
    return Creature(
        armour=labels.read_armour(f"{record['AC.Value'].text} {record['AC.Notes'].text}"),
        hit_points=data.hit_points(record["HP.Value"], record["HP.Notes"]),
        scores=data.scores(Data(scores, "Abilities")),
        saves=data.named_saves((save["Name"].text, save["Modifier"]) for save in record["Saves"]),
        challenge=record["Challenge"].text,
        speeds=data.speeds(record["Speed"]),
        size_and_type=record["Type"].text,
        resistances=record["DamageResistances"].words,
        immunities=record["DamageImmunities"].words,
        vulnerabilities=record["DamageVulnerabilities"].words,
        traits=_features(record["Traits"]),
        actions=_features(record["Actions"]),
        bonus_actions=_features(record["BonusActions"]),
        reactions=_features(record["Reactions"]),
        is_legendary=bool(record["LegendaryActions"]),
    )


def _features(entries: Data) -> list[Feature]:
    return [data.feature(it["Name"].text, it["Content"].text, it["Usage"].text) for it in entries]

"""The creatures and bestiaries of CritterDB."""

from warcodex.importers.creature import ABILITIES, Creature, Stat, modifier
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels


def recognises(record: Data) -> bool:
    return "abilityScores" in record["stats"]


def read(record: Data) -> Creature:
    stats = record["stats"]
    scores = data.scores(stats["abilityScores"])
    dice = data.hit_dice(stats["numHitDie"], stats["hitDieSize"].number, stats["size"].text, scores)
    return Creature(
        armour=labels.read_armour(f"{stats['armorClass'].text} ({stats['armorType'].text})"),
        hit_points=data.hit_points(stats["hitPoints"], dice),
        scores=scores,
        saves=_saves(stats, scores),
        challenge=stats["challengeRating"].text,
        xp=stats["experiencePoints"].number,
        speeds=data.speeds(stats["speed"]),
        size_and_type=f"{stats['size'].text} {stats['race'].text}",
        resistances=stats["damageResistances"].words,
        immunities=stats["damageImmunities"].words,
        vulnerabilities=stats["damageVulnerabilities"].words,
        traits=data.features(stats["additionalAbilities"], text="description"),
        actions=data.features(stats["actions"], text="description"),
        reactions=data.features(stats["reactions"], text="description"),
        is_legendary=bool(stats["legendaryActions"]),
    )


def _saves(stats: Data, scores: dict[str, int]) -> dict[str, Stat]:
    saves = {}
    for save in stats["savingThrows"]:
        key, bonus = save["ability"].text[:3].lower(), save["value"].number
        if bonus is None and save["proficient"] and key in scores:
            bonus = modifier(scores[key]) + (stats["proficiencyBonus"].number or 0)
        if bonus is not None and key in ABILITIES:
            saves[key] = Stat(bonus, "its saving throw")
    return saves

"""The XML compendiums of Fight Club 5 and Game Master 5."""

import re
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from warcodex.diagnostics import Span, fault
from warcodex.importers.creature import ABILITIES, SIZES, Creature, Feature
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels
from warcodex.importers.prose.amounts import read_hit_points
from warcodex.importers.prose.spells import is_spellcasting, spell_level

Element = ElementTree.Element


def find(text: str, file: str) -> list[Element]:
    """Its monsters. With no DOCTYPE there can be no entities, and no reference to another file."""
    if re.search("<!(?:DOCTYPE|ENTITY)", text):
        message = "This XML has a DOCTYPE or entities, which are not read."
        raise fault("wrong-shape", message, Span(file), "Delete them, or export it again.")
    try:
        return list(ElementTree.fromstring(text.lstrip()).iter("monster"))
    except ElementTree.ParseError as error:
        line, column = error.position
        span = Span(file, line, column + 1, 1, tuple(text.lstrip().split("\n")))
        message = f"This is not valid XML: {ErrorString(error.code)}."
        raise fault("wrong-shape", message, span, "Mend it, or export it again.") from None


def words(element: Element, tag: str, joint: str = ", ") -> str:
    return joint.join("".join(it.itertext()).strip() for it in element.findall(tag))


def read(monster: Element) -> Creature:
    size = next((size for size in SIZES if size[0] == words(monster, "size")[:1].lower()), "")
    saves = re.findall(r"([a-z]{3})[a-z]* ?([-+] ?\d+)", words(monster, "save").lower())
    traits, actions = _features(monster, "trait"), _features(monster, "action")
    bonus_actions = [it for it in actions if "(bonus action)" in it.name.lower()]
    return Creature(
        armour=labels.read_armour(words(monster, "ac")),
        hit_points=read_hit_points(words(monster, "hp")),
        scores=data.scores(Data({key: words(monster, key) for key in ABILITIES})),
        saves=data.named_saves((key, Data(bonus)) for key, bonus in saves),
        challenge=words(monster, "cr"),
        speeds=labels.read_speeds(words(monster, "speed")),
        size_and_type=f"{size} {words(monster, 'type')}",
        resistances=words(monster, "resist"),
        immunities=words(monster, "immune"),
        vulnerabilities=words(monster, "vulnerable"),
        # Many compendiums name their book in a trait.
        traits=_with_spells(monster, [it for it in traits if it.name != "Source"]),
        actions=[it for it in actions if it not in bonus_actions],
        bonus_actions=bonus_actions,
        reactions=_features(monster, "reaction"),
        is_legendary=monster.find("legendary") is not None,
    )


def _features(monster: Element, tag: str) -> list[Feature]:
    features = []
    for element in monster.findall(tag):
        recharge = words(element, "recharge").upper()
        rest = "Recharges after a Rest" if recharge in ("SHORT", "LONG") else recharge
        limit = f"Recharge {recharge[1:]}" if re.fullmatch(r"D\d", recharge) else rest
        _, bonus, dice, *_ = *words(element, "attack", "|").split("|"), "", ""
        name, text = words(element, "name"), words(element, "text", " ")
        # `<attack>` is only a button for the app's dice, so it is used where there is no text.
        fields = (None, "") if text or not bonus else (Data(bonus, "attack").number, dice)
        features.append(data.feature(name, text, limit, *fields))
    return features


def _with_spells(monster: Element, traits: list[Feature]) -> list[Feature]:
    """The list of spells can stand apart from the trait. What the trait lists comes first."""
    slots = [count for count in words(monster, "slots").split(",") if count.strip()]
    listed = ""
    for name in words(monster, "spells").split(","):
        level = spell_level(name)
        count = slots[level - 1].strip() if level and level <= len(slots) else "0"
        listed += f" ({count} slots): {name}" if count != "0" else f" 1/day: {name}"
    last = next((it for it in reversed(traits) if is_spellcasting(it)), None)
    return [data.feature(it.name, it.text + listed) if it is last else it for it in traits]

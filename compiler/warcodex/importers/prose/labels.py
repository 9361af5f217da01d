"""What follows the labels at the top of a stat block: armour, speeds and damage types."""

import re

from warcodex.importers.creature import DAMAGE_TYPES, MOVES, WEAPON_TYPES, Armour, Stat
from warcodex.importers.prose.text import tidy

_CONDITIONAL_AC = re.compile(
    r"\b(?:while|when|if|against|versus|vs|form|prone|mage armou?r|barkskin|spell|w/"
    r"|with(?! (?:an? |its )?(?:\w+ )?shield(?! of)))\b",
    re.I,
)
_SHIELD_SPELL = 5
_TYPE = re.compile(rf"\b(?:{'|'.join(DAMAGE_TYPES)})\b")
_NONMAGICAL = re.compile(r"non-? ?magic|mundane|(?:n't|not) magical")
_CONDITION = re.compile(r"\b(?:from|that|while|when|except|against|with|by|made|dealt|if|in)\b|\(")
_PASSING = re.compile(r"\b(?:while|when|stoneskin|form|only)\b")
# What can stand beside the damage types, and adds nothing to them.
_FILLER = re.compile(
    r"\b(?:and|or|damage|none|blinded|charmed|deafened|exhaust(?:ion|ed)|frightened|grappled|prone"
    r"|incapacitated|invisible|paraly[sz]ed|petrified|poisoned|restrained|stunned|unconscious)\b"
    r"(?: ?\(+[^()]*\)+)?"
)


def read_armour(text: str) -> list[Armour]:
    """Each armour class in a line such as `12 (15 with mage armor)`."""
    text = tidy(text)
    if not re.match(r"\d{1,3}\b(?! ?(?:\+|plus))", text):
        return []
    found = re.findall(r"(?<![-+\w])(\d{1,3})\b((?:[-+]\d+|\D)*)", text)
    first, *others = [armour(int(ac), words) for ac, words in found]
    # A shield that is carried gives +2, so one that gives +5 is the spell.
    return [
        first,
        *(
            Armour(it.ac, True)
            if it.ac.value - first.ac.value == _SHIELD_SPELL and _is_only_shield(it.ac.source)
            else it
            for it in others
        ),
    ]


def _is_only_shield(words: str) -> bool:
    return bool(re.fullmatch(r"(?:with |using )?(?:an? |the |its )?shield", words, re.I))


def armour(ac: int, words: str) -> Armour:
    words = " ".join(re.sub(r"[()]", " ", tidy(words)).split()).strip(" ,;.")
    return Armour(Stat(ac, words), bool(_CONDITIONAL_AC.search(words)))


def read_speeds(text: str) -> dict[str, int]:
    speeds: dict[str, int] = {}
    # What is in brackets holds only in another form.
    text = re.sub(r"\([^()]*\)", "", text.lower())
    for move, feet in re.findall(rf"(?:({'|'.join(MOVES)})\w*(?: speed)?:? ?)?(\d{{1,4}})", text):
        speeds.setdefault(move or "walk", int(feet))
    return speeds


def read_defences(text: str) -> tuple[list[str], list[str]]:
    """Resistances or the like: those that an army can have, and the words of any others."""
    found, others = set[str](), list[str]()
    text = re.sub(r"\bb/p/s\b", ", ".join(WEAPON_TYPES), tidy(text).lower())
    for part in filter(None, (part.strip(" ,.") for part in text.split(";"))):
        types = _TYPE.findall(part)
        weapons = [type for type in types if type in WEAPON_TYPES]
        if _NONMAGICAL.search(part):
            found |= set(types) - set(weapons)
            if _PASSING.search(part):
                others.append(part)
                continue
            found |= {f"{type} from nonmagical attacks" for type in weapons or WEAPON_TYPES}
            if metal := re.search("silver|adamantine|cold iron", part):
                others.append(f"not against {metal[0]} weapons")
            continue
        rest = _FILLER.sub("", part)
        if condition := _CONDITION.search(rest):
            # It binds the type before it, or all of `bludgeoning, piercing and slashing`.
            before = _TYPE.findall(rest[: condition.start()])
            bound = weapons if before and before[-1] in weapons else before[-1:]
            found |= set(before) - set(bound)
            others.append(part[part.index(bound[0]) :] if bound else part)
        else:
            found |= set(types)
            if unknown := " ".join(re.findall(r"\w+", _TYPE.sub("", rest))):
                others.append(unknown)
    return sorted(each for each in found if each.partition(" ")[0] not in found - {each}), others

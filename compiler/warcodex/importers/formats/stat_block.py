"""A stat block in Markdown or plain text, with its parts in any order."""

import re
from dataclasses import replace

from warcodex.importers.creature import ABILITIES, Creature, Feature, Stat, modifier
from warcodex.importers.formats.stat_block_lines import ABILITY, Line
from warcodex.importers.prose import labels
from warcodex.importers.prose.amounts import read_hit_points
from warcodex.importers.prose.attacks import OPENING
from warcodex.importers.prose.multiattack import is_multiattack
from warcodex.importers.prose.specials import read_limit
from warcodex.source.scalars import number_in

_FEATURE = re.compile(r"([^\W\d][^.:(]{0,50}(?:\([^()]*\)? ?){0,2}) ?(?:[.:]| -) ?(.*)")
# What starts a sentence or a part of an action, and never the name of one.
_NOT_A_NAME = re.compile(
    r"(?:the|it|its|if|on|a|an|each|when|while|this|any|in|at|for|once|half|until|hit|miss|failure"
    r"|success|trigger|response|cantrips?|(?:first|second|subsequent) failures?|\w+ saving throw"
    r"|(?:melee|ranged)(?: or ranged)?(?: weapon| spell)? attack|attack roll|attack$)\b",
    re.I,
)
_SMALL_WORDS = {
    *("a", "an", "the", "and", "or"),
    *("at", "by", "for", "from", "in", "of", "on", "to", "with"),
}
_SPELL_LIST = re.compile(r"(?:cantrips?|at will|\d\w*[ /-]*(?:day|level))\b[^:.]*:", re.I)
_SCORE = re.compile(
    rf"\b({ABILITY})(?![a-z])|(\( ?[-+]? ?\d+ ?\))|([-+] ?\d+)|(\d+)|(saves?|saving)", re.I
)
_XP = re.compile(
    r"XP:? ?(?!0 or)(\d[\d,]*\d|\d)|(?<![\d/] )(?<![\d/,])(\d{1,3}(?:[, ]?\d{3})*) ?XP", re.I
)


def read(lines: list[Line]) -> Creature:
    head, prose = _split(lines)
    scores, saves, warnings = _abilities(head.get("scores", ""))
    stated = re.findall(
        r"\b([a-z]{3})[a-z]*[.:]? ?([-+] ?\d{1,2})\b", head.get("saves", "").lower()
    )
    saves |= {key: int(bonus.replace(" ", "")) for key, bonus in stated}
    challenge = head.get("challenge", "")
    xp = _XP.search(challenge.partition(" ")[2]) or _XP.match(f"XP {head.get('xp')}")
    sections = _sections(prose)
    return Creature(
        armour=labels.read_armour(head.get("ac", "")),
        hit_points=read_hit_points(head.get("hp", "")),
        scores=scores,
        saves={key: Stat(bonus, "its saving throw") for key, bonus in saves.items()},
        challenge=re.split(r"[(;]|, |(?<!/) (?!/)", challenge)[0].rstrip(".,"),
        xp=number_in(xp[1] or xp[2]) if xp else None,
        speeds=labels.read_speeds(head.get("speed", "")),
        size_and_type=head.get("size", ""),
        resistances=head.get("resistances", ""),
        immunities=head.get("immunities", ""),
        vulnerabilities=head.get("vulnerabilities", ""),
        traits=sections.get("trait", []),
        actions=sections.get("action", []),
        bonus_actions=sections.get("bonus", []),
        reactions=sections.get("re", []),
        is_legendary="legendary" in sections,
        warnings=warnings,
    )


def _split(lines: list[Line]) -> tuple[dict[str, str], list[Line]]:
    """What follows each label, and the lines of the traits and actions."""
    head: dict[str, str] = {}
    prose: list[Line] = []
    # The label that the line above belongs to.
    kind = ""
    for line in lines:
        value = head.get(kind, "")
        in_sentence = (
            not kind and bool(prose) and not _has_ended(prose[-1]) and not line.follows_gap
        )
        is_new = line.kind in ("scores", "list", "other") or line.kind not in head
        if kind not in ("", "size", "scores") and _goes_on(value, line):
            head[kind] = _joined(value, line.text)
        elif line.is_head and is_new and not (in_sentence and _could_be_prose(line)):
            kind = line.kind
            head[kind] = f"{head.get(kind, '')} {line.value}" if kind == "scores" else line.value
        else:
            kind = ""
            prose.append(line)
    return head, prose


def _could_be_prose(line: Line) -> bool:
    if line.kind == "scores":
        return not re.match(r"(?i)str\b", line.text)
    return not line.text[0].isupper() or (line.text.endswith(".") and line.kind != "speed")


def _goes_on(value: str, line: Line) -> bool:
    """Whether a line is the rest of a label's value."""
    if line.kind not in ("", "scores") or (
        line.kind and re.search(ABILITY, line.text, re.I) and value
    ):
        return False
    is_open = (
        not value
        or value.count("(") > value.count(")")
        or re.search(r"(?:[,;+-]| and| from)$", value)
    )
    if (
        not line.kind
        and _feature_at(line.text, "")
        and line.text[0].isupper()
        and not value.endswith(",")
    ):
        return False
    return bool(
        is_open or (re.match(r"[a-z]|\(\d*d\d", line.text) and not _feature_at(line.text, ""))
    )


def _has_ended(line: Line) -> bool:
    return bool(
        line.kind == "section" or line.level or re.search(r"(?<!\bft)[.!][\"”)]?$", line.text)
    )


def _joined(text: str, more: str) -> str:
    """A word that a PDF broke at the end of a line is made whole."""
    is_broken = re.search("[a-z]-$", text[-2:]) and more[:1].islower()
    return text[:-1] + more if is_broken else f"{text} {more}".strip()


def _abilities(text: str) -> tuple[dict[str, int], dict[str, int], list[str]]:
    """Each score goes to the first ability above it that has none, so any layout of them reads."""
    waiting, order, scores = list[str](), list[str](), dict[str, int]()
    signed: dict[str, list[int]] = {}
    last, row_of_saves = "", None
    for name, bracketed, sign, score, save in _SCORE.findall(text):
        if name and (key := name.replace(" ", "")[:3].lower()) not in order:
            order.append(key)
            waiting.append(key)
        elif save and len(scores) == len(ABILITIES):
            row_of_saves = signed[last := "saves"] = []
        elif score and waiting:
            scores[last := waiting.pop(0)] = int(score[:3])
        elif (bracketed or sign) and (last or waiting):
            number = int(re.sub(r"[ ()]", "", bracketed or sign)[:4])
            # Some games give modifiers alone.
            signed.setdefault(last if scores else waiting.pop(0), []).append(number)
    if not scores:
        return {}, {key: numbers[0] for key, numbers in signed.items()}, []
    if len(scores) < len(order):
        return {}, {}, ["Its ability scores do not match their headings, so none is used."]
    saves = {key: it[1] for key, it in signed.items() if len(it) == 2 and key in scores}
    if row_of_saves and len(row_of_saves) == len(order):
        saves = dict(zip(order, row_of_saves, strict=True))
    warnings = [
        f"Its {ABILITIES[key].capitalize()} of {score} is printed with {signed[key][0]:+}. "
        "The score is used."
        for key, score in scores.items()
        if len(signed.get(key, ())) == 1 and signed[key][0] != modifier(score)
    ]
    return scores, saves, warnings


def _sections(lines: list[Line]) -> dict[str, list[Feature]]:
    """The name and text of each paragraph, however its lines are wrapped, by its section."""
    sections: dict[str, list[Feature]] = {}
    features = sections["trait"] = []
    is_open = in_spells = False
    for place, line in enumerate(lines):
        if line.kind == "section" and (line.text[0].isupper() or not is_open):
            features, is_open, in_spells = sections.setdefault(line.value, []), False, False
            continue
        following = lines[place + 1].text if place + 1 < len(lines) else ""
        is_marked = bool(line.level or re.match(r"[\s>]*[*_]{2}", line.written))
        found = _feature_at(f"{line.text}." if line.level else line.text, following)
        is_attack = found and OPENING.match(f"{found.text} {following}".strip())
        may_start = not is_open or in_spells or is_marked or line.follows_gap
        if found and (may_start or is_attack or is_multiattack(found.name)):
            features.append(found)
            in_spells = False
        elif features:
            features[-1] = replace(features[-1], text=_joined(features[-1].text, line.text))
            in_spells = in_spells or bool(_SPELL_LIST.match(line.text))
        elif OPENING.match(line.text):
            features.append(Feature("", line.text))
        is_open = bool(features) and not _has_ended(line)

    # With no heading, or under the wrong one, an action still shows what it is.
    has_heading = "action" in sections
    for trait in list(sections["trait"]):
        is_action = is_multiattack(trait.name) or OPENING.match(trait.text)
        if is_action or (not has_heading and read_limit(trait.name)[0]):
            sections["trait"].remove(trait)
            sections.setdefault("action", []).append(trait)
    return sections


def _feature_at(text: str, following: str) -> Feature | None:
    """The trait or action that a line starts, if it looks like one."""
    if OPENING.match(text):
        return None
    # An attack needs no stop after its name, and can have it on a line of its own.
    opening = OPENING.search(f"{text} {following}")
    if opening and opening.start() <= len(text) + 1:
        name = text[: opening.start()].strip(" .:,;-")
        if _is_name(name, any_case=True):
            return Feature(name, text[opening.start() :])
    if multiattack := re.match(r"(?i)(multi-? ?attack(?: ?\([^()]*\))?)[ .:-]*(.*)", text):
        return Feature(multiattack[1], multiattack[2])
    parts = _FEATURE.match(text)
    if parts and _is_name(parts[1], any_case=False) and (parts[2] or following[:1].isupper()):
        return Feature(parts[1].strip(), parts[2])
    return None


def _is_name(text: str, any_case: bool) -> bool:
    bare = text.partition("(")[0].strip()
    words = [word for word in bare.split() if word not in _SMALL_WORDS]
    if not words or len(words) > 6 or re.search(r"[.:]", bare) or _NOT_A_NAME.match(bare):
        return False
    is_titled = all(not word[0].islower() for word in words)
    return is_titled or (len(words) <= 3 and (any_case or words[0][0].isupper()))

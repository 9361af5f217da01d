"""Stat blocks in Markdown or plain text, in the layouts of 2014 and 2024."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from warcodex.importers import prose
from warcodex.importers.creature import ABILITIES, Creature, Stat, is_multiattack
from warcodex.source.scalars import number_in

_AC = re.compile(r"(?:armou?r ?class|ac)(?![a-z])[ :.]*", re.I)
_HP = re.compile(r"(?:hit ?points|hp)(?![a-z])[ :.]*", re.I)
_SPEED = re.compile(r"speed(?![a-z])[ :.]*", re.I)
_SAVES = re.compile(r"(?:saving throws|saves)(?![a-z])[ :.]*", re.I)
_CHALLENGE = re.compile(r"(?:challenge(?: rating)?|cr)(?![a-z])[ :.]*", re.I)
_NEXT_LABEL = re.compile(r"[,;]? (?:initiative|hit points|hp|speed)\b.*", re.I)
_SIZE = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan) \w", re.I)
_ACTIONS = re.compile(r"(?:actions?|attacks):?", re.I)
_LATER_SECTION = re.compile(r"(?:(?:bonus|legendary|lair|mythic|villain) |re)actions?:?", re.I)
_FEATURE = re.compile(r"([^.:(]{1,60}(?:\([^)]*\))?) ?[.:] ?(.*)")
_DECORATION = re.compile(r"</?[a-z][^<>]*>|&nbsp;|::|\||^[\s>]*(?:#+|[-+•](?=\s))?")
_SIGNED = r"[-+] ?\d{1,2}"
_SCORE = rf"(\d{{1,2}})\b ?(?:\( ?[-+]? ?\d+ ?\)|{_SIGNED})?"


@dataclass(frozen=True)
class _Line:
    number: int
    written: str
    text: str

    @property
    def level(self) -> int:
        """Of a Markdown heading, or else 0."""
        bare = self.written.lstrip("> \t")
        return len(bare) - len(bare.lstrip("#"))


def find(text: str) -> Iterator[tuple[str, int, list[str]]]:
    """Each stat block: its name, the number of its first line, and its lines without markup."""
    lines = [
        _Line(number, written, prose.tidy(_DECORATION.sub(" ", written)))
        for number, written in enumerate(text.splitlines(), 1)
    ]
    # Rules, table borders and Homebrewery's braces and page breaks say nothing.
    lines = [line for line in lines if not re.fullmatch(r"[-:= }]*|(\{\{|\\).*", line.text)]
    anchors = [place for place in range(len(lines)) if _starts_a_block(lines, place)]
    starts = [_name_line(lines, anchor) for anchor in anchors]
    for anchor, start, end in zip(anchors, starts, [*starts[1:], len(lines)], strict=False):
        title, body = lines[start], []
        for line in lines[min(start + 1, anchor) : end]:
            is_section = _ACTIONS.fullmatch(line.text) or line.text.lower() == "traits"
            if 0 < line.level <= title.level and not is_section:
                break
            body.append(line.text)
        name = re.sub(r"^[\s>]*#*\s*|\s+#+\s*$", "", title.written).strip()
        name = re.sub(r"^(\*+|_+)(.+?)\1$", r"\2", name)
        yield "" if start == anchor else name, title.number, body


def _starts_a_block(lines: list[_Line], place: int) -> bool:
    """An armour class can also turn up at the start of a wrapped line, as that of a web does."""
    if not _AC.match(lines[place].text):
        return False
    follows_size = place > 0 and _SIZE.match(lines[place - 1].text)
    return bool(follows_size or any(_HP.match(line.text) for line in lines[place + 1 : place + 5]))


def _name_line(lines: list[_Line], anchor: int) -> int:
    """The line above that of size and type, or a heading. With no name, the anchor itself."""
    for place in range(anchor - 1, max(-1, anchor - 5), -1):
        line = lines[place]
        # `Huge Spider` can be a name, and `Huge beast, unaligned` cannot.
        if _SIZE.match(line.text) and ("," in line.text or (place and not line.level)):
            return place - 1 if place else anchor
        if line.level:
            return place
    return max(0, anchor - 1)


def read(lines: list[str]) -> Creature:
    end = next((n for n, line in enumerate(lines) if _LATER_SECTION.fullmatch(line)), len(lines))
    start = next((n for n, line in enumerate(lines[:end]) if _ACTIONS.fullmatch(line)), None)
    head = lines[:start]
    actions = list(_features(lines[0 if start is None else start + 1 : end]))
    scores, saves = _abilities(" ".join(head))
    for name, bonus in re.findall(
        rf"([a-z]{{3}})[a-z]* ?({_SIGNED})", _after(_SAVES, head).lower()
    ):
        saves[name] = bonus
    challenge = _after(_CHALLENGE, head)
    xp = re.search(r"XP ?(?!0 or)(\d[\d,]*\d|\d)|\((\d[\d, ]*?) ?XP", challenge, re.I)
    return Creature(
        armour=prose.read_armour(_after(_AC, head)),
        hit_points=prose.read_amount(_after(_HP, head)),
        scores=scores,
        saves={
            key: Stat(int(bonus.replace(" ", "")), "its saving throw")
            for key, bonus in saves.items()
        },
        challenge=re.split(r"[ (]", challenge)[0],
        xp=number_in(xp[1] or xp[2]) if xp else None,
        speeds=prose.read_speeds(_after(_SPEED, head)),
        attacks=[attack for action in actions if (attack := prose.read_attack(*action))],
        has_multiattack=any(is_multiattack(name) for name, _ in actions),
    )


def _after(label: re.Pattern[str], lines: list[str]) -> str:
    """What follows a label: on its line, or else on the next."""
    for line, following in pairwise([*lines, ""]):
        if match := label.match(line):
            return _NEXT_LABEL.sub("", line[match.end() :] or following)
    return ""


def _abilities(text: str) -> tuple[dict[str, int], dict[str, str]]:
    """Scores and saves, from six columns or from each ability followed by its own numbers."""
    # Small capitals come out of a PDF with a space after the first letter.
    names = [rf"\b{key[0]} ?{key[1:]}(?:{name[3:]})?" for key, name in ABILITIES.items()]
    scores, saves = {}, {}
    if columns := re.search(rf"{' '.join(names)}\D{{1,12}}{' ?'.join([_SCORE] * 6)}", text, re.I):
        scores = dict(zip(ABILITIES, map(int, columns.groups()), strict=True))
        if row := re.search(r"\bsaves?:?" + rf" ({_SIGNED})" * 6, text[columns.end() :], re.I):
            saves = dict(zip(ABILITIES, row.groups(), strict=True))
    elif not re.search(" ".join(names), text, re.I):
        for key, name in zip(ABILITIES, names, strict=True):
            if own := re.search(rf"{name}:? ?{_SCORE}(?: ({_SIGNED}))?", text, re.I):
                scores[key] = int(own[1])
                saves |= {key: own[2]} if own[2] else {}
    return scores, saves


def _features(lines: list[str]) -> Iterator[tuple[str, str]]:
    """The name and text of each paragraph, however its lines are wrapped."""
    name, text = "", ""
    for line, following in pairwise([*lines, ""]):
        is_heading = prose.ATTACK.match(following) and not line.endswith(".")
        feature = _FEATURE.match(f"{line}." if is_heading else line)
        if feature and not prose.ATTACK.match(line):
            is_attack = prose.ATTACK.match(f"{feature[2]} {following}".strip())
            is_titled = feature[1][0].isupper() and feature[1] != "Hit" and len(feature[1]) < 40
            if is_attack or is_multiattack(line) or (is_titled and text[-1:] in ("", ".")):
                yield name, text
                name, text = feature[1], feature[2]
                continue
        # A word that a PDF broke at the end of a line is made whole.
        text = text[:-1] + line if re.search("[a-z]-$", text[-2:]) else f"{text} {line}"
    yield name, text

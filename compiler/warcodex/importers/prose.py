"""Reads the phrases of a stat block, in the words of 2014 and of 2024."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from warcodex.importers.creature import DAMAGE_TYPES, MOVES, Armour, Attack, Stat
from warcodex.source.scalars import number_in

_SIGNS = str.maketrans({"−": "-", "–": "-", "‒": "-", "‑": "-", "*": None, "_": None})
_TERM = r"(?:\d{0,4}d\d{1,4}|\d{1,6})"
_DICE = rf"{_TERM}(?: ?[-+] ?{_TERM})*"
_TIMES = re.compile(r"(?<=[\d)])(?:[*_]| \* )(?=[\d(])")
_AMOUNTS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<printed>[\d,]+) ?(?:\( ?(?P<dice>{_DICE})? ?\))?",
        rf"(?P<printed>[\d,]+) (?P<dice>\d+d{_DICE})",
        rf"(?P<dice>\d*d{_DICE}) ?\( ?(?P<printed>\d+) ?\)",
        rf"\(? ?(?P<dice>{_DICE}) ?\)?(?P<printed>)",
    )
]

ATTACK = re.compile(
    r"(?P<ways>(?:melee|ranged)(?: ?(?:or|/) ?(?:melee|ranged))?) ?(?:weapon |spell )?"
    r"attack(?: roll)? ?(?::|\.?(?= ?[-+]\d))",
    re.I,
)
_BONUS = re.compile(r" ?([-+]? ?\d{1,3})(?![\dd])(?! ?(?:\+|plus) )")
# Some sources of the 2024 rules leave `Hit:` out, so the reach or range is all that precedes it.
_DISTANCE = r"(?:reach|range) [\d/ ]+(?:ft|feet)\.?(?:/\d+ ft\.?)?"
_HIT = re.compile(r"\bHit ?:|(?<=\. )Hit\b", re.I)
_BEFORE_HIT = re.compile(rf"{_DISTANCE}(?:,? or {_DISTANCE})?(?:, one [^.]*\.)?", re.I)
_DAMAGE = re.compile(
    rf"(?:(?P<printed>\d{{1,6}}) ?\( ?(?P<dice>{_DICE}) ?\)|(?P<bare>{_DICE}))"
    r"(?P<type>(?: ?(?!plus\b)[a-z]++,?){0,4}?) ?damage",
    re.I,
)
_OPENING = re.compile(r"(?:(?:the )?(?:target|creature) takes)?", re.I)
_ADDED = re.compile(r"(?:\bplus|\band|\+)(?: an (?:additional|extra))?$", re.I)
_EFFECT = re.compile(r"\band (?:the|if|it)\b|\bsav(?:e|ing)\b", re.I)
_CONDITION = re.compile(r"\(?(?:if|when|while|unless|against|on a|to|with|in|at|per)\b", re.I)
_AT_RANGE = re.compile(r"at range|ranged attack|thrown", re.I)
_CONDITIONAL_AC = re.compile(
    r"\b(?:while|when|if|against|versus|form|prone|mage armou?r|barkskin"
    r"|with(?! (?:an? |its )?(?:\w+ )?shield(?! of| spell)))\b",
    re.I,
)


@dataclass(frozen=True)
class _Part:
    """One amount of damage, such as `4 (1d6 + 1) piercing damage`."""

    value: int
    dice: str
    words: str
    type: str


def tidy(text: str) -> str:
    """One line, with no emphasis and one kind of minus sign."""
    return " ".join(_TIMES.sub("×", text).translate(_SIGNS).split())


def average(formula: str) -> int | None:
    """Of a sum of dice and numbers, rounded down as a stat block does."""
    formula = re.sub(r" ?([-+d]) ?", r"\1", tidy(formula).lower())
    formula = formula.replace("+-", "-").replace("--", "+").replace("++", "+")
    if not re.fullmatch(rf"[-+]?{_DICE}", formula):
        return None
    halves = 0
    for sign, count, sides in re.findall(r"([-+]?)(?=[\dd])(\d*)(?:d(\d+))?", formula):
        size = int(count or 1) * (int(sides) + 1 if sides else 2)
        halves += -size if sign == "-" else size
    return halves // 2


def read_amount(text: str) -> Stat | None:
    """Hit points or damage, written `11 (2d8 + 2)`, `11` or `2d8 + 2`, with nothing left over."""
    text = tidy(text)
    if not (amount := next(filter(None, (form.fullmatch(text) for form in _AMOUNTS)), None)):
        return None
    printed, dice = number_in(amount["printed"]), amount["dice"] or ""
    if dice and "d" not in dice.lower():
        return None
    if printed is not None:
        return Stat(printed, f"{printed} ({dice})" if dice else "", _misprint(printed, dice))
    mean = None if amount["printed"] else average(dice)
    return None if mean is None else Stat(mean, f"the average of {dice}")


def read_armour(text: str) -> list[Armour]:
    """Each armour class in a line such as `12 (15 with mage armor)`."""
    text = tidy(text)
    if not re.match(r"\d{1,3}\b(?! ?(?:\+|plus))", text):
        return []
    found = re.findall(r"(?<![-+\w])(\d{1,3})\b((?:[-+]\d+|\D)*)", text)
    return [armour(int(ac), words) for ac, words in found]


def armour(ac: int, words: str) -> Armour:
    words = " ".join(re.sub(r"[()]", " ", tidy(words)).split()).strip(" ,;")
    return Armour(Stat(ac, words), bool(_CONDITIONAL_AC.search(words)))


def read_speeds(text: str) -> dict[str, int]:
    speeds: dict[str, int] = {}
    # What is in brackets holds only in another form.
    text = re.sub(r"\(.*?\)", "", text.lower())
    for move, feet in re.findall(rf"(?:({'|'.join(MOVES)})\w* ?)?(\d{{1,4}})", text):
        speeds.setdefault(move or "walk", int(feet))
    return speeds


def read_attack(name: str, text: str, bonus: int | None = None, dice: str = "") -> Attack | None:
    """The attack that an action describes, if it is one.

    `bonus` and `dice` are what the file's own fields say of it. They are often wrong, so they are
    believed only where there is no text at all.
    """
    name, text = " ".join(name.split()).rstrip(".") or "Its attack", tidy(text)
    if not text and bonus is not None and (mean := average(dice)) is not None:
        warning = f"{name} has no text, so it is taken to be a melee attack."
        return Attack(name, Stat(bonus, name), Stat(mean, f"{name}: {dice}", (warning,)))
    if not (opening := ATTACK.search(text)):
        if re.search(r"\d to hit, |attack roll:", text, re.I):
            return Attack(name, problem="says neither melee nor ranged")
        return None
    text, ways = text[opening.end() :], opening["ways"].lower()
    if not (written := _BONUS.match(text)):
        return Attack(name, problem="has no number to hit")
    to_hit = int(written[1].replace(" ", ""))
    hit = _HIT.search(text) or _BEFORE_HIT.search(text)
    sentence = re.split(r"\.(?: |$)", text[hit.end() :], maxsplit=1)[0] if hit else ""
    melee, ranged = _hit(sentence)
    if not melee:
        return Attack(name, problem="has no plain damage on a hit")

    bonus_warnings = damage_warnings = tuple[str, ...]()
    if bonus not in (None, to_hit):
        bonus_warnings = (_disagreement(name, f"{to_hit:+} to hit", f"{bonus:+}"),)
    if dice and _spelling(dice) not in (_spelling(melee[0].dice), _spelling(ranged[0].dice)):
        damage_warnings = (_disagreement(name, f"{melee[0].dice} damage", dice),)
    return Attack(
        name,
        Stat(to_hit, name, bonus_warnings),
        _total(name, melee, damage_warnings) if "melee" in ways else None,
        _total(name, ranged, damage_warnings) if "ranged" in ways else None,
        melee[0].type,
    )


def _hit(sentence: str) -> tuple[list[_Part], list[_Part]]:
    """The damage that every hit deals: in melee, and at range."""
    clauses = list(_clauses(sentence))
    if not clauses or not _OPENING.fullmatch(clauses[0][0]):
        return [], []
    first = thrown = clauses[0][1]
    extras, is_alternative = [], False
    for before, part, after in clauses[1:]:
        if _EFFECT.search(before):
            break
        if not _ADDED.search(before):
            is_alternative = True
            thrown = part if _AT_RANGE.search(after) else thrown
        # In `A, or B plus C` the C goes with B. In `A, or B with two hands, plus C` it is for both.
        elif not (is_alternative and _ADDED.fullmatch(before)) and not _CONDITION.match(after):
            extras.append(part)
    return [first, *extras], [thrown, *extras]


def _clauses(sentence: str) -> Iterator[tuple[str, _Part, str]]:
    """Each amount of damage, with the words before and after it."""
    matches = list(_DAMAGE.finditer(sentence))
    starts = [0, *(match.end() for match in matches)]
    ends = [*(match.start() for match in matches), len(sentence)]
    gaps = [sentence[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    for match, before, after in zip(matches, gaps, gaps[1:], strict=False):
        dice = words = match["dice"] or match["bare"]
        if match["printed"]:
            value, words = int(match["printed"]), f"{match['printed']} ({dice})"
        else:
            value = max(average(dice) or 0, 1 if "d" in dice else 0)
        type = next((type for type in DAMAGE_TYPES if type in match["type"].lower()), "")
        yield before, _Part(value, dice, words, type), after


def _total(name: str, parts: list[_Part], warnings: tuple[str, ...]) -> Stat:
    for part in parts:
        warnings += _misprint(part.value, part.dice)
    words = " plus ".join(part.words for part in parts)
    return Stat(sum(part.value for part in parts), f"{name}: {words}", warnings)


def _misprint(printed: int, dice: str) -> tuple[str, ...]:
    mean = average(dice)
    if mean is None or printed in (mean, max(mean, 1)):
        return ()
    return (f"{dice} averages {mean}, but the printed {printed} is used.",)


def _spelling(dice: str) -> str:
    return tidy(dice).lower().replace(" ", "").removesuffix("+0").removesuffix("d1")


def _disagreement(name: str, text: str, field: str) -> str:
    return f"The text of {name} says {text}, and its fields disagree ({field}). The text is used."

"""Dice, hit points and amounts of damage."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from warcodex.importers.creature import DAMAGE_TYPES, Stat
from warcodex.importers.prose.text import tidy
from warcodex.source.scalars import number_in

_TERM = r"(?:\d{0,4}d\d{1,4}|\d{1,6})"
_SUM = rf"{_TERM}(?: ?[-+]{{1,2}} ?-?{_TERM}){{0,9}}"
# In a sentence, `1d6 + 3 (1d6) fire` is two amounts.
_DICE = rf"\d{{0,4}}d\d{{1,4}}(?: ?[-+] ?{_TERM}\b(?! ?\( ?\d*d\d)){{0,9}}"
_AMOUNTS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<printed>[\d,]+) ?(?:[(\[] ?(?P<dice>{_SUM})? ?[)\]])?",
        rf"(?P<printed>\d+(?:,\d{{3}})*)[,;:]? (?P<dice>(?=\d*d){_SUM})",
        rf"(?P<dice>{_SUM}) ?\( ?(?P<printed>\d+) ?\)",
        rf"\(? ?(?P<dice>{_SUM}) ?\)?(?P<printed>)",
    )
]
_TYPE = "|".join(DAMAGE_TYPES)
_DAMAGE = re.compile(
    rf"(?<![\w/])(?<!DC )(?:"
    rf"(?P<printed>\d{{1,6}}) ?(?:[(\[] ?(?P<dice>(?=\w{{0,4}} ?d ?\d)[^()\[\]]{{2,40}}|\d+)[)\]]"
    rf"| (?P<loose>{_DICE}))"
    rf"|[(\[]? ?(?P<bare>{_DICE})(?: ?[)\]])?(?: ?\((?P<mean>\d+)\))?"
    rf"|(?P<flat>\d{{1,6}})(?= (?:points? of |magical )?(?:{_TYPE}|damage|dmg)\b))"
    rf"(?P<type>(?:,? (?:(?:points? )?of |(?:non)?magical |or )?(?:{_TYPE})\b){{0,9}})"
    rf"(?P<word>(?: (?!(?:plus|and|or|if|from|to)\b)[a-z]+){{0,2}}? ?(?:damage|dmg)\b)?",
    re.I,
)
_ADDED = re.compile(
    r"(?:\bplus|\band|\+|&|\bas well as|^,|\band (?:the target |it )?(?:also )?(?:takes|suffers)|^)"
    r"(?: an (?:additional|extra))?$",
    re.I,
)
_EFFECT = re.compile(r"\band (?:the|if|it)\b(?!.* takes)|\bsav(?:e|ing)\b|\bDC\b|\bmust\b", re.I)
_CONDITION = re.compile(
    r"[,(]? ?(?:if|when|while|unless|against|vs|on a|to (?!the target)|with\b|in\b|at\b|per\b"
    r"|for e|each\b|every\b|ongoing|\((?:if|when|two|versatile))",
    re.I,
)
_AT_RANGE = re.compile(r"at range|ranged attack|thrown", re.I)


@dataclass(frozen=True)
class Damage:
    """One amount in a sentence, such as `4 (1d6 + 1) piercing damage`, and the words around it."""

    value: int
    dice: str
    words: str
    type: str
    before: str
    after: str


def average(formula: str) -> int | None:
    """Of a sum of dice and numbers, rounded down as a stat block does."""
    formula = re.sub(r" ?([-+d]) ?", r"\1", tidy(formula).lower())
    formula = formula.replace("+-", "-").replace("--", "+").replace("++", "+")
    if not re.fullmatch(rf"[-+]?{_SUM}", formula):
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


def read_hit_points(text: str) -> Stat | None:
    """As `read_amount`, but a remark after the figure is put to the GM. A sum is no figure."""
    text = tidy(text).strip(" .,;")
    if amount := read_amount(text):
        return amount
    parts = re.fullmatch(r"([\d,]+(?: ?\([^()]*d\d[^()]*\))?)(?=[ ,;(])[ ,;]*(.+)", text)
    if not parts or re.match(r"[-+×x/\d]|plus|times|per\b", parts[2]):
        return None
    amount = read_amount(parts[1]) or read_amount(parts[1].partition("(")[0])
    warning = f"Its hit points are given as {text[:80]}, of which only the first figure is used."
    return amount and Stat(amount.value, amount.source, (*amount.warnings, warning))


def damages_in(sentence: str) -> list[Damage]:
    """Dice count as damage unless other words follow them, as in `1d4 hours`."""
    matches = [
        match
        for match in _DAMAGE.finditer(sentence)
        if match["type"]
        or match["word"]
        or re.match(r" ?(?:$|[.,;+]|plus|and|or)", sentence[match.end() :])
    ]
    starts = [0, *(match.end() for match in matches)]
    ends = [*(match.start() for match in matches), len(sentence)]
    gaps = [sentence[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    return [_damage(*each) for each in zip(matches, gaps, gaps[1:], strict=False)]


def _damage(match: re.Match[str], before: str, after: str) -> Damage:
    dice = words = (match["dice"] or match["loose"] or match["bare"] or match["flat"]).strip()
    if printed := match["printed"] or match["mean"]:
        value, words = int(printed), f"{printed} ({dice})"
    else:
        value = max(average(dice) or 0, 0 if match["flat"] else 1)
    type = re.search(_TYPE, match[0].lower())
    return Damage(value, dice, words, type[0] if type else "", before, after)


def always_dealt(damages: list[Damage], at_range: bool = False) -> Iterator[Damage]:
    """The first amount, and those that are added to it with no condition."""
    first, *others = damages
    thrown = (it for it in others if not _ADDED.search(it.before) and _AT_RANGE.search(it.after))
    yield next(thrown, first) if at_range else first
    is_alternative = False
    for damage in others:
        if _EFFECT.search(damage.before) or re.search(r"\bif\b.* takes", damage.before):
            return
        if not _ADDED.search(damage.before):
            is_alternative = True
        # In `A, or B plus C` the C goes with B. In `A, or B with two hands, plus C` it is for both.
        elif not (is_alternative and _ADDED.fullmatch(damage.before)) and not _is_conditional(
            damage
        ):
            yield damage


def _is_conditional(damage: Damage) -> bool:
    return bool(_CONDITION.match(damage.after)) and not damage.after.startswith("on a fail")


def total(name: str, damages: Iterable[Damage], warnings: tuple[str, ...] = ()) -> Stat:
    parts = list(damages)
    for part in parts:
        warnings += _misprint(part.value, part.dice)
    words = " plus ".join(part.words for part in parts)
    return Stat(sum(part.value for part in parts), f"{name}: {words}", warnings)


def _misprint(printed: int, dice: str) -> tuple[str, ...]:
    mean = average(dice)
    if mean is None or printed in (mean, max(mean, 1)):
        return ()
    return (f"{dice} averages {mean}, but the printed {printed} is used.",)

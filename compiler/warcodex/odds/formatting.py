"""Chances as a reader wants them: percentages, a mean, and few enough bars to take in."""

import re
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import count
from math import gcd

# Values as they are spelt in a report, such as `4`, `41+` or `true`.
Chances = Mapping[str, Fraction]

_NUMBER = re.compile(r"-?\d{1,15}\+?")
# The numbers this rare at either end share one bar.
_RARE = Fraction(1, 2000)
_MOST_FILLED = 2_000


def percent(chance: Fraction) -> str:
    """Only what is certain or impossible may look so."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance < _RARE:
        return "<0.1%"
    return ">99.9%" if chance >= 1 - _RARE else f"{float(chance):.1%}"


def is_numeric(chances: Chances) -> bool:
    return bool(chances) and all(map(_NUMBER.fullmatch, chances))


def mean(chances: Chances) -> str:
    """Of the rolls that have a result. A long tail makes it a lower bound."""
    total = sum(chances.values())
    average = sum(_number(word) * chance for word, chance in chances.items()) / total
    tail = sum(chance for word, chance in chances.items() if word.endswith("+"))
    return f"{float(average):,.1f}{' or more' if tail >= _RARE * total else ''}"


def bars(chances: Chances, most: int) -> dict[str, Fraction]:
    """At most about this many labels and chances. Numbers are grouped, and words cut short."""
    if is_numeric(chances):
        return _grouped(chances, most)
    if len(chances) <= most:
        return dict(chances)
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)
    rest = sum((chances[word] for word in likeliest[most:]), Fraction(0))
    return {**{word: chances[word] for word in likeliest[:most]}, "anything else": rest}


def evenly_spaced(chances: Chances) -> Chances:
    """With the numbers that cannot come up filled in, so that a plot shows the gaps."""
    if not is_numeric(chances) or len(chances) < 3:
        return chances
    words = {_number(word): word for word in chances}
    low, high = min(words), max(words)
    step = gcd(*(number - low for number in words)) or 1
    if (high - low) // step > _MOST_FILLED:
        return chances
    filled = (words.get(number, str(number)) for number in range(low, high + 1, step))
    return {word: chances.get(word, Fraction(0)) for word in filled}


def truths(name: str, outputs: Mapping[str, Chances]) -> dict[str, Fraction]:
    """For an output that lists units, the chance that each is in it."""
    return {
        other.removeprefix(f"{name}."): chances.get("true", Fraction(0))
        for other, chances in outputs.items()
        if other.startswith(f"{name}.")
    }


def _grouped(chances: Chances, most: int) -> dict[str, Fraction]:
    words = sorted(chances, key=_number)
    if len(words) <= most // 2:
        return dict(chances)
    usual = [word for word in words if chances[word] >= _RARE] or words
    low = _number(words[max(words.index(usual[0]) - 1, 0)])
    high = _number(words[min(words.index(usual[-1]) + 1, len(words) - 1)])
    numbers = {min(max(_number(word), low), high) for word in words}
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(w for w in widths if len({number // w for number in numbers}) <= most)

    groups: dict[int, list[str]] = defaultdict(list)
    for word in words:
        groups[min(max(_number(word), low), high) // width].append(word)
    return {
        _span(group[0], group[-1]): sum((chances[word] for word in group), Fraction(0))
        for group in groups.values()
    }


def _span(first: str, last: str) -> str:
    if first == last:
        return first
    return f"{first}+" if last.endswith("+") else f"{first} to {last}"


def _number(word: str) -> int:
    return int(word.removesuffix("+"))

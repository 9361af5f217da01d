"""Where the marks of each plot go. Places are percentages of its frame, from the top left."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from warcodex.odds.formatting import Chances, bars, evenly_spaced, is_numeric, percent
from warcodex.odds.report import Briefing

# How many letters fit along the narrowest plot.
_LETTERS = 44
# How many columns leave room over each for a figure such as 22.4%.
_ROOMY = 6


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    label: str
    chance: str = ""
    # The chance in few enough letters to stand over a column.
    figure: str = ""


@dataclass(frozen=True)
class Plot:
    # The ticks of the two axes.
    across: list[Mark]
    up: list[Mark]
    # The marks of each line, by its name. Columns are one line with no name.
    lines: dict[str, list[Mark]]


def columns(chances: Chances, most: int) -> Plot:
    """A column for each value, or for each group of values."""
    heights = bars(evenly_spaced(chances), most)
    step = next(n for n in (1, 2, 5, 10, 25) if max(heights.values()) * 100 <= 4 * n)
    top = step * ceil(max(heights.values()) * 100 / step)
    marks = [
        Mark(
            _middle(place, len(heights)),
            _y(chance, top),
            label or "empty",
            percent(chance),
            _figure(chance, is_crowded=len(heights) > _ROOMY),
        )
        for place, (label, chance) in enumerate(heights.items())
    ]
    ticks = [Mark(mark.x, 100, mark.label.replace(" to ", "–")) for mark in marks]
    room = _LETTERS // (1 + max(len(tick.label) for tick in ticks)) or 1
    return Plot(ticks[:: ceil(len(ticks) / room)], _scale(top, step), {"": marks})


def trend(briefing: Briefing) -> Plot:
    """A line for each winner, over the steps. Numbers are placed to scale."""
    labels = [" / ".join(values) for values, _ in briefing.steps]
    xs = [_middle(place, len(labels)) for place in range(len(labels))]
    firsts = [values[0] for values, _ in briefing.steps]
    if len(set(firsts)) > 1 and is_numeric(dict.fromkeys(firsts, Fraction(0))):
        numbers = [int(first.removesuffix("+")) for first in firsts]
        low, width = min(numbers), max(numbers) - min(numbers) or 1
        xs = [round(4 + 92 * (number - low) / width, 2) for number in numbers]
    steps = sorted(zip(xs, labels, briefing.steps, strict=True), key=lambda step: step[0])

    lines = {}
    for winner in briefing.winners:
        chances = [odds.outputs["winner"].get(winner, Fraction(0)) for _, _, (_, odds) in steps]
        lines[winner] = [
            Mark(x, _y(chance, 100), label, percent(chance))
            for (x, label, _), chance in zip(steps, chances, strict=True)
        ]
    ticks: list[Mark] = []
    for x, label, _ in steps:
        if not ticks or x - ticks[-1].x >= 2 * len(label):
            ticks.append(Mark(x, 100, label))
    return Plot(ticks, _scale(100, 25), lines)


def _figure(chance: Fraction, is_crowded: bool) -> str:
    """Among many columns it is a whole number, and the scale supplies the per cent sign."""
    if not chance:
        return ""
    if not is_crowded:
        return percent(chance)
    whole = floor(chance * 100 + Fraction(1, 2))
    return "<1" if whole == 0 else ">99" if whole == 100 and chance < 1 else str(whole)


def _middle(place: int, places: int) -> float:
    return round(100 * (place + 0.5) / places, 2)


def _y(chance: Fraction, top: int) -> float:
    return round(100 - float(chance) * 100 * 100 / top, 2)


def _scale(top: int, step: int) -> list[Mark]:
    return [Mark(0, _y(Fraction(n, 100), top), f"{n}%") for n in range(0, top + 1, step)]

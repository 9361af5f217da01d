"""What looks a row up: a word or a range of numbers. No number may have two rows, or none."""

import re
from dataclasses import dataclass
from itertools import pairwise

from warcodex import limits
from warcodex.diagnostics import Faults, Span, fault, quoted
from warcodex.model import types as t
from warcodex.source import scalars
from warcodex.source.nodes import Block, Scalar

_RANGE = re.compile(
    r"(?P<low>[-−]?\d{1,13})\s*(?:(?:[-–—]|to)\s*(?P<high>[-−]?\d{1,13})|(?P<up>\+|or more))"
    r"|(?P<top>[-−]?\d{1,13})\s+or less"
)


@dataclass(frozen=True)
class Key:
    """What looks a row up: a word, or the numbers from `low` to `high`."""

    text: str
    span: Span
    low: int | None = None
    high: int | None = None


def chart_keys(rows: list[Block], name: str, declared: t.Type | None) -> tuple[list[Key], bool]:
    for row in rows:
        if name not in row:
            raise fault("missing", f"This row has no `{name}`, which is its key.", row.span)
    written = [Key(scalars.read_words(row[name]), row[name].span) for row in rows]
    by_number = declared == t.NUMBER if declared else _range(written[0]) is not None
    return ([_required_range(key) for key in written] if by_number else written), by_number


def table_keys(spec: Block, rows: list[Block], name: Scalar) -> tuple[list[Key], tuple[int, int]]:
    """Rows with a `roll` divide the dice among them. The others follow, and make the die larger."""
    written = re.fullmatch(r"(\d*)d(\d+)", spec.scalar("roll").text.lower())
    dice = (int(written[1] or 1), int(written[2])) if written else (1, 0)
    keys, top = [], dice[1]
    for row in rows:
        if "roll" in row:
            keys.append(_rolled(row, dice, name))
            continue
        if dice[0] > 1:
            raise fault("missing", "With several dice, each row needs a `roll`.", row.span)
        weight = scalars.read_number(row["weight"]) if "weight" in row else 1
        if weight < 1 or top + weight > limits.DIE_SIDES:
            message = f"A weight is at least 1, and all add up to at most {limits.DIE_SIDES:,}."
            raise fault("bad-value", message, row.span)
        keys.append(_ranged(row.span, top + 1, top + weight))
        top += weight
    return keys, (dice[0], top)


def _rolled(row: Block, dice: tuple[int, int], table: Scalar) -> Key:
    if not dice[1]:
        help = "Add a line such as `roll: d20` above `rows`."
        raise fault("missing", f"`{table.text}` does not say what is rolled.", table.span, help)
    if "weight" in row:
        raise fault("unknown-key", "A row has a `roll` or a `weight`, not both.", row.span)
    text = scalars.read_words(row["roll"])
    if dice == (1, 100):
        text = re.sub(r"\b00\b", "100", text)
    return _within(_required_range(Key(text, row["roll"].span)), dice)


def _range(key: Key) -> Key | None:
    if (number := scalars.number_in(key.text)) is not None:
        return _ranged(key.span, number, number)
    if not (match := _RANGE.fullmatch(key.text)):
        return None
    low, high = match["low"], match["high"] or match["top"]
    return _ranged(key.span, scalars.number_in(low or ""), scalars.number_in(high or ""))


def _required_range(key: Key) -> Key:
    ranged = _range(key)
    if not ranged or (
        ranged.low is not None and ranged.high is not None and ranged.low > ranged.high
    ):
        help = "Write one such as `7`, `1-5`, `19+` or `15 or less`."
        raise fault("wrong-type", f"{quoted(key.text)} is not a number or a range.", key.span, help)
    return ranged


def _ranged(span: Span, low: int | None, high: int | None) -> Key:
    if low is None:
        text = f"{high} or less"
    elif high is None:
        text = f"{low}+"
    else:
        text = str(low) if low == high else f"{low}–{high}" if low >= 0 else f"{low} to {high}"
    return Key(text, span, low, high)


def _within(key: Key, dice: tuple[int, int]) -> Key:
    """A table's row, with an open end closed at what the dice can show."""
    least, most = dice[0], dice[0] * dice[1]
    low, high = least if key.low is None else key.low, most if key.high is None else key.high
    if not least <= low <= high <= most:
        raise fault("bad-value", f"The dice show only {least} to {most}.", key.span)
    return _ranged(key.span, low, high)


def check_keys(keys: list[Key], by_number: bool, dice: tuple[int, int] | None) -> None:
    faults = Faults()
    if not by_number:
        seen = set()
        for key in keys:
            if key.text.lower() in seen:
                faults.add(fault("duplicate", f"{quoted(key.text)} has two rows.", key.span))
            seen.add(key.text.lower())
    else:
        ordered = sorted(keys, key=lambda key: (key.low is not None, key.low))
        if dice:
            # Rows just outside what the dice can show, so that a gap at either end is found.
            under, over = dice[0] - 1, dice[0] * dice[1] + 1
            ordered = [_ranged(ordered[0].span, under, under), *ordered]
            ordered.append(_ranged(ordered[-1].span, over, over))
        for before, after in pairwise(ordered):
            if before.high is None or after.low is None or after.low <= before.high:
                faults.add(fault("overlap", f"{after.text} overlaps {before.text}.", after.span))
            elif after.low > before.high + 1:
                gap = _ranged(after.span, before.high + 1, after.low - 1)
                faults.add(fault("gap", f"No row covers {gap.text}.", after.span))
    faults.stop_if_any()

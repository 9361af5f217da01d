"""What looks a row up: a word or a range of numbers. No number may have two rows, or none."""

import re
from dataclasses import dataclass
from itertools import pairwise

from warcodex import limits
from warcodex.diagnostics import Faults, Span, fault, quoted
from warcodex.language.dice import read_dice
from warcodex.model import types as t
from warcodex.model.dice import Notation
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


def table_keys(
    spec: Block, rows: list[Block], name: Scalar, modifiers: range
) -> tuple[list[Key], Notation]:
    """Rows with a `roll` divide the dice among them. The others follow, and make the die larger."""
    dice = _table_dice(spec.scalar("roll")) if "roll" in spec else Notation(1, 0)
    if dice.digits > 1 and _are_for_one_die(rows, dice):
        dice = Notation(dice.number, int("6" * dice.digits))
    if dice.digits > 1 and dice.number > 1:
        message, help = "A table is rolled with only one of these.", "Leave out the number of dice."
        raise fault("bad-value", message, spec["roll"].span, help)
    keys, top = [], dice.sides
    for row in rows:
        if "roll" in row:
            keys.append(_rolled(row, dice, name, modifiers))
            continue
        if dice != Notation(1, dice.sides):
            raise fault("missing", f"With {dice}, each row needs a `roll`.", row.span)
        weight = scalars.read_number(row["weight"]) if "weight" in row else 1
        if weight < 1 or top + weight > limits.DIE_SIDES:
            message = f"A weight is at least 1, and all add up to at most {limits.DIE_SIDES:,}."
            raise fault("bad-value", message, row.span)
        keys.append(_ranged(row.span, top + 1, top + weight))
        top += weight
    return keys, dice._replace(sides=top)


def _table_dice(written: Scalar) -> Notation:
    if large := re.fullmatch(r"([1-9]\d?)?d\((666?)\)", written.text):
        return Notation(int(large[1] or 1), int(large[2]))
    dice = read_dice(written.text, written.span)
    if dice.number == 0 or dice.least == dice.most == 0:
        raise fault("bad-value", "This rolls no dice.", written.span, "Write `d20` or `2d6`.")
    if dice.number > _most_dice(dice):
        message = f"{dice} can fall in too many ways for a table."
        help = "Roll the dice in a procedure, and look their total up in a chart."
        raise fault("limit", message, written.span, help)
    return dice if dice.number > 1 else dice._replace(keep=None)


def _are_for_one_die(rows: list[Block], dice: Notation) -> bool:
    """Rows that name numbers below 11 can only mean a die with 66 sides."""
    keys = [_range(Key(row.scalar("roll").text, row.span)) for row in rows if "roll" in row]
    ends = [end for key in keys if key for end in (key.low, key.high) if end is not None]
    return min(ends, default=0) < dice.least


def _most_dice(dice: Notation) -> int:
    """Roll20 needs the exact chance of every row."""
    if dice._replace(digits=1).is_plain:
        return 99
    if dice.sides > 100:
        return 0
    return (2 if dice.sides <= 20 else 1) if dice.explodes else max(2, 40 // dice.sides)


def _rolled(row: Block, dice: Notation, table: Scalar, modifiers: range) -> Key:
    if not dice.sides:
        help = "Add a line such as `roll: d20` above `rows`."
        raise fault("missing", f"`{table.text}` does not say what is rolled.", table.span, help)
    if "weight" in row:
        raise fault("unknown-key", "A row has a `roll` or a `weight`, not both.", row.span)
    text = scalars.read_words(row["roll"])
    if dice == Notation(1, 100):
        text = re.sub(r"\b00\b", "100", text)
    return _within(_required_range(Key(text, row["roll"].span)), dice, modifiers)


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


def _within(key: Key, dice: Notation, modifiers: range) -> Key:
    """A table's row, with an open end closed at what the dice can show."""
    least = dice.least + min(0, modifiers.start)
    most = dice.most + max(0, modifiers.stop - 1)
    low, high = least if key.low is None else key.low, most if key.high is None else key.high
    if not least <= low <= high <= most:
        help = "For rows past these, give the table a line such as `modifier: {min: -2, max: 2}`."
        raise fault("bad-value", f"The dice show only {least} to {most}.", key.span, help)
    if dice.digits > 1 and not all(map(dice.can_show, filter(None, (key.low, key.high)))):
        help = f"For one die with {dice.most} sides, write `roll: d({dice.most})`."
        raise fault("bad-value", f"Each digit of a {dice} is from 1 to 6.", key.span, help)
    return _ranged(key.span, low, high)


def refuse_gaps(rows: list[tuple[int | None, int | None]], span: Span) -> None:
    """With a modifier, a total can land where the dice alone never would."""
    for (_, high), (low, _) in pairwise(sorted(rows)):
        if high is not None and low != high + 1:
            message = f"A modifier could make {high + 1}, which no row of the table covers."
            raise fault("gap", message, span, "Widen the rows until they meet.")


def check_keys(keys: list[Key], by_number: bool, dice: Notation | None) -> None:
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
            ends = [end for key in keys for end in (key.low, key.high) if end is not None]
            under, over = min(dice.least, *ends) - 1, max(dice.most, *ends) + 1
            ordered = [_ranged(ordered[0].span, under, under), *ordered]
            ordered.append(_ranged(ordered[-1].span, over, over))
        for before, after in pairwise(ordered):
            if before.high is None or after.low is None or after.low <= before.high:
                faults.add(fault("overlap", f"{after.text} overlaps {before.text}.", after.span))
            elif (missed := range(before.high + 1, after.low)) and (
                not dice or any(map(dice.can_show, missed))
            ):
                gap = _ranged(after.span, missed[0], missed[-1])
                faults.add(fault("gap", f"No row covers {gap.text}.", after.span))
    faults.stop_if_any()

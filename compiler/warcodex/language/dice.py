"""Reads dice notation, and expands it into a formula."""

import re
from functools import reduce

from warcodex import limits
from warcodex.diagnostics import fault, quoted
from warcodex.language.scope import Where, span_at
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.dice import Keep, Notation, Reroll

_NUMBERS = t.ListOf(t.NUMBER, is_pool=True)
_DICE = re.compile(r"(?P<count>\d{0,9})d(?P<die>\d{1,13}|f|%)(?P<modifiers>.*)", re.I | re.S)
_MODIFIER = re.compile(r"(?P<explode>!)|r(?P<reroll>[<>]=?|=|)(\d{1,9})|k(?P<keep>[hl])(\d{0,9})")
# What VTTs call the same things, and then the whole notation.
_ADVICE = {
    r"!|x|e": "A die that explodes is written `d6!`. It stays one die in a pool.",
    r"r": "Write `r1` or `r<3`: a die that shows 1, or less than 3, is rolled once more.",
    r"d[hl]?\d*$": "Say which dice to keep, as in `4d6kh3`, or use `drop_lowest(4d6)`.",
    r"k": "Write `kh3` or `kl1`, once. For a number that is worked out, use `highest(pool, n)`.",
    r"c[sf]": "To count dice, write `count(d >= 4 for d in 6d6)`.",
    r"": "Dice are written as in `2d6`, `d8!`, `2d6r1`, `4d6kh3`, `4dF`, `d%` or `d66`.",
}


def looks_like_dice(word: str) -> bool:
    """As `dF` and `d6r1` do. They can be names too, and then the name comes first."""
    return bool(re.fullmatch(r"d(f|\d+(?=\D)|f(?=k[hl]))[a-z]{0,2}\d*([a-z]{1,2}\d*)?", word, re.I))


def read_dice(text: str, where: Where) -> Notation:
    """Such as `4d6kh3`."""
    if not (written := _DICE.fullmatch(text)):
        raise fault("syntax", f"{quoted(text)} is not dice.", span_at(where), _ADVICE[""])
    count, die = int(written["count"] or 1), written["die"].lower()
    if die in ("66", "666"):
        dice = Notation(count, 6, digits=len(die))
    elif die == "f":
        dice = Notation(count, 3, is_fate=True)
    else:
        dice = Notation(count, 100 if die == "%" else int(die))
    dice = with_modifiers(dice, written["modifiers"], where)
    check_size(dice, where)
    return dice


def with_modifiers(dice: Notation, modifiers: str, where: Where) -> Notation:
    rest = modifiers.lower()
    while rest:
        found = _MODIFIER.match(rest)
        if found and found["explode"] and not dice.explodes:
            dice = dice._replace(explodes=True)
        elif found and found["reroll"] is not None and not dice.reroll:
            face = int(found[3]) + {"<=": 1, ">=": -1}.get(found["reroll"], 0)
            dice = dice._replace(reroll=Reroll(found["reroll"].rstrip("="), face))
        elif found and found["keep"] and not dice.keep:
            dice = dice._replace(keep=Keep(found["keep"] == "h", int(found[5] or 1)))
        else:
            help = next(help for start, help in _ADVICE.items() if re.match(start, rest))
            raise fault("syntax", f"{quoted(rest)} cannot follow these dice.", span_at(where), help)
        rest = rest[found.end() :]
    if (dice.is_fate or dice.digits > 1) and (dice.explodes or dice.reroll):
        message = "Only a die with numbered sides can explode or be rolled again."
        help = "Roll it in one step, and choose whether to roll again in the next."
        raise fault("bad-value", message, span_at(where), help)
    return dice


def check_size(dice: Notation, where: Where) -> None:
    if dice.number > limits.DICE:
        raise fault("limit", f"An action rolls at most {limits.DICE:,} dice.", span_at(where))
    if not 1 <= dice.sides <= limits.DIE_SIDES:
        raise fault("limit", f"A die has 1 to {limits.DIE_SIDES:,} sides.", span_at(where))
    if dice.explodes and dice.sides == 1:
        raise fault("bad-value", "A d1 would always explode.", span_at(where), "Leave out the `!`.")
    if dice.reroll and not any(1 <= face <= dice.sides for face in dice.reroll.faces[:2]):
        message = f"`{dice.reroll}` names no face of a d{dice.sides}."
        raise fault("bad-value", message, span_at(where), _ADVICE["r"])


def rolled(
    dice: Notation, count: f.Formula | None, item: str, sides: f.Formula | None = None
) -> f.Formula:
    """A pool or, with no count, one die as a number. `item` is a free name, for a loop."""
    sides = sides or _number(dice.sides)

    def plain(count: f.Formula | None) -> f.Dice:
        type_ = _NUMBERS if count else t.NUMBER
        return f.Dice(type_, count, sides, dice.reroll, dice.explodes, dice.is_fate)

    def less_two(face: f.Formula) -> f.Formula:
        return f.Apply(t.NUMBER, "-", (face, _number(2)))

    def appended(number: f.Formula, digit: f.Formula) -> f.Formula:
        return f.Apply(t.NUMBER, "+", (f.Apply(t.NUMBER, "*", (number, _number(10))), digit))

    # Each digit has a node of its own, since a die is known by its node.
    digits: list[f.Formula] = [plain(None) for _ in range(dice.digits)]
    one = reduce(appended, digits)
    if not count:
        return less_two(one) if dice.is_fate else one
    pool: f.Formula = plain(count)
    if dice.is_fate:
        pool = f.Each(_NUMBERS, f.Loop(item, pool), less_two(f.Variable(t.NUMBER, item)))
    elif dice.digits > 1:
        turns = f.Apply(t.ListOf(t.NUMBER), "to", (_number(1), count))
        pool = f.Each(_NUMBERS, f.Loop(item, turns), one)
    if not dice.keep:
        return pool
    function = "keep_highest" if dice.keep.is_highest else "keep_lowest"
    kept = f.Apply(t.ListOf(t.NUMBER), function, (pool, _number(dice.keep.number)))
    return f.Apply(_NUMBERS, "pool", (kept,))


def total(dice: Notation, item: str) -> f.Formula:
    return added_up(rolled(dice, _number(dice.number) if dice.number > 1 else None, item))


def added_up(dice: f.Formula) -> f.Formula:
    match dice:
        case f.Apply(function="pool", arguments=(f.Apply() as kept,)):
            pool, count = kept.arguments
            if count == _number(1):
                return f.Apply(t.NUMBER, kept.function.removeprefix("keep_"), (pool,))
    return dice if dice.type == t.NUMBER else f.Apply(t.NUMBER, "sum", (dice,))


def _number(value: int) -> f.Constant:
    return f.Constant(t.NUMBER, value)

"""Works out the odds of one inline roll. It refuses whatever Roll20 rejects or misreads."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from itertools import count
from typing import TypeAlias

from warcodex.verify.report import Unreadable
from warcodex.verify.roll20.distributions import (
    Distribution,
    certain,
    dice_term,
    exploding,
    fate_total,
    pool_total,
    rerolled,
    together,
)

# Stands where an inner roll's total will be, when that total is a matter of chance.
INNER = "\x03"
MOST_DICE = 999
# After `d1`, it has Roll20 draw any such die as a fumble, and changes no total.
IN_RED = "cs2cf1"

# Most totals are certain, and those are plain numbers.
Total: TypeAlias = float | Distribution
# A part of a formula, which is given all the numbers that are written in the whole.
_Term: TypeAlias = Callable[[Sequence[Total]], Total]

_WHOLE = re.compile(rf"([0-9]{{1,16}}|{INNER})")
# A formula is read once for all the numbers that can be typed into it, each of them as a 0.
_TOKEN = re.compile(
    r"\s*(?:(?P<dice>0d0)(?P<each>!!|ro[<>]?0)?(?:(?P<modifier>k[hl]|[<>=])0)?"
    r"|(?P<fate>0dF)|(?P<number>0)"
    r"|(?P<function>floor|ceil|abs)\(|\}(?P<group>k[hl]|[<>])0|(?P<mark>\*\*|[-+*/%(){,])|(?P<end>$))"
)
_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "**": math.pow,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
}
_GROUP_END = "a group does not end in kh1, kl1 or a comparison"


class ChatError(Unreadable):
    """Roll20 would refuse the text, or would quietly read it as something else."""


@lru_cache(maxsize=50_000)
def roll(text: str, inner: tuple[Distribution, ...] = ()) -> Total:
    """`inner` has the odds for each INNER in the text."""
    rolled, text = iter(inner), text.removesuffix(IN_RED)
    parts = _WHOLE.split(text)
    numbers = [next(rolled) if it == INNER else int(it) for it in parts[1::2]]
    try:
        total = _changed(_read("0".join(parts[::2]))(numbers), _tidy)
    except (ArithmeticError, ValueError):
        problem = "it divides by zero, or its numbers grow too large"
    except RecursionError:
        problem = "its brackets go too deep"
    except ChatError as error:
        problem = str(error)
    else:
        return (
            next(iter(total.ways))
            if type(total) is Distribution and len(total.ways) == 1
            else total
        )
    raise ChatError(f"the roll [[{text.replace(INNER, '…')[:80]}]] fails: {problem}")


def as_distribution(total: Total) -> Distribution:
    return total if isinstance(total, Distribution) else certain(total)


def _tidy(value: float) -> float:
    if abs(value) > 2**53:
        raise OverflowError
    return int(value) if value == int(value) else value


def _changed(total: Total, change: Callable[[float], float]) -> Total:
    return total.map(change) if isinstance(total, Distribution) else change(total)


def _joined(left: Total, right: Total, join: Callable[[float, float], float]) -> Total:
    """Each die is written once, so the parts of a formula are independent."""
    if isinstance(left, Distribution):
        if isinstance(right, Distribution):
            return left.combine(right, join)
        return left.map(lambda value: join(value, right))
    if isinstance(right, Distribution):
        return right.map(lambda value: join(left, value))
    return join(left, right)


def _infix(left: _Term, mark: str, right: _Term) -> _Term:
    join = _OPERATORS[mark]

    def term(numbers: Sequence[Total]) -> Total:
        a, b = left(numbers), right(numbers)
        if isinstance(a, Distribution) or isinstance(b, Distribution):
            return _joined(a, b, join)
        return join(a, b)

    return term


def _prefix(function: Callable[[float], float], term: _Term) -> _Term:
    return lambda numbers: _changed(term(numbers), function)


@lru_cache(maxsize=5_000)
def _read(shape: str) -> _Term:
    return _Parser(shape).whole()


class _Parser:
    def __init__(self, shape: str) -> None:
        self.shape = shape
        self.places = count()
        self.dice_seen = 0
        self.in_group = False
        self.token = self._token_at(0)

    def _token_at(self, place: int) -> re.Match[str]:
        if not (token := _TOKEN.match(self.shape, place)):
            raise ChatError("Roll20 would ignore the end of it")
        return token

    def _take(self) -> re.Match[str]:
        token, self.token = self.token, self._token_at(self.token.end())
        return token

    def whole(self) -> _Term:
        term = self._sum()
        if self.token["end"] is None:
            raise ChatError("Roll20 would ignore the end of it")
        return term

    def _sum(self) -> _Term:
        term = self._product(is_first=True)
        while self.token["mark"] in ("+", "-"):
            term = _infix(term, self._take()["mark"], self._product(is_first=False))
        return term

    def _product(self, is_first: bool) -> _Term:
        term = self._power(is_first)
        while self.token["mark"] in ("*", "/", "%"):
            term = _infix(term, self._take()["mark"], self._power(is_first=False))
        return term

    def _power(self, is_first: bool) -> _Term:
        term = self._atom(is_first)
        if self.token["mark"] == "**":
            return _infix(term, self._take()["mark"], self._atom(is_first=False))
        return term

    def _atom(self, is_first: bool) -> _Term:
        token = self._take()
        if token["number"]:
            return operator.itemgetter(next(self.places)) if is_first else self._unsigned()
        if token["dice"]:
            return self._dice((token["each"] or "").rstrip("0"), token["modifier"] or "")
        if token["fate"]:
            self.dice_seen += 1
            how_many = self._unsigned()
            return lambda numbers: as_distribution(how_many(numbers)).then(fate_total)
        if token["mark"] == "-" and is_first and self.token["number"]:
            self._take()
            return _prefix(operator.neg, self._unsigned())
        if token["mark"] == "{":
            return self._group()
        if token["mark"] == "(" or token["function"]:
            term = self._sum()
            if self._take()["mark"] != ")":
                raise ChatError("a “)” is missing")
            return _prefix(_FUNCTIONS[token["function"]], term) if token["function"] else term
        if token["mark"] in ("+", "-"):
            raise ChatError("a sign stands where a number should")
        raise ChatError("a number is missing")

    def _unsigned(self) -> _Term:
        place = next(self.places)

        def number(numbers: Sequence[Total]) -> Total:
            if isinstance(total := numbers[place], Distribution) and min(total.ways) < 0:
                raise ChatError("an inner roll can be negative, and needs brackets")
            return total

        return number

    def _dice(self, each: str, modifier: str) -> _Term:
        """`each` is what each die does first: `!!`, or `ro` with a face to follow."""
        if each and modifier in ("<", ">", "="):
            raise ChatError("a comparison after dice that are rolled again can be misread")
        self.dice_seen += 1
        rerolls = each.startswith("ro")
        parts = [self._unsigned() for _ in range(2 + rerolls + bool(modifier))]

        def rolled(values: tuple[int, ...]) -> Distribution:
            count, sides, *operand = values
            if count > MOST_DICE or sides < 1 or any(value % 1 for value in values):
                raise ChatError(f"Roll20 cannot roll {count}d{sides}")
            if not each:
                return dice_term(count, sides, modifier, *operand)
            if not rerolls and sides == 1:
                raise ChatError("a d1 would explode for ever")
            die = rerolled(sides, each[2:], operand.pop(0)) if rerolls else exploding(sides)
            return pool_total(die, count, modifier, *operand)

        return lambda numbers: together(as_distribution(it(numbers)) for it in parts).then(rolled)

    def _group(self) -> _Term:
        if self.in_group:
            raise ChatError("a group is inside a group")
        self.in_group = True
        members, has_dice = [], set()
        while True:
            before = self.dice_seen
            members.append(self._sum())
            has_dice.add(self.dice_seen > before)
            if (closing := self._take())["mark"] != ",":
                break
        self.in_group = False
        if not (modifier := closing["group"]):
            raise ChatError(_GROUP_END)
        if len(members) == 1:
            raise ChatError("a group of one tests each die, and not the total")
        if len(has_dice) > 1:
            raise ChatError("a group mixes dice with plain numbers")
        place = next(self.places)
        return lambda numbers: _grouped([it(numbers) for it in members], modifier, numbers[place])


def _grouped(totals: list[Total], modifier: str, operand: Total) -> Total:
    if isinstance(operand, Distribution) or (modifier in ("kh", "kl") and operand != 1):
        raise ChatError(_GROUP_END)
    if passes := {">": operator.ge, "<": operator.le}.get(modifier):
        totals = [_changed(it, lambda value: int(passes(value, operand))) for it in totals]
    join = operator.add if passes else max if modifier == "kh" else min
    return reduce(lambda left, right: _joined(left, right, join), totals)

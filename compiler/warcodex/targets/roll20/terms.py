"""The arithmetic that an inline roll can do, as a tree that knows its range and its dice.

A truth is 0 or 1. Terms are made only by the functions here, which fold what they can and give
equal terms as one object. Roll20 works out both sides of every choice, so no term can fail, and a
range holds whichever side is taken.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import gcd
from typing import Any, Literal, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from warcodex import limits

Op: TypeAlias = Literal[
    "number", "answer", "sum", "product", "quotient", "remainder", "max", "min", "abs",
    "at_least", "choice", "digit", "power", "dice", "inner",
]  # fmt: skip
# Where in a procedure a die is rolled: the calls and loop turns that lead to it.
Place: TypeAlias = tuple[Hashable, ...]
# In a place, every turn of a loop or every die of a pool.
ALL = None

_NO_ROLLS: frozenset[Place] = frozenset()
_MOST_DIGITS = 15
_MOST_NODES = 5_000
_MOST_DEPTH = 100


class NotExpressible(Exception):
    """A value has no form in Roll20's syntax."""


class Roll(NamedTuple):
    """`modifier` makes a number of the dice: `kh`, `>`, or none for a sum."""

    place: Place
    modifier: str
    is_secret: bool
    # What each die does first, in Roll20's notation: `!!` or `ro<2`.
    each: str = ""
    # A d3 that can be shown as a Fate die, which is 2 less.
    is_fate: bool = False
    # The dice of the rules that it stands in for, if it only has their odds.
    replaces: frozenset[Place] = _NO_ROLLS


@dataclass(eq=False, slots=True, weakref_slot=True)
class Term:
    op: Op
    parts: tuple["Term", ...]
    data: Any
    low: int
    high: int
    rolls: frozenset[Place]
    # True if it reads a die twice. Printed, it would roll that die twice, and so be wrong.
    reuses_dice: bool
    size: int
    depth: int

    @property
    def is_known(self) -> bool:
        return self.op == "number"

    def __add__(self, other: "Term | int") -> "Term":
        return _plus(self, 1, other)

    def __sub__(self, other: "Term | int") -> "Term":
        return _plus(self, -1, other)

    def __neg__(self) -> "Term":
        return linear([(-1, self)])

    def __mul__(self, other: "Term | int") -> "Term":
        return _product(self, _term(other))


# The macros of two units are mostly the same terms.
_remembered = lru_cache(maxsize=2_000)
_made: WeakValueDictionary[Hashable, Term] = WeakValueDictionary()


def _make(op: Op, parts: tuple[Term, ...], data: Any, low: int, high: int) -> Term:
    if low == high and op != "number":
        return number(low)
    if term := _made.get(key := (op, parts, data)):
        return term
    rolls = data.replaces | {data.place} if op == "dice" else _NO_ROLLS
    rolls = frozenset([(data,)]) if op == "inner" else rolls
    size, depth, reuses_dice, reads_twice = 1, 1, False, False
    for part in parts:
        size, depth = size + part.size, max(depth, part.depth + 1)
        if part.rolls:
            reuses_dice = reuses_dice or part.reuses_dice
            reads_twice = reads_twice or _overlap(rolls, part.rolls)
            rolls = rolls | part.rolls if rolls else part.rolls
    if op == "choice":
        # With a test that rolls nothing only one side counts, so each can have its own copy of a
        # die. A choice between two rolls is printed with its test on both sides.
        test, then, otherwise = parts
        reads_twice = bool(test.rolls and (reads_twice or (then.rolls and otherwise.rolls)))
    if size > _MOST_NODES or depth > _MOST_DEPTH or (op == "number" and abs(low) >= 2**53):
        raise NotExpressible
    term = _made[key] = Term(
        op, parts, data, low, high, rolls, reuses_dice or reads_twice, size, depth
    )
    return term


def share_dice(first: Term, second: Term) -> bool:
    return _overlap(first.rolls, second.rolls)


def _overlap(first: frozenset[Place], second: frozenset[Place]) -> bool:
    if not first or not second:
        return False
    return any(_is_one_roll(ours, theirs) for ours in first for theirs in second)


@_remembered
def _is_one_roll(ours: Place, theirs: Place) -> bool:
    return len(ours) == len(theirs) and all(
        a == b or a is ALL or b is ALL for a, b in zip(ours, theirs, strict=True)
    )


def walk(*terms: Term) -> Iterator[Term]:
    """Each distinct term once, outer ones first."""
    seen, queue = set(terms), list(dict.fromkeys(terms))
    for term in queue:
        yield term
        for part in term.parts:
            if part not in seen:
                seen.add(part)
                queue.append(part)


@_remembered
def number(value: int) -> Term:
    return _make("number", (), int(value), +value, +value)


ZERO, ONE = number(0), number(1)


def _term(value: Term | int) -> Term:
    return number(value) if isinstance(value, int) else value


def answer(question: Hashable, low: int, high: int) -> Term:
    return _make("answer", (), question, low, high)


def inner(roll: Hashable, low: int, high: int) -> Term:
    """The total of another inline roll, which is written inside this one and so is read once."""
    return _make("inner", (), roll, low, high)


def power(base: int, exponent: Term) -> Term:
    return _make("power", (exponent,), base, base**exponent.low, base**exponent.high)


def addends(term: Term) -> tuple[list[tuple[int, Term]], int]:
    """A term as multiples of terms that are not sums, and a constant."""
    if term.op == "sum":
        return list(zip(term.data[0], term.parts, strict=True)), term.data[1]
    return ([], term.low) if term.is_known else ([(1, term)], 0)


def linear(multiples: Iterable[tuple[int, Term]], constant: int = 0) -> Term:
    merged: dict[Term, int] = {}
    for times, term in multiples:
        if term.op == "number":
            constant += times * term.low
        elif term.op == "sum":
            constant += times * term.data[1]
            for factor, part in zip(term.data[0], term.parts, strict=True):
                merged[part] = merged.get(part, 0) + times * factor
        else:
            merged[term] = merged.get(term, 0) + times
    if not all(merged.values()):
        merged = {part: times for part, times in merged.items() if times}
    parts, factors = tuple(merged), tuple(merged.values())
    if factors == (1,) and not constant:
        return parts[0]
    low = high = constant
    for part, times in merged.items():
        low += times * (part.low if times > 0 else part.high)
        high += times * (part.high if times > 0 else part.low)
    return _make("sum", parts, (factors, constant), low, high)


@_remembered
def _plus(left: Term, times: int, right: Term | int) -> Term:
    return linear([(1, left), (times, _term(right))])


def add_up(terms: Iterable[Term]) -> Term:
    return linear((1, term) for term in terms)


@_remembered
def _product(left: Term, right: Term) -> Term:
    if left.is_known:
        return linear([(left.low, right)])
    if right.is_known:
        return linear([(right.low, left)])
    if right.op == "at_least" and _rules_out(right, ONE - left):
        return right
    corners = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
    return _make("product", (left, right), None, min(corners), max(corners))


def _rules_out(truth: Term, other: Term) -> bool:
    """As `b > a` does `a > b`, in the second test of an `if … else if`."""
    if other.op != "at_least":
        return False
    total = truth.parts[0] + other.parts[0]
    return total.is_known and total.low < truth.data + other.data


def _not_zero(divisor: Term) -> Term:
    """The rules never divide by 0, but the side of a choice that is not taken may."""
    if divisor.low >= 0:
        return maximum(divisor, ONE)
    return divisor if divisor.high < 0 else divisor + equal(divisor, ZERO)


def divide(dividend: Term, divisor: Term) -> Term:
    return quotient(dividend, _not_zero(divisor))


def quotient(dividend: Term, divisor: Term) -> Term:
    if divisor is ONE:
        return dividend
    ends = [d for d in (divisor.low, -1, 1, divisor.high) if d and divisor.low <= d <= divisor.high]
    corners = [n // d for n in (dividend.low, dividend.high) for d in ends or [1]]
    return _make("quotient", (dividend, divisor), None, min(corners), max(corners))


def modulo(dividend: Term, divisor: Term) -> Term:
    """With the sign of the divisor, as the rules have it."""
    divisor = _not_zero(divisor)
    if dividend.is_known and divisor.is_known:
        return number(dividend.low % divisor.low)
    if dividend.low >= 0 and divisor.low > 0:
        return remainder(dividend, divisor)
    return remainder(remainder(dividend, divisor) + divisor, divisor)


def remainder(dividend: Term, divisor: Term) -> Term:
    """With the sign of the dividend, as Roll20 has it."""
    if dividend.low >= 0 and dividend.high < divisor.low:
        return dividend
    if dividend.is_known and divisor.is_known:
        size = abs(dividend.low) % max(1, abs(divisor.low))
        return number(size if dividend.low > 0 else -size)
    most = max(1, abs(divisor.low), abs(divisor.high)) - 1
    low, high = -most if dividend.low < 0 else 0, most if dividend.high > 0 else 0
    return _make("remainder", (dividend, divisor), None, low, high)


@_remembered
def maximum(left: Term, right: Term) -> Term:
    if left is right or left.low >= right.high:
        return left
    if right.low >= left.high:
        return right
    return _make("max", (left, right), None, max(left.low, right.low), max(left.high, right.high))


@_remembered
def minimum(left: Term, right: Term) -> Term:
    if left is right or left.high <= right.low:
        return left
    if right.high <= left.low:
        return right
    return _make("min", (left, right), None, min(left.low, right.low), min(left.high, right.high))


def absolute(term: Term) -> Term:
    if term.low >= 0 or term.high <= 0:
        return term if term.low >= 0 else -term
    return _make("abs", (term,), None, 0, max(-term.low, term.high))


@_remembered
def at_least(left: Term, right: Term | int) -> Term:
    margin = left - right
    if margin.low >= 0 or margin.high < 0:
        return number(margin.low >= 0)
    if (margin.low, margin.high) == (-1, 0):
        return margin + 1
    multiples, constant = addends(margin)
    if all(times < 0 for times, _ in multiples):
        return ONE - at_least(-margin, 1)
    return _make("at_least", (margin - constant,), -constant, 0, 1)


@_remembered
def equal(left: Term, right: Term) -> Term:
    return ONE - at_least(absolute(left - right), 1)


@_remembered
def choice(test: Term, then: Term, otherwise: Term) -> Term:
    if test.is_known:
        return then if test.low else otherwise
    if otherwise is ZERO:
        return test * then
    if then is ZERO:
        return (ONE - test) * otherwise
    if (gain := then - otherwise).is_known:
        return otherwise + test * gain
    if shorter := _reading_once(test, then, otherwise):
        return shorter
    low, high = min(then.low, otherwise.low), max(then.high, otherwise.high)
    return _make("choice", (test, then, otherwise), None, low, high)


def _reading_once(test: Term, then: Term, otherwise: Term) -> Term | None:
    """A choice between two multiples of a term, or of whether to cap it, with one copy of it."""
    (ours, our_rest), (theirs, their_rest) = addends(then), addends(otherwise)
    if len(ours) == len(theirs) == 1 and ours[0][1] is theirs[0][1] and our_rest == their_rest:
        return ours[0][1] * choice(test, number(ours[0][0]), number(theirs[0][0])) + our_rest
    for is_free, free, capped in ((test, then, otherwise), (ONE - test, otherwise, then)):
        if capped.op == "min" and free in capped.parts and not test.rolls:
            cap = capped.parts[capped.parts[0] is free]
            return minimum(free, cap + is_free * (free.high - cap.low))
    return None


@_remembered
def piecewise(key: Term, all_steps: tuple[tuple[int, Term], ...]) -> Term:
    """The value of the last step that starts at or below `key`, or else of the first."""
    changes = (step for before, step in pairwise(all_steps) if step[1] is not before[1])
    steps = [all_steps[0], *changes]
    first, last = steps[0][0], steps[-1][0]
    if len(steps) > 2 and all(value.is_known for _, value in steps):
        first = max(key.low, steps[1][0] - 1)
        if last - first < 100 and (key.rolls or len(steps) > 3 or last - first < len(steps)):
            values = [
                next((value for start, value in steps[:0:-1] if start <= at), steps[0][1]).low
                for at in range(first, last + 1)
            ]
            if found := _listed(minimum(maximum(key - first, ZERO), number(last - first)), values):
                return found
        rises = ((new.low - old.low, at_least(key, at)) for (_, old), (at, new) in pairwise(steps))
        return linear(rises, steps[0][1].low)
    result = steps[0][1]
    for start, value in steps[1:]:
        result = choice(at_least(key, start), value, result)
    return result


def _listed(index: Term, values: list[int]) -> Term | None:
    """`values[index]`, reading `index` once: on a straight line, or as digits of one number."""
    if len(slopes := {after - before for before, after in pairwise(values)}) == 1:
        return index * slopes.pop() + values[0]
    least = min(0, *values)
    scale = gcd(*(value - least for value in values))
    digits = tuple((value - least) // scale for value in values)
    if len(digits) * len(str(max(digits))) > _MOST_DIGITS:
        return None
    return digit(index, digits) * scale + least


def digit(index: Term, digits: tuple[int, ...]) -> Term:
    if index.is_known:
        return number(digits[min(max(index.low, 0), len(digits) - 1)])
    return _make("digit", (index,), digits, min(digits), max(digits))


def dice(roll: Roll, count: Term, sides: Term, operand: Term = ZERO) -> Term:
    """`operand` is the number after the modifier: how many to keep, or the face to reach."""
    count, sides, operand = maximum(count, ZERO), maximum(sides, ONE), maximum(operand, ZERO)
    top = sides.high * (1 + limits.EXPLOSIONS if roll.each == "!!" else 1)
    match roll.modifier:
        case "":
            low, high = count.low, count.high * top
        case "kh" | "kl":
            low, high = min(count.low, operand.low), min(count.high, operand.high) * top
        case _:
            low, high = 0, count.high
    return _make("dice", (count, sides, operand), roll, low, high)

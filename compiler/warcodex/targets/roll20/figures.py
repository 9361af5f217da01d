"""Packs all that depends on a dropdown into its answers, so that one macro serves many units."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import gcd
from typing import TYPE_CHECKING

from warcodex.model.stamp import digest
from warcodex.model.values import Row, Value
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.terms import NotExpressible, Term
from warcodex.targets.roll20.values import UNKNOWN, Partial, attempt, lift, listing, select

if TYPE_CHECKING:
    from warcodex.targets.roll20.questions import Question

# Three of these still add up exactly in a double.
_CODE_LIMIT = 10**15
# An answer is pasted in as text, so `0*` before `a+b` leaves b, and `*0` after it leaves a.
_CODES_IN = (
    ("({0})",),
    ("({0}*0)", "(0*{0})"),
    ("(0*{0}*0)", "({0}*0-(0*{0}*0))", "(0*{0}-(0*{0}*0))"),
)
# A sum with a wider range is left as it is, since its parts are packed already.
_WIDEST_SUM = 1_000
_OPERATIONS: dict[str, Callable[..., int]] = {
    "product": operator.mul,
    "quotient": operator.floordiv,
    "remainder": lambda left, right: abs(left) % abs(right) * (1 if left > 0 else -1),
    "max": max,
    "min": min,
    "abs": abs,
    "choice": lambda test, then, otherwise: then if test else otherwise,
}


@dataclass(frozen=True)
class Figure:
    """A number from 0 that depends only on what is picked. `column` has it for each option."""

    picker: "Question"
    column: tuple[int, ...]

    @property
    def is_secret(self) -> bool:
        return self.picker.is_secret

    @cached_property
    def placeholder(self) -> str:
        """It is printed before it is known what else must be packed with it."""
        return f"\x01{digest([self.picker.prompt, self.column])[:16]}\x02"


def of_picked(picker: "Question", values: Sequence[Value]) -> Partial:
    """A field of whichever unit is picked, given its value in each."""
    first = values[0]
    if all(value == first for value in values):
        return lift(first)
    if isinstance(first, int):
        return figure(picker, values)
    if isinstance(first, str | Row):
        places = {value: place for place, value in enumerate(dict.fromkeys(values))}
        key = figure(picker, [places[value] for value in values])
        return attempt(select, key, list(enumerate(places)))
    if all(is_packable(value) and len(value) == len(first) for value in values):
        return listing([figure(picker, column) for column in zip(*values, strict=True)])
    return UNKNOWN


def is_packable(value: Value) -> bool:
    is_numbers = isinstance(value, tuple) and bool(value) and isinstance(value[0], int)
    return is_numbers or isinstance(value, int | str | Row)


def figure(picker: "Question", values: Sequence[int]) -> Term:
    """Fields that are multiples of one another share a figure."""
    least = min(0, *values)
    scale = gcd(*(value - least for value in values)) or 1
    column = tuple((value - least) // scale for value in values)
    return t.answer(Figure(picker, column), min(column), max(column)) * scale + least


@lru_cache(maxsize=1_000)
def column_of(term: Term, length: int) -> Sequence[int]:
    """Its value for each option of the one dropdown that it depends on."""
    rows = zip(*(column_of(part, length) for part in term.parts), strict=True)
    match term.op:
        case "number":
            return [term.low] * length
        case "answer":
            return tuple(term.data.column)
        case "sum":
            return [sum(map(operator.mul, term.data[0], row), term.data[1]) for row in rows]
        case "at_least":
            return [int(value >= term.data) for (value,) in rows]
        case "digit":
            return [term.data[min(max(index, 0), len(term.data) - 1)] for (index,) in rows]
        case "power":
            return [term.data**exponent for (exponent,) in rows]
    return [_OPERATIONS[term.op](*row) for row in rows]


def columns_in(term: Term) -> dict[Term, Term]:
    """For each largest part that depends on one dropdown alone, the figure to read instead."""
    found, seen, waiting = {}, {term}, [term]
    while waiting:
        part = waiting.pop()
        is_wide = part.op == "sum" and part.high - part.low > _WIDEST_SUM
        is_scaled = part.op == "sum" and len(part.parts) == 1 and not part.parts[0].parts
        picker = only_picker(part) if part.parts and not is_wide and not is_scaled else None
        if picker:
            found[part] = figure(picker, column_of(part, len(picker.options)))
        else:
            waiting += (it for it in part.parts if it not in seen)
            seen.update(part.parts)
    return found


@lru_cache(maxsize=10_000)
def only_picker(term: Term) -> "Question | None":
    """The dropdown that it depends on, if it depends on nothing else."""
    if term.rolls or not term.parts:
        return term.data.picker if isinstance(term.data, Figure) else None
    pickers = {only_picker(part) for part in term.parts if not part.is_known}
    return pickers.pop() if len(pickers) == 1 else None


def looked_up(first: "Question", second: "Question", table: Sequence[Sequence[int]]) -> Term:
    """`table` has a row for each option of the first, which is packed as the digits of a figure.

    `second` says which digit. Its options come in as few columns as there are different ones.
    """
    columns = list(zip(*table, strict=True))
    places = {column: place for place, column in enumerate(dict.fromkeys(columns))}
    base = max(2, 1 + max(map(max, places)))
    if base ** len(places) > _CODE_LIMIT:
        raise NotExpressible
    rows = [sum(it * base**at for at, it in enumerate(row)) for row in zip(*places, strict=True)]
    shift = t.power(base, figure(second, [places[column] for column in columns]))
    return t.remainder(t.quotient(figure(first, rows), shift), t.number(base))


def packed(picker: "Question", figures: Iterable[Figure]) -> tuple[list[str], dict[str, str]]:
    """Each option's answer, and for each figure's placeholder the formula that cuts it out."""
    sizes: list[int] = [1]
    places = []
    for each in sorted(figures, key=lambda it: -max(it.column)):
        if (base := max(each.column) + 1) > _CODE_LIMIT:
            raise NotExpressible
        if all(size * base > _CODE_LIMIT for size in sizes):
            sizes.append(1)
        code = next(at for at, size in enumerate(sizes) if size * base <= _CODE_LIMIT)
        places.append((each, code, sizes[code], base))
        sizes[code] *= base
    if len(sizes) > len(_CODES_IN):
        raise NotExpressible

    codes = [[0] * len(sizes) for _ in picker.options]
    formulas = {}
    for each, code, place, base in places:
        for own, value in zip(codes, each.column, strict=True):
            own[code] += value * place
        text = _CODES_IN[len(sizes) - 1][code].format(f"?{{{picker.prompt}}}]")
        text = f"floor({text}/{place})" if place > 1 else text
        formulas[each.placeholder] = f"({text}%{base})" if place * base < sizes[code] else text
    # Of three, the one in the middle is the easiest to cut out, so it is the first.
    written = ([own[1], own[0], own[2]] if len(own) == 3 else own for own in codes)
    return ["+".join(map(str, own)) for own in written], formulas

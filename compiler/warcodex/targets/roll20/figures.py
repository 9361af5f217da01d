"""Lets one macro serve many units: each unit's figures are packed into its answer in a dropdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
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
    ("{0}",),
    ("({0}*0)", "(0*{0})"),
    ("(0*{0}*0)", "({0}*0-(0*{0}*0))", "(0*{0}-(0*{0}*0))"),
)


@dataclass(frozen=True)
class Figure:
    """A number from 0 that depends only on which unit is picked. `column` has each unit's."""

    picker: "Question"
    column: tuple[int, ...]
    is_secret = False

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
        return _number(picker, values)
    if isinstance(first, str | Row):
        places = {value: place for place, value in enumerate(dict.fromkeys(values))}
        key = _number(picker, [places[value] for value in values])
        return attempt(select, key, list(enumerate(places)))
    if all(is_packable(value) and len(value) == len(first) for value in values):
        return listing([_number(picker, column) for column in zip(*values, strict=True)])
    return UNKNOWN


def is_packable(value: Value) -> bool:
    is_numbers = isinstance(value, tuple) and bool(value) and isinstance(value[0], int)
    return is_numbers or isinstance(value, int | str | Row)


def _number(picker: "Question", values: Sequence[int]) -> Term:
    """Fields that are multiples of one another share a figure."""
    least = min(0, *values)
    scale = gcd(*(value - least for value in values)) or 1
    column = tuple((value - least) // scale for value in values)
    return t.answer(Figure(picker, column), min(column), max(column)) * scale + least


def packed(picker: "Question", figures: Iterable[Figure]) -> tuple[list[str], dict[str, str]]:
    """Each unit's answer, and for each figure's placeholder the formula that cuts it out."""
    sizes: list[int] = [1]
    places = []
    for figure in figures:
        if (base := max(figure.column) + 1) > _CODE_LIMIT:
            raise NotExpressible
        if all(size * base > _CODE_LIMIT for size in sizes):
            sizes.append(1)
        code = next(at for at, size in enumerate(sizes) if size * base <= _CODE_LIMIT)
        places.append((figure, code, sizes[code], base))
        sizes[code] *= base
    if len(sizes) > len(_CODES_IN):
        raise NotExpressible

    codes = [[0] * len(sizes) for _ in picker.options]
    formulas = {}
    for figure, code, place, base in places:
        for own, value in zip(codes, figure.column, strict=True):
            own[code] += value * place
        text = _CODES_IN[len(sizes) - 1][code].format(f"?{{{picker.prompt}}}")
        text = f"floor({text}/{place})" if place > 1 else text
        formulas[figure.placeholder] = f"({text}%{base})" if place * base < sizes[code] else text
    # Of three, the one in the middle is the easiest to cut out, so it is the first.
    written = ([own[1], own[0], own[2]] if len(own) == 3 else own for own in codes)
    return ["+".join(map(str, own)) for own in written], formulas

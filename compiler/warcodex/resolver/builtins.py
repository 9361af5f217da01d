"""What each operator and built-in function means. `language.calls` has their types."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable

from warcodex.model.english import agreeing
from warcodex.model.values import Value
from warcodex.resolver.errors import RuleError
from warcodex.resolver.limit_checks import check_length, exact

Numbers = tuple[int, ...]
Items = tuple[Value, ...]


def _divisor(number: int) -> int:
    if number == 0:
        raise RuleError("A rule divided by zero.")
    return number


def _range(first: int, last: int) -> Numbers:
    check_length(last - first + 1)
    return tuple(range(first, last + 1))


def _item(items: Items, place: int) -> Value:
    if not 1 <= place <= len(items):
        raise RuleError(f"A rule asked for item {place} of a list of {len(items)}.")
    return items[place - 1]


def _flatten(lists: Items) -> Items:
    check_length(sum(map(len, lists)))
    return tuple(item for items in lists for item in items)


def _descending(numbers: Iterable[int]) -> Numbers:
    return tuple(sorted(numbers, reverse=True))


def _without(items: Items, unwanted: Iterable[Value]) -> Items:
    """Each unwanted value takes out one item that equals it: the first, if there is any."""
    left = list(items)
    for value in unwanted:
        if value in left:
            left.remove(value)
    return tuple(left)


def _keep_highest(numbers: Numbers, count: int) -> Numbers:
    return _descending(numbers)[: max(0, count)]


def _keep_lowest(numbers: Numbers, count: int) -> Numbers:
    return tuple(sorted(numbers))[: max(0, count)]


def _sets(numbers: Numbers) -> Items:
    groups = sorted(((size, face) for face, size in Counter(numbers).items()), reverse=True)
    return tuple({"size": size, "face": face} for size, face in groups)


BUILTINS: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: exact(left * right),
    # Division rounds down, so a remainder has the sign of the divisor.
    "//": lambda left, right: left // _divisor(right),
    "%": lambda left, right: left % _divisor(right),
    "negate": operator.neg,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "not": operator.not_,
    "in": lambda value, items: value in items,
    "to": _range,
    "item": _item,
    "abs": abs,
    "min": min,
    "max": max,
    "clamp": lambda number, low, high: min(max(number, low), high),
    "divide_up": lambda left, right: -(-left // _divisor(right)),
    "list": lambda *items: items,
    "pool": lambda items: items,
    "flatten": _flatten,
    "without": _without,
    "distinct": lambda items: tuple(dict.fromkeys(items)),
    "length": len,
    "first": lambda items, *fallback: _item(items or fallback, 1),
    "sum": lambda numbers: exact(sum(numbers)),
    "count": lambda truths: truths.count(True),
    "any": any,
    "all": all,
    "sorted": _descending,
    "highest": lambda numbers: max(numbers, default=0),
    "lowest": lambda numbers: min(numbers, default=0),
    "keep_highest": _keep_highest,
    "keep_lowest": _keep_lowest,
    "drop_highest": lambda numbers, count: _without(numbers, _keep_highest(numbers, count)),
    "drop_lowest": lambda numbers, count: _without(numbers, _keep_lowest(numbers, count)),
    "sets": _sets,
    "signed": lambda number: f"−{-number}" if number < 0 else f"+{number}",
    "capital": lambda text: text[:1].upper() + text[1:],
    "plural": lambda number, one, many: f"{number} {one if number == 1 else many}",
    "verb": agreeing,
}

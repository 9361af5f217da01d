"""The language's operators and built-in functions, on values that are not all known yet."""

from collections.abc import Callable, Hashable
from functools import partial, reduce

from warcodex.targets.roll20 import dice_pools
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.terms import ONE, ZERO, NotExpressible, Term
from warcodex.targets.roll20.values import (
    UNKNOWN,
    Batch,
    Entry,
    Items,
    Partial,
    Piecewise,
    Summary,
    SymbolicUnit,
    across,
    attempt,
    either,
    known,
    listing,
    select,
)


def apply(function: str, arguments: list[Partial]) -> Partial:
    if function == "list":
        return listing(arguments)
    for place, argument in enumerate(arguments):
        if isinstance(argument, Piecewise):
            before, after = arguments[:place], arguments[place + 1 :]
            return across(argument, lambda case: apply(function, [*before, case, *after]))  # noqa: B023
    if function not in _FUNCTIONS:
        raise NotExpressible
    return _FUNCTIONS[function](*arguments)


def as_items(value: Partial) -> Items:
    if not isinstance(value, Items):
        raise NotExpressible
    return value


def _same(left: Partial, right: Partial) -> Term:
    if isinstance(left, Term):
        return t.equal(left, right)
    is_other_unit = isinstance(left, SymbolicUnit) and left is not right
    if is_other_unit or isinstance(left, Items | Summary | dict):
        # Two inputs may name one unit, and a macro cannot tell.
        raise NotExpressible
    return t.number(left == right)


def _add_up(items: Partial, worth: Callable[[Partial], Term] = known) -> Term:
    def of_part(part: Entry | Batch) -> Term:
        if isinstance(part, Entry):
            return part.is_there * worth(part.value)
        pooled: Term = attempt(dice_pools.total, part, worth)
        if pooled is UNKNOWN or (pooled.reuses_dice and not part.count.rolls):
            return t.add_up(map(of_part, Items((part,)).entries()))
        return pooled

    return t.add_up(map(of_part, as_items(items).parts))


def _sum(items: Partial) -> Term:
    return items.total() if isinstance(items, Summary) else _add_up(items)


def _length(items: Partial) -> Term:
    return items.length if isinstance(items, Summary) else _add_up(items, lambda _: ONE)


def _extreme(sign: int, items: Partial) -> Term:
    entries: list[Entry] = []
    for part in as_items(items).parts:
        best: Partial = (
            attempt(dice_pools.extreme, part, sign) if isinstance(part, Batch) else UNKNOWN
        )
        if isinstance(part, Batch) and best is not UNKNOWN:
            # Bare dice come to 0 by themselves when there are none.
            is_bare = best.op == "dice" and len(items.parts) == 1
            entries.append(Entry(ONE if is_bare else t.at_least(part.count, 1), best))
        else:
            entries += Items((part,)).entries()
    values: list[Term] = [known(entry.value) for entry in entries]
    if len(entries) < 2:
        return entries[0].is_there * values[0] if entries else ZERO
    worst = t.number(min(0, *(v.low for v in values)) if sign > 0 else max(v.high for v in values))
    filled = (t.choice(entry.is_there, entry.value, worst) for entry in entries)
    found = reduce(t.maximum if sign > 0 else t.minimum, filled)
    return found if worst is ZERO else t.at_least(t.add_up(e.is_there for e in entries), 1) * found


def _keep(sign: int, items: Partial, count: Term) -> Partial:
    parts = as_items(items).parts
    if len(parts) == 1 and isinstance(batch := parts[0], Batch):
        length = t.minimum(_length(items), t.maximum(count, ZERO))
        return Summary(lambda: dice_pools.kept_total(batch, count, sign), length)
    ranked = _ranked(items, sign)
    entries = (Entry(t.at_least(count, place), item) for place, item in enumerate(ranked, 1))
    return Items(tuple(entry for entry in entries if entry.is_there is not ZERO))


def _drop(sign: int, items: Partial, count: Term) -> Summary:
    kept = _keep(-sign, items, _length(items) - t.maximum(count, ZERO))
    return Summary(partial(_sum, kept), _length(kept))


def _ranked(items: Partial, sign: int = 1) -> list[Term]:
    """Sorted by swapping neighbours, which needs no value to be known."""
    values: list[Term] = [known(value) for value in as_items(items).values()]
    better, worse = (t.maximum, t.minimum) if sign > 0 else (t.minimum, t.maximum)
    for end in range(1, len(values)):
        for place in range(end, 0, -1):
            pair = values[place - 1 : place + 1]
            values[place - 1 : place + 1] = better(*pair), worse(*pair)
    return values


def _range(first: Term, last: Term) -> Items:
    def entry(turn: Hashable) -> Entry:
        return Entry(ONE, first + turn if isinstance(turn, int) else UNKNOWN)

    return Items((Batch(t.maximum(last - first + 1, ZERO), entry),))


def _item(items: Partial, place: Term) -> Partial:
    if place is ONE:
        return _first(items)
    if not (values := as_items(items).values()):
        raise NotExpressible
    return select(place, list(enumerate(values, 1)))


def _first(items: Partial, *fallback: Partial) -> Partial:
    entries = [*as_items(items).entries(), *(Entry(ONE, value) for value in fallback)]
    if not entries:
        raise NotExpressible
    result = entries.pop().value
    for is_there, value in reversed(entries):
        result = either(is_there, value, result)
    return known(result)


def _flatten(lists: Partial) -> Items:
    parts: list[Entry | Batch] = []
    for is_there, inner in as_items(lists).entries():
        parts += (_only_if(is_there, part) for part in _merged(inner).parts)
    return Items(tuple(parts))


def _merged(items: Partial) -> Items:
    """One of several lists, as one list in which the items of the others are not there."""
    if not isinstance(items, Piecewise):
        return as_items(items)
    flags = [
        select(items.key, [(at, t.number(at == start)) for at, _ in items.steps])
        for start, _ in items.steps
    ]
    return _flatten(Items(tuple(map(Entry, flags, (case for _, case in items.steps)))))


def _only_if(test: Term, part: Entry | Batch) -> Entry | Batch:
    if isinstance(part, Entry):
        return Entry(test * part.is_there, part.value)
    return Batch(test * part.count, part.entry)


_FUNCTIONS: dict[str, Callable[..., Partial]] = {
    "+": Term.__add__,
    "-": Term.__sub__,
    "*": Term.__mul__,
    "//": t.divide,
    "%": t.modulo,
    "negate": Term.__neg__,
    "==": _same,
    "!=": lambda left, right: ONE - _same(left, right),
    "<": lambda left, right: t.at_least(right, left + 1),
    "<=": lambda left, right: t.at_least(right, left),
    ">": lambda left, right: t.at_least(left, right + 1),
    ">=": t.at_least,
    "not": lambda test: ONE - test,
    "in": lambda value, items: t.at_least(
        _add_up(items, lambda i: apply("==", [known(i), value])), 1
    ),
    "to": _range,
    "item": _item,
    "abs": t.absolute,
    "min": lambda *numbers: reduce(t.minimum, numbers),
    "max": lambda *numbers: reduce(t.maximum, numbers),
    "clamp": lambda value, low, high: t.minimum(t.maximum(value, low), high),
    "divide_up": lambda left, right: -t.divide(-left, right),
    "capital": lambda text: text[:1].upper() + text[1:],
    "pool": lambda items: items,
    "flatten": _flatten,
    "length": _length,
    "first": _first,
    "sum": _sum,
    "count": _sum,
    "any": lambda tests: t.at_least(_sum(tests), 1),
    "all": lambda tests: ONE - t.at_least(_add_up(tests, lambda test: ONE - known(test)), 1),
    "sorted": lambda items: listing(_ranked(items)),
    "highest": partial(_extreme, 1),
    "lowest": partial(_extreme, -1),
    "keep_highest": partial(_keep, 1),
    "keep_lowest": partial(_keep, -1),
    "drop_highest": partial(_drop, 1),
    "drop_lowest": partial(_drop, -1),
}

"""The language's operators and built-in functions, on values that the dice may not have settled."""

import operator
from dataclasses import replace
from functools import partial

from warcodex.model import formula as f
from warcodex.model.types import ListOf
from warcodex.model.values import Value
from warcodex.odds import reducers
from warcodex.odds.bags import Bag, Run, bag, fold, front, in_order, whole
from warcodex.odds.branches import Branches
from warcodex.odds.terms import Unknown, apply
from warcodex.odds.values import frozen
from warcodex.resolver.builtins import BUILTINS

_DIVISIONS = ("//", "%", "divide_up")


def applied(branches: Branches, node: f.Apply, arguments: list[Value]) -> Value:
    if any(isinstance(argument, Unknown) for argument in arguments):
        return _of_unknown(branches, node, arguments)
    return _of_known(branches, node.function, *arguments)


def _of_known(branches: Branches, function: str, *arguments: Value) -> Value:
    result = BUILTINS[function](*arguments)
    lists = [value for value in (result, *arguments) if type(value) is tuple]
    branches.solver.budget.spend(50 + 10 * sum(map(len, lists)))
    return result


def _of_unknown(branches: Branches, node: f.Apply, arguments: list[Value]) -> Value:
    function = node.function
    is_pool = isinstance(node.type, ListOf) and node.type.is_pool
    branches.solver.budget.spend(100)
    match function, *arguments:
        case "list", *items:
            return bag(map(Run, items), is_pool)
        case "to", low, high:
            up_to = partial(_of_known, branches, "to")
            return branches.cases(low, lambda first: branches.cases(high, partial(up_to, first)))
        case "flatten", lists:
            return branches.bags.flatten(lists, is_pool)
        case "pool", Bag() as items:
            return replace(items, is_pool=True)
        case "length", Bag() as items:
            return fold(items, reducers.SUM, lambda run: 1)
        case _, Bag() as items if function in reducers.BY_FUNCTION:
            return fold(items, reducers.BY_FUNCTION[function], lambda run: run.item)
        case "in", value, Bag() as items if not getattr(value, "batches", None):
            return fold(items, reducers.ANY, lambda run: apply(operator.eq, run.item, value))
        case "sorted", Bag() as items:
            return in_order(items)
        case "keep_highest" | "keep_lowest", Bag() as items, count:
            ranked = in_order(items, highest_first=function == "keep_highest")
            return branches.cases(count, lambda known: front(ranked, max(0, known)))
        case "drop_highest" | "drop_lowest", Bag() as items, count if is_pool:
            return branches.bags.drop(items, count, highest_first=function == "drop_highest")
        case "sets", Bag() as items:
            return branches.bags.sets(items)
        case "sets", items:
            return apply(lambda numbers: frozen(BUILTINS["sets"](numbers)), items)
        case "item", Bag() as items, int(place) if place > 0:
            if place <= len(items.runs) and all(run.is_plain for run in items.runs):
                return items.runs[place - 1].item
            arguments[0] = front(items, place)
        case "first", Bag() as items, *_:
            if all(run.is_plain for run in items.runs):
                return items.runs[0].item
            arguments[0] = front(items, 1)

    is_safe_division = isinstance(arguments[-1], int) and arguments[-1] != 0
    if function in ("item", "first") or (function in _DIVISIONS and not is_safe_division):
        return branches.risk(BUILTINS[function], *arguments)
    return apply(BUILTINS[function], *map(whole, arguments))

"""The language's operators and built-in functions, on values that the dice may not have settled."""

import operator
from functools import partial

from warcodex.model import formula as f
from warcodex.model.types import ListOf
from warcodex.model.values import Value
from warcodex.odds import random_lists, reducers
from warcodex.odds.branching import Branches
from warcodex.odds.hashable_values import frozen
from warcodex.odds.random_lists import RandomList, Segment, any_random, as_term, first_items, fold
from warcodex.odds.term_graph import apply
from warcodex.resolver.builtins import BUILTINS

# The commonest functions, which take only numbers and need no care.
_ARITHMETIC = {"+", "-", "*", "<", "<=", ">", ">=", "min", "max"}
_DIVISIONS = ("//", "%", "divide_up")


def applied(branches: Branches, node: f.Apply, arguments: list[Value]) -> Value:
    if node.function in _ARITHMETIC:
        branches.solver.budget.spend(50)
        if node.function in ("+", "-") and arguments[1] == 0:
            return arguments[0]
        return apply(BUILTINS[node.function], *arguments)
    if any_random(arguments):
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
            return random_lists.random_list(map(Segment, items), is_pool)
        case "to", low, high:
            up_to = partial(_of_known, branches, "to")
            return branches.cases(low, lambda first: branches.cases(high, partial(up_to, first)))
        case "flatten", lists:
            return branches.lists.flatten(lists, is_pool)
        case "pool", RandomList() as items:
            return RandomList(items.segments, is_pool=True)
        case "length", RandomList() as items:
            return fold(items, reducers.SUM, lambda it: 1)
        case _, RandomList() as items if function in reducers.BY_FUNCTION:
            return fold(items, reducers.BY_FUNCTION[function], lambda it: it.item)
        case "in", value, RandomList() as items if not getattr(value, "batches", None):
            return fold(items, reducers.ANY, lambda it: apply(operator.eq, it.item, value))
        case "sorted", RandomList() as items:
            return random_lists.in_order(items)
        case "keep_highest" | "keep_lowest", RandomList() as items, count:
            ranked = random_lists.in_order(items, highest_first=function == "keep_highest")
            return branches.cases(count, lambda known: first_items(ranked, max(0, known)))
        case "drop_highest" | "drop_lowest", RandomList() as items, count if is_pool:
            return branches.lists.drop(items, count, highest_first=function == "drop_highest")
        case "sets", RandomList() as items:
            return branches.lists.sets(items)
        case "sets", items:
            return apply(lambda numbers: frozen(BUILTINS["sets"](numbers)), items)
        case "item", RandomList() as items, int(place) if place > 0:
            if place <= len(items.segments) and items.is_plain:
                return items.segments[place - 1].item
            arguments[0] = first_items(items, place)
        case "first", RandomList() as items, *_:
            if items.is_plain:
                return items.segments[0].item
            arguments[0] = first_items(items, 1)

    is_safe_division = isinstance(arguments[-1], int) and arguments[-1] != 0
    if function in ("item", "first") or (function in _DIVISIONS and not is_safe_division):
        return branches.apply_fallible(BUILTINS[function], *arguments)
    return apply(BUILTINS[function], *map(as_term, arguments))

"""Calls for the part of a script's runtime that the resolver defines: functions and limits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

from warcodex import limits
from warcodex.diagnostics import COMMAND_LINE
from warcodex.model.formula import Constant
from warcodex.model.system import Field, System
from warcodex.model.types import NUMBER, ListOf
from warcodex.model.values import Value
from warcodex.resolver.builtins import BUILTINS
from warcodex.resolver.errors import BadInput, RuleError
from warcodex.resolver.inputs import check_entry
from warcodex.resolver.limit_checks import exact

LIMITS = {
    "number": limits.NUMBER,
    "text": limits.TEXT_LENGTH,
    "list": limits.LIST_LENGTH,
    "sides": limits.DIE_SIDES,
    "dice": limits.DICE,
    "explosions": limits.EXPLOSIONS,
    "turns": limits.TURNS,
}

_NUMBERS = (-7, -1, 0, 1, 2, 3)
_POOLS = ((), (3,), (2, 5, 2), (1, -4, 6, 6, 1, 6))
_TRUTHS = ((), (True,), (False,), (True, False, True))
_NAMES = (
    *("", "Orcs (2)", "Order of Knights", "Men-at-Arms", "Ballistae", "Bowmen", "An Omen"),
    *("Colossus", "The Baron's", "Horse and Foot", "Horse & Foot", "Lizardfolk 2", "Élus"),
)
_HUGE = (-limits.NUMBER - 1, -limits.NUMBER, limits.NUMBER, limits.NUMBER + 1)
# By the runtime's name for it: the resolver's, and the values to try for each argument.
_FUNCTIONS: dict[str, tuple[str, Sequence[Sequence[Value]]]] = {
    "divideDown": ("//", [_NUMBERS] * 2),
    "divideUp": ("divide_up", [_NUMBERS] * 2),
    "remainder": ("%", [_NUMBERS] * 2),
    "range": ("to", [_NUMBERS, (0, 2, limits.LIST_LENGTH + 3)]),
    "clamp": ("clamp", [_NUMBERS, (0, 3), (2,)]),
    "signed": ("signed", [_NUMBERS]),
    "plural": ("plural", [_NUMBERS, ("die",), ("dice",)]),
    "verb": ("verb", [_NAMES, ("guessed", "singular", "plural"), ("is",), ("are",)]),
    "capital": ("capital", [("", "élan vital")]),
    "isAmong": ("in", [(2, 3), _POOLS]),
    "without": ("without", [_POOLS, ((), (2,), (6, 1, 6, 9))]),
    "flatten": ("flatten", [((), _POOLS)]),
    "item": ("item", [_POOLS, _NUMBERS]),
    "keepHighest": ("keep_highest", [_POOLS, _NUMBERS]),
    "keepLowest": ("keep_lowest", [_POOLS, _NUMBERS]),
    "dropHighest": ("drop_highest", [_POOLS, _NUMBERS]),
    "dropLowest": ("drop_lowest", [_POOLS, _NUMBERS]),
    **{it: (it, [_TRUTHS]) for it in ("count", "any", "all")},
    **{it: (it, [_POOLS]) for it in ("sum", "highest", "lowest", "first")},
    **{it: (it, [_POOLS]) for it in ("distinct", "sorted", "sets")},
}


@dataclass(frozen=True)
class Calls:
    """Of one function of the runtime. A result is a value, or else the error in its place."""

    title: str
    path: tuple[str, ...]
    arguments: Sequence[Sequence[Value]]
    results: Sequence[Value]


@cache
def of_functions() -> list[Calls]:
    functions = {name: (BUILTINS[ours], tried) for name, (ours, tried) in _FUNCTIONS.items()}
    found = []
    for name, (function, tried) in (functions | {"exact": (exact, [_HUGE])}).items():
        arguments = list(product(*tried))
        results = [_result(partial(function, *it)) for it in arguments]
        found.append(
            Calls(f"its function {name}", ("runtime", "builtins", name), arguments, results)
        )
    return found


def of_entries(system: System) -> Calls:
    """What a person may enter, at and past each end of a range and of a list's length."""
    low, high = Constant(NUMBER, -1), Constant(NUMBER, 2)
    field = Field(
        "n", "", "", ListOf(NUMBER), COMMAND_LINE, low=low, high=high, lengths=range(1, 3)
    )
    described = {"label": "`n`", "min": -1, "max": 2, "items": (1, 2)}
    entries = [(), (-2,), (-1,), (2, 0), (0, 3), (1, 1, 1)]
    results = [_result(partial(check_entry, system, field, it, {})) for it in entries]
    arguments: list[Sequence[Value]] = [({}, described, it, {}) for it in entries]
    return Calls("its check of what is entered", ("runtime", "checkEntry"), arguments, results)


def _result(call: Callable[[], Value]) -> Value:
    try:
        return call()
    except (BadInput, RuleError) as error:
        return error

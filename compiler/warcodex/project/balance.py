"""Finds the value of one number at which an outcome of a battle reaches a wanted chance."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from warcodex import limits
from warcodex.diagnostics import fault, quoted, suggest
from warcodex.model import types as t
from warcodex.odds.forecasts import Effort
from warcodex.odds.report import Odds
from warcodex.project.forecasts import Forecaster
from warcodex.resolver.errors import RuleError
from warcodex.resolver.inputs import bounds
from warcodex.source.nodes import Scalar
from warcodex.source.scalars import read_choice

# Shares of the budget for sampling: to narrow the range down, and for the values that are close.
_ROUGH, _FINE = 1 / 25, 1 / 4


@dataclass(frozen=True)
class Balance:
    """`value` is the least with the wanted chance, or None if no value from `low` to `high` has it.

    If the chance falls as the number grows, `greatest` is the last value that still has it.
    """

    value: int | None
    chance: Fraction | None
    greatest: int | None
    # The chances at the value where the wanted chance is crossed, and on either side of it.
    nearby: dict[int, Fraction]
    low: int
    high: int
    # The whole forecast at that value or, if there is none, at the one that came nearest.
    odds: Odds
    # What each value of `winner` stands for.
    sides: dict[str, str]
    # What the rules call an output, where that is more than its name.
    labels: dict[str, str]


def find_balance(
    forecaster: Forecaster,
    inputs: Mapping[str, object],
    vary: str,
    outcome: str,
    wanted: Fraction,
    progress: Callable[[str], None] = lambda news: None,
) -> Balance:
    """It halves the range, so it takes the chance to move one way as the number grows."""
    if not 0 < wanted <= 1:
        raise fault("bad-value", "The chance to reach is above 0, and at most 100 per cent.")
    start, low, high = _range(forecaster, inputs, vary)
    battle, _ = forecaster.start({**inputs, vary: start})
    sides = forecaster.sides(battle)
    winners = forecaster.winners({**inputs, vary: start})
    output, result = _outcome(forecaster, outcome, sides, winners)
    tried: dict[int, Odds] = {}
    settled: set[int] = set()

    def attempt(value: int, share: float) -> None:
        progress(f"Trying {vary}={value:,}")
        # Whatever had to be sampled at one value will have to be at a greater one.
        skips_exact = any(not odds.exact for each, odds in tried.items() if each <= value)
        effort = Effort(share, skips_exact)
        tried[value] = forecaster.forecast({**inputs, vary: value}, effort=effort)
        if tried[value].exact or share == _FINE:
            settled.add(value)

    def chance(value: int) -> Fraction:
        return tried[value].outputs.get(output, {}).get(result, Fraction(0))

    def reaches(value: int) -> bool:
        if value not in tried:
            attempt(value, _ROUGH)
        if value not in settled and abs(chance(value) - wanted) < (tried[value].error or 0):
            attempt(value, _FINE)
        return chance(value) >= wanted

    # More trials can overturn what a few showed, and the search is then made again.
    while True:
        try:
            value, greatest = _search(reaches, start, low, high)
        except RuleError:
            # Far past the number as it stands, a battle can outgrow the limits.
            if not tried or not start <= max(tried) < high:
                raise
            high = max(tried)
            continue
        shown = next(it for it in (greatest, value, max(tried, key=chance)) if it is not None)
        around = [shown] if value is None else range(max(low, shown - 1), min(high, shown + 1) + 1)
        if settled.issuperset(around):
            break
        for each in sorted(set(around) - settled):
            attempt(each, _FINE)
    nearby = {each: chance(each) for each in around}
    found = None if value is None else chance(value)
    labels = forecaster.labels(battle)
    return Balance(value, found, greatest, nearby, low, high, tried[shown], sides, labels)


def _search(
    reaches: Callable[[int], bool], start: int, low: int, high: int
) -> tuple[int | None, int | None]:
    """The least value that reaches the chance and, if greater ones do not, the greatest."""
    # Whatever the lowest value does, the search is for the first that does otherwise.
    at_low = reaches(low)
    before, after = low, max(start, low + 1)
    while before < high and reaches(after := min(after, high)) == at_low:
        before, after = after, after + (after - low) * (1 if after < 8 * start else 15)
    is_crossed = before < high
    while is_crossed and after - before > 1:
        middle = (before + after) // 2
        before, after = (middle, after) if reaches(middle) == at_low else (before, middle)
    if at_low:
        return low, before if is_crossed else None
    return after if is_crossed else None, None


def _range(forecaster: Forecaster, inputs: Mapping[str, object], vary: str) -> tuple[int, int, int]:
    """The number as it stands, and the least and the most that it can be."""
    field = forecaster.kind.fields.get(vary)
    if field and not field.default and vary not in inputs and not forecaster.encounter:
        inputs = {**inputs, vary: getattr(field.low, "value", 1)}
    field, values = forecaster.field(vary, inputs)
    if not isinstance(field.type, t.Number):
        raise fault("wrong-type", f"{quoted(vary)} is not a number, so it cannot be varied.")
    low, high = bounds(forecaster.system, field, values)
    return values[field.name], 0 if low is None else low, limits.NUMBER if high is None else high


def _outcome(
    forecaster: Forecaster, outcome: str, sides: Mapping[str, str], winners: list[str]
) -> tuple[str, str]:
    """As a forecast spells it. A side can be given by its name."""
    name, is_paired, result = outcome.partition("=")
    formulas = forecaster.outputs
    if name not in formulas or not is_paired:
        message = (
            f"The outcome is an output and its value, as in `winner=b`, not {quoted(outcome)}."
        )
        raise fault("unknown-name", message, None, suggest(name, formulas))
    match formulas[name].type:
        case t.Truth():
            words = {"true": "true", "false": "false"}
            return name, read_choice(Scalar(result), words, {"yes": "true", "no": "false"})
        case t.Text(choices=tuple(choices)):
            by_name = {side: word for word, side in sides.items()}
            return name, read_choice(Scalar(result), {it: it for it in choices}, by_name)
        case t.Text() if name == "winner" and winners:
            return name, read_choice(Scalar(result), {it: it for it in [*winners, "none"]})
    return name, result

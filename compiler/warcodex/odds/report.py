"""Odds and forecasts as they are reported: each value in words, and how sure the figures are."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt

from warcodex.model.values import Row, Value, as_json
from warcodex.odds.exact_odds import Outcomes
from warcodex.odds.forecast_totals import AtLeast
from warcodex.odds.forecasts import STALEMATE_ROUNDS
from warcodex.odds.formatting import percent
from warcodex.source.scalars import title_from


@dataclass(frozen=True)
class Odds:
    """The chance of each value of each output. A value is spelt as on the command line."""

    exact: bool
    outputs: dict[str, dict[str, Fraction]]
    # The chance of each refusal or fault. With those of any one output, they add up to 1.
    failures: dict[str, Fraction]
    # If not exact: how many trials were made, and how far off a chance may be, 19 times in 20.
    samples: int | None
    error: float | None
    # These two are for a battle. The rounds are in the battles that each side wins.
    stalemate: Fraction = Fraction(0)
    rounds_by_winner: dict[str, dict[str, Fraction]] = field(default_factory=dict)

    @property
    def method(self) -> str:
        if self.exact:
            return "These chances are exact."
        return (
            f"These chances are from {self.samples:,} trials, as exact ones would take too long."
            f" Each is within {self.error:.1%} either way, 19 times in 20."
        )


@dataclass(frozen=True)
class Briefing:
    """A forecast with all that a page or a terminal says about it."""

    title: str
    system: str
    inputs: dict[str, str]
    odds: Odds
    # The names of the units that a winner such as `a` stands for.
    sides: dict[str, str]
    # The inputs that were varied, and a forecast for each step with their values at that step.
    varied: list[str]
    steps: list[tuple[list[str], Odds]]
    # What the rules call an output, where that is more than its name.
    labels: dict[str, str] = field(default_factory=dict)

    def side(self, winner: str) -> str:
        return told_apart(winner, self.sides)

    def place(self, winner: str) -> int:
        """Among all the sides that could win, so it is the same whatever their chances."""
        return sorted({*self.sides, *self.winners} - {"none"}).index(winner)

    def label(self, output: str) -> str:
        return self.labels.get(output) or title_from(output)

    @property
    def others(self) -> dict[str, dict[str, Fraction]]:
        """The outputs besides the winner, the rounds, and the truths for single units."""
        outputs = self.odds.outputs
        return {n: outputs[n] for n in outputs if n not in ("winner", "rounds") and "." not in n}

    @property
    def stalemate(self) -> str:
        ending = "never end" if self.odds.exact else f"go on past {STALEMATE_ROUNDS:,} rounds"
        return f"Stalemate: {percent(self.odds.stalemate)} of battles {ending}."

    @property
    def method(self) -> str:
        """That of the least certain forecast."""
        forecasts = [self.odds, *(odds for _, odds in self.steps)]
        roughest = max(forecasts, key=lambda odds: odds.error or 0)
        is_mixed = self.odds.exact and not roughest.exact
        return roughest.method.replace("These", "Some of these") if is_mixed else roughest.method

    @property
    def winners(self) -> list[str]:
        """Those of every step, with nobody last."""
        forecasts = [self.odds, *(odds for _, odds in self.steps)]
        found = {winner for odds in forecasts for winner in odds.outputs.get("winner", ())}
        return sorted(found, key=lambda winner: (winner == "none", winner))


def told_apart(winner: str, sides: Mapping[str, str]) -> str:
    """A side's name, with its field if another side has that name too."""
    name = sides.get(winner, winner)
    return f"{name} ({winner})" if list(sides.values()).count(name) > 1 else name


def reported(found: Outcomes, by_label: bool = False) -> Odds:
    """A program knows a row of a table by its key, and a person `by_label`."""
    if not any(found.outputs.values()) and found.failures:
        raise max(found.failures, key=found.failures.__getitem__).error()
    failures: dict[str, Fraction] = defaultdict(Fraction)
    for failure, chance in found.failures.items():
        failures[failure.message] += chance
    outputs = {name: by_word(chances, by_label) for name, chances in found.outputs.items()}
    # Two standard errors of a chance of one half, which is the least certain.
    error = round(0.98 / sqrt(found.samples), 4) if found.samples else None
    return Odds(found.samples is None, outputs, dict(failures), found.samples, error)


def by_word(chances: Mapping[Value, Fraction], by_label: bool = False) -> dict[str, Fraction]:
    words: dict[str, Fraction] = {}
    for value, chance in chances.items():
        word = spelt(_labelled(value) if by_label else value)
        words[word] = words[word] + chance if word in words else chance
    return words


def _labelled(value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(map(_labelled, value))
    return value.label if isinstance(value, Row) else value


def spelt(value: Value, is_inner: bool = False) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | AtLeast():
            return str(value)
        case tuple():
            text = ",".join(spelt(item, is_inner=True) for item in value)
        case dict():
            text = " ".join(f"{name}={spelt(it, is_inner=True)}" for name, it in value.items())
        case _:
            return str(as_json(value))
    return f"({text})" if is_inner else text

"""Adds up the ways in which a battle ends, into a forecast."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from warcodex.model.system import System
from warcodex.model.types import ListOf, Type, UnitOf
from warcodex.model.values import Unit, Value
from warcodex.odds.exact_odds import Distribution, Outcomes
from warcodex.odds.hashable_values import Failure, canonical, frozen, sort_key, units_within
from warcodex.odds.work_budget import OverBudget
from warcodex.resolver.interpreter import Names, evaluate

# Rounds are listed one by one in steps of this many, until all but 1 in 100 battles have ended.
_ROUNDS_STEP, _MOST_ROUNDS_LISTED = 40, 200


class AtLeast(NamedTuple):
    """The long tail of a number of rounds."""

    rounds: int

    def __str__(self) -> str:
        return f"{self.rounds}+"


@dataclass(frozen=True)
class Forecast(Outcomes):
    """An output that lists units becomes a count, and a truth for each unit as `output.Name`."""

    stalemate: Fraction = Fraction(0)
    # The chances of the rounds, in the battles that each side wins.
    rounds_by_winner: dict[Value, Distribution] = field(default_factory=dict)


class ForecastTotals:
    """Its weights are all chances, or else all numbers of trials."""

    def __init__(self, system: System, battle: Unit) -> None:
        self.system = system
        self.battle = battle
        # A forecast counts the rounds itself, so that a count of them need be no part of a state.
        self.formulas = {n: it for n, it in system.battles[battle.kind].outputs if n != "rounds"}
        self.failures: dict[Failure, Value] = defaultdict(int)
        self._units = _by_kind_and_name(units_within([battle]))
        self._outputs: dict[str, dict[Value, Value]] = defaultdict(lambda: defaultdict(int))
        self._wins: dict[Value, Value] = defaultdict(int)
        self._stalemate: Value = 0

    def add(self, weight: Fraction | int, is_over: bool) -> Value:
        """Count the battle as it now stands, and give its winner."""
        results: dict[str, Value] = {}
        for name, formula in self.formulas.items():
            value = evaluate(self.system, formula, {"battle": self.battle})
            results |= self._results(name, formula.type, value)
        if is_over:
            self._wins[results.get("winner")] += weight
        else:
            self._stalemate += weight
            results |= {"winner": "none"} if "winner" in results else {}
        for name, value in results.items():
            self._outputs[name][value] += weight
        return results.get("winner")

    def _results(self, name: str, type_: Type, value: Value) -> dict[str, Value]:
        match type_:
            case ListOf(UnitOf(kind)):
                units = self._units[kind].items()
                return {name: len(value)} | {f"{name}.{label}": u in value for label, u in units}
        return {name: canonical(frozen(value), type_)}

    def forecast(self, ended: Iterator[Names], samples: int | None = None) -> Forecast:
        total, winners = samples or 1, self._wins
        rounds: dict[Value, dict[Value, Value]] = {winner: {} for winner in winners}
        left, listed = sum(winners.values()), 0
        # Past the budget, the rounds that are left go in the tail.
        with suppress(OverBudget):
            for listed, weights in enumerate(ended):
                for winner, weight in weights.items():
                    if weight:
                        rounds[winner][listed] = weight
                        left -= weight
                is_enough = left * 100 <= total or listed == _MOST_ROUNDS_LISTED
                if not left or (listed and listed % _ROUNDS_STEP == 0 and is_enough):
                    break
        tail = AtLeast(max(listed, _ROUNDS_STEP if not left else 0) + 1)
        overall: dict[Value, Value] = defaultdict(int, {tail: self._stalemate})
        for winner, weights in rounds.items():
            weights[tail] = winners[winner] - sum(weights.values())
            for number, weight in weights.items():
                overall[number] += weight

        outputs = {name: _shares(weights, total) for name, weights in self._outputs.items()}
        first = {"winner": outputs["winner"]} if "winner" in outputs else {}
        return Forecast(
            {**first, "rounds": _shares(overall, total), **outputs},
            {failure: Fraction(weight, total) for failure, weight in self.failures.items()},
            samples,
            Fraction(self._stalemate, total),
            {w: _shares(rounds[w], winners[w]) for w in first.get("winner", ()) if w in rounds},
        )


def _shares(weights: dict[Value, Value], total: Value) -> Distribution:
    order = sorted(weights, key=_place)
    return {value: Fraction(weights[value], total) for value in order if weights[value]}


def _place(value: Value) -> tuple[bool, Value]:
    """A stalemate's winner is a word, whatever the type of the other winners."""
    return isinstance(value, str), value.rounds if isinstance(value, AtLeast) else sort_key(value)


def _by_kind_and_name(units: list[Unit]) -> dict[str, dict[str, Unit]]:
    kinds: dict[str, dict[str, Unit]] = defaultdict(dict)
    for unit in units:
        named, label, number = kinds[unit.kind], unit.name, 1
        while label in named:
            number += 1
            label = f"{unit.name} {number}"
        named[label] = unit
    return kinds

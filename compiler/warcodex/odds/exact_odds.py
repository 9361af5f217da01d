"""The exact odds of a formula, and of a procedure's outputs."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from warcodex.model.formula import Formula, names_read
from warcodex.model.system import Procedure, System
from warcodex.model.types import ListOf, Number, Record, Truth, Type
from warcodex.model.values import Unit, Value
from warcodex.odds.hashable_values import Failure, canonical, sort_key
from warcodex.odds.joint_table import total_weights
from warcodex.odds.random_lists import as_term, member
from warcodex.odds.relevant_fields import fields_that_matter
from warcodex.odds.symbolic_interpreter import SymbolicInterpreter, trace
from warcodex.odds.term_graph import Weights, together
from warcodex.odds.work_budget import Budget, OverBudget
from warcodex.resolver.errors import RuleError
from warcodex.resolver.interpreter import Names

Distribution: TypeAlias = dict[Value, Fraction]
_Work: TypeAlias = Callable[[SymbolicInterpreter], Value]


@dataclass(frozen=True)
class Outcomes:
    """The chances of each output, with those of the failures, add up to 1."""

    outputs: dict[str, Distribution]
    failures: dict[Failure, Fraction] = field(default_factory=dict)
    # How many rolls were tried, or None if the chances are exact.
    samples: int | None = None


def distribution(system: System, formula: Formula, names: Names) -> Mapping[Value, Fraction]:
    """The exact chance of each value of a formula. If any roll fails, so does this."""
    if not isinstance(formula.type, Number | Truth):
        # The memo cannot tell apart the units, or the unread members, that such a value may hold.
        return _distribution(system, formula, names)
    memo = _memo(system, formula)
    key = memo.key(names)
    if key not in memo.answers:
        memo.answers[key] = _distribution(system, formula, names)
    return memo.answers[key]


def _distribution(system: System, formula: Formula, names: Names) -> Distribution:
    try:
        found = solve(system, {"": formula.type}, lambda t: {"": t.value(formula, names)}, Budget())
    except OverBudget:
        raise RuleError("Its dice can fall in too many ways to give exact odds.") from None
    for failure in found.failures:
        raise failure.error()
    return found.outputs[""]


def output_types(procedure: Procedure) -> dict[str, Type]:
    """The main output comes first."""
    if procedure.gives:
        return {procedure.name: procedure.gives.type}
    return {step.name: step.formula.type for step in procedure.outputs}


def solve(system: System, types: Mapping[str, Type], work: _Work, budget: Budget) -> Outcomes:
    """The odds of some members of the record that `work` traces. Raises `OverBudget`."""

    def attempt(interpreter: SymbolicInterpreter) -> Outcomes:
        result, solver = interpreter.attempt(lambda: work(interpreter)), interpreter.solver
        failures = shares(solver.weights(failure := interpreter.failure))
        can_succeed = failures.pop(None, None) is not None
        outputs: dict[str, Distribution] = {name: {} for name in types}
        for name, type_ in types.items() if can_succeed else ():
            term = as_term(member(result, name))
            weights = kept = solver.weights(together(failure, term) if failures else term)
            if failures:
                kept = {value: weight for (failed, value), weight in weights.items() if not failed}
            outputs[name] = chances(kept, sum(weights.values()), type_)
        return Outcomes(outputs, failures)

    return trace(system, budget, attempt)


def shares(weights: Weights) -> Distribution:
    total = sum(weights.values())
    return {value: Fraction(weight, total) for value, weight in weights.items()}


def chances(weights: Weights, total: int, type_: Type) -> Distribution:
    """Weights as chances, lowest value first."""
    if isinstance(type_, ListOf | Record):
        weights = total_weights([canonical(value, type_) for value in weights], weights.values())
    values = sorted(weights, key=None if isinstance(type_, Number | Truth) else sort_key)
    return {value: _chance(weights[value], total) for value in values}


class _Memo:
    """The answers for one formula, filed by what it reads, so that like units share them."""

    def __init__(self, system: System, formula: Formula) -> None:
        self.variables = sorted(names_read(formula))
        self.fields: dict[str, list[str]] = defaultdict(list)
        for kind, name in sorted(fields_that_matter(system, [formula])):
            self.fields[kind].append(name)
        self.answers: dict[Value, Distribution] = {}

    def key(self, names: Names) -> Value:
        places: dict[Unit, int] = {}

        def filed(value: Value) -> Value:
            match value:
                case Unit() if value not in places:
                    places[value] = len(places)
                    return tuple(filed(value[name]) for name in self.fields[value.kind])
                case Unit():
                    return places[value]
                case tuple():
                    return tuple(map(filed, value))
                case dict():
                    return tuple((name, filed(part)) for name, part in value.items())
            return value

        return tuple(filed(names[name]) for name in self.variables)


# Outputs that follow from one another have the same chances, and a fraction is slow to make.
_chance = lru_cache(maxsize=256)(Fraction)
_memo = lru_cache(maxsize=1024)(_Memo)

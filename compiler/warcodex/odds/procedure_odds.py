"""The odds of a procedure's outputs: exact if the budget allows, and otherwise sampled."""

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from fractions import Fraction

from warcodex.model.system import Procedure, System
from warcodex.model.types import Type
from warcodex.model.values import Value
from warcodex.odds import sampler
from warcodex.odds.exact_odds import Outcomes, chances, output_types, solve
from warcodex.odds.hashable_values import Failure, frozen
from warcodex.odds.sampler import Sampler, quick_dice
from warcodex.odds.work_budget import Budget, OverBudget
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.inputs import checked_values
from warcodex.resolver.interpreter import Names


def outcomes(
    system: System, procedure: Procedure, entered: Names, seed: int = sampler.SEED
) -> Outcomes:
    """The main output is the first."""
    inputs, types = checked_values(system, procedure.inputs, entered), output_types(procedure)
    try:
        return solve(
            system, types, lambda it: _by_name(procedure, it.run(procedure, inputs)), Budget()
        )
    except OverBudget:
        return _counted(list(_rolls(system, procedure, deepcopy(inputs), seed)), types)


def _by_name(procedure: Procedure, result: Value) -> Value:
    return {procedure.name: result} if procedure.gives else result


def _rolls(
    system: System, procedure: Procedure, inputs: Names, seed: int
) -> Iterator[Names | Failure]:
    roller = Sampler(system, quick_dice(seed))
    for _ in roller.trials(inputs):
        try:
            yield _by_name(procedure, roller.run(procedure, inputs))
        except (Refused, RuleError) as error:
            yield Failure.of(error)


def _counted(rolls: list[Names | Failure], types: Mapping[str, Type]) -> Outcomes:
    results = [roll for roll in rolls if not isinstance(roll, Failure)]
    outputs = {
        name: chances(Counter(frozen(result[name]) for result in results), len(rolls), type_)
        for name, type_ in types.items()
    }
    failures = Counter(roll for roll in rolls if isinstance(roll, Failure))
    return Outcomes(outputs, {f: Fraction(n, len(rolls)) for f, n in failures.items()}, len(rolls))

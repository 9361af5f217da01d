"""Plays a battle's policy to the end: over every state if they are few enough, or else by trial."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from typing import NamedTuple

from warcodex.model.formula import Formula, names_read
from warcodex.model.system import Procedure, System
from warcodex.model.values import Unit, Value
from warcodex.odds import sampler
from warcodex.odds.battle_states import BattleStates
from warcodex.odds.forecast_totals import Forecast, ForecastTotals
from warcodex.odds.hashable_values import Failure
from warcodex.odds.markov_chain import by_round, end_chances
from warcodex.odds.sampler import Sampler, quick_dice
from warcodex.odds.work_budget import Budget, OverBudget
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.interpreter import Names, evaluate

# A sampled battle that lasts this long is taken for a stalemate.
STALEMATE_ROUNDS = 1_000


class Effort(NamedTuple):
    """A search that makes many forecasts can spend less on each."""

    # Of the budget for sampling.
    share: float = 1
    skips_exact: bool = False


FULL_EFFORT = Effort()


def forecast(
    system: System,
    battle: Unit,
    choices: Names,
    seed: int = sampler.SEED,
    progress: Callable[[str], None] = lambda news: None,
    effort: Effort = FULL_EFFORT,
) -> Forecast:
    """How a battle that has been started will end. `choices` are the policy's further inputs."""
    policy_of(system, battle.kind)
    with suppress(OverBudget):
        if not effort.skips_exact:
            return _over_every_state(system, *deepcopy((battle, choices)), progress)
    return _by_trial(system, *deepcopy((battle, choices)), seed, progress, effort.share)


def chance_at_end(system: System, battle: Unit, test: Formula) -> Fraction:
    """The exact chance of a test of `battle`, of its outputs and of `over`, at its end."""
    policy_of(system, battle.kind)
    battle, read = deepcopy(battle), names_read(test)
    outputs = {name: it for name, it in system.battles[battle.kind].outputs if name in read}
    states = BattleStates(system, battle, {}, [test, *outputs.values()])
    try:
        states.explore(lambda news: None)
        ends = end_chances(states.moves, Budget())
    except OverBudget:
        raise RuleError("The battle has too many states to give an exact chance.") from None
    total = Fraction(0)
    for number, chance in ends.items():
        if isinstance(failure := states.found[number], Failure):
            raise failure.error()
        states.enter(number)
        names = {name: evaluate(system, it, {"battle": battle}) for name, it in outputs.items()}
        if evaluate(system, test, {"battle": battle, "over": not states.moves[number], **names}):
            total += chance
    return total


def policy_of(system: System, battle: str) -> Procedure:
    if not (policy := system.battles[battle].policy):
        others = " or ".join(f"`{name}`" for name, it in system.battles.items() if it.policy)
        raise RuleError(
            f"`{battle}` cannot be forecast, as it has no `policy`: a procedure that plays one"
            " whole round with nobody to make its choices." + (others and f" Try {others}.")
        )
    return system.procedures[policy]


def _over_every_state(
    system: System, battle: Unit, choices: Names, progress: Callable[[str], None]
) -> Forecast:
    totals = ForecastTotals(system, battle)
    states = BattleStates(system, battle, choices, totals.formulas.values())
    states.explore(progress)
    winners = {}
    for number, chance in end_chances(states.moves, Budget()).items():
        if isinstance(failure := states.found[number], Failure):
            totals.failures[failure] += chance
            continue
        states.enter(number)
        winner = totals.add(chance, is_over=not states.moves[number])
        if not states.moves[number]:
            winners[number] = winner
    return totals.forecast(by_round(states.moves, winners, Budget()))


def _by_trial(
    system: System,
    battle: Unit,
    choices: Names,
    seed: int,
    progress: Callable[[str], None],
    share: float,
) -> Forecast:
    roller, totals = Sampler(system, quick_dice(seed)), ForecastTotals(system, battle)
    policy = policy_of(system, battle.kind)
    inputs = {**choices, policy.inputs[0].name: battle}
    is_over = roller.function(system.battles[battle.kind].ends, "battle")
    ended: list[Counter[Value]] = [Counter() for _ in range(STALEMATE_ROUNDS + 1)]
    samples = fifths = 0
    for _ in roller.trials(inputs, share):
        try:
            rounds = 0
            while not is_over(battle) and rounds < STALEMATE_ROUNDS:
                roller.run(policy, inputs)
                rounds += 1
                if roller.work > 2 * sampler.WORK:
                    raise OverBudget
        except (Refused, RuleError) as error:
            totals.failures[Failure.of(error)] += 1
        except OverBudget:
            raise RuleError("The battle takes too much work to play to its end.") from None
        else:
            winner = totals.add(1, is_over(battle))
            ended[rounds][winner] += is_over(battle)
        samples += 1
        if roller.work * 5 // sampler.WORK > fifths and share == 1:
            fifths = roller.work * 5 // sampler.WORK
            done = max(samples / sampler.SAMPLES, fifths / 5)
            progress(f"Played {samples:,} battles ({min(done, 1):.0%})")
    return totals.forecast(iter(ended), samples)

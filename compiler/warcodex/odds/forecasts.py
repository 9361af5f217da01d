"""Plays a battle's policy to the end: over every state if they are few enough, or else by trial."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction

from warcodex.model.formula import Formula, names_read
from warcodex.model.system import Procedure, System
from warcodex.model.values import Unit, Value
from warcodex.odds import sampler
from warcodex.odds.budget import Budget, OutOfReach
from warcodex.odds.chain import by_round, resting_places
from warcodex.odds.sampler import Sampler, quick_dice
from warcodex.odds.states import States
from warcodex.odds.tally import Forecast, Tally
from warcodex.odds.values import Failure
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.interpreter import Names, evaluate

# A sampled battle that lasts this long is taken for a stalemate.
STALEMATE_ROUNDS = 1_000


def forecast(
    system: System,
    battle: Unit,
    choices: Names,
    seed: int = sampler.SEED,
    progress: Callable[[str], None] = lambda news: None,
) -> Forecast:
    """How a battle that has been started will end. `choices` are the policy's further inputs."""
    policy_of(system, battle.kind)
    with suppress(OutOfReach):
        return _over_every_state(system, *deepcopy((battle, choices)), progress)
    return _by_trial(system, *deepcopy((battle, choices)), seed, progress)


def chance_at_end(system: System, battle: Unit, test: Formula) -> Fraction:
    """The exact chance of a test of `battle`, of its outputs and of `over`, once it is at rest."""
    policy_of(system, battle.kind)
    battle, read = deepcopy(battle), names_read(test)
    outputs = {name: it for name, it in system.battles[battle.kind].outputs if name in read}
    states = States(system, battle, {}, [test, *outputs.values()])
    try:
        states.explore(lambda news: None)
        resting = resting_places(states.moves, Budget())
    except OutOfReach:
        raise RuleError("The battle has too many states to give an exact chance.") from None
    total = Fraction(0)
    for number, chance in resting.items():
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
    tally = Tally(system, battle)
    states = States(system, battle, choices, tally.formulas.values())
    states.explore(progress)
    winners = {}
    for number, chance in resting_places(states.moves, Budget()).items():
        if isinstance(failure := states.found[number], Failure):
            tally.failures[failure] += chance
            continue
        states.enter(number)
        winner = tally.add(chance, is_over=not states.moves[number])
        if not states.moves[number]:
            winners[number] = winner
    return tally.forecast(by_round(states.moves, winners, Budget()))


def _by_trial(
    system: System, battle: Unit, choices: Names, seed: int, progress: Callable[[str], None]
) -> Forecast:
    machine, tally = Sampler(system, quick_dice(seed)), Tally(system, battle)
    policy = policy_of(system, battle.kind)
    inputs = {**choices, policy.inputs[0].name: battle}
    is_over = machine.function(system.battles[battle.kind].ends, "battle")
    ended: list[Counter[Value]] = [Counter() for _ in range(STALEMATE_ROUNDS + 1)]
    samples = fifths = 0
    for _ in machine.trials(inputs):
        try:
            rounds = 0
            while not is_over(battle) and rounds < STALEMATE_ROUNDS:
                machine.run(policy, inputs)
                rounds += 1
                if machine.work > 2 * sampler.WORK:
                    raise OutOfReach
        except (Refused, RuleError) as error:
            tally.failures[Failure.of(error)] += 1
        except OutOfReach:
            raise RuleError("The battle takes too much work to play to its end.") from None
        else:
            winner = tally.add(1, is_over(battle))
            ended[rounds][winner] += is_over(battle)
        samples += 1
        if machine.work * 5 // sampler.WORK > fifths:
            fifths = machine.work * 5 // sampler.WORK
            done = max(samples / sampler.SAMPLES, fifths / 5)
            progress(f"Played {samples:,} battles ({min(done, 1):.0%})")
    return tally.forecast(iter(ended), samples)

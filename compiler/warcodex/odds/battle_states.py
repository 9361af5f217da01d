"""Finds every state that a battle's policy can lead to, and the chance of each move."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from warcodex.model import formula as f
from warcodex.model.system import System
from warcodex.model.types import UnitOf
from warcodex.model.values import Unit, Value
from warcodex.odds.hashable_values import Failure, frozen, units_within
from warcodex.odds.joint_table import in_lowest_terms
from warcodex.odds.random_lists import as_term
from warcodex.odds.relevant_fields import fields_that_matter
from warcodex.odds.symbolic_interpreter import SymbolicInterpreter, trace
from warcodex.odds.term_graph import Weights, apply, choose, together
from warcodex.odds.work_budget import Budget, OverBudget
from warcodex.resolver.interpreter import Names, evaluate

STATES = 25_000
# Each state brings its own allowance, so a battle whose every round is costly is given up early.
FIRST_WORK, WORK_A_STATE = 10_000_000, 4_000
_AT_ONCE = 500


class BattleStates:
    """A state is the values of the fields that change and that matter, or else a failure.

    Fields that nothing depends on, such as a count of the rounds, are left as they began.
    """

    def __init__(
        self, system: System, battle: Unit, choices: Names, read_at_end: Iterable[f.Formula]
    ) -> None:
        self.system = system
        self.battle = battle
        self.rules = system.battles[battle.kind]
        assert self.rules.policy
        self.policy = system.procedures[self.rules.policy]
        self.inputs = {**choices, self.policy.inputs[0].name: battle}
        self.budget = Budget(FIRST_WORK)

        a_round = f.Call(UnitOf(battle.kind), self.policy.name, ())
        matter = fields_that_matter(system, [self.rules.ends, a_round, *read_at_end])
        self.places = [
            (unit, field.name)
            for unit in units_within(self.inputs.values())
            for field in system.kinds[unit.kind].state
            if (unit.kind, field.name) in matter
        ]
        self.found: list[Value] = [tuple(frozen(unit[name]) for unit, name in self.places)]
        self.moves: list[dict[int, int]] = []
        self._numbers = {self.found[0]: 0}

    def explore(self, progress: Callable[[str], None]) -> None:
        while (done := len(self.moves)) < len(self.found):
            if len(self.found) > STATES:
                raise OverBudget
            numbers = range(done, min(done + _AT_ONCE, len(self.found)))
            self.moves += [{} for _ in numbers]
            self.budget.grant(WORK_A_STATE * len(numbers))
            if going := [number for number in numbers if not self._is_end(number)]:
                self._add_moves(going)
            if len(self.moves) // 5_000 > done // 5_000:
                progress(f"Worked through {len(self.moves):,} states of the battle")

    def enter(self, number: int) -> None:
        """Put the battle and its units in a state."""
        for (unit, name), value in zip(self.places, self.found[number], strict=True):
            unit.fields[name] = value

    def _is_end(self, number: int) -> bool:
        if isinstance(self.found[number], Failure):
            return True
        self.enter(number)
        return bool(evaluate(self.system, self.rules.ends, {"battle": self.battle}))

    def _add_moves(self, going: Sequence[int]) -> None:
        weights = trace(self.system, self.budget, partial(self._round, going))
        self.budget.spend(10 * len(weights))
        for (number, state), weight in weights.items():
            target = self._numbers.setdefault(state, len(self.found))
            if target == len(self.found):
                self.found.append(state)
            self.moves[number][target] = weight
        for number in going:
            self.moves[number] = in_lowest_terms(self.moves[number])

    def _round(self, going: Sequence[int], interpreter: SymbolicInterpreter) -> Weights:
        """One trace serves many states: which of them it starts in is just one more die."""
        number = interpreter.draw(lambda: dict.fromkeys(going, 1))
        for index, place in enumerate(self.places):
            values = {start: self.found[start][index] for start in going}
            varies = len(set(values.values())) > 1
            interpreter.state[place] = apply(values.get, number) if varies else values[going[0]]
        interpreter.attempt(lambda: interpreter.run(self.policy, self.inputs))
        if interpreter.new_units:
            raise OverBudget
        after = together(*(as_term(interpreter.state[place]) for place in self.places))
        if interpreter.failure is not None:
            after = choose(interpreter.failure, interpreter.failure, after)
        return interpreter.solver.weights(together(number, after))

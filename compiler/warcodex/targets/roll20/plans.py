"""Decides what the macro of a procedure shows.

A step that later ones read is either worked out anew inside each, or is named: it gets a row, to
which they refer. The sets of named steps are searched for the layout that leaves the GM least.
"""

from dataclasses import dataclass, replace
from functools import cache

from warcodex.model.formula import Variable, names_read
from warcodex.model.system import Procedure
from warcodex.targets.roll20.layout import Case, Cell, Layout, cases_of
from warcodex.targets.roll20.questionnaire import Inputs
from warcodex.targets.roll20.questions import questions_in
from warcodex.targets.roll20.results import Result, Run, references_in, step_keys
from warcodex.targets.roll20.sums import operations

# A result that is not needed is shown only if it adds about 1,000 characters or fewer.
_MOST_EXTRA_NODES = 120
_MOST_NAMED = 12
# What a row is worth, against 2 for each operation that it leaves to the reader.
_SHOWN, _IN_WORDS, _KEPT_FROM_PLAYERS, _CASES = 20, -3, -12, -4


@dataclass(frozen=True)
class Plan:
    cells: list[Cell]
    cases: list[Case]
    # False if the main result is not among them.
    is_complete: bool
    # The higher, the better.
    rank: tuple[int, ...] = ()

    @property
    def nests(self) -> bool:
        return any(cell.roll and cell.roll.inside for cell in self.cells)

    @property
    def has_legend(self) -> bool:
        """Whether the reader has a case to pick or a sum to do."""
        return any(cell.case or cell.words for cell in self.cells)


class Planner:
    def __init__(self, procedure: Procedure) -> None:
        self.procedure = procedure
        self.keys = step_keys(procedure)
        self._main = [step.name for step in procedure.outputs[:1]]
        behind = set(self._main)
        for step in reversed(procedure.steps):
            if step.name in behind:
                behind |= names_read(step.formula)
        # The outputs that the main one is not made from, and so cannot stand in for.
        self._others = [step.name for step in procedure.outputs if step.name not in behind]
        self._stored = {
            formula.name
            for change in procedure.changes
            for _, formula in change.fields
            if isinstance(formula, Variable)
        }
        self.further_results = [name for name in self._others if name not in self._stored]
        outputs = {step.name for step in procedure.outputs}
        self._is_quiet = {it.name: it.quiet and it.name not in outputs for it in procedure.steps}

    def plans(self, inputs: Inputs) -> tuple[Plan, Plan]:
        """The best plan, and the best that has no `$[[n]]`."""
        run = cache(lambda named: Run(inputs, self.keys, named))

        def best(may_nest: bool) -> Plan:
            plan_for = cache(lambda named: self._plan(run(named), may_nest))
            found = [plan_for(frozenset())]
            rolled = [*run(frozenset(self.keys)).named] if self.procedure.rolls_dice else []
            # Without nesting, it matters much more which step is given up first.
            for order in [rolled] if may_nest else [rolled, rolled[::-1]]:
                named = frozenset(rolled)
                for name in order if len(order) <= _MOST_NAMED else ():
                    if plan_for(named - {name}).rank >= plan_for(named).rank:
                        named -= {name}
                found.append(plan_for(named))
            return max(found, key=lambda plan: plan.rank)

        if not (plan := best(may_nest=True)).is_complete:
            plan = self._by_hand(run(frozenset()))
        if not plan.nests:
            return plan, plan
        plain = best(may_nest=False)
        return plan, plain if plain.is_complete else self._by_hand(run(frozenset()))

    def _by_hand(self, run: Run) -> Plan:
        layout = Layout([], may_nest=False)
        rows = [*run.outputs.values(), *(row for row in run.changes if row.is_for_bar)]
        layout.add_all([row for row in rows if not row.term.rolls])
        return Plan(layout.cells, [], is_complete=False)

    def _plan(self, run: Run, may_nest: bool) -> Plan:
        results, wanted = self._results(run)
        order = [*self.keys.values(), *(it.key for it in run.changes)]
        main = [self.keys[name] for name in self._main] or [it.key for it in run.changes]
        plans = []
        for cases in [[], split] if (split := cases_of(results)) else [[]]:
            layout = Layout(cases, may_nest)
            layout.add_all(results)
            cells = sorted(self._of_use(layout, wanted), key=lambda it: order.index(it.result.key))
            is_complete = bool(main) and {it.result.key for it in cells} >= set(main)
            plan = Plan(cells, cases if any(it.case for it in cells) else [], is_complete)
            worth = sum(_worth(it, wanted) * (1 if it.case else 3) for it in cells)
            worth += 3 * _CASES * bool(plan.cases)
            rows = {it.result.key for it in cells}
            quiet = sum(self.keys[it] in rows for it in run.named if self._is_quiet[it])
            rank = (is_complete, worth, not plan.nests, -quiet, len(rows))
            plans.append(replace(plan, rank=rank))
        return max(plans, key=lambda plan: plan.rank)

    def _results(self, run: Run) -> tuple[list[Result], set[str]]:
        """All that is worth showing, the most needed first, and the keys of those that count."""
        by_reference = {result.reference: result for result in run.named.values()}

        def with_sources(results: list[Result]) -> list[Result]:
            for result in results:
                sources = map(by_reference.__getitem__, references_in(result.term))
                results += [it for it in sources if it not in results]
            return results

        names = [*self._main, *(name for name in self._others if self._is_needed(run, name))]
        needed = [run.outputs[name] for name in names if name in run.outputs]
        wanted = needed[:] if self._main else run.changes[:]
        results = with_sources(wanted[:1])
        results = with_sources(results + [it for it in wanted if it not in results])
        asked = set(questions_in(result.term for result in results))
        loud = [result for name, result in run.named.items() if not self._is_quiet[name]]
        for extra in [*run.outputs.values(), *run.changes, *loud]:
            is_repeat = extra.before is not None and any(
                extra.term in (it.term, it.reference) for it in results
            )
            is_spare = is_repeat or extra.term.size > _MOST_EXTRA_NODES
            is_spare &= not extra.is_for_bar and not references_in(extra.term)
            larger = with_sources([extra])
            # Reading a token costs the GM no prompt.
            asks = questions_in(result.term for result in larger)
            if not is_spare and all(it in asked or it.call for it in asks):
                results += [it for it in larger if it not in results]
                wanted += (
                    [extra] if extra.before is not None or extra in run.outputs.values() else []
                )
        return results, {result.key for result in wanted}

    def _is_needed(self, run: Run, name: str) -> bool:
        """An output that is only stored, and that no die decides, is mere bookkeeping."""
        term = run.outputs[name].term if name in run.outputs else None
        return name not in self._stored or bool(term and (term.rolls or references_in(term)))

    def _of_use(self, layout: Layout, wanted: set[str]) -> list[Cell]:
        """Without the sums that nothing needs."""
        cells, read = [], set()
        for cell in reversed(layout.cells):
            if cell.result.key in wanted or not cell.words or cell.result.reference in read:
                cells.append(cell)
                read |= set(references_in(cell.term))
        return cells


def _worth(cell: Cell, wanted: set[str]) -> int:
    worth = _IN_WORDS - 2 * operations(cell.term) if cell.words else 0
    is_kept = cell.is_whispered and not cell.result.is_secret and cell.result.before is None
    return worth + _SHOWN * (cell.result.key in wanted) + _KEPT_FROM_PLAYERS * is_kept

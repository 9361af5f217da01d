"""Decides what each macro of a procedure shows.

A roll can feed only one result in Roll20. Where the rules read one twice, the results are nested,
or a macro ends with that number and the next asks for it. Where that fails too, there are none.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from warcodex.model.formula import Variable, names_read
from warcodex.model.system import Procedure, System
from warcodex.targets.roll20.nesting import Nest, nested
from warcodex.targets.roll20.questions import Inputs, Questionnaire
from warcodex.targets.roll20.results import Result, Run, step_keys
from warcodex.targets.roll20.terms import Place, share_dice
from warcodex.targets.roll20.values import UNKNOWN, attempt

_MOST_MACROS = 4
_MOST_TRIES = 30
# A result that is not needed is shown only if it adds about 1,000 characters or fewer.
_MOST_EXTRA_NODES = 120


@dataclass(frozen=True)
class Plan:
    # The results of each macro of the chain.
    macros: list[list[Result]]
    # False if the main result is not among them.
    is_complete: bool
    # The names of the fields that it may set for this unit, if that is known.
    written: set[str] | None = None
    nest: Nest | None = None


class Planner:
    """Plans one procedure. Where to break it into a chain is searched for once, for any unit."""

    def __init__(self, system: System, procedure: Procedure) -> None:
        self.procedure = procedure
        self.keys = step_keys(procedure)
        self._any_unit = Questionnaire(system, procedure, is_for_unit=False).inputs(())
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
        self._breaks: dict[tuple[str, ...], set[Place] | None] = {}
        # No unit's numbers will fold a long chain into one macro, so that is not tried.
        self._long_chain = self._chain_for_any_unit()

    def plan(self, inputs: Inputs) -> Plan:
        if self._long_chain and (plan := self._chained(inputs, self._long_chain)):
            return plan
        whole = self._run(inputs, lambda _: False)
        wanted = self._wanted(whole)
        if plan := self._showing(whole, wanted) or self._chained(inputs, wanted):
            return plan
        # A chain that ends with only part of the result is of less use than the dice themselves.
        if plan := self._showing(whole, tuple(self._main)):
            return plan
        return Plan([[row for row in whole.outputs.values() if not row.term.rolls]], False)

    def nested_plan(self, inputs: Inputs) -> Plan | None:
        """One macro in place of a chain. It has the first two results, and each other that fits."""
        if self._long_chain:
            return None
        run = self._run(inputs, lambda _: False)
        wanted = self._wanted(run)[:2]
        if not run.outputs.keys() >= set(wanted):
            return None
        shown = self._results(run, wanted)
        shown += [row for row in run.changes if row.is_for_bar and row not in shown]
        if not any(row.term.rolls for row in shown) or (nest := _nest_of(shown)) is None:
            return None
        for extra in [*run.outputs.values(), *run.changes]:
            is_new = extra not in shown and _asks_no_more(extra, shown)
            if is_new and extra.term.rolls and (larger := _nest_of([*shown, extra])):
                shown, nest = [*shown, extra], larger
            elif is_new and not extra.term.rolls and extra.term.size <= _MOST_EXTRA_NODES:
                shown = [*shown, extra]
        order = [*run.outputs.values(), *run.changes]
        shown.sort(key=order.index)
        return Plan([shown], True, run.written, nest)

    def _showing(self, run: Run, wanted: tuple[str, ...]) -> Plan | None:
        macros = self._arranged(run, wanted)
        return Plan(self._with_extras(run, macros), True, run.written) if macros else None

    def _chained(self, inputs: Inputs, wanted: tuple[str, ...]) -> Plan | None:
        if (breaks := self._breaks_for(wanted)) is None:
            return None
        return self._showing(self._run(inputs, breaks.__contains__), wanted)

    def _chain_for_any_unit(self) -> tuple[str, ...] | None:
        wanted = self._wanted(self._run(self._any_unit, lambda _: False))
        plan = self._chained(self._any_unit, wanted)
        return wanted if plan and len(plan.macros) > 2 else None

    def _wanted(self, whole: Run) -> tuple[str, ...]:
        """The main output, and each other that can be had and is not mere bookkeeping."""
        return (*self._main, *(name for name in self._others if self._is_wanted(whole, name)))

    def _is_wanted(self, whole: Run, name: str) -> bool:
        if result := whole.outputs.get(name):
            return bool(result.term.rolls) or name not in self._stored
        # It may only have been too long, which handing numbers on can mend.
        return name in self._at_every_step.outputs

    @cached_property
    def _at_every_step(self) -> Run:
        return self._run(self._any_unit, lambda _: True)

    def _run(self, inputs: Inputs, hands_over: Callable[[Place], bool]) -> Run:
        return Run(inputs, self.keys, hands_over)

    def _breaks_for(self, wanted: tuple[str, ...]) -> set[Place] | None:
        if wanted not in self._breaks:
            self._breaks[wanted] = self._search(wanted) if self.procedure.rolls_dice else None
        return self._breaks[wanted]

    def _search(self, wanted: tuple[str, ...]) -> set[Place] | None:
        """Hand over every rolled step, and then keep back each one that need not be."""
        kept: set[Place] = set()
        tried: set[Place] = set()

        def breaks(keeping: set[Place]) -> list[Place] | None:
            run = self._run(self._any_unit, lambda place: place not in keeping)
            if not self._arranged(run, wanted, most=_MOST_TRIES):
                return None
            return [handover.place for handover in run.needed_by(self._results(run, wanted))]

        if (best := breaks(kept)) is None:
            return None
        while len(tried) < _MOST_TRIES and (untried := [p for p in best if p not in tried]):
            tried.add(untried[0])
            if (fewer := breaks(kept | {untried[0]})) is not None:
                kept.add(untried[0])
                best = fewer
        return set(best)

    def _results(self, run: Run, wanted: tuple[str, ...]) -> list[Result]:
        return [run.outputs[name] for name in wanted] if wanted else run.changes

    def _arranged(
        self, run: Run, wanted: tuple[str, ...], most: int = _MOST_MACROS
    ) -> list[list[Result]] | None:
        if not run.outputs.keys() >= set(wanted) or not (results := self._results(run, wanted)):
            return None
        handed = [handover.result for handover in run.needed_by(results)]
        results = [*(result for result in results if result not in handed), *handed]
        length = 1 + max(result.earliest for result in results)
        if length > most or not _are_independent(results):
            return None
        return [[row for row in results if row.earliest == place] for place in range(length)]

    def _with_extras(self, run: Run, macros: list[list[Result]]) -> list[list[Result]]:
        """Add the outputs and the new state that cost no further question."""
        for extra in [*run.outputs.values(), *run.changes]:
            shown = [result for macro in macros for result in macro]
            is_repeat = extra in run.changes and any(extra.term is it.term for it in shown)
            is_spare = is_repeat or extra.term.size > _MOST_EXTRA_NODES
            if extra in shown or (is_spare and not extra.is_for_bar):
                continue
            if _are_independent([*shown, extra]):
                for macro in macros:
                    if _asks_no_more(extra, macro):
                        macro.append(extra)
                        break
        handed = [handover.result for handover in run.handovers.values()]
        return [sorted(macro, key=lambda result: result in handed) for macro in macros]


def _nest_of(results: list[Result]) -> Nest | None:
    nest = attempt(nested, [row for row in results if row.term.rolls])
    return None if nest is UNKNOWN else nest


def _asks_no_more(extra: Result, results: list[Result]) -> bool:
    """Reading a bar costs the GM no prompt."""
    asked = {it for result in results for it in result.questions}
    return all(it in asked or it.bar for it in extra.questions)


def _are_independent(results: Iterable[Result]) -> bool:
    """Whether every die is read once. This is what makes a plan's odds those of the rules."""
    terms = [result.term for result in results]
    return not any(term.reuses_dice for term in terms) and not any(
        share_dice(*pair) for pair in combinations(terms, 2)
    )

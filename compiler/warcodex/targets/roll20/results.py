"""One run of a procedure, as the rows that a macro could show."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from warcodex.model.system import Procedure
from warcodex.model.types import NUMBER, TRUTH, Secrecy, Type, UnitOf
from warcodex.model.values import Row
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.evaluator import Evaluator, Frame
from warcodex.targets.roll20.questionnaire import Inputs
from warcodex.targets.roll20.questions import NO_YES, Options, distinct, numbered
from warcodex.targets.roll20.rewrite import folded, without_reuse
from warcodex.targets.roll20.syntax import MOST_DEPTH
from warcodex.targets.roll20.terms import NotExpressible, Term
from warcodex.targets.roll20.values import UNKNOWN, Partial, across, attempt, cases, select

# The keys of a card that are not results.
NOTES = ("name", "Errors", "Used", "Rule", "Keep track of", "Stamp", "Case 1", "Case 2", "Case 3")
# The label of what `then` rolls.
AFTERWARDS = "Afterwards"
# About 7,500 characters.
_MOST_NODES = 900


@dataclass(frozen=True)
class Reference:
    """In a term, the number that another row of the macro shows."""

    key: str
    low: int
    high: int
    is_secret = False
    options = ()


@dataclass(frozen=True)
class Result:
    """A row of a card. A truth, a row or a text is shown as a number, and `legend` explains it."""

    key: str
    term: Term
    legend: Options
    is_secret: bool
    # Set for the new value of a field. For a bar it is the old value, and otherwise 0.
    before: Term | None = None
    is_for_bar: bool = False

    @cached_property
    def reference(self) -> Term:
        low, high = self.term.low, self.term.high
        return t.answer(Reference(self.key, low, high), low, high)


@lru_cache(maxsize=2_000)
def references_in(term: Term) -> tuple[Term, ...]:
    return tuple(it for it in t.walk(term) if isinstance(it.data, Reference))


@lru_cache(maxsize=2_000)
def reads_secret(term: Term) -> bool:
    return any(it.data.is_secret for it in t.walk(term) if it.op in ("answer", "dice", "inner"))


def step_keys(procedure: Procedure) -> dict[str, str]:
    units = (field.label for field in procedure.inputs if isinstance(field.type, UnitOf))
    keys = distinct(((step.label, step.name) for step in procedure.steps), [*NOTES, *units])
    return dict(zip((step.name for step in procedure.steps), keys, strict=True))


class Run:
    """Later steps read each of the `named` steps, if dice decide it, as a reference to its row."""

    def __init__(self, inputs: Inputs, keys: Mapping[str, str], named: Collection[str]) -> None:
        self._inputs = inputs
        self._keys = keys
        self._to_name = named
        self.named: dict[str, Result] = {}
        self._evaluator = Evaluator(inputs.system, self._on_step)
        self._frame = self._evaluator.run_steps(inputs.procedure, Frame(inputs.values, {}))

        self.outputs: dict[str, Result] = {}
        for step in inputs.procedure.outputs:
            value = self._frame.names[step.name]
            result = self.named.get(step.name) or attempt(
                self._result, keys[step.name], value, step.formula.type, step.secrecy
            )
            if result is not UNKNOWN:
                self.outputs[step.name] = result

    @cached_property
    def changes(self) -> list[Result]:
        """The new state."""
        inputs, changes = self._inputs, []
        state = self._evaluator.finish(inputs.procedure, self._frame)
        for (unit, name), value in (state or {}).items():
            key = inputs.new_keys.get(unit, {}).get(name)
            if key and key not in self._keys.values():
                kind, is_for_bar = inputs.system.kinds[unit.kind], not key.endswith(" now")
                field = kind.fields[name]
                # The GM finds all the bars on one card.
                secrecy = max(it.secrecy for it in (kind.bars if is_for_bar else [field]))
                result = attempt(self._result, key, value, field.type, secrecy)
                if result is not UNKNOWN:
                    before = unit.field(name) if is_for_bar else t.ZERO
                    changes.append(replace(result, before=before, is_for_bar=is_for_bar))
        return changes

    def _on_step(self, frame: Frame, value: Partial) -> Partial:
        step = frame.steps[0]
        if len(frame.place) > 1 or step.name not in self._to_name:
            return value
        result = attempt(
            self._result, self._keys[step.name], value, step.formula.type, step.secrecy
        )
        if result is UNKNOWN or not (result.term.rolls or references_in(result.term)):
            return value
        self.named[step.name] = result
        if isinstance(value, Term):
            return result.reference
        return select(result.reference, list(enumerate(dict.fromkeys(cases(value)))))

    def _result(self, key: str, value: Partial, type_: Type, secrecy: Secrecy) -> Result:
        if secrecy == Secrecy.SEALED:
            raise NotExpressible
        legend: Options = NO_YES if type_ == TRUTH else ()
        if type_ not in (NUMBER, TRUTH):
            if not all(isinstance(case, str | Row) for case in cases(value)):
                raise NotExpressible
            found = list(dict.fromkeys(cases(value)))
            legend = numbered(self._inputs.procedure.in_labels(it) for it in found)
            value = across(value, lambda case: t.number(found.index(case)))
        if not isinstance(value, Term):
            raise NotExpressible
        return Result(key, printable(value), legend, secrecy > Secrecy.PUBLIC)


@lru_cache(maxsize=1_000)
def printable(value: Term) -> Term:
    term = folded(without_reuse(value))
    if term.size > _MOST_NODES or term.depth > MOST_DEPTH:
        raise NotExpressible
    return term

"""One run of a procedure, as the rows that a macro could show and the values that it hands on."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count

from warcodex.model.system import Procedure
from warcodex.model.types import NUMBER, TRUTH, Secrecy, Type
from warcodex.model.values import Row
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.dice_pools import AnyTurn
from warcodex.targets.roll20.evaluator import Evaluator, Frame, State
from warcodex.targets.roll20.questions import (
    NO_YES,
    Inputs,
    Options,
    Question,
    distinct,
    numbered,
    question,
    questions_in,
)
from warcodex.targets.roll20.rewrite import without_reuse
from warcodex.targets.roll20.syntax import MOST_DEPTH, plain
from warcodex.targets.roll20.terms import NotExpressible, Place, Term
from warcodex.targets.roll20.values import (
    UNKNOWN,
    Partial,
    Piecewise,
    across,
    attempt,
    cases,
    select,
)

# The keys of a card that are not results.
NOTES = ("name", "Used", "Rule", "Not if", "Not shown", "Keep track of", "Then", "Next", "Stamp")
# The label of what `then` rolls.
AFTERWARDS = "Afterwards"
# About 7,500 characters.
_MOST_NODES = 900


@dataclass(frozen=True)
class Result:
    """A row of a card. A truth, a row or a text is shown as a number, and `legend` explains it."""

    key: str
    term: Term
    legend: Options
    is_secret: bool
    questions: tuple[Question, ...]
    # Whether it is a new value for a token's bar.
    is_for_bar: bool = False

    @property
    def earliest(self) -> int:
        """The first macro of a chain that can show it, counting from 0."""
        return max((asked.source for asked in self.questions), default=0)


@dataclass(frozen=True)
class Handover:
    """A rolled step that one macro shows, and that a later one asks for."""

    place: Place
    result: Result


def step_keys(procedure: Procedure) -> dict[str, str]:
    keys = distinct(((step.label, step.name) for step in procedure.steps), NOTES)
    return dict(zip((step.name for step in procedure.steps), keys, strict=True))


class Run:
    """Each step that dice decide is handed over if `hands_over` says so of its place."""

    def __init__(
        self, inputs: Inputs, keys: Mapping[str, str], hands_over: Callable[[Place], bool]
    ) -> None:
        self._inputs = inputs
        self.handovers: dict[Question, Handover] = {}
        self._hands_over = hands_over
        self._handed: dict[Place, Partial] = {}
        self._keys = keys
        self._evaluator = Evaluator(inputs.system, self._on_step)
        self._frame = self._evaluator.run_steps(inputs.procedure, Frame(inputs.values, {}))

        self.outputs: dict[str, Result] = {}
        for step in inputs.procedure.outputs:
            key, value = self._keys[step.name], self._frame.names[step.name]
            result = attempt(self._row, key, value, step.formula.type, step.secrecy)
            if result is not UNKNOWN:
                self.outputs[step.name] = result

    @cached_property
    def _state(self) -> State:
        return self._evaluator.finish(self._inputs.procedure, self._frame)

    @property
    def written(self) -> set[str] | None:
        """The names of the fields that it may set, if that is known."""
        return None if self._state is None else {name for _, name in self._state}

    @cached_property
    def changes(self) -> list[Result]:
        """The new state. Most runs are tried and dropped before it is wanted."""
        inputs, changes = self._inputs, []
        for (unit, name), value in (self._state or {}).items():
            if key := inputs.new_keys.get(unit, {}).get(name):
                field = inputs.system.kinds[unit.kind].fields[name]
                result = attempt(self._row, key, value, field.type, field.secrecy)
                if result is not UNKNOWN and result.key not in self._keys.values():
                    changes.append(replace(result, is_for_bar=not key.endswith(" now")))
        return changes

    def needed_by(self, results: Iterable[Result]) -> list[Handover]:
        needed, queue = set(), list(results)
        for result in queue:
            for asked in result.questions:
                if asked.source and asked not in needed:
                    needed.add(asked)
                    queue.append(self.handovers[asked].result)
        return [handover for asked, handover in self.handovers.items() if asked in needed]

    def _row(self, key: str, value: Partial, type_: Type, secrecy: Secrecy) -> Result:
        """A step that was handed over shows its roll, and not the answer that stands for it."""
        for handover in self.handovers.values():
            if handover.result.key == key:
                return handover.result
        return _result(key, value, type_, secrecy)

    def _on_step(self, frame: Frame, value: Partial) -> Partial:
        place = frame.place
        if not isinstance(value, Term | Piecewise) or not self._hands_over(place):
            return value
        # A loop's body can be worked out more than once.
        if place not in self._handed and not any(isinstance(turn, AnyTurn) for turn in place):
            self._handed[place] = attempt(self._hand_over, frame, value)
        handed = self._handed.get(place, UNKNOWN)
        return value if handed is UNKNOWN else handed

    def _hand_over(self, frame: Frame, value: Partial) -> Partial:
        secrecy = max(step.secrecy for step in frame.steps)
        result = _result(self._key(frame), value, frame.steps[-1].formula.type, secrecy)
        term, source = result.term, result.earliest + 1
        if not term.rolls and not result.earliest:
            raise NotExpressible
        asked = question(
            f"{result.key} (from macro {source})",
            term.low,
            term.high,
            options=result.legend,
            is_secret=result.is_secret,
            order=(-1, len(self.handovers)),
            source=source,
        )
        self.handovers[asked] = Handover(frame.place, result)
        if isinstance(value, Term):
            return asked.answer
        return select(asked.answer, list(enumerate(dict.fromkeys(cases(value)))))

    def _key(self, frame: Frame) -> str:
        if len(frame.place) == 1:
            return self._keys[frame.steps[0].name]
        outer = frame.steps[0].label if len(frame.steps) > 1 else AFTERWARDS
        key = plain(f"{outer}: {frame.steps[-1].label}")
        taken = {*self._keys.values(), *(each.result.key for each in self.handovers.values())}
        return next(k for n in count(1) if (k := f"{key} {n}" if n > 1 else key) not in taken)


def _result(key: str, value: Partial, type_: Type, secrecy: Secrecy) -> Result:
    if secrecy == Secrecy.SEALED:
        raise NotExpressible
    legend: Options = NO_YES if type_ == TRUTH else ()
    if type_ not in (NUMBER, TRUTH):
        if not all(isinstance(case, str | Row) for case in cases(value)):
            raise NotExpressible
        found = list(dict.fromkeys(cases(value)))
        legend = numbered(found)
        value = across(value, lambda case: t.number(found.index(case)))
    if not isinstance(value, Term):
        raise NotExpressible
    term, questions, reads_secret = _printable(value)
    return Result(key, term, legend, reads_secret or secrecy > Secrecy.PUBLIC, questions)


@lru_cache(maxsize=1_000)
def _printable(value: Term) -> tuple[Term, tuple[Question, ...], bool]:
    """The term to print, what it asks, and whether it is secret."""
    term = without_reuse(value)
    if term.size > _MOST_NODES or term.depth > MOST_DEPTH:
        raise NotExpressible
    # A roll's tooltip shows its dice and what was typed, so it is as secret as they are.
    sources = [part.data for part in t.walk(term) if part.op in ("answer", "dice")]
    return term, tuple(questions_in([term])), any(source.is_secret for source in sources)

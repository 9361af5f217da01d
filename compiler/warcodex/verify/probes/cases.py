"""The cases of one subject, with the resolver's answers, in the form that rule-runner.js reads."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from warcodex.model.types import Secrecy
from warcodex.model.values import Unit, Value
from warcodex.resolver.interpreter import Names, ProcedureResult
from warcodex.verify.battles.unit_store import UnitStore, mapped
from warcodex.verify.cases import typed
from warcodex.verify.probes.builtins import Calls
from warcodex.verify.probes.fixtures import Fixtures, ProbeSpace
from warcodex.verify.probes.subjects import Constants, Rule, Subject
from warcodex.verify.search import search
from warcodex.verify.search.space import Trial
from warcodex.verify.search.tracer import UnitField

# What the places of a rule's answer hold. Its dice and notes start with the place of their line.
ANSWER = (
    *("the headings of its lines", "its dice", "values", "its notes", "its result"),
    *("says", "whispers", "changes", "offers", "the dice rolled"),
)
WORKINGS = ("how many calls and turns it takes", "the checksum of what its calls and loops handle")

_SHOWN_TO = {secrecy: secrecy.name.lower() for secrecy in Secrecy}
# As JavaScript writes it.
as_text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True)
class Probe:
    """As JSON, since every script that holds the subject is given it, in whichever process."""

    cases: int
    job: str
    answers: str


class _Resolved(NamedTuple):
    job: dict[str, Any]
    answers: Sequence[Any]
    # For each case, its inputs and what it read.
    inputs: Sequence[tuple[Names, Mapping[UnitField, Value]]]


def _workings(subject: Rule, trial: Trial) -> list[int]:
    """A wrong branch or argument shows in these, even in a case where it changes no result."""
    # A formula is run as a rule here, but not in a script.
    return [trial.tracer.turns_taken - subject.is_formula, trial.tracer.checksum]


class ProbeCases:
    """A fixture is written as its place among them, and any other in full."""

    def __init__(self, fixtures: Fixtures, effort: int) -> None:
        self.fixtures = fixtures
        self.effort = effort
        self._store = UnitStore(fixtures.ruleset)
        self._places = fixtures.places
        self.units = [[unit.kind, self._data(unit.fields, {})] for unit in fixtures.places]
        # By the titles of their subjects.
        self.probes: dict[str, Probe] = {}

    def probe(self, subject: Subject) -> Probe:
        """Each is resolved once, for all the scripts that hold it."""
        if subject.title not in self.probes:
            job, answers, _ = self._resolve(subject)
            self.probes[subject.title] = Probe(len(answers), as_text(job), as_text(answers))
        return self.probes[subject.title]

    def shown(self, subject: Subject, case: int) -> tuple[dict[str, Any], tuple[int, ...]]:
        """A case's inputs, with all that was read of the units in them, and its dice."""
        job, _, inputs = self._resolve(subject)
        entered, reads = inputs[case]
        owners = {value: name for name, value in entered.items() if isinstance(value, Unit)}
        shown = {name: typed(value) for name, value in entered.items()}
        for (unit, name), value in reads.items():
            if value is not None:
                shown[f"{owners.get(unit, unit.id)}.{name}"] = typed(value)
        return shown, tuple(job["cases"][case][-1])

    def _resolve(self, subject: Subject) -> _Resolved:
        inputs: Sequence[tuple[Names, Mapping[UnitField, Value]]]
        if isinstance(subject, Constants):
            job: dict[str, Any] = {"kind": "facts", "facts": list(subject.values)}
            cases: list[list[Any]] = [[{}, [], []]]
            inputs = [({}, {})]
            answers = [self._data(subject.values, {})]
        elif isinstance(subject, Calls):
            job = {"kind": "calls"}
            cases = [[self._data(it, {}), [], []] for it in subject.arguments]
            inputs = [({"arguments": str(it)}, {}) for it in subject.arguments]
            answers = [self._data(it, {}) for it in subject.results]
        else:
            job = {"kind": "formula" if subject.is_formula else "rule"}
            trials = list(search(ProbeSpace(self.fixtures, subject), self.effort))
            cases = list(map(self._case, trials))
            inputs = [(trial.setup.entered, trial.tracer.reads) for trial in trials]
            first = next((it for it in trials if isinstance(it.ending, ProcedureResult)), None)
            answers = [
                [self._answer(subject, it, with_headings=it is first), *_workings(subject, it)]
                for it in trials
            ]
        return _Resolved(job | {"cases": cases}, answers, inputs)

    def _case(self, trial: Trial) -> list[Any]:
        entered, altered, _ = trial.setup
        faces = [face for _, face in trial.dice]
        return [self._data(entered, {}), self._fields(altered, {}), faces]

    def _answer(self, subject: Rule, trial: Trial, with_headings: bool) -> Any:
        procedure = subject.procedure
        if not isinstance(ending := trial.ending, ProcedureResult):
            return self._data(ending, {})
        met: dict[Unit, int] = {}
        result = self._data(ending.result, met)
        if subject.is_formula:
            return result
        lines = list(trial.tracer.breakdown)
        if procedure.gives:
            # Only a helper has `gives`, so no host has a line for it.
            del lines[len(procedure.steps)]
        headings = [[it.label, _SHOWN_TO[it.secrecy]] for it in lines] if with_headings else []
        dice, notes = [], []
        for at, line in enumerate(lines):
            dice += [[at, it.sides, [*it.faces], _SHOWN_TO[it.secrecy]] for it in line.rolls]
            notes += [[at, it.text, _SHOWN_TO[it.secrecy]] for it in line.notes]
        breakdown = [headings, dice, [line.value for line in lines], notes]
        changes = self._fields(trial.changes, met)
        offers = [[self._data(it.unit, met), it.damage, it.type] for it in trial.tracer.offers]
        sides = [sides for sides, _ in trial.dice]
        return [*breakdown, result, ending.says, ending.whispers, changes, offers, sides]

    def _fields(self, values: Mapping[UnitField, Value], met: dict[Unit, int]) -> list[Any]:
        return [
            [self._places[unit], name, self._data(value, met)]
            for (unit, name), value in values.items()
        ]

    def _data(self, value: Value, met: dict[Unit, int]) -> Any:
        def reference(it: Value) -> Any:
            if it in self._places:
                return {"$unit": self._places[it]}
            if not isinstance(it, Unit):
                return {"$stop": str(it)} if isinstance(it, Exception) else self._store.data(it)
            if it in met:
                return {"$made": met[it]}
            met[it] = len(met)
            return {"$kind": it.kind, **self._data(it.fields, met)}

        return mapped(value, reference, list)

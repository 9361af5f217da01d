"""One question for a script's rules, with the resolver's answer. prober.js reads the same data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from warcodex.model.campaign import Codex
from warcodex.model.formula import Formula
from warcodex.model.system import Procedure, System
from warcodex.model.values import Row, Unit, Value
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.interpreter import Names, evaluate
from warcodex.verify.cases import Case, as_typed

# The way from a script's system to a part of it. In a list, a word picks the item of that name.
Path: TypeAlias = Sequence[str | int]


@dataclass(frozen=True)
class Probe:
    title: str
    job: Mapping[str, Any]
    expected: Any
    entered: Names
    faces: tuple[int, ...] = ()

    def typed(self, codex: Codex) -> Mapping[str, Any]:
        return as_typed(codex, self.entered)


class Prober:
    def __init__(self, system: System) -> None:
        self.system = system
        self._charts = {row: name for name, chart in system.charts.items() for row in chart.rows}

    def formulas(
        self, title: str, root: Path, parts: Mapping[str, tuple[Path, Formula]], names: Names
    ) -> Probe:
        """Formulas that roll no dice, each with its name for a reader and its path from `root`."""
        met: dict[Unit, int] = {}
        job = {"root": root, "names": self._data(dict(names), met)}
        job["paths"] = {name: path for name, (path, _) in parts.items()}
        expected = {}
        for name, (_, formula) in parts.items():
            try:
                expected[name] = self._data(evaluate(self.system, formula, names), dict(met))
            except (Refused, RuleError) as error:
                expected[name] = {"stop": str(error)}
        return Probe(title, job, expected, names)

    def action(self, root: Path, procedure: Procedure, case: Case) -> Probe:
        job = {"root": root, "names": self._data(dict(case.entered), {}), "dice": case.dice}
        if isinstance(case.outcome, Outcome):
            expected = self._outcome(procedure, case.outcome)
        else:
            expected = {"stop": str(case.outcome)}
        return Probe(procedure.name, job, expected, case.entered, case.faces)

    def helper(self, helper: Procedure, case: Case) -> Probe:
        job = {
            "helper": helper.name,
            "names": self._data(dict(case.entered), {}),
            "dice": case.dice,
        }
        if isinstance(outcome := case.outcome, Outcome):
            result = outcome.outputs[helper.name] if helper.gives else dict(outcome.outputs)
            expected = {
                "result": self._data(result, {}),
                "says": outcome.says,
                "dice": [*map(list, case.dice)],
            }
        else:
            expected = {"stop": str(outcome)}
        return Probe(helper.name, job, expected, case.entered, case.faces)

    def _outcome(self, procedure: Procedure, outcome: Outcome) -> dict[str, Any]:
        met: dict[Unit, int] = {}
        working = [
            {
                "label": line.label,
                "shown to": line.secrecy.name.lower(),
                "dice": [[it.sides, [*it.faces], it.secrecy.name.lower()] for it in line.rolls],
                "value": line.value,
                "notes": [[it.text, it.secrecy.name.lower()] for it in line.notes],
            }
            for line in outcome.working
        ]
        after = {field.name: outcome.names[field.name] for field in procedure.inputs}
        return {
            "step": working,
            "says": outcome.says,
            "whispers": outcome.whispers,
            "afterwards": self._data(after, met),
            "offers": [[self._data(it.unit, met), it.damage, it.type] for it in outcome.offers],
        }

    def _data(self, value: Value, met: dict[Unit, int]) -> Any:
        """A unit is written out where it is first met, with members in order of their names."""
        match value:
            case int() | str():
                return value
            case tuple():
                return [self._data(item, met) for item in value]
            case Row():
                return {"$row": [self._charts[value], value.key]}
            case Unit() if value in met:
                return {"$unit": met[value]}
            case Unit():
                met[value] = len(met)
                return {"$kind": value.kind, **self._data(value.fields, met)}
        return {name: self._data(value[name], met) for name in sorted(value)}

"""Runs the rules inside a script directly, with no dialog or chat between them and the resolver.

A case costs a host's mock milliseconds, and most of a battle's branches are many moves deep. So
hosts play a few cases whole, and these many more show that the rules which they run are right.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from warcodex.model.campaign import Codex
from warcodex.model.system import Procedure, System
from warcodex.verify.mocks import mock_js
from warcodex.verify.probes import subjects
from warcodex.verify.probes.cast import Cast
from warcodex.verify.probes.probe import ANSWER, Probe, Prober, as_text, shown_inputs
from warcodex.verify.probes.subjects import Subject
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope
from warcodex.verify.v8 import open_sandbox, value_of


def check_rules(
    report: FileReport,
    codex: Codex,
    scope: Scope,
    script: str,
    systems: str,
    *,
    procedures: bool | Procedure = False,
    battles: bool = False,
) -> None:
    """`systems` is JavaScript that lists the script's systems. Each has at least its unit types.

    `procedures` says whether it has the system's standalone procedures, or names its only one.
    A script with only one also has the `rules` that it calls.
    """
    id = codex.system.id
    prober = scope.once(("probes", id), lambda: Prober(Cast(codex, scope.effort), scope.effort))
    listed = list(subjects_in(codex.system, procedures, battles))
    with report.reading():
        run_probes(report, script, systems, prober, listed)


def subjects_in(system: System, procedures: bool | Procedure, battles: bool) -> Iterator[Subject]:
    own = list(subjects.of_units(system))
    for battle in system.battles.values() if battles else ():
        own += subjects.of_battle(system, battle)
    for macro in system.macros:
        of_macro = subjects.of_action(macro, ("procedures", macro.name))
        if procedures is True:
            own += of_macro
        elif procedures is macro:
            yield from subjects.with_helpers(system, of_macro, "rules")
    yield from subjects.with_helpers(system, own, "helpers")


def run_probes(
    report: FileReport, script: str, systems: str, prober: Prober, listed: Sequence[Subject]
) -> None:
    id, probes = prober.cast.system.id, [prober.probe(subject) for subject in listed]
    paths, jobs = as_text([it.path for it in listed]), ",".join(it.job_text for it in probes)
    with open_sandbox(mock_js("probes", "prober")) as sandbox:
        sandbox.job("load", script, systems, id, prober.units)
        answer = sandbox.answer("probe", f"[{paths},[{jobs}]]")
    # There is no need to read an answer that is spelt just as it should be.
    expected = ",".join(probe.answers_text for probe in probes)
    if answer != f'{{"value":[[{expected}],{as_text(prober.units)}]}}':
        found, units = value_of(answer)
        for subject, probe, answers in zip(listed, probes, found, strict=True):
            if answers != probe.answers:
                _report_first(report, f"{id} {subject.title}", subject, probe, answers)
        if units != prober.units:
            report.differs(f"{id}: a rule changes a unit in a way that could not be undone")
    report.cases += sum(len(probe.cases) for probe in probes)


def _report_first(
    report: FileReport, what: str, subject: Subject, probe: Probe, answers: list[Any]
) -> None:
    at = next(at for at, answer in enumerate(answers) if answer != probe.answers[at])
    expected, found = probe.answers[at], answers[at]
    if subject.kind == "rule":
        expected, found = (_named(subject.procedure, it) for it in (expected, found))
    faces = tuple(probe.cases[at][-1])
    report.differs(
        *_first_difference(what, expected, found), shown_inputs(*probe.inputs[at]), faces
    )


def _named(procedure: Procedure, answer: Any) -> Any:
    """A wrong step leads to all the rest, so it comes first."""
    if isinstance(answer, dict):
        return answer
    named = dict(zip(ANSWER, answer, strict=True))
    values = zip(procedure.steps, named["values"], strict=False)
    return {f"step “{step.label}”": value for step, value in values} | named


def _first_difference(what: str, expected: Any, found: Any) -> tuple[str, str, str]:
    if isinstance(expected, dict) and isinstance(found, dict) and expected.keys() == found.keys():
        key = next(key for key in expected if expected[key] != found[key])
        return _first_difference(f"{what}, {key}", expected[key], found[key])
    expected, found = (json.dumps(it, ensure_ascii=False)[:200] for it in (expected, found))
    return what, expected, found

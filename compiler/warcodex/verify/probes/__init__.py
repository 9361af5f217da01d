"""Runs the rules inside a script directly, with no dialog or chat between them and the resolver.

A case costs a host's mock milliseconds, and most of a battle's branches are many moves deep. So
hosts play a few cases whole, and these many more show that the rules which they run are right.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from warcodex.model.campaign import Ruleset
from warcodex.verify.probes.cases import ANSWER, WORKINGS, Probe, ProbeCases, as_text
from warcodex.verify.probes.fixtures import Fixtures
from warcodex.verify.probes.subjects import Rule, Subject, of_previews, of_system
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope
from warcodex.verify.v8 import Sandbox, open_sandbox, value_of


def check_rules(
    report: FileReport,
    ruleset: Ruleset,
    scope: Scope,
    script: str,
    systems: str,
    *,
    is_screen: bool = False,
) -> None:
    """For a script with all of a system's rules. `systems` is JavaScript that lists its systems."""
    with report.reading(), open_probe_runner() as runner:
        runner.load(script, systems)
        subjects = of_system(ruleset.system, with_macros=True, with_display=is_screen)
        subjects += of_previews(ruleset.system, subjects) if is_screen else ()
        runner.check(report, probe_cases_for(ruleset, scope), subjects)


def probe_cases_for(ruleset: Ruleset, scope: Scope) -> ProbeCases:
    key = "probes", ruleset.system.id
    return scope.once(key, lambda: ProbeCases(Fixtures(ruleset, scope.effort), scope.effort))


def share_of_probes(ruleset: Ruleset, scope: Scope, share: int, shares: int) -> dict[str, Probe]:
    """For a process to resolve while others resolve the rest."""
    subjects = scope.once(
        ("subjects", ruleset.system.id),
        lambda: of_system(ruleset.system, with_macros=True, with_display=True),
    )[share::shares]
    return {it.title: probe_cases_for(ruleset, scope).probe(it) for it in subjects}


class ProbeRunner:
    """A script that cannot be run raises `Unreadable`."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox

    def load(self, script: str, systems: str) -> None:
        """`systems` can read what the script declares, and is worked out at once."""
        self._sandbox.job("load", script, systems)

    def check(self, report: FileReport, cases: ProbeCases, subjects: Sequence[Subject]) -> None:
        """Of the script that was loaded last."""
        id, probes = cases.fixtures.system.id, [cases.probe(subject) for subject in subjects]
        units, jobs = as_text(cases.units), ",".join(probe.job for probe in probes)
        paths = as_text([subject.path for subject in subjects])
        answer = self._sandbox.answer("probe", f"[{as_text(id)},{units},{paths},[{jobs}]]")
        # There is no need to read an answer that is spelt just as it should be.
        expected = ",".join(probe.answers for probe in probes)
        if answer != f'{{"value":[[{expected}],{units}]}}':
            found, units_after = value_of(answer)
            for subject, probe, answers in zip(subjects, probes, found, strict=True):
                if answers != (right := json.loads(probe.answers)):
                    _report_first(report, cases, subject, right, answers)
            if units_after != cases.units:
                report.differs(f"{id}: a rule changes a unit in a way that could not be undone")
        report.cases += sum(probe.cases for probe in probes)


@contextmanager
def open_probe_runner() -> Iterator[ProbeRunner]:
    with open_sandbox("rule-runner.js") as sandbox:
        yield ProbeRunner(sandbox)


def _report_first(
    report: FileReport, cases: ProbeCases, subject: Subject, right: list[Any], answers: list[Any]
) -> None:
    at = next(at for at, answer in enumerate(answers) if answer != right[at])
    expected, found = right[at], answers[at]
    what = f"{cases.fixtures.system.id} {subject.title}"
    if isinstance(subject, Rule) and expected[0] == found[0]:
        expected, found = (dict(zip(WORKINGS, it[1:], strict=True)) for it in (expected, found))
    elif isinstance(subject, Rule):
        expected, found = (_named(subject, it[0]) for it in (expected, found))
    report.differs(*_first_difference(what, expected, found), *cases.shown(subject, at))


def _named(subject: Rule, answer: Any) -> Any:
    """A wrong step leads to all the rest, so it comes first."""
    if subject.is_formula or isinstance(answer, dict):
        return answer
    named = dict(zip(ANSWER, answer, strict=True))
    values = zip(subject.procedure.steps, named["values"], strict=False)
    return {f"step “{step.label}”": value for step, value in values} | named


def _first_difference(what: str, expected: Any, found: Any) -> tuple[str, str, str]:
    if isinstance(expected, dict) and isinstance(found, dict) and expected.keys() == found.keys():
        key = next(key for key in expected if expected[key] != found[key])
        return _first_difference(f"{what}, {key}", expected[key], found[key])
    expected, found = (json.dumps(it, ensure_ascii=False)[:200] for it in (expected, found))
    return what, expected, found

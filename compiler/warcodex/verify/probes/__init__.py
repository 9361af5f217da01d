"""Runs the rules inside a script directly, with no dialog or chat between them and the resolver.

A case costs a host's mock milliseconds, and most of a battle's branches are many moves deep. So
hosts play a few cases whole, and these many more show that the rules which they run are right.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from warcodex.model.campaign import Codex
from warcodex.model.system import Procedure
from warcodex.verify.probes.making import (
    battle_probes,
    helper_probes,
    helpers_of,
    procedure_probes,
    unit_probes,
)
from warcodex.verify.probes.probe import Probe
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope
from warcodex.verify.v8 import open_sandbox

_BATCH = 200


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

    def shared(name: str, make: Callable[..., Iterator[Probe]], *more: Procedure) -> list[Probe]:
        return scope.once(("probes", id, make, name), lambda: list(make(codex, scope, *more)))

    probes = [*shared("", unit_probes), *(shared("", battle_probes) if battles else ())]
    for procedure in codex.system.macros:
        if procedures is True or procedures is procedure:
            probes += shared(procedure.name, procedure_probes, procedure)
    if isinstance(procedures, Procedure):
        for helper in helpers_of(codex.system, procedures):
            probes += shared(helper.name, helper_probes, helper)
    with report.reading():
        for probe, found in zip(probes, run_probes(script, systems, id, probes), strict=True):
            report.cases += 1
            if found != probe.expected:
                what, expected, found = _first_difference(probe.title, probe.expected, found)
                report.differs(f"{id} {what}", expected, found, probe.typed(codex), probe.faces)


def run_probes(script: str, systems: str, id: str, probes: Sequence[Probe]) -> Iterator[Any]:
    with open_sandbox(_prober()) as sandbox:
        sandbox.job("load", script, systems, id)
        for at in range(0, len(probes), _BATCH):
            yield from sandbox.job("probe", [probe.job for probe in probes[at : at + _BATCH]])


def _first_difference(what: str, expected: Any, found: Any) -> tuple[str, str, str]:
    if isinstance(expected, dict) and isinstance(found, dict) and expected.keys() == found.keys():
        key = next(key for key in expected if expected[key] != found[key])
        return _first_difference(f"{what}, {key}", expected[key], found[key])
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        pair = next(pair for pair in zip(expected, found, strict=True) if pair[0] != pair[1])
        if isinstance(pair[0], dict) and "label" not in pair[0]:
            return _first_difference(what, *pair)
        if isinstance(pair[0], dict):
            return _first_difference(f"{what} “{pair[0]['label']}”", *pair)
    expected, found = (json.dumps(it, ensure_ascii=False)[:200] for it in (expected, found))
    return what, expected, found


@cache
def _prober() -> str:
    return (Path(__file__).parent / "prober.js").read_text(encoding="utf-8")

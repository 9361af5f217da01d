"""Cuts a verification into jobs, and shares them out among processes."""

import gc
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from itertools import product
from multiprocessing import get_context
from typing import TypeAlias

from warcodex.model.campaign import Campaign
from warcodex.source.tree import SourceTree
from warcodex.verify.probes import probe_cases_for, share_of_probes
from warcodex.verify.probes.cases import Probe
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope

# Is told of each file when it has been verified.
Listener: TypeAlias = Callable[[str], object]

# It runs no script, so it has no cases in common with the others.
_NO_SCRIPTS = "roll20"
# The cost of a probe varies widely, so a process takes several small shares of them.
_SHARES_A_PROCESS = 6


@dataclass(frozen=True)
class Verification:
    campaign: Campaign
    folder: SourceTree
    scope: Scope
    listener: Listener

    def run(self, verifiers: Sequence[str], system: str | None = None) -> list[FileReport]:
        """For one system's part of the build, or for all of it."""
        campaign, reports = self.campaign, []
        if system:
            campaign = replace(campaign, rulesets={system: campaign.rulesets[system]})
        for name in verifiers:
            verify = import_module(f"warcodex.verify.{name}").verify
            for report in verify(campaign, self.folder, self.scope):
                # A fault in one file may show only when another is run.
                if self.scope.wants(report.file) or report.differences:
                    self.listener(report.file)
                    reports.append(report)
        return reports


def in_processes(work: Verification, verifiers: Sequence[str], processes: int) -> list[FileReport]:
    """A system's scripts are one job, so that they use the same cases.

    If that would leave processes idle, they first resolve the probes between them, and each script
    is then a job.
    """
    systems = sorted(work.campaign.rulesets, key=partial(_size, work.campaign), reverse=True)
    is_split = processes > len(systems) and not work.scope.files
    scripts = [it for it in verifiers if it != _NO_SCRIPTS]
    groups = [[it] for it in scripts] if is_split else [scripts]
    groups += [[_NO_SCRIPTS]] * (_NO_SCRIPTS in verifiers)
    # V8 has threads, which a fork would not copy.
    context = get_context("spawn")
    finished = context.SimpleQueue()
    start = replace(work, listener=finished.put), gc.get_threshold()
    with ProcessPoolExecutor(processes, context, _start_worker, start) as pool:
        probes: dict[str, dict[str, Probe]] = {system: {} for system in systems}
        for system in systems if is_split else ():
            shares = processes * _SHARES_A_PROCESS
            for share in pool.map(partial(_resolve, system, shares), range(shares)):
                probes[system] |= share
        futures = [
            pool.submit(_run, group, system, probes[system])
            for system, group in product(systems, groups)
        ]
        try:
            while wait(futures, timeout=0.1).not_done or not finished.empty():
                while not finished.empty():
                    work.listener(finished.get())
        finally:
            for future in futures:
                future.cancel()
    finished.close()
    return [report for future in futures for report in future.result()]


def _size(campaign: Campaign, system: str) -> int:
    ruleset = campaign.rulesets[system]
    return len(ruleset.units) + len(ruleset.system.procedures)


# In a worker process, what it is working on.
_work: Verification


def _start_worker(work: Verification, thresholds: tuple[int, int, int]) -> None:
    global _work
    _work = work
    gc.set_threshold(*thresholds)


def _resolve(system: str, shares: int, share: int) -> dict[str, Probe]:
    return share_of_probes(_work.campaign.rulesets[system], _work.scope, share, shares)


def _run(verifiers: Sequence[str], system: str, probes: Mapping[str, Probe]) -> list[FileReport]:
    if probes:
        probe_cases_for(_work.campaign.rulesets[system], _work.scope).probes |= probes
    return _work.run(verifiers, system)

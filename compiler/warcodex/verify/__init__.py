"""Runs the files of a build against the resolver. It imports nothing from `targets`."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import replace
from importlib import import_module
from multiprocessing import get_context
from typing import TypeAlias

from warcodex.model.campaign import Campaign
from warcodex.source.tree import SourceTree
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope

# Is told of each file when it has been verified.
Listener: TypeAlias = Callable[[str], object]
_Job: TypeAlias = tuple[Campaign, SourceTree, Sequence[str], Scope]

# The verifiers of each target.
_VERIFIERS = {"foundry": ["foundry"], "roll20": ["roll20", "mod"], "print": ["print"]}
# It runs no script, so it has no cases in common with the others.
_NO_SCRIPTS = "roll20"

# In a worker process, the way back to the one that started it.
_listeners: list[Listener] = []


def verify_campaign(
    campaign: Campaign,
    folder: SourceTree,
    targets: Iterable[str],
    scope: Scope | None = None,
    listener: Listener = lambda file: None,
    processes: int = 1,
) -> list[FileReport]:
    """A report for each file that the campaign should have. The folder may hold more.

    The work is shared out by system, so that all hosts use the cases that one process resolved.
    """
    scope, verifiers = scope or Scope(), [it for target in targets for it in _VERIFIERS[target]]
    parts = [replace(campaign, rulesets={id: it}) for id, it in campaign.rulesets.items()]
    groups = [[it for it in verifiers if (it == _NO_SCRIPTS) is apart] for apart in (False, True)]
    jobs: list[_Job] = [(part, folder, group, scope) for part in parts for group in groups if group]
    jobs.sort(key=_size, reverse=True)
    if min(processes, len(jobs)) > 1:
        reports = _in_processes(jobs, listener, processes)
    else:
        reports = [report for job in jobs for report in _reports(job, listener)]
    return _merged([*reports, *_reports((campaign, folder, ["index"], scope), listener)])


def _reports(job: _Job, listener: Listener) -> Iterator[FileReport]:
    campaign, folder, verifiers, scope = job
    for name in verifiers:
        for report in import_module(f"warcodex.verify.{name}").verify(campaign, folder, scope):
            # A fault in one file may show only when another is run.
            if scope.wants(report.file) or report.differences:
                listener(report.file)
                yield report


def _in_processes(jobs: list[_Job], listener: Listener, processes: int) -> list[FileReport]:
    # V8 has threads, which a fork would not copy.
    context = get_context("spawn")
    finished = context.SimpleQueue()
    with ProcessPoolExecutor(
        min(processes, len(jobs)), context, _start_worker, (finished.put, gc.get_threshold())
    ) as pool:
        futures = [pool.submit(_work, job) for job in jobs]
        try:
            while wait(futures, timeout=0.1).not_done or not finished.empty():
                while not finished.empty():
                    listener(finished.get())
        finally:
            for future in futures:
                future.cancel()
    finished.close()
    return [report for future in futures for report in future.result()]


def _size(job: _Job) -> int:
    """Chat macros are made for each unit, and scripts hold each procedure."""
    (it,), is_chat = job[0].rulesets.values(), _NO_SCRIPTS in job[2]
    return len(it.units) * len(it.system.macros) if is_chat else len(it.system.procedures)


def _start_worker(listener: Listener, thresholds: tuple[int, int, int]) -> None:
    gc.set_threshold(*thresholds)
    _listeners.append(listener)


def _work(job: _Job) -> list[FileReport]:
    return list(_reports(job, _listeners[0]))


def _merged(reports: Iterable[FileReport]) -> list[FileReport]:
    """One report for each file, though several systems have a part in some."""
    files: dict[str, FileReport] = {}
    for report in reports:
        files.setdefault(report.file, FileReport(report.file)).include(report)
    return [files[file] for file in sorted(files)]

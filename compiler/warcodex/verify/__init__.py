"""Runs the files of a build against the resolver. It imports nothing from `targets`."""

from collections.abc import Iterable

from warcodex.model.campaign import Campaign
from warcodex.source.tree import SourceTree
from warcodex.verify.jobs import Listener, Verification, in_processes
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope

# The verifiers of each target.
_VERIFIERS = {"foundry": ["foundry"], "roll20": ["roll20", "mod"], "print": ["print"]}


def verify_campaign(
    campaign: Campaign,
    folder: SourceTree,
    targets: Iterable[str],
    scope: Scope | None = None,
    listener: Listener = lambda file: None,
    processes: int = 1,
) -> list[FileReport]:
    """A report for each file that the campaign should have. The folder may hold more."""
    work = Verification(campaign, folder, scope or Scope(), listener)
    verifiers = [it for target in targets for it in _VERIFIERS[target]]
    if processes > 1:
        reports = in_processes(work, verifiers, processes)
    else:
        reports = [it for system in campaign.rulesets for it in work.run(verifiers, system)]
    return _merged([*reports, *work.run(["index"])])


def _merged(reports: Iterable[FileReport]) -> list[FileReport]:
    """One report for each file, though several systems have a part in some."""
    files: dict[str, FileReport] = {}
    for report in reports:
        files.setdefault(report.file, FileReport(report.file)).include(report)
    return [files[file] for file in sorted(files)]

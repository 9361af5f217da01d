"""Runs the files of a build against the resolver. It imports nothing from `targets`."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from warcodex.model.campaign import Campaign
from warcodex.verify.report import FileReport


def verify_campaign(
    campaign: Campaign, folder: Path, targets: Iterable[str]
) -> Iterator[FileReport]:
    """A report for each file that the campaign should have. The folder may hold more."""
    for target in [*targets, "index"]:
        yield from import_module(f"warcodex.verify.{target}").verify(campaign, folder)

"""Turns a campaign into the files that a GM imports or prints. A module for each host."""

from collections.abc import Iterable
from importlib import import_module

from warcodex.model.campaign import Campaign


def compile_campaign(campaign: Campaign, targets: Iterable[str]) -> dict[str, bytes]:
    """Every file of a build, by its path in the output folder."""
    files: dict[str, bytes] = {}
    for target in targets:
        files |= import_module(f"warcodex.targets.{target}").build(campaign)
    files |= import_module("warcodex.targets.index").build(campaign, files)
    return dict(sorted(files.items()))


def sheet_of(campaign: Campaign, unit: str) -> bytes:
    """The file `print/<unit>.html` alone."""
    sheet: bytes = import_module("warcodex.targets.print").build_sheet(campaign, unit)
    return sheet

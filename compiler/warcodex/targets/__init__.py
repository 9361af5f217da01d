"""Turns a campaign into the files that a GM imports or prints. A module for each host."""

from collections.abc import Iterable, MutableMapping
from importlib import import_module
from typing import TypeAlias

from warcodex.model.campaign import Campaign

# By their paths in the output folder. A target puts each here as soon as it is made, and keeps
# no copy, so that a large build need not fit in memory.
Files: TypeAlias = MutableMapping[str, bytes]


def compile_campaign(campaign: Campaign, targets: Iterable[str]) -> dict[str, bytes]:
    """Every file of a build, by its path in the output folder."""
    files: Files = {}
    compile_into(files, campaign, targets)
    return dict(sorted(files.items()))


def compile_into(files: Files, campaign: Campaign, targets: Iterable[str]) -> None:
    for target in targets:
        import_module(f"warcodex.targets.{target}").build(campaign, files)
    files.update(import_module("warcodex.targets.index").build(campaign, files))


def sheet_of(campaign: Campaign, unit: str) -> bytes:
    """The file `print/<unit>.html` alone."""
    sheet: bytes = import_module("warcodex.targets.print").build_sheet(campaign, unit)
    return sheet

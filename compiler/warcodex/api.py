"""What the command line does, for programs. This module is the whole public Python interface.

A source is a file, a folder, or the id of a unit or a system. With none, the source is the campaign
in the current folder, or else everything bundled. Whatever is refused raises `WarcodexError`.
"""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from warcodex import TARGETS
from warcodex.diagnostics import Faults, WarcodexError, suggest
from warcodex.disk.importing import Imported, import_file
from warcodex.disk.verification import verify_folder
from warcodex.examples import run_examples
from warcodex.library import is_path, open_library
from warcodex.model.campaign import Campaign
from warcodex.model.values import Unit, as_json, as_written
from warcodex.output import Record, as_seen_from, read_record, write_build
from warcodex.reckoning import Odds, forecast, odds
from warcodex.rolling import roll_once
from warcodex.source.nodes import Scalar
from warcodex.starting import start_campaign
from warcodex.targets import compile_campaign
from warcodex.targets.pdf import with_pdfs
from warcodex.verify.report import Difference, FileReport

__all__ = [
    "Built",
    "Checked",
    "Difference",
    "FileReport",
    "Imported",
    "Odds",
    "Rolled",
    "Verified",
    "WarcodexError",
    "build",
    "check",
    "forecast",
    "import_file",
    "init",
    "odds",
    "roll",
    "show",
    "verify",
]

_Source: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Built:
    """`files` are paths in the output folder. `dropped` are units that only the last build had."""

    systems: list[str]
    units: list[str]
    files: list[str]
    dropped: list[str]


@dataclass(frozen=True)
class Checked:
    systems: list[str]
    units: list[str]
    examples: int


@dataclass(frozen=True)
class Verified:
    """`skipped` are the files of the build that were left out, by naming sources or files."""

    files: list[FileReport]
    skipped: list[str] = field(default_factory=list)

    @property
    def differences(self) -> list[Difference]:
        return [difference for file in self.files for difference in file.differences]

    @property
    def ok(self) -> bool:
        return not self.differences


@dataclass(frozen=True)
class Rolled:
    """All is JSON data. `state` has the new state of each input that is a unit."""

    outputs: dict[str, Any]
    state: dict[str, dict[str, Any]]
    dice: list[int]
    says: str


def build(
    *sources: _Source,
    output: _Source = "output",
    targets: Iterable[str] = TARGETS,
    pdf: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Built:
    """Compile the sources into a folder, in place of the build that it holds.

    With `pdf`, each page to print is also saved as a PDF, by Chrome, Edge or Chromium, and
    `progress` is told how many of them are done, and of how many.
    """
    folder, targets = Path(output), _known(targets)
    if pdf and "print" not in targets:
        raise WarcodexError("--pdf saves the pages to print, so it needs --target print too.")
    library = open_library(sources)
    campaign = library.campaign()
    files, units = compile_campaign(campaign, targets), _unit_ids(campaign)
    if pdf:
        files = with_pdfs(campaign, files, progress)
    previous = read_record(folder)
    record = Record(
        sources=[as_seen_from(folder, Path(s)) if is_path(s) else s for s in library.sources],
        home=as_seen_from(folder, library.home) if library.home else None,
        targets=targets,
        units=units,
        files=list(files),
    )
    write_build(folder, files, record)
    dropped = sorted(set(previous.units if previous else ()) - set(units))
    return Built(list(campaign.codices), units, list(files), dropped)


def verify(
    *sources: _Source,
    output: _Source = "output",
    files: Iterable[_Source] = (),
    thorough: bool = False,
    processes: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Verified:
    """Run what is in a folder against the resolver. With no sources, for what it was built from.

    `files` limits it to those files or folders of the build. `progress` is told how many files are
    done, and of how many. A script that asks for `processes` needs a `__main__` guard.
    """
    paths = [Path(file) for file in files]
    return Verified(*verify_folder(Path(output), sources, paths, thorough, processes, progress))


def check(*sources: _Source) -> Checked:
    """Validate the sources, and run their systems' worked examples."""
    library = open_library(sources)
    campaign, faults = library.campaign(), Faults()
    for codex in campaign.codices.values():
        with faults.noting():
            run_examples(library, codex.system)
    faults.stop_if_any()
    examples = sum(len(codex.system.examples) for codex in campaign.codices.values())
    return Checked(list(campaign.codices), _unit_ids(campaign), examples)


def init(folder: _Source = ".") -> list[str]:
    """Start a campaign in a folder, and name the files written. None is ever overwritten."""
    return start_campaign(Path(folder))


def show(unit: _Source) -> dict[str, Any]:
    """A unit's given and derived fields, as JSON data. The unit is named by its id or its file."""
    library = open_library([unit])
    file = library.unit_file(Scalar(os.fspath(unit)))
    found = library.unit(file)
    fields = library.system(file.system).kinds[found.kind].fields
    stats = {name: as_written(found[name]) for name, it in fields.items() if it.role != "state"}
    return {"id": found.id, "system": file.system.text, **stats}


def roll(
    system: _Source,
    procedure: str,
    inputs: Mapping[str, object] | None = None,
    *,
    dice: Sequence[int] | None = None,
    seed: int | None = None,
) -> Rolled:
    """Resolve a procedure once, with the `dice` given or else with random ones.

    Inputs are as on the command line: a unit is an id or a file, and `"army.hp"` sets its state.
    """
    rules, outcome = roll_once(os.fspath(system), procedure, inputs or {}, dice, seed)
    state = {
        name: {field.name: as_json(unit[field.name]) for field in rules.kinds[unit.kind].state}
        for name in (field.name for field in rules.procedures[procedure].inputs)
        if isinstance(unit := outcome.names[name], Unit)
    }
    faces = [face for rolled in outcome.rolls for face in rolled.faces]
    return Rolled(as_json(dict(outcome.outputs)), state, faces, outcome.says)


def _known(targets: Iterable[str]) -> list[str]:
    wanted = list(targets)
    for target in wanted:
        if target not in TARGETS:
            raise WarcodexError(f"There is no target `{target}`. {suggest(target, TARGETS)}")
    return [target for target in TARGETS if target in wanted]


def _unit_ids(campaign: Campaign) -> list[str]:
    return [unit.id for codex in campaign.codices.values() for unit in codex.units]

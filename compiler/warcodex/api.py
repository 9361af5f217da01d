"""What the command line does, for programs. This module is the whole public Python interface.

A source is a file, a folder, or the id of a unit or a system. With none, the source is the campaign
in the current folder, or else everything bundled. Whatever is refused raises `WarcodexError`.
"""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from warcodex import TARGETS
from warcodex.diagnostics import WarcodexError
from warcodex.disk.building import Built, build_folder
from warcodex.disk.campaign import (
    Source,
    open_forecaster,
    open_project,
    open_system,
    start_campaign,
)
from warcodex.disk.importing import Imported, bestiary, import_file, muster
from warcodex.disk.verification import verify_folder
from warcodex.model.values import Unit, as_json, as_written
from warcodex.odds.report import Odds
from warcodex.project.balance import Balance, find_balance
from warcodex.source.nodes import Scalar
from warcodex.verify.report import Difference, FileReport

__all__ = [
    "Balance",
    "Built",
    "Checked",
    "Difference",
    "FileReport",
    "Imported",
    "Odds",
    "Rolled",
    "Verified",
    "WarcodexError",
    "balance",
    "bestiary",
    "build",
    "check",
    "forecast",
    "import_file",
    "init",
    "muster",
    "odds",
    "roll",
    "show",
    "studio",
    "verify",
]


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
    *sources: Source,
    output: Source = "output",
    targets: Iterable[str] = TARGETS,
    pdf: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Built:
    """Compile the sources into a folder, in place of the build that it holds.

    With `pdf`, each page to print is also saved as a PDF, by Chrome, Edge or Chromium, and
    `progress` is told how many of them are done, and of how many.
    """
    return build_folder(open_project(sources), Path(output), targets, pdf, progress)


def verify(
    *sources: Source,
    output: Source = "output",
    files: Iterable[Source] = (),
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


def check(*sources: Source) -> Checked:
    """Validate the sources, and run their systems' worked examples."""
    project = open_project(sources)
    examples, campaign = project.run_examples(), project.campaign
    return Checked(list(campaign.rulesets), campaign.unit_ids, examples)


def init(folder: Source = ".", *, starter: str | None = None) -> list[str]:
    """Start a campaign in a folder, and name the files written. None is ever overwritten.

    `starter` names a small system to copy into it, as `--from` does.
    """
    return start_campaign(Path(folder), starter=starter)


def studio(
    folder: Source = ".",
    *,
    port: int | None = None,
    browser: bool = True,
    on_open: Callable[[str], object] = print,
) -> None:
    """Serve the studio for a campaign until interrupted. `on_open` is given its address."""
    from warcodex.studio.server import Studio

    served = Studio(Path(folder), port)
    on_open(served.address)
    if browser:
        served.open_in_a_browser()
    served.serve()


def show(unit: Source) -> dict[str, Any]:
    """A unit's given and derived fields, as JSON data. The unit is named by its id or its file."""
    library = open_project([unit]).library
    file = library.unit_file(Scalar(os.fspath(unit)))
    found = library.unit(file)
    fields = library.system(file.system).kinds[found.kind].fields
    stats = {name: as_written(found[name]) for name, it in fields.items() if it.role != "state"}
    return {"id": found.id, "system": file.system.text, **stats}


def roll(
    system: Source,
    procedure: str,
    inputs: Mapping[str, object] | None = None,
    *,
    dice: Sequence[int] | None = None,
    seed: int | None = None,
) -> Rolled:
    """Resolve a procedure once, with the `dice` given or else with random ones.

    Inputs are as on the command line: a unit is an id or a file, and `"army.hp"` sets its state.
    """
    project, id = open_system(system)
    rules, outcome = project.system(id), project.roll(id, procedure, inputs or {}, dice, seed)
    state = {
        name: {field.name: as_json(unit[field.name]) for field in rules.kinds[unit.kind].state}
        for name in (field.name for field in rules.procedures[procedure].inputs)
        if isinstance(unit := outcome.names[name], Unit)
    }
    faces = [face for rolled in outcome.rolls for face in rolled.shown]
    return Rolled(as_json(dict(outcome.outputs)), state, faces, outcome.says)


def odds(
    system: Source, procedure: str, inputs: Mapping[str, object] | None = None, *, seed: int = 1
) -> Odds:
    """The odds of a procedure's outputs. The seed is used only if they must be sampled."""
    project, id = open_system(system)
    return project.odds(id, procedure, inputs or {}, seed)


def forecast(
    system: Source,
    battle: str | None = None,
    inputs: Mapping[str, object] | None = None,
    *,
    seed: int = 1,
) -> Odds:
    """The odds of a whole battle. The inputs are its given fields, and those of its policy.

    With no `battle`, the first argument is an encounter's id or file, which the inputs change.
    """
    return open_forecaster(system, battle, seed).forecast(inputs or {})


def balance(
    system: Source,
    battle: str | None = None,
    inputs: Mapping[str, object] | None = None,
    *,
    vary: str,
    outcome: str,
    chance: float = 50,
    seed: int = 1,
    progress: Callable[[str], None] = lambda news: None,
) -> Balance:
    """The least value of `vary` that gives an `outcome`, such as `winner=b`, a chance in per cent.

    The battle or the encounter is given as for `forecast`.
    """
    forecaster, wanted = open_forecaster(system, battle, seed), Fraction(str(chance)) / 100
    return find_balance(forecaster, inputs or {}, vary, outcome, wanted, progress)

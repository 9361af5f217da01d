"""Creature files, rosters and pasted tables, to source files. Only this package knows a game."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Imported:
    """`files` has what each file holds, in a line. `skipped` has each name with its reason."""

    files: dict[Path, str]
    skipped: list[tuple[str, str]]
    warnings: list[str]


def import_file(
    file: str | os.PathLike[str],
    values: Mapping[str, object] | None = None,
    *,
    creature: str | None = None,
    every: bool = False,
    output: str | os.PathLike[str] = ".",
    force: bool = False,
) -> Imported:
    """Write a source file for one `creature` or for `every` one, for a roster, or for a table.

    `values` override fields, such as `members`. A file is replaced only with `force`.
    """
    from warcodex.importers.drafts import Drafter
    from warcodex.importers.writing import save

    drafter = Drafter(Path(file), {name: str(value) for name, value in (values or {}).items()})
    drafter.draft(creature, every)
    drafts = {Path(output) / f"{id}.yaml": draft for id, draft in drafter.drafts.items()}
    save({path: draft.text for path, draft in drafts.items()}, force)
    summaries = {path: draft.summary for path, draft in drafts.items()}
    return Imported(summaries, drafter.skipped, drafter.warnings)

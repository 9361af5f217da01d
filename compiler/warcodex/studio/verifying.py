"""Builds a campaign into its output folder and verifies that, while the studio goes on."""

import os
from pathlib import Path
from threading import Thread

from warcodex import TARGETS
from warcodex.diagnostics import WarcodexError
from warcodex.disk.building import build_folder
from warcodex.disk.campaign import open_project
from warcodex.disk.verification import verify_folder


class Verification:
    def __init__(self, folder: Path) -> None:
        self.percent = 0
        # Blank until it is done.
        self.verdict = ""
        self.is_good = False
        self.details: list[str] = []
        Thread(target=self._run, args=[folder], daemon=True).start()

    def _run(self, folder: Path) -> None:
        verdict = "It could not be verified."
        try:
            built = build_folder(open_project([folder]), folder / "output", TARGETS, False, None)
            self.details += [
                f"You had edited {it}, which is kept as {place}."
                for it, place in built.kept.items()
            ][:10]
            files, _ = verify_folder(
                folder / "output", (), (), False, os.cpu_count() or 1, self._count
            )
            cases, failed = sum(it.cases for it in files), [it for it in files if it.differences]
            self.is_good = not failed
            self.details += [str(it.differences[0]) for it in failed[:10]]
            verdict = (
                f"Everything agrees with the rules, in {cases:,} cases over {len(files):,} files."
                if self.is_good
                else f"{len(failed):,} of {len(files):,} files do not agree with the rules."
            )
        except WarcodexError as error:
            self.details.append(str(error))
        finally:
            self.verdict = verdict

    def _count(self, done: int, total: int) -> None:
        self.percent = 100 * done // total

"""Changes built files one figure at a time, and counts how many of the changes `verify` catches.

docs/maintainers/verification.md has the method and the figures.
"""

import gc
import re
import shutil
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click

sys.path.insert(0, str(Path(__file__).parent.parent))

from verify import mutants, sites, survivors
from warcodex import TARGETS, api
from warcodex.disk.campaign import open_project
from warcodex.disk.folder import Folder
from warcodex.source import bundled
from warcodex.verify import verify_campaign
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope

CAUGHT, UNRUNNABLE, EQUIVALENT, MISSED = FATES = ("Caught", "Unrunnable", "Equivalent", "Missed")
# Verification fails for these too, but not because it saw a wrong value or a leak.
_UNRUNNABLE = re.compile(
    r"cannot be (run|read|counted|unzipped)|\bfails\b|malformed|damaged|is missing$"
    r"|would (ignore|misread)|not a legend|not a whole number|should be a list"
)
_MOST_MISSED = 0.003
_NO_REASON = "No reason is known why it should change nothing."


class Caught(BaseException):
    """The first wrong value settles a mutant's fate, so the rest of its cases are not run."""


class MutatedBuild:
    """One build, with the cases that have been resolved for it."""

    def __init__(self, folder, source, files):
        self.folder = folder.with_suffix(".mutated")
        shutil.copytree(folder, self.folder)
        self.campaign = open_project([source]).campaign
        self.scope = Scope(files=files)
        # A file that fails as it was built would seem to catch every mutant.
        if faults := _differences(
            verify_campaign(self.campaign, Folder(folder), TARGETS, self.scope)
        ):
            raise click.ClickException(f"The build does not verify:\n{faults[0]}")

    def verify(self, file, effort=1):
        note = FileReport.differs

        def stop_if_wrong(report, what, *details, **named):
            if not _UNRUNNABLE.search(what):
                raise Caught(what)
            note(report, what, *details, **named)

        scope = replace(self.scope, files=(file,), effort=effort)
        with patch.object(FileReport, "differs", stop_if_wrong):
            return verify_campaign(self.campaign, Folder(self.folder), TARGETS, scope)

    def fate_of(self, mutant):
        """What became of a mutant, and a few words on why."""
        with mutant.in_place(self.folder):
            try:
                reports = self.verify(mutant.file)
            except Caught as caught:
                return CAUGHT, str(caught)
            if differences := _differences(reports):
                return UNRUNNABLE, differences[0].what
            if proof := survivors.proof_for(mutant, self.campaign):
                return EQUIVALENT, proof
            # More cases may list all of a chat macro's inputs, which is a reason in itself.
            if not (survivors.reason_for(mutant, reports) or "/macros/" in mutant.file):
                return MISSED, _NO_REASON
            with survivors.another_generator(), suppress(Caught):
                if not _differences(reports := self.verify(mutant.file, survivors.EFFORT)):
                    reason = survivors.reason_for(mutant, reports)
                    return (EQUIVALENT, reason) if reason else (MISSED, _NO_REASON)
        return MISSED, "More cases show a difference."


def _differences(reports):
    return [difference for report in reports for difference in report.differences]


def fates_of(folder, source, numbered):
    # As on the command line, since cases are many small objects that are never garbage.
    gc.set_threshold(400_000, 50, 100)
    files = tuple({mutant.file: None for _, mutant in numbered})
    build, fates = MutatedBuild(folder, source, files), []
    for number, mutant in numbered:
        fate, why = build.fate_of(mutant)
        fates.append((mutant.site.kind, fate))
        if fate != CAUGHT:
            where = f"number {number}, in {mutant.file} of {source}"
            click.echo(f"{fate}: {where}\n  {mutant.shown()}\n  {why}", err=True)
    click.echo(f"{source}: {dict(Counter(fate for _, fate in fates))}", err=True)
    return fates


def table(tallies):
    yield f"| Change | Mutants | {' | '.join(FATES)} | Raw share caught | Share missed |"
    yield "| --- |" + " ---: |" * (len(FATES) + 3)
    for kind, tally in {**tallies, "all": sum(tallies.values(), Counter())}.items():
        counts = " | ".join(f"{it:,}" for it in (tally.total(), *(tally[it] for it in FATES)))
        shares = " | ".join(f"{tally[it] / tally.total():.1%}" for it in (CAUGHT, MISSED))
        yield f"| {kind.capitalize()} | {counts} | {shares} |"


@click.command(help=__doc__)
@click.argument("sources", nargs=-1)
@click.option("--count", default=1_020, show_default=True, help="How many mutants to make.")
@click.option("--seed", default=1, show_default=True)
@click.option("--only", type=int, multiple=True, help="Try only the mutant with this number.")
@click.option("--file", default="", help="Change only this file or folder, such as roll20/macros.")
@click.option("--processes", default=2, show_default=True)
def main(sources, count, seed, only, file, processes):
    with TemporaryDirectory() as scratch:
        sources = sources or sorted(bundled.systems())
        builds = {Path(scratch, str(place)): source for place, source in enumerate(sources)}
        for folder, source in builds.items():
            api.build(source, output=folder)
        shares = defaultdict(list)
        drawn = mutants.draw(builds, file, sites.KINDS, count, Random(seed))
        for number, mutant in enumerate(drawn):
            if not only or number in only:
                shares[mutant.folder].append((number, mutant))
        folders = sorted(shares, key=lambda folder: -len(shares[folder]))
        with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
            runs = [pool.submit(fates_of, it, builds[it], shares[it]) for it in folders]
            fates = [fate for run in runs for fate in run.result()]
    tallies = {kind: Counter(fate for of, fate in fates if of == kind) for kind in sites.KINDS}
    click.echo("\n".join(table({kind: it for kind, it in tallies.items() if it})))
    missed = sum(tally[MISSED] for tally in tallies.values())
    sys.exit(missed > len(fates) * _MOST_MISSED)


if __name__ == "__main__":
    main()

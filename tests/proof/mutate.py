"""Changes built files one figure at a time, and counts how many of the changes `verify` catches.

docs/verification.md has the method and the figures.
"""

import re
import shutil
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkdtemp

import click

sys.path.insert(0, str(Path(__file__).parent.parent))

from proof import mutants, sites, survivors
from warcodex import TARGETS, api
from warcodex.library import open_library
from warcodex.source.documents import bundled_systems
from warcodex.verify import verify_campaign
from warcodex.verify.scope import Scope

CAUGHT, UNRUNNABLE, EQUIVALENT, MISSED = FATES = ("Caught", "Unrunnable", "Equivalent", "Missed")
# Verification fails for these too, but not because it saw a wrong value or a leak.
_UNRUNNABLE = re.compile(
    r"cannot be (run|read|counted|unzipped)|\bfails\b|malformed|damaged|is missing$"
    r"|would (ignore|misread)|not a legend|not a whole number|should be a list"
)


class Bench:
    """A process's own copy of one build, and the cases that it has resolved for that."""

    def __init__(self, folder, source):
        self.folder = Path(mkdtemp(dir=folder.parent)) / "copy"
        shutil.copytree(folder, self.folder)
        self.campaign = open_library([source]).campaign()
        self.scope = Scope()

    def verify(self, file, effort=1):
        scope = replace(self.scope, files=(file,), effort=effort)
        return verify_campaign(self.campaign, self.folder, TARGETS, scope)

    @cache  # noqa: B019 (a bench lasts as long as its process)
    def make_sure_of(self, file):
        """A file that fails as it was built would seem to catch every mutant."""
        if faults := _differences(self.verify(file)):
            raise click.ClickException(f"The build does not verify:\n{faults[0]}")


@cache
def _bench(folder, source):
    return Bench(folder, source)


def _differences(reports):
    return [difference for report in reports for difference in report.differences]


def fate_of(mutant, source):
    """What became of a mutant, and a few words on why."""
    bench = _bench(mutant.folder, source)
    bench.make_sure_of(mutant.file)
    with mutant.in_place(bench.folder):
        reports = bench.verify(mutant.file)
        if differences := _differences(reports):
            wrong = [it for it in differences if not _UNRUNNABLE.search(it.what)]
            return CAUGHT if wrong else UNRUNNABLE, (wrong or differences)[0].what
        if not (reason := survivors.reason_for(mutant, reports)):
            return MISSED, "No reason is known why it should change nothing."
        with survivors.another_generator():
            if differences := _differences(bench.verify(mutant.file, survivors.EFFORT)):
                return MISSED, f"More cases show a difference in {differences[0].what}."
    return EQUIVALENT, reason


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
@click.option("--runtime", is_flag=True, help="Mutate the JavaScript that all builds share.")
@click.option("--only", type=int, multiple=True, help="Try only the mutant with this number.")
@click.option("--processes", default=2, show_default=True)
def main(sources, count, seed, runtime, only, processes):
    with TemporaryDirectory() as scratch:
        sources = sources or sorted(bundled_systems())
        builds = {Path(scratch, str(place)): source for place, source in enumerate(sources)}
        for folder, source in builds.items():
            api.build(source, output=folder)
        kinds = [sites.RUNTIME] if runtime else sites.KINDS
        numbers = {it: n for n, it in enumerate(mutants.draw(builds, kinds, count, Random(seed)))}
        drawn = [mutant for mutant, number in numbers.items() if not only or number in only]
        tallies = {mutant.site.kind: Counter() for mutant in drawn}
        # A process keeps the cases of the files that it has seen.
        drawn.sort(key=lambda it: (it.folder, it.file))
        with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
            fates = pool.map(
                fate_of, drawn, [builds[it.folder] for it in drawn], chunksize=1 if only else 8
            )
            for mutant, (fate, why) in zip(drawn, fates, strict=True):
                tallies[mutant.site.kind][fate] += 1
                if fate != CAUGHT:
                    click.echo(f"{fate}: number {numbers[mutant]}, in {mutant.file}", err=True)
                    click.echo(f"  {mutant.shown()}\n  {why}", err=True)
    click.echo("\n".join(table(tallies)))
    missed = sum(tally[MISSED] for tally in tallies.values())
    sys.exit(missed > len(drawn) / 100)


if __name__ == "__main__":
    main()

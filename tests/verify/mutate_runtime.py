"""Counts how many changes to the JavaScript that every build shares `verify` or the tests catch.

PLACES, such as `engine/` or `engine/run.js:40`, narrow it.
docs/maintainers/verification.md has the method.
"""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from unittest.mock import patch

import click

sys.path.insert(0, str(Path(__file__).parent.parent))

from verify import runtime_mutants, survivors
from warcodex import TARGETS
from warcodex.disk.campaign import open_project
from warcodex.source.tree import MemoryTree
from warcodex.targets import compile_campaign
from warcodex.verify import verify_campaign
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope

TESTS = Path(__file__).parent.parent
BY_VERIFY, BY_TESTS, EQUIVALENT, MISSED = FATES = (
    "Caught by verify",
    "Caught by the tests",
    "Equivalent",
    "Missed",
)
# For each folder of `compiler/web`, the targets that have it, and the tests that run it.
_USERS = {
    "engine": (
        TARGETS,
        ["web", "targets/javascript", "targets/mod", "targets/screen", "targets/foundry"],
    ),
    "widgets": (["print"], ["web", "targets/screen", "targets/foundry"]),
    "screen": (["print"], ["targets/screen"]),
    "foundry": (["foundry"], ["targets/foundry"]),
    "roll20": (["roll20"], ["targets/mod"]),
}
_SECONDS = 900


class Differs(BaseException):
    """The first difference settles a mutant's fate."""


@cache
def _horde():
    """With the cases that have been resolved for it, which no mutant alters."""
    return open_project(["horde-of-berserkers"]).campaign, Scope()


def _verifies(targets):
    campaign, scope = _horde()
    files = MemoryTree(compile_campaign(campaign, targets))
    try:
        with patch.object(FileReport, "differs", side_effect=Differs):
            verify_campaign(campaign, files, targets, scope)
    except Differs:
        return False
    return True


def _first_failure(mutant, tests):
    command = [sys.executable, "-m", "pytest", "-x", "-q", "-p", "verify.runtime_mutants", *tests]
    variables = os.environ | {
        runtime_mutants.VARIABLE: json.dumps(mutant),
        "PYTHONPATH": str(TESTS),
    }
    try:
        run = subprocess.run(
            command, env=variables, capture_output=True, text=True, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        return "They never ended."
    if run.returncode > 1:
        raise click.ClickException(f"The tests cannot be run:\n{run.stdout}{run.stderr}")
    return run.returncode and re.search(r"^(FAILED|ERROR) \S+", run.stdout, re.MULTILINE)[0]


def _tests_of(*mutants):
    folders = (it for mutant in mutants for it in _USERS[mutant.folder][1])
    return [TESTS / it for it in dict.fromkeys(folders)]


def fate_of(mutant, tests, with_verify, with_tests):
    with mutant.in_place():
        if with_verify and not _verifies(_USERS[mutant.folder][0]):
            return BY_VERIFY, ""
    if with_tests and (failure := _first_failure(mutant, tests or _tests_of(mutant))):
        return BY_TESTS, failure
    reason = survivors.reason_in_runtime(mutant)
    return (EQUIVALENT, reason) if reason else (MISSED, "")


@click.command(help=__doc__)
@click.argument("places", nargs=-1)
@click.option("--count", default=100, show_default=True, help="The most mutants to make.")
@click.option("--seed", default=1, show_default=True)
@click.option("--test", "tests", multiple=True, help="Run only this file or test.")
@click.option("--verify/--no-verify", "with_verify", default=True)
@click.option("--tests/--no-tests", "with_tests", default=True)
@click.option("--processes", default=2, show_default=True)
def main(places, count, seed, tests, with_verify, with_tests, processes):
    random = Random(seed)
    every = runtime_mutants.every_mutant(random)
    wanted = [
        it for it in every if not places or it.place in places or it.module.startswith(places)
    ]
    mutants = sorted(random.sample(wanted, min(count, len(wanted))))
    # What fails with no change would seem to catch every mutant.
    if with_verify and not _verifies(TARGETS):
        raise click.ClickException("The build does not verify.")
    unchanged = runtime_mutants.RuntimeMutant("", 0, 0, "")
    if with_tests and (failure := _first_failure(unchanged, tests or _tests_of(*mutants))):
        raise click.ClickException(failure)
    tally = Counter()
    judge = partial(fate_of, tests=tests, with_verify=with_verify, with_tests=with_tests)
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        for mutant, (fate, why) in zip(mutants, pool.map(judge, mutants), strict=True):
            tally[fate] += 1
            if fate != BY_VERIFY:
                click.echo(f"{fate}: {mutant.place}  {mutant.shown()}  {why}", err=True)
    click.echo(f"| Sites | Mutants | {' | '.join(FATES)} |\n|{' ---: |' * (len(FATES) + 2)}")
    click.echo(
        f"| {len(wanted):,} | {len(mutants)} | {' | '.join(str(tally[it]) for it in FATES)} |"
    )
    sys.exit(tally[MISSED] > 0.03 * len(mutants))


if __name__ == "__main__":
    main()

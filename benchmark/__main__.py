"""Prints each figure beside its target, as a Markdown table. It needs Linux or macOS."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import click

from benchmark.problems import POOLS, PROBLEMS

ROOT = Path(__file__).parent.parent
REPEATS = 5
SIDES = ("warcodex", "icepool")
# What a build cannot do without, and then the rest of what `--help` must not import.
NEEDED = ["click", "jinja2", "jsonschema", "lark", "markdown_it", "yaml"]
HEAVY = {*NEEDED[1:], "anyascii", "chardet", "flask", "openpyxl", "PIL", "py_mini_racer"}


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    is_met: bool = True


class Run(NamedTuple):
    seconds: float
    megabytes: float
    said: str


def python(*arguments: str | Path) -> Run:
    """Each measurement has a process of its own, so that none finds another's caches warm."""
    with TemporaryFile() as said:
        start = time.perf_counter()
        child = subprocess.Popen([sys.executable, *arguments], cwd=ROOT, stdout=said, stderr=said)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        text = said.read().decode()
    if child.returncode:
        raise click.ClickException(text)
    return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024), text)


def odds() -> Iterator[Figure]:
    ratios, slowest = {}, 0.0
    for name, problem in PROBLEMS.items():
        runs = [
            [json.loads(python("-m", "benchmark.problems", name, side).said) for side in SIDES]
            for _ in range(REPEATS)
        ]
        if any(ours["outputs"] != theirs["outputs"] for ours, theirs in runs):
            raise click.ClickException(f"{problem.title}: warcodex and icepool disagree.")
        ours, theirs = (min(run["seconds"] for run in side) for side in zip(*runs, strict=True))
        ratios[name], slowest = theirs / ours, max(slowest, ours)
        measured = (
            f"{ours * 1000:.1f} ms against {theirs * 1000:.1f} ms: {ratios[name]:.2f}× as fast"
        )
        least = 3 if name == "battle" else 1
        yield Figure(problem.title, measured, f"at least {least}×", ratios[name] >= least)
    mean = geometric_mean(ratios[name] for name in POOLS)
    yield Figure(
        "Geometric mean of the first four", f"{mean:.2f}× as fast", "at least 3×", mean >= 3
    )
    yield Figure("The slowest of the seven", f"{slowest:.2f} s", "at most 3 s", slowest <= 3)


def battles() -> Iterator[Figure]:
    def command(words: str) -> Run:
        return min(python("-m", "warcodex", *words.split()) for _ in range(REPEATS))

    siege = command("forecast the-siege --json")
    # Lines of progress come before the JSON.
    error = json.loads(siege.said[siege.said.index("{") :]).get("error", 0)
    measured = f"{siege.seconds:.1f} s, to within {100 * error:.1f} points"
    is_met = siege.seconds <= 10 and error <= 0.02
    yield Figure("Forecasting the siege", measured, "at most 10 s and 2 points", is_met)

    war = "war5e war a=horde-of-berserkers b=orc-warband"
    one = command(f"forecast {war}").seconds
    search = command(f"balance {war} --vary a.members --for winner=a --chance 50").seconds
    measured = f"{search:.2f} s, against {one:.2f} s for one forecast: {search / one:.1f}×"
    yield Figure("Balancing a war of two armies", measured, "at most 3×", search <= 3 * one)


def start() -> Iterator[Figure]:
    imports, builds = [], []
    for _ in range(REPEATS):
        imports.append(python("-c", f"import {', '.join(NEEDED)}").seconds)
        builds.append(build("horde-of-berserkers").seconds)
    ratio = min(builds) / min(imports)
    measured = f"{min(builds):.2f} s, against {min(imports):.2f} s to import: {ratio:.1f}×"
    yield Figure("Building one army", measured, "at most 3×", ratio <= 3)

    log = python("-X", "importtime", "-m", "warcodex", "--help").said
    loaded = HEAVY & {line.rpartition("|")[2].strip() for line in log.splitlines()}
    yield Figure(
        "Heavy imports of `--help`", ", ".join(sorted(loaded)) or "none", "none", not loaded
    )


def scale() -> Iterator[Figure]:
    turns = [(build("horde-of-berserkers"), build_armies(300)) for _ in range(REPEATS)]
    one, few = map(min, zip(*turns, strict=True))
    ratio = few.seconds / one.seconds
    measured = f"{few.seconds:.1f} s in {few.megabytes:.0f} MB: {ratio:.1f}× as long as one"
    yield Figure("Building 300 armies", measured, "at most 4×", ratio <= 4)
    many = build_armies(3000)
    ratio = many.seconds / few.seconds
    measured = f"{many.seconds:.1f} s in {many.megabytes:.0f} MB: {ratio:.1f}× as long as 300"
    is_met = ratio <= 11 and many.megabytes <= 400
    yield Figure("Building 3,000 armies", measured, "at most 11×, in 400 MB", is_met)


def build(source: str | Path) -> Run:
    with TemporaryDirectory() as output:
        return python("-m", "warcodex", "build", source, "-o", output)


def build_armies(count: int) -> Run:
    with TemporaryDirectory() as folder:
        write_armies(Path(folder), count)
        return build(folder)


def write_armies(folder: Path, count: int) -> None:
    """Armies as unlike as those of a bestiary, so that no cache is flattered."""
    random = Random(1)
    for number in range(count):
        army = {
            "system": "war5e",
            "name": f"Army {number}",
            "members": random.randint(20, 500),
            "member_hp": random.randint(4, 120),
            "ac": random.randint(8, 20),
            "attack_bonus": random.randint(0, 12),
            "damage": random.randint(2, 25),
            "wisdom_save": random.randint(-3, 7),
            "member_xp": random.choice([10, 25, 50, 100, 200, 450, 700]),
            "morale": random.choice(["steady", "inspired", "shaken"]),
            "ammunition": random.choice([0, 20]),
        }
        text = "".join(f"{field}: {value}\n" for field, value in army.items())
        (folder / f"army-{number}.yaml").write_text(text, encoding="utf-8")


def verify() -> Iterator[Figure]:
    timed = [json.loads(python("-m", "benchmark.verification").said) for _ in range(REPEATS)]
    for what, parts, target in (
        ("Cases in V8", ["running"], 20_000),
        ("Cases from end to end", ["resolving", "running"], 2_500),
    ):
        rates = [run["cases"] / sum(run[part] for part in parts) for run in timed]
        measured = f"{max(rates):,.0f} a second (slowest run {min(rates):,.0f})"
        yield Figure(what, measured, f"at least {target:,}", max(rates) >= target)
    built, verified = build_and_verify("horde-of-berserkers")
    ratio = verified / built
    measured = f"{verified:.1f} s, against {built:.2f} s to build it: {ratio:.1f}×"
    yield Figure("Verifying the Horde", measured, "at most 3×", ratio <= 3)
    _, verified = build_and_verify()
    yield Figure("Verifying everything bundled", f"{verified:.1f} s", "under 30 s", verified < 30)


def build_and_verify(*sources: str) -> tuple[float, float]:
    """The best seconds for each."""
    builds, checks = [], []
    for _ in range(REPEATS):
        with TemporaryDirectory() as output:
            builds.append(python("-m", "warcodex", "build", *sources, "-o", output).seconds)
            checks.append(python("-m", "warcodex", "verify", "-o", output).seconds)
    return min(builds), min(checks)


def studio() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        write_armies(Path(folder), 300)
        edit = median(json.loads(python("-m", "benchmark.studio", folder).said))
    whole = min(build("horde-of-berserkers").seconds for _ in range(REPEATS))
    measured = f"{edit * 1000:.0f} ms: {edit / whole:.2f} of a build of one army"
    yield Figure(
        "From an edit to its sheet, among 300 armies", measured, "at most 0.1", edit <= whole / 10
    )


def screen() -> Iterator[Figure]:
    with TemporaryDirectory() as output:
        python("-m", "warcodex", "build", "the-siege", "--target", "print", "-o", output)
        times = json.loads(python("-m", "benchmark.screen", output).said)
    measured = f"{median(times):.0f} ms (slowest {max(times):.0f})"
    yield Figure("Drawing a minute of the siege", measured, "at most 50 ms", median(times) <= 50)


PARTS = {
    "odds": odds,
    "battles": battles,
    "start": start,
    "scale": scale,
    "verify": verify,
    "studio": studio,
    "screen": screen,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Measure the PARTS, or all of them."""
    click.echo("| What | Measured | Target |\n| --- | --- | --- |")
    with TemporaryDirectory() as bytecode:
        # An installed package has its bytecode, which a checkout may not be allowed to write.
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        build("horde-of-berserkers")
        for part in parts or PARTS:
            for what, measured, target, is_met in PARTS[part]():
                click.echo(f"| {what} | {measured} | {target}{'' if is_met else ': **missed**'} |")


if __name__ == "__main__":
    main()

"""Counts how many changes to the JavaScript that every build shares `verify` and the tests miss.

PLACES, such as `engine/` or `engine/run.js:40`, narrow it.
docs/maintainers/verification.md has the method.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from random import Random

import click

sys.path.insert(0, str(Path(__file__).parent.parent))

from verify import runtime_mutants, survivors
from verify.runtime_trials import first_failure, tests_of

CAUGHT, EQUIVALENT, MISSED = FATES = "Caught", "Equivalent", "Missed"


def caught_alone(mutant, hint):
    """The test that catches it without a browser, if one does."""
    hinted = hint and first_failure([mutant], [hint])
    return hinted or first_failure([mutant], tests_of([mutant]), in_browser=False)


def caught_in_a_browser(mutants):
    """Those tests are slow, so they meet all these mutants at once until one of them fails."""
    failure = mutants and first_failure(mutants, tests_of(mutants), in_browser=True)
    if not failure:
        return {}
    caught = {it: failure for it in mutants if first_failure([it], [failure])}
    if not caught:
        raise click.ClickException(f"{failure} failed, but for no one mutant.")
    return caught | caught_in_a_browser([it for it in mutants if it not in caught])


@click.command(help=__doc__)
@click.argument("places", nargs=-1)
@click.option("--count", default=100, show_default=True, help="The most mutants to make.")
@click.option("--seed", default=1, show_default=True)
@click.option(
    "--hints",
    "hints_file",
    type=Path,
    help="A JSON file that remembers which test caught each mutant, to try that one first.",
)
def main(places, count, seed, hints_file):
    random = Random(seed)
    every = runtime_mutants.every_mutant(random)
    wanted = [
        it for it in every if not places or it.place in places or it.module.startswith(places)
    ]
    mutants = sorted(random.sample(wanted, min(count, len(wanted))))
    reasons = {it: why for it in mutants if (why := survivors.reason_in_runtime(it))}
    hints = json.loads(hints_file.read_bytes()) if hints_file and hints_file.exists() else {}
    tried, caught = [it for it in mutants if it not in reasons], {}
    for mutant in tried:
        if test := caught_alone(mutant, hints.get(mutant.name)):
            caught[mutant] = test
        click.echo(f"{mutant.place}  {test or 'No quick test catches it.'}", err=True)
    caught |= caught_in_a_browser([it for it in tried if it not in caught])
    # What fails with no change would seem to catch every mutant.
    if caught and (failure := first_failure([], sorted(set(caught.values())))):
        raise click.ClickException(f"{failure} fails with no mutant.")
    if hints_file:
        hints_file.write_text(json.dumps(hints | {it.name: test for it, test in caught.items()}))

    fates = {
        it: CAUGHT if it in caught else EQUIVALENT if it in reasons else MISSED for it in mutants
    }
    for mutant, fate in fates.items():
        if fate != CAUGHT:
            click.echo(f"{fate}: {mutant.place}  {mutant.shown()}  {reasons.get(mutant, '')}")
    tally = Counter(fates.values())
    click.echo(f"| Sites | Mutants | {' | '.join(FATES)} |\n|{' ---: |' * (len(FATES) + 2)}")
    click.echo(
        f"| {len(wanted):,} | {len(mutants)} | {' | '.join(str(tally[it]) for it in FATES)} |"
    )
    sys.exit(tally[MISSED] > 0.03 * len(mutants))


if __name__ == "__main__":
    main()

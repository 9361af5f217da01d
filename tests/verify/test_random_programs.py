"""The resolver, the JavaScript, the Roll20 macro and the odds must agree on any rule at all.

For a longer run with fresh programs, set WARCODEX_PROGRAMS to how many are wanted. Keep each one
that finds a fault in tests/corpus.
"""

import os
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path

from hypothesis import HealthCheck, given, settings

from support import here, load, made_up_inputs, write
from verify.battles import battles
from verify.programs import UNIT, programs
from warcodex import api
from warcodex.odds import outcomes
from warcodex.odds.hashable_values import canonical
from warcodex.resolver.actions import resolve
from warcodex.resolver.dice import every_roll
from warcodex.resolver.errors import Refused, RuleError
from warcodex.targets import compile_campaign
from warcodex.verify import verify_campaign
from warcodex.verify.cases import CaseGenerator
from warcodex.verify.scope import Scope

WANTED = int(os.environ.get("WARCODEX_PROGRAMS", 0))
HOSTS = ["foundry", "roll20"]
MOST_ROLLS = 600


def examples(usual):
    return settings(
        max_examples=WANTED or usual,
        derandomize=not WANTED,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def verified_macros(campaign):
    """The text of the Roll20 macro, once both hosts' macros are seen to agree with the resolver."""
    files = compile_campaign(campaign, HOSTS)
    macros = [it for it in files if it.endswith(".txt") and "-rule" in it]
    for name in macros:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(files[name])
    reports = verify_campaign(campaign, here(), HOSTS, Scope(files=tuple(macros)))
    assert [str(it) for report in reports for it in report.differences] == []
    assert {report.file for report in reports} == set(macros)
    return "".join(files[name].decode() for name in macros if name.startswith("roll20"))


def by_trying_every_roll(system, rule, entered):
    def run(dice):
        try:
            return resolve(system, rule, entered, dice).outputs
        except (Refused, RuleError):
            return None

    chances, failing = {step.name: defaultdict(Fraction) for step in rule.outputs}, 0
    for outputs, chance in every_roll(run):
        if chance.denominator > MOST_ROLLS:
            return None
        failing += chance if outputs is None else 0
        for step in rule.outputs if outputs else ():
            chances[step.name][canonical(outputs[step.name], step.formula.type)] += chance
    return chances, failing


def check(tally, program):
    campaign = load(write("rules.yaml", program), write("band.yaml", UNIT))
    tally["programs"] += 1
    tally["lowered"] += "(by hand)" not in verified_macros(campaign)
    (ruleset,) = campaign.rulesets.values()
    rule = ruleset.system.procedures["rule"]
    for entered in made_up_inputs(CaseGenerator(ruleset, "odds"), rule, 4):
        if expected := by_trying_every_roll(ruleset.system, rule, entered):
            odds = outcomes(ruleset.system, rule, entered)
            assert (odds.outputs, sum(odds.failures.values())) == expected, entered
            tally["odds"] += 1


def test_every_stage_agrees_on_random_programs():
    tally = Counter()

    @examples(40)
    @given(programs())
    def agree(program):
        check(tally, program)

    agree()
    print(dict(tally))
    # Agreement would be empty if few were lowered, or if most had too many rolls to try.
    assert tally["lowered"] > tally["programs"] / 3
    assert tally["odds"] > tally["programs"] * 2


@examples(8)
@given(battles())
def test_every_host_plays_a_random_battle(files):
    api.build(*(write(name, text) for name, text in files.items()))
    assert [str(it) for it in api.verify().differences] == []

"""Each way of using dice, against trying every roll through the resolver."""

from collections import defaultdict
from fractions import Fraction

import pytest

from support import only_codex, write
from warcodex.odds import distribution, outcomes
from warcodex.odds.exact import output_types
from warcodex.odds.values import Failure, canonical, frozen
from warcodex.resolver.actions import resolve
from warcodex.resolver.dice import every_roll
from warcodex.resolver.errors import Refused, RuleError

SYSTEM = """\
id: trial
charts:
  bands:
    - {roll: 1-2, label: Low, worth: 1}
    - {roll: 3, label: High, worth: 5}
units:
  gang:
    given:
      size: {type: int, min: 0, max: 9, default: 2, changes: true}
procedures:
  throw:
    helper: true
    inputs: {count: int}
    steps:
      dice: (count)d3
      top: highest(dice)
  picky:
    inputs: {face: int}
    requires:
      - {that: face > 1, else: "Not a {face}."}
    gives: face
  hurt:
    helper: true
    inputs: {gang: gang, by_how_many: int}
    set:
      gang.size: gang.size - by_how_many
  brawl:
    helper: true
    inputs: {gangs: list of gang}
    steps:
      caught: gang for gang in gangs where d2 == 1
    then:
      - run: hurt(gang, d2)
        for: gang in caught
  trial:
    steps:
"""

STEPS = [
    "x: 3d4 - d3",
    "x: -7 // d3 + -7 % d3",
    "x: highest(3d4) - lowest(2d3)",
    "x: highest((d3 - 1)d4) + lowest((d2 - 1)d3)",
    "x: sum((d2)d(d3))",
    "x: highest(4d3, 2); y: lowest(3d3, d3 - 1)",
    "p: 4d3; x: sum(drop_lowest(p)); y: drop_highest(p, d3 - 1); z: highest(p) - lowest(p)",
    "p: 4d3; x: count(d == highest(p) for d in p)",
    "p: 3d3; top: highest(p); x: count(d < top for d in p)",
    "p: 3d3; x: count(a > b for a in p for b in p)",
    "p: 3d3; x: sum(count(a > b for b in p) for a in p)",
    "p: 2d3; q: 2d3; x: sum(count(a > b for b in q) for a in p)",
    "p: 2d3; q: 2d3; x: count(d > lowest(q) for d in p) - count(d > lowest(p) for d in q)",
    "p: 3d3; x: sum(sum(if d > 1 then p else 1d2) for d in p)",
    "p: 3d3; x: count(d + 1 in p for d in p); y: 3 in p",
    "p: 3d4; t: d4; x: any(d < t for d in (if highest(p) > 2 then drop_highest(p) else p))",
    "p: 3d3; x: sum(join(p, p, list(d2))); y: length(d for d in p where d > 1)",
    "x: sum(d2 + d for d in 3d3 where d > 1)",
    "x: sum(sum((d)d2) for d in 2d2)",
    "p: d2 + d for d in 3d2; x: sets(p); y: sum(p)",
    "p: d % 4 for d in 4d4; x: highest(10 * s.size + s.face for s in sets(p)); y: sets(p)",
    "x: first(sets((d3 - 1)d3), record(size=0, face=0)).face",
    "x: sets(list(d2, d3, 2))",
    "x: sorted(3d3)[2]; y: sorted(2d3)[d3]",
    "x: without(3d3, 2d2); y: without(list(1, d2, 2), list(d2))",
    "l: repeat(3, d3); x: l[1] - l[3]; y: drop_highest(l); z: l",
    "x: repeat(d3 - 1, d2); y: repeat(2, 7)",
    "l: repeat(3, d3); x: d for d in l by d % 2; y: join(sorted(l), l)",
    "x: sum(n * d2 for n in d2 to d3)",
    "x: best(n for n in list(d3, d3, 2) by n % 2); y: first(n for n in list(d2, d2) where n > 1)",
    "t: repeat(2, throw(d2)); x: best(r for r in t by r.top).dice; y: t[d2].top",
    "t: if d2 == 1 then throw(2) else throw(1); x: t.top + sum(t.dice)",
    "x: d2 == 1 and d3 > 1 or d2 == 2",
    'x: "{d2} and {d2 == 1}, {bands[d3]}"',
    "x: sum(bands[d].worth for d in 2d4); y: bands[d3]",
    "x: 6 // (d3 - 1); y: d2",
    "unread: picky(d3); x: d2",
    "x: if d2 == 1 then 1 // 0 else d3",
    "x: if d2 == 1 then picky(0) else picky(1)",
    "x: sum(picky(d) for d in (d3 - 1)d3)",
    "x: sum((d2 - 1)d(d3 - 1))",
    "a: new gang(); b: new gang(size=d3); h: hurt(if d2 == 1 then a else b, d2); x: a.size - b.size",
    "g: repeat(2, new gang(size=d2)); h: brawl(g); x: g[1].size - 2 * g[2].size",
    "g: list(new gang(), new gang(size=d3)); h: brawl(u for u in g by u.size); x: g[1].size",
]


def by_brute_force(system, procedure, entered):
    def run(dice):
        try:
            return resolve(system, procedure, entered, dice).outputs
        except (Refused, RuleError) as error:
            return Failure.of(error)

    types = output_types(procedure)
    outputs, failures = {name: defaultdict(Fraction) for name in types}, defaultdict(Fraction)
    for result, chance in every_roll(run):
        if isinstance(result, Failure):
            failures[result] += chance
        else:
            for name, type_ in types.items():
                outputs[name][canonical(frozen(result[name]), type_)] += chance
    return outputs, failures


def system_of(steps):
    pairs = [step.split(": ", 1) for step in steps.split("; ")]
    lines = [f"      {name}: >-\n        {formula}\n" for name, formula in pairs]
    outputs = ", ".join(name for name, _ in pairs if name in "xyz")
    text = f"{SYSTEM}{''.join(lines)}    outputs: [{outputs}]\n"
    return only_codex(write("trial.yaml", text)).system


@pytest.mark.parametrize("steps", STEPS)
def test_exact_odds_match_every_roll(steps):
    system = system_of(steps)
    found = outcomes(system, system.procedures["trial"], {})
    assert found.samples is None
    assert (found.outputs, found.failures) == by_brute_force(system, system.procedures["trial"], {})


def test_a_formula_that_can_fail_has_no_distribution():
    system = system_of("x: 6 // (d3 - 1)")
    with pytest.raises(RuleError, match="divided by zero"):
        distribution(system, system.procedures["trial"].steps[0].formula, {})

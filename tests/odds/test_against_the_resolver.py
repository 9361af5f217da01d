"""Exact odds against every roll through the resolver, and the sampler against it die for die."""

from collections import Counter, defaultdict
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from itertools import islice
from math import prod
from pathlib import Path

import pytest

from support import CORPUS, ROOT, made_up_inputs, only_ruleset, write
from warcodex.disk.campaign import open_project, open_system
from warcodex.model.types import ListOf, Record, UnitOf
from warcodex.odds import distribution, outcomes
from warcodex.odds.exact_odds import output_types, solve
from warcodex.odds.hashable_values import Failure, canonical, frozen, units_within
from warcodex.odds.random_lists import member
from warcodex.odds.sampler import Sampler
from warcodex.odds.work_budget import Budget, OverBudget
from warcodex.project import examples
from warcodex.project.typed_inputs import read_call
from warcodex.resolver import actions, battles
from warcodex.resolver.dice import every_roll, seeded
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.handouts import Handouts
from warcodex.resolver.inputs import checked_values
from warcodex.resolver.interpreter import Interpreter
from warcodex.verify.cases import CaseGenerator

BUNDLED = sorted(file.parent.name for file in ROOT.glob("rules/*/system.yaml"))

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
    "x: d2r1 + dF; y: 3dFkh2",
    "p: 3d3r<3; x: count(d == highest(p) for d in p); y: sets(p)",
    "p: (d2)d(d2 + 1)r>1kl1; x: sum(p) + d66",
    "x: -7 // d3 + -7 % d3",
    "x: highest(3d4) - lowest(2d3)",
    "x: highest((d3 - 1)d4) + lowest((d2 - 1)d3)",
    "x: sum((d2)d(d3))",
    "x: highest(3d3, 2); y: lowest(2d3, d3 - 1)",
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
    "p: 4d3r1; x: count(s.size > 1 for s in sets(p)) + count(any(s.face == 1 for s in sets(p)))",
    "p: 3d3; x: sum(p) - length(sets(p)); y: length(sets(p)) - length(sets(d % 2 for d in p))",
    "p: 3d3; x: sum(count(d < s.face for d in p) for s in sets(p))",
    "t: d2; x: sum(sum((s.size)d2) * s.face for s in sets(3d3) where s.face > t)",
    "x: sum(6 // (s.size - 2) for s in sets(3d3)); y: best(s.face for s in sets(2d2) by -s.size)",
    "t: d2; x: sets(d // t for d in 3d3); y: sum(length(sets(2d2)) for d in 2d2)",
    "x: sum(3 * d - 7 for d in 4d3); y: sum(d * d * d for d in 3d3); z: sum(d // 9 for d in 3d2)",
    "a: d4; b: 2 * d3; x: list(a < b, a <= b, a == b); y: b >= a + 9; z: min(a, b)",
    "a: d4 - 2; b: highest(2d3); x: max(a, b); y: count(a != b) + 2 * count(d3 > d2)",
    "x: sorted(3d3)[2]; y: sorted(2d3)[d3]",
    "x: without(3d3, 2d2); y: without(list(1, d2, 2), list(d2))",
    "l: repeat(3, d3); x: l[1] - l[3]; y: drop_highest(l); z: l",
    "x: repeat(d3 - 1, d2); y: repeat(2, 7)",
    "l: repeat(3, d3); x: d for d in l by d % 2; y: join(sorted(l), l)",
    "x: length(distinct(3d3)); y: distinct(repeat(3, d2))",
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
    "a: new gang(); b: new gang(size=d3); h: hurt(if d2 == 1 then a else b, d2); x: b.size",
    "g: repeat(2, new gang(size=d2)); h: brawl(g); x: g[1].size - 2 * g[2].size",
    "g: list(new gang(), new gang(size=d3)); h: brawl(u for u in g by u.size); x: g[1].size",
]


def system_of(steps):
    pairs = [step.split(": ", 1) for step in steps.split("; ")]
    lines = [f"      {name}: >-\n        {formula}\n" for name, formula in pairs]
    outputs = ", ".join(name for name, _ in pairs if name in "xyz")
    text = f"{SYSTEM}{''.join(lines)}    outputs: [{outputs}]\n"
    return only_ruleset(write("trial.yaml", text)).system


class Trial:
    """A procedure with its inputs. Its results are the outputs, and the state that is left."""

    def __init__(self, system, procedure, entered):
        self.system, self.procedure = system, procedure
        self.inputs = checked_values(system, procedure.inputs, entered)
        self.types = {
            name: type_ for name, type_ in output_types(procedure).items() if is_plain(type_)
        }
        self.places = {
            (number, field.name): field.type
            for number, unit in enumerate(units_within(self.inputs.values()))
            for field in system.kinds[unit.kind].state
            if procedure.changes_state and is_plain(field.type)
        }

    def results(self, result, field, units):
        result = {self.procedure.name: result} if self.procedure.gives else result
        outputs = {name: member(result, name) for name in self.types}
        return outputs | {
            (number, name): field(units[number], name) for number, name in self.places
        }

    def run(self, function):
        inputs = deepcopy(self.inputs) if self.procedure.changes_state else self.inputs
        units = units_within(inputs.values())
        try:
            result = function(self.procedure, inputs)
        except (Refused, RuleError) as error:
            return Failure.of(error)
        return self.plain(self.results(result, lambda unit, name: unit[name], units))

    def resolved(self, dice):
        return self.run(lambda *call: Interpreter(self.system, dice).run(*call).result)

    def sampled(self, dice):
        return self.run(Sampler(self.system, dice).run)

    def plain(self, results):
        types = self.types | self.places
        return {name: canonical(frozen(value), types[name]) for name, value in results.items()}

    def exact(self):
        # A joint result that is out of reach should be found so without the whole budget's wait.
        budget = Budget(4_000_000)
        units = units_within(self.inputs.values())
        found = solve(
            self.system,
            self.types | self.places,
            lambda interpreter: self.results(
                interpreter.run(self.procedure, self.inputs), interpreter.field, units
            ),
            budget,
        )
        return found.outputs, found.failures

    def by_brute_force(self, most_rolls):
        sides = []
        self.resolved(lambda size: sides.append(size) or size)
        if prod(sides) > most_rolls:
            return None
        outputs = {name: defaultdict(Fraction) for name in self.types | self.places}
        failures, rolls = defaultdict(Fraction), every_roll(self.resolved)
        for result, chance in islice(rolls, most_rolls):
            if isinstance(result, Failure):
                failures[result] += chance
            else:
                for name, value in result.items():
                    outputs[name][value] += chance
        return None if next(rolls, None) else (outputs, failures)


def is_plain(type_):
    """Units are left out, as each run has copies of its own."""
    if isinstance(type_, Record):
        return all(is_plain(part.type) for part in type_.members)
    return is_plain(type_.item) if isinstance(type_, ListOf) else not isinstance(type_, UnitOf)


@pytest.mark.parametrize("steps", STEPS)
def test_each_way_of_using_dice(steps):
    system = system_of(steps)
    trial = Trial(system, system.procedures["trial"], {})
    found = outcomes(system, trial.procedure, {})
    assert found.samples is None
    assert (found.outputs, found.failures) == trial.by_brute_force(20_000)
    for seed in range(5):
        assert trial.sampled(seeded(seed)) == trial.resolved(seeded(seed))


def test_a_formula_that_can_fail_has_no_distribution():
    system = system_of("x: 6 // (d3 - 1)")
    with pytest.raises(RuleError, match="divided by zero"):
        distribution(system, system.procedures["trial"].steps[0].formula, {})


def trials_of(source, monkeypatch):
    """Every move of the worked examples, and made-up inputs for each procedure with a macro."""
    trials = []

    def noting(system, procedure, entered, dice):
        with suppress(BadInput):
            trials.append(Trial(system, procedure, deepcopy(entered)))
        return actions.resolve(system, procedure, entered, dice)

    monkeypatch.setattr(examples, "resolve", noting)
    monkeypatch.setattr(battles, "resolve", noting)
    project = open_project([source])
    (ruleset,) = project.campaign.rulesets.values()
    worked = [it for it in ruleset.system.examples if not any(move.chances for move in it.moves)]
    examples.run_examples(project.library, ruleset.system, worked)
    for procedure in ruleset.system.macros:
        for entered in made_up_inputs(CaseGenerator(ruleset, "odds"), procedure, 3):
            trials.append(Trial(ruleset.system, procedure, entered))
    return trials


@pytest.mark.parametrize("source", [*BUNDLED, *CORPUS], ids=lambda source: Path(source).stem)
def test_every_procedure(source, monkeypatch):
    trials, counted = trials_of(source, monkeypatch), Counter()
    for seed, trial in enumerate(trials):
        name = trial.procedure.name
        rolled = trial.resolved(seeded(seed))
        assert trial.sampled(seeded(seed)) == rolled, name
        if trial.procedure.rolls_dice and counted[name] == 3:
            continue
        counted[name] += 1
        if expected := trial.by_brute_force(400):
            assert trial.exact() == expected, name
        elif counted[name] == 1:
            # Too many rolls to list. What was rolled must at least be possible.
            with suppress(OverBudget):
                outputs, failures = trial.exact()
                if isinstance(rolled, Failure):
                    assert rolled in failures, name
                else:
                    assert all(value in outputs[output] for output, value in rolled.items()), name


@pytest.mark.parametrize(
    "command",
    [
        "battle-fronts engage a_dice=1 a_order=assault a_attrition=3 b_dice=1 b_order=defend",
        "battle-fronts battle_roll dice=2 beaten=true attrition=4",
        "battle-fronts morale dice=2 attrition=5 healer=true",
        "genesys check strength=1 enemy_strength=1 leadership=1 setback=1",
        "tian-shang effort dice=3",
        "war5e morale army=horde-of-berserkers tests=2",
        "war5e strike army=horde-of-berserkers army.hp=250 damage=100",
    ],
)
def test_small_cases_of_the_procedures_that_roll_many_dice(command):
    source, name, *pairs = command.split()
    project, id = open_system(source)
    trial = Trial(*read_call(project.library, id, name, dict(pair.split("=") for pair in pairs)))
    assert trial.exact() == trial.by_brute_force(1_000)


def test_the_trials_reach_helpers_and_the_actions_of_battles(monkeypatch):
    reached = {trial.procedure.name for trial in trials_of("war5e", monkeypatch)}
    assert {"threat", "strike", "clash", "fight_clash", "fight_round"} <= reached


def test_armies_share_printed_odds_only_if_they_are_alike():
    ruleset = only_ruleset("war5e")
    quick, plain = Handouts(ruleset.system, distribution), Handouts(ruleset.system)
    # Each of a few creatures rolls for itself, which is too many dice to try every roll of.
    for army in [it for it in ruleset.units_of("army") if it["members"] >= 20][:6]:
        assert quick.sheet(army) == plain.sheet(army)

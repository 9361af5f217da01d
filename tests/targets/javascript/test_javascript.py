"""The emitted JavaScript against the resolver, with no host between them."""

import json
from pathlib import Path

import pytest
from py_mini_racer import MiniRacer

from support import CORPUS, linked, made_up_inputs, only_ruleset, write
from warcodex.disk.campaign import open_project
from warcodex.model.campaign import Ruleset
from warcodex.model.values import Row, Unit
from warcodex.project import examples
from warcodex.resolver import actions, battles
from warcodex.resolver.builtins import BUILTINS
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.source import bundled
from warcodex.targets.javascript import Emitter, action_js, runtime_js, system_js
from warcodex.verify.battles.unit_store import UnitStore
from warcodex.verify.cases import CaseGenerator

HARNESS = linked(Path(__file__).parent / "harness.js")


def unfolded(value, met):
    """A value with all that it leads to. A unit that was met before is its number."""
    match value:
        case tuple():
            return [unfolded(item, met) for item in value]
        case dict():
            return {name: unfolded(value[name], met) for name in sorted(value)}
        case Row():
            return {"row": value.key}
        case Unit() if value in met:
            return {"unit": met.index(value)}
        case Unit():
            met.append(value)
            return unfolded(value.fields, met)
    return value


def expected_of(procedure, outcome):
    if isinstance(outcome, Exception):
        return {"stop": "refused" if isinstance(outcome, Refused) else "rule", "why": str(outcome)}
    outputs = outcome.outputs[procedure.name] if procedure.gives else outcome.outputs
    inputs = {field.name: outcome.names[field.name] for field in procedure.inputs}
    breakdown = [
        [
            line.label,
            line.secrecy.name.lower(),
            line.value,
            [[roll.sides, list(roll.faces), roll.secrecy.name.lower()] for roll in line.rolls],
            [[note.text, note.secrecy.name.lower()] for note in line.notes],
        ]
        for line in outcome.breakdown
    ]
    # A helper's `gives` is a line only in the resolver, where a person can run a helper.
    breakdown = (
        breakdown[: len(procedure.steps)] + breakdown[len(breakdown) - len(procedure.follow_ups) :]
    )
    said = {"public": outcome.says, "gm": outcome.whispers}
    return {"after": unfolded((inputs, outputs), []), "said": said, "breakdown": breakdown}


def in_javascript(ruleset, runs):
    """What each run gives. A run is a procedure, what was entered, and the dice."""
    emitter = Emitter(ruleset.system)
    procedures = {procedure.name: procedure for procedure, _, _ in runs}
    members = ",\n".join(f"{name}: {action_js(emitter, it)}" for name, it in procedures.items())
    data = []
    for procedure, entered, dice in runs:
        holder, store = Unit("entered", "", dict(entered)), UnitStore(ruleset)
        key, saved = store.update([holder])[holder].id, store.saved()
        data.append([procedure.name, saved, saved.pop(key, {}), dice])
    script = f"""
        "use strict";
        {HARNESS}
        {{
        const system = {system_js(ruleset)};
        {emitter.declarations("Runtime.builtins", "system")}
        start(system, {{{members}}}, {json.dumps(data)});
        }}
    """
    with MiniRacer() as v8:
        v8.eval(script, timeout_sec=60)
        return json.loads(v8.eval("JSON.stringify(results)", timeout_sec=60))


def assert_agreement(ruleset, cases):
    found = in_javascript(ruleset, [(it, case.entered, case.dice) for it, case in cases])
    assert len(found) == len(cases)
    for (procedure, case), result in zip(cases, found, strict=True):
        assert result == expected_of(procedure, case.outcome), (procedure.name, case.faces)


def played_out(generator, battle):
    """The cases of a battle that goes on from here by legal actions, picked at random."""
    for _ in range(12):
        if not (legal := battles.legal_actions(generator.system, battle)):
            return
        action, entered = generator.random.choice(legal), {"battle": battle}
        try:
            for field in action.inputs[1:]:
                if not field.default or generator.random.random() < 0.5:
                    entered[field.name] = generator.value(
                        field, {**defaults(generator, action, entered, field)}
                    )
            case = generator.case(action, entered)
        except (BadInput, RuleError):
            continue
        yield action, case
        if isinstance(case.outcome, actions.Outcome):
            battle = battles.after(case.outcome)


def defaults(generator, action, entered, field):
    return actions.checked_values(
        generator.system, action.inputs[: action.inputs.index(field)], entered
    )


@pytest.mark.parametrize("source", [*CORPUS, *bundled.systems()], ids=lambda it: Path(it).stem)
def test_every_macro_example_and_battle_agrees_with_the_resolver(source, monkeypatch):
    project = open_project([source])
    (ruleset,) = project.campaign.rulesets.values()
    by_options = {}

    def noting(system, procedure, entered, dice):
        options = repr([option.value for option in system.options.values()])
        _, moves = by_options.setdefault(options, (system, {}))
        moves.setdefault((procedure.name, id(entered)), (procedure, entered))
        return actions.resolve(system, procedure, entered, dice)

    monkeypatch.setattr(examples, "resolve", noting)
    monkeypatch.setattr(battles, "resolve", noting)
    project.run_examples()
    monkeypatch.undo()

    generator = CaseGenerator(ruleset, "macros")
    cases = [
        (it, generator.case(it, entered))
        for it in ruleset.system.macros
        for entered in made_up_inputs(generator, it, 20)
    ]
    assert_agreement(ruleset, cases)
    for system, moves in by_options.values():
        generator, cases = CaseGenerator(Ruleset(system, ruleset.units), "examples"), []
        for procedure, entered in list(moves.values())[:60]:
            try:
                cases.append((procedure, generator.case(procedure, entered)))
            except BadInput:
                continue
        fought = [case.entered["battle"] for _, case in cases if "battle" in case.entered]
        for battle in fought[:2]:
            cases += played_out(generator, battle)
        assert_agreement(generator.ruleset, cases)


def system_of(text):
    return only_ruleset(write("rules.yaml", text))


def assert_every_macro_agrees(ruleset, count):
    generator = CaseGenerator(ruleset, "seed")
    cases = [
        (it, generator.case(it, entered))
        for it in ruleset.system.macros
        for entered in made_up_inputs(generator, it, count)
    ]
    assert_agreement(ruleset, cases)
    return [case.outcome for _, case in cases]


def test_the_runtime_has_every_builtin():
    native = {"+", "-", "*", "==", "!=", "<", "<=", ">", ">=", "not", "negate"}
    native |= {"abs", "min", "max", "list", "pool", "length"}
    with MiniRacer() as v8:
        ours = v8.eval(f"{runtime_js()}; Object.keys(Runtime.builtins).join(' ').toLowerCase()")
    renamed = {"//": "dividedown", "%": "remainder", "to": "range", "in": "isamong"}
    wanted = {renamed.get(name, name.replace("_", "")) for name in BUILTINS.keys() - native}
    assert wanted <= set(ours.split())


def test_division_and_precedence_hold_for_negative_numbers():
    outcomes = assert_every_macro_agrees(
        system_of("""
            id: signs
            procedures:
              divide:
                inputs:
                  a: {type: int, min: -9, max: 9}
                  b: {type: int, min: -3, max: 3}
                steps:
                  down: a // b
                  up: divide_up(a, b)
                  left: a % b
                  nested: a - (b - -a) * -(-b) - -3
                  tested: not (a < b) == (not (a > 0 or b > 0) and a != b)
                  picked: 1 + (if (if a > 0 then b > 0 else b < 0) then a else b)
                says: "{signed(0 * a)} {0 * a}"
        """),
        200,
    )
    assert any(isinstance(outcome, RuleError) for outcome in outcomes)


def test_an_authors_names_may_be_javascripts_or_the_runtimes():
    assert_every_macro_agrees(
        system_of(r"""
            id: names
            charts:
              prototype:
                - {key: __proto__, constructor: 1, label: "`${x}` \\ </script> <!-- $"}
                - {key: toString, constructor: 2, label: plain}
            procedures:
              constructor:
                inputs:
                  class: {type: int, min: 0, max: 3}
                  run: prototype
                steps:
                  await: d6 + delete(class) + run.constructor
                  count: count(this > 2 for this in 3d6)
                  words: "'`${count}` \\\\ $'"
                  rules: record(null=await, length=count)
                says: "`${run}` \\ ${words}$ {rules.null} {rules.length}"
              delete:
                inputs:
                  arguments: int
                  constructor: {type: int, default: arguments + 1}
                gives: constructor * 2
        """),
        20,
    )


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("n * 1000000 * 1000000", "A number passed"),
        ("length(1 to n * 6000)", "A list passed"),
        ("length(join(1 to n * 3000, 1 to 5000))", "A list passed"),
        ("sum((n * 6000)d2)", "10,000 dice"),
        ("(1)d(n - 2)", "A die has"),
        ("sum(length(y for y in 1 to 1000) for x in 1 to n * 100)", "calls and turns"),
        ("list(1)[n]", "asked for item 2"),
        ("\"'{1 to n * 3000}'\"", "A text passed"),
    ],
)
def test_each_limit_stops_both_with_the_same_words(formula, message):
    (outcome,) = assert_every_macro_agrees(
        system_of(f"""
            id: limits
            procedures:
              push:
                inputs: {{n: {{type: int, min: 2, max: 2}}}}
                steps:
                  far: {formula}
        """),
        1,
    )
    assert message in str(outcome)


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        ({}, "Size is missing."),
        ({"size": 7}, "Size must be from 1 to 6, not 7."),
        ({"size": 3, "sent": 4}, "Sent must be from 0 to 3, not 4."),
        ({"size": 3, "ranks": (1, 5)}, "Ranks cannot be 5."),
        ({"size": 3, "ranks": (1, 1, 1)}, "Ranks must have from 0 to 2 items, not 3."),
    ],
)
def test_what_the_resolver_does_not_admit_is_not_admitted(entered, message):
    ruleset = system_of("""
        id: entries
        procedures:
          send:
            inputs:
              size: {type: int, min: 1, max: 6}
              sent: {type: int, min: 0, max: size, default: size}
              ranks: {type: list of int, from: 1 to size, most: 2, default: []}
            steps:
              left: size - sent
    """)
    send = ruleset.system.procedures["send"]
    with pytest.raises(BadInput):
        actions.checked_values(ruleset.system, send.inputs, entered)
    assert in_javascript(ruleset, [(send, entered, [])]) == [{"stop": "input", "why": message}]

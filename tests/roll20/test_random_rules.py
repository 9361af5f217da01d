"""Rules that nobody would write must still give macros with the right odds."""

import json
from random import Random

import pytest

NUMBERS = [
    "{n} + {n}", "{n} - {n}", "{n} * {n}", "{n} // {n}", "{n} % {n}", "-{n}", "abs({n})",
    "min({n}, {n})", "max({n}, {n})", "clamp({n}, 1, 4)", "divide_up({n}, 3)",
    "if {t} then {n} else {n}", "if {t} then {n} else {n}", "sum({p})", "highest({p})",
    "lowest({p})", "length({p})", "sum(highest({p}, 2))", "sum(drop_highest({p}))",
    "count({v} >= {n} for {v} in {p})", "count({v} < {n} for {v} in {p})",
    "count({v} == {n} for {v} in {p})", "count({t}, {t})", "count(repeat(many, {t}))",
    "bands[{n}].worth", "row.worth", "list({n}, 7, 2)[clamp({n}, 1, 3)]", "roll(luck).hits",
    "3d3r1kh2 + {n}", "min(d2!, 5)",
    "edge({n}).total", "first(({v} for {v} in list({n}, {n}) where {v} > 1), 9)",
]  # fmt: skip
TRUTHS = [
    "{n} >= {n}", "{n} < {n}", "{n} == {n}", "{n} != {n}", "{t} and {t}", "{t} or {t}", "not {t}",
    "any({v} > {n} for {v} in {p})", "all({v} <= {n} for {v} in {p})", "{n} in {p}",
    "bands[{n}] == row", "edge({n}).total >= {n}",
]  # fmt: skip
POOLS = [
    "{v} - {n} for {v} in {p}", "max(2, {v} + shift) for {v} in {p}", "join({p}, {p})",
    "{v} for {v} in {p} where {v} > {n}", "repeat(many, {n})", "if {t} then {p} else {p}",
    "5 - {v} for {v} in {p}", "{v}.hits for {v} in roll(many, luck)",
]  # fmt: skip
LEAVES = {
    "n": [
        "0",
        "2",
        "3",
        "shift",
        "shift",
        "many",
        "d4",
        "d3",
        "highest(2d3)",
        "lowest(2d3)",
        "dF",
        "d3r1",
    ],
    "t": ["flag", "(d4 > 2)", "(shift > 0)"],
    "p": [
        "pool(2d3)",
        "pool((many)d3)",
        "pool((many - 1)d(if flag then 2 else 4))",
        "pool(2dF)",
        "pool((many)d3r<3)",
    ],
}
SYSTEM = """\
charts:
  bands:
    - {at: 0 or less, label: Low, worth: -3}
    - {at: 1-2, label: Fair, worth: 4}
    - {at: 3, label: Good, worth: 1}
    - {at: 4+, label: High, worth: 25}
dice:
  luck:
    columns: {hits: int}
    rows: [{label: blank, weight: 2}, {label: two, hits: 2}, {label: one, hits: 1}]
procedures:
  edge:
    helper: true
    inputs: {bonus: int}
    steps:
      die: if bonus > 0 then highest(2d4) else if bonus < 0 then lowest(2d4) else d4
      total: die + bonus
"""
INPUTS = {
    "shift": {"type": "int", "min": -7, "max": 7},
    "many": {"type": "int", "min": 0, "max": 3},
    "flag": "bool",
    "row": "bands",
}
PROCEDURE = """\
  rule_{number}:
    inputs: {inputs}
    steps: {steps}
    outputs: [result, early]
"""


def random_procedure(number):
    random, made = Random(number), []
    leaves = {kind: list(words) for kind, words in LEAVES.items()}

    class Holes(dict):
        def __missing__(self, kind):
            return formula(kind, self["depth"] - 1)

    def formula(kind, depth):
        if depth == 0 or random.random() < 0.25:
            return random.choice(leaves[kind])
        made.append(f"x{len(made)}")
        form = random.choice({"n": NUMBERS, "t": TRUTHS, "p": POOLS}[kind])
        return f"({form.format_map(Holes(depth=depth, v=made[-1]))})"

    steps = {}
    for name, kind in (("dice", "p"), ("early", "n"), ("test", "t"), ("result", "n")):
        steps[name] = formula(kind, 2)
        leaves[kind] += [name] * 3
    # An input that nothing reads would only repeat each case.
    inputs = {name: it for name, it in INPUTS.items() if name in "".join(steps.values())}
    return PROCEDURE.format(number=number, inputs=json.dumps(inputs), steps=json.dumps(steps))


@pytest.mark.parametrize("start", [0, 20])
def test_random_rules_verify(rules, start):
    game = rules(SYSTEM + "".join(map(random_procedure, range(start, start + 20))))
    reports = game.reports()
    assert [str(fault) for report in reports for fault in report.differences] == []
    assert sum(report.cases > 0 for report in reports) > 15

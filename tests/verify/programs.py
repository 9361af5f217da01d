"""A Hypothesis strategy for well-typed rule files, as the text that an author would write."""

import json
from string import Formatter

from hypothesis import strategies as st

# A hole is a formula: a number, a truth, a pool, a list, a row or some words. `v` is a new name.
FORMS = {
    "n": [
        "{n} + {n}", "{n} - {n}", "{n} * {n}", "{n} // {n}", "{n} % {n}", "divide_up({n}, {n})",
        "{n} // -2", "{n} % -3", "divide_up({n}, -2)", "{n} // 3", "-{n}", "abs({n})",
        "min({n}, {n})", "max({n}, {n}, {n})", "clamp({n}, {n}, {n})", "if {t} then {n} else {n}",
        "sum({p})", "highest({p})", "lowest({p})", "length({p})", "sum({l})", "length({l})",
        "count({v} >= {n} for {v} in {p})", "count({v} != {n} for {v} in {p})", "count({t}, {t})",
        "{l}[{n}]", "first({l}, {n})", "best({v} for {v} in {l} by {v} % 3, 0)", "{r}.worth",
        "first(({v}.size * 10 + {v}.face for {v} in sets({p})), 0)", "roll(luck).hits",
        "min(d2!, {n})", "2d2r>1kh1 + {n}",
        "edge({n}).total", "twice({n}, by_much={t})", "record(a={n}, b={n}).b",
    ],
    "t": [
        "{n} < {n}", "{n} <= {n}", "{n} > {n}", "{n} >= {n}", "{n} == {n}", "{n} != {n}",
        "{t} and {t}", "{t} or {t}", "not {t}", "{t} == {t}", "if {t} then {t} else {t}",
        "any({v} > {n} for {v} in {p})", "all({v} <= {n} for {v} in {p})", "{n} in {p}",
        "{n} not in {l}", "{r} == {r}", "{w} == {w}",
    ],
    "p": [
        "pool((clamp({n}, -1, 2))d2)", "pool((many)d(clamp({n}, 0, 3)))", "pool({l})",
        "{v} - {n} for {v} in {p}", "{v} // -2 for {v} in {p}", "join({p}, {p})",
        "{v} for {v} in {p} where {v} > {n}", "if {t} then {p} else {p}", "drop_lowest({p})",
        "drop_highest({p}, {n})", "without({p}, {l})", "{v}.hits for {v} in roll(many, luck)",
    ],
    "l": [
        "list({n}, {n})", "clamp({n}, -2, 2) to many", "sorted({p})", "highest({p}, {n})",
        "lowest({p}, 2)", "repeat(many, {n})", "join({l}, {l})", "distinct({l})",
        "{v} * {n} for {v} in {l}", "{v} for {v} in {l} where {t} by {v} % 2", "without({l}, {l})",
    ],
    "r": ["bands[{n}]", "if {t} then {r} else {r}"],
    "w": ["signed({n})", "plural({n}, 'die', 'dice')", "capital({w})", "if {t} then {w} else {w}"],
}  # fmt: skip
LEAVES = {
    "n": [
        "shift",
        "-7",
        "0",
        "2",
        "many",
        "d4",
        "d3",
        "highest(2d2)",
        "options.bonus",
        "dF",
        "d3r1",
    ],
    "t": ["flag", "(d2 > 1)", "(shift > 0)", "true"],
    "p": ["pool(2d2)", "pool((many)d3)", "pool((many)dF)", "pool(3d2kl2)"],
    "l": ["list(3, -1, 3)", "(1 to many)"],
    "r": ["row"],
    "w": ["signed(shift)", "capital(row.label)"],
}
RULES = """\
id: made-up
options:
  bonus: {type: int, default: -1}
charts:
  bands:
    - {at: 0 or less, label: Low, worth: -3}
    - {at: 1-2, label: Fair, worth: 4}
    - {at: 3+, label: High, worth: 25}
dice:
  luck:
    columns: {hits: int}
    rows: [{label: blank, weight: 2}, {label: two, hits: 2}]
units:
  band:
    given:
      size: {type: int, min: 1, max: 4}
    state:
      left: {start: size, min: -3, max: 4}
procedures:
  edge:
    helper: true
    inputs: {bonus: int}
    steps:
      die: if bonus > 0 then highest(2d2) else d3
      total: die + bonus
  twice:
    inputs: {n: int, by_much: bool}
    gives: if by_much then n * 2 else n - 2
  rule:
"""
UNIT = "system: made-up\nsize: 3\n"
INPUTS = {
    "shift": {"type": "int", "min": -7, "max": 7},
    "many": {"type": "int", "min": 0, "max": 2},
    "flag": "bool",
    "row": "bands",
}


@st.composite
def programs(draw):
    """A system whose procedure `rule` is random. `UNIT` is a unit file for it."""
    leaves, names = {kind: list(words) for kind, words in LEAVES.items()}, []

    def formula(kind, depth):
        if depth == 0 or draw(st.integers(0, 4)) == 0:
            return draw(st.sampled_from(leaves[kind]))
        names.append(name := f"x{len(names)}")
        parts = Formatter().parse(draw(st.sampled_from(FORMS[kind])))
        filled = (
            text + ("" if not hole else name if hole == "v" else formula(hole, depth - 1))
            for text, hole, _, _ in parts
        )
        return f"({''.join(filled)})"

    rule = {"inputs": INPUTS, "steps": {}}
    if has_unit := draw(st.booleans()):
        rule["inputs"] = {"band": "band", **INPUTS}
        leaves["n"] += ["band.left", "band.size"]
    if draw(st.booleans()):
        rule["requires"] = [{"that": "shift != many", "else": "Not with {many}."}]
    for place, kind in enumerate([*draw(st.lists(st.sampled_from("ntplrw"), max_size=3)), "n"]):
        rule["steps"][f"step{place}"] = formula(kind, draw(st.sampled_from((2, 2, 3))))
        # A step that is read twice must be rolled once.
        leaves[kind] += [f"step{place}"] * 3
    rule["says"] = " ".join(f"{{{step}}};" for step in rule["steps"])
    if has_unit:
        rule["set"] = {"band.left": f"band.left - step{place}"}
    return RULES + "".join(f"    {key}: {json.dumps(part)}\n" for key, part in rule.items())

"""Listing must leave no case out, and a search must find the edges that chance would not."""

from itertools import product

import pytest

from support import only_codex, write
from warcodex.verify.cases import CaseMaker
from warcodex.verify.search import every_case, search


def rule(inputs, result):
    text = f"id: game\nprocedures:\n  rule:\n    inputs: {inputs}\n    steps:\n      it: {result}"
    codex = only_codex(write("game.yaml", text))
    maker, procedure = CaseMaker(codex, "seed"), codex.system.procedures["rule"]
    return maker, lambda: next(maker.cases(procedure, 1))


def searched(inputs, result, budget=64):
    return search(*rule(inputs, result), budget, lambda case: case)


def test_listing_has_every_input_with_every_roll_once_and_shuffled():
    cases = every_case(*rule("{n: {type: int, min: 0, max: 2}, b: bool}", "sum((n)d3)"), 26)
    found = [(it.entered["n"], it.entered["b"], it.faces) for it in cases]
    wanted = [
        (n, b, faces)
        for n, b in product(range(3), (False, True))
        for faces in product((1, 2, 3), repeat=n)
    ]
    assert sorted(found) == wanted != found


@pytest.mark.parametrize(
    "inputs",
    [
        "{n: {type: int, min: 0, max: 2}, b: bool}",
        "{n: {choices: [0]}, word: text}",
        "{n: {choices: [0]}, many: {type: list of bool}}",
    ],
)
def test_nothing_is_listed_unless_all_can_be(inputs):
    assert every_case(*rule(inputs, "sum((n)d3)"), 25) is None


@pytest.mark.parametrize("test", ["n >= 73219", "73219 < n", "n == 73219", "min(n, 73219) > 5"])
def test_a_search_finds_both_sides_of_an_edge_in_a_wide_range(test):
    cases = searched("{n: {type: int, min: 0, max: 100000}}", test)
    assert {73218, 73219, 73220} <= {it.entered["n"] for it in cases}


def test_a_search_finds_the_faces_at_an_edge_behind_a_rare_branch():
    cases = searched("{n: {type: int, min: 0, max: 9000}}", "n == 4321 and d1000 >= 617", 128)
    assert {(616,), (617,)} <= {it.faces for it in cases}


def test_a_search_keeps_to_its_budget_and_is_the_same_each_time():
    first, second = (searched("{n: {type: int, min: 0, max: 999}}", "n + d20") for _ in range(2))
    assert len(first) == 64
    assert [(it.entered, it.dice) for it in first] == [(it.entered, it.dice) for it in second]

"""Listing must leave no case out, and a search must find the edges that chance would not."""

from itertools import product

import pytest

from support import only_ruleset, write
from warcodex.verify.cases import CaseGenerator
from warcodex.verify.exhaustive import every_case
from warcodex.verify.probes.fixtures import Fixtures, ProbeSpace
from warcodex.verify.probes.subjects import Rule
from warcodex.verify.search import search

GAME = """
    id: game
    options:
      sieges: {{type: bool, default: false, ruling: Off unless asked for.}}
    units:
      host:
        given: {{size: {{type: int, min: 1, max: 90000}}}}
        state: {{routed: false}}
    procedures:
      rule:
        inputs: {inputs}
        steps:
          it: {result}
"""


def game(inputs, result):
    ruleset = only_ruleset(write("game.yaml", GAME.format(inputs=inputs, result=result)))
    return ruleset, ruleset.system.procedures["rule"]


def rule(inputs, result):
    ruleset, procedure = game(inputs, result)
    generator = CaseGenerator(ruleset, "seed")
    return generator, lambda: generator.case(procedure, generator.values(procedure.inputs))


def searched(inputs, result):
    ruleset, procedure = game(inputs, result)
    return list(search(ProbeSpace(Fixtures(ruleset, 1), Rule("rule", (), procedure)), effort=1))


def read(trial):
    return {name: value for (_, name), value in trial.tracer.reads.items()}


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


@pytest.mark.parametrize(
    "test", ["n >= 73219", "73219 < n", "n == 73219", "min(n, 73219) > 5", "100000 - n > 26781"]
)
def test_a_search_finds_both_sides_of_an_edge_in_a_wide_range(test):
    trials = searched("{n: {type: int, min: 0, max: 100000}}", test)
    assert {73218, 73219, 73220} <= {it.setup.entered["n"] for it in trials}


def test_a_search_finds_an_edge_that_a_number_counts_towards_many_times():
    trials = searched("{n: {type: int, min: 0, max: 100000}}", "7 * n >= 49007")
    assert 7001 in {it.setup.entered["n"] for it in trials}


def test_a_search_finds_the_faces_at_an_edge_behind_a_rare_branch():
    trials = searched("{n: {type: int, min: 0, max: 9000}}", "n == 4321 and d1000 >= 617")
    assert {(1000, 616), (1000, 617)} <= {die for it in trials for die in it.dice}


def test_a_search_changes_units_and_options_and_puts_them_back():
    trials = searched("{host: host}", "options.sieges and host.routed and host.size > 54321")
    assert {54321, 54322} <= {read(it).get("size") for it in trials}
    assert 54321 not in {it.setup.entered["host"]["size"] for it in trials}
    assert trials[-1].tracer.options["sieges"] is False


def test_a_search_keeps_to_the_limits_and_is_the_same_each_time():
    inputs, test = "{n: {type: int, min: 3, max: 999}}", "n + d20 > 2000 or n < 0"
    first, second = ([(it.setup.entered, it.dice) for it in searched(inputs, test)] for _ in "ab")
    assert first == second
    assert {3, 999} <= {entered["n"] for entered, _ in first} <= set(range(3, 1000))

"""The study of the shared JavaScript puts its mutants in place, and its reasons still apply."""

import re

from verify import runtime_mutants, sites, survivors
from verify.runtime_mutants import RuntimeMutant
from warcodex.assets import linked_script, read_asset


def mutants_of(module):
    found = sites.in_javascript(read_asset(module), with_runtime=True)
    return [RuntimeMutant(module, it.start, it.end, to) for it in found for to in it.replacements]


def test_several_mutants_are_in_place_at_once_and_then_gone():
    module = "engine/values.js"
    mutants = [
        it for it in mutants_of(module) if re.search("(sides|dice): «10000→9999»", it.shown())
    ]
    with runtime_mutants.in_place(mutants):
        assert "sides: 9999,\n  dice: 9999," in linked_script(module)
    assert "9999" not in linked_script(module)


def test_each_reason_still_has_a_mutant():
    for module, reasons in survivors.RUNTIME_REASONS.items():
        for pattern in reasons:
            assert any(re.search(pattern, it.shown()) for it in mutants_of(module)), pattern

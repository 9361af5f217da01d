"""Mistakes in the words that name units."""

import pytest

from support import write
from warcodex import api

RULES = """\
id: spies
units:
  spy: {given: {alias: {type: text, default: "", show: gm}}}
procedures:
  meet: """


@pytest.mark.parametrize(
    ("procedure", "message"),
    [
        ("{inputs: {spy: spy}, steps: {n: {is: d6, in_play: '{spy.alias}'}}}", "hidden value"),
        ("{inputs: {spy: spy, ok: {type: bool, in_play: '{spy.alias}'}}}", "hidden value"),
        ("{inputs: {spy: {type: spy, choice_label: '{spy.alias}'}}}", "hidden value"),
        ("{inputs: {spy: spy}, in_play: '{spy}'}", "Only a battle's action"),
        ("{inputs: {spy: spy}, says: '{verb(spy, \"run\")}'}", "singular verb"),
        ("{steps: {n: 'verb(signed(d6), \"is\")'}}", "cannot roll dice"),
    ],
)
def test_a_mistake_is_found(procedure, message):
    with pytest.raises(api.WarcodexError, match=message):
        api.check(write("spies.yaml", RULES + procedure))

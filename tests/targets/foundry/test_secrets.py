"""What is sealed reaches no other browser."""

import json

import pytest

from support import write
from warcodex.verify.foundry.mock_host import open_foundry

RULES = """
    id: plot
    battles:
      plot:
        state:
          plan: {start: 0, min: 0, max: 9999, show: sealed}
          told: {start: 0, min: 0, max: 9999}
        phases:
          plotting: [scheme, reveal]
        ends: battle.told > 0
        outputs: {told: battle.told}
    procedures:
      scheme:
        inputs: {battle: plot}
        steps:
          roll: {is: d6, show: sealed}
        set:
          battle.plan: 7770 + roll
      reveal:
        inputs: {battle: plot}
        steps:
          shown: {is: battle.plan + d4, show: public}
        set:
          battle.told: shown
"""


@pytest.fixture
def plot(built):
    panel = built(write("plot.yaml", RULES)).imports / "plot" / "panel.txt"
    with open_foundry() as foundry:
        foundry.add_macro("panel", panel.read_text(encoding="utf-8"))
        foundry.open()
        foundry.prepare("run", "panel")
        foundry.prepare("press", ["start", "plot"])
        yield foundry


def told(seen):
    return json.loads(seen["published"])["units"]["plot+battle"]["told"]


def test_a_sealed_value_is_neither_asked_for_nor_published_and_outlives_a_reload(plot):
    for face in (3, 5):
        seen = plot.do("press", ["act", "scheme"], faces=[face])
        assert (seen["sides"], seen["byHand"]) == ([6], 0) and "777" not in seen["published"]
    plot.prepare("reload")
    plot.prepare("run", "panel")
    plot.prepare("press", ["undo"])
    seen = plot.do("press", ["act", "reveal"], faces=[1])
    assert (told(seen), seen["byHand"]) == (7774, 1)


def test_another_browser_goes_on_without_sealed_values_only_if_the_gm_agrees(plot):
    before = plot.do("press", ["act", "scheme"], faces=[3])
    plot.prepare("otherBrowser")
    seen = plot.do("run", "panel", answers=None)
    assert seen["published"] == before["published"] and "sealed values" in seen["warnings"][0]
    plot.prepare("run", "panel")
    assert told(plot.do("press", ["act", "reveal"], faces=[2])) == 2

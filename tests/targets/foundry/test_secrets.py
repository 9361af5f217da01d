"""What is sealed reaches no other browser, and what is for the GM reaches no player's."""

import json
import re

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
    assert "777" not in plot.do("press", ["undo"])["published"]
    seen = plot.do("press", ["act", "reveal"], faces=[1])
    assert (told(seen), seen["byHand"]) == (7774, 1)


def test_another_browser_goes_on_without_sealed_values_only_if_the_gm_agrees(plot):
    before = plot.do("press", ["act", "scheme"], faces=[3])
    plot.prepare("otherBrowser")
    seen = plot.do("run", "panel", answers=None)
    assert seen["published"] == before["published"] and "sealed values" in seen["warnings"][0]
    plot.prepare("run", "panel")
    assert told(plot.do("press", ["act", "reveal"], faces=[2])) == 2


AMBUSH = """
    id: ambush
    units:
      band:
        state:
          lurks: {start: false, show: sealed}
          depth: {start: 0, max: 1, show: sealed}
    battles:
      ambush:
        given: {bands: {type: list of band, least: 2}}
        state: {seen: 0}
        phases: {lurking: [plan, look]}
        ends: "false"
    procedures:
      plan:
        inputs:
          battle: ambush
          band: {type: band, show: sealed}
          lurks: {type: bool, show: sealed}
        set: {band.lurks: lurks, band.depth: "if lurks then 2 else 0"}
      look:
        inputs: {battle: ambush}
        steps: {seen: {is: "count(it.lurks for it in battle.bands)", show: public}}
        set: {battle.seen: seen}
"""


def test_what_is_published_is_the_same_whichever_unit_has_whichever_sealed_order(built):
    bands = [write(f"{id}.yaml", "system: ambush") for id in ("reds", "blues")]
    panel = built(write("ambush.yaml", AMBUSH), *bands).imports / "ambush" / "panel.txt"
    published = []
    with open_foundry() as foundry:
        foundry.add_macro("panel", panel.read_text(encoding="utf-8"))
        for band, lurks in ("reds", "false"), ("reds", "true"), ("blues", "true"):
            foundry.open()
            foundry.prepare("run", "panel")
            foundry.prepare("press", ["start", "ambush"])
            seen = foundry.do("press", ["act", "plan"], answers=[["band", band], ["lurks", lurks]])
            published.append(re.sub(r"save-\w+", "", seen["published"]))
            foundry.prepare("reload")
            foundry.prepare("run", "panel")
            save = json.loads(foundry.do("press", ["act", "look"])["published"])
            assert save["units"]["ambush+battle"]["seen"] == (lurks == "true")
    assert published[0] == published[1] == published[2]


def test_what_every_browser_loads_has_no_figures_and_no_charts(night):
    start = night.build.setting()["start"]
    assert "Berserkers" not in start and "breaking_point" not in start
    assert "biography" not in json.dumps(night.seen["actors"]["horde"])


def test_a_whisper_is_read_from_the_gms_browsers_and_is_in_no_document(night):
    seen = night.act("shoot_at_heroes", target=["wizard"], isActiveGM=False)
    assert "19 volleys left" in night.told("gm")
    assert "volleys" not in seen["messages"][1]["content"] + seen["published"]
    assert any("19 volleys left" in json.dumps(it.get("secret")) for it in seen["queries"])
    assert "19 volleys left" in json.dumps(night.do("reload")["chat"])
    assert "volleys" not in json.dumps(night.do("otherBrowser")["chat"])
    assert night.do("pressInChat", ["apply", seen["offered"][0]["name"]])["messages"]

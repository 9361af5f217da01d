"""Players act in their own browsers, which are given no rules, against the mock."""

import json

import pytest

from targets.foundry.game_night import SIEGE_HERO
from warcodex.verify.foundry.mock_host import open_foundry


@pytest.fixture
def night(siege_night):
    for player in ("ann", "bob"):
        siege_night.do("logIn", player)
    return siege_night


def test_a_player_acts_for_the_hero_whom_they_own(night):
    night.do("pressSceneControl", player="ann")
    assert night.buttons("act") == ["strike_force", "take_lead"]
    seen = night.do("press", ["act", "strike_force"], {"damage": 9}, player="ann", mode="blind")
    assert [name for _, name in seen["player"]["controls"]["hero"]["options"]] == [SIEGE_HERO]
    assert "Orc Host: 9 damage" in night.told("public")
    replies = json.dumps([it["reply"] for it in seen["player"]["queries"]])
    assert "Orc Host" in replies and "4491" not in replies.replace(",", "")

    night.do("press", ["act", "take_lead"], player="ann")
    assert night.buttons("act") == ["give_orders", "strike_force", "take_lead"]


def test_the_gm_gives_a_player_an_army_to_order(night):
    night.do("pressSceneControl", player="bob")
    assert "None of the units" in night.panel() and "Orc" not in json.dumps(night.seen["player"])
    controls = night.do("press", ["players"])["controls"]
    night.do("press", ["players"], {next(iter(controls)): "bob"})
    night.do("press", ["act", "give_orders"], {"order": "hold"}, player="bob")
    assert "Orc Host: Hold its ground" in night.told("public")


def test_nothing_changes_with_no_gm_or_for_a_request_in_anothers_name(night):
    before = night.do("pressSceneControl", player="ann")["flag"]
    seen = night.do("press", ["act", "take_lead"], player="ann", isGmAway=True)
    assert "No GM is here" in seen["player"]["warnings"][0]
    sent = ["warcodex.player", {"userId": "ann", "ticket": "guessed"}]
    seen = night.do("query", sent, player="bob")
    assert "could not tell who asked" in seen["player"]["queries"][0]["reply"]["problem"]
    assert (seen["flag"], seen["messages"]) == (before, [])


def test_a_sealed_plan_goes_from_its_player_to_the_gms_browser_alone(built):
    build = built("raid-on-the-valley")
    with open_foundry() as foundry:
        foundry.install("warcodex", build.script.read_text("utf-8"))
        foundry.open(**build.setting())
        foundry.prepare("pressSceneControl")
        seen = foundry.do("press", ["deploy", "encounter-raid-on-the-valley"])
        assert len(seen["tokens"]) == 2
        foundry.prepare("logIn", "ann")
        foundry.do("press", ["players"], answers=[["unit1", "ann"]])
        (window,) = foundry.do("pressSceneControl", player="ann")["panels"]
        assert [it["name"] for it in window["buttons"]] == ["plan_b"]
        seen = foundry.do("press", ["act", "plan_b"], player="ann", answers=[["offense", "1"]])
    whole, published = (json.loads(seen[it])["units"]["war+battle"] for it in ("flag", "published"))
    assert (whole["b_plan"], published["b_plan"]) == (1, None)
    assert not any("Offense" in it["content"] for it in seen["messages"])

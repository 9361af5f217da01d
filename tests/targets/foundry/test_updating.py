"""A world carries on after a rebuild, a newer warcodex or a newer dnd5e, against the mock."""

import json
import re
from pathlib import Path

import pytest

from targets.foundry.game_night import BERSERKERS, HORDE_ID, HP, Night
from warcodex.verify.foundry.mock_host import journal_id, open_foundry

# What each release left in a world of its own mock, less the actor's biography.
RELEASED = Path(__file__).with_name("released")


def test_next_week_sync_brings_the_new_figures_and_keeps_the_rest(night, horde_from):
    night.do("editToken", ["horde", {HP: 640}])
    night.do("editActor", ["horde", {"img": "mine.webp", "prototypeToken.width": 6}])
    night.install(horde_from(BERSERKERS.replace("ac: 12", "ac: 15")))
    night.do("reload")
    night.do("run", "panel")
    assert "older build" in night.panel()
    seen = night.do("press", ["sync"])
    horde = seen["tokens"]["horde"]
    assert (horde["img"], horde["prototypeToken"]["width"]) == ("mine.webp", 6)
    assert horde["system"]["attributes"]["ac"]["value"] == 15
    assert horde["system"]["attributes"]["hp"] == {"value": 640, "max": 1000}
    assert (len(seen["actors"]), seen["journals"]) == (3, 1) and "older build" not in night.panel()

    night.do("view", "another scene")
    night.do("place", ["moved", "horde"])
    assert night.hp("moved") == [640]


def test_a_larger_army_is_not_taken_for_a_bar_that_was_edited(night, horde_from):
    night.install(horde_from(BERSERKERS.replace("members: 100", "members: 200")))
    night.do("reload")
    night.do("run", "panel")
    night.act("strike_army", {"damage": 1})
    assert night.hp("horde") == [1999]


def test_a_macro_of_an_older_build_runs_the_new_rule(night):
    old = re.sub(
        r"run\(action, .*\)", "run({ ...action, rule: null })", night.build.command("Strike")
    )
    night.foundry.add_macro("hotbar", old)
    night.pack_strike()
    night.do("run", "hotbar", {"damage": 9}, select=["horde"])
    assert night.hp("horde") == [991]

    night.foundry.add_macro("strike", old)
    assert "two builds" in night.do("run", "hotbar")["warnings"][0]


@pytest.mark.parametrize("path", ["system.attributes.ac.flat", "system.attributes.hp.max"])
def test_a_figure_that_the_rules_would_ignore_cannot_be_edited(night, path):
    before = night.do("editToken", ["horde", {"system.attributes.ac.flat": 12, "img": "mine.png"}])
    seen = night.do("editToken", ["horde", {path: 19}])
    assert before["tokens"]["horde"]["img"] == "mine.png" and seen["tokens"] == before["tokens"]
    assert "unit's file" in seen["warnings"][0]


def test_dnd5e_6_is_given_its_own_paths(horde):
    with open_foundry() as foundry:
        night = Night(foundry, horde, version="6.0.0")
        system = night.do("press", ["sync"])["actors"]["horde"]["system"]
    assert system["attributes"]["ac"]["override"] == 12
    assert system["abilities"]["dex"]["save"] == {"roll": {"bonus": "0"}}
    assert "older build" not in night.panel()


def test_update_renews_journals_and_pictures_and_keeps_what_the_gm_wrote(horde, horde_from):
    journals = horde.packs()["warcodex.journals"]["documents"]
    sheet = next(it for it in journals if it["name"] == "Horde of Berserkers")
    own = {"_id": "ownPage000000000", "name": "Notes", "text": {"content": "Mine"}}
    edited = json.loads(json.dumps(sheet).replace("Armour class", "Armor"))
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS.replace("ac: 12", "ac: 15")))
        night.do("importCopy", ["JournalEntry", sheet | {"pages": [*sheet["pages"], own]}])
        night.do("importCopy", ["JournalEntry", edited])
        night.do("editActor", ["horde", {"img": "icons/svg/combat.svg"}])
        seen = night.do("press", ["sync"])
    renewed, kept = (it["pages"] for it in seen["copies"])
    assert renewed[0] == own and re.search(
        r"Armour class\D*(0\D*)?15", renewed[1]["text"]["content"]
    )
    assert kept == edited["pages"] and "you may have edited it" in seen["warnings"][0]
    assert seen["actors"]["horde"]["img"] == f"modules/warcodex/pictures/{HORDE_ID}.svg"


def test_update_renews_a_roll_table_and_keeps_a_result_that_the_gm_edited(night):
    fresh = night.build.packs()["warcodex.tables"]["documents"][0]
    old = json.loads(json.dumps(fresh)) | {"formula": "1d2"}
    old["flags"]["warcodex"]["digest"] = "00000000"
    edited = old["results"][0] | {"name": "My own"}
    # The older build had two results, of which the GM has edited one.
    night.do("importCopy", ["RollTable", old | {"results": [edited, old["results"][1]]}])
    (table,) = night.do("press", ["sync"])["copies"]
    assert table == fresh | {"results": [edited, *fresh["results"][1:]]}


@pytest.mark.parametrize("game", ["dnd5e", "other"])
def test_update_gives_tokens_a_new_picture_unless_the_gm_chose_theirs(horde_from, game):
    folder = "modules/warcodex/pictures"
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS), has_horde=False, game=game)
        army = list(night.do("press", ["place"])["actors"])[-1]
        night.do("editActor", [army, {"img": f"{folder}/gone.png"}])
        for id, src in {"old": f"{folder}/gone.png", "own": "mine.png"}.items():
            night.do("place", [id, army, {"texture": {"src": src}}])
        seen = night.do("press", ["sync"])
    pictures = [seen["actors"][army]["img"], *(it["texture"]["src"] for it in seen["places"][-2:])]
    assert pictures == [f"{folder}/{HORDE_ID}.svg"] * 2 + ["mine.png"]


@pytest.mark.parametrize("release", ["first", "second"])
def test_a_fight_that_a_release_saved_carries_on(horde_from, release):
    """In its second round, two Hordes have 760 and 990, and one has hit two heroes for 12."""
    world = json.loads((RELEASED / f"{release}.json").read_text("utf-8"))
    actors, tokens = world.pop("actors"), world.pop("tokens")
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS), has_horde=False)
        foundry.open(game="dnd5e", journal=journal_id("war5e"), **night.build.setting(), **world)
        for pair in actors.items():
            night.do("importActor", pair)
        for id, data in tokens.items():
            night.do("place", [id, data["actorId"], data])
        night.do("pressSceneControl")
        assert night.hp("horde", "second", "wizard") == [760, 990, 83]
        assert night.buttons("apply") == ["5.2"] and "older build" not in night.panel()

        night.do("press", ["undo"])
        night.do("press", ["apply", "5.2"])
        night.do("applyCard", ["second", [{"value": 9}]])
        assert night.hp("horde", "second", "wizard", "barbarian") == [760, 981, 90, 84]
        night.do("round", [3, 1])
        assert "Round 3 begins" in night.told("public")
        night.do("press", ["sync"])
        night.do("openSheet", "second")
    assert "Hit points 981 1000" in night.panel(1) and night.seen["journals"] == 1

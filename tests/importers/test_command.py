import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from support import HORDE
from warcodex import api
from warcodex.cli import main

SAMPLES = Path(__file__).parent / "samples"
WARDEN = SAMPLES / "bits.json"


@pytest.fixture
def bestiary():
    (warden,) = json.loads(WARDEN.read_bytes())
    records = [warden, warden | {"name": "Ferryman"}, warden | {"name": "Eel", "actions": []}]
    Path("river.json").write_text(json.dumps(records))
    return "river.json"


def written():
    return sorted(path.name for path in Path().rglob("*.yaml"))


def test_it_writes_an_army_that_builds_and_prints_its_reading(warcodex, bestiary):
    result = warcodex("import", bestiary, "--creature", "ferryman", "--members", "1,000", "ac=12")
    assert result.exit_code == 0
    assert Path("ferryman.yaml").read_text("utf-8") in result.stdout
    assert "# 2 × Boathook: 5 (1d6 + 2)" in result.stdout
    army = api.show("ferryman.yaml")
    assert (army["max_hp"], army["ac"]) == (16_000, 12)
    assert api.build("ferryman.yaml", targets=["print"]).units == ["ferryman"]


def test_a_new_file_is_named_in_latin_letters(warcodex):
    (warden,) = json.loads(WARDEN.read_bytes())
    names = ["Æsir Host", "Большая Дружина", "Großes Heer", "Λόχος", "Орда", "Orda", "狂戦士 ⚔"]
    Path("far.json").write_text(json.dumps([warden | {"name": name} for name in names]))
    assert warcodex("import", "far.json", "--all").exit_code == 0
    ids = "aesir-host bolshaya-druzhina grosses-heer kuangzhanshi lochos orda-2 orda"
    assert written() == [f"{id}.yaml" for id in ids.split()]


def test_all_skips_what_cannot_fight(warcodex, bestiary):
    result = warcodex("import", bestiary, "--all", "-o", "armies")
    assert result.exit_code == 0
    assert "Skipped Eel: it has no damaging attack" in result.stderr
    assert written() == ["ferryman.yaml", "toll-warden.yaml"]


def test_it_replaces_a_file_only_when_asked(warcodex, bestiary):
    Path("toll-warden.yaml").write_text("mine")
    result = warcodex("import", bestiary, "--all")
    assert (result.exit_code, written()) == (1, ["toll-warden.yaml"])
    assert "--force" in result.stderr
    assert Path("toll-warden.yaml").read_text() == "mine"
    assert warcodex("import", bestiary, "--all", "--force").exit_code == 0
    assert api.show("toll-warden.yaml")["ac"] == 16


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 1, "--creature NAME, or add --all"),
        (["--creature", "Feryman"], 1, "Did you mean `Ferryman`?"),
        (["--creature", "Eel"], 1, "no damaging attack"),
        (["--all", "dammage=3"], 1, "Did you mean `damage`?"),
        (["--all", "--members", "0"], 1, "`members`"),
        (["--all", "name=Host"], 1, "the same for all"),
        (["--all", "-o", "river.json/armies"], 1, "cannot be written"),
        (["--all", "--creature", "Eel"], 2, "not both"),
    ],
)
def test_a_failed_import_says_why_and_writes_nothing(warcodex, bestiary, arguments, code, message):
    result = warcodex("import", bestiary, *arguments)
    assert (result.exit_code, written()) == (code, [])
    assert message in result.stderr


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"PK\x03\x04 word/document.xml", "word processor"),
        (b"\x00\x01\x02", "a binary file"),
        (b"<!DOCTYPE html><p>", "a web page"),
        (b"", "empty"),
        (b"[]", "an empty list"),
        (b'{"name": "Axe", "type": "weapon", "system": {}}', "a Foundry item"),
        (b'{"type": "character", "system": {}, "items": []}', "`character`"),
        (b'[{"name": "Spark", "school": "evocation"}]', "spells"),
        (b'{"version": 3, "private": true}', "`version`, `private`"),
        (b"Dear diary\nNothing happened.", "`Dear diary`"),
        (b"Item,Price\nRope,2\nLamp,5", "`Item, Price`"),
        (HORDE.encode(), "already a warcodex source"),
    ],
)
def test_the_wrong_kind_of_file_gets_what_it_is_and_what_is_wanted(warcodex, content, kind):
    Path("thing.yml").write_bytes(content)
    result = warcodex("import", "thing.yml")
    assert result.exit_code == 1
    assert kind in result.stderr
    assert "wants creatures" in result.stderr


def test_json_that_is_cut_short_is_pointed_at(warcodex):
    Path("half.json").write_text('[{"name":\n "Eel"')
    assert "half.json:2:7" in warcodex("import", "half.json").stderr


def test_a_rosters_words_override_a_creatures_fields(warcodex):
    assert warcodex("import", WARDEN, "hp=50", "count=30", "to hit=+7").exit_code == 0
    army = api.show("toll-warden.yaml")
    assert (army["member_hp"], army["members"], army["attack_bonus"]) == (50, 30, 7)
    assert warcodex("import", WARDEN, "hp=50", "member_hp=9", "--force").exit_code == 1


def test_in_a_campaign_the_next_step_builds_all_of_it(warcodex, bestiary):
    api.init()
    result = warcodex("import", bestiary, "--creature", "ferryman", "-o", "armies")
    assert result.stdout.endswith("Next: warcodex build .\n")
    assert "river.json would be taken for a source" in result.stderr
    assert "would be taken" not in warcodex("import", WARDEN).stderr


def test_several_creatures_can_be_picked(warcodex, bestiary):
    picks = ["--creature", "Ferryman", "--creature", "toll warden", "--creature", "ferryman"]
    assert warcodex("import", bestiary, *picks, "--creature", "Eel").exit_code == 1
    assert written() == []
    assert warcodex("import", bestiary, *picks).exit_code == 0
    assert written() == ["ferryman.yaml", "toll-warden.yaml"]


def test_it_never_writes_through_a_link(warcodex):
    Path("diary.txt").write_text("mine")
    Path("toll-warden.yaml").symlink_to("diary.txt")
    assert warcodex("import", WARDEN, "--force").exit_code == 0
    assert Path("diary.txt").read_text() == "mine"
    assert api.show("toll-warden.yaml")["ac"] == 16


def test_text_can_be_pasted_on_standard_input():
    result = CliRunner().invoke(main, ["import", "-"], (SAMPLES / "plain-2014.txt").read_bytes())
    assert result.exit_code == 0
    assert api.show("toll-warden.yaml")["ac"] == 16

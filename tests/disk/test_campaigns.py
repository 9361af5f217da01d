import json
import queue
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from support import HORDE, ROOT, load, only_ruleset, write
from warcodex import api


def doc(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_a_new_campaign_builds_at_once(warcodex, monkeypatch):
    assert warcodex("init", "red-war").exit_code == 0
    monkeypatch.chdir("red-war")
    assert api.build().units == ["my-army"]
    assert list(Path("output/foundry").glob("red-war-*/module.json"))


@pytest.mark.parametrize("command", ["init", "studio"])
def test_no_campaign_is_started_inside_another(command, warcodex):
    write("warcodex.yaml", "")
    result = warcodex(command, "games/my-campaign")
    assert result.exit_code == 1
    assert "is a campaign already" in result.stderr
    assert not Path("games").exists()


@pytest.mark.parametrize("name", ["campaign", "1066", "Война", "x" * 90])
def test_each_new_campaign_has_a_module_id_that_its_title_does_not_change(name):
    for folder in ("a", "b"):
        api.init(f"{folder}/{name}")
    first = load(f"a/{name}").module_id
    assert first != load(f"b/{name}").module_id
    settings = Path("a", name, "warcodex.yaml")
    write(settings, re.sub("title: .*", "title: New", settings.read_text("utf-8")))
    assert (load(f"a/{name}").title, load(f"a/{name}").module_id) == ("New", first)


def test_bundled_examples_pass_whatever_the_campaign_replaces_or_adds():
    write("warcodex.yaml", "")
    write("horde-of-berserkers.yaml", HORDE.replace("members: 100", "members: 200"))
    mine = """
        extends: war5e
        add_rows:
          objectives:
            - {label: Steal the standard, text: "Screen, guard, tent."}
        examples:
          - name: Mine
            run: strike
            with: {army: horde-of-berserkers, damage: 1}
            expect: {hp: 1999}
    """
    write("mine.yaml", mine)
    assert api.check().units == ["horde-of-berserkers"]
    write("mine.yaml", mine.replace("1999", "999"))
    with pytest.raises(api.WarcodexError, match="`hp` is 1999"):
        api.check()


def test_init_overwrites_nothing(warcodex):
    write("my-army.yaml", "mine")
    warcodex("init")
    write("warcodex.yaml", "title: Mine")
    assert warcodex("init").exit_code == 1
    assert Path("my-army.yaml").read_text() == "mine"
    assert Path("warcodex.yaml").read_text() == "title: Mine"


def test_a_house_rule_changes_everything_together():
    api.init()
    api.build(output="before")
    settings = Path("warcodex.yaml")
    write(settings, settings.read_text("utf-8").replace("morale_dc: 10", "morale_dc: 15"))

    parts = ["foundry/import/war5e/rules.json", "roll20/macros/my-army-morale_test.txt", "print"]
    stale = api.verify(output="before", files=parts).differences
    assert {it.file.partition("/")[0] for it in stale} == {"foundry", "roll20", "print"}
    api.build()
    assert api.verify(files=parts).ok
    macro = Path("output/foundry/import/war5e/macro-morale_test.txt").read_text("utf-8")
    assert "morale_dc: 15" in macro
    assert api.odds("war5e", "morale_test", {"army": "my-army"}).outputs["held"]["true"] * 20 == 6
    sheet = Path("output/print/my-army.html").read_text("utf-8")
    assert "DC 15" in sheet
    assert "House rule" in sheet
    assert "House rule" not in Path("before/print/my-army.html").read_text("utf-8")


@pytest.mark.parametrize("ids", ["[orc-warband, town-guard]", "orc-warband, town-guard"])
def test_a_campaign_includes_ready_units_when_it_is_built_whole(ids):
    write("camp/warcodex.yaml", f"include: {ids}")
    write("camp/mine.yaml", HORDE)
    assert [unit.id for unit in only_ruleset("camp").units] == ["mine", "orc-warband", "town-guard"]
    assert [unit.id for unit in only_ruleset("camp/mine.yaml").units] == ["mine"]


def test_a_campaign_can_be_nothing_but_what_it_includes():
    write("warcodex.yaml", "include: [orc-warband]")
    assert api.build(targets=["print"]).units == ["orc-warband"]
    assert api.verify(files=["print/orc-warband.html"]).ok
    write("warcodex.yaml", "include: [rules-of-war]")
    assert "valley-farmers" in [unit.id for unit in only_ruleset().units]


def test_a_misspelt_id_to_include_is_pointed_at(warcodex):
    write("warcodex.yaml", "include: [orc-warbnd]")
    result = warcodex("check")
    assert result.stderr.startswith("warcodex.yaml:1:11:")
    assert "Did you mean `orc-warband`?" in result.stderr


def test_a_campaign_adds_to_a_bundled_system():
    api.init()
    write(
        "extra.yaml", re.findall(r"```yaml\n(extends.*?)```", doc("house-rules.md"), re.DOTALL)[0]
    )
    assert only_ruleset().system.charts["objectives"].dice.sides == 11
    rallied = api.roll("war5e", "rally", {"army": "my-army", "army.hp": 500}, dice=[3, 4])
    assert rallied.state["army"]["hp"] == 570
    marsh = {"army": "my-army", "ac": 1, "terrain": "marsh"}
    assert api.roll("war5e", "clash_damage", marsh, dice=[10]).outputs["damage"] == 300
    added = [file for file in api.build().files if re.search("rally|clash_damage|objectives", file)]
    # A pasted Foundry macro holds the whole system, which other tests verify.
    quick = [file for file in added if "/macro-" not in file]
    assert len(added) > len(quick) >= 3 and api.verify(files=[*quick, "print"]).ok


def editor_faults(document, schema="source.schema.json"):
    schemas = {path.name: json.loads(path.read_bytes()) for path in Path(".schemas").iterdir()}
    registry = Registry().with_resources((n, Resource.from_contents(s)) for n, s in schemas.items())
    validator = Draft202012Validator(schemas[schema], registry=registry)
    # JSON has only text for keys, as an editor takes them.
    return [error.message for error in validator.iter_errors(json.loads(json.dumps(document)))]


def test_an_editor_accepts_every_bundled_file():
    api.init()
    settings = yaml.safe_load(Path("warcodex.yaml").read_bytes())
    assert editor_faults(settings, "campaign.schema.json") == []
    for path in ROOT.glob("rules/*/**/*.yaml"):
        assert editor_faults(yaml.safe_load(path.read_bytes())) == [], path


@pytest.mark.parametrize(
    ("change", "says"),
    [({"membres": 3}, "membres"), ({"ac": 31}, "maximum of 30"), ({"morale": "bold"}, "steady")],
)
def test_an_editor_finds_a_mistake_in_an_army(change, says):
    api.init()
    (message,) = editor_faults(yaml.safe_load(HORDE) | change)
    assert says in message


def test_an_editor_learns_a_unit_type_of_the_campaign(warcodex):
    api.init()
    write("boats.yaml", "id: boats\nunits:\n  boat:\n    given:\n      oars: {type: int, max: 8}\n")
    assert warcodex("schemas").exit_code == 0
    assert editor_faults({"system": "boats", "oars": 9}) == ["9 is greater than the maximum of 8"]


def test_watch_builds_on_each_save_and_survives_a_broken_file():
    write("warcodex.yaml", "")
    write("orcs.yaml", HORDE)
    command = [sys.executable, "-m", "warcodex", "build", "--watch", "--target", "print"]
    lines = queue.Queue()

    def save_and_wait(text=None):
        if text:
            write(".saving", text).replace("orcs.yaml")
        said = ""
        while "Waiting" not in said:
            said += lines.get(timeout=120)
        return said

    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as watcher:
        reader = threading.Thread(target=lambda: [lines.put(line) for line in watcher.stderr])
        reader.start()
        try:
            save_and_wait()
            assert "orcs.yaml:3" in save_and_wait(HORDE.replace("100", "many"))
            assert "Horde of Berserkers" in Path("output/print/orcs.html").read_text("utf-8")
            save_and_wait(HORDE.replace("Horde of Berserkers", "Red Orcs"))
            assert "Red Orcs" in Path("output/print/orcs.html").read_text("utf-8")
        finally:
            watcher.kill()
            reader.join()


def test_house_rules_reach_the_folders_under_a_campaign(monkeypatch):
    def holds_on_12(army):
        return api.roll("war5e", "morale_test", {"army": army}, dice=[12]).outputs["held"]

    Path("camp/north/hills").mkdir(parents=True)
    write("camp/warcodex.yaml", "options: {war5e: {morale_dc: 15}}")
    write("camp/north/hills/clan.yaml", HORDE)
    assert holds_on_12("horde-of-berserkers")
    api.build("camp/north/hills/clan.yaml", targets=["print"])
    assert "Morale, DC 15" in Path("output/print/clan.html").read_text("utf-8")

    monkeypatch.chdir("camp/north/hills")
    assert not holds_on_12("clan.yaml")
    assert api.build(targets=["print"]).units == ["clan"]
    assert api.verify(files=["output/print/clan.html"]).ok


@pytest.mark.parametrize(
    "download", [[{"name": "Orc"}], {"name": "Orc"}, {"system": {"hp": 15}}, ["orc" * 400_000]]
)
def test_a_download_in_the_campaign_is_named_for_what_it_is(warcodex, download):
    api.init()
    write("orc.json", json.dumps(download))
    result = warcodex("check")
    assert result.exit_code == 1
    assert "orc.json" in result.stderr and "`warcodex import`" in result.stderr


def test_an_army_that_notepad_saved_as_text_is_not_passed_over(warcodex):
    api.init()
    write("orcs.yaml.txt", HORDE)
    assert "Rename it to orcs.yaml." in warcodex("check").stderr

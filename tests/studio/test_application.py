"""The studio's application: who may call it, and that it loses nothing."""

import socket
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from werkzeug.datastructures import FileStorage

from support import HORDE, HOSTILE_NAME, load, write
from warcodex import api, limits
from warcodex.source import bundled

FORD = "system: war5e\nbattle: war\na: orcs  # from the hills\nb: town-guard\n"


def text(path):
    return Path(path).read_text("utf-8")


def zip_of(files):
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return FileStorage(BytesIO(stream.getvalue()), "campaign.zip")


def test_the_command_prints_its_address_and_starts_a_campaign():
    command = [sys.executable, "-m", "warcodex", "studio", "war", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with urlopen(address) as page:
                assert b"warcodex studio" in page.read()
            with pytest.raises(HTTPError, match="403") as refused:
                urlopen(address.partition("?")[0])
            refused.value.close()
        finally:
            server.kill()
    assert "module_id: war-" in text("war/warcodex.yaml")


def test_a_port_in_use_and_a_folder_of_other_things_are_refused(warcodex):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = warcodex("studio", "war", "--port", taken.getsockname()[1])
    assert "cannot listen" in result.stderr
    write("documents/letter.txt", "Dear")
    assert "is not a campaign" in warcodex("studio", "documents").stderr


@pytest.mark.parametrize(
    ("url", "headers"),
    [
        ("/state", {}),
        ("/state?token=wrong", {}),
        ("/state?token=secret", {"Host": "elsewhere.example"}),
        ("/state?token=secret", {"Origin": "http://elsewhere.example"}),
        ("/state?token=secret", {"Origin": "null"}),
        ("/built/wrong/screen.html", {}),
        ("/nowhere", {}),
    ],
)
def test_a_stranger_is_refused(client, url, headers):
    assert client.get("/state").status_code == 200
    assert client.http.get(url, headers=headers).status_code == 403


def test_the_key_of_built_files_opens_nothing_else(client):
    write("orcs.yaml", HORDE)
    manifest = client.http.get(f"{client.built}/foundry/module.json").json
    with ZipFile(BytesIO(client.http.get(manifest["download"]).data)) as module:
        assert any(name.endswith("module.json") for name in module.namelist())
    key = client.built.rpartition("/")[2]
    assert client.http.get(f"/campaign.zip?token={key}").status_code == 403


@pytest.mark.parametrize("file", ["../outside.yaml", "/outside.yaml"])
def test_no_file_outside_the_campaign_is_written_or_deleted(client, file):
    assert client.edit(file, [], "x", version="", is_forced="").status_code == 422
    assert client.post("/delete", file=file).status_code == 422


def test_an_edit_keeps_comments_and_one_undo_takes_back_a_whole_word(client):
    before = text(write("orcs.yaml", f"# Mine\n{HORDE}".replace("ac: 12", "ac: 12  # hide")))
    for typed in ("1", "14"):
        assert client.edit("orcs.yaml", ["ac"], typed, is_typed="yes").status_code == 200
    assert text("orcs.yaml") == before.replace("ac: 12", "ac: 14")
    client.post("/undo")
    assert text("orcs.yaml") == before


def test_neither_side_overwrites_the_other_unasked(client):
    write("orcs.yaml", HORDE)
    seen = client.edit("orcs.yaml", ["ac"], "13").json["version"]
    outside = text(write("orcs.yaml", HORDE.replace("members: 100", "members: 7")))
    assert client.edit("orcs.yaml", ["ac"], "14", version=seen).status_code == 409
    assert client.post("/undo").status_code == 422
    assert text("orcs.yaml") == outside
    client.edit("orcs.yaml", ["ac"], "14", version=seen, is_forced="")
    assert (api.show("orcs")["members"], api.show("orcs")["ac"]) == (7, 14)


def test_references_follow_a_new_name_and_undo_brings_it_all_back(client):
    write("orcs.yaml", f"{HORDE}traits: [orcs]")
    write("ford.yaml", FORD)
    write("raid.yaml", "system: war5e\nbattle: fight\narmies: [{from: orcs, members: 9}]")
    client.post("/rename", file="orcs.yaml", name="Red Orcs")
    assert text("ford.yaml") == FORD.replace("orcs", "red-orcs")
    assert "from: red-orcs" in text("raid.yaml")
    assert (api.show("red-orcs")["name"], api.show("red-orcs")["traits"]) == ("Red Orcs", ["orcs"])
    assert not Path("orcs.yaml").exists()
    client.post("/undo")
    assert (text("ford.yaml"), api.show("orcs")["members"]) == (FORD, 100)
    assert not Path("red-orcs.yaml").exists()


MILL = """\
system: war5e
battle: siege
sides:
  - name: Orcs
    armies: [orcs.yaml]
    party: [band]
    leaders: [{name: Ana, leads: Orcs}]
    walls: [{name: Fence, ac: 9, hp: 9, shelters: [Orcs]}]
  - {name: Town, armies: [town-guard]}
"""


def test_leaders_and_walls_follow_a_new_name_but_a_side_keeps_its_own(client):
    write("orcs.yaml", HORDE.replace("Horde of Berserkers", "Orcs"))
    write("ana.yaml", "{system: war5e, unit: hero, name: Ana, ac: 15, hp: 30, damage: 9}")
    write("band.yaml", "{system: war5e, unit: party, heroes: [ana]}")
    write("mill.yaml", MILL)
    client.post("/rename", file="orcs.yaml", name="Reds")
    renamed = MILL.replace("orcs.yaml", "reds").replace("Orcs}", "Reds}").replace("[Orcs", "[Reds")
    assert text("mill.yaml") == renamed
    for typed in ("", "B", "Bea"):
        client.edit("ana.yaml", ["name"], typed, is_typed="yes")
    assert text("mill.yaml") == renamed.replace("Ana", "Bea")
    api.check("mill")


def test_they_follow_a_name_that_the_encounter_itself_gives(client):
    write("ana.yaml", "{system: war5e, unit: hero, name: Ana, ac: 15, hp: 30, damage: 9}")
    write("band.yaml", "{system: war5e, unit: party, heroes: [ana]}")
    write("mill.yaml", MILL.replace("orcs.yaml", "{from: horde-of-berserkers, name: Orcs}"))
    for typed, name in (("R", "R"), (None, "Horde of Berserkers"), ("Reds", "Reds")):
        client.edit("mill.yaml", ["sides", 0, "armies", 0, "name"], typed, is_typed="yes")
        assert f"leads: {name}}}" in text("mill.yaml")
        assert f"shelters: [{name}]" in text("mill.yaml")
    assert "- name: Orcs\n" in text("mill.yaml")
    api.check("mill")


def test_a_new_name_that_gives_the_same_id_leaves_the_battles_alone(client):
    ford = "{system: war5e, battle: war, a: red-orcs, b: town-guard}"
    write("Red Orcs.yaml", HORDE)
    write("ford.yaml", ford)
    client.post("/rename", file="Red Orcs.yaml", name="Red orcs")
    assert (api.show("red-orcs")["name"], text("ford.yaml")) == ("Red orcs", ford)


def test_a_lone_text_with_a_comma_stays_one_item_of_its_list(client):
    write("orcs.yaml", f"{HORDE}traits: Big, loud")
    client.get("/page/file/orcs.yaml")
    client.edit("orcs.yaml", ["traits", 1], "Hungry")
    assert api.show("orcs")["traits"] == ["Big, loud", "Hungry"]


def test_a_copy_takes_a_free_id_and_what_is_deleted_is_kept(client):
    write("orcs.yaml", f"id: orcs\n{HORDE}")
    for _ in range(2):
        client.post("/duplicate", file="orcs.yaml")
    assert len(api.check().units) == 3
    client.post("/delete", file="orcs.yaml")
    assert "orcs" not in api.check().units
    assert text(".deleted/1/orcs.yaml") == f"id: orcs\n{HORDE}"


@pytest.mark.parametrize(
    "broken",
    ["name: [", HORDE.replace("100", "many"), "extends: war5e\nprocedures: {p: {steps: {a: b}}}"],
)
def test_a_broken_file_stops_nothing_else(client, broken):
    write("orcs.yaml", HORDE)
    write("broken.yaml", broken)
    for url in ("", "units", "battles", "raise", "rules", "table", "file/broken.yaml"):
        assert client.get(f"/page/{url}").status_code == 200, url
    assert "broken.yaml" in client.get("/page/table").text
    assert "Line " in client.get("/page/text/broken.yaml").text
    assert "Horde of Berserkers" in client.get("/part/sheet/orcs").text
    assert client.get(f"{client.built}/print/orcs.html").status_code == 200


def test_nothing_is_built_with_settings_that_cannot_be_read(client):
    write("orcs.yaml", HORDE)
    write("warcodex.yaml", "options: {war5e: {morale_dc: high}}")
    assert "whole number" in client.get("/page/rules").text
    assert client.get(f"{client.built}/screen.html").status_code == 422


def test_every_bundled_unit_and_encounter_has_a_form_with_no_fault(client):
    for id in bundled.units():
        client.post("/adopt", id=id)
        page = client.get(f"/page/file/{id}.yaml").text
        assert 'data-path="[&#34;name&#34;]"' in page and "aria-invalid" not in page, id


def test_every_type_battle_and_procedure_has_a_form(client):
    for id, ruleset in load(*bundled.systems()).rulesets.items():
        system = ruleset.system
        for kind in [*(it.name for it in system.unit_kinds()), *system.battles]:
            page = client.post("/blank", kind=f"{id} {kind}").json["go"].replace("#", "/page")
            assert "data-path" in client.get(page).text, kind
        for procedure in system.macros:
            assert client.get(f"/page/try/{id}/{procedure.name}").status_code == 200


def test_a_name_is_only_text_on_every_page(client):
    write("orcs.yaml", HORDE)
    write("ford.yaml", FORD)
    client.edit("orcs.yaml", ["name"], HOSTILE_NAME)
    assert api.show("orcs")["name"] == HOSTILE_NAME
    for url in ("units", "table", "file/orcs.yaml", "file/ford.yaml", "text/orcs.yaml"):
        page = client.get(f"/page/{url}").text
        assert "&lt;b&gt;A" in page and "<b>A</b>" not in page, url
    assert "<b>A</b>" not in client.get("/slow/forecast/ford").text


def test_a_zip_holds_the_campaign_and_replaces_another_without_loss(client):
    write("armies/orcs.yaml", HORDE)
    write("notes.txt", "mine")
    api.build(targets=["print"])
    with ZipFile(BytesIO(client.get("/campaign.zip").data)) as saved:
        assert saved.namelist() == ["armies/orcs.yaml", "notes.txt", "warcodex.yaml"]

    other = {"war/warcodex.yaml": "", "war/elves.yaml": HORDE, "war/.vscode/tasks.json": "{}"}
    assert client.post("/open", zip=zip_of(other)).status_code == 200
    assert api.check().units == ["elves"]
    assert text(".deleted/1/armies/orcs.yaml") == HORDE
    assert not Path(".vscode/tasks.json").exists()
    client.post("/undo")
    assert api.check().units == ["orcs"]


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: zip_of({"warcodex.yaml": "", "../orcs.yaml": HORDE}), "outside"),
        (lambda: zip_of({"warcodex.yaml": "", "/orcs.yaml": HORDE}), "outside"),
        (lambda: zip_of({"orcs.yaml": HORDE}), "no campaign"),
        (lambda: zip_of({str(n): "" for n in range(limits.ZIP_FILES + 1)}), "limit"),
        (lambda: zip_of({"warcodex.yaml": bytes(limits.ZIP_BYTES + 1)}), "limit"),
        (lambda: FileStorage(BytesIO(b"PK not really"), "campaign.zip"), "not a zip"),
    ],
)
def test_a_bad_zip_changes_nothing(client, make, says):
    before = sorted(Path().rglob("*"))
    assert says in client.post("/open", zip=make()).json["refusal"]
    assert sorted(Path().rglob("*")) == before


def test_a_newer_forecast_replaces_an_older_one(client):
    write("orcs.yaml", HORDE)
    write("ford.yaml", FORD)
    older = client.app.config["WORKSPACE"].start_job()
    older("still the newest")
    assert "Who wins" in client.get("/slow/forecast/ford").text
    with pytest.raises(Exception) as stopped:
        older("no longer")
    assert stopped.typename == "Superseded"


def test_only_the_chosen_armies_are_printed(client):
    write("orcs.yaml", HORDE)
    write("elves.yaml", HORDE.replace("Horde of Berserkers", "Wood Elves"))
    client.edit("warcodex.yaml", ["paper"], "a4")
    cards = client.get(f"{client.built}/print/cards.html?unit=elves")
    assert "Wood Elves" in cards.text and "Horde of Berserkers" not in cards.text
    assert "sandbox" in cards.headers["Content-Security-Policy"]
    assert load().printing.paper == "a4"

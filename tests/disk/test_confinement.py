"""A campaign from another GM is only data: nothing in it reaches outside its folder."""

import json
from pathlib import Path

import pytest

from support import HORDE, write
from warcodex import api

OUTSIDE = {"orcs.yaml": HORDE, "secret.txt": "MARKER", "sheet.html.j2": "MARKER"}


@pytest.fixture(autouse=True)
def campaign(monkeypatch, tmp_path):
    """Each test runs in the campaign, and leaves the folder beside it as it was."""
    for name, text in OUTSIDE.items():
        write(f"outside/{name}", text)
    write("campaign/warcodex.yaml", "")
    write("campaign/horde.yaml", HORDE)
    monkeypatch.chdir("campaign")
    yield
    assert {it.name: it.read_text() for it in (tmp_path / "outside").iterdir()} == OUTSIDE


def link(name, target):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).symlink_to(Path(target).absolute())


def record(**fields):
    empty = {"sources": [], "home": None, "targets": ["print"], "units": [], "files": []}
    write("output/.warcodex.json", json.dumps(empty | fields))


def assert_refused(result, path):
    assert result.exit_code == 1
    assert "outside" in result.stderr and str(Path(path)) in result.stderr
    assert "MARKER" not in result.output


@pytest.mark.parametrize(
    ("name", "target", "command"),
    [
        ("orcs.yaml", "orcs.yaml", "check"),
        ("orcs.yaml", "orcs.yaml", "show orcs.yaml"),
        ("print.css", "secret.txt", "build"),
        ("templates", "", "build"),
        ("templates/sheet.html.j2", "sheet.html.j2", "build"),
        ("output", "", "build"),
        ("output", "", "verify"),
        ("output/print", "", "build"),
        ("output/.warcodex.json", "secret.txt", "build"),
        ("output/.warcodex-lock", "secret.txt", "build"),
        (".schemas", "", "schemas"),
        (".schemas/source.schema.json", "secret.txt", "schemas"),
        ("pages", "", "forecast war5e war a=horde b=town-guard --page pages/war.html"),
    ],
)
def test_a_link_that_leads_out_is_refused(warcodex, name, target, command):
    link(name, f"../outside/{target}")
    assert_refused(warcodex(*command.split()), name)


def test_the_settings_cannot_be_a_link_that_leads_out(warcodex):
    Path("warcodex.yaml").unlink()
    link("warcodex.yaml", "../outside/secret.txt")
    assert_refused(warcodex("check"), "warcodex.yaml")


def test_init_and_import_write_through_no_link(warcodex):
    link("armies", "../outside")
    write(".roster.csv", "Name,Members,HP,AC,To Hit,Damage,Wis Save,XP\nElves,8,7,13,4,5,1,50\n")
    assert_refused(warcodex("import", ".roster.csv", "-o", "armies"), "armies")
    Path("warcodex.yaml").unlink()
    link("new/.vscode", "../outside")
    assert_refused(warcodex("init", "new"), "new/.vscode")


def test_a_link_within_the_campaign_is_followed():
    write(".shared/orcs.yaml", HORDE)
    link("orcs.yaml", ".shared/orcs.yaml")
    assert api.check().units == ["horde", "orcs"]


@pytest.mark.parametrize(
    "path", ["../outside/secret.txt", "art/../../outside/secret.txt", r"..\outside\secret.txt", "/"]
)
def test_a_picture_or_an_example_cannot_name_a_file_outside(warcodex, path):
    write("horde.yaml", f"{HORDE}picture: {path}")
    result = warcodex("build")
    assert result.stderr.startswith("horde.yaml:11:10: error[outside]") and path in result.stderr

    write("horde.yaml", HORDE)
    example = f"{{name: Mine, run: strike, with: {{army: {path}, damage: 1}}, expect: {{hp: 1}}}}"
    write("mine.yaml", f"extends: war5e\nexamples: [{example}]")
    result = warcodex("check")
    assert "error[outside]" in result.stderr and path in result.stderr


def test_a_picture_cannot_be_reached_through_a_linked_folder(warcodex):
    link("art", "../outside")
    write("horde.yaml", f"{HORDE}picture: art/secret.txt")
    assert_refused(warcodex("build"), "art/secret.txt")


def test_a_file_with_no_campaign_is_held_to_its_own_folder(warcodex):
    Path("warcodex.yaml").unlink()
    write("horde.yaml", f"{HORDE}picture: ../outside/secret.txt")
    assert_refused(warcodex("build", "horde.yaml"), "../outside/secret.txt")


def test_a_doctored_record_deletes_nothing_outside(warcodex):
    link("output/old", "../outside")
    record(files=["old/secret.txt"])
    assert_refused(warcodex("build"), "output/old/secret.txt")


@pytest.mark.parametrize(
    "fields", [{"sources": ["./../../outside/secret.txt"]}, {"home": "./../../outside"}]
)
def test_a_doctored_record_has_verify_read_nothing_outside(warcodex, fields):
    record(**fields)
    assert_refused(warcodex("verify"), "outside")


def test_verify_reads_through_no_link(warcodex):
    api.build(targets=["print"])
    Path("output/print/horde.html").unlink()
    link("output/print/horde.html", "../outside/secret.txt")
    assert_refused(warcodex("verify", "--file", "print/horde.html"), "output/print/horde.html")


def test_what_the_user_names_is_read_wherever_it_is():
    assert api.show("../outside/orcs.yaml")["id"] == "orcs"
    blow = {"army": "../outside/orcs.yaml", "damage": 1}
    assert api.roll("war5e", "strike", blow).outputs["hp"] == 999

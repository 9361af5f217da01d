"""Verification must fail for each kind of fault, and for nothing that changes no behaviour."""

import shutil

import pytest

from support import write
from warcodex.disk.folder import Folder
from warcodex.verify.foundry import mock_host, verify
from warcodex.verify.scope import Scope

RULES = """
    id: siege
    credit: Ours.
    options:
      need: {type: int, default: 4, ruling: Half of the dice hit.}
    charts:
      walls:
        - {wall: wood, soak: 1}
        - {wall: stone, soak: 3}
    tables:
      weather:
        made_up: true
        roll: d6
        rows:
          - {roll: 1-4, label: Clear}
          - {roll: 5-6, label: Rain, text: Bows are useless.}
    units:
      host:
        given:
          size: {type: int, min: 1, max: 9}
          pay: {type: int, default: 321}
        state:
          hp: {start: size * 10, min: 0, max: 90, show: gm}
    procedures:
      storm:
        inputs:
          host: host
          wall: walls
          ladders: {type: int, min: 0, max: 5, default: 2}
        steps:
          hits: count(die >= options.need for die in (host.size)d6) + ladders
          spies: {is: d8, show: gm}
          lost: max(0, 17 - hits + wall.soak)
        set:
          host.hp: max(0, host.hp - lost)
        says: "{host} loses {lost}."
"""
MACROS = "foundry/warcodex/packs/macros"


@pytest.fixture
def siege(built):
    return built(write("siege.yaml", RULES), write("reds.yaml", "system: siege\nsize: 3"))


def test_changing_a_number_in_a_packed_macro_names_the_file_inputs_dice_and_values(siege):
    siege.repack("macros", "17 - hits", "19 - hits")
    found = (it for it in siege.differences(MACROS) if it.file == MACROS)
    difference = next(it for it in found if "host" in it.inputs)
    assert difference.dice
    assert None not in (difference.expected, difference.found)
    assert difference.expected != difference.found


@pytest.mark.parametrize(
    ("pack", "old", "new", "what"),
    [
        ("macros", "17 - hits", "18 - hits", "its sentence"),
        ("macros", "die >= ", "die > ", "Hits"),
        ("macros", "run.die(8)", "run.die(10)", "the dice rolled"),
        ("macros", "Math.max(0, host.hp", "Math.max(1, host.hp", "saved units"),
        ("macros", "max: 5", "max: 6", "ladders, range"),
        ("macros", "default: 2", "default: 3", "ladders, value"),
        ("macros", r", { show: \"gm\" }", "", "the card"),
        ("macros", "await table.run(", "void (", "dialogs opened"),
        ("macros", "await table.run(", "game.settings; await table.run(", "the macro fails"),
        ("macros", "await table.openPanel();", "", "opens the panel"),
        ("macros", "999d2", "998d2", "the self-test"),
        ("macros", "const action", "const const", "SyntaxError"),
        ("macros", '"author": "warcodexCompiler"', '"author": null', "its author"),
        ("macros", '"type": "script"', '"type": "chat"', "its type"),
        ("tables", "[1, 4]", "[1, 3]", "its range"),
        ("tables", "1d6", "1d8", "its formula"),
        ("tables", "data-made-up", "", "our own"),
        ("tables", '"results"', '"rows"', "malformed"),
        ("journals", ">321<", ">322<", "Pay"),
        ("journals", ">4<", ">5<", "the option need"),
        ("journals", "macros.Macro.", "macros.Macro.x", "links"),
        ("journals", "Ours.", "[[1d6]]", "a roll or a link"),
    ],
)
def test_a_change_in_a_validly_repacked_pack_fails(siege, pack, old, new, what):
    siege.repack(pack, old, new)
    differences = siege.differences("foundry/warcodex")
    assert {it.file for it in differences} == {f"foundry/warcodex/packs/{pack}"}
    assert any(what in it.what for it in differences), differences


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        ('"size": 3', '"size": 4', "the dice rolled"),
        ('"pay": 321', '"pay": 322', "reds pay"),
        ('"soak": 3', '"soak": 2', "soak"),
        ("need: 4", "need: 5", "need"),
        ("generation >= 14", "generation >= 15", "applyRollMode"),
        ('else ChatMessage.applyRollMode(message, "roll");', "", "who sees the card"),
        (", whisper: gamemasters });", " });", "who sees the whisper"),
        ('if (show === "public") rolls', "rolls", "hidden dice"),
    ],
)
@pytest.mark.parametrize("file", ["warcodex/scripts/warcodex.js", "import/siege/macro-storm.txt"])
def test_a_change_in_a_script_fails(siege, file, old, new, what):
    siege.edit(siege.folder / "foundry" / file, old, new)
    differences = siege.differences(f"foundry/{file}")
    assert all(it.file.startswith(f"foundry/{file.split('/')[0]}/") for it in differences)
    assert any(what in str(it) for it in differences), differences


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("import/siege/macro-storm.json", "17 - hits", "16 - hits"),
        ("import/siege/table-weather.json", "Bows", "Axes"),
        ("import/siege/unit-reds.json", ">321<", ">1<"),
        ("import/siege/rules.json", "13.341", "14.360"),
        ("warcodex/module.json", '"PLAYER": "NONE"', '"PLAYER": "OBSERVER"'),
        ("warcodex/scripts/start.js", "if (game.user.isGM) await this.load", "await this.load"),
        ("warcodex/module.json", "packs/tables", "packs/table"),
    ],
)
def test_a_change_in_a_document_fails_in_that_file_alone(siege, file, old, new):
    siege.edit(siege.folder / "foundry" / file, old, new)
    assert {it.file for it in siege.differences()} == {f"foundry/{file}"}


def test_a_stale_zip_fails(siege, built):
    stale = siege.module.with_suffix(".zip").read_bytes()
    fresh = built(write("siege.yaml", RULES.replace("17 -", "15 -")), "reds.yaml")
    fresh.module.with_suffix(".zip").write_bytes(stale)
    assert {it.file for it in fresh.differences()} == {"foundry/warcodex.zip"}


def test_comments_and_white_space_are_no_fault(siege):
    siege.repack("macros", "const action", r"// Mine.\n  const   action")
    siege.edit(siege.script, "const tables", "/* Mine. */ const tables")
    siege.edit(siege.imports / "siege" / "macro-storm.txt", "\n", "\r\n")
    assert siege.differences() == []


@pytest.mark.parametrize("content", [None, b"\xff\x00", b"[]"])
def test_any_file_that_is_missing_or_spoilt_is_reported(siege, content):
    for file in sorted(path for path in siege.folder.rglob("*") if path.is_file()):
        original = file.read_bytes()
        file.unlink() if content is None else file.write_bytes(content)
        path = file.relative_to(siege.folder).as_posix()
        reports = verify(siege.campaign, Folder(siege.folder), Scope(files=(path,)))
        assert any(it.differences and path.startswith(it.file) for it in reports), path
        file.write_bytes(original)


def test_an_empty_folder_fails_everywhere(siege):
    shutil.rmtree(siege.folder / "foundry")
    assert all(
        report.differences for report in verify(siege.campaign, Folder(siege.folder), Scope())
    )


@pytest.mark.parametrize(
    ("code", "what"),
    [
        ("for (;;);", "ran on and on"),
        ("for (;;) await 1;", "ran on and on"),
        ("await new Promise(() => {});", "never happens"),
        ("for (const all = []; ; ) all.push(Array(1e6).fill(1.5));", "was stopped"),
    ],
)
def test_a_macro_that_never_ends_is_stopped(code, what, monkeypatch):
    monkeypatch.setenv("WARCODEX_SCRIPT_SECONDS", "1")
    with mock_host.open_foundry() as foundry, pytest.raises(mock_host.Unreadable, match=what):
        foundry.play(code, [{}])


def test_every_unit_is_run_and_verifying_fewer_than_were_built_passes(built):
    units = [write(f"units/u{n}.yaml", f"system: siege\nsize: {n % 9 + 1}") for n in range(100)]
    many = built(write("siege.yaml", RULES), *units)
    files = {path: path.read_bytes() for path in many.folder.rglob("*") if path.is_file()}
    many.edit(
        many.script,
        "this.built.get(id) || lost()",
        'this.built.get(id.replace("77", "7")) || lost()',
    )
    assert [it.inputs["host"] for it in many.differences()][:1] == ["u77"]

    few = built("siege.yaml", units[5])
    shutil.rmtree(few.folder)
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    assert few.differences() == []

"""A build replaces the last one whole, or not at all, and never touches anyone else's file."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import HORDE, load, write
from warcodex import api


def contents(folder="output"):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def build(*sources):
    return api.build(*sources, targets=["print"])


def test_two_builds_are_byte_identical():
    for number in ("1", "2"):
        command = [sys.executable, "-m", "warcodex", "build", "-o", f"out{number}"]
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": number}, check=True)
    assert "print/horde-of-berserkers.html" in contents("out1")
    assert contents("out1") == contents("out2")


def test_a_build_replaces_the_last_and_names_what_it_drops(warcodex):
    warcodex("build", "orc-warband")
    write("output/print/notes.txt", "mine")
    result = warcodex("build", "town-guard", "--target", "print")
    assert "orc-warband" in result.stderr
    api.build("town-guard", output="fresh", targets=["print"])
    assert contents() == contents("fresh") | {"print/notes.txt": b"mine"}
    assert not Path("output/foundry").exists()


def test_a_faulty_source_leaves_the_last_build(warcodex):
    build(write("army.yaml", HORDE))
    before = contents()
    write("army.yaml", HORDE.replace("100", "-1"))
    assert warcodex("build", "army.yaml").exit_code == 1
    assert contents() == before


def test_a_file_that_we_did_not_write_is_never_overwritten(warcodex):
    write("output/index.html", "my own page")
    result = warcodex("build", "town-guard")
    assert result.exit_code == 1
    assert "index.html is in the way" in result.stderr
    assert contents() == {"index.html": b"my own page"}


def test_a_write_that_fails_half_way_is_undone():
    build("town-guard")
    write("output/roll20", "a file where a folder must go")
    before = contents()
    with pytest.raises(api.WarcodexError, match="Nothing was changed"):
        api.build("orc-warband")
    assert contents() == before


@pytest.mark.parametrize("name", ["../precious.txt", "/precious.txt", 7])
def test_a_damaged_record_removes_nothing(name):
    build("town-guard")
    precious = write("precious.txt", "keep")
    record = Path("output/.warcodex.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"files": [name]}))
    with pytest.raises(api.WarcodexError, match="damaged"):
        build("town-guard")
    assert precious.exists()


def test_a_campaign_never_reads_its_own_output_as_source():
    write("warcodex.yaml", "")
    write("orcs.yaml", HORDE)
    assert api.build().units == api.build().units == ["orcs"]


def test_a_folder_with_the_name_of_an_id_does_not_hide_it():
    for _ in range(2):
        assert api.build("town-guard", output="town-guard", targets=["print"]).units == [
            "town-guard"
        ]
    write("genesys/notes.txt", "mine")
    assert "genesys" in load().codices


def test_verify_finds_the_sources_after_the_campaign_has_moved():
    write("old/warcodex.yaml", "options: {war5e: {morale_dc: 12}}")
    write("old/orcs.yaml", HORDE)
    api.build("old", output="old/output", targets=["print"])
    shutil.move("old", "new")
    assert api.verify(output="new/output").ok


def test_verify_fails_when_the_source_has_changed_since_the_build(warcodex):
    build(write("army.yaml", HORDE))
    write("army.yaml", HORDE.replace("damage: 4", "damage: 5"))
    result = warcodex("verify", "--json")
    assert result.exit_code == 1
    failed = {file["file"] for file in json.loads(result.stdout)["files"] if file["differences"]}
    assert "print/army.html" in failed


def test_verify_with_no_build_says_what_to_do(warcodex):
    result = warcodex("verify")
    assert result.exit_code == 1
    assert "Run `warcodex build` first" in result.stderr

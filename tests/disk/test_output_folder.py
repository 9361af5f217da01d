"""A build replaces the last one whole, or not at all, and never touches anyone else's file."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

import pytest

from support import HORDE, load, write
from warcodex import api
from warcodex.source.documents import source_files
from warcodex.source.tree import MemoryTree


def contents(folder="output"):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def build(*sources):
    return api.build(*sources, targets=["print"])


def test_two_builds_are_the_same_utf_8_with_lf_whatever_the_locale():
    # The second has only ASCII, and fails on any file that is opened in the locale's encoding.
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    strict = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}
    for number, setting in (("1", {}), ("2", plain | strict)):
        command = [sys.executable, "-m", "warcodex", "build", "-o", f"out{number}"]
        subprocess.run(command, env={**os.environ, **setting, "PYTHONHASHSEED": number}, check=True)
    assert "print/horde-of-berserkers.html" in contents("out1")
    assert contents("out1") == contents("out2")
    for name, data in contents("out1").items():
        if "/packs/" not in name and not name.endswith(".zip"):
            assert "\r" not in data.decode("utf-8"), name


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


def test_a_file_that_is_open_in_another_program_is_named(monkeypatch):
    build("town-guard")
    before, replace, refusals = contents(), Path.replace, ["It is in use"]

    def as_on_windows(*paths):
        if paths[1].name == "cards.html" and refusals:
            raise PermissionError(13, refusals.pop(), str(paths[0]), None, str(paths[1]))
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(api.WarcodexError, match=r"cards\.html cannot be written: It is in use"):
        build("orc-warband")
    assert contents() == before


def test_what_finder_and_explorer_leave_in_folders_changes_nothing():
    write("warcodex.yaml", "")
    write("orcs.yaml", HORDE)
    api.build(targets=["foundry"])
    for folder in [path for path in Path().glob("**") if path.is_dir()]:
        for name in (".DS_Store", "._orcs.yaml", "Thumbs.db", "desktop.ini"):
            (folder / name).write_bytes(b"\0\0\0\1")
    assert api.build(targets=["foundry"]).units == ["orcs"]
    assert api.verify(files=["foundry/warcodex/packs/tables"]).ok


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
    assert "genesys" in load().rulesets


def test_verify_finds_the_sources_after_the_campaign_has_moved():
    write("old/warcodex.yaml", "options: {war5e: {morale_dc: 12}}")
    write("old/orcs.yaml", HORDE)
    api.build("old", output="old/output", targets=["print"])
    shutil.move("old", "new")
    assert api.verify(output="new/output", files=["print/orcs.html"]).ok


def test_verify_fails_when_the_source_has_changed_since_the_build(warcodex):
    build(write("army.yaml", HORDE))
    write("army.yaml", HORDE.replace("damage: 4", "damage: 5"))
    result = warcodex("verify", "--json", "--file", "print")
    assert result.exit_code == 1
    failed = {file["file"] for file in json.loads(result.stdout)["files"] if file["differences"]}
    assert "print/army.html" in failed


def test_verify_with_no_build_says_what_to_do(warcodex):
    result = warcodex("verify")
    assert result.exit_code == 1
    assert "Run `warcodex build` first" in result.stderr


def test_a_built_file_that_the_gm_edited_is_kept_each_time(warcodex):
    build("town-guard")
    fresh = contents()
    write("output/print/town-guard.html", "first edit")
    result = warcodex("build", "town-guard", "--target", "print")
    assert f"kept as {Path('output/edited/print/town-guard.html')}" in result.stderr
    assert contents() == fresh | {"edited/print/town-guard.html": b"first edit"}

    write("output/print/town-guard.html", "second edit")
    assert build("orc-warband").kept == {"print/town-guard.html": "edited/print/town-guard-2.html"}
    assert contents()["edited/print/town-guard.html"] == b"first edit"
    assert contents()["edited/print/town-guard-2.html"] == b"second edit"
    assert build("town-guard").kept == {}


def test_a_record_of_format_1_opens_and_loses_no_edit():
    write("output/print/town-guard.html", "perhaps edited")
    write("output/print/gone.html", "perhaps edited too")
    files = ["print/gone.html", "print/town-guard.html"]
    record = {"sources": ["gone"], "home": None, "targets": ["print"], "units": ["gone"]}
    write("output/.warcodex.json", json.dumps(record | {"files": files, "format": 1}))
    built = build("town-guard")
    assert (built.dropped, built.removed) == (["gone"], ["print/gone.html"])
    assert contents()["edited/print/town-guard.html"] == b"perhaps edited"
    assert contents()["edited/print/gone.html"] == b"perhaps edited too"


def test_a_build_says_when_it_removes_pdfs(warcodex):
    assert warcodex("build", "rules-of-war", "--target", "print").exit_code == 0
    record, pdf = json.loads(Path("output/.warcodex.json").read_bytes()), "print/cards.pdf"
    write(f"output/{pdf}", "%PDF")
    record["files"].append(pdf)
    record["digests"][pdf] = [sha256(b"%PDF").hexdigest()]
    write("output/.warcodex.json", json.dumps(record))
    assert "Removed 1 PDF" in warcodex("build", "rules-of-war", "--target", "print").stderr
    assert not any(name.endswith(".pdf") for name in contents())


@pytest.mark.parametrize("folder", [".", "..", "armies", "armies/north"])
@pytest.mark.parametrize("sources", [[], ["town-guard"]])
@pytest.mark.parametrize("is_campaign", [True, False])
def test_a_folder_that_holds_sources_is_refused(monkeypatch, folder, sources, is_campaign):
    write("camp/armies/north/orcs.yaml", HORDE)
    if is_campaign:
        write("camp/warcodex.yaml", "")
    before = contents(".")
    monkeypatch.chdir("camp")
    with pytest.raises(api.WarcodexError, match="holds sources, such as"):
        api.build(*(sources or ["."]), output=folder)
    assert contents("..") == before


# Stops dead, as a kill would, just before its Nth change to the disk.
KILLED = """
import os, signal, sys
from warcodex import api

def stop(event, arguments, left=[int(sys.argv[1])]):
    if event in ("os.rename", "os.remove") and "__pycache__" not in str(arguments):
        left[0] -= 1
        if left[0] == 0:
            os.kill(os.getpid(), int(sys.argv[2]))

# A job in the background starts with Ctrl+C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(stop)
api.build("fog-coast-raiders", targets=["print"], output="output")
"""


@pytest.mark.parametrize(
    ("step", "sent"),
    [(1, "SIGTERM"), (4, "SIGTERM"), (9, "SIGTERM"), (14, "SIGTERM"), (6, "SIGINT")],
)
def test_after_a_build_is_stopped_the_next_cleans_up_and_nothing_is_lost(step, sent):
    api.build("valley-farmers", targets=["print"], output="fresh")
    shutil.copytree("fresh", "output")
    write("output/print/notes.txt", "mine")
    write("output/print/cards.html", "edited")
    before = contents()
    command = [sys.executable, "-c", KILLED, str(step), str(int(getattr(signal, sent)))]
    assert subprocess.run(command, capture_output=True).returncode != 0
    if sent == "SIGINT":
        assert contents() == before
    elif step == 4:
        with pytest.raises(api.WarcodexError, match="is not finished"):
            api.verify()

    build("valley-farmers")
    mine = {"print/notes.txt": b"mine", "edited/print/cards.html": b"edited"}
    assert contents() == contents("fresh") | mine


def test_a_folder_can_gain_files_while_it_is_searched_for_sources():
    class Growing(MemoryTree):
        def children(self, folder):
            self.files[f"page-{len(self.files)}.html"] = b""
            return super().children(folder)

    assert [it.path for it in source_files(Growing({"army.yaml": b""}) / ".")] == ["army.yaml"]


def test_builds_at_the_same_time_take_turns():
    units = ["valley-farmers", "fog-coast-raiders"] * 3
    with ThreadPoolExecutor(len(units)) as pool:
        assert all(built.kept == {} for built in pool.map(build, units))
    (last,) = json.loads(Path("output/.warcodex.json").read_bytes())["units"]
    api.build(last, targets=["print"], output="fresh")
    assert contents() == contents("fresh")

"""The packs, judged by Foundry's own command line tool, and the rest of the module."""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from support import HORDE, ROOT, files_of, load, write
from targets.foundry.game_night import BERSERKERS
from warcodex import api
from warcodex.model.crc32c import crc32c
from warcodex.targets.foundry.leveldb import database
from warcodex.verify.foundry.leveldb import read_database
from warcodex.verify.report import Unreadable


def node(script):
    """Runs a module beside the tests' npm packages. Opening a pack rewrites it, so pass a copy."""
    command = ["node", "--input-type=module", "-e", script]
    subprocess.run(command, cwd=ROOT / "tests", check=True, timeout=120)


def quoted(path):
    return json.dumps(str(Path(path).resolve()))


def documents_in(folder):
    return [json.loads(file.read_text(encoding="utf-8")) for file in Path(folder).glob("*.json")]


def test_the_official_tool_unpacks_every_document_and_its_repacking_verifies(horde):
    names = ("macros", "tables", "journals", "actors-dnd5e")
    folders = {it: str(horde.pack_folder(it).resolve()) for it in names}
    Path("copy").mkdir()
    for name, folder in folders.items():
        shutil.move(folder, Path("copy", name))
    node(f"""
        import {{ compilePack, extractPack }} from "@foundryvtt/foundryvtt-cli";
        for (const [pack, folder] of Object.entries({json.dumps(folders)})) {{
          const source = `${{{quoted("source")}}}/${{pack}}`;
          await extractPack(`${{{quoted("copy")}}}/${{pack}}`, source);
          await compilePack(source, folder);
        }}
    """)
    system = horde.campaign.rulesets["war5e"].system
    macros, tables, journals, actors = (
        {it["name"]: it for it in documents_in(f"source/{pack}") if "!folders!" not in it["_key"]}
        for pack in ("macros", "tables", "journals", "actors-dnd5e")
    )
    assert macros.keys() == {
        f"{system.name}: panel",
        "Self-test",
        *(it.title for it in system.macros),
    }
    assert actors["Horde of Berserkers"]["system"]["attributes"]["hp"] == {
        "value": 1000,
        "max": 1000,
    }
    assert {name: len(it["results"]) for name, it in tables.items()} == {
        chart.title: len(chart.rows) for chart in system.tables
    }
    assert journals.keys() == {f"{system.name}: rules", "Horde of Berserkers"}
    assert all(page["text"]["content"] for it in journals.values() for page in it["pages"])
    packs = (f"foundry/warcodex/packs/{it}" for it in ("tables", "journals", "actors-dnd5e"))
    assert horde.differences(*packs) == []


def test_a_build_that_is_copied_over_an_older_one_brings_back_no_old_document(horde, horde_from):
    def actors():
        packs = json.loads(Path("installed/module.json").read_bytes())["packs"]
        return Path("installed", next(it["path"] for it in packs if it["type"] == "Actor"))

    shutil.copytree(horde.module, "installed")
    # As Foundry does when it migrates a pack, this leaves each record in the log.
    node(f"""
        import {{ ClassicLevel }} from "classic-level";
        const db = new ClassicLevel({quoted(actors())});
        for (const [key, value] of await db.iterator().all()) await db.put(key, value);
        await db.close();
    """)
    newer = horde_from(BERSERKERS.replace("ac: 12", "ac: 19"))
    shutil.copytree(newer.module, "installed", dirs_exist_ok=True)
    rows = read_database({file.name: file.read_bytes() for file in actors().iterdir()})
    assert b'"flat": 19' in b"".join(rows.values())


def test_a_published_module_says_where_it_is_and_its_version_rises_with_each_save():
    def manifest(saved):
        for path in (*Path("war").glob("*.yaml"), "war"):
            os.utime(path, (saved, saved))
        api.build("war", output="built", targets=["foundry"])
        return json.loads(Path("built/foundry/war/module.json").read_bytes())

    settings = "{module_id: war, module_version: '2', module_url: 'https://example.org/war/'}"
    write("war/warcodex.yaml", settings)
    write("war/rules.yaml", "id: duel\nprocedures: {lunge: {steps: {hit: d6}}}")
    first, second = manifest(86_400), manifest(86_461)
    assert (first["version"], second["version"]) == ("2.19700102000000", "2.19700102000101")
    assert first["manifest"] == "https://example.org/war/module.json"
    assert first["download"] == "https://example.org/war/war.zip"


def test_the_reader_follows_a_log_with_deletions_and_long_records():
    Path("pack").mkdir()
    for name, data in database({"kept": b"1", "gone": b"2", "changed": b"3"}).items():
        Path("pack", name).write_bytes(data)
    node(f"""
        import {{ ClassicLevel }} from "classic-level";
        const db = new ClassicLevel({quoted("pack")});
        await db.put("changed", "4");
        await db.put("long", "x".repeat(100000));
        await db.del("gone");
        await db.close();
    """)
    files = {file.name: file.read_bytes() for file in Path("pack").iterdir()}
    assert read_database(files) == {b"kept": b"1", b"changed": b"4", b"long": b"x" * 100_000}

    log = next(name for name in files if name.endswith(".log"))
    with pytest.raises(Unreadable, match="checksum"):
        read_database(files | {log: files[log].replace(b"xx", b"xy", 1)})


def test_no_damaged_byte_changes_what_is_read_unnoticed():
    files = database({"a": b"first", "b": b"second"})
    for name, data in files.items():
        for at in range(len(data)):
            flipped = data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]
            for damaged in (flipped, data[:at]):
                try:
                    rows = read_database(files | {name: damaged})
                except Unreadable:
                    continue
                # Only the padding of the footer is under no checksum.
                assert rows == {b"a": b"first", b"b": b"second"}


def test_the_zip_holds_the_module_in_a_folder_of_its_name(horde):
    with zipfile.ZipFile(horde.module.with_suffix(".zip")) as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    files = (file for file in horde.module.rglob("*") if file.is_file())
    assert zipped == {
        it.relative_to(horde.module.parent).as_posix(): it.read_bytes() for it in files
    }


def test_ids_outlive_a_change_of_title_and_builds_are_equal():
    def built(title):
        rules = f"id: coin\nprocedures:\n  toss:\n    name: {title}\n    steps:\n      side: d2"
        return files_of("foundry", load(write("coin.yaml", rules)))

    toss, again, flip = built("Toss"), built("Toss"), built("Flip")
    assert toss == again
    first, second = (json.loads(it["foundry/import/coin/macro-toss.json"]) for it in (toss, flip))
    assert first["_id"] == second["_id"] and first["name"] != second["name"]


def test_the_checksum_gives_the_published_check_value_of_crc_32c():
    assert crc32c(b"123456789") == 0xE3069283


@pytest.mark.parametrize("size", [418, 419, 837, 209 * 16, 209 * 16 + 1, 12_345])
def test_the_checksum_of_a_long_block_is_that_of_long_division(size):
    data, remainder = Random(size).randbytes(size), 0xFFFFFFFF
    for bit in (byte >> place & 1 for byte in data for place in range(8)):
        remainder = remainder >> 1 ^ (0x82F63B78 if remainder & 1 != bit else 0)
    assert crc32c(data) == remainder ^ 0xFFFFFFFF


def test_a_campaign_gives_its_module_a_version_and_its_armies_their_pictures(built):
    write("war/warcodex.yaml", "module_version: 1.10")
    write("war/horde.yaml", f"{HORDE}picture: horde.png")
    Image.new("RGB", (8, 8), "red").save("war/horde.png")
    build = built("war")
    assert json.loads((build.module / "module.json").read_bytes())["version"] == "1.10"
    (actor,) = build.packs()["warcodex.actors-dnd5e"]["documents"]
    assert actor["img"] == actor["prototypeToken"]["texture"]["src"]
    picture = build.module / actor["img"].removeprefix("modules/warcodex/")
    with Image.open(picture) as image:
        assert image.size == (8, 8)
    assert build.differences("foundry/warcodex/pictures") == []
    picture.write_bytes(b"other")
    assert build.differences("foundry/warcodex/pictures")

"""Faults that a verifier could overlook."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from support import load
from warcodex import api
from warcodex.source.tree import MemoryTree
from warcodex.targets import compile_campaign
from warcodex.targets.foundry.leveldb import database
from warcodex.verify import verify_campaign
from warcodex.verify.foundry.leveldb import read_database
from warcodex.verify.scope import Scope

MACROS, TABLES = (f"foundry/warcodex/packs/{name}" for name in ("macros", "tables"))
STORM = "foundry/import/siege/macro-storm.txt"
ID = "aDocumentOfTheirs"[:16]


def add_to_pack(pack, key, like, **changes):
    (folder,) = Path("output", pack).iterdir()
    rows = read_database({it.name: it.read_bytes() for it in folder.iterdir()})
    rows = {name.decode(): row for name, row in rows.items()}
    copied = json.loads(next(row for name, row in rows.items() if name.startswith(like)))
    rows[key] = json.dumps(copied | {"_id": ID} | changes).encode()
    for name, data in database(rows).items():
        (folder / name).write_bytes(data)


def from_source(source):
    return {"flags": {"warcodex": {"source": source}}}


@pytest.mark.parametrize(
    ("pack", "key", "like", "changes", "what"),
    [
        (MACROS, f"!macros!{ID}", "!macros!", {}, "twice"),
        (MACROS, f"!macros!{ID}", "!macros!", {"flags": {}}, "in no rules"),
        (MACROS, f"!macros!{ID}", "!macros!", from_source("siege/macro-sap"), "in no rules"),
        (MACROS, f"!macros!{ID}", "!macros!", from_source("other/macro-sap"), "in no rules"),
        (MACROS, f"!actors!{ID}", "!macros!", {}, "part of no document"),
        (MACROS, f"!folders!{ID}", "!folders!", {}, "part of no document"),
        (TABLES, f"!tables.results!{ID}.{ID}", "!tables.results!", {}, "part of no document"),
    ],
)
def test_a_pack_that_holds_what_verify_did_not_read_fails(siege, pack, key, like, changes, what):
    add_to_pack(pack, key, like, **changes)
    assert [what in it.what for it in siege.report(pack).differences] == [True]


def test_a_pack_that_was_not_built_fails(siege):
    siege.edit("foundry/warcodex/module.json", '"packs": [', '"packs": [{"name": "more"},')
    assert siege.report("foundry/warcodex/module.json").differences


@pytest.mark.parametrize(
    "file", ["foundry/import/siege/macro-mine.txt", "roll20/macros/siege-mine.txt"]
)
@pytest.mark.parametrize("number", ["3216", "3218"])
def test_a_number_that_is_wrong_for_one_input_in_5000_is_caught(siege, file, number):
    siege.edit(file, "3217", number)
    (difference, *_) = siege.report(file).differences
    assert difference.inputs["depth"] == min(int(number), 3217)


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        ("dice: 10000", "dice: 9999", "its limits, dice"),
        ("Math.min(...numbers) : 0", "Math.min(...numbers) : 1", "its function lowest"),
        ("it < low", "it <= low", "what is entered"),
    ],
)
def test_a_fault_in_the_runtime_is_caught_though_no_rule_comes_to_it(siege, old, new, what):
    siege.edit(STORM, old, new)
    assert any(what in it.what for it in siege.report(STORM).differences)


def test_a_secret_on_the_public_card_is_caught(siege):
    siege.edit(STORM, "run.whispers(", "run.says(")
    (difference, *_) = siege.report(STORM).differences
    assert "the card" in difference.what and " left." in difference.found


def test_a_secret_in_a_public_roll20_message_is_caught(siege):
    siege.edit(file := "roll20/macros/reds-storm.txt", "/w gm ", "")
    assert "players would see" in siege.report(file).differences[0].what


@pytest.mark.parametrize("file", ["rules", "unit-reds"])
def test_a_journal_that_players_could_open_fails(siege, file):
    path = f"foundry/import/siege/{file}.json"
    document = json.loads(Path("output", path).read_bytes()) | {"ownership": {"default": 2}}
    Path("output", path).write_text(json.dumps(document))
    assert "players" in siege.report(path).differences[0].what


@pytest.mark.parametrize(
    "code", ["for (;;);", "for (const all = []; ; ) all.push(Array(1e6).fill(1.5));"]
)
def test_a_runaway_macro_is_reported_and_the_next_file_is_still_verified(siege, monkeypatch, code):
    monkeypatch.setenv("WARCODEX_SCRIPT_SECONDS", "2")
    siege.edit(STORM, "const action", f"{code} const action")
    verified = api.verify(files=[STORM, "roll20/macros/reds-storm.txt"])
    assert {(it.file, "was stopped" in it.what) for it in verified.differences} == {(STORM, True)}
    assert len(verified.files) == 2


@pytest.fixture(scope="module")
def changed_horde():
    """The differences in one Foundry file, once it is changed. The cases are resolved only once."""
    campaign, scope = load("horde-of-berserkers"), Scope()
    files = compile_campaign(campaign, ["foundry"])

    def differences(name, old, new):
        tree = MemoryTree(files | {name: files[name].replace(old.encode(), new.encode())})
        reports = verify_campaign(campaign, tree, ["foundry"], replace(scope, files=(name,)))
        return [it.what for report in reports for it in report.differences]

    return differences


def test_a_change_to_a_natural_1_or_20_is_caught(changed_horde):
    for changed in ("clamp(ac - bonus, 2, 21)", "clamp(ac - bonus, 3, 20)"):
        name = "foundry/import/war5e/macro-threat.txt"
        found = changed_horde(name, "clamp(ac - bonus, 2, 20)", changed)
        assert any("attack_roll" in it for it in found)


def test_a_card_that_misreports_the_damage_to_a_gms_own_actor_is_caught(changed_horde):
    found = changed_horde("foundry/import/war5e/panel.txt", "sum + lost, 0)", "sum + lost, 1)")
    assert any("damage on the card" in it for it in found)

"""An army's file, as people save it, type it and get it wrong."""

import json
from pathlib import Path

import pytest

from support import HORDE, write
from warcodex import api, limits

NAMED = HORDE.replace("Horde of Berserkers", "Légion d’été")


def stats(path="army.yaml"):
    return api.show(path)


def test_the_horde_has_the_published_figures():
    horde = api.show("horde-of-berserkers")
    published = {
        "members": 100,
        "member_hp": 10,
        "ac": 12,
        "attack_bonus": 3,
        "damage": 4,
        "wisdom_save": 0,
        "member_xp": 25,
        "morale": "steady",
        "ammunition": 20,
        "density": "loose",
        "max_hp": 1000,
        "breaking_point": 50,
        "break_damage": 100,
        "interval_damage": 10,
        "interval_reward": 25,
        "total_xp": 2500,
        "war_chart": [400, 300, 200, 100, 0],
    }
    assert {name: horde[name] for name in published} == published


@pytest.mark.parametrize(
    "saved",
    [
        NAMED.encode("utf-8-sig"),
        NAMED.encode("utf-16"),
        NAMED.encode("cp1252"),
        NAMED.replace("\n", "\r\n").encode(),
        NAMED.replace(": ", ":\u00a0").encode(),
        f"---\n{NAMED}\n\n---\n".encode(),
        NAMED.replace("member_hp", "Member HP").replace("war5e", "War5e").encode(),
        NAMED.replace("ac: 12", "ac: 012  #hide").replace("+3", "3.0").encode(),
        f"{NAMED}speed:\nmorale: Steady\n".encode(),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(saved):
    clean = stats(write("army.yaml", NAMED))
    Path("army.yaml").write_bytes(saved)
    assert stats() == clean
    assert clean["name"] == "Légion d’été"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Łucznicy, Straż Miejska, Žoldnéři z Řeže"),
        ("cp1251", "Орда, Орки, Красная Дружина"),
        ("cp1252", "Æsir Host, Dueños, Caballeros de España, Söldner, Orc’s – host, ½ orcs"),
        ("cp1253", "Σπαρτιάτες, Ιερός Λόχος"),
        ("cp932", "狂戦士, 騎士団, オークの群れ"),
    ],
)
def test_a_file_from_windows_in_any_language_keeps_its_name(encoding, names):
    for name in names.split(", "):
        Path("army.yaml").write_bytes(HORDE.replace("Horde of Berserkers", name).encode(encoding))
        assert stats()["name"] == name


def test_json_is_accepted_with_its_escapes():
    fields = dict(line.split(": ") for line in HORDE.splitlines()) | {"name": "Wolves 🐺"}
    write("army.json", json.dumps(fields, indent="\t"))
    assert (stats("army.json")["name"], stats("army.json")["max_hp"]) == ("Wolves 🐺", 1000)


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("members: 1,000", "members", 1000),
        ("wisdom_save: −1", "wisdom_save", -1),
        ("ac: 08", "ac", 8),
        ("name: No", "name", "No"),
        ("name: 1:30", "name", "1:30"),
        ("name: 'Legion #9'", "name", "Legion #9"),
        ("name: Legion # of the north", "name", "Legion"),
    ],
)
def test_a_value_means_what_it_says(line, field, value):
    others = [old for old in HORDE.splitlines() if not old.startswith(f"{field}:")]
    assert stats(write("army.yaml", "\n".join([*others, line])))[field] == value


def test_a_derived_value_can_be_overridden():
    army = stats(write("army.yaml", f"{HORDE}breaking_point: 75\nwar_chart: 9, 7, 5, 3, 1\n"))
    assert (army["breaking_point"], army["war_chart"]) == (75, [9, 7, 5, 3, 1])


def test_each_stage_of_the_war_chart_rounds_down():
    write("army.yaml", HORDE.replace("members: 100", "members: 7").replace("ge: 4", "ge: 3"))
    assert stats()["war_chart"] == [21, 15, 10, 5, 0]


def test_files_named_in_other_alphabets_get_distinct_ids():
    names = ["Žoldnéři z Řeže", "Орда", "Армия", "狂戦士"]
    ids = [stats(write(f"{name}.yaml", HORDE))["id"] for name in names]
    assert ids[0] == "zoldneri-z-reze"
    assert len(set(ids)) == len(names)
    assert all(id.isascii() for id in ids)


def test_a_file_keeps_the_id_that_the_first_release_gave_it_and_that_saves_hold():
    ids = [stats(write(f"{name}.yaml", HORDE))["id"] for name in ("Æsir Host", "Красная Дружина")]
    assert ids == ["sir-host-3ffa7ef9", "unit-028eb1c1"]


BOMB = "a: &a [x, x, x, x]\n" + "".join(
    f"{new}: &{new} [*{old}, *{old}, *{old}, *{old}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)

BAD_FILES = {
    "misspelt field": (HORDE.replace("member_hp", "membr_hp"), 4, "Did you mean `member_hp`?"),
    "state for a given": (HORDE.replace("member_hp", "hp"), 4, "Did you mean `member_hp`?"),
    "missing field": (HORDE.replace("ac: 12\n", ""), 1, "`ac` is missing"),
    "missing system": (HORDE.replace("system: war5e\n", ""), 1, "needs `system`"),
    "misspelt system key": (HORDE.replace("system", "sytem"), 1, "Did you mean `system`?"),
    "unknown system": (HORDE.replace("war5e", "war5"), 1, "Did you mean `war5e`?"),
    "words for a number": (HORDE.replace("100", "lots"), 3, "whole number, not `lots`"),
    "dice for a number": (HORDE.replace("ge: 4", "ge: 1d6+1"), 7, "the average"),
    "a fraction": (HORDE.replace("ge: 4", "ge: 4.5"), 7, "whole number"),
    "an ambiguous dot": (HORDE.replace("100", "1.000"), 3, "If the dot marks thousands"),
    "a list for a number": (HORDE.replace("12", "[12, 14]"), 5, "but it is a list"),
    "negative head count": (HORDE.replace("100", "-5"), 3, "from 1 to 1,000,000, not -5"),
    "a huge number": (HORDE.replace("100", "9" * 5000), 3, "whole number"),
    "unknown choice": (f"{HORDE}morale: shakn\n", 11, "Did you mean `shaken`?"),
    "a short chart": (f"{HORDE}war_chart: [4, 3]\n", 11, "must have 5 items, not 2"),
    "a zero divisor": (f"{HORDE}breaking_point: 0\n", 11, "at least 1"),
    "duplicate key": (f"{HORDE}ac: 15\n", 11, "also at line 5"),
    "duplicate in another case": (f"{HORDE}AC: 15\n", 11, "also at line 5"),
    "cut-short name": (HORDE.replace("Horde of Berserkers", "Legion #9"), 2, "start of a comment"),
    "a colon in a name": (HORDE.replace("Horde of", "Horde: The"), 2, "double quotes"),
    "no space after a colon": (HORDE.replace("ac: 12", "ac:12"), 5, "space after the colon"),
    "a tab": (HORDE.replace("ac:", "\tac:"), 5, "Indent with spaces"),
    "an open quote": (HORDE.replace("Horde", '"Horde'), 2, "quotes and brackets are closed"),
    "a fence": (f"```yaml\n{HORDE}```\n", 1, "backticks"),
    "two documents": (f"{HORDE}---\n{HORDE}", 12, "second document"),
    "a tag": (HORDE.replace("100", "!!python/name:os.system"), 3, "tags"),
    "a newer format": (f"format: 2\n{HORDE}", 1, "Install a newer warcodex"),
    "empty": ("", 1, "is empty"),
    "only comments": ("# to do\n", 1, "is empty"),
    "a list": ("- a\n- b\n", 1, "no `key: value` lines"),
    "binary": (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), 2, "binary file"),
    "a stray byte": (NAMED.encode() + b"# caf\xe9\n", 11, "damaged character"),
    "alias bomb": (BOMB, 1, "aliases"),
    "too deep": ("a: " + "[" * 100_000, 1, "nested deeper"),
    "too large": (HORDE + "#" * limits.FILE_BYTES, 1, "larger than the limit"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_gets_its_place_and_cause(warcodex, case):
    content, line, cause = BAD_FILES[case]
    Path("army.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
    result = warcodex("build", "army.yaml")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"army.yaml:{line}:")
    assert cause in result.stderr
    assert result.stderr.count("error[") == 1
    assert not Path("output").exists()


def test_all_the_faults_of_a_file_come_together(warcodex):
    write("army.yaml", HORDE.replace("100", "0").replace("12", "high").replace("damage", "dammage"))
    assert warcodex("check", "army.yaml").stderr == (
        "army.yaml:3:10: error[bad-value]: `members` must be from 1 to 1,000,000, not 0.\n"
        " 3 | members: 0\n"
        "   |          ^\n"
        "\n"
        "army.yaml:5:5: error[wrong-type]: `ac` should be a whole number, not `high`.\n"
        " 5 | ac: high\n"
        "   |     ^^^^\n"
        "  help: Write it in digits, with no fraction and no unit.\n"
        "\n"
        "army.yaml:7:1: error[unknown-key]: There is no field `dammage` to give.\n"
        " 7 | dammage: 4\n"
        "   | ^^^^^^^\n"
        "  help: Did you mean `damage`?\n"
    )


@pytest.mark.parametrize(
    ("other", "text"),
    [("b/orcs.yaml", HORDE), ("a/more.yaml", f"id: Orcs\n{HORDE}"), ("a/Orcs!.yml", HORDE)],
)
def test_two_units_cannot_share_an_id(warcodex, other, text):
    write("a/orcs.yaml", HORDE)
    write(other, text)
    result = warcodex("check", ".")
    assert result.exit_code == 1
    assert "The id `orcs` is already taken by a/" in result.stderr


@pytest.mark.parametrize("id", ["cards", "war5e"])
def test_a_unit_cannot_take_the_file_name_of_another_page(warcodex, id):
    assert "error[duplicate]" in warcodex("check", write(f"{id}.yaml", HORDE)).stderr

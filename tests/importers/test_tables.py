import json
from pathlib import Path

import pytest

from support import HOSTILE_NAME, only_ruleset
from warcodex import api
from warcodex.api import WarcodexError

ROWS = [(1, 40, "A patrol of 12 riders, in grey"), (41, 95, "2d6 wolves"), (96, 100, "3 dragons")]
PATROL = ROWS[0][2]
PASTED = {
    "book": "Road\n\nd100 Event\n01–40 A patrol of\n12 riders,\nin grey\n41–95 2d6 wolves\n"
    "d100 Event\n96–00 3 dragons",
    "die in the title": f"Road (d%)\n1-40. {PATROL}\n41 - 95: 2d6 wolves\n96 to 100) 3 dragons",
    "no die": f"1-40 {PATROL}\n41—95 2d6 wolves\n96-00 3 dragons",
    "number in the title": f"100 Roads\nd100\n1-40 {PATROL}\n41-95 2d6 wolves\n96+ 3 dragons",
    "a cell a line": f"d100 Event\n01–40\n{PATROL}\n41–95\n2d6 wolves\n96–00\n3 dragons",
    "Markdown": f"## Road\n| d100 | Event |\n|:-:|---|\n| **01–40** | {PATROL} |\n"
    "| 41–95 | 2d6 wolves |\n| 96–00 | 3 dragons |",
    "side by side": f"d100\tEvent\td100\tEvent\n1-40\t{PATROL}\t96-00\t3 dragons\n"
    "41-95\t2d6 wolves",
    "commas.csv": f'Roll,Event\n1-40,"{PATROL}"\n,\n41-95,2d6 wolves\n96-100,3 dragons',
    "semicolons.csv": f"Road;\nd100;Event\n1-40;{PATROL}\n41-95;2d6 wolves\n96-00;3 dragons",
    "rolls last.csv": f"Event;d100\n{PATROL};1-40\n2d6 wolves;41-95\n3 dragons;96-00",
}


@pytest.fixture
def table_of(imported):
    def run(*arguments, **options):
        (path,) = imported(*arguments, **options)[1].files
        (table,) = only_ruleset(path).system.charts.values()
        return table

    return run


@pytest.mark.parametrize("way", PASTED)
def test_a_table_reads_the_same_however_it_is_pasted(table_of, way):
    table = table_of(PASTED[way].encode("cp1252"), way)
    assert str(table.dice) == "d100"
    assert [(row.low, row.high, row.label) for row in table.rows] == ROWS


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("d66\n11-16 Rain\n21-66 then sun", "d66"),
        ("11-36 Rain\n41-66 Sun", "d66"),
        ("d66\n1-36 Rain\n37-66 Sun", "d(66)"),
        ("4dF\tSky\n−4 to −1\tRain\n0\tMist\n+1 to +4\tSun", "4dF"),
        ("Sky (3d6kh2)\n2-8 Rain\n9-12 Sun", "3d6kh2"),
        ("d6!\n1-5 Rain\n7+ Sun", "d6!"),
        ("2d6r1\n2-8 Rain\n9-12 Sun", "2d6r1"),
        ("Sky\nRoll a d6!\n1-5 Rain\n6 Sun", "d6"),
        ("2-6 Rain\n7-12 Sun", "2d6"),
        ("d10\n1-9 Rain\n0 Sun", "d10"),
        ("Sky\nIt lasts 1d4 hours. Roll a d6.\n3 or less Rain\n4+ Sun", "d6"),
    ],
)
def test_the_dice_are_found(table_of, text, dice):
    assert str(table_of(text).dice) == dice


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d100\n01–40 Rain\n46–00 Sun", "pasted.txt:3:1.*No row covers 41–45"),
        ("d8\n1-4 Rain\n5-7 Sun", "No row covers 8"),
        ("d6\n1-3 Rain\n3-6 Sun", "3–6 overlaps 1–3"),
        ("d6\n1-3 Rain\n3 Fog\n4-6 Sun", "3 overlaps 1–3"),
        ("d6\n1-3 rain\n3 fog\n4-6 sun", "3 overlaps 1–3"),
        ("d6\n1-3 Rain\n4-7 Sun", "only 1 to 6"),
        ("1-3 Rain\n4-7 Sun", "names no die"),
        ("d8\tSky\n04-Jan\tRain\n5-7\tFog\n8\tSun", "date `04-Jan`"),
    ],
)
def test_a_fault_is_named_where_it_was_pasted(imported, text, message):
    with pytest.raises(WarcodexError, match=message):
        imported(text)
    assert not Path("out").exists()


def test_the_gm_can_name_the_table_and_its_die(table_of):
    table = table_of("1-3 Rain\n4-7 Sun", values={"roll": "d7", "name": "Sky"})
    assert (table.title, str(table.dice)) == ("Sky", "d7")


def test_commas_and_headings_do_not_make_a_table_a_roster(table_of):
    table = table_of("d4\n1-3 Rain, then\n1,000 frogs\n4 Sun, at last")
    assert [row.label for row in table.rows] == ["Rain, then 1,000 frogs", "Sun, at last"]
    assert table_of("d4,Unit,Number,Notes\n1-3,Rats,9,Wet\n4,Cats,2,Dry", "a.csv").dice.sides == 4


def test_further_columns_and_notes_are_kept(table_of):
    table = table_of("d4\tSky\tSight\tBows\n1-3\t100\tShort\tNo\n4\tSun\t\tYes\n\nRoll each dawn.")
    assert [row.cells["text"] for row in table.rows] == ["Sight: Short; Bows: No", "Bows: Yes"]
    assert table.about == "Roll each dawn."


@pytest.mark.parametrize("name", ["d6", "If", "Row", "Genesys", "Cards", "Орда", "7" * 60, "{x}"])
def test_any_title_makes_a_source_that_checks(imported, name):
    imported("d4\n1-3 Rain\n4 Sun", values={"name": name})
    assert only_ruleset("out").system.name == name


def test_a_table_builds_to_both_hosts_and_to_cards(imported):
    imported(f"{{Sky}} & sea\nd4\tSky\tMore\n1-3\tRain of frogs\t{{x}}\n4\t{HOSTILE_NAME}\tNo")
    files = api.build("out").files
    for place in ("foundry/", "roll20/", "print/cards.html"):
        built = [Path("output", file).read_bytes() for file in files if file.startswith(place)]
        assert any(b"Rain of frogs" in data for data in built), place
    assert api.verify().differences == []


def test_each_of_several_columns_keeps_its_heading(table_of):
    table = table_of("d4\tGoats\tHens\n1-3\t1d4\t2d6\n4\t\t3d6")
    assert [(row.label, row.cells["text"]) for row in table.rows] == [
        ("Goats: 1d4", "Hens: 2d6"),
        ("Hens: 3d6", ""),
    ]


@pytest.mark.parametrize("key", ["text", "name", "description"])
def test_a_foundry_table_is_read_from_any_version(table_of, key):
    results = [
        {key: "<p>@UUID[Actor.x]{Wolves}</p>", "range": [7, 12]},
        {key: "Rain", "range": [2, 6]},
    ]
    table = table_of(json.dumps({"name": "Road", "formula": "2d6", "results": results}))
    assert (table.title, str(table.dice)) == ("Road", "2d6")
    assert [(row.low, row.high, row.label) for row in table.rows] == [
        (2, 6, "Rain"),
        (7, 12, "Wolves"),
    ]


def test_a_script_of_table_export_can_hold_several_tables(imported):
    script = (
        "!import-table --Sky --show\n!import-table-item --Sky --Rain <%%91%%>cold<%%93%%> --3 --\n"
        "!import-table-item --Sky --Sun\n!import-table --Road --hide\n"
        "!import-table-item --Road --Mud --2 --\n"
    )
    files, _ = imported(script)
    assert files["sky"]["tables"]["sky"]["rows"] == [
        {"roll": "1–3", "label": "Rain [cold]"},
        {"roll": 4, "label": "Sun"},
    ]
    assert files["road"]["tables"]["road"]["roll"] == "d2"

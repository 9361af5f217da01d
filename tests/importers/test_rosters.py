from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from warcodex.api import WarcodexError

HEAD = "Name,Members,HP,AC,To Hit,Damage,Wis Save,XP"
CLEAN = f"{HEAD}\nÉlite Pikes,1000,11,16,3,4,-1,25\n"
PIKES = {
    "system": "war5e",
    "name": "Élite Pikes",
    "members": 1000,
    "member_hp": 11,
    "ac": 16,
    "attack_bonus": 3,
    "damage": 4,
    "wisdom_save": -1,
    "member_xp": 25,
}


def workbook(*rows):
    book, file = Workbook(), BytesIO()
    book.active.append(["Notes on the first sheet"])
    sheet = book.create_sheet("Armies")
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": CLEAN.replace("-1", "–1").encode("cp1252"),
    "accents apart": CLEAN.replace("É", "E\u0301"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace("1000", "1,000"),
    "title and gaps": "My armies, by size\n,,,\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "capitals": CLEAN.replace(HEAD, HEAD.upper()),
    "fields": CLEAN.replace(
        HEAD, "name,members,member_hp,ac,attack_bonus,damage,wisdom_save,member_xp"
    ),
    "signs": f'{HEAD}\nÉlite Pikes,"1,000", 11 ,16,+3,4,−1,25',
    "dice": f"{HEAD}\nÉlite Pikes,1000,11 (2d8 + 2),16,+3,1d10 − 1,-1,25",
    "other words": "#,Unit,Size,Hit Points,Armor Class,Attack,Dmg (avg),WIS,CR\n"
    "1,Élite Pikes,1000,11,16,3,4,-1,1/8",
    "score": CLEAN.replace("Wis Save", "Wis Score").replace("-1", "8"),
    "Markdown": "".join(f"|{line.replace(',', '|')}|\n|---|\n" for line in CLEAN.splitlines()),
    "brackets": CLEAN.replace("HP,AC", "HP (each),Armor Class (AC)").replace("Save", "(save)"),
    "row numbers": f"No.,{HEAD}\n1,Élite Pikes,1000,11,16,3,4,-1,25",
    "dice without brackets": CLEAN.replace(",11,", ",11 2d8+2,").replace(",4,", ",1d8 (4),"),
    "total": f"{CLEAN}Total,1000,,,,,,\n",
    "xlsx": workbook(
        ["Spring muster"],
        [],
        [None, *HEAD.split(",")],
        [None, "Élite Pikes", "1\u00a0000", 11.0, 16, "+3", 4, -1, 25],
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_reads_the_same_however_it_is_saved(imported, way):
    assert imported(SAVED[way], "roster.csv")[0] == {"elite-pikes": PIKES}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("1000", "1.000"), r"roster.csv:2:13.*dot marks thousands"),
        (CLEAN.replace("1000", "1,000"), "more cells than headings"),
        (CLEAN.replace("Wis Save", "Wis").replace("-1", "12"), "a score or a save"),
        (CLEAN.replace("XP", "Hit Points"), "`HP` and `Hit Points` both give `member_hp`"),
        (CLEAN.replace("Damage", "Damge"), "no column for `damage`.*`Damge`"),
        (CLEAN + "Mob,5,4,,1,1,0,10", "3:1.*`ac` is empty"),
        (CLEAN + "Mob,5,4,99,1,1,0,10\nRabble,0,4,9,1,1,0,10", "3:9.*4:8"),
        (f'{HEAD},Notes\nMob,5,4,9,1,1,0,10,"Big\nRabble,5,4,9,1,1,0,10,', "never closed"),
        (HEAD, "no armies"),
        (CLEAN.replace("Damage", "Damage (total)"), "`Damage \\(total\\)` has in brackets"),
        (CLEAN.replace("Members", "Members (hundreds)"), "has in brackets"),
        (CLEAN.replace("XP", "XP (total)"), "no column for `member_xp`"),
        (",,,,,,,Total\n" + CLEAN, "no column for `member_xp`"),
        (CLEAN.replace("HP", "HP %"), "no column for `member_hp`"),
        (CLEAN.replace("XP", "CR").replace(",25", ",1 2"), "`1 2` is not a challenge rating"),
        (f"{CLEAN}Nom,Effectif,CA,PV,Toucher,Dégâts,Sag,PX\nMob,5,4,9,1,1,0,10", "3:1.*no figures"),
        (f"Mob,5,4,9,1,1,0,10\n{CLEAN}", "1:1.*no headings above"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named_and_nothing_is_written(imported, content, message):
    with pytest.raises(WarcodexError, match=f"(?s){message}"):
        imported(content, "roster.csv")
    assert not Path("out").exists()


@pytest.mark.parametrize(("cell", "message"), [(date(2024, 1, 8), "a date"), ("=1+1", r"=1\+1")])
def test_a_cell_that_the_spreadsheet_spoiled_is_named(imported, cell, message):
    content = workbook(HEAD.replace("XP", "CR").split(","), ["Mob", 5, 4, 9, 1, 1, 0, cell])
    with pytest.raises(WarcodexError, match=message):
        imported(content, "roster.xlsx")


def test_a_damaged_workbook_is_no_traceback(imported):
    with pytest.raises(WarcodexError, match="damaged"):
        imported(SAVED["xlsx"][:-40], "roster.xlsx")


def test_nothing_is_left_out_or_assumed_silently(imported):
    content = "Name,HP,AC,To Hit,Damage,XP,Ammuntion\nThe north\nMob,4,9,1,1,10,20"
    files, report = imported(content, values={"wisdom_save": 2})
    assert (files["mob"]["members"], files["mob"]["wisdom_save"]) == (100, 2)
    for words in ("`The north`", "Did you mean `ammunition`", "100 members"):
        assert words in " ".join(report.warnings)


@pytest.mark.parametrize(
    ("last", "row", "number"),
    [
        ("Notes", "Mob,1,500,11,16,3,4,0,25", "1,500"),
        ("Notes", "Mob,1,500,11,16,3,4,0,25,", "1,500"),
        ("Ammo", "Mob,12,000,11,16,3,4,0,25", "12,000"),
        ("Ammo,Notes", "Mob,1,050,11,16,3,4,0,25", "1,050"),
        ("Ammo", "Mob,40,85,15,6,13,0,1,100", "1,100"),
    ],
)
def test_a_bare_thousand_cannot_hide_behind_a_cell_that_is_left_off(imported, last, row, number):
    with pytest.raises(WarcodexError, match=f"`{number}` could be one number or two cells"):
        imported(f"{HEAD},{last}\n{row}", "roster.csv")


def test_a_bare_thousand_in_a_row_that_would_lack_a_needed_cell_is_a_warning(imported):
    _, report = imported(f"{HEAD}\nMob,1,500,11,16,3,4,0", "roster.csv")
    assert "`1,500` is read as two cells" in report.warnings[0]


@pytest.mark.parametrize(
    "row",
    [
        "Giants,20,105,13,8,18,0,1800,100",
        "Giants,20,105,13,8,18,0,25,100",
        "Giants,20,105,13,8,18,0,10,",
        "Giants,20, 105,13,8,18,0,10,5",
    ],
)
def test_two_cells_that_only_look_like_a_thousand_stay_two(imported, row):
    files, report = imported(f"{HEAD},Ammo\n{row}", "roster.csv")
    assert (files["giants"]["members"], files["giants"]["member_hp"]) == (20, 105)
    assert not report.warnings


@pytest.mark.parametrize(
    "cell",
    ["2d6*2", "2 * 1d6", "2d6* 2", "1d6 2", "5 (x2)", "5 (2)", "5 (1d6+2) plus 3", "2d6_2", "3-8"],
)
def test_a_cell_is_read_whole_or_refused(imported, cell):
    with pytest.raises(WarcodexError, match=r"2:14.*Not all of"):
        imported(f"{HEAD}\nMob,5,4,9,+1,{cell},0,10", "roster.csv")


def test_damage_can_name_its_type(imported):
    files, _ = imported(f"{HEAD}\nMob,5,4,9,1,5 (1d6+2) Fire damage,0,10", "roster.csv")
    assert (files["mob"]["damage"], files["mob"]["damage_type"]) == (5, "fire")


def test_a_roster_gives_damage_types_in_the_words_of_a_stat_block(imported):
    row = "Mob,5,4,9,1,1,0,10,Cold; piercing from nonmagical weapons,Howls"
    files, report = imported(f"{HEAD},Resistances,Specials\n{row}", "roster.csv")
    assert files["mob"]["resistances"] == ["cold", "piercing from nonmagical attacks"]
    assert "No field is called `Specials`" in report.warnings[0]


def numbered(numbers):
    rows = (f"{number},Mob {place},4,9,1,1,0,10" for place, number in enumerate(numbers))
    return "\n".join(["No.,Name,HP,AC,To Hit,Damage,Wis Save,XP", *rows])


@pytest.mark.parametrize(
    ("numbers", "members"),
    [([1, 2], [100, 100]), ([12, 11, 13], [100] * 3), ([80, 25], [80, 25]), ([40, 40], [40, 40])],
)
def test_the_numbers_of_rows_are_no_head_count(imported, numbers, members):
    files, _ = imported(numbered(numbers), "roster.csv")
    assert [army["members"] for army in files.values()] == members


def test_numbers_that_could_be_either_are_put_to_the_gm(imported):
    with pytest.raises(WarcodexError, match="could number the rows"):
        imported(numbered([1, 2, 4]), "roster.csv")


def test_each_row_is_read_by_the_headings_nearest_above_it(imported):
    second = "Name,Members,AC,HP,To Hit,Damage,Wis Save,XP,Ammo\nElves,80,13,7,4,5,-1,50,20"
    files, _ = imported(f"{CLEAN}\n{second}", "roster.csv")
    assert files["elite-pikes"] == PIKES
    assert (files["elves"]["member_hp"], files["elves"]["ac"]) == (7, 13)


def test_a_sheet_that_is_left_out_is_named(imported):
    assert "The sheet `Sheet` has no row of headings" in imported(SAVED["xlsx"])[1].warnings[0]


@pytest.mark.parametrize(
    ("rows", "limit"), [(5_001, "limit is 5,000"), (100_001, "and 100,000 lines")]
)
def test_a_huge_roster_is_refused_against_a_limit(imported, rows, limit):
    with pytest.raises(WarcodexError, match=limit):
        imported(HEAD + "\nMob,5,4,9,1,1,0,10" * rows, "roster.csv")

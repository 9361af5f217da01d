"""A page that no longer says what the rules do must fail, and say where."""

import json
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from support import files_of, here, load, save, write
from warcodex.verify.print import verify
from warcodex.verify.scope import Scope

SHEET, SUMMARY, CARDS = (f"print/{name}.html" for name in ("horde-of-berserkers", "war5e", "cards"))
TOKENS = "print/tokens/war5e.html"
CELL = "[data-block=grid] tbody td"


@pytest.fixture(scope="module")
def campaign():
    return load("horde-of-berserkers")


@pytest.fixture(scope="module")
def files(campaign):
    return files_of("print", campaign)


@pytest.fixture(autouse=True)
def built(in_an_empty_folder, files):
    save(files)


def printed(*sources):
    shutil.rmtree("print")
    save(files_of("print", campaign := load(*sources)))
    return campaign


def differences(campaign, *files):
    reports = verify(campaign, here(), Scope(files=files or ("print",)))
    return [found for report in reports for found in report.differences]


def tamper(file, selector, change):
    page = BeautifulSoup(Path(file).read_bytes(), "html.parser")
    change(page.select_one(selector))
    Path(file).write_bytes(page.encode())


def retype(element):
    element.string = "77"


def remove(element):
    element.decompose()


def test_a_changed_cell_is_named_with_both_values(campaign):
    tamper(SHEET, CELL, retype)
    (found,) = differences(campaign)
    assert (found.file, found.expected, found.found) == (SHEET, "12", "77")
    assert "“Against each engaged hero”, row “AC 1–15”, column “3”" in found.what


@pytest.mark.parametrize(
    ("file", "selector", "change", "named"),
    [
        (SHEET, "[data-title]", retype, "title"),
        (TOKENS, "[data-name]", retype, "horde-of-berserkers, name"),
        (TOKENS, "[data-token]", remove, "horde-of-berserkers is missing"),
        (CARDS, "[data-page]", lambda card: card.attrs.update({"data-copies": "2"}), "copies"),
        (SHEET, "[data-block=stats] [data-value]", retype, "Armour class"),
        (SHEET, "td [data-note]", remove, "row “AC 16–18”, column “1”"),
        (SHEET, "thead th + th", retype, "headings"),
        (SHEET, CELL, remove, "cells, how many"),
        (SHEET, CELL, lambda cell: cell.append("0"), "column “3”"),
        (SHEET, "tbody tr", lambda row: row.parent.append(row), "row “AC 1–15”"),
        (SHEET, "[data-mark]", retype, "“Hit points”, mark 1"),
        (SHEET, "[data-mark]", remove, "marks, how many"),
        (SHEET, "[data-footnote]", retype, "note"),
        (SHEET, "[data-credit] + [data-credit]", remove, "credit"),
        (SUMMARY, "[data-prose] strong", retype, "text"),
        (SUMMARY, "[data-ruling]", retype, "ruling 1"),
        (SUMMARY, "[data-option] [data-value]", retype, "option `morale_dc`, value"),
        (SUMMARY, "[data-row] th", retype, "“Military objectives”, row 1"),
        (SUMMARY, "[data-dice]", retype, "dice"),
        (SUMMARY, "[data-made-up]", remove, "marked as ours"),
        (CARDS, "[data-page^=horde] td", retype, "horde-of-berserkers/card-stats"),
        (CARDS, "[data-page$=morale]", remove, "war5e/card-morale is missing"),
        (CARDS, "[data-credits]", remove, "credit"),
    ],
)
def test_a_tampered_page_fails(campaign, file, selector, change, named):
    tamper(file, selector, change)
    assert any(named in difference.what for difference in differences(campaign, file))


@pytest.mark.parametrize(
    ("selector", "change"),
    [
        (CELL, lambda cell: cell.attrs.update(hidden="")),
        (CELL, lambda cell: cell.b.attrs.update(style="opacity: 0")),
        ("[data-block=grid]", lambda block: block.attrs.update(style="display:none")),
        ("style", lambda css: css.append("@media print { td b { visibility: hidden } }")),
        ("style", lambda css: css.append("table { color: red; & td { font-size: 0pt; } }")),
        ("style", lambda css: css.append("td:lang(en):not(:target), p::after { display: none }")),
    ],
)
def test_a_hidden_cell_fails(campaign, selector, change):
    tamper(SHEET, selector, change)
    found = differences(campaign, SHEET)
    assert ("12", "(nothing)") in [(cell.expected, cell.found) for cell in found]


@pytest.mark.parametrize("data", [None, b"", b"\xff\xfe\x00", b"notes.html", b"<body><![x["])
def test_a_missing_or_ruined_file_fails(campaign, data):
    Path(CARDS).unlink()
    if data is not None:
        Path(CARDS).write_bytes(data)
    assert {found.file for found in differences(campaign, CARDS)} == {CARDS}


def test_a_deeply_nested_cell_is_still_read(campaign):
    html = Path(SHEET).read_bytes()
    Path(SHEET).write_bytes(html.replace(b">400<", b">" + b"<i>" * 2000 + b"401<", 1))
    assert [(found.expected, found.found) for found in differences(campaign)] == [("400", "401")]


def test_comments_white_space_and_other_styles_change_nothing(campaign):
    tamper(SHEET, "style", lambda css: css.append("/* td { display: none } */ td { opacity: 0.9 }"))
    for file in (SHEET, SUMMARY, CARDS):
        html = Path(file).read_text(encoding="utf-8")
        html = re.sub(r"</(td|p|dd)>\s*", r"\n <!-- 77 --></\1>", html)
        Path(file).write_text(html, encoding="utf-8")
    assert differences(campaign) == []


def test_printed_odds_are_checked_without_the_engine_that_made_them(monkeypatch):
    for module in ("targets.pages", "verify.printed_odds"):
        monkeypatch.setattr(f"warcodex.{module}.distribution", lambda *_: {1: Fraction(1)})
    found = differences(printed("horde-of-berserkers"))
    assert found[0].expected.endswith("holds 55%")
    assert found[0].found.endswith("holds 100%")


def test_odds_with_too_many_rolls_to_try_are_still_checked():
    card = {"title": "Sixes", "text": "{chance(highest(30d6) < 6)} and {average(sum(30d6))}"}
    write("many.json", json.dumps({"id": "many", "name": "Many", "cards": {"sixes": card}}))
    campaign = printed("many.json")
    assert differences(campaign) == []
    tamper(CARDS, "[data-prose]", retype)
    assert [found.expected for found in differences(campaign)] == ["<1% and 105.0"]


def test_a_call_that_cells_share_keeps_its_chances():
    helper = {"helper": True, "inputs": {"dice": "int"}}
    procedures = {
        "top": helper | {"gives": "highest((dice)d4)"},
        "pair": helper | {"steps": {"a": "top(dice)", "b": "top(dice)"}},
    }
    text = "{chance(top(2) == 4)} {chance(top(2) == top(2))} {average(pair(2).a + d2)}"
    system = {"id": "own", "procedures": procedures, "cards": {"c": {"title": "C", "text": text}}}
    campaign = printed(str(write("own.json", json.dumps(system))))
    tamper(CARDS, "[data-prose]", retype)
    # The best of 2d4 is 1, 2, 3 or 4 in 1, 3, 5 and 7 rolls of 16: 7/16, 84/256 and 50/16 + 3/2.
    assert [found.expected for found in differences(campaign)] == ["44% 33% 4.6"]


def test_the_folder_may_hold_more_units(campaign):
    printed("horde-of-berserkers", "town-guard")
    assert differences(campaign) == []

"""A players' copy holds nothing that reads a secret, and `verify` notices if it does."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from support import here, load, write
from warcodex.diagnostics import SourceError
from warcodex.verify.print import verify
from warcodex.verify.scope import Scope

SPIES = """\
id: spies
units:
  spy:
    given:
      age: {type: int, min: 1, max: 99, default: 40}
      code: {type: int, min: 1, max: 9, default: 7, show: gm}
    sheet:
      title: "{spy}"
      blocks:
        - stats: {Age: "{spy.age}"}
        - BLOCK
    cards:
      open: {title: Open, text: "{spy.age}"}
      titled: {title: "Agent {spy.code}", text: Hush}
      marked: {title: Marked, text: Hush, show: gm}
      looped: {title: Looped, text: Hush, for: n in 6 to spy.code}
procedures:
  doubled: {inputs: {spy: spy}, gives: 2 * spy.code}
"""
SHEET, CARDS = "print/players/mole.html", "print/players/cards.html"


def spies(block):
    write("spies.yaml", SPIES.replace("BLOCK", block))
    write("mole.yaml", "system: spies")
    return "spies.yaml", "mole.yaml"


def words(file, selector="[data-block]"):
    page = BeautifulSoup(Path(file).read_bytes(), "html.parser")
    return " ".join(" ".join(part.get_text(" ") for part in page.select(selector)).split())


def failures(campaign):
    reports = verify(campaign, here(), Scope(files=("print",)))
    return [(found.file, found.what) for report in reports for found in report.differences]


@pytest.mark.parametrize(
    ("block", "left"),
    [
        ('text: "Hush {spy.code}"', ""),
        ('text: "Hush {doubled(spy)}"', ""),
        ('text: "Hush {chance(d10 > spy.code)}"', ""),
        ("{text: Hush, show: gm}", ""),
        ("{text: Hush, when: spy.code > 1}", ""),
        ('{text: Hush, title: "{spy.code}"}', ""),
        ('{text: Hush, note: "{spy.code}"}', ""),
        ("{title: Hush, track: {total: 9, every: spy.code}}", ""),
        ('{title: Hush, stats: {Code: "{spy.code}"}}', ""),
        ('stats: {Hush: "{spy.code}", Hat: grey}', "Hat grey"),
        ("blanks: [{label: Hush, for: n in 1 to spy.code}, {label: Hat}]", "Hat"),
        ("stats: [{label: Hush, show: gm}, {label: Hat}]", "Hat"),
        ("grid: {rows: n in 1 to spy.code, columns: {Hush: x}}", ""),
        ('grid: {rows: n in 1 to 2, columns: {Hush: "{spy.code}", N: "{n}"}}', ""),
        ('grid: {rows: n in 1 to 2, columns: {N: "{n}", Hush: "{n * spy.code}"}}', "N 1 2"),
    ],
)
def test_what_reads_a_secret_is_left_out(printed, block, left):
    printed(*spies(block))
    assert "Hush" in words("print/mole.html")
    assert words(SHEET) == f"Age 40 {left}".strip()


def test_secret_cards_are_left_out_and_the_gm_s_are_marked(printed):
    printed(*spies("text: Plain"))
    assert words(CARDS, "[data-title]") == "Open"
    assert words("print/cards.html", "footer").count("GM only") == 4
    assert not Path(SHEET).exists()


def test_a_plain_sheet_keeps_secrets_too(printed):
    write("spies.yaml", SPIES[: SPIES.index("    sheet:")])
    printed("spies.yaml", str(write("mole.yaml", "system: spies")))
    assert (words("print/mole.html"), words(SHEET)) == ("Age 40 Code 7", "Age 40")


def test_a_secret_in_a_players_copy_fails(printed):
    campaign = printed(*spies('stats: {Hush: "{spy.code}", Hat: grey}'))
    assert failures(campaign) == []
    for file in (SHEET, CARDS):
        Path(file).write_bytes(Path(file.replace("players/", "")).read_bytes())
    assert (SHEET, "mole/sheet, block 2: entries, how many") in failures(campaign)
    assert (CARDS, "mole/card-marked is for the GM alone") in failures(campaign)
    Path(SHEET).unlink()
    assert (SHEET, f"{SHEET} is missing") in failures(campaign)


def test_players_cannot_read_the_horde_s_hit_points(printed):
    printed("horde-of-berserkers")
    for name in ("horde-of-berserkers", "cards"):
        assert "1000" in words(f"print/{name}.html")
        shown = words(f"print/players/{name}.html", "[data-page^=horde] [data-block]")
        assert "1000" not in shown
        assert "hit points" not in shown.lower()


@pytest.mark.parametrize(
    ("key", "column"),
    [
        ("when", "{label: X, when: n > 1}"),
        ("for", "{label: X, for: m in 1 to n}"),
        ("for", "{label: X, for: m in 1 to 3 where m < n}"),
        ("label", '{label: "{n}"}'),
    ],
)
def test_a_column_cannot_change_from_row_to_row(key, column):
    with pytest.raises(SourceError, match=f"(?s)spies.yaml:11:.*its `{key}` cannot read `n`"):
        load(*spies(f"grid: {{rows: n in 1 to 2, columns: [{{label: N}}, {column}]}}"))

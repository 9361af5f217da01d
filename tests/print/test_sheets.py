"""What the pages say. The Horde's numbers are worked out from its rules."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from support import CORPUS, HORDE, HOSTILE_NAME, files_of, here, load, write
from warcodex.resolver.handouts import Block, Entry, Grid, Page, Prose
from warcodex.targets.pages import blocks_html
from warcodex.verify.print import verify
from warcodex.verify.scope import Scope


def read(name):
    return BeautifulSoup(Path(f"print/{name}.html").read_text(encoding="utf-8"), "html.parser")


def texts(element, selector):
    return [" ".join(found.get_text(" ").split()) for found in element.select(selector)]


def block(page, title):
    return page.find("h3", string=title).parent


def grid(page, title):
    return [texts(row, "th, td") for row in block(page, title).select("tr")]


@pytest.fixture(scope="module")
def horde_files():
    return files_of("print", load("horde-of-berserkers"))


@pytest.fixture
def horde(horde_files, save):
    save(horde_files)
    return read("horde-of-berserkers")


def test_the_stat_block(horde):
    assert texts(horde.select_one("[data-block=stats]"), "[data-entry]") == [
        "Armour class 12",
        "Hit points 1000 10 each",
        "Attack +3 4 damage",
        "Volley +3 4 damage",
        # 11 faces of 20 reach DC 10.
        "Morale, DC 10 +0 holds 55%",
        "Breaking point 50 break damage 100",
        "XP per 10 lost 25 2500 in all",
    ]


def test_figures_of_five_digits_have_separators(printed):
    army = HORDE.replace("members: 100", "members: 25000") + "speed: 12345 feet"
    campaign = printed(str(write("vast.yaml", army)))
    sheet = read("vast")
    assert texts(sheet, "[data-subtitle]")[0].startswith("25,000 strong")
    assert {"250,000", "12345 feet"} <= set(texts(sheet, "[data-value]"))
    assert texts(sheet, "[data-total]")[0] == "250,000"
    assert not any(it.differences for it in verify(campaign, here(), Scope(files=("print",))))


def test_the_grid_of_fronts_by_armour(horde):
    # +3 hits AC 16 on 8 faces and AC 19 on 5: 4 × (1 − 0.6²), 4 × (1 − 0.75²) and 4 × 0.25.
    assert grid(horde, "Against each engaged hero") == [
        ["Open fronts", "3", "2", "1"],
        ["AC 1–15 Light", "12", "8", "4"],
        ["AC 16–18 Moderate", "8", "4", "+3 adv. 4 on a hit average 2.6"],
        ["AC 19+ Heavy", "4", "+3 adv. 4 on a hit average 1.8", "+3 4 on a hit average 1.0"],
    ]


def test_the_charts(horde):
    assert [row[2] for row in grid(horde, "Threat chart")[1:]] == ["12", "8", "4", "4", "4"]
    war = grid(horde, "War damage chart")[1:]
    assert [row[-1] for row in war] == ["400", "300", "200", "100", "0"]
    assert grid(horde, "Volley at each hero")[1] == ["AC 1–15", "12", "8", "4"]
    fronts, _, moderate, _ = grid(horde, "Against big creatures")
    assert moderate[fronts.index("6")] == "16"


def test_morale_and_xp_follow_totals_of_their_own_and_not_the_hit_points(printed):
    printed(str(write("host.yaml", f"{HORDE}breaking_point: 75")))
    track, totals = (
        block(read("host"), it) for it in ("Hit points", "Running totals against heroes")
    )
    assert texts(track, "[data-total], [data-mark]") == [str(hp) for hp in range(1000, -1, -50)]
    assert "calls for no test" in track.text
    assert texts(totals, "[data-label]") == [
        "Damage that heroes dealt: test morale at each 75",
        "That damage and the squads that ran: 25 XP for each 10",
    ]
    assert "at each 75 damage from heroes" in read("cards").text
    assert "Running totals" not in read("players/host").text


@pytest.mark.parametrize(
    ("members", "boxes", "ledgers"), [(255, 51, 0), (256, 0, 1), (1_000_000, 0, 1)]
)
def test_past_fifty_marks_the_track_is_a_ledger(printed, members, boxes, ledgers):
    campaign = printed(str(write("host.yaml", HORDE.replace("100", str(members)))))
    track = block(read("host"), "Hit points")
    assert len(track.select("[data-mark]")) == boxes
    assert len(track.select("[data-ledger]")) == ledgers
    assert (
        texts(track, "[data-total], [data-every]")
        == [f"{members * 10:,}" if members >= 1000 else str(members * 10)] + ["50"] * ledgers
    )
    assert not any(
        report.differences for report in verify(campaign, here(), Scope(files=("print",)))
    )


@pytest.mark.parametrize("name", ["horde-of-berserkers", "war5e", "cards"])
def test_every_page_has_the_credit_and_the_licence(horde, name):
    credit = " ".join(texts(read(name), "[data-credit]"))
    assert "War combat in fifth edition" in credit
    assert "Creative Commons Attribution 4.0" in credit


def test_the_summary_has_the_rulings_and_marks_our_tables(horde):
    summary = read("war5e")
    assert "Of a wall, allies and cover, only the best counts." in texts(summary, "[data-ruling]")
    assert len(summary.select("[data-table] [data-made-up]")) == 2
    assert not summary.select("[data-changed]")


def test_a_house_rule_is_marked_and_changes_the_odds(printed):
    write("horde.yaml", HORDE)
    write("warcodex.yaml", "options: {war5e: {morale_dc: 12}}")
    campaign = printed()
    option = read("war5e").select_one("[data-option=morale_dc]")
    assert texts(option, "[data-value], [data-changed]") == ["12", "House rule, in place of 10"]
    for name in ("horde", "cards"):
        assert texts(read(name), "[data-house-rule]") == ["Morale DC: 12."]
    assert texts(read("cards"), "footer span")[0].endswith(", house rules")
    assert "holds 45%" in texts(read("horde"), "[data-note]")
    assert not any(
        report.differences for report in verify(campaign, here(), Scope(files=("print",)))
    )
    for page in Path("print").glob("*.html"):
        page.write_bytes(page.read_bytes().replace(b"Morale DC: 12", b"Morale DC: 10"))
    failed = [
        report.file
        for report in verify(campaign, here(), Scope(files=("print",)))
        if report.differences
    ]
    assert failed == ["print/horde.html", "print/cards.html"]


def test_what_fills_a_hole_is_never_markup():
    holes = (HOSTILE_NAME, "# *x* &amp; \ue0000\ue001")
    prose = Prose(("**", "** <i>and</i> ![a](b.png) ", ""), holes)
    page = Page("p", "", "", (Block("", prose, "", is_wide=False),))
    (paragraph,) = BeautifulSoup(blocks_html(page), "html.parser").select("p")
    assert paragraph.get_text() == f"{holes[0]} <i>and</i> ![a](b.png) {holes[1]}"
    assert [tag.name for tag in paragraph.find_all()] == ["strong"]


@pytest.mark.parametrize(
    ("cells", "is_wordy"),
    [(["claimed", "–", "–", "–", ""], True), (["Triumph", "S", "SA", "AA"], False), (["–"], False)],
)
def test_a_column_of_words_is_one_however_many_of_its_cells_are_blank(cells, is_wordy):
    grid = Grid(tuple((Entry("Row", "1", ""), Entry("Edge", cell, "")) for cell in cells))
    page = Page("p", "", "", (Block("", grid, "", is_wide=False),))
    assert ("data-wordy" in blocks_html(page)) == is_wordy


def test_two_builds_are_the_same(horde_files):
    assert files_of("print", load("horde-of-berserkers")) == horde_files


@pytest.mark.parametrize("program", CORPUS, ids=lambda path: path.stem)
def test_every_program_of_the_corpus_prints_and_verifies(printed, program):
    reports = list(verify(printed(str(program)), here(), Scope(files=("print",))))
    assert reports
    assert [report.differences for report in reports if report.differences] == []

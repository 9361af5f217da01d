"""Prints the pages in Chromium, and measures the PDF."""

import json
from dataclasses import dataclass
from io import BytesIO
from math import ceil, hypot
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader, mult

from support import HORDE, HOSTILE_NAME, load, write
from warcodex.targets import print as print_target

PAPERS = {"letter": (215.9, 279.4), "a4": (210, 297)}
MM = 25.4 / 72
LONG_WORD = "Pneumonoultramicroscopicsilicovolcanoconiosis"

LAID_OUT = """async () => {
  for (let tries = 0; !("laidOut" in document.documentElement.dataset); tries++) {
    if (tries > 500) throw new Error("The page never laid itself out.");
    await new Promise((wake) => setTimeout(wake, 10));
  }
}"""

# Every line of text that is not inside its card's frame, or that runs into the foot.
STRAYS = """() => [...document.querySelectorAll(".card")].flatMap((card) => {
  const face = card.querySelector(".face");
  const [edge, foot] = [card, card.lastElementChild].map((part) => part.getBoundingClientRect());
  const [walker, range, strays] = [document.createTreeWalker(face, 4), new Range(), []];
  while (walker.nextNode()) {
    range.selectNode(walker.currentNode);
    const isOut = (box) =>
      box.left < edge.left + 8 || box.right > edge.right - 8 || box.bottom > foot.top + 1;
    if ([...range.getClientRects()].some(isOut)) strays.push(walker.currentNode.data);
  }
  return strays;
})"""


@dataclass(frozen=True)
class Line:
    """Some text in a PDF: where it starts in millimetres, and its size in points."""

    text: str
    x: float
    y: float
    points: float


def lines_of(pdf_page):
    lines = []

    def visit(text, outer, inner, font, size):
        a, b, _, _, x, y = mult(inner, outer)
        if text.strip():
            lines.append(Line(text.strip(), x * MM, y * MM, size * hypot(a, b)))

    pdf_page.extract_text(visitor_text=visit)
    return lines


def to_pdf(tab):
    return PdfReader(BytesIO(tab.pdf(prefer_css_page_size=True))).pages


def size_of(pdf_page):
    return pytest.approx((pdf_page.mediabox.width * MM, pdf_page.mediabox.height * MM), abs=0.5)


@pytest.fixture(scope="module")
def visit(browser):
    """Opens a page. A script's error fails the test, and so does a request for any other file."""
    tab = browser.new_page()
    errors, requests = [], []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("request", lambda request: requests.append(request.url))

    def visit(name, folder=Path()):
        errors.clear()
        requests.clear()
        url = (folder / f"print/{name}.html").resolve().as_uri()
        tab.goto(url)
        tab.evaluate(LAID_OUT)
        assert (errors, requests) == ([], [url])
        return tab

    return visit


@pytest.fixture(scope="module")
def bundled(tmp_path_factory, save):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("bundled"))
        campaign = load()
        return campaign, save(print_target.build(campaign))


def test_every_bundled_sheet_is_one_page_of_either_paper(visit, bundled):
    campaign, folder = bundled
    units = [unit for codex in campaign.codices.values() for unit in codex.units]
    leaves = []
    for unit in units:
        tab = visit(unit.id, folder)
        leaves.append(tab.evaluate("document.querySelector('.leaf').outerHTML"))
    # Printing is slow to start, so the sheets are printed together, each as it fitted itself.
    tab.evaluate("(leaves) => { document.body.innerHTML = leaves.join('') }", leaves)
    for paper, size in PAPERS.items():
        tab.add_style_tag(content=f"@page {{ size: {paper} }}")
        assert [size_of(page) for page in to_pdf(tab)] == [size] * len(units)


def test_every_bundled_summary_is_one_page_and_its_tables_follow(visit, bundled):
    campaign, folder = bundled
    for id, codex in campaign.codices.items():
        pages = to_pdf(visit(id, folder))
        after = [page.extract_text().split()[0] for page in pages[1:2]]
        assert after == (["Tables"] if codex.system.tables else []), id


def test_a_sheet_too_long_for_a_page_runs_on(visit, printed):
    words = [f"{number}" for number in range(10_000, 11_500)]
    printed(str(write("long.yaml", f"{HORDE}traits: [{' '.join(words)}]")))
    pages = to_pdf(visit("long"))
    assert len(pages) > 1
    assert set(words) <= {word for page in pages for word in page.extract_text().split()}


def test_tables_run_over_pages_and_lose_no_row(visit, printed):
    tables = {
        f"t{size}": {"rows": [{"label": f"{size}-{row}"} for row in range(size)]}
        for size in (12, 11, 10, 9, 8, 7, 100, 6)
    }
    printed(str(write("many.json", json.dumps({"id": "many", "name": "Many", "tables": tables}))))
    words = {word for page in to_pdf(visit("many")) for word in page.extract_text().split()}
    assert {row["label"] for table in tables.values() for row in table["rows"]} <= words


def test_every_bundled_card_holds_its_text(visit, bundled):
    tab = visit("cards", bundled[1])
    assert tab.evaluate(STRAYS) == []
    assert tab.locator(".continued").all_text_contents() in ([], ["Credits, continued"])
    assert len(to_pdf(tab)) == ceil(tab.locator(".card").count() / 9)


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_poker_cards_fill_a_sheet_even_with_a_long_word(visit, printed, paper):
    army = write("long.yaml", HORDE.replace("Horde of Berserkers", LONG_WORD))
    printed("town-guard", str(army), paper=paper)
    tab = visit("cards")
    assert tab.evaluate(STRAYS) == []
    first, _ = pages = to_pdf(tab)
    assert [size_of(page) for page in pages] == [PAPERS[paper]] * 2
    lines = lines_of(first)
    feet = [line for line in lines if line.text.startswith("War Combat")]
    assert len(feet) == 9
    for place, foot in enumerate(feet):
        assert foot.x - feet[0].x == pytest.approx(place % 3 * 63.5, abs=0.2)
        assert feet[0].y - foot.y == pytest.approx(place // 3 * 88.9, abs=0.2)
    assert min(line.points for line in lines) >= 7.98
    (sheet,) = to_pdf(visit("long"))
    assert size_of(sheet) == PAPERS[paper]
    assert min(line.points for line in lines_of(sheet)) >= 7.98


def test_the_crop_marks_and_the_ruler_are_true(visit, printed):
    printed("horde-of-berserkers")
    tab = visit("cards")
    card = tab.locator(".card").nth(4).bounding_box()
    marks = tab.eval_on_selector_all(
        "svg > path, .ruler",
        "(paths) => paths.map((path) => path.getBoundingClientRect().toJSON())",
    )
    middles = [(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2) for mark in marks]
    assert middles[1][0] == pytest.approx(card["x"], abs=0.5)
    assert middles[6][1] == pytest.approx(card["y"] + card["height"], abs=0.5)
    assert marks[-1]["height"] * 25.4 / 96 == pytest.approx(50, abs=0.2)


def letters(texts):
    return "".join("".join(texts).split())


@pytest.mark.parametrize(
    "trait",
    [" ".join(f"word{number}" for number in range(127)), "W" * 900, "狂戦士" * 300],
    ids=["words", "one word", "no spaces"],
)
def test_a_long_trait_continues_and_nothing_is_lost(visit, printed, trait):
    assert len(trait) >= 900
    printed(str(write("wordy.yaml", f"{HORDE}traits: [{trait}]")))
    written = BeautifulSoup(Path("print/cards.html").read_bytes(), "html.parser").select(".face")
    tab = visit("cards")
    assert tab.evaluate(STRAYS) == []
    assert "Horde of Berserkers, continued" in tab.locator(".continued").all_text_contents()
    shown = letters(tab.locator(".face").all_text_contents())
    assert shown == letters(face.get_text() for face in written)
    assert letters(trait) in shown
    assert min(line.points for page in to_pdf(tab) for line in lines_of(page)) >= 7.98


def test_grids_lists_and_titles_continue_too(visit, printed):
    steps = "".join(f"{number}. Step {number}\n" for number in range(1, 41))
    tall = {"rows": "n in 1 to 60", "columns": {"Roll": "{n}", "Square": "{n * n}"}}
    wide = {
        "rows": "n in 1 to 2",
        "columns": {"Roll": "{n}", "Name": LONG_WORD, "Tale": "on " * 600 + "end", "Last": "7"},
    }
    cards = {
        "tall": {"title": "Squares", "blocks": [{"grid": tall}]},
        "wide": {"title": "Wide", "blocks": [{"grid": wide}]},
        "steps": {"title": "Steps", "text": steps},
        "title": {"title": "Long " * 150, "text": "The end."},
    }
    printed(str(write("long.json", json.dumps({"id": "long", "name": "Long", "cards": cards}))))
    tab = visit("cards")
    assert tab.evaluate(STRAYS) == []
    squares = tab.locator("[data-page$=tall]")
    assert squares.locator("tbody td").all_text_contents() == [str(n * n) for n in range(1, 61)]
    assert squares.locator("thead").count() == squares.count() > 1
    rows = [f"Roll {n} Name {LONG_WORD} Tale {'on ' * 600} end Last 7" for n in (1, 2)]
    assert letters(tab.locator("[data-page$=wide] section").all_text_contents()) == letters(rows)
    starts = tab.eval_on_selector_all("ol", "(ols) => ols.map((ol) => [ol.start, ol.innerText])")
    assert len(starts) > 1
    assert all(text.split()[1] == str(start) for start, text in starts)
    assert tab.get_by_text("The end.").count() == 1


@pytest.mark.parametrize("name", [HOSTILE_NAME, "Žoldnéři z Řeže\tОрда 狂戦士"])
def test_a_name_stays_text(visit, printed, name):
    text = json.dumps(name, ensure_ascii=False)
    army = HORDE.replace("Horde of Berserkers", text) + f"description: {text}\ntraits: [{text}]"
    printed(str(write("odd.yaml", army)))
    shown = name.replace("\t", " ")
    assert visit("odd").locator("h1, [data-prose] p").all_inner_texts() == [shown, shown]
    assert visit("cards").locator("[data-page^=odd] h2").all_inner_texts() == [shown, shown]

"""Prints the pages in Chromium, and some in Firefox, and measures the PDF."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from html import escape
from io import BytesIO
from math import hypot
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from pypdf import PdfReader, mult

from support import HORDE, HOSTILE_NAME, ROOT, files_of, in_firefox, load, write

PAPERS = {"letter": (215.9, 279.4), "a4": (210, 297)}
MM = 25.4 / 72
LONG_WORD = "Pneumonoultramicroscopicsilicovolcanoconiosis"

FITTED = re.compile(r'<article class="page fitted.*?</article>', re.DOTALL)
CARDS = {"poker": (63.5, 88.9), "tarot": (70, 120), "3x5": (76.2, 127)}

# Every line of text that is not inside its card's frame, or that runs into the foot.
STRAYS = """() => [...document.querySelectorAll(".card")].flatMap((card) => {
  const face = card.querySelector(".face");
  const edge = card.getBoundingClientRect();
  const foot = card.querySelector("footer")?.getBoundingClientRect().top ?? edge.bottom - 16;
  const [walker, range, strays] = [document.createTreeWalker(face, 4), new Range(), []];
  while (walker.nextNode()) {
    range.selectNode(walker.currentNode);
    const isOut = (box) =>
      box.left < edge.left + 8 || box.right > edge.right - 8 || box.bottom > foot + 1;
    if ([...range.getClientRects()].some(isOut)) strays.push(walker.currentNode.data);
  }
  return strays;
})"""

OVERFULL_TOKENS = """[...document.querySelectorAll("figcaption")].filter((name) =>
  name.offsetHeight > name.parentElement.offsetHeight * 0.6).length"""


@dataclass(frozen=True)
class Line:
    """Some text in a PDF: where it starts in millimetres, and its size in points."""

    text: str
    x: float
    y: float
    points: float
    is_upright: bool


def lines_of(pdf_page):
    lines = []

    def visit(text, outer, inner, font, size):
        a, b, _, _, x, y = mult(inner, outer)
        if text.strip():
            lines.append(Line(text.strip(), x * MM, y * MM, size * hypot(a, b), a > 0))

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

    def visit(name, folder=Path(), hash=""):
        # A change of hash alone would load nothing.
        if hash or "#" in tab.url:
            tab.goto("about:blank")
        errors.clear()
        requests.clear()
        url = (folder / f"print/{name}.html").resolve().as_uri()
        tab.goto(url + hash)
        tab.evaluate("laidOut")
        assert (errors, requests) == ([], [url])
        return tab

    return visit


@pytest.fixture(scope="module")
def bundled(tmp_path_factory, save):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("bundled"))
        campaign = load()
        return campaign, save(files_of("print", campaign))


def test_every_bundled_sheet_summary_and_mat_is_one_page_of_either_paper(visit, bundled):
    campaign, folder = bundled
    pages = [*folder.glob("print/*.html"), *folder.glob("print/mats/*.html")]
    sides = [it for page in pages for it in FITTED.findall(page.read_text(encoding="utf-8"))]
    assert len(sides) > sum(1 + len(ruleset.units) for ruleset in campaign.rulesets.values())
    # A page is slow to open, so they are all fitted in one.
    tab = visit("war5e", folder)
    tab.evaluate("(sides) => { document.body.innerHTML = sides.join(''); fitPages() }", sides)
    assert tab.locator(".continued").all_text_contents() == []
    sizes = "(all) => all.map((side) => `${side.offsetWidth} ${Math.floor(side.offsetHeight / 4)}`)"
    assert len(set(tab.eval_on_selector_all(".page", sizes))) == 1
    # They are all of one size, so two will do for each paper.
    tab.evaluate("document.body.replaceChildren(...[...document.body.children].slice(0, 2))")
    assert [size_of(page) for page in to_pdf(tab)] == [PAPERS["letter"]] * 2
    tab.add_style_tag(content="@page { size: a4 }")
    assert [size_of(page) for page in to_pdf(tab)] == [PAPERS["a4"]] * 2


def test_a_sheet_in_a_frame_that_gets_its_size_late_is_fitted_all_the_same(visit, bundled):
    tab = visit("horde-of-berserkers", bundled[1])
    fitted = tab.locator(".fitted").get_attribute("style")
    html = (bundled[1] / "print/horde-of-berserkers.html").read_text("utf-8")
    tab.goto("about:blank")
    tab.set_content(f'<iframe hidden width="860" srcdoc="{escape(html)}"></iframe>')
    frame = tab.frames[1]
    frame.evaluate("Promise.all([...document.fonts].map((face) => face.loaded))")
    tab.evaluate("document.querySelector('iframe').hidden = false")
    frame.evaluate("laidOut")
    assert frame.locator(".fitted").get_attribute("style") == fitted


def test_a_summary_is_followed_by_its_tables(visit, bundled):
    _, tables = to_pdf(visit("war5e", bundled[1]))
    assert tables.extract_text().split()[0] == "Tables"
    assert "Stamp" in tables.extract_text()


def test_a_sheet_too_long_for_a_page_runs_on_under_its_name(visit, printed):
    words = [f"{number}" for number in range(10_000, 12_000)]
    printed(str(write("long.yaml", f"{HORDE}traits: [{' '.join(words)}]")))
    tab = visit("long")
    pages = [page.extract_text() for page in to_pdf(tab)]
    assert len(pages) == tab.locator(".page").count() > 2
    assert set(words) <= {word for page in pages for word in page.split()}
    for page in pages:
        assert "Horde of Berserkers" in " ".join(page.split())
        assert "Letter paper" in page
    tables = tab.locator("table:has-text('Carnage')")
    assert (tables.count(), tables.locator("tbody tr").count()) == (1, 5)


def test_tables_run_over_pages_and_lose_no_row(visit, printed):
    tables = {
        f"t{size}": {"rows": [{"label": f"{size}-{row}"} for row in range(size)]}
        for size in (12, 11, 10, 9, 8, 7, 100, 6)
    }
    printed(str(write("many.json", json.dumps({"id": "many", "name": "Many", "tables": tables}))))
    words = {word for page in to_pdf(visit("many")) for word in page.extract_text().split()}
    assert {row["label"] for table in tables.values() for row in table["rows"]} <= words


def test_every_bundled_card_holds_its_text_at_every_size(visit, bundled):
    tab = visit("cards", bundled[1])
    assert tab.evaluate(STRAYS) == []
    assert set(tab.locator(".continued").all_text_contents()) <= {"Credits, continued"}
    for width, height in (CARDS["tarot"], CARDS["3x5"]):
        tab.add_style_tag(content=f":root {{ --card-width: {width}mm; --card-height: {height}mm }}")
        tab.evaluate("fitCards([...document.querySelectorAll('.card')])")
        assert tab.evaluate(STRAYS) == []


def lines_in(locator):
    """How many lines the text of an element takes."""
    return locator.evaluate("""(element) => {
      const range = new Range();
      range.selectNodeContents(element);
      return new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size;
    }""")


def test_long_names_stay_whole_and_only_a_very_long_word_is_hyphenated(visit, printed):
    start = "The Most Ancient and Honourable Company " * 3
    names = [LONG_WORD, "Knochenbrecherinnen", f"{start}Left", f"{start}Right"]
    for place, name in enumerate(names):
        write(f"armies/a{place}.yaml", HORDE.replace("Horde of Berserkers", name))
    printed("armies", card_backs="long-edge")
    tab = visit("cards")
    assert tab.evaluate(STRAYS) == []
    backs = tab.locator(".back h2")
    assert set(names) <= {text.replace("\xad", "") for text in backs.all_text_contents()}
    assert lines_in(backs.filter(has_text="Knochen").first) == 1
    assert "\xad" in backs.filter(has_text="Pneu").first.text_content()
    (page,) = to_pdf(visit("a0"))
    assert size_of(page) == PAPERS["letter"]
    assert min(line.points for line in lines_of(page)) >= 7.98


def owners(tab):
    return set(tab.eval_on_selector_all("[data-page]", "(all) => all.map((it) => it.dataset.back)"))


def test_the_cards_of_one_army_or_of_some_print_alone(visit, bundled):
    tab = visit("cards", bundled[1], "#town-guard")
    assert owners(tab) == {"town-guard"}
    assert tab.locator("[data-credits]").get_attribute("data-credits") == "war5e"
    assert len(to_pdf(tab)) == 1
    tab.get_by_label("Cards of").select_option("wolf-pack")
    tab.locator("[data-back=wolf-pack]").first.wait_for()
    assert owners(tab) == {"wolf-pack"}
    assert owners(visit("cards", bundled[1], "#orc-warband,parcel")) == {"orc-warband", "parcel"}


def test_each_front_has_a_set_of_orders_under_their_new_names(visit, printed):
    write("warcodex.yaml", "options: {battle-fronts: {defend_name: shield-wall}}")
    printed("captain-brannock")
    tab = visit("cards")
    tab.get_by_label("Sets of “Orders”").fill("5")
    tab.keyboard.press("Tab")
    sizes = tab.eval_on_selector_all(
        "[data-page*=card-order] dl [data-value]",
        "(all) => all.map((it) => [it.textContent, parseFloat(getComputedStyle(it).fontSize)])",
    )
    # The commander has a sixth set.
    assert Counter(word for word, _ in sizes) == {"Assault": 6, "Shield-wall": 6, "Manoeuvre": 6}
    assert min(pixels for _, pixels in sizes) > 24


def test_each_unit_has_a_token_and_a_standee_of_true_size(visit, printed):
    Image.new("RGB", (30, 20), "teal").save("flag.png")
    for place in range(15):
        army = HORDE.replace(
            "Horde of Berserkers", f"Host {place}" + " and more" * 20 * (place > 13)
        )
        write(f"a{place}.yaml", army + "picture: flag.png" * (place < 2))
    printed(".")
    tab = visit("tokens/war5e")
    sources = tab.eval_on_selector_all("img", "(all) => all.map((it) => it.src.slice(5, 14))")
    assert sources == ["image/png"] * 2 * 3 + ["image/svg"] * 13 * 3
    assert tab.locator("figcaption").last.text_content().startswith("Host 14 and")
    assert tab.evaluate(OVERFULL_TOKENS) == 0
    assert [page.extract_text().count("Host") for page in to_pdf(tab)] == [14 * 3, 3]
    tab = visit("tokens/war5e", hash="#a3")
    for label, number in ("Copies", "4"), ("Inches wide", "2"):
        tab.get_by_label(label).fill(number)
        tab.keyboard.press("Tab")
    token = tab.locator(".pieces > figure").first.bounding_box()
    assert (token["width"], token["height"]) == pytest.approx((2 * 96, 2 * 96), abs=0.5)
    assert [page.extract_text().count("Host 3") for page in to_pdf(tab)] == [3 * 3, 3]


def test_a_right_to_left_name_keeps_its_own_order_and_draws_in_no_figure(visit, printed):
    card = {"title": "{options.foe}", "blocks": [{"stats": {"Foe": "{options.foe} 12 of 20 left"}}]}
    options = {"foe": {"type": "text", "default": "צבא אדום!"}}
    printed(numbered_cards(1, options=options, cards={"n": card}))
    tab = visit("cards")
    left_of = """(element, text) => {
      const [node, range] = [element.firstChild, new Range()];
      range.setStart(node, node.data.indexOf(text));
      range.setEnd(node, node.data.indexOf(text) + 1);
      return range.getBoundingClientRect().x;
    }"""
    title, value = tab.locator("h2"), tab.locator("[data-value]")
    assert title.evaluate(left_of, "!") < title.evaluate(left_of, "צ")
    places = [value.evaluate(left_of, text) for text in ("!", "צ", "12")]
    assert places == sorted(places)


def test_firefox_prints_cards_sheets_and_tokens_whole_and_at_their_size(printed):
    words = [f"{number}" for number in range(10_000, 10_500)]
    army = write("long.yaml", f"{HORDE}traits: [{' '.join(words)}]")
    printed(numbered_cards(10), str(army), paper="a4")
    names = ["cards.html#deck", "long.html", "tokens/war5e.html"]
    in_firefox(ROOT / "tests/print/save-as-pdf.mjs", Path("print").resolve().as_uri(), *names)
    cards, sheet, tokens = (PdfReader(f"{place}.pdf").pages for place in range(3))
    assert (len(cards), len(tokens)) == (2, 1)
    assert all(size_of(page) == PAPERS["a4"] for page in (*cards, *sheet, *tokens))
    texts = starting("No.", cards[0])
    assert len(texts) == 9
    assert texts[8].x - texts[0].x == pytest.approx(2 * 63.5, abs=0.3)
    assert texts[0].y - texts[8].y == pytest.approx(2 * 88.9, abs=0.3)
    assert set(words) <= {it for page in sheet for it in re.findall(r"\d+", page.extract_text())}
    assert len(sheet) > 1
    assert all("continued" in page.extract_text() for page in sheet[1:])
    assert tokens[0].extract_text().count("Berserkers") == 3


def numbered_cards(count, **more):
    card = {"for": f"n in 1 to {count}", "title": "Front", "text": "No. {n}"}
    system = {"id": "deck", "name": "Deck", "cards": {"n": card}, **more}
    return str(write("deck.json", json.dumps(system)))


def starting(text, pdf_page):
    return [line for line in lines_of(pdf_page) if line.text.startswith(text)]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("size", "side"), [("poker", 3), ("tarot", 2), ("3x5", 2)])
def test_cards_fill_a_sheet_at_their_true_pitch(visit, printed, paper, size, side):
    printed(numbered_cards(side * side + 1), paper=paper, card_size=size)
    first, _ = pages = to_pdf(visit("cards"))
    assert [size_of(page) for page in pages] == [PAPERS[paper]] * 2
    (width, height), texts = CARDS[size], starting("No.", first)
    assert len(texts) == side * side
    assert f"For {paper.title()} paper" in first.extract_text()
    for place, text in enumerate(texts):
        assert text.x - texts[0].x == pytest.approx(place % side * width, abs=0.2)
        assert texts[0].y - text.y == pytest.approx(place // side * height, abs=0.2)


def middles(tab, selector):
    """Prints a dot at the middle of some cards, and finds each in the PDF, by page."""
    tab.add_style_tag(
        content=f"""{selector}::after {{
          content: "@"; position: absolute; left: 50%; top: 50%; font-size: 1px; line-height: 0;
        }}"""
    )
    return [(page, starting("@", page)) for page in to_pdf(tab)]


@pytest.mark.parametrize(
    ("edge", "paper", "right", "down"), [("long", "letter", 0, 0), ("short", "a4", 1.5, -2)]
)
def test_each_back_is_behind_its_front(visit, printed, edge, paper, right, down):
    # The fifth card holds the credits, and has no back.
    deck = numbered_cards(4, credit="Ours.")
    printed(deck, paper=paper, card_backs=f"{edge}-edge", back_offset=(right, down))
    (page, fronts), (reverse, backs) = middles(visit("cards"), ".card")
    assert (len(fronts), len(backs)) == (5, 4)
    width, height = PAPERS[paper]
    top = float(page.mediabox.height) * MM
    for front, back in zip(fronts[:4], backs, strict=True):
        x, y = back.x - right, top - back.y - down
        turned_over = (width - x, y) if edge == "long" else (x, height - y)
        # Each dot's baseline is a tenth of a millimetre from its card's middle.
        assert turned_over == pytest.approx((front.x, top - front.y), abs=0.3)
        assert back.is_upright == (edge == "long")
    assert not starting("50 mm", reverse)


def test_a_folded_card_has_its_back_beside_it(visit, printed):
    printed(numbered_cards(5), card_backs="fold")
    tab = visit("cards")
    (page, dots), (_, rest) = middles(tab, ".card")
    assert size_of(page) == PAPERS["letter"][::-1]
    assert (len(dots), len(rest)) == (8, 2)
    for back, front in zip(dots[::2], dots[1::2], strict=True):
        assert (front.x - back.x, front.y) == pytest.approx((63.5, back.y), abs=0.2)
    fold = tab.locator("[data-fold]").first.evaluate("(mark) => mark.getBoundingClientRect().x")
    assert fold == pytest.approx(tab.locator("[data-page]").first.bounding_box()["x"], abs=0.5)


def test_the_pdf_uses_only_the_font_in_the_page(visit, printed):
    printed(str(write("far.yaml", HORDE.replace("Horde of Berserkers", "Řež Орда Λόχος Đội"))))
    (page,) = to_pdf(visit("far"))
    names = [font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert all("WarcodexSans" in name for name in names), names
    assert "Řež Орда Λόχος Đội" in " ".join(page.extract_text().split())


def test_the_crop_marks_and_the_ruler_are_true_and_in_reach(visit, printed):
    printed("horde-of-berserkers")
    tab = visit("cards")
    card = tab.locator(".card").nth(4).bounding_box()
    marks = tab.eval_on_selector_all(
        ".marks > path, .ruler",
        "(paths) => paths.map((path) => path.getBoundingClientRect().toJSON())",
    )
    middles = [(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2) for mark in marks]
    assert middles[1][0] == pytest.approx(card["x"], abs=0.5)
    assert middles[6][1] == pytest.approx(card["y"] + card["height"], abs=0.5)
    assert marks[-1]["height"] * 25.4 / 96 == pytest.approx(50, abs=0.2)
    # No printer is sure to reach the last quarter of an inch, which is 24 pixels.
    sheet = tab.locator("svg").first.bounding_box()
    for part in tab.locator("svg").first.locator(".marks > path, .ruler").all():
        box = part.evaluate("(it) => it.getBoundingClientRect().toJSON()")
        for start, size in ("x", "width"), ("y", "height"):
            assert 23.5 <= box[start] - sheet[start] <= sheet[size] - box[size] - 23.5


def letters(texts):
    return "".join("".join(texts).replace("\xad", "").split())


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


def test_a_text_that_just_overflows_does_not_leave_a_card_nearly_empty(visit, printed):
    lines = "\n\n".join(f"Line {number}" for number in range(1, 17))
    printed(numbered_cards(1, cards={"n": {"title": "Lines", "text": lines}}))
    first, last = (
        card.locator(".face p").count() for card in visit("cards").locator(".card").all()
    )
    assert first + last == 16
    assert last >= 3


def test_a_bold_opening_is_not_left_at_the_foot_of_a_card(visit, printed):
    # One of these cards has room for just the first line of its last paragraph.
    last = f"**Opening.** {LONG_WORD} {'and so on ' * 30}"
    cards = {f"c{n}": {"title": "Lines", "text": "Line\n\n" * n + last} for n in range(10, 16)}
    printed(numbered_cards(1, cards=cards))
    paragraphs = [
        text.strip().replace("\xad", "")
        for text in visit("cards").locator(".face p").all_inner_texts()
    ]
    assert sum(text.startswith("Opening. Pneu") for text in paragraphs) == len(cards)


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

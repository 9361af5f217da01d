"""How the widgets of a battle's field are drawn."""

import json
import re
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from playing import script_runner
from support import load
from warcodex.targets.foundry.pictures import picture_file


@pytest.fixture(scope="module")
def run():
    with script_runner("widgets/field.js", "widgets/lines.js", "screen/bulletin.js") as run:
        yield run


@pytest.fixture
def draw(run):
    def draw(kind, actions=("hit",), **widget):
        widgets = json.dumps([{"kind": kind, "label": "Nerve", **widget}])
        html = run(f"return tagAsHtml(fieldView({widgets}, {json.dumps({'actions': actions})}))")
        return BeautifulSoup(html, "html.parser")

    return draw


def texts(field, selector):
    return [it.get_text() for it in field.select(selector)]


@pytest.mark.parametrize(
    ("value", "most", "width", "level"),
    [
        (100, 100, 100, "high"),
        (51, 100, 51, "high"),
        (50, 100, 50, "middle"),
        (26, 100, 26, "middle"),
        (25, 100, 25, "low"),
        (1, 1, 100, "high"),
        (150, 100, 100, "high"),
        (-5, 100, 0, "low"),
        (3, 0, 0, "low"),
    ],
)
def test_a_bar_changes_colour_at_a_half_and_at_a_quarter(draw, value, most, width, level):
    field = draw("bar", value=value, max=most)
    assert texts(field, ".wx-caption span") == ["Nerve", f"{value} of {most}"]
    assert field.i.attrs == {"class": [f"wx-{level}"], "style": f"width: {width}%"}


def test_a_tap_fills_up_to_a_pip_or_empties_the_last_full_one(draw):
    field = draw("pips", value=2, max=4, edits=["reds", "nerve"])
    pips = field.select(".wx-marks button")
    assert [json.loads(it["data-press"])["set"][-1] for it in pips] == [1, 1, 3, 4]
    assert field.select(".wx-on") == pips[:2]


@pytest.mark.parametrize(
    ("widget", "marks", "full", "figure"),
    [
        ({"kind": "pips", "value": 3}, 3, 3, "3"),
        ({"kind": "pips", "value": 5, "max": 3}, 5, 5, "5 of 3"),
        ({"kind": "pips", "value": 2, "max": 24}, 24, 2, "2 of 24"),
        ({"kind": "pips", "value": 2, "max": 25}, 0, 0, "2 of 25"),
        ({"kind": "track", "value": 2, "max": 24}, 24, 2, "2 of 24"),
        ({"kind": "track", "value": 2, "max": 25}, 0, 0, "2 of 25"),
        ({"kind": "track", "value": 1, "items": ["Wall", "Gate"]}, 2, 1, "1 of 2"),
    ],
)
def test_more_than_two_dozen_marks_are_drawn_as_a_bar(draw, widget, marks, full, figure):
    field = draw(**widget)
    assert (len(field.select(".wx-marks i, li")), len(field.select(".wx-on"))) == (marks, full)
    assert bool(field.select(".wx-gauge")) == (not marks)
    assert texts(field, ".wx-caption span")[1] == figure


def test_what_is_empty_is_left_out(draw):
    assert texts(draw("dice", items=["6"]), ".wx-dice b") == ["6"]
    assert draw("dice", items=[]).select(".wx-dice") == []
    note = {"kind": "note", "label": "Hold"}
    assert texts(draw("group", parts=[note]), ".wx-sides .wx-note") == ["Hold"]
    assert texts(draw(**note), ".wx-field > .wx-parts") == ["Hold"]
    assert draw("group", parts=[]).select(".wx-group") == []
    assert draw("card", key="reds").select(".wx-lines") == []


@pytest.mark.parametrize(("first", "is_down"), [(0, True), (1, False)])
def test_a_card_whose_first_bar_is_empty_is_struck_out(draw, first, is_down):
    parts = [("pips", 1 - first), ("bar", first), ("bar", 1 - first)]
    parts = [{"kind": kind, "label": "", "value": value, "max": 2} for kind, value in parts]
    assert bool(draw("card", key="reds", parts=parts).select(".wx-down")) == is_down


@pytest.mark.parametrize("kind", ["card", "button"])
def test_only_an_action_that_is_legal_can_be_tapped(draw, kind):
    for action, buttons in [("hit", ["Nerve"]), ("flee", [])]:
        field = draw(kind, key="reds", tap=[action, "foe", "reds"])
        assert texts(field, "button:not(.wx-edit)") == buttons


def test_an_arrow_is_named_on_the_card_that_it_starts_from(draw):
    cards = [{"kind": "card", "label": key, "key": key} for key in ("reds", "blues")]
    line = {"kind": "line", "label": "Charge", "key": "reds", "to": "blues"}
    field = draw("group", parts=[*cards, line])
    assert texts(field, ".wx-line") == texts(field, "[data-card-of=reds] [data-to=blues]")
    assert texts(field, ".wx-line") == ["Charge"]


@pytest.mark.parametrize(("top", "start", "tip"), [(200, 150, 200), (0, 100, 50), (100, 0, 0)])
def test_an_arrow_joins_the_facing_edges_of_cards_in_different_rows(run, top, start, tip):
    """Each card is 50 high, and the one that the arrow starts from is 100 down the field."""
    paths = run(f"""
        const box = (top, more) => ({{
          getBoundingClientRect: () => ({{top, bottom: top + 50, left: 0, width: 100}}), ...more,
        }});
        const paths = [], paint = (it) => paths.push(String(it));
        const pen = {{scale() {{}}, stroke: paint, fill: paint}};
        const [to, line] = [box({top}), {{closest: () => box(100)}}];
        for (const it of [to, line]) it.getAttribute = () => "blues";
        const getComputedStyle = () => ({{getPropertyValue: () => "10"}});
        Object.assign(globalThis, {{getComputedStyle, Path2D: String, devicePixelRatio: 1}});
        paintLines({{
          querySelector: () => box(0, {{getContext: () => pen}}),
          querySelectorAll: (selector) => [selector === ".wx-line" ? line : to],
        }});
        return paths;
    """)
    if start == tip:
        assert paths == []
        return
    curve, head = ([float(it) for it in re.findall(r"[-\d.]+", path)] for path in paths)
    heights, (tip_x, tip_y, left, neck, width) = curve[1::2], head
    assert (heights[0], heights[-1], tip_y) == (start, neck, tip)
    # It bends about half way, and its head is even.
    assert heights[1:3] == pytest.approx([(start + tip) / 2] * 2, abs=width)
    assert left + width / 2 == pytest.approx(tip_x)


def test_words_stay_text_and_a_picture_has_no_end_tag(run):
    html = run("""
        const properties = {key: "k", title: '"', hidden: true, open: false, id: undefined};
        return tagAsHtml(h("p", properties, "<b>", h("img", {})));
    """)
    assert html == '<p title="&#34;" hidden="">&#60;b&#62;<img></p>'


def test_a_second_copy_has_the_picture_of_the_first(run):
    assert run('return pictureFinder(new Map([["reds", "flag.png"]]))("reds#2")') == "flag.png"


def test_a_unit_has_the_same_emblem_on_the_screen_as_in_foundry(run):
    campaign = load("horde-of-berserkers", "town-guard")
    for unit in campaign.rulesets["war5e"].units:
        drawn = unquote(run(f"return emblem({json.dumps(unit.name)})"))
        _, file = picture_file(campaign, unit)
        assert drawn.partition("<clipPath")[2] == file.decode().partition("<clipPath")[2]

"""The HTML of Foundry's cards, dialogs and panel."""

import json

import pytest
from bs4 import BeautifulSoup

from web.camp import camp_runner


@pytest.fixture(scope="module")
def html():
    setting = "const panel = () => panelHtml(engine, {stamp: '', deployable: [], dues: []});"
    with camp_runner("foundry/panel.js", "foundry/dialog.js", setting=setting) as run:
        yield lambda body: BeautifulSoup(run(body), "html.parser")


def texts(page, selector):
    return [it.get_text() for it in page.select(selector)]


@pytest.mark.parametrize(
    ("value", "dice", "notes", "fold"),
    [
        ("3", ["d6: 1"] * 6, 6, None),
        ("3", ["d6: 1"] * 7, 0, "Dice"),
        ("3", ["6" * 200], 0, None),
        ("3", ["6" * 201], 0, "Dice"),
        ("3", [], 7, "7 results"),
        (None, [], 60, None),
        (None, [], 61, "61 results"),
    ],
)
def test_a_card_folds_a_long_working_away_but_tells_a_long_story(html, value, dice, notes, fold):
    line = {"label": "Hits", "value": value, "dice": dice, "notes": ["A blow."] * notes}
    card = html(f"return cardHtml({json.dumps({'title': 'Melee', 'lines': [line]})})")
    assert texts(card, "summary") == ([fold] if fold else [])


def test_options_under_one_heading_are_one_group(html):
    dialog = html("""
        const options = [["a", "Reds", "Here"], ["b", "Blues", "Here"], ["c", "Greys", "Away"]];
        return sectionHtml([{kind: "select", name: "foe", label: "Foe", options}]);
    """)
    groups = {it["label"]: texts(it, "option") for it in dialog.select("optgroup")}
    assert groups == {"Here": ["Reds", "Blues"], "Away": ["Greys"]}
    assert len(dialog.select("optgroup")) == 2


def test_an_input_and_a_tokens_answer_have_a_row_each_and_a_units_state_is_tiles(html):
    dialog = html("""
        const dialog = new FormDialog(brief("duel"), {notes: [{label: "Hero", value: "Ash"}]});
        dialog.add(engine.editor("reds"), ["name"]);
        return dialog.sections().map(sectionHtml).join("");
    """)
    assert texts(dialog, ".form-group label") == ["Hero", "A", "B"]
    assert texts(dialog, "label")[3:] == ["Left", "Wounds", "Finds"]


def test_a_plain_choice_has_a_row(html):
    dialog = html("""
        let shown;
        const input = async ({content}) => void (shown = content);
        globalThis.foundry = {applications: {api: {DialogV2: {input}}}};
        await choose({}, [{name: "unit", label: "Unit", options: [["reds", "Reds"]]}]);
        return shown;
    """)
    assert texts(dialog, ".form-group [selected]") == ["Reds"]


@pytest.mark.parametrize(("actions", "folded"), [(8, 0), (9, 3)])
def test_a_long_menu_shows_six_actions_but_never_folds_away_only_two(html, actions, folded):
    panel = html(f"""
        const actions = Array.from({{length: {actions}}}, () => ({{name: "a", title: "A"}}));
        engine.menu = () => ({{actions, battles: []}});
        return panel();
    """)
    assert len(panel.select("[data-do=act]")) == actions
    assert len(panel.select("details [data-do=act]")) == folded


@pytest.mark.parametrize(("buttons", "columns"), [(1, "1fr;"), (2, "1fr 1fr;")])
def test_a_lone_button_has_the_whole_width(html, buttons, columns):
    grid = html(f'return buttonGrid(Array({buttons}).fill("<button></button>"))')
    assert f"columns: {columns}" in grid.div["style"]


def test_the_panel_lists_the_last_dozen_entries_and_can_undo_the_newest(html):
    panel = html("""
        await besiege("blues");
        for (let day = 0; day < 12; day++) await act("wait");
        await act("train");
        return panel();
    """)
    assert texts(panel, "strong[data-part=entry]") == ["Train", *["Wait"] * 11]
    assert texts(panel, "[data-do=undo]") == ["Undo: Train"]


@pytest.mark.parametrize(
    ("value", "most", "width"),
    [(75, 100, 75), (9, 8, 100), (-1, 8, 0), (1, 1, 100), (0, 0, None), (3, None, None)],
)
def test_a_gauge_shows_the_share_that_is_left(html, value, most, width):
    state = [{"label": "Left", "text": str(value), "max": most, "isBar": True}]
    unit = html(f"return unitHtml({json.dumps({'key': 'reds', 'name': 'Reds', 'state': state})})")
    fills = [it["style"].split("; ")[1] for it in unit.select("[style*='height: 4px']")]
    assert fills == ([] if width is None else [f"width: {width}%"])


@pytest.mark.parametrize(("audience", "buttons"), [("gm", ["Wait"]), ("public", [])])
def test_only_the_gms_field_can_be_pressed(html, audience, buttons):
    field = html(f"""
        await besiege("blues");
        return fieldHtml(engine, {{placed: () => new Map()}}, "", "{audience}");
    """)
    assert texts(field, "button") == buttons

"""Tables that roll, and decks: what is built of them, and what is refused."""

import json
from pathlib import Path

import pytest

from support import ROOT, only_ruleset, write
from warcodex import api
from warcodex.diagnostics import SourceError
from warcodex.verify.html import parse_html

PILE = "battles: {b: {state: {pile: pack}, phases: {p: [act]}, ends: 'false'}}"


def table(rows, more=""):
    return f"tables: {{gems: [{{label: Jet}}], hoard: {{{more}rows: [{rows}]}}}}"


def step(formula):
    deck = "decks: {pack: [{label: Ace}]}"
    steps = f"procedures: {{act: {{inputs: {{battle: b}}, steps: {{x: '{formula}'}}}}}}"
    return "\n".join(
        [
            deck,
            PILE,
            steps,
            table("{roll: 11-26, label: A}, {roll: 31-66, label: B}", "roll: d66, "),
        ]
    )


@pytest.mark.parametrize(
    ("rules", "under_caret", "says"),
    [
        (table("{label: A, text: 'One {roll(gem)}'}"), "gem)", "`gems`"),
        (table("{label: '{options.coin}'}"), "coin", "no option"),
        (table("{label: A, text: '{roll(hoard)}'}"), "roll(hoard)", "hoard → hoard"),
        (table("{roll: 1-7, label: A}", "roll: d6, "), "1-7", "`modifier:"),
        (table("{roll: 11-27, label: A}", "roll: d66, "), "11-27", "d(66)"),
        (table("{roll: 11-26, label: A}, {roll: 32-66, label: B}", "roll: d66, "), "32-", "31"),
        (table("{roll: 3+, label: A}", "roll: 4d6dl1, "), "4d6dl1", "`4d6kh3`"),
        (table("{roll: 9+, label: A}", "roll: 9d6!, "), "9d6!", "in a procedure"),
        ("decks: {pack: [{label: Ace, copies: 0}]}", "0}", "at least 1"),
        ("decks: {pack: [{label: Ace, copies: 501}]}", "pack", "500"),
        ("decks: {pack: [{label: Ace}, {label: Ace}]}", "Ace}]", "two rows"),
        (step("roll(gems + 1)"), "gems + 1", "modifier=2"),
        (step("roll(gems, bonus=1)"), "bonus", "`modifier`"),
        (step("roll(hoard, modifier=1)"), "1)", "could make 27"),
        (step("roll(pack)"), "pack)", "`draw(pack)`"),
        (step("draw(2, 3d6)"), "3d6", "Name a deck"),
        (step("draw(battle.pile).label"), "draw", "whole step"),
        (step("draw(battle.pile, reshuffle=pack)"), "pack)", "reshuffle=battle.discards"),
    ],
)
def test_a_mistake_is_located(rules, under_caret, says):
    with pytest.raises(SourceError) as raised:
        api.check(write("game.yaml", text := f"id: game\n{rules}\n"))
    (found,) = raised.value.diagnostics
    assert text.splitlines()[found.span.line - 1][found.span.column - 1 :].startswith(under_caret)
    assert says in f"{found.message} {found.help}"


def test_two_tables_cannot_lead_to_each_other():
    rows = "tables: {a: [{label: '{roll(b)}'}], b: [{label: B, text: '{roll(a)}'}]}"
    with pytest.raises(SourceError, match="a → b → a"):
        api.check(write("game.yaml", f"id: game\n{rows}"))


def test_a_d66_table_whose_rows_start_at_1_has_66_sides():
    rules = table("{roll: 1-33, label: A}, {roll: 34-66, label: B}", "roll: d66, ")
    system = only_ruleset(write("game.yaml", f"id: game\n{rules}")).system
    assert system.charts["hoard"].dice.sides == 66


def test_paper_and_the_tables_of_a_vtt_say_what_to_roll():
    api.build(ROOT / "tests/corpus/rolling_tables.yaml")
    paper = parse_html(Path("output/print/rolling-tables.html").read_text("utf-8"))
    printed = " ".join(paper.unread())
    assert "2d4 silver" in printed and "One roll on Stones" in printed
    purse = json.loads(Path("output/foundry/import/rolling-tables/table-purse.json").read_bytes())
    assert purse["results"][1]["description"] == "<p>[[/r 2d4]] silver</p>"


def test_renamed_orders_are_renamed_in_their_tables():
    write("warcodex.yaml", "options: {battle-fronts: {assault_name: charge}}")
    charts = only_ruleset("battle-fronts").system.charts
    for name in ("enemy_orders", "assault_favoured", "defend_favoured", "manoeuvre_favoured"):
        assert [row.label for row in charts[name].rows] == ["Charge", "Defend", "Manoeuvre"]
        assert "assault" not in f"{charts[name].title} {charts[name].about}"


def test_a_row_that_a_rule_names_is_still_the_row_that_is_rolled():
    rules = """\
        id: game
        options: {foe: {type: text, default: orcs}}
        tables: {road: [{label: "Two {options.foe}"}]}
        procedures:
          walk:
            inputs: {feared: {type: road, default: "1"}}
            steps: {met: roll(road) == feared}
            says: "{feared}"
        """
    rolled = api.roll(write("game.yaml", rules), "walk", dice=[1])
    assert (rolled.outputs["met"], rolled.says) == (True, "Two orcs")


def test_every_copy_of_a_card_is_printed():
    api.build(ROOT / "tests/corpus/decks.yaml", targets=["print"])
    (page,) = Path("output/print").glob("*cards*.html")
    assert page.read_text("utf-8").count("A small gift.") == 2

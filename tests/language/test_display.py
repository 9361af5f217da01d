"""The widgets of a battle are checked for their types and their secrets."""

import pytest

from support import only_ruleset, write
from warcodex.diagnostics import SourceError
from warcodex.resolver import battles
from warcodex.verify.battles.display import display_of

RAID = """
id: raid
units:
  band:
    given:
      size: {type: int, default: 8}
    state:
      left: {start: 3, show: gm}
      plan: {start: 1, show: sealed}
procedures:
  hit: {inputs: {battle: fight, band: band}}
  wait: {inputs: {battle: fight}}
battles:
  fight:
    given:
      a: {type: band, default: new band(name="Reds")}
    phases: {fighting: [hit, wait]}
    ends: false
    display: [WIDGET]
"""


def shown(widget, house_rules=""):
    write("warcodex.yaml", "")
    write("raid.yaml", RAID.replace("WIDGET", widget) + house_rules)
    system = only_ruleset().system
    return display_of(system, battles.start(system, "fight", {}))


@pytest.mark.parametrize(
    "widget",
    [
        "{bar: Left, value: battle.a.left, of: 8}",
        '{note: "{battle.a.left} left"}',
        "{note: Wavering, when: battle.a.left < 4}",
        "{note: One, for: each in 1 to battle.a.left}",
        '{bar: "{battle.a.left}", value: 1, of: 2, show: roughly}',
        "{group: Hidden, show: gm, with: [{note: Open}]}",
    ],
)
def test_what_reads_a_secret_is_kept_from_the_players(widget):
    display = shown(widget)
    assert display["gm"]
    assert display["public"] == []


def test_a_rough_bar_is_in_quarters_rounded_up():
    display = shown("{bar: Left, value: battle.a.left, of: battle.a.size, show: roughly}")
    assert [(it["value"], it["max"]) for it in display["gm"] + display["public"]] == [
        (3, 8),
        (2, 4),
    ]


def test_a_house_rule_can_remove_the_action_of_a_tap():
    widget = "{group: Ours, with: [{card: battle.a, tap: hit}]}"
    assert "tap" in shown(widget)["gm"][0]["parts"][0]
    write("house.yaml", "extends: raid\nremove: {procedures: [hit]}")
    assert "tap" not in shown(widget)["gm"][0]["parts"][0]


@pytest.mark.parametrize(
    ("widget", "words"),
    [
        ("{pips: Plan, value: battle.a.plan}", "sealed"),
        ("{note: Bold, when: battle.a.plan > 0}", "sealed"),
        ("{card: battle.a.size}", "a unit is needed"),
        ("{dice: Faces, faces: 3}", "a list to show"),
        ("{bar: Left, value: 1}", "needs `of`"),
        ("{note: A, pips: B}", "just one of"),
        ("{note: A, value: 1}", "has no key"),
        ("{pips: A, value: 1, show: roughly}", "Only a `bar`"),
        ("{pips: A, value: d6}", "Dice cannot be rolled"),
    ],
)
def test_a_faulty_widget_is_refused(widget, words):
    with pytest.raises(SourceError) as raised:
        shown(widget)
    assert words in raised.value.diagnostics[0].message

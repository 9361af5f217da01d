"""House rules that change a system."""

from pathlib import Path

import pytest

from support import HORDE, only_ruleset, write
from warcodex import api

DUEL = """
    id: duel
    charts:
      weapons:
        - {weapon: knife, harm: 1, reach: 0}
        - {weapon: sword, harm: 3, reach: 1}
    tables:
      weather: {rows: [{label: Sun}, {label: Rain}, {label: Fog}]}
    units:
      knight:
        given: {might: {type: int, min: 1, max: 5}}
        derived: {full: 2 * might}
        state: {hp: {start: full, min: 0, show: gm}}
        sheet: {title: "{knight}", blocks: [{stats: {Might: "{knight.might}"}}]}
    procedures:
      swing:
        inputs: {weapon: weapons}
        steps:
          luck: {is: d6, label: The die, show: gm}
          flourish: 1
          harm: {is: luck + weapon.harm, show: public}
      wait: {inputs: {battle: bout}, steps: {nothing: 0}}
      quit: {inputs: {battle: bout}, steps: {done: true}, set: {battle.is_over: done}}
    battles:
      bout:
        given: {knight: knight}
        state: {is_over: false}
        phases: {fighting: [wait, quit]}
        ends: battle.is_over
"""


@pytest.fixture(autouse=True)
def duel(in_an_empty_folder):
    write("warcodex.yaml", "")
    write("duel.yaml", DUEL)
    write("kay.yaml", "system: duel\nmight: 4")


def ruled(text):
    write("mine.yaml", f"extends: duel\n{text}")
    return only_ruleset().system


def harm(weapon="sword"):
    return api.roll("duel", "swing", {"weapon": weapon}, dice=[2]).outputs["harm"]


@pytest.mark.parametrize(
    ("rule", "dealt", "says"),
    [
        ("charts: {weapons: [{weapon: sword, harm: 7}]}", 9, "The chart “Weapons” is replaced."),
        ("rows: {weapons: {sword: {harm: 5}}}", 7, "The row “sword” of “Weapons” is changed."),
        ("steps: {swing: {luck: 10 * d6}}", 23, "“Luck” in the rule “Swing” is changed."),
        (
            "procedures: {swing: {inputs: {weapon: weapons}, steps: {harm: d6 * weapon.harm}}}",
            6,
            "The rule “Swing” is replaced.",
        ),
    ],
)
def test_what_is_replaced_changes_the_result_and_is_named(rule, dealt, says):
    assert harm() == 5
    assert ruled(f"replace: {{{rule}}}").house_rules == [says]
    assert harm() == dealt


def test_what_is_not_given_stays():
    system = ruled("replace: {rows: {weapons: {sword: {harm: 5}}}, steps: {swing: {luck: d4}}}")
    assert system.charts["weapons"].rows[1]["reach"] == 1
    luck = system.procedures["swing"].steps[0]
    assert (luck.label, luck.secrecy.name) == ("The die", "GM")


def test_things_are_removed():
    system = ruled(
        "remove: {procedures: [wait], rows: {weather: [Rain]}, steps: {swing: [flourish]}}"
    )
    assert system.battles["bout"].phases["fighting"] == ("quit",)
    assert [row.label for row in system.charts["weather"].rows] == ["Sun", "Fog"]
    assert [step.name for step in system.procedures["swing"].steps] == ["luck", "harm"]
    assert "weather" not in ruled("remove: {tables: [weather]}").charts


def test_everything_together_builds_verifies_and_is_marked():
    system = ruled("""
replace: {fields: {knight: {full: 3 * might, might: {max: 9}}}}
add_fields: {knight: {given: {crest: {type: text, default: a boar}}, derived: {half: full // 2}}}
add_actions: {bout: {fighting: [rest]}}
add_blocks: {knight: [{title: Arms, text: "Bears {knight.crest}."}]}
procedures:
  rest:
    inputs: {battle: bout}
    steps: {healed: d2}
    set: {battle.knight.hp: battle.knight.hp + healed}
""")
    assert (api.show("kay")["full"], api.show("kay")["half"]) == (12, 6)
    assert system.battles["bout"].phases["fighting"] == ("wait", "quit", "rest")
    api.build()
    assert api.verify().ok
    assert len(system.house_rules) == 6
    for page in ("kay", "duel"):
        html = Path(f"output/print/{page}.html").read_text("utf-8")
        assert all(rule in html for rule in system.house_rules)
    assert "Bears a boar." in Path("output/print/kay.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        ("charts: {weapons: [{weapon: axe}]}", "put this under `replace`"),
        ("replace: {charts: {wepons: [{weapon: axe}]}}", "Did you mean `weapons`?"),
        ("replace: {rows: {weapons: {sord: {harm: 1}}}}", "Did you mean `sword`?"),
        ("replace: {rows: {weapons: {sword: {ham: 1}}}}", "Did you mean `harm`?"),
        ("replace: {steps: {swing: {luk: 1}}}", "Did you mean `luck`?"),
        ("replace: {steps: {swing: {luck: dd6}}}", "`dd6`"),
        ("replace: {fields: {knight: {might: 3}}}", "Say what changes"),
        ("replace: {fields: {knight: {might: {mxa: 3}}}}", "Did you mean `max`?"),
        ("replace: {step: {}}", "Did you mean `steps`?"),
        ("remove: {steps: {swing: [luck]}}", "break another rule"),
        ("remove: {charts: [weapons, weapons]}", "no chart `weapons`"),
        ("add_fields: {knight: {given: {might: int}}}", "given twice"),
        ("add_actions: {bout: {fihting: [quit]}}", "Did you mean `fighting`?"),
        ("add_actions: {bout: {fighting: [swing]}}", "not an action of this battle"),
    ],
)
def test_a_mistake_is_pointed_at_in_the_house_rules(warcodex, rule, says):
    write("mine.yaml", f"extends: duel\n{rule}")
    result = warcodex("check")
    assert "mine.yaml:2:" in result.stderr
    assert says in result.stderr


def test_two_files_cannot_change_one_thing_unnoticed(warcodex):
    for name in ("a", "b"):
        write(f"{name}.yaml", "extends: duel\nreplace: {steps: {swing: {luck: d4}}}")
    assert "changed twice" in warcodex("check").stderr


def test_a_bundled_system_can_be_changed_and_its_examples_still_pass():
    write("war/orcs.yaml", HORDE)
    write("war/warcodex.yaml", "")
    published = api.check("war").examples
    write(
        "war/mine.yaml",
        "extends: war5e\nreplace: {fields: {army: {breaking_point: 8 * member_hp}}}",
    )
    assert api.check("war").examples == published
    assert api.show("war/orcs.yaml")["breaking_point"] == 80

"""What the built macros give. The numbers are worked out from the rules."""

import json
import shutil
from fractions import Fraction

import pytest

from support import CORPUS, HORDE, HOSTILE_NAME, ROOT, write
from warcodex.verify.roll20.chat import Macro, normalized

SYSTEMS = sorted(path.parent.name for path in (ROOT / "rules").glob("*/system.yaml"))
GROUND = "Ground that the target holds"


@pytest.mark.parametrize(
    ("ac", "fronts", "odds"),
    [
        (15, 3, {12: 1}),
        (16, 3, {8: 1}),
        (19, 3, {4: 1}),
        (12, 0, {0: 1}),
        # With advantage, +3 misses AC 18 when both dice show 14 or less.
        (18, 1, {0: Fraction(49, 100), 4: Fraction(51, 100)}),
        # Only a natural 20 hits.
        (30, 1, {0: Fraction(19, 20), 4: Fraction(1, 20)}),
        # Sixteen attackers, and three make a sure hit.
        (16, 8, {20: 1}),
    ],
)
def test_threat_gives_the_damage(horde, ac, fronts, odds):
    answers = {"Hero's AC": ac, "Open fronts": fronts}
    assert horde.odds("horde-of-berserkers-threat", "Damage", answers) == odds


def test_a_volley_asks_only_what_its_damage_needs(horde):
    answers = {"Hero's AC": 14, "Cover": "Half cover"}
    assert horde.odds("horde-of-berserkers-volley", "Damage", answers) == {8: 1}
    assert "{{Keep track of=Ammunition}}" in horde.text("horde-of-berserkers-volley")


def test_clash_damage_is_a_stage_lower_on_a_miss(horde):
    answers = {"Target's AC": 14, GROUND: "Soft"}
    odds = horde.odds("horde-of-berserkers-clash_damage", "Damage", answers)
    assert odds == {300: Fraction(1, 2), 200: Fraction(1, 2)}


@pytest.mark.parametrize(
    ("morale", "fails"),
    [("steady", Fraction(9, 20)), ("inspired", Fraction(81, 400)), ("shaken", Fraction(279, 400))],
)
def test_each_morale_test_has_its_own_dice(built, morale, fails):
    army = built(write("mob.yaml", f"{HORDE}morale: {morale}\n"))
    odds = army.odds("mob-morale", "Hit points that run", {"Number of tests": 2})
    assert odds == {0: (1 - fails) ** 2, 100: 2 * fails * (1 - fails), 200: fails**2}
    assert army.faults() == []


def test_a_strike_is_one_macro_that_reads_the_bars(horde):
    # 40 more damage passes the breaking point of 50 once. A d20 of 9 or less fails, and costs 100.
    answers = {"Damage": 20, "Density, for an area effect": "Loose"}
    answers |= {"selected|bar1": 985, "selected|bar2": 15, "selected|bar3": 15}
    rows = ("Set bar 1 to", "Set bar 2 to", "Set bar 3 to", "XP earned")
    holds, fails = Fraction(11, 20), Fraction(9, 20)
    assert [horde.odds("horde-of-berserkers-strike", row, answers) for row in rows] == [
        {945: holds, 845: fails},
        {55: 1},
        {55: holds, 155: fails},
        {100: holds, 350: fails},
    ]
    assert "Damage (0 to 10000, not dice)" in horde.text("horde-of-berserkers-strike")


def test_a_strike_has_a_plainer_chain_that_is_whispered(horde):
    first, second = (Macro(horde.text(f"horde-of-berserkers-strike-plain{n}")) for n in ("", "-2"))
    assert first.titles == ["Horde of Berserkers: Strike (1 of 2)"]
    assert "Hit points lost (from macro 1)" in [query.prompt for query in second.queries]
    assert all(row.is_whispered for row in second.fields.values())


def test_a_requirement_becomes_a_reminder(horde):
    threat, clash = (horde.text(f"horde-of-berserkers-{name}") for name in ("threat", "clash"))
    assert "{{Not if=Horde of Berserkers has no hit points left.}}" in threat
    assert "Berserkers has no hit points left. Second army has no hit points left.}}" in clash


def test_a_test_that_a_later_one_rules_out_is_left_out(rules):
    game = rules("""
        procedures:
          test:
            inputs: {a: {type: int, min: 0, max: 9}, b: {type: int, min: 0, max: 9}}
            steps:
              near: not a > b and b >= a - 1
              second_wins: not a > b and b > a
            outputs: [second_wins, near]
    """)
    rows = {row.partition("=")[0]: row.count(">") for row in game.text("game-test").split("{{")}
    assert (rows["Second wins"], rows["Near"]) == (1, 2)
    assert game.faults() == []


def test_a_house_rule_reaches_the_macro(built):
    write("mob.yaml", HORDE)
    write("warcodex.yaml", "options: {war5e: {morale_dc: 16}}")
    assert built().odds("mob-morale_test", "Holds") == {0: Fraction(3, 4), 1: Fraction(1, 4)}


def test_armies_share_macros_and_one_that_cannot_has_its_own(built):
    texts = {
        "a": HORDE,
        "b": HORDE.replace("damage: 4", "damage: 7"),
        "c": f"{HORDE}immunities: [fire]\n",
    }
    armies = built(*(write(f"{id}.yaml", text) for id, text in texts.items()))
    answers = {"Hero's AC": 10, "Open fronts": 3}
    picks = ({"Army": f"Horde of Berserkers ({id})"} for id in "ab")
    assert [armies.odds("war5e-threat", "Damage", answers | it) for it in picks] == [
        {12: 1},
        {21: 1},
    ]
    own = {path.stem for path in armies.path("any").parent.glob("[abc]-*")}
    assert own == {"c-strike", "c-strike-plain", "c-strike-plain-2"}
    assert b"It cannot serve these" in armies.files["roll20/index.html"]


@pytest.mark.parametrize(("count", "macro"), [(1, "game"), (3, "game"), (5, "game"), (8, "u0")])
def test_figures_are_packed_until_they_do_not_fit(built, count, macro):
    names = [f"f{n}" for n in range(count)]
    given = ", ".join(f"{name}: {{type: int, min: -999999, max: 999999}}" for name in names)
    rules = f"""
        id: game
        units: {{gang: {{given: {{{given}}}}}}}
        procedures:
          test: {{inputs: {{gang: gang}}, steps: {{all: {" + ".join(f"gang.{n}" for n in names)}}}}}
        """
    figures = [[999_001 + 7 * n for n in range(count)], [-13] * count, [2] * count]
    units = (
        write(
            f"u{at}.yaml",
            json.dumps({"system": "game", "name": f"U{at}", **dict(zip(names, own, strict=True))}),
        )
        for at, own in enumerate(figures)
    )
    game = built(write("game.yaml", rules), *units)
    answers = {"Gang": "U0"} if macro == "game" else {}
    assert game.odds(f"{macro}-test", "All", answers) == {sum(figures[0]): 1}
    assert game.faults() == []


@pytest.mark.parametrize(("typed", "result"), [("+10", -5), ("-2", 7), ("3", 2), ("0", 5)])
def test_a_typed_sign_is_safe(rules, typed, result):
    game = rules("""
        procedures:
          test:
            inputs: {penalty: {type: int, min: -20, max: 20}}
            steps: {left: 5 - penalty}
        """)
    assert game.odds("game-test", "Left", {"Penalty": typed}) == {result: 1}


@pytest.mark.parametrize("dice", [0, -3])
def test_no_dice_come_to_nothing(rules, dice):
    game = rules("""
        procedures:
          test:
            inputs: {dice: {type: int, min: -20, max: 20}}
            steps:
              hits: count(die >= 4 for die in (dice)d6)
              top: highest(die + 2 for die in (dice)d6)
        """)
    assert [game.odds("game-test", row, {"Dice": dice}) for row in ("Hits", "Top")] == [{0: 1}] * 2


def test_a_side_not_taken_does_not_divide_by_zero(rules):
    game = rules("""
        procedures:
          test:
            inputs: {ways: {type: int, min: -20, max: 20}}
            steps: {share: if ways == 0 then 1 else 7 // ways + 7 % ways}
        """)
    shares = [game.odds("game-test", "Share", {"Ways": ways}) for ways in (0, -2)]
    assert shares == [{1: 1}, {-5: 1}]


def test_a_pool_is_not_rolled_again_for_its_own_target_number(rules):
    game = rules("""
        procedures:
          test:
            steps:
              dice: 3d4
              lower: count(die < highest(dice) for die in dice)
        """)
    assert game.text("game-test").count("d4") == 1
    assert game.faults() == []


def test_sets_are_left_to_the_gm(rules):
    game = rules("""
        procedures:
          test:
            about: Count the facings.
            inputs: {dice: {type: int, min: 1, max: 9}}
            steps: {kinds: length(sets((dice)d10))}
        """)
    text = game.text("game-test")
    assert "/roll ?{Dice}d10s[Kinds]" in text
    assert "{{name=Test (by hand)}} {{Rule=Count the facings.}} {{Not shown=Kinds}}" in text
    assert game.faults() == []


def test_a_number_that_keeps_growing_does_not_hang_the_build(rules):
    steps = "".join(f"      n{n + 1}: n{n} * n{n}\n" for n in range(60))
    game = rules(f"procedures:\n  test:\n    steps:\n      n0: 3\n{steps}")
    assert "(by hand)" in game.text("game-test")


@pytest.mark.parametrize("name", [HOSTILE_NAME, "Орда\t狂戦士", "! a=b --x &amp; %NEWLINE% \ue000"])
def test_a_name_stays_text(built, name):
    quoted = "'" + name.replace("'", "''") + "'"
    mob = write("mob.yaml", HORDE.replace("Horde of Berserkers", quoted))
    picker = Macro(built(mob, "town-guard").text("war5e-threat")).queries[0]
    assert set(picker.options) == {normalized(name), "Town Guard"}
    shutil.rmtree("out")
    army = built(mob)
    assert Macro(army.text("mob-threat")).titles == [normalized(f"{name}: Threat")]
    assert b"<b>A</b>" not in army.files["roll20/index.html"]
    assert army.faults() == []


def test_labels_that_clash_or_hold_markup_stay_apart(rules):
    game = rules("""
        charts:
          moods:
            - {mood: a, label: "Calm, {{very}} | [[1d4]]", worth: 1}
            - {mood: b, label: Twin, worth: 5}
            - {mood: c, label: Twin, worth: 9}
        procedures:
          test:
            inputs:
              mood: {type: moods, label: "?{Same} #x"}
              bonus: {type: int, min: 0, max: 30, label: "?{Same} #x"}
            steps:
              total: {is: mood.worth + bonus, label: Next}
              again: {is: mood, label: a=b}
        """)
    assert len(Macro(game.text("game-test")).queries) == 2
    assert game.faults() == []


def test_a_table_of_two_dice_gets_exact_weights(rules):
    game = rules("""
        tables:
          weather:
            roll: 2d6
            rows:
              - {roll: 2-6, label: Clear}
              - {roll: 7-9, label: "Fog -- [[1d4]] hours"}
              - {roll: 10-11, label: Storm}
              - {roll: 12, label: Clear}
        """)
    assert game.files["roll20/tables/game.txt"].decode().splitlines() == [
        "!import-table --game-weather --show",
        "!import-table-item --game-weather --Clear --16 --",
        "!import-table-item --game-weather --Fog －- ［［1d4］］ hours --15 --",
        "!import-table-item --game-weather --Storm --5 --",
    ]
    assert game.faults() == []


@pytest.mark.parametrize(
    "source", [*CORPUS, *SYSTEMS], ids=lambda source: str(source).split("/")[-1]
)
def test_every_system_builds_and_verifies(built, source):
    system = built(source)
    reports = system.reports()
    assert {report.file for report in reports} == system.files.keys() - {"roll20/mod.js"}
    assert [str(fault) for report in reports for fault in report.differences] == []


def test_two_builds_are_the_same(built, horde):
    assert built("horde-of-berserkers").files == horde.files

"""What the built macros give. The numbers are worked out from the rules."""

import json
import re
import shutil
from fractions import Fraction
from random import Random

import pytest

from support import CORPUS, HORDE, HOSTILE_NAME, ROOT, write
from warcodex.verify.roll20.chat import Macro, normalized
from warcodex.verify.roll20.inline_rolls import ChatError

SYSTEMS = sorted(path.parent.name for path in (ROOT / "rules").glob("*/system.yaml"))
AC, BAR_1, BAR_2, BAR_3 = "target|Hero|ac", "selected|bar1", "selected|bar2", "selected|bar3"
DENSITY = "Density, for an area effect"
STRIKE = {"Damage": 20, DENSITY: "Loose", BAR_1: 985, BAR_2: 15, BAR_3: 15}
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
    answers = {"Open fronts": fronts, BAR_1: 1}
    assert horde.odds("horde-of-berserkers-threat", "Damage", answers | {AC: ac}) == odds
    plain = horde.odds("horde-of-berserkers-threat-plain", "Damage", answers | {"Hero's AC": ac})
    assert plain == odds


def test_a_volley_asks_only_what_its_damage_needs(horde):
    answers = {AC: 14, "Cover": "Half cover", BAR_1: 1}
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
    assert army.faults("mob-morale") == []


def test_the_main_play_is_four_macros_of_few_prompts(armies):
    names = {path.stem for path in armies.path("any").parent.iterdir()}
    assert len({name.removesuffix("-plain") for name in names}) == 7
    asked = {it: armies.prompts(f"war5e-{it}") for it in ("threat", "volley", "strike", "clash")}
    assert {name: len(prompts) for name, prompts in asked.items()} == {
        "threat": 2,
        "volley": 2,
        "strike": 4,
        "clash": 4,
    }
    page = armies.files["roll20/index.html"].decode().partition("Optional: parts")[0]
    assert set(re.findall(r'data-macro="war5e-(\w+)"', page)) == set(asked)


@pytest.mark.parametrize("suffix", ["", "-plain"])
def test_a_strike_gives_the_table_its_losses_and_the_gm_its_bars(horde, suffix):
    # 40 more damage passes the breaking point of 50 once. A d20 of 9 or less fails, and costs 100.
    public = ("Damage dealt", "Hit points lost", "XP earned")
    secret = ("Casualties so far", "Set bar 1 to", "Set bar 2 to", "Set bar 3 to")
    name = f"horde-of-berserkers-strike{suffix}"
    assert horde.odds(name, public + secret, STRIKE) == {
        (40, 40, 100, 5, 945, 55, 55): Fraction(11, 20),
        (40, 140, 350, 15, 845, 55, 155): Fraction(9, 20),
    }
    rows = Macro(horde.text(name)).fields
    assert [rows[key][0].is_whispered for key in public + secret] == [False] * 3 + [True] * 4
    assert re.search(r"bar 1 to=[^=]* − “Hit points lost”\}\}", horde.text(name))
    assert ("$[[" in horde.text(name)) == (not suffix)


def test_the_morale_dice_are_in_no_inner_roll_and_so_show_in_the_tooltip(horde):
    strike = Macro(horde.text("horde-of-berserkers-strike"))
    (shown_again,) = strike.fields["Tests failed"][0].roll.prompts
    assert strike.shown_again[shown_again].pieces[-1] == "d20<9"


@pytest.mark.parametrize(
    ("army", "kind", "dealt"),
    [
        ("Horde of Berserkers", "slashing", 7),
        ("Ghosts", "slashing", 3),
        ("Ghosts", "slashing + From a spell or a magic weapon", 7),
        ("Ghosts", "fire", 14),
        ("Ghosts", "poison", 0),
    ],
)
def test_one_strike_knows_each_armys_defences(haunted, army, kind, dealt):
    answers = STRIKE | {"Army": army, "Damage": 7, DENSITY: "Not an area", "Damage type": kind}
    assert haunted.odds("war5e-strike", "Damage dealt", answers) == {dealt: 1}
    assert "fire + From" not in haunted.text("war5e-strike")


@pytest.fixture(scope="module")
def haunted(built_in, tmp_path_factory):
    folder = tmp_path_factory.mktemp("haunted")
    defences = "resistances: [slashing from nonmagical attacks]\nvulnerabilities: [fire]\n"
    ghosts = HORDE.replace("Horde of Berserkers", "Ghosts") + defences + "immunities: [poison]\n"
    (folder / "ghosts.yaml").write_text(ghosts, encoding="utf-8")
    return built_in(folder / "out", folder / "ghosts.yaml", "horde-of-berserkers")


@pytest.mark.parametrize("suffix", ["", "-plain"])
def test_a_clash_rolls_every_branch(horde, suffix):
    # Each side attacks at +3, for 400 on a hit or else 300. The loser breaks on a 9 or less.
    answers = {f"Ground that the {it} holds": "Open" for it in ("first", "second")}
    answers |= {BAR_1: 1000, "target|Second army|bar1": 700}
    assert "{{Second army=Horde of Berserkers}}" in horde.text("horde-of-berserkers-clash")
    rows = ("Winner", "First army: set bar 1 to", "Second army: set bar 1 to")
    hit = Fraction(21 - (horde.campaign.rulesets["war5e"].units[0]["ac"] - 3), 20)
    wins, breaks = hit * (1 - hit), Fraction(9, 20)
    assert horde.odds(f"horde-of-berserkers-clash{suffix}", rows, answers) == {
        ("none", 600, 300): hit**2,
        ("none", 700, 400): (1 - hit) ** 2,
        ("First army", 700, 300): wins * (1 - breaks),
        ("First army", 700, 0): wins * breaks,
        ("Second army", 600, 400): wins * (1 - breaks),
        ("Second army", 200, 400): wins * breaks,
    }


@pytest.mark.parametrize(
    ("wrong", "errors"),
    [
        ({}, 0),
        ({"Damage": "12+8"}, 0),
        ({"Damage": "+0"}, 0),
        ({BAR_2: "", BAR_3: ""}, 0),
        ({"Damage": ""}, 1),
        ({"Damage": -1}, 1),
        ({"Damage": 10_001}, 1),
        ({"Damage": "7/2"}, 1),
        ({BAR_1: ""}, 1),
        ({BAR_1: 1001}, 1),
        ({BAR_2: -1}, 1),
    ],
)
def test_a_wrong_answer_or_bar_shows_as_an_error(horde, wrong, errors):
    assert horde.odds("horde-of-berserkers-strike", "Errors", STRIKE | wrong) == {errors: 1}


def test_a_macro_that_refuses_changes_nothing(horde):
    rows = ("Hit points lost", "XP earned", "Set bar 1 to", "Set bar 2 to", "Set bar 3 to")
    too_much = horde.odds("horde-of-berserkers-strike", rows, STRIKE | {"Damage": 10_001})
    assert too_much == {(0, 0, 985, 15, 15): 1}
    fallen = {AC: 10, "Open fronts": 3, BAR_1: 0}
    threat = [horde.odds("horde-of-berserkers-threat", it, fallen) for it in ("Damage", "Errors")]
    assert threat == [{0: 1}, {1: 1}]


def test_typed_dice_show_as_an_error(rules):
    game = rules("""
        procedures:
          test: {inputs: {harm: {type: int, min: 0, max: 99}}, steps: {twice: 2 * harm}}
    """)
    with pytest.raises(ChatError, match="mixes dice"):
        game.odds("game-test", "Twice", {"Harm": "8d6"})
    # In brackets, as `[[1d4]]`, they are rolled anew wherever the answer stands.
    row = game.text("game-test").split("\n")[1].partition("{{Twice")[0].strip()
    random = Random(1)
    for _ in range(20):
        pasted = re.sub(r"\?\{.*?\}", lambda _: str(random.randint(1, 4)), row)
        assert Macro(pasted).fields["Errors"][0].roll.chances({}).fractions() == {1: 1}


@pytest.mark.parametrize(("typed", "shown"), [("14", "0"), ("[[28/2]]", "1d1cs2cf1")])
def test_a_roll_in_an_answer_shows_as_an_error_since_it_renumbers_the_rest(horde, typed, shown):
    card = re.sub(
        r"\?\{Damage.*?\}", typed, horde.text("horde-of-berserkers-strike").split("\n")[1]
    )
    number = int(re.search(r" \+ \$\[\[(\d+)\]\] \(if not 0", card)[1])
    innermost = re.findall(r"\[\[([^][]*)\]\]", card)
    assert innermost[number] == shown


def test_what_a_macro_cannot_test_is_on_the_page_and_not_on_the_card(horde):
    assert "no ammunition" not in horde.text("horde-of-berserkers-volley").partition("&{")[2]
    page = horde.files["roll20/index.html"].decode()
    assert "It cannot tell if:</b> Horde of Berserkers has no ammunition left." in page


def test_rows_that_share_a_roll_are_sums_where_they_cannot_nest(rules):
    game = rules("""
        procedures:
          test:
            steps: {die: d6, half: die // 2, capped: "min(die, 4)", high: die > 4}
            outputs: [half, capped, high]
    """)
    plain = game.text("game-test-plain")
    assert "{{Capped=“Die”, at most 4}} {{High=yes if “Die” is at least 5}}" in plain
    assert game.odds("game-test", ("Half", "Capped", "High")) == {
        (die // 2, min(die, 4), "yes" if die > 4 else "no"): Fraction(1, 6) for die in range(1, 7)
    }
    assert game.faults() == []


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
    assert built().odds("mob-morale_test", "Holds") == {"no": Fraction(3, 4), "yes": Fraction(1, 4)}


def test_armies_share_macros_and_their_cards_name_the_one_picked(armies):
    answers = {AC: 10, "Open fronts": 3, BAR_1: 1, "Army": "Horde of Berserkers"}
    assert armies.odds("war5e-threat", "Damage", answers) == {12: 1}
    asked, card = armies.text("war5e-threat").split("\n")[:2]
    answer = re.search(r"Town Guard,([^|}]*)", asked)[1]
    # As Markdown, it is a link with no text, and then the name.
    assert re.search(r"\{\{Army=\[ \]\([^)]*\)Town Guard\}\}", card.replace("?{Army}", answer))


def test_a_unit_that_the_shared_macro_cannot_serve_has_its_own(built):
    rules = """
        id: game
        units: {gang: {given: {tricks: list of text}}}
        procedures:
          test:
            inputs: {gang: gang, trick: {from: gang.tricks}}
            steps: {harm: if trick == "bite" then d6 else 1}
        """
    tricks = {"a": "[bite, bark]", "b": "[bite, bark]", "c": "[sit, bite]"}
    units = (
        write(f"{id}.yaml", f"{{system: game, name: {id}, tricks: {it}}}")
        for id, it in tricks.items()
    )
    game = built(write("game.yaml", rules), *units)
    assert {path.stem for path in game.path("any").parent.iterdir()} == {"game-test", "c-test"}
    assert b"It cannot serve these" in game.files["roll20/index.html"]
    assert game.faults() == []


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
    assert "{{name=Test (by hand)}} {{Used=Dice: ?{Dice}.}} {{Rule=Count the facings.}}" in text
    assert game.faults() == []


def test_a_number_that_keeps_growing_does_not_hang_the_build(rules):
    steps = "".join(f"      n{n + 1}: n{n} * n{n}\n" for n in range(60))
    game = rules(f"procedures:\n  test:\n    steps:\n      n0: 3\n{steps}")
    assert "(by hand)" in game.text("game-test")


@pytest.mark.parametrize("name", [HOSTILE_NAME, "Орда\t狂戦士", "! a=b --x &amp; %NEWLINE% \ue000"])
def test_a_name_stays_text(built, name):
    quoted = "'" + name.replace("'", "''") + "'"
    mob = write("mob.yaml", HORDE.replace("Horde of Berserkers", quoted))
    queries = Macro(built(mob, "town-guard").text("war5e-morale_test")).queries
    (picker,) = queries
    assert set(picker.options) == {normalized(name), "Town Guard"}
    shutil.rmtree("out")
    army = built(mob)
    assert Macro(army.text("mob-threat")).titles[0] == normalized(f"{name}: Threat")
    assert b"<b>A</b>" not in army.files["roll20/index.html"]
    assert army.faults("mob-threat", "mob-volley", "mob-clash") == []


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
    assert len(game.prompts("game-test")) == 2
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

"""Battles small enough to work out by hand, and the commands that report them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from support import HOSTILE_NAME, write
from warcodex import api
from warcodex.odds.formatting import bars, mean, percent

# A gate gives way at 0 and is made safe at 3. Each round it is mended or battered, or neither.
GATE = """\
id: gate
units:
  keeper:
    state:
      awake: true
battles:
  siege:
    given:
      strength: {type: int, min: 0, max: 3, changes: true}
      safe_at: {type: int, min: 3, max: 9, default: 3}
      keepers: {type: list of keeper, default: []}
    state:
      rounds: 0
    phases:
      day: [assault]
    policy: assault
    ends: battle.strength == 0 or battle.strength == battle.safe_at
    outputs:
      winner: if battle.strength == 0 then "them" else "us"
      rounds: battle.rounds
      awake: keeper for keeper in battle.keepers where keeper.awake
procedures:
  assault:
    inputs:
      battle: siege
      batters: {type: int, min: 0, max: 6, default: 2}
      mends: {type: int, min: 0, max: 6, default: 1}
      jams_at: {type: int, min: 0, max: 9, default: 9}
      refuses_at: {type: int, min: 0, max: 9, default: 9}
    requires:
      - {that: battle.strength != refuses_at, else: The ram is lost.}
    steps:
      roll: d6
      change: >-
        if battle.strength == jams_at then 0 else count(roll > 6 - mends) - count(roll <= batters)
    set:
      - battle.strength: battle.strength + change
        battle.rounds: battle.rounds + 1
      - for: keeper in battle.keepers where keeper.name == "Sleepy"
        keeper.awake: false
  heap:
    steps:
      total: sum(10000d10000)
  share:
    steps:
      each: 6 // (d4 - 1)
"""


@pytest.fixture(autouse=True)
def gate(in_an_empty_folder):
    write("gate.yaml", GATE)


def siege(**inputs):
    return api.forecast("gate.yaml", "siege", inputs)


def test_a_battle_that_goes_back_and_forth_is_the_gamblers_ruin():
    # With odds of 2 to 1 against, the chance of reaching n from k is (2^k - 1) / (2^n - 1).
    assert siege(strength=1).outputs["winner"] == {"them": Fraction(6, 7), "us": Fraction(1, 7)}
    assert siege(strength=3, safe_at=9).outputs["winner"]["us"] == Fraction(7, 511)


def test_a_long_tail_of_rounds_goes_under_one_key():
    found = siege(strength=1, batters=1, mends=0)
    each = {str(n): Fraction(5, 6) ** (n - 1) / 6 for n in range(1, 41)}
    assert found.outputs["rounds"] == {**each, "41+": Fraction(5, 6) ** 40}


def test_the_rounds_of_each_winner():
    rounds = siege(strength=1, batters=3, mends=3).rounds_by_winner
    assert list(rounds["them"].items())[:2] == [("1", Fraction(3, 4)), ("3", Fraction(3, 16))]
    assert list(rounds["us"].items())[:2] == [("2", Fraction(3, 4)), ("4", Fraction(3, 16))]


def test_a_battle_that_is_already_over_takes_no_rounds():
    found = siege(strength=0)
    assert (found.outputs["winner"], found.outputs["rounds"]) == ({"them": 1}, {"0": 1})


def test_a_battle_that_may_never_end():
    found = siege(strength=1, jams_at=2)
    assert found.stalemate == Fraction(1, 3)
    assert found.outputs["winner"] == {"none": Fraction(1, 3), "them": Fraction(2, 3)}
    assert sum(found.outputs["rounds"].values()) == 1


@pytest.mark.parametrize(
    ("winner", "loss"),
    [("battle.strength > 0", "false"), ("battle.strength", "0"), ("battle", "siege")],
)
def test_a_stalemate_among_winners_that_are_not_words(winner, loss):
    write("gate.yaml", GATE.replace('if battle.strength == 0 then "them" else "us"', winner))
    winners = siege(strength=1, jams_at=2).outputs["winner"]
    assert winners == {loss: Fraction(2, 3), "none": Fraction(1, 3)}


def test_two_armies_that_cannot_hurt_each_other(warcodex):
    inputs = ["a_tokens=5", "b_tokens=5", "a_defense=6", "b_defense=6"]
    assert "Stalemate: 100%" in warcodex("forecast", "rules-of-war", "war", *inputs).stdout
    found = json.loads(warcodex("forecast", "rules-of-war", "war", *inputs, "--json").stdout)
    assert (found["exact"], found["outputs"]["winner"]) == (True, {"none": "1"})


def test_a_round_that_may_be_refused():
    found = siege(strength=1, refuses_at=2)
    assert found.failures == {"The ram is lost.": Fraction(1, 3)}
    assert found.outputs["winner"] == {"them": Fraction(2, 3)}
    with pytest.raises(api.WarcodexError, match="The ram is lost"):
        siege(strength=1, refuses_at=1)


@pytest.mark.parametrize(
    ("unread", "failure"),
    [
        ("check(battle)", "Out of time."),
        ("6 // (2 - battle.rounds)", "A rule divided by zero."),
        ("list(1, 2)[battle.rounds + 1]", "A rule asked for item 3 of a list of 2."),
        ("d(2 - battle.rounds)", "A die has 1 to 10,000 sides, not 0."),
        ("days[battle.rounds]", "Days has no row for 2."),
    ],
)
def test_a_step_that_nothing_reads_can_still_stop_the_third_round(unread, failure):
    more = """\
  check: {inputs: {battle: siege}, gives: in_time(battle)}
  in_time:
    inputs: {battle: siege}
    requires: [{that: battle.rounds < 2, else: Out of time.}]
    gives: true
charts:
  days: [{day: 0-1}]
"""
    write("gate.yaml", GATE.replace("roll: d6\n", f"roll: d6\n      unread: {unread}\n") + more)
    assert siege(strength=1, batters=3, mends=0).failures == {failure: Fraction(1, 4)}


def test_a_count_that_only_a_running_average_reads_is_not_held_at_0():
    late = "if battle.strength == 1 then 6 // battle.rounds else 0"
    rules = GATE.replace("rounds: 0\n", "rounds: 0\n      pace: 0\n")
    write("gate.yaml", rules.replace("rounds + 1\n", f"rounds + 1\n        battle.pace: {late}\n"))
    found = siege(strength=2, batters=6, mends=0)
    assert (found.failures, found.outputs["winner"]) == ({}, {"them": 1})


def test_an_output_that_lists_units_gives_the_chance_of_each():
    keepers = [{"name": "Sleepy"}, {"name": "Bright"}, {"name": "Bright"}]
    outputs = siege(strength=1, keepers=keepers).outputs
    assert outputs["awake"] == {"2": 1}
    assert outputs["awake.Sleepy"] == {"false": 1}
    assert outputs["awake.Bright"] == outputs["awake.Bright 2"] == {"true": 1}


def with_new_units():
    """A battle whose rounds make new units is always sampled."""
    write("gate.yaml", GATE.replace("roll: d6\n", 'roll: d6\n      spy: new keeper(name="Spy")\n'))


@pytest.mark.parametrize(
    "inputs", [{}, {"jams_at": 3, "safe_at": 9, "batters": 5}, {"refuses_at": 2}]
)
def test_trials_agree_with_the_exact_forecast(inputs):
    exact = siege(strength=1, **inputs)
    with_new_units()
    sampled = siege(strength=1, **inputs)
    assert (exact.exact, sampled.exact, sampled.samples) == (True, False, 10_000)
    assert sampled.error == 0.0098
    assert abs(sampled.stalemate - exact.stalemate) < 2 * sampled.error
    for name, chances in exact.outputs.items():
        for value, chance in chances.items():
            assert abs(sampled.outputs[name].get(value, 0) - chance) < 2 * sampled.error


def test_trials_follow_the_seed():
    with_new_units()
    assert siege(strength=1) == siege(strength=1)
    assert siege(strength=1) != api.forecast("gate.yaml", "siege", {"strength": 1}, seed=2)


def test_a_long_run_of_trials_shows_its_progress(warcodex):
    with_new_units()
    inputs = ["strength=1", "jams_at=3", "safe_at=9", "batters=4"]
    result = warcodex("forecast", "gate.yaml", "siege", *inputs, "--json")
    found = json.loads(result.stdout)
    assert found["exact"] is False
    assert sum(map(Fraction, found["outputs"]["winner"].values())) == 1
    assert "Played" in result.stderr


def test_one_phase_of_narrative_dice_is_one_check():
    found = api.forecast("genesys", "battle", {"strength": 2, "enemy_strength": 2, "phases": 1})
    assert found.outputs["winner"]["force"] == Fraction(891, 2048)


def test_odds_as_json_and_as_text(warcodex):
    command = ["odds", "war5e", "threat", "army=horde-of-berserkers", "ac=18", "open_fronts=1"]
    assert json.loads(warcodex(*command, "--json").stdout) == {
        "exact": True,
        "outputs": {"damage": {"0": "49/100", "4": "51/100"}},
    }
    heading, _, hit = warcodex(*command).stdout.splitlines()[:3]
    assert (heading, hit.split()) == ("Damage (mean 2.0)", ["4", "51.0%", "█" * 30])


def test_a_roll_that_may_be_a_fault_says_how_often(warcodex):
    assert json.loads(warcodex("odds", "gate.yaml", "share", "--json").stdout) == {
        "exact": True,
        "outputs": {"each": {"2": "1/4", "3": "1/4", "6": "1/4"}},
        "failures": {"A rule divided by zero.": "1/4"},
    }
    assert "25.0%  A rule divided by zero." in warcodex("odds", "gate.yaml", "share").stdout


def test_odds_past_the_budget_are_sampled_until_the_work_runs_out():
    found = api.odds("gate.yaml", "heap")
    # 12 million rolls, at 10,000 a trial. The mean is 10,000 × 5,000.5, give or take 8,400.
    assert (found.exact, found.samples) == (False, 1_200)
    average = sum(int(total) * chance for total, chance in found.outputs["total"].items())
    assert abs(average - 50_005_000) < 40_000


def test_a_table_may_roll_the_largest_die():
    rows = "[{roll: 1-9999, label: Nothing}, {roll: 10000, label: A comet}]"
    tables = f"tables: {{omens: {{roll: d10000, rows: {rows}}}}}"
    write("sky.yaml", f"id: sky\n{tables}\nprocedures: {{watch: {{gives: roll(omens).label}}}}")
    assert api.odds("sky.yaml", "watch").outputs["watch"]["A comet"] == Fraction(1, 10_000)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["seige"], 1, "siege"),
        (["siege"], 1, "`strength` is missing"),
        (["siege", "strength=1", "mend=2"], 1, "Did you mean `mends`?"),
        (["siege", "strength=1", "mends=7"], 1, "from 0 to 6"),
        (["siege", "--vary", "strength=1..5"], 1, "from 0 to 3"),
        (["siege", "--vary", "strength"], 2, "2 to 21 values"),
        (["siege", "--vary", "strength=1,2", "--vary", "mends=0..2"], 2, "in step"),
    ],
)
def test_mistakes_get_a_message(warcodex, arguments, status, words):
    result = warcodex("forecast", "gate.yaml", *arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr


def test_varying_an_input(warcodex):
    result = warcodex("forecast", "gate.yaml", "siege", "--vary", "strength=0..3", "--json")
    steps = json.loads(result.stdout)["varied"]
    assert [step["inputs"] for step in steps] == [{"strength": str(n)} for n in range(4)]
    assert [step["outputs"]["winner"].get("us") for step in steps] == [None, "1/7", "3/7", "1"]


def test_the_page_shows_the_figures_and_keeps_names_as_text(warcodex):
    write(
        "keeper.json",
        json.dumps(
            {
                "system": "war5e",
                "unit": "hero",
                "name": HOSTILE_NAME,
                "ac": 10,
                "hp": 24,
                "damage": 10,
            }
        ),
    )
    command = ["forecast", "war5e", "stand", "army=horde-of-berserkers", "heroes=keeper.json"]
    result = warcodex(*command, "--vary", "army.max_hp=10,20,30", "--page", "new/page.html")
    assert result.exit_code == 0
    page = BeautifulSoup(Path("new/page.html").read_text(encoding="utf-8"), "html.parser")
    assert HOSTILE_NAME in page.select_one("[data-output=fallen]").text
    assert not page.select("script, [src]")
    # The hero falls in the second round, having dealt 20 damage.
    rows = [list(row.stripped_strings) for row in page.select("[data-varied] tbody tr")]
    assert rows == [["10", "0%", "100%"], ["20", "0%", "100%"], ["30", "100%", "0%"]]
    assert [dot["cy"] for dot in page.select(".plot g.side-0 circle")] == [
        "100.0%",
        "100.0%",
        "0.0%",
    ]


def test_a_page_prints_each_chance_and_a_side_keeps_its_colour_when_the_other_has_none(warcodex):
    command = ["forecast", "rules-of-war", "war", "a_tokens=1", "b_tokens=1"]
    assert "--page" in warcodex(*command).stderr
    warcodex(*command, "--page", "even.html")
    page = BeautifulSoup(Path("even.html").read_bytes(), "html.parser")
    assert "no side has won" in page.select_one("[data-output=winner]").text
    rounds = page.select_one("[data-output=rounds]")
    assert len(rounds.select(".figure")) == len(rounds.select("rect")) > 0
    weak = ["a=horde-of-berserkers", "a.max_hp=1", "b=horde-of-berserkers", "b_terrain=fortified"]
    warcodex("forecast", "war5e", "war", *weak, "--page", "sure.html")
    page = BeautifulSoup(Path("sure.html").read_bytes(), "html.parser")
    assert [it["class"] for it in page.select("[data-output=winner] rect + rect")] == [["side-1"]]


def test_a_page_replaces_only_an_earlier_forecast(warcodex):
    command = ["forecast", "gate.yaml", "siege", "--page"]
    assert warcodex(*command, "page.html", "strength=1").exit_code == 0
    assert warcodex(*command, "page.html", "strength=2").exit_code == 0
    assert "strength=2" in Path("page.html").read_text(encoding="utf-8")
    notes = write("notes.html", "<p>Mine</p>")
    result = warcodex(*command, notes, "strength=1")
    assert (result.exit_code, notes.read_text()) == (1, "<p>Mine</p>")
    assert "in the way" in result.stderr


def test_figures_never_overstate():
    assert [percent(Fraction(n, 100_000)) for n in (0, 1, 50_000, 99_999, 100_000)] == [
        "0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        "100%",
    ]
    assert mean({"1": Fraction(1, 2), "41+": Fraction(1, 2)}) == "21.0 or more"
    grouped = bars({str(n): Fraction(1, 100) for n in range(100)}, 12)
    assert grouped == {f"{n} to {n + 9}": Fraction(1, 10) for n in range(0, 100, 10)}


def test_a_near_certainty_is_not_lost_among_its_rare_neighbours():
    rare = Fraction(1, 100_000)
    chances = {str(number): rare for number in range(10)} | {"10": 1 - 10 * rare}
    assert bars(chances, 16) == {"0 to 9": 10 * rare, "10": 1 - 10 * rare}

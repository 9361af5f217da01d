import json
import os
import shlex
import subprocess
import sys

import click
import pytest

from support import HORDE, ROOT, write
from warcodex import api
from warcodex.cli import main

ARMY = "army=horde-of-berserkers"


def outputs(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["outputs"]


def test_roll_shows_its_working(warcodex):
    result = warcodex("roll", "war5e", "strike", ARMY, "damage=28", "area=close", "--dice", "12,7")
    assert "Morale 7 against DC 10: breaks." in result.stdout
    assert "The heroes earn 600 XP." in result.stdout
    assert "760 of 1000" in result.stdout


def test_roll_takes_state_and_gives_the_new_state(warcodex):
    result = warcodex("roll", "war5e", "strike", ARMY, "army.hp=640", "damage=15", "--json")
    assert outputs(result)["hp"] == 625
    assert json.loads(result.stdout)["state"]["army"]["wounds"] == 15


def test_two_copies_of_one_army_are_kept_apart(warcodex):
    both = ["a=horde-of-berserkers", "b=horde-of-berserkers", "b.hp=50"]
    result = warcodex("roll", "war5e", "clash", *both, "--dice", "9,2,20", "--json")
    assert outputs(result) == {"a_loses": 300, "b_loses": 50, "winner": "a"}


def test_a_seed_repeats_a_roll(warcodex):
    def dice(seed):
        result = warcodex("roll", "war5e", "strike", ARMY, "damage=500", "--seed", seed, "--json")
        return json.loads(result.stdout)["dice"]

    assert len(dice(1)) == 10
    assert dice(1) == dice(1) != dice(2)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["war5", "threat"], "Did you mean `war5e`?"),
        (["war5e", "thret"], "Did you mean `threat`?"),
        (["war5e", "threat", ARMY, "open_fronts=1"], "`ac` is missing"),
        (["war5e", "strike", "damage=1"], "Add army=…, with a unit's id or file."),
        (["war5e", "threat", ARMY, "ac=31", "open_fronts=1"], "from 1 to 30"),
        (["war5e", "strike", "army=horde", "damage=1"], "from `horde-of-berserkers`, "),
        (["war5e", "strike", ARMY, "damage=1", "army.hp=1001"], "from 0 to 1,000"),
        (["war5e", "strike", ARMY, "damage=1", "army.hps=1"], "Did you mean `hp`?"),
        (["war5e", "strike", ARMY, "damage=1", "area=tight"], "`loose`"),
        (["war5e", "strike", ARMY, "damage=50", "--dice", "21"], "cannot show 21"),
        (["war5e", "volley", ARMY, "army.ammunition=0", "ac=1", "cover=none"], "no ammunition"),
    ],
)
def test_roll_says_what_is_wrong(warcodex, arguments, says):
    result = warcodex("roll", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert says in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["roll", "war5e"],
        ["roll", "war5e", "threat", "ac", "14"],
        ["roll", "war5e", "threat", "--dice", "a,b"],
        ["build", "--target", "fantasy-grounds"],
    ],
)
def test_wrong_usage_exits_2(warcodex, arguments):
    assert warcodex(*arguments).exit_code == 2


def test_list_names_the_ready_armies_and_the_inputs(warcodex):
    listed = warcodex("list", "war5e").stdout
    assert "horde-of-berserkers" in listed
    assert "army damage [area]" in listed


def test_list_in_a_campaign_leads_to_the_ready_units(warcodex):
    write("warcodex.yaml", "")
    write("orcs.yaml", HORDE)
    assert "For the ready units too" in warcodex("list").stdout
    listed = warcodex("list", "war5e").stdout
    assert "orcs" in listed and "orc-warband" in listed


def test_a_pipe_gets_utf_8_whatever_its_code_page():
    write("orcs.yaml", HORDE.replace("Horde of Berserkers", "Орда"))
    command = [sys.executable, "-m", "warcodex", "show", "orcs.yaml"]
    windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output(command, env=windows).startswith("Орда\n".encode())


def test_show_gives_a_flat_object_or_a_stat_block(warcodex):
    write("mine.yaml", HORDE.replace("members: 100", "members: 200"))
    assert json.loads(warcodex("show", "mine.yaml", "--json").stdout)["max_hp"] == 2000
    assert "800, 600, 400, 200, 0" in warcodex("show", "mine.yaml").stdout


def test_everything_bundled_passes_its_examples(warcodex):
    # Named as a folder, the files are judged by their schema as anyone's are.
    result = warcodex("check", ROOT / "rules")
    assert result.exit_code == 0, result.stderr
    # Five are the starters.
    assert "11 systems" in result.stdout


def test_a_house_rule_applies_in_the_campaign_but_not_to_the_examples(warcodex):
    test = ["roll", "war5e", "morale_test", ARMY, "--dice", "11", "--json"]
    assert outputs(warcodex(*test))["held"] is True
    write("warcodex.yaml", "options: {war5e: {morale_dc: 12}}")
    write("orcs.yaml", HORDE)
    assert outputs(warcodex(*test))["held"] is False
    assert "No faults in orcs for war5e" in warcodex("check").stdout


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("{war5e: {moral_dc: 12}}", "Did you mean `morale_dc`?"),
        ("{war5e: {morale_dc: 99}}", "from 1 to 30"),
        ("{war5: {morale_dc: 12}}", "Did you mean `war5e`?"),
    ],
)
def test_a_wrong_house_rule_is_refused(warcodex, options, says):
    write("warcodex.yaml", f"options: {options}")
    write("orcs.yaml", HORDE)
    result = warcodex("check")
    assert result.stderr.startswith("warcodex.yaml:1:")
    assert says in result.stderr


def test_the_help_of_every_command_has_an_example_that_works(warcodex, monkeypatch):
    write("my-roster.csv", "Name,Members,HP,AC,Attack,Damage,XP,Wis save\nLevy,40,4,10,2,2,10,0\n")
    # It serves until it is stopped, and has tests of its own.
    monkeypatch.setattr(api, "studio", lambda *_, **__: None)
    for name in dict.fromkeys(["init", "build", *main.commands]):
        example = warcodex(name, "--help").stdout.partition("Example:")[2]
        _, *arguments = shlex.split(example)
        result = warcodex(*arguments)
        assert arguments[0] == name and result.exit_code == 0, result.output


def test_help_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "warcodex", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    names = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "click" in names
    assert not names & {
        "bs4",
        "jinja2",
        "jsonschema",
        "lark",
        "markdown_it",
        "py_mini_racer",
        "yaml",
    }


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("odds war5e war", "`warcodex forecast war5e war`"),
        ("forecast war5e clash", "`warcodex odds war5e clash`"),
        ("forecast war5e fight", "Try `stand` or `siege` or `war`."),
    ],
)
def test_the_wrong_command_for_a_rule_names_the_right_one(warcodex, slip, advice):
    result = warcodex(*slip.split())
    assert result.exit_code == 1
    assert advice in result.stderr


def test_odds_name_a_row_by_its_label_but_keep_its_key_in_json(warcodex):
    omens = """\
        id: omens
        tables:
          birds: {roll: d4, rows: [{roll: 1-3, label: Crows}, {roll: 4, label: Eagles}]}
        procedures:
          watch:
            steps: {seen: roll(birds)}
        """
    command = ["odds", write("omens.yaml", omens), "watch"]
    assert "Crows  75.0%" in warcodex(*command).stdout
    assert outputs(warcodex(*command, "--json")) == {"seen": {"1–3": "3/4", "4": "1/4"}}


def test_a_forecast_says_whose_losses_it_shows(warcodex):
    result = warcodex("forecast", "war5e", "war", "a=town-guard", "b=orc-warband")
    assert "\nTown Guard" in result.stdout and "a_loses" not in result.stdout


@pytest.mark.parametrize("command", ["odds war5e clash", "forecast war5e war"])
def test_chances_name_the_winner_but_keep_its_field_in_json(warcodex, command):
    words = [*command.split(), "a=town-guard", "a.members=5", "b=town-guard", "b.members=5"]
    rows = warcodex(*words, "b.name=Rivals").stdout.partition("Winner\n")[2].split("\n\n")[0]
    names = {row.strip().split("  ")[0] for row in rows.splitlines()}
    assert names == {"Town Guard", "Rivals", "Neither side"}
    assert "Town Guard (b)" in warcodex(*words).stdout
    assert set(outputs(warcodex(*words, "--json"))["winner"]) == {"a", "b", "none"}


def test_a_battle_of_fixed_length_has_no_mean_for_each_winner(warcodex):
    result = warcodex("forecast", "genesys", "battle", "strength=3", "enemy_strength=2")
    assert "Phases: always 3\n\n" in result.stdout
    assert "(force)" not in result.stdout


@pytest.mark.parametrize(("morale", "is_told"), [(9, True), (10, False)])
def test_a_clash_says_whose_losses_are_doubled(warcodex, morale, is_told):
    sides = ["a=horde-of-berserkers", "b=horde-of-berserkers", "b.name=Rivals"]
    result = warcodex("roll", "war5e", "clash", *sides, "--dice", f"20,1,{morale}")
    assert result.exit_code == 0
    assert ("Rivals break, so their losses are doubled." in result.stdout) == is_told


@pytest.mark.parametrize(
    "line",
    [
        "build -o a --output b",
        "verify -o a -o b",
        "roll war5e strike --dice 12 --dice 7",
        "roll war5e strike --seed 1 --seed 2",
        "odds war5e strike --seed 1 --seed 2",
        "forecast war5e war --page a.html --page b.html",
        "import file --members 5 --members 6",
        "import file -o a -o b",
    ],
)
def test_a_flag_with_one_value_refuses_a_second(warcodex, line):
    result = warcodex(*line.split())
    assert result.exit_code == 2
    assert "given more than once" in result.stderr


def test_no_flag_drops_a_value_that_it_was_given():
    options = [it for command in main.commands.values() for it in command.params]
    valued = [it for it in options if isinstance(it, click.Option) and not it.is_flag]
    assert valued
    assert [it.name for it in valued if not it.multiple] == []

"""Encounter files, their forecasts, and `balance`."""

import json
from fractions import Fraction

import pytest

from support import HORDE, only_ruleset, write
from warcodex import api
from warcodex.project import Project

FORD = """\
system: war5e
battle: war
name: The Ford
a: horde-of-berserkers
b: town-guard
b_terrain: fortified
"""
TYPED = {"a": "horde-of-berserkers", "b": "town-guard", "b_terrain": "fortified"}

# One roll decides it: the keep falls if d10 is at most the number of ladders.
LADDERS = """
    id: ladders
    units:
      band:
        given:
          ladders: {type: int, min: 1, max: 8}
    procedures:
      storm:
        inputs: {battle: assault}
        steps: {is_in: d10 + battle.wall <= battle.band.ladders}
        set: {battle.is_taken: is_in, battle.is_over: true}
    battles:
      assault:
        given:
          band: band
          wall: {type: int, min: 0, max: 9, default: 0}
        state: {is_taken: false, is_over: false}
        phases: {storming: [storm]}
        policy: storm
        ends: battle.is_over
        outputs:
          winner: if battle.is_taken then "band" else "keep"
          gate_holds: not battle.is_taken
"""


def test_an_encounter_brings_its_units_into_the_build():
    ruleset = only_ruleset(write("ford.yaml", FORD))
    (ford,) = ruleset.encounters
    assert (ford.id, ford.name, ford.battle) == ("ford", "The Ford", "war")
    assert [unit.id for unit in ruleset.units] == ["horde-of-berserkers", "town-guard"]
    assert ford.entered["b_terrain"].key == "fortified"


@pytest.mark.parametrize(("typed", "is_felt"), [("Fire", False), ("FIRE.", False), ("sand", True)])
def test_an_immunity_holds_however_the_damage_type_is_typed(typed, is_felt):
    a, b = (
        write("a.yaml", f"{HORDE}immunities: fire"),
        write("b.yaml", f"{HORDE}damage_type: {typed}"),
    )
    outputs = api.roll("war5e", "clash", {"a": a, "b": b}, seed=1).outputs
    assert (outputs["a_loses"] > 0) == is_felt


def test_stages_on_one_line_are_parted_at_their_commas():
    (ford,) = only_ruleset(write("ford.yaml", f"{FORD}a_objective: bank, ford, mill")).encounters
    assert ford.entered["a_objective"] == ("bank", "ford", "mill")


def test_stages_in_a_command_are_parted_at_their_commas():
    forecaster = Project({}).forecaster("war5e", "war")
    for typed, stages in (("bank,ford", ("bank", "ford")), (["bank, east"], ("bank, east",))):
        battle, _ = forecaster.start(TYPED | {"a_objective": typed})
        assert battle["a_objective"] == stages


def test_a_unit_that_an_encounter_changes_is_built_as_one_of_its_own():
    second = "b: {from: horde-of-berserkers, name: Red Horde, members: 30}\na.hp: 640"
    ruleset = only_ruleset(write("ford.yaml", FORD.replace("b: town-guard", second)))
    assert {unit.id: (unit["max_hp"], unit["hp"]) for unit in ruleset.units} == {
        "ford-horde-of-berserkers": (1000, 640),
        "ford-red-horde": (300, 300),
    }


def test_a_forecast_of_an_encounter_is_that_of_its_fields(warcodex):
    write("warcodex.yaml", "")
    write("battles/ford.yaml", FORD)
    assert api.forecast("ford") == api.forecast("war5e", "war", TYPED)
    fewer = api.forecast("war5e", "war", TYPED | {"b.members": 20})
    assert api.forecast("battles/ford.yaml", inputs={"b.members": 20}) == fewer
    assert api.forecast("ford", inputs={"town-guard.members": 20}) == fewer
    assert json.loads(warcodex("forecast", "ford", "b.members=20", "--json").stdout)["exact"]
    assert "Town Guard" in warcodex("forecast", "ford").stdout
    assert "The Ford" in warcodex("list").stdout


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("town-guard", "town-gaurd", 5, "Did you mean `town-guard`?"),
        ("town-guard", "horde-of-berserkers", 5, "in this battle twice"),
        ("town-guard", "dame-ysolde", 5, "not of the type `army`"),
        ("b: town-guard", "b:", 1, "`b` is missing"),
        ("battle: war", "battle: wra", 2, "`war`"),
        ("b_terrain", "b_terain", 6, "Did you mean `b_terrain`?"),
        ("town-guard", "{from: town-guard, members: 0}", 5, "from 1 to"),
        (FORD.partition("battle: ")[2], "fight\narmies: []", 3, "not 0"),
    ],
)
def test_a_fault_in_an_encounter_is_located(warcodex, old, new, line, says):
    result = warcodex("check", write("ford.yaml", FORD.replace(old, new)))
    assert result.stderr.startswith(f"ford.yaml:{line}:")
    assert says in result.stderr


def test_a_unit_and_an_encounter_are_not_taken_for_each_other(warcodex):
    assert "is an encounter" in warcodex("show", write("ford.yaml", FORD)).stderr
    assert "is a unit" in warcodex("forecast", write("orcs.yaml", HORDE)).stderr
    assert "Name a battle" in warcodex("forecast", "war5e").stderr


def test_a_type_of_unit_can_have_a_field_called_battle():
    write("a/rules.yaml", "id: vets\nunits: {veteran: {given: {battle: text}}}")
    write("a/joe.yaml", "system: vets\nbattle: The Somme")
    assert only_ruleset("a").units[0]["battle"] == "The Somme"


@pytest.fixture
def assault():
    write("warcodex.yaml", "")
    write("rules.yaml", LADDERS)
    write("raid.yaml", "system: ladders\nbattle: assault\nband: {name: Raiders, ladders: 2}")


@pytest.mark.parametrize(("chance", "value"), [(5, 1), (30, 3), (30.5, 4), (80, 8), (81, None)])
@pytest.mark.parametrize("vary", ["band.ladders", "raiders.ladders"])
def test_balance_finds_the_least_value_with_the_chance(assault, vary, chance, value):
    found = api.balance("raid", vary=vary, outcome="winner=Raiders", chance=chance)
    assert (found.value, found.chance) == (value, value and Fraction(value, 10))
    assert found.odds.exact


def test_balance_finds_the_greatest_value_too_when_more_is_worse(assault):
    found = api.balance("raid", None, {"band.ladders": 8}, vary="wall", outcome="winner=band")
    assert (found.value, found.greatest) == (0, 3)
    assert found.nearby == {2: Fraction(6, 10), 3: Fraction(5, 10), 4: Fraction(4, 10)}


def test_balance_stops_where_the_numbers_pass_the_limit(assault):
    rules = LADDERS.replace("max: 8", "max: 1000000")
    write("rules.yaml", rules.replace("d10 + battle.wall <= ", "0 < 100000000 * "))
    found = api.balance("raid", vary="band.ladders", outcome="winner=band")
    assert (found.value, found.greatest, found.chance) == (1, None, 1)
    assert found.high <= 10_000
    assert api.balance("raid", vary="band.ladders", outcome="winner=keep").value is None


@pytest.mark.parametrize(
    ("fields", "line"),
    [("a: orc-warband\nb: town-guard", "battle: war"), ("heroes: [brother-tam]", "unit: party")],
)
def test_a_file_that_does_not_say_what_it_is_gets_the_line_to_add(fields, line):
    with pytest.raises(api.WarcodexError, match=f"`{line}`"):
        api.check(write("mine.yaml", f"system: war5e\nname: Mine\n{fields}"))


def test_balance_says_what_it_found_in_words_and_as_json(assault, warcodex):
    command = ["balance", "raid", "--vary", "band.ladders", "--for", "winner=band", "--chance"]
    said = warcodex(*command, 60).stdout
    assert "band.ladders=6 is the least that gives a win for Raiders" in said
    assert "50.0%" in said and "70.0%" in said and "Gate holds: 40.0%" in said and "exact" in said
    assert "No value of band.ladders from 1 to 8" in warcodex(*command, 90).stdout
    found = json.loads(warcodex(*command, 60, "--json").stdout)
    assert (found["value"], found["chance"]) == (6, "3/5")


@pytest.mark.parametrize(
    ("vary", "outcome", "says"),
    [
        ("band.name", "winner=band", "not a number"),
        ("band.laders", "winner=band", "Did you mean `ladders`?"),
        ("bnad.ladders", "winner=band", "Did you mean `band`?"),
        ("wall", "winer=band", "Did you mean `winner`?"),
        ("wall", "winner=bands", "Did you mean `band`?"),
    ],
)
def test_balance_names_what_it_cannot_use(assault, vary, outcome, says):
    with pytest.raises(api.WarcodexError, match=says):
        api.balance("raid", vary=vary, outcome=outcome)


def test_a_war_is_balanced_where_its_forecasts_cross_the_chance():
    found = api.balance("war5e", "war", TYPED, vary="b.members", outcome="winner=b", chance=60)
    below, at = (
        api.forecast("war5e", "war", TYPED | {"b.members": it}).outputs["winner"].get("b", 0)
        for it in (found.value - 1, found.value)
    )
    assert below < Fraction(60, 100) <= at == found.chance


def test_an_army_that_is_named_as_its_file_is_spelt_gets_its_id_for_a_hint(warcodex):
    write("warcodex.yaml", "")
    write("Øst's Own.yaml", HORDE)
    write("ford.yaml", FORD.replace("horde-of-berserkers", "Øst's Own"))
    assert "Did you mean `st-s-own-" in warcodex("check").output

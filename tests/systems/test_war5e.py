"""The battle with sides: its encounter, its errors, its secrets, and what play must keep true."""

from copy import deepcopy

import pytest

from support import only_ruleset, write
from warcodex import api
from warcodex.diagnostics import SourceError
from warcodex.model.types import Secrecy
from warcodex.resolver import battles
from warcodex.resolver.dice import seeded

ENCOUNTER = """\
system: war5e
battle: siege
sides:
  - name: Raiders
    armies: [horde-of-berserkers]
  - name: Town
"""


@pytest.fixture(scope="module")
def siege():
    ruleset = only_ruleset("the-siege")
    return ruleset.system, battles.start(ruleset.system, "siege", ruleset.encounters[0].entered)


def told_to_all(outcome):
    notes = (note for line in outcome.breakdown for note in line.notes)
    return " ".join(note.text for note in notes if note.secrecy == Secrecy.PUBLIC)


@pytest.mark.parametrize("seed", range(3))
def test_the_siege_ends_in_ten_minutes_with_a_public_report_of_every_member(siege, seed):
    (system, battle), dice = siege, seeded(seed)
    while not battles.is_over(system, battle):
        outcome = battles.act(system, battle, "fight_minute", {}, dice)
        battle = battles.after(outcome)
    assert battle["minutes"] <= 10
    told = told_to_all(outcome)
    assert f"Victory for {battles.results(system, battle)['winner']}" in told
    assert "Wren Ashdown" in told.rpartition("standing.")[2]
    for name, members in (("Orc Host (Orcs)", 300), ("Guards (Town)", 150)):
        counts = told.partition(f"{name}: ")[2].partition(".")[0].split(", ")
        assert sum(int(count.split()[0]) for count in counts) == members


def test_a_minute_follows_edits_to_a_sides_armies(siege):
    system, battle = siege
    battle = deepcopy(battle)
    orcs = battle["sides"][0]
    host, *_ = orcs["armies"]
    host.fields["name"] = "Red Fangs"
    orcs.fields["armies"] = (host,)
    told = told_to_all(battles.act(system, battle, "fight_minute", {}, seeded(1)))
    assert "Red Fangs against Guards" in told
    assert "Hobgoblins" not in told and "Orc Host" not in told


@pytest.mark.parametrize(
    ("town", "words"),
    [
        ("", "The side Town is empty"),
        ("    armies: [town-guard]\n    leaders: [{name: Reeve, leads: Town Guard}]", "no hero"),
        (
            "    armies: [town-guard]\n    walls: [{name: Wall, ac: 9, hp: 9, shelters: [Watch]}]",
            "no army called Watch. It has Town Guard",
        ),
    ],
)
def test_a_fault_in_a_side_points_at_that_side(town, words):
    with pytest.raises(SourceError) as caught:
        only_ruleset(write("raid.yaml", ENCOUNTER + town))
    assert "raid.yaml:6:" in str(caught.value) and words in str(caught.value)


def test_balance_knows_a_side_that_has_no_chance():
    # One hero with no armour deals nothing, so only the Raiders can win.
    path = write("raid.yaml", ENCOUNTER + "    heroes: [{name: Tom, ac: 9, hp: 9, damage: 0}]")
    search = {"vary": "tom.hp", "chance": 50}
    assert api.balance(path, outcome="winner=Town", **search).value is None
    with pytest.raises(SourceError, match="Town"):
        api.balance(path, outcome="winner=Twon", **search)

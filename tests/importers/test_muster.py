import json
import re
from pathlib import Path

import pytest

from support import ROOT
from warcodex import api


def mustered(name, **options):
    (path,) = api.muster(name, force=True, **options).files
    return api.show(path)


@pytest.mark.parametrize(
    ("name", "bonus", "damage", "also"),
    [
        ("Tribal Warrior", 3, 4, {"traits": ["Pack Tactics"]}),
        ("Troll", 7, 29, {"regeneration": 10, "regeneration_stopped_by": ["acid", "fire"]}),
        ("Hobgoblin", 3, 12, {"ranged_damage": 12}),
        ("Young Red Dragon", 10, 46, {"immunities": ["fire"], "size": "Large"}),
        ("Mage", 6, 11, {"ac": 12, "needs_ammunition": False}),
        ("Skeleton", 4, 5, {"vulnerabilities": ["bludgeoning"], "immunities": ["poison"]}),
    ],
)
def test_a_creature_of_the_srd_has_the_figures_of_its_stat_block(name, bonus, damage, also):
    army = mustered(name)
    assert (army["attack_bonus"], army["damage"]) == (bonus, damage)
    assert {field: army[field] for field in also} == also


def test_dragons_breathe_and_mages_cast():
    def specials(name):
        return {(it["damage"], it["damage_type"], it["dc"]) for it in mustered(name)["specials"]}

    assert specials("young red dragon") == {(56, "fire", 17)}
    assert specials("mage") > {(28, "fire", 14), (36, "cold", 14)}


def test_the_troll_of_2024_is_another():
    army = mustered("troll", srd="5.2")
    assert (army["member_hp"], army["damage"], army["regeneration"]) == (94, 33, 15)


def test_it_takes_several_names_and_fields_and_says_where_numbers_came_from(warcodex):
    result = warcodex("muster", "TROLLS", "wolves", "morale=shaken", "--members", "6", "-o", "foes")
    assert result.exit_code == 0
    for army in map(api.show, ["foes/troll.yaml", "foes/wolf.yaml"]):
        assert (army["members"], army["morale"]) == (6, "shaken")
    assert "2 × Claw: 11 (2d6 + 4)" in Path("foes/troll.yaml").read_text("utf-8")
    assert "--force" in warcodex("muster", "troll", "-o", "foes").stderr


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (["harpies"], "Harpy"),
        (["swarms of rats"], "Swarm of Rats"),
        (["young", "red", "dragons"], "Young Red Dragon"),
        (["giant-spider"], "Giant Spider"),
        (["werewolves"], "Werewolf"),
        (["incubus"], "Succubus/Incubus"),
    ],
)
def test_a_name_is_forgiven_its_spelling(typed, name):
    assert mustered(typed)["name"] == name


@pytest.mark.parametrize(
    ("name", "advice"),
    [("trol", "Did you mean `Troll`"), ("hobgobling", "`Hobgoblin`"), ("goblin boss", "--srd 5.2")],
)
def test_an_unknown_name_gets_near_ones_and_nothing_is_written(warcodex, name, advice):
    result = warcodex("muster", "orc", name)
    assert (result.exit_code, list(Path().iterdir())) == (1, [])
    assert advice in result.stderr


def test_it_lists_by_name_type_and_challenge(warcodex):
    found = json.loads(warcodex("muster", "--type", "Undead", "--cr", "1/4", "--json").stdout)
    assert [creature["name"] for creature in found] == ["Skeleton", "Zombie"]
    reds = api.bestiary("red dragons", challenge="10-17")
    assert [creature["name"] for creature in reds] == ["Adult Red Dragon", "Young Red Dragon"]
    assert warcodex("muster", "--list", "troll").stdout.split()[-7:] == [
        *("Troll", "giant", "5", "84", "15", "+7", "29")
    ]
    assert "`undead`" in warcodex("muster", "--type", "undaed").stderr


@pytest.mark.parametrize("srd", ["5.1", "5.2"])
def test_every_creature_can_be_mustered_by_its_own_name(srd):
    names = [creature["name"] for creature in api.bestiary(srd=srd)]
    assert len(names) > 320
    assert len(api.muster(names, srd=srd).files) == len(names)


def test_the_bundled_armies_have_the_figures_of_their_creatures():
    fields = ["member_hp", "ac", "attack_bonus", "damage", "ranged_damage", "wisdom_save"]
    fields += ["member_xp", "immunities", "vulnerabilities", "size"]
    armies = [api.show(path) for path in (ROOT / "rules/war5e/units").glob("*.yaml")]
    # The Horde names a change of its own after a comma.
    creatures = [re.match(r"SRD 5\.1 ([\w ]+)\.", army.get("based_on", "")) for army in armies]
    assert sum(map(bool, creatures)) >= 15
    for army, creature in zip(armies, creatures, strict=True):
        expected = mustered(creature[1]) if creature else army
        assert [army.get(it) for it in fields] == [expected.get(it) for it in fields], army["id"]

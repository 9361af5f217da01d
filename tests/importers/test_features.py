"""What traits and actions give an army. Each expected figure is worked out from the rules."""

import json
from pathlib import Path

import pytest

from warcodex import api
from warcodex.api import WarcodexError


def attack(way, bonus, damage, type="slashing"):
    return f"{way} Weapon Attack: +{bonus} to hit, one target. Hit: {damage} {type} damage."


ATTACKS = {
    "Bite": attack("Melee", 4, 7, "piercing"),
    "Claw": attack("Melee", 5, 4),
    "Barbed Tail": attack("Melee", 6, 10),
    "Sling": attack("Ranged", 3, 3, "bludgeoning"),
}


@pytest.fixture
def army_with(imported):
    """A creature of challenge 3 with these actions and traits. Gives its army and any warnings."""

    def run(actions, traits=(), values=None, **fields):
        record = {
            "name": "Beast",
            "armor_class": 12,
            "hit_points": 30,
            "strength": 14,
            "wisdom": 10,
        }
        record |= {"challenge_rating": "3"} | fields
        for key, features in (("actions", actions), ("special_abilities", dict(traits))):
            record[key] = [{"name": name, "desc": text} for name, text in features.items()]
        _, report = imported(json.dumps(record), values=values)
        return api.show("out/beast.yaml"), " ".join(report.warnings)

    return run


@pytest.mark.parametrize(
    ("text", "melee", "ranged"),
    [
        ("The beast makes three attacks: one with its bite and two with its claws.", 15, 3),
        ("The beast makes one Bite attack and two Claw attacks.", 15, 3),
        ("It attacks once with its bite and twice with its claws.", 15, 3),
        ("One Bite two Claws and one Tail.", 25, 3),
        ("It can use its Howl. It then makes four claw attacks.", 16, 3),
        ("Uses Howl. Then three Claws or Slings.", 12, 9),
        ("The beast makes two melee attacks.", 20, 3),
        ("The beast makes two melee attacks or three ranged attacks.", 20, 9),
        ("The beast makes two attacks, using Bite or Sling in any combination.", 14, 6),
        ("It makes two attacks: one with its bite and one with its claw or tail.", 17, 3),
        (
            "It makes two attacks: one with its bite and one with its claw or two with its sling.",
            11,
            6,
        ),
        ("It makes three claw attacks, two bite attacks, or two sling attacks.", 14, 6),
        ("It makes three Claw attacks. Alternatively, it can use its Sling twice.", 12, 6),
        ("It makes three Claw attacks. It can replace one attack with a Bite attack.", 15, 3),
        ("It makes three Claw attacks. It can use Bite in place of any attack.", 21, 3),
        ("It makes three Bite attacks. It can replace one attack with a use of Howl.", 21, 3),
        (
            "It makes a bite and two claw attacks. "
            "It can make one tail attack in place of its two claw attacks.",
            17,
            3,
        ),
        ("It makes three melee attacks, only one of which can be with its tail.", 24, 3),
        ("It makes two melee attacks, each one with a different weapon.", 17, 3),
        ("It makes two attacks with its bite and tail.", 17, 3),
        ("It makes two bite attacks. If both attacks hit, it can make one claw attack.", 18, 3),
        ("It makes two bite attacks. If both attacks hit, the target is grappled.", 14, 3),
        ("It makes as many bite attacks as it has heads.", 21, 3),
        ("It makes 1d4 + 1 claw attacks.", 14, 3),
        ("The claw beast makes two bite attacks and casts one spell.", 14, 3),
    ],
)
def test_damage_is_that_of_the_best_routine(army_with, text, melee, ranged):
    actions = {"Multiattack": text, "Howl": "It howls."} | ATTACKS
    army, warnings = army_with(actions, {"Many Heads": "The beast has three heads."})
    assert (army["damage"], army["ranged_damage"], warnings) == (melee, ranged, "")


def test_the_bonus_is_that_of_the_attack_which_contributes_most(army_with):
    army, _ = army_with({"Multiattack": "It makes one bite attack and two claw attacks."} | ATTACKS)
    assert (army["attack_bonus"], army["damage_type"]) == (5, "slashing")
    assert "# Bite: 7 + 2 × Claw: 4" in Path("out/beast.yaml").read_text("utf-8")


def test_with_no_multiattack_it_uses_its_best_attack_that_needs_no_recharge(army_with):
    army, _ = army_with(ATTACKS | {"Gore (Recharge 6)": attack("Melee", 9, 30)})
    assert (army["attack_bonus"], army["damage"], army["traits"]) == (6, 10, ["Gore"])


@pytest.mark.parametrize(
    "text",
    [
        "It makes one bite attack for each head that it has left.",
        "It makes three attacks: one with its bite and one with its claw.",
        "It makes one bite attack and two horn attacks.",
        "It makes as many bite attacks as it has friends.",
        "",
    ],
)
def test_a_routine_that_is_not_understood_stops_the_import_until_damage_is_given(army_with, text):
    actions = {"Multiattack": text} | ATTACKS
    with pytest.raises(WarcodexError, match=r"Multiattack.*cannot be understood.*give damage=…"):
        army_with(actions)
    assert army_with(actions, values={"damage": 21})[0]["damage"] == 21


def test_an_attack_with_a_condition_is_left_out_and_named(army_with):
    text = "It makes two bite attacks. While enraged, it also makes a tail attack."
    army, warnings = army_with({"Multiattack": text} | ATTACKS)
    assert army["damage"] == 14
    assert "`While enraged" in warnings


def test_what_an_ally_adds_counts_once_and_a_charge_never(army_with):
    traits = {
        "Flanker": "Once per turn it deals an extra 7 (2d6) damage if an ally is within 5 feet.",
        "Charge": "If it moves 20 feet and then hits, the target takes an extra 9 (2d8) damage.",
    }
    army, _ = army_with({"Multiattack": "It makes two bite attacks."} | ATTACKS, traits)
    assert (army["damage"], army["ranged_damage"], army["traits"]) == (21, 10, ["Charge"])


@pytest.mark.parametrize(
    "text",
    [
        "Each creature in the cone must make a DC 13 Dexterity saving throw, taking 21 (6d6) fire "
        "damage on a failed save, or half as much damage on a successful one.",
        "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: 21 (6d6) Fire "
        "damage. Success: Half damage.",
        "Each creature makes a DC 13 DEX save. On a failure, it takes 14 (4d6) fire damage and "
        "7 (2d6) radiant damage. On a success, it takes half.",
        "Each creature within 20': 21 (6d6) fire (DC 13 Dex half).",
    ],
)
def test_a_breath_is_a_special(army_with, text):
    army, _ = army_with(ATTACKS | {"Breath (Recharge 5–6)": text})
    (breath,) = army["specials"]
    expected = {"name": "Breath", "save": "dexterity", "dc": 13, "damage": 21, "uses": 0}
    expected |= {"damage_type": "fire", "on_save": "half", "recharge": 5}
    assert {field: breath[field] for field in expected} == expected


@pytest.mark.parametrize(
    "text",
    [
        "The target must succeed on a DC 13 Wisdom saving throw or sleep for 1d4 hours.",
        "Strength Saving Throw: DC 13. Failure: It subtracts 3 (1d6) from its damage rolls.",
        "The victim takes 7 (2d6) acid damage at the start of each of its turns. If the "
        "beast takes 20 damage or more, it must succeed on a DC 13 Constitution saving throw.",
    ],
)
def test_a_power_that_deals_no_damage_at_once_is_only_named(army_with, text):
    army, _ = army_with(ATTACKS | {"Trick": text})
    assert (army["specials"], army["traits"]) == ([], ["Trick"])


def test_a_power_can_allow_no_save(army_with):
    text = "Each creature within 10 feet takes 7 (2d6) thunder damage."
    assert specials_of(army_with(ATTACKS | {"Bellow (2/Day)": text})[0]) == [
        ("Bellow", "none", 0, 7, 2)
    ]


def specials_of(army):
    return [(it["name"], it["save"], it["dc"], it["damage"], it["uses"]) for it in army["specials"]]


def test_a_caster_fights_with_its_cantrip_and_keeps_its_damaging_spells(army_with):
    spells = (
        "It is a 5th-level spellcaster (spell save DC 13, +5 to hit with spell attacks).\n"
        "Cantrips (at will): light, ray of frost\n1st level (4 slots): charm, magic missile\n"
        "3rd level (2 slots): fly, lightning bolt"
    )
    army, _ = army_with({"Claw": ATTACKS["Claw"]}, {"Spellcasting": spells})
    assert [army[name] for name in ("attack_bonus", "damage", "ranged_damage")] == [5, 9, 9]
    assert (army["needs_ammunition"], army["ammunition"]) == (False, 0)
    assert specials_of(army) == [
        ("Lightning Bolt", "dexterity", 13, 28, 2),
        ("Magic Missile", "none", 0, 10, 4),
    ]


def test_a_caster_of_2024_has_the_spells_of_2024_at_the_level_that_is_stated(army_with):
    actions = {
        "Rod": "Melee Attack Roll: +5, reach 5 ft. Hit: 9 (2d8) Force damage.",
        "Spellcasting": "It casts these (spell save DC 15): At Will: Inflict Wounds "
        "2/Day Each: Fireball (level 4 version)",
    }
    assert specials_of(army_with(actions)[0]) == [
        ("Fireball", "dexterity", 15, 31, 2),
        ("Inflict Wounds", "constitution", 15, 11, 0),
    ]


def test_regeneration_keeps_what_stops_it(army_with):
    text = (
        "It regains 5 hit points at the start of its turn, unless it took cold or radiant damage."
    )
    army, _ = army_with(ATTACKS, {"Regeneration": text})
    assert (army["regeneration"], army["regeneration_stopped_by"]) == (5, ["cold", "radiant"])


MUNDANE = [f"{type} from nonmagical attacks" for type in ("bludgeoning", "piercing", "slashing")]


@pytest.mark.parametrize(
    ("text", "immunities", "traits"),
    [
        ("Fire, Poison; Charmed, Poisoned", ["fire", "poison"], []),
        ("poisoned", [], []),
        (
            "acid, bludgeoning, piercing, and slashing from nonmagical weapons",
            ["acid", *MUNDANE],
            [],
        ),
        (
            "nonmagic B/P/S attacks not made w/silver",
            MUNDANE,
            ["Immune: not against silver weapons"],
        ),
        ("cold, fire while in water", ["cold"], ["Immune: fire while in water"]),
    ],
)
def test_a_damage_type_keeps_its_condition(army_with, text, immunities, traits):
    army, _ = army_with(ATTACKS, damage_immunities=text)
    assert (army["immunities"], army["traits"]) == (immunities, traits)


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"hit_dice": "8d8+8"}, "8d8+8 averages 44, but the printed 30 is used"),
        ({"challenge_rating": "20"}, "It deals 10 a round, and a creature of challenge 20"),
    ],
)
def test_figures_that_contradict_each_other_are_put_to_the_gm(army_with, fields, warning):
    assert warning in army_with(ATTACKS, **fields)[1]

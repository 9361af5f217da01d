import json
from pathlib import Path

import pytest

from support import HOSTILE_NAME
from warcodex import api
from warcodex.api import WarcodexError

SAMPLES = Path(__file__).parent / "samples"
WARDEN = {
    "system": "war5e",
    "name": "Toll Warden",
    "members": 100,
    "member_hp": 16,
    "ac": 16,
    "attack_bonus": 4,
    "damage": 10,
    "damage_type": "piercing",
    "wisdom_save": 3,
    "member_xp": 100,
    "ammunition": 20,
    "ranged_bonus": 4,
    "ranged_damage": 10,
    "ranged_damage_type": "piercing",
    "strength_save": 2,
    "dexterity_save": 1,
    "constitution_save": 1,
    "intelligence_save": -1,
    "charisma_save": -1,
    "size": "Medium",
    "resistances": ["cold", "piercing from nonmagical attacks"],
    "traits": ["Steady Feet"],
    "speed": "30 ft., swim 10 ft.",
}
BOW = {"name": "Bow", "desc": "Ranged Attack Roll: +2, range 80 ft. Hit: 3 (1d6) Piercing damage."}
NET = {"name": "Net", "desc": "Melee Attack Roll: +7, reach 5 ft. Hit: The target is caught."}
CLUB = {"name": "Club", "desc": "Melee Attack Roll: +1, reach 5 ft. Hit: 2 (1d4) Force damage."}


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


def warden(**changes):
    return sample("bits.json")[0] | changes


@pytest.fixture
def army_of(imported):
    def run(record, **options):
        files, report = imported(json.dumps(record), "creature.json", **options)
        (army,) = files.values()
        return army, " ".join(report.warnings)

    return run


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_one_creature_in_every_format_gives_the_same_army(imported, path):
    files, report = imported(path.read_bytes())
    assert files == {"toll-warden": WARDEN}
    assert "# 2 × Boathook: " in Path("out/toll-warden.yaml").read_text("utf-8")
    assert bool(report.warnings) == (path.name == "open5e-v2.json")


@pytest.mark.parametrize("name", ["foundry-5.json", "plain-2024.txt"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_can_be_saved_on_windows_inside_a_code_fence(imported, name, encoding):
    text = f"```text\n{(SAMPLES / name).read_text('utf-8')}```\n".replace("\n", "\r\n")
    assert imported(text.encode(encoding))[0] == {"toll-warden": WARDEN}


def test_whole_numbers_can_have_a_point(army_of):
    assert (
        army_of(json.loads((SAMPLES / "foundry-5.json").read_bytes(), parse_int=float))[0] == WARDEN
    )


def test_melee_and_ranged_figures_come_from_attacks_that_deal_damage(army_of):
    army, warnings = army_of(warden(actions=[BOW, NET, CLUB]))
    assert [army[name] for name in ("attack_bonus", "damage", "damage_type")] == [1, 2, "force"]
    assert [army[name] for name in ("ranged_bonus", "ranged_damage", "ammunition")] == [2, 3, 20]
    assert "Net" in warnings


def test_archers_fight_with_their_bows_and_others_have_no_ammunition(army_of):
    assert army_of(warden(actions=[BOW]))[0]["damage"] == 3
    assert "ammunition" not in army_of(warden(actions=[CLUB]))[0]


@pytest.mark.parametrize(
    ("rating", "stated", "xp"),
    [(0, 0, 0), (0, None, 10), (0.125, 25, 25), (0.25, 25, 50), (10, None, 5900), (30, 1, 155000)],
)
def test_xp_follows_the_challenge_rating(army_of, rating, stated, xp):
    army, warnings = army_of(warden(challenge_rating=rating, xp=stated))
    assert army["member_xp"] == xp
    assert ("XP" in warnings) == (stated not in (None, xp))


def test_an_ac_that_needs_a_spell_is_used_only_with_a_warning(army_of):
    army, warnings = army_of(warden(armor_class=[{"type": "spell", "value": 15}]))
    assert army["ac"] == 15
    assert "spell" in warnings


def test_bad_records_are_skipped_with_reasons_and_the_rest_import(imported):
    records = [
        warden(name="Mushroom", actions=None),
        warden(),
        warden(name="Wall", armor_class=[{"value": 45}]),
        warden(name="Blob", hit_points="many"),
        7,
    ]
    files, report = imported(json.dumps(records), every=True)
    assert list(files) == ["toll-warden"]
    reasons = dict(report.skipped)
    assert "no damaging attack" in reasons["Mushroom"]
    assert "`ac`" in reasons["Wall"]
    assert "hit_points" in reasons["Blob"]
    assert "no name" in reasons["record 5"]


def test_the_gm_can_give_what_a_creature_lacks(army_of):
    army, _ = army_of(warden(actions=[]), values={"damage": 1, "attack_bonus": "−1"})
    assert (army["damage"], army["attack_bonus"]) == (1, -1)


def test_names_stay_text_and_get_files_of_their_own(imported):
    names = [HOSTILE_NAME, "No", "null", "007", "Legion #9", "a: b", "Орда", "狂戦士", "w" * 70]
    names += ["../up", "Index", "warcodex", "war5e", "Con", "Twin", "twin", "Žoldnéři z Řeže"]
    records = [warden(name=name) for name in [*names, "tab\tand\nline", "half \ud83d"]]
    _, report = imported(json.dumps(records), every=True)
    assert all(path.parent == Path("out") for path in report.files)
    shown = [api.show(path)["name"] for path in report.files]
    assert shown == [*names, "tab and line", "half ?"]
    assert len(api.check("out").units) == len(records)


def test_two_creatures_of_one_name_must_be_told_apart(imported):
    page = sample("open5e-v1.json")
    page["results"].append(page["results"][0] | {"document__slug": "hill-folk", "hit_points": 9})
    with pytest.raises(WarcodexError, match=r"`Toll Warden \(hill-folk\)`"):
        imported(json.dumps(page), creature="toll warden")
    files, _ = imported(json.dumps(page), creature="Toll Warden (hill-folk)")
    assert files["toll-warden"]["member_hp"] == 9


def test_an_open5e_fixture_holds_json_inside_strings(army_of):
    fields = sample("open5e-v1.json")["results"][0]
    fields |= {f"{key}_json": json.dumps(fields.pop(key)) for key in ("actions", "speed")}
    assert army_of([{"model": "api.monster", "pk": "x", "fields": fields}])[0] == WARDEN


def test_a_5etools_copy_needs_its_original(imported):
    bestiary = sample("5etools.json")
    original = {"name": "Toll Warden", "source": "river"}
    bestiary["monster"] += [
        {"name": "Old Warden", "_copy": original, "hp": {"special": "7"}},
        {"name": "Orphan", "_copy": {"name": "Lost", "source": "X"}},
        {"name": "Loop", "source": "X", "_copy": {"name": "Loop", "source": "X"}},
        {"name": "Rearmed", "_copy": original | {"_mod": {"action": {"mode": "replaceArr"}}}},
    ]
    files, report = imported(json.dumps(bestiary), every=True)
    assert files["old-warden"] == WARDEN | {"name": "Old Warden", "member_hp": 7}
    assert [name for name, _ in report.skipped] == ["Orphan", "Loop", "Rearmed"]


@pytest.mark.parametrize(
    ("ac", "dexterity", "expected"),
    [
        ({"calc": "default"}, 20, 13 + 2 + 2),
        ({"calc": "default"}, 6, 13 - 2 + 2),
        ({"calc": "natural", "flat": 12}, 20, 12 + 2),
        ({"calc": "flat", "flat": 12}, 20, 12),
        ({"calc": "unarmoredMonk"}, 14, 10 + 2 + 1 + 2),
        ({"calc": "custom", "formula": "11 + @abilities.con.mod"}, 14, 11 + 1 + 2),
    ],
)
def test_foundry_armour_is_worked_out(army_of, ac, dexterity, expected):
    actor = sample("foundry-5.json")
    actor["system"]["attributes"]["ac"] = ac
    actor["system"]["abilities"]["dex"]["value"] = dexterity
    assert army_of(actor)[0]["ac"] == expected


@pytest.mark.parametrize(
    ("weapon", "attack", "expected"),
    [
        ({}, {}, (2 + 3, 3 + 2)),
        ({"properties": ["fin"]}, {}, (4 + 3, 3 + 4)),
        ({"properties": ["mgc"], "magicalBonus": 1}, {}, (2 + 3 + 1, 3 + 2 + 1)),
        ({"proficient": 0}, {"ability": "int"}, (-1, 3 - 1)),
        ({}, {"flat": True, "bonus": "9"}, (9, 3 + 2)),
        ({"damage": {"base": {"custom": {"enabled": True, "formula": "1"}}}}, {}, (2 + 3, 1)),
    ],
)
def test_foundry_attacks_are_worked_out(army_of, weapon, attack, expected):
    actor = sample("foundry-5.json")
    actor["system"]["details"]["cr"] = 5
    actor["system"]["abilities"]["dex"]["value"] = 18
    actor["items"] = [item for item in actor["items"] if item["name"] != "Multiattack"]
    actor["items"][-1]["system"] |= weapon
    actor["items"][-1]["system"]["activities"]["jab"]["attack"] |= attack
    army, _ = army_of(actor)
    assert (army["attack_bonus"], army["damage"]) == expected


def test_a_foundry_effect_is_not_dropped_silently(army_of):
    effect = {"name": "Blessed", "changes": [{"key": "system.attributes.ac.bonus"}]}
    assert "Blessed" in army_of(sample("foundry-5.json") | {"effects": [effect]})[1]


def test_one_stat_block_takes_nothing_from_the_next(imported):
    text = (SAMPLES / "plain-2024.txt").read_text("utf-8")
    harmless = text.partition("Actions")[0].replace("Toll Warden", "Huge Toad")
    files, report = imported(harmless + text, every=True)
    assert files == {"toll-warden": WARDEN}
    assert report.skipped[0][0] == "Huge Toad"


def test_an_attack_can_stand_under_a_heading(imported):
    top = (SAMPLES / "blockquote.md").read_text("utf-8").partition("> ***Multi")[0]
    files, _ = imported(f"{top}#### Club\n{CLUB['desc']}\n#### Bow\n{BOW['desc']}")
    assert (files["toll-warden"]["damage"], files["toll-warden"]["ranged_damage"]) == (2, 3)


@pytest.mark.parametrize("text", ["AC 12\nHP 5", "## AC 12\nHP 5"])
def test_a_scrap_of_a_stat_block_is_told_what_it_lacks(imported, text):
    with pytest.raises(WarcodexError, match=r"no name.*no damaging attack"):
        imported(text)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("fight-club.xml", "<compendium", '<!DOCTYPE c [<!ENTITY a "b">]><compendium', "DOCTYPE"),
        ("fight-club.xml", "</cr>", "", "not valid XML"),
        ("fantasy-statblocks.md", "size:", "monster: Guard\nsize:", "borrows from `Guard`"),
        ("fantasy-statblocks.md", "13, 9]", "13, 9", "not valid YAML"),
        ("fantasy-statblocks.md", "8, 13, 9]", "8]", "six `stats`"),
        ("roll20.json", '"npc_ac"', '"ac"', "not an NPC on Roll20's sheet"),
        ("foundry-3.json", '\n  "system"', '\n  "data"', "Foundry 9 or earlier"),
    ],
)
def test_what_a_format_cannot_give_is_named(imported, name, old, new, message):
    with pytest.raises(WarcodexError, match=message):
        imported((SAMPLES / name).read_text("utf-8").replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("## Toll Warden", "## Toll Warden <!-- check\nthis -->"),
        ("## Toll Warden", "## [Toll Warden](https://example.org/1)"),
        (
            "## Toll Warden\n>*Medium humanoid, lawful neutral*",
            "Toll WardenMedium humanoid, neutral",
        ),
        ("16 (3d8 + 3)", "16 3d8+3"),
        ("shield)", "shield; 21 with *shield*)"),
    ],
)
def test_what_stands_beside_a_name_or_a_number_is_no_part_of_it(imported, old, new):
    text = (SAMPLES / "blockquote.md").read_text("utf-8")
    assert old in text
    assert imported(text.replace(old, new))[0] == {"toll-warden": WARDEN}


def test_a_foundry_item_gives_its_plain_attack_and_its_save(army_of):
    actor = sample("foundry-5.json")
    activities = actor["items"][-1]["system"]["activities"]
    activities["charge"] = activities["jab"] | {"damage": {"parts": [{"bonus": "9"}]}}
    shout = {"type": "save", "activation": {"type": "action"}}
    shout["save"] = {"ability": ["con"], "dc": {"calculation": "str"}}
    part = {"number": 2, "denomination": 6, "bonus": "@mod", "types": ["thunder"]}
    shout["damage"] = {"onSave": "half", "parts": [part]}
    uses = {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]}
    system = {"activities": {"a": shout}, "uses": uses}
    actor["items"].append({"name": "Shout", "type": "feat", "system": system})
    special = {"name": "Shout", "save": "constitution", "dc": 8 + 2 + 2, "damage": 7 + 2}
    special |= {"damage_type": "thunder", "recharge": 5}
    assert army_of(actor)[0] == WARDEN | {"specials": [special]}

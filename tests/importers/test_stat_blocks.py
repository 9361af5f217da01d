"""Layouts of a stat block that the generator of `random_creatures.py` does not make."""

import pytest

HEAD = "Armor Class 14 (hide)\nHit Points 22 (4d8 + 4)\nSpeed 30 ft."
TITLE = "Marsh Raider\nMedium humanoid, neutral"
CHALLENGE = "Challenge 1 (200 XP)\n"
ACTIONS = (
    "Multiattack. The raider makes two Axe attacks.\n"
    "Axe. Melee Weapon Attack: +4 to hit, reach 5 ft., one foe. Hit: 6 (1d8 + 2) slashing damage."
)
SCORES = "STR DEX CON INT WIS CHA\n14 (+2) 12 (+1) 12 (+1) 10 (+0) 13 (+1) 9 (-1)"
BLOCK = f"{TITLE}\n{HEAD}\n{SCORES}\nLanguages Common\n{CHALLENGE}Actions\n{ACTIONS}"
MAUL = "Maul. Melee Weapon Attack: +9 to hit, reach 5 ft. Hit: 30 (4d12 + 4) bludgeoning damage."
RAIDER = {"ac": 14, "member_hp": 22, "attack_bonus": 4, "damage": 12, "wisdom_save": 1}
RAIDER |= {"member_xp": 200, "size": "Medium", "speed": "30 ft."}

LAYOUTS = {
    "one line": BLOCK.replace("\n", " "),
    "lower case": BLOCK.lower(),
    "capitals": BLOCK.upper(),
    "labels on one line": BLOCK.replace(HEAD, "AC 14; hp 22; speed 30 ft."),
    "values below": BLOCK.replace(
        HEAD, "Armor Class\n14\nHit Points\n22\n(4d8 + 4)\nSpeed\n30 ft."
    ),
    "a table": BLOCK.replace(HEAD, "| AC | HP | Speed |\n|--|--|--|\n| 14 | 22 (4d8+4) | 30 ft. |"),
    "modifiers alone": BLOCK.replace(SCORES, "STR DEX CON INT WIS CHA\n+2 +1 +1 +0 +1 -1"),
    "scores in HTML": BLOCK.replace(SCORES, "\n".join(f"<td>{it}</td>" for it in SCORES.split())),
    "rating in the title": BLOCK.replace(CHALLENGE, "").replace(
        TITLE, "Marsh Raider CR 1 Brute\nMedium Humanoid 200 XP"
    ),
    "a form": BLOCK.replace(TITLE, "Name: Marsh Raider\nSize: Medium\nType: humanoid"),
    "a callout": "> [!monster] " + BLOCK.replace("\n", "\n> "),
    "actions first": f"{TITLE}\nActions\n{ACTIONS}\n{HEAD}\n{SCORES}\n{CHALLENGE}",
    "no heading": BLOCK.replace("Actions\n", ""),
    "shorthand": BLOCK.replace(ACTIONS, "Axe (x2): +4 to hit, 1d8+2 slashing"),
    "among prose": f"Chapter 3\nRaiders live in\nthe marsh.\n\n{BLOCK}\n\nThey like boats.\n12",
    "with a variant": f"{BLOCK}\nVariant: Chief\n{MAUL}",
    "with a reaction": f"{BLOCK}\nReactions\n{MAUL}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_makes_no_difference(imported, layout):
    files, report = imported(LAYOUTS[layout])
    assert {field: files["marsh-raider"][field] for field in RAIDER} == RAIDER
    assert not report.warnings


def test_a_score_that_contradicts_its_modifier_is_put_to_the_gm(imported):
    _, report = imported(BLOCK.replace("13 (+1)", "18 (+1)"))
    assert "Wisdom of 18 is printed with +1" in report.warnings[0]

import pytest

from warcodex.importers.formats.data import feature
from warcodex.importers.prose.amounts import average
from warcodex.importers.prose.attacks import read_attacks
from warcodex.importers.prose.labels import read_armour


def read_attack(name, text, **fields):
    (attack,) = read_attacks(feature(name, text, **fields))
    return attack


OPENING = "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft., one foe. Hit: "
AXE, FIRE, BIG = (
    "5 (1d6 + 2) slashing damage",
    "3 (1d6) fire damage",
    "7 (1d10 + 2) slashing damage",
)


@pytest.mark.parametrize(
    ("hit", "melee", "ranged"),
    [
        (f"{AXE}.", 5, 5),
        ("1 piercing damage.", 1, 1),
        ("1 (1d4 − 1) piercing damage.", 1, 1),
        ("2d6 − 1 piercing damage.", 6, 6),
        ("5(1d6+2) damage", 5, 5),
        (f"{AXE} plus {FIRE}.", 8, 8),
        (f"{AXE} and {FIRE}.", 8, 8),
        (f"{AXE} plus 3 (1d6) cold or fire damage (its choice).", 8, 8),
        (f"{AXE} plus {FIRE}, and the target is grappled.", 8, 8),
        (f"{AXE}, or {BIG} if used with two hands.", 5, 5),
        (f"{AXE}, or {BIG} if used with two hands, plus {FIRE}.", 8, 8),
        (f"{AXE}—or {BIG} if the target is prone—plus {FIRE}.", 8, 8),
        (f"{AXE}, or {BIG} plus {FIRE} while enlarged.", 5, 5),
        (f"{AXE}, plus {FIRE} if the attack roll had Advantage.", 5, 5),
        (f"{AXE}, and the target must make a DC 9 saving throw, taking {FIRE} on a failure.", 5, 5),
        (f"{AXE}. If the target is asleep, it takes {FIRE}.", 5, 5),
        ("(2d4 + 2) piercing damage.", 7, 7),
        ("9 (2d6 + 2) bludgeoning.", 9, 9),
        ("5 (ld6 + 2) slashing dam\u00adage.", 5, 5),
        ("4 (2d4 — 1) slashing damage.", 4, 4),
        ("1d6 + 2 (5) slashing damage + 1d6 fire.", 8, 8),
        (f"{AXE} plus 5 (2d4) fire.", 10, 10),
        (f"5 (1d6 + 2) slashing and {FIRE}.", 8, 8),
        (f"{AXE}, and the target takes an additional {FIRE}.", 8, 8),
        (f"{AXE}. The target also takes {FIRE}.", 8, 8),
        (f"{AXE}, and the target takes {FIRE} at the start of each of its turns.", 5, 5),
        (f"{AXE}, and the target sleeps for 1d4 hours.", 5, 5),
        (f"{AXE}, and if the target is prone it takes {FIRE}.", 5, 5),
        (f"{AXE} {FIRE}.", 8, 8),
        (f"{AXE} plus {FIRE}, or half as much with a successful DC 9 Constitution save.", 5, 5),
        (f"{BIG} in melee or {AXE} at range.", 7, 5),
    ],
)
def test_damage_is_one_hit_with_what_it_always_adds(hit, melee, ranged):
    attack = read_attack("Axe", OPENING + hit)
    assert (attack.bonus.value, attack.melee.value, attack.ranged.value) == (4, melee, ranged)
    assert not attack.melee.warnings


@pytest.mark.parametrize(
    "hit", ["The target is restrained.", f"The target must make a DC 9 save, or take {FIRE}."]
)
def test_damage_that_needs_a_failed_save_is_no_damage(hit):
    attack = read_attack("Net", OPENING + hit)
    assert attack.problem and not attack.melee


def test_a_bonus_can_be_negative_or_have_a_note():
    text = f"Melee Attack Roll: −1 (+6 with a charm), reach 5 ft. {AXE}."
    assert read_attack("Axe", text).bonus.value == -1


def test_a_bonus_that_depends_on_a_caster_is_not_guessed():
    text = f"Melee Weapon Attack: +2 plus your level to hit, reach 5 ft. Hit: {AXE}."
    assert read_attack("Axe", text).problem == "has no number to hit"


def test_the_text_wins_over_the_fields_and_says_so():
    attack = read_attack("Axe", f"{OPENING}{AXE}.", bonus=9, dice="1d6")
    assert (attack.bonus.value, attack.melee.value) == (4, 5)
    assert "+9" in attack.bonus.warnings[0]
    assert "(1d6)" in attack.melee.warnings[0]


def test_a_printed_average_wins_over_its_dice_and_says_so():
    damage = read_attack("Axe", f"{OPENING}9 (1d6 + 2) slashing damage.").melee
    assert damage.value == 9
    assert "averages 5" in damage.warnings[0]


@pytest.mark.parametrize(
    ("dice", "mean"), [("1d4 − 1", 1), ("d6", 3), ("1d6+1d4", 6), ("2d8 + -1", 8), ("1d6*2d", None)]
)
def test_averages_round_down(dice, mean):
    assert average(dice) == mean


@pytest.mark.parametrize(
    ("line", "always"),
    [
        ("12 (15 with *mage armor*)", [12]),
        ("14 (natural armor), 11 while prone", [14]),
        ("13 (natural armor), 15 with a shield", [13, 15]),
        ("12 (17 with *shield*)", [12]),
        ("19 (+1 plate)", [19]),
        ("11 in humanoid form, 12 (natural armor) in wolf form", []),
        ("11 + the level of the spell", []),
    ],
)
def test_an_armour_class_can_need_a_spell_or_condition(line, always):
    assert [armour.ac.value for armour in read_armour(line) if not armour.is_conditional] == always


@pytest.mark.parametrize(
    ("opening", "melee", "ranged"),
    [
        ("Melee Weapon Attack: +4 to hit, 5 ft., one target,", 5, None),
        ("Ranged Weapon Attack: +4 to hit 20/60 ft one target", None, 5),
        ("+4 to hit, reach 10 ft. Hit:", 5, None),
        ("+4 to hit, range 80/320 ft., one target:", None, 5),
        ("Melee attack +4, reach 5 ft. or range 20/60 ft. Hit:", 5, 5),
        ("<i>Melee Weapon Attack:</i> + 4 to hit.<br><i>Hit:</i>", 5, None),
    ],
)
def test_an_attack_needs_none_of_its_usual_words(opening, melee, ranged):
    attack = read_attack("Axe", f"{opening} {AXE}.")
    assert attack.bonus.value == 4
    assert [hit and hit.value for hit in (attack.melee, attack.ranged)] == [melee, ranged]

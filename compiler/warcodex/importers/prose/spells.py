"""A caster's attack cantrips and damaging spells, by the figures of the SRD."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from warcodex.importers.creature import ABILITIES, Attack, Feature, Special, Stat
from warcodex.importers.prose.amounts import average
from warcodex.importers.prose.specials import read_limit

# Level, dice, the dice that each higher level adds, damage type, and how it lands: an attack
# (`melee` or `ranged`), a save for `half` or for `none`, or `always`. Of a spell that lasts, this
# is the first round. A cantrip's dice grow with the level of its caster.
_SPELLS_2014 = """
acid arrow             2  4d4      1d4    acid        ranged
acid splash            0  1d6      -      acid        dex none
black tentacles        4  3d6      -      bludgeoning dex none
blade barrier          6  6d10     -      slashing    dex half
blight                 4  8d8      1d8    necrotic    con half
burning hands          1  3d6      1d6    fire        dex half
call lightning         3  3d10     1d10   lightning   dex half
chain lightning        6  10d8     -      lightning   dex half
chill touch            0  1d8      -      necrotic    ranged
circle of death        6  8d6      2d6    necrotic    con half
cloudkill              5  5d8      1d8    poison      con half
cone of cold           5  8d8      1d8    cold        con half
delayed blast fireball 7  12d6     1d6    fire        dex half
disintegrate           6  10d6+40  3d6    force       dex none
eldritch blast         0  1d10     -      force       ranged
finger of death        7  7d8+30   -      necrotic    con half
fire bolt              0  1d10     -      fire        ranged
fire storm             7  7d10     -      fire        dex half
fireball               3  8d6      1d6    fire        dex half
flame strike           5  4d6+4d6  1d6    fire        dex half
flaming sphere         2  2d6      1d6    fire        dex half
freezing sphere        6  10d6     1d6    cold        con half
guiding bolt           1  4d6      1d6    radiant     ranged
harm                   6  14d6     -      necrotic    con half
heat metal             2  2d8      1d8    fire        always
hellish rebuke         1  2d10     1d10   fire        dex half
ice storm              4  2d8+4d6  1d8    cold        dex half
incendiary cloud       8  10d8     -      fire        dex half
inflict wounds         1  3d10     1d10   necrotic    melee
insect plague          5  4d10     1d10   piercing    con half
lightning bolt         3  8d6      1d6    lightning   dex half
magic missile          1  3d4+3    1d4+1  force       always
meteor swarm           9  20d6+20d6 -     fire        dex half
moonbeam               2  2d10     1d10   radiant     con half
phantasmal killer      4  4d10     1d10   psychic     wis none
poison spray           0  1d12     -      poison      con none
prismatic spray        7  10d6     -      fire        dex half
produce flame          0  1d8      -      fire        ranged
ray of frost           0  1d8      -      cold        ranged
sacred flame           0  1d8      -      radiant     dex none
scorching ray          2  6d6      2d6    fire        ranged
shatter                2  3d8      1d8    thunder     con half
shocking grasp         0  1d8      -      lightning   melee
spirit guardians       3  3d8      1d8    radiant     wis half
sunbeam                6  6d8      -      radiant     con half
sunburst               8  12d6     -      radiant     con half
thunderwave            1  2d8      1d8    thunder     con half
vampiric touch         3  3d6      1d6    necrotic    melee
vicious mockery        0  1d4      -      psychic     wis none
wall of fire           4  5d8      1d8    fire        dex half
wall of ice            6  10d6     2d6    cold        dex half
wall of thorns         6  7d8      1d8    piercing    dex half
weird                  9  4d10     -      psychic     wis none
wind wall              3  3d8      -      bludgeoning str half
"""
_NEW_IN_2024 = """
befuddlement           8  10d12    -      psychic     int half
dissonant whispers     1  3d6      1d6    psychic     wis half
ice knife              1  2d6      1d6    cold        dex none
mind spike             2  3d8      1d8    psychic     wis half
ray of sickness        1  2d8      1d8    poison      ranged
starry wisp            0  1d8      -      radiant     ranged
vitriolic sphere       4  10d4     2d4    acid        dex half
"""
_CHANGED_IN_2024 = """
black tentacles        4  3d6      -      bludgeoning str none
blade barrier          6  6d10     -      force       dex half
chill touch            0  1d10     -      necrotic    melee
circle of death        6  8d8      2d8    necrotic    con half
contagion              5  11d8     -      necrotic    con none
flame strike           5  5d6+5d6  2d6    fire        dex half
ice storm              4  2d10+4d6 1d10   cold        dex half
inflict wounds         1  2d10     1d10   necrotic    con half
phantasmal killer      4  4d10     1d10   psychic     wis half
poison spray           0  1d12     -      poison      ranged
power word kill        9  12d12    -      psychic     always
prismatic spray        7  12d6     -      fire        dex half
vicious mockery        0  1d6      -      psychic     wis none
weird                  9  10d10    -      psychic     wis half
wind wall              3  4d8      -      bludgeoning str half
"""
_CANTRIPS_GROW_AT = (5, 11, 17)


@dataclass(frozen=True)
class _Spell:
    name: str
    level: int
    dice: str
    dice_per_level: str
    type: str
    lands: str


def _table(*texts: str) -> dict[str, _Spell]:
    rows = re.findall(r"^(\D+?) +(\d) +(\S+) +(\S+) +(\w+) +(.+)$", "".join(texts).strip(), re.M)
    return {
        name.strip().replace(" ", ""): _Spell(
            name.strip().title().replace(" Of ", " of "), int(level), *rest
        )
        for name, level, *rest in rows
    }


_TABLES = {
    False: _table(_NEW_IN_2024, _SPELLS_2014),
    True: _table(_SPELLS_2014, _NEW_IN_2024, _CHANGED_IN_2024),
}
_NAMES = "|".join(spell.name.replace(" ", " ?") for spell in _TABLES[True].values())
# A spell, or what says how often those after it can be cast.
_TOKEN = re.compile(
    r"(?P<free>cantrips?|at[- ]will)|(?P<daily>\d)e? ?/ ?(?:day|rest|long|short)|(?P<slots>\d)"
    r"(?: (?P<slot_level>\d)\w\w[- ]level)? slots?"
    rf"|(?<![a-z])(?P<name>{_NAMES})(?![a-z])"
    r"(?: \((?:as an? |cast at )?(?:level (?P<level>\d)|(?P<ordinal>\d)\w\w[- ]level))?",
    re.I,
)
_DC = re.compile(r"\bDC:? ?(\d{1,2})\b", re.I)
_BONUS = re.compile(
    r"([-+]\d{1,2}) (?:to hit|to spell|spell att)|attacks?(?: bonus)?:? ([-+]\d\d?)"
)
_CASTER_LEVEL = re.compile(r"\b(\d{1,2})\w\w[- ]level (?:spell ?)?caster|level (\d\d?) spell ?cas")


def is_spellcasting(feature: Feature) -> bool:
    name = feature.name.lower()
    is_named = re.search(r"spell ?casting|\bspells\b|pact magic|psionics", name)
    casts = re.match(r"(?:[\w'-]+ ){1,6}casts? ", feature.text) and "spellcasting" in feature.text
    # A coven's spells need three hags.
    return bool(is_named or casts) and "coven" not in name


def read_spells(features: list[Feature], level: int, is_2024: bool) -> Iterator[Attack | Special]:
    """`level` is the caster's, if no text states it. A spell that is listed twice counts once."""
    features = [feature for feature in features if is_spellcasting(feature)]
    every, seen = " ".join(feature.text for feature in features), set[str]()
    if stated := _CASTER_LEVEL.search(every):
        level = int(stated[1] or stated[2])
    for feature in features:
        dc, bonus = _difficulty(feature.text) or _difficulty(every) or (0, 0)
        (recharge, uses), slot_level = read_limit(feature.name), 0
        for token in _TOKEN.finditer(feature.text):
            if not token["name"]:
                uses = int(token["daily"] or token["slots"] or 0)
                slot_level = int(token["slot_level"] or 0)
                continue
            spell = _TABLES[is_2024].get(token["name"].lower().replace(" ", ""))
            if not spell or spell.name in seen:
                continue
            seen.add(spell.name)
            damage = _damage(spell, int(token["level"] or token["ordinal"] or slot_level), level)
            if not dc and spell.lands != "always":
                yield Attack(spell.name, problem="has no spell save DC")
            elif spell.level == 0 and spell.lands in ("melee", "ranged"):
                far = damage if spell.lands == "ranged" else None
                to_hit = Stat(bonus, f"{spell.name}: its spell attack")
                yield Attack(spell.name, to_hit, damage, far, spell.type, is_spell=True)
            else:
                yield _special(spell, dc, damage, recharge, uses if spell.level else 0)


def _difficulty(text: str) -> tuple[int, int] | None:
    """The spell save DC and the spell attack bonus. Either gives the other."""
    dc, attack = _DC.search(text), _BONUS.search(text)
    if attack:
        bonus = int(attack[1] or attack[2])
        return int(dc[1]) if dc else bonus + 8, bonus
    return (int(dc[1]), int(dc[1]) - 8) if dc else None


def _damage(spell: _Spell, cast_at: int, caster_level: int) -> Stat:
    dice, words = spell.dice, spell.name
    if spell.level == 0:
        dice = f"{1 + sum(caster_level >= step for step in _CANTRIPS_GROW_AT)}{dice[1:]}"
        words += f", by a caster of level {caster_level}"
    elif cast_at > spell.level and spell.dice_per_level != "-":
        count, rest = spell.dice_per_level.split("d")
        sides, _, extra = rest.partition("+")
        levels = cast_at - spell.level
        dice += f"+{int(count) * levels}d{sides}" + (f"+{int(extra) * levels}" if extra else "")
        words += f", at level {cast_at}"
    return Stat(average(dice) or 0, f"{words}: {dice}")


def _special(spell: _Spell, dc: int, damage: Stat, recharge: int, uses: int) -> Special:
    key, _, on_save = spell.lands.partition(" ")
    if key in ("melee", "ranged"):
        key, damage = "dex", Stat(damage.value, f"{damage.source}, with a save for its attack roll")
    save = ABILITIES.get(key, "none")
    dc = 0 if save == "none" else dc
    return Special(spell.name, save, dc, damage, spell.type, on_save == "half", recharge, uses)


def spell_level(name: str) -> int | None:
    spell = _TABLES[False].get(name.lower().replace(" ", ""))
    return spell.level if spell else None

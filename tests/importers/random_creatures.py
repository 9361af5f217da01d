"""Random creatures, the army that the rules make of each, and each in the formats that GMs keep."""

import json
import textwrap
from dataclasses import dataclass
from xml.sax.saxutils import escape

import yaml

ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
XP = {"1/4": 50, "1": 200, "3": 700, "5": 1800}
COUNTS = {1: "one", 2: "two", 3: "three"}


@dataclass
class Weapon:
    name: str
    way: str
    bonus: int
    # Each is a count of dice, their sides, a modifier and a damage type.
    parts: list
    times: int

    @property
    def damage(self):
        return sum(count * (sides + 1) // 2 + add for count, sides, add, _ in self.parts)


class Creature:
    def __init__(self, random, number):
        self.random = random
        pick = random.choice
        self.name = f"{pick(['Fen', 'Huge', 'Ash', 'Claw'])} {pick(['Stalker', 'Giant'])} {number}"
        self.size = pick(["Small", "Medium", "Large"])
        self.scores = [random.randint(8, 19) for _ in ABILITIES]
        self.ac, self.speed = random.randint(10, 19), pick([20, 30, 40])
        count = random.randint(2, 12)
        self.hit_dice, self.hp = f"{count}d8 + {count}", count * 9 // 2 + count
        self.wisdom_save = random.randint(5, 8)
        self.challenge = pick(list(XP))
        self.immunities = sorted(random.sample(["acid", "cold", "poison"], random.randint(0, 2)))
        self.regeneration = pick([0, 5])
        self.breath = pick([0, 4, 6])
        names = random.sample(["Bite", "Claw", "Horn", "War Pick", "Tail Club"], 2)
        self.melee = [self._weapon(name, "Melee") for name in names]
        self.bow = self._weapon("Longbow", "Ranged")
        self.has_multiattack = random.random() < 0.7

    def _weapon(self, name, way):
        random = self.random
        parts = [(random.randint(1, 2), random.choice([6, 8]), random.randint(-1, 4), "piercing")]
        parts += [(1, 6, 0, "fire")] * (random.random() < 0.3)
        return Weapon(name, way, random.randint(2, 9), parts, random.randint(1, 3))

    def army(self):
        """By the rules, with no help from the importers."""
        rounds = [weapon.damage * weapon.times for weapon in self.melee]
        single = max(weapon.damage for weapon in self.melee)
        army = {
            "name": self.name,
            "member_hp": self.hp,
            "ac": self.ac,
            "damage": sum(rounds) if self.has_multiattack else single,
            "ranged_bonus": self.bow.bonus,
            "ranged_damage": self.bow.damage,
            "wisdom_save": self.wisdom_save,
            "dexterity_save": (self.scores[1] - 10) // 2,
            "member_xp": XP[self.challenge],
            "size": self.size,
            "speed": f"{self.speed} ft.",
            "traits": ["Keen Nose"],
            "immunities": self.immunities or None,
            "regeneration": self.regeneration or None,
            "specials": None,
        }
        if self.breath:
            breath = {"name": "Frost Breath", "save": "constitution", "dc": 12, "recharge": 5}
            army["specials"] = [breath | {"damage": self.breath * 7 // 2, "damage_type": "cold"}]
        return army

    def traits(self):
        traits = [("Keen Nose", "It has advantage on Wisdom checks that rely on smell.")]
        regains = f"It regains {self.regeneration} hit points at the start of its turn."
        return traits + [("Regeneration", regains)] * bool(self.regeneration)

    def actions(self):
        random = self.random
        is_2024 = random.random() < 0.5
        actions = [(it.name, self._attack(it, is_2024)) for it in [*self.melee, self.bow]]
        if self.has_multiattack:
            actions.append(("Multiattack", self._multiattack()))
        if self.breath:
            damage = f"{self.breath * 7 // 2} ({self.breath}d6) cold damage"
            text = (
                f"Constitution Saving Throw: DC 12, each creature in a 15-foot Cone. "
                f"Failure: {damage}. Success: Half damage."
                if is_2024
                else f"Each creature in the cone must make a DC 12 Constitution saving throw, "
                f"taking {damage} on a failed save, or half as much damage on a successful one."
            )
            actions.append(("Frost Breath (Recharge 5–6)", text))
        random.shuffle(actions)
        return actions

    def _multiattack(self):
        (a, many_a), (b, many_b) = ((it.name, COUNTS[it.times]) for it in self.melee)
        total = sum(weapon.times for weapon in self.melee)
        return self.random.choice(
            [
                f"It makes {total} attacks: {many_a} with its {a.lower()} and "
                f"{many_b} with its {b}.",
                f"The creature makes {many_a} {a} attacks and {many_b} {b} attacks.",
                f"{many_a.title()} {a}s and {many_b} {b}s.",
            ]
        )

    def _attack(self, weapon, is_2024):
        pick = self.random.choice
        amounts = []
        for count, sides, add, type in weapon.parts:
            sign = pick(["+", " + "]) if add > 0 else pick(["-", " − ", " – "])
            dice = f"{count}d{sides}" + (f"{sign}{abs(add)}" if add else "")
            mean = count * (sides + 1) // 2 + add
            amount = pick([f"{mean} ({dice})", f"{mean}({dice})", f"({dice})", dice])
            amounts.append(f"{amount} {type}{pick([' damage', ' damage', ''])}")
        reach = "reach 5 ft." if weapon.way == "Melee" else "range 80/320 ft."
        start = (
            f"{weapon.way} Attack Roll: +{weapon.bonus}, {reach}"
            if is_2024
            else f"{weapon.way} Weapon Attack: +{weapon.bonus} to hit, {reach}, one target."
        )
        return f"{start}{pick([' Hit: ', ' Hit: ', ' '])}{pick([' plus ', ' and ']).join(amounts)}."

    def _scores(self):
        names = [name[:3].upper() for name in ABILITIES]
        scores = [f"{score} ({(score - 10) // 2:+})" for score in self.scores]
        pairs = [f"{name} {score}" for name, score in zip(names, scores, strict=True)]
        return self.random.choice(
            [
                f"{' '.join(names)}\n{' '.join(scores)}",
                f"|{'|'.join(names)}|\n|{':-:|' * 6}\n|{'|'.join(scores)}|",
                "\n".join(pair.replace(" ", "\n", 1) for pair in pairs),
                ", ".join(pairs),
                "\t".join(names) + "\n" + "\t".join(map(str, self.scores)),
                "\n".join(" ".join(row) for row in (names[:3], scores[:3], names[3:], scores[3:])),
            ]
        )

    def stat_block(self):
        """With its labels in any order, in any punctuation, and perhaps wrapped as by a PDF."""
        random, pick = self.random, self.random.choice
        is_markdown = random.random() < 0.4
        label = pick(
            ["**{}** {}", "- **{}:** {}", "**{}** :: {}"] if is_markdown else ["{} {}", "{}: {}"]
        )
        labels = {
            pick(["Armor Class", "Armour Class", "AC", "ARMOR CLASS"]): self.ac,
            pick(["Hit Points", "HP"]): pick(
                [f"{self.hp} ({self.hit_dice})", f"{self.hp} {self.hit_dice}"]
            ),
            "Speed": f"{self.speed} ft.",
            pick(["Saving Throws", "Saves"]): f"{pick(['Wis', 'Wisdom'])} +{self.wisdom_save}",
            pick(["Damage Immunities", "Immunities"]): ", ".join(self.immunities),
            "Senses": "darkvision 60 ft., passive Perception 11",
        }
        head = [label.format(*pair) for pair in labels.items() if pair[1]] + [self._scores()]
        challenge = label.format(
            pick(["Challenge", "CR"]), f"{self.challenge} ({XP[self.challenge]:,} XP)"
        )
        tail = [challenge] * (random.random() < 0.3)
        head += [] if tail else [challenge]
        random.shuffle(head)
        head.insert(pick([0, 0, 0, len(head)]), f"{self.size} monstrosity, unaligned")

        feature = pick(
            ["***{}.*** {}", "**{}**. {}", "**{}:** {}"] if is_markdown else ["{}. {}", "{}: {}"]
        )
        width = 1000 if is_markdown else pick([1000, random.randint(35, 70)])
        traits, actions = (
            [textwrap.fill(feature.format(*it), width, break_on_hyphens=False) for it in features]
            for features in (self.traits(), self.actions())
        )
        title, heading = (
            (f"## {self.name}", "### Actions")
            if is_markdown
            else (self.name, pick(["Actions", "ACTIONS"]))
        )
        return pick(["\n", "\n\n"]).join([title, *head, *traits, heading, *actions, *tail])

    def open5e(self):
        return {
            "name": self.name,
            "size": self.size,
            "armor_class": self.ac,
            "hit_points": self.hp,
            "hit_dice": self.hit_dice,
            "speed": {"walk": self.speed},
            **dict(zip(ABILITIES, self.scores, strict=True)),
            "wisdom_save": self.wisdom_save,
            "damage_immunities": ", ".join(self.immunities),
            "challenge_rating": self.challenge,
            "special_abilities": _entries(self.traits()),
            "actions": _entries(self.actions()),
        }

    def bits(self):
        save = {"value": self.wisdom_save, "proficiency": {"index": "saving-throw-wis"}}
        return self.open5e() | {
            "armor_class": [{"type": "natural", "value": self.ac}],
            "proficiencies": [save],
            "damage_immunities": self.immunities,
        }

    def fivetools(self):
        return {
            "name": self.name,
            "size": [self.size[0]],
            "ac": [self.ac],
            "hp": {"average": self.hp, "formula": self.hit_dice},
            "speed": {"walk": self.speed},
            **{name[:3]: score for name, score in zip(ABILITIES, self.scores, strict=True)},
            "save": {"wis": f"+{self.wisdom_save}"},
            "immune": self.immunities,
            "cr": self.challenge,
            "trait": _entries(self.traits(), text="entries"),
            "action": _entries(self.actions(), text="entries"),
        }

    def improved_initiative(self):
        return {
            "Name": self.name,
            "Type": f"{self.size} monstrosity",
            "AC": {"Value": self.ac},
            "HP": {"Value": self.hp, "Notes": f"({self.hit_dice})"},
            "Speed": [f"{self.speed} ft."],
            "Abilities": {it[:3].title(): n for it, n in zip(ABILITIES, self.scores, strict=True)},
            "Saves": [{"Name": "Wis", "Modifier": self.wisdom_save}],
            "DamageImmunities": self.immunities,
            "Challenge": self.challenge,
            "Traits": _entries(self.traits(), "Name", "Content"),
            "Actions": _entries(self.actions(), "Name", "Content"),
        }

    def critterdb(self):
        stats = {
            "size": self.size,
            "armorClass": self.ac,
            "hitPoints": self.hp,
            "speed": f"{self.speed} ft.",
            "abilityScores": dict(zip(ABILITIES, self.scores, strict=True)),
            "savingThrows": [{"ability": "wisdom", "value": self.wisdom_save}],
            "damageImmunities": self.immunities,
            "challengeRating": 0.25 if self.challenge == "1/4" else int(self.challenge),
            "additionalAbilities": _entries(self.traits(), text="description"),
            "actions": _entries(self.actions(), text="description"),
        }
        return {"name": self.name, "stats": stats}

    def fantasy_statblock(self):
        kept = ("name", "size", "hit_dice", "damage_immunities", "actions")
        block = {key: value for key, value in self.open5e().items() if key in kept} | {
            "ac": self.ac,
            "hp": self.hp,
            "speed": f"{self.speed} ft.",
            "stats": self.scores,
            "saves": [{"wisdom": self.wisdom_save}],
            "cr": self.challenge,
            "traits": _entries(self.traits()),
        }
        return f"```statblock\n{yaml.safe_dump(block)}```"

    def fight_club(self):
        tags = [
            *{"name": self.name, "size": self.size[0], "ac": self.ac, "cr": self.challenge}.items(),
            ("hp", f"{self.hp} ({self.hit_dice})"),
            ("speed", f"{self.speed} ft."),
            ("save", f"Wis +{self.wisdom_save}"),
            ("immune", ", ".join(self.immunities)),
            *zip((name[:3] for name in ABILITIES), self.scores, strict=True),
        ]
        for tag, features in (("trait", self.traits()), ("action", self.actions())):
            tags += [
                (tag, f"<name>{name}</name><text>{escape(it)}</text>") for name, it in features
            ]
        self.random.shuffle(tags)
        return f"<monster>{''.join(f'<{tag}>{value}</{tag}>' for tag, value in tags)}</monster>"


def _entries(features, name="name", text="desc"):
    return [{name: feature[0], text: feature[1]} for feature in features]


WRITERS = {
    "stat blocks": lambda creatures: "\n\n".join(it.stat_block() for it in creatures),
    "Open5e": lambda creatures: json.dumps({"results": [it.open5e() for it in creatures]}),
    "5e-bits": lambda creatures: json.dumps([it.bits() for it in creatures]),
    "5etools": lambda creatures: json.dumps({"monster": [it.fivetools() for it in creatures]}),
    "Improved Initiative": lambda its: json.dumps([it.improved_initiative() for it in its]),
    "CritterDB": lambda its: json.dumps({"creatures": [it.critterdb() for it in its]}),
    "Fantasy Statblocks": lambda its: "\n\n".join(it.fantasy_statblock() for it in its),
    "Fight Club": lambda its: f"<compendium>{''.join(it.fight_club() for it in its)}</compendium>",
}

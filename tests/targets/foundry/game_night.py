"""A dnd5e world in the mock, with the module turned on."""

from hashlib import sha256

from support import HORDE

HORDE_ID = "horde-of-berserkers"
BERSERKERS = f"{HORDE}damage_type: Slashing\n"
HEROES = ("wizard", "barbarian")
SIEGE_HERO = "Dame Ysolde"
HP = "system.attributes.hp.value"


def hero(name, ac, hp, size="med", resists=(), temp=0):
    attributes = {"ac": {"value": ac}, "hp": {"value": hp, "max": hp, "temp": temp}}
    traits = {"size": size, "dr": {"value": resists}}
    system = {"attributes": attributes, "traits": traits, "details": {"xp": {"value": 100}}}
    return {
        "name": name,
        "type": "character",
        "system": system,
        "prototypeToken": {"actorLink": True},
    }


def creature(name, hp, ac, rules="2014"):
    def attack(modifier, *damages):
        parts = [{"formula": formula, "damageType": type_} for formula, type_ in damages]
        activity = {"type": "attack", "labels": {"modifier": modifier, "damages": parts}}
        return {"system": {"activities": {"one": activity}}}

    saves = {it: {"save": {"value": 2}} for it in ("str", "dex", "con", "int", "wis", "cha")}
    system = {
        "attributes": {"ac": {"value": ac}, "hp": {"value": 1, "max": hp}},
        "abilities": saves,
        "details": {"xp": {"value": 50}},
        "traits": {"size": "lg", "dr": {"value": ["cold", "slashing", "own"], "bypasses": ["mgc"]}},
        "source": {"rules": rules},
    }
    items = [attack("+9", ("1d4", "cold")), attack("+5", ("2d6 + 3", "fire"), ("1d8 - 1", "acid"))]
    picture = {"img": "face.png", "prototypeToken": {"texture": {"src": "token.png"}}}
    return {"name": name, "type": "npc", "system": system, "items": items, **picture}


class Night:
    """The Horde and two heroes are on the map, and the panel is open."""

    def __init__(self, foundry, build, has_horde=True, **setting):
        self.foundry, self.build = foundry, build
        self.install(build)
        foundry.open(**{"game": "dnd5e", "generation": 14} | build.setting() | setting)
        actors = {
            "wizard": hero("Wizard", 12, 90, temp=5),
            "barbarian": hero("Barbarian", 12, 90, resists=["slashing"]),
        }
        if has_horde:
            packed = build.packs()["warcodex.actors-dnd5e"]["documents"]
            actors = {"horde": next(it for it in packed if HORDE_ID in it["img"])} | actors
        for id, data in actors.items():
            foundry.prepare("importActor", [id, data])
            foundry.prepare("place", [id, id])
        foundry.prepare("run", "panel")

    def install(self, build):
        self.foundry.install("warcodex", build.script.read_text(encoding="utf-8"))
        name = build.campaign.rulesets["war5e"].system.name
        self.foundry.add_macro("panel", build.command(f"{name}: panel"))
        self.foundry.add_macro("strike", build.command("Strike"))

    def do(self, action, subject=None, answers=(), **step):
        pairs = [[name, str(text)] for name, text in dict(answers).items()]
        self.seen = self.foundry.do(action, subject, answers=pairs, **step)
        assert self.seen["error"] is None
        return self.seen

    def act(self, name, answers=(), **step):
        return self.do("press", ["start" if name == "fight" else "act", name], answers, **step)

    def pack_strike(self):
        id = sha256(b"war5e/macro-strike").hexdigest()[:16]
        self.do("pack", [f"Compendium.warcodex.macros.Macro.{id}", "strike"])

    def hp(self, *tokens):
        return [self.seen["tokens"][it]["system"]["attributes"]["hp"]["value"] for it in tokens]

    def told(self, audience):
        messages = (it for it in self.seen["messages"] if it["to"] == audience)
        return " ".join(text for it in messages for _, text in it["parts"])

    def panel(self, place=0):
        return " ".join(text for _, text in self.seen["panels"][place]["parts"])

    def buttons(self, verb, place=-1):
        return [it["name"] for it in self.seen["panels"][place]["buttons"] if it["verb"] == verb]

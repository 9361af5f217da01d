"""The Fantasy Statblocks plugin of Obsidian: YAML in a note, or the same fields as JSON."""

import json
import re
from collections.abc import Iterator

import yaml

from warcodex.diagnostics import quoted
from warcodex.importers.creature import ABILITIES, Creature, Feature, Unusable
from warcodex.importers.formats import data
from warcodex.importers.formats.data import Data
from warcodex.importers.prose import labels
from warcodex.importers.prose.amounts import read_hit_points
from warcodex.importers.prose.text import plain

_FENCE = re.compile(
    r"^([> \t]*)(?:```+|~~~+) ?statblock[ \t]*\n(.*?)(?:^[> \t]*(?:```|~~~)|\Z)", re.M | re.S
)
_FRONT_MATTER = re.compile(r"\s*---\n(.*?)^---", re.M | re.S)
_NAME = re.compile(r"""^["']?(?:name|monster|creature)["']?: *["']?(.*?)["']? *$""", re.M)
# People leave an attack unquoted, though YAML cannot read its colons or its emphasis.
_UNQUOTED = re.compile(r"""^([ \t-]*desc: +)([^"'|>\s].*(?:: |\*).*)$""", re.M)
_MOST_LETTERS = 50_000


def find(text: str) -> Iterator[tuple[str, int, str]]:
    """Each stat block: its name, the number of its first line, and its YAML."""
    text = "\n".join(text.splitlines())
    blocks = [
        (fence.start(), re.sub(f"(?m)^{re.escape(fence[1])}", "", fence[2]))
        for fence in _FENCE.finditer(text)
    ]
    front = _FRONT_MATTER.match(text)
    if front and re.search(r"""^statblock: *["']?true""", front[1], re.M):
        # A fence in such a note only shows the creature of the front matter.
        blocks = [(0, front[1]), *(it for it in blocks if re.search("^stats:", it[1], re.M))]
    elif not blocks and re.search("^stats:", text, re.M) and re.search("^hp:", text, re.M):
        blocks = [(0, front[1] if front else text)]
    line, counted = 1, 0
    for start, block in blocks:
        line, counted = line + text.count("\n", counted, start), start
        names = sorted(_NAME.finditer(block), key=lambda name: "name" not in name[0][:6])
        yield plain(names[0][1]) if names else "", line, block


def read_yaml(block: str) -> Creature:
    if len(block) > _MOST_LETTERS:
        raise Unusable(f"its stat block is longer than {_MOST_LETTERS:,} characters")
    quoted_block = _UNQUOTED.sub(
        lambda line: line[1] + json.dumps(line[2], ensure_ascii=False), block
    )
    problem = "it is nested too deep"
    for text in (block, quoted_block):
        try:
            return read(Data(yaml.load(text, yaml.BaseLoader)))
        except (yaml.YAMLError, RecursionError) as error:
            if mark := getattr(error, "problem_mark", None):
                problem = f"see {quoted([*text.splitlines(), '', ''][mark.line].strip())}"
    raise Unusable(f"its stat block is not valid YAML: {problem}")


def recognises(record: Data) -> bool:
    return isinstance(record["stats"].value, list) and "hp" in record


def read(record: Data) -> Creature:
    if base := (record["monster"] or record["creature"] or record["extends"]).words:
        raise Unusable(f"it borrows from {quoted(base)}, which is in Obsidian and not in this file")
    scores = [score.value for score in record["stats"]]
    if len(scores) != len(ABILITIES):
        raise Unusable("it does not have the six `stats` of fifth edition")
    saves = [(name, save[name]) for save in record["saves"] for name in save.fields]
    hp = record["hp"].text
    return Creature(
        armour=labels.read_armour(plain(f"{record['ac'].text} ({record['ac_class'].text})")),
        hit_points=data.hit_points(record["hp"], record["hit_dice"])
        if hp.isdecimal() or not hp
        else read_hit_points(hp),
        scores=data.scores(Data(dict(zip(ABILITIES, scores, strict=True)), "stats")),
        saves=data.named_saves(saves),
        challenge=record["cr"].text,
        speeds=data.speeds(record["speed"]),
        size_and_type=f"{record['size'].text} {record['type'].text}",
        resistances=plain(record["damage_resistances"].words),
        immunities=plain(record["damage_immunities"].words),
        vulnerabilities=plain(record["damage_vulnerabilities"].words),
        traits=[*_features(record["traits"]), *_spells(record["spells"])],
        actions=_features(record["actions"]),
        bonus_actions=_features(record["bonus_actions"]),
        reactions=_features(record["reactions"]),
        is_legendary=bool(record["legendary_actions"]),
    )


def _features(entries: Data) -> list[Feature]:
    """Old notes have `[name, desc]`."""
    features = []
    for entry in entries:
        name, text, *_ = (
            (entry["name"], entry["desc"]) if entry.fields else (*entry, Data(""), Data(""))
        )
        features.append(data.feature(name.text, text.text))
    return features


def _spells(entries: Data) -> list[Feature]:
    lines = [
        entry.text or " ".join(f"{label}: {Data(it).words}" for label, it in entry.fields.items())
        for entry in entries
    ]
    return [data.feature("Spellcasting", " ".join(lines))] if any(lines) else []

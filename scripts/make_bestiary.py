"""Makes the bestiary that `warcodex muster` reads: names and numbers, and none of the prose.

Download these from GitHub, and run this again whenever the importers read a creature differently:

- 5e-bits/5e-database at bfd3db4: src/2014/en/5e-SRD-Monsters.json
- downfallx/dnd-5e-srd-markdown at 1b4b99d: monsters-A-Z.md and animals.md

    python scripts/make_bestiary.py 5.1 5e-SRD-Monsters.json
    python scripts/make_bestiary.py 5.2 monsters-A-Z.md animals.md
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from warcodex.diagnostics import Span
from warcodex.importers import bestiary, challenge, formats
from warcodex.importers.army import Army
from warcodex.importers.conversion import fill_from_creature
from warcodex.importers.creature import CREATURE_TYPES
from warcodex.source.nodes import plain
from warcodex.source.text import read_text

# Slips in those transcriptions, as a pattern in one creature's text and what it should be.
# For 5.1, at least two other transcriptions agree on each.
CORRECTIONS = {
    "5.1": [
        ("Assassin", r"13 \(4d6\)", "14 (4d6)"),
        ("Basilisk", r'"natural", "value": 12', '"natural", "value": 15'),
        ("Black Bear", r"\+3 to hit", "+4 to hit"),
        ("Brown Bear", r"\+5 to hit", "+6 to hit"),
        ("Cult Fanatic", r'"hit_points": 22(.*?)"6d8-5"', r'"hit_points": 33\1"6d8+6"'),
        ("Gynosphinx", r"\+9 to hit,", "+8 to hit,"),
        ("Ice Devil", r'"damage_immunities": \[', '"damage_immunities": ["cold", '),
        ("Iron Golem", r'"min_value": 5', '"min_value": 6'),
        ("Kraken", r"\+7 to hit", "+17 to hit"),
        ("Purple Worm", r"\+9 to hit", "+14 to hit"),
    ],
    "5.2": [("Will-o'-Wisp", r"(?s)(<td>\W5</td>.*?)<td>DEX</td>", r"<td>1</td>\1")],
}


def corrected(srd: str, name: str, text: str) -> str:
    for pattern, replacement in (fix[1:] for fix in CORRECTIONS[srd] if fix[0] == name):
        text, count = re.subn(pattern, replacement, text)
        if not count:
            sys.exit(f"{name} no longer has `{pattern}`. Is that correction still needed?")
    return text


def candidates(srd: str, path: Path) -> list[formats.Candidate]:
    text = read_text(path.read_bytes(), str(path))
    if formats.is_json(text):
        records = (
            corrected(srd, record["name"], json.dumps(record)) for record in json.loads(text)
        )
        return formats.in_json(formats.parse_json(f"[{','.join(records)}]", str(path)))
    sections = re.split(r"(?m)^(?=### )", text)
    names = (section.partition("\n")[0].strip("# ") for section in sections)
    return formats.in_text("".join(corrected(srd, *it) for it in zip(names, sections, strict=True)))


def with_numbers(value: object) -> object:
    if isinstance(value, list):
        return [with_numbers(item) for item in value]
    if isinstance(value, dict):
        return {key: with_numbers(item) for key, item in value.items() if item not in ("0", "")}
    return int(str(value)) if re.fullmatch(r"-?\d+", str(value)) else value


def records(srd: str, paths: list[Path]) -> Iterator[dict[str, object]]:
    for candidate in sorted(
        (it for p in paths for it in candidates(srd, p)), key=lambda it: it.name
    ):
        creature, army = candidate.read(), Army(Span(""), "")
        fill_from_creature(army, creature)
        if army.missing:
            print(f"Left out {candidate.name}: {'; '.join(dict.fromkeys(army.missing.values()))}.")
            continue
        kind = re.search("|".join(CREATURE_TYPES), creature.size_and_type.lower())
        assert kind, candidate.name
        yield {
            "name": candidate.name,
            "type": kind[0],
            "challenge": str(challenge.rating_in(creature.challenge)),
            "fields": {
                name: [with_numbers(plain(entry.value)), entry.source, *entry.item_sources]
                for name, entry in army.entries.items()
                if name != "members"
            },
            "notes": army.notes,
        }


def main(srd: str, *paths: str) -> None:
    lines = [json.dumps(it, ensure_ascii=False) for it in records(srd, list(map(Path, paths)))]
    target = Path(bestiary.__file__).with_name(f"srd-{srd}.json")
    target.write_bytes(("[\n" + ",\n".join(lines) + "\n]\n").encode())
    print(f"Wrote {len(lines)} creatures to {target}.")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from importers.random_creatures import WRITERS, Creature
from warcodex.api import WarcodexError

SAMPLES = sorted((Path(__file__).parent / "samples").iterdir())
ODD_VALUES = [None, "", "x", "²", -1, 1.5, 10**30, True, [], [[]], [None], {}, {"a": 1}]
ODD_TEXTS = [
    "",
    "\n",
    "(",
    ")",
    "[",
    '"',
    ":",
    "0",
    "9" * 30,
    "d",
    " or ",
    "<",
    "{{",
    "²",
    "AC 1\n",
]


@pytest.mark.parametrize("format", WRITERS)
def test_a_creature_gives_the_same_army_in_any_format_order_or_punctuation(imported, format):
    random = Random(format)
    creatures = [Creature(random, n) for n in range(200 if format == "stat blocks" else 25)]
    files, report = imported(WRITERS[format](creatures), every=True)
    assert not report.skipped
    for creature, army in zip(creatures, files.values(), strict=True):
        expected = creature.army()
        assert {field: army.get(field) for field in expected} == expected


def places_in(node):
    keys = range(len(node)) if isinstance(node, list) else node if isinstance(node, dict) else ()
    return [place for key in keys for place in [(node, key), *places_in(node[key])]]


def damaged(text, random):
    if text[0] in "[{" and random.random() < 0.7:
        document = json.loads(text)
        node, key = random.choice(places_in(document))
        node[key] = random.choice(ODD_VALUES)
        return json.dumps(document)
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(text) + 1)
        text = (
            text[:start] + random.choice(ODD_TEXTS) + text[start + random.choice([0, 1, 9, 60]) :]
        )
    return text


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_damaged_file_is_read_or_refused_and_a_refusal_writes_nothing(imported, path):
    random = Random(path.name)
    for _ in range(12):
        written = {}
        with suppress(WarcodexError):
            written, _ = imported(damaged(path.read_text("utf-8"), random), every=True)
        assert {file.stem for file in Path().glob("out/*")} == set(written)
        for file in Path().glob("out/*"):
            file.unlink()

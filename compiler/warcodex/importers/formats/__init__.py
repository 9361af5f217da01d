"""Tells the formats of creature files apart by what they hold, never by the file's name."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from warcodex.diagnostics import Span, fault, quoted
from warcodex.importers.creature import Creature
from warcodex.importers.formats import (
    bits,
    critterdb,
    fantasy_statblocks,
    fight_club,
    fivetools,
    foundry,
    improved_initiative,
    open5e_v1,
    open5e_v2,
    roll20,
    stat_block,
    stat_block_lines,
    tetra_cube,
)
from warcodex.importers.formats.data import Data

# Where an API's page, a bestiary and an exported adventure keep their creatures.
_LISTS = ("results", "monster", "monsters", "creatures", "actors", "character")


@dataclass(frozen=True)
class Candidate:
    """A creature that is not read until it is wanted, so that one bad record spoils no other."""

    name: str
    format: str
    read: Callable[[], Creature]
    # The book that it is from, or its place in the file.
    origin: str


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*([{\["\]]|[\d\s,]+\]\s*$))', text))


def parse_json(text: str, file: str) -> Data:
    try:
        return Data(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        span = Span(file, error.lineno, error.colno, 1, tuple(text.split("\n")))
        help = "Mend it, or export it again. JSON has no comments, and no comma after a last item."
        raise fault("wrong-shape", f"This is not valid JSON: {error.msg}.", span, help) from None
    except (ValueError, RecursionError):
        message = "This JSON is nested too deep, or has a number that is too long."
        raise fault("limit", message, Span(file)) from None


def in_json(document: Data) -> list[Candidate]:
    records = [Data(record.value) for record in _records(document)]
    readers: list[tuple[str, Callable[[Data], bool], Callable[[Data], Creature]]] = [
        ("Foundry dnd5e", foundry.recognises, foundry.read),
        ("5e-bits", bits.recognises, bits.read),
        ("Open5e v2", open5e_v2.recognises, open5e_v2.read),
        ("Open5e v1", open5e_v1.recognises, open5e_v1.read),
        ("5etools", fivetools.recognises, partial(fivetools.read, bestiary=records)),
        ("Tetra-cube", tetra_cube.recognises, tetra_cube.read),
        ("Improved Initiative", improved_initiative.recognises, improved_initiative.read),
        ("CritterDB", critterdb.recognises, critterdb.read),
        ("Roll20", roll20.recognises, roll20.read),
        ("Fantasy Statblocks", fantasy_statblocks.recognises, fantasy_statblocks.read),
    ]

    def reader(record: Data) -> tuple[str, Callable[[Data], Creature]] | None:
        return next(((name, read) for name, knows, read in readers if knows(record)), None)

    # A damaged record goes to the reader of its neighbours, which can say what it lacks.
    if not (usual := next(filter(None, map(reader, records)), None)):
        return []
    candidates = []
    for number, record in enumerate(records, 1):
        format, read = reader(record) or usual
        book = (
            record["document__slug"]
            or record["document.key"]
            or record["source"]
            or record["Source"]
        )
        name = record["name"].text or record["Name"].text
        origin = book.text or f"record {number}"
        candidates.append(Candidate(name, format, partial(read, record), origin))
    return candidates


def in_xml(text: str, file: str) -> list[Candidate]:
    return [
        Candidate(
            fight_club.words(monster, "name"),
            "Fight Club",
            partial(fight_club.read, monster),
            f"record {number}",
        )
        for number, monster in enumerate(fight_club.find(text, file), 1)
    ]


def in_text(text: str) -> list[Candidate]:
    return [
        Candidate(
            name, "Fantasy Statblocks", partial(fantasy_statblocks.read_yaml, block), f"line {line}"
        )
        for name, line, block in fantasy_statblocks.find(text)
    ] or [
        Candidate(name, "stat block", partial(stat_block.read, lines), f"line {line}")
        for name, line, lines in stat_block_lines.find(text)
    ]


def describe(document: Data) -> str:
    """What some JSON is, when it holds no creature."""
    records = _records(document)
    if not records:
        return "JSON with an empty list"
    first = records[0]
    if "system" in first and first["type"].text:
        kind = "actor" if "prototypeToken" in first or "items" in first else "item"
        return f"a Foundry {kind} of the type {quoted(first['type'].text)}, not a dnd5e NPC"
    if "abilities" in first["data"]:
        return "an actor from Foundry 9 or earlier. Open it in a later Foundry, and export it again"
    if "school" in first:
        return "JSON of spells"
    if "url" in first and "name" in first and len(first.fields) <= 4:
        return "an index of names, with no stat blocks"
    keys = ", ".join(map(quoted, list(first.fields)[:5]))
    return f"JSON with the keys {keys}, and no creature" if keys else "JSON with no creature"


def _records(document: Data) -> list[Data]:
    # Improved Initiative exports each creature under a key of its own, at first as JSON in a text.
    if exported := [
        it for key, it in document.fields.items() if re.search(r"(^|\.)Creatures\.", key)
    ]:
        return [_unpacked(record) for record in exported]
    records = next((document[key] for key in _LISTS if key in document), document)
    return [record["fields"] if "model" in record else record for record in records]


def _unpacked(record: object) -> Data:
    try:
        return Data(json.loads(record) if isinstance(record, str) else record)
    except (ValueError, RecursionError):
        return Data({})

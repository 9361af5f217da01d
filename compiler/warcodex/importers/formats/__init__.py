"""Tells the formats of creature files apart by what they hold, never by the file's name."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from warcodex.diagnostics import Span, fault, quoted
from warcodex.importers.creature import Creature
from warcodex.importers.formats import bits, fivetools, foundry, open5e_v1, open5e_v2, stat_blocks
from warcodex.importers.formats.data import Data

# Where an API's page, a bestiary and an exported adventure keep their creatures.
_LISTS = ("results", "monster", "monsters", "actors")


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
    ]

    def reader(record: Data) -> tuple[str, Callable[[Data], Creature]] | None:
        return next(((name, read) for name, knows, read in readers if knows(record)), None)

    # A damaged record goes to the reader of its neighbours, which can say what it lacks.
    if not (usual := next(filter(None, map(reader, records)), None)):
        return []
    candidates = []
    for number, record in enumerate(records, 1):
        format, read = reader(record) or usual
        book = record["document__slug"] or record["document.key"] or record["source"]
        origin = book.text or f"record {number}"
        candidates.append(Candidate(record["name"].text, format, partial(read, record), origin))
    return candidates


def in_text(text: str) -> list[Candidate]:
    return [
        Candidate(name, "stat block", partial(stat_blocks.read, lines), f"line {line}")
        for name, line, lines in stat_blocks.find(text)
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
    if "formula" in document and "results" in document:
        return "a Foundry roll table"
    if "school" in first:
        return "JSON of spells"
    if "url" in first and "name" in first and len(first.fields) <= 4:
        return "an index of names, with no stat blocks"
    keys = ", ".join(map(quoted, list(first.fields)[:5]))
    return f"JSON with the keys {keys}, and no creature" if keys else "JSON with no creature"


def _records(document: Data) -> list[Data]:
    records = next((document[key] for key in _LISTS if key in document), document)
    return [record["fields"] if "model" in record else record for record in records]

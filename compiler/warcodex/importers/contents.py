"""Finds out what a file holds. If that is nothing to import, it says what it is."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import TypeAlias

from warcodex.diagnostics import SourceError, Span, fault, quoted
from warcodex.importers import formats, grids, tables
from warcodex.importers.roster import Roster
from warcodex.source.reader import decode

Contents: TypeAlias = list[formats.Candidate] | list[Roster] | tables.Table

_WANTED = (
    "`import` wants creatures (JSON from 5e-bits, Open5e, Foundry dnd5e or 5etools, or stat blocks "
    "as text), a roster (CSV, TSV or xlsx, with headings such as Name, HP and AC), "
    "or a random table."
)
_PASTE = "Paste its text into a plain text file."
_SAVE = "Save it as .xlsx or CSV."
_SIGNATURES = [
    (rb"%PDF", "a PDF", _PASTE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP", "a picture", ""),
    (rb"\xd0\xcf\x11\xe0", "an old or password-protected Excel or Word file", _SAVE),
    (rb"\{\\rtf", "rich text (RTF)", _PASTE),
    (rb"PK.{28}mimetype.*?opendocument\.spreadsheet", "an OpenDocument spreadsheet", _SAVE),
    (rb"PK\x03\x04.*?(word/document|opendocument\.text)", "a word processor's document", _PASTE),
    (rb"PK\x03\x04", "a zip archive", "Unpack it first."),
    (rb"(?i)\s*<(!doctype html|html)", "a web page", _PASTE),
    (rb"\s*<\?xml", "XML", ""),
]


def read_contents(file: str, data: bytes, fields: Sequence[str]) -> Contents:
    """`fields` are those of an army, by which a roster's headings are known."""
    suffix = PurePath(file).suffix.lower()
    if data.startswith(b"PK") and b"xl/workbook" in data:
        sheets = grids.read_workbook(data, file)
        if rosters := [roster for sheet in sheets if (roster := Roster(sheet, fields)).match_score]:
            return rosters
        return _table(sheets, file, "a workbook")
    for signature, kind, help in _SIGNATURES:
        if re.match(signature, data, re.S):
            raise _wrong_kind(file, kind, help)

    # What is copied from a chat comes with a code fence around it.
    text = re.sub(r"(?m)^```\w*(?=\s*$)", "", decode(data))
    if not text.strip():
        raise fault("empty", "This file is empty.", Span(file), _WANTED)
    if re.search("[\x00-\x08\x0e-\x19]", text):
        raise _wrong_kind(file, "a binary file")
    if suffix in (".yaml", ".yml") and re.search("^(extends|system|id):", text, re.M):
        raise _wrong_kind(file, "already a warcodex source", "Give it to `warcodex build`.")
    if formats.is_json(text) or (suffix == ".json" and text.strip()[0] in "{[/"):
        document = formats.parse_json(text, file)
        if candidates := formats.in_json(document):
            return candidates
        raise _wrong_kind(file, formats.describe(document))
    if candidates := formats.in_text(text):
        return candidates
    splits = list(grids.split_each_way(text, file))
    roster = max((Roster(grid, fields) for grid in [[], *splits]), key=lambda r: r.match_score)
    if roster.match_score:
        return [roster]
    lines = tables.pasted_lines(text, file)
    # In pasted text a comma is only a comma.
    if suffix not in (".csv", ".tsv") and tables.match_score(lines):
        return tables.read_table(lines)
    splits.sort(key=lambda grid: -sum(len(row) > 1 for row in grid))
    return _table([*splits, lines], file, "text")


def _table(candidates: list[grids.Grid], file: str, kind: str) -> tables.Table:
    best = max(map(tables.rolls_first, candidates), key=tables.match_score, default=[])
    if tables.match_score(best):
        return tables.read_table(best)
    first = next((", ".join(c.text for c in grid[0] if c.text) for grid in candidates if grid), "")
    start = f" that starts {quoted(first)}," if first else ""
    raise _wrong_kind(file, f"{kind}{start} with no stat block, roster or table")


def _wrong_kind(file: str, kind: str, help: str = "") -> SourceError:
    return fault("wrong-shape", f"This is {kind}.", Span(file), f"{help} {_WANTED}".strip())

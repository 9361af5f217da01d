"""Finds out what a file holds. If that is nothing to import, it says what it is."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import TypeAlias

from warcodex import limits
from warcodex.diagnostics import SourceError, Span, fault, quoted
from warcodex.importers import formats, grids, tables, vtt_tables
from warcodex.importers.roster import Roster, rosters_in
from warcodex.source.text import read_text

Contents: TypeAlias = list[formats.Candidate] | list[Roster] | list[tables.Table]

_WANTED = (
    "`import` wants creatures (stat blocks as text, or an export from a VTT, a bestiary or a "
    "monster maker), a roster (CSV, TSV or xlsx, with headings such as Name, HP and AC), "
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
]


def read_contents(file: str, data: bytes, fields: Sequence[str], warnings: list[str]) -> Contents:
    """`fields` are an army's, by which a roster is known. What is left out adds to `warnings`."""
    suffix = PurePath(file).suffix.lower()
    if data.startswith(b"PK") and b"xl/workbook" in data:
        return _in_workbook(grids.read_workbook(data, file), file, fields, warnings)
    for signature, kind, help in _SIGNATURES:
        if re.match(signature, data, re.S):
            raise _wrong_kind(file, kind, help)

    written = read_text(data, file)
    # What is copied from a chat comes with a code fence around it.
    text = re.sub(r"(?m)^```\w*(?=\s*$)", "", written)
    if not text.strip():
        raise fault("empty", "This file is empty.", Span(file), _WANTED)
    if re.search("[\x00-\x08\x0e-\x19]", text):
        raise _wrong_kind(file, "a binary file")
    if re.search("^type: npc", text, re.M) and re.search("^system:", text, re.M):
        raise _wrong_kind(file, "a Foundry actor as YAML", "Use Export Data in Foundry, for JSON.")
    if re.match(r"\s*<(\?xml|compendium|monster|!DOCTYPE)", text):
        if candidates := formats.in_xml(text, file):
            return candidates
        raise _wrong_kind(file, "XML with no `<monster>` in it")
    if suffix in (".yaml", ".yml") and re.search("^(extends|system|id):", text, re.M):
        raise _wrong_kind(file, "already a warcodex source", "Give it to `warcodex build`.")
    if formats.is_json(text) or (suffix == ".json" and text.strip()[0] in "{[/"):
        document = formats.parse_json(text, file)
        if found := formats.in_json(document) or vtt_tables.in_foundry(document, file):
            return found
        raise _wrong_kind(file, formats.describe(document))
    if len(text) > limits.IMPORT_TEXT_LENGTH or len(text.splitlines()) > limits.IMPORT_LINES:
        most = f"{limits.IMPORT_TEXT_LENGTH:,} characters and {limits.IMPORT_LINES:,} lines"
        message = f"This is past the limit for a roster, a table or stat blocks: {most}."
        raise fault("limit", message, Span(file), "Split it into several files.")
    if found := vtt_tables.in_table_export(text, file) or formats.in_text(written):
        return found
    splits = list(grids.split_each_way(text, file))
    for grid in sorted(splits, key=lambda grid: -sum(map(len, grid[:50]))):
        if rosters := rosters_in(grid, fields):
            grids.check_size(grid, file)
            return rosters
    lines = tables.pasted_lines(text, file)
    # In pasted text a comma is only a comma.
    if suffix not in (".csv", ".tsv") and tables.match_score(lines):
        return [tables.read_table(lines)]
    splits.sort(key=lambda grid: -sum(len(row) > 1 for row in grid))
    return [_table([*splits, lines], file, "text")]


def _in_workbook(
    sheets: dict[str, grids.Grid], file: str, fields: Sequence[str], warnings: list[str]
) -> Contents:
    rosters = {title: rosters_in(grid, fields) for title, grid in sheets.items()}
    contents: Contents = [roster for found in rosters.values() for roster in found]
    read = [title for title in sheets if rosters[title]]
    why = "has no row of headings such as Name, HP and AC"
    if not read:
        contents = [table := _table(list(sheets.values()), file, "a workbook")]
        read = [t for t, grid in sheets.items() if grid and grid[0][0].span.file == table.span.file]
        why = "is not the one with the table"
    unread = [title for title, grid in sheets.items() if grid and title not in read]
    warnings += [f"The sheet {quoted(title)} {why}, so it is left out." for title in unread]
    return contents


def _table(candidates: list[grids.Grid], file: str, kind: str) -> tables.Table:
    best = max(map(tables.rolls_first, candidates), key=tables.match_score, default=[])
    if tables.match_score(best):
        grids.check_size(best, file)
        return tables.read_table(best)
    first = next((", ".join(c.text for c in grid[0] if c.text) for grid in candidates if grid), "")
    start = f" that starts {quoted(first)}," if first else ""
    raise _wrong_kind(file, f"{kind}{start} with no stat block, roster or table")


def _wrong_kind(file: str, kind: str, help: str = "") -> SourceError:
    return fault("wrong-shape", f"This is {kind}.", Span(file), f"{help} {_WANTED}".strip())

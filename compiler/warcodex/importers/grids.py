"""Spreadsheets as rows of cells, each with its place."""

import csv
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from io import BytesIO
from itertools import islice
from typing import TypeAlias
from zipfile import ZipFile

from warcodex import limits
from warcodex.diagnostics import SourceError, Span, fault
from warcodex.source.nodes import Scalar

Row: TypeAlias = list[Scalar]
Grid: TypeAlias = list[Row]


def split_each_way(text: str, file: str) -> Iterator[Grid]:
    """The text cut at each separator in turn. Only what the cells hold can tell which is right."""
    lines = text.splitlines()
    for separator in (separator for separator in "\t;,|" if separator in text):
        try:
            yield list(islice(_split(tuple(lines), separator, file), limits.SHEET_ROWS + 1))
        except csv.Error:
            continue


def _split(lines: tuple[str, ...], separator: str, file: str) -> Iterator[Row]:
    # A Markdown table has no quoting, so there a quotation mark is text.
    quote = "\0" if separator == "|" else '"'
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, quotechar=quote, skipinitialspace=True)
    line = 0
    for cells in reader:
        row = _row(
            [cell.strip() for cell in cells[: limits.SHEET_COLUMNS + 1]], file, line + 1, lines
        )
        line = reader.line_num
        if any(cell.text.strip("-:") for cell in row):
            yield row


def rejoined(left: Scalar, right: Scalar) -> Scalar | None:
    """Two cells as one, if their line has them as a number such as `1,500`."""
    text, span = f"{left.text},{right.text}", left.span
    is_number = re.fullmatch(r"[1-9]\d{0,2},\d{3}", text)
    if is_number and span.lines[span.line - 1].startswith(text, span.column - 1):
        return replace(left, text=text, span=replace(span, length=len(text)))
    return None


def check_size(grid: Grid, file: str) -> None:
    """A grid is read to one row and one column past the limits, so that this can tell."""
    is_wide = any(cell.text for row in grid for cell in row[limits.SHEET_COLUMNS :])
    if is_wide or len(grid) > limits.SHEET_ROWS:
        raise _too_large(file)


def _too_large(file: str) -> SourceError:
    most = f"{limits.SHEET_ROWS:,} rows and {limits.SHEET_COLUMNS} columns"
    return fault("limit", f"This is past the limit of {most}.", Span(file), "Split it.")


def read_workbook(data: bytes, file: str) -> dict[str, Grid]:
    """The grid of each sheet that is not hidden, by its title."""
    from openpyxl import load_workbook

    def sheets(data_only: bool) -> dict[str, list[tuple[object, ...]]]:
        book = load_workbook(BytesIO(data), read_only=True, data_only=data_only)
        found, rows_left = {}, limits.SHEET_ROWS
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            # Some programs write a wrong size, and what lay outside it would be lost.
            sheet.reset_dimensions()
            found[sheet.title] = rows = list[tuple[object, ...]]()
            for row in sheet.iter_rows(values_only=True):
                if any(cell is not None for cell in row):
                    rows_left -= 1
                if rows_left < 0 or any(cell is not None for cell in row[limits.SHEET_COLUMNS :]):
                    raise _too_large(file)
                rows.append(row[: limits.SHEET_COLUMNS])
        return found

    try:
        parts = ZipFile(BytesIO(data)).infolist()
        if sum(p.file_size for p in parts if p.filename.endswith(".xml")) > limits.WORKBOOK_BYTES:
            message = (
                f"This workbook's cells are past the limit of {limits.WORKBOOK_BYTES:,} bytes."
            )
            raise fault("limit", message, Span(file), "Save the sheet that you want on its own.")
        # openpyxl warns of styles and extensions that it drops, none of which we read.
        with warnings.catch_warnings(action="ignore"):
            values, formulas = sheets(data_only=True), sheets(data_only=False)
    except SourceError:
        raise
    except Exception:
        # A damaged workbook can raise anything from its zip, its XML or its cells.
        help = "Open it and save it again, as .xlsx or as CSV."
        raise fault("unreadable", "This workbook is damaged.", Span(file), help) from None

    grids = {}
    for title, rows in values.items():
        texts = [list(map(_text, *pair)) for pair in zip(rows, formulas[title], strict=True)]
        lines = tuple(" | ".join(cells).rstrip(" |") for cells in texts)
        name = file if len(values) == 1 else f"{file} ({title})"
        # Unlike a line of CSV, a row has all its cells, even if the last are not stored.
        width = max(map(len, texts), default=0) + 1
        grids[title] = [
            _row([*cells, *[""] * (width - len(cells))], name, number, lines)
            for number, cells in enumerate(texts, 1)
            if any(cells)
        ]
    return grids


def _text(value: object, formula: object) -> str:
    # A formula that was never worked out is shown as it is, so that it cannot pass for a blank.
    value = formula if value is None else value
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else re.sub(r"[^\S\n]", " ", str(value)).strip()


def _row(cells: list[str], file: str, line: int, lines: tuple[str, ...]) -> Row:
    row, column = [], 0
    for cell in cells:
        column = max(column, lines[line - 1].find(cell, column))
        row.append(Scalar(cell, Span(file, line, column + 1, len(cell), lines), '"'))
        column += len(cell)
    return row

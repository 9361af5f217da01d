"""Spreadsheets as rows of cells, each with its place."""

import csv
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from io import BytesIO
from typing import TypeAlias

from warcodex.diagnostics import Span, fault
from warcodex.source.nodes import Scalar

Row: TypeAlias = list[Scalar]
Grid: TypeAlias = list[Row]

_MOST_ROWS = 20_000
_MOST_COLUMNS = 200


def split_each_way(text: str, file: str) -> Iterator[Grid]:
    """The text cut at each separator in turn. Only what the cells hold can tell which is right."""
    lines = text.splitlines()
    for separator in (separator for separator in "\t;,|" if separator in text):
        try:
            yield list(_split(tuple(lines), separator, file))
        except csv.Error:
            continue


def _split(lines: tuple[str, ...], separator: str, file: str) -> Iterator[Row]:
    # A Markdown table has no quoting, so there a quotation mark is text.
    quote = "\0" if separator == "|" else '"'
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, quotechar=quote, skipinitialspace=True)
    line = 0
    for cells in reader:
        row = _row([cell.strip() for cell in cells], file, line + 1, lines)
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


def read_workbook(data: bytes, file: str) -> list[Grid]:
    """A grid for each sheet that is not hidden."""
    from openpyxl import load_workbook

    def sheets(data_only: bool) -> dict[str, list[tuple[object, ...]]]:
        book = load_workbook(BytesIO(data), read_only=True, data_only=data_only)
        return {
            sheet.title: list(sheet.iter_rows(1, _MOST_ROWS, 1, _MOST_COLUMNS, values_only=True))
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        }

    try:
        # openpyxl warns of styles and extensions that it drops, none of which we read.
        with warnings.catch_warnings(action="ignore"):
            values, formulas = sheets(data_only=True), sheets(data_only=False)
    except Exception:
        # A damaged workbook can raise anything from its zip, its XML or its cells.
        help = "Open it and save it again, as .xlsx or as CSV."
        raise fault("unreadable", "This workbook is damaged.", Span(file), help) from None

    grids = []
    for title, rows in values.items():
        texts = [list(map(_text, *pair)) for pair in zip(rows, formulas[title], strict=True)]
        if len(texts) == _MOST_ROWS and any(texts[-1]):
            raise fault("limit", f"A sheet can have fewer than {_MOST_ROWS:,} rows.", Span(file))
        lines = tuple(" | ".join(cells).rstrip(" |") for cells in texts)
        name = file if len(values) == 1 else f"{file} ({title})"
        grids.append(
            [_row(cells, name, n, lines) for n, cells in enumerate(texts, 1) if any(cells)]
        )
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

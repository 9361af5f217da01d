"""Random tables from a VTT: Foundry's roll tables, and the scripts of Roll20's TableExport."""

import re

from warcodex import limits
from warcodex.diagnostics import Span, fault, quoted
from warcodex.importers.creature import Unusable
from warcodex.importers.formats.data import Data
from warcodex.importers.formats.foundry_text import description
from warcodex.importers.tables import Result, Table, dice_in
from warcodex.source.scalars import number_in

_COMMAND = re.compile(r"\s*!import-table(-item)?\s+--(.*)")


def in_foundry(document: Data, file: str) -> list[Table]:
    records = [it for it in document if "range" in it["results"].first]
    try:
        return [_foundry_table(record, Span(file)) for record in records]
    except Unusable as reason:
        raise fault("wrong-type", f"This roll table is damaged: {reason}.", Span(file)) from None


def _foundry_table(record: Data, span: Span) -> Table:
    formula = record["formula"].text
    if re.fullmatch(r"1?d6\*10\+1?d6|10\*1?d6\+1?d6", re.sub(r"[ ()]", "", formula)):
        formula = "d66"
    table = Table(
        span, record["name"].text, [_words(record["description"])], dice_in(formula) or ""
    )
    if formula and not table.dice:
        table.odd_dice = formula
    for result in record["results"]:
        ends = [end.number for end in result["range"]]
        if len(ends) != 2 or ends[0] is None or ends[1] is None:
            raise Unusable("a result has no range")
        # The words are in `text` up to Foundry 12.
        cells = [words for key in ("name", "text", "description") if (words := _words(result[key]))]
        table.results.append(Result(span, ends[0], ends[1], "", list(dict.fromkeys(cells))))
    table.results.sort(key=lambda result: result.low)
    return table


def _words(html: Data) -> str:
    return description(html.text, {}, {})


def in_table_export(text: str, file: str) -> list[Table]:
    """The die has as many sides as the weights add up to."""
    tables: dict[str, Table] = {}
    lines = tuple(text.splitlines())
    for number, line in enumerate(lines, 1):
        if not (command := _COMMAND.match(line)):
            continue
        span = Span(file, number, 1, len(line), lines)
        name, label, weight, *_ = *map(_unescaped, re.split(r"\s+--", command[2])), "", ""
        table = tables.setdefault(name, Table(span, name))
        faces = number_in(weight or "1")
        if command[1] and (faces is None or not 0 <= faces <= limits.DIE_SIDES):
            message = (
                f"A weight is a whole number up to {limits.DIE_SIDES:,}, not {quoted(weight)}."
            )
            raise fault("wrong-type", message, span)
        if command[1] and faces:
            last = table.results[-1].high if table.results else 0
            table.results.append(Result(span, last + 1, last + faces, "", [label]))
            table.dice = f"d{last + faces}"
    if empty := next((table for table in tables.values() if not table.results), None):
        raise fault("empty", "This table has no items.", empty.span)
    return list(tables.values())


def _unescaped(text: str) -> str:
    """`<%%91%%>` is the character with that code."""
    return re.sub(r"<%%(\d{1,5})%%>", lambda code: chr(int(code[1])), text.strip())

"""Makes records: of named values, and of unlike rows that are to share one list or pool."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.system import Field

Columns: TypeAlias = Mapping[str, Field | t.Member]


def new_record(members: Mapping[str, f.Formula]) -> f.NewRecord:
    type_ = t.Record(tuple(t.Member(name, value.type) for name, value in members.items()))
    return f.NewRecord(type_, tuple(members.items()))


def as_records(
    lists: Sequence[f.Formula], charts: Sequence[Columns], variable: str
) -> tuple[f.Formula, ...]:
    """Lists of rows, each of its own chart, as lists of one type of record.

    A column that a chart lacks is blank there. One whose type they disagree on is left out.
    """
    types: dict[str, t.Type | None] = {}
    for columns in charts:
        for name, column in columns.items():
            so_far = types.get(name, column.type)
            types[name] = so_far and t.common(so_far, column.type)

    def converted(rows: f.Formula, columns: Columns) -> f.Formula:
        assert isinstance(rows.type, t.ListOf)
        row = f.Variable(rows.type.item, variable)
        cells = {
            name: f.Get(columns[name].type, row, name) if name in columns else _blank(type_)
            for name, type_ in types.items()
            if type_
        }
        record = new_record(cells)
        return f.Each(replace(rows.type, item=record.type), f.Loop(variable, rows), record)

    return tuple(map(converted, lists, charts))


def _blank(type_: t.Type) -> f.Formula:
    match type_:
        case t.Number():
            return f.Constant(type_, 0)
        case t.Truth():
            return f.Constant(type_, False)
        case t.ListOf():
            return f.Apply(type_, "list", ())
    return f.Constant(t.Text(("",)), "")

"""What a host needs besides the rules: an action's inputs, and a system's charts and units."""

from collections.abc import Iterator

from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.campaign import Codex
from warcodex.model.system import Chart, Field, Procedure, UnitKind
from warcodex.model.values import Row, Unit, Value
from warcodex.targets.javascript import syntax as js
from warcodex.targets.javascript.procedures import Emitter, binding, shown_to


def action_js(emitter: Emitter, procedure: Procedure) -> str:
    """An expression for what `Runtime.resolve` runs. It needs the emitter's declarations."""
    return js.record(
        {
            "title": js.literal(procedure.title),
            "about": js.literal(procedure.about),
            "rule": emitter.need(procedure.name),
            "inputs": js.array(_field(emitter, field) for field in procedure.inputs),
        }
    )


def system_js(codex: Codex) -> str:
    """An expression for a system: its data, with none of the rules that a GM runs."""
    system, emitter = codex.system, Emitter(codex.system)
    charts = js.record({name: _chart(chart) for name, chart in system.charts.items()})
    options = js.record({name: _value(codex, it.value) for name, it in system.options.items()})
    kinds = js.record({name: _kind(emitter, kind) for name, kind in system.kinds.items()})
    units = js.array(entry for unit in codex.units for entry in _unit_entries(codex, unit))
    names = {"id": js.literal(system.id), "name": js.literal(system.name)}
    whole = js.record(names | {part: part for part in ("charts", "options", "kinds", "units")})
    statements = [
        emitter.declarations("Runtime.builtins"),
        f"const charts = {charts};",
        f"const options = {options};",
        f"const kinds = {kinds};",
        f"const units = {units};",
        f"return {whole};",
    ]
    return f"(() => {js.block(filter(None, statements))})()"


def _chart(chart: Chart) -> str:
    def row_js(row: Row) -> str:
        ends = {end: at for end, at in (("low", row.low), ("high", row.high)) if at is not None}
        return js.literal({"key": row.key, "label": row.label, **ends, "cells": row.cells})

    rows = js.array(map(row_js, chart.rows))
    return f"Runtime.chart({js.literal(chart.name)}, {js.literal(chart.title)}, {rows})"


def _kind(emitter: Emitter, kind: UnitKind) -> str:
    fields = js.array(_field(emitter, field) for field in kind.fields.values())
    return js.record(
        {"name": js.literal(kind.name), "title": js.literal(kind.title), "fields": fields}
    )


def _field(emitter: Emitter, field: Field) -> str:
    """runtime.js describes the members."""
    members = {"name": js.literal(field.name), "label": js.literal(field.label)}
    members |= {key: js.literal(value) for key, value in _type(t.item_type(field.type)).items()}
    if isinstance(field.type, t.ListOf):
        members["items"] = js.literal([field.lengths[0], field.lengths[-1]])
    limits = {"min": field.low, "max": field.high, "from": field.among, "default": field.default}
    members |= {key: _limit(emitter, formula) for key, formula in limits.items() if formula}
    members |= shown_to(field.secrecy)
    notes = {
        "role": field.role != "given" and field.role,
        "changes": field.changes,
        "about": field.about,
    }
    return js.record(members | {key: js.literal(note) for key, note in notes.items() if note})


def _type(type_: t.Type) -> dict[str, object]:
    match type_:
        case t.Number():
            return {"type": "int"}
        case t.Truth():
            return {"type": "bool"}
        case t.Text(choices):
            return {"type": "text", "choices": choices} if choices else {"type": "text"}
        case t.RowOf(chart):
            return {"type": "row", "of": chart}
        case t.UnitOf(kind):
            return {"type": "unit", "of": kind}
    return {"type": "other"}


def _limit(emitter: Emitter, formula: f.Formula) -> str:
    if isinstance(formula, f.Constant):
        return emitter.expression(formula)
    read = [binding(name) for name in sorted(f.names_read(formula))]
    return emitter.function(f"run, {js.listed('{ ', read, ' }')}" if read else "run", formula)


def _unit_entries(codex: Codex, unit: Unit) -> Iterator[str]:
    """A unit, and then each unit inside it, whose id is the path that leads there."""
    ids = {unit: unit.id}
    waiting = [unit]

    def data(value: Value, path: str) -> object:
        match value:
            case Unit():
                if value not in ids:
                    ids[value] = path
                    waiting.append(value)
                return {"$unit": ids[value]}
            case Row():
                return {"$row": [_chart_of(codex, value), value.key]}
            case tuple():
                return [data(item, f"{path}/{place}") for place, item in enumerate(value, 1)]
            case dict():
                return {name: data(member, f"{path}/{name}") for name, member in value.items()}
        return value

    for each in waiting:
        fields = data(each.fields, ids[each])
        yield js.literal({"id": ids[each], "kind": each.kind, "fields": fields})


def _value(codex: Codex, value: Value) -> str:
    match value:
        case Row():
            return f"charts.{_chart_of(codex, value)}.row({js.literal(value.key)})"
        case tuple():
            return js.array(_value(codex, item) for item in value)
    return js.literal(value)


def _chart_of(codex: Codex, row: Row) -> str:
    return next(name for name, chart in codex.system.charts.items() if row in chart.rows)

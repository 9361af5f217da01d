"""What a host needs besides the rules: an action's inputs, and a system's charts and units."""

from collections.abc import Iterator, Mapping

from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.campaign import Encounter, Ruleset
from warcodex.model.system import Battle, Chart, Field, Procedure, System, UnitKind
from warcodex.model.values import Row, Unit, Value, keys_within, paths_within
from warcodex.resolver.inputs import default
from warcodex.targets.javascript import syntax as js
from warcodex.targets.javascript.formulas import Precedence
from warcodex.targets.javascript.procedures import Emitter, binding, shown_to


def action_js(emitter: Emitter, procedure: Procedure) -> str:
    """An expression for what the engine's `runAction` runs. It needs the emitter's declarations."""
    members = {
        "name": js.literal(procedure.name),
        "title": js.literal(procedure.title),
        "about": js.literal(procedure.about),
        "rule": emitter.need(procedure.name),
        "inputs": js.array(_field(emitter, field) for field in procedure.inputs),
    }
    if procedure.in_play:
        members["inPlay"] = formula_js(emitter, procedure.in_play)
    if any(labels := [step.in_play for step in procedure.steps]):
        members["stepsInPlay"] = js.array(
            formula_js(emitter, it) if it else "null" for it in labels
        )
    return js.record(members)


def system_js(
    ruleset: Ruleset,
    *,
    procedures: bool = False,
    battles: bool = False,
    display: bool = False,
    previews: bool = False,
) -> str:
    """An expression for a system: its data, and perhaps the rules that a GM runs.

    `display` is for a host that draws the widgets of a battle, and `previews` for one that gives
    chances and asks for real dice.
    """
    system, emitter = ruleset.system, Emitter(ruleset.system)
    charts = js.record({name: _chart(chart) for name, chart in system.charts.items()})
    options = js.record({name: _value(system, it.value) for name, it in system.options.items()})
    kinds = js.record({name: _kind(emitter, kind) for name, kind in system.kinds.items()})
    units = js.array(entry for unit in ruleset.units for entry in _unit_entries(ruleset, unit))
    # With its runtime, `verify` can run its rules from outside.
    names = {"id": js.literal(system.id), "name": js.literal(system.name), "runtime": "Runtime"}
    parts = {part: part for part in ("charts", "options", "kinds", "units")}
    parts["formerIds"] = js.literal(_former_ids(ruleset))
    played = {
        "procedures": js.array(action_js(emitter, it) for it in system.macros if procedures),
        "battles": js.array(
            _battle(emitter, it, display) for it in system.battles.values() if battles
        ),
        "encounters": js.array(_encounter(system, it) for it in ruleset.encounters if battles),
    }
    if previews:
        played |= _previews(emitter)
    whole = js.record(names | parts | played | {"helpers": "rules" if emitter.called else "{}"})
    statements = [
        emitter.declarations("Runtime.builtins"),
        f"const charts = {charts};",
        f"const options = {options};",
        f"const kinds = {kinds};",
        f"const units = {units};",
        f"return {whole};",
    ]
    return f"(() => {js.block(filter(None, statements))})()"


def _previews(emitter: Emitter) -> dict[str, str]:
    procedures = emitter.system.procedures.values()
    chances = {
        it.name: js.array(emitter.methods(chance.cases, chance.test) for chance in it.chances)
        for it in procedures
        if it.chances
    }
    dice_for = emitter.methods(*(it.dice_for for it in procedures if it.dice_for))
    return {"diceFor": dice_for, "chances": js.record(chances)}


def _chart(chart: Chart) -> str:
    def row_js(row: Row) -> str:
        ends = {end: at for end, at in (("low", row.low), ("high", row.high)) if at is not None}
        return js.literal({"key": row.key, "label": row.label, **ends, "cells": row.cells})

    rows = js.array(map(row_js, chart.rows))
    return f"Runtime.chart({js.literal(chart.name)}, {js.literal(chart.title)}, {rows})"


def _kind(emitter: Emitter, kind: UnitKind) -> str:
    copies = {
        it.default.name: it.name
        for it in kind.fields.values()
        if isinstance(it.default, f.Variable) and not it.changes
    }
    fields = js.array(_field(emitter, it, copies.get(it.name, "")) for it in kind.fields.values())
    members = {"name": js.literal(kind.name), "title": js.literal(kind.title), "fields": fields}
    if token := kind.token:
        assumes = {name: _value(emitter.system, it) for name, it in token.assumes.items()}
        bar = {"bar": js.literal(token.bar), "full": js.literal(token.full)}
        members["token"] = js.record(bar | {"assumes": js.record(assumes)})
    return js.record(members)


def _battle(emitter: Emitter, battle: Battle, with_display: bool) -> str:
    """Its inputs and its state are those of the kind with the same name."""
    procedures = emitter.system.procedures
    actions = dict.fromkeys(name for names in battle.phases.values() for name in names)
    shown = {name: formula for name, formula in battle.outputs if t.is_showable(formula.type)}
    members = {
        "name": js.literal(battle.name),
        "about": js.literal(emitter.system.kinds[battle.name].about),
        "phases": js.record({name: js.literal(names) for name, names in battle.phases.items()}),
        "actions": js.array(action_js(emitter, procedures[name]) for name in actions),
        "isOpen": js.record({name: _is_open(emitter, procedures[name]) for name in actions}),
        "ends": formula_js(emitter, battle.ends),
        "outputs": js.array(
            js.array(formula_js(emitter, it) for it in (battle.output_labels[name], formula))
            for name, formula in shown.items()
        ),
        "winner": js.literal(list(shown).index("winner") if "winner" in shown else None),
        "reminder": formula_js(emitter, battle.reminders) if battle.reminders else '""',
        "eachRound": js.literal(battle.each_round),
        "instead": js.literal(dict(battle.instead)),
        "players": js.record({name: _takers(emitter, it) for name, it in battle.players.items()}),
        "setup": action_js(emitter, procedures[battle.setup]) if battle.setup else "null",
    }
    if with_display and battle.display:
        members["display"] = formula_js(emitter, battle.display)
    return js.record(members)


def _takers(emitter: Emitter, formulas: tuple[f.Formula, ...]) -> str:
    kinds = [_type(t.item_type(it.type))["of"] for it in formulas]
    takers = js.array(formula_js(emitter, it) for it in formulas)
    return js.record({"kinds": js.literal(kinds), "takers": takers})


def _is_open(emitter: Emitter, action: Procedure) -> str:
    """False if an action of a battle would be refused whatever else was entered."""
    tests = [
        emitter.expression(it.that, Precedence.AND)
        for it in action.requires
        if f.names_read(it.that) <= {"battle"}
    ]
    tests += [
        f"{emitter.expression(it.among, Precedence.ATOM)}.length > 0"
        for it in action.inputs
        if it.among
        and not it.default
        and f.names_read(it.among) <= {"battle"}
        and not _is_never_empty(it.among)
    ]
    return js.arrow("run, { battle }", " && ".join(tests)) if tests else "true"


def _is_never_empty(items: f.Formula) -> bool:
    """A list that has anything to work out is still tested, since that work may refuse."""
    match items:
        case f.Apply(function="list", arguments=arguments) if arguments:
            return all(isinstance(it, f.Constant | f.Variable | f.Get) for it in f.walk(arguments))
        case f.Constant(value=[_, *_]) | f.Rows():
            return True
    return False


def _field(emitter: Emitter, field: Field, copy: str = "") -> str:
    """`Field` in web/engine/types.d.ts describes the members."""
    members = {"name": js.literal(field.name), "label": js.literal(field.label)}
    members |= {key: js.literal(value) for key, value in _type(t.item_type(field.type)).items()}
    if isinstance(field.type, t.ListOf):
        members["items"] = js.literal([field.lengths[0], field.lengths[-1]])
    limits = {"min": field.low, "max": field.high, "from": field.among, "default": field.default}
    limits |= {"inPlay": field.in_play, "choiceLabel": field.choice_label}
    members |= {key: formula_js(emitter, formula) for key, formula in limits.items() if formula}
    members |= shown_to(field.secrecy)
    notes = {
        "role": field.role != "given" and field.role,
        "changes": field.changes,
        "startKeptIn": field.changes and field.role == "given" and copy,
        "quiet": field.quiet,
        "remember": field.remember,
        "distinct": field.distinct,
        "knownWords": list(field.known_words),
        "quietAtZero": field.quiet_at_zero,
        # It starts full and runs down.
        "isGauge": field.role == "state" and field.high and field.high == field.default,
        "isPool": isinstance(field.type, t.ListOf) and field.type.is_pool,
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


def formula_js(emitter: Emitter, formula: f.Formula) -> str:
    """An expression for what the engine's `evaluate` takes."""
    if isinstance(formula, f.Constant):
        return emitter.expression(formula)
    read = [binding(name) for name in sorted(f.names_read(formula))]
    return emitter.function(f"run, {js.listed('{ ', read, ' }')}" if read else "run", formula)


def _unit_entries(ruleset: Ruleset, unit: Unit) -> Iterator[str]:
    """A unit, and then each unit inside it, whose id is the path that leads there."""
    ids = keys_within(unit)
    for each, id in ids.items():
        # A shared unit is built in its own right.
        if each is unit or id.startswith(f"{unit.id}/"):
            fields = _data(ruleset.system, each.fields, ids)
            yield js.literal({"id": id, "kind": each.kind, "fields": fields})


def _former_ids(ruleset: Ruleset) -> dict[str, str]:
    """An older save knows a unit inside another by its place, and not by its name or its id."""
    former: dict[str, str] = {}
    for unit in ruleset.units:
        ids = keys_within(unit)
        former |= {path: ids[it] for it, path in paths_within(unit).items() if path != ids[it]}
    return former


def _encounter(system: System, encounter: Encounter) -> str:
    """What has its default is left out, to be worked out from the units as they are on the day."""
    keys, made = encounter.unit_keys(), {}
    for unit, key in keys.items():
        if "+" in key:
            fields = system.kinds[unit.kind].fields.values()
            usual = (
                it.name
                for it in fields
                if it.default and default(system, it, unit.fields) == unit[it.name]
            )
            written = unit.fields.keys() - (set(usual) - {"name"})
            made[key] = _data(system, {it: unit[it] for it in unit.fields if it in written}, keys)
    return js.literal(
        {
            "id": encounter.id,
            "battle": encounter.battle,
            "entries": _data(system, dict(encounter.entered), keys),
            "made": made,
            "built": [key for key in keys.values() if key not in made],
        }
    )


def _data(system: System, value: Value, keys: Mapping[Unit, str]) -> object:
    """A value as a save holds it."""
    match value:
        case Unit():
            return {"$unit": keys[value]}
        case Row():
            return {"$row": [_chart_of(system, value), value.key]}
        case tuple():
            return [_data(system, item, keys) for item in value]
        case dict():
            return {name: _data(system, member, keys) for name, member in value.items()}
    return value


def _value(system: System, value: Value) -> str:
    match value:
        case Row():
            return f"charts.{_chart_of(system, value)}.row({js.literal(value.key)})"
        case tuple():
            return js.array(_value(system, item) for item in value)
    return js.literal(value)


def _chart_of(system: System, row: Row) -> str:
    return next(name for name, chart in system.charts.items() if row in chart.rows)

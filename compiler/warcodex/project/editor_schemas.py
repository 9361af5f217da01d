"""JSON Schemas with which a text editor completes and checks source files."""

import json
from collections.abc import Iterable
from typing import Any

from warcodex.model import types as t
from warcodex.model.formula import Constant
from warcodex.model.system import Field, System, UnitKind
from warcodex.model.values import as_json
from warcodex.resolver.inputs import choices
from warcodex.source import bundled
from warcodex.source.schema import shipped_schema

ANY_SOURCE = "source.schema.json"

Schema = dict[str, Any]


def editor_schemas(systems: Iterable[System]) -> dict[str, bytes]:
    """A schema for each sort of file, by file name, and one that picks among them."""
    schemas = {f"{name}.schema.json": shipped_schema(name) for name in ("system", "campaign")}
    settings = schemas["campaign.schema.json"]["properties"]
    settings["include"]["items"]["examples"] = [*bundled.units(), *bundled.systems()]
    house_rules = settings["options"]["properties"] = {}
    cases = [{"if": {"anyOf": [_has("extends"), _has("procedures")]}, "then": _ref("system")}]
    for system in systems:
        options = [option.field for option in system.options.values()]
        house_rules[system.id] = _block(system, options, f"House rules for {system.name}.")
        for place, kind in enumerate(system.unit_kinds()):
            name = f"{system.id}-{kind.name}"
            schemas[f"{name}.schema.json"] = _unit(system, kind)
            keys = {"system": {"const": system.id}, "unit": {"const": kind.name}}
            test = {"properties": keys, "required": list(keys) if place else ["system"]}
            is_not_an_encounter = {} if "battle" in kind.fields else {"not": _has("battle")}
            cases.append({"if": test | is_not_an_encounter, "then": _ref(name)})
        for battle in system.battles:
            name = f"{system.id}-{battle}"
            schemas[f"{name}.schema.json"] = _encounter(system, system.kinds[battle])
            keys = {"system": {"const": system.id}, "battle": {"const": battle}}
            cases.append({"if": {"properties": keys, "required": list(keys)}, "then": _ref(name)})
    dialect = schemas["system.schema.json"]["$schema"]
    schemas[ANY_SOURCE] = {"description": "A unit, an encounter or a system.", "allOf": cases}
    return {
        name: json.dumps({"$schema": dialect, **schema}, indent=2).encode() + b"\n"
        for name, schema in schemas.items()
    }


def _has(key: str) -> Schema:
    return {"required": [key]}


def _ref(name: str) -> Schema:
    return {"$ref": f"{name}.schema.json"}


def _unit(system: System, kind: UnitKind) -> Schema:
    fields = [field for field in kind.fields.values() if field.role != "state"]
    schema = _block(system, fields, kind.about or kind.title)
    schema["properties"] |= shipped_schema("unit")["properties"]
    schema["required"] = ["system", *(field.name for field in fields if not field.default)]
    return schema


def _encounter(system: System, kind: UnitKind) -> Schema:
    schema = _unit(system, kind)
    schema["properties"]["battle"] = {"description": kind.about or kind.title, "const": kind.name}
    schema["patternProperties"] = {r"\.": {"description": "A change to one field of a unit."}}
    schema["required"] = [name for name in schema["required"] if name != "name"]
    return schema


def _block(system: System, fields: list[Field], about: str) -> Schema:
    properties = {field.name: _field(system, field) for field in fields}
    return {
        "description": about,
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
    }


def _field(system: System, field: Field) -> Schema:
    schema = _item(system, field)
    if isinstance(field.type, t.ListOf):
        least, most = field.lengths[0], field.lengths[-1]
        schema = {"type": ["array", "string"], "items": schema, "minItems": least, "maxItems": most}
    about = field.about or f"{field.label}."
    if field.role == "derived":
        about += " Leave it out, and it is worked out for you."
    if isinstance(field.default, Constant):
        schema["default"] = as_json(field.default.value)
    return {"description": about, **schema}


def _item(system: System, field: Field) -> Schema:
    try:
        if (allowed := choices(system, field, {})) is not None:
            return {"enum": as_json(allowed)}
    except KeyError:
        # Its choices depend on other fields, which is more than a schema can say.
        return {}
    match t.item_type(field.type):
        case t.Number():
            # To an editor, `1,000` and `−1` are text.
            schema: Schema = {"type": ["integer", "string"], "pattern": "^[-+−]?[0-9][0-9, ]*$"}
            for key, bound in (("minimum", field.low), ("maximum", field.high)):
                if isinstance(bound, Constant):
                    schema[key] = bound.value
            return schema
        case t.Truth():
            return {"enum": [True, False, "yes", "no", "on", "off"]}
        case t.Text():
            return {"type": ["string", "number"]}
        case t.UnitOf():
            return {"type": ["string", "object"]}
    return {}

"""Judges a file's shape by its JSON Schema, and words the faults for a person."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from referencing import Registry

from warcodex.diagnostics import Faults, SourceError, fault, nearest, quoted, suggest
from warcodex.source.nodes import Block, Items, Node, plain
from warcodex.source.scalars import number_in, read_number, truth_in

FORMAT = 1

_SHAPES = {
    "object": "a block of `key: value` lines",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "boolean": "true or false",
}


def shipped_schema(name: str) -> dict[str, Any]:
    return dict(json.loads(files("warcodex.schemas").joinpath(f"{name}.schema.json").read_bytes()))


@cache
def _validator(name: str) -> Any:
    # Every scalar loads as text, so a number is text that reads as one.
    types = Draft202012Validator.TYPE_CHECKER.redefine_many(
        {
            "integer": lambda _, value: isinstance(value, str) and number_in(value) is not None,
            "boolean": lambda _, value: isinstance(value, str) and truth_in(value) is not None,
        }
    )
    validator = validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]
    # An empty registry, because the default one fetches references from the network.
    return validator(shipped_schema(name), registry=Registry())


def validate(document: Block, schema: str) -> None:
    if "format" in document and (version := read_number(document["format"])) != FORMAT:
        raise fault(
            "format",
            f"This file is in format {version}, and this warcodex reads format {FORMAT}.",
            document["format"].span,
            "Install a newer warcodex." if version > FORMAT else "Write `format: 1`.",
        )
    faults = Faults()
    for error in _validator(schema).iter_errors(plain(document)):
        for found in _explain(error, document):
            faults.add(found)
    faults.stop_if_any()


def _explain(error: ValidationError, document: Block) -> Iterator[SourceError]:
    node: Node = document
    place, subject = document.span, "This file"
    for part in error.absolute_path:
        if isinstance(node, Block):
            place, subject, node = node.keys[str(part)].span, quoted(str(part)), node[str(part)]
        elif isinstance(node, Items):
            node = node.items[int(part)]
            place, subject = node.span, "This entry"
    schema: Any = error.schema
    rule: Any = error.validator_value
    about = schema.get("description", "")
    text = str(error.instance)

    if isinstance(node, Block) and error.validator in ("additionalProperties", "required"):
        known = schema.get("properties", {})
        unknown = [key for key in node.values if key not in known]
        if error.validator == "additionalProperties":
            for key in unknown:
                message = f"{quoted(key)} is not a key that belongs here."
                yield fault("unknown-key", message, node.keys[key].span, suggest(key, known))
        else:
            # A misspelt key is one fault, not an unknown key and a missing one.
            is_closed = schema.get("additionalProperties") is False
            meant = [nearest(key, known) for key in unknown if is_closed]
            for key in rule:
                if key not in node and key not in meant:
                    help = known.get(key, {}).get("description", "")
                    yield fault("missing", f"{subject} needs `{key}`.", place.about(key), help)
    elif isinstance(node, Block) and isinstance(error.instance, str):
        yield fault("bad-name", f"{quoted(text)} cannot be a name.", node.keys[text].span, about)
    elif error.validator == "type":
        shapes = [rule] if isinstance(rule, str) else rule
        wanted = " or ".join(_SHAPES[shape] for shape in shapes)
        if rule == "array":
            about += " Write it in brackets, as in `[a, b]`."
        elif rule == "object" and isinstance(node, Items):
            about += " Write each as `name: value`, with no dash before it."
        yield fault("wrong-type", f"{subject} should be {wanted}.", place, about)
    elif error.validator == "enum":
        message = f"{subject} cannot be {quoted(text)}."
        yield fault("bad-value", message, node.span, suggest(text, rule))
    elif error.validator in ("minItems", "minProperties"):
        yield fault("missing", f"{subject} is empty.", place, about)
    else:
        yield fault("bad-value", f"{subject} cannot be {quoted(text)}.", node.span, about)

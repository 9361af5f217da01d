"""Checks fields: a procedure's inputs, a system's options, and what a unit is made of."""

import re
from collections.abc import Callable
from dataclasses import replace

from warcodex import limits
from warcodex.diagnostics import Faults, fault, quoted, suggest
from warcodex.language.formulas import check_pure, check_words, formula_at, label_at
from warcodex.language.scope import Binding, Definitions, Scope
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.system import Field
from warcodex.source.nodes import Block, Node, Scalar, as_block
from warcodex.source.scalars import (
    number_in,
    read_number,
    read_words,
    title_from,
    truth_at,
    words_at,
)

_PLAIN_TYPES: dict[str, t.Type] = {"int": t.NUMBER, "bool": t.TRUTH, "text": t.TEXT}
_USUAL_MOST = 20

FieldChecker = Callable[[Scope, Scalar, Node], Field]


def check_fields(
    scope: Scope, block: Block, check: FieldChecker, faults: Faults
) -> tuple[list[Field], Scope]:
    """Check each field with the ones above it in scope."""
    fields, scope = [], scope.expecting(block)
    for key, node in block.pairs():
        binding = None
        with faults.noting():
            scope.refuse_taken(key.text, key.span)
            fields.append(field := check(scope, key, node))
            binding = Binding(field.type, field.secrecy)
        scope = scope.bind(key.text, binding)
    return fields, scope


def check_given(scope: Scope, key: Scalar, node: Node) -> Field:
    spec = _with_named_type(scope.definitions, as_block(node, "type"))
    field = _described(scope, key, spec, None)
    if "default" not in spec:
        return field
    if field.type == t.TEXT:
        return replace(field, default=check_words(scope, spec["default"], field.secrecy))
    default = check_pure(scope, spec["default"], field.type)
    return replace(field, default=default.formula, secrecy=secrecy_at(spec, default.secrecy))


def check_derived(scope: Scope, key: Scalar, node: Node) -> Field:
    return replace(_worked_out(scope, key, as_block(node, "is"), "is"), role="derived")


def check_state(scope: Scope, key: Scalar, node: Node) -> Field:
    field = _worked_out(scope, key, as_block(node, "start"), "start")
    return replace(field, role="state", changes=True)


def secrecy_at(block: Block, otherwise: t.Secrecy) -> t.Secrecy:
    return t.Secrecy[block.scalar("show").text.upper()] if "show" in block else otherwise


def is_finite(field: Field) -> bool:
    return t.item_type(field.type) != t.NUMBER or bool(field.among or (field.low and field.high))


def _worked_out(scope: Scope, key: Scalar, spec: Block, formula_key: str) -> Field:
    spec = _with_named_type(scope.definitions, spec)
    if any(word in spec for word in ("type", "choices", "from")):
        field = _described(scope, key, spec, None)
        checked = check_pure(scope, spec[formula_key], field.type)
    else:
        checked = check_pure(scope, spec[formula_key])
        type_ = checked.formula.type
        if t.item_type(type_) == t.Nothing():
            help = "Add a `type`, such as `list of int`."
            raise fault("missing", f"`{key.text}` does not say what it will hold.", key.span, help)
        field = _described(scope, key, spec, t.TEXT if isinstance(type_, t.Text) else type_)
    return replace(field, default=checked.formula, secrecy=secrecy_at(spec, checked.secrecy))


def _described(scope: Scope, key: Scalar, spec: Block, type_: t.Type | None) -> Field:
    """A field with all but its default."""
    container, name = _split_type(spec.scalar("type").text)
    # A list of a named type may leave it to the choices to say what the items are.
    if "type" in spec and (name or not container):
        type_ = _check_type(scope.definitions, spec.scalar("type"))
    among = None
    if "choices" in spec:
        among = _choices(spec)
    elif "from" in spec:
        wanted = type_ and t.ListOf(t.item_type(type_), is_pool=True)
        among = check_pure(scope, spec["from"], wanted).formula
        if not isinstance(among.type, t.ListOf):
            raise fault("wrong-type", "`from` needs a list to choose from.", spec["from"].span)
    if among:
        chosen = t.item_type(among.type)
        if type_ and not t.fits(chosen, t.item_type(type_)):
            raise fault(
                "wrong-type", f"`{key.text}` is {type_}, but its choices are not.", key.span
            )
        if isinstance(type_, t.ListOf):
            type_ = replace(type_, item=chosen)
        else:
            type_ = t.ListOf(chosen, container == "pool") if container else chosen
    if not type_:
        help = "Add a `type` such as `int`, or a list of `choices`."
        raise fault("missing", f"`{key.text}` has no type.", key.span, help)

    for bound in ("min", "max"):
        if bound in spec and t.item_type(type_) != t.NUMBER:
            raise fault("wrong-type", f"Only numbers have a `{bound}`.", spec.keys[bound].span)
    low, high = (formula_at(scope, spec, bound, t.NUMBER) for bound in ("min", "max"))
    if isinstance(low, f.Constant) and isinstance(high, f.Constant) and low.value > high.value:
        raise fault("bad-value", "`min` is more than `max`.", spec["min"].span)
    with_choice = scope.bind(key.text, Binding(t.item_type(type_)))
    return Field(
        name=key.text,
        label=words_at(spec, "label", title_from(key.text)),
        about=words_at(spec, "about"),
        type=type_,
        span=key.span,
        low=low,
        high=high,
        among=among,
        lengths=_lengths(spec, _usual_most(scope.definitions, type_))
        if isinstance(type_, t.ListOf)
        else range(0),
        secrecy=secrecy_at(spec, t.Secrecy.PUBLIC),
        changes=truth_at(spec, "changes"),
        quiet=truth_at(spec, "quiet"),
        remember=truth_at(spec, "remember"),
        quiet_at_zero=truth_at(spec, "quiet_at_zero"),
        known_words=tuple(map(read_words, spec.items("known_words"))),
        distinct=truth_at(spec, "distinct"),
        shared=truth_at(spec, "shared"),
        in_play=label_at(scope, spec, "in_play"),
        choice_label=label_at(with_choice, spec, "choice_label"),
    )


def _usual_most(definitions: Definitions, type_: t.ListOf) -> int:
    """A field of cards can hold their whole deck."""
    if isinstance(type_.item, t.RowOf) and type_.item.chart in definitions.decks:
        cards = definitions.charts.get(type_.item.chart).rows
        return max(_USUAL_MOST, sum(card["copies"] for card in cards))
    return _USUAL_MOST


def _lengths(spec: Block, usual_most: int) -> range:
    least = read_number(spec["least"]) if "least" in spec else 0
    most = read_number(spec["most"]) if "most" in spec else max(least, usual_most)
    if not 0 <= least <= most <= limits.LIST_LENGTH:
        message = f"`least` and `most` must be in order, from 0 to {limits.LIST_LENGTH:,}."
        raise fault("limit", message, spec.span)
    return range(least, most + 1)


def _choices(spec: Block) -> f.Formula:
    items = spec.items("choices")
    words = tuple(map(read_words, items))
    if len(set(words)) < len(words):
        raise fault("duplicate", "A choice is listed twice.", spec["choices"].span)
    if all(number_in(word) is not None for word in words):
        numbers = tuple(f.Constant(t.NUMBER, read_number(item)) for item in items)
        return f.Apply(t.ListOf(t.NUMBER), "list", numbers)
    type_ = t.Text(words)
    return f.Apply(t.ListOf(type_), "list", tuple(f.Constant(type_, word) for word in words))


def _with_named_type(definitions: Definitions, spec: Block) -> Block:
    """A name from `types` stands for all that it lists. The field's own keys come first."""
    if "type" not in spec:
        return spec
    written = spec.scalar("type")
    container, name = _split_type(written.text)
    if name not in definitions.types:
        return spec
    named = as_block(definitions.types[name], "type")
    merged = named.updated(spec.without("type"))
    if container:
        listed = replace(written, text=f"{container} of {named.scalar('type').text}")
        merged = merged.updated(as_block(listed, "type"))
    return merged


def _split_type(text: str) -> tuple[str, str]:
    match = re.fullmatch(r"(?:(list|pool) of(?: |$))?(.*)", text.strip(), re.DOTALL)
    assert match
    return match[1] or "", match[2]


def _check_type(definitions: Definitions, scalar: Scalar) -> t.Type:
    container, name = _split_type(scalar.text)
    if name in _PLAIN_TYPES:
        type_ = _PLAIN_TYPES[name]
    elif name in definitions.kinds:
        type_ = t.UnitOf(name)
    elif name in definitions.charts:
        type_ = t.RowOf(name)
    elif name in definitions.procedures:
        type_ = definitions.procedures.get(name, scalar.span).result
    else:
        known = [*_PLAIN_TYPES, *definitions.types.values, *definitions.kinds, *definitions.charts]
        help = suggest(name, known)
        if number_in(name) is not None or name.lower() in ("number", "integer"):
            help = "A field for a number is written like `{type: int, min: 1, max: 10}`."
        elif name in definitions.types:
            help = "An entry of `types` cannot be built on another."
        raise fault("unknown-name", f"There is no type {quoted(name)}.", scalar.span, help)
    return t.ListOf(type_, container == "pool") if container else type_

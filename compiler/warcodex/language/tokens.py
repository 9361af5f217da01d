"""Checks how a type of unit is bound to tokens and actors."""

from collections.abc import Mapping

from warcodex.diagnostics import fault
from warcodex.language.formulas import check_pure
from warcodex.language.scope import Scope, refuse_unknown
from warcodex.model import types as t
from warcodex.model.formula import Constant
from warcodex.model.system import Field
from warcodex.model.token import Actor, Reading, Token
from warcodex.model.values import Value
from warcodex.source.nodes import Block, Node, Scalar, as_block
from warcodex.source.scalars import read_words, words_at


def check_token(scope: Scope, fields: Mapping[str, Field], spec: Block) -> Token:
    bar = _field(fields, spec["bar"])
    if bar.type != t.NUMBER or not bar.changes:
        raise fault("wrong-type", "A bar shows a number that changes in play.", spec["bar"].span)
    full = _field(fields, spec["full"]) if "full" in spec else None
    if full and full.type != t.NUMBER:
        raise fault("wrong-type", "A bar's greatest value is a number.", spec["full"].span)
    assumes = {
        key.text: _constant(scope, _field(fields, key), node)
        for key, node in spec.block("assumes").pairs()
    }
    actors = (_actor(scope, fields, key, as_block(it)) for key, it in spec.block("actors").pairs())
    roll20 = _readings(scope, fields, spec.block("roll20"))
    target_of = _procedures(scope, spec, "target_of")
    return Token(bar.name, full.name if full else "", assumes, tuple(actors), roll20, target_of)


def _actor(scope: Scope, fields: Mapping[str, Field], game: Scalar, spec: Block) -> Actor:
    writes = []
    for path, node in spec.block("writes").pairs():
        formula = check_pure(scope, node).formula
        if not isinstance(formula.type, t.Number | t.Truth | t.Text):
            raise fault("wrong-type", f"An actor cannot hold {formula.type}.", node.span)
        writes.append((path.text, formula))
    reads = _readings(scope, fields, spec.block("reads"))
    on_damage, on_turn = (_procedures(scope, spec, it) for it in ("on_damage", "on_turn"))
    type_, bar = words_at(spec, "type"), words_at(spec, "bar")
    raises = _readings(scope, fields, spec.block("raises"))
    if raises and not type_:
        raise fault(
            "missing", "A unit that is raised needs a `type` of actor.", spec["raises"].span
        )
    return Actor(game.text, type_, bar, tuple(writes), reads, on_damage, on_turn, raises)


def _procedures(scope: Scope, spec: Block, key: str) -> tuple[str, ...]:
    nodes = spec.items(key)
    for node in nodes:
        known = scope.definitions.procedures
        refuse_unknown(read_words(node), known, "There is no procedure", node.span)
    return tuple(map(read_words, nodes))


def _readings(scope: Scope, fields: Mapping[str, Field], block: Block) -> tuple[Reading, ...]:
    readings = []
    for key, node in block.pairs():
        field, reading = _field(fields, key), as_block(node, "path")
        means = {
            word.text: _constant(scope, field, value)
            for word, value in reading.block("means").pairs()
        }
        readings.append(Reading(field.name, read_words(reading["path"]), means))
    return tuple(readings)


def _field(fields: Mapping[str, Field], node: Node) -> Field:
    name = read_words(node)
    refuse_unknown(name, fields, "This type of unit has no field", node.span)
    return fields[name]


def _constant(scope: Scope, field: Field, node: Node) -> Value:
    formula = check_pure(scope, node, field.type).formula
    if not isinstance(formula, Constant):
        raise fault("wrong-type", "This should be one value, not a formula.", node.span)
    return formula.value

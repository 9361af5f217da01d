"""Reads a procedure's name and its inputs as they are typed: `name=value`."""

from collections.abc import Mapping

from warcodex.diagnostics import fault, quoted, suggest
from warcodex.model.system import Procedure, System
from warcodex.project.library import Library
from warcodex.resolver.interpreter import Names
from warcodex.source.nodes import Block, Items, Node, Scalar, block_of


def read_call(
    library: Library, id: str, name: str, inputs: Mapping[str, object]
) -> tuple[System, Procedure, Names]:
    system = library.system(Scalar(id))
    procedure = _procedure(system, name)
    return system, procedure, library.reader(system).entered(procedure.inputs, typed_in(inputs))


def _procedure(system: System, name: str) -> Procedure:
    if name not in system.procedures:
        help = suggest(name, [procedure.name for procedure in system.macros])
        if name in system.battles:
            help = f"It is a battle. For its chances, run `warcodex forecast {system.id} {name}`."
        raise fault("unknown-name", f"{system.id} has no procedure {quoted(name)}.", None, help)
    return system.procedures[name]


def typed_in(inputs: Mapping[str, object]) -> Block:
    return block_of([(Scalar(name), _node(value)) for name, value in inputs.items()])


def _node(value: object) -> Node:
    if isinstance(value, Mapping):
        return typed_in(value)
    if isinstance(value, list | tuple):
        return Items([_node(item) for item in value])
    return Scalar(str(value))

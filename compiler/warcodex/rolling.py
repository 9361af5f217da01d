"""Runs one procedure on inputs that were typed as `name=value`."""

from collections.abc import Mapping, Sequence

from warcodex.diagnostics import fault, quoted, suggest
from warcodex.library import Library, is_path, open_library
from warcodex.model.system import Procedure, System
from warcodex.resolver.actions import Outcome, resolve
from warcodex.resolver.dice import Scripted, seeded
from warcodex.source.nodes import Block, Items, Node, Scalar, block_of


def roll_once(
    source: str,
    name: str,
    inputs: Mapping[str, object],
    faces: Sequence[int] | None,
    seed: int | None,
) -> tuple[System, Outcome]:
    library, system = open_system(source)
    procedure = find_procedure(system, name)
    entered = library.reader(system).entered(procedure.inputs, typed_in(inputs))
    if faces is None:
        return system, resolve(system, procedure, entered, seeded(seed))
    dice = Scripted(faces)
    outcome = resolve(system, procedure, entered, dice)
    dice.finish()
    return system, outcome


def open_system(source: str) -> tuple[Library, System]:
    """The system that has this id, or that is in this file or folder."""
    library = open_library([source])
    if source in library.system_ids() or not is_path(source):
        return library, library.system(Scalar(source))
    codices = list(library.campaign().codices.values())
    if len(codices) > 1:
        raise fault("unknown-name", f"{source} holds several systems.", None, "Name one by its id.")
    return library, codices[0].system


def find_procedure(system: System, name: str) -> Procedure:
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

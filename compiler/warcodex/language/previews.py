"""Checks what the GM is told before a roll: a procedure's `dice_for` and `chances`.

Each is made a helper like any other, so the resolver and the scripts need nothing new to run it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from warcodex.diagnostics import Faults, fault
from warcodex.language.formulas import check_step, check_turns, check_words
from warcodex.language.generated import helper
from warcodex.language.scope import Definitions, Scope
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.system import Chance, Field, Procedure, Step
from warcodex.source.nodes import Block

_RECORD = t.Record(())


def with_previews(procedure: Procedure, spec: Block, inputs: Scope, whole: Scope) -> Procedure:
    """`whole` has the steps as well as the `inputs`, and only the test of a chance reads those."""
    faults, dice_for, chances = Faults(), None, []
    with faults.noting():
        if "dice_for" in spec:
            words = check_words(inputs, spec["dice_for"], t.Secrecy.GM)
            dice_for = _helper(procedure, procedure.name, words)
    for block in spec.blocks("chances"):
        with faults.noting():
            chances.append(_chance(procedure, block, inputs, whole))
    faults.stop_if_any()
    return replace(procedure, dice_for=dice_for, chances=tuple(chances))


def _chance(action: Procedure, spec: Block, inputs: Scope, whole: Scope) -> Chance:
    turns, bound = check_turns(inputs, spec), []
    if loop := turns.loop:
        whole.refuse_taken(loop.variable, spec["for"].span)
        whole = whole.bind(loop.variable, turns.scope.names[loop.variable])
        item = t.item_type(loop.source.type)
        bound = [Field(loop.variable, "", "", item, spec["for"].span, among=loop.source)]
    names = f.NewRecord(_RECORD, tuple((it.name, f.Variable(it.type, it.name)) for it in bound))
    case = f.NewRecord(_RECORD, (("label", check_words(turns.scope, spec["of"])), ("names", names)))
    cases = turns.listing(case)

    test = check_step(whole, spec["that"], t.TRUTH).formula
    steps = _steps_behind(test, action.steps)
    run = (test, *(step.formula for step in steps))
    if any(_is_sealed(whole.definitions, it) for it in _nodes(whole.definitions, (cases, *run))):
        raise fault("leak", "This chance would give a sealed value away.", spec["that"].span)
    called = [whole.definitions.procedures.get(it.procedure) for it in _calls(run)]
    tested = replace(
        _helper(action, "test", test),
        inputs=_inputs_behind(run, (*action.inputs, *bound)),
        steps=steps,
        rolls_dice=any(isinstance(it, f.Dice) for it in f.walk(run))
        or any(it.rolls_dice for it in called),
        changes_state=any(it.changes_state for it in called),
    )
    return Chance(_helper(action, "cases", cases), tested)


def _helper(action: Procedure, name: str, gives: f.Formula) -> Procedure:
    inputs = _inputs_behind((gives,), action.inputs)
    return replace(helper(name, action.span, inputs), title="", gives=gives, rolls_dice=False)


def _inputs_behind(formulas: Sequence[f.Formula], inputs: Sequence[Field]) -> tuple[Field, ...]:
    read = {name for it in formulas for name in f.names_read(it)}
    for field in reversed(inputs):
        if field.name in read:
            limits = filter(None, (field.default, field.low, field.high, field.among))
            read.update(*map(f.names_read, limits))
    return tuple(field for field in inputs if field.name in read)


def _steps_behind(test: f.Formula, steps: Sequence[Step]) -> tuple[Step, ...]:
    """The fewer dice a test rolls, the likelier it is that every fall of them can be counted."""
    read = set(f.names_read(test))
    for step in reversed(steps):
        if step.name in read:
            read |= f.names_read(step.formula)
    return tuple(step for step in steps if step.name in read)


def _calls(parts: object) -> Iterator[f.Call]:
    return (node for node in f.walk(parts) if isinstance(node, f.Call))


def _nodes(definitions: Definitions, parts: object) -> list[f.Node]:
    """With those of all that they call."""
    nodes, called = list(f.walk(parts)), set()
    for node in nodes:
        if isinstance(node, f.Call) and node.procedure not in called:
            called.add(node.procedure)
            nodes += definitions.procedures.get(node.procedure).nodes
    return nodes


def _is_sealed(definitions: Definitions, node: f.Node) -> bool:
    """A step's `show` may reveal such a field, but only once the action is really run."""
    match node:
        case f.Get(owner=f.Node(type=t.UnitOf(kind))):
            return definitions.kinds.get(kind)[node.name].secrecy == t.Secrecy.SEALED
    return False

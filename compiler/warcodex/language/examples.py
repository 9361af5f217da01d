"""Checks that worked examples name real things. `project.examples` runs them."""

from collections.abc import Mapping

from warcodex.diagnostics import fault
from warcodex.language.formulas import check_pure
from warcodex.language.scope import Binding, Definitions, Scope, refuse_unknown
from warcodex.model import types as t
from warcodex.model.example import Example, Expectation, Move
from warcodex.model.system import Battle
from warcodex.source.nodes import Block
from warcodex.source.scalars import read_number, read_words, truth_at, words_at


def check_example(definitions: Definitions, battles: Mapping[str, Battle], spec: Block) -> Example:
    moves = tuple(_move(definitions, battles, move) for move in [spec, *spec.blocks("then")])
    if not any(move.expectations or move.chances or move.is_refused for move in moves):
        raise fault("missing", "This example expects nothing.", spec.span, "Add an `expect` block.")
    return Example(words_at(spec, "name", moves[0].name), spec.block("options"), moves)


def _move(definitions: Definitions, battles: Mapping[str, Battle], spec: Block) -> Move:
    name, span = read_words(spec["run"]), spec["run"].span
    tables = {name: it for name, it in definitions.generated.items() if not it.is_helper}
    known = [*definitions.procedures, *tables, *battles]
    refuse_unknown(name, known, "There is no procedure or battle", span)
    names: dict[str, t.Type] = {}
    if name not in battles:
        procedure = tables.get(name) or definitions.procedures.get(name)
        names |= {field.name: field.type for field in procedure.inputs}
        names |= {step.name: step.formula.type for step in procedure.steps}
        if procedure.gives:
            names[name] = procedure.gives.type
    else:
        names["battle"] = t.UnitOf(name)
    if isinstance(battle := names.get("battle"), t.UnitOf) and battle.kind in battles:
        results = {output: formula.type for output, formula in battles[battle.kind].outputs}
        names = {"over": t.TRUTH} | results | names

    scope = Scope(definitions, {name: Binding(type_) for name, type_ in names.items()})
    return Move(
        name=name,
        span=span,
        entries=spec.block("with"),
        dice=tuple(read_number(face) for face in spec.items("dice")),
        is_refused=truth_at(spec, "refused"),
        expectations=_expectations(scope, spec.block("expect"), None),
        chances=_expectations(scope, spec.block("chance"), t.TRUTH),
    )


def _expectations(scope: Scope, block: Block, type_: t.Type | None) -> tuple[Expectation, ...]:
    return tuple(
        Expectation(key.text, check_pure(scope, key, type_).formula, wanted)
        for key, wanted in block.pairs()
    )

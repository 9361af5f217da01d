"""The probes for a system's unit types, for its procedures, and for its battles."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

from warcodex.language.fields import is_finite
from warcodex.model import formula as f
from warcodex.model.campaign import Codex
from warcodex.model.system import Battle, Field, Procedure, Step, System, UnitKind
from warcodex.model.types import (
    NUMBER,
    ListOf,
    Secrecy,
    Truth,
    UnitOf,
    is_showable,
    item_type,
)
from warcodex.model.values import Unit, Value
from warcodex.resolver import inputs
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput
from warcodex.resolver.interpreter import Names
from warcodex.verify.battles.scripts import scripts_for
from warcodex.verify.battles.world import reach
from warcodex.verify.cases import Case, CaseMaker
from warcodex.verify.probes.probe import Path, Probe, Prober
from warcodex.verify.scope import Scope
from warcodex.verify.search import search

# For each unit type and each action of a battle, and for each procedure.
CASES, PROCEDURE_CASES = 40, 64
# For a helper's number that has no range of its own.
_LOW, _HIGH = f.Constant(NUMBER, -2), f.Constant(NUMBER, 30)


def unit_probes(codex: Codex, scope: Scope) -> Iterator[Probe]:
    """Every range, list of choices, default, derived field and start, on units made to try them."""
    prober = Prober(codex.system)
    for kind in codex.system.kinds.values():
        root, fields = ["kinds", kind.name, "fields"], list(kind.fields.values())
        yield _constants(prober, kind.name, root, fields)
        if parts := _formulas(fields):
            for names in _musters(codex, kind, parts, CASES * scope.effort):
                yield prober.formulas(kind.name, root, parts, names)


def procedure_probes(codex: Codex, scope: Scope, procedure: Procedure) -> Iterator[Probe]:
    maker = CaseMaker(codex, f"probes/{codex.system.id}/{procedure.name}")

    def make() -> Case:
        return maker.case(procedure, _entries(maker, procedure.inputs, {}))

    budget = PROCEDURE_CASES * scope.effort
    cases = search(maker, make, budget, lambda case: case)
    root = ["procedures", procedure.name]
    return _action_probes(Prober(codex.system), root, procedure, cases)


def helpers_of(system: System, procedure: Procedure) -> list[Procedure]:
    """What a procedure's steps lead to, less those that take records or units."""
    return [
        helper
        for helper in system.called_by(procedure.acts)
        if all(
            is_showable(it.type) and not isinstance(item_type(it.type), UnitOf)
            for it in helper.inputs
        )
    ]


def helper_probes(codex: Codex, scope: Scope, helper: Procedure) -> Iterator[Probe]:
    """A helper's edges are seldom met through its callers, so it is searched by itself too."""
    maker = CaseMaker(codex, f"probes/{codex.system.id}/{helper.name}")
    fields = [replace(it, default=None) for it in helper.inputs]
    fields = [
        it if is_finite(it) else replace(it, low=it.low or _LOW, high=it.high or _HIGH)
        for it in fields
    ]

    def make() -> Case:
        return maker.case(helper, _entries(maker, fields, {}))

    prober = Prober(codex.system)
    cases = search(maker, make, PROCEDURE_CASES * scope.effort, lambda case: case)
    return (prober.helper(helper, case) for case in cases)


def battle_probes(codex: Codex, scope: Scope) -> Iterator[Probe]:
    """Each action is tried from states that whole battles reached, with their figures changed."""
    system, prober, budget = codex.system, Prober(codex.system), CASES * scope.effort
    for name, battle in system.battles.items():
        scripts = (script for script in scripts_for(codex, scope) if script.battle == name)
        reached = [(it.battle, it.after.menu) for s in scripts for it in s.moves if it.battle]
        if not (states := [state for state, _ in reached]):
            continue
        actions = dict.fromkeys(action for names in battle.phases.values() for action in names)
        for action in actions:
            # If no battle came to it, it may still be legal in a state that is made up.
            starts = [state for state, menu in reached if action in menu] or states
            procedure = system.procedures[action]
            cases = _action_cases(codex, procedure, starts, budget)
            yield from _action_probes(
                prober, ["battles", name, "actions", action], procedure, cases
            )

        standing = _standing(codex, battle)
        given = (replace(system.kinds[name].fields["name"], name="battle", type=UnitOf(name)),)
        survey = _procedure_of(name, given, {it: part for it, (_, part) in standing.items()})
        for case in _action_cases(codex, survey, states, budget):
            yield prober.formulas(name, ["battles", name], standing, case.entered)


def _action_probes(
    prober: Prober, root: Path, procedure: Procedure, cases: Sequence[Case]
) -> Iterator[Probe]:
    fields, parts = [*root, "inputs"], _formulas(procedure.inputs)
    yield _constants(prober, procedure.name, fields, procedure.inputs)
    varying = {what: it for what, it in parts.items() if f.names_read(it[1]) != {"battle"}}
    for case in cases:
        yield prober.action(root, procedure, case)
        # What reads only a battle is tried with the rest of its standing.
        if varying:
            names = inputs.admit(prober.system, procedure.inputs, case.entered)
            yield prober.formulas(procedure.name, fields, varying, names)


def _parts(fields: Sequence[Field]) -> Iterator[tuple[str, Path, f.Formula]]:
    for field in fields:
        parts = {"min": field.low, "max": field.high, "from": field.among, "default": field.default}
        for part, formula in parts.items():
            if formula:
                yield f"{field.name} {part}", [field.name, part], formula


def _formulas(fields: Sequence[Field]) -> dict[str, tuple[Path, f.Formula]]:
    return {name: (path, it) for name, path, it in _parts(fields) if f.names_read(it)}


def _constants(prober: Prober, title: str, root: Path, fields: Sequence[Field]) -> Probe:
    parts = {name: (path, it) for name, path, it in _parts(fields) if not f.names_read(it)}
    for field in fields:
        facts: dict[str, Value] = {"label": field.label}
        if field.secrecy:
            facts["show"] = field.secrecy.name.lower()
        if isinstance(field.type, ListOf):
            facts["items"] = (field.lengths[0], field.lengths[-1])
        for fact, value in facts.items():
            parts[f"{field.name} {fact}"] = [field.name, fact], f.Constant(field.type, value)
    return prober.formulas(title, root, parts, {})


def _standing(codex: Codex, battle: Battle) -> dict[str, tuple[Path, f.Formula]]:
    parts: dict[str, tuple[Path, f.Formula]] = {"ends": (["ends"], battle.ends)}
    shown = [(name, formula) for name, formula in battle.outputs if is_showable(formula.type)]
    parts |= {name: (["outputs", at, 1], formula) for at, (name, formula) in enumerate(shown)}
    if battle.reminders:
        parts["reminder"] = ["reminder"], battle.reminders
    for name in (name for names in battle.phases.values() for name in names):
        action = codex.system.procedures[name]
        tests = [it.that for it in action.requires] + [
            f.Apply(Truth(), ">", (f.Apply(NUMBER, "length", (it.among,)), f.Constant(NUMBER, 0)))
            for it in action.inputs
            if it.among and not it.default
        ]
        is_open: f.Formula = f.Constant(Truth(), True)
        for test in (test for test in tests if f.names_read(test) <= {"battle"}):
            is_open = f.Logic(Truth(), "and", is_open, test)
        parts[f"whether {name} is on the menu"] = ["isOpen", name], is_open
        for what, (path, formula) in _formulas(action.inputs).items():
            if f.names_read(formula) == {"battle"}:
                parts[f"{name}, {what}"] = ["actions", name, "inputs", *path], formula
    return parts


def _musters(
    codex: Codex, kind: UnitKind, parts: dict[str, tuple[Path, f.Formula]], budget: int
) -> list[Names]:
    """A unit's fields are searched as the steps of a procedure whose inputs are the given ones."""
    fields = kind.fields.values()
    given = tuple(it for it in fields if it.role == "given")
    formulas = {it.name: it.default for it in fields if it.role != "given" and it.default}
    formulas |= {name: formula for name, (_, formula) in parts.items()}
    procedure = _procedure_of(kind.name, given, formulas)
    if not all(it.default or is_showable(it.type) for it in given):
        return []
    maker = CaseMaker(codex, f"probes/{codex.system.id}/{kind.name}")

    def make() -> Case:
        return maker.case(procedure, _entries(maker, given, {}))

    outcomes = (case.outcome for case in search(maker, make, budget, lambda case: case))
    return [{it: o.names[it] for it in kind.fields} for o in outcomes if isinstance(o, Outcome)]


def _procedure_of(name: str, given: tuple[Field, ...], formulas: dict[str, f.Formula]) -> Procedure:
    """So that a search can find the edges of formulas that are no procedure's steps."""
    steps = tuple(Step(step, "", it, Secrecy.PUBLIC, quiet=True) for step, it in formulas.items())
    return Procedure(
        *(name, "", "", given[0].span, given, (), steps, None, None, None, (), (), (), ()),
        is_helper=True,
        rolls_dice=False,
        changes_state=False,
    )


def _action_cases(codex: Codex, action: Procedure, states: list[Unit], budget: int) -> list[Case]:
    maker = CaseMaker(codex, f"probes/{codex.system.id}/{action.name}")
    loose = {name: _loose_fields(kind) for name, kind in codex.system.kinds.items()}

    def make() -> Case:
        battle = deepcopy(maker.random.choice(states))
        calm, present = maker.random.choice((0.5, 0.8, 0.95)), reach([battle])
        for unit in present:
            for field in loose[unit.kind]:
                if not maker.skips(calm):
                    with suppress(BadInput):
                        unit.fields[field.name] = maker.value(field, unit.fields)
        fields = [_among(field, present, maker) for field in action.inputs[1:]]
        return maker.case(action, _entries(maker, fields, {"battle": battle}))

    return search(maker, make, budget, lambda case: case)


def _loose_fields(kind: UnitKind) -> list[Field]:
    """The fields that can be given any value in their range, whatever the others hold."""

    def is_loose(field: Field) -> bool:
        item = item_type(field.type)
        if not is_showable(item) or (isinstance(item, UnitOf) and not field.among):
            return False
        # With no end to its range, it could be a thousand dice.
        is_endless = item == NUMBER and not (field.high or field.among)
        return not is_endless or (field.changes and field.type == NUMBER)

    return [it for it in list(kind.fields.values())[1:] if it.role != "derived" and is_loose(it)]


def _among(field: Field, present: list[Unit], maker: CaseMaker) -> Field:
    """An input that can be any unit is usually one of those in the battle."""
    here = tuple(unit for unit in present if UnitOf(unit.kind) == item_type(field.type))
    if field.among or not here or maker.skips(0.2):
        return field
    return replace(field, among=f.Constant(ListOf(field.type), here))


def _entries(maker: CaseMaker, fields: Sequence[Field], known: Names) -> Names:
    values, entered = dict(known), dict(known)
    for field in fields:
        if field.default and (not is_showable(field.type) or maker.skips(0.3)):
            values[field.name] = inputs.default(maker.system, field, values)
        else:
            values[field.name] = entered[field.name] = _value(maker, field, values)
    return entered


def _value(maker: CaseMaker, field: Field, earlier: Names) -> Value:
    """A GM can type in a unit, so the rules must hold for more than those that were built."""
    if field.among or not isinstance(field.type, UnitOf):
        return maker.value(field, earlier)
    kind = maker.system.kinds[field.type.kind]
    is_plain = not any(isinstance(it.type, UnitOf) or not is_showable(it.type) for it in kind.given)
    if not is_plain or (maker.codex.units_of(kind.name) and maker.skips(0.6)):
        return maker.value(field, earlier)
    given = _entries(maker, [it for it in kind.fields.values() if it.role == "given"], {})
    return maker.worn(inputs.muster(maker.system, kind.name, kind.name, given))

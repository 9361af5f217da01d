"""Lists what there is to probe in a system's script, and where the script keeps each part."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from warcodex.diagnostics import Span
from warcodex.language.generated import helper
from warcodex.model import formula as f
from warcodex.model.system import Battle, Field, Procedure, System
from warcodex.model.types import NUMBER, TRUTH, ListOf, is_showable
from warcodex.model.values import Value
from warcodex.verify.probes.builtins import LIMITS, Calls, of_entries, of_functions

# The way from a script's system to a part of it. In a list, a word picks the item of that name.
Path: TypeAlias = tuple[str | int, ...]


@dataclass(frozen=True)
class Rule:
    """A rule or, if it `is_formula`, a formula wrapped as a rule that gives its value."""

    title: str
    path: Path
    procedure: Procedure
    is_formula: bool = False


@dataclass(frozen=True)
class Constants:
    """What never varies about some fields. Each is named by its field and its part."""

    title: str
    path: Path
    values: Mapping[str, Value]


Subject: TypeAlias = Rule | Constants | Calls


def of_system(
    system: System, *, with_macros: bool = False, with_display: bool = False
) -> list[Subject]:
    """Its runtime, its unit types and its battles, with the `helpers` that they call."""
    subjects: list[Subject] = [
        Constants("its limits", ("runtime", "LIMITS"), LIMITS),
        *of_functions(),
    ]
    subjects += [of_entries(system), *_of_units(system)]
    for battle in system.battles.values():
        subjects += _of_battle(system, battle, with_display)
    for macro in system.macros if with_macros else ():
        subjects += _of_action(macro, ("procedures", macro.name))
    return _with_helpers(system, subjects, "helpers")


def of_previews(system: System, known: Iterable[Subject]) -> list[Subject]:
    """What is told before a roll, with those of its `helpers` that are not `known`."""
    subjects: list[Subject] = []
    for name, it in system.procedures.items():
        if it.dice_for:
            subjects.append(Rule(f"{name}, what its dice are for", ("diceFor", name), it.dice_for))
        for at, chance in enumerate(it.chances):
            subjects += [
                Rule(f"{name}, chance {at + 1} {rule.name}", ("chances", name, at, rule.name), rule)
                for rule in (chance.cases, chance.test)
            ]
    titles = {it.title for it in known}
    return [it for it in _with_helpers(system, subjects, "helpers") if it.title not in titles]


def of_macro(system: System, macro: Procedure) -> list[Subject]:
    """For a script that has one `action`, and the `rules` that it calls."""
    return _with_helpers(system, list(_of_action(macro, ("action",))), "rules")


def of_raising(system: System) -> list[Subject]:
    """What Foundry writes in the actor of a unit that is raised in play."""
    subjects: list[Subject] = []
    for kind in system.kinds.values():
        for actor in (it for it in (kind.token.actors if kind.token else ()) if it.raises):
            for path, formula in actor.writes:
                title = f"a raised {kind.name}'s {path} in {actor.game}"
                root = ("raisings", actor.game, "writes", path)
                subjects.append(_of_formula(title, root, formula, {}, kind.fields["name"].span))
    return subjects


def _of_units(system: System) -> Iterator[Subject]:
    """Every range, list of choices, default, derived field and start."""
    for kind in system.kinds.values():
        yield from _of_fields(kind.name, ("kinds", kind.name, "fields"), kind.fields.values())


def _of_action(action: Procedure, root: Path) -> Iterator[Subject]:
    yield Rule(action.name, (*root, "rule"), action)
    yield from _of_fields(action.name, (*root, "inputs"), action.inputs)
    labels: dict[Path, f.Words | None] = {("inPlay",): action.in_play}
    labels |= {("stepsInPlay", at): step.in_play for at, step in enumerate(action.steps)}
    inputs = {field.name: field for field in action.inputs}
    for at, (path, words) in enumerate(labels.items()):
        if words:
            title = f"{action.name}, " + (f"the label of step {at}" if at else "its name in play")
            yield _of_formula(title, (*root, *path), words, inputs, action.span)


def _of_battle(system: System, battle: Battle, with_display: bool) -> Iterator[Subject]:
    root, span = ("battles", battle.name), system.kinds[battle.name].fields["name"].span
    parts: dict[str, tuple[Path, f.Formula]] = {"its end": (("ends",), battle.ends)}
    shown = [(name, formula) for name, formula in battle.outputs if is_showable(formula.type)]
    for at, (name, formula) in enumerate(shown):
        parts[f"the label of {name}"] = ("outputs", at, 0), battle.output_labels[name]
        parts[f"the result {name}"] = ("outputs", at, 1), formula
    if battle.reminders:
        parts["its reminder"] = ("reminder",), battle.reminders
    if with_display and battle.display:
        parts["its display"] = ("display",), battle.display
    for name, takers in battle.players.items():
        for at, formula in enumerate(takers):
            parts[f"whose players may {name}, {at + 1}"] = ("players", name, "takers", at), formula
    if battle.setup:
        yield from _of_action(system.procedures[battle.setup], (*root, "setup"))
    for name in dict.fromkeys(name for names in battle.phases.values() for name in names):
        action = system.procedures[name]
        yield from _of_action(action, (*root, "actions", name))
        parts[f"whether {name} is on the menu"] = ("isOpen", name), _is_open(action)
    for title, (path, formula) in parts.items():
        yield _of_formula(f"{battle.name}, {title}", (*root, *path), formula, {}, span)


def _with_helpers(system: System, subjects: list[Subject], under: str) -> list[Subject]:
    rules = [it.procedure for it in subjects if isinstance(it, Rule)]
    roots = {it.title for it in subjects}
    called = system.needed_by(node for it in rules for node in it.nodes)
    return subjects + [Rule(it.name, (under, it.name), it) for it in called if it.name not in roots]


def _is_open(action: Procedure) -> f.Formula:
    tests = [it.that for it in action.requires] + [
        f.Apply(TRUTH, ">", (f.Apply(NUMBER, "length", (it.among,)), f.Constant(NUMBER, 0)))
        for it in action.inputs
        if it.among and not it.default
    ]
    is_open: f.Formula = f.Constant(TRUTH, True)
    for test in tests:
        if f.names_read(test) <= {"battle"}:
            is_open = f.Logic(TRUTH, "and", is_open, test)
    return is_open


def _of_fields(owner: str, root: Path, fields: Iterable[Field]) -> Iterator[Subject]:
    known = {field.name: field for field in fields}
    constants: dict[str, Value] = {}
    for field in known.values():
        parts = {"min": field.low, "max": field.high, "from": field.among, "default": field.default}
        parts |= {"inPlay": field.in_play, "choiceLabel": field.choice_label}
        for part, formula in parts.items():
            if isinstance(formula, f.Constant):
                constants[f"{field.name} {part}"] = formula.value
            elif formula:
                title, path = f"{owner}, {field.name} {part}", (*root, field.name, part)
                # A choice's label reads one item of a list, under the list's name.
                others = {
                    name: it for name, it in known.items() if it is not field or not it.lengths
                }
                yield _of_formula(title, path, formula, others, field.span)
        constants |= {f"{field.name} {part}": value for part, value in _constants(field).items()}
    yield Constants(f"{owner}'s fields", root, constants)


def _constants(field: Field) -> dict[str, Value]:
    constants: dict[str, Value] = {"label": field.label}
    if field.secrecy:
        constants["show"] = field.secrecy.name.lower()
    if isinstance(field.type, ListOf):
        constants["items"] = (field.lengths[0], field.lengths[-1])
    return constants


def _of_formula(
    title: str, path: Path, formula: f.Formula, known: Mapping[str, Field], span: Span
) -> Rule:
    outside = f.names_read(formula)
    read = {it.name: it for it in f.walk(formula) if isinstance(it, f.Variable)}
    inputs: Sequence[Field] = [
        Field(name, "", "", it.type, span, **_limits(known.get(name)))
        for name, it in read.items()
        if name in outside
    ]
    procedure = replace(helper("", span, inputs), gives=formula, rolls_dice=False)
    return Rule(title, path, procedure, is_formula=True)


def _limits(field: Field | None) -> dict[str, Value]:
    return {it: getattr(field, it) for it in ("low", "high", "among", "lengths") if field}

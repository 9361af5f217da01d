"""Makes up runs of a macro: what is saved, what the GM enters, and what should follow."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice
from typing import Any, Literal, NamedTuple

from warcodex.model.campaign import Ruleset
from warcodex.model.system import Field, Procedure
from warcodex.model.types import ListOf, Secrecy, Truth, UnitOf, is_showable, item_type
from warcodex.model.values import Unit, Value, in_words
from warcodex.resolver import inputs
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Names
from warcodex.verify.battles import Move
from warcodex.verify.battles.form_filling import (
    FormFiller,
    control_text,
    is_typed,
    picked_kind,
    texts_for,
)
from warcodex.verify.battles.unit_store import UnitStore, reachable, save_of
from warcodex.verify.cases import Case, CaseGenerator
from warcodex.verify.exhaustive import every_case
from warcodex.verify.scope import Scope

# For each macro, or more if that does not try its share of the units. Probes try its rule harder.
_CASES = 4
# Listing every case proves more, so it may take this many times the budget.
_LISTING = 32
# What is saved for a unit that is not in the build must be left alone.
_UNKNOWN_UNIT = {"-unknown": {"left": "alone"}}


class Mode(NamedTuple):
    generation: int
    name: str
    # Who should then see the card.
    audience: str


_MODES = (
    Mode(13, "publicroll", "public"),
    Mode(14, "gm", "gm"),
    Mode(13, "blindroll", "blind"),
    Mode(14, "self", "self"),
    Mode(14, "public", "public"),
    Mode(13, "gmroll", "gm"),
    Mode(14, "blind", "blind"),
    Mode(13, "selfroll", "self"),
)


class _EntryStyle(NamedTuple):
    # The chance that a field is left at its default.
    default_chance: float
    # How units come by their state: it was saved, it is typed, or it is typed after a reset.
    state: Literal["saved", "typed", "afresh"]
    types_units_in: bool = False


# Each macro is run with all of its defaults, and with none.
_FIRST_STYLES = (_EntryStyle(1, "saved"), _EntryStyle(0, "saved"))
_STYLES = (
    _EntryStyle(0.5, "typed"),
    _EntryStyle(0.5, "saved"),
    _EntryStyle(0.5, "afresh"),
    _EntryStyle(0.7, "saved", types_units_in=True),
)


@dataclass(frozen=True)
class MacroCase:
    resolved: Case
    move: Move
    # What each control should show when the dialog is done, or None if it must not be there.
    controls: Mapping[str, Mapping[str, Any] | None]
    # The save before, as its text, and its units afterwards.
    flag: str
    units: Mapping[str, Any]
    mode: Mode = _MODES[0]

    def for_mock(self) -> dict[str, Any]:
        setting = {"generation": self.mode.generation, "mode": self.mode.name, "flag": self.flag}
        return setting | {"answers": self.move.answers, "faces": self.move.faces}


def macro_cases_for(
    ruleset: Ruleset, procedure: Procedure, scope: Scope
) -> tuple[list[MacroCase], bool]:
    """A macro's cases, and whether they have every input with every roll."""

    def make() -> tuple[list[MacroCase], bool]:
        # Modes and styles try what a system's macros share, so they are shared out among them.
        names = [it.name for it in ruleset.system.macros]
        place, budget = names.index(procedure.name), max(_CASES, len(_MODES) // len(names))
        modes = islice(cycle(_MODES), place * budget, None)
        styles = chain(_FIRST_STYLES, islice(cycle(_STYLES), place * len(_FIRST_STYLES), None))
        found, is_all = _MacroCaseGenerator(ruleset, procedure, styles).cases(budget * scope.effort)
        return [replace(it, mode=next(modes)) for it in found], is_all

    return scope.once(("macro cases", ruleset.system.id, procedure.name), make)


def _assigned_units(ruleset: Ruleset, procedure: Procedure) -> Iterator[Unit]:
    """Each unit is given to one of the macros that can take it, so that all are tried."""
    for kind in ruleset.system.kinds:
        macros = [it.name for it in ruleset.system.macros if kind in map(picked_kind, it.inputs)]
        if procedure.name in macros:
            yield from ruleset.units_of(kind)[macros.index(procedure.name) :: len(macros)]


class _MacroCaseGenerator:
    def __init__(
        self, ruleset: Ruleset, procedure: Procedure, styles: Iterator[_EntryStyle]
    ) -> None:
        self.procedure = procedure
        self.generator = CaseGenerator(ruleset, f"foundry/{ruleset.system.id}/{procedure.name}")
        self.untried = list(_assigned_units(ruleset, procedure))
        self.styles = styles

    def cases(self, budget: int) -> tuple[list[MacroCase], bool]:
        found: list[MacroCase] = []
        # Some tries come to nothing: there may be nothing to choose in the state that was made up.
        for _ in range((len(self.untried) + budget) * 4):
            if len(found) >= budget and not self.untried:
                break
            untried = list(self.untried)
            try:
                found.append(self._case())
            except (BadInput, Refused, RuleError):
                self.untried = untried[::-1]
        # A GM can type in any unit at all, so a macro that takes one has no end of inputs.
        if any(isinstance(item_type(it.type), UnitOf) for it in self.procedure.inputs):
            return found, False
        listed = every_case(self.generator, self._case, budget * _LISTING)
        return found + (listed or []), listed is not None

    def _case(self) -> MacroCase:
        form = _FullFormFiller(self.generator, next(self.styles), self.untried)
        case, move = form.run(self.procedure)
        flag = json.dumps(save_of(self.generator.system.id, _UNKNOWN_UNIT | form.saved))
        return MacroCase(case, move, form.controls, flag, _UNKNOWN_UNIT | form.store.saved())


class _FullFormFiller(FormFiller):
    """A form that also asks which copy of a unit is meant, and shows its state to be typed over."""

    def __init__(self, generator: CaseGenerator, style: _EntryStyle, untried: list[Unit]) -> None:
        super().__init__(generator, UnitStore(generator.ruleset), (), style.default_chance)
        self.style = style
        self.untried = untried
        self.controls: dict[str, dict[str, Any] | None] = {}
        # The units of the save, before the macro is run.
        self.saved: dict[str, Any] = {}

    def show(self, name: str, field: Field, value: Value, earlier: Names) -> None:
        if picked_kind(field):
            return
        expected: dict[str, Any] = {}
        if is_typed(field) and not isinstance(field.type, ListOf):
            ends = inputs.bounds(self.system, field, earlier)
            expected["range"] = [end for end in ends if end is not None]
        choices = inputs.choices(self.system, field, earlier)
        if choices is not None and item_type(field.type) != Truth():
            expected["options"] = {control_text(choice): in_words(choice) for choice in choices}
        for control, text in texts_for(name, field, value):
            self.controls[control] = {"value": text, **expected}

    def unit(self, name: str, kind: str) -> Unit:
        built = self.generator.ruleset.units_of(kind)
        if not built or (self.style.types_units_in and not self.depth):
            return self.new_unit(name, kind)
        if original := next((it for it in self.untried if it.kind == kind), None):
            self.untried.remove(original)
        original = original or self.random.choice(built)
        unit, copy = self.spare(original)
        self.picked.append(unit)
        self.answers += [(name, original.id), (f"{name}--copy", str(copy))]
        self.controls[name] = {"value": original.id, "offers": (original.id, original.name)}
        self._randomize_state(name, unit)
        return unit

    def new_unit(self, name: str, kind: str) -> Unit:
        """One that is typed in whole, or else was in an earlier run."""
        answers, controls = list(self.answers), dict(self.controls)
        unit = super().new_unit(name, kind)
        if self.style.state == "saved" and not self.style.types_units_in:
            self.answers[:], self.controls = [*answers, (name, unit.id)], controls
            self._randomize_state(name, unit)
        return unit

    def _randomize_state(self, name: str, unit: Unit) -> None:
        """Give a unit the state that some play might have left it in."""
        is_saved = self.style.state == "saved"
        state = [
            it
            for it in self.system.kinds[unit.kind].state
            if is_showable(it.type) and not isinstance(item_type(it.type), UnitOf | ListOf)
        ]
        if self.style.state == "afresh" and state:
            fresh = unit.fields
            unit.fields = fresh | {it.name: self.generator.value(it, fresh) for it in state}
            self._save(unit)
            unit.fields = fresh
            self.answers.append((f"{name}--afresh", "true"))
        for field in state:
            is_sealed, control = field.secrecy == Secrecy.SEALED, f"{name}-{field.name}"
            if self.random.random() < 0.6 and (is_saved or not is_sealed):
                unit.fields = unit.fields | {field.name: self.generator.value(field, unit.fields)}
                if not is_saved:
                    self.enter(control, field, unit[field.name])
            if is_sealed:
                self.controls |= {control: None, f"{control}-1": None}
            else:
                self.show(control, field, unit[field.name], unit.fields)
        if is_saved:
            self._save(unit)

    def _save(self, unit: Unit) -> None:
        self.saved |= self.store.saved(reachable([unit]))

"""Makes up runs of a macro: what is saved, what the GM enters, and what should follow."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, cycle, islice
from typing import Any, NamedTuple

from warcodex.model.campaign import Ruleset
from warcodex.model.system import Procedure
from warcodex.model.types import UnitOf, item_type
from warcodex.model.values import Unit
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.battles import Move
from warcodex.verify.battles.form_filling import EntryStyle, FullFormFiller, picked_kind
from warcodex.verify.battles.unit_store import save_of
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


# Each macro is run with all of its defaults, and with none.
_FIRST_STYLES = (EntryStyle(1, "saved"), EntryStyle(0, "saved"))
_STYLES = (
    EntryStyle(0.5, "typed"),
    EntryStyle(0.5, "saved"),
    EntryStyle(0.5, "afresh"),
    EntryStyle(0.7, "saved", types_units_in=True),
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
    mode: Mode

    def for_mock(self) -> dict[str, Any]:
        setting = {"generation": self.mode.generation, "mode": self.mode.name, "flag": self.flag}
        return setting | {"answers": self.move.answers, "faces": self.move.faces}


def macro_cases_for(
    ruleset: Ruleset, procedure: Procedure, scope: Scope
) -> tuple[list[MacroCase], bool]:
    """A macro's cases, and whether they have every input with every roll."""

    key = "macro cases", ruleset.system.id, procedure.name
    return scope.once(key, lambda: _cases(ruleset, procedure, scope.effort))


def _assigned_units(ruleset: Ruleset, procedure: Procedure) -> Iterator[Unit]:
    """Each unit is given to one of the macros that can take it, so that all are tried."""
    for kind in ruleset.system.kinds:
        macros = [it.name for it in ruleset.system.macros if kind in map(picked_kind, it.inputs)]
        if procedure.name in macros:
            yield from ruleset.units_of(kind)[macros.index(procedure.name) :: len(macros)]


def _cases(ruleset: Ruleset, procedure: Procedure, effort: int) -> tuple[list[MacroCase], bool]:
    # Modes and styles try what a system's macros share, so they are shared out among them.
    names = [it.name for it in ruleset.system.macros]
    place, share = names.index(procedure.name), max(_CASES, len(_MODES) // len(names))
    modes = islice(cycle(_MODES), place * share, None)
    styles = chain(_FIRST_STYLES, islice(cycle(_STYLES), place * len(_FIRST_STYLES), None))
    generator = CaseGenerator(ruleset, f"foundry/{ruleset.system.id}/{procedure.name}")
    untried, budget = list(_assigned_units(ruleset, procedure)), share * effort

    def make() -> MacroCase:
        form = FullFormFiller(generator, next(styles), untried)
        case, move = form.run(procedure)
        flag = json.dumps(save_of(ruleset.system, _UNKNOWN_UNIT | form.saved))
        units = _UNKNOWN_UNIT | form.store.saved()
        return MacroCase(case, move, form.controls, flag, units, next(modes))

    found: list[MacroCase] = []
    # Some tries come to nothing: there may be nothing to choose in the state that was made up.
    for _ in range((len(untried) + budget) * 4):
        if len(found) >= budget and not untried:
            break
        before = list(untried)
        try:
            found.append(make())
        except (BadInput, Refused, RuleError):
            untried[:] = before[::-1]
    # A GM can type in any unit at all, so a macro that takes one has no end of inputs.
    takes_a_unit = any(isinstance(item_type(it.type), UnitOf) for it in procedure.inputs)
    listed = None if takes_a_unit else every_case(generator, make, budget * _LISTING)
    return found + (listed or []), listed is not None

"""Runs each Roll20 macro through a strict chat interpreter, and reads the tables and the page."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import PurePosixPath

from warcodex.model.campaign import Campaign, Ruleset
from warcodex.model.formula import names_read
from warcodex.model.system import Procedure
from warcodex.model.types import UnitOf
from warcodex.model.values import Unit, as_json
from warcodex.resolver.errors import RuleError
from warcodex.resolver.interpreter import evaluate
from warcodex.source.tree import SourceTree
from warcodex.verify.pages import compare_stamps, compare_text, marked
from warcodex.verify.report import FileReport, Unreadable, read_text
from warcodex.verify.roll20.cards import Cards
from warcodex.verify.roll20.chat import Macro, normalized
from warcodex.verify.roll20.macros import MacroCheck
from warcodex.verify.roll20.page import PAGE, Page
from warcodex.verify.roll20.queries import label_of, pickers
from warcodex.verify.roll20.self_test import check_self_test
from warcodex.verify.roll20.tables import compare_export
from warcodex.verify.scope import Scope

_SELF_TEST = "roll20/self-test.txt"
# A procedure's cases are shared among its units, within these bounds for a macro.
_CASES, _FEWEST, _MOST = 680, 10, 120
_MOST_OPPONENTS = 30


def verify(campaign: Campaign, folder: SourceTree, scope: Scope) -> Iterator[FileReport]:
    """The macros and tables for a free account, wherever they appear."""
    page = Page(folder, scope.wants(PAGE))
    for ruleset in campaign.rulesets.values():
        whole, named = scope.with_all_units(ruleset), {unit.id for unit in ruleset.units}
        for procedure in whole.system.macros:
            yield from _verify_procedure(whole, named, procedure, folder, page, scope)
        page.compare_bars(ruleset)
        page.compare_stamps(ruleset)
        if ruleset.system.tables:
            check = partial(compare_export, ruleset.system)
            yield from scope.check(folder, f"roll20/tables/{ruleset.system.id}.txt", check)
            page.compare_tables(ruleset.system)
    yield from scope.check(folder, _SELF_TEST, check_self_test)
    if page.is_read:
        with page.report.reading():
            check_self_test(page.report, page.copied("data-macro", "self-test"))
    yield page.report


def _verify_procedure(
    ruleset: Ruleset,
    named: set[str],
    procedure: Procedure,
    folder: SourceTree,
    page: Page,
    scope: Scope,
) -> Iterator[FileReport]:
    """Each `named` unit must be in the shared macro's dropdown, or have a macro of its own."""
    first = procedure.inputs[0].type if procedure.inputs else None
    built = ruleset.units_of(first.kind) if isinstance(first, UnitOf) else ()
    units = [unit for unit in built if unit.id in named]
    share = _CASES // max(1, len(units))
    shared = _Macros(ruleset, procedure, None, [], share, scope)
    shared.has_all_units = len(units) == len(built)
    if len(built) > 1:
        try:
            listed = _listed(Macro(read_text(folder, _file(shared.name))), procedure, units)
            shared.served = listed.get(procedure.inputs[0].name, [])
        except Unreadable:
            # It is a fault of the shared macro, unless every unit has its own.
            shared.served = [
                it for it in units if not _has(folder, _file(f"{it.id}-{procedure.name}"))
            ]
    served = {unit.id for unit in shared.served}
    sets = [shared] if served or not isinstance(first, UnitOf) else []
    sets += (
        _Macros(ruleset, procedure, unit, [unit], share, scope)
        for unit in units
        if unit.id not in served
    )
    for macros in sets:
        # The shared macro may have lost this unit from its dropdown.
        is_lost = scope.wants(*map(_file, shared.names)) and not _has(folder, _file(macros.name))
        if is_lost or scope.wants(PAGE, *map(_file, macros.names)):
            yield from macros.verify(folder, page)


def _has(folder: SourceTree, file: str) -> bool:
    with suppress(Unreadable):
        return bool(read_text(folder, file))
    return False


def _listed(macro: Macro, procedure: Procedure, units: Sequence[Unit]) -> dict[str, list[Unit]]:
    """For each input that is picked from a dropdown, which of these units it offers."""
    fields = pickers(procedure)
    return {
        field.name: [
            unit
            for unit in units
            if field.type == UnitOf(unit.kind) and label_of(unit, query.options) in query.options
        ]
        for query in macro.queries
        if (field := fields.get(normalized(query.prompt)))
    }


class _Macros:
    """The macros of one procedure: those of one `unit`, or those of the system."""

    def __init__(
        self,
        ruleset: Ruleset,
        procedure: Procedure,
        unit: Unit | None,
        served: list[Unit],
        share: int,
        scope: Scope,
    ) -> None:
        self.ruleset = ruleset
        self.procedure = procedure
        self.unit = unit
        self.served = served
        self.has_all_units = True
        self.name = f"{(unit or ruleset.system).id}-{procedure.name}"
        self.names = [self.name, f"{self.name}-plain"]
        self.budget = min(max(share, _FEWEST), _MOST)
        self.scope = scope

    def verify(self, folder: SourceTree, page: Page) -> list[FileReport]:
        texts: dict[str, str] = {}

        def from_file(name: str) -> str:
            texts[name] = read_text(folder, _file(name))
            return texts[name]

        reports = self._run(from_file)
        if page.is_read:
            with page.report.reading():
                self._compare_page(page, texts)
            page.report.exhaustive &= all(report.exhaustive for report in reports)
        return reports

    def _compare_page(self, page: Page, texts: dict[str, str]) -> None:
        """The page's copy is run only if it differs from the macro's own file."""
        copied = partial(page.copied, "data-macro")
        page.report.cases += len(texts)
        if {name: copied(name) for name in texts} != texts or not texts:
            for run in self._run(copied):
                page.report.include(run, f"{PurePosixPath(run.file).stem}: ")
        if self.name in texts and (panel := page.element("data-macro", self.name).parent):
            form = "by hand" if " (by hand)}}" in copied(self.name) else "automatic"
            compare_text(page.report, f"{self.name}: its label", form, *marked(panel, "data-form"))
            if stamped := re.search(r"\{\{Stamp=(.*?)\}\}", copied(self.name)):
                compare_stamps(page.report, stamped[1], panel.select("h4 .stamp"))

    def _run(self, read: Callable[[str], str]) -> list[FileReport]:
        reports, twins = [], list[Cards]()
        for name in self.names:
            reports.append(report := FileReport(_file(name)))
            with report.reading():
                macro = Macro(read(name))
                twins.append(Cards(self.ruleset, self.procedure, self.unit, name, macro, report))
            if report.differences or not twins[-1].needs_twin:
                break
        else:
            reports[-1].differs("the plainer macro is no plainer")
        is_exhaustive = self.has_all_units and not any(report.differences for report in reports)
        if twins := [twin for twin in twins if not twin.report.differences]:
            check = MacroCheck(self.ruleset, self.procedure, twins)
            for own in self._picks(twins[0].macro):
                is_exhaustive &= check.run(own, self.budget, self.scope) and len(own) < 2
                if check.has_faults:
                    break
        for report in reports:
            report.exhaustive &= is_exhaustive
        return reports

    def _picks(self, macro: Macro) -> Iterator[dict[str, Unit]]:
        """Each unit that is served, with another for each later dropdown of units."""
        if not self.served:
            yield {}
            return
        first = self.procedure.inputs[0].name
        listed = _listed(macro, self.procedure, self.ruleset.units)
        later = {name: units for name, units in listed.items() if name != first and units}
        # In its own macro, or verified without the rest, a unit meets only one other.
        tried = later.values() if self.has_all_units and not self.unit else ()
        turns = max(map(len, [self.served, *tried]))
        start = [unit.id for unit in self.ruleset.units].index(self.served[0].id) + 1
        for turn in range(turns):
            others = {name: units[(start + turn) % len(units)] for name, units in later.items()}
            yield {first: self.served[turn % len(self.served)], **others}
        if len(later) == 1:
            ((second, units),) = later.items()
            pairs = ({first: a, second: b} for a in self.served for b in units[:_MOST_OPPONENTS])
            yield from self._unlike(pairs)

    def _unlike(self, pairs: Iterable[dict[str, Unit]]) -> Iterable[dict[str, Unit]]:
        """One for each unusual way in which two units bear on the inputs that are not asked."""
        system, procedure = self.ruleset.system, self.procedure
        implied = [it.default for it in procedure.inputs if it.name in procedure.implied_inputs]
        found: dict[str, dict[str, Unit]] = {}
        for pair in islice(pairs, _MOST_OPPONENTS**2):
            known = (it for it in implied if it and names_read(it) <= pair.keys())
            with suppress(RuleError):
                found.setdefault(repr([as_json(evaluate(system, it, pair)) for it in known]), pair)
        return [*found.values()][1:]


def _file(name: str) -> str:
    return f"roll20/macros/{name}.txt"

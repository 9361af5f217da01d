"""Runs each Roll20 macro through a strict chat interpreter, and reads the tables and the page."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest
from pathlib import PurePosixPath

from warcodex.model.campaign import Campaign, Ruleset
from warcodex.model.stamp import stamp
from warcodex.model.system import Procedure, System
from warcodex.model.types import UnitOf
from warcodex.model.values import Unit
from warcodex.source.tree import SourceTree
from warcodex.verify.html import Element
from warcodex.verify.pages import compare_stamps, compare_text, marked, read_html, visible_text
from warcodex.verify.report import FileReport, Unreadable, read_text
from warcodex.verify.roll20.chain import ChainMacro
from warcodex.verify.roll20.chat import Macro
from warcodex.verify.roll20.macros import MacroCheck
from warcodex.verify.roll20.self_test import check_self_test
from warcodex.verify.roll20.tables import compare_table, read_export
from warcodex.verify.roll20.wording import title_of
from warcodex.verify.scope import Scope

_PAGE, _SELF_TEST = "roll20/index.html", "roll20/self-test.txt"
# A procedure's cases are shared among its units, within these bounds for a macro.
_CASES, _FEWEST, _MOST = 680, 10, 120


def verify(campaign: Campaign, folder: SourceTree, scope: Scope) -> Iterator[FileReport]:
    """The macros and tables for a free account, wherever they appear."""
    page = _Page(folder, scope.wants(_PAGE))
    for ruleset in campaign.rulesets.values():
        for procedure in ruleset.system.macros:
            first = procedure.inputs[0].type if procedure.inputs else None
            units = ruleset.units_of(first.kind) if isinstance(first, UnitOf) else [None]
            for unit in units:
                macros = _Macros(ruleset, procedure, unit, _CASES // len(units), scope.effort)
                if scope.wants(_PAGE, *map(_file, macros.names)):
                    yield from macros.verify(folder, page)
        page.compare_stamps(ruleset)
        if ruleset.system.tables:
            check = partial(_compare_export, ruleset.system)
            yield from scope.check(folder, f"roll20/tables/{ruleset.system.id}.txt", check)
            page.compare_tables(ruleset.system)
    yield from scope.check(folder, _SELF_TEST, check_self_test)
    if page.is_read:
        with page.report.reading():
            check_self_test(page.report, page.copied("data-macro", "self-test"))
    yield page.report


class _Page:
    """The page to copy from. If it cannot be read, that is its one fault."""

    def __init__(self, folder: SourceTree, is_wanted: bool) -> None:
        self.report = FileReport(_PAGE)
        self.is_read = False
        self._elements: dict[tuple[str, str], Element] = {}
        if not is_wanted:
            return
        with self.report.reading():
            document = read_html(folder, _PAGE)
            self.is_read = True
            for mark in ("data-macro", "data-table", "data-table-export", "id"):
                self._elements |= {(mark, str(tag[mark])): tag for tag in marked(document, mark)}

    def element(self, mark: str, name: str) -> Element:
        if (element := self._elements.get((mark, name))) is None or not visible_text(element):
            raise Unreadable(f"{name} is not on the page")
        return element

    def copied(self, mark: str, name: str) -> str:
        """What the copy button gives."""
        text = self.element(mark, name).find("pre")
        return text.get_text() if text else ""

    def compare_stamps(self, ruleset: Ruleset) -> None:
        """A unit that has no macro has no heading."""
        for unit in (None, *ruleset.units) if self.is_read else ():
            heading = self._elements.get(("id", (unit or ruleset.system).id))
            if found := heading.select("small") if heading else []:
                compare_stamps(self.report, stamp(ruleset.system, unit), found)

    def compare_tables(self, system: System) -> None:
        if not self.is_read:
            return
        with self.report.reading():
            _compare_export(system, self.report, self.copied("data-table-export", system.id))
        for chart in system.tables:
            with self.report.reading():
                table = self.element("data-table", name := f"{system.id}-{chart.name}")
                texts, weights = (
                    map(visible_text, marked(table, f"data-{it}")) for it in ("item", "weight")
                )
                items = list(zip_longest(texts, weights, fillvalue=""))
                compare_table(self.report, name, chart, items)


def _compare_export(system: System, report: FileReport, text: str) -> None:
    tables = read_export(text)
    for chart in system.tables:
        name = f"{system.id}-{chart.name}"
        compare_table(report, f"the commands for {name}", chart, tables.get(name, []))


class _Macros:
    """The macros of one procedure, for one unit or for the whole system."""

    def __init__(
        self, ruleset: Ruleset, procedure: Procedure, unit: Unit | None, share: int, effort: int
    ) -> None:
        self.ruleset = ruleset
        self.procedure = procedure
        self.unit = unit
        self.name = f"{(unit or ruleset.system).id}-{procedure.name}"
        # All that a chain could have.
        self.names = [self.name, *(f"{self.name}-{number}" for number in range(2, 10))]
        self.budget = min(max(share, _FEWEST), _MOST)
        self.effort = effort

    def verify(self, folder: SourceTree, page: _Page) -> list[FileReport]:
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

    def _compare_copy(
        self, report: FileReport, read: Callable[[str], str], texts: dict[str, str]
    ) -> None:
        """A copy is run only if it differs from the macro's own file."""
        report.cases += len(texts)
        if {name: read(name) for name in texts} != texts or not texts:
            for run in self._run(read):
                report.include(run, f"{PurePosixPath(run.file).stem}: ")

    def _compare_page(self, page: _Page, texts: dict[str, str]) -> None:
        copied = partial(page.copied, "data-macro")
        self._compare_copy(page.report, copied, texts)
        if self.name in texts and (panel := page.element("data-macro", self.name).parent):
            is_assisted = re.search(r" \((by hand|1 of [0-9])\)\}\}", copied(self.name))
            form = "assisted" if is_assisted else "automatic"
            compare_text(page.report, f"{self.name}: its label", form, *marked(panel, "data-form"))

    def _run(self, read: Callable[[str], str]) -> list[FileReport]:
        """The first macro's title says how many more the chain has."""
        reports, parts, names = [], [], [self.name]
        for name in names:
            reports.append(report := FileReport(_file(name)))
            with report.reading():
                parts.append(ChainMacro(name, macro := Macro(read(name)), report))
                title = re.escape(title_of(self.procedure, self.unit))
                if chain := re.fullmatch(rf"{title} \(1 of ([2-9])\)", "".join(macro.titles[:1])):
                    names += self.names[len(names) : int(chain[1])]
        is_exhaustive = False
        if len(parts) == len(names):
            check = MacroCheck(self.ruleset, self.procedure, self.unit, parts)
            is_exhaustive = check.run(self.budget, self.effort)
        for report in reports:
            report.exhaustive &= is_exhaustive
        return reports


def _file(name: str) -> str:
    return f"roll20/macros/{name}.txt"

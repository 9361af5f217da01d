"""Reads the page that a GM copies from."""

from itertools import zip_longest

from warcodex.model.campaign import Ruleset
from warcodex.model.stamp import stamp
from warcodex.model.system import System
from warcodex.source.tree import SourceTree
from warcodex.verify.html import Element
from warcodex.verify.pages import compare_stamps, marked, read_html, visible_text
from warcodex.verify.report import FileReport, Unreadable
from warcodex.verify.roll20.tables import compare_export, compare_table

PAGE = "roll20/index.html"


class Page:
    """The page to copy from. If it cannot be read, that is its one fault."""

    def __init__(self, folder: SourceTree, is_wanted: bool) -> None:
        self.report = FileReport(PAGE)
        self.is_read = False
        self._elements: dict[tuple[str, str], Element] = {}
        if not is_wanted:
            return
        with self.report.reading():
            document = read_html(folder, PAGE)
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
        """A unit that has no bars has no entry."""
        for unit in (None, *ruleset.units) if self.is_read else ():
            heading = self._elements.get(("id", (unit or ruleset.system).id))
            if found := heading.select("small") if heading else []:
                compare_stamps(self.report, stamp(ruleset.system, unit), found)

    def compare_bars(self, ruleset: Ruleset) -> None:
        for unit in ruleset.units if self.is_read else ():
            if bars := ruleset.system.kinds[unit.kind].bars:
                with self.report.reading():
                    found = [*map(visible_text, marked(self.element("id", unit.id), "data-bar"))]
                    self.report.compare(
                        f"{unit.id}: its bars", [str(unit[it.name]) for it in bars], found
                    )

    def compare_tables(self, system: System) -> None:
        if not self.is_read:
            return
        with self.report.reading():
            compare_export(system, self.report, self.copied("data-table-export", system.id))
        for chart in system.tables:
            with self.report.reading():
                table = self.element("data-table", name := f"{system.id}-{chart.name}")
                texts, weights = (
                    map(visible_text, marked(table, f"data-{it}")) for it in ("item", "weight")
                )
                items = list(zip_longest(texts, weights, fillvalue=""))
                compare_table(self.report, name, chart, items)

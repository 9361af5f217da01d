"""The documents that one system should have, each with the check that it must pass."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from warcodex.model.campaign import Codex
from warcodex.model.system import Procedure
from warcodex.verify.foundry.documents import Document, JournalChecker, check_shape, check_table
from warcodex.verify.foundry.engine import Foundry, open_foundry
from warcodex.verify.foundry.macros import check_figures, check_macro
from warcodex.verify.foundry.sittings import sittings_for
from warcodex.verify.probes import check_rules
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope

Check: TypeAlias = Callable[[FileReport, Document], None]


class Contents:
    """Everything is listed by its source, which a document names in its flags."""

    def __init__(self, codex: Codex, scope: Scope) -> None:
        self.scope = scope
        self.codex = codex
        self.id = codex.system.id
        self.macros = {f"{self.id}/macro-{it.name}": it for it in codex.system.macros}
        self._journals = JournalChecker(codex.system)

    def tables(self) -> dict[str, Check]:
        tables = self.codex.system.tables
        return {f"{self.id}/table-{it.name}": partial(check_table, chart=it) for it in tables}

    def journals(self, links: list[str] | None = None) -> dict[str, Check]:
        checks: dict[str, Check] = {f"{self.id}/rules": partial(self._journals.rules, links=links)}
        for unit in self.codex.units:
            checks[f"{self.id}/unit-{unit.id}"] = partial(self._journals.unit, unit=unit)
        return checks

    def command_of(self, report: FileReport, macro: Document, procedure: Procedure) -> str:
        check_shape(report, macro, name=procedure.title, type="script")
        return str(macro["command"])

    def check_run(
        self, report: FileReport, foundry: Foundry, script: str, procedure: Procedure
    ) -> None:
        sittings, is_all = sittings_for(self.codex, procedure, self.scope)
        report.exhaustive &= is_all
        check_macro(report, foundry, script, self.codex, procedure, sittings)

    def check_pasted(self, report: FileReport, script: str, procedure: Procedure) -> None:
        """A script that must work in a world with no module."""
        with open_foundry() as foundry:
            self.check_run(report, foundry, script, procedure)
            check_figures(report, self.codex, foundry.pasted_figures(script))
        check_rules(report, self.codex, self.scope, script, "[openTable().system]")

"""The documents that one system should have, each with the check that it must pass."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from warcodex.model.campaign import Ruleset
from warcodex.model.stamp import stamp
from warcodex.model.system import Procedure
from warcodex.verify.battles import scenarios_for
from warcodex.verify.foundry.actors import built_actors, check_actor, games_for
from warcodex.verify.foundry.battles import PANEL, Replay, check_empty_panel, check_tracker
from warcodex.verify.foundry.documents import (
    Document,
    check_rules_journal,
    check_shape,
    check_table,
    check_unit_journal,
)
from warcodex.verify.foundry.macro_cases import macro_cases_for
from warcodex.verify.foundry.macros import check_macro
from warcodex.verify.foundry.mock_host import Foundry, open_foundry
from warcodex.verify.foundry.tokens import check_tokens
from warcodex.verify.probes import ProbeRunner, open_probe_runner, probe_cases_for
from warcodex.verify.probes.subjects import of_macro, of_raising, of_system
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope
from warcodex.verify.script_data import check_script_data, differing_leaves

Check: TypeAlias = Callable[[FileReport, Document], None]

_PASTED = re.compile(
    r"(?://.*\n)*const table = openTable\(\);\n(?s:(.*))\nfunction openTable\(\) \{\n"
    r"(?s:(.*))\nreturn (new Controller\((?s:.*)\));\n\}\s*"
)
_HEADING_STAMP = re.compile(r"^//.*Built by warcodex\. Stamp (\S*)\s*$", re.MULTILINE)
_PACKED = re.compile(r"(?://.*\n)*const table = .*\nif \(!table\) return .*\n(?s:(.*))")


@dataclass(frozen=True)
class Passed:
    """A packed macro that was run with the module's script, and showed no fault."""

    command: str
    module: str
    report: FileReport

    def has_all_of(self, pasted: str) -> bool:
        """Whether a pasted macro has this rule, the module's runtime and one of its tables."""
        ours, theirs = _PACKED.fullmatch(self.command), _PASTED.fullmatch(pasted)
        if not ours or not theirs:
            return False
        rule, runtime, table = theirs.groups()
        has_runtime = f"\n\n{runtime}" in self.module
        return rule.strip() == ours[1].strip() and has_runtime and f"\n{table},\n" in self.module


class SystemChecks:
    """Everything is listed by its source, which a document names in its flags."""

    def __init__(self, ruleset: Ruleset, scope: Scope) -> None:
        self.scope = scope
        self.ruleset = ruleset
        self.id = ruleset.system.id
        # The panel has no procedure of its own.
        self.macros: dict[str, Procedure | None] = {f"{self.id}/panel": None}
        self.macros |= {f"{self.id}/macro-{it.name}": it for it in ruleset.system.macros}
        self.passed: dict[str, Passed] = {}
        # Whether the pasted macros that were seen to start had a procedure.
        self._started: set[bool] = set()

    def documents(self, links: list[str] | None = None) -> Iterator[tuple[str, str, Check]]:
        """The pack, the source and the check of each table, journal and actor."""
        id, system = self.id, self.ruleset.system
        for chart in system.tables:
            yield "tables", f"{id}/table-{chart.name}", partial(check_table, chart=chart)
        yield "journals", f"{id}/rules", partial(check_rules_journal, system=system, links=links)
        for unit in self.ruleset.units:
            check = partial(check_unit_journal, system=system, unit=unit)
            yield "journals", f"{id}/unit-{unit.id}", check
        for unit, it in built_actors(self.ruleset):
            check = partial(check_actor, system=system, unit=unit, binding=it)
            yield f"actors-{it.game}", f"{id}/actor-{unit.id}.{it.game}", check

    def command_of(self, report: FileReport, macro: Document, procedure: Procedure | None) -> str:
        name = procedure.title if procedure else f"{self.ruleset.system.name}: panel"
        check_shape(report, macro, name=name, type="script")
        if not re.fullmatch("[A-Za-z0-9]{16}", str(macro.get("author"))):
            report.differs(f"{name}: its author", "16 letters and digits", macro.get("author"))
        return self.with_stamp_checked(report, str(macro["command"]))

    def with_stamp_checked(self, report: FileReport, script: str) -> str:
        """The one in the comment at its top, unless that has been taken out."""
        for found in _HEADING_STAMP.findall(script):
            report.compare("its stamp", stamp(self.ruleset.system), found)
        return script

    def check_run(
        self, report: FileReport, foundry: Foundry, script: str, procedure: Procedure | None
    ) -> None:
        if procedure:
            cases, is_all = macro_cases_for(self.ruleset, procedure, self.scope)
            report.exhaustive &= is_all
            check_macro(report, foundry, script, self.ruleset, cases)
            return
        foundry.add_macro(PANEL, script)
        check_empty_panel(report, foundry, self.ruleset.system)
        scenarios = scenarios_for(self.ruleset, self.scope)
        for place, each in enumerate(scenarios):
            Replay(foundry, each, 13 + place % 2, "other").check(report)
        for each in {it.battle: it for it in reversed(scenarios)}.values():
            check_tracker(report, foundry, each)
        check_tokens(report, foundry, self.ruleset, [it for it in scenarios if not it.is_encounter])

    def check_pasted(self, report: FileReport, script: str, source: str) -> None:
        """A script that must work in a world with no module."""
        procedure, passed = self.macros[source], self.passed.get(source)
        if passed and passed.has_all_of(script):
            report.count_in(passed.report)
            self._check_start(report, script, procedure)
            return
        with open_foundry() as foundry:
            self.check_script_data(report, foundry.pasted_data(script))
            self.check_run(report, foundry, script, procedure)
            if procedure:
                # It carries the battles too, for the combat tracker.
                self.check_run(report, foundry, f"return openTable().openPanel();\n{script}", None)
        with report.reading(), open_probe_runner() as runner:
            self.check_rules(report, runner, script, procedure)
            if procedure:
                self.check_rules(report, runner, script, None)

    def check_rules(
        self, report: FileReport, runner: ProbeRunner, script: str, procedure: Procedure | None
    ) -> None:
        """For a macro that declares its `table`, and the `action` and `rules` of any procedure."""
        system, own = self.ruleset.system, "action, rules"
        if procedure:
            subjects = of_macro(system, procedure)
        else:
            # The panel's rules are those of the battles.
            subjects = [*of_system(system, with_display=True), *of_raising(system)]
            own = "raisings: table.tokens.raisings"
        runner.load(script, f"[{{ ...table.system, {own} }}]")
        runner.check(report, probe_cases_for(self.ruleset, self.scope), subjects)

    def check_script_data(self, report: FileReport, found: Any) -> None:
        games, ids = found.pop("games"), {unit.id for unit in self.ruleset.units}
        check_script_data(report, self.ruleset, found)
        for game in games.values():
            game["figures"] = {id: it for id, it in game["figures"].items() if id in ids}
        for difference in differing_leaves(f"{self.id} actors of", games_for(self.ruleset), games):
            report.differs(*difference)

    def _check_start(self, report: FileReport, script: str, procedure: Procedure | None) -> None:
        """The same code does the same, so it is enough to see that it is put together rightly.

        A system's pasted macros then differ only in rules that have passed, so one is started.
        """
        if bool(procedure) in self._started:
            return
        with open_foundry() as foundry:
            if procedure:
                cases, _ = macro_cases_for(self.ruleset, procedure, self.scope)
                check_macro(report, foundry, script, self.ruleset, cases[:1])
            else:
                foundry.add_macro(PANEL, script)
                check_empty_panel(report, foundry, self.ruleset.system)
        if not report.differences:
            self._started.add(bool(procedure))

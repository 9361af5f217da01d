"""Plays battles and single rules on `screen.html`, by running its own script in V8."""

from collections.abc import Iterator
from typing import Any

from warcodex.model.campaign import Campaign
from warcodex.model.stamp import stamp
from warcodex.source.tree import SourceTree
from warcodex.verify.battles import Move, Scenario, compare, scenarios_for
from warcodex.verify.battles.single_rolls import single_rolls_for, table_rolls_for
from warcodex.verify.pages import read_html
from warcodex.verify.probes import check_rules
from warcodex.verify.report import FileReport, Unreadable
from warcodex.verify.scope import Scope
from warcodex.verify.script_data import check_script_data
from warcodex.verify.v8 import Sandbox, open_sandbox

FILE = "screen.html"


def verify(campaign: Campaign, folder: SourceTree, scope: Scope) -> Iterator[FileReport]:
    if not campaign.rulesets or not scope.wants(FILE):
        return
    report = FileReport(FILE, exhaustive=False)
    with report.reading():
        document = read_html(folder, FILE)
        if not document.select("#screen"):
            raise Unreadable("the page has no place for the screen")
        footer = "".join(it.get_text() for it in document.select("footer"))
        for system in (ruleset.system for ruleset in campaign.rulesets.values()):
            if f"{system.name}, Stamp {stamp(system)}." not in footer:
                report.differs(f"{system.id}: its stamp is not {stamp(system)}")
        source = "\n".join(script.get_text() for script in document.select("script"))
        with open_sandbox("screen/mock.js") as sandbox:
            sandbox.job("load", source, campaign.module_id)
            for ruleset in campaign.rulesets.values():
                rolls = single_rolls_for(ruleset, scope, with_refusals=False)
                for scenario in (*scenarios_for(ruleset, scope), *rolls, *table_rolls_for(ruleset)):
                    _play(report, sandbox, scenario)
                check_script_data(report, ruleset, sandbox.job("data", ruleset.system.id))
        # A fault that play has shown would only be found again.
        for ruleset in () if report.differences else campaign.rulesets.values():
            check_rules(report, ruleset, scope, source, "systems", is_screen=True)
    yield report


def _play(report: FileReport, sandbox: Sandbox, scenario: Scenario) -> None:
    told = ("verb", "name", "answers", "dice", "save")
    moves = [{name: getattr(move, name) for name in told} for move in scenario.moves]
    seen = sandbox.job("play", scenario.ruleset.system.id, moves)
    compare(report, scenario, map(_with_offers_read, scenario.moves, seen))


def _with_offers_read(move: Move, found: dict[str, Any]) -> dict[str, Any]:
    """A button that says what it should stands for its offer. Pressing it shows whose it is."""
    said = {(id, offer.words): offer for id, offer in move.after.offers.items()}
    if "offers" in found:
        buttons = found["offers"]
        found["offers"] = {id: said.get((id, it.rpartition(": ")[2]), it) for id, it in buttons}
    return found

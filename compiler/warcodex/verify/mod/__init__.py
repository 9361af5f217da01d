"""Plays the Mod script in V8 against a strict mock of Roll20."""

from collections.abc import Iterator

from warcodex.model.campaign import Campaign, Ruleset
from warcodex.model.stamp import stamp
from warcodex.model.values import as_json
from warcodex.source.tree import SourceTree
from warcodex.verify.battles import scenarios_for
from warcodex.verify.battles.single_rolls import single_rolls_for
from warcodex.verify.mod.installed import InstallChecks
from warcodex.verify.mod.mock_host import Game, open_game, typed
from warcodex.verify.mod.replay import check_scenario
from warcodex.verify.mod.tokens import check_tokens
from warcodex.verify.probes import check_rules
from warcodex.verify.report import FileReport, read_text
from warcodex.verify.scope import Scope
from warcodex.verify.script_data import check_script_data

SCRIPT = "roll20/mod.js"
_SYSTEMS = "Warcodex.games.map((game) => game.system)"


def verify(campaign: Campaign, folder: SourceTree, scope: Scope) -> Iterator[FileReport]:
    if not scope.wants(SCRIPT):
        return
    report = FileReport(SCRIPT, exhaustive=False)
    with report.reading(), open_game(script := read_text(folder, SCRIPT)) as game:
        InstallChecks(campaign, scope).check_install(report, game)
        for ruleset in campaign.rulesets.values():
            _check_system(report, game, ruleset, scope)
            check_rules(report, ruleset, scope, script, _SYSTEMS)
    yield report


def _check_system(report: FileReport, game: Game, ruleset: Ruleset, scope: Scope) -> None:
    system, data = ruleset.system, game.job("data", ruleset.system.id)
    reads = {
        name: [
            {"field": it.field, "path": it.path, "means": as_json(dict(it.means))}
            for it in kind.token.roll20
        ]
        for name, kind in system.kinds.items()
        if kind.token and kind.token.roll20
    }
    report.compare(f"{system.id}: what is read from a token", reads, data.pop("reads", None))
    hints = game.say(typed("menu", system.id)).texts("hint")
    report.compare(f"{system.id}: its stamp", f"Stamp {stamp(system)}", "".join(hints[-1:]))
    check_script_data(report, ruleset, data)
    for scenario in single_rolls_for(ruleset, scope, with_refusals=True):
        check_scenario(report, game, scenario)
    for scenario in scenarios_for(ruleset, scope):
        check_scenario(report, game, scenario)
        if not scenario.is_encounter:
            check_tokens(report, game, scenario)

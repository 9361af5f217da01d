"""Plays battles and single rules on `screen.html`, by running its own script in V8."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from warcodex.model.campaign import Campaign
from warcodex.verify.battles import Move, Script, compare, scripts_for
from warcodex.verify.battles.errands import errands_for
from warcodex.verify.pages import read_html
from warcodex.verify.probes import check_rules
from warcodex.verify.report import FileReport, Unreadable
from warcodex.verify.scope import Scope
from warcodex.verify.v8 import Sandbox, open_sandbox

FILE = "screen.html"
# So many scripts go to V8 together, under one time limit.
_BATCH = 10


def verify(campaign: Campaign, folder: Path, scope: Scope | None = None) -> Iterator[FileReport]:
    scope = scope or Scope()
    if not campaign.codices or not scope.wants(FILE):
        return
    report = FileReport(FILE, exhaustive=False)
    with report.reading():
        document = read_html(folder, FILE)
        if not document.find(id="screen"):
            raise Unreadable("the page has no place for the screen")
        source = "\n".join(script.get_text() for script in document.find_all("script"))
        with open_sandbox(_player()) as sandbox:
            for codex in campaign.codices.values():
                scripts = [*scripts_for(codex, scope), *errands_for(codex, scope)]
                for at in range(0, len(scripts) or 1, _BATCH):
                    _play(report, sandbox, source, campaign.module_id, scripts[at : at + _BATCH])
        # A fault that play has shown would only be found again.
        for codex in () if report.differences else campaign.codices.values():
            check_rules(report, codex, scope, source, "systems", procedures=True, battles=True)
    yield report


def _play(
    report: FileReport, sandbox: Sandbox, source: str, module_id: str, scripts: list[Script]
) -> None:
    def presses(move: Move) -> dict[str, object]:
        return {"verb": move.verb, "name": move.name, "answers": move.answers, "dice": move.dice}

    plans = [(script.system, list(map(presses, script.moves))) for script in scripts]
    for script, seen in zip(scripts, sandbox.job("play", source, module_id, plans), strict=True):
        compare(report, script, list(map(_with_offers_read, script.moves, seen)))


def _with_offers_read(move: Move, found: dict[str, Any]) -> dict[str, Any]:
    """A button that says what it should stands for its offer. Pressing it shows whose it is."""
    said = {
        (id, f"{damage} {type_ and f'{type_} '}damage"): (id, key, damage, type_)
        for id, key, damage, type_ in move.after.offers
    }
    if "offers" in found:
        buttons = found["offers"]
        found["offers"] = [said.get((id, text.rpartition(": ")[2]), text) for id, text in buttons]
    return found


@cache
def _player() -> str:
    files = (Path(__file__).parent / name for name in ("browser.js", "player.js"))
    return "\n".join(file.read_text(encoding="utf-8") for file in files)

"""Replays battles through the panel, its dialogs and the buttons in chat."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from warcodex.model.stamp import stamp
from warcodex.model.system import System
from warcodex.verify.battles import Move, Scenario, compare, panel_lines
from warcodex.verify.foundry.macros import offer_text
from warcodex.verify.foundry.mock_host import Foundry, Seen, journal_id
from warcodex.verify.report import FileReport

PANEL = "panel"


def check_empty_panel(report: FileReport, foundry: Foundry, system: System) -> None:
    """A GM gets one panel however often it is run, a player gets none, and nothing is written."""
    foundry.open()
    for who, is_gm in (("a player", False), ("a GM", True), ("a GM, again,", True)):
        seen = foundry.do("run", PANEL, isGM=is_gm)
        expected = {"error": None, "panels": int(is_gm), "warnings": int(not is_gm), "journals": 0}
        found = seen | {name: len(seen[name]) for name in ("panels", "warnings")}
        report.compare_fields(f"{system.id}: when {who} opens the panel", found, **expected)
    for panel in seen["panels"]:
        report.compare("its stamp", f"Stamp {stamp(system)}", "".join(texts_of(panel, "stamp")))


def check_tracker(report: FileReport, foundry: Foundry, scenario: Scenario) -> None:
    """Each new round of a combat runs the battle's action once, on one GM's page."""
    system = scenario.ruleset.system
    action, start = system.battles[scenario.battle].each_round, scenario.moves[0]
    if not action or action not in start.after.menu:
        return
    Replay(foundry, scenario, 14, "other").play(start)
    title = start.after.titles[action]
    turns = [(1, 1, True, 0), (2, 1, False, 0), (2, 1, True, 1), (1, -1, True, 0), (2, 1, True, 0)]
    for round, direction, is_active, runs in turns:
        seen = foundry.do("round", [round, direction], isActiveGM=is_active)
        report.cases += 1
        public = [it for it in seen["messages"] if it["to"] == "public"]
        found = seen["error"] or [text for it in public for text in texts_of(it, "title")]
        # The rules may refuse it, and then say so.
        if found != [title] * runs and not (runs and seen["warnings"]):
            report.differs(
                f"{scenario}: when the tracker shows round {round}", [title] * runs, found
            )
    if any(button["name"] == action for panel in seen["panels"] for button in panel["buttons"]):
        is_same = foundry.do("press", ["act", action])["flag"] == seen["flag"]
        report.compare(f"{scenario}: the panel and the tracker count a round once", True, is_same)


class Replay:
    """One scenario, played by dialogs alone, as it is in a game system that has no actors."""

    def __init__(self, foundry: Foundry, scenario: Scenario, generation: int, game: str) -> None:
        self.foundry = foundry
        self.system = scenario.ruleset.system
        self.scenario = scenario
        self.reminder = ""
        foundry.open(generation=generation, game=game)
        foundry.prepare("run", PANEL)

    def check(self, report: FileReport) -> None:
        report.exhaustive = False
        compare(report, self.scenario, map(self._observed, self.scenario.moves))

    def _observed(self, move: Move) -> dict[str, Any]:
        fault = next(self.faults(move, seen := self.play(move)), None)
        return {"error": fault} if fault else _table_state(move, seen)

    def play(self, move: Move) -> Seen:
        match move.verb:
            case "act":
                return self.act(move, move.answers)
            case "edit":
                return self.edit(move)
            case "apply":
                return self.foundry.do("doubleClick", ["apply", move.name])
            case "undo":
                return self.foundry.do("press", ["undo"])
            case "resume":
                return self.resume(move.save)
        self.foundry.prepare("reload")
        return self.foundry.do("run", PANEL)

    def resume(self, save: Mapping[str, Any] | None) -> Seen:
        """As if another GM had played on."""
        store = {"journal": journal_id(self.system.id), "flag": json.dumps(save)}
        self.foundry.prepare("store", store)
        return self.foundry.do("run", PANEL)

    def act(self, move: Move, answers: Sequence[tuple[str, str]], **tokens: list[str]) -> Seen:
        button = ["start" if move.name == self.scenario.moves[0].name else "act", move.name]
        return self.foundry.do("press", button, answers=answers, faces=move.faces, **tokens)

    def edit(self, move: Move) -> Seen:
        return self.foundry.do("press", ["edit", move.name], answers=move.answers)

    def faults(self, move: Move, seen: Seen) -> Iterator[str]:
        """What is wrong that a `TableState` has no place for."""
        refusals = ["That damage has been applied already."] if move.verb == "apply" else []
        if seen["error"] or seen["warnings"] != refusals:
            yield seen["error"] or f"it warns {seen['warnings']}"
        if seen["dialogs"] > 1 or len(seen["panels"]) != 1 or seen["journals"] != 1:
            yield "there should be one panel, one journal and at most one dialog"
        if seen["sides"] != [sides for sides, _ in move.dice]:
            yield f"it rolls dice with the sides {seen['sides']}"
        audiences = [message["to"] for message in seen["messages"]]
        if audiences not in ([], ["public"], ["gm"], ["public", "gm"]):
            yield f"its messages go to {audiences}"

        buttons = [
            (it["to"], button["text"]) for it in seen["messages"] for button in it["buttons"]
        ]
        offers = [("gm", offer_text(it)) for it in move.after.offers.values()]
        if buttons != offers:
            yield f"the buttons in chat are {buttons}, not {offers}"

        is_due = move.verb != "resume" and move.after.reminder not in ("", self.reminder)
        self.reminder = move.after.reminder
        told = [(it["to"], text) for it in seen["messages"] for text in texts_of(it, "reminder")]
        if told != [("gm", self.reminder)] * is_due:
            yield f"the reminders in chat are {told}"


def texts_of(shown: Seen, name: str) -> list[str]:
    return [text for part, text in shown["parts"] if part == name]


def _table_state(move: Move, seen: Seen) -> dict[str, Any]:
    save, (panel,) = json.loads(seen["flag"]), seen["panels"]
    results = texts_of(panel, "result")
    parts: Any = takewhile(lambda it: it[0] not in ("others", "log"), panel["parts"])
    table = {
        "battle": save["battle"],
        "units": save["units"],
        "menu": [it["name"] for it in panel["buttons"] if it["verb"] == "act"],
        "is_over": bool(texts_of(panel, "over")),
        "phase": "".join(texts_of(panel, "phase")),
        "panel": {"gm": panel_lines(parts, "label", "value")},
        "reminder": "".join(texts_of(panel, "reminder")),
        "results": list(zip(results[::2], results[1::2], strict=False)),
    }
    cards: dict[str, list[Any]] = {"public": [], "gm": []}
    for message in seen["messages"]:
        parts = [it for it in message["parts"] if it[0] not in ("more", "reminder")]
        # A whisper of buttons or a reminder has a title, though it tells no secret.
        cards[message["to"]] = parts if message["to"] == "public" or len(parts) > 1 else []
    # Undo says only that it happened.
    return table if move.verb == "undo" else table | {"cards": cards}

"""Verifies what is done with tokens: battles on a map, actors that are read, and Update."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from warcodex.model.campaign import Ruleset
from warcodex.model.system import Field
from warcodex.model.token import Actor
from warcodex.model.types import Number, UnitOf, item_type
from warcodex.model.values import Unit, as_json
from warcodex.resolver import inputs
from warcodex.resolver.actions import bar_after
from warcodex.verify.battles import Move, Scenario
from warcodex.verify.battles.unit_store import UnitStore, key_for, save_of
from warcodex.verify.cases import CaseGenerator
from warcodex.verify.foundry import actors
from warcodex.verify.foundry.battles import PANEL, Replay, texts_of
from warcodex.verify.foundry.mock_host import Foundry, Seen
from warcodex.verify.report import FileReport
from warcodex.verify.script_data import Comparison


def check_tokens(
    report: FileReport, foundry: Foundry, ruleset: Ruleset, scenarios: Sequence[Scenario]
) -> None:
    for game in actors.games_for(ruleset):
        for place, scenario in enumerate(scenarios):
            _TokenReplay(foundry, scenario, 14 - place % 2, game).check(report)
    for kind, binding in actors.bindings(ruleset.system):
        findings: list[Comparison] = []
        if binding.type and (units := ruleset.units_of(kind)):
            findings += _update(foundry, ruleset, units[0], binding)
        if binding.reads:
            findings += _own_actor(foundry, ruleset, scenarios, kind, binding)
        for what, expected, found in findings:
            report.compare(f"{ruleset.system.id}, a token of {kind}, {what}", expected, found)


def _inputs_of(scenario: Scenario, move: Move, kind: str) -> list[Field]:
    system = scenario.ruleset.system
    is_start = move.name == scenario.battle
    fields = system.kinds[move.name].given if is_start else system.procedures[move.name].inputs
    return [it for it in fields if item_type(it.type) == UnitOf(kind)]


def _without(answers: Sequence[tuple[str, str]], fields: list[Field]) -> list[tuple[str, str]]:
    return [it for it in answers if all(it[0].split("-")[0] != field.name for field in fields)]


class _TokenReplay(Replay):
    """Units are picked by their tokens where that is possible, and bars are edited by hand."""

    def __init__(self, foundry: Foundry, scenario: Scenario, generation: int, game: str) -> None:
        super().__init__(foundry, scenario, generation, game)
        built = actors.built_actors(scenario.ruleset)
        self.built = {unit.id: (unit, how) for unit, how in built if how.game == game}
        # The id of each token is the key that it should get.
        self.placed: list[str] = []

    def act(self, move: Move, answers: Sequence[tuple[str, str]], **tokens: list[str]) -> Seen:
        keys: list[str] = []
        for kind in dict.fromkeys(unit.kind for unit, _ in self.built.values()):
            # Tokens fill inputs in order, so none can pass over one that is left at its default.
            fields = _inputs_of(self.scenario, move, kind)
            fields = list(takewhile(lambda it: move.entries.get(it.name), fields))
            entries = [move.entries[it.name] for it in fields]
            picked = [key for it in entries for key in (it if isinstance(it, list) else [it])]
            is_clear = all(isinstance(it, str) for it in entries[:-1])
            if is_clear and len(set(picked)) == len(picked) and all(map(self._place, picked)):
                keys, answers = keys + picked, _without(answers, fields)
        return super().act(move, answers, select=keys[:1], target=keys[1:])

    def edit(self, move: Move) -> Seen:
        if not self._place(move.name):
            return super().edit(move)
        (value,) = move.entries.values()
        return self.foundry.do("editToken", [move.name, {self._bar(move.name): value}])

    def faults(self, move: Move, seen: Seen) -> Iterator[str]:
        yield from super().faults(move, seen)
        for key in self.placed:
            unit, _ = self.built[key.partition("#")[0]]
            token = self.system.kinds[unit.kind].token
            assert token
            wanted = move.after.units.get(key, {}).get(token.bar, unit[token.bar])
            if (found := actors.value_at(seen["tokens"][key], self._bar(key))) != wanted:
                yield f"the bar of {key} shows {found}, not {wanted}"

    def _bar(self, key: str) -> str:
        return f"system.{self.built[key.partition('#')[0]][1].bar}.value"

    def _place(self, key: str) -> bool:
        id, _, copy = key.partition("#")
        if id not in self.built:
            return False
        if id not in self.placed:
            data = actors.nested(actors.paths_for(self.system, *self.built[id]))
            self.foundry.prepare("importActor", [id, data])
        for each in (key_for(id, number + 1) for number in range(int(copy or 1))):
            if each not in self.placed:
                self.placed.append(each)
                self.foundry.prepare("place", [each, id])
        return True


def _update(foundry: Foundry, ruleset: Ruleset, unit: Unit, binding: Actor) -> Iterator[Comparison]:
    """An actor of an older build gets this one's figures, and keeps all else."""
    figures = actors.figures_for(ruleset.system, unit, binding)
    own = {"img": "own.png", f"system.{binding.bar}.value": 0}
    old = {path: it + 1 if isinstance(it, int) else "" for path, it in figures.items()} | own
    if not figures:
        return
    foundry.open(game=binding.game)
    data = actors.nested(actors.paths_for(ruleset.system, unit, binding) | old)
    foundry.prepare("importActor", ["old", data])
    foundry.prepare("run", PANEL)
    seen = foundry.do("press", ["sync"])
    yield "an error in Update", None, seen["error"]
    for path, wanted in (figures | own).items():
        yield f"{path} after Update", wanted, actors.value_at(seen["actors"]["old"], path)


def _own_actor(
    foundry: Foundry, ruleset: Ruleset, scenarios: Sequence[Scenario], kind: str, binding: Actor
) -> Iterator[Comparison]:
    """An actor of the GM's own takes the place of the units in an action, and any damage."""
    places = [
        (scenario, place)
        for scenario in scenarios
        for place, move in enumerate(scenario.moves)
        if move.verb == "act" and len(_inputs_of(scenario, move, kind)) == 1
    ]
    if not places:
        return
    scenario, place = max(places, key=lambda it: (bool(it[0].moves[it[1]].after.offers), -it[1]))
    replay, move = Replay(foundry, scenario, 13, binding.game), scenario.moves[place]
    if place:
        units = scenario.moves[place - 1].after.units
        replay.resume(save_of(ruleset.system, units, scenario.battle))

    paths, fields = _readings(ruleset, kind, binding)
    foundry.prepare("importActor", ["own", actors.nested({"name": "Own", **paths})])
    foundry.prepare("place", ["own", "own"])
    answers = _without(move.answers, _inputs_of(scenario, move, kind))
    seen = replay.act(move, answers, target=["own"])
    key = f"{kind}+token-Scene.first.Token.own.Actor.own"
    save = json.loads(seen["flag"] or "{}")
    yield "an error in reading it", None, seen["error"]
    for name, wanted in fields.items():
        yield name, wanted, save.get("units", {}).get(key, {}).get(name)
    if seen["error"] or seen["warnings"]:
        return

    bar, entry = f"system.{binding.bar}.value", save["log"][-1]
    for number, offer in enumerate(entry["offers"], 1):
        if offer["unit"] == key and bar in paths:
            applied = foundry.do("doubleClick", ["apply", f"{entry['id']}.{number}"])
            undone = foundry.do("press", ["undo"])
            before, after, back = (
                actors.value_at(it["tokens"]["own"], bar) for it in (seen, applied, undone)
            )
            yield "its bar after damage", bar_after(before, offer["damage"]), after
            yield "its bar after undo", before, back
            told = [text for it in applied["messages"] for text in texts_of(it, "says")]
            taken = re.findall(r"takes (-?[0-9]+)", " ".join(told))
            yield "the damage on the card", [str(before - after)], taken


def _readings(ruleset: Ruleset, kind: str, binding: Actor) -> tuple[dict[str, Any], dict[str, Any]]:
    """What an actor might hold at each path, and the fields that should be read from that.

    Its bar is full and its other numbers are at their least, so that it is likely to be hurt.
    """
    system, generator = ruleset.system, CaseGenerator(ruleset, f"foundry/{kind}")
    fields = generator.values(system.kinds[kind].given)
    paths = {}
    for reading in binding.reads:
        field = system.kinds[kind].fields[reading.field]
        if reading.means:
            paths[reading.path], fields[field.name] = list(reading.means.items())[-1]
            continue
        if field.type == Number():
            low, high = inputs.bounds(system, field, fields)
            is_bar = reading.path == f"system.{binding.bar}.value"
            fields[field.name] = (high or 100) if is_bar else (low or 0)
        paths[reading.path] = as_json(fields.get(field.name))
    return paths, UnitStore(ruleset).data({it.field: fields.get(it.field) for it in binding.reads})

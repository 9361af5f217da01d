"""What the rules say that a unit's actor must hold."""

from collections.abc import Iterator, Mapping
from typing import Any

from warcodex.model.campaign import Ruleset
from warcodex.model.system import System
from warcodex.model.token import Actor
from warcodex.model.values import Unit, as_json
from warcodex.resolver.interpreter import evaluate
from warcodex.verify.foundry.documents import Document, check_shape, source_of
from warcodex.verify.report import NOTHING, FileReport

# Foundry's number for bars that only a token's owner sees.
_OWNER_ONLY = 40


def bindings(system: System) -> Iterator[tuple[str, Actor]]:
    """Each kind of unit, with each way that it is bound to actors."""
    for name, kind in system.kinds.items():
        yield from ((name, it) for it in (kind.token.actors if kind.token else ()))


def built_actors(ruleset: Ruleset) -> Iterator[tuple[Unit, Actor]]:
    for kind, binding in bindings(ruleset.system):
        yield from ((unit, binding) for unit in ruleset.units_of(kind) if binding.type)


def placeable(ruleset: Ruleset) -> list[Unit]:
    """The units that can be given an actor in any game system."""
    return [unit for unit, _ in built_actors(ruleset)] or list(ruleset.units)


def paths_for(system: System, unit: Unit, binding: Actor) -> dict[str, Any]:
    token = system.kinds[unit.kind].token
    assert token
    mark = {"system": system.id, "unit": unit.id, "key": unit.id, "holder": ""}
    return {
        "name": unit.name,
        "type": binding.type,
        "ownership.default": 0,
        "_stats.systemId": binding.game,
        "flags.world.warcodex": mark | {"bar": unit[token.bar]},
        "prototypeToken.name": unit.name,
        "prototypeToken.actorLink": False,
        "prototypeToken.displayBars": _OWNER_ONLY,
        "prototypeToken.bar1.attribute": binding.bar,
        f"system.{binding.bar}.value": unit[token.bar],
        **{path: as_json(evaluate(system, it, {unit.kind: unit})) for path, it in binding.writes},
    }


def figures_for(system: System, unit: Unit, binding: Actor) -> dict[str, Any]:
    """What the button Update brings up to date."""
    paths = paths_for(system, unit, binding)
    return {path: paths[path] for path, _ in binding.writes if path.startswith("system.")}


def games_for(ruleset: Ruleset) -> dict[str, Any]:
    """What a script must know of each game system."""
    games: dict[str, Any] = {}
    for kind, binding in bindings(ruleset.system):
        reads = [
            {"field": it.field, "path": it.path, "means": as_json(dict(it.means)) or None}
            for it in binding.reads
        ]
        game = games.setdefault(binding.game, {"kinds": {}, "figures": {}})
        game["kinds"][kind] = {
            "bar": binding.bar,
            "reads": reads,
            "onDamage": list(binding.on_damage),
            "onTurn": list(binding.on_turn),
        }
    for unit, binding in built_actors(ruleset):
        games[binding.game]["figures"][unit.id] = figures_for(ruleset.system, unit, binding)
    return games


def check_actor(
    report: FileReport, actor: Document, system: System, unit: Unit, binding: Actor
) -> None:
    check_shape(report, actor, effects=[])
    turns = [system.procedures[it].title for it in binding.on_turn[:1] if binding.game == "dnd5e"]
    report.compare(f"{source_of(actor)}: its actions", turns, [it["name"] for it in actor["items"]])
    for item in actor["items"]:
        check_shape(report, item, type="feat")
    for path, wanted in paths_for(system, unit, binding).items():
        report.compare(f"{source_of(actor)}: its {path}", wanted, value_at(actor, path))


def value_at(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key, NOTHING) if isinstance(data, dict) else NOTHING
    return data


def nested(paths: Mapping[str, Any]) -> Document:
    data: Document = {}
    for path, value in paths.items():
        *owners, name = path.split(".")
        owner = data
        for key in owners:
            owner = owner.setdefault(key, {})
        owner[name] = value
    return data

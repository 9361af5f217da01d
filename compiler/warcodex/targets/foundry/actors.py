"""Units as actors of the game systems that their rules name, and what a script needs of that."""

from collections.abc import Iterable
from typing import Any

from markupsafe import escape

from warcodex.model.campaign import Ruleset
from warcodex.model.system import System
from warcodex.model.token import Actor, Reading
from warcodex.model.values import Unit, as_json
from warcodex.resolver.interpreter import evaluate
from warcodex.targets.foundry.documents import Document, document, document_id, inert
from warcodex.targets.javascript import Emitter, formula_js
from warcodex.targets.javascript import syntax as js

DND5E = "dnd5e"
_PICTURE = "icons/svg/combat.svg"
# Foundry's numbers for who sees a token's name or bars.
_ON_HOVER, _OWNER_ONLY = 30, 40


def actors(system: System, unit: Unit, module_id: str) -> dict[str, Document]:
    """A unit's actor in each game system."""
    return {it.game: _actor(system, unit, it, module_id) for it in _bindings(system, unit)}


def placeable(ruleset: Ruleset) -> set[Unit]:
    """Those that have an actor in some game system, or else all. web/foundry/tokens.js agrees."""
    return {it for it in ruleset.units if _bindings(ruleset.system, it)} or set(ruleset.units)


def for_module(actor: Document, picture: str, module_id: str) -> Document:
    """It has the module's picture and sheet."""
    token = actor["prototypeToken"] | {"texture": {"src": picture}}
    flags = actor["flags"] | {"core": {"sheetClass": f"{module_id}.UnitSheet"}}
    return actor | {"img": picture, "prototypeToken": token, "flags": flags}


def with_biography(actor: Document, html: str) -> Document:
    """Without the module's sheet, an actor of dnd5e shows its unit's charts as its biography."""
    details = actor["system"].get("details", {}) | {"biography": {"value": html}}
    return actor | {"system": actor["system"] | {"details": details}}


def games(ruleset: Ruleset) -> dict[str, Any]:
    """For each game system, how its actors hold each kind, and the figures that Update writes."""
    found: dict[str, Any] = {}
    for name, kind in ruleset.system.kinds.items():
        for binding in kind.token.actors if kind.token else ():
            game = found.setdefault(binding.game, {"kinds": {}, "figures": {}})
            game["kinds"][name] = {
                "bar": binding.bar,
                "reads": _readings(binding.reads),
                "onDamage": list(binding.on_damage),
                "onTurn": list(binding.on_turn),
            }
    for unit in ruleset.units:
        for binding in _bindings(ruleset.system, unit):
            writes = _writes(ruleset.system, unit, binding)
            # The rest, such as the size of its token, is the GM's to change.
            figures = {path: it for path, it in writes.items() if path.startswith("system.")}
            found[binding.game]["figures"][unit.id] = figures
    return found


def raising_js(system: System) -> str:
    """A function of the script's system: for each game system, how a unit is raised there."""
    emitter, by_game = Emitter(system), {}
    for name, kind in system.kinds.items():
        for binding in (it for it in (kind.token.actors if kind.token else ()) if it.raises):
            writes = {js.literal(path): formula_js(emitter, it) for path, it in binding.writes}
            plain = {"kind": name, "type": binding.type, "reads": _readings(binding.raises)}
            members = {key: js.literal(it) for key, it in plain.items()}
            by_game[js.literal(binding.game)] = js.record(members | {"writes": js.record(writes)})
    statements = [
        emitter.declarations("Runtime.builtins", "system"),
        f"return {js.record(by_game)};",
    ]
    return f"(system) => {js.block(filter(None, statements))}"


def _readings(readings: Iterable[Reading]) -> list[dict[str, Any]]:
    return [
        {"field": it.field, "path": it.path, "means": as_json(dict(it.means)) or None}
        for it in readings
    ]


def _bindings(system: System, unit: Unit) -> list[Actor]:
    """Those for which an actor is built."""
    token = system.kinds[unit.kind].token
    return [it for it in token.actors if it.type] if token else []


def _writes(system: System, unit: Unit, binding: Actor) -> dict[str, Any]:
    names = {unit.kind: unit}
    return {path: as_json(evaluate(system, formula, names)) for path, formula in binding.writes}


def _turn(system: System, unit: Unit, binding: Actor) -> Document:
    """An action on the sheet. The module's script stops its use, and runs the rules instead."""
    source, procedure = f"{system.id}/turn-{unit.id}", system.procedures[binding.on_turn[0]]
    id = document_id(f"{source}/activity")
    activity = {"_id": id, "type": "utility", "activation": {"type": "action"}}
    description = {"value": inert(f"<p>{escape(procedure.about)}</p>")}
    data = {"description": description, "activities": {id: activity}}
    return document(source, procedure.title, type="feat", img=_PICTURE, system=data, effects=[])


def _actor(system: System, unit: Unit, binding: Actor, module_id: str) -> Document:
    token = system.kinds[unit.kind].token
    assert token
    actor = document(
        f"{system.id}/actor-{unit.id}.{binding.game}",
        unit.name,
        type=binding.type,
        img=_PICTURE,
        items=[_turn(system, unit, binding)] if binding.game == DND5E and binding.on_turn else [],
        effects=[],
        ownership={"default": 0},
        prototypeToken={
            "name": unit.name,
            # Each token is a copy of the unit, with a bar of its own.
            "actorLink": False,
            "texture": {"src": _PICTURE},
            "displayName": _ON_HOVER,
            "displayBars": _OWNER_ONLY,
            "bar1": {"attribute": binding.bar},
        },
    )
    bar = unit[token.bar]
    mark = {"system": system.id, "unit": unit.id, "key": unit.id, "holder": "", "bar": bar}
    paths = {f"system.{binding.bar}.value": bar, "flags.world.warcodex": mark}
    paths |= {"flags.world.warcodex-module": module_id, "_stats.systemId": binding.game}
    for path, value in (paths | _writes(system, unit, binding)).items():
        *owners, name = path.split(".")
        owner = actor
        for part in owners:
            owner = owner.setdefault(part, {})
        owner[name] = value
    return actor

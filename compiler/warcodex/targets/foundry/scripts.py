"""The JavaScript of a build: the module's script, and each macro with and without the module."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from markupsafe import escape

from warcodex import __version__
from warcodex.assets import linked_script, read_asset
from warcodex.model.campaign import Campaign, Ruleset
from warcodex.model.stamp import digest, stamp
from warcodex.model.system import Procedure, System
from warcodex.model.types import UnitOf
from warcodex.targets.foundry.actors import games, raising_js
from warcodex.targets.foundry.documents import document_id, macro_source
from warcodex.targets.javascript import Emitter, action_js, runtime_js, system_js
from warcodex.targets.javascript.syntax import comment, literal, record
from warcodex.targets.pages import render


class MacroScripts(NamedTuple):
    pasted: str
    packed: str


class Scripts:
    """One system's macros. `controller` is an expression for all that they share."""

    def __init__(self, campaign: Campaign, ruleset: Ruleset) -> None:
        self.campaign = campaign
        self.system = system = ruleset.system
        module_id, saved = campaign.module_id, f"{system.id}/saved"
        journals = {"usual": document_id(saved), "own": document_id(f"{module_id}/{saved}")}
        self.build = digest([__version__, stamp(system)])[:8]
        macros = {
            it.name: f"Compendium.{module_id}.macros.Macro.{document_id(macro_source(system, it))}"
            for it in system.macros
        }
        data = {
            "moduleId": module_id,
            "journals": journals,
            "stamp": stamp(system),
            "build": self.build,
            "macros": macros,
            "games": games(ruleset),
            "fieldStyle": read_asset("widgets/widgets.css"),
            "alone": _alone(system),
        }
        members = {name: literal(it) for name, it in data.items()}
        settings = record(members | {"raising": raising_js(system)})
        self.controller = (
            f"new Controller({system_js(ruleset, battles=True, display=True)}, {settings})"
        )

    def panel(self) -> MacroScripts:
        return self._both("The panel", "await table.openPanel();\n")

    def macro(self, procedure: Procedure) -> MacroScripts:
        emitter = Emitter(self.system)
        action = action_js(emitter, procedure)
        declarations = emitter.declarations("table.builtins", "table.system").strip()
        rule = _script("rule", declarations=declarations, action=action, build=literal(self.build))
        return self._both(procedure.title, rule)

    def _both(self, title: str, rule: str) -> MacroScripts:
        campaign, system = self.campaign, self.system
        heading = comment(f"{title}, for {system.name}. Built by warcodex. Stamp {stamp(system)}")
        missing = (
            f"Only a GM can run this macro, and it needs the module “{campaign.title}”. "
            "Turn that on under Manage Modules."
        )
        script = partial(_script, heading=heading, rule=rule)
        ids = {"module_id": literal(campaign.module_id), "system_id": literal(system.id)}
        runtime = runtime_js("foundry/controller.js")
        return MacroScripts(
            pasted=script("paste", runtime=runtime, controller=self.controller),
            packed=script("macro", missing=literal(escape(missing)), **ids),
        )


def _alone(system: System) -> dict[str, list[dict[str, str]]]:
    """By kind, the procedures that a unit's sheet offers when no battle is under way."""
    by_kind: dict[str, list[dict[str, str]]] = {}
    for it in system.macros:
        inputs = {
            each.type.kind: each.name for each in it.inputs[::-1] if isinstance(each.type, UnitOf)
        }
        for kind, name in inputs.items():
            item = {"name": it.name, "title": it.title, "about": it.about, "input": name}
            by_kind.setdefault(kind, []).append(item)
    return by_kind


def module_script(
    campaign: Campaign, controllers: Iterable[str], data: Mapping[str, object]
) -> str:
    """The GM's. `ModuleData`, in web/foundry/types.d.ts, describes the data."""
    return _script(
        "module",
        runtime=linked_script("engine/runtime.js", "foundry/controller.js", "foundry/module.js"),
        controllers=controllers,
        module_id=literal(campaign.module_id),
        data=literal(data),
    )


def start_script(campaign: Campaign) -> str:
    """The one that every browser loads."""
    systems = [
        {
            "id": it.id,
            "name": it.name,
            "hasPlayers": any(each.players for each in it.battles.values()),
        }
        for it in (ruleset.system for ruleset in campaign.rulesets.values())
    ]
    summary = literal({"id": campaign.module_id, "systems": systems})
    return _script("start", runtime=linked_script("foundry/start.js"), summary=summary)


def self_test_script(campaign: Campaign) -> str:
    script = linked_script("foundry/self-test.js")
    return f"{script}\nawait selfTest({literal(campaign.module_id)});\n"


def _script(name: str, **context: object) -> str:
    return render(f"foundry/templates/{name}.js.j2", **context)

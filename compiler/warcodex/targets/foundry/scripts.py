"""The JavaScript of a build: the module's script, and each macro with and without the module."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from markupsafe import escape

from warcodex import __version__
from warcodex.assets import linked_script, read_asset
from warcodex.model.campaign import Campaign, Ruleset
from warcodex.model.stamp import digest, stamp
from warcodex.model.system import Procedure
from warcodex.targets.foundry.actors import games
from warcodex.targets.foundry.documents import document_id, macro_source
from warcodex.targets.javascript import Emitter, action_js, runtime_js, system_js
from warcodex.targets.javascript.syntax import comment, literal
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
        identity = {"moduleId": module_id, "journals": journals, "stamp": stamp(system)}
        self.build = digest([__version__, stamp(system)])[:8]
        macros = {
            it.name: f"Compendium.{module_id}.macros.Macro.{document_id(macro_source(system, it))}"
            for it in system.macros
        }
        rest = {"build": self.build, "macros": macros, "games": games(ruleset)}
        style = {"fieldStyle": read_asset("widgets/widgets.css")}
        settings = literal(identity | rest | style)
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
            f"This macro needs the module “{campaign.title}”. Turn it on under Manage Modules."
        )
        return MacroScripts(
            _script(
                "paste",
                heading=heading,
                rule=rule,
                controller=self.controller,
            ),
            _script(
                "macro",
                heading=heading,
                rule=rule,
                module_id=literal(campaign.module_id),
                system_id=literal(system.id),
                missing=literal(escape(missing)),
            ),
        )


def module_script(
    campaign: Campaign, controllers: Iterable[str], contents: Mapping[str, Mapping[str, str]]
) -> str:
    """`contents` has the digest of each document in each pack."""
    module_id = literal(campaign.module_id)
    return _script(
        "module", controllers=controllers, module_id=module_id, contents=literal(contents)
    )


def self_test_script(campaign: Campaign) -> str:
    script = linked_script("foundry/self-test.js")
    return f"{script}\nawait selfTest({literal(campaign.module_id)});\n"


def _script(name: str, **context: object) -> str:
    runtime = runtime_js("foundry/controller.js")
    return render(f"foundry/templates/{name}.js.j2", runtime=runtime, **context)

"""The JavaScript of a build: the module's script, and each macro with and without the module."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markupsafe import escape

from warcodex.model.campaign import Campaign
from warcodex.model.system import Procedure, System
from warcodex.targets.javascript import Emitter, action_js, runtime_js
from warcodex.targets.javascript.syntax import comment, literal
from warcodex.targets.pages import render


@dataclass(frozen=True)
class MacroScripts:
    packed: str
    pasted: str


def module_script(campaign: Campaign, systems: Iterable[str]) -> str:
    return _script(
        "module", runtime=_runtime(), systems=systems, module_id=literal(campaign.module_id)
    )


def macro_scripts(
    campaign: Campaign, system: System, system_js: str, procedure: Procedure
) -> MacroScripts:
    emitter = Emitter(system)
    action = action_js(emitter, procedure)
    declarations = emitter.declarations("table.builtins", "table.system").strip()
    shared = {
        "heading": comment(f"{procedure.title}, for {system.name}. Built by warcodex."),
        "rule": _script("rule", declarations=declarations, action=action),
    }
    missing = f"This macro needs the module “{campaign.title}”. Turn it on under Manage Modules."
    names = {
        "module_id": literal(campaign.module_id),
        "system_id": literal(system.id),
        "missing": literal(escape(missing)),
    }
    return MacroScripts(
        packed=_script("macro", **shared, **names),
        pasted=_script("paste", **shared, runtime=_runtime(), system=system_js),
    )


def _script(name: str, **context: object) -> str:
    return render(f"foundry/templates/{name}.js.j2", **context)


@cache
def _runtime() -> str:
    ours = (Path(__file__).parent / file for file in ("html.js", "table.js"))
    return "\n".join([runtime_js(), *(path.read_text(encoding="utf-8") for path in ours)])

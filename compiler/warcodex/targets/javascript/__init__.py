"""Rules as JavaScript, and the runtime that they need. Nothing here knows a host."""

from warcodex.assets import linked_script
from warcodex.targets.javascript.definitions import action_js, formula_js, system_js
from warcodex.targets.javascript.procedures import Emitter

__all__ = ["Emitter", "action_js", "formula_js", "runtime_js", "system_js"]


def runtime_js(host: str = "engine/engine.js") -> str:
    """Declares `Runtime`, which emitted code needs, and what a host's main module exports."""
    return linked_script("engine/runtime.js", host)

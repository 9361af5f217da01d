"""Rules as JavaScript, and the runtime that they need. Nothing here knows a host."""

from functools import cache

from warcodex.assets import read_asset
from warcodex.targets.javascript.definitions import action_js, system_js
from warcodex.targets.javascript.procedures import Emitter

__all__ = ["Emitter", "action_js", "runtime_js", "system_js"]


@cache
def runtime_js() -> str:
    """Declares `Engine`, which is what a host drives, and all that it is made of."""
    names = ("runtime", "roster", "form", "card", "save", "panel", "engine")
    return "\n".join(read_asset(f"engine/{name}.js") for name in names)

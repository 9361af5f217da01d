"""Rules as JavaScript, and the runtime that they need. Nothing here knows a host."""

from functools import cache
from pathlib import Path

from warcodex.targets.javascript.definitions import action_js, system_js
from warcodex.targets.javascript.procedures import Emitter

__all__ = ["Emitter", "action_js", "runtime_js", "system_js"]


@cache
def runtime_js() -> str:
    """Declares `Engine`, which is what a host drives, and all that it is made of."""
    names = ("runtime", "roster", "form", "card", "save", "panel", "engine")
    files = (Path(__file__).parent / f"{name}.js" for name in names)
    return "\n".join(file.read_text(encoding="utf-8") for file in files)

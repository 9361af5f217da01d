"""Rules as JavaScript, and the runtime that they need. Nothing here knows a host."""

from functools import cache
from pathlib import Path

from warcodex.targets.javascript.definitions import action_js, system_js
from warcodex.targets.javascript.procedures import Emitter

__all__ = ["Emitter", "action_js", "runtime_js", "system_js"]


@cache
def runtime_js() -> str:
    """Declares `Runtime`, which runs rules, `Roster`, which keeps units, `Form` and `cardFor`."""
    files = ("runtime.js", "roster.js", "form.js", "card.js")
    return "\n".join((Path(__file__).parent / file).read_text(encoding="utf-8") for file in files)

"""Runs built scripts in V8, against the mock of Foundry, with limits on time and memory."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from py_mini_racer import JSEvalException, JSOOMException, JSTimeoutException, MiniRacer

from warcodex.verify.report import Unreadable
from warcodex.verify.v8 import new_engine

# For one batch of runs, which takes a small part of a second.
SECONDS = 20.0
_BYTES = 256 * 2**20
_BATCH = 200


class Foundry:
    """A browser with a world open. A script that cannot be run raises `Unreadable`."""

    def __init__(self, v8: MiniRacer) -> None:
        self._v8 = v8
        v8.eval(_mock(), timeout_sec=60, max_memory=_BYTES)

    def start_module(self, id: str, scripts: Sequence[str]) -> None:
        self._job("startModule", id, scripts)

    def play(self, script: str, sittings: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """What was seen at each sitting. mock.js describes both."""
        batches = (sittings[at : at + _BATCH] for at in range(0, len(sittings) or 1, _BATCH))
        return [seen for batch in batches for seen in self._job("play", script, batch)]

    def module_figures(self, id: str, system: str) -> Any:
        return self._job("moduleFigures", id, system)

    def pasted_figures(self, script: str) -> Any:
        return self._job("pastedFigures", script)

    def _job(self, name: str, *parameters: object) -> Any:
        start = f"Mock.start({json.dumps(name)}, {json.dumps(json.dumps(parameters))})"
        try:
            self._v8.eval(start, timeout_sec=SECONDS)
            result = json.loads(str(self._v8.eval("Mock.collect()", timeout_sec=SECONDS)))
        except JSTimeoutException:
            result = {"error": "it ran on and on, and was stopped"}
        except JSOOMException:
            result = {"error": "it took too much memory, and was stopped"}
        except JSEvalException as error:
            result = {"error": str(error).partition("\n")[0]}
        if "error" in result:
            raise Unreadable(f"the script cannot be run: {result['error']}")
        return result["value"]


@contextmanager
def open_foundry() -> Iterator[Foundry]:
    hook = sys.unraisablehook
    try:
        # A context that is left open can hang Python as it exits.
        with new_engine() as v8:
            try:
                yield Foundry(v8)
            finally:
                # Closing is what ends an endless chain of promises. The call that timed out behind
                # it then answers, too late, and the engine would print a traceback for that.
                sys.unraisablehook = lambda _: None
    finally:
        sys.unraisablehook = hook


@cache
def _mock() -> str:
    folder = Path(__file__).parent
    return "\n".join((folder / file).read_text(encoding="utf-8") for file in ("dom.js", "mock.js"))

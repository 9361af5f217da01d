"""Runs built scripts in V8, against a mock of their host, with limits on time and memory."""

import json
import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from py_mini_racer import (
    DEFAULT_V8_FLAGS,
    JSEvalException,
    JSOOMException,
    JSTimeoutException,
    MiniRacer,
    init_mini_racer,
)

from warcodex.assets import linked_script
from warcodex.diagnostics import WarcodexError
from warcodex.verify.report import Unreadable

# For one job, which takes a small part of a second.
_SECONDS = 20
_BYTES = 256 * 2**20
# Jobs are too short to repay the slowest compiler, and make many objects that soon die.
_FLAGS = (*DEFAULT_V8_FLAGS, "--max-opt=2", "--min-semi-space-size=16")


class Sandbox:
    """A module in `web/mocks` exports `Mock.start(job, parameters)` and `Mock.collect()`.

    They are two calls because a promise cannot be awaited with a time limit.
    """

    def __init__(self, v8: MiniRacer, mock: str) -> None:
        seconds = os.environ.get("WARCODEX_SCRIPT_SECONDS", str(_SECONDS))
        if not re.fullmatch(r"[1-9][0-9]{0,5}", seconds):
            raise WarcodexError("WARCODEX_SCRIPT_SECONDS must be a whole number, from 1.")
        self._v8, self._seconds = v8, int(seconds)
        # The script under test must see nothing else that the mock exports.
        script = f"const Mock = (() => {{\n{linked_script(f'mocks/{mock}')}return Mock;\n}})();"
        v8.eval(script, timeout_sec=60, max_memory=_BYTES)

    def job(self, name: str, *parameters: object) -> Any:
        """A script that cannot be run raises `Unreadable`."""
        return value_of(self.answer(name, json.dumps(parameters)))

    def answer(self, name: str, parameters: str) -> str:
        """From JSON to JSON, for a caller with the same job for several scripts."""
        start = f"Mock.start({json.dumps(name)}, {json.dumps(parameters)})"
        try:
            self._v8.eval(start, timeout_sec=self._seconds)
            return str(self._v8.eval("Mock.collect()", timeout_sec=self._seconds))
        except JSTimeoutException:
            error = "it ran on and on, and was stopped"
        except JSOOMException:
            error = "it took too much memory, and was stopped"
        except JSEvalException as failure:
            error = str(failure).partition("\n")[0]
        return json.dumps({"error": error})


def value_of(answer: str) -> Any:
    if "error" in (result := json.loads(answer)):
        raise Unreadable(f"the script cannot be run: {result['error']}")
    return result["value"]


def new_engine() -> MiniRacer:
    """Made on a thread with a running event loop, as in a notebook, it could have no time limit."""
    # V8 itself crashes unless it is started by the thread that goes on to use it.
    init_mini_racer(flags=_FLAGS, ignore_duplicate_init=True)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(MiniRacer).result()


@contextmanager
def open_sandbox(mock: str) -> Iterator[Sandbox]:
    hook = sys.unraisablehook
    try:
        # A context that is left open can hang Python as it exits.
        with new_engine() as v8:
            try:
                yield Sandbox(v8, mock)
            finally:
                # Closing is what ends an endless chain of promises. The call that timed out behind
                # it then answers, too late, and the engine would print a traceback for that.
                sys.unraisablehook = lambda _: None
    finally:
        sys.unraisablehook = hook

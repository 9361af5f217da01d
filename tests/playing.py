"""Runs JavaScript on the engine that every host shares, with no host."""

import json
from contextlib import contextmanager

from warcodex.assets import linked_script
from warcodex.targets.javascript import system_js
from warcodex.verify.v8 import new_engine


@contextmanager
def engine_runner(ruleset, setting=""):
    """Gives what runs the body of an async function after `setting`, and gives its result."""
    system = system_js(ruleset, procedures=True, battles=True, display=True, previews=True)
    runtime = linked_script("engine/runtime.js", "engine/players.js", "engine/chances.js")
    with new_engine() as v8:
        v8.eval(f"{runtime}\nconst system = {system}; let result;")

        def run(body):
            v8.eval(f"void (async () => {{{setting}{body}}})().catch(String).then(r => result = r)")
            return json.loads(v8.eval("JSON.stringify(result)"))

        yield run

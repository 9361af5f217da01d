"""Runs JavaScript on the modules that hosts share, with no host."""

import json
from contextlib import contextmanager

from warcodex.assets import linked_script
from warcodex.targets.javascript import system_js
from warcodex.verify.v8 import new_engine


@contextmanager
def script_runner(*modules, declarations="", setting=""):
    """Gives what runs the body of an async function after `setting`, and gives its result."""
    with new_engine() as v8:
        v8.eval(f"{linked_script(*modules)}\n{declarations}\nlet result;")

        def run(body):
            call = f"(async () => {{{setting}{body}}})().catch(String).then(r => result = r)"
            v8.eval(f"void {call}", timeout_sec=20)
            return json.loads(v8.eval("JSON.stringify(result)"))

        yield run


def engine_runner(ruleset, setting="", *more):
    system = system_js(ruleset, procedures=True, battles=True, display=True, previews=True)
    modules = "engine/runtime.js", "engine/players.js", "engine/chances.js", *more
    return script_runner(*modules, declarations=f"const system = {system};", setting=setting)

"""Times the cases of every bundled procedure and battle action, and prints the seconds as JSON."""

import json
import time

from warcodex.library import open_library
from warcodex.targets.javascript import runtime_js, system_js
from warcodex.verify.probes import run_probes
from warcodex.verify.probes.making import battle_probes, procedure_probes
from warcodex.verify.scope import Scope


def measure() -> dict[str, float]:
    """A case is one action, with its inputs and dice. A range or a default is not counted."""
    cases, resolving, running = 0, 0.0, 0.0
    for id, codex in open_library([]).campaign().codices.items():
        script = f"{runtime_js()}\nconst it = {system_js(codex, procedures=True, battles=True)};"
        start, scope = time.perf_counter(), Scope()
        probes = list(battle_probes(codex, scope))
        for procedure in codex.system.macros:
            probes += procedure_probes(codex, scope, procedure)
        actions = [probe for probe in probes if "dice" in probe.job]
        resolved = time.perf_counter()
        if list(run_probes(script, "[it]", id, actions)) != [it.expected for it in actions]:
            raise SystemExit(f"{id}: the JavaScript and the resolver disagree.")
        cases += len(actions)
        resolving += resolved - start
        running += time.perf_counter() - resolved
    return {"cases": cases, "resolving": resolving, "running": running}


if __name__ == "__main__":
    print(json.dumps(measure()))

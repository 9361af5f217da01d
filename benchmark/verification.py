"""Times the probes of every bundled rule, and prints the seconds as JSON."""

import gc
import json
import time

from warcodex.library import open_library
from warcodex.targets.javascript import runtime_js, system_js
from warcodex.verify.probes import run_probes, subjects_in
from warcodex.verify.probes.cast import Cast
from warcodex.verify.probes.probe import Prober
from warcodex.verify.report import FileReport


def measure() -> dict[str, float]:
    """A case is one run of a procedure. A range or a default costs less, and is left out."""
    cases, resolving, running = 0, 0.0, 0.0
    for id, codex in open_library([]).campaign().codices.items():
        script = f"{runtime_js()}\nconst it = {system_js(codex, procedures=True, battles=True)};"
        start = time.perf_counter()
        prober = Prober(Cast(codex, effort=1), effort=1)
        everything = subjects_in(codex.system, procedures=True, battles=True)
        rules = [subject for subject in everything if subject.kind == "rule"]
        cases += sum(len(prober.probe(rule).cases) for rule in rules)
        resolved = time.perf_counter()
        run_probes(report := FileReport(id), script, "[it]", prober, rules)
        if report.differences:
            raise SystemExit(str(report.differences[0]))
        resolving += resolved - start
        running += time.perf_counter() - resolved
    return {"cases": cases, "resolving": resolving, "running": running}


if __name__ == "__main__":
    # As the command line does.
    gc.set_threshold(50_000, 20, 100)
    print(json.dumps(measure()))

"""Times the probes of every bundled procedure, and prints the seconds as JSON."""

import gc
import json
import time

from warcodex.disk.campaign import open_project
from warcodex.targets.javascript import runtime_js, system_js
from warcodex.verify.probes import open_probe_runner, probe_cases_for
from warcodex.verify.probes.subjects import Rule, of_system
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope


def measure() -> dict[str, float]:
    """A case is one run of a procedure. A range or a default costs less, and is left out."""
    rulesets = open_project([]).campaign.rulesets.values()
    systems = ",".join(system_js(it, procedures=True, battles=True) for it in rulesets)
    report, resolving, running = FileReport("all"), 0.0, 0.0
    with open_probe_runner() as runner:
        runner.load(f"{runtime_js()}\nconst systems = [{systems}];", "systems")
        for ruleset in rulesets:
            start = time.perf_counter()
            cases = probe_cases_for(ruleset, Scope())
            subjects = of_system(ruleset.system, with_macros=True)
            rules = [it for it in subjects if isinstance(it, Rule) and not it.is_formula]
            for rule in rules:
                cases.probe(rule)
            resolved = time.perf_counter()
            runner.check(report, cases, rules)
            resolving += resolved - start
            running += time.perf_counter() - resolved
    if report.differences:
        raise SystemExit(str(report.differences[0]))
    return {"cases": report.cases, "resolving": resolving, "running": running}


if __name__ == "__main__":
    # As the command line does.
    gc.set_threshold(50_000, 20, 100)
    print(json.dumps(measure()))

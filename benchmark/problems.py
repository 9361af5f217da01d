"""The problems of odds. `python -m benchmark.problems NAME SIDE` times one side on one of them."""

import gc
import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmark import yardsticks
from benchmark.yardsticks import Outputs
from warcodex import odds
from warcodex.disk.campaign import open_system
from warcodex.odds.report import Odds, reported
from warcodex.project.typed_inputs import read_call

STARTERS = Path(__file__).parent.parent / "rules" / "starters"


@dataclass(frozen=True)
class Problem:
    title: str
    # As typed after `warcodex odds` or `warcodex forecast`.
    command: str
    in_icepool: Callable[[], Outputs]

    def in_warcodex(self) -> Callable[[], Outputs]:
        """Loads the rules, which like importing icepool is not timed."""
        source, name, *pairs = self.command.split()
        inputs = dict(pair.split("=") for pair in pairs)
        project, id = open_system(str(STARTERS / source) if source.endswith(".yaml") else source)
        if name in project.system(id).battles:
            forecaster = project.forecaster(id, name)
            return lambda: _exact(forecaster.forecast(inputs))
        call = read_call(project.library, id, name, inputs)
        return lambda: _exact(reported(odds.outcomes(*call)))


PROBLEMS = {
    "highest": Problem(
        "Highest of 13d20 against 9d20",
        "battle-fronts engage a_dice=13 a_order=defend b_dice=9 b_order=defend",
        yardsticks.highest,
    ),
    "symbols": Problem(
        "A pool of 16 narrative dice",
        "genesys check strength=6 enemy_strength=6 leadership=3 enemy_leadership=3"
        " boost=2 setback=2",
        yardsticks.symbols,
    ),
    "morale": Problem(
        "40 morale tests with advantage",
        "war5e strike army=horde-of-berserkers army.members=1000 army.morale=inspired damage=2000",
        yardsticks.morale,
    ),
    "sets": Problem("Sets on 10d10", "tian-shang effort dice=10", yardsticks.sets),
    "exploding": Problem(
        "The better of an exploding d12 and d6",
        "wild-die.yaml test trait=12 bonus=1 target=6",
        yardsticks.exploding,
    ),
    "rerolls": Problem(
        "40 attacks that re-roll ones, wound and save",
        "hit-wound-save.yaml volley attacks=40 skill=3 drilled=true strength=5 save=4",
        yardsticks.rerolls,
    ),
    "battle": Problem(
        "A battle of 30 tokens against 18",
        "rules-of-war war a_tokens=30 b_tokens=18 a_offense=3 a_defense=1 b_offense=3 b_defense=1",
        yardsticks.battle,
    ),
}
POOLS = ("highest", "symbols", "morale", "sets")


def _exact(found: Odds) -> Outputs:
    assert found.exact
    return found.outputs


if __name__ == "__main__":
    problem = PROBLEMS[sys.argv[1]]
    solve = problem.in_icepool if sys.argv[2] == "icepool" else problem.in_warcodex()
    gc.collect()
    start = time.process_time()
    outputs = solve()
    print(json.dumps({"seconds": time.process_time() - start, "outputs": outputs}, default=str))

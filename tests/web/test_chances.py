"""The chances that a GM is shown before an action."""

from pathlib import Path

import pytest

from playing import engine_runner
from support import only_ruleset, write
from warcodex import api
from warcodex.diagnostics import SourceError

RULES = """
    id: duels
    units:
      fencer:
        given: {skill: {type: int, min: 0, max: 9}}
        state: {cuts: 0, feint: {start: 0, show: sealed}}
    procedures:
      cut:
        helper: true
        inputs: {fencer: fencer}
        steps: {cuts: fencer.cuts + count(d4 == 1)}
        set: {fencer.cuts: cuts}
      lunge:
        inputs: {fencer: fencer}
        steps:
          flourish: sum(9d100)
          roll: d8 + fencer.skill
          hurt: cut(fencer)
          tell: {is: fencer.feint, show: public}
        chances:
          - {of: "{needed} or more", for: "needed in list(3, 7, 11)", that: roll >= needed}
          - {of: One cut, that: hurt.cuts == 1}
          - {of: Two ones, that: d20 + d20 == 2}
          - {of: An odd flourish, that: flourish % 2 == 1}
          - {of: Never told, when: fencer.skill > 2, that: roll > 1}
"""


@pytest.fixture(autouse=True)
def campaign():
    write("warcodex.yaml", "")
    write("ana.yaml", "system: duels\nskill: 2")


def test_a_chance_is_exact_or_says_that_it_is_not():
    write("duels.yaml", RULES)
    with engine_runner(only_ruleset()) as run:
        found, cuts = run("""
            const proposal = new Engine(system).form("lunge").proposal();
            return [await chancesOf(system, proposal), proposal.inputs.fencer.cuts];
        """)
    assert dict(found) == {
        "3 or more": "100%",
        "7 or more": "50%",
        "11 or more": "0%",
        "One cut": "25%",
        "Two ones": "under 1%",
        "An odd flourish": "about 50%",
    }
    assert cuts == 0


def test_a_chance_cannot_give_away_what_is_sealed():
    write("duels.yaml", RULES.replace("that: roll > 1", "that: roll > tell"))
    with pytest.raises(SourceError, match="sealed"):
        only_ruleset()


def test_verify_finds_a_wrong_chance():
    write("duels.yaml", RULES)
    api.build(targets=["print"])
    assert api.verify(files=["screen.html"]).ok
    page = Path("output/screen.html")
    page.write_text(page.read_text("utf-8").replace("roll >= needed", "roll < needed"), "utf-8")
    assert "lunge, chance 1 test" in str(api.verify(files=["screen.html"]).differences)

from dataclasses import replace
from pathlib import Path

import pytest

from support import CORPUS, here, load, only_ruleset
from warcodex.targets.screen import build
from warcodex.verify import screen
from warcodex.verify.battles import scenarios_for
from warcodex.verify.scope import Scope

SPAWNING = next(path for path in CORPUS if path.stem == "spawning")


@pytest.fixture
def built():
    def built(source):
        campaign = load(source)
        Path("screen.html").write_bytes(build(campaign)["screen.html"])
        return campaign

    return built


def differences(campaign, scope=None):
    (report,) = screen.verify(campaign, here(), scope or Scope())
    return "\n".join(map(str, report.differences))


@pytest.fixture(scope="module")
def horde():
    """With a scope to share, its cases are resolved once."""
    campaign = load("horde-of-berserkers")
    return campaign, build(campaign)["screen.html"], Scope()


def change(old, new):
    page = Path("screen.html")
    text = page.read_text("utf-8")
    assert old in text
    page.write_text(text.replace(old, new), "utf-8")


@pytest.mark.parametrize("source", CORPUS, ids=lambda path: path.stem)
def test_every_feature_of_the_language_plays(built, source):
    assert differences(built(source)) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('show !== "gm" && kind !== "button"', "true", "display, public"),
        ("isRough: true", "isRough: true, value: raw.value", "display, public"),
        ("gm: isGm ? entry.gm : null", "gm: entry.gm", "the players are sent {"),
        ("Math.max(0, value - damage)", "value", "(apply"),
        ("this.save = withoutLastEntry(this.save);", "", "(undo)"),
        ("this.players.tell();\n    const", "const", "the players are sent another card"),
        ("evaluate(rules.isOpen[name], { battle })", "true", "menu"),
    ],
)
def test_a_fault_in_the_page_is_found(horde, old, new, words):
    campaign, page, scope = horde
    Path("screen.html").write_bytes(page)
    change(old, new)
    assert words in differences(campaign, scope)


def test_a_comment_is_no_fault_but_a_broken_or_missing_page_is(built):
    campaign = built(SPAWNING)
    change("class Engine", "/* Ours. */ class Engine")
    assert differences(campaign) == ""
    change("class Engine", "class class Engine")
    assert "cannot be run" in differences(campaign)
    Path("screen.html").unlink()
    assert "screen.html is missing" in differences(campaign)


@pytest.mark.parametrize(
    "system", ["war5e", "rules-of-war", "battle-fronts", "genesys", "dead-running", "tian-shang"]
)
def test_the_scenarios_use_every_action_and_reach_the_end(system):
    ruleset = only_ruleset(system)
    if system == "battle-fronts":
        optional = ("reinforcement", "two_against_one", "merging", "last_stand")
        ruleset = replace(
            ruleset, system=ruleset.system.with_options(dict.fromkeys(optional, True))
        )
    scenarios = scenarios_for(ruleset)
    for name, battle in ruleset.system.battles.items():
        moves = [
            move for scenario in scenarios if scenario.battle == name for move in scenario.moves
        ]
        actions = {action for actions in battle.phases.values() for action in actions}
        assert actions - {move.name for move in moves} == set()
        assert {"undo", "reload"} <= {move.verb for move in moves}
        assert any(move.after.is_over for move in moves)

"""A player may take only the actions that a battle's `players` lists, for their own units."""

import pytest

from playing import engine_runner
from support import only_ruleset, write
from warcodex import api
from warcodex.diagnostics import SourceError

RULES = """
    id: raid
    units:
      band:
        state:
          pace: {start: 0, min: 0, max: 9}
          food: {start: 7, min: 0, show: gm}
    battles:
      raid:
        given:
          bands: {type: list of band}
        phases:
          marching: [march, starve]
        players: {march: band}
        ends: false
        outputs: {bands: length(battle.bands)}
    procedures:
      march:
        inputs: {battle: raid, band: band, pace: {type: int, min: 1, max: 9}}
        requires: [{that: pace <= band.food, else: "Only {band.food} days of food are left."}]
        set: {band.pace: pace}
      starve:
        inputs: {battle: raid}
        steps: {days: d6}
"""
SETTING = """
    const gm = new Engine(system);
    await gm.act("raid", { bands: ["reds", "blues"] }, () => []);
    const player = (...keys) => new PlayerEngine(gm, keys);
    const tried = (...call) =>
      player("blues").act(...call).then((it) => it.title, (it) => it.message);
"""


def test_a_player_acts_for_their_own_units_and_is_told_no_secret():
    write("warcodex.yaml", "")
    write("raid.yaml", RULES)
    for id in ("reds", "blues", "greens"):
        write(f"{id}.yaml", "system: raid")
    with engine_runner(only_ruleset(), SETTING) as run:
        menus, choices, playable, results = run("""
            return [
              ["blues", "greens"].map((key) => player(key).menu().actions.map((it) => it.name)),
              player("blues", "greens").form("march").read().sections[0][0].options,
              PlayerEngine.playable(gm).map((it) => it.name),
              [
                await tried("march", { band: "blues", pace: 3 }),
                await tried("march", { band: "reds", pace: 3 }),
                await tried("starve", {}),
                await tried("march", { band: "blues", pace: 8 }),
              ],
            ];
        """)
    assert (menus, choices, playable) == ([["march"], []], [["blues", "Blues"]], ["Reds", "Blues"])
    own, anothers, unlisted, refused = results
    assert (own, anothers) == ("March", "Band cannot be Reds.")
    assert "not something that you can do" in unlisted
    assert "do not allow" in refused and "7" not in refused


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("{march: band}", "{march: band.pace}", "acts for units"),
        ("max: 9}}", "max: 9, show: gm}}", "for the GM alone"),
    ],
)
def test_a_faulty_list_is_refused(old, new, fault):
    write("warcodex.yaml", "")
    write("raid.yaml", RULES.replace(old, new))
    with pytest.raises(SourceError, match=fault):
        api.check()

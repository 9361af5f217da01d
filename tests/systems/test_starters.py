"""The systems of `init --from` build, verify, and have the odds that icepool gives."""

from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from icepool import Deck, Die, d6

from support import write
from warcodex import api
from warcodex.source import bundled

FATE = Die([-1, 0, 1])


def chances(die):
    total = die.denominator()
    return {str(value).lower(): Fraction(ways, total) for value, ways in die.items() if ways}


def odds(starter, procedure, **inputs):
    api.init(starter=starter)
    found = api.odds(starter, procedure, inputs)
    assert found.exact
    return found.outputs


@pytest.mark.parametrize("name", bundled.starters())
def test_a_starter_is_short_and_builds_and_verifies(name, warcodex):
    assert name in "".join(warcodex("init", "--help").output.split())
    assert warcodex("init", "--from", name).exit_code == 0
    assert len(Path(f"{name}.yaml").read_text("utf-8").splitlines()) <= 50
    assert api.check().examples > 0
    assert api.build().systems == [name]
    assert api.verify().ok


def test_a_starter_is_no_bundled_system_and_overwrites_nothing():
    assert not set(bundled.starters()) & set(bundled.systems())
    with pytest.raises(api.WarcodexError, match="The starters are `deck`"):
        api.init(starter="dek")
    mine = write("deck.yaml", "id: mine\n")
    with pytest.raises(api.WarcodexError, match="already there"):
        api.init(starter="deck")
    assert mine.read_text("utf-8") == "id: mine\n"
    assert not Path("warcodex.yaml").exists()


def test_a_trait_die_with_a_wild_die():
    better = icepool.highest(icepool.d8.explode(depth=20), d6.explode(depth=20))
    successes = better.map(lambda die: 0 if die == 1 else (die + 3) // 4)
    assert odds("wild-die", "test", trait=8, bonus=3)["successes"] == chances(successes)


def test_a_pushed_pool():
    face = Die([(1, 0), (0, 1), *[(0, 0)] * 4]).map(icepool.Vector, star=False)

    def push(sixes, ones):
        if sixes >= 2:
            return icepool.Vector((sixes, 0))
        kept, again = icepool.Vector((sixes, ones)), 6 - sixes - ones
        return (again @ face).map(lambda new: new + kept, star=False) if again else kept

    end = (6 @ face).map(push, star=True)
    found = odds("pushed-pool", "attempt", dice=6, needed=2)
    assert found == {"sixes": chances(end.marginals[0]), "strain": chances(end.marginals[1])}


def test_fate_dice():
    found = odds("fate-dice", "contest", skill=3, opposing_skill=1)
    assert found["margin"] == chances(4 @ FATE + 3 - (4 @ FATE + 1))


def test_hit_wound_and_save():
    kills = (d6.reroll([1], depth=1) >= 4) & (d6 >= 5) & (d6 < 5)
    found = odds("hit-wound-save", "volley", attacks=12, drilled=True, strength=3)
    assert found["slain"] == chances(12 @ kills.if_else(1, 0))


def test_two_days_of_drawing_from_a_deck():
    hands = Deck({1: 5, 2: 3, 4: 1, -1: 3}).deal((3, 3))

    @icepool.multiset_function
    def forces(days):
        return days[0].sum(), days[1].sum()

    taken = forces(hands).map(lambda one, two: one >= 6 or max(one, 0) + two >= 6)
    api.init(starter="deck")
    found = api.forecast("deck", "siege", {"walls": 6, "days": 2})
    assert found.exact
    assert found.outputs["taken"] == chances(taken)

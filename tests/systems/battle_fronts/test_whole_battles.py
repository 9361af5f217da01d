"""Whole battles, by random legal actions and by the policy."""

from collections import Counter
from random import Random

import pytest

from systems.battle_fronts.table import CAMPAIGNS, Table, cornered
from warcodex.resolver import battles, inputs
from warcodex.resolver.dice import Scripted, seeded
from warcodex.resolver.errors import Refused


def random_table(ruleset, options, random):
    commanders = random.choices(ruleset.units_of("commander"), k=random.randint(0, 4))
    allies, enemy = random.choices(ruleset.units_of("army"), k=2)
    given = {"commanders": tuple(commanders), "heroes": allies, "enemy": enemy}
    players = random.randint(max(1, len(commanders)), 6)
    return Table(ruleset.system, options, players=players, **given)


def check_invariants(table):
    for unit in (table.battle, *table.fronts):
        for field in table.system.kinds[unit.kind].state:
            inputs.check_entry(table.system, field, unit[field.name], unit.fields)
    assert sum(table.ours("dice")) <= table.battle["our_pool"]
    assert sum(table.theirs("dice")) <= table.battle["their_pool"]
    standing = [front for front in table.fronts if front["dice"]]
    assert max(Counter((f["fight"], f["side"]) for f in standing).values(), default=0) <= 2
    assert max(Counter(front["fight"] for front in standing).values(), default=0) <= 3
    assert bool(table.legal) == (table.winner is None)


@pytest.mark.parametrize("options", CAMPAIGNS, ids=lambda options: ",".join(options) or "plain")
def test_random_legal_actions_reach_an_end(ruleset, options):
    for seed in range(5):
        random, dice = Random(seed), seeded(seed)
        table = random_table(ruleset, options, random)
        for _ in range(2000):
            if table.winner:
                break
            rare = ("chief_breaks", "quit_the_field")
            legal = table.legal
            (name,) = random.choices(legal, [1 if name in rare else 50 for name in legal])
            entered = {"battle": table.battle}
            for field in table.system.procedures[name].inputs[1:]:
                low, high = inputs.bounds(table.system, field, entered)
                choices = inputs.choices(table.system, field, entered)
                if choices is None:
                    choices = (False, True) if low is None else range(low, min(high, 20) + 1)
                entered[field.name] = random.choice(choices)
            table.battle = battles.after(
                battles.act(table.system, table.battle, name, entered, dice)
            )
            check_invariants(table)
        assert table.winner
        with pytest.raises(Refused):
            table.act("next_stage")


@pytest.mark.parametrize("options", CAMPAIGNS, ids=lambda options: ",".join(options) or "plain")
def test_the_policy_plays_one_stage_at_a_time_until_a_side_routs(ruleset, options):
    for seed in range(8):
        table, dice = random_table(ruleset, options, Random(seed)), seeded(seed)
        for stage in range(1, 200):
            table.play_stage(dice, stands=seed % 2 == 0)
            assert table.battle["stages"] == stage
            check_invariants(table)
            kept = 100 - options.get("rout_share", 50)
            we_rout = 100 * sum(table.ours("dice")) <= kept * table.battle["our_pool"]
            they_rout = 100 * sum(table.theirs("dice")) <= kept * table.battle["their_pool"]
            if we_rout or they_rout or table.winner:
                break
        assert table.winner == (
            "none" if we_rout == they_rout else "enemy" if we_rout else "heroes"
        )


@pytest.mark.parametrize(
    ("knobs", "d100", "dice"), [({}, 50, 2), ({}, 51, 3), ({"flashpoint_chance": 80}, 80, 2)]
)
def test_in_a_forecast_the_heroes_win_half_their_flashpoints(system, knobs, d100, dice):
    table = Table(system, players=1)
    orders, battle, landmark = [1, 1], [9] * 6, [1]
    table.play_stage(Scripted([*orders, *battle, *landmark, d100, *[9] * 6]), **knobs)
    assert table.theirs("dice") == [dice]


def test_a_forecast_awards_the_arguments_that_are_left(ruleset):
    arcane = next(unit for unit in ruleset.units if unit.id == "ysmay-of-the-glass")
    table = Table(ruleset.system, commanders=(arcane,), players=2, awards=(1,), favoured="assault")
    sides = []
    table.play_stage(lambda size: sides.append(size) or 1, award=3)
    assert (table.battle["awards"], table.battle["enemy_awards"]) == ((1, 3, 2), (3, 3))
    # Only the enemy's orders come from the weighted table.
    assert sides[:4] == [3, 3, 4, 4]


@pytest.mark.parametrize(
    ("its_foe", "other_order", "other_foe", "swaps"),
    [
        ("assault", "defend", "manoeuvre", 1),
        ("manoeuvre", "defend", "manoeuvre", 0),
        ("assault", "assault", "defend", 0),
    ],
)
def test_in_a_forecast_a_sneak_swaps_only_for_the_better(
    system, its_foe, other_order, other_foe, swaps
):
    table = Table(system, players=2).arrange(
        "fighting",
        a1={"role": "sneak", "order": "assault"},
        e1={"order": its_foe},
        a2={"order": other_order},
        e2={"order": other_foe},
    )
    table.play_stage(seeded(1))
    assert table["a1"]["swaps"] == swaps


@pytest.mark.parametrize("stands", [True, False])
def test_in_a_forecast_a_commander_stands_once_if_told(system, stands):
    table = cornered(system)
    table.play_stage(lambda sides: 1, stands=stands)
    assert (table["a1"]["fate"], table["e1"]["attrition"]) == ("captured", stands)

"""Morale, the end of a battle, and regrouping."""

import pytest

from systems.battle_fronts.table import Table, cornered
from warcodex.resolver.errors import BadInput

# Morale and the end.


def test_a_healer_the_fearless_and_a_morale_bonus(system):
    worn = {"attrition": 5}
    table = Table(system, players=2).arrange(
        "morale",
        a1=worn | {"role": "healer"},
        a2=worn | {"killer": True},
        e1=worn | {"fearless": True},
        e2=worn | {"morale_bonus": 2},
    )
    table.act("roll_morale", [4, 5, 20, 4, 5, 20, 2, 3, 4])
    assert (table.ours("dice"), table.ours("attrition")) == ([2, 2], [3, 5])
    assert table.theirs("dice") == [3, 2]


@pytest.mark.parametrize(
    ("share", "lost", "winner"),
    [(50, 1, None), (50, 2, "heroes"), (75, 2, None), (75, 3, "heroes")],
)
def test_the_enemy_routs_at_the_share_and_the_heroes_fight_on(system, share, lost, winner):
    front = {"dice": 4, "attrition": 2}
    table = Table(system, {"rout_share": share}, players=1).arrange("morale", a1=front, e1=front)
    table.act("roll_morale", [1, 1, 1, 2] + [1] * lost + [2] * (4 - lost))
    assert table.winner == winner


@pytest.mark.parametrize(
    ("action", "winner"), [("chief_breaks", "heroes"), ("quit_the_field", "enemy")]
)
def test_a_side_can_quit(system, action, winner):
    table = Table(system).arrange("regroup")
    table.act(action)
    assert table.winner == winner


@pytest.mark.parametrize("options", [{}, {"two_against_one": True}])
def test_fronts_whose_foes_are_gone_face_each_other(system, options):
    table = Table(system, options, players=2).arrange("morale", a1={"dice": 0}, e2={"dice": 0})
    table.act("roll_morale", [9] * 6)
    table.act("next_stage")
    assert (table.winner, table.battle["phase"]) == (None, "orders")
    assert table["a2"]["fight"] == table["e1"]["fight"]


@pytest.mark.parametrize(("their_die", "winner"), [(20, "enemy"), (1, "none")])
def test_the_heroes_lose_their_last_die(system, their_die, winner):
    front = {"dice": 1, "attrition": 9}
    table = Table(system, players=1).arrange("morale", a1=front, e1=front)
    table.act("roll_morale", [1, their_die])
    assert table.winner == winner


def test_nobody_is_cornered_by_an_enemy_that_routs(system):
    table = Table(system, {"last_stand": True}, players=2)
    table.arrange("morale", a1={"dice": 0}, e1={"attrition": 9}).act("roll_morale", [1] * 9)
    assert table.winner == "heroes"


def test_a_last_stand_inflicts_attrition_while_the_commander_lives(system):
    assert cornered(system, last_stand=False).battle["phase"] == "regroup"
    table = cornered(system)
    table.act("stand", [3, 6], front="a1")
    assert (table["a1"]["hp"], table.theirs("attrition")) == (1, [1, 0])
    assert table.legal == ["stand", "flee", "surrender"]
    table.act("stand", [1, 1], front="a1")
    assert (table["a1"]["fate"], table.theirs("attrition")) == ("dead", [1, 0])
    assert "next_stage" in table.legal


@pytest.mark.parametrize(("saved", "fate"), [(True, "safe"), (False, "captured")])
def test_a_cornered_commander_flees(system, saved, fate):
    table = cornered(system)
    table.act("flee", front="a1", saved=saved)
    assert (table["a1"]["fate"], table.battle["phase"]) == (fate, "regroup")


# Regrouping.


def test_the_campaign_options_are_off_at_first(system):
    table = Table(system).arrange("regroup", a1={"dice": 1}, e2={"dice": 0})
    assert table.legal == ["next_stage", "chief_breaks", "quit_the_field"]


def test_each_player_passes_one_die_to_a_neighbour(system):
    table = Table(system, {"reinforcement": True}).arrange("regroup", a1={"attrition": 4})
    with pytest.raises(BadInput):
        table.act("reinforce", front="a1", neighbour="a3")
    table.act("reinforce", front="a1", neighbour="a2")
    assert (table.ours("dice"), table.ours("attrition")) == ([2, 4, 3], [4, 0, 0])
    with pytest.raises(BadInput):
        table.act("reinforce", front="a1", neighbour="a2")


def test_a_die_can_be_passed_each_stage_and_the_commander_follows_the_last(system):
    table = Table(system, {"reinforcement": True}).arrange("regroup", a1={"dice": 2})
    table.act("reinforce", front="a1", neighbour="a2")
    table.act("next_stage")
    table.arrange("regroup", a1={"dice": 1}).act("reinforce", front="a1", neighbour="a2")
    assert (table.ours("dice"), table["a1"]["fate"]) == ([0, 4, 3], "safe")


def test_a_front_of_one_die_merges_and_keeps_the_higher_attrition(system):
    fronts = {
        "a1": {"dice": 1, "attrition": 4, "killer": True},
        "a2": {"dice": 0},
        "a3": {"attrition": 2},
    }
    table = Table(system, {"merging": True}).arrange("regroup", **fronts)
    with pytest.raises(BadInput):
        table.act("merge", front="a3", neighbour="a1")
    table.act("merge", front="a1", neighbour="a3")
    assert (table.ours("dice"), table["a3"]["attrition"]) == ([0, 0, 4], 4)
    assert table.ours("killer") == [False, False, True]


def test_a_pair_gives_one_order(system):
    table = Table(system, {"two_against_one": True}, players=2).arrange("regroup", e1={"dice": 0})
    table.act("next_stage")
    table.act("give_order", front="a2", order="manoeuvre")
    table.act("reveal", [1])
    assert [order.key for order in table.ours("order")] == ["manoeuvre", "manoeuvre"]


@pytest.mark.parametrize(
    ("weaker", "dice"), [({"dice": 2}, [5, 3, 0]), ({"attrition": 1}, [6, 3, 0])]
)
def test_a_third_front_merges_with_the_weaker_of_a_pair(system, weaker, dice):
    gone = {"dice": 0}
    table = Table(system, {"two_against_one": True})
    table.arrange("regroup", e1=gone, e3=gone, a1=weaker, a3={"attrition": 5})
    table.act("join_fight", front="a1", foe="e2")
    table.act("join_fight", front="a3", foe="e2")
    assert (table.ours("dice"), table["a1"]["attrition"]) == (dice, 5)


def test_fronts_pair_off_again_when_help_comes(system):
    table = Table(system, {"two_against_one": True})
    table.arrange("regroup", e1={"dice": 0}, a3={"dice": 0})
    table.act("join_fight", front="a1", foe="e2")
    table.act("join_fight", front="e3", foe="a2")
    a1, a2, e2, e3 = (table[name]["fight"] for name in ("a1", "a2", "e2", "e3"))
    assert a1 == e2 != a2 == e3

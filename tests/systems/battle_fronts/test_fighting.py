"""Battle dice, killers and flashpoints."""

from random import Random

import pytest

from systems.battle_fronts.table import Table, told
from warcodex.resolver.errors import BadInput


def test_a_fighter_adds_four_on_the_chosen_order_alone(system):
    for order, attrition in ("assault", [0, 1]), ("defend", [1, 0]):
        front = {"dice": 1, "order": order}
        table = Table(system, players=1).arrange(
            "fighting", a1=front | {"role": "fighter"}, e1=front
        )
        table.act("fight", [10, 13])
        assert table.ours("attrition") + table.theirs("attrition") == attrition


def plain_fight(lone, attackers):
    """Each is a dict of `faces`, `attrition` and `d4`. Gives the dice and attrition of each."""
    fronts = [lone, *attackers]
    left = [sorted(front["faces"], reverse=True) for front in fronts]
    worn = [front["attrition"] for front in fronts]
    scores = [[max(1, face - worn[n]) for face in left[n]] for n in range(len(fronts))]
    ranked = sorted(range(1, len(fronts)), key=lambda n: -scores[n][0])
    doubled, margins = set(), {}
    for place, n in enumerate(ranked):
        die = min(place, len(left[0]) - 1)
        if scores[n][0] > scores[0][die]:
            worn[0] += 1
            doubled |= {die} if scores[n][0] >= 2 * scores[0][die] else set()
        elif scores[n][0] < scores[0][die]:
            margins[n] = scores[0][die] - scores[n][0]
    left[0] = [face for die, face in enumerate(left[0]) if die not in doubled]
    prey = next((n for n in ranked if left[n][-1] < lone["d4"]), ranked[0])
    if margins:
        prey = max(margins, key=margins.get)
        worn[prey] += 1
        left[prey] = left[prey][margins[prey] >= scores[prey][0] :]
    for n, d4 in [(prey, lone["d4"]), *sorted((0, front["d4"]) for front in attackers)]:
        if left[n] and left[n][-1] < d4:
            left[n].pop()
    return [(len(faces), attrition) for faces, attrition in zip(left, worn, strict=True)]


@pytest.mark.parametrize("names", [("a1", "e1"), ("a1", "e1", "e2"), ("e1", "a1", "a2")])
def test_a_fight_with_killers_alone_and_against_a_pair(system, names):
    random = Random(4)
    for _ in range(300):
        top = random.choice([5, 9, 20])
        plain = [
            {
                "faces": [random.randint(1, top) for _ in range(random.randint(1, 3))],
                "attrition": random.choice([0, 0, 1, 3]),
                "d4": random.choice([0, 0, 0, 1, 2, 3, 4, 4]),
            }
            for _ in names
        ]
        fronts, faces = {"a2": {"dice": 0}, "e2": {"dice": 0}}, []
        for name, front in zip(names, plain, strict=True):
            fronts[name] = {"dice": len(front["faces"]), "attrition": front["attrition"]}
            fronts[name] |= {"killer": front["d4"] > 0, "fight": 1}
            faces += front["faces"] + [front["d4"]] * (front["d4"] > 0)
        table = Table(system, players=2).arrange("fighting", **fronts)
        table.act("fight", faces)
        found = [(table[name]["dice"], table[name]["attrition"]) for name in names]
        assert found == plain_fight(plain[0], plain[1:]), plain


def test_a_single_die_that_is_doubled_twice_is_lost_once(system):
    fronts = {"a2": {"fight": 1}, "e1": {"dice": 1}, "e2": {"dice": 0}}
    table = Table(system, players=2).arrange("fighting", **fronts)
    assert told(table.act("fight", [2] + [9] * 6)).count("loses a die") == 1
    assert (table["e1"]["dice"], table["e1"]["attrition"]) == (0, 2)


def two_flashpoints(system):
    table = Table(system, players=3).arrange("fighting")
    table.act("fight", [9, 1, 1, 9, 1, 1] * 2 + [9, 1, 1, 10, 1, 1])
    return table


@pytest.mark.parametrize(
    ("won", "dice", "attrition"), [(True, [3, 2, 3], [1, 1, 1]), (False, [3, 3, 3], [0, 0, 0])]
)
def test_one_flashpoint_is_played(system, won, dice, attrition):
    table = two_flashpoints(system)
    with pytest.raises(BadInput):
        table.act("choose_flashpoint", [1], front="e3")
    table.act("choose_flashpoint", [1], front="e2")
    table.act("settle_flashpoint", won=won)
    assert (table.theirs("dice"), table.theirs("attrition")) == (dice, attrition)
    assert table.legal == ["roll_morale"]


def test_a_flashpoint_takes_the_matching_die_whatever_its_modifier(system):
    table = Table(system, players=1).arrange("fighting", e1={"attrition": 2})
    table.act("fight", [9, 1, 1, 11, 1, 1])
    table.act("choose_flashpoint", [1], front="e1")
    table.act("settle_flashpoint", won=True)
    assert table["e1"]["dice"] == 2


def test_a_lone_enemys_second_die_can_make_a_flashpoint(system):
    table = Table(system, players=2).arrange("fighting", a2={"fight": 1}, e2={"dice": 0})
    table.act("fight", [15, 9, 1, 12, 1, 1, 9, 1, 1])
    table.act("choose_flashpoint", [1], front="e1")
    table.act("settle_flashpoint", won=True)
    assert table["e1"]["dice"] == 2


def test_a_flashpoint_or_a_killers_match_lasts_one_stage(system):
    table = Table(system, players=1).arrange("fighting", e1={"killer": True})
    table.act("fight", [9, 9, 3, 9, 1, 1, 3])
    table.act("roll_morale", [9] * 6)
    table.act("next_stage")
    table.arrange("fighting", e1={"killer": False}).act("fight", [9, 9, 9, 10, 1, 1])
    assert table.legal == ["roll_morale"]


def test_a_flashpoint_that_is_not_played_changes_nothing(system):
    table = two_flashpoints(system)
    table.act("roll_morale", [1] * 18)
    assert (table.theirs("dice"), table.theirs("attrition")) == ([3, 3, 3], [0, 0, 0])


@pytest.mark.parametrize("won", [True, False])
def test_the_heroes_can_face_a_killer_that_matches(system, won):
    table = Table(system, players=1).arrange("fighting", e1={"killer": True})
    table.act("fight", [9, 9, 3, 9, 1, 1, 3])
    assert table.legal == ["choose_flashpoint", "choose_killer", "roll_morale"]
    table.act("choose_killer", front="e1")
    table.act("settle_killer", won=won)
    assert [table["e1"][field] for field in ("killer", "dice", "attrition")] == [not won, 3, 0]
    assert table.legal == ["roll_morale"]


def test_a_friendly_killers_match_does_nothing(system):
    table = Table(system, players=1).arrange("fighting", a1={"killer": True})
    table.act("fight", [9, 9, 9, 3, 10, 3, 3])
    assert (table.legal, table.theirs("dice")) == (["roll_morale"], [3])


@pytest.mark.parametrize(
    ("events", "order", "in_battle", "in_morale"),
    [("never", "defend", 0, 0), ("natural-1", "defend", 1, 0), ("natural-1", "assault", 0, 0),
     ("level", "defend", 0, 1)],
)  # fmt: skip
def test_battlefield_events(system, events, order, in_battle, in_morale):
    table = Table(system, {"events": events}, players=1)
    table.arrange("fighting", a1={"level": 7, "order": order})
    fight = table.act("fight", [1, 7, 10, *[1] * in_battle, 1, 7, 11])
    morale = table.act("roll_morale", [1, 7, 10, *[1] * in_morale, 1, 7, 11])
    assert [told(card).count("A stray arrow") for card in (fight, morale)] == [in_battle, in_morale]

"""The procedures that stand alone, the weigh-in and the orders."""

from collections import Counter
from random import Random

import pytest

from systems.battle_fronts.table import BEATS, Table, row, run, told
from warcodex.odds import distribution
from warcodex.resolver import battles
from warcodex.resolver.dice import Scripted, every_roll
from warcodex.resolver.errors import BadInput
from warcodex.resolver.handouts import Handouts

# The procedures that stand alone.


def test_weigh_in(system):
    random = Random(1)
    for _ in range(200):
        players = random.randint(1, 20)
        awards = tuple(random.randint(0, 6) for _ in range(random.randint(0, 22)))
        fronts = [0] * players
        for die in range(players + sum(awards)):
            fronts[die % players] += 1
        outputs = run(system, "weigh_in", Scripted([]), players=players, awards=awards)
        assert outputs == {"dice": sum(fronts), "fronts": tuple(fronts)}


def test_engage(system):
    random = Random(2)
    for _ in range(600):
        orders = dict(zip("ab", random.choices(list(BEATS), k=2), strict=True))
        entered, rolls, best = {}, [], {}
        for side, other in ("ab", "ba"):
            dice, bonus = random.choice([1, 2, 3, 20]), random.randint(0, 10)
            attrition = random.randint(0, random.choice([8, 30]))
            sides = 12 if BEATS[orders[other]] == orders[side] else 20
            faces = [random.randint(1, sides) for _ in range(dice)]
            rolls += [(sides, face) for face in faces]
            best[side] = max(1, max(faces) + bonus - attrition)
            entered |= {f"{side}_dice": dice, f"{side}_attrition": attrition}
            entered |= {
                f"{side}_bonus": bonus,
                f"{side}_order": row(system, "orders", orders[side]),
            }

        def die(sides, rolls=rolls):
            assert sides == rolls[0][0]
            return rolls.pop(0)[1]

        a, b = best.values()
        assert run(system, "engage", die, **entered) == {
            "a_worn": a < b,
            "b_worn": b < a,
            "a_lost": b >= 2 * a,
            "b_lost": a >= 2 * b,
            "flashpoint": a == b,
        }
        assert not rolls


def test_morale(system):
    random = Random(3)
    for _ in range(400):
        attrition, healer = random.randint(0, 30), random.random() < 0.5
        faces = [random.randint(1, 20) for _ in range(random.randint(1, 20))]
        entered = {"dice": len(faces), "attrition": attrition, "healer": healer}
        assert run(system, "morale", Scripted(faces), **entered) == {
            "withdrawn": sum(face < attrition for face in faces),
            "healed": min(attrition, sum(face in (20, attrition) for face in faces)) * healer,
        }


# The weigh-in.


def arguments(table, action):
    made = 0
    while action in table.legal:
        table.act(action, award=1)
        made += 1
    return made


@pytest.mark.parametrize(
    ("leadership", "siege", "ours", "theirs"),
    [
        ("ordinary", "none", 3, 3),
        ("genius", "none", 3, 4),
        ("blunderer", "none", 3, 2),
        ("ordinary", "heroes", 4, 3),
        ("ordinary", "enemy", 3, 4),
    ],
)
def test_leadership_and_sieges_change_the_arguments(system, leadership, siege, ours, theirs):
    given = {
        "leadership": row(system, "leaders", leadership),
        "siege": row(system, "sieges", siege),
    }
    table = Table(system, players=3, **given)
    assert (arguments(table, "argue"), arguments(table, "argue_for_enemy")) == (ours, theirs)


def test_only_a_table_above_five_awards_more_than_three(system):
    Table(system, players=6).act("argue", award=6)
    with pytest.raises(BadInput):
        Table(system, players=5).act("argue", award=4)


def test_an_arcane_commander_has_one_more_argument_worth_two(system):
    table = Table(system, players=2)
    assert "argue_arcane" not in table.legal
    table.act("appoint", front="a2", role=row(system, "roles", "arcane"))
    with pytest.raises(BadInput):
        table.act("argue_arcane", front="a2", award=3)
    table.act("argue_arcane", front="a2", award=2)
    assert "argue_arcane" not in table.legal
    assert (arguments(table, "argue"), arguments(table, "argue_for_enemy")) == (2, 2)
    assert table.act("deploy").outputs == {"our_pool": 6, "their_pool": 4}


@pytest.mark.parametrize(("supplies", "dice"), [(4, [3, 2, 2]), (-1, [1, 1, 0]), (-9, [1, 0, 0])])
def test_supplies(system, supplies, dice):
    table = Table(system, players=3, supplies=supplies)
    table.act("deploy")
    assert table.theirs("dice") == dice


def test_sheets_set_a_battle_up(ruleset):
    units = {unit.id: unit for unit in ruleset.units}
    heroes = (units["mother-oswin"], units["captain-brannock"])
    armies = {"enemy": units["red-tusk-host"], "heroes": units["barrow-kings-levy"]}
    table = Table(ruleset.system, commanders=heroes, **armies)
    assert [role.key for role in table.ours("role")] == ["healer", "fighter"]
    assert (table.theirs("killer"), table.ours("fearless")) == ([True, False], [True, True])
    assert (table.battle["favoured"], arguments(table, "argue_for_enemy")) == ("assault", 1)
    table.act("equip", front="e2", killer=True, morale_bonus=3)
    assert (table.theirs("killer"), table.theirs("morale_bonus")) == ([True, True], [0, 3])


# Orders.


def test_an_order_leaves_no_trace_until_the_reveal(system):
    seen = set()
    for order in BEATS:
        table = Table(system, players=1)
        table.act("deploy")
        outcome = table.act("give_order", front="a1", order=order)
        seen.add((outcome.says, outcome.whispers, repr(outcome.breakdown), table["a1"]["order"]))
        table.act("give_order", front="e1", order="defend")
        assert order in told(table.act("reveal"))
        assert table["a1"]["order"].key == order
    assert len(seen) == 1


@pytest.mark.parametrize("favoured", ["none", *BEATS])
def test_a_favoured_order_has_twice_the_weight(system, favoured):
    table = Table(system, players=1, favoured=favoured)
    table.act("deploy")
    table.act("give_order", front="a1", order="defend")
    reveals = every_roll(lambda dice: battles.act(system, table.battle, "reveal", {}, dice))
    orders = Counter(battles.after(outcome)["theirs"][0]["order"].key for outcome, _ in reveals)
    assert orders == {order: 1 + (order == favoured) for order in BEATS}


def test_a_sneak_swaps_with_a_beaten_player_once_for_each_player(system):
    sneak = {"role": "sneak", "order": "assault"}
    table = Table(system, players=3).arrange("fighting", a1=sneak, e2={"order": "manoeuvre"})
    with pytest.raises(BadInput):
        table.act("swap_orders", sneak="a1", other="a3")
    for _ in range(3):
        table.arrange("fighting", a1=sneak, e2={"order": "manoeuvre"})
        table.act("swap_orders", sneak="a1", other="a2")
        assert [order.key for order in table.ours("order")] == ["defend", "assault", "defend"]
    assert table.arrange("fighting", a1=sneak, e2={"order": "manoeuvre"}).legal == ["fight"]


def test_other_names_reach_the_table_and_the_cards(system):
    names = {"assault_name": "charge", "defend_name": "shield-wall", "manoeuvre_name": "harass"}
    table = Table(system, names | {"front_name": "sector"}, players=1)
    table.act("deploy")
    table.act("give_order", front="a1", order="charge")
    assert "Allied sector 1: charge beats harass." in told(table.act("reveal", [3]))
    cards = Handouts(table.system, distribution).system_cards()
    orders = [card.blocks[0].content.entries[0].value for card in cards if card.title == "Orders"]
    assert orders == ["Charge", "Shield-wall", "Harass"]

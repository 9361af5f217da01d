"""Battle Fronts, against the same rules written in plain Python."""

from collections import Counter
from random import Random

import pytest

from support import only_codex
from warcodex import api
from warcodex.odds import distribution
from warcodex.resolver import battles, inputs
from warcodex.resolver.actions import resolve
from warcodex.resolver.dice import Scripted, every_roll, seeded
from warcodex.resolver.errors import BadInput, Refused
from warcodex.resolver.handouts import Handouts

BEATS = {"assault": "manoeuvre", "manoeuvre": "defend", "defend": "assault"}
SWITCHES = {"reinforcement": True, "two_against_one": True, "merging": True, "last_stand": True}
CAMPAIGNS = [
    {},
    *({name: True} for name in SWITCHES),
    {"events": "natural-1"},
    {"events": "level", "rout_share": 75},
    {"assault_name": "charge", "front_name": "sector"},
    SWITCHES | {"events": "natural-1", "rout_share": 75},
]


@pytest.fixture(scope="module")
def codex():
    return only_codex("battle-fronts")


@pytest.fixture(scope="module")
def system(codex):
    return codex.system


def row(system, chart, key):
    return next(row for row in system.charts[chart].rows if row.key == key)


def run(system, name, dice, /, **entered):
    return resolve(system, system.procedures[name], entered, dice).outputs


class Table:
    """A battle in play. Fronts are named as `a1` for the first allied one, and `e1`."""

    def __init__(self, system, options=None, **given):
        self.system = system.with_options(options or {})
        self.battle = battles.start(self.system, "field", given)

    def __getitem__(self, front):
        return self.battle["ours" if front[0] == "a" else "theirs"][int(front[1:]) - 1]

    def arrange(self, phase, **fronts):
        """Skip to a phase, with three dice and the order to defend unless `fronts` says else."""
        for front in self.fronts:
            front.fields.update(dice=3, order=row(self.system, "orders", "defend"), has_order=True)
        for name, fields in fronts.items():
            for field, value in fields.items():
                chart = {"order": "orders", "role": "roles"}.get(field)
                self[name].fields[field] = row(self.system, chart, value) if chart else value
        pools = {"our_pool": sum(self.ours("dice")), "their_pool": sum(self.theirs("dice"))}
        self.battle.fields.update(pools, phase=phase)
        return self

    def act(self, action, faces=(), **entered):
        for name in entered.keys() & {"front", "neighbour", "foe", "sneak", "other"}:
            entered[name] = self[entered[name]]
        dice = Scripted(faces)
        outcome = battles.act(self.system, self.battle, action, entered, dice)
        dice.finish()
        self.battle = battles.after(outcome)
        return outcome

    def play_stage(self, dice, **knobs):
        policy = self.system.procedures[self.system.battles["field"].policy]
        entered = {"battle": self.battle, **knobs}
        self.battle = battles.after(resolve(self.system, policy, entered, dice))

    def ours(self, field):
        return [front[field] for front in self.battle["ours"]]

    def theirs(self, field):
        return [front[field] for front in self.battle["theirs"]]

    @property
    def fronts(self):
        return self.battle["ours"] + self.battle["theirs"]

    @property
    def legal(self):
        return [action.name for action in battles.legal_actions(self.system, self.battle)]

    @property
    def winner(self):
        """None until the battle is over."""
        if battles.is_over(self.system, self.battle):
            return battles.results(self.system, self.battle)["winner"]
        return None


def told(outcome):
    return " ".join([outcome.says, *(note.text for line in outcome.working for note in line.notes)])


def test_the_worked_examples_pass():
    assert api.check("battle-fronts").examples >= 9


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


def test_sheets_set_a_battle_up(codex):
    units = {unit.id: unit for unit in codex.units}
    heroes = (units["mother-oswin"], units["captain-brannock"])
    armies = {"enemy": units["red-tusk-host"], "heroes": units["barrow-kings-levy"]}
    table = Table(codex.system, commanders=heroes, **armies)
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
        seen.add((outcome.says, outcome.whispers, repr(outcome.working), table["a1"]["order"]))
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


# Battle dice.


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


@pytest.mark.parametrize(
    ("options", "attrition", "winner"),
    [({}, 1, "none"), ({}, 2, None), ({"two_against_one": True}, 1, None)],
)
def test_nobody_wins_when_no_die_can_be_lost(system, options, attrition, winner):
    fronts = {"a1": {"dice": 0}, "e2": {"dice": 0}, "a2": {"attrition": attrition}}
    table = Table(system, options, players=2).arrange("morale", **fronts)
    table.act("roll_morale", [9] * 6)
    assert table.winner == winner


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


def cornered(system, last_stand=True):
    doomed = {"dice": 1, "attrition": 9, "hit_dice": 2, "hp": 10}
    table = Table(system, {"last_stand": last_stand}, players=2).arrange("morale", a1=doomed)
    table.act("roll_morale", [1] * 10)
    return table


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


# Whole battles.


def random_table(codex, options, random):
    commanders = random.choices(codex.units_of("commander"), k=random.randint(0, 4))
    allies, enemy = random.choices(codex.units_of("army"), k=2)
    given = {"commanders": tuple(commanders), "heroes": allies, "enemy": enemy}
    players = random.randint(max(1, len(commanders)), 6)
    return Table(codex.system, options, players=players, **given)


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
def test_random_legal_actions_reach_an_end(codex, options):
    for seed in range(5):
        random, dice = Random(seed), seeded(seed)
        table = random_table(codex, options, random)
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
def test_the_policy_plays_one_stage_at_a_time_until_a_side_routs(codex, options):
    for seed in range(8):
        table, dice = random_table(codex, options, Random(seed)), seeded(seed)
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


def test_a_forecast_awards_the_arguments_that_are_left(codex):
    arcane = next(unit for unit in codex.units if unit.id == "ysmay-of-the-glass")
    table = Table(codex.system, commanders=(arcane,), players=2, awards=(1,), favoured="assault")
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

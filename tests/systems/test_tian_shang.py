from collections import Counter
from itertools import product
from random import Random

import pytest

from support import only_ruleset, write
from systems.random_play import play
from warcodex import api
from warcodex.resolver import battles, inputs
from warcodex.resolver.actions import resolve
from warcodex.resolver.dice import Scripted, no_dice
from warcodex.resolver.errors import Refused

OWN_ROWS = """\
    extends: tian-shang
    add_rows:
      siddhis:
        - {siddhi: my-palm, label: My Palm, tier: ultimate, rank: 4, low: 6, high: 8, cost: 2}
      effects:
        - {effect: power-7, skill: power, rank: 7, feat: Lift my hill, hazard: My landslide}
      lores:
        - lore: my-school
          label: My School
          masteries: [power]
          techniques: [my-palm]
          consequences: [My rival calls]
    """
OWN_HERO = """\
    system: tian-shang
    name: My Hero
    effort: 5
    slots: 1
    health: 10
    chakras: 2
    open_chakras: 1
    prana_per_chakra: 2
    masteries: [power]
    techniques: [my-palm]
    ties: [my-school]
    zui: 3
    """


@pytest.fixture(scope="module")
def ruleset():
    return only_ruleset("tian-shang")


@pytest.fixture
def system(ruleset):
    return ruleset.system


def test_effort_groups_the_dice(system):
    random = Random(1)
    for _ in range(1000):
        # Few facings make the large sets that the cap is for.
        likely = random.sample(range(1, 11), random.randint(1, 10))
        faces = random.choices(likely, k=random.randint(1, 12))
        sizes = Counter(face % 10 for face in faces)
        outcome = resolve(
            system, system.procedures["effort"], {"dice": len(faces)}, Scripted(faces)
        )
        assert outcome.outputs == {
            "best": max(10 * min(size, 6) + facing for facing, size in sizes.items()),
            "actions": sum(size > 1 for size in sizes.values()) + (1 in sizes.values()),
        }


def test_every_action_is_ranked_and_capped(system):
    caps = {"none": 6, "novice": 7, "expert": 7, "master": 99, "ultimate": 99}
    procedure, siddhis = system.procedures["action_value"], system.charts["siddhis"].rows
    for size, facing, mastery, siddhi in product(range(1, 9), range(10), (False, True), siddhis):
        entered = {"size": size, "facing": facing, "mastery": mastery, "siddhi": siddhi}
        if siddhi["low"] <= facing <= siddhi["high"]:
            rank = min(size + mastery + siddhi["rank"], caps[siddhi["tier"]])
            outputs = resolve(system, procedure, entered, no_dice).outputs
            assert outputs == {"value": 10 * rank + facing, "rank": rank}
        else:
            with pytest.raises(Refused, match="takes facings"):
                resolve(system, procedure, entered, no_dice)


def test_all_that_is_made_up_says_so(ruleset, system):
    named = [*system.charts["siddhis"].rows[1:], *system.charts["lores"].rows]
    assert all(row.label.endswith("(made up)") for row in named)
    assert all(table.made_up for table in system.tables)
    assert all(unit["made_up"] for unit in ruleset.units)
    assert [row.key for row in system.charts["effects"].rows] == ["power-4"]


def test_a_gm_adds_siddhis_lores_and_effects(tmp_path):
    write("warcodex.yaml", "title: Mine")
    write("book.yaml", OWN_ROWS)
    write("my-hero.yaml", OWN_HERO)
    ready = {"fighter": "my-hero", "fighter.hand": "7,7", "fighter.prana": 2}

    lift = api.roll("tian-shang", "act", {**ready, "use": "power", "set": 27, "siddhi": "my-palm"})
    assert lift.outputs == {"value": 77, "rank": 7}
    assert "Lift my hill" in lift.says
    assert "made up" not in lift.says

    entered = {"fighter": "my-hero", "consequence": "My rival calls", "cost": 2}
    assert api.roll("tian-shang", "spend_zui", entered).outputs == {"zui": 1}

    api.build(targets=["print"])
    cards = (tmp_path / "output" / "print" / "cards.html").read_text(encoding="utf-8")
    assert all(words in cards for words in ("My Palm", "My School", "My landslide"))


def test_a_misspelt_tier_is_found_in_the_gms_own_file():
    write("book.yaml", OWN_ROWS.replace("ultimate", "ultimat"))
    with pytest.raises(api.WarcodexError, match=r"(?s)book\.yaml:4.*`ultimate`"):
        api.check("book.yaml")


def fighters(battle):
    return (*battle["a"], *battle["b"])


def test_whole_fights_keep_their_accounts(ruleset, system):
    heron, plum = ruleset.units
    given = {field.name: plum[field.name] for field in system.kinds["fighter"].given}
    played, winners = set(), set()
    weights = {"give_up": 0.01, "suffer": 0.2, "strike": 4, "bid": 0.6, "earn_kharma": 0.3}
    for seed in range(12):
        pupil = inputs.checked_unit(
            system, "fighter", "pupil", given | {"name": "Pupil", "health": 8}
        )
        battle = battles.start(system, "fight", {"a": (heron, pupil), "b": (plum,)})
        for move in play(system, battle, seed, weights):
            battle, names = move.after, move.outcome.names
            played.add(move.action)
            if move.action == "roll_round":
                bids, singles = Counter(), Counter()
                check_the_roll(move)
            elif move.action == "close_bidding":
                ranked = [bids[fighter.id] for fighter in battle["order"]]
                assert ranked == sorted(ranked, reverse=True)
            elif "set" in names:
                size, facing = divmod(names["set"], 10)
                actor, old = who_paid(move)
                assert Counter(old["hand"]) == Counter(actor["hand"]) + Counter({facing: size})
                cost = names["siddhi"]["cost"] if "siddhi" in names else 0
                assert actor["prana"] == old["prana"] - cost
                if move.action == "bid":
                    assert names["offer"]["value"] > bids[actor.id]
                    bids[actor.id] = names["offer"]["value"]
                elif move.action != "keep_dice":
                    singles[actor.id] += size == 1
                    assert singles[actor.id] <= 1
            for fighter in fighters(battle):
                assert len(fighter["focus"]) + len(fighter["held"]) <= fighter["slots"]
                assert fighter["open_chakras"] <= fighter["chakras"]
                assert 0 <= fighter["zui"] <= fighter["kharma"]
                assert fighter["prana"] >= 0
            if battle["phase"] == "turn":
                assert not is_out(battle, battle["order"][0])
                assert not battle["unfaced"]
        winner = battles.results(system, battle)["winner"]
        assert all(is_out(battle, fighter) for fighter in battle["b" if winner == "a" else "a"])
        assert not all(is_out(battle, fighter) for fighter in battle[winner])
        winners.add(winner)
    assert winners == {"a", "b"}
    assert played == {name for names in system.battles["fight"].phases.values() for name in names}


def is_out(battle, fighter):
    return fighter["damage"] == fighter["health"] or fighter in battle["yielded"]


def who_paid(move):
    """The fighter whose set it was, after the move and before it."""
    battle = move.after
    actor = move.outcome.names.get("fighter") or battle["order"][0]
    if move.action == "defend":
        (actor,) = battle["target"]
    return actor, fighters(move.before)[fighters(battle).index(actor)]


def check_the_roll(move):
    rolls = iter(move.outcome.rolls)
    for old, new in zip(fighters(move.before), fighters(move.after), strict=True):
        if not is_out(move.before, old):
            facings = [face % 10 for face in next(rolls).faces]
            assert len(facings) == old["effort"]
            assert sorted(new["hand"]) == sorted([*facings, *old["focus"]])
            assert new["prana"] == old["prana"] + old["open_chakras"] * old["prana_per_chakra"]
    assert next(rolls, None) is None

"""A night's fight against the Horde, by buttons and tokens. The numbers come from the rules."""

import json

from support import HORDE, write

HEROES = ["wiz", "bar"]
HORDE_KEY = "horde-of-berserkers"


def bar(game, id, name="bar1_value"):
    return next(token[name] for token in game.objects("graphic") if token["_id"] == id)


def press(game, action, answers=None, **how):
    button = game.say("!warcodex").button("do", "war5e", action)
    return game.say(button.pressed(answers or {}), **how)


def fireball(game):
    return press(game, "strike_army", {"damage": "28", "area": "close"}, dice=[12, 7])


def units(game):
    return game.job("state")["warcodex"]["saves"]["war5e"]["units"]


def test_an_army_has_a_bar_of_its_own_that_players_cannot_see(fight):
    names = ("bar1_value", "bar1_max", "bar1_link", "showplayers_bar1")
    assert [bar(fight, "horde", name) for name in names] == ["1000", "1000", "", False]


def test_a_fireball_is_three_questions_and_one_card(fight):
    button = fight.say("!warcodex").button("do", "war5e", "strike_army")
    assert list(button.queries) == ["damage", "area", "damage_type"]
    card, whisper = fireball(fight).messages
    # Five times 28, and 100 more for the one failed test.
    assert bar(fight, "horde") == "760"
    assert (card.to, whisper.to) == ("all", "gm")
    assert "600 XP" in card.sent and "760" not in card.sent and "760" in whisper.sent
    assert "Carried" not in card.sent and "Carried" in whisper.sent


def test_an_inline_roll_can_be_the_damage(fight):
    fight.say("!warcodex do war5e strike_army --damage $[[0]]", inline_rolls=[17])
    assert bar(fight, "horde") == "983"


def test_the_armys_turn_reads_tokens_and_only_offers_its_damage(fight):
    turn = press(fight, "attack_heroes", selected=HEROES)
    # Four a front against light armour. The barbarian's token is large, so has four fronts.
    assert turn.texts("offer") == ["Wizard: 12 piercing", "Barbarian: 16 piercing"]
    assert [bar(fight, id) for id in HEROES] == ["30", "80"]

    half = [it for it in turn.buttons if it.label == "Half"][1]
    fight.say(half.pressed({}))
    assert "already" in fight.say(half.pressed({})).texts("problem")[0]
    assert [bar(fight, id) for id in HEROES] == ["30", "72"]
    assert bar(fight, "wiz", "showplayers_bar1")


def test_fronts_are_remembered_and_armour_is_read_afresh(fight):
    press(fight, "attack_heroes", selected=["wiz"])
    editor = fight.say(fight.say("!warcodex").button("edit", "war5e", "hero+token-wiz").pressed({}))
    fronts = next(it for it in editor.buttons if "open_fronts" in it.queries)
    fight.say(fronts.pressed({"open_fronts": "2"}))
    assert press(fight, "attack_heroes").texts("offer") == ["Wizard: 8 piercing"]
    fight.do("sheet", "wiz", {"attributes": {"ac": "16"}})
    assert press(fight, "attack_heroes", selected=["wiz"]).texts("offer") == ["Wizard: 4 piercing"]


def test_a_volley_uses_cover_and_one_ammunition(fight):
    press(fight, "attack_heroes", selected=HEROES)
    fight.say("!warcodex edit war5e hero+token-wiz --cover half")
    volley = press(fight, "shoot_at_heroes", selected=HEROES)
    assert volley.texts("offer") == ["Wizard: 8 piercing", "Barbarian: 12 piercing"]
    assert units(fight)[HORDE_KEY] == {"ammunition": 19}


def test_undo_a_restart_and_edits_by_hand_do_not_drift(fight):
    mistake = press(fight, "strike_army", {"damage": "85"}, dice=[20])
    assert bar(fight, "horde") == "915"
    fight.do("restart")
    fight.say(mistake.button("undo").pressed({}))
    assert bar(fight, "horde") == "1000"

    fight.do("editBar", "horde", "bar1_value", "700")
    assert units(fight)[HORDE_KEY] == {"hp": 700}
    # Another script's change fires no event.
    fight.do("put", "graphic", {"_id": "horde", "bar1_value": 690})
    press(fight, "strike_army", {"damage": "8"})
    assert bar(fight, "horde") == "682"

    for typed, kept in (("many", "682"), ("5000", "1000"), ("", "1000")):
        assert "cannot be" in fight.do("editBar", "horde", "bar1_value", typed).texts("problem")[0]
        assert bar(fight, "horde") == kept


def test_undo_leaves_alone_what_a_player_did_to_their_bar(fight):
    press(fight, "attack_heroes", selected=["wiz"])
    fireball(fight)
    assert not fight.do("editBar", "wiz", "bar1_value", "21").messages
    fight.say("!warcodex undo")
    assert [bar(fight, id) for id in ("horde", "wiz")] == ["1000", "21"]


def test_a_second_copy_keeps_its_own_count_and_then_they_clash(fight):
    fireball(fight)
    fight.do("put", "graphic", {"_id": "twin", "bar1_value": "760"})
    link = fight.say("!warcodex").button("link")
    fight.say(link.pressed({"": f"{HORDE_KEY}#2"}), selected=["twin"])
    assert not fight.say("!warcodex").button("form", "war5e", "armies_clash")
    press(fight, "arrive", selected=["twin"])
    press(fight, "strike_army", {"army": f"{HORDE_KEY}#2", "damage": "10"})
    assert [bar(fight, id) for id in ("horde", "twin")] == ["760", "990"]

    rounds = [fight.say("!warcodex do war5e next_round") for _ in range(9)]
    assert [bool(it.texts("reminder")) for it in rounds] == [False] * 8 + [True]
    form = fight.say(rounds[-1].button("form", "war5e", "armies_clash").pressed({}))
    clash = fight.say(form.button("do").pressed({}), dice=[20] * 30)
    assert not clash.texts("reminder")
    # Both hit on open ground, which is carnage, and a tie doubles neither loss.
    assert [bar(fight, id) for id in ("horde", "twin")] == ["360", "590"]


def test_a_new_build_doubles_nothing_and_keeps_the_fight(new_game, rebuilt):
    game = new_game(write("horde.yaml", HORDE))
    game.say("!warcodex install")
    game.say("!warcodex do war5e fight")
    game.say("!warcodex edit war5e horde --hp 640")
    sheet = next(it for it in game.objects("handout") if it["name"] == "Horde of Berserkers")
    game.do("put", "handout", {"_id": sheet["_id"], "avatar": "mine", "inplayerjournals": "all"})
    game.do("put", "handout", {"_id": "own", "name": "Horde of Berserkers", "notes": "My notes"})
    kinds = ("macro", "rollabletable", "tableitem", "handout")
    ids = [it["_id"] for kind in kinds for it in game.objects(kind)]

    game.job("load", rebuilt(write("horde.yaml", HORDE.replace("ac: 12", "ac: 27"))))
    game.do("restart")
    game.say("!warcodex install")
    assert [it["_id"] for kind in kinds for it in game.objects(kind)] == ids
    handouts = {it["_id"]: it for it in game.objects("handout")}
    updated = handouts[sheet["_id"]]
    assert ">27<" in updated["notes"] and ">27<" not in sheet["notes"]
    assert (updated["avatar"], updated["inplayerjournals"]) == ("mine", "all")
    assert handouts["own"]["notes"] == "My notes"
    assert "640" in game.say("!warcodex").texts("state")


def test_the_script_holds_only_the_systems_that_are_used(script):
    assert "war5e" in script and "tian-shang" not in script and "genesys" not in script


def test_tokens_can_use_another_bar(fight):
    fight.say("!warcodex bar 3")
    fight.do("editBar", "horde", "bar3_value", "500")
    fight.do("editBar", "horde", "bar1_value", "7")
    assert units(fight)[HORDE_KEY] == {"hp": 500}


def test_players_see_the_battle_without_its_secrets(fight):
    fireball(fight)
    (private,), (public,) = (
        fight.say("!warcodex", who="player").messages,
        fight.say("!warcodex show").messages,
    )
    assert (private.to, public.to) == ("Pat Player", "all")
    assert private.parts == public.parts
    assert "Horde of Berserkers" in public.texts("unit")
    assert "760" not in json.dumps(public.parts)


def test_either_of_two_units_of_a_kind_can_take_either_side(new_game):
    rules = """
        id: duel
        units: {band: {given: {size: int}}}
        battles: {war: {given: {a: band, b: band}, phases: {fighting: [wait]}, ends: false}}
        procedures: {wait: {inputs: {battle: war}, steps: {hours: d4}}}
    """
    units = (write(f"{name}.yaml", "{system: duel, size: 1}") for name in ("blue", "red"))
    game = new_game(write("duel.yaml", rules), *units)
    card = game.say(game.say("!warcodex menu duel").button("form", "duel", "war").pressed({}))
    for side, unit in (("a", "red"), ("b", "blue")):
        card = game.say(next(it for it in card.buttons if side in it.queries).pressed({side: unit}))
    battle = game.say(card.button("do").pressed({})).saves["duel"]["units"]["war+battle"]
    assert (battle["a"], battle["b"]) == ({"$unit": "red"}, {"$unit": "blue"})


def test_each_campaign_that_is_pasted_into_a_game_keeps_its_own_play(fight, script, rebuilt):
    def paste(script):
        fight.job("load", script)
        fight.do("restart")

    def hp():
        (card,) = fight.say(f"!warcodex edit war5e {HORDE_KEY}").messages
        return next(it.label for it in card.buttons if "--hp ?" in it.command)

    # The first release did not say whose the state was.
    early = fight.job("state")["warcodex"]
    del early["module"]
    fight.do("store", early)
    fight.do("editBar", "horde", "bar1_value", "640")

    write("south/horde-of-berserkers.yaml", HORDE)
    write("south/warcodex.yaml", "module_id: south")
    south = rebuilt("south")
    paste(south)
    assert hp() == "1000"
    fight.say("!warcodex forget everything")
    fight.say(f"!warcodex edit war5e {HORDE_KEY} --hp 300")
    paste(script)
    assert hp() == "640"
    paste(south)
    assert hp() == "300"

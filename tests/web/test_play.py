"""What a GM meets in the forms, cards and saves of the bundled systems, on any host."""

from functools import cache

import pytest

from playing import engine_runner
from support import ROOT, only_ruleset, write

SETTING = """
const [HORDE, GUARD] = ["horde-of-berserkers", "town-guard"];
const engine = new Engine(system);
const dice = (...faces) => (count) => Array.from({ length: count }, () => faces.shift() || 1);
const act = (name, entries = {}, ...faces) => engine.act(name, entries, dice(...faces));
const buttons = () => engine.menu().actions.map((it) => it.title);
const panel = (audience = "gm") => engine.view(audience).battle;
const filled = (form, answers) => {
  for (const [name, text] of Object.entries(answers)) form.read() && form.answer(name, text);
  return form;
};
const controls = (form) => form.read().sections.flat();
const control = (form, name) => controls(form).find((it) => it.name === name);
const ASH = {"party-1": "+", "party-1-name": "Ash", "party-1-ac": "14", "party-1-hp": "1,500"};
"""


ruleset_of = cache(only_ruleset)


def play(id, body):
    with engine_runner(ruleset_of(id), SETTING) as run:
        return run(body)


def test_buttons_cards_and_the_panel_name_the_armies():
    buttons, lines, state = play(
        "rules-of-war",
        """
        await act("war", {a: "valley-farmers", b: "fog-coast-raiders"});
        const first = buttons();
        await act("plan_a", {offense: 0});
        await act("plan_b", {offense: 0});
        const { public: card } = await act("fight_with_own_dice", {a_successes: 0, b_successes: 0});
        return [first, card.lines.map((it) => it.label), panel().state.map((it) => it.label)];
        """,
    )
    assert buttons == ["Strategy for Valley Farmers", "Strategy for Fog Coast Raiders", "Break off"]
    assert lines == ["Valley Farmers lose", "Fog Coast Raiders lose"]
    assert "Tokens left for Valley Farmers" in state


def test_tokens_edited_to_nothing_leave_only_recovery_which_the_panel_then_shows():
    assert play(
        "rules-of-war",
        """
        await act("war");
        engine.edit("war+battle", {b_left: 0});
        const left = buttons();
        await act("regroup_with_own_dice", {a_successes: 0, b_successes: 3});
        return [left, engine.save.units["war+battle"].b_left, panel().results[0].text];
        """,
    ) == [["Roll recovery", "Enter recovery successes"], 3, "The first army"]


def test_a_defense_is_never_below_nothing_and_a_factor_is_picked_once():
    says, twice = play(
        "rules-of-war",
        """
        const twice = await act("war", {a_factors: ["way", "way"]}).catch((it) => it.message);
        await act("war", {a_factors: ["way"]});
        await act("plan_a", {offense: 1});
        await act("plan_b", {offense: 0});
        engine.edit("war+battle", {a_factors: []});
        return [JSON.stringify((await act("fight")).public), twice];
        """,
    )
    assert "The first army (offense 0, defense 0)" in says
    assert twice == "Factors for The first army cannot have The Way twice."


def test_fronts_have_names_and_the_favoured_order_is_secret():
    public, gm, names = play(
        "battle-fronts",
        """
        const sides = {commanders: ["mother-oswin"], enemy: "red-tusk-host", favoured: "defend"};
        const { public: card, gm } = await act("field", sides);
        return [card, gm, panel().groups.flatMap((it) => it.units.map(({ name }) => name))];
        """,
    )
    assert "defend" not in str(public) and "defend" in str(gm)
    assert {"Mother Oswin's front", "Red Tusk Host front 1"} <= set(names)


def test_a_second_genesys_battle_starts_clean_and_spends_show_their_price():
    pool, options, units = play(
        "genesys",
        """
        const sides = {force: "pine-gate-wardens", enemy: "host-of-the-ash-banner"};
        await act("battle", {...sides, strength: 6, leadership: 2});
        const { reminder } = panel();
        await act("fight_phase");
        engine.edit(sides.force, {advantages: 2, next_boost: 1});
        const { options } = control(engine.form("spend_result"), "choice");
        engine.close();
        await act("battle", sides);
        return [reminder, options.map(([, text]) => text), Object.keys(engine.save.units)];
        """,
    )
    assert pool.startswith("The next pool is 2 proficiency, 4 ability")
    assert "A weak point (2 advantages or 1 Triumph)" in options
    assert units == ["battle+battle"]


def test_a_rematch_is_a_new_fight():
    assert play(
        "tian-shang",
        """
        const sides = {a: ["iron-plum"], b: ["heron-widow"]};
        await act("fight", sides);
        engine.edit("iron-plum", {damage: engine.roster().need("iron-plum").health, zui: 7});
        const kept = await act("fight", {...sides, goes_on: true}).catch((it) => it.kind);
        await act("fight", sides);
        return [kept, panel().isOver, engine.save.units["iron-plum"]];
        """,
    ) == ["refused", False, {"zui": 7}]


def test_harm_is_in_the_working_and_a_sentence_has_one_full_stop():
    harmful, meeting = play(
        "dead-running",
        """
        const test = await act("mundane", {trait: 8, base: 3, harmful: true});
        await act("delivery", {team: ["parcel", "teodor-vance"]});
        return [test.public.says, (await act("meet", {opposition: "customs."})).public.says];
        """,
    )
    assert harmful.startswith("Resistance 3, +1 for harm.")
    assert meeting.endswith("It expects customs.")


@pytest.mark.parametrize(("saved", "right"), [(7000, 1000), (-70, 0)])
@pytest.mark.parametrize("beyond", ["[]", "undefined"])
def test_impossible_hit_points_are_put_right_and_the_gm_is_told(saved, right, beyond):
    hp, warning, card, later = play(
        "war5e",
        f"""
        const units = {{[HORDE]: {{hp: {saved}}}}};
        const loaded = new Engine(system, {{...engine.save, units, beyond: {beyond}}});
        const seen = [loaded.unit(HORDE).bar.value, loaded.view("gm").warning];
        const entry = await loaded.act("morale_test", {{army: GUARD}}, dice());
        return [...seen, entry.gm, new Engine(system, loaded.save).view("gm").warning];
        """,
    )
    assert (hp, later) == (right, "")
    assert f"from {saved:,} to {right:,}" in warning and warning in str(card)


def test_what_the_rules_take_out_of_range_is_kept():
    assert play(
        str(ROOT / "tests/corpus/plain_words.yaml"),
        """
        await act("feud", {purse: 1});
        await act("pay", {bribe: "gold"});
        const loaded = new Engine(system, engine.save);
        return [loaded.save.units["feud+battle"].purse, loaded.view("gm").warning];
        """,
    ) == [-1, ""]


def test_a_typed_hero_outlasts_an_undone_start_and_can_start_afresh_or_be_deleted():
    assert play(
        "war5e",
        """
        await filled(engine.form("fight"), ASH).submit();
        const seen = [Boolean(control(engine.editor("hero+1"), "Delete"))];
        engine.undo();
        engine.setBar("hero+1", 3);
        engine.reset("hero+1");
        seen.push(engine.unit("hero+1").bar.value);
        await filled(engine.editor("hero+1"), {Delete: "true"}).submit();
        seen.push(Object.keys(engine.save.units));
        engine.undo();
        return [...seen, engine.unit("hero+1").name];
        """,
    ) == [False, 1500, [], "Ash"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("party-1-name", " ", "Party 1: It needs a name."),
        ("party-1-ac", "", "Ash: Armour class needs a whole number."),
        ("party-1-hp", "-1", "Ash: Hit points must be from 0 to 10,000, not -1."),
    ],
)
def test_a_problem_names_the_hero_and_marks_the_field(name, text, message):
    assert play(
        "war5e",
        f"""
        const form = filled(engine.form("fight"), {{...ASH, "{name}": "{text}"}});
        const marked = controls(form).filter((it) => it.isAtFault).map((it) => it.name);
        return [form.read().problem.message, marked];
        """,
    ) == [message, [name]]


def test_two_heroes_cannot_have_one_name():
    typed, renamed = play(
        "war5e",
        """
        const second = {"party-2": "+", "party-2-name": "Ash ",
          "party-2-ac": "9", "party-2-hp": "9"};
        const form = filled(engine.form("fight"), {...ASH, ...second});
        const typed = form.read().problem.message;
        await filled(form, {"party-2-name": "Birch"}).submit();
        const editor = filled(engine.editor("hero+2"), {name: "Ash"});
        return [typed, await editor.submit().catch((it) => it.message)];
        """,
    )
    assert typed == f"Ash: {renamed}"
    assert renamed.startswith("Another has this name.")


def test_picking_the_other_sides_army_does_not_change_that_side():
    kept, problem, mended = play(
        "war5e",
        """
        const form = engine.form("war");
        const theirs = control(form, "b").value;
        form.answer("a", theirs);
        const seen = [control(form, "b").value === theirs, form.read().problem.message];
        form.answer("b", GUARD);
        return [...seen, form.read().problem];
        """,
    )
    assert kept and "is picked twice" in problem and mended is None


def test_a_strike_by_itself_counts_in_a_fight_and_ammunition_is_secret():
    xp, public, gm = play(
        "war5e",
        """
        await act("fight", {armies: [HORDE]});
        await act("strike", {army: HORDE, damage: 20});
        return [engine.save.units["fight+battle"].xp, panel("public"), panel()];
        """,
    )
    # Each berserker has 10 hit points, and is worth 25 XP.
    assert xp == 50
    assert "Ammunition" not in str(public) and "Ammunition" in str(gm)


def test_a_destroyed_army_wins_no_clash():
    card = play(
        "war5e",
        """
        await act("war", {a: HORDE, b: GUARD, a_objective: ["gate"], b_terrain: "fortified"});
        engine.setBar(GUARD, 1);
        return (await act("fight_clash", {}, 20, 20, 20)).public;
        """,
    )
    assert "wins" not in str(card) and "Town Guard is destroyed." in str(card)
    assert card["lines"][-1]["value"] == "Horde of Berserkers"


def test_a_war_ends_when_an_objective_is_taken():
    assert play(
        "war5e",
        """
        await act("war", {a: HORDE, b: HORDE + "#2",
          b_objective: ["camp"], b_terrain: "fortified"});
        await act("fight_clash", {}, 2, 15, 3);
        return [engine.unit(HORDE).bar.value, panel().results[0].text];
        """,
    ) == [200, "Horde of Berserkers (2)"]


def with_party(heroes, body):
    band = write("band.yaml", f"{{system: war5e, unit: party, heroes: [{heroes}]}}")
    with engine_runner(only_ruleset(band, "horde-of-berserkers"), SETTING) as run:
        return run(body)


WOUND_THE_FIRST = """
await act("fight", {armies: [HORDE], company: ["band"]});
const [first] = engine.roster().unit("fight+battle").party;
engine.edit(engine.roster().keyOf(first), {hp: 5});
return JSON.stringify(engine.save);
"""


def test_a_hero_who_is_written_out_in_a_party_keeps_their_wounds_when_it_is_reordered():
    ann, bo = (
        "{name: 'Ann #1 + co', ac: 15, hp: 20, damage: 9}",
        "{name: Bo, ac: 12, hp: 30, damage: 9}",
    )
    save = with_party(f"{ann}, {bo}", WOUND_THE_FIRST)
    body = f'return new Engine(system, {save}).roster().unit("band").heroes.map((it) => it.hp);'
    assert with_party(f"{bo}, {ann}", body) == [30, 5]


def test_a_hero_has_one_set_of_wounds_alone_and_in_a_party_whatever_its_order():
    save = with_party("wren-ashdown, korga-ironjaw", WOUND_THE_FIRST)
    alone, in_the_party = with_party(
        "korga-ironjaw, wren-ashdown, wren-ashdown",
        f"""
        const roster = new Engine(system, {save}).roster();
        return [roster.unit("wren-ashdown").hp, roster.unit("band").heroes.map((it) => it.hp)];
        """,
    )
    # Korga has 75 hit points and Wren 32. One who is named again is a second like her.
    assert (alone, in_the_party) == (5, [75, 5, 32])


def test_a_guest_joins_the_party_and_a_member_who_is_taken_off_the_list_stays_away():
    band = write("band.yaml", "{system: war5e, unit: party, heroes: [wren-ashdown, korga-ironjaw]}")
    body = """
        const there = async (battle, entries) => {
          await act(battle, {company: ["band"], ...entries});
          const { party } = engine.roster().unit(`${battle}+battle`);
          engine.undo();
          return party.map((it) => it.name.split(" ")[0]).join();
        };
        return [
          await there("fight", {armies: [HORDE], party: ["dame-ysolde"]}),
          await there("stand", {army: HORDE, heroes: ["dame-ysolde"]}),
          await there("fight", {armies: [HORDE], party: ["korga-ironjaw"]}),
        ];
        """
    with engine_runner(only_ruleset(band, "dame-ysolde", "horde-of-berserkers"), SETTING) as run:
        assert run(body) == ["Wren,Korga,Dame", "Wren,Korga,Dame", "Korga"]

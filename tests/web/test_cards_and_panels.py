"""What the engine gives a host to show, and what it does with offers, undo and redo."""

import pytest


def test_dice_are_listed_by_size_and_by_pool_and_a_secret_step_hides_all_that_it_calls(camp):
    public, secret, says = camp("""
        const card = await act("forage", {band: "reds"}, 2, 5, 1, 4, 7, 8, 3, 1, 3, 17);
        const told = ({lines}) => lines.flatMap((it) => [...it.dice, ...it.notes]);
        return [told(card.public), told(card.gm), card.public.says];
    """)
    assert public == ["d6: 2, 5", "d4: 1, 4", "d8: 7, 8 · 3", "dF: -1, 1"]
    assert (secret, says) == (["d20: 17", "A spy goes out."], "Reds forages.")


@pytest.mark.parametrize(
    ("roll", "faces", "result"),
    [
        ("dice(4, 6, {reroll: [2, 3]})", [1, 2, 3, 4, 6, 2], [1, 6, 2, 4]),
        ("dice(2, 4, {explodes: true})", [4, 3, 4, 1], [9, 3]),
        ("dice(0, 0)", [], []),
        ('draw(2, ["a", "b", "c", "d"])', [2, 2], ["b", "c"]),
    ],
)
def test_dice_are_rolled_again_explode_and_draw_cards(camp, roll, faces, result):
    assert camp(f"""
        const left = {faces}, run = new Run((count) => left.splice(0, count));
        return [await run.{roll}, run.diceRolled];
    """) == [result, len(faces)]


def test_a_face_that_no_die_has_is_refused(camp):
    assert camp('return act("forage", {band: "reds"}, 0, 1)') == "Error: 2d6 cannot show 0, 1."


def test_an_action_leaves_the_units_of_the_save_before_it_as_they_were(camp):
    assert camp("""
        const { roster } = engine.prepare("forage");
        await act("forage", {band: "reds"}, 2, 5);
        return [roster, engine.roster()].map((it) => it.need("reds").finds);
    """) == [[], [2, 5]]


def test_a_units_lines_leave_out_what_is_blank_and_its_figures_are_the_gms(camp):
    assert camp("""
        const lines = (all) => all.map((it) => [it.label, it.text, it.isBar]);
        const fresh = lines(engine.unit("reds").state);
        engine.edit("reds", {left: 0, wounds: 1, finds: [4]});
        const hurt = lines(engine.unit("reds").state);
        engine.edit("reds", {finds: [2, 5]});
        const figures = ["gm", "public"].map((it) => lines(engine.unit("reds", it).figures));
        return [fresh, hurt, engine.unit("reds").state.at(-1).text, ...figures];
    """) == [
        [["Left", "8", True]],
        [["Left", "0", True], ["Wounds", "1", False], ["Finds", "4", False]],
        "5, 2",
        [["Size", "8", False]],
        [],
    ]


def test_a_change_by_hand_is_told_to_the_gm_but_for_what_is_sealed(camp):
    assert camp("""
        const { gm } = engine.edit("reds", {left: 3, plan: 2});
        const others = engine.view("gm").others.map((it) => it.name);
        return [gm.lines.map((it) => `${it.label}: ${it.value}`), others];
    """) == [["Left: 8 → 3"], ["Reds"]]


def test_a_record_in_a_units_state_is_read_back(camp):
    assert camp("""
        const save = {...engine.save, units: {salt: {ledger: {owed: 4}}}};
        return new Engine(system, save).roster().need("salt").ledger;
    """) == {"owed": 4}


def test_a_phase_is_named_only_if_there_are_several(camp):
    assert camp("""
        await act("feast", {caravan: "salt"});
        const feast = [engine.view("gm").battle.phase, engine.menu().eachRound];
        engine.close();
        await besiege("blues");
        return [feast, [engine.view("gm").battle.phase, engine.menu().eachRound]];
    """) == [["", None], ["Waiting", "storm"]]


def test_a_list_of_units_is_a_line_too_if_some_of_them_stand_in_another_group(camp):
    assert camp("""
        await besiege("blues");
        return [["blues#2"], ["blues", "blues#2"]].map((hostages) => {
          engine.edit("siege+battle", {hostages});
          return engine.view("gm").battle.state.find((it) => it.name === "hostages")?.text;
        });
    """) == [None, "Blues, Blues (2)"]


@pytest.mark.parametrize(("result", "words"), [("attacker", "Reds"), ("none", "Neither side")])
def test_the_winner_is_named(camp, result, words):
    assert camp(f"""
        await besiege("blues");
        await act("finish", {{result: "{result}"}});
        return engine.view("gm").battle.results.map((it) => it.text);
    """) == [words, "none"]


def test_players_get_no_button_no_secret_and_no_figure_of_a_rough_bar(camp):
    gm, public = camp(
        'await besiege("blues"); return ["gm", "public"].map((it) => engine.display(it))'
    )
    assert [(it["kind"], it.get("value"), it.get("max"), it.get("isSecret")) for it in gm] == [
        ("bar", 8, 8, None),
        ("pips", 0, None, True),
        ("button", None, None, None),
    ]
    assert public == [{"kind": "bar", "label": "Walls", "value": 4, "max": 4, "isRough": True}]


def test_a_rough_bar_is_in_quarters_rounded_up(camp):
    quarters = {(0, 8): 0, (1, 8): 1, (5, 8): 3, (9, 8): 4, (-5, 8): 0, (1, 1): 4, (0, 0): 0}
    assert camp(f"""
        const bars = {[list(it) for it in quarters]};
        const display = bars.map(([value, of]) => ({{value, of, show: "roughly"}}));
        return displayFor(null, {{display}}, "public").map((it) => it.value);
    """) == list(quarters.values())


def test_offers_are_numbered_and_damage_stops_at_nothing(camp):
    assert camp("""
        await besiege("blues", "reds#2");
        const { id, offers } = await act("storm");
        await act("wait");
        engine.applyAll(id);
        return [offers.map((it) => it.id), offers.map((it) => engine.unit(it.unit).bar.value)];
    """) == [["2.1", "2.2"], [0, 3]]


def test_redo_brings_back_what_was_undone_last(camp):
    assert camp("""
        await besiege("blues");
        for (const name of ["wait", "storm", "train"]) await act(name);
        engine.undo();
        engine.undo();
        return [engine.redoable, engine.redo().title, engine.redo().title, engine.redoable];
    """) == ["Storm", "Storm", "Train", None]

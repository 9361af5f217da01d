"""What a form asks, on any host. A full form is a pasted macro's, which has no panel beside it."""


def test_a_full_form_takes_the_next_copy_of_a_unit_that_it_has_used(camp):
    assert camp("""
        const form = full("march", {"bands-1": "reds", "bands-2": "reds", "bands-3": "reds"});
        const copies = controls(form).filter((it) => it.label === "Copy");
        return [copies.map((it) => it.value), (await form.submit()).public.says];
    """) == [["1", "2", "3"], "Reds, Reds (2), Reds (3) march."]


def test_a_full_form_opens_on_the_copy_that_was_used_last(camp):
    assert camp("""
        await act("march", {bands: ["reds#4"]});
        const copy = (form) => control(form, "bands-1--copy").value;
        return [
          copy(full("march")),
          copy(full("march", {"bands-1": "blues"})),
          problem(full("march", {"bands-1--copy": "0"})),
        ];
    """) == ["4", "1", "Copy must be from 1 to 99, not 0."]


def test_what_was_typed_for_one_unit_or_copy_does_not_carry_over_to_another(camp):
    assert camp("""
        const typed = {a: "reds", "a--copy": "2", "a-left": "5"};
        const changes = [{"a--afresh": "true"}, {"a--copy": "3"}, {a: "blues"}, {}];
        const forms = changes.map((it) => filled(full("duel", typed), it));
        return forms.map((form) => ["a--copy", "a-left"].map((it) => control(form, it).value));
    """) == [["2", "8"], ["3", "8"], ["1", "3"], ["2", "5"]]


def test_a_full_form_shows_state_under_its_unit_and_can_start_it_afresh(camp):
    assert camp("""
        engine.edit("reds", {left: 2});
        const left = (answers) => control(full("duel", {a: "reds", ...answers}), "a-left").value;
        const rows = (form) => controls(form).map((it) => `${it.depth} ${it.kind} ${it.label}`);
        return [left({}), left({"a--afresh": "true"}), rows(full("trade")), rows(full("forage"))];
    """) == [
        "2",
        "8",
        ["0 select Caravan", "1 number Copy", "1 check Start afresh", "1 note Guide"],
        [
            *["0 select Band", "1 number Copy", "1 check Start afresh"],
            *["1 number Left", "1 number Wounds", "1 text Finds", "0 number Many"],
        ],
    ]


def test_another_copy_is_the_next_that_is_not_in_use(camp):
    assert camp("""
        const another = (...keys) => {
          const form = brief("march");
          keys.forEach((key, at) => filled(form, {[`bands-${at + 1}`]: key}));
          const { options } = control(form, `bands-${keys.length + 1}`);
          return options.find(([, text]) => text === "Another Reds")[0];
        };
        const found = [another("reds"), another("reds", "reds#2")];
        engine.edit("reds#2", {left: 1});
        return [...found, another("reds#2")];
    """) == ["reds#2", "reds#3", "reds#3"]


def test_an_answer_that_is_no_longer_on_offer_gives_way(camp):
    assert camp("""
        const form = full("spar", {a: "reds", b: "blues", c: "blues"});
        return [control(form, "c").value, control(filled(form, {c: "gone"}), "c").value];
    """) == ["blues", "reds"]


def test_a_default_is_on_offer_though_it_was_picked_above(camp):
    assert camp('return offered(brief("spar", {a: "reds", b: "blues"}), "again")[0]') == "Reds"


def test_only_units_of_the_right_type_are_offered_and_each_once(camp):
    assert camp("""
        await besiege("blues");
        return [offered(brief("trade"), "caravan"), offered(brief("train"), "band")];
    """) == [
        ["Salt", "New caravan…"],
        ["Reds", "Blues", "Another Reds", "Another Blues", "New band…"],
    ]


def test_a_list_ends_at_its_most_and_a_gap_in_it_loses_nothing(camp):
    assert camp("""
        const form = brief("march", {"bands-1": "reds", "bands-2": "blues", "bands-3": "reds#2"});
        const count = controls(form).length;
        return [count, (await filled(form, {"bands-2": ""}).submit()).public.says];
    """) == [3, "Reds, Reds (2) march."]


def test_a_unit_can_be_withdrawn_from_a_battle_unless_its_list_needs_it(camp):
    assert camp("""
        await besiege("blues");
        const editor = () => engine.editor("siege+battle");
        const canWithdraw = () => offered(editor(), "guards-1").includes("—");
        const found = [canWithdraw(), control(editor(), "guards-2").value];
        await filled(editor(), {"guards-2": "blues#2"}).submit();
        const withdrawn = filled(editor(), {"guards-2": ""});
        const last = controls(withdrawn).filter((it) => it.list === "Guards");
        return [...found, canWithdraw(), last.map((it) => it.value), offered(editor(), "guards-1")];
    """) == [False, "", True, ["blues", ""], ["—", "Blues", "Reds", "New band…"]]


def test_a_default_stands_unchecked_until_it_is_changed(camp):
    assert camp("""
        const entered = (tolls) => brief("count_up", {first: "1", tolls}).read().entered;
        const short = brief("count_up", {first: "1"});
        return [problem(short), entered("1 2"), entered("3 4"), entered("1 2 3")];
    """) == [
        None,
        {"first": 1},
        {"first": 1, "tolls": [3, 4]},
        {"first": 1, "tolls": [1, 2, 3]},
    ]


def test_a_box_states_its_range_but_does_not_enforce_one_that_play_has_left(camp):
    assert camp("""
        const box = (name, left) => {
          engine.save = {...engine.save, units: {reds: {left}}};
          const { example, min, max } = control(engine.editor("reds"), name);
          return [example, min, max];
        };
        return [box("wounds", 0), ...[-1, 0, 8, 9].map((left) => box("left", left))];
    """) == [
        [None, None, None],
        ["from 0 to 8", None, None],
        ["from 0 to 8", 0, 8],
        ["from 0 to 8", 0, 8],
        ["from 0 to 8", None, None],
    ]


def test_a_number_may_be_as_large_as_the_limit_and_a_missing_one_stands_as_nought(camp):
    assert camp("""
        const wounds = (text) => problem(filled(engine.editor("reds"), {wounds: text}));
        const second = control(brief("count_up"), "second").value;
        return [wounds("1,000,000,000,000"), wounds("1000000000001"), second];
    """) == [None, "Wounds needs a whole number, not 1000000000001.", "0"]


def test_a_new_unit_needs_a_name_of_its_own_but_a_part_of_one_does_not(camp):
    assert camp("""
        const named = (name) => brief("trade", {
          caravan: "+", "caravan-name": name, "caravan-guide": "+", "caravan-guide-name": "Ada",
        });
        await named("Silk").submit();
        return [problem(named("Salt")), problem(named("Tin"))];
    """) == [
        "Salt: Another has this name. Pick that one, or give this one a name of its own.",
        None,
    ]


def test_a_new_unit_is_assumed_if_there_is_no_other_but_never_inside_another(camp):
    assert camp("""
        const guide = () => control(brief("trade", {caravan: "+"}), "caravan-guide").value;
        const found = [guide()];
        await act("trade", {caravan: {name: "Silk", guide: {name: "Bo"}}});
        const empty = new Engine({...system, units: []});
        return [...found, guide(), control(empty.form("trade"), "caravan").value];
    """) == ["", "guide+1", "+"]


def test_forms_suggest_the_ten_units_that_were_used_last(camp):
    assert camp("""
        for (let copy = 2; copy < 14; copy++) await act("march", {bands: [`reds#${copy}`]});
        return engine.save.recent;
    """) == [f"reds#{copy}" for copy in range(13, 3, -1)]


def test_a_battle_asks_for_its_own_fields_and_for_a_restoring_once_a_unit_is_destroyed(camp):
    assert camp("""
        const asked = () => engine.prepare("feast").action.inputs.map((it) => it.name);
        // A unit that never had any strength has not been destroyed.
        await act("march", {bands: [{name: "Ghosts", size: 0}]});
        engine.edit("reds", {left: 1});
        const before = asked();
        await act("march", {bands: [{name: "Hermit", size: 1}]});
        engine.edit("band+2", {left: 0});
        return [before, asked()];
    """) == [["caravan"], ["caravan", "at_full_strength"]]


def test_a_name_is_cut_to_200_characters(camp):
    assert camp("""
        await filled(engine.editor("reds"), {name: "a".repeat(300)}).submit();
        return engine.unit("reds").name;
    """) == "a" * 200  # fmt: skip


def test_a_typed_unit_can_be_deleted_only_while_nothing_holds_it(camp):
    assert camp("""
        await besiege({name: "Greens", size: 2});
        const canDelete = () => Boolean(control(engine.editor("band+1"), "Delete"));
        const found = [canDelete()];
        engine.close();
        engine.edit("reds", {left: 1});
        return [...found, canDelete()];
    """) == [False, True]


def test_a_player_is_offered_only_their_own_unit_and_only_what_is_open(camp):
    assert camp("""
        await besiege("blues");
        const player = new PlayerEngine(engine, ["blues"]);
        const form = player.form("train");
        const says = (await form.submit()).public.says;
        const options = offered(form, "band");
        player.edit("siege+battle", {phase: "over"});
        return [options, says, await player.act("train", {}).catch(String)];
    """) == [["Blues"], "Blues trains.", "Error: That is not something that you can do now."]

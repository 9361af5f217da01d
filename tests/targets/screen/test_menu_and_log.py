"""What the GM's page shows around the field, and what its keys and buttons do."""

import json

import pytest

from targets.screen.playing_in_v8 import SOURCES, open_screen


def drill(actions):
    """A system with no tables, and no rule outside its battle."""
    names = [f"move_{number}" for number in range(actions)]
    rules = {name: {"inputs": {"battle": "parade"}, "says": "Done."} for name in names}
    battle = {"phases": {"marching": names}, "ends": "false"}
    return json.dumps({"id": "drill", "battles": {"parade": battle}, "procedures": rules})


def test_with_no_battle_there_is_only_what_starts_one(page):
    assert page.texts("h1") == ["Raid"]
    assert page.texts("#system, .state, .docked, .latest, .problem") == []
    assert "Put the battle away" not in page.texts("button")
    assert page.texts("#do-ambush small") == ["Bands fall on each other."]
    assert page.each("#do-ambush", "title") == [None]
    assert page.texts("[disabled]") == ["Undo", "Redo"]
    page.press("#do-ambush")
    assert page.each("[aria-expanded=true]", "id") == ["do-ambush"]


@pytest.mark.parametrize(("actions", "folded"), [(8, 0), (9, 3)])
def test_a_long_menu_shows_six_actions_but_never_folds_away_only_two(actions, folded):
    with open_screen({"drill": drill(actions)}) as page:
        page.do("parade")
        assert len(page.texts(".actions button")) == actions
        assert len(page.texts("details .actions button")) == folded
        assert page.texts(".play summary, .more summary") == ["More actions"] * bool(folded)
        assert page.texts(".wx-field, [data-state]") == []


def test_the_system_that_was_picked_is_remembered_and_a_file_or_a_link_picks_its_own():
    with open_screen(SOURCES | {"drill": drill(1)}) as page:
        first, second = page.run("one('#system').childNodes.map((e) => e.value)")
        assert page.value("#system") == first
        page.set("#system", second)
        page.open()
        assert page.value("#system") == second
        page.set("#system", "drill")
        page.do("parade")
        assert page.texts(".more summary") == []
        page.open("/screen.html#start=ford")
        assert (page.value("#system"), page.texts("h2")) == ("raid", ["Ford"])
        page.load(json.dumps(page.stored("warcodex/warcodex/drill")))
        assert (page.value("#system"), page.texts("h2")) == ("drill", ["Parade"])


def test_one_of_a_kind_is_shown_as_well_as_several():
    rules = """
        id: lone
        tables: {sky: {rows: [{label: Grey}]}}
        battles: {vigil: {phases: {night: [doze]}, ends: "false", display: [{note: All is still.}]}}
        procedures: {toss: {steps: {side: d2}}, doze: {inputs: {battle: vigil}, says: Zzz.}}
    """
    with open_screen({"lone": rules}) as page:
        assert page.texts(".more button") == ["Toss", "Sky"]
        page.do("vigil")
        assert page.texts(".wx-field") == ["All is still."]


def test_the_log_shows_eight_cards_with_the_newest_two_open(ambush):
    for _ in range(7):
        ambush.do("wait")
    assert "Show earlier" not in ambush.texts("button")
    ambush.do("wait")
    assert ambush.each("[data-entry]", "data-entry") == list("98765432")
    assert ambush.each("[data-entry][open]", "data-entry") == ["9", "8"]
    ambush.press_words("Show earlier")
    assert len(ambush.texts("[data-entry]")) == 9
    assert ambush.texts(".log ul, .log .inputs") == []


def test_the_newest_card_is_in_view_and_undo_and_redo_name_theirs(ambush):
    ambush.do("wait")
    ambush.do("volley")
    assert ambush.texts(".docked .latest p") == ["Volley Arrows: 9."]
    assert ambush.each("#do-hit", "title") == ["One band harms another."]
    # Tab reaches the last result and the reminder in their places on the page.
    assert ambush.each("[tabindex]", "tabindex") == ["0", "0"]
    ambush.press("#undo")
    assert ambush.texts(".history button") == ["Undo: Wait", "Redo: Volley"]
    assert ambush.texts("[disabled]") == []


def test_damage_is_dealt_whole_by_halves_or_all_at_once(ambush):
    ambush.do("volley")
    assert ambush.each(".main[id]", "id") == ["dock-2", "all-2"]
    ambush.press_words("Half")
    assert ambush.each(".main[id]", "id") == []
    ambush.press("#undo", "#all-2")
    assert ambush.each(".main[id]", "id") == []
    ambush.do("volley")
    ambush.press_words("Half")
    units = ambush.stored()["units"]
    assert [units["blues"], units["company"]] == [{"left": 20 - 9 - 4}, {"left": 40 - 9}]


def test_a_phone_has_a_button_for_a_lone_offer_too(page):
    page.do("ambush", raiders__1="reds", guards__1="blues")
    page.do("volley")
    assert page.texts(".offers button") == ["Blues: 9 damage", "Half"]
    assert page.each(".main[id]", "id") == ["dock-2"]


def test_a_unit_shows_its_gauges_and_marks_its_secrets(page):
    page.do("ambush", raiders__1="reds", guards__1="blues", guards__2="company")
    for key, cry in [("blues", "For the ford"), ("reds", "For the ford!")]:
        page.press(f"#edit-{key}")
        page.answer(cry=cry, left=5)
        page.submit()
    # More than a dozen letters are set smaller.
    assert page.texts(".unit .long dd") == ["For the ford!"]
    assert page.texts("[data-unit=reds] .gauge dd") == ["3 of 3", "", "5 of 8", ""]
    assert page.each("[data-unit=reds] meter", "max") == ["3", "8"]
    assert page.texts("[data-unit=reds] [data-state] dt")[-1] == "PlanGM only"
    assert page.texts("[data-unit=reds] [data-figures] dt") == ["Size"]
    assert page.texts(".many h3") == ["Guards"]
    assert page.texts(".group h3") == ["Raiders", "Guards"]
    page.press_words("Put the battle away")
    assert page.texts(".state h3, .state h4") == ["As play has left them", "Blues", "Reds"]


def test_a_card_is_copied_as_text_that_roll20_cannot_act_on(page):
    page.do("rally", band="+", band__name="[[1d6]]", band__size=3)
    assert page.card("input") == ["Band: [[1d6]]"]
    page.press("#roll20-1")
    start = "&{template:default} {{name=Rally}} {{1.=Band: &#91;&#91;1d6&#93;&#93;}} {{Own="
    assert page.run("window.copied").startswith(start)
    assert page.texts(".copies button") == ["Copy for chat", "Copied"]


def test_ctrl_z_undoes_and_redoes_but_not_in_a_text_box(ambush):
    ambush.do("wait")
    for keys, entries in [
        ({"key": "z"}, 2),
        ({"key": "a", "ctrlKey": True}, 2),
        ({"key": "z", "ctrlKey": True}, 1),
        ({"key": "y", "ctrlKey": True}, 2),
        ({"key": "z", "metaKey": True}, 1),
        ({"key": "Z", "metaKey": True, "shiftKey": True}, 2),
    ]:
        ambush.send("keydown", **keys)
        assert len(ambush.stored()["log"]) == entries, keys
    ambush.press("#do-charge")
    assert ambush.send("keydown", "#ask-pace", key="z", ctrlKey=True)
    assert not ambush.send("keydown", "#ask-pace", key="Enter", repeat=True)
    assert ambush.send("keydown", "#ask-pace", key="Backspace", repeat=True)


@pytest.mark.parametrize(
    ("second", "counts"),
    [
        ({"detail": 2}, False),
        ({"pointerType": "touch"}, False),
        ({"pointerType": "mouse"}, True),
        ({"pointerType": "touch", "timeStamp": 1000}, True),
        ({"pointerType": "touch", "clientX": 100}, True),
    ],
)
def test_a_double_press_counts_once(ambush, second, counts):
    first = {"detail": 1, "timeStamp": 0, "clientX": 0, "clientY": 0}
    ambush.send("click", "#do-wait", **first)
    ambush.send("click", "#do-wait", **first | {"timeStamp": 150, "clientX": 5} | second)
    assert len(ambush.stored()["log"]) == 2 + counts


def test_what_has_not_changed_keeps_the_focus_while_the_page_is_redrawn_around_it(ambush):
    ambush.run("void one('#typed').focus()")
    ambush.run("void (window.localStorage.setItem = null)")
    ambush.set("#typed", True)
    assert ambush.problems[0].startswith("This browser is not keeping the battle.")
    assert ambush.focused == "typed"


def test_a_save_goes_to_a_file_that_a_person_can_read_and_back(ambush):
    ambush.press_words("Save")
    text = ambush.run("window.clicked[0].href")
    assert text == json.dumps(ambush.stored(), indent=2, ensure_ascii=False)
    ambush.do("wait")
    ambush.load(text.replace("blues", "greens"))
    assert "it needs a unit or a rule that this build lacks" in ambush.problems[0]
    ambush.load(text)
    assert ambush.stored() == json.loads(text)


def test_a_page_in_another_folder_keeps_its_own_battle(ambush):
    ambush.open("/other/screen.html")
    assert ambush.texts("h2") == ["Start a battle"]
    ambush.do("parley", envoys__1="reds")
    for address, title in [("/screen.html", "Ford"), ("/other/screen.html", "Parley")]:
        ambush.open(address)
        assert ambush.texts("h2") == [title]


def test_a_rule_that_fails_while_it_is_shown_can_be_undone():
    rules = """
        id: raid
        battles:
          fall:
            state: {height: 1}
            phases: {falling: [drop]}
            ends: 1 // battle.height == 9
        procedures: {drop: {inputs: {battle: fall}, steps: {metres: 1}}}
    """
    with open_screen({"raid": rules}) as page:
        page.do("fall")
        save = page.stored()
        save["units"]["fall+battle"]["height"] = 0
        for log, undo in [(save["log"], ["Undo: Fall"]), ([], [])]:
            page.store(json.dumps(save | {"log": log}))
            page.open()
            assert page.problems[0].startswith("A rule divided by zero.")
            assert page.texts("#undo") == undo

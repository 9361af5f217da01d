"""How the screen lays out a form, and keeps what is typed into it."""

import pytest

from targets.screen.playing_in_v8 import SAVE


def test_a_list_has_one_label_and_a_blank_place_for_one_more(page):
    page.press("#do-ambush")
    page.answer(raiders__1="reds", raiders__2="company")
    assert page.texts("form label") == ["Raiders", "Guards"]
    assert page.texts("form small") == page.texts("#about-raiders-1") == ["They strike first."]
    assert page.each(".further select", "aria-label") == ["Raiders 2", "Raiders 3"]
    assert page.texts("#ask-raiders-2 option")[0] == "Remove"
    assert page.texts("#ask-raiders-3 option") == [
        "Add another…", "Blues", "Another Reds", "Another Company 9", "New band…",
    ]  # fmt: skip
    assert page.texts("form details, .inner, form optgroup, .notice") == []


def test_each_kind_of_input_has_its_own_control(page):
    page.press("#do-enlist")
    page.answer(words__1="Halt", by_night=True, toll=2)
    assert page.each("#ask-words-1, #ask-words-2", "placeholder") == [None, "Add another…"]
    assert page.each("#ask-toll", "placeholder") == ["from -1 to 9"]
    assert page.each("#ask-by_night", "type") == ["checkbox"]
    assert page.value("#ask-by_night") is True
    assert page.texts("#ask-caravan-guide option") == ["—", "New guide…"]
    page.answer(caravan__name="Salt", caravan__guide="+")
    page.submit()
    assert page.card("says") == ["Toll 2, by night: yes."]


def test_a_number_pad_is_offered_only_where_no_minus_is_needed(page):
    page.press("#do-enlist")
    page.answer(caravan__guide="+")
    assert page.each("[inputmode=numeric]", "name") == ["caravan-guide-wage"]


def test_a_new_unit_stands_in_under_its_list_and_takes_a_row_unless_it_holds_a_list(page):
    page.press("#do-enlist")
    page.answer(caravan__guide="+")
    assert page.texts(".row label") == ["Name", "Wage"]
    assert len(page.texts(".inner")) == 2
    assert page.texts(".inner label") == ["Name", "Guide", "Name", "Wage", "Loads"]
    page.press("#do-ambush")
    page.answer(raiders__1="+")
    assert page.texts(".row label") == ["Name", "Size", "Banner"]
    assert page.texts(".row details label") == ["Banner"]
    # A row has no room for a hint, so it is a tooltip there.
    assert page.each("form [title]", "title")[1:] == ["How many there are."]
    page.press("#do-pool")
    assert page.texts(".row") == []


def test_units_in_the_battle_are_set_apart_from_the_rest(page):
    page.do("parley", envoys__1="reds", envoys__2="company")
    page.press("#do-rally")
    assert page.each("optgroup", "label") == ["In this battle", "Not in this battle"]
    assert page.texts("optgroup")[0] == "RedsCompany 9"


def test_a_field_is_marked_only_once_the_form_has_been_refused(page):
    page.press("#do-pool")
    page.answer(dice=10, sides=6)
    assert page.each("[aria-invalid]", "name") == []
    page.submit()
    assert page.each("[aria-invalid]", "name") == ["dice"]
    assert page.problems == ["Dice must be from 1 to 9, not 10."]


def test_a_list_of_an_earlier_battle_is_offered_again_but_not_for_the_other_side(ambush):
    ambush.press_words("Put the battle away")
    ambush.press("#do-parley")
    assert ambush.texts(".control button") == ["As before: Reds", "As before: Blues, Company 9"]
    ambush.press("#do-ambush")
    ambush.answer(raiders__1="reds")
    assert ambush.texts(".control button") == ["As before: Blues, Company 9"]
    ambush.press(".control button")
    assert [ambush.value(f"#ask-guards-{place}") for place in (1, 2, 3)] == ["blues", "company", ""]


def test_what_is_typed_outlasts_escape_and_a_reload_but_not_cancel(page):
    page.press("#do-pool")
    assert page.texts(".notice") == []
    page.answer(dice=1)
    page.open()
    assert page.texts(".notice") == ["This is as you left it.Start over"]
    page.answer(sides=6)
    page.answer(dice=2)
    page.send("keydown", key="Escape")
    assert (page.texts("form"), page.focused) == ([], "do-pool")
    page.press("#do-pool")
    assert [page.value("#ask-dice"), page.value("#ask-sides")] == ["2", "6"]
    page.press_words("Cancel")
    page.press("#do-pool")
    assert page.value("#ask-dice") == ""


def test_a_draft_does_not_grow_with_each_key_press(page):
    page.press("#do-pool")
    for text in ("1", "10", "100"):
        page.answer(sides=text)
    assert list(page.stored(f"{SAVE}/drafts")["typed"].values()) == [[["sides", "100"]]]


@pytest.mark.parametrize(
    ("opener", "first", "has_afresh"),
    [("#do-enlist", "ask-toll", False), ("#edit-reds", "ask-left", True)],
)
def test_a_form_opens_on_what_most_needs_typing(ambush, opener, first, has_afresh):
    ambush.press(opener)
    assert ambush.focused == first
    assert ("Start afresh" in ambush.texts("form button")) == has_afresh
    ambush.press_words("Cancel")
    assert f"#{ambush.focused}" == opener


@pytest.mark.parametrize(("key", "weapon"), [("blues", "axe"), ("reds", "bow")])
def test_a_tap_on_a_card_picks_it_with_whatever_above_allows_that(ambush, key, weapon):
    ambush.press(f"[data-card-of={key}] img")
    assert [ambush.value("#ask-weapon"), ambush.value("#ask-foe")] == [weapon, key]
    assert ambush.focused == "ask-harm"


def test_a_button_or_a_pip_in_the_field_acts_at_once(ambush):
    ambush.press(".wx-button", "[data-card-of=blues] .wx-marks button")
    units = ambush.stored()["units"]
    assert (units["ambush+battle"]["round"], units["blues"]) == (2, {"nerve": 1})


def test_the_chances_follow_the_battle_and_the_answers(ambush):
    for chance in ("25%", "50%"):
        assert ambush.texts(".chances li") == [f"Dawn: {chance}"]
        ambush.do("wait")
    assert ambush.texts(".chances") == []
    for _ in range(2):
        ambush.press("#do-charge")
        assert ambush.texts("form .chances li") == ["In time: 25%"]
    ambush.answer(pace=3)
    assert ambush.texts("form .chances li") == ["In time: 75%"]


def test_a_key_press_draws_the_page_a_second_time_only_for_its_chances(ambush):
    def frames_for(action, **answers):
        ambush.press(f"#do-{action}")
        before = ambush.run("window.frames")
        ambush.answer(**answers)
        return ambush.run("window.frames") - before

    assert frames_for("pool", dice=2) < frames_for("charge", pace=2)

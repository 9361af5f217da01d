"""What the screen asks of a GM who rolls real dice."""

import pytest


@pytest.fixture
def page(page):
    page.set("#typed", True)
    return page


def asked(page):
    (title,) = page.texts("[data-form=dice] h3")
    return title


def test_the_pages_own_dice_show_every_face_and_no_other(page):
    page.set("#typed", False)
    page.run("void (Math.random = () => it.shift())", 0, 0.49, 0.5, 0.999)
    page.do("pool", dice=4, sides=6)
    assert page.card("dice") == ["d6: 1, 3, 4, 6"]


def test_a_face_must_be_on_the_die_and_noughts_are_ten_or_a_hundred(page):
    for sides, text, faces in [(6, "1 6", "1, 6"), (10, "0,9", "10, 9"), (100, "00 07", "100, 7")]:
        page.do("pool", dice=2, sides=sides)
        page.type_dice(text)
        assert page.card("dice") == [f"d{sides}: {faces}"]
    page.do("pool", dice=2, sides=6)
    for text, problem in [
        ("0 1", "A d6 cannot show 0."),
        ("1 7", "A d6 cannot show 7."),
        ("1 2 3", "Type 2 numbers, one for each die, not 3."),
        ("", "Type 2 numbers, one for each die, not 0."),
    ]:
        page.type_dice(text)
        assert page.problems == [problem]


def test_one_die_is_asked_for_on_a_number_pad_and_several_in_a_line(page):
    for action, answers, title, keys, rows in [
        ("flurry", {"blows": 1}, "Roll 1d6", "numeric", []),
        ("pool", {"dice": 2, "sides": 6}, "Roll 2d6", None, []),
        ("flurry", {"blows": 2}, "Roll 2d6", None, ["1d6 Total", "1d6 Total"]),
        ("rally", {}, "Roll 2 dice", None, ["1d4 Own · Blues", "1d6 Test · Test nerve · Blues"]),
    ]:
        page.do(action, **answers)
        assert asked(page) == title
        assert (page.each("#dice", "inputmode"), page.texts("form li")) == ([keys], rows)
    assert page.problems == []


def test_a_die_that_may_not_be_needed_is_not_asked_for_yet(page):
    """The d8 is spared by one pair of faces, and no die shows 0."""
    for a, b in [(1, 1), (6, 6), (4, 4), (1, 6), (6, 1), (0, 0)]:
        page.do("follow", a=a, b=b)
        assert asked(page) == ("Roll 2d6" if a else "Roll 3 dice")
    page.type_dice("2 5 8")
    assert page.card("dice") == ["d6: 2", "d6: 5", "d8: 8"]


def test_no_more_than_a_dozen_rolls_are_asked_for_at_once(page):
    page.do("flurry", blows=15)
    assert asked(page) == "Roll 12d6"
    page.type_dice("1 " * 12)
    assert asked(page) == "Roll 3d6"
    page.type_dice("6 6 6")
    assert page.card("value") == ["30"]


def test_nobody_is_asked_for_a_sealed_die_or_for_what_follows_it_beforehand(page):
    page.do("plot")
    for title in ("Roll 1d6", "Roll 1d8"):
        assert asked(page) == title
        page.type_dice("3")
    assert page.card("dice") == ["d6: 3", "d8: 3"]


def test_fate_dice_and_cards_are_pressed(page):
    page.do("fate")
    for face in ("Plus", "Minus"):
        page.press_words(face)
    assert page.texts("form p")[-1] == "So far: Plus, Minus"
    page.press_words("Blank")
    assert page.card("dice") == ["dF: 1, -1, 0"]
    for card in ("Crow", "Comet", "Wolf"):
        page.do("portent")
        assert page.texts(".face") == ["Crow", "Comet", "Wolf"]
        page.press_words(card)
        assert page.card("value") == [card]


def test_typed_dice_outlast_a_reload(page):
    page.do("encounter-ford")
    page.do("charge")
    page.type_dice("5")
    page.set("#dice", "7")
    page.open()
    assert (page.value("#typed"), asked(page), page.value("#dice")) == (True, "Roll 1d8", "7")
    page.submit()
    assert page.value("#dice") == ""
    page.type_dice("2")
    assert page.card("dice") == ["d6: 5", "d8: 7", "d4: 2"]


def test_a_table_shows_a_total_only_of_several_dice(page):
    for table, faces, total, row in [("weather", "4", [], "Rain"), ("loot", "3 5", ["8"], "Gold")]:
        page.press(f"#roll-{table}")
        page.type_dice(faces)
        assert (page.card("value"), page.card("says")) == (total, [row])
        assert page.focused == f"roll-{table}"

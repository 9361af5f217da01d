"""The window that the GM drags to a television."""

import pytest


def test_it_shows_the_last_three_cards_with_the_newest_open(ambush):
    players = ambush.players()
    for _ in range(3):
        ambush.do("wait")
    assert players.each("[data-entry]", "data-entry") == ["4", "3", "2"]
    assert players.each("[open]", "data-entry") == ["4"]
    assert players.texts(".wx-name") == ["Reds", "Blues", "Company 9"]
    assert players.texts("button") == []


def test_cards_leave_out_figures_and_the_newest_says_how_the_unit_now_looks(ambush):
    players = ambush.players()
    ambush.hit("blues", 1)
    ambush.hit("company", 25)
    assert players.card("says") == ["Company 9 is hit. Company 9 holds on."]
    assert players.texts(".log li") == ["Company 9Battered"]


def test_a_battle_with_no_field_is_shown_as_its_figures(page):
    page.do("parley", envoys__1="reds")
    assert page.players().texts("[data-unit=reds] dt") == ["Nerve", "Left", "Cry"]


def test_it_keeps_calling_but_is_sent_the_battle_only_when_that_changes(ambush):
    players = ambush.players()
    players.run("window.timers[0]()")
    assert players.run("window.heard") == 1
    ambush.do("wait")
    assert players.run("window.heard") == 2


def test_an_old_bookmark_of_it_shows_no_secret(ambush):
    ambush.open("/screen.html#players")
    assert ambush.run("window.root.textContent") == "Press “Players' view” on the GM's screen."


@pytest.mark.parametrize(
    ("width", "lines", "least", "most"),
    [(1920, 36, 30, 30), (1920, 54, 19, 20), (800, 10, 16, 16), (800, 500, 14, 15)],
)
def test_its_letters_are_as_large_as_fits_and_never_too_small_to_read(
    page, width, lines, least, most
):
    players = page.players()
    height = "{ get: () => it[0] * parseFloat(window.root.style.fontSize) }"
    players.run(f"void Object.defineProperty(window.root, 'scrollHeight', {height})", lines)
    players.run("window.innerWidth = it[0]", width)
    players.send("resize")
    assert least <= players.run("parseFloat(window.root.style.fontSize)") <= most

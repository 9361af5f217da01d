"""Verification must notice a built file that has been changed."""

import re

import pytest

GAME = """
    charts:
      grounds:
        - {ground: open, cover: 0}
        - {ground: wood, cover: 2}
        - {ground: wall, cover: 3}
    dice:
      luck:
        columns: {hits: int}
        rows: [{label: blank, weight: 4}, {label: hit, weight: 2, hits: 1}]
    tables:
      weather:
        rows: [{label: Clear, weight: 3}, {label: Storm, weight: 2}]
    procedures:
      shoot:
        inputs:
          ground: grounds
          bonus: {type: int, min: -9, max: 9, default: 2}
        steps:
          hits: count(die >= 3 + ground.cover for die in 4d8)
          harm: 5 * hits + bonus
          guard: {is: d4 > 1, show: gm}
        outputs: [harm, guard]
      duel:
        steps: {ours: d6, theirs: d4, margin: ours - theirs, total: ours + 2 * theirs}
        outputs: [margin, total]
      omens:
        about: Look for 3 alike.
        steps:
          faces: roll(5, luck)
          kinds: length(sets(face.hits for face in faces))
    """


def changed(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.fixture
def game(rules):
    return rules(GAME)


def test_the_game_has_no_fault_as_it_is_built(game):
    assert game.faults() == []


def _blanked(stamp):
    """Nothing is decided by a stamp."""
    return "x" * len(stamp[0])


def test_every_changed_number_is_caught(game):
    missed = []
    for name in (name for name in game.files if re.match("roll20/(macros|tables)/", name)):
        text = game.files[name].decode()
        for number in re.finditer(r"[0-9]+", re.sub(r"(?<=Stamp=)[-\w]+", _blanked, text)):
            before, after = text[: number.start()], text[number.end() :]
            (game.folder / name).write_text(f"{before}{int(number[0]) + 1}{after}", "utf-8")
            if not game.faults(*re.findall(r"macros/(.*)\.txt", name)):
                missed.append(f"{before[-9:]}{number[0]}{after[:3]}")
        (game.folder / name).write_text(text, "utf-8")
    assert missed == [
        # A whole number stays whole with a 1 before it.
        "1]]+abs((0?{B",
        # A second member of 1 reaches 2 no more than one of 0 does.
        "{[[1d4]],0}>2",
    ]


def test_a_difference_has_its_inputs_and_both_values(built):
    army = built("horde-of-berserkers")
    changed(army.path("horde-of-berserkers-morale"), "d20<9", "d20<8")
    (fault,) = army.faults("horde-of-berserkers-morale")
    assert fault.startswith("roll20/macros/horde-of-berserkers-morale.txt: the odds of “Tests")
    assert all(word in fault for word in ("army=horde-of-berserkers", "tests=", "rules:", "built:"))


@pytest.mark.parametrize(
    ("macro", "old", "new"),
    [
        ("war5e-morale", "|Town Guard,", "|Town Guard,1"),
        ("war5e-threat", "Hero|ac", "Hero|hp"),
        ("war5e-threat", "}>31", "}>32"),
        ("war5e-strike", "@{selected|bar3}", "@{selected|bar2}"),
        ("war5e-strike", "XP earned=$[[", "XP earned=$[[1"),
        ("war5e-strike", " + $[[1]] (if", " (if"),
        ("war5e-strike", "− “Hit points lost”", "− “Damage dealt”"),
        ("war5e-strike", "Errors=", "Faults="),
        ("war5e-clash", "Second army|bar1", "Second army|bar2"),
        ("war5e-clash", "Winner = First", "Winner = Second"),
        ("war5e-clash-plain", "is more than", "is at least"),
    ],
)
def test_a_fault_in_a_shared_macro_is_caught(armies, macro, old, new):
    path = armies.path(macro)
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    faults = armies.faults(macro)
    path.write_text(text, "utf-8")
    assert faults


@pytest.mark.parametrize(
    ("macro", "prompt", "says"),
    [
        ("war5e-morale_test", "Army", "town-guard-morale_test.txt"),
        ("war5e-clash", "Second army", "does not offer Town Guard"),
    ],
)
def test_a_unit_that_is_dropped_from_a_dropdown_is_a_fault(armies, macro, prompt, says):
    path = armies.path(macro)
    text = path.read_text("utf-8")
    path.write_text(re.sub(rf"({prompt}\|[^}}]*?)\|Town Guard,[^|}}]*", r"\1", text), "utf-8")
    faults = armies.faults(macro)
    path.write_text(text, "utf-8")
    assert any(says in fault for fault in faults)


def test_a_result_that_the_macro_cannot_give_comes_with_its_dice(game):
    changed(game.path("game-shoot"), "5*", "500+5*")
    assert "dice:" in game.faults()[0]


def test_two_rows_cannot_each_roll_a_die_that_the_rules_share(game):
    stamp = game.text("game-duel").partition("{{Stamp=")[2]
    game.path("game-duel").write_text(
        "&{template:default} {{name=Duel}} {{Margin=[[1d6-1d4]]}} {{Total=[[1d6+2*1d4]]}} {{Stamp="
        + stamp
    )
    assert "together" in game.faults()[0]


@pytest.mark.parametrize("macro", ["game-shoot", "game-duel", "game-duel-plain"])
@pytest.mark.parametrize("content", [None, b"", b"\xff\x00", b"[[ ?{"])
def test_a_missing_or_ruined_macro_is_a_fault(game, macro, content):
    game.path(macro).unlink()
    if content is not None:
        game.path(macro).write_bytes(content)
    assert any(fault.startswith(f"roll20/macros/{macro}.txt") for fault in game.faults(macro))


def test_a_secret_in_public_is_a_fault(game):
    changed(game.path("game-shoot"), "/w gm ", "")
    assert any("players would see" in fault for fault in game.faults())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("4d8", "5d8"),
        ("--Storm --2", "--Storm --3"),
        ("data-weight>2", "data-weight>3"),
        ('data-macro="game-duel-plain"', ""),
        ("data-form>by hand", "data-form>automatic"),
    ],
)
def test_the_page_is_checked_too(game, old, new):
    changed(game.folder / "roll20/index.html", old, new)
    faults = game.faults()
    assert faults
    assert all(fault.startswith("roll20/index.html") for fault in faults)


def test_a_change_that_keeps_the_odds_is_no_fault(game):
    changed(game.path("game-shoot"), "5*", " (2 + 3) * ")
    changed(game.path("game-shoot"), "\n", "\r\n\n")
    assert game.faults() == []

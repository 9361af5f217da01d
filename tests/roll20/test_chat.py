"""The chat interpreter: the odds that it finds, and the traps that it refuses."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from warcodex.verify.roll20.chat import Macro
from warcodex.verify.roll20.distributions import dice_term
from warcodex.verify.roll20.inline_rolls import ChatError
from warcodex.verify.roll20.reading import Reading


def odds(formula, **answers):
    macro = Macro(f"&{{template:default}} {{{{Row=[[{formula}]]}}}}")
    return macro.fields["Row"][0].roll.chances(answers).fractions()


@pytest.mark.parametrize(
    ("modifier", "read"),
    [
        ("", lambda faces, n: sum(faces)),
        ("kh", lambda faces, n: sum(sorted(faces, reverse=True)[:n])),
        ("kl", lambda faces, n: sum(sorted(faces)[:n])),
        (">", lambda faces, n: sum(face >= n for face in faces)),
        ("<", lambda faces, n: sum(face <= n for face in faces)),
        ("=", lambda faces, n: faces.count(n)),
    ],
)
def test_dice_agree_with_every_roll(modifier, read):
    for count, sides, n in product(range(5), (1, 4), range(6)):
        rolls = Counter(read(faces, n) for faces in product(range(1, sides + 1), repeat=count))
        expected = {value: Fraction(ways, sides**count) for value, ways in rolls.items()}
        assert dice_term(count, sides, modifier, n).fractions() == expected


def test_arithmetic_is_that_of_roll20():
    assert odds("2*7%4+(0-7)%2+floor((0-7)/2)+2**3") == {2 - 1 - 4 + 8: 1}
    assert odds(" [[1d2]]d2>2") == {0: Fraction(3, 8), 1: Fraction(1, 2), 2: Fraction(1, 8)}


@pytest.mark.parametrize(
    "formula",
    [
        "4 d8", "5--3", "5++3", "-1d6", "floor (3/2)", "1d20>=4", "{2d6}>7", "{1d20,10}kh1",
        "{ {1,2}kh1,3}kl1", "5-[[0-3]] ", "5-[[1d4-2]] ", " [[0-1]]d6", "1000d6", "1d0", "1/0",
        "1d6 fire", "1+$[[0]] ", "@{target|ac}", "?{A|1,?{B}|2}", "1+#other ", "(1", "[[1",
    ],
)  # fmt: skip
def test_a_trap_is_refused(formula):
    with pytest.raises(ChatError):
        odds(formula)


def test_rolls_are_numbered_a_level_at_a_time_across_the_line():
    # The innermost are 2, 10 and 20. Then come 3 and 14, and last 30.
    rows = "{{name=Card}} {{Own=[[20]]}} {{A=$[[1]]}} {{B=$[[3]]}} {{C=$[[4]]}} {{D=$[[5]]}}"
    macro = Macro("&{template:default} [[10*[[ [[2]]+1]] ]] [[ [[10]]+4]] " + rows)
    assert Reading(macro, "ABCD").play({}).fractions() == {(10, 3, 14, 30): 1}


def test_a_typed_sign_after_a_sign_is_refused():
    assert odds("5+?{Bonus}", Bonus="10") == {15: 1}
    with pytest.raises(ChatError, match="sign"):
        odds("5+?{Bonus}", Bonus="+10")


@pytest.mark.parametrize(
    "text",
    [
        "Damage: [[1d6]]",
        "&{template:default} {{A=1}} {{A=2}}",
        "&{template:default} {{A=&#125;}}",
        "&{template:default} {{A=**bold**}}",
        "&{template:default} {{A=[[1]]}} left over",
        "! ?{A|x,1|y,2} ?{A|x,3|y,4}",
        "/roll 2d6s[A] left over",
        "! ?{A|x,1[)x|y,2[)y}\n&{template:default} {{B=[[?{A}+1]]}}",
        "! ?{A|x,1[)y|y,2[)y}",
        "&{template:default} {{A=[[1d6]]}} {{B=“A” ÷ 2}}",
    ],
)
def test_a_malformed_line_is_refused(text):
    with pytest.raises(ChatError):
        Macro(text)

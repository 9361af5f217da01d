"""A macro that tries each thing which the other macros rely on and Roll20 does not document."""

from warcodex.targets.roll20 import syntax

_PLUS, _MINUS, _BLANK = "Leave this as +10", "Leave this as -2", "Leave this empty"
_PICK = "Leave this as Blue"
_TRIALS = (
    ("No dice, counted", "[[0d6>4]]", 0),
    ("No dice, highest kept", "[[0d20kh1]]", 0),
    ("A target of 0", "[[1d20<0]]", 0),
    ("Typed signs", f"[[(0?{{{_PLUS}}})+(0?{{{_MINUS}}})]]", 8),
    ("An empty answer", f"[[5+(0?{{{_BLANK}}})+0**abs((1?{{{_BLANK}}}0)-10)]]", 6),
    ("A leading zero", "[[{(010),(-3)}kh1]]", 10),
    ("A negative inner roll", "[[5-([[0-3]])]]", 8),
    ("Worked-out dice", "[[ [[1+2]]d1>[[0+1]] ]]", 3),
    ("Rolled again, once", "[[3d1ro<1kh2]]", 2),
    ("A long number", "[[(floor(900000000000007/(10**(0)))%10)]]", 7),
    ("Packed figures", f"[[{{(floor((?{{{_PICK}}}]*0)/10)%7)+((0*?{{{_PICK}}}])%10),0}}kh1]]", 6),
    ("An empty bar 3", "[[5+(0@{selected|bar3})]]", 5),
    ("An error", "[[ [[1]]d1cs2cf1]]", "1, in red"),
    ("A tooltip", "[[ [[3+4]] ]]", "7, and should show no sum when you point at it"),
)
# Two nests of unlike depths, one with dice, and a row's own roll after them. Any other way of
# numbering rolls gives other totals.
_NESTS = ("[[ [[1]]+[[ [[2]]+1]] ]]", "[[ [[10d1]]+4]]")
_SHOWN_AGAIN = (("First", "$[[0]]", 1), ("Second", "$[[5]]", 14), ("Third", "$[[6]]", 4))


def self_test(attributes: list[tuple[str, str]]) -> str:
    """`attributes` are those that macros read from a sheet, each after its token's name."""
    options = [syntax.named_option("Blue", "12+345"), syntax.named_option("Red", "0+0")]
    asked = f"?{{{_PLUS}|+10}} ?{{{_MINUS}|-2}} ?{{{_BLANK}}} {syntax.query(_PICK, options)}"
    rows = [(what, f"{roll} should be {total}") for what, roll, total in _TRIALS]
    rows.append(("This should say Blue, and no more", f"[ ](?{{{_PICK}}}"))
    inner = (*_SHOWN_AGAIN, ("Fourth", "[[20]]", 20))
    again = [(what, f"{roll} should be {total}") for what, roll, total in inner]
    last = [
        ("name", "Warcodex self-test, for the GM alone"),
        ("Wide marks", f"{syntax.plain('[[1d6]] {{x}} #x *x*')} should be plain text"),
        ("Dice", "The roll above should show two dice, the lower first, and no error."),
    ]
    read = "; ".join(
        f"This should be the {name} on the sheet: @{{target|{token}|{name}}}"
        for token, name in attributes
    )
    sheet = [("name", "Warcodex self-test: character sheet"), ("Used", f"{read}.")]
    return "\n".join(
        [
            f"! {asked}",
            syntax.template([("name", "Warcodex self-test"), *rows]),
            syntax.template([("name", "Warcodex self-test: inner rolls"), *again], _NESTS),
            *([syntax.template(sheet)] if attributes else []),
            "/roll 0d6s[No dice] + 2d6s[Two dice]",
            f"/w gm {syntax.template(last)}",
            # Without the Mod, nobody sees this line.
            "!warcodex test",
        ]
    )

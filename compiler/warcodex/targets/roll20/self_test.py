"""A macro that tries each thing which the other macros rely on and Roll20 does not document."""

from warcodex.targets.roll20 import syntax

_PLUS, _MINUS, _BLANK = "Leave this as +10", "Leave this as -2", "Leave this empty"
_TRIALS = (
    ("No dice, counted", "[[0d6>4]]", 0),
    ("No dice, highest kept", "[[0d20kh1]]", 0),
    ("A target of 0", "[[1d20<0]]", 0),
    ("Typed signs", f"[[(0?{{{_PLUS}}})+(0?{{{_MINUS}}})]]", 8),
    ("An empty answer", f"[[5+(0?{{{_BLANK}}})]]", 5),
    ("A leading zero", "[[{(010),(-3)}kh1]]", 10),
    ("A negative inner roll", "[[5-([[0-3]])]]", 8),
    ("Worked-out dice", "[[ [[1+2]]d1>[[0+1]] ]]", 3),
    ("Rolled again, once", "[[3d1ro<1kh2]]", 2),
    ("A long number", "[[(floor(900000000000007/(10**(0)))%10)]]", 7),
    ("Packed figures", "[[(floor((12+345*0)/10)%7)+((0*12+345)%10)]]", 6),
    ("An empty bar 3", "[[5+(0@{selected|bar3})]]", 5),
)
# Its rolls stand at several depths, so that any other way of numbering them shows.
_NEST = "[[([[([[1]])+([[([[2]])+1]])]])+([[10]])]]"
_SHOWN_AGAIN = (("First", 0, 1), ("Middle", 3, 4), ("Whole", 5, 14))


def self_test() -> str:
    asked = f"?{{{_PLUS}|+10}} ?{{{_MINUS}|-2}} ?{{{_BLANK}}}"
    rows = [(what, f"{roll} should be {total}") for what, roll, total in _TRIALS]
    again = [(what, f"$[[{place}]] should be {total}") for what, place, total in _SHOWN_AGAIN]
    last = [
        ("name", "Warcodex self-test, for the GM alone"),
        ("Wide marks", f"{syntax.plain('[[1d6]] {{x}} #x *x*')} should be plain text"),
        ("Dice", "The roll above should show two dice, the lower first, and no error."),
    ]
    return "\n".join(
        [
            f"! {asked}",
            syntax.template([("name", "Warcodex self-test"), *rows]),
            syntax.template([("name", "Warcodex self-test: inner rolls"), *again], _NEST),
            "/roll 0d6s[No dice] + 2d6s[Two dice]",
            f"/w gm {syntax.template(last)}",
            # Without the Mod, nobody sees this line.
            "!warcodex test",
        ]
    )

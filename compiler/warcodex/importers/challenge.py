"""What a challenge rating gives."""

import re
from fractions import Fraction

_XP = {
    Fraction(0): 10,
    Fraction(1, 8): 25,
    Fraction(1, 4): 50,
    Fraction(1, 2): 100,
} | {
    Fraction(rating): xp
    for first, row in {
        1: (200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900),
        11: (7200, 8400, 10000, 11500, 13000, 15000, 18000, 20000, 22000, 25000),
        21: (33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000),
    }.items()
    for rating, xp in enumerate(row, first)
}
_SPELLINGS = str.maketrans({"⅛": "1/8", "¼": "1/4", "½": "1/2", "⁄": "/", ",": "."})


def rating_in(text: str) -> Fraction | None:
    text = re.sub(" ?/ ?", "/", text.strip().translate(_SPELLINGS))
    if not re.fullmatch(r"1/[248]|\d{1,2}|\d{0,2}\.\d{1,6}", text):
        return None
    return rating if (rating := Fraction(text)) in _XP else None


def xp_for(rating: Fraction) -> int:
    return _XP[rating]


def proficiency_for(rating: Fraction) -> int:
    return 2 + max(0, (rating - 1) // 4)


def usual_damage(rating: Fraction) -> int:
    """Roughly what a creature of this rating deals in a round, to tell a figure that is far off."""
    return int(4 + 7 * rating)

"""Finds the n for each `$[[n]]`, by which a card shows an inner roll again.

Roll20 goes over a line in passes. Each pass numbers, from the left, the rolls that have no other
left inside them. So a roll's number depends on the whole line, and is filled in last.
"""

import re

_BRACKET = re.compile(r"(\[\[)|\]\](?:\x03([0-9]+)\x03)?")
_MARK = re.compile("\x03[0-9]+\x03")
_SHOWN_AGAIN = re.compile("\x04([0-9]+)\x04")


def mark(roll: object) -> str:
    """Goes straight after the end of a roll that may be shown again."""
    return f"\x03{id(roll)}\x03"


def shown_again(roll: object) -> str:
    return f"\x04{id(roll)}\x04"


def numbered(line: str) -> str:
    """The finished line, with no marks left in it."""
    # For each roll that is open, the pass that it must wait for.
    waiting, closed = [0], []
    for bracket in _BRACKET.finditer(line):
        if bracket[1]:
            waiting.append(0)
        else:
            closed.append((own := waiting.pop(), bracket[2]))
            waiting[-1] = max(waiting[-1], own + 1)
    numbers = {key: n for n, (_, key) in enumerate(sorted(closed, key=lambda it: it[0]))}
    return _SHOWN_AGAIN.sub(lambda it: f"$[[{numbers[it[1]]}]]", _MARK.sub("", line))

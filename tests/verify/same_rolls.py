"""Proves that a mutant of a chat macro changes nothing, where a sample of cases could not.

It compares ever larger parts of the two formulas around the change, on every answer that can be
picked or is in range. A part that reads a bar is out of its reach.
"""

import re
from contextlib import suppress
from itertools import product
from math import prod

from warcodex.verify.roll20.chat import Macro
from warcodex.verify.roll20.distributions import TooMany
from warcodex.verify.roll20.inline_rolls import ChatError

_MOST_ANSWERS = 20_000
# A query is passed over, with the `]` that closes a name in its answer.
_BRACKET = re.compile(
    r"[?@]\{[^}]*\}(?:\](?=[)*]))?|(?P<open>\[\[|(?:floor|ceil|abs)?\()|(?P<close>\]\]|\))"
)


def is_same(text, start, end, replacement, ranges):
    """Whether the macro gives the same with the replacement for the text from `start` to `end`.

    `ranges` has the numbers that the rules allow in each attribute of a sheet, by its call.
    """
    asking = text.partition("\n")[0] if text.startswith("! ") else ""
    in_errors = text[:start].rpartition("{{")[2].startswith("Errors=")
    with suppress(ChatError, TooMany):
        for first, last in _parts_around(text, start):
            parts = text[first:last], text[first:start] + replacement + text[end:last]
            rows = "{{A=[[ %s ]]}} {{B=[[ %s ]]}}" % parts  # noqa: UP031
            macro = Macro(f"{asking}\n&{{template:default}} {rows}")
            a, b = (macro.fields[key][0].roll for key in "AB")
            answers = {it.prompt: _answers(it, ranges, in_errors) for it in macro.queries}
            lists = {prompt: answers[prompt] for prompt in (*a.prompts, *b.prompts)}
            if not 0 < prod(map(len, lists.values())) <= _MOST_ANSWERS:
                break
            every = (dict(zip(lists, it, strict=True)) for it in product(*lists.values()))
            if all(a.chances(it).fractions() == b.chances(it).fractions() for it in every):
                return True
    return False


def _answers(query, ranges, in_errors):
    """Only the row “Errors” shows anything of a number that is out of range."""
    allowed = () if in_errors else query.allowed or ranges.get(query.prompt, ())
    return set(query.options.values() or map(str, allowed))


def _parts_around(text, place):
    """Where each pair of brackets around a place in a line starts and ends, the nearest first."""
    opened = []
    for bracket in _BRACKET.finditer(text, text.rfind("\n", 0, place) + 1):
        if bracket["open"]:
            opened.append(bracket.start())
        elif bracket["close"] and opened and (first := opened.pop()) <= place < bracket.end():
            yield first, bracket.end()

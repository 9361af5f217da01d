"""Shows several results of one roll: each is worked out from the one inside it.

`$[[n]]` shows an inner roll again. Roll20 does not document it, so such a macro has a plainer twin.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from warcodex.targets.roll20 import syntax
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.questions import question
from warcodex.targets.roll20.results import Result
from warcodex.targets.roll20.rewrite import substitute
from warcodex.targets.roll20.terms import NotExpressible, Term

_INNER = "\x03"
_END_OF_ROW = "\x04"


@dataclass(frozen=True)
class Nest:
    roll: str
    # The number in `$[[n]]` of each row, by its key, from the innermost.
    places: dict[str, int]


def nested(results: Iterable[Result]) -> Nest:
    rows = sorted(results, key=lambda result: result.term.size)
    if any(row.term.reuses_dice for row in rows):
        raise NotExpressible
    text = syntax.inline(rows[0].term)
    for count in range(1, len(rows)):
        inner = rows[count - 1].term
        total = question(_INNER, inner.low, inner.high, source=1)
        outer = _in_terms_of(rows[count].term, inner, total.answer)
        parts = syntax.inline(outer).split(f"0{syntax.answer_to(total)}")
        if len(parts) != 2 or any(t.share_dice(outer, row.term) for row in rows[:count]):
            raise NotExpressible
        text = (text + _END_OF_ROW).join(parts)
    # Rolls are numbered as they close.
    before = (text[: end.start()] for end in re.finditer(_END_OF_ROW, text + _END_OF_ROW))
    places = {row.key: it.count("]]") - 1 for row, it in zip(rows, before, strict=True)}
    return Nest(text.replace(_END_OF_ROW, ""), places)


def _in_terms_of(term: Term, inner: Term, total: Term) -> Term:
    """`term`, reading the `total` of `inner` in place of its dice. A sum is taken apart again."""
    rolled = [(times, part) for times, part in t.addends(inner)[0] if part.rolls]
    times, part = rolled[0]
    if len(rolled) == 1 and abs(times) == 1:
        return substitute(term, part, (total - (inner - part * times)) * times)
    return substitute(term, inner, total)

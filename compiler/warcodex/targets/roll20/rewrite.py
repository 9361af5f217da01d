"""Rewrites terms: puts one in place of another, and makes one read each of its dice once."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.figures import Figure, columns_in
from warcodex.targets.roll20.terms import NotExpressible, Term

_MOST_VALUES = 100
_MOST_TRIES = 6
_BINARY: dict[str, Callable[[Term, Term], Term]] = {
    "product": Term.__mul__,
    "quotient": t.quotient,
    "remainder": t.remainder,
    "max": t.maximum,
    "min": t.minimum,
}


def substitute(term: Term, old: Term, new: Term) -> Term:
    """`old` is random, so the parts of `term` that lack any of its dice are passed over."""
    done = {old: new}

    def visit(inner: Term) -> Term:
        if old.rolls <= inner.rolls and inner not in done:
            done[inner] = _with_parts(inner, [visit(part) for part in inner.parts])
        return done.get(inner, inner)

    return visit(term)


def replaced(term: Term, new_for: Mapping[Term, Term]) -> Term:
    done = dict(new_for)

    def visit(inner: Term) -> Term:
        if inner not in done:
            parts = [visit(part) for part in inner.parts]
            done[inner] = inner if tuple(parts) == inner.parts else _with_parts(inner, parts)
        return done[inner]

    return visit(term) if done else term


def rolled_only_if(test: Term, term: Term) -> Term:
    """Both sides of a choice are rolled, so the side not taken must not roll a die for each of a
    big unit's members."""
    for pool in [it for it in t.walk(term) if it.op == "dice" and not test.rolls]:
        count, *rest = pool.parts
        is_figure = all(isinstance(it.data, Figure) for it in t.walk(count) if it.op == "answer")
        if is_figure and not count.is_known and not count.rolls:
            term = substitute(term, pool, t.dice(pool.data, test * count, *rest))
    return term


@lru_cache(maxsize=2_000)
def folded(term: Term) -> Term:
    """What depends on one dropdown alone is worked out here, and packed into its answers."""
    return replaced(term, columns_in(term))


def without_reuse(term: Term) -> Term:
    """An equal term that reads each die once, if one is found. If not, it is left as it is."""
    done: dict[Term, Term] = {}

    def visit(inner: Term) -> Term:
        if inner.reuses_dice and inner not in done:
            rebuilt = _with_parts(inner, [visit(part) for part in inner.parts])
            done[inner] = _by_cases(rebuilt) if rebuilt.reuses_dice else rebuilt
        return done.get(inner, inner)

    try:
        return visit(term)
    except NotExpressible:
        return term


def _by_cases(term: Term) -> Term:
    """Work the term out for each value of one random part, and let that part pick the result."""
    keys = [
        key
        for key in t.walk(term)
        if key.rolls and not key.reuses_dice and key.high - key.low < _MOST_VALUES
        if key.high - key.low == 1 or key.rolls == term.rolls
    ]
    for key in keys[:_MOST_TRIES]:
        cases = []
        for value in range(key.low, key.high + 1):
            cases.append((value, case := substitute(term, key, t.number(value))))
            if t.share_dice(case, key):
                break
        else:
            if not (result := t.piecewise(key, tuple(cases))).reuses_dice:
                return result
    raise NotExpressible


def _with_parts(term: Term, parts: list[Term]) -> Term:
    match term.op:
        case "inner":
            return term
        case "sum":
            return t.linear(zip(term.data[0], parts, strict=True), term.data[1])
        case "abs":
            return t.absolute(*parts)
        case "at_least":
            return t.at_least(parts[0], term.data)
        case "choice":
            return t.choice(*parts)
        case "digit":
            return t.digit(parts[0], term.data)
        case "power":
            return t.power(term.data, *parts)
        case "dice":
            return t.dice(term.data, *parts)
    return _BINARY[term.op](*parts)

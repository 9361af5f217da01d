"""Puts a row in words, as a short sum of other rows, where Roll20 cannot work it out."""

from functools import lru_cache

from warcodex.targets.roll20 import syntax
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.results import Reference, references_in
from warcodex.targets.roll20.terms import ONE, ZERO, NotExpressible, Term

# Nobody would do a longer one at the table.
_MOST_OPERATIONS = 6


@lru_cache(maxsize=1_000)
def operations(term: Term) -> int:
    """How many the reader is left to do."""
    if not term.parts or not references_in(term):
        return 0
    return 1 + sum(map(operations, term.parts))


def in_words(term: Term, is_truth: bool) -> str:
    if operations(term) > _MOST_OPERATIONS:
        raise NotExpressible
    return f"yes if {comparison(term)}" if is_truth else _words(term)


def comparison(truth: Term) -> str:
    is_denied = truth.op != "at_least"
    test = ONE - truth if is_denied else truth
    if test.op != "at_least":
        raise NotExpressible
    margin, least = test.parts[0], test.data
    if margin.op == "abs" and least == 1:
        margin, least, relation = margin.parts[0], 0, "is" if is_denied else "is not"
    elif least == 1:
        least, relation = 0, "is at most" if is_denied else "is more than"
    else:
        relation = "is less than" if is_denied else "is at least"
    added = t.linear(it for it in t.addends(margin)[0] if it[0] > 0 and references_in(it[1]))
    if added is ZERO:
        added = t.linear(it for it in t.addends(margin)[0] if it[0] > 0)
    return f"{_words(added)} {relation} {_words(added - margin + least)}"


def _words(term: Term) -> str:
    if term.is_known:
        return str(term.low) if term.low >= 0 else f"0 − {-term.low}"
    if not references_in(term):
        return syntax.inline(term)
    if isinstance(term.data, Reference):
        return f"“{term.data.key}”"
    parts = sorted(term.parts, key=lambda part: not references_in(part))
    match term.op:
        case "sum":
            return _sum(term)
        case "product":
            return " × ".join(map(_operand, parts))
        case "quotient":
            return f"{_operand(term.parts[0])} ÷ {_operand(term.parts[1])}, rounded down"
        case "min" | "max":
            bound = "at most" if term.op == "min" else "at least"
            return f"{_operand(parts[0])}, {bound} {_operand(parts[1])}"
    raise NotExpressible


def _sum(term: Term) -> str:
    read = [(times, part) for times, part in t.addends(term)[0] if references_in(part)]
    rest = term - t.linear(read)
    signed = [(n > 0, f"{abs(n)} × " * (abs(n) > 1) + _operand(part)) for n, part in read]
    if rest is not ZERO:
        multiples, constant = t.addends(rest)
        is_added = constant > 0 or any(times > 0 for times, _ in multiples)
        signed.insert(0, (is_added, _words(rest if is_added else -rest)))
    signed.sort(key=lambda addend: not addend[0])
    text = "".join(f" {'+' if is_added else '−'} {addend}" for is_added, addend in signed)
    return text[3:] if signed[0][0] else f"0{text}"


def _operand(term: Term) -> str:
    is_one_thing = term.low >= 0 if term.is_known else not operations(term)
    return _words(term) if is_one_thing else f"({_words(term)})"

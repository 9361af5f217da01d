"""Writes terms and text in Roll20's chat syntax. docs/maintainers/roll20.md lists its traps."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.figures import Figure
from warcodex.targets.roll20.terms import ONE, Term

if TYPE_CHECKING:
    from warcodex.targets.roll20.questions import Question

# Roll20 stops at 99 levels of inline rolls, and a term can take two.
MOST_DEPTH = 45
# Roll20 decodes HTML entities whenever a macro is reopened, so wide look-alikes stand in instead.
_LOOK_ALIKES = {ord(mark): ord(mark) + 0xFEE0 for mark in "{}[]|#*`&<>=%"}
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f]+")


@lru_cache(maxsize=2_000)
def plain(text: str) -> str:
    """Text on one line, with nothing in it that chat would act on."""
    return _UNPRINTABLE.sub(" ", text).strip().translate(_LOOK_ALIKES)


def query(prompt: str, options: Iterable[str]) -> str:
    """The first use of a query. One option is a default, and a dropdown opens on its first."""
    return f"?{{{'|'.join([prompt, *options])}}}"


def named_option(label: str, code: str) -> str:
    """An option that can stand both in a roll and in text, though a query has only one value.

    In a roll, a `]` after it makes its name a label. In text, `[ ](` before it makes its code the
    address of an empty link.
    """
    label = label.replace(",", "，")
    return f"{label},{code}[){label}"


def answer_to(asked: "Question") -> str:
    """Any use of a query but the first, or the call of a token, as text that the card shows."""
    if asked.call:
        return f"@{{{asked.call}}}"
    return "[ ](" * asked.is_named + f"?{{{asked.wording}}}"


def placeholder(thing: object) -> str:
    """Stands for what is written later: an answer, or an inner roll."""
    return f"\x01{id(thing)}\x02"


def template(rows: Iterable[tuple[str, str]], hidden: Iterable[str] = ()) -> str:
    """The `hidden` rolls stand outside every field, where they are rolled but not shown."""
    fields = (f"{{{{{key}={text}}}}}" for key, text in rows)
    return " ".join(["&{template:default}", *hidden, *fields])


def inline(term: Term) -> str:
    text = _formula(term, bare=True)
    is_one_roll = term.op in ("max", "min", "at_least", "dice") and term.low >= 0
    return text if is_one_roll and not _is_bare_dice(term) else bracketed(text)


def factor(term: Term) -> str:
    return _factor(term, bare=False)


def dice_notation(count: Term, sides: Term) -> str:
    return f"{_whole(count)}d{_whole(sides)}"


def bracketed(text: str) -> str:
    """Three brackets in a row can be misread, and a placeholder may turn out to be a roll."""
    before, after = " " * text.startswith(("[", "\x01")), " " * text.endswith(("]", "\x02"))
    return f"[[{before}{text}{after}]]"


def _whole(term: Term) -> str:
    """A dice term takes only plain numbers, which an inline roll has become by then."""
    if term.is_known or (term.op == "answer" and bool(getattr(term.data, "options", None))):
        return _formula(term, bare=False)
    return inline(term)


def _is_bare_dice(term: Term) -> bool:
    """Counted successes do not mix with sums, so only totals can stand in a longer formula."""
    return term.op == "dice" and term.data.modifier in ("", "kh", "kl")


@lru_cache(maxsize=5_000)
def _formula(term: Term, bare: bool) -> str:
    """If `bare`, dice may stand as they are, and so show in the roll's tooltip."""
    parts = term.parts
    match term.op:
        case "number":
            return str(term.low) if term.low >= 0 else f"0{term.low}"
        case "answer" if isinstance(term.data, Figure):
            return term.data.placeholder
        case "answer":
            # After a 0, a typed 3, +3 and -3 are all well formed.
            asked = placeholder(term.data)
            return asked if term.data.options and term.low >= 0 else f"(0{asked})"
        case "inner":
            return placeholder(term.data) if term.low >= 0 else f"({placeholder(term.data)})"
        case "power":
            return f"({term.data}**({_formula(parts[0], False)}))"
        case "sum":
            return _sum(term, bare)
        case "product":
            return "*".join(_factor(part, bare) for part in parts)
        case "quotient":
            return f"floor({_factor(parts[0], bare)}/{_atom(parts[1], bare)})"
        case "remainder":
            return f"({_atom(parts[0], bare)}%{_atom(parts[1], bare)})"
        case "abs":
            return f"abs({_formula(parts[0], bare)})"
        case "max" | "min":
            group = _group(parts, "kh1" if term.op == "max" else "kl1")
            return group if term.low >= 0 else f"({group})"
        case "at_least":
            # The 0 is a second member that can never pass: a group of one tests each die.
            shift = max(0, 1 - term.data)
            return _group((parts[0] + shift, t.ZERO), f">{term.data + shift}")
        case "choice":
            return _choice(term, bare)
        case "digit":
            width = len(str(max(term.data)))
            digits = int("".join(f"{digit:0{width}}" for digit in reversed(term.data)))
            return f"(floor({digits}/({10**width}**({_formula(parts[0], False)})))%{10**width})"
        case "dice":
            text = dice_notation(parts[0], parts[1]) + term.data.each
            text += f"{term.data.modifier}{_whole(parts[2])}" if term.data.modifier else ""
            return text if bare and _is_bare_dice(term) else bracketed(text)


def _group(members: Iterable[Term], modifier: str) -> str:
    """A group cannot mix dice with numbers, so its dice are rolled first."""
    return f"[[{{{','.join(_formula(member, bare=False) for member in members)}}}{modifier}]]"


def _sum(term: Term, bare: bool) -> str:
    multiples, constant = t.addends(term)
    signed = []
    for times, part in multiples:
        text = _factor(part, bare)
        if bare and _is_fate_total(part):
            text, constant = f"{part.low}dF", constant + 2 * times * part.low
        signed.append((times > 0, f"{abs(times)}*" * (abs(times) > 1) + text))
    if constant:
        signed.append((constant > 0, str(abs(constant))))
    signed.sort(key=lambda addend: not addend[0])
    text = "".join(f"{'+' if is_added else '-'}{addend}" for is_added, addend in signed)
    return text[1:] if signed[0][0] else f"0{text}"


def _is_fate_total(term: Term) -> bool:
    is_total = term.op == "dice" and not term.data.modifier
    return is_total and term.data.is_fate and term.parts[0].is_known


def _choice(term: Term, bare: bool) -> str:
    test, then, otherwise = term.parts
    forms = []
    if not test.rolls:
        forms.append([(test, then), (ONE - test, otherwise)])
    if not otherwise.rolls:
        forms.append([(ONE, otherwise), (test, then - otherwise)])
    if not then.rolls:
        forms.append([(ONE, then), (ONE - test, otherwise - then)])
    shortest = min(forms, key=lambda form: sum(flag.size + value.size for flag, value in form))
    return "+".join(
        ("" if flag is ONE else f"{_factor(flag, bare)}*") + _factor(value, bare)
        for flag, value in shortest
    )


def _factor(term: Term, bare: bool) -> str:
    text = _formula(term, bare)
    return f"({text})" if term.op in ("sum", "choice") or text.startswith("0-") else text


def _atom(term: Term, bare: bool) -> str:
    return f"({_formula(term, bare)})" if term.op == "product" else _factor(term, bare)

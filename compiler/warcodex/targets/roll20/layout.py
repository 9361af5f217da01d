"""Finds how each row of a macro can be shown, given that a roll can feed only one other.

A row is a roll of its own; or a roll around those of the rows that it reads, which `$[[n]]` then
shows again; or else a sum in words. Where the rules compare two rows, every branch can be rolled,
and the card says which case is which.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from warcodex.targets.roll20 import sums, syntax
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.questions import NO_YES
from warcodex.targets.roll20.results import Result, printable, reads_secret, references_in
from warcodex.targets.roll20.rewrite import replaced
from warcodex.targets.roll20.terms import ZERO, NotExpressible, Term
from warcodex.targets.roll20.values import UNKNOWN, attempt

# The number of a case, from 1. Rows that are the same in all have 0.
CaseNumber: TypeAlias = int


@dataclass(eq=False)
class InlineRoll:
    """The roll that a row shows. Its term may have others inside it."""

    term: Term
    # What it comes to if the macro refuses.
    if_refused: Term
    is_whispered: bool
    # Whether anything in it is a secret.
    is_secret: bool

    @property
    def total(self) -> Term:
        return t.inner(self, self.term.low, self.term.high)

    @property
    def inside(self) -> list["InlineRoll"]:
        return [it.data for it in t.walk(self.term) if it.op == "inner"]


@dataclass(frozen=True)
class Cell:
    """A result as one card shows it: as a `roll`, as `words`, or with neither as a constant."""

    result: Result
    case: CaseNumber
    term: Term
    is_whispered: bool
    roll: InlineRoll | None = None
    words: str = ""


@dataclass(frozen=True)
class Case:
    """`truths` has the value that each comparison takes in it."""

    condition: Term
    truths: dict[Term, Term]


def cases_of(results: Iterable[Result]) -> list[Case]:
    """More, less and equal, for the first two rows that anything compares."""
    tests = [it for it in t.walk(*(result.term for result in results)) if it.op == "at_least"]
    for test in tests:
        margin = test.parts[0].parts[0] if test.parts[0].op == "abs" else test.parts[0]
        pair = references_in(margin)
        if len(pair) == 2 and (margin is pair[0] - pair[1] or margin is pair[1] - pair[0]):
            break
    else:
        return []

    def signs(value: int) -> dict[Term, int]:
        same = pair[0] - pair[1], t.linear([(-1, pair[1]), (1, pair[0])])
        opposite = pair[1] - pair[0], t.linear([(-1, pair[0]), (1, pair[1])])
        known = dict.fromkeys(same, value) | dict.fromkeys(opposite, -value)
        return known | {t.absolute(it): abs(value) for it in known}

    conditions = (
        t.at_least(pair[0], pair[1] + 1),
        t.at_least(pair[1], pair[0] + 1),
        t.equal(*pair),
    )
    if any(condition.is_known for condition in conditions):
        return []
    return [
        Case(
            condition,
            {
                it: t.number(known[it.parts[0]] >= it.data)
                for it in tests
                if it.parts[0] in known and it.data in (0, 1)
            },
        )
        for condition, known in zip(conditions, map(signs, (1, -1, 0)), strict=True)
    ]


@dataclass
class Layout:
    """Rows are added in turn. One that cannot be shown is left out, and so is any that reads it."""

    cases: Sequence[Case]
    may_nest: bool
    cells: list[Cell] = field(default_factory=list)
    # Each row that is shown, by its reference.
    _shown: dict[tuple[CaseNumber, Term], Cell] = field(default_factory=dict)
    # Those that a new roll can still read, in terms of the outermost rolls so far.
    _readable: dict[tuple[CaseNumber, Term], Term] = field(default_factory=dict)
    # For a reference and a cap, the roll that has the lesser of them.
    _capped: dict[tuple[Term, Term], InlineRoll] = field(default_factory=dict)

    def add_all(self, results: Sequence[Result]) -> None:
        """Short terms go first, since a longer one can often be worked out from their totals."""
        waiting = list(results)
        while waiting:
            later = {result.reference for result in waiting}
            ready = [it for it in waiting if later.isdisjoint(references_in(it.term))]
            result = min(ready, key=lambda it: it.term.size if references_in(it.term) else 0)
            waiting.remove(result)
            self._add(result)

    def _add(self, result: Result) -> None:
        references = references_in(result.term)
        has_tests = any(self.cases and it in self.cases[0].truths for it in t.walk(result.term))
        reads_cases = any((1, it) in self._shown for it in references)
        if not has_tests and not (reads_cases and (result.before is None or result.term.rolls)):
            self._place(result, {0: result.term})
            return
        terms = {}
        for number, case in enumerate(self.cases, 1):
            cells = ((it, self._shown.get((number, it))) for it in references)
            fixed = {it: cell.term for it, cell in cells if cell and _is_fixed(cell.term)}
            terms[number] = attempt(_simplified, result.term, case.truths | fixed)
        if UNKNOWN not in terms.values():
            self._place(result, terms)

    def _place(self, result: Result, terms: dict[CaseNumber, Term]) -> None:
        """It is shown in every case, or in none."""
        before = list(self.cells), dict(self._readable), dict(self._capped)
        try:
            for case, term in sorted(terms.items(), key=lambda it: it[1].size):
                self.cells.append(self._cell(result, case, term))
        except NotExpressible:
            self.cells, self._readable, self._capped = before
        else:
            self._shown |= {(it.case, result.reference): it for it in self.cells[-len(terms) :]}

    def _cell(self, result: Result, case: CaseNumber, term: Term) -> Cell:
        others = [it for it in self.cells if not case or it.case in (0, case)]
        if term.reuses_dice or any(t.share_dice(term, it.term) for it in others):
            raise NotExpressible
        sources = [cell for it in references_in(term) for cell in self._sources(case, it)]
        sources += (
            cell
            for it in (references_in(self.cases[case - 1].condition) if case else ())
            for cell in self._sources(0, it)
        )
        is_whispered = result.is_secret or any(it.is_whispered for it in sources)
        if term.is_known:
            return Cell(result, case, term, is_whispered)
        if not references_in(term):
            roll = InlineRoll(term, result.before or ZERO, is_whispered, reads_secret(term))
        elif (roll := attempt(self._nested, result, case, term, is_whispered)) is UNKNOWN:
            if result.legend not in ((), NO_YES) or any(
                it.result.legend and not it.roll for it in sources
            ):
                raise NotExpressible
            words = sums.in_words(term, is_truth=bool(result.legend))
            # A bar repeats the sum, which saves looking it up.
            if result.is_for_bar and (same := self._shown.get((0, term))) and same.words:
                words = same.words
            return Cell(result, case, term, is_whispered or reads_secret(term), words=words)
        self._readable[case, result.reference] = roll.total
        return Cell(result, case, term, is_whispered, roll)

    def _sources(self, case: CaseNumber, reference: Term) -> list[Cell]:
        """The cells that a reference may mean."""
        cases = (0, case) if case else range(len(self.cases) + 1)
        if not (cells := [it for n in cases if (it := self._shown.get((n, reference)))]):
            raise NotExpressible
        return cells

    def _nested(
        self, result: Result, case: CaseNumber, term: Term, is_whispered: bool
    ) -> InlineRoll:
        if not self.may_nest:
            raise NotExpressible
        if not term.rolls and all((0, it) in self._shown for it in references_in(term)):
            # Two cases that agree show one roll.
            for cell in self.cells:
                if cell.result is result and cell.term is term and cell.roll:
                    return cell.roll
        totals = {it: self._total_for(case, it, term) for it in references_in(term)}
        nest = _simplified(term, totals)
        roll = InlineRoll(nest, result.before or ZERO, is_whispered, reads_secret(nest))
        text = syntax.inline(nest) if not nest.reuses_dice else ""
        if not roll.inside or any(
            text.count(syntax.placeholder(it)) != 1 or it.is_whispered != is_whispered
            for it in roll.inside
        ):
            raise NotExpressible
        self._enclose(roll)
        for reference, cap in (term.parts, term.parts[::-1]) if term.op == "min" else ():
            self._capped[reference, cap] = roll
        return roll

    def _total_for(self, case: CaseNumber, reference: Term, reader: Term) -> Term:
        if total := self._readable.get((0, reference)) or self._readable.get((case, reference)):
            return total
        # A multiple of a number, under a cap, is the same if the number has met that cap already.
        for cap, multiple in (reader.parts, reader.parts[::-1]) if reader.op == "min" else ():
            roll = self._capped.get((reference, cap))
            if roll and multiple.op == "product" and reference in multiple.parts and not cap.rolls:
                times = multiple.parts[multiple.parts[0] is reference]
                if times.low >= 1 and cap.low >= 0 and reference not in references_in(times):
                    return roll.total
        raise NotExpressible

    def _enclose(self, roll: InlineRoll) -> None:
        """What is inside a roll can be read no more, unless the roll's total gives it back."""
        inside, back = [it.total for it in roll.inside], {}
        rolled = [(times, part) for times, part in t.addends(roll.term)[0] if part.rolls]
        if len(rolled) == 1 and rolled[0][1] in inside:
            times, part = rolled[0]
            multiple = (roll.total - (roll.term - part * times)) * (1 if times > 0 else -1)
            back[part] = t.quotient(multiple, t.number(abs(times)))
        self._readable = {
            key: replaced(total, back)
            for key, total in self._readable.items()
            if all(it in back or it not in inside for it in t.walk(total))
        }
        self._capped = {key: it for key, it in self._capped.items() if it.total not in inside}


def _simplified(term: Term, new_for: dict[Term, Term]) -> Term:
    return printable(replaced(term, new_for))


def _is_fixed(term: Term) -> bool:
    return not term.rolls and not references_in(term)

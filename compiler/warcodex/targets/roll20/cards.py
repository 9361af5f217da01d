"""Writes the text of one macro: its questions, its dice and its cards."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from warcodex.targets.roll20 import sums, syntax
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.checks import Checks, bracket_test, errors
from warcodex.targets.roll20.dice_only import Pool
from warcodex.targets.roll20.figures import Figure, packed
from warcodex.targets.roll20.layout import Cell, InlineRoll
from warcodex.targets.roll20.numbering import mark, numbered, shown_again
from warcodex.targets.roll20.plans import Plan
from warcodex.targets.roll20.questions import Question, Unchecked, questions_in
from warcodex.targets.roll20.results import reads_secret, references_in
from warcodex.targets.roll20.terms import ONE, ZERO

_PLACEHOLDER = re.compile("\x01.*?\x02")


@dataclass(frozen=True)
class Macro:
    name: str
    text: str
    questions: list[Question]


@dataclass(frozen=True)
class Card:
    title: str
    plan: Plan
    checks: Checks
    # Each later unit that is not asked for, as the build has only one: its label and its name.
    units: list[tuple[str, str]]
    notes: list[tuple[str, str]]
    # What the rules require, and the macro cannot test.
    untested: str
    # The dice of a macro that leaves the result to the GM, and what each chart's are called.
    pools: Sequence[Pool]
    labels: Mapping[str, str]
    # If so, it asks for what it would read from a character sheet.
    is_plain: bool

    def macro(self, name: str) -> Macro:
        rolls = (cell.roll.term if cell.roll else cell.term for cell in self.plan.cells)
        terms = [*rolls, self.checks.is_allowed]
        terms += (cell.roll.if_refused for cell in self.plan.cells if cell.roll and self._refuses)
        terms += (term for pool in self.pools for term in (pool.count, pool.sides))
        answers = [it.data for it in t.walk(*terms) if it.op == "answer"]
        written = {
            syntax.placeholder(it): syntax.answer_to(self._asked[asked])
            for it in answers
            if (asked := it.asked if isinstance(it, Unchecked) else it) in self._asked
        }
        queries = []
        for original, asked in self._asked.items():
            if asked.is_named:
                own = (it for it in answers if isinstance(it, Figure) and it.picker is original)
                codes, cuts = packed(asked, own)
                queries.append(syntax.query(asked.prompt, _named_options(asked, codes)))
                written |= cuts
            elif not asked.call:
                queries.append(syntax.query(asked.wording, _numbers(asked)))
        # A line that starts with ! is shown to nobody. The first puts the questions in order.
        lines = [f"! {' '.join(queries)}"] if queries else []
        lines += [f"! Not tested: {self.untested}"] if self.untested else []
        text = "\n".join([*lines, *self._dice_rolls(), *self._cards()])
        return Macro(
            name, _PLACEHOLDER.sub(lambda it: written[it[0]], text), [*self._asked.values()]
        )

    @cached_property
    def _asked(self) -> dict[Question, Question]:
        """Each question, and the form in which this macro asks it."""
        return {
            it: replace(it, call="") if self.is_plain and it.reads_sheet else it
            for it in self.checks.questions
        }

    @property
    def _refuses(self) -> bool:
        return self.checks.is_allowed is not ONE

    def _dice_rolls(self) -> list[str]:
        lines = []
        for command, is_secret in (("/roll", False), ("/gmroll", True)):
            rolled = [
                f"{syntax.dice_notation(pool.count, pool.sides)}s"
                f"[{self.labels[pool.chart.name] if pool.chart else pool.label}]"
                for pool in self.pools
                if _is_secret(pool) == is_secret
            ]
            lines += [f"{command} {' + '.join(rolled)}"] if rolled else []
        return lines

    def _cards(self) -> list[str]:
        questions = list(self._asked.values())
        picks = [(it.prompt, syntax.answer_to(it)) for it in questions if it.picks_unit]
        picks += self.units
        (public, public_rolls), (secret, secret_rolls) = map(self._results, (False, True))
        is_all_secret = bool(secret) and not public
        for rows, is_secret in ((public, False), (secret, True)):
            # As they came, so that an empty bar or typed dice can be seen.
            used = [
                f"{it.prompt}: {syntax.answer_to(it)}"
                for it in questions
                if not it.picks_unit
                and is_secret
                == (is_all_secret or it.is_secret or (bool(secret) and it.order[0] > 0))
            ]
            rows += [("Used", f"{'; '.join(used)}.")] if used else []
        first, first_rolls = (secret, secret_rolls) if is_all_secret else (public, public_rolls)
        if fault := errors(self.checks, questions):
            if (public_rolls or secret_rolls) and (test := bracket_test(questions, mark(self))):
                first_rolls.insert(0, test)
                fault += f" + {shown_again(self)}"
            picks.append(("Errors", f"{fault} (if not 0, ignore this card)"))
        first[:0] = picks
        first += (note for note in self.notes if note[1] and note[0] == "Rule")
        (secret or public).extend(note for note in self.notes if note[1] and note[0] != "Rule")

        def line(rows: list[tuple[str, str]], hidden: list[str]) -> str:
            return numbered(syntax.template([("name", self.title), *rows], hidden))

        lines = [] if is_all_secret else [line(public, public_rolls)]
        return lines + ([f"/w gm {line(secret, secret_rolls)}"] if secret else [])

    def _results(self, is_whispered: bool) -> tuple[list[tuple[str, str]], list[str]]:
        """The rows of one card, and the hidden rolls that they show parts of."""
        cells = [cell for cell in self.plan.cells if cell.is_whispered == is_whispered]
        uses = Counter(cell.roll for cell in cells if cell.roll)
        inner = {it for roll in uses for it in roll.inside}
        roots = [it for it in uses if it not in inner and (it.inside or uses[it] > 1)]

        def shown(cell: Cell) -> str:
            legend = cell.result.legend
            if cell.term.is_known:
                number = cell.term.low
                return next((label for label, at in legend if at == number), str(number))
            if not cell.roll:
                return cell.words
            is_hidden = cell.roll in inner or cell.roll in roots
            text = shown_again(cell.roll) if is_hidden else self._written(cell.roll)
            meanings = "; ".join(f"{number} = {label}" for label, number in legend)
            return text + (f" ({meanings})" if legend else "")

        rows = [(it.result.key, shown(it)) for it in cells if not _follows_cases(it, self.plan)]
        for number, case in enumerate(self.plan.cases, 1):
            if own := [f"{it.result.key} = {shown(it)}" for it in cells if it.case == number]:
                condition = f"If {sums.comparison(case.condition)}"
                rows.append((f"Case {number}", " | ".join([condition, *own])))
        rows += (
            (it.result.key, shown(it))
            for it in cells
            if _follows_cases(it, self.plan) and not it.case
        )
        return rows, [*map(self._written, roots)]

    def _written(self, roll: InlineRoll) -> str:
        """With the rolls inside it, and a mark after the end of each."""
        text, before = syntax.inline(roll.term), roll.if_refused
        shows_secret = roll.is_secret
        if self._refuses and roll.term.op == "dice" and before is ZERO:
            # It refuses by rolling none, so that the tooltip can show the dice.
            dice, (count, *rest) = roll.term.data, roll.term.parts
            text = syntax.inline(t.dice(dice, self.checks.is_allowed * count, *rest))
            shows_secret = dice.is_secret or any(map(reads_secret, rest))
        elif self._refuses:
            guard, old = syntax.inline(self.checks.is_allowed), syntax.factor(before)
            text = f"({text})" if roll.term.low < 0 else text
            text = f"{guard}*{text}" if before is ZERO else f"{old}+{guard}*({text}-{old})"
            text, shows_secret = syntax.bracketed(text), reads_secret(before)
        # A tooltip shows its own roll's formula, but of a roll inside it only the total.
        if shows_secret and not roll.is_whispered:
            text = syntax.bracketed(text)
        for inner in roll.inside:
            text = text.replace(syntax.placeholder(inner), self._written(inner))
        return text + mark(roll)


def _follows_cases(cell: Cell, plan: Plan) -> bool:
    by_case = {it.result.reference for it in plan.cells if it.case}
    return bool(cell.case) or not by_case.isdisjoint(references_in(cell.term))


def _named_options(asked: Question, codes: list[str]) -> Iterator[str]:
    places = [*range(len(codes))]
    if asked.has_variants:
        places = [at for at in places if at % 2 == 0 or codes[at] != codes[at - 1]]
    for at in sorted(places, key=lambda at: asked.options[at][1] != asked.default):
        yield syntax.named_option(asked.options[at][0], codes[at])


def _numbers(asked: Question) -> list[str]:
    if not asked.options:
        return [] if asked.default is None else [str(asked.default)]
    return [label for label, n in sorted(asked.options, key=lambda it: it[1] != asked.default)]


def _is_secret(pool: Pool) -> bool:
    return pool.is_secret or any(
        asked.is_secret for asked in questions_in([pool.count, pool.sides])
    )

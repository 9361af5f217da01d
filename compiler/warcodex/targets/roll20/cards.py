"""Writes the text of one macro: its questions, its dice and its cards."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from warcodex.targets.roll20 import syntax
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.dice_only import Pool
from warcodex.targets.roll20.figures import Figure, packed
from warcodex.targets.roll20.nesting import Nest
from warcodex.targets.roll20.questions import Question, in_order, questions_in
from warcodex.targets.roll20.results import Result

_PLACEHOLDER = re.compile("\x01.*?\x02")


@dataclass(frozen=True)
class Macro:
    name: str
    text: str
    questions: list[Question]


@dataclass(frozen=True)
class Card:
    title: str
    results: list[Result]
    notes: list[tuple[str, str]]
    # It is asked even if nothing reads it, since its list says which units the macro serves.
    picker: Question | None
    # The dice of a macro that leaves the result to the GM, and what each chart's are called.
    pools: Sequence[Pool] = ()
    labels: Mapping[str, str] | None = None
    nest: Nest | None = None

    def macro(self, name: str) -> Macro:
        terms = [result.term for result in self.results]
        terms += (term for pool in self.pools for term in (pool.count, pool.sides))
        questions = in_order([*questions_in(terms), *filter(None, [self.picker])])
        figures = [it.data for it in t.walk(*terms) if isinstance(it.data, Figure)]
        queries = []
        formulas: dict[str, str] = {}
        for asked in questions:
            if asked.picks_unit:
                answers, cuts = packed(
                    asked, (it for it in figures if it.picker.prompt == asked.prompt)
                )
                options = zip((label for label, _ in asked.options), answers, strict=True)
                queries.append(syntax.query(asked.prompt, tuple(options), None))
                formulas |= cuts
            elif not asked.bar:
                queries.append(syntax.query(asked.wording, asked.options, asked.default))
        # A line that starts with ! is shown to nobody. It puts the questions in a sensible order.
        lines = [f"! {' '.join(queries)}"] if queries else []
        text = "\n".join([*lines, *self._dice_rolls(), *self._cards(questions)])
        return Macro(name, _PLACEHOLDER.sub(lambda it: formulas[it[0]], text), questions)

    def _dice_rolls(self) -> list[str]:
        lines = []
        for command, is_secret in (("/roll", False), ("/gmroll", True)):
            rolled = [
                f"{syntax.dice_notation(pool.count, pool.sides)}s"
                f"[{self.labels[pool.chart.name] if self.labels and pool.chart else pool.label}]"
                for pool in self.pools
                if _is_secret(pool) == is_secret
            ]
            lines += [f"{command} {' + '.join(rolled)}"] if rolled else []
        return lines

    def _cards(self, questions: list[Question]) -> list[str]:
        places = self.nest.places if self.nest else {}
        hides_nest = any(row.is_secret for row in self.results if row.key in places)
        public: list[tuple[str, str]] = []
        whispered: list[tuple[str, str]] = []
        for result in self.results:
            is_secret = hides_nest if result.key in places else result.is_secret
            (whispered if is_secret else public).append(_row(result, places.get(result.key)))
        # As they came, so that an empty bar or typed dice can be seen.
        if used := [it for it in questions if it.is_typed or it.bar]:
            text = "; ".join(f"{it.prompt}: {syntax.answer_to(it)}" for it in used)
            is_secret = bool(whispered) or any(it.is_secret for it in used)
            (whispered if is_secret else public).append(("Used", f"{text}."))
        (whispered or public).extend(note for note in self.notes if note[1])

        title, roll = ("name", self.title), self.nest.roll if self.nest else ""
        lines = []
        if public or not whispered:
            lines.append(syntax.template([title, *public], "" if hides_nest else roll))
        if whispered:
            lines.append(f"/w gm {syntax.template([title, *whispered], roll * hides_nest)}")
        return lines


def _row(result: Result, place: int | None) -> tuple[str, str]:
    if result.legend and result.term.is_known:
        return result.key, next(label for label, at in result.legend if at == result.term.low)
    legend = "; ".join(f"{number} = {label}" for label, number in result.legend)
    roll = syntax.inline(result.term) if place is None else f"$[[{place}]]"
    return result.key, roll + (f" ({legend})" if legend else "")


def _is_secret(pool: Pool) -> bool:
    return pool.is_secret or any(
        asked.is_secret for asked in questions_in([pool.count, pool.sides])
    )

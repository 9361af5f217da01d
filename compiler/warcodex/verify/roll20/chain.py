"""Runs a chain of macros as a GM would, typing what each shows into those that follow it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from warcodex.model.values import Value
from warcodex.verify.report import FileReport
from warcodex.verify.roll20.chat import Answers, Entry, Macro, Query, normalized
from warcodex.verify.roll20.distributions import Distribution, TooMany, certain, together
from warcodex.verify.roll20.inline_rolls import ChatError
from warcodex.verify.roll20.queries import label_of, reply

# The place of a row's macro in the chain, and the row's key.
RowId: TypeAlias = tuple[int, str]

_PASSED_ON = re.compile(r".* \(from macro [0-9]\)")
_LEGEND = re.compile(r"(?:^\(|; )([0-9]+) = (.*?)(?=; [0-9]+ = |\)$)")
# For one case. A later macro runs once for each result of the earlier ones.
MOST_RUNS = 2_000


@dataclass(frozen=True)
class ChainMacro:
    """One macro of a chain, and the report that its faults go to."""

    name: str
    macro: Macro
    report: FileReport


class Chain:
    """`is_input` says whether a prompt asks for an input, whatever it may look like."""

    def __init__(self, parts: list[ChainMacro], is_input: Callable[[str], bool]) -> None:
        self.parts = parts
        self.runs = 0
        # The macro that is being run.
        self.place = 0
        # Each row that holds a value, with what its numbers mean if they are not just numbers.
        self.rows: dict[RowId, tuple[Entry, dict[int, str]]] = {}
        self._places: dict[str, int] = {}
        queries = [query for part in parts for query in part.macro.queries]
        prompts = {query: normalized(query.prompt) for query in queries}
        self._passed_on = {
            query: prompt
            for query, prompt in prompts.items()
            if _PASSED_ON.fullmatch(prompt) and not is_input(prompt)
        }

    def add(self, row: RowId, entry: Entry) -> None:
        self._places[_prompt_for(row)] = len(self.rows)
        self.rows[row] = entry, _legend(entry)

    def is_passed_on(self, row: RowId) -> bool:
        later = (query for part in self.parts[row[0] + 1 :] for query in part.macro.queries)
        return _prompt_for(row) in map(self._passed_on.get, later)

    def as_read(self, row: RowId, value: Value) -> Value:
        """A value of the rules, as this row should show it."""
        entry, legend = self.rows[row]
        return value if type(value) is int else label_of(value, [*legend.values(), entry.text])

    def answers(self, known: Callable[[Query], Value], with_sign: bool) -> list[Answers]:
        """For each macro, all but those that an earlier one gives."""
        answers: list[Answers] = []
        for place, part in enumerate(self.parts):
            self.place = place
            asked = (query for query in part.macro.queries if query not in self._passed_on)
            answers.append({it.prompt: reply(it, known(it), with_sign) for it in asked})
        return answers

    def play(
        self, answers: list[Answers], with_sign: bool, only: Mapping[RowId, Value]
    ) -> Distribution:
        """The odds of all the rows together, in the runs where some rows show `only` this."""
        found, runs_before = certain(()), self.runs
        for place, given in enumerate(answers):
            self.place = place
            self.runs += len(found.ways)
            if self.runs - runs_before > MOST_RUNS:
                raise TooMany
            found = found.then(self._runner(given, with_sign, only))
        return found

    def _runner(
        self, answers: Answers, with_sign: bool, only: Mapping[RowId, Value]
    ) -> Callable[[tuple[Value, ...]], Distribution]:
        """Runs the macro in hand, given the rows that the earlier ones showed."""
        queries = [it for it in self.parts[self.place].macro.queries if it in self._passed_on]
        sources = [(it, self._places.get(self._passed_on[it], len(self.rows))) for it in queries]
        rows = [row for row in self.rows if row[0] == self.place]

        def read(row: RowId, typed: Answers) -> Distribution:
            chances = _read(*self.rows[row], typed)
            return chances.only(only[row]) if row in only else chances

        def in_turn(left: list[RowId], typed: Answers, shown: tuple[Value, ...]) -> Distribution:
            """A roll that is shown again is read by the roll around it."""
            at = next((at for at, row in enumerate(left) if self.rows[row][0].hands_on), None)
            if at is None:
                return together((read(row, typed) for row in left), shown)
            entry, legend = self.rows[left[at]]
            numbers = {label: number for number, label in legend.items()}

            def rest(values: tuple[Value, ...]) -> Distribution:
                total = str(numbers.get(values[-1], values[-1]))
                return in_turn(left[at + 1 :], {**typed, entry.hands_on: total}, values)

            return together((read(row, typed) for row in left[: at + 1]), shown).then(rest)

        def run(earlier: tuple[Value, ...]) -> Distribution:
            typed = dict(answers)
            for query, at in sources:
                if at >= len(earlier) or query.default:
                    raise ChatError(f"no earlier macro gives “{query.prompt}”")
                typed[query.prompt] = reply(query, earlier[at], with_sign)
            return in_turn(rows, typed, earlier)

        return run


def _prompt_for(row: RowId) -> str:
    return f"{row[1]} (from macro {row[0] + 1})"


def _legend(row: Entry) -> dict[int, str]:
    if not row.roll:
        return {}
    entries = _LEGEND.findall(row.text)
    legend = {int(number): normalized(label) for number, label in entries}
    written = f"({'; '.join(map(' = '.join, entries))})" if entries else ""
    if written != row.text or list(legend) != list(range(len(entries))):
        raise ChatError(f"“{row.text[:40]}” is not a legend")
    return legend


def _read(row: Entry, legend: Mapping[int, str], answers: Answers) -> Distribution:
    """A row as the GM reads it: a number, or what its legend says that the number means."""
    if not row.roll:
        return certain(normalized(row.text))
    if not answers.keys() >= set(row.roll.prompts):
        raise ChatError("a roll inside this one is not shown")
    total = row.roll.chances(answers)
    return total.map(lambda number: legend.get(number, f"{number}?")) if legend else total

"""Reads a macro's cards as a GM would: picks the case that holds, and does the sums."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import lcm
from typing import Any, TypeAlias

from warcodex.model.values import Value
from warcodex.verify.roll20.chat import Entry, Macro, normalized, quoted
from warcodex.verify.roll20.distributions import Distribution, TooMany, certain, check_work
from warcodex.verify.roll20.inline_rolls import ChatError, Total
from warcodex.verify.roll20.pasting import Answers

# What has been worked out so far, in the order of `Reading._steps`.
_State: TypeAlias = tuple[Any, ...]
_Step: TypeAlias = Callable[[Answers], Total | str]

_LEGEND = re.compile(r"(?:^\(|; )([0-9]+) = (.*?)(?=; [0-9]+ = |\)$)")
_NUMBER = re.compile("-?[0-9]+")
_NO_YES = {0: "no", 1: "yes"}
_CASE = "the case"
# Of one run. Each later roll is worked out once for each.
_MOST_STATES = 2_000


class Reading:
    """The rows with these `keys`. `truths` are those of them that are yes or no."""

    def __init__(self, macro: Macro, keys: Iterable[str], truths: Iterable[str] = ()) -> None:
        self.macro = macro
        self.keys, truths = list(keys), set(truths)
        # How many rolls it has worked out.
        self.work = 0
        self._legends = {
            (key, case): _NO_YES if entry.is_sum and key in truths else _legend(entry)
            for key in self.keys
            for case, entry in macro.fields[key].items()
        }
        self._asked = {query.prompt for query in macro.queries}
        # Each with the prompts of the earlier ones that it reads.
        self._steps: dict[str, tuple[_Step, list[str]]] = {}
        for key in self.keys:
            self._need(quoted(key), ())
        self._places = {prompt: at for at, prompt in enumerate(self._steps)}

    def labels(self, key: str) -> list[str]:
        """All the words that a row can give."""
        entries = self.macro.fields[key]
        legends = (label for case in entries for label in self._legends[key, case].values())
        return [*legends, *(normalized(entry.text) for entry in entries.values())]

    def play(self, answers: Answers, only: Mapping[str, Value] = {}) -> Distribution:
        """The odds of all the rows together, in the runs where some rows show `only` this."""
        return self._states(answers, only).map(
            lambda state: tuple(self._read(state, key) for key in self.keys)
        )

    def totals(self, answers: Answers) -> dict[str, Value]:
        """The greatest that each row with a roll of its own can be, whichever its sign."""
        states = self._states(answers, {}).ways
        return {
            key: max((state[self._places[quoted(key)]] for state in states), key=abs)
            for key in self.keys
            if (entry := self.macro.fields[key].get(0)) and entry.roll and not entry.is_sum
        }

    def _read(self, state: _State, key: str) -> Value:
        case = 0 if 0 in self.macro.fields[key] else state[self._places[_CASE]]
        total, legend = state[self._places[quoted(key)]], self._legends[key, case]
        return legend.get(total, f"{total}?") if legend else total

    def _states(self, answers: Answers, only: Mapping[str, Value]) -> Distribution:
        found, given = certain(()), dict(answers)
        for prompt, (step, reads) in self._steps.items():
            if len(found.ways) > _MOST_STATES:
                raise TooMany
            self.work += len(found.ways) if reads else 1
            totals = {}
            for state in found.ways:
                for earlier in reads:
                    given[earlier] = str(state[self._places[earlier]])
                totals[state] = step(given)
            found = _extended(found, totals)
            if (key := prompt[1:-1]) in only and prompt == quoted(key):
                kept = {it: n for it, n in found.ways.items() if self._read(it, key) == only[key]}
                if not (found := Distribution(kept, found.total)).ways:
                    break
        return found

    def _need(self, prompt: str, readers: tuple[str, ...]) -> None:
        if prompt in self._steps:
            return
        if prompt in readers:
            raise ChatError(f"the row {prompt} is worked out from itself")
        step: _Step
        reads: list[str]
        if prompt == _CASE:
            rolls = [test for tests in self.macro.cases.values() for test in tests]
            step, reads = self._case, []
        elif roll := self.macro.shown_again.get(prompt):
            rolls, step, reads = [roll], roll.total, []
        else:
            entries = self.macro.fields[prompt[1:-1]]
            rolls = [entry.roll for entry in entries.values() if entry.roll]
            step, reads = partial(_row, entries), [] if 0 in entries else [_CASE]
        reads += dict.fromkeys(it for roll in rolls for it in roll.prompts if it not in self._asked)
        for earlier in reads:
            self._need(earlier, (*readers, prompt))
        self._steps[prompt] = step, reads

    def _case(self, answers: Answers) -> int:
        cases = self.macro.cases.items()
        found = {case: [test.total(answers) == 1 for test in tests] for case, tests in cases}
        held = [case for case, truths in found.items() if True in truths]
        if len(held) != 1 or False in found[held[0]]:
            raise ChatError("it is not clear which of its cases holds")
        return held[0]


def _extended(states: Distribution, totals: Mapping[_State, Total | str]) -> Distribution:
    """Each state, with each total that can follow it."""
    rolled = {state: it for state, it in totals.items() if isinstance(it, Distribution)}
    check_work(sum(len(it.ways) for it in rolled.values()))
    common = lcm(*(it.total for it in rolled.values()))
    ways = {}
    for state, count in states.ways.items():
        if odds := rolled.get(state):
            scale = count * (common // odds.total)
            for total, own in odds.ways.items():
                ways[(*state, total)] = scale * own
        else:
            ways[(*state, totals[state])] = count * common
    return Distribution(ways, states.total * common)


def _row(entries: Mapping[int, Entry], answers: Answers) -> Total | str:
    if not (entry := entries.get(0) or entries.get(int(answers[_CASE]))):
        raise ChatError("one of its cases lacks a row that another has")
    if entry.roll:
        return entry.roll.total(answers)
    return int(entry.text) if _NUMBER.fullmatch(entry.text) else normalized(entry.text)


def _legend(row: Entry) -> dict[int, str]:
    if not row.roll:
        return {}
    entries = _LEGEND.findall(row.text)
    legend = {int(number): normalized(label) for number, label in entries}
    written = f"({'; '.join(map(' = '.join, entries))})" if entries else ""
    if written != row.text or list(legend) != list(range(len(entries))):
        raise ChatError(f"“{row.text[:40]}” is not a legend")
    return legend

"""Reads a sum in words, as a GM would, and gives the formula that it asks for."""

import re
from collections.abc import Callable, Iterable
from unicodedata import normalize

from warcodex.verify.roll20.inline_rolls import ChatError

# Each is the test that `left` and `right` stand in that relation.
_RELATIONS = {
    " is more than ": "{{({0})-({1}),0}}>1",
    " is less than ": "{{({1})-({0}),0}}>1",
    " is at least ": "{{({0})-({1})+1,0}}>1",
    " is at most ": "{{({1})-({0})+1,0}}>1",
    " is not ": "{{abs(({0})-({1})),0}}>1",
    " is ": "{{1-abs(({0})-({1})),0}}>1",
}
_BOUNDS = {", at most ": "kl1", ", at least ": "kh1"}
_SIGNS = {" + ": "+", " − ": "-"}
_NUMBER = re.compile("[0-9]+")


def as_formula(text: str, keys: Iterable[str], row: Callable[[str], str]) -> str:
    """`row` gives what stands for the row with one of these keys."""
    reader = _Reader(text, set(keys), row)
    if reader.take(["yes if "]):
        left = reader.sum()
        relation = reader.expect(_RELATIONS)
        formula = _RELATIONS[relation].format(left, reader.sum())
    else:
        formula = reader.sum()
    if reader.text:
        reader.expect([])
    return formula


class _Reader:
    def __init__(self, text: str, keys: set[str], row: Callable[[str], str]) -> None:
        self.text = text
        self.keys = keys
        self.row = row

    def take(self, words: Iterable[str]) -> str:
        found = next((it for it in words if self.text.startswith(it)), "")
        self.text = self.text[len(found) :]
        return found

    def expect(self, words: Iterable[str]) -> str:
        if not (found := self.take(words)):
            raise ChatError(f"a sum cannot be read from “{self.text[:20]}”")
        return found

    def sum(self) -> str:
        formula = self._product()
        if bound := self.take(_BOUNDS):
            return f"([[{{{formula},{self._operand()}}}{_BOUNDS[bound]}]])"
        while sign := self.take(_SIGNS):
            formula += _SIGNS[sign] + self._product()
        return formula

    def _product(self) -> str:
        formula = self._operand()
        if self.take([" ÷ "]):
            formula = f"floor({formula}/{self._operand()})"
            self.expect([", rounded down"])
            return formula
        while self.take([" × "]):
            formula += f"*{self._operand()}"
        return formula

    def _operand(self) -> str:
        if self.take(["("]):
            formula = self.sum()
            self.expect([")"])
            return f"({formula})"
        if self.take(["“"]):
            return self._quoted()
        if number := _NUMBER.match(self.text):
            return self.take([number[0]])
        depth = 0
        for bracket in re.finditer(r"\[\[|\]\]", self.text if self.text[:2] == "[[" else ""):
            if not (depth := depth + (1 if bracket[0] == "[[" else -1)):
                return f"({self.take([self.text[: bracket.end()]])})"
        return self.expect([])

    def _quoted(self) -> str:
        """A row's name may have a quotation mark in it."""
        for end in reversed([*re.finditer("”", self.text)]):
            if (key := " ".join(normalize("NFKC", self.text[: end.start()]).split())) in self.keys:
                self.text = self.text[end.end() :]
                return self.row(key)
        return self.expect([])

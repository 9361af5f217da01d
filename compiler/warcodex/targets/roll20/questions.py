"""A roll query, or the call of a token, and the names that Roll20 can tell apart."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from warcodex import limits
from warcodex.model.values import Row, in_words
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.figures import Figure, figure
from warcodex.targets.roll20.syntax import plain
from warcodex.targets.roll20.terms import Term

# Labels, each with the number that it stands for.
Options: TypeAlias = tuple[tuple[str, int], ...]

NO_YES = (("no", 0), ("yes", 1))


@dataclass(frozen=True, eq=False)
class Question:
    """With `options`, a dropdown of labels and their numbers. Without, a number is typed."""

    prompt: str
    low: int
    high: int
    options: Options = ()
    default: int | None = None
    is_secret: bool = False
    # Questions are asked in this order.
    order: tuple[int, ...] = ()
    # If it is read from a token and not asked, the name in its call: `selected|bar1`.
    call: str = ""
    # Whether its options are words, each of which answers with its figures.
    is_named: bool = False
    picks_unit: bool = False
    # Whether each second option is a variant of the one before, to be listed only if it matters.
    has_variants: bool = False
    # True of a bar that starts at 0.
    may_be_empty: bool = False

    @property
    def is_typed(self) -> bool:
        return not (self.options or self.call)

    @property
    def reads_sheet(self) -> bool:
        """It is uncertain which attributes a character sheet lets a macro read."""
        return bool(self.call) and self.order[0] == 0

    @property
    def wording(self) -> str:
        """An answer is pasted in wherever it is read, so dice in it would be rolled each time."""
        is_bounded = self.low > -limits.LIST_LENGTH and self.high <= limits.LIST_LENGTH
        wanted = f"{self.low} to {self.high}" if is_bounded else "a number"
        return f"{self.prompt} ({wanted}, not dice)" if self.is_typed else self.prompt

    @property
    def answer(self) -> Term:
        if self.is_named:
            return figure(self, [number for _, number in self.options])
        return t.answer(self, self.low, self.high)


# Equal questions are one object, so that the terms of one unit's macros serve the next.
question = lru_cache(maxsize=1_000)(Question)


@dataclass(frozen=True)
class Unchecked:
    """An answer as it comes, before it is known to be in its range."""

    asked: Question
    options: Options = ()

    @property
    def is_secret(self) -> bool:
        return self.asked.is_secret


def questions_in(terms: Iterable[Term]) -> list[Question]:
    answers = (term.data for term in t.walk(*terms) if term.op == "answer")
    found = (
        it.picker if isinstance(it, Figure) else it.asked if isinstance(it, Unchecked) else it
        for it in answers
    )
    return in_order(it for it in found if isinstance(it, Question))


def in_order(questions: Iterable[Question]) -> list[Question]:
    return sorted(dict.fromkeys(questions), key=lambda asked: asked.order)


def distinct(labels: Iterable[tuple[str, object]], taken: Iterable[str] = ()) -> list[str]:
    """Roll20 takes equal labels for one thing, so those get their name in brackets."""
    labels = [(plain(label), name) for label, name in labels]
    uses = Counter([*taken, *(label for label, _ in labels)])
    return [label if uses[label] == 1 else plain(f"{label} ({name})") for label, name in labels]


def numbered(choices: Iterable[str | Row]) -> Options:
    """Words or rows as numbers from 0, which is all that a roll can hold."""
    labels = distinct((in_words(it), it.key if isinstance(it, Row) else it) for it in choices)
    return tuple((label, number) for number, label in enumerate(labels))

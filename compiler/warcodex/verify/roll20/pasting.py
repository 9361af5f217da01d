"""What Roll20 pastes into an inline roll before it rolls it: answers, and inner rolls' totals."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import TypeAlias

from warcodex.verify.roll20.distributions import Distribution
from warcodex.verify.roll20.inline_rolls import INNER, Total, as_distribution, roll

# The text that was typed or picked for each query, by its prompt.
Answers: TypeAlias = Mapping[str, str]
Piece: TypeAlias = "str | Query | Inline"


@dataclass(frozen=True, eq=False)
class Query:
    """With `options`, a dropdown: the text that each label puts in.

    A token is read like one, with `selected|bar1` for its prompt. So is a roll that is shown again,
    and a row that a sum quotes.
    """

    prompt: str
    options: Mapping[str, str]
    default: str
    # The answers that its prompt says may be typed, if it says.
    allowed: range | None = None
    is_named: bool = False


class Inline:
    """An inline roll."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self._holes = [it for it in pieces if not isinstance(it, str)]
        self._form = "".join(
            it.replace("%", "%%") if isinstance(it, str) else "%s" for it in pieces
        )
        read = ([it.prompt] if isinstance(it, Query) else it.prompts for it in self._holes)
        self.prompts: tuple[str, ...] = tuple(dict.fromkeys(it for some in read for it in some))
        self._answers_in = itemgetter(*self.prompts) if self.prompts else lambda _: ()
        self._shape: Hashable = (
            self._form,
            *(it.prompt if isinstance(it, Query) else it._shape for it in self._holes),
        )
        self._totals = _totals_of(self._shape)

    def chances(self, answers: Answers) -> Distribution:
        return as_distribution(self.total(answers))

    def total(self, answers: Answers) -> Total:
        if (total := self._totals.get(key := self._answers_in(answers))) is None:
            texts: list[object] = []
            rolled = []
            for hole in self._holes:
                if isinstance(hole, Query):
                    texts.append(answers[hole.prompt])
                elif isinstance(inner := hole.total(answers), Distribution):
                    texts.append(INNER)
                    rolled.append(inner)
                else:
                    texts.append(inner)
            total = self._totals[key] = roll(self._form % tuple(texts), tuple(rolled))
        return total


@lru_cache(maxsize=500)
def _totals_of(shape: Hashable) -> dict[object, Total]:
    """By the answers. A macro and its plainer twin have most of their rolls in common."""
    return {}

"""What dice notation says, besides how many dice there are and how many sides they have."""

from typing import NamedTuple

from warcodex import limits


class Reroll(NamedTuple):
    """A die that shows one of these faces is rolled once more."""

    # Empty for `r1`, which names one face.
    comparison: str
    face: int

    def __str__(self) -> str:
        return f"r{self.comparison}{self.face}"

    @property
    def faces(self) -> range:
        first = {"<": 1, ">": self.face + 1}.get(self.comparison, self.face)
        last = {"<": self.face - 1, ">": limits.DIE_SIDES}.get(self.comparison, self.face)
        return range(first, last + 1)


class Keep(NamedTuple):
    is_highest: bool
    number: int

    def __str__(self) -> str:
        return f"k{'h' if self.is_highest else 'l'}{self.number}"


class Notation(NamedTuple):
    """Dice such as `4d6r1kh3`. In a formula, the count and the sides may be worked out instead."""

    number: int
    sides: int
    # A Fate die is a d3, less 2.
    is_fate: bool = False
    # A d66 is two d6, read as digits.
    digits: int = 1
    reroll: Reroll | None = None
    explodes: bool = False
    keep: Keep | None = None

    def __str__(self) -> str:
        count = self.number if self.number > 1 else ""
        die = "F" if self.is_fate else str(self.sides) * self.digits
        if self.sides in (66, 666):
            die = f"({die})"
        return f"{count}d{die}{self.reroll or ''}{'!' * self.explodes}{self.keep or ''}"

    @property
    def is_plain(self) -> bool:
        return self == Notation(self.number, self.sides)

    @property
    def least(self) -> int:
        return self._counted * (-1 if self.is_fate else int("1" * self.digits))

    @property
    def most(self) -> int:
        rolls = 1 + limits.EXPLOSIONS * self.explodes
        return self._counted * (1 if self.is_fate else int(str(self.sides) * self.digits) * rolls)

    def can_show(self, total: int) -> bool:
        """A d66 never shows 17, nor a d6 that explodes 6."""
        if not self.least <= total <= self.most:
            return False
        if self.digits > 1:
            return set(str(total)) <= set("123456")
        if self.explodes and self._counted == 1:
            return total % self.sides > 0 or total == self.most
        return True

    @property
    def _counted(self) -> int:
        return min(self.number, self.keep.number) if self.keep else self.number

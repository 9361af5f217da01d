"""Lists every case of a procedure, if there are few enough."""

from collections.abc import Callable
from typing import TypeVar

from warcodex.resolver.dice import DiceSource, every_roll
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.cases import CaseGenerator

T = TypeVar("T")

# On average. Longer cases are left to a search, which counts its work.
_TURNS_A_CASE = 100


class _TooMany(Exception):
    pass


class _Enumerator:
    """Makes the draws of one case, by the turns that `every_roll` takes."""

    def __init__(self, turn: DiceSource, limit: int, with_dice: bool) -> None:
        self.turn = turn
        self.with_dice = with_dice
        # Some draws come to nothing, so a case may stand for more than its share.
        self.room = limit * 3.0

    def pick(self, numbers: range) -> int:
        self.room /= len(numbers)
        if self.room < 1:
            self.give_up()
        return numbers[self.turn(len(numbers)) - 1]

    def roll(self, sides: int) -> int | None:
        return self.pick(range(1, sides + 1)) if self.with_dice else None

    def give_up(self) -> None:
        raise _TooMany


def every_case(
    generator: CaseGenerator, make: Callable[[], T], limit: int, with_dice: bool = True
) -> list[T] | None:
    """Each way that the draws can go, shuffled, or None if there are more than `limit`."""

    def attempt(turn: DiceSource) -> list[T]:
        generator.enumerator = _Enumerator(turn, limit, with_dice)
        try:
            return [make()]
        except (BadInput, Refused, RuleError):
            return []

    found: list[T] = []
    turns_before = generator.turns
    try:
        for count, (made, chance) in enumerate(every_roll(attempt)):
            # The first case shows roughly how many there are, which saves listing most in vain.
            if count >= limit or (count == 0 and chance.denominator > limit):
                return None
            if generator.turns - turns_before > limit * _TURNS_A_CASE:
                return None
            found += made
    except _TooMany:
        return None
    finally:
        generator.enumerator = None
    generator.random.shuffle(found)
    return found

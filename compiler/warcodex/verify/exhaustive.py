"""Lists every case of a procedure, if there are few enough."""

from collections.abc import Callable
from typing import TypeVar

from warcodex.resolver.dice import DiceSource, every_roll
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.cases import CaseGenerator, Enumerator, TooManyCases

T = TypeVar("T")

# On average. Longer cases are left to a search, which counts its work.
_TURNS_A_CASE = 100


def every_case(
    generator: CaseGenerator, make: Callable[[], T], limit: int, with_dice: bool = True
) -> list[T] | None:
    """Each way that the draws can go, shuffled, or None if there are more than `limit`."""

    def attempt(turn: DiceSource) -> list[T]:
        generator.enumerator = Enumerator(turn, limit, with_dice)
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
    except TooManyCases:
        return None
    finally:
        generator.enumerator = None
    generator.random.shuffle(found)
    return found

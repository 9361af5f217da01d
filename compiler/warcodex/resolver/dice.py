"""Where dice come from. A source is called with a die's sides, and returns the face rolled."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import prod
from random import Random
from typing import TypeAlias, TypeVar

from warcodex import limits
from warcodex.model.formula import Dice
from warcodex.resolver.errors import RuleError, WrongDice

DiceSource: TypeAlias = Callable[[int], int]
T = TypeVar("T")


class _FateSides(int):
    """To a source that draws its own faces this is 3. Faces that people give are −1, 0 and +1."""


FATE_SIDES = _FateSides(3)


def seeded(seed: int | str | None = None) -> DiceSource:
    random = Random(seed)
    return lambda sides: random.randint(1, sides)


def no_dice(sides: int) -> int:
    raise RuleError("No dice can be rolled here.")


class Scripted:
    """Dice that were rolled beforehand, handed out in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = list(faces)
        self.used = 0

    def __call__(self, sides: int) -> int:
        die, shift = ("dF", 2) if sides is FATE_SIDES else (f"d{sides}", 0)
        if self.used == len(self.faces):
            raise WrongDice(f"Too few dice: after the {self.used} given, a {die} is rolled.")
        face = self.faces[self.used]
        self.used += 1
        if not 1 <= face + shift <= sides:
            raise WrongDice(f"Die number {self.used} is a {die}, which cannot show {face}.")
        return face + shift

    def finish(self) -> None:
        if self.used < len(self.faces):
            raise WrongDice(f"Too many dice: {len(self.faces)} given, {self.used} rolled.")


def modified(
    dice: Dice, count: int, sides: int, roll: Callable[[int, int], tuple[int, ...]]
) -> tuple[int, ...]:
    """A pool, after its re-rolls and explosions. `roll` takes a count and sides."""
    totals = list(roll(count, sides))
    if dice.reroll:
        places = [place for place, face in enumerate(totals) if face in dice.reroll.faces]
        for place, face in zip(places, roll(len(places), sides), strict=True):
            totals[place] = face
    for extra in range(1, limits.EXPLOSIONS + 1) if dice.explodes else ():
        if not (places := [place for place, total in enumerate(totals) if total == extra * sides]):
            break
        for place, face in zip(places, roll(len(places), sides), strict=True):
            totals[place] += face
    return tuple(totals)


def drawn(
    count: int, cards: Sequence[T], roll: Callable[[int, int], tuple[int, ...]]
) -> tuple[T, ...]:
    """As many as there are, if that is fewer."""
    left = list(cards)
    return tuple(left.pop(roll(1, len(left))[0] - 1) for _ in range(min(count, len(left))))


def every_roll(run: Callable[[DiceSource], T]) -> Iterator[tuple[T, Fraction]]:
    """Call `run` once for each way that its dice can fall, and give each result with its chance.

    This is brute force. A caller that cannot bound the dice stops reading when it has had enough.
    """
    faces: list[int] = []
    sides_rolled: list[int] = []

    def die(sides: int) -> int:
        if len(sides_rolled) == len(faces):
            faces.append(1)
        sides_rolled.append(sides)
        return faces[len(sides_rolled) - 1]

    while True:
        sides_rolled.clear()
        result = run(die)
        yield result, Fraction(1, prod(sides_rolled))
        # Count like an odometer. Later dice are dropped, as they may depend on the one that turns.
        while faces and faces[-1] == sides_rolled[len(faces) - 1]:
            faces.pop()
        if not faces:
            return
        faces[-1] += 1

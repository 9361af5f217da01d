"""The exact odds of Roll20's dice terms, and of sums and choices among independent ones."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import accumulate
from math import comb, gcd, lcm
from operator import add
from typing import Any

from warcodex import limits
from warcodex.model.dice import Notation

_MOST_PAIRS = 200_000


class TooMany(Exception):
    """There are too many ways for the dice to fall to work through them all."""


@dataclass(eq=False, slots=True)
class Distribution:
    """Each value that can come up, and in how many of `total` equally likely ways."""

    ways: Mapping[Any, int]
    total: int

    def fractions(self) -> dict[Any, Fraction]:
        return {value: Fraction(ways, self.total) for value, ways in self.ways.items()}

    def map(self, change: Callable[[Any], Hashable]) -> "Distribution":
        ways: dict[Any, int] = defaultdict(int)
        for value, count in self.ways.items():
            ways[change(value)] += count
        return Distribution(ways, self.total)

    def combine(
        self, other: "Distribution", join: Callable[[Any, Any], Hashable]
    ) -> "Distribution":
        check_work(len(self.ways) * len(other.ways))
        ways: dict[Any, int] = defaultdict(int)
        for left, ours in self.ways.items():
            for right, theirs in other.ways.items():
                ways[join(left, right)] += ours * theirs
        return Distribution(ways, self.total * other.total)

    def then(self, follow: Callable[[Any], "Distribution"]) -> "Distribution":
        """The odds of a roll that depends on this one."""
        branches = [(count, follow(value)) for value, count in self.ways.items()]
        if len(branches) == 1:
            return branches[0][1]
        check_work(sum(len(branch.ways) for _, branch in branches))
        common = lcm(*(branch.total for _, branch in branches))
        ways: dict[Any, int] = defaultdict(int)
        for count, branch in branches:
            scale = count * (common // branch.total)
            for value, inner in branch.ways.items():
                ways[value] += scale * inner
        return Distribution(ways, self.total * common)


def check_work(work: int) -> None:
    if work > _MOST_PAIRS:
        raise TooMany


def certain(value: Hashable) -> Distribution:
    return Distribution({value: 1}, 1)


def together(parts: Iterable[Distribution], start: tuple[Any, ...] = ()) -> Distribution:
    """Tuples with a value from each of several independent rolls."""
    return reduce(lambda all_, it: all_.combine(it, lambda a, b: (*a, b)), parts, certain(start))


def _counted(ways: Mapping[int, int]) -> Distribution:
    shared = gcd(*ways.values())
    kept = {value: count // shared for value, count in ways.items() if count}
    return Distribution(kept, sum(kept.values()))


@lru_cache(maxsize=4096)
def dice_term(count: int, sides: int, modifier: str = "", operand: int = 0) -> Distribution:
    """`>` counts the dice that show `operand` or more, and `<` those that show it or less."""
    if modifier in ("kh", "kl") and operand < count:
        return _kept(count, sides, operand, modifier == "kh")
    if modifier in (">", "<", "="):
        faces = {">": sides - operand + 1, "<": operand, "=": int(1 <= operand <= sides)}[modifier]
        hits = min(max(faces, 0), sides)
        return _counted(
            {n: comb(count, n) * hits**n * (sides - hits) ** (count - n) for n in range(count + 1)}
        )
    check_work(count * count * sides // 10)
    return _dice_total(count, sides)


def _dice_total(count: int, sides: int) -> Distribution:
    ways = [1]
    for _ in range(count):
        below = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
        ways = [after - before for before, after in zip(below, below[sides:], strict=False)]
    return _counted(dict(enumerate(ways, count)))


def fate_total(count: int) -> Distribution:
    return dice_term(count, 3).map(lambda total: total - 2 * count)


@lru_cache(maxsize=256)
def exploding(sides: int) -> Distribution:
    """Roll20 itself never stops, which differs from the rules once in `sides` ** 21 rolls."""
    die = plain = dice_term(1, sides)
    for _ in range(limits.EXPLOSIONS):
        more = die.map(lambda total: total + sides)
        die = plain.then(lambda face: more if face == sides else certain(face))  # noqa: B023
    return die


@lru_cache(maxsize=256)
def rerolled(sides: int, comparison: str, target: int) -> Distribution:
    plain = dice_term(1, sides)
    again = {"<": range(target + 1), ">": range(target, sides + 1), "": [target]}[comparison]
    return plain.then(lambda face: plain if face in again else certain(face))


@lru_cache(maxsize=1024)
def pool_total(die: Distribution, count: int, modifier: str = "", kept: int = 0) -> Distribution:
    """For dice whose faces are not equally likely."""
    if count == 1 and (kept or not modifier):
        return die
    check_work(count * count * len(die.ways) ** 2 // 10)
    if not modifier or kept >= count:
        return reduce(lambda total, _: total.combine(die, add), range(count), certain(0))

    def keeping(best: tuple[int, ...], face: int) -> tuple[int, ...]:
        return tuple(sorted((*best, face), reverse=modifier == "kh")[:kept])

    return reduce(lambda best, _: best.combine(die, keeping), range(count), certain(())).map(sum)


def table_total(dice: Notation) -> Distribution:
    if dice.is_plain:
        return _dice_total(dice.number, dice.sides)
    die = plain = dice_term(1, dice.sides)
    for _ in range(1, dice.digits):
        die = die.combine(plain, lambda number, digit: 10 * number + digit)
    if dice.is_fate:
        die = fate_total(1)
    if reroll := dice.reroll:
        die = plain.then(lambda face: plain if face in reroll.faces else certain(face))
    for extra in range(1, limits.EXPLOSIONS + 1) if dice.explodes else ():
        more = plain.map(partial(add, top := extra * dice.sides))
        die = die.then(lambda total: more if total == top else certain(total))  # noqa: B023
    keep = ("kh" if dice.keep.is_highest else "kl", dice.keep.number) if dice.keep else ("", 0)
    return pool_total(die, dice.number, *keep)


def _kept(count: int, sides: int, kept: int, highest: bool) -> Distribution:
    """Assigns the dice to the faces, the best face first, until enough are kept."""
    check_work(sides * sides * kept**3 // 10)
    done: dict[int, int] = defaultdict(int)
    unfinished = {(0, 0): 1}
    for worse in reversed(range(sides)):
        face = worse + 1 if highest else sides - worse
        still: dict[tuple[int, int], int] = defaultdict(int)
        for (assigned, total), ways in unfinished.items():
            left, wanted = count - assigned, kept - assigned
            enough = (worse + 1) ** left
            for showing in range(wanted):
                still[assigned + showing, total + showing * face] += ways * comb(left, showing)
                enough -= comb(left, showing) * worse ** (left - showing)
            done[total + wanted * face] += ways * enough
        unfinished = still
    return _counted(done)

"""A fault at one edge may show only if some other branch is taken, so marks count in twos."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from warcodex.verify.search.ground import Trial


class Pairs:
    def __init__(self) -> None:
        self._met_with: dict[int, int] = defaultdict(int)

    def new_in(self, trial: Trial) -> int:
        together = sum(trial.marks)
        return sum([(together & ~self._met_with[mark]).bit_count() for mark in trial.marks])

    def add(self, trial: Trial) -> bool:
        """Whether any of its pairs is new."""
        together, is_new = sum(trial.marks), False
        for mark in trial.marks:
            if together & ~self._met_with[mark]:
                self._met_with[mark] |= together
                is_new = True
        return is_new


def most_telling(trials: Sequence[Trial], count: int) -> list[Trial]:
    """Whichever adds the most pairs, again and again, and then any with a mark still lacking."""
    pairs = Pairs()
    kept: list[Trial] = []
    # What a case would add can only fall, so an old figure is checked only when it comes first.
    waiting = [(-(len(trial.marks) ** 2), place) for place, trial in enumerate(trials)]
    heapify(waiting)
    while waiting and len(kept) < count:
        figure, place = heappop(waiting)
        if (fresh := -pairs.new_in(trials[place])) == figure:
            pairs.add(trials[place])
            kept.append(trials[place])
        else:
            heappush(waiting, (fresh, place))
    met = {mark for trial in kept for mark in trial.marks}
    for trial in trials:
        if not met.issuperset(trial.marks):
            met.update(trial.marks)
            kept.append(trial)
    return kept

"""Pairwise coverage: a fault at one edge may show only if some other branch is taken too."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from warcodex.verify.search.space import Trial


class PairCoverage:
    def __init__(self) -> None:
        self._met_with: dict[int, int] = defaultdict(int)

    def new_in(self, trial: Trial) -> int:
        together = sum(trial.features)
        return sum(
            [(together & ~self._met_with[feature]).bit_count() for feature in trial.features]
        )

    def add(self, trial: Trial) -> bool:
        """Whether any of its pairs is new."""
        together, is_new = sum(trial.features), False
        for feature in trial.features:
            if together & ~self._met_with[feature]:
                self._met_with[feature] |= together
                is_new = True
        return is_new


def best_covering(trials: Sequence[Trial], count: int) -> list[Trial]:
    """Whichever adds the most pairs, again and again, and then any with a feature still lacking."""
    coverage = PairCoverage()
    kept: list[Trial] = []
    # What a case would add can only fall, so an old figure is checked only when it comes first.
    waiting = [(-(len(trial.features) ** 2), place) for place, trial in enumerate(trials)]
    heapify(waiting)
    while waiting and len(kept) < count:
        figure, place = heappop(waiting)
        if (fresh := -coverage.new_in(trials[place])) == figure:
            coverage.add(trials[place])
            kept.append(trials[place])
        else:
            heappush(waiting, (fresh, place))
    met = {feature for trial in kept for feature in trial.features}
    for trial in trials:
        if not met.issuperset(trial.features):
            met.update(trial.features)
            kept.append(trial)
    return kept

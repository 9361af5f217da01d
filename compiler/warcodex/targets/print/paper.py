"""Sizes of paper and card, and where the cuts fall. Every length is in millimetres."""

from dataclasses import dataclass
from decimal import Decimal

from warcodex.model.printing import Printing

# A quarter of an inch, which is as near to the edge as most printers reach.
_MARGIN = Decimal("6.35")
# A crop mark's distance from the cards, and its least and greatest length.
_MARK_GAP, _SHORTEST_MARK, _LONGEST_MARK = Decimal("0.6"), Decimal(2), Decimal(4)


@dataclass(frozen=True)
class Size:
    name: str
    width: Decimal
    height: Decimal


PAPERS = {
    "letter": Size("Letter", Decimal("215.9"), Decimal("279.4")),
    "a4": Size("A4", Decimal(210), Decimal(297)),
}
CARDS = {
    "poker": Size("poker", Decimal("63.5"), Decimal("88.9")),
    "tarot": Size("tarot", Decimal(70), Decimal(120)),
    "3x5": Size("3 × 5", Decimal("76.2"), Decimal(127)),
}


@dataclass(frozen=True)
class Layout:
    """As many cards as fit, centred on the paper so that backs meet fronts. They share cuts."""

    paper: Size
    card: Size
    # Each card then has its back beside it.
    is_folded: bool

    @property
    def across(self) -> list[Decimal]:
        """How far each upright cut is from the left edge."""
        return _cuts(self.paper.width, self.card.width * (2 if self.is_folded else 1))

    @property
    def down(self) -> list[Decimal]:
        """How far each level cut is from the top edge."""
        return _cuts(self.paper.height, self.card.height)

    @property
    def folds(self) -> list[Decimal]:
        return [cut + self.card.width for cut in self.across[:-1] if self.is_folded]

    @property
    def columns(self) -> int:
        return len(self.across) - 1 + len(self.folds)

    @property
    def rows(self) -> int:
        return len(self.down) - 1


def layout_of(printing: Printing) -> Layout:
    paper, card = PAPERS[printing.paper], CARDS[printing.card_size]
    if printing.card_backs != "fold":
        return Layout(paper, card, is_folded=False)
    turned = Size(paper.name, paper.height, paper.width)
    layouts = (Layout(way, card, is_folded=True) for way in (paper, turned))
    return max(layouts, key=lambda layout: layout.columns * layout.rows)


def crop_marks(cuts: list[Decimal]) -> list[tuple[Decimal, Decimal]]:
    """Where the two marks of a line start and end, given the cuts that cross that line.

    If a printer could not reach them beyond the cards, they lie in the white between the cards.
    """
    first, last = cuts[0], cuts[-1]
    length = min(first - _MARGIN - _MARK_GAP, _LONGEST_MARK)
    near, far = (_MARK_GAP, _MARK_GAP + length) if length >= _SHORTEST_MARK else (0, -_LONGEST_MARK)
    return [(first - near, first - far), (last + near, last + far)]


def _cuts(paper: Decimal, card: Decimal) -> list[Decimal]:
    count = int((paper - 2 * _MARGIN) // card)
    start = (paper - count * card) / 2
    return [start + number * card for number in range(count + 1)]

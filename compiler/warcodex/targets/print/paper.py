"""Sizes of paper and card, and where the cuts fall. Every length is in millimetres."""

from dataclasses import dataclass
from decimal import Decimal

# A quarter of an inch, which is as near to the edge as most printers reach.
_MARGIN = Decimal("6.35")


@dataclass(frozen=True)
class Size:
    name: str
    width: Decimal
    height: Decimal


PAPERS = {
    "letter": Size("Letter", Decimal("215.9"), Decimal("279.4")),
    "a4": Size("A4", Decimal(210), Decimal(297)),
}
POKER = Size("poker", Decimal("63.5"), Decimal("88.9"))


@dataclass(frozen=True)
class Layout:
    """As many cards as fit, centred on the paper. Neighbours share a cut."""

    paper: Size
    card: Size

    @property
    def across(self) -> list[Decimal]:
        """How far each upright cut is from the left edge."""
        return _cuts(self.paper.width, self.card.width)

    @property
    def down(self) -> list[Decimal]:
        """How far each level cut is from the top edge."""
        return _cuts(self.paper.height, self.card.height)

    @property
    def places(self) -> int:
        return (len(self.across) - 1) * (len(self.down) - 1)


def _cuts(paper: Decimal, card: Decimal) -> list[Decimal]:
    count = int((paper - 2 * _MARGIN) // card)
    start = (paper - count * card) / 2
    return [start + number * card for number in range(count + 1)]

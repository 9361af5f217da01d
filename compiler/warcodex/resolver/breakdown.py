"""How a result was reached, in the form that a chat card or a terminal shows."""

from dataclasses import dataclass, field
from typing import NamedTuple

from warcodex.model.types import Secrecy
from warcodex.model.values import Unit


class Roll(NamedTuple):
    sides: int
    faces: tuple[int, ...]
    secrecy: Secrecy
    is_fate: bool = False
    # It picks a card from those that are left.
    is_draw: bool = False

    @property
    def die(self) -> str:
        return "dF" if self.is_fate else f"d{self.sides}"

    @property
    def shown(self) -> tuple[int, ...]:
        """The faces as people read them."""
        return tuple(face - 2 for face in self.faces) if self.is_fate else self.faces


class Note(NamedTuple):
    """What a procedure says or whispers when another one calls it."""

    text: str
    secrecy: Secrecy


class Offered(NamedTuple):
    """Damage that the GM may apply to a unit's bar, or not."""

    unit: Unit
    damage: int
    type: str


@dataclass(slots=True)
class Line:
    """One step of the procedure that was run, with all the dice and notes of the calls in it.

    `gives` and each entry of `then` are lines too, with no step, label or value.
    """

    step: str = ""
    label: str = ""
    secrecy: Secrecy = Secrecy.PUBLIC
    # None if the step is quiet, or is a record.
    value: str | None = None
    rolls: list[Roll] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

"""How a type of unit appears on a VTT's map."""

from collections.abc import Mapping
from dataclasses import dataclass

from warcodex.model.formula import Formula
from warcodex.model.values import Value


@dataclass(frozen=True)
class Reading:
    """A field that is read from an actor. `means` translates the actor's words, if they differ."""

    field: str
    path: str
    means: Mapping[str, Value]


@dataclass(frozen=True)
class Actor:
    """The unit as an actor of one Foundry game system. Paths start at the actor."""

    game: str
    # The type of actor to build for each unit. If blank, units are only read from the GM's actors.
    type: str
    # The attribute that the token's bar shows, such as `attributes.hp`.
    bar: str
    # The formulas read the unit under the name of its kind.
    writes: tuple[tuple[str, Formula], ...]
    reads: tuple[Reading, ...]
    # The procedures to try, in order, when damage is applied to its actor, and on its turn.
    on_damage: tuple[str, ...] = ()
    on_turn: tuple[str, ...] = ()
    # The given fields that are read from a creature's actor, to raise a unit from it in play.
    raises: tuple[Reading, ...] = ()


@dataclass(frozen=True)
class Token:
    # The state field that the bar shows, that follows a bar edited by hand, and that damage lowers.
    bar: str
    # The field that holds the bar's greatest value, if any does.
    full: str
    # Values for the given fields that a unit made from a token has no way to read.
    assumes: Mapping[str, Value]
    actors: tuple[Actor, ...]
    # Each path is an attribute of the token's character, or `token.squares` for its width. Of
    # several with `or` between them, the first that holds anything is read.
    roll20: tuple[Reading, ...]
    # Procedures whose free macros read each input that is named as one of those from a token.
    target_of: tuple[str, ...] = ()

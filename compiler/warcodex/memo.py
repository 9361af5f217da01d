"""Work that several hosts need of one system, done once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from warcodex.model.system import System

T = TypeVar("T")


def once_per_system(work: Callable[[System], T]) -> Callable[[System], T]:
    """A system cannot be hashed. Loading it again makes a new one, whose result ousts the old."""
    done: dict[str, tuple[System, T]] = {}

    @wraps(work)
    def remembered(system: System) -> T:
        if system.id not in done or done[system.id][0] is not system:
            done[system.id] = system, work(system)
        return done[system.id][1]

    return remembered

"""Keeps what a project has worked out, until what it was worked out from changes."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from warcodex.diagnostics import SourceError

T = TypeVar("T")


class Cache:
    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def get(self, key: Hashable, inputs: object, make: Callable[[], T]) -> T:
        """A fault is a result too, and is raised again."""
        if key not in self._kept or self._kept[key][0] != inputs:
            try:
                self._kept[key] = inputs, make()
            except SourceError as error:
                self._kept[key] = inputs, error
        if isinstance(result := self._kept[key][1], SourceError):
            raise SourceError(*result.diagnostics)
        return cast(T, result)

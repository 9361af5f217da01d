"""Reads documents whose shape cannot be trusted."""

from collections.abc import Iterator
from contextlib import contextmanager

from warcodex.verify.report import FileReport, Unreadable


@contextmanager
def well_formed(report: FileReport, name: str) -> Iterator[None]:
    """Reports a document that cannot be read, or that lacks a part which a check reaches for."""
    with report.reading():
        try:
            yield
        except Unreadable as error:
            raise Unreadable(f"{name}: {error}") from None
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise Unreadable(f"{name} is malformed ({type(error).__name__}: {error})") from None

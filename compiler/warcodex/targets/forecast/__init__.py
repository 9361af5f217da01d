"""A forecast as one HTML page with plots. It is written on request, and is no part of a build."""

from pathlib import Path

from warcodex.odds import figures
from warcodex.output import OutputError
from warcodex.reckoning import Briefing
from warcodex.targets.forecast import plots
from warcodex.targets.pages import render

# The template puts this on the page, so that a later forecast knows that it may replace it.
_MARK = b'<div data-warcodex="forecast">'


def page_of(briefing: Briefing) -> str:
    return render(
        "forecast/templates/page.html.j2", briefing=briefing, figures=figures, plots=plots
    )


def refuse_if_taken(path: Path) -> None:
    try:
        is_taken = path.is_symlink() or (
            path.exists() and not (path.is_file() and _MARK in path.read_bytes())
        )
    except OSError as error:
        raise OutputError(f"{path} cannot be read: {error.strerror}.") from None
    if is_taken:
        raise OutputError(
            f"{path} is in the way, and is not a forecast that warcodex wrote. Nothing was changed."
            "\nMove it, or give --page another name."
        )


def write_page(path: Path, briefing: Briefing) -> None:
    page = page_of(briefing).encode()
    refuse_if_taken(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(page)
    except OSError as error:
        raise OutputError(f"{path} cannot be written: {error.strerror}.") from None

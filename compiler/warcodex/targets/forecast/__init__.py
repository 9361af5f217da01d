"""A forecast as one HTML page with plots. It is written on request, and is no part of a build."""

from warcodex.odds import formatting
from warcodex.odds.report import Briefing
from warcodex.targets.forecast import plots
from warcodex.targets.pages import render

# The template puts this on the page, so that a later forecast knows that it may replace it.
MARK = b'<div data-warcodex="forecast">'


def page_of(briefing: Briefing) -> str:
    return render(
        "forecast/templates/page.html.j2", briefing=briefing, formatting=formatting, plots=plots
    )

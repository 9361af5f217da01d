"""Puts together the JavaScript that stands in for a host."""

from functools import cache
from pathlib import Path


@cache
def mock_js(folder: str, *names: str) -> str:
    """The files of a folder in `verify`, after those that all hosts share."""
    paths = ["jobs", "figures", *(f"{folder}/{name}" for name in names)]
    return "\n".join((Path(__file__).parent / f"{it}.js").read_text("utf-8") for it in paths)

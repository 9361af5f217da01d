"""Puts together the JavaScript that stands in for a host."""

from functools import cache

from warcodex.assets import read_asset


@cache
def mock_js(folder: str, *names: str) -> str:
    """The files of a folder in `web/mocks`, after those that all hosts share."""
    paths = ["jobs", "system-data", *(f"{folder}/{name}".lstrip("/") for name in names)]
    return "\n".join(read_asset(f"mocks/{it}.js") for it in paths)

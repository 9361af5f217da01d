"""Finds what a page's CSS hides. It knows the plain ways to hide text, and is no browser."""

import re
from functools import lru_cache

from bs4 import BeautifulSoup
from soupsieve import SelectorSyntaxError

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_STATEMENT = re.compile(r"([^{};]*)([{};])")
_HIDING = re.compile(
    r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|color\s*:\s*transparent"
    r"|(opacity|font-size)\s*:\s*0(\.0*)?(?![.\d]))",
    re.IGNORECASE,
)


def hides(declarations: str) -> bool:
    return bool(_HIDING.search(declarations))


def apply_style_sheets(document: BeautifulSoup) -> None:
    """Give the `hidden` attribute to all that a style sheet hides, on paper or on a screen."""
    for sheet in document.find_all("style"):
        for selector in _hiding_selectors(sheet.get_text()):
            try:
                hidden = document.select(selector)
            except (SelectorSyntaxError, NotImplementedError):
                # A browser drops a broken rule too, and a pseudo-element holds none of our text.
                continue
            for element in hidden:
                element["hidden"] = ""


@lru_cache(maxsize=8)
def _hiding_selectors(css: str) -> tuple[str, ...]:
    selectors: list[str] = []
    open_rules: list[str] = []
    for text, end in _STATEMENT.findall(_COMMENT.sub("", css)):
        outer = open_rules[-1] if open_rules else ""
        if end == "{":
            open_rules.append(_nested(outer, text.strip()))
        elif outer and hides(text):
            selectors.append(outer)
        if end == "}" and open_rules:
            open_rules.pop()
    return tuple(selectors)


def _nested(outer: str, selector: str) -> str:
    if selector.startswith("@"):
        return outer
    if not outer:
        return selector
    return (selector if "&" in selector else f"& {selector}").replace("&", f":is({outer})")

"""HTML as a tree of elements."""

from typing import TypeAlias

from bs4 import BeautifulSoup, Tag

Element: TypeAlias = Tag


def parse_html(text: str) -> Element:
    """A page or a piece of one."""
    # A bare address or file name would draw a warning from the parser.
    return BeautifulSoup(f"<div>{text}</div>", "html.parser")

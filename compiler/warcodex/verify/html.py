"""HTML as a browser parses it, and the text in it that a reader can see."""

import re
from collections.abc import Iterator
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from warcodex.verify.css import hides, hiding_selectors

_UNSEEN = "script, style, x-template, noscript, [hidden]"
# The parser keeps what is in a template out of reach, unless it goes by another name.
_TEMPLATE = re.compile(r"(?:(?<=<)|(?<=</))template(?=[\s>])")
_TOOLTIPS = ("title", "alt", "aria-label", "value", "placeholder")
_IN_LINE = {"a", "b", "code", "em", "i", "small", "span", "strong", "wbr"}


class Element:
    """A part of a page, with the ids of that page's nodes that are `hidden` or have been `read`."""

    def __init__(self, node: LexborNode, hidden: frozenset[int], read: set[int]) -> None:
        self._node = node
        self._hidden = hidden
        self._read = read

    def __getitem__(self, attribute: str) -> str:
        return self._node.attrs.get(attribute) or ""

    @property
    def parent(self) -> "Element | None":
        return self._at(node) if (node := self._node.parent) else None

    @property
    def children(self) -> list["Element"]:
        return [self._at(node) for node in self._node.iter() if node.is_element_node]

    def select(self, selector: str) -> list["Element"]:
        """The elements inside this one that a CSS selector matches."""
        found, own = self._node.css(selector), self._node.mem_id
        return [self._at(node) for node in found if node.mem_id != own]

    def find(self, selector: str) -> "Element | None":
        return next(iter(self.select(selector)), None)

    def extract(self) -> None:
        """Takes it out of its page."""
        self._node.remove(recursive=False)

    def get_text(self) -> str:
        """All its text as it is written, seen or not."""
        return self._node.text()

    def unread(self) -> Iterator[str]:
        """Each run of text, seen or not, that `shown` has not marked as read, and each tooltip."""
        for node in self._node.traverse(include_text=True):
            if node.is_element_node:
                yield from (
                    text or "" for name, text in node.attributes.items() if name in _TOOLTIPS
                )
            elif node.is_text_node and node.mem_id not in self._read:
                yield "" if node.parent and node.parent.tag in ("script", "style") else node.text()

    def shown(self, mark_as_read: bool = False) -> str:
        """What a reader sees, with a space at each edge of a block."""
        pieces: list[str] = []
        # A damaged page can nest deeper than Python recurses. None stands for an edge.
        waiting: list[LexborNode | None] = [self._node]
        while waiting:
            if (node := waiting.pop()) is None:
                pieces.append(" ")
            elif node.mem_id in self._hidden:
                continue
            elif node.is_text_node:
                pieces.append(node.text())
                if mark_as_read:
                    self._read.add(node.mem_id)
            elif node.is_element_node:
                edge = [] if node.tag in _IN_LINE else [None]
                waiting += [*edge, *list(node.iter(include_text=True))[::-1], *edge]
        return "".join(pieces)

    def _at(self, node: LexborNode) -> "Element":
        return Element(node, self._hidden, self._read)


def parse_html(text: str) -> Element:
    """A page, or a piece of one. What is hidden either on paper or on a screen counts as hidden."""
    root = LexborHTMLParser(_TEMPLATE.sub("x-template", text)).root
    assert root
    unseen = root.css(_UNSEEN)
    unseen += [node for node in root.css("[style]") if hides(node.attrs["style"] or "")]
    for sheet in root.css("style"):
        for selector in hiding_selectors(sheet.text()):
            # A browser drops a broken rule too.
            with suppress(SelectolaxError):
                unseen += root.css(selector)
    return Element(root, frozenset(node.mem_id for top in unseen for node in top.traverse()), set())

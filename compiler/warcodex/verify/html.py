"""HTML as a browser parses it, and the text in it that a reader can see."""

from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from warcodex.verify.css import hides, hiding_selectors

_UNSEEN = "script, style, template, noscript, [hidden]"
_IN_LINE = {"a", "b", "code", "em", "i", "small", "span", "strong", "wbr"}


class Element:
    """A part of a page. `hidden` has the id of each node of that page that a reader cannot see."""

    def __init__(self, node: LexborNode, hidden: frozenset[int]) -> None:
        self._node = node
        self._hidden = hidden

    def __getitem__(self, attribute: str) -> str:
        return self._node.attrs.get(attribute) or ""

    @property
    def parent(self) -> "Element | None":
        return Element(node, self._hidden) if (node := self._node.parent) else None

    @property
    def children(self) -> list["Element"]:
        return [Element(node, self._hidden) for node in self._node.iter() if node.is_element_node]

    @property
    def strings(self) -> list[str]:
        """Each run of text between two tags, seen or not."""
        nodes = self._node.traverse(include_text=True)
        return [node.text() for node in nodes if node.is_text_node]

    def select(self, selector: str) -> list["Element"]:
        """The elements inside this one that a CSS selector matches."""
        found, own = self._node.css(selector), self._node.mem_id
        return [Element(node, self._hidden) for node in found if node.mem_id != own]

    def find(self, selector: str) -> "Element | None":
        return next(iter(self.select(selector)), None)

    def extract(self) -> None:
        """Takes it out of its page."""
        self._node.remove(recursive=False)

    def get_text(self) -> str:
        """All its text as it is written, seen or not."""
        return self._node.text()

    def shown(self) -> str:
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
            elif node.is_element_node:
                edge = [] if node.tag in _IN_LINE else [None]
                waiting += [*edge, *list(node.iter(include_text=True))[::-1], *edge]
        return "".join(pieces)


def parse_html(text: str) -> Element:
    """A page, or a piece of one. What is hidden either on paper or on a screen counts as hidden."""
    root = LexborHTMLParser(text).root
    assert root
    unseen = root.css(_UNSEEN)
    unseen += [node for node in root.css("[style]") if hides(node.attrs["style"] or "")]
    for sheet in root.css("style"):
        for selector in hiding_selectors(sheet.text()):
            # A browser drops a broken rule too.
            with suppress(SelectolaxError):
                unseen += root.css(selector)
    return Element(root, frozenset(node.mem_id for top in unseen for node in top.traverse()))

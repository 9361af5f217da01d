"""A file as it was written: text, lists and blocks, each with its place.

The typed accessors are for documents that have passed their schema.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from warcodex.diagnostics import COMMAND_LINE, Span


@dataclass(frozen=True)
class Scalar:
    """Every scalar is text. The field that it fills decides what it means."""

    text: str
    span: Span = COMMAND_LINE
    # YAML's mark for how it was written: "" if bare, else a quote, `|` or `>`.
    style: str = ""
    # Followed by something like ` #9`, which YAML drops as a comment.
    is_cut_short: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.style and self.text in ("", "~", "null")

    def span_of(self, start: int, end: int) -> Span:
        """Where part of the text stands in the file, whatever folding and quoting did to it."""
        if not self.span.lines:
            return self.span
        written = self._written()
        line, column = self.span.line, self.span.column
        for wanted in self.text[: start + 1]:
            if not wanted.isspace():
                places = (place for char, place in written if char == wanted)
                line, column = next(places, (line, column))
        return replace(self.span, line=line, column=column, length=end - start)

    def _written(self) -> Iterator[tuple[str, tuple[int, int]]]:
        line, column = self.span.line, self.span.column
        if self.style in ("|", ">"):
            line, column = line + 1, 1
        elif self.style:
            column += 1
        for number, text in enumerate(self.span.lines[line - 1 :], line):
            for place, char in enumerate(text[column - 1 :], column):
                yield char, (number, place)
            column = 1


@dataclass(frozen=True)
class Items:
    items: list["Node"]
    span: Span = COMMAND_LINE


@dataclass(frozen=True)
class Block:
    """A mapping, in written order."""

    values: dict[str, "Node"] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)
    span: Span = COMMAND_LINE

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __getitem__(self, key: str) -> "Node":
        return self.values[key]

    def pairs(self) -> Iterator[tuple[Scalar, "Node"]]:
        return ((self.keys[key], value) for key, value in self.values.items())

    def scalar(self, key: str) -> Scalar:
        node = self.values.get(key) or Scalar("", self.span)
        assert isinstance(node, Scalar)
        return node

    def block(self, key: str) -> "Block":
        return as_block(self.values.get(key) or Block(span=self.span))

    def items(self, key: str) -> list["Node"]:
        return as_items(self[key]) if key in self else []

    def blocks(self, key: str) -> list["Block"]:
        return [as_block(item) for item in self.items(key)]

    def updated(self, other: "Block") -> "Block":
        return Block(self.values | other.values, self.keys | other.keys, self.span)

    def under(self, name: str) -> "Block":
        """The entries such as `army.hp`, by what follows the dot."""
        pairs = [
            (replace(key, text=key.text.removeprefix(f"{name}.")), node)
            for key, node in self.pairs()
            if key.text.startswith(f"{name}.")
        ]
        return block_of(pairs, self.span)

    def without(self, *keys: str) -> "Block":
        return block_of([pair for pair in self.pairs() if pair[0].text not in keys], self.span)


Node: TypeAlias = Scalar | Items | Block


def block_of(pairs: list[tuple[Scalar, Node]], span: Span = COMMAND_LINE) -> Block:
    return Block(
        {key.text: value for key, value in pairs}, {key.text: key for key, _ in pairs}, span
    )


def as_block(node: Node, short_for: str = "") -> Block:
    """The node as a block. With `short_for`, anything else is a block of that key alone."""
    if isinstance(node, Block):
        return node
    assert short_for
    return block_of([(Scalar(short_for, node.span), node)], node.span)


def as_items(node: Node) -> list[Node]:
    """One thing alone stands for a list of one."""
    return node.items if isinstance(node, Items) else [node]


def plain(node: Node) -> object:
    """The node as JSON data, for a schema to judge."""
    match node:
        case Scalar():
            return node.text
        case Items():
            return [plain(item) for item in node.items]
        case Block():
            return {key: plain(value) for key, value in node.values.items()}

"""Changes one value in the text of a YAML or JSON file.

Only that value's characters are replaced, so comments, order, quoting and indentation all stay.
"""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Mapping

import yaml

from warcodex.diagnostics import FieldPath, Span, fault, quoted
from warcodex.source.documents import field_name
from warcodex.source.reader import parse
from warcodex.source.text import NO_WIDTH, decode, read_text

_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_NEEDS_NO_QUOTES = re.compile(r"(?!null$)-?\w+([ -]\w+)*")


def with_value(data: bytes, file: str, field: FieldPath, value: object) -> bytes:
    """The file as UTF-8, with the value in place. None takes the key or the item out.

    A key that the file lacks is added last, as is an item at the first free place of a list.
    """
    parse(data, file, may_be_empty=True)
    start, end, new = _Editor(read_text(data, file), file).edit(field, value)
    # Those places are in the text as it is read, which lacks the characters that have no width.
    text = decode(data, file).removeprefix("\ufeff")
    places = [place for place, char in enumerate(f"{text}.") if not NO_WIDTH.match(char)]
    edited = text[: places[start]] + new + text[places[end] :]
    return BOM_UTF8 * data.startswith(BOM_UTF8) + edited.encode()


class _Editor:
    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.line_starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.is_json = file.lower().endswith(".json")

    def edit(self, field: FieldPath, value: object) -> tuple[int, int, str]:
        """Where to cut the text, and what to put there."""
        # An emoji as JSON spells it is more than YAML can read, and only its length matters here.
        readable = re.sub(r"\\u[dD][89a-fA-F]", r"\\u00", self.text)
        roots = yaml.compose_all(readable, yaml.CBaseLoader)
        node: yaml.Node | None = next((it for it in roots if it.value), None)
        if node is None:
            lines = "" if value is None else self.pair(field, value)
            return self.add_line(len(self.text), 0, lines) if lines else (0, 0, "")
        for depth, key in enumerate(field):
            rest, place = field[depth:], _place(node, key, is_top=depth == 0)
            if place is not None and value is None and len(rest) == 1:
                return self.remove(node, place)
            if place is not None:
                node = _entries(node)[place][1]
            elif value is None:
                return 0, 0, ""
            elif isinstance(node, yaml.MappingNode) and isinstance(key, str):
                return self.add(node, self.pair(rest, value))
            elif isinstance(node, yaml.SequenceNode) and key == len(node.value):
                item = self.spelt(_nested(rest[1:], value))
                return self.add(node, item if node.flow_style else f"- {item}")
            elif node.value == "" and isinstance(key, str):
                return self.replace(node, _nested(rest, value))
            else:
                message = f"This file has no place for {quoted('.'.join(map(str, field)))}."
                raise fault("unknown-key", message, Span(self.file, field=field))
        return self.replace(node, value)

    def replace(self, node: yaml.Node, value: object) -> tuple[int, int, str]:
        start = self.place(node.start_mark)
        # A list may start right under its key, but no other value may.
        is_dashes = isinstance(node, yaml.SequenceNode) and not node.flow_style
        is_blank = start == self.end(node)
        space = "  " if is_dashes else " " * is_blank
        return start, self.end(node), space + self.spelt(value)

    def add(self, node: yaml.CollectionNode, entry: str) -> tuple[int, int, str]:
        if not node.flow_style:
            return self.add_line(self.line_after(node), node.start_mark.column, entry)
        place = self.end(_entries(node)[-1][1]) if node.value else self.place(node.start_mark) + 1
        return place, place, ", " * bool(node.value) + entry

    def add_line(self, place: int, indent: int, entry: str) -> tuple[int, int, str]:
        before = "" if place in self.line_starts else self.newline
        return place, place, f"{before}{' ' * indent}{entry}{self.newline}"

    def remove(self, node: yaml.Node, place: int) -> tuple[int, int, str]:
        entries = _entries(node)
        if len(entries) == 1:
            return self.replace(node, {} if isinstance(node, yaml.MappingNode) else [])
        first, last = entries[place]
        start = self.place(first.start_mark)
        line = self.line_starts[first.start_mark.line]
        lead = "-" if isinstance(node, yaml.SequenceNode) else ""
        if not getattr(node, "flow_style", True) and self.text[line:start].strip() == lead:
            return line, self.line_after(last), ""
        if place == 0:
            return start, self.place(entries[1][0].start_mark), ""
        return self.end(entries[place - 1][1]), self.end(last), ""

    def line_after(self, node: yaml.Node) -> int:
        line_end = _LINE_END.search(self.text, self.end(node))
        return line_end.end() if line_end else len(self.text)

    def pair(self, field: FieldPath, value: object) -> str:
        return f"{self.spelt(field[0])}: {self.spelt(_nested(field[1:], value))}"

    def spelt(self, value: object) -> str:
        if isinstance(value, Mapping):
            return "{" + ", ".join(self.pair((key,), it) for key, it in value.items()) + "}"
        if isinstance(value, list | tuple):
            return "[" + ", ".join(map(self.spelt, value)) + "]"
        if isinstance(value, str) and not self.is_json and _NEEDS_NO_QUOTES.fullmatch(value):
            return value
        text = json.dumps(value, ensure_ascii=False)
        return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)

    def place(self, mark: yaml.Mark) -> int:
        is_past_the_end = mark.line >= len(self.line_starts)
        return len(self.text) if is_past_the_end else self.line_starts[mark.line] + mark.column

    def end(self, node: yaml.Node) -> int:
        """YAML's own mark for the end of a block lies past any comments that follow it."""
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            return self.end(_entries(node)[-1][1])
        start = self.place(node.start_mark)
        return start + len(self.text[start : self.place(node.end_mark)].rstrip())


def _entries(node: yaml.Node) -> list[tuple[yaml.Node, yaml.Node]]:
    """The first and the last node of each: a key and its value, or an item twice."""
    if isinstance(node, yaml.SequenceNode):
        return [(item, item) for item in node.value]
    return node.value if isinstance(node, yaml.MappingNode) else []


def _place(node: yaml.Node, key: str | int, is_top: bool) -> int | None:
    spell = field_name if is_top else str
    is_list = isinstance(node, yaml.SequenceNode)
    keys = [str(n) if is_list else spell(it.value) for n, (it, _) in enumerate(_entries(node))]
    return keys.index(wanted) if (wanted := spell(str(key))) in keys else None


def _nested(field: FieldPath, value: object) -> object:
    return {field[0]: _nested(field[1:], value)} if field else value

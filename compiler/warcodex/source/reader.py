"""Reads a YAML or JSON file into nodes. It takes a strict subset of YAML, with no surprises."""

import json
import re
from collections.abc import Iterator

import yaml

from warcodex import limits
from warcodex.diagnostics import COMMAND_LINE, Faults, FieldPath, SourceError, Span, fault, quoted
from warcodex.source.nodes import Block, Items, Node, Scalar
from warcodex.source.text import read_text
from warcodex.source.tree import TreePath

_QUOTE_IT = 'If this is text, put it in double quotes: "like this".'
_SHAPE = "It should hold lines such as `system: …` and `name: …`."
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")
_SWALLOWED = re.compile(r" #(\S| \d+\s*$)")


def read_source(path: TreePath) -> bytes:
    return path.read(limits.FILE_BYTES, "A large system can be split into several files.")


def parse(data: bytes, name: str, may_be_empty: bool = False) -> Block:
    if document := _parse(read_text(data, name), name):
        return document
    if may_be_empty:
        return Block(span=Span(name))
    raise fault("empty", "This file is empty.", Span(name), _SHAPE)


def _parse(text: str, name: str) -> Block | None:
    if odd := _NOT_TEXT.search(text):
        raise fault(
            "not-text",
            f"This looks like a binary file, not text: it holds the character {ord(odd[0]):#04x}.",
            Span(name, text.count("\n", 0, odd.start()) + 1),
            "Write it in a text editor, and save it as plain text.",
        )
    # JSON spells an emoji as two escapes, which is the one thing in it that YAML cannot read.
    text = _SURROGATE_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"'), text)
    return _Reader(text, name).document()


class _Reader:
    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self.lines = tuple(text.splitlines())
        self.events: Iterator[yaml.Event] = yaml.parse(text, Loader=yaml.CBaseLoader)
        self.faults = Faults()

    def document(self) -> Block | None:
        try:
            roots = [
                self.node(next(self.events), ())
                for event in self.events
                if isinstance(event, yaml.DocumentStartEvent)
            ]
        except yaml.MarkedYAMLError as error:
            raise self.syntax_fault(error) from None
        self.faults.stop_if_any()
        roots = [root for root in roots if not (isinstance(root, Scalar) and root.is_blank)]
        if not roots:
            return None
        if len(roots) > 1:
            message = "A second document starts here, after a `---` line."
            raise fault("yaml", message, roots[1].span, "Give each one a file of its own.")
        if not isinstance(roots[0], Block):
            raise fault(
                "wrong-shape", "This file has no `key: value` lines.", roots[0].span, _SHAPE
            )
        return roots[0]

    def node(self, event: yaml.Event, field: FieldPath) -> Node:
        span = self.span(event.start_mark, field, _length(event))
        if len(field) >= limits.FILE_NESTING:
            raise _too_deep(span)
        if getattr(event, "anchor", None):
            message = "YAML anchors and aliases (`&name`, `*name`) are not accepted."
            help = f"Write the value out. {_QUOTE_IT}"
            raise fault("alias", message, span, help)
        if getattr(event, "tag", None):
            message = "YAML tags (`!name`) are not accepted."
            raise fault("yaml", message, span, _QUOTE_IT)
        if isinstance(event, yaml.ScalarEvent):
            return self.scalar(event, span)
        if isinstance(event, yaml.MappingStartEvent):
            return self.block(span, is_inline=bool(event.flow_style))
        items = [self.node(it, (*field, place)) for place, it in enumerate(self.children())]
        return Items(items, span)

    def children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def scalar(self, event: yaml.ScalarEvent, span: Span) -> Scalar:
        end = event.end_mark
        assert end
        is_cut_short = not event.style and _SWALLOWED.match(self.line(end.line + 1), end.column)
        return Scalar(event.value, span, event.style or "", bool(is_cut_short))

    def block(self, span: Span, is_inline: bool) -> Block:
        block = Block(span=span)
        for event in self.children():
            field = (*span.field, getattr(event, "value", ""))
            key, value = self.node(event, field), self.node(next(self.events), field)
            with self.faults.noting():
                if not isinstance(key, Scalar):
                    raise fault("yaml", "A key must be a name.", key.span, _QUOTE_IT)
                if is_inline and isinstance(value, Scalar) and not (value.text or value.style):
                    raise _split_fault(key, is_first=not block.values)
                add_pair(block, key, value)
        return block

    def span(self, mark: object, field: FieldPath = (), length: int = 1) -> Span:
        line, column = getattr(mark, "line", 0), getattr(mark, "column", 0)
        return Span(self.name, line + 1, column + 1, length, self.lines, field)

    def line(self, number: int) -> str:
        return self.lines[number - 1] if number <= len(self.lines) else ""

    def syntax_fault(self, error: yaml.MarkedYAMLError) -> SourceError:
        problem = error.problem or ""
        # For what was never closed or finished, the place where it began is the useful one.
        unfinished = "expected ':'" in problem or re.search("quoted|flow", error.context or "")
        span = self.span(error.context_mark if unfinished else error.problem_mark)
        line = self.line(span.line)
        if "nesting depth" in problem:
            # The scanner reads ahead, so it can meet its own limit before we meet ours.
            return _too_deep(span)
        if line.startswith("```"):
            help = "Delete the lines of three backticks: they are Markdown, not YAML."
        elif any(text.lstrip().startswith("//") for text in self.lines[: span.line]):
            help = "A comment starts with `#`, not `//`."
        elif re.match(r" *\t", line):
            help = "Indent with spaces: YAML does not accept tabs there."
        elif unglued := _first_unspaced_colon(self.lines[max(0, span.line - 2) : span.line]):
            help = f"Put a space after the colon in {quoted(unglued)}."
        elif "expected ':'" in problem:
            help = "Each line needs a key, a colon and a space before its value."
        elif _is_valid_alone(line):
            help = "Line this up with the lines like it, and start each item of a list with `- `."
        elif line.count('"') > 2:
            help = "Inside double quotes, use single ones."
        elif line.count('"') == 1 or sum(map(line.count, "{[")) > sum(map(line.count, "]}")):
            help = "Check that quotes and brackets are closed."
        else:
            help = _QUOTE_IT
        return fault("yaml", f"This is not valid YAML: {problem}.", span, help)


def add_pair(block: Block, key: Scalar, value: Node) -> None:
    if key.text in block:
        first = block.keys[key.text].span
        where = f"line {first.line}" if first.file == key.span.file else str(first)
        help = "" if first is COMMAND_LINE else f"It is also at {where}. "
        help += "Keep one of them."
        raise fault("duplicate", f"{quoted(key.text)} is given twice.", key.span, help)
    block.values[key.text] = value
    block.keys[key.text] = key


def _length(event: yaml.Event) -> int:
    """How much of its line a caret should mark."""
    if not isinstance(event, yaml.ScalarEvent):
        return 1
    start, end = event.start_mark, event.end_mark
    assert start and end
    return end.column - start.column if end.line == start.line else len(event.value)


def _is_valid_alone(line: str) -> bool:
    """If it is, the fault lies in how it is indented."""
    try:
        return bool(list(yaml.parse(line.strip(), Loader=yaml.CBaseLoader)))
    except yaml.YAMLError:
        return False


def _too_deep(span: Span) -> SourceError:
    return fault("limit", f"This is nested deeper than the limit of {limits.FILE_NESTING}.", span)


def _split_fault(key: Scalar, is_first: bool) -> SourceError:
    if _first_unspaced_colon((key.text,)):
        help = f"Put a space after the colon in {quoted(key.text)}."
        return fault("yaml", "YAML reads this as one word.", key.span, help)
    if is_first:
        return fault(
            "yaml", "YAML reads a value that starts with `{` as a block.", key.span, _QUOTE_IT
        )
    return fault(
        "split",
        f"Inside `{{ }}` a comma ends a value, so {quoted(key.text)} was split off.",
        key.span,
        "Put the whole value in double quotes, or give each key a line of its own.",
    )


def _first_unspaced_colon(lines: tuple[str, ...]) -> str | None:
    return next((line.strip() for line in lines if re.match(r"\s*\w+:\S", line)), None)

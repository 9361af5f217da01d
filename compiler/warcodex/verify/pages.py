"""Reads a sheet or a card out of HTML, and compares what a reader sees with the resolver's."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import TypeVar, assert_never

from bs4 import BeautifulSoup, ParserRejectedMarkup
from bs4.element import NavigableString, Tag
from markdown_it import MarkdownIt

from warcodex.memo import once_per_system
from warcodex.model.system import System
from warcodex.resolver.handouts import (
    Blanks,
    Block,
    Entry,
    Grid,
    Handouts,
    Page,
    Prose,
    Stats,
    Track,
)
from warcodex.verify.chances import Chances
from warcodex.verify.report import FileReport, Unreadable, read_text
from warcodex.verify.styles import apply_style_sheets, hides

T = TypeVar("T")

# A longer track is printed as a ledger.
_MOST_MARKS = 50
_HOLE = re.compile("\ue000([0-9]+)\ue001")
_UNSEEN = {"script", "style", "template", "noscript"}
_IN_LINE = {"a", "b", "code", "em", "i", "small", "span", "strong", "wbr"}
# A host's own markup is defused with these, and a reader sees none of them.
_NO_WIDTH = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff"))


@once_per_system
def handouts_of(system: System) -> Handouts:
    return Handouts(system, odds=Chances())


def read_html(folder: Path, file: str) -> BeautifulSoup:
    """A page of the build, with what its style sheets hide marked as hidden."""
    text = read_text(folder, file)
    try:
        document = BeautifulSoup(text, "html.parser") if "<" in text else None
    except ParserRejectedMarkup:
        document = None
    if document is None or document.body is None:
        raise Unreadable(f"{file} is not an HTML page")
    apply_style_sheets(document)
    return document


def compare_page(report: FileReport, element: Tag, page: Page) -> None:
    """Compare the blocks inside an element with a page's. Its title is the caller's to check."""
    sections = marked(element, "data-block")
    for number, block, section in paired(report, f"{page.id}: blocks", page.blocks, sections):
        name = f"“{block.title}”" if block.title else f"block {number}"
        _compare_block(report, f"{page.id}, {name}", block, section)


def compare_text(report: FileReport, what: str, expected: object, *elements: Tag) -> None:
    report.cases += 1
    wanted, found = _plain(str(expected)), visible_text(*elements)
    if wanted != found:
        report.differs(what, wanted or "(nothing)", found or "(nothing)")


def paired(
    report: FileReport, what: str, expected: Sequence[T], found: Sequence[Tag]
) -> Iterator[tuple[int, T, Tag]]:
    """Each thing expected, with its number and its element, which is empty if it is missing."""
    if len(expected) != len(found):
        report.differs(f"{what}, how many", len(expected), len(found))
    elements = [*found, *[Tag(name="div")] * (len(expected) - len(found))]
    return zip(range(1, len(expected) + 1), expected, elements, strict=False)


def marked(element: Tag, attribute: str) -> list[Tag]:
    """The elements inside one that have an attribute. This is much quicker than `select`."""
    return [tag for tag in element.descendants if isinstance(tag, Tag) and attribute in tag.attrs]


def visible_text(*elements: Tag) -> str:
    shown = (tag for tag in elements if not any(map(_is_hidden, tag.parents)))
    return _plain(" ".join(map(_text, shown)))


def _text(element: Tag) -> str:
    # A damaged page can nest deeper than Python recurses.
    pieces: list[str] = []
    waiting: list[object] = [element]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Tag) and not _is_hidden(node):
            edge = NavigableString("" if node.name in _IN_LINE else " ")
            waiting += [edge, *reversed(node.contents), edge]
        elif type(node) is NavigableString:  # A comment is a subclass of it.
            pieces.append(node)
    return "".join(pieces)


def _is_hidden(element: Tag) -> bool:
    attributes = element.attrs
    return (
        element.name in _UNSEEN
        or "hidden" in attributes
        or ("style" in attributes and hides(str(attributes["style"])))
    )


def _plain(text: str) -> str:
    return " ".join(text.translate(_NO_WIDTH).split())


def _compare_block(report: FileReport, where: str, block: Block, section: Tag) -> None:
    compare_text(report, f"{where}, heading", block.title, *marked(section, "data-heading"))
    compare_text(report, f"{where}, note", block.note, *marked(section, "data-footnote"))
    match content := block.content:
        case Prose():
            compare_text(report, f"{where}, text", _words(content), *marked(section, "data-prose"))
        case Stats() | Blanks():
            found = marked(section, "data-entry")
            for _, entry, element in paired(report, f"{where}: entries", content.entries, found):
                what = f"{where}, {entry.label}"
                compare_text(report, what, f"{entry.label} {_reading(entry)}", element)
        case Grid():
            _compare_grid(report, where, content, section)
        case Track():
            _compare_track(report, where, content, section)
        case _:
            assert_never(content)


def _compare_grid(report: FileReport, where: str, grid: Grid, section: Tag) -> None:
    lines = [("headings", [(entry.label, entry.label) for entry in row]) for row in grid.rows[:1]]
    for row in grid.rows:
        name = f"row “{row[0].value}”" if row else "an empty row"
        lines.append((name, [(entry.label, _reading(entry)) for entry in row]))
    for _, (name, cells), line in paired(report, f"{where}: rows", lines, section.find_all("tr")):
        found = [cell for cell in line.children if isinstance(cell, Tag)]
        for _, (label, text), cell in paired(report, f"{where}, {name}: cells", cells, found):
            compare_text(report, f"{where}, {name}, column “{label}”", text, cell)


def _compare_track(report: FileReport, where: str, track: Track, section: Tag) -> None:
    compare_text(report, f"{where}, start", track.total, *marked(section, "data-total"))
    marks = []
    if len(track.marks) > _MOST_MARKS:
        compare_text(report, f"{where}, step", track.every, *marked(section, "data-every"))
        if not visible_text(*marked(section, "data-ledger")):
            report.differs(f"{where}: the ledger is missing")
    elif track.total > 0:
        marks = [*track.marks, 0]
    found = marked(section, "data-mark")
    for number, mark, element in paired(report, f"{where}: marks", marks, found):
        compare_text(report, f"{where}, mark {number}", mark, element)


def _reading(entry: Entry) -> str:
    return f"{entry.value} {entry.note}"


def _words(prose: Prose) -> str:
    holes = {str(number): hole for number, hole in enumerate(prose.holes, 1)}
    return _HOLE.sub(lambda hole: holes.get(hole[1], ""), _without_markup(prose.markdown))


@lru_cache(maxsize=1024)
def _without_markup(markdown: tuple[str, ...]) -> str:
    """The words of some Markdown, from its tokens, with a numbered stand-in for each hole."""
    holes = (f"\ue000{number}\ue001" for number in range(1, len(markdown)))
    source = "".join(text + hole for text, hole in zip_longest(markdown, holes, fillvalue=""))
    return " ".join(
        "".join(" " if part.type.endswith("break") else part.content for part in token.children)
        if token.children
        else token.content
        for token in _markdown().parse(source)
    )


@cache
def _markdown() -> MarkdownIt:
    rules = MarkdownIt("commonmark", {"html": False}).enable("table")
    return rules.disable(["autolink", "image", "link", "reference"])

"""Reads a sheet or a card out of HTML, and compares what a reader sees with the resolver's."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from typing import TypeVar, assert_never

from markdown_it import MarkdownIt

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
    printed,
)
from warcodex.source.tree import SourceTree
from warcodex.verify.html import Element, parse_html
from warcodex.verify.printed_odds import PrintedOdds
from warcodex.verify.report import NOTHING, FileReport, Unreadable, read_text

T = TypeVar("T")

# Stands in for an element that is missing.
_MISSING = parse_html("")
# A longer track is printed as a ledger.
_MOST_MARKS = 50
_HOLE = re.compile("\ue000([0-9]+)\ue001")
# A host's own markup is defused with these, and a reader sees none of them.
_NO_WIDTH = re.compile("[\u200b\u200c\u200d\u2060\ufeff]")


@lru_cache(maxsize=16)
def handouts_of(system: System) -> Handouts:
    return Handouts(system, odds=PrintedOdds())


def read_html(folder: SourceTree, file: str) -> Element:
    document = parse_html(read_text(folder, file))
    if not document.find("body > *"):
        raise Unreadable(f"{file} is not an HTML page")
    return document


def compare_page(report: FileReport, element: Element, page: Page, has_title: bool = True) -> None:
    """A journal's page has its title as its name, and not in its text."""
    title = page.title if has_title else ""
    compare_parts(report, page.id, element, title=title, subtitle=page.subtitle)
    sections = marked(element, "data-block")
    for number, block, section in paired(report, f"{page.id}: blocks", page.blocks, sections):
        name = f"“{block.title}”" if block.title else f"block {number}"
        _compare_block(report, f"{page.id}, {name}", block, section)


def compare_text(report: FileReport, what: str, expected: object, *elements: Element) -> None:
    found = _plain(" ".join(it.shown(mark_as_read=True) for it in elements))
    report.compare(what, _plain(str(expected)) or NOTHING, found or NOTHING)


def compare_parts(report: FileReport, where: str, element: Element, **parts: object) -> None:
    """Each keyword is the name of a `data-` attribute."""
    for part, expected in parts.items():
        compare_text(report, f"{where}, {part}", expected, *marked(element, f"data-{part}"))


def compare_each(report: FileReport, what: str, texts: Sequence[object], part: Element) -> None:
    """With the elements that are marked as `what`."""
    for number, text, element in paired(report, f"{what}s", texts, marked(part, f"data-{what}")):
        compare_text(report, f"{what} {number}", text, element)


def compare_stamps(report: FileReport, expected: str, elements: Sequence[Element]) -> None:
    """There must be at least one. Each is then taken out of its page."""
    found = {_plain(it.get_text()).removeprefix("Stamp ") for it in elements}
    report.compare("its stamp", expected, " ".join(sorted(found)) or NOTHING)
    for element in elements:
        element.extract()


def paired(
    report: FileReport, what: str, expected: Sequence[T], found: Sequence[Element]
) -> Iterator[tuple[int, T, Element]]:
    """Each thing expected, with its number and its element, which is empty if it is missing."""
    if len(expected) != len(found):
        report.differs(f"{what}, how many", len(expected), len(found))
    elements = [*found, *[_MISSING] * (len(expected) - len(found))]
    return zip(range(1, len(expected) + 1), expected, elements, strict=False)


def marked(element: Element, attribute: str) -> list[Element]:
    """The elements inside one that have an attribute."""
    return element.select(f"[{attribute}]")


def visible_text(*elements: Element) -> str:
    return _plain(" ".join(map(Element.shown, elements)))


def _plain(text: str) -> str:
    return " ".join(_NO_WIDTH.sub("", text).split())


def _compare_block(report: FileReport, where: str, block: Block, section: Element) -> None:
    compare_parts(report, where, section, heading=block.title, footnote=block.note)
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


def _compare_grid(report: FileReport, where: str, grid: Grid, section: Element) -> None:
    lines = [("headings", [(entry.label, entry.label) for entry in row]) for row in grid.rows[:1]]
    for row in grid.rows:
        name = f"row “{row[0].value}”" if row else "an empty row"
        lines.append((name, [(entry.label, _reading(entry)) for entry in row]))
    for _, (name, cells), line in paired(report, f"{where}: rows", lines, section.select("tr")):
        found = line.children
        for _, (label, text), cell in paired(report, f"{where}, {name}: cells", cells, found):
            compare_text(report, f"{where}, {name}, column “{label}”", text, cell)


def _compare_track(report: FileReport, where: str, track: Track, section: Element) -> None:
    compare_text(report, f"{where}, start", printed(track.total), *marked(section, "data-total"))
    marks = []
    if len(track.marks) > _MOST_MARKS:
        compare_text(report, f"{where}, step", printed(track.every), *marked(section, "data-every"))
        if not visible_text(*marked(section, "data-ledger")):
            report.differs(f"{where}: the ledger is missing")
    elif track.total > 0:
        marks = [*track.marks, 0]
    found = marked(section, "data-mark")
    for number, mark, element in paired(report, f"{where}: marks", marks, found):
        compare_text(report, f"{where}, mark {number}", printed(mark), element)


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

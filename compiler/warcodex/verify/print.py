"""Reads the sheets, rules summaries and cards out of `print/`, and compares every cell."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from bs4 import Tag

from warcodex.model.campaign import Campaign
from warcodex.model.system import Chart, Option, System
from warcodex.model.values import in_words
from warcodex.resolver.handouts import Handouts, Page
from warcodex.verify.pages import (
    compare_page,
    compare_text,
    handouts_of,
    marked,
    paired,
    read_html,
    visible_text,
)
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope


def verify(campaign: Campaign, folder: Path, scope: Scope | None = None) -> Iterator[FileReport]:
    scope = scope or Scope()
    decks = []
    for codex in campaign.codices.values():
        handouts = handouts_of(codex.system)
        if scope.wants(f"print/{codex.system.id}.html"):
            yield _summary(folder, handouts)
        for unit in codex.units:
            if scope.wants(file := f"print/{unit.id}.html"):
                yield _sheet(folder, file, codex.system, handouts.sheet(unit))
        if scope.wants("print/cards.html"):
            cards = handouts.system_cards()
            cards += [card for unit in codex.units for card in handouts.unit_cards(unit)]
            decks += [(codex.system, cards)] if cards else []
    if decks:
        yield _cards(folder, decks)


def _sheet(folder: Path, file: str, system: System, page: Page) -> FileReport:
    report = FileReport(file)
    with report.reading():
        document = read_html(folder, file)
        _compare_pages(report, document, [page])
        _compare_credits(report, document, system)
        _compare_house_rules(report, document, system)
    return report


def _summary(folder: Path, handouts: Handouts) -> FileReport:
    system = handouts.system
    report = FileReport(f"print/{system.id}.html")
    with report.reading():
        document = read_html(folder, report.file)
        page = handouts.summary() or Page(system.id, system.name, system.about, ())
        _compare_pages(report, document, [page])
        _compare_credits(report, document, system)
        rulings, options = handouts.rulings(), list(system.options.values())
        for number, ruling, element in paired(
            report, "rulings", rulings, marked(document, "data-ruling")
        ):
            compare_text(report, f"ruling {number}", ruling, element)
        for _, option, element in paired(
            report, "options", options, marked(document, "data-option")
        ):
            _compare_option(report, option, element)
        for _, table, element in paired(
            report, "tables", system.tables, marked(document, "data-table")
        ):
            _compare_table(report, table, element)
    return report


def _cards(folder: Path, decks: list[tuple[System, list[Page]]]) -> FileReport:
    report = FileReport("print/cards.html")
    with report.reading():
        document = read_html(folder, report.file)
        _compare_pages(report, document, [card for _, cards in decks for card in cards])
        for attribute, compare in (
            ("data-credits", _compare_credits),
            ("data-house-rules", _compare_house_rules),
        ):
            by_system = {tag[attribute]: tag for tag in marked(document, attribute)}
            for system, _ in decks:
                compare(report, by_system.get(system.id, Tag(name="p")), system)
    return report


def _compare_pages(report: FileReport, document: Tag, pages: list[Page]) -> None:
    printed = defaultdict(list)
    for element in marked(document, "data-page"):
        printed[element["data-page"]].append(element)
    for page in pages:
        if page.id not in printed:
            report.differs(f"{page.id} is missing", page.title, "(nothing)")
        for element in printed[page.id]:
            _compare_parts(report, page.id, element, title=page.title, subtitle=page.subtitle)
            compare_page(report, element, page)


def _compare_parts(report: FileReport, where: str, element: Tag, **parts: str) -> None:
    """Each keyword is the name of a `data-` attribute."""
    for part, expected in parts.items():
        compare_text(report, f"{where}, {part}", expected, *marked(element, f"data-{part}"))


def _compare_credits(report: FileReport, element: Tag, system: System) -> None:
    _compare_parts(report, system.id, element, credit=" ".join((system.credit, *system.notices)))


def _compare_house_rules(report: FileReport, element: Tag, system: System) -> None:
    changed = [option for option in system.options.values() if option.value != option.default]
    found = marked(element, "data-house-rule")
    for _, option, line in paired(report, f"{system.id}: house rules", changed, found):
        label = option.field.label
        compare_text(report, f"house rule “{label}”", f"{label}: {in_words(option.value)}.", line)


def _compare_option(report: FileReport, option: Option, element: Tag) -> None:
    is_changed = option.value != option.default
    _compare_parts(
        report,
        f"option `{option.field.name}`",
        element,
        label=option.field.label,
        value=in_words(option.value),
        changed=f"House rule, in place of {in_words(option.default)}" if is_changed else "",
        reason=option.ruling or option.field.about,
    )


def _compare_table(report: FileReport, table: Chart, element: Tag) -> None:
    assert table.dice
    where, (count, sides) = f"table “{table.title}”", table.dice
    dice = f"{count}d{sides}" if count > 1 else f"d{sides}"
    _compare_parts(report, where, element, heading=table.title, about=table.about, dice=dice)
    is_marked = bool(visible_text(*marked(element, "data-made-up")))
    if is_marked != table.made_up:
        report.differs(f"{where}, marked as ours", in_words(table.made_up), in_words(is_marked))
    for _, row, line in paired(report, f"{where}: rows", table.rows, marked(element, "data-row")):
        expected = f"{row.key} {row.label} {in_words(row.cells.get('text', ''))}"
        compare_text(report, f"{where}, row {row.key}", expected, line)

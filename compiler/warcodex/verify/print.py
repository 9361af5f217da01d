"""Reads the sheets, summaries, mats and cards out of `print/`, and compares every cell."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeAlias

from warcodex.model.campaign import Campaign
from warcodex.model.printing import Picture
from warcodex.model.system import Chart, Option, System
from warcodex.model.values import Unit, in_words
from warcodex.resolver.handouts import Handouts, Page, for_players
from warcodex.verify import screen
from warcodex.verify.html import Element
from warcodex.verify.pages import (
    NOTHING,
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

_Comparison: TypeAlias = Callable[[FileReport, Element, list[Page]], None]


def verify(campaign: Campaign, folder: Path, scope: Scope | None = None) -> Iterator[FileReport]:
    scope = scope or Scope()
    yield from screen.verify(campaign, folder, scope)
    for name, fill, compare_the_rest in _files(campaign):
        file, players_file = f"print/{name}.html", f"print/players/{name}.html"
        if not scope.wants(file, players_file):
            continue
        whole = fill()
        copies = {file: whole}
        if (public := for_players(whole)) != whole:
            copies[players_file] = public
        for path, pages in copies.items():
            if pages and scope.wants(path):
                report = FileReport(path)
                with report.reading():
                    document = read_html(folder, path)
                    _compare_pages(report, document, pages, whole)
                    compare_the_rest(report, document, pages)
                yield report


def _files(campaign: Campaign) -> Iterator[tuple[str, Callable[[], list[Page]], _Comparison]]:
    """Each file's name, what fills in its pages, and what compares all else that it holds."""
    for codex in campaign.codices.values():
        system, handouts = codex.system, handouts_of(codex.system)
        yield system.id, partial(_summary, handouts), partial(_compare_summary, handouts)
        yield f"mats/{system.id}", handouts.mats, partial(_compare_mats, system)
        for unit in codex.units:
            picture = campaign.printing.pictures.get(unit.id)
            yield unit.id, partial(_sheet, handouts, unit), partial(_compare_sheet, system, picture)
    yield "cards", partial(_cards, campaign), partial(_compare_cards, campaign)


def _summary(handouts: Handouts) -> list[Page]:
    system = handouts.system
    return [handouts.summary() or Page(system.id, system.name, system.about, ())]


def _sheet(handouts: Handouts, unit: Unit) -> list[Page]:
    return [handouts.sheet(unit)]


def _cards(campaign: Campaign) -> list[Page]:
    cards = []
    for codex in campaign.codices.values():
        handouts = handouts_of(codex.system)
        cards += handouts.system_cards()
        cards += [card for unit in codex.units for card in handouts.unit_cards(unit)]
    return cards


def _compare_sheet(
    system: System,
    picture: Picture | None,
    report: FileReport,
    document: Element,
    _pages: list[Page],
) -> None:
    _compare_credits(report, document, system)
    _compare_house_rules(report, document, system)
    shown = [tag["src"].partition(",")[2] for tag in marked(document, "data-picture")]
    if shown != ([b64encode(picture.data).decode()] if picture else []):
        report.differs("the picture is not the one that the unit's file names")


def _compare_mats(
    system: System, report: FileReport, document: Element, _pages: list[Page]
) -> None:
    for mat in marked(document, "data-page"):
        _compare_credits(report, mat, system)


def _compare_summary(
    handouts: Handouts, report: FileReport, document: Element, _pages: list[Page]
) -> None:
    system = handouts.system
    _compare_credits(report, document, system)
    rulings, options = handouts.rulings(), list(system.options.values())
    for number, ruling, line in paired(report, "rulings", rulings, marked(document, "data-ruling")):
        compare_text(report, f"ruling {number}", ruling, line)
    for _, option, line in paired(report, "options", options, marked(document, "data-option")):
        _compare_option(report, option, line)
    for _, table, part in paired(report, "tables", system.tables, marked(document, "data-table")):
        _compare_table(report, table, part)


def _compare_cards(
    campaign: Campaign, report: FileReport, document: Element, cards: list[Page]
) -> None:
    owners = {card.id.partition("/")[0] for card in cards}
    systems = [
        codex.system
        for codex in campaign.codices.values()
        if codex.system.id in owners or any(unit.id in owners for unit in codex.units)
    ]
    for attribute, compare in (
        ("data-credits", _compare_credits),
        ("data-house-rules", _compare_house_rules),
    ):
        by_system = {tag[attribute]: tag for tag in marked(document, attribute)}
        for system in systems:
            compare(report, by_system.get(system.id, NOTHING), system)


def _compare_pages(
    report: FileReport, document: Element, pages: list[Page], whole: list[Page]
) -> None:
    """`whole` are the GM's pages, of which this copy must have no more than `pages`."""
    printed = defaultdict(list)
    for element in marked(document, "data-page"):
        printed[element["data-page"]].append(element)
    for id in sorted({page.id for page in whole} - {page.id for page in pages}):
        if id in printed:
            report.differs(f"{id} is for the GM alone")
    for page in pages:
        if page.id not in printed:
            report.differs(f"{page.id} is missing", page.title, "(nothing)")
        for element in printed[page.id]:
            _compare_parts(report, page.id, element, title=page.title, subtitle=page.subtitle)
            compare_page(report, element, page)


def _compare_parts(report: FileReport, where: str, element: Element, **parts: str) -> None:
    """Each keyword is the name of a `data-` attribute."""
    for part, expected in parts.items():
        compare_text(report, f"{where}, {part}", expected, *marked(element, f"data-{part}"))


def _compare_credits(report: FileReport, element: Element, system: System) -> None:
    _compare_parts(report, system.id, element, credit=" ".join((system.credit, *system.notices)))


def _compare_house_rules(report: FileReport, element: Element, system: System) -> None:
    changed = [option for option in system.options.values() if option.value != option.default]
    found = marked(element, "data-house-rule")
    for _, option, line in paired(report, f"{system.id}: house rules", changed, found):
        label = option.field.label
        compare_text(report, f"house rule “{label}”", f"{label}: {in_words(option.value)}.", line)


def _compare_option(report: FileReport, option: Option, element: Element) -> None:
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


def _compare_table(report: FileReport, table: Chart, element: Element) -> None:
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

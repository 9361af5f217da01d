"""Reads the documents of a pack, and checks tables, journals and what all documents share."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from warcodex import limits
from warcodex.model.stamp import stamp
from warcodex.model.system import Chart, System
from warcodex.model.values import Unit, in_words
from warcodex.verify.foundry.leveldb import read_database
from warcodex.verify.html import Element, parse_html
from warcodex.verify.pages import (
    compare_each,
    compare_page,
    compare_parts,
    compare_stamps,
    compare_text,
    handouts_of,
    marked,
)
from warcodex.verify.report import FileReport, Unreadable

Document: TypeAlias = dict[str, Any]

OLDEST_FOUNDRY = "13.341"
_EMBEDDED = {"tables": "results", "journal": "pages", "actors": "items"}
_ENRICHER = re.compile(r"\[\[|[@&]\w+\[")


def unpack(files: Mapping[str, bytes], collection: str) -> dict[str, Document]:
    """A pack's documents, with their children inside them, by the sources that they name."""
    rows = {key.decode(): json.loads(value) for key, value in read_database(files).items()}
    documents: dict[str, Document] = {}
    for key in [key for key in rows if key.startswith(f"!{collection}!")]:
        row = rows.pop(key)
        if key != f"!{collection}!{row['_id']}":
            raise Unreadable(f"the record {key} holds a document with another id")
        if part := _EMBEDDED.get(collection):
            row[part] = [rows.pop(f"!{collection}.{part}!{row['_id']}.{id}") for id in row[part]]
        if documents.setdefault(source_of(row), row) is not row:
            raise Unreadable(f"it has {source_of(row)} twice")
    for folder in dict.fromkeys(it["folder"] for it in documents.values() if it.get("folder")):
        if rows.pop(f"!folders!{folder}")["_id"] != folder:
            raise Unreadable(f"the record of the folder {folder} holds another")
    if rows:
        raise Unreadable(f"the record {min(rows)} is part of no document")
    return documents


def source_of(document: Document) -> str:
    return str(document.get("flags", {}).get("warcodex", {}).get("source"))


def check_shape(report: FileReport, document: Document, **expected: object) -> None:
    """What Foundry demands of any document, and these fields of this one."""
    source = source_of(document)
    if not re.fullmatch("[A-Za-z0-9]{16}", document["_id"]):
        report.differs(f"{source}: its id", "16 letters and digits", document["_id"])
    if any(level > 0 for level in document.get("ownership", {}).values()):
        report.differs(f"{source}: it is open to players", "no rights", document["ownership"])
    read = {"version": document["_stats"]["coreVersion"]}
    read["name"] = document["name"].replace("\u2060", "")
    report.compare_fields(source, document | read, version=OLDEST_FOUNDRY, **expected)


def check_table(report: FileReport, table: Document, chart: Chart) -> None:
    assert chart.dice
    source = source_of(table)
    check_shape(report, table, name=chart.title, replacement=True)
    report.compare(f"{source}: its formula", str(chart.dice), _as_notation(table["formula"]))
    marks = marked(_html(report, source, table["description"]), "data-made-up")
    report.compare(f"{source}: marked as our own", chart.made_up, bool(marks))
    report.compare(f"{source}: how many results", len(chart.rows), len(table["results"]))
    for row, result in zip(chart.rows, table["results"], strict=False):
        assert row.low is not None and row.high is not None
        text = in_words(row.cells.get("text", ""))
        name = in_words(row.cells.get("label", "")) if text else row.label
        span = {"range": [row.low, row.high], "weight": row.high - row.low + 1}
        check_shape(report, result, name=name, type="text", drawn=False, **span)
        description = result["description"]
        for dice in dict.fromkeys(chart.dice_in_text(row)):
            if (button := f"[[/r {dice}]]") not in description:
                report.differs(f"{source}: the text for {row.key} has no button for {dice}")
            description = description.replace(button, dice)
        html = _html(report, source, description)
        compare_text(report, f"{source}: the text for {row.key}", text, html)
        if _ENRICHER.search(result["name"]):
            report.differs(f"{source}: Foundry would make a roll or a link of {result['name']}")


def _as_notation(formula: str) -> str:
    """A formula of Foundry's in the notation of the rules, if it has a form there."""
    digits = {"1d6 * 10 + 1d6": "d66", "1d6 * 100 + 1d6 * 10 + 1d6": "d666"}
    if formula in digits:
        return digits[formula]
    die = rf"(?P<one>1(?P<die>d(?P<sides>\d+)(r[<>]?\d+)?)x{limits.EXPLOSIONS}=(?P=sides))"
    for pool in rf"{die}( \+ (?P=one))*(?P<keep>)", rf"\{{{die}(, (?P=one))+\}}(?P<keep>k[hl]\d+)":
        if found := re.fullmatch(pool, formula):
            formula = f"{formula.count('x')}{found['die']}!{found['keep']}"
    return re.sub(r"^1d", "d", re.sub(r"d(666?)$", r"d(\1)", formula))


def check_rules_journal(
    report: FileReport, journal: Document, system: System, links: list[str] | None
) -> None:
    source, handouts = source_of(journal), handouts_of(system)
    check_shape(report, journal, name=f"{system.name}: rules")
    for page in filter(None, [handouts.summary(), *handouts.system_cards()]):
        html = _page(report, journal, page.id, name=page.title or system.name)
        compare_page(report, html, page, has_title=False)
    about = _page(report, journal, f"{source}/about")
    compare_parts(report, source, about, credit=system.credit, notice=" ".join(system.notices))
    if (rulings := handouts.rulings()) or system.options:
        html = _page(report, journal, f"{source}/rulings")
        compare_each(report, "ruling", rulings, html)
        for name, option in system.options.items():
            why = option.ruling or option.field.about
            for part, text in ("option", in_words(option.value)), ("reason", why):
                found = html.select(f'[data-{part}="{name}"]')
                compare_text(report, f"{source}: the {part} {name}", text, *found)
    if links:
        cells = marked(_page(report, journal, f"{source}/macros", links), "data-link")
        compare_text(report, f"{source}: the links to macros", " ".join(links), *cells)


def check_unit_journal(report: FileReport, journal: Document, system: System, unit: Unit) -> None:
    check_shape(report, journal, name=unit.name)
    page = handouts_of(system).sheet(unit)
    html = _page(report, journal, page.id, name=page.title or system.name)
    compare_page(report, html, page, has_title=False)
    compare_stamps(report, stamp(system, unit), html.select("small")[-1:])


def _page(
    report: FileReport, journal: Document, source: str, links: Sequence[str] = (), **fields: str
) -> Element:
    for page in journal["pages"]:
        if source_of(page) == source:
            check_shape(report, page, type="text", **fields)
            report.compare_fields(source, page["text"], format=1)
            return _html(report, source, page["text"]["content"], links)
    raise Unreadable(f"the page {source} is missing")


def _html(report: FileReport, source: str, content: str, links: Sequence[str] = ()) -> Element:
    html = parse_html(content)
    for text in html.unread():
        if _ENRICHER.search(text) and text not in links:
            report.differs(f"{source}: Foundry would make a roll or a link of {text}")
    return html

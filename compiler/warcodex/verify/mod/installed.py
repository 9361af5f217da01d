"""Checks the macros, tables and handouts: those that the Mod installs, and the import files."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from warcodex.model.campaign import Campaign, Codex
from warcodex.model.stamp import stamp
from warcodex.resolver.handouts import Page, for_players
from warcodex.verify import leaks
from warcodex.verify.html import parse_html
from warcodex.verify.mod import messages
from warcodex.verify.mod.mock_host import Game
from warcodex.verify.pages import (
    compare_page,
    compare_stamps,
    compare_text,
    handouts_of,
    marked,
    paired,
)
from warcodex.verify.report import FileReport, read_text
from warcodex.verify.roll20.tables import compare_table
from warcodex.verify.scope import Scope
from warcodex.verify.shapes import well_formed

_INSTALLED = ("macro", "rollabletable", "tableitem", "handout")


@dataclass(frozen=True)
class _Handout:
    name: str
    pages: list[Page]
    notices: list[str]
    stamp: str
    # Who has it in their journal.
    readers: str = ""


class InstallChecks:
    def __init__(self, campaign: Campaign) -> None:
        self.codices = list(campaign.codices.values())
        self.tables = {
            f"{codex.system.id}-{chart.name}": chart
            for codex in self.codices
            for chart in codex.system.tables
        }
        self.handouts = {id: it for codex in self.codices for id, it in _handouts(codex)}
        # The same notes are in the script and in a file, and are read once.
        self._read: dict[tuple[str, str], FileReport] = {}

    def check_install(self, report: FileReport, game: Game) -> None:
        """In a new game. It is run twice, with a restart and some edits between."""
        game.say("!warcodex install")
        made = {type_: game.objects(type_) for type_ in _INSTALLED}
        for type_, change in (("macro", "action"), ("handout", "notes")):
            for it in made[type_][:2]:
                game.do("put", type_, {"_id": it["_id"], change: "stale"})
        for it in made["tableitem"][:1]:
            game.do("put", "tableitem", {"_id": it["_id"], "weight": it["weight"] + 1})
            game.do("put", "tableitem", it | {"_id": "stale", "name": "stale"})
        game.do("restart")
        game.say("!warcodex install")
        for type_ in _INSTALLED:
            if game.objects(type_) != made[type_]:
                report.differs(f"a second install does not leave each {type_} as the first did")

        for name, chart in self.tables.items():
            ids = [it["_id"] for it in made["rollabletable"] if it["name"] == name]
            items = [it for it in made["tableitem"] if [it["_rollabletableid"]] == ids]
            compare_table(report, name, chart, _weights(items))
        installed = game.job("state").get("warcodex", {}).get("installed", {})
        handouts = {it["_id"]: it for it in made["handout"]}
        for id in self.handouts:
            with well_formed(report, f"the handout {id}"):
                self._check_handout(report, id, handouts[installed[f"handout/{id}"]])
        self._check_macros(report, game, {it["name"]: it["action"] for it in made["macro"]})

    def _check_macros(self, report: FileReport, game: Game, actions: dict[str, str]) -> None:
        wanted = {
            f"Warcodex-{codex.system.id}-{it.name}": messages.plain(it.title)
            for codex in self.codices
            for it in codex.system.macros
        }
        if not game.say(actions.get("Warcodex", "")).buttons:
            report.differs("the macro Warcodex opens no menu")
        for name, title in wanted.items():
            report.cases += 1
            if (found := game.say(actions.get(name, "")).texts("title")[:1]) != [title]:
                report.differs(f"what the macro {name} opens", title, "".join(found))

    def verify_files(self, folder: Path, scope: Scope) -> Iterator[FileReport]:
        """The import files of tables and handouts. Those of macros are run with the macros."""
        for name, chart in self.tables.items():
            if scope.wants((report := FileReport(f"roll20/vttes/table-{name}.json")).file):
                with well_formed(report, "the table"):
                    table = json.loads(read_text(folder, report.file))
                    _check_fields(report, table, name=name, showplayers=True)
                    compare_table(report, name, chart, _weights(list(table["items"].values())))
                yield report
        for id in self.handouts:
            if scope.wants((report := FileReport(f"roll20/vttes/handout-{id}.json")).file):
                with well_formed(report, "the handout"):
                    document = json.loads(read_text(folder, report.file))
                    _check_fields(report, document, schema_version=3, type="handout")
                    blank = dict.fromkeys(("gmnotes", "avatar", "controlledby"), "")
                    _check_fields(report, document["handout"], archived=False, tags="[]", **blank)
                    self._check_handout(report, id, document["handout"])
                yield report

    def _check_handout(self, report: FileReport, id: str, found: dict[str, Any]) -> None:
        handout, key = self.handouts[id], (id, found["notes"])
        _check_fields(report, found, name=handout.name, inplayerjournals=handout.readers)
        if key not in self._read:
            self._read[key] = FileReport(id)
            _check_notes(self._read[key], handout, found["notes"])
        report.count_in(self._read[key])
        for fault in self._read[key].differences:
            report.differs(f"the handout {id}: {fault.what}", fault.expected, fault.found)


def _handouts(codex: Codex) -> Iterator[tuple[str, _Handout]]:
    system, handouts = codex.system, handouts_of(codex.system)
    notices = [system.credit, *system.notices]
    if rules := list(filter(None, [handouts.summary(), *handouts.system_cards()])):
        yield f"rules-{system.id}", _Handout(f"{system.name}: rules", rules, notices, stamp(system))
    if public := for_players(rules):
        name = f"{system.name}: rules for players"
        yield f"players-{system.id}", _Handout(name, public, notices, stamp(system), "all")
    for unit in codex.units:
        yield (
            f"unit-{unit.id}",
            _Handout(unit.name, [handouts.sheet(unit)], [], stamp(system, unit)),
        )


def _check_notes(report: FileReport, handout: _Handout, notes: str) -> None:
    if not notes.isascii() or any(mark in notes for mark in "%[]"):
        report.differs("its notes have a mark that Roll20 would change")
    html = parse_html(notes)
    for _, page, element in paired(report, "pages", handout.pages, marked(html, "data-page")):
        compare_text(report, f"{page.id}, title", page.title, *marked(element, "data-title"))
        subtitle = marked(element, "data-subtitle")
        compare_text(report, f"{page.id}, subtitle", page.subtitle, *subtitle)
        compare_page(report, element, page)
    compare_text(report, "the notices", " ".join(handout.notices), *marked(html, "data-notice"))
    compare_stamps(report, handout.stamp, marked(html, "data-stamp"))
    if handout.readers:
        # Whatever was not compared could be a secret. Only a ledger has words of its own.
        strays = leaks.figures(leaks.unread_words(html)) | leaks.words_in_markup(notes)
        for ledger in html.select("[data-block]:has([data-ledger])"):
            ledger.extract()
        if strays := strays | leaks.unread_words(html):
            report.differs("what else players can read", "(nothing)", " ".join(sorted(strays)))


def _weights(items: list[dict[str, Any]]) -> list[tuple[str, str]]:
    return [(item["name"], json.dumps(item["weight"])) for item in items]


def _check_fields(report: FileReport, found: dict[str, Any], **expected: object) -> None:
    for key, wanted in expected.items():
        report.cases += 1
        if found[key] != wanted:
            report.differs(f"{found.get('name', 'the file')}: its {key}", wanted, found[key])

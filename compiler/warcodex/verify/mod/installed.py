"""Checks the macros, tables and handouts that the Mod installs."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from warcodex.model.campaign import Campaign, Ruleset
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
from warcodex.verify.report import NOTHING, FileReport
from warcodex.verify.roll20.tables import compare_table
from warcodex.verify.scope import Scope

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
    def __init__(self, campaign: Campaign, scope: Scope) -> None:
        self.scope = scope
        self.rulesets = list(campaign.rulesets.values())
        self.tables = {
            f"{ruleset.system.id}-{chart.name}": chart
            for ruleset in self.rulesets
            for chart in ruleset.system.tables
        }
        self.handouts = {id: it for ruleset in self.rulesets for id, it in _handouts(ruleset)}

    def check_install(self, report: FileReport, game: Game) -> None:
        """In a new game. It is run twice, with a restart and some edits between."""
        game.say("!warcodex install")
        made = {type_: game.objects(type_) for type_ in _INSTALLED}
        for type_, change in (("macro", "action"), ("handout", "notes"), ("tableitem", "name")):
            for it in made[type_][:1]:
                game.do("put", type_, {"_id": it["_id"], change: "The GM's own"})
        edited = {type_: game.objects(type_) for type_ in _INSTALLED}
        game.do("restart")
        again = game.say("!warcodex install")
        self._compare_objects(report, game, edited, "as the GM left it")
        if replace := again.button("install", "afresh"):
            game.say(replace.pressed({}))
        self._compare_objects(report, game, made, "as the first did, when asked to")

        for name, chart in self.tables.items():
            ids = [it["_id"] for it in made["rollabletable"] if it["name"] == name]
            items = [it for it in made["tableitem"] if [it["_rollabletableid"]] == ids]
            compare_table(report, name, chart, _weights(items))
        installed = game.job("state").get("warcodex", {}).get("installed", {})
        handouts = {it["_id"]: it for it in made["handout"]}
        for id in self.handouts:
            with report.reading(f"the handout {id}"):
                self._check_handout(report, id, handouts[installed[f"handout/{id}"]])
        self._check_macros(report, game, {it["name"]: it["action"] for it in made["macro"]})

    def _compare_objects(
        self, report: FileReport, game: Game, expected: dict[str, list[dict[str, Any]]], how: str
    ) -> None:
        for type_, wanted in expected.items():
            found = [
                sorted(json.dumps(it | {"_id": ""}) for it in objects)
                for objects in (wanted, game.objects(type_))
            ]
            if found[0] != found[1]:
                report.differs(f"a second install does not leave each {type_} {how}")

    def _check_macros(self, report: FileReport, game: Game, actions: dict[str, str]) -> None:
        wanted = {
            f"Warcodex-{ruleset.system.id}-{it.name}": messages.plain(it.title)
            for ruleset in self.rulesets
            for it in ruleset.system.macros
        }
        if not game.say(actions.get("Warcodex", "")).buttons:
            report.differs("the macro Warcodex opens no menu")
        for name, title in wanted.items():
            found = game.say(actions.get(name, "")).texts("title")
            report.compare(f"what the macro {name} opens", title, "".join(found[:1]))

    def _check_handout(self, report: FileReport, id: str, found: dict[str, Any]) -> None:
        handout, notes = self.handouts[id], found["notes"]
        report.compare_fields(id, found, name=handout.name, inplayerjournals=handout.readers)
        read = self.scope.once((id, notes), partial(_check_notes, handout, notes))
        report.include(read, f"the handout {id}: ")


def _handouts(ruleset: Ruleset) -> Iterator[tuple[str, _Handout]]:
    system, handouts = ruleset.system, handouts_of(ruleset.system)
    notices = [system.credit, *system.notices]
    if rules := list(filter(None, [handouts.summary(), *handouts.system_cards()])):
        yield f"rules-{system.id}", _Handout(f"{system.name}: rules", rules, notices, stamp(system))
    if public := for_players(rules):
        name = f"{system.name}: rules for players"
        yield f"players-{system.id}", _Handout(name, public, notices, stamp(system), "all")
    for unit in ruleset.units:
        pages = [handouts.sheet(unit)]
        yield f"unit-{unit.id}", _Handout(unit.name, pages, [], stamp(system, unit))


def _check_notes(handout: _Handout, notes: str) -> FileReport:
    report = FileReport(handout.name)
    if not notes.isascii() or any(mark in notes for mark in "%[]"):
        report.differs("its notes have a mark that Roll20 would change")
    html = parse_html(notes)
    for _, page, element in paired(report, "pages", handout.pages, marked(html, "data-page")):
        compare_page(report, element, page)
    compare_text(report, "the notices", " ".join(handout.notices), *marked(html, "data-notice"))
    compare_stamps(report, handout.stamp, marked(html, "data-stamp"))
    if handout.readers:
        # Whatever was not compared could be a secret. Only a track has words of its own.
        strays = leaks.figures(leaks.unread_words(html)) | leaks.words_in_markup(notes)
        for track in html.select("[data-block=track]"):
            track.extract()
        if strays := strays | leaks.unread_words(html):
            report.differs("what else players can read", NOTHING, " ".join(sorted(strays)))
    return report


def _weights(items: list[dict[str, Any]]) -> list[tuple[str, str]]:
    return [(item["name"], json.dumps(item["weight"])) for item in items]

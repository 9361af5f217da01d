"""Reads the sheets, summaries, mats, cards and tokens out of `print/`, and compares every cell."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from warcodex.model.campaign import Campaign, Encounter, Ruleset
from warcodex.model.stamp import stamp
from warcodex.model.system import Chart, Option, System
from warcodex.model.values import Unit, in_words
from warcodex.resolver.battle_sheet import battle_sheet
from warcodex.resolver.handouts import Page, for_players
from warcodex.source.tree import SourceTree
from warcodex.verify import leaks, screen
from warcodex.verify.html import Element, parse_html
from warcodex.verify.pages import (
    compare_each,
    compare_page,
    compare_parts,
    compare_stamps,
    compare_text,
    handouts_of,
    marked,
    paired,
    read_html,
    visible_text,
)
from warcodex.verify.report import NOTHING, FileReport, read_text
from warcodex.verify.scope import Scope

# Each of these says which system or unit a part of the cards belongs to.
_OWNER_MARKS = ("data-page", "data-house-rules", "data-credits", "data-back-of")
_ONLY_FOR_PLAYERS = {"Players", "players", "copy"}


def verify(campaign: Campaign, folder: SourceTree, scope: Scope) -> Iterator[FileReport]:
    yield from screen.verify(campaign, folder, scope)
    for ruleset in campaign.rulesets.values():
        id = ruleset.system.id
        files = [(id, "summary", ()), (f"mats/{id}", "mats", ())]
        sheets = [(unit.id, "sheet", (unit,)) for unit in ruleset.units]
        for name, template, units in [*files, *sheets, ("cards", "cards", ruleset.units)]:
            yield from _Printout(campaign, ruleset, scope, template, units).verify(folder, name)
        for it in ruleset.encounters:
            yield from _Printout(campaign, ruleset, scope, "encounter", it.units, it).verify(
                folder, it.id
            )
        if ruleset.units:
            check = partial(_compare_tokens, campaign, ruleset, scope)
            yield from scope.check(folder, f"print/tokens/{id}.html", check)


@dataclass(frozen=True)
class _Printout:
    """One system's part of a file, and of the players' copy of that file."""

    campaign: Campaign
    ruleset: Ruleset
    scope: Scope
    template: str
    units: tuple[Unit, ...]
    encounter: Encounter | None = None

    def verify(self, folder: SourceTree, name: str) -> Iterator[FileReport]:
        file, players_file = f"print/{name}.html", f"print/players/{name}.html"
        if not self.scope.wants(file, players_file):
            return
        whole, gms_words = self._pages(), None
        public = for_players(whole)
        for path, pages, is_due in (file, whole, True), (players_file, public, public != whole):
            # Another system's cards may be why there is such a file.
            if not (pages and is_due) and not (name == "cards" and (folder / path).is_file()):
                continue
            report = FileReport(path)
            with report.reading():
                words = self._compare(report, read_html(folder, path), pages, whole)
                html = read_text(folder, path) if pages == public else None
                for stray in sorted(self._strays(words, gms_words, html))[:1]:
                    report.differs(f"it has “{stray}” where the rules put nothing")
                gms_words = words
            if self.scope.wants(path):
                yield report

    def _pages(self) -> list[Page]:
        system, handouts = self.ruleset.system, handouts_of(self.ruleset.system)
        if self.encounter:
            return battle_sheet(system, self.encounter)
        match self.template:
            case "summary":
                return [handouts.summary() or Page(system.id, system.name, system.about, ())]
            case "mats":
                return handouts.mats()
            case "sheet":
                return [handouts.sheet(*self.units)]
        cards = (card for unit in self.units for card in handouts.unit_cards(unit))
        return [*handouts.system_cards(), *cards]

    @property
    def _is_gms_own(self) -> bool:
        return f"{self.template}.html.j2" in self.campaign.printing.templates

    def _compare(
        self, report: FileReport, document: Element, pages: list[Page], whole: list[Page]
    ) -> set[str]:
        """Gives the words that are left. `whole` are the GM's pages, and `pages` this copy's."""
        system = self.ruleset.system
        if self.template == "cards":
            self._compare_cards(report, document, pages)
        else:
            self._compare_stamps(report, document, *(() if self.encounter else self.units))
        _compare_pages(report, document, pages, whole)
        match self.template:
            case "summary":
                _compare_summary(report, document, system)
            case "mats":
                for mat in marked(document, "data-page"):
                    _compare_credits(report, mat, system)
            case "encounter":
                for side in marked(document, "data-page"):
                    _compare_credits(report, side, system)
                    _compare_house_rules(report, side, system)
            case "sheet":
                _compare_credits(report, document, system)
                _compare_house_rules(report, document, system)
                images = marked(document, "data-picture")
                _compare_picture(report, self.campaign, self.units[0], images)
        names = [self.campaign.title, system.name, *system.options, *(it.name for it in self.units)]
        return leaks.unread_words(document, [*names, *(page.title for page in pages[:1])])

    def _compare_cards(self, report: FileReport, document: Element, cards: list[Page]) -> None:
        system = self.ruleset.system
        owners = {system.id: None, **{unit.id: unit for unit in self.units}}
        for mark in _OWNER_MARKS:
            for element in marked(document, mark):
                owner = element[mark].partition("/")[0]
                if owner not in owners and self.scope.may_hold(owner):
                    element.extract()
                elif mark in _OWNER_MARKS[:2] and owner in owners:
                    self._compare_stamps(report, element, owners[owner])
        if cards:
            _compare_credits(report, document, system)
            _compare_house_rules(report, document, system)

    def _compare_stamps(self, report: FileReport, part: Element, unit: Unit | None = None) -> None:
        if (stamps := marked(part, "data-stamp")) or not self._is_gms_own:
            compare_stamps(report, stamp(self.ruleset.system, unit), stamps)

    def _strays(self, words: set[str], gms_words: set[str] | None, html: str | None) -> set[str]:
        """Of the words that are left. `html` is the file's text, if players may be given it."""
        strays: set[str] = set()
        if html is not None:
            printing = self.campaign.printing
            typed = " ".join([printing.css, *(it.text for it in printing.templates.values())])
            secrets = leaks.secret_figures(self.ruleset.system, self.units) - leaks.words_in(typed)
            strays |= secrets & (words | leaks.words_in_markup(html))
        # A GM's template may add any words, and may work out figures of its own.
        if not self._is_gms_own:
            strays |= leaks.figures(words)
            strays |= set() if gms_words is None else words - gms_words - _ONLY_FOR_PLAYERS
        return strays


def _compare_picture(
    report: FileReport, campaign: Campaign, unit: Unit, images: list[Element]
) -> None:
    picture = campaign.printing.pictures.get(unit.id)
    shown = [image["src"].partition(",")[2] for image in images]
    if shown != ([b64encode(picture.data).decode()] if picture else []):
        report.differs("the picture is not the one that the unit's file names")


def _compare_tokens(
    campaign: Campaign, ruleset: Ruleset, scope: Scope, report: FileReport, html: str
) -> None:
    """Players see these, so they hold each unit's name and picture, and no figure."""
    document = parse_html(html)
    tokens = {token["data-token"]: token for token in marked(document, "data-token")}
    images = {id: token.select("img") for id, token in tokens.items()}
    for unit in ruleset.units:
        if token := tokens.pop(unit.id, None):
            compare_text(report, f"{unit.id}, name", unit.name, *marked(token, "data-name"))
            _compare_picture(
                report, campaign, unit, images.get(token["data-same-as"] or unit.id, [])
            )
        else:
            report.differs(f"{unit.id} is missing", unit.name, NOTHING)
    for id, token in tokens.items():
        if not scope.may_hold(id):
            report.differs(f"{id} is in no rules")
        token.extract()
    figures = leaks.figures(leaks.unread_words(document, [ruleset.system.name]))
    secrets = leaks.secret_figures(ruleset.system, ruleset.units) & leaks.words_in_markup(html)
    for stray in sorted(figures | secrets - leaks.words_in(campaign.printing.css))[:1]:
        report.differs(f"it has “{stray}” where the rules put nothing")


def _compare_summary(report: FileReport, document: Element, system: System) -> None:
    _compare_credits(report, document, system)
    compare_each(report, "house-rule", system.changes, document)
    compare_each(report, "ruling", handouts_of(system).rulings(), document)
    options = list(system.options.values())
    for _, option, line in paired(report, "options", options, marked(document, "data-option")):
        _compare_option(report, option, line)
    for _, table, part in paired(report, "tables", system.tables, marked(document, "data-table")):
        _compare_table(report, table, part)


def _compare_pages(
    report: FileReport, document: Element, pages: list[Page], whole: list[Page]
) -> None:
    wanted = {page.id: page for page in pages}
    printed = marked(document, "data-page")
    for element in printed:
        if page := wanted.get(id := element["data-page"]):
            compare_page(report, element, page)
            if (copies := element["data-copies"] or "1") != str(page.copies):
                report.differs(f"{id}, copies", page.copies, copies)
        else:
            is_secret = any(it.id == id for it in whole)
            report.differs(f"{id} is {'for the GM alone' if is_secret else 'in no rules'}")
    for id in sorted(wanted.keys() - {it["data-page"] for it in printed}):
        report.differs(f"{id} is missing", wanted[id].title, NOTHING)


def _compare_credits(report: FileReport, element: Element, system: System) -> None:
    compare_parts(report, system.id, element, credit=" ".join((system.credit, *system.notices)))


def _compare_house_rules(report: FileReport, element: Element, system: System) -> None:
    compare_each(report, "house-rule", system.house_rules, element)


def _compare_option(report: FileReport, option: Option, element: Element) -> None:
    is_changed = option.value != option.default
    compare_parts(
        report,
        f"option `{option.field.name}`",
        element,
        label=option.field.label,
        value=in_words(option.value),
        changed=f"House rule, in place of {in_words(option.default)}" if is_changed else "",
        reason=option.ruling or option.field.about,
    )


def _compare_table(report: FileReport, table: Chart, element: Element) -> None:
    where, dice = f"table “{table.title}”", str(table.dice)
    compare_parts(report, where, element, heading=table.title, about=table.about, dice=dice)
    is_marked = bool(visible_text(*marked(element, "data-made-up")))
    report.compare(f"{where}, marked as ours", in_words(table.made_up), in_words(is_marked))
    for _, row, line in paired(report, f"{where}: rows", table.rows, marked(element, "data-row")):
        expected = f"{row.key} {row.label} {in_words(row.cells.get('text', ''))}"
        compare_text(report, f"{where}, row {row.key}", expected, line)

"""Journals for the GM: one with a system's rules, and one for each unit."""

from collections.abc import Iterable

from warcodex.model.stamp import stamp
from warcodex.model.system import System
from warcodex.model.values import Unit, in_words
from warcodex.resolver.handouts import Page
from warcodex.targets.foundry.documents import (
    Document,
    document,
    document_id,
    inert,
    macro_source,
    panel_source,
)
from warcodex.targets.pages import handouts_of, render

_HTML_FORMAT = 1
_ABOUT_THE_PANEL = "Runs whole battles, and shows the state and the log, with undo."
# A journal can have no style sheet, and without these a stat block is one long column.
_SIDE_BY_SIDE = "display: flex; flex-wrap: wrap; gap: 0.5em 2em"
_FLUSH = '<dd style="margin: 0"'


class Journals:
    def __init__(self, system: System) -> None:
        self.system = system
        self.handouts = handouts_of(system)

    def rules(self) -> Document:
        """It has no links, since a journal that is imported alone has nothing to link to."""
        system, summary = self.system, self.handouts.summary()
        source = f"{system.id}/rules"
        pages = [self._handout(summary)] if summary else []
        options = [
            (name, option, in_words(option.value), in_words(option.default))
            for name, option in system.options.items()
        ]
        rulings = self.handouts.rulings()
        if options or rulings:
            html = _html("rulings", options=options, rulings=rulings)
            pages.append(_page(f"{source}/rulings", "Options and rulings", html))
        pages += map(self._handout, self.handouts.system_cards())
        pages.append(_page(f"{source}/about", "About", _html("about", system=system)))
        return _journal(source, f"{system.name}: rules", pages)

    def with_macro_links(self, rules: Document, module_id: str) -> Document:
        """The rules journal with a first page of links, each of which runs a macro when clicked."""
        links = [(document_id(panel_source(self.system)), _ABOUT_THE_PANEL)]
        links += [
            (document_id(macro_source(self.system, procedure)), procedure.about)
            for procedure in self.system.macros
        ]
        html = _html("macros", links=links)
        for id, _ in links:
            link = f"@UUID[Compendium.{module_id}.macros.Macro.{id}]"
            html = html.replace(f'<td data-link="{id}">', f'<td data-link="{id}">{link}')
        page = _page(f"{self.system.id}/rules/macros", "Macros", html)
        return {**rules, "pages": _in_order([page, *rules["pages"]])}

    def unit(self, unit: Unit) -> Document:
        sheet = self._handout(self.handouts.sheet(unit))
        sheet["text"]["content"] += f"<p><small>Stamp {stamp(self.system, unit)}</small></p>"
        return _journal(f"{self.system.id}/unit-{unit.id}", unit.name, [sheet])

    def _handout(self, page: Page) -> Document:
        html = _html("handout", page=page).replace("<dl", f'<dl style="{_SIDE_BY_SIDE}"')
        return _page(page.id, page.title or self.system.name, html.replace("<dd", _FLUSH))


def _html(template: str, **context: object) -> str:
    return inert(render(f"foundry/templates/{template}.html.j2", **context))


def _page(source: str, name: str, html: str) -> Document:
    text = {"format": _HTML_FORMAT, "content": html}
    return document(source, name, type="text", title={"show": True, "level": 1}, text=text)


def _journal(source: str, name: str, pages: Iterable[Document]) -> Document:
    return document(source, name, pages=_in_order(pages), categories=[])


def _in_order(pages: Iterable[Document]) -> list[Document]:
    return [{**page, "sort": place * 100} for place, page in enumerate(pages, 1)]

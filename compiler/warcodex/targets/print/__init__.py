"""Pages to print: a sheet for each unit, the rules, mats and tokens of each system, and cards.

A file that holds a secret has a copy without it, of the same name, in `print/players/`.
"""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from warcodex.model.campaign import Campaign
from warcodex.model.printing import Template
from warcodex.model.stamp import stamp
from warcodex.model.system import System
from warcodex.model.types import Secrecy
from warcodex.model.values import Unit, Value
from warcodex.resolver.battle_sheet import battle_sheet
from warcodex.resolver.handouts import Page, for_players
from warcodex.targets import Files, screen
from warcodex.targets.pages import asset, by_name, handouts_of, render
from warcodex.targets.print import content_policy
from warcodex.targets.print.fonts import font_css
from warcodex.targets.print.own_templates import OwnTemplates
from warcodex.targets.print.paper import PAPERS, crop_marks, layout_of

T = TypeVar("T")


@dataclass(frozen=True)
class Deck:
    """The cards of one unit or of one system, which have the same back."""

    id: str
    name: str
    system: System
    cards: list[Page]
    stamp: str
    picture: str = field(repr=False)


def build(campaign: Campaign, files: Files) -> None:
    writer = _PageWriter(campaign, files)
    decks = []
    for ruleset in campaign.rulesets.values():
        system, handouts = ruleset.system, handouts_of(ruleset.system)
        summary = handouts.summary() or Page(system.id, system.name, system.about, ())
        writer.pages(system.id, "summary", [summary], system, rulings=handouts.rulings())
        writer.pages(f"mats/{system.id}", "mats", handouts.mats(), system)
        decks.append(writer.deck(handouts.system_cards(), system))
        writer.tokens(system, units := by_name(ruleset.units))
        for unit in units:
            writer.pages(unit.id, "sheet", [handouts.sheet(unit)], system, unit)
            decks.append(writer.deck(handouts.unit_cards(unit), system, unit))
        for encounter in ruleset.encounters:
            writer.pages(encounter.id, "encounter", battle_sheet(system, encounter), system)
    writer.cards(decks)
    files.update(screen.build(campaign))


def build_sheet(campaign: Campaign, id: str) -> bytes:
    writer = _PageWriter(campaign, {})
    for ruleset in campaign.rulesets.values():
        for unit in (unit for unit in ruleset.units if unit.id == id):
            writer.pages(
                id, "sheet", [handouts_of(ruleset.system).sheet(unit)], ruleset.system, unit
            )
    return writer.files[f"print/{id}.html"]


class _PageWriter:
    def __init__(self, campaign: Campaign, files: Files) -> None:
        self.title, self.printing = campaign.title, campaign.printing
        self.files = files
        self.own = OwnTemplates(self.printing.templates)
        self.sources = [*self.printing.templates.values(), Template("print.css", self.printing.css)]
        for source in self.sources:
            content_policy.check_source(source)
        # A style sheet ends at the first `</style`, even inside a string. To CSS, `\/` is `/`.
        own_css = self.printing.css.replace("</", r"<\/")
        self.css = f"{asset(f'print/{self.printing.theme}.css')}{own_css}"

    def pages(
        self,
        name: str,
        template: str,
        pages: list[Page],
        system: System,
        unit: Unit | None = None,
        **context: object,
    ) -> None:
        for reader, shown in _copies(pages, for_players(pages)):
            context |= {"page": shown[0], "pages": shown, "system": system}
            context |= {"stamp": stamp(system, unit), "unit": _visible_fields(system, unit, reader)}
            picture = context["picture"] = self._picture(unit)
            self._add(name, template, reader, context, [picture])

    def deck(self, cards: list[Page], system: System, unit: Unit | None = None) -> Deck:
        owner = unit or system
        return Deck(owner.id, owner.name, system, cards, stamp(system, unit), self._picture(unit))

    def cards(self, decks: list[Deck]) -> None:
        whole = [deck for deck in decks if deck.cards]
        public = (replace(deck, cards=for_players(deck.cards)) for deck in whole)
        for reader, shown in _copies(whole, [deck for deck in public if deck.cards]):
            systems = {deck.system.id: deck.system for deck in shown}
            context = {
                "decks": shown,
                # A picture that several decks share is written out for the first alone.
                "first_with": {deck.picture: deck.id for deck in reversed(shown)},
                "systems": [(system, stamp(system)) for system in systems.values()],
                "layout": layout_of(self.printing),
                "crop_marks": crop_marks,
                "backs": self.printing.card_backs,
                "back_offset": self.printing.back_offset,
            }
            self._add("cards", "cards", reader, context, [deck.picture for deck in shown])

    def tokens(self, system: System, units: list[Unit]) -> None:
        pictured = [(unit, self._picture(unit)) for unit in units]
        first_with = {picture: unit.id for unit, picture in reversed(pictured)}
        context = {"system": system, "units": pictured, "first_with": first_with}
        if units:
            pictures = [picture for _, picture in pictured]
            self._add(f"tokens/{system.id}", "tokens", "everyone", context, pictures)

    def _picture(self, unit: Unit | None) -> str:
        picture = self.printing.pictures.get(unit.id) if unit else None
        return picture.data_url if picture else ""

    def _add(
        self, name: str, template: str, reader: str, context: dict[str, object], pictures: list[str]
    ) -> None:
        """`pictures` has an entry, perhaps empty, for each sheet or deck in the file."""
        path = f"print/players/{name}.html" if reader == "players" else f"print/{name}.html"
        context = context | {
            "campaign_title": self.title,
            "paper": PAPERS[self.printing.paper],
            "reader": reader,
            "index": "../" * path.count("/") + "index.html",
        }
        file = f"{template}.html.j2"
        html = ours = render(f"print/templates/{file}", **context)
        if own := self.printing.templates.get(file):
            html = self.own.render(file, context, len(pictures), sum(map(len, pictures)))
        styles = f"<style>\n{font_css(html + self.css)}</style>\n<style>\n{self.css}</style>\n"
        html = html.replace("</head>", f"{styles}</head>", 1)
        if own:
            content_policy.check_page(html, ours, [own, *self.sources])
        self.files[path] = content_policy.with_policy(html, ours).encode()


def _copies(whole: list[T], public: list[T]) -> list[tuple[str, list[T]]]:
    """Who gets a copy, and what is in it."""
    copies = [("everyone", whole)] if whole == public else [("gm", whole), ("players", public)]
    return [(reader, shown) for reader, shown in copies if shown]


def _visible_fields(system: System, unit: Unit | None, reader: str) -> dict[str, Value]:
    """For a GM's own template, which must not be able to put a secret in a player's hands."""
    fields = system.kinds[unit.kind].fields.values() if unit else ()
    return {
        field.name: unit[field.name]
        for field in fields
        if unit and (reader == "gm" or field.secrecy == Secrecy.PUBLIC)
    }

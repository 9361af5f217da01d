"""Pages to print: a sheet for each unit, the rules of each system, and cards to cut out."""

from warcodex.model.campaign import Campaign
from warcodex.resolver.handouts import Page
from warcodex.targets.pages import handouts_of, render
from warcodex.targets.print.paper import PAPERS, POKER, Layout


def build(campaign: Campaign) -> dict[str, bytes]:
    paper = PAPERS[campaign.paper]
    files: dict[str, bytes] = {}

    def add(name: str, template: str, **context: object) -> None:
        html = render(f"print/templates/{template}.html.j2", paper=paper, **context)
        files[f"print/{name}.html"] = html.encode()

    decks = []
    for codex in campaign.codices.values():
        system, handouts = codex.system, handouts_of(codex.system)
        summary = handouts.summary() or Page(system.id, system.name, system.about, ())
        add(system.id, "summary", system=system, page=summary, rulings=handouts.rulings())
        cards = handouts.system_cards()
        for unit in codex.units:
            add(unit.id, "sheet", system=system, page=handouts.sheet(unit))
            cards += handouts.unit_cards(unit)
        if cards:
            decks.append((system, cards))
    if decks:
        add("cards", "cards", title=campaign.title, decks=decks, layout=Layout(paper, POKER))
    return files

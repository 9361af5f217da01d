"""The offline GM screen: one page that runs every system's battles, with no VTT."""

from markupsafe import Markup

from warcodex.assets import linked_script
from warcodex.model.campaign import Campaign
from warcodex.model.formula import Constant, walk
from warcodex.model.stamp import stamp
from warcodex.model.system import Chart, System
from warcodex.model.values import keys_within
from warcodex.targets.javascript import runtime_js, system_js
from warcodex.targets.javascript import syntax as js
from warcodex.targets.pages import render
from warcodex.targets.print.fonts import font_css


def build(campaign: Campaign) -> dict[str, bytes]:
    rulesets = campaign.rulesets.values()
    systems = js.array(
        system_js(ruleset, procedures=True, battles=True, display=True, previews=True)
        for ruleset in rulesets
    )
    extras = {it.system.id: _extras(it.system) for it in rulesets}
    identity = js.literal({"moduleId": campaign.module_id, "hasOwnId": campaign.has_own_id})
    pictures = js.literal(list(_pictures(campaign).items()))
    data = f"const systems = {systems};\nconst extras = {js.literal(extras)};"
    players = js.literal(f"{linked_script('screen/television.js')}\nopenTelevision();")
    arguments = f"{identity}, systems, extras, new Map({pictures}), {players}"
    start = f"{data}\n\nconst gmScreen = GmScreen.open({arguments});"
    html = render(
        "screen/templates/screen.html.j2",
        title=campaign.title,
        fonts=Markup(font_css(data)),
        stamps=[(ruleset.system, stamp(ruleset.system)) for ruleset in rulesets],
        # The emitter has escaped whatever could end a script element.
        script=Markup(f"{runtime_js('screen/controller.js')}\n{start}"),
    )
    return {"screen.html": html.encode()} if rulesets else {}


def _pictures(campaign: Campaign) -> dict[str, str]:
    """`Pictures` in web/screen/types.d.ts describes them."""
    addresses = {id: it.data_url for id, it in campaign.printing.pictures.items()}
    units = (unit for ruleset in campaign.rulesets.values() for unit in ruleset.units)
    inside = (pair for unit in units for pair in keys_within(unit).items())
    return {path: it.id for it, path in inside if it.id in addresses} | addresses


def _extras(system: System) -> dict[str, object]:
    widgets = walk(tuple(battle.display for battle in system.battles.values()))
    return {
        "hidesFigures": any(isinstance(it, Constant) and it.value == "roughly" for it in widgets),
        "tables": [_table(system, table) for table in system.tables],
        "titles": {name: it.title for name, it in system.procedures.items() if it.rolls_dice},
    }


def _table(system: System, table: Chart) -> dict[str, object]:
    """Its title and rows are among the system's charts."""
    assert table.dice
    dice = None if table.name in system.procedures else (table.dice.number, table.dice.sides)
    return {"name": table.name, "about": table.about, "dice": dice, "isMadeUp": table.made_up}

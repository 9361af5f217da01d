"""The offline GM screen: one page that runs every system's battles, with no VTT."""

from markupsafe import Markup

from warcodex.model.campaign import Campaign
from warcodex.model.stamp import stamp
from warcodex.model.system import Chart, System
from warcodex.targets.javascript import runtime_js, system_js
from warcodex.targets.javascript import syntax as js
from warcodex.targets.pages import render


def build(campaign: Campaign) -> dict[str, bytes]:
    rulesets = campaign.rulesets.values()
    systems = js.array(
        system_js(ruleset, procedures=True, battles=True, display=True) for ruleset in rulesets
    )
    tables = {
        it.system.id: [_table(it.system, table) for table in it.system.tables] for it in rulesets
    }
    identity = js.literal({"moduleId": campaign.module_id, "hasOwnId": campaign.has_own_id})
    start = (
        f"const systems = {systems};\nconst tables = {js.literal(tables)};\n\n"
        f"GmScreen.open({identity}, systems, tables);"
    )
    html = render(
        "screen/templates/screen.html.j2",
        title=campaign.title,
        stamps=[(ruleset.system, stamp(ruleset.system)) for ruleset in rulesets],
        # The emitter has escaped whatever could end a script element.
        script=Markup(f"{runtime_js('screen/controller.js')}\n{start}"),
    )
    return {"screen.html": html.encode()} if rulesets else {}


def _table(system: System, table: Chart) -> dict[str, object]:
    """Its title and rows are among the system's charts."""
    assert table.dice
    dice = None if table.name in system.procedures else (table.dice.number, table.dice.sides)
    return {"name": table.name, "about": table.about, "dice": dice, "isMadeUp": table.made_up}

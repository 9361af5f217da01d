"""Chat macros and roll tables for a free Roll20 account, a page to copy them from, and the Mod."""

from warcodex.model.campaign import Campaign
from warcodex.model.stamp import stamp
from warcodex.targets import Files, mod
from warcodex.targets.pages import by_name, render
from warcodex.targets.roll20.macros import ProcedureMacro, macros_of
from warcodex.targets.roll20.self_test import self_test
from warcodex.targets.roll20.syntax import plain
from warcodex.targets.roll20.tables import table_export, tables_of

# Roll20 states no limit. The page warns of a macro longer than this.
_LONG_MACRO = 10_000


def build(campaign: Campaign, output: Files) -> None:
    files: dict[str, str] = {}
    systems = []
    weights: dict[str, dict[str, int]] = {}
    attributes: dict[tuple[str, str], None] = {}
    for ruleset in campaign.rulesets.values():
        system, tables = ruleset.system, tables_of(ruleset.system)
        macros = macros_of(ruleset)
        written = (macro for it in macros for macro in (it.macro, it.plainer) if macro)
        files |= {f"roll20/macros/{macro.name}.txt": macro.text for macro in written}
        own: dict[str, list[ProcedureMacro]] = {}
        for it in macros:
            read = system.read_from_targets(it.procedure).values()
            attributes |= dict.fromkeys((plain(token), plain(name)) for token, name in read)
            if len(it.units) == 1:
                own.setdefault(it.units[0].id, []).append(it)
        shared = [it for it in macros if len(it.units) != 1]
        weights |= {table.name: table.weights for table in tables}
        export = table_export(tables)
        if tables:
            files[f"roll20/tables/{system.id}.txt"] = export
        systems.append(
            {"ruleset": ruleset, "shared": shared, "own": own, "tables": tables, "export": export}
        )
    output["roll20/mod.js"] = mod.script_for(campaign, weights)
    files["roll20/self-test.txt"] = self_test(list(attributes))
    files["roll20/index.html"] = render(
        "roll20/templates/index.html.j2",
        campaign=campaign,
        systems=systems,
        self_test=files["roll20/self-test.txt"],
        stamp=stamp,
        by_name=by_name,
        reads_sheets=bool(attributes),
        long_macro=_LONG_MACRO,
    )
    output.update((path, text.encode()) for path, text in files.items())

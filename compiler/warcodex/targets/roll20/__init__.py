"""Chat macros and roll tables for a free Roll20 account, and a page to copy them from."""

from collections import defaultdict

from warcodex import limits
from warcodex.model.campaign import Campaign
from warcodex.targets.pages import render
from warcodex.targets.roll20.macros import Lowered, lower
from warcodex.targets.roll20.tables import table_export, tables_of

# Roll20 states no limit. The page warns of a macro longer than this.
LONG_MACRO = 2_000


def build(campaign: Campaign) -> dict[str, bytes]:
    files: dict[str, str] = {}
    systems = []
    for codex in campaign.codices.values():
        system, tables = codex.system, tables_of(codex.system)
        by_owner: dict[str, list[Lowered]] = defaultdict(list)
        for lowered in lower(codex):
            by_owner[(lowered.unit or system).id].append(lowered)
            files |= {f"roll20/macros/{macro.name}.txt": macro.text for macro in lowered.macros}
        export = table_export(tables)
        if tables:
            files[f"roll20/tables/{system.id}.txt"] = export
        systems.append({"codex": codex, "macros": by_owner, "tables": tables, "export": export})
    files["roll20/index.html"] = render(
        "roll20/templates/index.html.j2",
        campaign=campaign,
        systems=systems,
        long_macro=LONG_MACRO,
        no_limit=limits.LIST_LENGTH,
    )
    return {path: text.encode() for path, text in files.items()}

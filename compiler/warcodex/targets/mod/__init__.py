"""The Mod script for Roll20 Pro. It is part of the `roll20` target."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO

from warcodex.model.campaign import Campaign
from warcodex.model.stamp import stamp
from warcodex.model.system import System
from warcodex.model.values import as_json
from warcodex.targets.javascript import runtime_js, system_js
from warcodex.targets.mod.handouts import handouts_for
from warcodex.targets.pages import render_in_pieces

_MENU = "Warcodex"


def script_for(campaign: Campaign, tables: Mapping[str, Mapping[str, int]]) -> bytes:
    """`tables` gives each item's weight."""
    rulesets = campaign.rulesets.values()
    handouts = (handout for ruleset in rulesets for handout in handouts_for(ruleset))
    contents: dict[str, Iterable[dict[str, object]]] = {
        "macros": [
            {"name": name, "action": action, "isTokenAction": name == _MENU}
            for name, action in _macros(campaign)
        ],
        "tables": [{"name": name, "items": [*items.items()]} for name, items in tables.items()],
        "handouts": (
            {"id": it.id, "name": it.name, "isPublic": it.is_public, "notes": it.notes}
            for it in handouts
        ),
    }
    games = [
        {
            "system": system_js(ruleset, procedures=True, battles=True),
            "stamp": stamp(ruleset.system),
            "reads": _reads(ruleset.system),
        }
        for ruleset in rulesets
    ]
    pieces = render_in_pieces(
        "mod/templates/mod.js.j2",
        runtime=runtime_js("roll20/start.js"),
        module_id=json.dumps(campaign.module_id),
        games=games,
        contents={name: map(json.dumps, entries) for name, entries in contents.items()},
    )
    script = BytesIO()
    script.writelines(map(_in_ascii, pieces))
    return script.getvalue()


def _in_ascii(code: str) -> bytes:
    """It is copied from a browser or an editor, which may guess its encoding wrongly."""
    if not code.isascii():
        code = re.sub(r"[^\x00-\x7f]+", lambda letters: json.dumps(letters[0])[1:-1], code)
    return code.encode()


def _macros(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """They only call the script, so they never go stale, and no name is that of a free macro."""
    yield _MENU, "!warcodex"
    for id, ruleset in campaign.rulesets.items():
        for procedure in ruleset.system.macros:
            verb = "form" if procedure.inputs else "do"
            yield f"Warcodex-{id}-{procedure.name}", f"!warcodex {verb} {id} {procedure.name}"


def _reads(system: System) -> str:
    return json.dumps(
        {
            name: [
                {"field": it.field, "path": it.path, "means": as_json(dict(it.means))}
                for it in kind.token.roll20
            ]
            for name, kind in system.kinds.items()
            if kind.token and kind.token.roll20
        }
    )

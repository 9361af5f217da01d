"""Import files for the VTT Enhancement Suite, a browser extension. It may no longer work."""

import json
from collections.abc import Mapping

from warcodex.targets.mod.handouts import Handout

_FOLDER = "roll20/vttes"


def macros_file(owner: str, macros: Mapping[str, str]) -> dict[str, str]:
    listed = [
        {"attributes": {"name": name, "action": text, "istokenaction": False, "visibleto": ""}}
        for name, text in macros.items()
    ]
    return _file(f"macros-{owner}", {"schema_version": 2, "macros": listed})


def table_file(name: str, weights: Mapping[str, int]) -> dict[str, str]:
    items = {
        f"item{place}": {"name": item, "weight": weight, "avatar": ""}
        for place, (item, weight) in enumerate(weights.items(), 1)
    }
    return _file(f"table-{name}", {"name": name, "showplayers": True, "items": items})


def handout_file(handout: Handout) -> dict[str, str]:
    fields = {
        "name": handout.name,
        "notes": handout.notes,
        "gmnotes": "",
        "avatar": "",
        "tags": "[]",
        "archived": False,
        "controlledby": "",
        "inplayerjournals": "all" if handout.is_public else "",
    }
    document = {"schema_version": 3, "type": "handout", "handout": fields}
    return _file(f"handout-{handout.id}", document)


def _file(name: str, document: object) -> dict[str, str]:
    return {f"{_FOLDER}/{name}.json": json.dumps(document, indent=2) + "\n"}

"""The widgets that each audience should be given, as `Widget` in web/engine/types.d.ts has them."""

from collections.abc import Mapping, Sequence
from typing import Any

from warcodex.model.system import System
from warcodex.model.values import Unit, in_words
from warcodex.resolver.interpreter import evaluate

Widget = Mapping[str, Any]
_QUARTERS = 4


def display_of(system: System, battle: Unit) -> dict[str, list[Widget]]:
    formula = system.battles[battle.kind].display
    records = evaluate(system, formula, {"battle": battle}) if formula else ()
    return {"public": _widgets(records, is_gm=False), "gm": _widgets(records, is_gm=True)}


def _widgets(records: Sequence[Widget], is_gm: bool) -> list[Widget]:
    shown = (it for it in records if is_gm or (it["show"] != "gm" and it["kind"] != "button"))
    return [_widget(it, is_gm) for it in shown]


def _widget(record: Widget, is_gm: bool) -> Widget:
    widget = {"kind": record["kind"], "label": record["label"]}
    for name, value in record.items():
        match name:
            case "value":
                widget["value"] = value
            case "of":
                widget["max"] = value
            case "stages" | "faces":
                widget["items"] = [in_words(it) for it in value]
            case "unit" | "from":
                widget["key"] = value.id
            case "to":
                widget["to"] = value.id
            case "picks" if is_gm:
                widget["tap"] = [record["action"], record["input"], value.id]
            case "owner" if is_gm:
                widget["edits"] = [value.id, record["field"]]
            case "parts":
                widget["parts"] = _widgets(value, is_gm)
            case "show" if value == "gm":
                widget["isSecret"] = True
    if record["show"] == "roughly" and not is_gm:
        quarters = -(-_QUARTERS * record["value"] // max(1, record["of"]))
        widget |= {"value": max(0, min(_QUARTERS, quarters)), "max": _QUARTERS, "isRough": True}
    return widget

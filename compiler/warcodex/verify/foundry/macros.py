"""Compares what a macro showed, posted and saved with what the resolver says it should have."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any, TypeAlias

from warcodex.model.campaign import Codex
from warcodex.model.system import Procedure
from warcodex.model.types import Secrecy
from warcodex.model.values import in_words
from warcodex.resolver.actions import Outcome
from warcodex.verify.cases import as_typed
from warcodex.verify.foundry.engine import Foundry
from warcodex.verify.foundry.saved import Encoder, Kept, copy_of, journal_id
from warcodex.verify.foundry.sittings import Sitting
from warcodex.verify.report import FileReport

# What is compared, what the rules give, and what was built.
_Pair: TypeAlias = tuple[str, Any, Any]
_NOTHING = "(nothing)"


def check_macro(
    report: FileReport,
    foundry: Foundry,
    script: str,
    codex: Codex,
    procedure: Procedure,
    sittings: Sequence[Sitting],
) -> None:
    store = {"journal": journal_id(codex.system.id)}
    results = foundry.play(script, [sitting.for_mock() | store for sitting in sittings])
    for sitting, seen in zip(sittings, results, strict=True):
        report.cases += 1
        for what, expected, found in _pairs(codex, procedure, sitting, seen):
            if expected != found:
                entered, faces = as_typed(codex, sitting.case.entered), sitting.case.faces
                where = f"{codex.system.id} {procedure.name}"
                report.differs(f"{where}: {what}", expected, found, entered, faces)
                # All that follows a difference differs for the same reason.
                break


def _pairs(
    codex: Codex, procedure: Procedure, sitting: Sitting, seen: dict[str, Any]
) -> Iterator[_Pair]:
    outcome = sitting.case.outcome
    yield "the macro fails", "no error", seen["error"] or "no error"
    yield "dialogs opened", int(bool(procedure.inputs)), seen["dialogs"]
    yield from _control_pairs(sitting, seen["controls"])
    warning = "" if isinstance(outcome, Outcome) else str(outcome)
    yield "the warning", _plain(warning), _plain(" ".join(seen["warnings"]))
    yield "the dice rolled", _dice([sides for sides, _ in sitting.case.dice]), _dice(seen["sides"])
    if not isinstance(outcome, Outcome):
        yield "messages after a refusal", 0, len(seen["messages"])
        yield "the saved units after a refusal", sitting.flag, seen["flag"]
        return

    card = [("title", procedure.title), *_parts(procedure, sitting, outcome, Secrecy.PUBLIC)]
    secrets = list(_parts(procedure, sitting, outcome, Secrecy.GM))
    expected = [("card", sitting.audience, card)]
    expected += [("whisper", "gm", [card[0], *secrets])] if secrets or outcome.offers else []
    for (name, audience, parts), message in zip(expected, seen["messages"], strict=False):
        yield from _part_pairs(name, parts, message["parts"])
        yield f"who sees the {name} on version {sitting.generation}", audience, message["to"]
        yield f"who speaks the {name}", codex.system.name, message["speaker"]
    yield "messages posted", len(expected), len(seen["messages"])

    buttons = [[it["text"] for it in message["buttons"]] for message in seen["messages"]]
    offers = [offer_text(it.unit.name, it.damage, it.type) for it in outcome.offers]
    yield "the buttons", [[], offers][: len(expected)], buttons

    secrecies = [roll.secrecy for roll in outcome.rolls for _ in roll.faces]
    attached = [place for message in seen["messages"] for place in message["dice"]]
    yield "hidden dice in a message's rolls", 0, sum(bool(secrecies[place]) for place in attached)
    yield from _state_pairs(codex, procedure, sitting, outcome, seen["flag"])


def offer_text(name: str, damage: int, type_: str) -> str:
    return f"{name}: apply {damage} {type_ and f'{type_} '}damage"


def _control_pairs(sitting: Sitting, controls: dict[str, Any]) -> Iterator[_Pair]:
    for name, expected in sitting.script.controls.items():
        what = f"the dialog's field {name}"
        yield (
            what,
            "shown" if expected else "not shown",
            "shown" if name in controls else "not shown",
        )
        for key, wanted in (expected or {}).items():
            offered = dict(controls[name]["options"])
            if key == "offers":
                yield f"{what}, the name", wanted[1], offered.get(wanted[0], _NOTHING)
            elif key == "options":
                # A default or a saved value is offered even when it could not be picked anew.
                extra = offered.keys() - wanted.keys() - {""}
                yield (
                    f"{what}, choices",
                    wanted,
                    {it: offered[it] for it in offered if it in wanted},
                )
                yield (
                    f"{what}, choices that the rules lack",
                    [],
                    sorted(extra) if len(extra) > 1 else [],
                )
            elif key == "range":
                hint = re.findall(r"-?\d+", controls[name].get("placeholder", "").replace(",", ""))
                ends = [controls[name][end] for end in ("min", "max") if end in controls[name]]
                # A range of one number is shown as that number, and a browser need not enforce it.
                for stated in (hint, ends or hint):
                    yield (
                        f"{what}, range",
                        list(dict.fromkeys(map(str, wanted))),
                        list(dict.fromkeys(stated)),
                    )
            else:
                yield f"{what}, {key}", wanted, controls[name].get(key)


def _parts(
    procedure: Procedure, sitting: Sitting, outcome: Outcome, audience: Secrecy
) -> Iterator[tuple[str, str]]:
    """All that an audience should be told, in order."""
    for field in procedure.inputs:
        if field.secrecy == audience and field.name in sitting.chosen:
            yield "input", f"{field.label}: {in_words(sitting.chosen[field.name])}"
    if says := outcome.whispers if audience else outcome.says:
        yield "says", says
    for line in outcome.working:
        parts = (
            [("value", line.value)] if line.value is not None and line.secrecy == audience else []
        )
        rolls = (roll for roll in line.rolls if roll.secrecy == audience)
        for sides, run in groupby(rolls, lambda roll: roll.sides):
            faces = ", ".join(str(face) for roll in run for face in roll.faces)
            parts.append(("dice", f"d{sides}: {faces}"))
        parts += [("note", note.text) for note in line.notes if note.secrecy == audience]
        if parts and line.label:
            yield "label", line.label
        yield from parts


def _part_pairs(
    name: str, expected: Sequence[tuple[str, str]], shown: Sequence[Sequence[str]]
) -> Iterator[_Pair]:
    found = [
        (part, text.replace(" ·", ",") if part == "dice" else text)
        for part, text in shown
        # The caption of a fold.
        if not (part == "more" and re.fullmatch(r"\d+ results|Dice", text))
    ]
    label = ""
    for (part, text), (other, seen) in zip_longest(expected, found, fillvalue=("more text", "")):
        label = text if part == "label" else label
        what = {"says": "its sentence", "input": "an input"}.get(part, part)
        what = f"the {name}, {f'“{label}” {what}' if label and part != 'label' else what}"
        yield what, _plain(text), _plain(seen)
        yield what, part, other


def _state_pairs(
    codex: Codex, procedure: Procedure, sitting: Sitting, outcome: Outcome, flag: str
) -> Iterator[_Pair]:
    before = sitting.script.saved
    given = (outcome.names[field.name] for field in procedure.inputs)
    items = (item for value in given for item in (value if type(value) is tuple else [value]))
    # A unit that a default made lasts for one action.
    kept = (item for item in items if isinstance(item, Kept))
    after = (*kept, *(offer.unit for offer in outcome.offers))
    entries = before | Encoder(codex.system, [*before, *sitting.script.made]).saved(after)
    try:
        saved = json.loads(flag)
        found = {"format": saved["format"], "units": saved["units"]}
    except (ValueError, KeyError, TypeError):
        found = {"units": flag}
    expected = {"format": 1, "units": {key: entry for key, entry in entries.items() if entry}}
    yield from leaves("saved", expected, found)


def check_figures(report: FileReport, codex: Codex, found: Any) -> None:
    """Every cell, option and unit in a script, including those that no sitting happened to read."""
    system, encoder = codex.system, Encoder(codex.system)
    charts = {
        name: [
            {"chart": name, "key": row.key, "label": row.label, "low": row.low, "high": row.high}
            | {"cells": encoder.data(row.cells)}
            for row in chart.rows
        ]
        for name, chart in system.charts.items()
    }
    options = {name: encoder.data(option.value) for name, option in system.options.items()}
    units = {it.key: it.start for unit in codex.units for it in copy_of(system, unit)}
    expected = {"charts": charts, "options": options, "units": units}
    found["units"] = {id: fields for id, fields in found["units"].items() if id in units}
    report.cases += len(units) + len(options) + sum(map(len, charts.values()))
    for what, wanted, figure in leaves(system.id, expected, found):
        report.differs(what, wanted, figure)


def leaves(path: str, expected: Any, found: Any) -> Iterator[_Pair]:
    """The smallest parts in which two pieces of JSON data differ."""
    if expected == found:
        return
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        expected, found = dict(enumerate(expected, 1)), dict(enumerate(found, 1))
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected | found:
            yield from leaves(
                f"{path} {key}", expected.get(key, _NOTHING), found.get(key, _NOTHING)
            )
    else:
        yield path, expected, found


def _dice(sides: Sequence[int]) -> str:
    return " ".join(f"{len(list(run))}d{size}" for size, run in groupby(sides)) or "none"


def _plain(text: str) -> str:
    return " ".join(text.split()) or _NOTHING

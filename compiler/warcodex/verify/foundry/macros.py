"""Compares what a macro showed, posted and saved with what the resolver says it should have."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from typing import Any

from warcodex.model.campaign import Ruleset
from warcodex.model.system import System
from warcodex.model.values import Unit
from warcodex.resolver.actions import Outcome
from warcodex.verify.battles.expected import Offer
from warcodex.verify.battles.unit_store import mapped
from warcodex.verify.cases import as_typed
from warcodex.verify.foundry.macro_cases import MacroCase
from warcodex.verify.foundry.mock_host import Foundry, journal_id
from warcodex.verify.report import NOTHING, FileReport
from warcodex.verify.script_data import Comparison, differing_leaves


def check_macro(
    report: FileReport, foundry: Foundry, script: str, ruleset: Ruleset, cases: Sequence[MacroCase]
) -> None:
    store = {"journal": journal_id(ruleset.system.id)}
    results = foundry.play(script, [case.for_mock() | store for case in cases])
    for case, seen in zip(cases, results, strict=True):
        report.cases += 1
        for what, expected, found in _comparisons(ruleset.system, case, seen):
            if expected != found:
                inputs = as_typed(ruleset, mapped(case.resolved.entered, _by_id))
                where = f"{ruleset.system.id} {case.move}: {what}"
                report.differs(where, expected, found, inputs, case.move.faces)
                # All that follows a difference differs for the same reason.
                break


def _by_id(value: Any) -> Any:
    """The command line knows a unit by its id, or by its kind, and not by its key in a save."""
    return replace(value, id=re.split("[#+]", value.id)[0]) if isinstance(value, Unit) else value


def _comparisons(system: System, case: MacroCase, seen: dict[str, Any]) -> Iterator[Comparison]:
    outcome, after = case.resolved.outcome, case.move.after
    yield "the macro fails", "no error", seen["error"] or "no error"
    yield "dialogs opened", int(bool(system.procedures[case.move.name].inputs)), seen["dialogs"]
    yield from _control_comparisons(case, seen["controls"])
    yield "the warning", _plain(after.refusal), _plain(" ".join(seen["warnings"]))
    yield "the dice rolled", _dice([sides for sides, _ in case.move.dice]), _dice(seen["sides"])
    if not isinstance(outcome, Outcome):
        yield "messages after a refusal", 0, len(seen["messages"])
        yield "the saved units after a refusal", case.flag, seen["flag"]
        return

    card, secrets = after.cards.values()
    expected = [("card", case.mode.audience, card)]
    # A whisper of buttons has a title, though it tells no secret.
    expected += [("whisper", "gm", secrets or card[:1])] if secrets or outcome.offers else []
    for (name, audience, parts), message in zip(expected, seen["messages"], strict=False):
        yield from _part_comparisons(name, parts, message["parts"])
        yield f"who sees the {name} on version {case.mode.generation}", audience, message["to"]
        yield f"who speaks the {name}", system.name, message["speaker"]
    yield "messages posted", len(expected), len(seen["messages"])

    buttons = [[it["text"] for it in message["buttons"]] for message in seen["messages"]]
    offers = [offer_text(it) for it in after.offers.values()]
    yield "the buttons", [[], offers][: len(expected)], buttons

    secrecies = [roll.secrecy for roll in outcome.rolls for _ in roll.faces]
    attached = [place for message in seen["messages"] for place in message["dice"]]
    yield "hidden dice in a message's rolls", 0, sum(bool(secrecies[place]) for place in attached)
    yield from _state_comparisons(case, seen["flag"])


def offer_text(offer: Offer) -> str:
    return f"{offer.name}: apply {offer.words}"


def _control_comparisons(case: MacroCase, controls: dict[str, Any]) -> Iterator[Comparison]:
    for name, expected in case.controls.items():
        what, control = f"the dialog's field {name}", controls.get(name, {})
        yield what, "shown" if expected else "not shown", "shown" if control else "not shown"
        offered = dict(control.get("options", ()))
        for key, wanted in (expected or {}).items():
            if key == "offers":
                yield f"{what}, the name", wanted[1], offered.get(wanted[0], NOTHING)
            elif key == "options":
                shared = {it: offered[it] for it in offered if it in wanted}
                yield f"{what}, choices", wanted, shared
                # A default or a saved value is offered even when it could not be picked anew.
                extra = sorted(offered.keys() - wanted.keys() - {""})
                yield f"{what}, choices that the rules lack", [], extra if len(extra) > 1 else []
            elif key == "range":
                hint = re.findall(r"-?\d+", control.get("placeholder", "").replace(",", ""))
                ends = [control[end] for end in ("min", "max") if end in control]
                # A range of one number is shown as that number, and a browser need not enforce it.
                numbers = list(dict.fromkeys(map(str, wanted)))
                for stated in (hint, ends or hint):
                    yield f"{what}, range", numbers, list(dict.fromkeys(stated))
            else:
                yield f"{what}, {key}", wanted, control.get(key)


def _part_comparisons(
    name: str, expected: Sequence[tuple[str, str]], shown: Sequence[Sequence[str]]
) -> Iterator[Comparison]:
    found = [
        (part, text)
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


def _state_comparisons(case: MacroCase, flag: str) -> Iterator[Comparison]:
    try:
        saved = json.loads(flag)
        found = {"format": saved["format"], "units": saved["units"]}
    except (ValueError, KeyError, TypeError):
        found = {"units": flag}
    yield from differing_leaves("saved", {"format": 1, "units": case.units}, found)


def _dice(sides: Sequence[int]) -> str:
    return " ".join(f"{len(list(run))}d{size}" for size, run in groupby(sides)) or "none"


def _plain(text: str) -> str:
    return " ".join(text.split()) or NOTHING

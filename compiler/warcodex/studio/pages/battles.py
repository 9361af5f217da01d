"""An encounter's forecast, and the buttons that make it a fair fight or a hard one."""

import json
from fractions import Fraction

from flask import Blueprint, Response, request

from warcodex.diagnostics import FieldPath, WarcodexError
from warcodex.model import types as t
from warcodex.odds.forecasts import FULL_EFFORT, Effort
from warcodex.odds.formatting import percent
from warcodex.project.balance import find_balance
from warcodex.project.forecasts import Forecaster
from warcodex.source.nodes import Scalar
from warcodex.studio.documents import form_of
from warcodex.studio.replies import render, reply, unlocked, workspace

routes = Blueprint("battles", __name__)

# The chart follows an edit at once with a few trials, and the page then asks for the rest.
_FIRST_LOOK = Effort(share=0.05, skips_exact=True)


@routes.get("/slow/forecast/<id>")
def forecast(id: str) -> str:
    library = workspace().library
    file = library.unit_file(Scalar(id))
    if not (form := form_of(library, file)).system.battles[form.kind.name].policy:
        return render("forecast", briefing=None, kind=form.kind)
    forecaster = Forecaster.of(library, id, None, seed=1)
    progress, is_full = workspace().start_job(), "full" in request.args
    with unlocked():
        briefing = forecaster.briefing({}, {}, progress, FULL_EFFORT if is_full else _FIRST_LOOK)
    winners = [
        it for it in dict.fromkeys([*forecaster.winners(), *briefing.winners]) if it != "none"
    ]
    return render(
        "forecast",
        briefing=briefing,
        id=id,
        is_full=is_full,
        winners=winners,
        numbers={name: label for name, (label, _) in _numbers(forecaster).items()},
    )


@routes.post("/slow/balance")
def balance() -> Response:
    """It gives the edit for the page to make, as slow work may run on a copy of the campaign."""
    library, id, vary = workspace().library, request.form["id"], request.form["vary"]
    file = library.unit_file(Scalar(id)).path.path
    forecaster, version = Forecaster.of(library, id, None, seed=1), workspace().version(file)
    winner, wanted = request.form["winner"], Fraction(request.form["chance"]) / 100
    # It stops a forecast, but none stops it: the page asks for those unbidden.
    workspace().start_job()
    with unlocked():
        found = find_balance(forecaster, {}, vary, f"winner={winner}", wanted)
    (label, path), side = _numbers(forecaster)[vary], found.sides.get(winner, winner)
    if found.value is None or (found.greatest is None and found.value == found.low):
        raise WarcodexError(
            f"No value of “{label}” brings the chance for {side} to {percent(wanted)}."
        )
    # A chance can jump, and the value just past the mark may be nearer to it.
    value = min(found.nearby, key=lambda it: abs(found.nearby[it] - wanted))
    edit = {"file": file, "version": version, "path": json.dumps(path), "value": str(value)}
    said = f"That gives {side} {percent(found.nearby[value])}. {label} is now {value:,}."
    return reply(said=said, edit=edit | {"label": label})


def _numbers(forecaster: Forecaster) -> dict[str, tuple[str, FieldPath]]:
    """What can be varied, with its label and its place in the file. Of a unit, its first number."""
    reader, found = forecaster.encounter_reader(), {}
    reader.read()
    for name, unit in reader.by_short_name.items():
        given, span = forecaster.system.kinds[unit.kind].given, reader.named_at[name]
        for field in [it for it in given if it.type == t.NUMBER and not it.default][:1]:
            if span.file == str(reader.file.path):
                dotted = f"{span.field[0]}.{field.name}"
                path = (dotted,) if dotted in reader.file.fields else (*span.field, field.name)
                found[f"{name}.{field.name}"] = f"{unit.name}: {field.label.lower()}", path
    return found | {
        it.name: (it.label, (it.name,)) for it in forecaster.kind.given if it.type == t.NUMBER
    }

"""Scenarios that run one rule or roll one table, with no battle."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from warcodex.model.campaign import Codex
from warcodex.model.system import Chart, Procedure
from warcodex.model.values import in_words
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.battles import expected
from warcodex.verify.battles.form_filling import FormFiller
from warcodex.verify.battles.scenarios import Move, Scenario
from warcodex.verify.battles.unit_store import UnitStore
from warcodex.verify.cases import CaseGenerator
from warcodex.verify.scope import Scope

# For each procedure.
_CASES = 2
_TRIES = 5


def single_rolls_for(codex: Codex, scope: Scope) -> Iterator[Scenario]:
    for procedure in codex.system.macros:
        generator = CaseGenerator(codex, f"errands/{codex.system.id}/{procedure.name}")
        wanted = _CASES * scope.effort
        tried = (_single_roll(generator, procedure) for _ in range(wanted * _TRIES))
        for move in islice(filter(None, tried), wanted):
            yield Scenario(codex.system.id, procedure.name, (move,))


def table_rolls_for(codex: Codex) -> Iterator[Scenario]:
    """Both ends of each table. The rows between are compared with the script's other data."""
    for chart in codex.system.tables:
        assert chart.dice
        count, sides = chart.dice
        moves = (_table_roll(chart, sides, (face,) * count) for face in (1, sides))
        yield Scenario(codex.system.id, chart.name, tuple(moves))


def _table_roll(chart: Chart, sides: int, faces: tuple[int, ...]) -> Move:
    row = next(row for row in chart.rows if row.covers(sum(faces)))
    parts = {
        "title": chart.title,
        "says": row.label,
        "value": str(sum(faces)) if len(faces) > 1 else "",
        "dice": f"d{sides}: {in_words(faces)}",
        "note": in_words(row.cells.get("text") or ""),
    }
    card = [(part, text) for part, text in parts.items() if text]
    after = expected.TableState(units={}, cards={"public": [], "gm": card}, offers={})
    return Move("table", after, chart.name, dice=[(sides, face) for face in faces])


def _single_roll(generator: CaseGenerator, procedure: Procedure) -> Move | None:
    store = UnitStore(generator.codex)
    form = FormFiller(generator, store, present=(), default_chance=0.3)
    with suppress(BadInput, Refused, RuleError):
        entered = form.fields(procedure.inputs, {})
        case = generator.case(procedure, entered)
        if isinstance(outcome := case.outcome, Outcome):
            ours = store.apply_outcome(outcome, [field.name for field in procedure.inputs])
            after = expected.TableState(
                units=store.saved(),
                cards=expected.cards(procedure.title, procedure.inputs, entered, outcome),
                offers=expected.numbered(1, expected.offers(outcome, ours)),
            )
            entries = form.data(entered)
            return Move("act", after, procedure.name, entries, form.answers, case.dice)
    return None

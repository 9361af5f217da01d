"""Scenarios that run one rule or roll one table, with no battle."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from warcodex.model.campaign import Ruleset
from warcodex.model.system import Chart, Procedure
from warcodex.model.values import in_words
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.battles import Move, Scenario, TableState
from warcodex.verify.battles.form_filling import FormFiller, picked_kind
from warcodex.verify.battles.unit_store import UnitStore, save_of
from warcodex.verify.cases import CaseGenerator
from warcodex.verify.scope import Scope

# For each procedure.
_CASES = 2
_TRIES = 5


def single_rolls_for(ruleset: Ruleset, scope: Scope, with_refusals: bool) -> Iterator[Scenario]:
    """These try what a host puts around a rule. Probes try the rule's edges."""
    for procedure in ruleset.system.macros:
        generator = CaseGenerator(ruleset, f"single rolls/{ruleset.system.id}/{procedure.name}")
        wanted, moves = _CASES * scope.effort, list[Move]()
        for _ in range(wanted * _TRIES):
            with suppress(BadInput, Refused, RuleError):
                resume, act = _single_roll(generator, procedure)
                moves += (resume, act) if with_refusals or not act.after.refusal else ()
            if len(moves) == 2 * wanted:
                break
        yield Scenario(ruleset, procedure.name, tuple(moves))


def table_rolls_for(ruleset: Ruleset) -> Iterator[Scenario]:
    """Both ends of each table. The rows between are compared with the script's other data."""
    for chart in ruleset.system.tables:
        if not chart.dice or chart.name in ruleset.system.procedures:
            continue
        count, sides = chart.dice.number, chart.dice.sides
        moves = (_table_roll(chart, sides, (face,) * count) for face in (1, sides))
        yield Scenario(ruleset, chart.name, tuple(moves))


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
    after = TableState(cards={"public": [], "gm": card})
    return Move("table", after, chart.name, dice=[(sides, face) for face in faces])


def _single_roll(generator: CaseGenerator, procedure: Procedure) -> tuple[Move, Move]:
    """From a save in which the units that it could take have seen some play."""
    store = UnitStore(generator.ruleset)
    for kind in filter(None, map(picked_kind, procedure.inputs)):
        if built := generator.ruleset.units_of(kind):
            unit = store.built(generator.random.choice(built), 1)
            unit.fields = generator.with_random_state(unit).fields
    before = store.saved()
    present = [store.units[it.id] for it in generator.ruleset.units if it.id in store.units]
    _, act = FormFiller(generator, store, present, defaults=0.3).run(procedure)
    after = replace(act.after, units=before if act.after.refusal else store.saved())
    # Without a battle, a second copy is on offer only once it has been played.
    copies: dict[str, object] = {key: {} for key in store.units if "#" in key}
    save = save_of(generator.system, copies | before)
    return Move("resume", TableState(before), save=save), replace(act, after=after)

"""Scripts that run one rule or roll one table, with no battle, on units that have seen no play."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from warcodex.model.campaign import Codex
from warcodex.model.system import Chart, Procedure
from warcodex.model.values import in_words
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.battles import expected
from warcodex.verify.battles.entering import Entering
from warcodex.verify.battles.scripts import Move, Script
from warcodex.verify.battles.world import World
from warcodex.verify.cases import CaseMaker
from warcodex.verify.scope import Scope

# For each procedure.
ERRANDS = 2
_TRIES = 5


def errands_for(codex: Codex, scope: Scope) -> Iterator[Script]:
    for procedure in codex.system.macros:
        maker = CaseMaker(codex, f"errands/{codex.system.id}/{procedure.name}")
        wanted = ERRANDS * scope.effort
        tried = (_errand(maker, procedure) for _ in range(wanted * _TRIES))
        for move in islice(filter(None, tried), wanted):
            yield Script(codex.system.id, procedure.name, (move,))


def table_rolls_for(codex: Codex) -> Iterator[Script]:
    """Both ends of each table. The rows between are compared with the script's other figures."""
    for chart in codex.system.tables:
        assert chart.dice
        count, sides = chart.dice
        moves = (_table_roll(chart, sides, (face,) * count) for face in (1, sides))
        yield Script(codex.system.id, chart.name, tuple(moves))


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
    after = expected.Moment(units={}, cards={"public": [], "gm": card}, offers={})
    return Move("table", after, chart.name, dice=[(sides, face) for face in faces])


def _errand(maker: CaseMaker, procedure: Procedure) -> Move | None:
    world = World(maker.codex)
    entering = Entering(maker, world, present=(), laziness=0.3)
    with suppress(BadInput, Refused, RuleError):
        entered = entering.fields(procedure.inputs, {})
        case = maker.case(procedure, entered)
        if isinstance(outcome := case.outcome, Outcome):
            ours = world.follow(outcome, [field.name for field in procedure.inputs])
            after = expected.Moment(
                units=world.saved(),
                cards=expected.cards(procedure.title, procedure.inputs, entered, outcome),
                offers=expected.numbered(1, expected.offers(outcome, ours)),
            )
            entries = entering.data(entered)
            return Move("act", after, procedure.name, entries, entering.answers, case.dice)
    return None

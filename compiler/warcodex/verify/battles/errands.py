"""Scripts that run one rule by itself, with no battle, on units that have seen no play."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from warcodex.model.campaign import Codex
from warcodex.model.system import Procedure
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.battles import expected
from warcodex.verify.battles.entering import Entering
from warcodex.verify.battles.scripts import Move, Script
from warcodex.verify.battles.world import Kept, World, units_in
from warcodex.verify.cases import CaseMaker
from warcodex.verify.scope import Scope

# For each procedure.
ERRANDS = 3
_TRIES = 5


def errands_for(codex: Codex, scope: Scope) -> Iterator[Script]:
    for procedure in codex.system.macros:
        maker = CaseMaker(codex, f"errands/{codex.system.id}/{procedure.name}")
        wanted = ERRANDS * scope.effort
        tried = (_errand(maker, procedure) for _ in range(wanted * _TRIES))
        for move in islice(filter(None, tried), wanted):
            yield Script(codex.system.id, procedure.name, (move,))


def _errand(maker: CaseMaker, procedure: Procedure) -> Move | None:
    world = World(maker.codex)
    entering = Entering(maker, world, present=(), laziness=0.3)
    with suppress(BadInput, Refused, RuleError):
        entered = entering.fields(procedure.inputs, {})
        case = maker.case(procedure, entered)
        if isinstance(outcome := case.outcome, Outcome):
            used = units_in(tuple(outcome.names[field.name] for field in procedure.inputs))
            kept = [unit for unit in used if isinstance(unit, Kept)]
            ours = world.update([*kept, *(offer.unit for offer in outcome.offers)], tag="")
            after = expected.Moment(
                units=world.saved(),
                cards=expected.cards(procedure.title, procedure.inputs, entered, outcome),
                offers=expected.offers(1, outcome, ours),
            )
            entries = entering.data(entered)
            return Move("act", after, procedure.name, entries, entering.answers, case.dice)
    return None

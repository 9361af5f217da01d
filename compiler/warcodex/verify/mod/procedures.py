"""Runs the procedures that need no battle through the Mod, on units that play has worn."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from warcodex.model.campaign import Codex
from warcodex.model.system import Procedure
from warcodex.model.types import UnitOf, item_type
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.battles import expected
from warcodex.verify.battles.entering import Entering
from warcodex.verify.battles.world import World, save_of
from warcodex.verify.cases import Case, CaseMaker
from warcodex.verify.mod import reading
from warcodex.verify.mod.game import Game, Reply, typed
from warcodex.verify.report import FileReport, Unreadable

# For each procedure. These try the chat around a rule, whose edges are tried without it.
CASES = 2
_TRIES = 5


@dataclass(frozen=True)
class _Trial:
    case: Case
    answers: list[tuple[str, str]]
    # The `units` of the save.
    before: Mapping[str, Any]
    world: World


def check_procedure(
    report: FileReport, game: Game, codex: Codex, procedure: Procedure, effort: int
) -> None:
    id = codex.system.id
    maker = CaseMaker(codex, f"mod/{id}/{procedure.name}")
    for trial in islice(_trials(maker, procedure, CASES * effort * _TRIES), CASES * effort):
        report.cases += 1
        game.resume(save_of(id, trial.before))
        try:
            reply = game.say(
                typed("do", id, procedure.name, answers=trial.answers), trial.case.faces
            )
            faults = (it for it in _pairs(id, procedure, trial, reply) if it[1] != it[2])
            fault = next(faults, None)
        except Unreadable as error:
            fault = str(error), None, None
        if fault:
            what, wanted, found = fault
            where = f"{id} {procedure.name}: {what}"
            report.differs(where, wanted, found, dict(trial.answers), trial.case.faces)
            return


def _trials(maker: CaseMaker, procedure: Procedure, tries: int) -> Iterator[_Trial]:
    for _ in range(tries):
        with suppress(BadInput, Refused, RuleError):
            yield _trial(maker, procedure)


def _trial(maker: CaseMaker, procedure: Procedure) -> _Trial:
    world, worn = World(maker.codex), []
    for field in procedure.inputs:
        item = item_type(field.type)
        if isinstance(item, UnitOf) and (built := maker.codex.units_of(item.kind)):
            unit = world.built(maker.random.choice(built), 1)
            unit.fields = maker.worn(unit).fields
            worn.append(unit)
    before = world.saved()
    entering = Entering(maker, world, list(dict.fromkeys(worn)), laziness=0.3)
    entered = entering.fields(procedure.inputs, {})
    # Without a battle, a second copy is on offer only once it has been played.
    copies: dict[str, Any] = {key: {} for key in world.units if "#" in key}
    return _Trial(maker.case(procedure, entered), entering.answers, copies | before, world)


def _pairs(
    id: str, procedure: Procedure, trial: _Trial, reply: Reply
) -> Iterator[tuple[str, Any, Any]]:
    """What is compared, what the rules give, and what was built."""
    outcome = trial.case.outcome
    if isinstance(outcome, Outcome):
        cards = expected.cards(procedure.title, procedure.inputs, trial.case.entered, outcome)
        for audience, parts in reading.cards_in(reply).items():
            for ours, theirs in zip_longest(reading.as_chat_shows(cards[audience]), parts):
                yield f"the {audience} card", ours, theirs and list(theirs)
        trial.world.follow(outcome, [field.name for field in procedure.inputs])
        after: Mapping[str, Any] = trial.world.saved()
        damages = [reading.plain(f"{it.unit.name}: {it.damage} {it.type}") for it in outcome.offers]
        yield "the offers", damages, [text for _, text in reading.offers_in(reply)]
    else:
        yield "the refusal", [reading.plain(str(outcome))], reply.texts("problem")
        yield "who is told of a refusal", ["gm"], [it.to for it in reply.messages]
        after = trial.before
    yield "the dice rolled", [sides for sides, _ in trial.case.dice], reply.sides
    saved = reply.saves.get(id, {}).get("units") or {}
    for key in {**after, **saved}:
        yield f"what is saved for {key}", after.get(key) or {}, saved.get(key) or {}

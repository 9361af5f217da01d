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
from warcodex.verify.battles.form_filling import FormFiller
from warcodex.verify.battles.unit_store import UnitStore, save_of
from warcodex.verify.cases import Case, CaseGenerator
from warcodex.verify.mod import messages
from warcodex.verify.mod.mock_host import Game, Reply, typed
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
    store: UnitStore


def check_procedure(
    report: FileReport, game: Game, codex: Codex, procedure: Procedure, effort: int
) -> None:
    id = codex.system.id
    generator = CaseGenerator(codex, f"mod/{id}/{procedure.name}")
    for trial in islice(_trials(generator, procedure, CASES * effort * _TRIES), CASES * effort):
        report.cases += 1
        game.resume(save_of(id, trial.before))
        try:
            reply = game.say(
                typed("do", id, procedure.name, answers=trial.answers), trial.case.faces
            )
            faults = (it for it in _comparisons(id, procedure, trial, reply) if it[1] != it[2])
            fault = next(faults, None)
        except Unreadable as error:
            fault = str(error), None, None
        if fault:
            what, wanted, found = fault
            where = f"{id} {procedure.name}: {what}"
            report.differs(where, wanted, found, dict(trial.answers), trial.case.faces)
            return


def _trials(generator: CaseGenerator, procedure: Procedure, tries: int) -> Iterator[_Trial]:
    for _ in range(tries):
        with suppress(BadInput, Refused, RuleError):
            yield _trial(generator, procedure)


def _trial(generator: CaseGenerator, procedure: Procedure) -> _Trial:
    store, worn = UnitStore(generator.codex), []
    for field in procedure.inputs:
        item = item_type(field.type)
        if isinstance(item, UnitOf) and (built := generator.codex.units_of(item.kind)):
            unit = store.built(generator.random.choice(built), 1)
            unit.fields = generator.with_random_state(unit).fields
            worn.append(unit)
    before = store.saved()
    form = FormFiller(generator, store, list(dict.fromkeys(worn)), default_chance=0.3)
    entered = form.fields(procedure.inputs, {})
    # Without a battle, a second copy is on offer only once it has been played.
    copies: dict[str, Any] = {key: {} for key in store.units if "#" in key}
    return _Trial(generator.case(procedure, entered), form.answers, copies | before, store)


def _comparisons(
    id: str, procedure: Procedure, trial: _Trial, reply: Reply
) -> Iterator[tuple[str, Any, Any]]:
    """What is compared, what the rules give, and what was built."""
    outcome = trial.case.outcome
    if isinstance(outcome, Outcome):
        cards = expected.cards(procedure.title, procedure.inputs, trial.case.entered, outcome)
        for audience, parts in messages.cards_in(reply).items():
            for ours, theirs in zip_longest(messages.as_chat_shows(cards[audience]), parts):
                yield f"the {audience} card", ours, theirs and list(theirs)
        trial.store.apply_outcome(outcome, [field.name for field in procedure.inputs])
        after: Mapping[str, Any] = trial.store.saved()
        damages = [
            messages.plain(f"{it.unit.name}: {it.damage} {it.type}") for it in outcome.offers
        ]
        yield "the offers", damages, [text for _, text in messages.offers_in(reply)]
    else:
        yield "the refusal", [messages.plain(str(outcome))], reply.texts("problem")
        yield "who is told of a refusal", ["gm"], [it.to for it in reply.messages]
        after = trial.before
    yield "the dice rolled", [sides for sides, _ in trial.case.dice], reply.sides
    saved = reply.saves.get(id, {}).get("units") or {}
    for key in {**after, **saved}:
        yield f"what is saved for {key}", after.get(key) or {}, saved.get(key) or {}

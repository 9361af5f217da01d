"""What a GM does in a battle, move by move, with what the table should show after each.

Most actions of a battle repeat earlier ones. A scenario skips those, by resuming from a save.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from warcodex.model.campaign import Encounter, Ruleset
from warcodex.model.system import Battle, Field
from warcodex.model.values import Unit
from warcodex.resolver import inputs
from warcodex.resolver.actions import bar_after
from warcodex.resolver.errors import RuleError
from warcodex.verify.battles import expected
from warcodex.verify.battles.expected import Move, Offer, TableState
from warcodex.verify.battles.random_play import RandomPlay, Step, battle_key
from warcodex.verify.battles.unit_store import Snapshot, UnitStore, reachable, save_of
from warcodex.verify.cases import CaseGenerator
from warcodex.verify.scope import Scope


@dataclass(frozen=True)
class Scenario:
    """It is played from a blank save. The first move starts the battle."""

    ruleset: Ruleset
    # Or the rule or the table, if it has no battle.
    battle: str
    moves: tuple[Move, ...]

    @property
    def is_encounter(self) -> bool:
        return self.moves[0].name.startswith("encounter-")

    def __str__(self) -> str:
        return (
            f"{self.ruleset.system.id} {self.moves[0].name if self.is_encounter else self.battle}"
        )


def scenarios_for(ruleset: Ruleset, scope: Scope | None = None) -> tuple[Scenario, ...]:
    """The same sources always give the same ones. Hosts that share a scope share them."""
    scope = scope or Scope()
    battles = ruleset.system.battles
    starts = [
        *((it, None) for it in battles.values()),
        *((battles[it.battle], it) for it in ruleset.encounters),
    ]
    rounds = product(starts, range(scope.effort))
    every = filter(None, (_scenario(ruleset, *start, seed) for start, seed in rounds))
    return scope.once(("battles", ruleset.system.id), lambda: tuple(every))


def _scenario(
    ruleset: Ruleset, rules: Battle, encounter: Encounter | None, seed: int
) -> Scenario | None:
    generator = CaseGenerator(ruleset, f"battles/{ruleset.system.id}/{rules.name}/{seed}")
    store = UnitStore(ruleset, in_battle=True)
    play = RandomPlay(generator, store, rules)
    steps = play.opening_steps(encounter) if encounter else play.covering_steps()
    recorder, moves = _MoveRecorder(store, rules), list[Move]()
    for place, step in enumerate(steps):
        # The rules may fail to work out the panel of some state, which then cannot be compared.
        with suppress(RuleError):
            for move in recorder.play(step, is_interrupted=place == min(2, len(steps) - 1)):
                moves.append(move)
        if not moves:
            return None
    return Scenario(ruleset, rules.name, tuple(moves)) if moves else None


class _MoveRecorder:
    """Keeps track of a host's save as the moves are made."""

    def __init__(self, store: UnitStore, rules: Battle) -> None:
        self.store = store
        self.system = store.system
        self.key = battle_key(rules.name)
        # The state after each entry of the log, from before the first.
        self.history: list[Snapshot] = [{}]
        # How many entries there have ever been.
        self.count = 0

    def play(self, step: Step, is_interrupted: bool) -> Iterator[Move]:
        if len(self.history) > 1 and self.history[-2] is step.before:
            yield self._undo()
        elif step.before and self.history[-1] is not step.before:
            yield self._resume(step.before)
        yield self._act(step)
        for offer in list(step.move.after.offers.values())[:1]:
            yield self._apply(offer)
            yield self._undo()
        if is_interrupted:
            yield from self._interrupt(step)

    def _interrupt(self, step: Step) -> Iterator[Move]:
        """An edit by hand and a reload. Then the edit and the step are undone, and it is redone."""
        if edit := self._edit():
            yield edit
        yield Move("reload", self._table_state(self.history[-1]))
        if edit:
            yield self._undo()
        if step.before:
            yield self._undo()
            yield self._act(step)

    def _act(self, step: Step) -> Move:
        told = step.move.after
        offers = expected.numbered(self.count + 1, told.offers.values())
        return replace(step.move, after=self._log(step.after, cards=told.cards, offers=offers))

    def _apply(self, offer: Offer) -> Move:
        id, unit = f"{self.count}.1", self.store.units[offer.key]
        says = f"{unit.name} takes {offer.words}."
        value = bar_after(unit[self._bar(unit).name], offer.damage)
        return Move("apply", self._set_bar("Damage", says, unit, value), id)

    def _edit(self) -> Move | None:
        for unit in reachable([self.store.units[self.key]]):
            if self.system.kinds[unit.kind].token:
                bar = self._bar(unit)
                low, _ = inputs.bounds(self.system, bar, unit.fields)
                if (value := unit[bar.name] - 1) > (low or 0):
                    after = self._set_bar("Changed by hand", "", unit, value)
                    return Move("edit", after, unit.id, {bar.name: value}, [(bar.name, str(value))])
        return None

    def _bar(self, unit: Unit) -> Field:
        kind = self.system.kinds[unit.kind]
        assert kind.token
        return kind.fields[kind.token.bar]

    def _set_bar(self, title: str, says: str, unit: Unit, value: int) -> TableState:
        bar = self._bar(unit)
        was, unit.fields = unit[bar.name], unit.fields | {bar.name: value}
        cards = expected.change_cards(self.system, title, says, unit, bar, was)
        return self._log(self.store.snapshot(), cards=cards)

    def _log(self, state: Snapshot, **told: Any) -> TableState:
        table = self._table_state(state, **told)
        self.history.append(state)
        self.count += 1
        return table

    def _undo(self) -> Move:
        self.history.pop()
        return Move("undo", self._table_state(self.history[-1]))

    def _resume(self, state: Snapshot) -> Move:
        after = self._table_state(state)
        self.history = [state]
        save = save_of(self.system, after.units, after.battle, self.count)
        return Move("resume", after, save=save)

    def _table_state(self, state: Snapshot, **told: Any) -> TableState:
        self.store.restore(state)
        battle_state = expected.battle_state(self.system, self.store.units[self.key])
        bars = expected.bars(self.system, self.store.units)
        return TableState(self.store.saved(), bars=bars, **told, **battle_state)

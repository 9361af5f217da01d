"""Plays battles with the resolver, trying to use every action and to reach the end."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal

from warcodex.model.campaign import Codex
from warcodex.model.system import Battle, Field
from warcodex.model.values import Unit
from warcodex.resolver import battles, inputs
from warcodex.resolver.actions import Outcome, bar_after
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.battles import expected
from warcodex.verify.battles.entering import Entering
from warcodex.verify.battles.expected import Moment, Parts
from warcodex.verify.battles.world import Kept, Snapshot, World, reach, units_in
from warcodex.verify.cases import CaseMaker
from warcodex.verify.scope import Scope

# For each battle, the most scripts that are played, and the most moves in each.
PLAYS, MOVES = 20, 150
# Options can put an action out of reach, so the search also stops at this many moves times units.
WORK = 3_000
_THE_END = "the end"
_TRIES = 12
_NO_CARDS: Mapping[str, Parts] = {"public": (), "gm": ()}


@dataclass(frozen=True)
class Move:
    verb: Literal["act", "apply", "edit", "undo", "reload"]
    after: Moment
    # The battle or the action to run, the offer to apply, or the key of the unit to edit.
    name: str = ""
    entries: Mapping[str, Any] = field(default_factory=dict)
    # The same entries, as the controls to set in a brief form, in order.
    answers: Sequence[tuple[str, str]] = ()
    # The sides and the face of each die, in the order rolled.
    dice: Sequence[tuple[int, int]] = ()
    # As an action left it, for other cases to start from.
    battle: Unit | None = None

    def __str__(self) -> str:
        return self.name if self.verb == "act" else f"{self.verb} {self.name}".strip()


@dataclass(frozen=True)
class Script:
    """It is played from a blank save. The first move starts the battle."""

    system: str
    battle: str
    moves: tuple[Move, ...]


def scripts_for(codex: Codex, scope: Scope | None = None) -> tuple[Script, ...]:
    """The same sources always give the same scripts. Hosts that share a scope share them."""
    scope = scope or Scope()
    every = (
        script
        for rules in codex.system.battles.values()
        for effort in range(scope.effort)
        for script in _scripts(codex, rules, effort)
    )
    return scope.once(("battles", codex.system.id), lambda: tuple(every))


def _scripts(codex: Codex, rules: Battle, seed: int) -> Iterator[Script]:
    """A script is kept only if it does something that those before it did not."""
    wanted = {_THE_END, *(name for names in rules.phases.values() for name in names)}
    maker, work = CaseMaker(codex, f"battles/{codex.system.id}/{rules.name}/{seed}"), 0
    for _ in range(PLAYS):
        moves = _Play(maker, rules, wanted).moves()
        done = {move.name for move in moves if move.verb == "act"}
        if any(move.after.is_over for move in moves[1:]):
            done.add(_THE_END)
        if done & wanted:
            yield Script(codex.system.id, rules.name, moves)
        wanted -= done
        work += sum(len(move.after.units) for move in moves)
        if not wanted or work > WORK:
            return


class _Play:
    def __init__(self, maker: CaseMaker, rules: Battle, wanted: set[str]) -> None:
        self.maker = maker
        self.system = maker.system
        self.random = maker.random
        self.rules = rules
        self.wanted = set(wanted)
        self.world = World(maker.codex)
        self.key = f"{rules.name}+battle"
        self.played: list[Move] = []
        # What each entry of the log would go back to, and how many entries there have ever been.
        self.history: list[Snapshot] = []
        self.count = 0
        self.uses: Counter[str] = Counter()
        self.stays: Counter[str] = Counter()

    @property
    def battle(self) -> Unit:
        return self.world.units[self.key]

    def moves(self) -> tuple[Move, ...]:
        if not self._start():
            return ()
        while len(self.played) < MOVES and not self.played[-1].after.is_over and self._act():
            last = self.played[-1].after
            if last.offers and self.random.random() < 0.7:
                self._apply(*last.offers[0])
            if self.uses.total() == 2 or (last.is_over and self.uses.total() < 2):
                self._interrupt()
            elif last.is_over and self._was_hasty():
                self._undo()
        return tuple(self.played)

    def _start(self) -> bool:
        """The smallest of a few, as a battle of forty units proves no more than one of six."""
        starts: list[tuple[Move, Snapshot]] = []
        for attempt in range(2 * _TRIES):
            if len(starts) < 3 and self._try(self.rules.name, 2 * attempt + (attempt > _TRIES)):
                starts.append((self.played.pop(), self.world.snapshot()))
                self.world.restore(self.history.pop())
        if not starts:
            return False
        move, snapshot = min(starts, key=lambda it: (it[0].after.is_over, len(it[0].after.units)))
        self.played, self.history, self.count = [move], [{}], 1
        self.world.restore(snapshot)
        return True

    def _act(self) -> bool:
        """What has not been tried comes first, and then whatever has moved the battle on."""

        def reluctance(name: str) -> float:
            stays = self.stays[name] ** 2 + self.uses[name] / 4
            return 0 if name in self.wanted else (1 + stays) * self.random.uniform(0.1, 1)

        names = sorted(self.played[-1].after.menu, key=reluctance)
        return any(self._try(name, attempt) for name in names for attempt in range(_TRIES))

    def _was_hasty(self) -> bool:
        """Whether the battle was ended by an action's first use, with others still to try."""
        return bool(self.wanted - {_THE_END}) and self.uses[self.played[-1].name] == 1

    def _interrupt(self) -> None:
        """An edit by hand, then undo on both sides of a reload."""
        has_edited = self._edit()
        self._record("reload")
        for _ in range(1 + has_edited):
            self._undo()
        self._record("reload")

    def _try(self, name: str, attempt: int) -> bool:
        before, is_start = self.world.snapshot(), name == self.rules.name
        present = [] if is_start else reach([self.battle])
        entering = Entering(self.maker, self.world, present, 0.9 if attempt % 2 else 0.5)
        dice: list[tuple[int, int]] = []

        def die(sides: int) -> int:
            dice.append((sides, self.random.randint(1, sides)))
            return dice[-1][1]

        fields: Sequence[Field]
        try:
            if is_start:
                kind = self.system.kinds[name]
                title, fields = kind.title, kind.given
                known = inputs.admit(self.system, list(kind.fields.values())[:2], {})
                entered = entering.fields(fields, known)
                battle = battles.start(self.system, name, entered)
                battle = Kept(name, self.key, battle.fields)
                outcome = Outcome({}, {"battle": battle}, "The battle begins.", "", [], [])
                self.world.keep(battle, self.key)
            else:
                action = self.system.procedures[name]
                title, fields = action.title, action.inputs[1:]
                entered = entering.fields(fields, {"battle": self.battle})
                outcome = battles.act(self.system, self.battle, name, entered, die)
            entries, cards = entering.data(entered), expected.cards(title, fields, entered, outcome)
            used = [outcome.names.get(it) for it in ["battle", *(it.name for it in fields)]]
            kept = [unit for unit in units_in(tuple(used)) if isinstance(unit, Kept)]
            ours = self.world.update([*kept, *(offer.unit for offer in outcome.offers)])
            expected.standing(self.system, self.battle)
        except (BadInput, Refused, RuleError):
            self.world.restore(before)
            return False

        self._log(before)
        after = self._moment(cards, expected.offers(self.count, outcome, ours))
        if not is_start:
            self.wanted.discard(name)
            self.uses[name] += 1
            self.stays[name] += not dice and after.phase == self.played[-1].after.phase
        left = deepcopy(outcome.names["battle"])
        self.played.append(Move("act", after, name, entries, entering.answers, dice, left))
        return True

    def _apply(self, id: str, key: str, damage: int, type_: str) -> None:
        unit = self.world.units[key]
        says = f"{unit.name} takes {damage} {type_ and f'{type_} '}damage."
        cards = self._set_bar("Damage", says, unit, bar_after(unit[self._bar(unit).name], damage))
        self.played.append(Move("apply", self._moment(cards), id))

    def _edit(self) -> bool:
        for unit in reach([self.battle]):
            if self.system.kinds[unit.kind].token:
                bar = self._bar(unit)
                low, _ = inputs.bounds(self.system, bar, unit.fields)
                if (value := unit[bar.name] - 1) > (low or 0):
                    after = self._moment(self._set_bar("Changed by hand", "", unit, value))
                    answers = [(bar.name, str(value))]
                    self.played.append(Move("edit", after, unit.id, {bar.name: value}, answers))
                    return True
        return False

    def _bar(self, unit: Unit) -> Field:
        kind = self.system.kinds[unit.kind]
        assert kind.token
        return kind.fields[kind.token.bar]

    def _set_bar(self, title: str, says: str, unit: Unit, value: int) -> Mapping[str, Parts]:
        self._log(self.world.snapshot())
        bar = self._bar(unit)
        was, unit.fields = unit[bar.name], unit.fields | {bar.name: value}
        return expected.change_cards(title, says, unit, bar, was)

    def _log(self, before: Snapshot) -> None:
        self.history.append(before)
        self.count += 1

    def _undo(self) -> None:
        self.world.restore(self.history.pop())
        self._record("undo")

    def _record(self, verb: Literal["undo", "reload"]) -> None:
        self.played.append(Move(verb, self._moment(_NO_CARDS)))

    def _moment(
        self, cards: Mapping[str, Parts], offers: Sequence[tuple[str, str, int, str]] = ()
    ) -> Moment:
        standing = expected.standing(self.system, self.battle)
        return Moment(units=self.world.saved(), cards=cards, offers=offers, **standing)

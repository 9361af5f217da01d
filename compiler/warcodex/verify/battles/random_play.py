"""Plays a battle at random with the resolver, to find a use of every action, and an end."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from warcodex.model.campaign import Encounter
from warcodex.model.formula import Get, names_read, walk
from warcodex.model.system import Battle, Field, Procedure, System
from warcodex.model.types import ListOf, UnitOf, is_showable
from warcodex.model.values import Unit
from warcodex.resolver import battles, inputs
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import evaluate
from warcodex.resolver.labels import title_of
from warcodex.verify.battles.expected import Move, with_winner
from warcodex.verify.battles.form_filling import FormFiller
from warcodex.verify.battles.unit_store import Snapshot, StoredUnit, UnitStore, reachable
from warcodex.verify.cases import Case, CaseGenerator

# The most battles that are played, and the most actions in each.
_PLAYS, _LONGEST = 10, 150
# Once one has ended, no more are begun after this many actions times units.
_ENOUGH = 500
# For each action that is on the menu.
_TRIES = 12
# For each action that no battle came to.
_MADE_UP_STATES = 100
# For all that are still left. The rules may refuse dozens for each that they allow.
_FRESH_STARTS = 60
# So many actions are kept from the first battle, whether or not they are new.
_OPENING = 2
_NO_STEP = (BadInput, Refused, RuleError)


@dataclass(frozen=True)
class Step:
    """The start of a battle, or one of its actions."""

    move: Move
    before: Snapshot
    after: Snapshot
    # The actions that are legal after it.
    menu: Sequence[str]
    is_over: bool
    # It rolled no dice, and left the battle in the same phase.
    is_idle: bool


def battle_key(name: str) -> str:
    return f"{name}+battle"


def _is_switched_off(system: System, action: Procedure) -> bool:
    fixed = (it.that for it in action.requires if not names_read(it.that))
    with suppress(RuleError):
        return not all(evaluate(system, that, {}) for that in fixed)
    return True


def _deciding_fields(system: System, action: Procedure) -> set[str]:
    """The names of the fields that decide whether an action is legal."""
    tests = (*(it.that for it in action.requires), *(it.among for it in action.inputs))
    parts = (tests, *(helper.acts for helper in system.called_by(tests)))
    return {node.name for node in walk(parts) if isinstance(node, Get)}


class RandomPlay:
    def __init__(self, generator: CaseGenerator, store: UnitStore, rules: Battle) -> None:
        self.generator = generator
        self.system = generator.system
        self.store = store
        self.name = rules.name
        self.phases = rules.phases
        actions = (self.system.procedures[it] for names in rules.phases.values() for it in names)
        self.untried = {it.name for it in actions if not _is_switched_off(self.system, it)}

    def covering_steps(self) -> list[Step]:
        """A start, the first use of each action, and last of all an end."""
        kept: list[Step] = []
        ending = None
        for step in self._steps():
            is_opening = not kept or (len(kept) <= _OPENING and step.before is kept[-1].after)
            # A host starts only one battle, and resumes the others.
            is_first_end = step.is_over and not ending and step.move.name != self.name
            if is_opening or is_first_end or step.move.name in self.untried:
                kept.append(step)
                ending = step if step.is_over else ending
            self.untried.discard(step.move.name)
            if ending and not self.untried:
                break
        return kept[:1] + sorted(kept[1:], key=lambda step: step is ending)

    def opening_steps(self, encounter: Encounter) -> list[Step]:
        """An encounter's start, and its first few actions."""
        entered = self.store.place(encounter, self.generator.ruleset.units)
        key = battle_key(self.name)
        begun = StoredUnit(self.name, key, battles.start(self.system, self.name, entered).fields)
        outcome = Outcome({}, {"battle": begun}, "The battle begins.", "", [], [])
        battle = self.store.keep(begun, key)
        form = FormFiller(self.generator, self.store, (), 1)
        move = form.move(f"encounter-{encounter.id}", encounter.name, (), Case({}, (), outcome))
        return list(islice(self._play_from(self._finished(move, {}, battle, False)), 2 + _OPENING))

    def _steps(self) -> Iterator[Step]:
        played: list[Step] = []
        for _ in range(_PLAYS):
            for step in self._play():
                played.append(step)
                yield step
            if sum(len(it.after) for it in played) > _ENOUGH and any(it.is_over for it in played):
                break
        # An author's encounter has what a start by chance seldom does.
        for encounter in self.generator.ruleset.encounters:
            if encounter.battle == self.name:
                self.store.restore({})
                for step in self.opening_steps(encounter)[1:]:
                    played.append(step)
                    yield step
                    yield from self._untried_from(step.after, step.menu)
        # Play comes to some actions only by rare luck.
        states = [step.after for step in played if not step.is_over]
        for phase, names in self.phases.items() if states else ():
            for name in names:
                fields = _deciding_fields(self.system, self.system.procedures[name])
                for _ in range(_MADE_UP_STATES if fields else 1):
                    if name in self.untried:
                        with suppress(*_NO_STEP):
                            state = self._made_up(states, phase, fields)
                            yield from self._untried_from(state, [name])
        # Others need a unit of a rare sort, which none of these battles had.
        for start in islice(self._attempts(self.name, {}, 30 * _FRESH_STARTS), _FRESH_STARTS):
            yield from self._untried_from(start.after, start.menu)

    def _untried_from(self, state: Snapshot, names: Iterable[str]) -> Iterator[Step]:
        """One action may be the only way to the next. Whoever takes a step crosses it off."""
        for name in (name for name in names if name in self.untried):
            for step in self._attempts(name, state, 1):
                yield step
                yield from self._untried_from(step.after, step.menu)

    def _play(self) -> Iterator[Step]:
        # The smaller of two, as a battle of forty units proves no more than one of six.
        starts = islice(self._attempts(self.name, {}, 2 * _TRIES), 2)
        if start := min(starts, key=lambda it: (it.is_over, len(it.after)), default=None):
            yield from self._play_from(start)

    def _play_from(self, last: Step) -> Iterator[Step]:
        yield last
        uses: Counter[str] = Counter()
        stays: Counter[str] = Counter()

        def cost(name: str) -> float:
            """What has not been tried comes first, and then whatever has moved the battle on."""
            penalty = 1 + stays[name] ** 2 + uses[name] / 4
            return 0 if name in self.untried else penalty * self.generator.random.uniform(0.1, 1)

        for _ in range(_LONGEST):
            names = sorted(last.menu, key=cost)
            steps = (step for name in names for step in self._attempts(name, last.after, _TRIES))
            if not (step := next(steps, None)):
                return
            uses[step.move.name] += 1
            stays[step.move.name] += step.is_idle
            yield step
            # An action that ends the battle at its first use is taken back, to try the others.
            if not step.is_over or uses[step.move.name] > 1:
                last = step

    def _made_up(self, states: Sequence[Snapshot], phase: str, names: set[str]) -> Snapshot:
        """A state that play came to, moved to a phase and with some of these fields changed."""
        key, random = battle_key(self.name), self.generator.random
        likely = [state for state in states if state[key][1]["phase"] == phase]
        # The more units there are, the likelier it is that some will suit.
        self.store.restore(max(random.choices(likely or states, k=3), key=len))
        changed = {name for name in sorted(names) if random.random() < 0.4}
        battle = self.store.units[key]
        for unit in reachable([battle]):
            unit.fields = dict(unit.fields)
            for field in self.system.kinds[unit.kind].fields.values():
                is_figure = is_showable(field.type) and not isinstance(field.type, ListOf | UnitOf)
                if field.name in changed and field.changes and is_figure and random.random() < 0.6:
                    unit.fields[field.name] = self.generator.value(field, unit.fields)
        battle.fields["phase"] = phase
        return self.store.snapshot()

    def _attempts(self, name: str, state: Snapshot, count: int) -> Iterator[Step]:
        for attempt in range(count):
            self.store.restore(state)
            with suppress(*_NO_STEP):
                yield self._step(name, state, default_chance=0.9 if attempt % 2 else 0.5)

    def _step(self, name: str, before: Snapshot, default_chance: float) -> Step:
        system, store, key = self.system, self.store, battle_key(self.name)
        battle: Unit | None = store.units.get(key)
        phase = battle and battle["phase"]
        present = reachable([battle] if battle else [])
        form = FormFiller(self.generator, store, present, default_chance)
        dice: list[tuple[int, int]] = []

        def die(sides: int) -> int:
            dice.append((sides, self.generator.random.randint(1, sides)))
            return dice[-1][1]

        fields: Sequence[Field]
        if battle:
            action = system.procedures[name]
            title, fields = title_of(system, action, {"battle": battle}), action.inputs[1:]
            entered = form.fields(fields, {"battle": battle})
            outcome = battles.act(system, battle, name, entered, die)
        else:
            kind = system.kinds[name]
            title, fields = kind.title, kind.given
            known = inputs.checked_values(system, list(kind.fields.values())[:2], {})
            entered = form.fields(fields, known)
            begun = StoredUnit(name, key, battles.start(system, name, entered).fields)
            outcome = Outcome({}, {"battle": begun}, "The battle begins.", "", [], [])
            battle = store.keep(begun, key)
        move = form.move(name, title, fields, Case(entered, tuple(dice), outcome))
        return self._finished(move, before, battle, is_idle=not dice and battle["phase"] == phase)

    def _finished(self, move: Move, before: Snapshot, battle: Unit, is_idle: bool) -> Step:
        menu = [it.name for it in battles.legal_actions(self.system, battle)]
        is_over = not menu and battles.is_over(self.system, battle)
        if is_over:
            cards = with_winner(move.after.cards, self.system, battle)
            move = replace(move, after=replace(move.after, cards=cards))
        return Step(move, before, self.store.snapshot(), menu, is_over, is_idle)

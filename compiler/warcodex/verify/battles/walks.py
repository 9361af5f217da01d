"""Plays a battle at random with the resolver, until it has used every action and seen an end."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from warcodex.model.system import Battle, Field
from warcodex.model.values import Unit
from warcodex.resolver import battles, inputs
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.verify.battles import expected
from warcodex.verify.battles.entering import Entering
from warcodex.verify.battles.expected import Offer, Parts
from warcodex.verify.battles.world import Kept, Snapshot, World, reach
from warcodex.verify.cases import CaseMaker

# So many actions are kept from the first battle, whether or not they are new.
_OPENING = 4
# Options can put an action out of reach, so the search stops after this many with nothing new.
_PATIENCE = 200
# The most battles that are started, and the most actions in each.
_PLAYS, _LONGEST = 20, 150
_TRIES = 12


@dataclass(frozen=True)
class Step:
    """The start of a battle, or one of its actions."""

    name: str
    before: Snapshot
    after: Snapshot
    entries: Mapping[str, Any]
    answers: Sequence[tuple[str, str]]
    dice: Sequence[tuple[int, int]]
    cards: Mapping[str, Parts]
    offers: Sequence[Offer]
    # The actions that are legal after it.
    menu: Sequence[str]
    is_over: bool
    # It rolled no dice, and left the battle in the same phase.
    is_idle: bool


def battle_key(name: str) -> str:
    return f"{name}+battle"


class Walk:
    def __init__(self, maker: CaseMaker, world: World, rules: Battle) -> None:
        self.maker = maker
        self.system = maker.system
        self.world = world
        self.name = rules.name
        self.untried = {name for names in rules.phases.values() for name in names}

    def telling_steps(self) -> list[Step]:
        """A start, the first use of each action, and last of all an end."""
        kept: list[Step] = []
        ending, idle = None, 0
        for step in (step for _ in range(_PLAYS) for step in self._play()):
            is_opening = len(kept) <= _OPENING and (not kept or step.before is kept[-1].after)
            is_new = step.name in self.untried or (step.is_over and not ending)
            self.untried.discard(step.name)
            if is_new or is_opening:
                kept.append(step)
                ending = step if step.is_over else ending
            idle = 0 if is_new else idle + 1
            if (ending and not self.untried) or idle > _PATIENCE:
                break
        return kept[:1] + sorted(kept[1:], key=lambda step: step is ending)

    def _play(self) -> Iterator[Step]:
        # The smallest of a few, as a battle of forty units proves no more than one of six.
        starts = islice(self._attempts(self.name, {}, 2 * _TRIES), 3)
        if not (last := min(starts, key=lambda it: (it.is_over, len(it.after)), default=None)):
            return
        yield last
        uses: Counter[str] = Counter()
        stays: Counter[str] = Counter()

        def reluctance(name: str) -> float:
            """What has not been tried comes first, and then whatever has moved the battle on."""
            weariness = 1 + stays[name] ** 2 + uses[name] / 4
            return 0 if name in self.untried else weariness * self.maker.random.uniform(0.1, 1)

        for _ in range(_LONGEST):
            names = sorted(last.menu, key=reluctance)
            steps = (step for name in names for step in self._attempts(name, last.after, _TRIES))
            if not (step := next(steps, None)):
                return
            uses[step.name] += 1
            stays[step.name] += step.is_idle
            yield step
            # An action that ends the battle at its first use is taken back, to try the others.
            if not step.is_over or uses[step.name] > 1:
                last = step

    def _attempts(self, name: str, before: Snapshot, count: int) -> Iterator[Step]:
        for attempt in range(count):
            self.world.restore(before)
            try:
                step = self._step(name, before, laziness=0.9 if attempt % 2 else 0.5)
            except (BadInput, Refused, RuleError):
                continue
            yield step

    def _step(self, name: str, before: Snapshot, laziness: float) -> Step:
        system, world, key = self.system, self.world, battle_key(self.name)
        battle: Unit | None = world.units.get(key)
        phase = battle and battle["phase"]
        entering = Entering(self.maker, world, reach([battle] if battle else []), laziness)
        dice: list[tuple[int, int]] = []

        def die(sides: int) -> int:
            dice.append((sides, self.maker.random.randint(1, sides)))
            return dice[-1][1]

        fields: Sequence[Field]
        if battle:
            action = system.procedures[name]
            title, fields = action.title, action.inputs[1:]
            entered = entering.fields(fields, {"battle": battle})
            outcome = battles.act(system, battle, name, entered, die)
        else:
            kind = system.kinds[name]
            title, fields = kind.title, kind.given
            known = inputs.admit(system, list(kind.fields.values())[:2], {})
            entered = entering.fields(fields, known)
            begun = Kept(name, key, battles.start(system, name, entered).fields)
            outcome = Outcome({}, {"battle": begun}, "The battle begins.", "", [], [])
            battle = world.keep(begun, key)
        cards = expected.cards(title, fields, entered, outcome)
        ours = world.follow(outcome, ["battle", *(it.name for it in fields)], tag="battle-")
        menu = [it.name for it in battles.legal_actions(system, battle)]
        return Step(
            name,
            before,
            world.snapshot(),
            entering.data(entered),
            entering.answers,
            dice,
            cards,
            expected.offers(outcome, ours),
            menu,
            is_over=not menu and battles.is_over(system, battle),
            is_idle=not dice and battle["phase"] == phase,
        )

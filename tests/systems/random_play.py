"""Plays a battle with seeded choices among those that its menus offer."""

from dataclasses import dataclass
from random import Random

from warcodex.model.types import TRUTH, Secrecy, Text
from warcodex.model.values import Unit
from warcodex.resolver import battles, inputs
from warcodex.resolver.actions import Outcome
from warcodex.resolver.dice import Scripted, seeded
from warcodex.resolver.errors import Refused

_MOST_MOVES = 3000
_TRIES = 200
# Wide ranges are used near their low end, or every fight would end at the first blow.
_REACH = 8


@dataclass(frozen=True)
class Move:
    action: str
    before: Unit
    outcome: Outcome

    @property
    def after(self):
        return battles.after(self.outcome)


def play(system, battle, seed, weights=None):
    """Each move to the battle's end. Every action that is offered must be possible somehow."""
    random, dice = Random(seed), seeded(seed)
    for _ in range(_MOST_MOVES):
        if battles.is_over(system, battle):
            return
        actions = battles.legal_actions(system, battle)
        assert actions, f"Nothing can be done in the {battle['phase']} phase."
        (action,) = random.choices(actions, [(weights or {}).get(a.name, 1) for a in actions])
        move = Move(action.name, battle, _attempt(system, battle, action, random, dice))
        yield move
        battle = move.after
    raise AssertionError("The battle did not end.")


def act(system, battle, action, *faces, **entered):
    """The battle after one action, with exactly these dice."""
    dice = Scripted(faces)
    outcome = battles.act(system, battle, action, entered, dice)
    dice.finish()
    return battles.after(outcome)


def offered(system, battle):
    return {action.name for action in battles.legal_actions(system, battle)}


def seen_by(outcome, audience=Secrecy.PUBLIC):
    """All that the action's cards show to an audience."""
    lines = [line for line in outcome.breakdown if line.secrecy <= audience]
    return (
        outcome.says,
        outcome.whispers if audience >= Secrecy.GM else "",
        [line.value for line in lines],
        [roll.faces for line in lines for roll in line.rolls if roll.secrecy <= audience],
        [note.text for line in lines for note in line.notes if note.secrecy <= audience],
    )


def _attempt(system, battle, action, random, dice):
    for _ in range(_TRIES):
        entered = {"battle": battle}
        for field in action.inputs[1:]:
            entered[field.name] = _entry(system, field, entered, random)
        try:
            return battles.act(system, battle, action.name, entered, dice)
        except Refused:
            continue
    raise AssertionError(f"`{action.name}` is offered, but always refused.")


def _entry(system, field, earlier, random):
    if (choices := inputs.choices(system, field, earlier)) is not None:
        return random.choice(choices)
    if field.type == TRUTH:
        return random.random() < 0.4
    if isinstance(field.type, Text):
        return random.choice(["", "", "fog", "dread"])
    low, high = inputs.bounds(system, field, earlier)
    return random.randint(low, min(high, low + _REACH))

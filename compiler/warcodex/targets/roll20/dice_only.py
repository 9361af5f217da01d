"""Finds the dice that a procedure rolls, for a macro that leaves reading them to the GM."""

from collections.abc import Iterator
from dataclasses import dataclass

from warcodex import limits
from warcodex.model import formula as f
from warcodex.model.system import Chart, System
from warcodex.model.types import Secrecy
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.dice_pools import AnyTurn
from warcodex.targets.roll20.evaluator import Evaluator, Frame
from warcodex.targets.roll20.functions import as_items
from warcodex.targets.roll20.questionnaire import Inputs
from warcodex.targets.roll20.questions import question
from warcodex.targets.roll20.results import AFTERWARDS, step_keys
from warcodex.targets.roll20.syntax import MOST_DEPTH
from warcodex.targets.roll20.terms import ONE, ZERO, NotExpressible, Term
from warcodex.targets.roll20.values import Batch

# Past about 1,000 characters, it is easier to ask how many dice there are.
_MOST_NODES = 120


@dataclass(frozen=True)
class Pool:
    """Dice that are rolled together. With a `chart`, their faces are its rows."""

    label: str
    count: Term
    sides: Term
    is_secret: bool
    chart: Chart | None = None


def pools_of(inputs: Inputs) -> list[Pool]:
    system, procedure = inputs.system, inputs.procedure
    finder, frame, pools = _Finder(system), Frame(inputs.values, {}), []
    keys = step_keys(procedure)
    for step in procedure.steps:
        label = keys[step.name]
        try:
            pools += _merged(system, label, finder.formula(step.formula, frame.within(step), ONE))
        except NotExpressible:
            pools += _asked(system, label, step.formula, step.secrecy)
        frame = finder.evaluator.run_step(step, frame)
    # What `then` rolls depends on the state that the steps leave, so the GM is asked.
    secrecy = max((follow_up.secrecy for follow_up in procedure.follow_ups), default=Secrecy.PUBLIC)
    calls = tuple(follow_up.call for follow_up in procedure.follow_ups)
    return [*pools, *_asked(system, AFTERWARDS, calls, secrecy)]


def _merged(system: System, label: str, found: Iterator[Pool]) -> list[Pool]:
    counts: dict[tuple[Term, bool, str | None], Term] = {}
    for pool in found:
        key = (pool.sides, pool.is_secret, pool.chart.name if pool.chart else None)
        counts[key] = _short(counts.get(key, ZERO) + pool.count)
    return [
        Pool(label, count, sides, is_secret, system.charts[chart] if chart else None)
        for (sides, is_secret, chart), count in counts.items()
        if count is not ZERO
    ]


def _short(term: Term) -> Term:
    """The term, if it is settled before any die is rolled and is short enough to print."""
    if term.rolls or term.size > _MOST_NODES or term.depth > MOST_DEPTH:
        raise NotExpressible
    return term


def _asked(system: System, label: str, part: object, secrecy: Secrecy) -> Iterator[Pool]:
    """A pool for each kind of die that may be rolled, of a size that the GM works out."""
    procedures = system.called_by(part)
    secrecies = [step.secrecy for procedure in procedures for step in procedure.steps]
    secrecies += (it.secrecy for procedure in procedures for it in procedure.follow_ups)
    is_secret = max([secrecy, *secrecies]) > Secrecy.PUBLIC
    nodes = list(f.walk((part, *(procedure.acts for procedure in procedures))))
    sizes = dict.fromkeys(
        node.sides.value if isinstance(node.sides, f.Constant) else None
        for node in nodes
        # No dice of Roll20's can draw cards.
        if isinstance(node, f.Dice) and not node.cards
    )

    def ask(what: str, low: int, high: int) -> Term:
        return question(f"{label}: {what}", low, high, order=(2,)).answer

    if None in sizes:
        count, sides = ask("how many dice", 0, limits.DICE), ask("sides", 1, limits.DIE_SIDES)
        yield Pool(label, count, sides, is_secret)
        return
    for size in filter(None, sizes):
        yield Pool(label, ask(f"how many d{size}", 0, limits.DICE), t.number(size), is_secret)


class _Finder:
    """Walks a formula for its dice. `times` is how often the part in hand is worked out."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.evaluator = Evaluator(system)

    def formula(
        self, formula: f.Formula, frame: Frame, times: Term, chart: Chart | None = None
    ) -> Iterator[Pool]:
        if times is ZERO or not self.system.rolls_dice(formula):
            return
        match formula:
            case f.Dice(reroll=None, explodes=False, cards=None):
                for part in filter(None, (formula.count, formula.sides)):
                    yield from self.formula(part, frame, times)
                count = self._fixed(formula.count, frame) if formula.count else ONE
                sides = t.maximum(self._fixed(formula.sides, frame), ONE)
                yield Pool("", times * t.maximum(count, ZERO), sides, frame.is_secret, chart)
            case f.If():
                yield from self.formula(formula.test, frame, times)
                if self.system.rolls_dice((formula.then, formula.otherwise)):
                    test = self._fixed(formula.test, frame)
                    yield from self.formula(formula.then, frame, times * test)
                    yield from self.formula(formula.otherwise, frame, times * (ONE - test))
            case f.Logic():
                yield from self.formula(formula.left, frame, times)
                if self.system.rolls_dice(formula.right):
                    left = self._fixed(formula.left, frame)
                    goes_on = left if formula.operator == "and" else ONE - left
                    yield from self.formula(formula.right, frame, times * goes_on)
            case f.Each():
                yield from self._each(formula, frame, times)
            case f.Call():
                yield from self._call(formula, frame, times)
            case f.Lookup():
                looked_up = self.system.charts[formula.chart]
                yield from self.formula(
                    formula.key, frame, times, _if_one_die(looked_up, formula.key)
                )
            case f.Apply():
                for argument in formula.arguments:
                    yield from self.formula(argument, frame, times)
            case f.Get():
                yield from self.formula(formula.owner, frame, times)
            case _:
                raise NotExpressible

    def _each(self, each: f.Each, frame: Frame, times: Term) -> Iterator[Pool]:
        loop, chart = each.loop, None
        if isinstance(each.body, f.Lookup) and each.body.key == f.Variable(
            each.body.key.type, loop.variable
        ):
            chart = _if_one_die(self.system.charts[each.body.chart], loop.source)
        yield from self.formula(loop.source, frame, times, chart)
        if self.system.rolls_dice((loop.where, each.by)):
            raise NotExpressible
        if not self.system.rolls_dice(each.body):
            return
        for part in as_items(self.evaluator.value(loop.source, frame)).parts:
            turns = part.count if isinstance(part, Batch) else ONE
            is_there, item = part.entry(AnyTurn()) if isinstance(part, Batch) else part
            turn = frame.naming(loop.variable, item)
            turns *= is_there * (self._fixed(loop.where, turn) if loop.where else ONE)
            if turns.rolls:
                raise NotExpressible
            yield from self.formula(each.body, turn, times * turns)

    def _call(self, call: f.Call, frame: Frame, times: Term) -> Iterator[Pool]:
        for _, argument in call.arguments:
            yield from self.formula(argument, frame, times)
        procedure, inner = self.system.procedures[call.procedure], self.evaluator.enter(call, frame)
        if self.system.rolls_dice(tuple(follow_up.call for follow_up in procedure.follow_ups)):
            raise NotExpressible
        for step in procedure.steps:
            yield from self.formula(step.formula, inner.within(step), times)
            inner = self.evaluator.run_step(step, inner)
        if procedure.gives:
            yield from self.formula(procedure.gives, inner, times)

    def _fixed(self, formula: f.Formula, frame: Frame) -> Term:
        return _short(self.evaluator.value(formula, frame))


def _if_one_die(chart: Chart, key: f.Formula) -> Chart | None:
    return chart if chart.dice and chart.dice.is_plain and isinstance(key, f.Dice) else None

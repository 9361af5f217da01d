"""Reduces a batch of like rolls to one dice term, such as `6d6>4` or `3d20kh1`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from math import lcm

from warcodex import limits
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.rewrite import substitute
from warcodex.targets.roll20.terms import ONE, NotExpressible, Term
from warcodex.targets.roll20.values import Batch, known

_MOST_REROLLS = 4


@dataclass(eq=False)
class AnyTurn:
    """Stands for each turn of a batch. The dice with it in their place are that turn's own."""

    def owns(self, term: Term) -> bool:
        return any(self in place for place in term.rolls)

    def is_die(self, term: Term) -> bool:
        return self._is_roll(term) and term.parts[0] is ONE and not term.data.modifier

    def pooled(self, die: Term, count: Term, modifier: str, operand: Term, again: int = 0) -> Term:
        place = tuple(t.ALL if step is self else step for step in die.data.place)
        if die.data.each and modifier in ("<", ">", "="):
            # In `3d6!!>5`, the comparison would say which faces explode.
            raise NotExpressible
        place = (*place, "again", again) if again else place
        roll = die.data._replace(place=place, modifier=modifier)
        return t.dice(roll, count, die.parts[1], operand)

    def total(self, count: Term, term: Term) -> Term:
        """The sum of `term` over `count` turns."""
        if not self.owns(term):
            return count * term
        if (opposite := ONE - term).op == "at_least":
            return self._passing(count, t.number(opposite.data - 1) - opposite.parts[0])
        match term.op:
            case "at_least":
                return self._passing(count, term.parts[0] - term.data)
            case "sum":
                multiples, constant = t.addends(term)
                totals = t.linear((times, self.total(count, part)) for times, part in multiples)
                return totals + count * constant
            case "product":
                first, second = sorted(term.parts, key=lambda p: (self.owns(p), p.high - p.low))
                if not self.owns(first):
                    return first * self.total(count, second)
                if (first.low, first.high) == (0, 1) and not t.share_dice(first, second):
                    return self.total(self.total(count, first), second)
            case "choice" if not self.owns(term.parts[0]):
                return t.choice(term.parts[0], *(self.total(count, p) for p in term.parts[1:]))
            case "dice" if self._is_roll(term) and not term.data.modifier.startswith("k"):
                return self.pooled(term, count * term.parts[0], term.data.modifier, term.parts[2])
        raise NotExpressible

    def _is_roll(self, term: Term) -> bool:
        return term.op == "dice" and self.owns(term) and not any(map(self.owns, term.parts))

    def _split(self, term: Term) -> tuple[int, Term, Term]:
        """A term as a multiple of one part that the turn rolls, and a rest that it does not."""
        own = [(times, part) for times, part in t.addends(term)[0] if self.owns(part)]
        if len(own) != 1:
            raise NotExpressible
        times, part = own[0]
        return times, part, term - part * times

    def _passing(self, count: Term, margin: Term) -> Term:
        """On how many turns `margin` is at least 0."""
        if not self.owns(margin):
            return count * t.at_least(margin, 0)
        times, part, rest = self._split(margin)
        sign, slack = (1 if times > 0 else -1), t.quotient(rest, t.number(abs(times)))
        if part.op == "choice" and any(map(self._is_best_of_few, t.walk(part))):
            with suppress(NotExpressible):
                return self._with_same_odds(count, part, sign, slack)

        def passing(inner: Term) -> Term:
            return self._passing(count, inner * sign + slack)

        if self.is_die(part):
            return self.pooled(part, count, ">" if sign > 0 else "<", slack * -sign)
        match part.op:
            case "choice" if not self.owns(part.parts[0]):
                return t.choice(part.parts[0], *map(passing, part.parts[1:]))
            case "max" | "min" if not all(map(self.owns, part.parts)):
                bound, rolled = sorted(part.parts, key=self.owns)
                bound_passes = t.at_least(bound * sign + slack, 0)
                if (part.op == "max") == (sign > 0):
                    return t.choice(bound_passes, count, passing(rolled))
                return bound_passes * passing(rolled)
            case "abs" if slack is t.number(-1 if sign > 0 else 0):
                times, die, rest = self._split(part.parts[0])
                if abs(times) == 1 and self.is_die(die):
                    matches = self.pooled(die, count, "=", rest * -times)
                    return count - matches if sign > 0 else matches
            case "dice" if self._is_best_of_few(part):
                if (part.data.modifier == "kh") == (sign > 0):
                    return count - self._passing(count, -margin - 1)
                # Every die of a turn must pass, so those that do are rolled again.
                for again in range(part.parts[0].low):
                    count = self.pooled(part, count, ">" if sign > 0 else "<", slack * -sign, again)
                return count
        raise NotExpressible

    def _with_same_odds(self, count: Term, part: Term, sign: int, slack: Term) -> Term:
        """One die a turn, such as a d400 for a d20 that may have advantage or disadvantage.

        The rule's own dice would need a pool, and a copy of `count`, for each way to roll.
        """
        dice = [term for term in t.walk(part) if self._is_roll(term)]
        if not all(it.parts[1].is_known and not it.data.each for it in dice):
            raise NotExpressible
        sides = lcm(*(it.parts[1].low ** min(it.parts[0].low, _MOST_REROLLS) for it in dice))

        def ways(term: Term) -> Term:
            if term.op == "choice" and not term.parts[0].rolls:
                return t.choice(term.parts[0], *map(ways, term.parts[1:]))
            if sides > limits.DIE_SIDES or not (self.is_die(term) or self._is_best_of_few(term)):
                raise NotExpressible
            number, faces = term.parts[0].low, term.parts[1]
            scale: int = sides // faces.low**number
            passes = t.minimum(t.maximum(faces + slack + 1 if sign > 0 else slack, t.ZERO), faces)
            if (term.data.modifier == "kh") == (sign > 0):
                fails = reduce(Term.__mul__, [faces - passes] * number)
                return t.number(sides) - fails * scale
            return reduce(Term.__mul__, [passes] * number) * scale

        first, *others = (self.pooled(it, count, "", t.ZERO).data for it in dice)
        roll = first._replace(modifier="<", replaces=frozenset(it.place for it in others))
        return t.dice(roll, count, t.number(sides), ways(part))

    def _is_best_of_few(self, term: Term) -> bool:
        if not self._is_roll(term) or term.data.modifier not in ("kh", "kl"):
            return False
        count, _, kept = term.parts
        return kept is ONE and count.is_known and count.low <= _MOST_REROLLS

    def slope(self, term: Term) -> int:
        """1 if the term never falls as the turn's die rises, and -1 if it never rises."""
        if not self.owns(term):
            return 0
        if self.is_die(term):
            return 1
        slopes = set()
        if term.op == "sum":
            slopes = {self.slope(p) * (1 if times > 0 else -1) for times, p in t.addends(term)[0]}
        elif term.op in ("max", "min", "at_least") or (
            term.op == "quotient" and term.parts[1].is_known and term.parts[1].low > 0
        ):
            slopes = set(map(self.slope, term.parts))
        if len(slopes := slopes - {0}) != 1:
            raise NotExpressible
        return slopes.pop()


def total(batch: Batch, worth: Callable[[Term], Term]) -> Term:
    turn = AnyTurn()
    is_there, value = batch.entry(turn)
    return turn.total(batch.count, is_there * worth(value))


def extreme(batch: Batch, sign: int) -> Term:
    """The highest item, or with a `sign` of −1 the lowest, if there is any."""
    turn, value, die = _one_die_each(batch)
    modifier = "kh" if turn.slope(value) == sign else "kl"
    return substitute(value, die, turn.pooled(die, batch.count, modifier, ONE))


def kept_total(batch: Batch, kept: Term, sign: int) -> Term:
    """The sum of the `kept` highest items, or with a `sign` of −1 the lowest."""
    turn, value, die = _one_die_each(batch)
    if turn.owns(bonus := value - die) or not kept.is_known:
        raise NotExpressible
    if kept.low <= 0:
        return t.ZERO
    faces = turn.pooled(die, batch.count, "kh" if sign > 0 else "kl", kept)
    return faces + bonus * t.minimum(batch.count, kept)


def _one_die_each(batch: Batch) -> tuple[AnyTurn, Term, Term]:
    turn = AnyTurn()
    is_there, value = batch.entry(turn)
    dice = [term for term in t.walk(known(value)) if term.op == "dice" and turn.owns(term)]
    if is_there is not ONE or len(dice) != 1 or not turn.is_die(dice[0]):
        raise NotExpressible
    return turn, value, dice[0]

"""Works out the odds of one inline roll. It refuses whatever Roll20 rejects or misreads."""

import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache, reduce

from warcodex.verify.report import Unreadable
from warcodex.verify.roll20.chances import Chances, certain, dice_term, together

# Stands where an inner roll's total will be, when that total is a matter of chance.
INNER = "\x03"
MOST_DICE = 999

_WHOLE = rf"(?:[0-9]{{1,16}}|{INNER})"
_TOKEN = re.compile(
    rf"\s*(?:(?P<count>{_WHOLE})d(?P<sides>{_WHOLE})(?:(?P<modifier>k[hl]|[<>=])(?P<operand>{_WHOLE}))?"
    rf"|(?P<number>{_WHOLE})|(?P<function>floor|ceil|abs)\("
    r"|\}(?P<group>k[hl]1|[<>][0-9]{1,16})|(?P<mark>\*\*|[-+*/%(){,])|(?P<end>$))"
)
_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "**": math.pow,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
}


class ChatError(Unreadable):
    """Roll20 would refuse the text, or would quietly read it as something else."""


@lru_cache(maxsize=50_000)
def roll(text: str, inner: tuple[Chances, ...] = ()) -> Chances:
    """`inner` has the odds for each INNER in the text."""
    try:
        return _Parser(text, inner).whole().map(_tidy)
    except (ArithmeticError, ValueError):
        problem = "it divides by zero, or its numbers grow too large"
    except RecursionError:
        problem = "its brackets go too deep"
    except ChatError as error:
        problem = str(error)
    raise ChatError(f"the roll [[{text.replace(INNER, '…')[:80]}]] fails: {problem}")


def _tidy(value: float) -> float:
    if abs(value) > 2**53:
        raise OverflowError
    return int(value) if value == int(value) else value


class _Parser:
    """Each die is written once, so the parts of a formula are independent."""

    def __init__(self, text: str, inner: tuple[Chances, ...]) -> None:
        self.text = text
        self.inner = iter(inner)
        self.dice_seen = 0
        self.in_group = False
        self.token = self._token_at(0)

    def _token_at(self, place: int) -> re.Match[str]:
        if not (token := _TOKEN.match(self.text, place)):
            raise ChatError(f"Roll20 would ignore “{self.text[place:][:20]}”")
        return token

    def _take(self) -> re.Match[str]:
        token, self.token = self.token, self._token_at(self.token.end())
        return token

    def _expect(self, mark: str) -> None:
        if self._take()["mark"] != mark:
            raise ChatError(f"a “{mark}” is missing")

    def whole(self) -> Chances:
        result = self._sum()
        if self.token["end"] is None:
            raise ChatError(f"Roll20 would ignore “{self.text[self.token.start() :][:20]}”")
        return result

    def _sum(self) -> Chances:
        result = self._product(is_first=True)
        while self.token["mark"] in ("+", "-"):
            join = _OPERATORS[self._take()["mark"]]
            result = result.combine(self._product(is_first=False), join)
        return result

    def _product(self, is_first: bool) -> Chances:
        result = self._power(is_first)
        while self.token["mark"] in ("*", "/", "%"):
            join = _OPERATORS[self._take()["mark"]]
            result = result.combine(self._power(is_first=False), join)
        return result

    def _power(self, is_first: bool) -> Chances:
        result = self._atom(is_first)
        if self.token["mark"] == "**":
            self._take()
            return result.combine(self._atom(is_first=False), math.pow)
        return result

    def _atom(self, is_first: bool) -> Chances:
        token = self._take()
        if token["number"]:
            return self._whole(token["number"], may_be_negative=is_first)
        if token["count"]:
            return self._dice(token)
        if token["mark"] == "-" and is_first and self.token["number"]:
            return self._whole(self._take()["number"]).map(operator.neg)
        if token["mark"] == "{":
            return self._group()
        if token["mark"] == "(" or token["function"]:
            result = self._sum()
            self._expect(")")
            return result.map(_FUNCTIONS[token["function"]]) if token["function"] else result
        if token["mark"] in ("+", "-"):
            raise ChatError("a sign stands where a number should")
        raise ChatError("a number is missing")

    def _whole(self, text: str, may_be_negative: bool = False) -> Chances:
        if text != INNER:
            return certain(int(text))
        inner = next(self.inner)
        if min(inner.ways) < 0 and not may_be_negative:
            raise ChatError("an inner roll can be negative, and needs brackets")
        return inner

    def _dice(self, token: re.Match[str]) -> Chances:
        self.dice_seen += 1
        numbers = [self._whole(token[name] or "0") for name in ("count", "sides", "operand")]

        def thrown(values: tuple[int, int, int]) -> Chances:
            count, sides, operand = values
            if count > MOST_DICE or sides < 1 or any(value % 1 for value in values):
                raise ChatError(f"Roll20 cannot roll {count}d{sides}")
            return dice_term(count, sides, token["modifier"] or "", operand)

        return together(numbers).then(thrown)

    def _group(self) -> Chances:
        if self.in_group:
            raise ChatError("a group is inside a group")
        self.in_group = True
        members, has_dice = [], set()
        while True:
            before = self.dice_seen
            members.append(self._sum())
            has_dice.add(self.dice_seen > before)
            if (closing := self._take())["mark"] != ",":
                break
        self.in_group = False
        if not (modifier := closing["group"]):
            raise ChatError("a group does not end in kh1, kl1 or a comparison")
        if len(members) == 1:
            raise ChatError("a group of one tests each die, and not the total")
        if len(has_dice) > 1:
            raise ChatError("a group mixes dice with plain numbers")
        if modifier.startswith("k"):
            return reduce(lambda a, b: a.combine(b, max if modifier == "kh1" else min), members)
        passes, target = operator.ge if modifier[0] == ">" else operator.le, int(modifier[1:])
        flags = (member.map(lambda value: int(passes(value, target))) for member in members)
        return reduce(lambda a, b: a.combine(b, operator.add), flags)

"""Turns what a person enters, and what a macro cannot store, into roll queries."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeAlias

from warcodex import limits
from warcodex.model.formula import Formula
from warcodex.model.system import Field, Procedure, System
from warcodex.model.types import ListOf, Number, RowOf, Secrecy, Text, Truth, UnitOf, item_type
from warcodex.model.values import Row, Unit, in_words
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.evaluator import Evaluator, Frame
from warcodex.targets.roll20.figures import Figure, of_picked
from warcodex.targets.roll20.functions import as_items
from warcodex.targets.roll20.syntax import plain
from warcodex.targets.roll20.terms import NotExpressible, Term
from warcodex.targets.roll20.values import (
    UNKNOWN,
    Partial,
    Summary,
    SymbolicUnit,
    attempt,
    known,
    listing,
    select,
)

# Labels, each with the number that it stands for.
Options: TypeAlias = tuple[tuple[str, int], ...]

_MOST_LISTED_NUMBERS = 13
# The order of a procedure's first input.
_FIRST = (0, 0)
NO_YES = (("no", 0), ("yes", 1))


@dataclass(frozen=True, eq=False)
class Question:
    """With `options`, a dropdown of labels and their numbers. Without, a number is typed."""

    prompt: str
    low: int
    high: int
    options: Options = ()
    default: int | None = None
    is_secret: bool = False
    # Questions are asked in this order.
    order: tuple[int, ...] = ()
    about: str = ""
    # Which macro of a chain gives the answer, counting from 1. It is 0 if a person does.
    source: int = 0
    # If it is read from a token and not asked, the name in its call: `selected|bar1`.
    bar: str = ""
    # Whether its options are units, each of which answers with its figures.
    picks_unit: bool = False

    @property
    def is_typed(self) -> bool:
        return not (self.options or self.bar or self.source)

    @property
    def wording(self) -> str:
        """An answer is pasted in wherever it is read, so dice in it would be rolled each time."""
        is_bounded = self.low > -limits.LIST_LENGTH and self.high <= limits.LIST_LENGTH
        wanted = f"{self.low} to {self.high}" if is_bounded else "a number"
        return f"{self.prompt} ({wanted}, not dice)" if self.is_typed else self.prompt

    @property
    def answer(self) -> Term:
        return t.answer(self, self.low, self.high)


# Equal questions are one object, so that the terms of one unit's macros serve the next.
question = lru_cache(maxsize=1_000)(Question)


def questions_in(terms: Iterable[Term]) -> list[Question]:
    answers = (term.data for term in t.walk(*terms) if term.op == "answer")
    return in_order(it.picker if isinstance(it, Figure) else it for it in answers)


def in_order(questions: Iterable[Question]) -> list[Question]:
    return sorted(dict.fromkeys(questions), key=lambda asked: asked.order)


def distinct(labels: Iterable[tuple[str, object]], taken: Iterable[str] = ()) -> list[str]:
    """Roll20 takes equal labels for one thing, so those get their name in brackets."""
    labels = [(plain(label), name) for label, name in labels]
    uses = Counter([*taken, *(label for label, _ in labels)])
    return [label if uses[label] == 1 else plain(f"{label} ({name})") for label, name in labels]


def numbered(choices: Iterable[str | Row]) -> Options:
    """Words or rows as numbers from 0, which is all that a roll can hold."""
    labels = distinct((in_words(it), it.key if isinstance(it, Row) else it) for it in choices)
    return tuple((label, number) for number, label in enumerate(labels))


class _AskedField(NamedTuple):
    """A field as one macro asks for it. `sibling` gives the fields that its formulas read."""

    field: Field
    prompt: str
    order: tuple[int, ...]
    sibling: Callable[[str], Partial]
    is_secret: bool

    def part(self, suffix: str, place: int) -> "_AskedField":
        """One of the questions that the field takes, as a list takes several."""
        return self._replace(prompt=self.prompt + suffix, order=(*self.order, place))

    def number(self, low: int, high: int, default: int | None = None) -> Term:
        if high - low < _MOST_LISTED_NUMBERS:
            return self.dropdown(tuple((str(n), n) for n in range(low, high + 1)), default)
        return self._answer(low, high, (), default)

    def dropdown(self, options: Options, default: int | None) -> Term:
        if not (numbers := [number for _, number in options]):
            raise NotExpressible
        return self._answer(min(numbers), max(numbers), options, default)

    def _answer(self, low: int, high: int, options: Options, default: int | None) -> Term:
        prompt, about = self.prompt, self.field.about
        return question(
            prompt, low, high, options, default, self.is_secret, self.order, about
        ).answer


class _Siblings(dict[str, Partial]):
    """Reads a field only when it is needed, since a unit has many that no macro asks for."""

    def __init__(self, asked: _AskedField) -> None:
        self._read = asked.sibling

    def __missing__(self, name: str) -> Partial:
        return self._read(name)


@dataclass(frozen=True)
class Inputs:
    """The values of a procedure's inputs."""

    system: System
    procedure: Procedure
    values: dict[str, Partial]
    # For each input that is a unit, the key of the row that gives each field's new value.
    new_keys: dict[SymbolicUnit, dict[str, str]]
    # The fields of the macro's own unit that have been read. Units that agree on them share a plan.
    read: list[str]
    # The dropdown of the units that a shared macro serves.
    picker: Question | None = None


class Questionnaire:
    """Asks for a procedure's inputs. If it `is_for_unit`, the first of them is known or picked.

    Another unit is picked from those of its kind in `others`. With none, its fields are asked for.
    """

    def __init__(
        self, system: System, procedure: Procedure, is_for_unit: bool, others: Sequence[Unit] = ()
    ) -> None:
        self.system = system
        self.procedure = procedure
        self.others = others
        self._prompts = _prompts(system, procedure, is_for_unit)
        # The other units are asked about in the same way, whichever unit a macro is for.
        self._later: dict[str, SymbolicUnit] = {}

    def inputs(self, served: Sequence[Unit]) -> Inputs:
        values: dict[str, Partial] = {}
        new_keys, picker = {}, None
        read: list[str] = []
        for place, field in enumerate(self.procedure.inputs):
            prompts, is_secret = self._prompts[field.name], field.secrecy > Secrecy.PUBLIC
            asked = _AskedField(field, prompts[""], (0, place), values.__getitem__, is_secret)
            if not isinstance(field.type, UnitOf):
                values[field.name] = attempt(self._ask, asked)
                continue
            units = served if place == 0 else self._choices(field.type.kind, field)
            if place == 0:
                picker = _picker(asked, units) if len(units) > 1 else None
                symbolic = self._unit(asked, units, read)
            elif field.name in self._later:
                symbolic = self._later[field.name]
            else:
                symbolic = self._later[field.name] = self._unit(asked, units, [])
            keys = {name: f"{prompt} now" for name, prompt in prompts.items()}
            for number, bar in (
                enumerate(self.system.kinds[field.type.kind].bars, 1) if units else ()
            ):
                whose = f"{asked.prompt}: set" if place else "Set"
                keys[bar.name] = f"{whose} bar {number} to"
            values[field.name], new_keys[symbolic] = symbolic, keys
        return Inputs(self.system, self.procedure, values, new_keys, read, picker)

    def _choices(self, kind: str, field: Field) -> list[Unit]:
        units = [unit for unit in self.others if unit.kind == kind and not field.among]
        return units if len(units) > 1 else []

    def _unit(
        self, owner: _AskedField, units: Sequence[Unit], names_read: list[str]
    ) -> SymbolicUnit:
        assert isinstance(owner.field.type, UnitOf)
        kind = self.system.kinds[owner.field.type.kind]
        prompts = self._prompts[owner.field.name]
        token = "selected" if owner.order == _FIRST else f"target|{owner.prompt}"
        bars = {it.name: f"{token}|bar{n}" for n, it in enumerate(kind.bars, 1) if units}
        picker = _picker(owner, units)

        @cache
        def read(name: str) -> Partial:
            field = kind.fields[name]
            names_read.append(name)
            if units and not field.changes:
                return of_picked(picker, [unit[name] for unit in units])
            order = (1, *owner.order, list(kind.fields).index(name))
            is_secret = owner.is_secret or field.secrecy > Secrecy.PUBLIC
            asked = _AskedField(field, prompts[name], order, read, is_secret)
            if name in bars:
                low, high = self._range(asked)
                bar = question(asked.prompt, low, high, (), None, is_secret, order, bar=bars[name])
                return bar.answer
            if owner.order == _FIRST and not units and _is_words(field):
                # A chain is planned for any unit, but each macro knows its own unit's words.
                return self._value(asked, field.default)
            # Pressing Enter must not put back what play has changed.
            is_count = field.changes and isinstance(field.type, Number)
            start = of_picked(picker, [unit[name] for unit in units]) if units else None
            return attempt(self._ask, asked, UNKNOWN if is_count else start)

        return SymbolicUnit(kind.name, read)

    def _ask(self, asked: _AskedField, default: Partial = None) -> Partial:
        field = asked.field
        if not isinstance(field.type, ListOf):
            return self._item(asked, default or self._value(asked, field.default))
        if len(field.lengths) == 1:
            places = range(1, field.lengths[0] + 1)
            return listing([attempt(self._item, asked.part(f" {n}", n), None) for n in places])
        length = asked.part(" (how many)", 1).number(0, limits.LIST_LENGTH)
        return Summary(cache(partial(self._total, asked)), length)

    def _total(self, asked: _AskedField) -> Term:
        least = 0 if self._range(asked)[0] >= 0 else -limits.NUMBER
        return asked.part(" (total)", 0).number(least, limits.NUMBER)

    def _item(self, asked: _AskedField, default: Partial) -> Partial:
        among = attempt(self._among, asked)
        type_ = item_type(asked.field.type)
        if isinstance(type_, Number | Truth):
            value = default.low if isinstance(default, Term) and default.is_known else None
            if isinstance(type_, Truth):
                return asked.dropdown(NO_YES, value)
            if among is UNKNOWN or not all(choice.is_known for choice in among):
                return asked.number(*self._range(asked), value)
            numbers = tuple((str(choice.low), choice.low) for choice in among)
            return asked.dropdown(numbers, value)

        if among is UNKNOWN or not all(isinstance(choice, str | Row) for choice in among):
            match type_:
                case RowOf(chart):
                    among = list(self.system.charts[chart].rows)
                case Text(words) if words:
                    among = list(words)
                case _:
                    raise NotExpressible
        value = among.index(default) if default in among else None
        return select(asked.dropdown(numbered(among), value), [*enumerate(among)])

    def _among(self, asked: _AskedField) -> list[Partial]:
        """Every choice that may be on offer: a dropdown cannot depend on an earlier answer."""
        entries = as_items(self._value(asked, asked.field.among)).entries()
        return list(dict.fromkeys(known(entry.value) for entry in entries))

    def _range(self, asked: _AskedField) -> tuple[int, int]:
        low, high = (self._value(asked, end) for end in (asked.field.low, asked.field.high))
        return (
            -limits.NUMBER if low is UNKNOWN else low.low,
            limits.NUMBER if high is UNKNOWN else high.high,
        )

    def _value(self, asked: _AskedField, formula: Formula | None) -> Partial:
        if not formula:
            return UNKNOWN
        return attempt(Evaluator(self.system).value, formula, Frame(_Siblings(asked), {}))


def _picker(asked: _AskedField, units: Sequence[Unit]) -> Question:
    labels = distinct((unit.name, unit.id) for unit in units)
    options = tuple((label, place) for place, label in enumerate(labels))
    high = len(options) - 1
    return question(asked.prompt, 0, high, options, order=asked.order, picks_unit=True)


def _is_words(field: Field) -> bool:
    """Whether it is a fixed list of words, for which no question can ask."""
    is_list = isinstance(field.type, ListOf) and isinstance(field.type.item, Text)
    return is_list and not field.changes


def _prompts(system: System, procedure: Procedure, is_for_unit: bool) -> dict[str, dict[str, str]]:
    """For each input, what each of its fields is called. The input itself is named ""."""
    labels = {}
    for place, field in enumerate(procedure.inputs):
        labels[field.name, ""] = field.label, field.name
        if not isinstance(field.type, UnitOf):
            continue
        kind = system.kinds[field.type.kind]
        owner = "" if is_for_unit and place == 0 else f"{field.label}: "
        for inner in kind.fields.values() if owner else kind.state:
            labels[field.name, inner.name] = owner + inner.label, f"{field.name}.{inner.name}"
    prompts: dict[str, dict[str, str]] = {field.name: {} for field in procedure.inputs}
    for (name, inner_name), prompt in zip(labels, distinct(labels.values()), strict=True):
        prompts[name][inner_name] = prompt
    return prompts

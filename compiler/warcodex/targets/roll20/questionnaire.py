"""Turns what a person enters, and what a macro cannot store, into roll queries."""

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from warcodex import limits
from warcodex.model.formula import Constant, Formula, names_read
from warcodex.model.system import Field, Procedure, System
from warcodex.model.types import (
    NUMBER,
    TRUTH,
    ListOf,
    Number,
    RowOf,
    Secrecy,
    Text,
    Truth,
    UnitOf,
    item_type,
)
from warcodex.model.values import Row, Unit
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.evaluator import Evaluator, Frame
from warcodex.targets.roll20.figures import figure, of_picked
from warcodex.targets.roll20.functions import apply, as_items
from warcodex.targets.roll20.questions import (
    NO_YES,
    Options,
    Question,
    Unchecked,
    distinct,
    numbered,
    question,
    questions_in,
)
from warcodex.targets.roll20.syntax import plain
from warcodex.targets.roll20.terms import NotExpressible, Term
from warcodex.targets.roll20.values import (
    UNKNOWN,
    Partial,
    Piecewise,
    Summary,
    SymbolicUnit,
    attempt,
    known,
    listing,
    select,
)

_MOST_LISTED_NUMBERS = 13
# The order of a procedure's first input.
_FIRST = (0, 0)
_ZERO, _FALSE = Constant(NUMBER, 0), Constant(TRUTH, False)


class _AskedField(NamedTuple):
    """A field as one macro asks for it. `sibling` gives the fields that its formulas read."""

    field: Field
    prompt: str
    order: tuple[int, ...]
    sibling: Callable[[str], Partial]
    is_secret: bool
    limits: dict[Question, list[Term]]

    def part(self, suffix: str, place: int) -> "_AskedField":
        """One of the questions that the field takes, as a list takes several."""
        return self._replace(prompt=self.prompt + suffix, order=(*self.order, place))

    def number(self, low: int, high: int, default: int | None = None) -> Question:
        if high - low < _MOST_LISTED_NUMBERS:
            return self.dropdown(tuple((str(n), n) for n in range(low, high + 1)), default)
        return self.question(low, high, (), default)

    def dropdown(self, options: Options, default: int | None, **details: Any) -> Question:
        if not (numbers := [number for _, number in options]):
            raise NotExpressible
        return self.question(min(numbers), max(numbers), options, default, **details)

    def question(
        self, low: int, high: int, options: Options, default: int | None, **details: Any
    ) -> Question:
        prompt, is_secret = self.prompt, self.is_secret
        return question(prompt, low, high, options, default, is_secret, self.order, **details)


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
    # For each question, the truths that must hold of its answer. Some may be UNKNOWN.
    limits: Mapping[Question, list[Term]]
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
        self._targets = system.read_from_targets(procedure)
        # The other units are asked about in the same way, whichever unit a macro is for.
        self._later: dict[str, SymbolicUnit] = {}
        self._later_limits: dict[Question, list[Term]] = {}

    def inputs(self, served: Sequence[Unit]) -> Inputs:
        values: dict[str, Partial] = {}
        new_keys, picker = {}, None
        read: list[str] = []
        own_limits: dict[Question, list[Term]] = {}
        fields = self.procedure.inputs
        for place, field in enumerate(fields):
            prompts, is_secret = self._prompts[field.name], field.secrecy > Secrecy.PUBLIC
            asked = _AskedField(
                field, prompts[""], (0, place), values.__getitem__, is_secret, own_limits
            )
            if not isinstance(field.type, UnitOf):
                if field.name not in values:
                    values |= self._input(asked, fields[place + 1 :])
                continue
            units = served if place == 0 else self._choices(field.type.kind, field)
            if place == 0:
                symbolic = self._unit(asked, units, read)
                picker = symbolic.picker
            elif field.name in self._later:
                symbolic = self._later[field.name]
            else:
                later = asked._replace(limits=self._later_limits)
                symbolic = self._later[field.name] = self._unit(later, units, [])
            keys = {name: f"{prompt} now" for name, prompt in prompts.items()}
            for number, bar in (
                enumerate(self.system.kinds[field.type.kind].bars, 1) if units else ()
            ):
                has_two = sum(isinstance(it.type, UnitOf) for it in fields) > 1
                whose = f"{asked.prompt}: set" if has_two else "Set"
                keys[bar.name] = f"{whose} bar {number} to"
            values[field.name], new_keys[symbolic] = symbolic, keys
        all_limits = ChainMap(own_limits, self._later_limits)
        return Inputs(self.system, self.procedure, values, new_keys, read, all_limits, picker)

    def _input(self, asked: _AskedField, later: Sequence[Field]) -> dict[str, Partial]:
        """A quiet input costs no prompt if it follows from the others, or can join a dropdown."""
        field = asked.field
        if field.name in self.procedure.implied_inputs:
            value = self._value(asked, field.default)
            if value is not UNKNOWN and not self._asks_more(value):
                return {field.name: value}
        if field.name in self._targets:
            token, attribute = self._targets[field.name]
            return {field.name: self._read(asked, f"target|{plain(token)}|{plain(attribute)}")}
        flag = later[0] if later and later[0].quiet and later[0].default == _FALSE else None
        if flag and not flag.secrecy and isinstance(field.type, Text | RowOf):
            with suppress(NotExpressible):
                return self._with_flag(asked, flag)
        return {field.name: attempt(self._ask, asked)}

    def _asks_more(self, value: Partial) -> bool:
        """Whether it needs fields of a unit that would have to be typed in."""
        key = value.key if isinstance(value, Piecewise) else value
        return isinstance(key, Term) and any(
            it.order[0] and not it.call for it in questions_in([key])
        )

    def _with_flag(self, asked: _AskedField, flag: Field) -> dict[str, Partial]:
        among, default = self._words(asked), self._value(asked, asked.field.default)
        options = tuple(
            (label + suffix, number)
            for label, number in numbered(among)
            for suffix in ("", f" + {plain(flag.label)}")
        )
        start = among.index(default) if default in among else None
        both = asked.dropdown(options, start, is_named=True, has_variants=True)
        return {
            asked.field.name: self._one_of(asked, both, among),
            flag.name: figure(both, [0, 1] * len(among)),
        }

    def _choices(self, kind: str, field: Field) -> list[Unit]:
        return [unit for unit in self.others if unit.kind == kind and not field.among]

    def _unit(
        self, owner: _AskedField, units: Sequence[Unit], fields_read: list[str]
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
            fields_read.append(name)
            if units and not field.changes:
                return of_picked(picker, [unit[name] for unit in units])
            order = (1, *owner.order, list(kind.fields).index(name))
            is_secret = owner.is_secret or field.secrecy > Secrecy.PUBLIC
            asked = _AskedField(field, prompts[name], order, read, is_secret, owner.limits)
            if name in bars:
                return self._read(asked, bars[name], field.default == _ZERO)
            # Pressing Enter must not put back what play has changed.
            is_count = field.changes and isinstance(field.type, Number)
            start = of_picked(picker, [unit[name] for unit in units]) if units else None
            return attempt(self._ask, asked, UNKNOWN if is_count else start)

        return SymbolicUnit(kind.name, read, picker if len(units) > 1 else None, units)

    def _read(self, asked: _AskedField, call: str, may_be_empty: bool = False) -> Term:
        low, high = self._range(asked)
        read = asked.question(low, high, (), None, call=call, may_be_empty=may_be_empty)
        return self._limited(asked, read)

    def _ask(self, asked: _AskedField, default: Partial = None) -> Partial:
        field = asked.field
        if not isinstance(field.type, ListOf):
            return self._item(asked, default or self._value(asked, field.default))
        if len(field.lengths) == 1:
            places = range(1, field.lengths[0] + 1)
            return listing([attempt(self._item, asked.part(f" {n}", n), None) for n in places])
        length = self._of_list(asked.part(" (how many)", 1), 0, limits.LIST_LENGTH)
        return Summary(cache(partial(self._total, asked)), length)

    def _total(self, asked: _AskedField) -> Term:
        least = 0 if self._range(asked)[0] >= 0 else -limits.NUMBER
        return self._of_list(asked.part(" (total)", 0), least, limits.NUMBER)

    def _of_list(self, asked: _AskedField, low: int, high: int) -> Term:
        typed = asked.number(low, high)
        asked.limits[typed] = [t.at_least(_unchecked(typed), 0)] if low == 0 else []
        return typed.answer

    def _item(self, asked: _AskedField, default: Partial) -> Partial:
        type_ = item_type(asked.field.type)
        if not isinstance(type_, Number | Truth):
            among = self._words(asked)
            value = among.index(default) if default in among else None
            return self._one_of(asked, asked.dropdown(numbered(among), value, is_named=True), among)
        value = default.low if isinstance(default, Term) and default.is_known else None
        if isinstance(type_, Truth):
            return asked.dropdown(NO_YES, value, is_named=True).answer
        among = attempt(self._among, asked)
        if among is UNKNOWN or not all(choice.is_known for choice in among):
            return self._limited(asked, asked.number(*self._range(asked), value))
        numbers = tuple((str(choice.low), choice.low) for choice in among)
        return self._limited(asked, asked.dropdown(numbers, value))

    def _words(self, asked: _AskedField) -> list[Partial]:
        among: list[Partial] = attempt(self._among, asked)
        if among is not UNKNOWN and all(isinstance(choice, str | Row) for choice in among):
            return among
        match item_type(asked.field.type):
            case RowOf(chart):
                return list(self.system.charts[chart].rows)
            case Text(words) if words:
                return list(words)
        raise NotExpressible

    def _one_of(self, asked: _AskedField, dropdown: Question, among: list[Partial]) -> Partial:
        value = select(dropdown.answer, [*enumerate(among)])
        asked.limits[dropdown] = self._is_among(asked, dropdown, value)
        return value

    def _limited(self, asked: _AskedField, number: Question) -> Term:
        """Notes the ends of its range, which may follow earlier answers, and gives its answer."""
        given = number.answer if number.options else _unchecked(number)
        tests = asked.limits[number] = self._is_among(asked, number, number.answer)
        for end, sign in ((asked.field.low, 1), (asked.field.high, -1)):
            if end and (bound := self._value(asked, end)) is not UNKNOWN:
                tests.append(t.at_least(given, bound) if sign > 0 else t.at_least(bound, given))
            elif end:
                tests.append(UNKNOWN)
        return number.answer

    def _is_among(self, asked: _AskedField, answer: Question, value: Partial) -> list[Partial]:
        """Choices that follow no other field are the dropdown itself."""
        among = asked.field.among
        if not among or (answer.options and not names_read(among)):
            return []
        return [attempt(lambda: apply("in", [value, known(self._value(asked, among))]))]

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
    return question(
        asked.prompt, 0, high, options, order=asked.order, is_named=True, picks_unit=True
    )


def _unchecked(asked: Question) -> Term:
    return t.answer(Unchecked(asked), -limits.NUMBER, limits.NUMBER)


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

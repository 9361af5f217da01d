"""Answers a macro's queries as a GM would: by reading their prompts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from warcodex.model.system import Field, Procedure, System
from warcodex.model.types import ListOf, Number, Truth, UnitOf, item_type
from warcodex.model.values import Row, Unit, Value, in_words
from warcodex.resolver import inputs
from warcodex.resolver.errors import BadInput, RuleError
from warcodex.resolver.interpreter import Names
from warcodex.verify.roll20.chat import normalized
from warcodex.verify.roll20.inline_rolls import ChatError
from warcodex.verify.roll20.pasting import Query


@dataclass(frozen=True)
class Question:
    """What a prompt asks for: an input, or a field of the unit in the input called `owner`."""

    field: Field
    owner: str | None
    # For a list, what is asked of it.
    part: Callable[[Value], Value] | None = None

    def value(self, entered: Names) -> Value:
        value = (entered[self.owner] if self.owner else entered)[self.field.name]
        return self.part(value) if self.part else value

    def choices(self, system: System, entered: Names) -> Iterable[Value]:
        """All that the rules allow here, which a list to pick from must have."""
        if self.part or isinstance(self.field.type, ListOf | UnitOf):
            return ()
        earlier = entered[self.owner].fields if self.owner else entered
        if (choices := inputs.choices(system, self.field, earlier)) is not None:
            return choices
        if self.field.type == Truth():
            return False, True
        low, high = inputs.bounds(system, self.field, earlier)
        return () if low is None or high is None else range(low, high + 1)


def subjects(system: System, procedure: Procedure) -> dict[str, Question]:
    """Everything that a macro may ask for, by each prompt that could name it."""
    labelled = []
    for place, field in enumerate(procedure.inputs):
        if not isinstance(field.type, UnitOf):
            labelled.append((field.label, field.name, Question(field, None)))
            continue
        is_own = place == 0
        for inner in system.kinds[field.type.kind].fields.values():
            if inner.changes or not is_own:
                label = inner.label if is_own else f"{field.label}: {inner.label}"
                labelled.append((label, f"{field.name}.{inner.name}", Question(inner, field.name)))

    has_unit = bool(procedure.inputs) and isinstance(procedure.inputs[0].type, UnitOf)
    found = {call: bar for call, _, bar in _bars(system, procedure) if has_unit}
    inputs_ = {field.name: field for field in procedure.inputs}
    for name, (token, attribute) in system.read_from_targets(procedure).items():
        found[normalized(f"target|{token}|{attribute}")] = Question(inputs_[name], None)
    for label, path, subject in labelled:
        for prompt in (normalized(label), normalized(f"{label} ({path})")):
            found[prompt] = subject
            if isinstance(subject.field.type, ListOf):
                for suffix, part in _parts_of_list(subject.field):
                    found[f"{prompt} {suffix}"] = Question(subject.field, subject.owner, part)
    return found


def pickers(procedure: Procedure) -> dict[str, Field]:
    """Each input that is a unit, by each prompt that could name it."""
    units = [field for field in procedure.inputs if isinstance(field.type, UnitOf)]
    return {normalized(p): it for it in units for p in (it.label, f"{it.label} ({it.name})")}


def bar_rows(system: System, procedure: Procedure) -> dict[str, Question]:
    """The field that each row of the form “Set bar 1 to” gives."""
    return {row: bar for _, row, bar in _bars(system, procedure)}


def _bars(system: System, procedure: Procedure) -> Iterable[tuple[str, str, Question]]:
    """Each with its call and its row. The first unit's token is selected, and any other clicked."""
    has_two = sum(isinstance(it.type, UnitOf) for it in procedure.inputs) > 1
    for prompt, owner in pickers(procedure).items():
        assert isinstance(owner.type, UnitOf)
        token = "selected" if owner is procedure.inputs[0] else f"target|{prompt}"
        start = f"{prompt}: set" if has_two else "Set"
        for number, bar in enumerate(system.kinds[owner.type.kind].bars, 1):
            yield f"{token}|bar{number}", f"{start} bar {number} to", Question(bar, owner.name)


def _parts_of_list(field: Field) -> Iterable[tuple[str, Callable[[Value], Value]]]:
    def item(place: int) -> Callable[[Value], Value]:
        return lambda items: items[place]

    length = field.lengths[0] if len(field.lengths) == 1 else 0
    yield from ((str(place + 1), item(place)) for place in range(length))
    yield "(how many)", len
    if isinstance(item_type(field.type), Number | Truth):
        yield "(total)", sum


def label_of(value: Value, labels: Iterable[str]) -> str:
    """What a value is called. If two read alike, each has its key in brackets."""
    words = in_words(value)
    key = value.key if isinstance(value, Row) else value.id if isinstance(value, Unit) else value
    with_key = normalized(f"{words} ({key})")
    return with_key if with_key in labels else normalized(words)


def reply(query: Query, value: Value, with_sign: bool, flag: str = "") -> str:
    """The text that a GM's answer puts into the macro. People type +3 as often as 3.

    `flag` is the label of a later input that is true, for which an option may have a variant.
    """
    if query.options:
        if (label := label_of(value, query.options)) not in query.options:
            raise ChatError(f"the query “{query.prompt}” does not offer “{label}”")
        return query.options.get(normalized(f"{label} + {flag}"), query.options[label])
    if type(value) is not int:
        raise ChatError(f"the query “{query.prompt}” should be a list to pick from")
    if query.allowed is not None and value not in query.allowed:
        raise ChatError(f"the query “{query.prompt}” says that {value} is out of range")
    return f"{value:+}" if with_sign else str(value)


def default_of(system: System, subject: Question, entered: Names, unit: Unit | None) -> str:
    """What a query may be filled in with. `unit` is given for a field of the macro's own unit."""
    if subject.part:
        return ""
    if unit:
        return str(unit[subject.field.name])
    try:
        names = entered[subject.owner].fields if subject.owner else entered
        return str(inputs.default(system, subject.field, names))
    except (BadInput, RuleError):
        return ""

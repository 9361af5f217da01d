"""What things are called in play, where the names of the units are known."""

from collections.abc import Iterable

from warcodex.model.system import Field, Procedure, Step, System
from warcodex.model.types import ListOf, Type, UnitOf, item_type
from warcodex.model.values import Value, in_words
from warcodex.resolver.interpreter import Names, evaluate


def label_of(system: System, part: Field | Step, names: Names) -> str:
    return str(evaluate(system, part.in_play, names)) if part.in_play else part.label


def title_of(system: System, action: Procedure, names: Names) -> str:
    return str(evaluate(system, action.in_play, names)) if action.in_play else action.title


def choice_in_words(system: System, field: Field, choice: Value, names: Names) -> str:
    if not field.choice_label:
        return in_words(choice)
    return str(evaluate(system, field.choice_label, {**names, field.name: choice}))


def entry_in_words(system: System, field: Field, value: Value, names: Names) -> str:
    """An input as a card shows it."""
    items = value if isinstance(field.type, ListOf) else (value,)
    words = tuple(choice_in_words(system, field, item, names) for item in items)
    return f"{label_of(system, field, names)}: {in_words(words)}"


def winner_names(fields: Iterable[Field], values: Names) -> dict[str, str]:
    """A `winner` is the name of a field that holds units, and stands for them."""
    sides = {it.name: in_words(values[it.name]) for it in fields if _holds_units(it.type)}
    return sides | {"none": "Neither side"}


def _holds_units(type_: Type) -> bool:
    return isinstance(item_type(type_), UnitOf)

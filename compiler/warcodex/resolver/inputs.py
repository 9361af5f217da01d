"""What a person may enter for a field: its range, its choices and its default."""

from collections.abc import Iterable

from warcodex.diagnostics import quoted, suggest
from warcodex.model.system import Field, System
from warcodex.model.types import ListOf, RowOf, Text, item_type
from warcodex.model.values import Row, Unit, Value, as_json, in_words
from warcodex.resolver.errors import BadInput
from warcodex.resolver.interpreter import Names, evaluate


def choices(system: System, field: Field, earlier: Names) -> tuple[Value, ...] | None:
    """What the field (or each of its items) is picked from, if it is picked and not typed."""
    if field.among:
        return tuple(evaluate(system, field.among, earlier))
    match item_type(field.type):
        case Text(words):
            return words
        case RowOf(chart):
            return system.charts[chart].rows
    return None


def bounds(system: System, field: Field, earlier: Names) -> tuple[int | None, int | None]:
    low = evaluate(system, field.low, earlier) if field.low else None
    high = evaluate(system, field.high, earlier) if field.high else None
    return low, high


def checked_values(system: System, fields: Iterable[Field], entered: Names) -> dict[str, Value]:
    """A value for every field: the one entered, if the field accepts it, or else its default."""
    values: dict[str, Value] = {}
    for field in fields:
        if field.name in entered:
            values[field.name] = check_entry(system, field, entered[field.name], values)
        else:
            values[field.name] = default(system, field, values)
    return values


def checked_unit(system: System, kind: str, id: str, entered: Names) -> Unit:
    return Unit(kind, id, checked_values(system, system.kinds[kind].fields.values(), entered))


def default(system: System, field: Field, earlier: Names) -> Value:
    if not field.default:
        raise BadInput(f"`{field.name}` is missing.", field.about)
    return evaluate(system, field.default, earlier)


def check_entry(system: System, field: Field, value: Value, earlier: Names) -> Value:
    items = value if isinstance(field.type, ListOf) else (value,)
    if field.lengths and len(items) not in field.lengths:
        wanted = _span(field.lengths[0], field.lengths[-1])
        raise BadInput(f"`{field.name}` must have {wanted} items, not {len(items)}.")
    allowed = choices(system, field, earlier)
    low, high = bounds(system, field, earlier)
    for place, item in enumerate(items):
        if field.distinct and item in items[:place]:
            message = f"`{field.name}` cannot have {quoted(spelling(item))} twice."
            raise BadInput(message)
        if allowed is not None and item not in allowed:
            raise BadInput(
                f"`{field.name}` cannot be {quoted(spelling(item))}.",
                suggest(spelling(item), map(spelling, allowed)) or "There is nothing to choose.",
            )
        if (low is not None and item < low) or (high is not None and item > high):
            raise BadInput(f"`{field.name}` must be {_span(low, high)}, not {item}.")
    return value


def spelling(value: Value) -> str:
    """How a person names a choice."""
    return str(as_json(value)) if isinstance(value, Row) else in_words(value)


def _span(low: int | None, high: int | None) -> str:
    if low == high:
        return f"{low:,}"
    if low is None:
        return f"at most {high:,}"
    return f"at least {low:,}" if high is None else f"from {low:,} to {high:,}"

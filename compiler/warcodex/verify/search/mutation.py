"""Changes one value a little: a number by a given step, a list by an item, a choice for another."""

from dataclasses import replace

from warcodex.model.system import Field
from warcodex.model.types import NUMBER, ListOf, Record
from warcodex.model.values import Value
from warcodex.resolver.interpreter import Names
from warcodex.verify.cases import CaseGenerator


def mutated(
    generator: CaseGenerator, field: Field, value: Value, earlier: Names, step: int
) -> Value:
    """It stays within the field's limits. With no `step`, a number is drawn anew."""
    match field.type:
        case _ if value is None:
            pass
        case Record() | ListOf(ListOf()) if field.among:
            pass
        case ListOf(item):
            return _list(generator, field, replace(field, type=item), value, earlier, step)
        case Record(members) if members:
            member = generator.random.choice(members)
            inner, name = replace(field, type=member.type), member.name
            return value | {name: mutated(generator, inner, value[name], earlier, step)}
    if type(value) is bool:
        return not value
    if type(value) is int and step and not field.among:
        return generator.within(field, value + step, earlier)
    drawn = generator.value(field, earlier)
    return drawn if drawn != value else generator.value(field, earlier)


def _list(
    generator: CaseGenerator, field: Field, item: Field, items: Value, earlier: Names, step: int
) -> Value:
    random = generator.random
    at = random.randrange(len(items) or 1)
    length = len(items) + (step if 0 < abs(step) < 9 else random.choice((-1, 1)))
    fits = length in field.lengths if field.lengths else length >= 0
    # There is no telling which item counts.
    if step and field.type == ListOf(NUMBER) and random.random() < 0.3:
        return tuple(mutated(generator, item, each, earlier, step) for each in items)
    if items and (not fits or random.random() < 0.5):
        return (*items[:at], mutated(generator, item, items[at], earlier, step), *items[at + 1 :])
    if not fits:
        return generator.value(field, earlier)
    if length < len(items):
        return tuple(random.sample(items, length))
    # Rules look for dice that match, and count the items that pass a test.
    is_repeat = items and random.random() < 0.5
    more = range(length - len(items))
    return (*items, *(items[at] if is_repeat else generator.value(item, earlier) for _ in more))

"""Checks calls: of procedures, of `new`, and of the built-in functions."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from warcodex.diagnostics import suggest
from warcodex.language import decks, dice, generated
from warcodex.language import syntax as s
from warcodex.language.expressions import ExpressionChecker, unwritten
from warcodex.language.records import as_records, new_record
from warcodex.language.row_keys import refuse_gaps
from warcodex.language.scope import refuse_reserved, refuse_unknown
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.dice import Notation
from warcodex.model.english import plural_of
from warcodex.model.system import Field

_NUMBERS = t.ListOf(t.NUMBER, is_pool=True)
_TRUTHS = t.ListOf(t.TRUTH, is_pool=True)
_SET = t.Record((t.Member("size", t.NUMBER), t.Member("face", t.NUMBER)))
_ONE = f.Constant(t.NUMBER, 1)
_MANY = 100

# The functions whose types are fixed: what each takes, and what it gives.
_SIGNATURES: dict[str, tuple[tuple[t.Type, ...], t.Type]] = {
    "abs": ((t.NUMBER,), t.NUMBER),
    "clamp": ((t.NUMBER, t.NUMBER, t.NUMBER), t.NUMBER),
    "divide_up": ((t.NUMBER, t.NUMBER), t.NUMBER),
    "sum": ((_NUMBERS,), t.NUMBER),
    "any": ((_TRUTHS,), t.TRUTH),
    "all": ((_TRUTHS,), t.TRUTH),
    "sorted": ((_NUMBERS,), t.ListOf(t.NUMBER)),
    "sets": ((_NUMBERS,), t.ListOf(_SET)),
    "capital": ((t.TEXT,), t.TEXT),
    "signed": ((t.NUMBER,), t.TEXT),
}


class Checker(ExpressionChecker):
    def call(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        name = node.name.name
        if node.is_new:
            return self.new_unit(node)
        # A system's own names come first, so that a new built-in can never change its meaning.
        if name in self.definitions.procedures:
            return self.procedure(node)
        if name in _SIGNATURES:
            takes, gives = _SIGNATURES[name]
            arguments = self.unnamed(node, len(takes), len(takes))
            return f.Apply(gives, name, tuple(map(self.expect, arguments, takes)))
        if name in _SPECIAL:
            return _SPECIAL[name](self, node, hint)
        if name in self.definitions.charts:
            help = f"Look a row up with `{name}[…]`, or roll a table with `roll({name})`."
        elif name.lower() in ("if", "and", "or", "not"):
            help = "These are words here, as in `if a and not b then 1 else 0`."
        else:
            help = suggest(name, [*self.definitions.procedures, *_SIGNATURES, *_SPECIAL])
        raise self.fault("unknown-name", f"There is no function `{name}`.", node.name, help)

    def procedure(self, node: s.Call) -> f.Formula:
        procedure = self.definitions.procedures.get(node.name.name, lambda: self.span(node.name))
        arguments = self.arguments(node, procedure.inputs)
        if procedure.rolls_dice:
            self.rolls(node)
        if procedure.changes_state:
            self.effects.changes_state += (node,)
        self.reads(self.definitions.gives_secrecy.get(procedure.name, t.Secrecy.PUBLIC), node)
        return f.Call(procedure.result, procedure.name, arguments)

    def new_unit(self, node: s.Call) -> f.Formula:
        kind, where = node.name.name, partial(self.span, node.name)
        refuse_unknown(kind, self.definitions.kinds, "There is no unit type", where)
        fields = self.definitions.kinds.get(kind, where)
        return f.NewUnit(t.UnitOf(kind), kind, self.arguments(node, fields.values()))

    def arguments(self, node: s.Call, inputs: Iterable[Field]) -> f.Named:
        fields = {field.name: field for field in inputs}
        callee, in_order = node.name.name, list(fields)
        given: dict[str, f.Formula] = {}
        for place, argument in enumerate(node.arguments):
            if not argument.name and place >= len(in_order):
                message = f"`{callee}` takes only {len(in_order)} values."
                raise self.fault("arguments", message, argument, _takes(fields))
            name = argument.name.name if argument.name else in_order[place]
            refuse_unknown(name, fields, f"`{callee}` has no input", partial(self.span, argument))
            if name in given:
                raise self.fault("arguments", f"`{name}` is given twice.", argument, _takes(fields))
            given[name] = self.expect(argument.value, fields[name].type)
        for name, field in fields.items():
            if name not in given and not field.default:
                raise self.fault("arguments", f"`{callee}` needs `{name}`.", node, _takes(fields))
        return tuple(given.items())

    def unnamed(self, node: s.Call, least: int, most: int) -> list[s.Syntax]:
        name = node.name.name
        for argument in node.arguments:
            if argument.name:
                message = f"`{name}` takes no named values."
                raise self.fault("arguments", message, argument, "To compare, write `==`.")
        if not least <= len(node.arguments) <= most:
            wanted = str(least) if least == most else f"{least} to {most}"
            message = f"`{name}` takes {wanted} in its brackets, not {len(node.arguments)}."
            help = (
                "For a list or a pool, use `highest` or `lowest`." if name in ("min", "max") else ""
            )
            raise self.fault("arguments", message, node, help)
        return [argument.value for argument in node.arguments]

    def shared_type(self, types: Iterable[t.Type], node: s.Syntax) -> t.Type:
        shared: t.Type = t.Nothing()
        for type_ in types:
            if not (wider := t.common(shared, type_)):
                raise self.fault("wrong-type", f"This mixes {shared} with {type_}.", node)
            shared = wider
        return shared

    def extreme(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        numbers = (self.expect(argument, t.NUMBER) for argument in self.unnamed(node, 2, _MANY))
        return f.Apply(t.NUMBER, node.name.name, tuple(numbers))

    def count(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        written = self.unnamed(node, 1, _MANY)
        checked = [self.check(argument) for argument in written]
        if len(checked) == 1 and isinstance(checked[0].type, t.ListOf):
            if not t.fits(checked[0].type, _TRUTHS):
                help = "For how many items there are, use `length`."
                raise self.fault("wrong-type", "`count` counts the tests that hold.", node, help)
            return f.Apply(t.NUMBER, "count", (checked[0],))
        tests = tuple(
            self.fit(test, t.TRUTH, at) for test, at in zip(checked, written, strict=True)
        )
        return f.Apply(t.NUMBER, "count", (f.Apply(t.ListOf(t.TRUTH), "list", tests),))

    def keep(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        numbers, *count = self.unnamed(node, 1, 2)
        checked = self.expect(numbers, _NUMBERS)
        if not count:
            return f.Apply(t.NUMBER, node.name.name, (checked,))
        arguments = (checked, self.expect(count[0], t.NUMBER))
        return f.Apply(t.ListOf(t.NUMBER), f"keep_{node.name.name}", arguments)

    def drop(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        numbers, *count = self.unnamed(node, 1, 2)
        checked = self.expect(numbers, _NUMBERS)
        arguments = (checked, self.expect(count[0], t.NUMBER) if count else _ONE)
        return f.Apply(checked.type, node.name.name, arguments)

    def list_of(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        item = hint and t.item_type(hint)
        items = tuple(self.check(argument, item) for argument in self.unnamed(node, 0, _MANY))
        shared = self.shared_type((item.type for item in items), node)
        return f.Apply(t.ListOf(shared), "list", items)

    def pool(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        items, type_ = self.items(self.unnamed(node, 1, 1)[0])
        return f.Apply(t.ListOf(type_.item, is_pool=True), "pool", (items,))

    def join(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        item = hint and t.item_type(hint)
        lists = tuple(self.items(argument, item)[0] for argument in self.unnamed(node, 2, _MANY))
        rows = [t.item_type(items.type) for items in lists]
        if len(set(rows)) > 1 and all(isinstance(row, t.RowOf) for row in rows):
            lists = as_records(
                lists, [self.members(row, node) for row in rows], unwritten("row", node)
            )
        shared = self.shared_type((items.type for items in lists), node)
        return f.Apply(shared, "flatten", (f.Apply(t.ListOf(shared), "list", lists),))

    def without(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        first, second = self.unnamed(node, 2, 2)
        items, type_ = self.items(first)
        unwanted, other = self.items(second, type_.item)
        self.refuse_unequal(type_.item, other.item, node)
        return f.Apply(type_, "without", (items, unwanted))

    def distinct(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        items, type_ = self.items(self.unnamed(node, 1, 1)[0])
        self.refuse_unequal(type_.item, type_.item, node)
        return f.Apply(type_, "distinct", (items,))

    def length(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        return f.Apply(t.NUMBER, "length", (self.items(self.unnamed(node, 1, 1)[0])[0],))

    def first(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        written, *fallback = self.unnamed(node, 1, 2)
        if node.name.name == "best" and not (isinstance(written, s.Comprehension) and written.by):
            help = "Write `best(x for x in items by key)`."
            raise self.fault("arguments", "`best` needs to know what to judge by.", node, help)
        items, type_ = self.items(written, hint)
        self.refuse_pool(type_, written)
        others = [self.check(other, hint or type_.item) for other in fallback]
        shared = self.shared_type([type_.item, *(other.type for other in others)], node)
        return f.Apply(shared, "first", (items, *others))

    def repeat(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        times, written = self.unnamed(node, 2, 2)
        turns = f.Apply(t.ListOf(t.NUMBER), "to", (_ONE, self.expect(times, t.NUMBER)))
        body = self.check(written, hint and t.item_type(hint))
        return f.Each(t.ListOf(body.type), f.Loop(unwritten("turn", node), turns), body)

    def record(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        members: dict[str, f.Formula] = {}
        for argument in node.arguments:
            if not argument.name or argument.name.name in members:
                message = "Each member of a record needs a name of its own."
                raise self.fault(
                    "arguments", message, argument, "Write `record(hits=2, wounds=1)`."
                )
            refuse_reserved(argument.name.name, lambda: self.span(node))
            members[argument.name.name] = self.check(argument.value)
        return new_record(members)

    def plural(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        number, *nouns = self.unnamed(node, 2, 3)
        count = self.expect(number, t.NUMBER)
        words = [self.expect(noun, t.TEXT) for noun in nouns]
        if len(words) == 1:
            if not isinstance(words[0], f.Constant):
                message = "Give the plural too, as the word is not written out."
                raise self.fault("arguments", message, node, 'Write `plural(n, "die", "dice")`.')
            words.append(f.Constant(t.TEXT, f"{words[0].value}s"))
        return f.Apply(t.TEXT, "plural", (count, *words))

    def verb(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        written, *forms = self.unnamed(node, 2, 3)
        before, self.effects.rolls_dice = self.effects.rolls_dice, None
        name = subject = self.check(written)
        if self.effects.rolls_dice:
            help = "Work it out in a step, and use the step's name here."
            raise self.fault("effect", "The subject of a verb cannot roll dice.", written, help)
        self.effects.rolls_dice = before
        name_is: f.Formula = f.Constant(t.TEXT, "guessed")
        if isinstance(subject.type, t.UnitOf):
            name = f.Get(t.TEXT, subject, "name")
            told = self.members(subject.type, written).get("name_is")
            if told and isinstance(told.type, t.Text):
                name_is = f.Get(told.type, subject, told.name)
        words = [self.expect(form, t.TEXT) for form in forms]
        if len(words) == 1:
            if not (isinstance(words[0], f.Constant) and (many := plural_of(words[0].value))):
                message = "Give a singular verb, written out, or give its plural too."
                help = 'Write `verb(army, "loses")` or `verb(army, "flies", "fly")`.'
                raise self.fault("arguments", message, forms[0], help)
            words.append(f.Constant(t.TEXT, many))
        return f.Apply(t.TEXT, "verb", (self.fit(name, t.TEXT, written), name_is, *words))

    def odds(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        measure = node.name.name
        if not self.scope.is_printed:
            raise self.fault("effect", f"`{measure}` belongs on a sheet or a card.", node)
        # Its dice are reckoned with, not rolled.
        rolls_dice = self.effects.rolls_dice
        of = self.expect(self.unnamed(node, 1, 1)[0], t.TRUTH if measure == "chance" else t.NUMBER)
        self.effects.rolls_dice = rolls_dice
        return f.Odds(t.TEXT, measure, of)

    def roll(self, node: s.Call, hint: t.Type | None) -> f.Formula:
        """A table or a custom die is ordinary dice, looked up."""
        node, added = self.split_off(node, "modifier")
        *times, written = self.unnamed(node, 1, 2)
        count = self.expect(times[0], t.NUMBER) if times else None
        if not (isinstance(written, s.Name) and written.name in self.definitions.charts):
            help = suggest(self.scalar.text[written.start : written.end], self.definitions.charts)
            if isinstance(written, s.Operation) or (times and isinstance(written, s.Literal)):
                help = "To add to the roll, write `roll(table, modifier=2)`."
            raise self.fault("unknown-name", "This is not a table or a die.", written, help)
        chart = self.chart(written)
        if not chart.dice:
            message = f"`{chart.name}` is a {chart.kind}, which is never rolled."
            use = f"draw({chart.name})" if chart.kind == "deck" else f"{chart.name}[…]"
            raise self.fault("wrong-type", message, written, f"Write `{use}`.")
        modifier = self.expect(added, t.NUMBER) if added else None
        if added:
            refuse_gaps([(row.low, row.high) for row in chart.rows], self.span(added))
        self.rolls(node)
        row, rows = t.RowOf(chart.name), t.ListOf(t.RowOf(chart.name), is_pool=True)
        if count and not added and chart.dice == Notation(1, chart.dice.sides):
            face = f.Variable(t.NUMBER, unwritten("face", node))
            loop = f.Loop(face.name, dice.rolled(chart.dice, count, face.name))
            return f.Each(rows, loop, f.Lookup(row, chart.name, face))
        rolled = generated.rolled_row(chart, modifier, unwritten("die", node))
        if not count:
            return rolled
        turns = f.Apply(t.ListOf(t.NUMBER), "to", (_ONE, count))
        return f.Each(rows, f.Loop(unwritten("turn", node), turns), rolled)

    def draw(self, call: s.Call, hint: t.Type | None) -> f.Formula:
        """Cards that are drawn from a field which can change are taken out of it."""
        node, refill = self.split_off(call, "reshuffle")
        *times, written = self.unnamed(node, 1, 2)
        count = self.expect(times[0], t.NUMBER) if times else None
        before, self.effects.rolls_dice = self.effects.rolls_dice, None
        cards, type_ = self.items(written)
        if not isinstance(type_.item, t.RowOf) or self.effects.rolls_dice:
            help = "Name a deck, or a step or a field that holds some of its cards."
            raise self.fault("wrong-type", "These are not cards to draw from.", written, help)
        self.effects.rolls_dice = before or call
        pile, spent = self.state_field(cards, written), None
        if refill:
            spent = self.state_field(self.expect(refill, replace(type_, is_pool=True)), refill)
        if refill and not (pile and spent and pile != spent and pile.type == spent.type):
            message = "The pile and its discards must be two `state` fields of one type."
            help = "Write `draw(2, battle.pile, reshuffle=battle.discards)`."
            raise self.fault("effect", message, refill if pile else written, help)
        if not pile or (self.scope.is_printed and not refill):
            return decks.drawn(count, cards) if count else decks.one_drawn(cards)
        self.effects.changes_state += (call,)
        return decks.draw_from_state(self.definitions, count, pile, spent, self.span(call))

    def state_field(self, formula: f.Formula, node: s.Syntax) -> f.Get | None:
        if not isinstance(formula, f.Get):
            return None
        field = self.members(formula.owner.type, node)[formula.name]
        return formula if isinstance(field, Field) and field.changes else None

    def split_off(self, node: s.Call, name: str) -> tuple[s.Call, s.Syntax | None]:
        """A call without the one named value that it can take, and that value."""
        named = [it for it in node.arguments if it.name]
        for place, argument in enumerate(named):
            if place or not argument.name or argument.name.name != name:
                message = f"`{node.name.name}` takes only one named value."
                raise self.fault("arguments", message, argument, f"It is `{name}`.")
        rest = replace(node, arguments=tuple(it for it in node.arguments if not it.name))
        return rest, named[0].value if named else None


_SPECIAL: dict[str, Callable[[Checker, s.Call, t.Type | None], f.Formula]] = {
    "average": Checker.odds,
    "best": Checker.first,
    "chance": Checker.odds,
    "count": Checker.count,
    "distinct": Checker.distinct,
    "draw": Checker.draw,
    "drop_highest": Checker.drop,
    "drop_lowest": Checker.drop,
    "first": Checker.first,
    "highest": Checker.keep,
    "join": Checker.join,
    "length": Checker.length,
    "list": Checker.list_of,
    "lowest": Checker.keep,
    "max": Checker.extreme,
    "min": Checker.extreme,
    "plural": Checker.plural,
    "pool": Checker.pool,
    "record": Checker.record,
    "repeat": Checker.repeat,
    "roll": Checker.roll,
    "verb": Checker.verb,
    "without": Checker.without,
}


def _takes(fields: Iterable[str]) -> str:
    return f"Its inputs are {', '.join(f'`{name}`' for name in fields)}."

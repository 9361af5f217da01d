"""Checks the names and types of one formula, and builds its checked form."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from warcodex import limits
from warcodex.diagnostics import SourceError, Span, fault, suggest
from warcodex.language import decks, dice, generated
from warcodex.language import syntax as s
from warcodex.language.charts import MAYBE_A_HOLE, WORDED_COLUMNS
from warcodex.language.parser import parse_template
from warcodex.language.scope import Binding, Scope, refuse_unknown
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.dice import Notation
from warcodex.model.system import Chart, Field
from warcodex.model.values import Value
from warcodex.source.nodes import Scalar

_ARITHMETIC = ("+", "-", "*", "//", "%")


@dataclass
class Effects:
    """What a formula does besides having a value. Each place is the first that does it."""

    secrecy: t.Secrecy = t.Secrecy.PUBLIC
    reads_secret: s.Syntax | None = None
    rolls_dice: s.Syntax | None = None
    changes_state: tuple[s.Syntax, ...] = ()


class ExpressionChecker(ABC):
    """All of the language but calls, which `language.calls` adds.

    `hint` is the type that the place of an expression suggests. It lets a bare word be a choice.
    """

    def __init__(self, scope: Scope, scalar: Scalar, may_roll: bool = False) -> None:
        self.scope = scope
        self.may_roll = may_roll
        self.definitions = scope.definitions
        self.scalar = scalar
        self.effects = Effects()

    def check(self, node: s.Syntax, hint: t.Type | None = None) -> f.Formula:
        with self.definitions.nesting.deeper(1, lambda: self.span(node)):
            match node:
                case s.Literal():
                    return self.literal(node)
                case s.Quoted():
                    names = self.scope.names
                    inside = parse_template(self.scalar, node.start + 1, node.end - 1, names)
                    return self.quoted(inside, hint)
                case s.Name():
                    return self.name(node, hint)
                case s.Member():
                    return self.member(node)
                case s.Index():
                    return self.index(node)
                case s.Operation():
                    return self.operation(node)
                case s.Conditional():
                    return self.conditional(node, hint)
                case s.Dice():
                    return self.dice(node)
                case s.Comprehension():
                    return self.comprehension(node, node.loops, hint)
            assert isinstance(node, s.Call)
            return self.call(node, hint)

    @abstractmethod
    def call(self, node: s.Call, hint: t.Type | None) -> f.Formula: ...

    def expect(self, node: s.Syntax, wanted: t.Type) -> f.Formula:
        return self.fit(self.check(node, wanted), wanted, node)

    def fit(self, formula: f.Formula, wanted: t.Type, node: s.Syntax) -> f.Formula:
        if wanted == t.NUMBER:
            formula = _totalled(formula, node)
        if t.fits(formula.type, wanted):
            return formula
        message = f"This is {formula.type}, but {wanted} is needed here."
        raise self.fault("wrong-type", message, node, _conversion(formula.type, wanted))

    def items(self, node: s.Syntax, hint: t.Type | None = None) -> tuple[f.Formula, t.ListOf]:
        formula = self.check(node, hint and t.ListOf(hint))
        if not isinstance(formula.type, t.ListOf):
            help = "For a pool of one die, write `1d6`." if isinstance(node, s.Dice) else ""
            message = f"This is {formula.type}, but a list or a pool is needed here."
            raise self.fault("wrong-type", message, node, help)
        return formula, formula.type

    def literal(self, node: s.Literal) -> f.Formula:
        if node.value > limits.NUMBER:
            raise self.fault("limit", f"This number is past the limit of {limits.NUMBER:,}.", node)
        return f.Constant(t.TRUTH if isinstance(node.value, bool) else t.NUMBER, node.value)

    def quoted(self, node: s.Template, hint: t.Type | None) -> f.Formula:
        if not all(isinstance(part, str) for part in node.parts):
            return self.words(node)
        text = "".join(map(str, node.parts))
        if choice := self.choice(text, hint):
            return choice
        if isinstance(hint, t.RowOf):
            help = suggest(text, self.choices(hint))
            raise self.fault("unknown-name", f"`{hint.chart}` has no row `{text}`.", node, help)
        return f.Constant(t.Text((text,)), text)

    def words(self, node: s.Template) -> f.Words:
        parts = (part if isinstance(part, str) else self.hole(part) for part in node.parts)
        return f.Words(t.TEXT, tuple(parts))

    def hole(self, node: s.Syntax) -> f.Formula:
        hole = self.check(node)
        if not t.is_showable(hole.type):
            help = "Name one of its members, after a dot."
            raise self.fault("wrong-type", f"Text cannot show {hole.type}.", node, help)
        return hole

    def choices(self, type_: t.Type | None) -> dict[str, Value]:
        """The words that stand for values of a type."""
        match type_:
            case t.Text(choices=tuple(words)):
                return {word: word for word in words}
            case t.RowOf(chart):
                return {str(row.key): row for row in self.definitions.charts.get(chart).rows}
        return {}

    def choice(self, word: str, hint: t.Type | None) -> f.Constant | None:
        if word not in (choices := self.choices(hint)):
            return None
        return f.Constant(hint if isinstance(hint, t.RowOf) else t.Text((word,)), choices[word])

    def name(self, node: s.Name, hint: t.Type | None) -> f.Formula:
        name, choice = node.name, self.choice(node.name, hint)
        if name in self.scope.names:
            if not (binding := self.scope.names[name]):
                raise SourceError
            if not (choice and hint and t.common(binding.type, hint) is None):
                self.reads(binding.secrecy, node)
                return f.Variable(binding.type, name)
        if choice:
            return choice
        if name in self.scope.later and name not in self.definitions.charts:
            help = "Move it up: each line can use only the lines above it."
            raise self.fault("cycle", f"`{name}` is not worked out yet.", node, help)
        if name in self.definitions.charts:
            if (chart := self.chart(node)).kind == "deck":
                return decks.whole_deck(chart)
            return f.Rows(t.ListOf(t.RowOf(name)), name)
        if dice.looks_like_dice(name) and name not in self.definitions.options:
            return self.dice(s.Dice(node.start, node.end, None, None, name))
        if name in self.definitions.options:
            help = f"Write `options.{name}`."
        elif owners := self.owners_of(name, node):
            help = f"Say whose it is: {' or '.join(f'`{owner}.{name}`' for owner in owners)}."
        elif name in self.definitions.procedures:
            help = f"To run the procedure, write `{name}(…)`."
        else:
            help = suggest(name, [*self.scope.names, *self.choices(hint), *self.definitions.charts])
        raise self.fault("unknown-name", f"Nothing here is called `{name}`.", node, help)

    def owners_of(self, member: str, node: s.Syntax) -> list[str]:
        names = self.scope.names.items()
        return [name for name, it in names if it and member in self.members(it.type, node)]

    def chart(self, node: s.Name) -> Chart:
        return self.definitions.charts.get(node.name, lambda: self.span(node))

    def member(self, node: s.Member) -> f.Formula:
        name, where = node.name.name, lambda: self.span(node.name)
        if isinstance(node.owner, s.Name) and node.owner.name == "options":
            refuse_unknown(name, self.definitions.options, "There is no option", where)
            return f.Setting(self.definitions.options.get(name, lambda: self.span(node)).type, name)
        owner = self.check(node.owner)
        members = self.members(owner.type, node)
        refuse_unknown(name, members, f"This is {owner.type}, which has no", where)
        self.reads(members[name].secrecy, node)
        if isinstance(owner.type, t.RowOf):
            return self.cell(owner, name, node)
        return f.Get(members[name].type, owner, name)

    def cell(self, row: f.Formula, column: str, node: s.Syntax) -> f.Formula:
        """Where dice can be rolled, reading a row's label or text rolls those in its holes."""
        assert isinstance(row.type, t.RowOf)
        if (
            self.may_roll
            and column in WORDED_COLUMNS
            and self.may_have_holes(row.type.chart, column)
        ):
            self.definitions.wordings.get(row.type.chart, partial(self.span, node))
            if call := generated.rolled_cell(self.definitions, row, column):
                self.rolls(node)
                return call
        return f.Get(self.members(row.type, node)[column].type, row, column)

    def may_have_holes(self, chart: str, column: str) -> bool:
        cells = (row.cells[column] for row in self.definitions.charts.get(chart).rows)
        return any(isinstance(cell, str) and MAYBE_A_HOLE.search(cell) for cell in cells)

    def members(self, type_: t.Type, node: s.Syntax) -> Mapping[str, Field | t.Member]:
        match type_:
            case t.UnitOf(kind):
                return self.definitions.kinds.get(kind, lambda: self.span(node))
            case t.RowOf(chart):
                return {it.name: it for it in self.definitions.charts.get(chart).columns}
            case t.Record(members):
                return {it.name: it for it in members}
        return {}

    def index(self, node: s.Index) -> f.Formula:
        owner, type_ = self.items(node.owner)
        is_name = isinstance(node.owner, s.Name) and not isinstance(owner, f.Variable)
        if is_name and isinstance(type_.item, t.RowOf):
            chart = self.definitions.charts.get(type_.item.chart)
            key = self.expect(node.key, t.NUMBER if chart.by_number else chart.columns[0].type)
            return f.Lookup(type_.item, chart.name, key)
        self.refuse_pool(type_, node.owner)
        return f.Apply(type_.item, "item", (owner, self.expect(node.key, t.NUMBER)))

    def refuse_pool(self, type_: t.ListOf, node: s.Syntax) -> None:
        if type_.is_pool:
            help = "Use `highest(pool)`, or put it in order with `sorted(pool)`."
            raise self.fault("wrong-type", "A pool has no order, and so no first die.", node, help)

    def operation(self, node: s.Operation) -> f.Formula:
        operator, operands = node.operator, node.operands
        if operator in ("==", "!=", "in"):
            return self.equality(node)
        wanted = t.TRUTH if operator in ("and", "or", "not") else t.NUMBER
        checked = tuple(self.expect(operand, wanted) for operand in operands)
        match operator, checked:
            case (("and" | "or"), (left, right)):
                return f.Logic(t.TRUTH, operator, left, right)
            case "+", (only,):
                return only
            case "-", (f.Constant(value=number),):
                return f.Constant(t.NUMBER, -number)
            case "-", (_,):
                return f.Apply(t.NUMBER, "negate", checked)
            case "to", _:
                return f.Apply(t.ListOf(t.NUMBER), operator, checked)
        return f.Apply(t.NUMBER if operator in _ARITHMETIC else t.TRUTH, operator, checked)

    def equality(self, node: s.Operation) -> f.Formula:
        first, second = node.operands
        if isinstance(first, s.Name) and first.name not in self.scope.names:
            # A bare word on the left is one of the choices of what stands on the right.
            right = self.compared(node.operator, second, None)
            left = self.check(first, t.item_type(right.type))
        else:
            left = _totalled(self.check(first), first)
            right = self.compared(node.operator, second, left.type)
        other = t.item_type(right.type) if node.operator == "in" else right.type
        self.refuse_unequal(left.type, other, node)
        return f.Apply(t.TRUTH, node.operator, (left, right))

    def compared(self, operator: str, node: s.Syntax, hint: t.Type | None) -> f.Formula:
        if operator == "in":
            return self.items(node, hint)[0]
        return _totalled(self.check(node, hint), node)

    def refuse_unequal(self, ours: t.Type, theirs: t.Type, node: s.Syntax) -> None:
        shared = t.common(ours, theirs)
        if shared is None or isinstance(shared, t.ListOf | t.Record):
            raise self.fault("wrong-type", f"This compares {ours} with {theirs}.", node)
        match ours, theirs:
            case t.Text(tuple(words)), t.Text(tuple(others)) if not set(words) & set(others):
                message = f"These can never be equal: one is {ours}, the other {theirs}."
                raise self.fault("wrong-type", message, node, suggest(others[0], words))

    def conditional(self, node: s.Conditional, hint: t.Type | None) -> f.Formula:
        test = self.expect(node.test, t.TRUTH)
        then = self.check(node.then, hint)
        otherwise = self.check(node.otherwise, hint or then.type)
        if t.NUMBER in (hint, then.type, otherwise.type):
            then, otherwise = _totalled(then, node.then), _totalled(otherwise, node.otherwise)
        if not (type_ := t.common(then.type, otherwise.type)):
            message = f"This is {otherwise.type}, but the `then` branch is {then.type}."
            raise self.fault("wrong-type", message, node.otherwise, "Both must be of one type.")
        return f.If(type_, test, then, otherwise)

    def dice(self, node: s.Dice) -> f.Formula:
        count = self.expect(node.count, t.NUMBER) if node.count else None
        sides = self.expect(node.sides, t.NUMBER) if node.sides else None
        where = partial(self.span, node)
        if sides:
            most = sides.value if isinstance(sides, f.Constant) else limits.DIE_SIDES
            notation = dice.with_modifiers(Notation(1, most), node.notation, where)
        else:
            notation = dice.read_dice(node.notation, where)
        if isinstance(count, f.Constant):
            notation = notation._replace(number=count.value)
        dice.check_size(notation, where)
        if notation.keep and not count:
            help = "Say how many are rolled, as in `2d20kh1`."
            raise self.fault("bad-value", "There is only one die to keep.", node, help)
        self.rolls(node)
        return dice.rolled(notation, count, unwritten("die", node), sides)

    def loop(self, node: s.Loop) -> f.Loop:
        """Check a loop, and leave its variable in scope."""
        name = node.variable.name
        self.scope.refuse_taken(name, lambda: self.span(node.variable))
        source, type_ = self.items(node.source)
        self.scope = self.scope.bind(name, Binding(type_.item))
        return f.Loop(name, source, self.expect(node.where, t.TRUTH) if node.where else None)

    def comprehension(
        self, node: s.Comprehension, loops: tuple[s.Loop, ...], hint: t.Type | None
    ) -> f.Formula:
        outside = self.scope
        loop = self.loop(loops[0])
        source = loop.source.type
        assert isinstance(source, t.ListOf)
        if len(loops) > 1:
            if node.by:
                raise self.fault("syntax", "`by` cannot follow more than one `for`.", node.by)
            with self.definitions.nesting.deeper(1, lambda: self.span(node)):
                inner = self.comprehension(node, loops[1:], hint)
            assert isinstance(inner.type, t.ListOf)
            flat = t.ListOf(inner.type.item, source.is_pool or inner.type.is_pool)
            result: f.Formula = f.Apply(flat, "flatten", (f.Each(t.ListOf(flat), loop, inner),))
        else:
            body = self.check(node.body, hint and t.item_type(hint))
            by = self.expect(node.by, t.NUMBER) if node.by else None
            if by:
                self.refuse_pool(source, loops[0].source)
            result = f.Each(t.ListOf(body.type, source.is_pool), loop, body, by)
        self.scope = outside
        return result

    def reads(self, secrecy: t.Secrecy, node: s.Syntax) -> None:
        if secrecy > self.effects.secrecy:
            self.effects.secrecy, self.effects.reads_secret = secrecy, node

    def rolls(self, node: s.Syntax) -> None:
        self.effects.rolls_dice = self.effects.rolls_dice or node

    def span(self, node: s.Syntax) -> Span:
        return self.scalar.span_of(node.start, node.end)

    def fault(self, code: str, message: str, node: s.Syntax, help: str = "") -> SourceError:
        return fault(code, message, self.span(node), help)


def unwritten(word: str, node: s.Syntax) -> str:
    """A loop variable that hides no other: an author's names never start with an underscore."""
    return f"_{word}{node.start}"


def _totalled(formula: f.Formula, written: s.Syntax) -> f.Formula:
    """Dice written where a number belongs are added up, as in `2d6 + 1`."""
    return dice.added_up(formula) if isinstance(written, s.Dice) else formula


def _conversion(given: t.Type, wanted: t.Type) -> str:
    match given, wanted:
        case t.ListOf(item=t.Number()), t.Number():
            return "Make one number of it with `sum`, `highest` or `length`."
        case t.Text(), t.Number():
            return "If it comes from a chart, write only digits in that column."
        case t.Truth(), t.Number():
            return "`count(test)` is 1 if the test holds, and 0 if not."
        case t.Number(), t.Truth():
            return "Compare it with something, as in `x > 0`."
        case t.Text(choices=(word,)), t.Text(choices=tuple(words)):
            return suggest(word, words)
        case t.ListOf(is_pool=True), t.ListOf(is_pool=False):
            return "Put it in order with `sorted`."
        case ((t.Record() | t.RowOf() | t.UnitOf()), _):
            return "Name one of its members, after a dot."
    return ""

"""Checks a formula, a text or a loop where it stands in a file, with what that place allows."""

from dataclasses import dataclass

from warcodex.diagnostics import Faults, fault
from warcodex.language import syntax as s
from warcodex.language.calls import Checker
from warcodex.language.parser import parse_formula, parse_loop, parse_text
from warcodex.language.scope import Binding, Scope
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.source.nodes import Block, Items, Node, Scalar, as_block
from warcodex.source.scalars import number_in, one_value, read_number, truth_in


@dataclass(frozen=True)
class Checked:
    formula: f.Formula
    secrecy: t.Secrecy = t.Secrecy.PUBLIC
    rolls_dice: bool = False
    changes_state: bool = False


@dataclass(frozen=True)
class Turns:
    """A block's `for` and `when`, and the scope inside them."""

    loop: f.Loop | None
    when: f.Formula | None
    scope: Scope
    secrecy: t.Secrecy

    def listing(self, item: f.Formula) -> f.Formula:
        """A list with the item for each turn or, with no `for`, with it once or not at all."""
        type_ = t.ListOf(item.type)
        if loop := self.loop:
            tests = [it for it in (loop.where, self.when) if it]
            where = f.Logic(t.TRUTH, "and", *tests) if len(tests) > 1 else next(iter(tests), None)
            return f.Each(type_, f.Loop(loop.variable, loop.source, where), item)
        one, none = (f.Apply(type_, "list", items) for items in ((item,), ()))
        return f.If(type_, self.when, one, none) if self.when else one


def check_step(scope: Scope, node: Node, wanted: t.Type | None = None) -> Checked:
    """A formula that may roll dice, or be one call that changes state."""
    return _check(scope, node, wanted, may_roll=True, may_change=True)


def check_pure(scope: Scope, node: Node, wanted: t.Type | None = None) -> Checked:
    return _check(scope, node, wanted, may_roll=False, may_change=False)


def formula_at(scope: Scope, block: Block, key: str, wanted: t.Type) -> f.Formula | None:
    return check_pure(scope, block[key], wanted).formula if key in block else None


def check_words(scope: Scope, node: Node, audience: t.Secrecy = t.Secrecy.SEALED) -> f.Words:
    checker = Checker(scope, one_value(node, "text"))
    words = checker.words(parse_text(checker.scalar, scope.names))
    refuse_effects(checker)
    _refuse_leak(checker, audience)
    return words


def label_at(scope: Scope, block: Block, key: str) -> f.Words | None:
    """Anyone may see a label, so it can read no secret."""
    return check_words(scope, block[key], t.Secrecy.PUBLIC) if key in block else None


def check_text(scope: Scope, node: Node) -> Checked:
    """As `check_words`, for a text whose audience follows from what it reads."""
    checker = Checker(scope, one_value(node, "text"))
    words = checker.words(parse_text(checker.scalar, scope.names))
    refuse_effects(checker)
    return Checked(words, checker.effects.secrecy)


def check_sentences(
    scope: Scope, sentences: list[Node], audience: t.Secrecy, faults: Faults
) -> f.Words | None:
    """One text, made of the sentences whose `when` holds."""
    parts: list[str | f.Formula] = []
    for node in sentences:
        with faults.noting():
            sentence = as_block(node, "text")
            words = check_words(scope, sentence["text"], audience)
            spaced = (" ", *words.parts) if parts else words.parts
            if "when" in sentence:
                checker = Checker(scope, one_value(sentence["when"], "a formula"))
                test = checker.expect(parse_formula(checker.scalar, scope.names), t.TRUTH)
                refuse_effects(checker)
                _refuse_leak(checker, audience)
                parts.append(f.If(t.TEXT, test, f.Words(t.TEXT, spaced), f.Constant(t.TEXT, "")))
            else:
                parts += spaced
    return f.Words(t.TEXT, tuple(parts)) if parts else None


def check_turns(scope: Scope, block: Block, key: str = "for") -> Turns:
    loop, secrecy = None, t.Secrecy.PUBLIC
    if key in block:
        checker = Checker(scope, one_value(block[key], "a loop such as `item in items`"))
        loop = checker.loop(parse_loop(checker.scalar, scope.names))
        refuse_effects(checker)
        secrecy = checker.effects.secrecy
        scope = scope.bind(loop.variable, Binding(t.item_type(loop.source.type), secrecy))
    if "when" not in block:
        return Turns(loop, None, scope, secrecy)
    when = check_pure(scope, block["when"], t.TRUTH)
    return Turns(loop, when.formula, scope, max(secrecy, when.secrecy))


def _check(
    scope: Scope, node: Node, wanted: t.Type | None, may_roll: bool, may_change: bool
) -> Checked:
    if isinstance(node, Items):
        return _check_list(scope, node, wanted, may_roll)
    checker = Checker(scope, one_value(node, "a formula"), may_roll)
    if constant := _constant(checker, wanted):
        return Checked(constant)
    written = parse_formula(checker.scalar, scope.names)
    formula = checker.expect(written, wanted) if wanted else checker.check(written)
    refuse_effects(checker, may_roll, written if may_change else None)
    effects = checker.effects
    return Checked(formula, effects.secrecy, bool(effects.rolls_dice), bool(effects.changes_state))


def _constant(checker: Checker, wanted: t.Type | None) -> f.Constant | None:
    """A value alone is read as in any other field, so `1,000`, `off` and `three-quarters` work."""
    text = checker.scalar.text.strip()
    if text in checker.scope.names:
        return None
    if wanted in (None, t.NUMBER) and number_in(text) is not None:
        return f.Constant(t.NUMBER, read_number(checker.scalar))
    if wanted == t.TRUTH and truth_in(text) is not None:
        return f.Constant(t.TRUTH, truth_in(text))
    if wanted == t.TEXT and not text:
        return f.Constant(t.TEXT, "")
    return checker.choice(text, wanted)


def _check_list(scope: Scope, node: Items, wanted: t.Type | None, may_roll: bool) -> Checked:
    if wanted and not isinstance(wanted, t.ListOf):
        raise fault("wrong-type", f"This is a list, but {wanted} is needed here.", node.span)
    each = wanted and t.item_type(wanted)
    items = [_check(scope, item, each, may_roll, may_change=False) for item in node.items]
    checker = Checker(scope, Scalar("", node.span))
    shared = checker.shared_type((item.formula.type for item in items), s.Syntax(0, 0))
    formula = f.Apply(t.ListOf(shared), "list", tuple(item.formula for item in items))
    secrecy = max((item.secrecy for item in items), default=t.Secrecy.PUBLIC)
    return Checked(formula, secrecy, any(item.rolls_dice for item in items))


def refuse_effects(checker: Checker, may_roll: bool = False, step: s.Syntax | None = None) -> None:
    """Only the call that is the whole `step` may change state."""
    effects = checker.effects
    for call in effects.changes_state:
        if call is not step:
            raise checker.fault(
                "effect",
                "This changes state, so it cannot be part of a formula.",
                call,
                "Make the call a whole step, or run it from `then`.",
            )
    if effects.rolls_dice and not may_roll:
        help = "Roll them in a step, where the table can see them, and use the step's name here."
        raise checker.fault("effect", "Dice cannot be rolled here.", effects.rolls_dice, help)


def _refuse_leak(checker: Checker, audience: t.Secrecy) -> None:
    if checker.effects.secrecy > audience:
        assert checker.effects.reads_secret
        raise checker.fault(
            "leak",
            "This would show a hidden value.",
            checker.effects.reads_secret,
            "Move it to `whispers`, or work it out in a step that has `show: public`.",
        )

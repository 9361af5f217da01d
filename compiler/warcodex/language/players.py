"""Checks which of a battle's actions players may take, and for which units."""

from warcodex.diagnostics import fault
from warcodex.language.formulas import check_pure
from warcodex.language.scope import Binding, Scope
from warcodex.model import types as t
from warcodex.model.formula import Formula
from warcodex.model.system import Procedure
from warcodex.source.nodes import Node, as_items


def check_takers(scope: Scope, action: Procedure, node: Node) -> tuple[Formula, ...]:
    """Each formula gives units whose player may take the action. `scope` holds the battle."""
    if secret := next((it for it in action.inputs if it.secrecy == t.Secrecy.GM), None):
        message = f"A player would see the input `{secret.name}`, which is for the GM alone."
        raise fault("leak", message, node.span, "Give that input `show: public`.")
    for chosen in action.inputs[1:2]:
        if isinstance(chosen.type, t.UnitOf):
            scope = scope.bind(chosen.name, Binding(chosen.type))
    return tuple(_units(scope, item) for item in as_items(node))


def _units(scope: Scope, node: Node) -> Formula:
    formula = check_pure(scope, node).formula
    if not isinstance(t.item_type(formula.type), t.UnitOf):
        raise fault("wrong-type", f"A player acts for units, not for {formula.type}.", node.span)
    return formula

"""Checks a battle's `display`, and makes it one formula that gives a record for each widget.

`RawWidget` in web/engine/types.d.ts describes the records. Since it is a formula like any other,
the resolver and the scripts need nothing new to work it out.
"""

from collections.abc import Mapping, Sequence

from warcodex.diagnostics import Faults, fault
from warcodex.language.formulas import Checked, check_pure, check_text, check_turns
from warcodex.language.scope import Scope, refuse_unknown
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.source.nodes import Block, Node
from warcodex.source.scalars import read_words, words_at

# The keys that each widget needs, and those that it may have, besides `for`, `when` and `show`.
_WIDGETS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "group": (("with",), ()),
    "card": ((), ("with", "tap")),
    "bar": (("value", "of"), ()),
    "pips": (("value",), ("of",)),
    "track": (("value",), ("of", "stages")),
    "dice": (("faces",), ()),
    "note": ((), ()),
    "button": ((), ("tap",)),
    "line": (("from", "to"), ()),
}
_RECORD = t.Record(())
_RECORDS = t.ListOf(_RECORD)


def check_display(
    scope: Scope,
    specs: Sequence[Block],
    actions: Sequence[str],
    faults: Faults,
    subjects: Sequence[f.Formula] = (),
) -> f.Formula:
    """`subjects` are the units and items of the widgets around these, the nearest first."""
    lists = []
    for spec in specs:
        with faults.noting():
            lists.append(_widgets(scope, spec, actions, faults, subjects))
    return f.Apply(_RECORDS, "flatten", (f.Apply(t.ListOf(_RECORDS), "list", tuple(lists)),))


def _widgets(
    scope: Scope, spec: Block, actions: Sequence[str], faults: Faults, subjects: Sequence[f.Formula]
) -> f.Formula:
    """A list with one record for each turn of the `for`, or with one or none."""
    kind, turns = _kind_of(spec), check_turns(scope, spec)
    scope = turns.scope
    parts = {"unit": _unit(scope, spec[kind])} if kind == "card" else {}
    parts["label"] = _label(scope, spec, kind, parts)
    parts |= {key: check(scope, spec[key]) for key, check in _PARTS.items() if key in spec}
    members = {key: it.formula for key, it in parts.items()}
    members |= {"kind": _text(kind), "show": _text(_show(spec, kind, parts, turns.secrecy))}
    if turns.loop:
        subjects = [f.Variable(t.item_type(turns.loop.source.type), turns.loop.variable), *subjects]
    if kind == "card":
        subjects = [members["unit"], *subjects]
    if "with" in spec:
        members["parts"] = check_display(scope, spec.blocks("with"), actions, faults, subjects)
    if "tap" in spec:
        members |= _tap(scope, spec["tap"], actions, subjects)
    if kind == "pips":
        members |= _edited(scope, members["value"])
    return turns.listing(f.NewRecord(_RECORD, tuple(members.items())))


def _kind_of(spec: Block) -> str:
    kinds = [key for key in spec.values if key in _WIDGETS]
    if len(kinds) != 1:
        raise fault("bad-value", f"A widget has just one of {', '.join(_WIDGETS)}.", spec.span)
    needed, allowed = _WIDGETS[kind := kinds[0]]
    for key, written in spec.keys.items():
        known = (kind, "for", "when", "show", *needed, *allowed)
        refuse_unknown(key, known, f"A `{kind}` has no key", written.span)
    for key in needed:
        if key not in spec:
            raise fault("bad-value", f"This `{kind}` needs `{key}`.", spec.keys[kind].span)
    if kind == "track" and ("of" in spec) == ("stages" in spec):
        raise fault("bad-value", "A `track` has either `of` or `stages`.", spec.keys[kind].span)
    return kind


def _label(scope: Scope, spec: Block, kind: str, parts: Mapping[str, Checked]) -> Checked:
    if kind == "card":
        return Checked(f.Words(t.TEXT, (parts["unit"].formula,)))
    return check_text(scope, spec[kind])


def _show(spec: Block, kind: str, parts: Mapping[str, Checked], turns: t.Secrecy) -> str:
    """What reads a secret is for the GM. Only the figures of a bar can be shown `roughly`."""
    for key, part in parts.items():
        if max(part.secrecy, turns) == t.Secrecy.SEALED:
            span = spec.values.get(key, spec[kind]).span
            raise fault("leak", "This would show a sealed value, which nobody may see.", span)
    show = words_at(spec, "show")
    if show == "roughly" and kind != "bar":
        raise fault("bad-value", "Only a `bar` can be shown roughly.", spec["show"].span)
    told = [parts["label"]] if show == "roughly" else parts.values()
    return "gm" if turns or any(it.secrecy for it in told) else show or "public"


def _tap(
    scope: Scope, node: Node, actions: Sequence[str], subjects: Sequence[f.Formula]
) -> dict[str, f.Formula]:
    """The action, and the first of its inputs that takes the card's unit or the loop's item.

    If none does, it is the battle that is picked, which every action has already.
    """
    name = read_words(node)
    refuse_unknown(name, actions, "This battle has no action", node.span)
    battle, *inputs = scope.definitions.procedures.get(name).inputs
    takers = ((it, subject) for subject in subjects for it in inputs if it.type == subject.type)
    field, picks = next(
        (pair for pair in takers if isinstance(pair[0].type, t.UnitOf)),
        (battle, f.Variable(battle.type, "battle")),
    )
    return {"action": _text(name), "input": _text(field.name), "picks": picks}


def _edited(scope: Scope, value: f.Formula) -> dict[str, f.Formula]:
    """Pips that show one field of state set it when they are tapped."""
    match value:
        case f.Get(owner=f.Node(type=t.UnitOf(kind))):
            if scope.definitions.kinds.get(kind)[value.name].changes:
                return {"owner": value.owner, "field": _text(value.name)}
    return {}


def _text(text: str) -> f.Formula:
    return f.Constant(t.TEXT, text)


def _number(scope: Scope, node: Node) -> Checked:
    return check_pure(scope, node, t.NUMBER)


def _unit(scope: Scope, node: Node) -> Checked:
    checked = check_pure(scope, node)
    if not isinstance(found := checked.formula.type, t.UnitOf):
        raise fault("wrong-type", f"This is {found}, but a unit is needed here.", node.span)
    return checked


def _items(scope: Scope, node: Node) -> Checked:
    checked = check_pure(scope, node)
    if not isinstance(found := checked.formula.type, t.ListOf) or not t.is_showable(found):
        raise fault("wrong-type", f"This is {found}, but a list to show is needed here.", node.span)
    return checked


_PARTS = {
    "value": _number,
    "of": _number,
    "stages": _items,
    "faces": _items,
    "from": _unit,
    "to": _unit,
}

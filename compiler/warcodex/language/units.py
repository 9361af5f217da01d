"""Checks unit types, and battles, which are units with phases and an end."""

from warcodex.diagnostics import Faults, fault
from warcodex.language.display import check_display
from warcodex.language.fields import check_derived, check_fields, check_given, check_state
from warcodex.language.formulas import check_pure, check_sentences, check_words
from warcodex.language.handouts import check_cards, check_handout, plain_sheet
from warcodex.language.players import check_takers
from warcodex.language.scope import Binding, Definitions, Scope, refuse_unknown
from warcodex.language.tokens import check_token
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.system import Battle, Field, Procedure, UnitKind
from warcodex.source.documents import FILE_KEYS
from warcodex.source.nodes import Block, Node, Scalar, as_block
from warcodex.source.scalars import read_words, title_from, truth_at, words_at


def check_unit_fields(definitions: Definitions, key: Scalar, node: Node) -> dict[str, Field]:
    spec, faults = as_block(node), Faults()
    title = f.Constant(t.TEXT, _title(key, spec))
    fields = [Field("name", "Name", "What it is called at the table.", t.TEXT, key.span, title)]
    if "phases" in spec:
        phases = t.Text(tuple(spec.block("phases").values))
        first = f.Constant(phases, next(iter(spec.block("phases").values)))
        fields.append(
            Field("phase", "Phase", "", phases, key.span, first, role="state", changes=True)
        )

    scope = Scope(definitions, {field.name: Binding(field.type) for field in fields})
    scope = scope.expecting(spec.block("derived")).expecting(spec.block("state"))
    for section, check in (
        ("given", check_given),
        ("derived", check_derived),
        ("state", check_state),
    ):
        checked, scope = check_fields(scope, spec.block(section), check, faults)
        fields += checked
    for field in fields:
        if field.name in FILE_KEYS:
            message = f"`{field.name}` has a meaning of its own in a unit's file."
            faults.add(fault("bad-name", message, field.span, "Pick another name."))
    faults.stop_if_any()
    return {field.name: field for field in fields}


def check_kind(definitions: Definitions, key: Scalar, spec: Block) -> UnitKind:
    name, faults = key.text, Faults()
    fields = definitions.kinds.get(name)
    scope = Scope(definitions, {name: Binding(t.UnitOf(name))})
    sheet = plain_sheet(key, _title(key, spec), fields.values())
    cards = check_cards(scope, spec.block("cards"), faults)
    if "sheet" in spec:
        with faults.noting():
            sheet = check_handout(scope, "sheet", spec.block("sheet"))
    token = None
    if "token" in spec:
        with faults.noting():
            token = check_token(scope, fields, spec.block("token"))
    faults.stop_if_any()
    is_helper = "phases" in spec or truth_at(spec, "helper")
    about = words_at(spec, "about")
    return UnitKind(name, _title(key, spec), about, fields, sheet, cards, is_helper, token)


def check_battle(definitions: Definitions, key: Scalar, spec: Block) -> Battle:
    name, faults = key.text, Faults()
    scope = Scope(definitions, {"battle": Binding(t.UnitOf(name))})
    phases: dict[str, list[str]] = {phase: [] for phase in spec.block("phases").values}
    for phase, actions in phases.items():
        for node in spec.block("phases").items(phase):
            with faults.noting():
                actions.append(_action(definitions, name, node).name)
    roles: dict[str, str] = {}
    for role in ("setup", "policy", "each_round"):
        if role in spec:
            with faults.noting():
                roles[role] = _unattended(definitions, name, role, spec[role]).name
    instead = {}
    for alone, node in spec.block("instead").pairs():
        with faults.noting():
            refuse_unknown(alone.text, definitions.procedures, "There is no procedure", alone.span)
            instead[alone.text] = _action(definitions, name, node).name
    players = {}
    for action, node in spec.block("players").pairs():
        with faults.noting():
            players[action.text] = check_takers(scope, _action(definitions, name, action), node)
    reminders = check_sentences(scope, spec.items("reminders"), t.Secrecy.GM, faults)
    every_action = [action for actions in phases.values() for action in actions]
    display = check_display(scope, spec.blocks("display"), every_action, faults)
    outputs = []
    labels: dict[str, f.Formula] = {}
    for output, node in spec.block("outputs").pairs():
        with faults.noting():
            written = as_block(node, "is")
            outputs.append((output.text, check_pure(scope, written["is"]).formula))
            labels[output.text] = (
                check_words(scope, written["label"], t.Secrecy.PUBLIC)
                if "label" in written
                else f.Constant(t.TEXT, title_from(output.text))
            )
    with faults.noting():
        ends = check_pure(scope, spec["ends"], t.TRUTH).formula
    faults.stop_if_any()
    return Battle(
        name=name,
        setup=roles.get("setup"),
        policy=roles.get("policy"),
        phases={phase: tuple(actions) for phase, actions in phases.items()},
        each_round=roles.get("each_round"),
        instead=instead,
        players=players,
        reminders=reminders,
        display=display if "display" in spec else None,
        ends=ends,
        outputs=tuple(outputs),
        output_labels=labels,
    )


def _unattended(definitions: Definitions, battle: str, role: str, node: Node) -> Procedure:
    """A procedure that runs with nobody at hand to answer questions."""
    action = _action(definitions, battle, node)
    if role != "policy" and not all(field.default for field in action.inputs[1:]):
        raise fault("arguments", f"Every input of a `{role}` needs a default.", node.span)
    if role == "setup" and action.rolls_dice:
        help = "Make it the action of a first phase."
        raise fault("effect", "A `setup` rolls no dice.", node.span, help)
    return action


def _action(definitions: Definitions, battle: str, node: Node) -> Procedure:
    name = read_words(node)
    refuse_unknown(name, definitions.procedures, "There is no procedure", node.span)
    action = definitions.procedures.get(name)
    if [(field.name, field.type) for field in action.inputs[:1]] != [("battle", t.UnitOf(battle))]:
        help = f"Its first input must be `battle: {battle}`."
        raise fault("arguments", f"`{name}` is not an action of this battle.", node.span, help)
    return action


def _title(key: Scalar, spec: Block) -> str:
    return words_at(spec, "name", title_from(key.text))

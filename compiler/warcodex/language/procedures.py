"""Checks procedures: their inputs, steps, messages and changes of state."""

from dataclasses import replace

from warcodex.diagnostics import Faults, fault, quoted
from warcodex.language.fields import check_fields, check_given, is_finite, secrecy_at
from warcodex.language.formulas import (
    Checked,
    check_pure,
    check_sentences,
    check_step,
    check_turns,
    check_words,
    label_at,
)
from warcodex.language.previews import with_previews
from warcodex.language.scope import Binding, Definitions, Scope, refuse_unknown
from warcodex.model import formula as f
from warcodex.model import types as t
from warcodex.model.system import (
    Change,
    Field,
    FollowUp,
    Offer,
    Procedure,
    Requirement,
    Step,
)
from warcodex.source.nodes import Block, Node, Scalar, as_block
from warcodex.source.scalars import read_words, title_from, truth_at, words_at


def check_procedure(definitions: Definitions, key: Scalar, node: Node) -> Procedure:
    return _ProcedureChecker(definitions, key, as_block(node)).check()


class _ProcedureChecker:
    def __init__(self, definitions: Definitions, key: Scalar, spec: Block) -> None:
        self.key = key
        self.spec = spec
        self.scope = Scope(definitions)
        self.faults = Faults()
        # Every formula that may roll dice or change state.
        self.acts: list[Checked] = []

    def check(self) -> Procedure:
        spec, name = self.spec, self.key.text
        is_helper = "gives" in spec or truth_at(spec, "helper")
        inputs = self.inputs(is_helper)
        in_play = self.title_in_play()
        of_inputs = self.scope
        self.scope = self.scope.expecting(spec.block("steps"))
        requires = self.requires()
        steps = self.steps()
        gives = self.gives()
        says = check_sentences(self.scope, spec.items("says"), t.Secrecy.PUBLIC, self.faults)
        whispers = check_sentences(self.scope, spec.items("whispers"), t.Secrecy.GM, self.faults)
        offers = self.offers()
        changes = self.changes()
        follow_ups = self.follow_ups()
        self.faults.stop_if_any()
        procedure = Procedure(
            name=name,
            title=words_at(spec, "name", title_from(name)),
            about=words_at(spec, "about"),
            span=self.key.span,
            inputs=tuple(inputs),
            requires=tuple(requires),
            steps=tuple(steps.values()),
            gives=gives,
            says=says,
            whispers=whispers,
            offers=tuple(offers),
            changes=tuple(changes),
            follow_ups=tuple(follow_ups),
            outputs=self.outputs(steps),
            is_helper=is_helper,
            rolls_dice=any(act.rolls_dice for act in self.acts),
            changes_state=bool(changes) or any(act.changes_state for act in self.acts),
            in_play=in_play,
        )
        return with_previews(procedure, spec, of_inputs, self.scope)

    def title_in_play(self) -> f.Words | None:
        """A button is labelled before anything but the battle is known."""
        names = {name: it for name, it in self.scope.names.items() if name == "battle"}
        with self.faults.noting():
            if "in_play" in self.spec and not names:
                message = "Only a battle's action has words for its name `in_play`."
                raise fault("unknown-key", message, self.spec.keys["in_play"].span)
            return label_at(replace(self.scope, names=names), self.spec, "in_play")
        return None

    def inputs(self, is_helper: bool) -> list[Field]:
        written = self.spec.block("inputs")
        inputs, self.scope = check_fields(self.scope, written, check_given, self.faults)
        for field in [] if is_helper else inputs:
            if not is_finite(field):
                help = "Dialogs and tests are made from the range. A `helper: true` needs none."
                message = f"`{field.name}` needs a `min` and a `max`."
                self.faults.add(fault("missing", message, field.span, help))
            elif not t.is_showable(field.type):
                message = f"No form can ask for {field.type}."
                self.faults.add(fault("wrong-type", message, field.span, "Add `helper: true`."))
        return inputs

    def requires(self) -> list[Requirement]:
        requirements = []
        for block in self.spec.blocks("requires"):
            with self.faults.noting():
                that = check_pure(self.scope, block["that"], t.TRUTH).formula
                requirements.append(Requirement(that, check_words(self.scope, block["else"])))
        return requirements

    def steps(self) -> dict[str, Step]:
        steps, inputs = {}, Scope(self.scope.definitions, self.scope.names)
        for key, node in self.spec.block("steps").pairs():
            binding = None
            with self.faults.noting():
                step = steps[key.text] = self.step(key, as_block(node, "is"), inputs)
                binding = Binding(step.formula.type, step.secrecy)
            self.scope = self.scope.bind(key.text, binding)
        return steps

    def step(self, key: Scalar, spec: Block, inputs: Scope) -> Step:
        self.scope.refuse_taken(key.text, key.span)
        self.acts.append(checked := check_step(self.scope, spec["is"]))
        label = words_at(spec, "label", title_from(key.text))
        secrecy = secrecy_at(spec, checked.secrecy)
        in_play = label_at(inputs, spec, "in_play")
        return Step(key.text, label, checked.formula, secrecy, truth_at(spec, "quiet"), in_play)

    def gives(self) -> f.Formula | None:
        if "gives" not in self.spec:
            return None
        with self.faults.noting():
            if "outputs" in self.spec:
                message = "A procedure has `gives` or `outputs`, not both."
                raise fault("unknown-key", message, self.spec.keys["outputs"].span)
            self.acts.append(checked := check_step(self.scope, self.spec["gives"]))
            self.scope.definitions.gives_secrecy[self.key.text] = checked.secrecy
            return checked.formula
        return None

    def outputs(self, steps: dict[str, Step]) -> tuple[Step, ...]:
        if "outputs" not in self.spec:
            # The last step is where a procedure arrives, so it is the main result.
            *earlier, last = steps.values() or [None]
            return tuple(step for step in (last, *earlier) if step)
        names = {read_words(node): node.span for node in self.spec.items("outputs")}
        for name, span in names.items():
            refuse_unknown(name, steps, "No step is called", span)
        return tuple(steps[name] for name in names)

    def offers(self) -> list[Offer]:
        offers = []
        for block in self.spec.blocks("offers"):
            with self.faults.noting():
                turns = check_turns(self.scope, block)
                unit = check_pure(turns.scope, block["unit"]).formula
                kinds = self.scope.definitions.kinds.written
                if not (isinstance(unit.type, t.UnitOf) and "token" in kinds.block(unit.type.kind)):
                    message = "Damage is offered to a unit whose type has a `token` with a bar."
                    raise fault("wrong-type", message, block["unit"].span)
                damage = check_pure(turns.scope, block["damage"], t.NUMBER).formula
                type_ = check_pure(turns.scope, block.scalar("type"), t.TEXT).formula
                offers.append(Offer(turns.loop, turns.when, unit, damage, type_))
        return offers

    def changes(self) -> list[Change]:
        changes = []
        for block in self.spec.blocks("set"):
            with self.faults.noting():
                turns, fields = check_turns(self.scope, block), []
                for key, node in block.without("for", "when").pairs():
                    with self.faults.noting():
                        target = self.target(turns.scope, key)
                        fields.append((target, check_pure(turns.scope, node, target.type).formula))
                changes.append(Change(turns.loop, turns.when, tuple(fields)))
        return changes

    def target(self, scope: Scope, key: Scalar) -> f.Get:
        target = check_pure(scope, key).formula
        if not (isinstance(target, f.Get) and isinstance(target.owner.type, t.UnitOf)):
            help = "Name a unit or a battle, a dot, and one of its `state` fields."
            raise fault("effect", f"{quoted(key.text)} cannot be set.", key.span, help)
        field = scope.definitions.kinds.get(target.owner.type.kind)[target.name]
        if not field.changes and field.name != "name":
            help = (
                "Only `state` can change, a `name`, and a `given` field that has `changes: true`."
            )
            raise fault("effect", f"`{target.name}` never changes.", key.span, help)
        return target

    def follow_ups(self) -> list[FollowUp]:
        follow_ups = []
        for node in self.spec.items("then"):
            with self.faults.noting():
                block = as_block(node, "run")
                turns = check_turns(self.scope, block)
                self.acts.append(checked := check_step(turns.scope, block["run"]))
                if not isinstance(checked.formula, f.Call):
                    raise fault("effect", "This should call a procedure.", block["run"].span)
                secrecy = secrecy_at(block, max(turns.secrecy, checked.secrecy))
                follow_ups.append(FollowUp(turns.loop, turns.when, checked.formula, secrecy))
        return follow_ups

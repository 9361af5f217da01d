"""Procedures as JavaScript functions, which take a `Run` and their inputs by name."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from warcodex.model import formula as f
from warcodex.model.system import Change, FollowUp, Offer, Procedure, Step, System
from warcodex.model.types import Secrecy, is_showable
from warcodex.targets.javascript import syntax as js
from warcodex.targets.javascript.formulas import FormulaEmitter, Precedence


class Emitter(FormulaEmitter):
    """Emit expressions first; `declarations` then gives all that they refer to."""

    def declarations(self, builtins: str, system: str | None = None) -> str:
        """Declares `rules`, and takes what they use from these two expressions.

        With no `system`, its charts, options and kinds are in scope already.
        """
        methods = []
        # Emitting a procedure adds those that it calls to the list.
        for name in self.called:
            method, needs = _emitted(self.system, name)
            methods.append(method)
            self.parts |= needs.parts
            self.builtins |= needs.builtins
            for called in needs.called:
                self.need(called)
        lines = [
            f"const {js.listed('{ ', sorted(names), ' }')} = {source};"
            for names, source in ((self.parts, system), (self.builtins, builtins))
            if names and source
        ]
        if methods:
            lines.append("\nconst rules = {\n" + "\n\n".join(methods) + "\n};")
        return "\n".join(lines)

    def methods(self, *procedures: Procedure) -> str:
        """An object of helpers that no rule calls, and so are not among `rules`."""
        return js.block(map(self._method, procedures))

    def _method(self, procedure: Procedure) -> str:
        inputs = [
            binding(field.name) + (f" = {self.expression(field.default)}" if field.default else "")
            for field in procedure.inputs
        ]
        parameters = f"run, {js.listed('{ ', inputs, ' }')}" if inputs else "run"
        head = f"{'async ' if procedure.rolls_dice else ''}{procedure.name}({parameters})"
        method = f"{head} {js.block(self._statements(procedure))},"
        return f"{js.comment(procedure.about)}\n{method}" if procedure.about else method

    def _statements(self, procedure: Procedure) -> Iterator[str]:
        for requirement in procedure.requires:
            refusal = js.call("run.refuse", self.expression(requirement.otherwise))
            test = self.expression(requirement.that, Precedence.ATOM)
            yield f"if (!{test}) {js.block([f'{refusal};'])}"
        for step in procedure.steps:
            yield self._step(step, not procedure.gives and step in procedure.outputs[:1])

        messages = {"says": procedure.says, "whispers": procedure.whispers}
        rest = [
            f"{js.call(f'run.{verb}', *self._sentences(words))};"
            for verb, words in messages.items()
            if words
        ]
        rest += [line for offer in procedure.offers for line in self._offer(offer)]
        rest += [line for change in procedure.changes for line in self._change(change)]
        rest += ["run.commit();"] if procedure.changes else []
        rest += map(self._follow_up, procedure.follow_ups)

        if not procedure.gives:
            result = js.record({step.name: js.variable(step.name) for step in procedure.outputs})
        elif rest:
            # It is worked out before the state changes.
            yield f"const theResult = {self.expression(procedure.gives)};"
            result = "theResult"
        else:
            result = self.expression(procedure.gives)
        yield from rest
        yield f"return {result};"

    def _step(self, step: Step, is_main: bool) -> str:
        how = shown_to(step.secrecy)
        if step.quiet or not is_showable(step.formula.type):
            how["quiet"] = "true"
        elif is_main:
            how["main"] = "true"
        arguments = [js.literal(step.label), self.function("", step.formula)]
        value = js.call("run.step", *arguments, *([js.record(how)] if how else []))
        wait = "await " if self.system.rolls_dice(step.formula) else ""
        return f"const {js.variable(step.name)} = {wait}{value};"

    def _sentences(self, words: f.Words) -> Iterator[str]:
        """A sentence with a `when` gets an argument, and so a line, of its own."""
        for is_conditional, parts in groupby(words.parts, _is_sentence):
            if is_conditional:
                yield from (self.expression(part) for part in parts if isinstance(part, f.If))
            else:
                yield self.expression(f.Words(words.type, tuple(parts)))

    def _offer(self, offer: Offer) -> list[str]:
        parts = map(self.expression, (offer.unit, offer.damage, offer.type))
        return self._turns(offer.loop, offer.when, [f"{js.call('run.offer', *parts)};"])

    def _change(self, change: Change) -> list[str]:
        writes = [
            js.call("run.set", self.expression(to.owner), js.literal(to.name), self.expression(it))
            for to, it in change.fields
        ]
        return self._turns(change.loop, change.when, [f"{write};" for write in writes])

    def _follow_up(self, follow_up: FollowUp) -> str:
        body = self._turns(follow_up.loop, follow_up.when, [f"{self.expression(follow_up.call)};"])
        rolls = self.system.rolls_dice((follow_up.loop, follow_up.when, follow_up.call))
        arguments = [f"{'async ' if rolls else ''}() => {js.block(body)}"]
        if how := shown_to(follow_up.secrecy):
            arguments.append(js.record(how))
        return f"{'await ' if rolls else ''}{js.call('run.followUp', *arguments)};"

    def _turns(self, loop: f.Loop | None, when: f.Formula | None, body: list[str]) -> list[str]:
        if tests := [test for test in (loop.where if loop else None, when) if test]:
            precedence = Precedence.AND if len(tests) > 1 else Precedence.CHOICE
            both = " && ".join(self.expression(test, precedence) for test in tests)
            body = [f"if ({both}) {js.block(body)}"]
        if loop:
            items = js.call("run.turns", self.expression(loop.source))
            body = [f"for (const {js.variable(loop.variable)} of {items}) {js.block(body)}"]
        return body


@lru_cache(maxsize=2_000)
def _emitted(system: System, procedure: str) -> tuple[str, Emitter]:
    """A method and what it needs. Every host's script has the same one, so it is written once."""
    emitter = Emitter(system)
    return js.indented(emitter._method(system.procedures[procedure])), emitter


def binding(name: str) -> str:
    """Takes a named value out of an object, in a parameter list."""
    return name if js.variable(name) == name else f"{name}: {js.variable(name)}"


def shown_to(secrecy: Secrecy) -> dict[str, str]:
    return {"show": js.literal(secrecy.name.lower())} if secrecy else {}


def _is_sentence(part: str | f.Formula) -> bool:
    match part:
        case f.If(then=f.Words(), otherwise=f.Constant(value="")):
            return True
    return False

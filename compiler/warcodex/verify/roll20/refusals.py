"""Checks the row “Errors”: it is 1 for just the answers that the rules refuse."""

import re
from collections.abc import Iterator, Mapping

from warcodex.model.system import Procedure, Requirement, System
from warcodex.model.types import Number
from warcodex.model.values import Unit, Value
from warcodex.resolver import inputs
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Names, evaluate
from warcodex.verify.roll20.chat import Macro, normalized
from warcodex.verify.roll20.inline_rolls import ChatError
from warcodex.verify.roll20.pasting import Answers, Inline, Query
from warcodex.verify.roll20.queries import Question, reply

_WARNING = "(if not 0, ignore this card)"
# So many numbers are tried from the least that is allowed, for a requirement's edge to be among.
_SWEEP = 12


class Refusals:
    def __init__(
        self, system: System, procedure: Procedure, macro: Macro, asked: Mapping[Query, Question]
    ) -> None:
        self.system = system
        self.macro = macro
        self.asked = asked
        self.tested = [it for it in procedure.requires if not _is_named(it, macro.not_tested)]
        row = macro.fields.get("Errors", {}).get(0)
        self.roll = row.roll if row else None
        if row and (not self.roll or row.text != _WARNING):
            raise ChatError("the row “Errors” does not say what it means")
        # What is 0 for a refusal. Every number on the cards is multiplied by it.
        self.guard = _guard(self.roll) if self.roll else None

    def count(self, answers: Answers) -> list[Value]:
        """All that the row can show."""
        return [*self.roll.chances(answers).ways] if self.roll else [0]

    def cannot_limit(self, subject: Question) -> bool:
        """Whether the macro says that it cannot tell which answers are allowed."""
        label = re.escape(normalized(subject.field.label))
        return bool(re.search(f"{label}( \\(.*?\\))?” is not allowed", self.macro.not_tested))

    def is_guarded(self, roll: Inline) -> bool:
        while len(pieces := [it for it in roll.pieces if it != " "]) == 1:
            inner = pieces[0]
            if isinstance(inner, Query) and inner.prompt in self.macro.shown_again:
                inner = self.macro.shown_again[inner.prompt]
            if not isinstance(inner, Inline):
                break
            roll = inner
        count, *rest = pieces
        if isinstance(count, Inline) and rest and str(rest[0]).startswith("d"):
            return self.is_guarded(count)
        return not self.guard or self.guard in (roll, *roll.pieces)

    def changed(
        self, entered: Names, answers: Answers, is_thorough: bool
    ) -> Iterator[tuple[str, Answers, bool]]:
        """Each answer is moved to its edges in turn. With it comes whether to refuse that."""
        for query, subject in self.asked.items():
            for value, text in self._others(query, subject, entered, is_thorough):
                try:
                    is_refused = self._is_refused(_with(entered, subject, value))
                except (BadInput, Refused, RuleError):
                    continue
                yield f"“{query.prompt}” is {value}", {**answers, query.prompt: text}, is_refused
            if not query.options and not _may_be_empty(query, subject):
                yield f"“{query.prompt}” is empty", {**answers, query.prompt: ""}, True
            if not query.options and is_thorough:
                half = f"{answers[query.prompt]}+1/2"
                yield f"“{query.prompt}” is {half}", {**answers, query.prompt: half}, True

    def _others(
        self, query: Query, subject: Question, entered: Names, is_thorough: bool
    ) -> Iterator[tuple[Value, str]]:
        if query.options:
            for value in subject.choices(self.system, entered) if is_thorough else ():
                yield value, reply(query, value, with_sign=False)
        if subject.field.type != Number() or subject.part:
            return
        earlier = entered[subject.owner].fields if subject.owner else entered
        low, high = inputs.bounds(self.system, subject.field, earlier)
        numbers = [] if low is None else [*range(low - 1, low + (_SWEEP if is_thorough else 2))]
        numbers += [] if high is None else [high, high + 1]
        if query.options:
            numbers = [int(it) for it in query.options if is_thorough and it.isdigit()]
        yield from ((number, str(number)) for number in dict.fromkeys(numbers))

    def _is_refused(self, entered: Names) -> bool:
        """Raises `BadInput` where the macro says that it cannot tell."""
        for subject in (it for it in self.asked.values() if not it.part):
            earlier = entered[subject.owner].fields if subject.owner else entered
            try:
                inputs.check_entry(self.system, subject.field, subject.value(entered), earlier)
            except BadInput:
                if self.cannot_limit(subject):
                    raise
                return True
        return not all(evaluate(self.system, it.that, entered) for it in self.tested)


def _is_named(requirement: Requirement, text: str) -> bool:
    parts = (normalized(part) for part in requirement.otherwise.parts if isinstance(part, str))
    return bool(text and re.search(".*".join(map(re.escape, parts)), text))


def _guard(errors: Inline) -> Inline | None:
    inner = next((it for it in errors.pieces if isinstance(it, Inline)), None)
    return inner if not inner or errors.pieces[0] == "ceil(1-" else _guard(inner)


def _may_be_empty(query: Query, subject: Question) -> bool:
    """A bar that starts at 0 does."""
    return "|bar" in query.prompt and getattr(subject.field.default, "value", None) == 0


def _with(entered: Names, subject: Question, value: Value) -> Names:
    if not subject.owner:
        return {**entered, subject.field.name: value}
    unit = entered[subject.owner]
    fields = {**unit.fields, subject.field.name: value}
    return {**entered, subject.owner: Unit(unit.kind, unit.id, fields)}

"""Matches a macro's queries and rows to the rules, and checks all that needs no case to be run."""

from itertools import pairwise

from warcodex.model.campaign import Ruleset
from warcodex.model.stamp import stamp, stamp_of_all
from warcodex.model.system import Procedure
from warcodex.model.types import Number, RowOf, Secrecy, Text, Truth, UnitOf
from warcodex.model.values import Unit
from warcodex.verify.report import FileReport
from warcodex.verify.roll20 import wording
from warcodex.verify.roll20.chat import Entry, Macro, normalized
from warcodex.verify.roll20.expected import Shown
from warcodex.verify.roll20.inline_rolls import ChatError
from warcodex.verify.roll20.pasting import Inline, Query
from warcodex.verify.roll20.queries import bar_rows, label_of, pickers, subjects
from warcodex.verify.roll20.reading import Reading
from warcodex.verify.roll20.refusals import Refusals

_ONE_VALUE = Number | Truth | Text | RowOf


class Cards:
    """One macro, and the report that its faults go to. `unit` is the one in its title."""

    def __init__(
        self,
        ruleset: Ruleset,
        procedure: Procedure,
        unit: Unit | None,
        name: str,
        macro: Macro,
        report: FileReport,
    ) -> None:
        self.system = system = ruleset.system
        self.units = ruleset.units
        self.procedure = procedure
        self.name = name
        self.macro = macro
        self.report = report
        self.subjects = subjects(system, procedure)
        self.pickers, self.bar_rows = pickers(procedure), bar_rows(system, procedure)
        prompts = {query: normalized(query.prompt) for query in macro.queries}
        self.asked = {q: self.subjects[it] for q, it in prompts.items() if it in self.subjects}
        # For a dropdown, the next input, if its options may answer that too.
        after = {it.name: flag for it, flag in pairwise(procedure.inputs) if flag.type == Truth()}
        self.flags = {
            query: after[it.field.name]
            for query, it in self.asked.items()
            if not it.owner and it.field.name in after
        }
        self.steps = {
            normalized(key): step
            for step in procedure.steps
            for key in (step.label, f"{step.label} ({step.name})")
        }
        title = wording.title_of(procedure, unit)
        self.is_by_hand = f"{title} (by hand)" in macro.titles
        self.shown: dict[str, Shown] = {}
        self.legend_sides: dict[str, int] = {}
        self.refusals = Refusals(system, procedure, macro, self.asked)
        self._read_rows()
        truths = [key for key, it in self.shown.items() if it.type == Truth()]
        self.reading = Reading(macro, self.shown, truths)
        self.labels = {key: self.reading.labels(key) for key in self.shown}
        self._check_used()
        self._check_later_units()
        self._check_typed_rolls()
        picks = any(it in self.pickers for it in prompts.values())
        mark = stamp_of_all(system, ruleset.units) if picks else stamp(system, unit)
        self._check_wording(title, mark)
        wording.check_not_tested(report, system, procedure, unit, macro)

    @property
    def needs_twin(self) -> bool:
        """Whether it uses `$[[n]]` or reads a sheet, and so must have a plainer twin."""
        sheets = (it for it in self.asked if it.prompt.startswith("target|"))
        return bool(self.macro.shown_again) or any(not self.asked[it].owner for it in sheets)

    def _read_rows(self) -> None:
        for key, entries in self.macro.fields.items():
            if (shown := self._meaning(key)) and isinstance(shown.type, _ONE_VALUE):
                self.shown[key] = shown
                for entry in entries.values():
                    self._check_entry(key, shown, entry)
            elif field := self.pickers.get(key):
                names = [it.name for it in self.units if field.type == UnitOf(it.kind)]
                wording.compare(
                    self.report, f"“{key}”", ", ".join(names), wording.note(self.macro, key)
                )
            elif key not in wording.NOTES:
                text = wording.note(self.macro, key)
                if not (sides := wording.check_faces(self.report, self.system, key, text)):
                    raise ChatError(f"the row “{key}” is not in the rules")
                self.legend_sides[key] = sides

    def _meaning(self, key: str) -> Shown | None:
        if key not in wording.NOTES and (step := self.steps.get(key)):
            return Shown(step.name, step.formula.type, step.secrecy)
        subject = self.subjects.get(key.removesuffix(" now")) if key.endswith(" now") else None
        subject = subject or self.bar_rows.get(key)
        if subject and subject.owner and not subject.part:
            field = subject.field
            return Shown(field.name, field.type, field.secrecy, subject.owner)
        return None

    def _check_entry(self, key: str, shown: Shown, entry: Entry) -> None:
        if shown.secrecy > Secrecy(entry.is_whispered):
            self.report.differs(f"“{key}” is a secret, and players would see it")
        if not entry.roll:
            return
        if not entry.is_sum and not self.refusals.is_guarded(entry.roll):
            self.report.differs(f"“{key}” does not test what the row “Errors” does")
        for query in () if entry.is_whispered else self._in_sight(entry):
            if (subject := self.asked.get(query)) and subject.field.secrecy:
                self.report.differs(f"“{key}” would show players “{query.prompt}”")

    def _in_sight(self, entry: Entry) -> list[Query]:
        """A tooltip has the formula of its own roll, and only the totals of those inside it."""
        assert entry.roll
        if entry.is_sum:
            return [it for it in self.macro.queries if it.prompt in entry.roll.prompts]
        roll: Inline = entry.roll
        if isinstance(first := roll.pieces[0], Query):
            roll = self.macro.shown_again.get(first.prompt, roll)
        return [it for it in roll.pieces if isinstance(it, Query)]

    def _check_used(self) -> None:
        """Every answer is repeated under its own name."""
        for query in self.macro.queries:
            label, is_whispered = self.macro.used.get(query, ("", True))
            subject = self.asked.get(query)
            if (
                self.subjects.get(label) != subject
                if subject
                else label != normalized(query.prompt)
            ):
                self.report.differs(f"the card does not repeat “{query.prompt}”")
            elif subject and subject.field.secrecy and not is_whispered:
                self.report.differs(f"“{label}” is a secret, and players would see it")

    def _check_later_units(self) -> None:
        """A unit may be left out of the first dropdown, as it can have its own macro."""
        for query in self.macro.queries:
            field = self.pickers.get(normalized(query.prompt))
            for unit in self.units if field and field is not self.procedure.inputs[0] else ():
                is_offered = label_of(unit, query.options) in query.options
                if field and field.type == UnitOf(unit.kind) and not is_offered:
                    self.report.differs(f"“{query.prompt}” does not offer {unit.name}")

    def _check_typed_rolls(self) -> None:
        """An inline roll in an answer would move every `$[[n]]`. A bar can hold none."""
        for query in self.macro.queries if self.macro.shown_again else ():
            is_safe = query.options or "|bar" in query.prompt
            if not is_safe and query not in self.macro.tested_for_rolls:
                self.report.differs(f"“Errors” would not notice a roll in “{query.prompt}”")

    def _check_wording(self, title: str, mark: str) -> None:
        procedure, macro, report = self.procedure, self.macro, self.report
        for found in macro.titles or [""]:
            wording.compare(report, "its title", title + " (by hand)" * self.is_by_hand, found)
        rule = procedure.about if self.is_by_hand or "Rule" in macro.fields else ""
        for key, words in (("Rule", rule), ("Stamp", mark)):
            wording.compare(report, f"“{key}”", words, wording.note(macro, key))
        if macro.dice_rolls and not self.is_by_hand:
            report.differs("it rolls dice that no result reads")
        given = {shown.name for shown in self.shown.values() if shown.owner}
        wording.check_kept(report, self.system, procedure, macro, given)
        names = {shown.name for shown in self.shown.values() if not shown.owner}
        for main in () if self.is_by_hand else procedure.outputs[:1]:
            if main.name not in names:
                report.differs(f"it does not give its main result, “{main.label}”")

"""Runs the macros of one procedure, a whole chain of them if need be, against the rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from warcodex.model.campaign import Codex
from warcodex.model.system import Procedure
from warcodex.model.types import NUMBER, Number, RowOf, Secrecy, Text, Truth
from warcodex.model.values import Unit, Value
from warcodex.resolver.actions import Outcome
from warcodex.verify.cases import Case, as_typed
from warcodex.verify.report import FileReport
from warcodex.verify.roll20 import wording
from warcodex.verify.roll20.answers import default_of, label_of, reply, subjects
from warcodex.verify.roll20.cases import cases_for
from warcodex.verify.roll20.chances import Chances, TooMany, certain, together
from warcodex.verify.roll20.chat import Answers, Field, Macro, Query, folded
from warcodex.verify.roll20.expected import Expected, Shown
from warcodex.verify.roll20.formulas import MOST_DICE, ChatError

_PART = re.compile(r"(.*) \(from macro ([0-9])\)")
_DICE_ASKED = re.compile(r"(.*): (?:how many d([0-9]+)|how many dice|(sides))")
_LEGEND = re.compile(r"(?:^\(|; )([0-9]+) = (.*?)(?=; [0-9]+ = |\)$)")
_ONE_VALUE = Number | Truth | Text | RowOf
# Runs of a macro: a chain's later macros run once for each result of the earlier ones.
_RUNS_A_CASE = 24
_MOST_RUNS = 2_000


@dataclass(frozen=True)
class Part:
    """One macro of a chain, and the report that its faults go to."""

    name: str
    macro: Macro
    report: FileReport


class MacroCheck:
    def __init__(
        self, codex: Codex, procedure: Procedure, unit: Unit | None, parts: list[Part]
    ) -> None:
        self.codex, self.system = codex, codex.system
        self.procedure = procedure
        self.unit = unit
        self.parts = parts
        self.subjects = subjects(self.system, procedure, unit is not None)
        prompts = dict.fromkeys(folded(q.prompt) for part in parts for q in part.macro.queries)
        self.asked = [self.subjects[prompt] for prompt in prompts if prompt in self.subjects]
        self.own = {procedure.inputs[0].name: unit} if unit else {}
        self.steps = {
            folded(key): step
            for step in procedure.steps
            for key in (step.label, f"{step.label} ({step.name})")
        }
        title = wording.title_of(procedure, unit)
        self.is_by_hand = f"{title} (by hand)" in parts[0].macro.titles
        # Each row that holds a number, by its macro's place in the chain and its key.
        self.rows: dict[tuple[int, str], Field] = {}
        self.shown: dict[tuple[int, str], Shown] = {}
        self.legend_sides: dict[str, int] = {}
        self.runs = 0
        self.exact_cases = 0
        # The macro of the chain that is being run.
        self.place = 0

    def run(self, budget: int) -> bool:
        """Whether the whole odds were compared, for every input."""
        for place, part in enumerate(self.parts):
            with part.report.reading():
                self._read_cards(place, part)
        self._check_wording()
        if any(part.report.differences for part in self.parts):
            return False
        expected = Expected(self.system, self.procedure, list(self.shown.values()))
        name = self.parts[0].name
        cases, is_all = cases_for(self.codex, self.procedure, self.own, self.asked, budget, name)
        for number, case in enumerate(cases):
            assert isinstance(case.outcome, Outcome)
            try:
                self._try(case, case.outcome, expected, with_sign=number % 2 == 1)
            except TooMany:
                self.runs += _MOST_RUNS // 10
            except ChatError as error:
                self._differs(self.parts[self.place].report, str(error), None, None, case)
            else:
                for part in self.parts:
                    part.report.cases += 1
            is_spent = self.runs > budget * _RUNS_A_CASE and self.parts[0].report.cases >= 20
            if is_spent or any(part.report.differences for part in self.parts):
                return False
        return is_all and not self.is_by_hand and self.exact_cases == len(cases) > 0

    def _read_cards(self, place: int, part: Part) -> None:
        later = {
            folded(query.prompt)
            for after in self.parts[place + 1 :]
            for query in after.macro.queries
        }
        for key, row in part.macro.fields.items():
            if key in wording.NOTES:
                continue
            if (shown := self._meaning(key)) and isinstance(shown.type, _ONE_VALUE):
                self.shown[place, key] = shown
                if shown.secrecy > Secrecy(row.is_whispered):
                    part.report.differs(f"“{key}” is a secret, and players would see it")
            elif not row.roll and (
                sides := wording.check_faces(part.report, self.system, key, row.text)
            ):
                self.legend_sides[key] = sides
                continue
            elif f"{key} (from macro {place + 1})" not in later:
                raise ChatError(f"the row “{key}” is not in the rules")
            self.rows[place, key] = row
            for prompt in row.roll.prompts if row.roll and not row.is_whispered else ():
                subject = self.subjects.get(folded(prompt))
                if subject and subject.field.secrecy:
                    part.report.differs(f"the tooltip of “{key}” would show players “{prompt}”")

    def _meaning(self, key: str) -> Shown | None:
        if step := self.steps.get(key):
            return Shown(step.name, step.formula.type, step.secrecy)
        subject = self.subjects.get(key.removesuffix(" now")) if key.endswith(" now") else None
        if subject and subject.owner and not subject.part:
            field = subject.field
            return Shown(field.name, field.type, field.secrecy, subject.owner)
        return None

    def _check_wording(self) -> None:
        system, procedure, length = self.system, self.procedure, len(self.parts)
        first, last = self.parts[0], self.parts[-1]
        for number, part in enumerate(self.parts, 1):
            form = " (by hand)" if self.is_by_hand else f" ({number} of {length})" * (length > 1)
            for found in part.macro.titles or [""]:
                title = wording.title_of(procedure, self.unit) + form
                wording.compare(part.report, "its title", title, found)
            for key, words in (
                ("Rule", procedure.about if self.is_by_hand or "Rule" in part.macro.fields else ""),
                ("Next", self.parts[number].name if number < length else ""),
            ):
                wording.compare(part.report, f"“{key}”", words, wording.note(part.macro, key))
            if part.macro.throws and not self.is_by_hand:
                part.report.differs("it rolls dice that no result reads")
        refusals = wording.note(first.macro, "Not if")
        wording.check_refusals(first.report, system, procedure, self.unit, refusals)
        names = {shown.name for shown in self.shown.values() if not shown.owner}
        missing = [step for step in procedure.outputs if step.name not in names]
        wording.check_closing(
            last.report, system, procedure, last.macro, [s.label for s in missing]
        )
        if missing and missing[0] is procedure.outputs[0] and not self.is_by_hand:
            last.report.differs(f"it does not give its main result, “{missing[0].label}”")

    def _try(self, case: Case, outcome: Outcome, expected: Expected, with_sign: bool) -> None:
        found = certain(())
        runs_before = self.runs
        for place, part in enumerate(self.parts):
            self.place = place
            answers, handed = {}, []
            for query in part.macro.queries:
                if folded(query.prompt) not in self.subjects and _PART.fullmatch(query.prompt):
                    handed.append(query)
                else:
                    answers[query.prompt] = reply(query, self._known(query, case), with_sign)
            self.runs += len(found.ways)
            if self.runs - runs_before > _MOST_RUNS:
                raise TooMany
            found = found.then(self._runner(answers, handed, with_sign))
        if self.is_by_hand:
            self._compare_dice(case, outcome, answers)
        if self.shown:
            places = [place for place, row in enumerate(self.rows) if row in self.shown]
            found = found.map(lambda values: tuple(values[place] for place in places))
            self._compare(case, outcome, expected, found.fractions())

    def _known(self, query: Query, case: Case) -> Value:
        """The answer to a query that does not depend on an earlier macro."""
        assert isinstance(case.outcome, Outcome)
        if subject := self.subjects.get(folded(query.prompt)):
            if query.default:
                unit = self.own.get(subject.owner or "")
                if query.default != (
                    default := default_of(self.system, subject, case.entered, unit)
                ):
                    raise ChatError(f"“{query.prompt}” starts at {query.default}, not “{default}”")
            return subject.value(case.entered)
        if not (self.is_by_hand and (asked := _DICE_ASKED.fullmatch(folded(query.prompt)))):
            raise ChatError(f"the query “{query.prompt}” is not in the rules")
        name = self.steps[asked[1]].name if asked[1] in self.steps else ""
        lines = (line for line in case.outcome.working if line.step == name)
        dice = [roll.sides for line in lines for roll in line.rolls for _ in roll.faces]
        if asked[2]:
            return dice.count(int(asked[2]))
        if len(set(dice)) > 1:
            # The GM runs the macro once for each kind of die.
            raise TooMany
        return max(dice, default=1) if asked[3] else len(dice)

    def _runner(
        self, answers: Answers, handed: list[Query], with_sign: bool
    ) -> Callable[[tuple[Value, ...]], Chances]:
        """Runs the macro in hand, given the rows that the earlier ones showed."""
        places = {f"{key} (from macro {n + 1})": at for at, (n, key) in enumerate(self.rows)}
        sources = [(query, places.get(folded(query.prompt), len(places))) for query in handed]
        rows = [(row, _legend(row)) for (n, _), row in self.rows.items() if n == self.place]

        def run(earlier: tuple[Value, ...]) -> Chances:
            typed = dict(answers)
            for query, at in sources:
                if at >= len(earlier) or query.default:
                    raise ChatError(f"no earlier macro gives “{query.prompt}”")
                typed[query.prompt] = reply(query, earlier[at], with_sign)
            results = together(_read(row, legend, typed) for row, legend in rows)
            return results.map(lambda values: earlier + values)

        return run

    def _compare(
        self, case: Case, outcome: Outcome, expected: Expected, found: Mapping[Value, Fraction]
    ) -> None:
        labels = [{*_legend(self.rows[row]).values(), self.rows[row].text} for row in self.shown]

        def as_read(values: tuple[Value, ...]) -> tuple[Value, ...]:
            return tuple(
                value if shown.type == NUMBER else label_of(value, known)
                for value, shown, known in zip(values, expected.shown, labels, strict=True)
            )

        rolled = as_read(expected.of(outcome))
        wanted: dict[Value, Fraction] = defaultdict(Fraction)
        for values, chance in (expected.chances(case) or {}).items():
            wanted[as_read(values)] += chance
        self.exact_cases += bool(wanted)
        if rolled in found and (not wanted or wanted == found):
            return
        for at, (place, key) in enumerate(self.shown):
            ours, theirs = _alone(wanted, at), _alone(found, at)
            report = self.parts[place].report
            if rolled[at] not in theirs:
                self._differs(report, f"“{key}”", rolled[at], _spread(theirs), case, case.faces)
                return
            if wanted and ours != theirs:
                self._differs(report, f"the odds of “{key}”", _spread(ours), _spread(theirs), case)
                return
        what = f"the odds of {' and '.join(f'“{key}”' for _, key in self.shown)} together"
        self._differs(self.parts[-1].report, what, _spread(wanted), _spread(found), case)

    def _compare_dice(self, case: Case, outcome: Outcome, answers: Answers) -> None:
        part = self.parts[0]
        thrown: list[tuple[int, bool]] = []
        for throw in part.macro.throws:
            numbers = [*throw.count.chances(answers).ways, *throw.sides.chances(answers).ways]
            if len(numbers) > 2 or not 0 <= numbers[0] <= MOST_DICE or numbers[0] % 1:
                raise ChatError(f"the dice of “{throw.label}” cannot be counted")
            is_named = throw.label in self.steps or throw.label == "Afterwards"
            if not is_named and self.legend_sides.get(throw.label) != numbers[1]:
                raise ChatError(f"the d{numbers[1]} called “{throw.label}” is not in the rules")
            thrown += [(numbers[1], throw.is_whispered)] * numbers[0]
        wanted = [(roll.sides, bool(roll.secrecy)) for roll in outcome.rolls for _ in roll.faces]
        if (ours := _pool(wanted)) != (theirs := _pool(thrown)):
            self._differs(part.report, "the dice that it rolls", ours, theirs, case)
        elif any(is_secret for _, is_secret in Counter(wanted) - Counter(thrown)):
            self._differs(part.report, "players would see secret dice", None, None, case)

    def _differs(
        self,
        report: FileReport,
        what: str,
        expected: object,
        found: object,
        case: Case,
        dice: tuple[int, ...] = (),
    ) -> None:
        typed = dict(as_typed(self.codex, case.entered))
        for owner, name in ((subject.owner, subject.field.name) for subject in self.asked):
            if owner:
                typed |= as_typed(self.codex, {f"{owner}.{name}": case.entered[owner][name]})
        report.differs(what, expected, found, typed, dice)


def _legend(row: Field) -> dict[int, str]:
    if not row.roll:
        return {}
    entries = _LEGEND.findall(row.text)
    legend = {int(number): folded(label) for number, label in entries}
    written = f"({'; '.join(map(' = '.join, entries))})" if entries else ""
    if written != row.text or list(legend) != list(range(len(entries))):
        raise ChatError(f"“{row.text[:40]}” is not a legend")
    return legend


def _read(row: Field, legend: Mapping[int, str], answers: Answers) -> Chances:
    """A row as the GM reads it: a number, or what its legend says that the number means."""
    if not row.roll:
        return certain(folded(row.text))
    total = row.roll.chances(answers)
    return total.map(lambda number: legend.get(number, f"{number}?")) if legend else total


def _alone(joint: Mapping[Value, Fraction], place: int) -> dict[Value, Fraction]:
    chances: dict[Value, Fraction] = defaultdict(Fraction)
    for values, chance in joint.items():
        chances[values[place]] += chance
    return chances


def _spread(chances: Mapping[Value, Fraction]) -> str:
    if len(chances) == 1:
        return str(*chances)
    ordered = sorted(chances, key=lambda value: (len(str(value)), str(value)))
    listed = ", ".join(f"{value} ({chances[value]})" for value in ordered[:8])
    return listed + (", …" if len(ordered) > 8 else "")


def _pool(dice: Iterable[tuple[int, bool]]) -> str:
    counts = sorted(Counter(sides for sides, _ in dice).items())
    return " + ".join(f"{count}d{sides}" for sides, count in counts) or "no dice"

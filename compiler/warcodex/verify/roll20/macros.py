"""Runs the macros of one procedure, a whole chain of them if need be, against the rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from operator import itemgetter
from typing import Any, TypeAlias

from warcodex.model.campaign import Ruleset
from warcodex.model.stamp import stamp, stamp_of_all
from warcodex.model.system import Procedure
from warcodex.model.types import Number, RowOf, Secrecy, Text, Truth
from warcodex.model.values import Unit, Value
from warcodex.resolver.actions import Outcome
from warcodex.verify.cases import Case, CaseGenerator, as_typed
from warcodex.verify.roll20 import wording
from warcodex.verify.roll20.chain import MOST_RUNS, Chain, ChainMacro, RowId
from warcodex.verify.roll20.chat import Answers, Query, normalized
from warcodex.verify.roll20.dependencies import fields_read, fields_shown
from warcodex.verify.roll20.distributions import TooMany
from warcodex.verify.roll20.expected import Expected, Shown
from warcodex.verify.roll20.inline_rolls import MOST_DICE, ChatError
from warcodex.verify.roll20.macro_cases import MacroSpace, without_messages
from warcodex.verify.roll20.queries import bar_rows, default_of, pickers, reply, subjects

_Rows: TypeAlias = tuple[Value, ...]
_Odds: TypeAlias = Mapping[Value, Fraction]

_DICE_ASKED = re.compile(r"(.*): (?:how many d([0-9]+)|how many dice|(sides))")
_ONE_VALUE = Number | Truth | Text | RowOf
# So many runs of a chain's macros are allowed for each case in the budget.
_RUNS_A_CASE = 24


class MacroCheck:
    """`own` has the units that are built in or picked, and `unit` is the one in the title."""

    def __init__(
        self,
        ruleset: Ruleset,
        procedure: Procedure,
        unit: Unit | None,
        own: Mapping[str, Unit],
        parts: list[ChainMacro],
    ) -> None:
        self.ruleset, self.system = ruleset, ruleset.system
        self.procedure = procedure
        self.unit = unit
        self.parts = parts
        self.subjects = subjects(self.system, procedure, bool(own))
        self.pickers, self.bar_rows = pickers(procedure), bar_rows(self.system, procedure)
        prompts = {it: normalized(it.prompt) for part in parts for it in part.macro.queries}
        self.asked = {
            query: self.subjects[it] for query, it in prompts.items() if it in self.subjects
        }
        self.own = dict(own)
        self.steps = {
            normalized(key): step
            for step in procedure.steps
            for key in (step.label, f"{step.label} ({step.name})")
        }
        title = wording.title_of(procedure, unit)
        self.is_by_hand = f"{title} (by hand)" in parts[0].macro.titles
        self.chain = Chain(parts, self.subjects.__contains__)
        self.shown: dict[RowId, Shown] = {}
        self.legend_sides: dict[str, int] = {}
        self.offered: set[tuple[Query, Value]] = set()
        self.exact_cases = 0

    def run(self, budget: int, effort: int) -> bool:
        """Whether the whole odds were compared, for every input."""
        for place, part in enumerate(self.parts):
            with part.report.reading():
                self._read_cards(place, part)
            self._check_used(part)
        self._check_wording()
        if any(part.report.differences for part in self.parts):
            return False
        system = without_messages(self.system)
        procedure, shown = system.procedures[self.procedure.name], list(self.shown.values())
        expected = Expected(system, procedure, shown)
        picked = [it.id for it in self.own.values() if it is not self.unit]
        seed = " ".join([self.parts[0].name, *picked])
        generator = CaseGenerator(replace(self.ruleset, system=system), seed)
        space = MacroSpace(generator, procedure, self.own, self.asked)
        read = fields_shown(system, procedure, None if self.is_by_hand else shown)
        cases = space.cases(read, fields_read(system, procedure), budget, effort)
        for is_exact, some in ((True, cases.exact), (False, cases.spot_checks)):
            self.chain.runs = 0
            for number, case in enumerate(some):
                self._try(case, expected, is_exact, with_sign=number % 2 == 1)
                if any(part.report.differences for part in self.parts):
                    return False
                if self.chain.runs > budget * effort * _RUNS_A_CASE and number >= 20:
                    break
        return cases.is_all and not self.is_by_hand and self.exact_cases == len(cases.exact) > 0

    def _read_cards(self, place: int, part: ChainMacro) -> None:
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
            elif not self.chain.is_passed_on((place, key)):
                raise ChatError(f"the row “{key}” is not in the rules")
            self.chain.add((place, key), row)
            for prompt in row.roll.prompts if row.roll and not row.is_whispered else ():
                subject = self.subjects.get(normalized(prompt))
                if subject and subject.field.secrecy:
                    part.report.differs(f"the tooltip of “{key}” would show players “{prompt}”")

    def _check_used(self, part: ChainMacro) -> None:
        """What is typed or read from a bar is repeated under its own name."""
        for query in part.macro.queries:
            label, is_whispered = part.macro.used.get(query, ("", True))
            subject = self.asked.get(query)
            if subject and not query.options and self.subjects.get(label) != subject:
                part.report.differs(f"the row “Used” does not have “{query.prompt}”")
            elif subject and subject.field.secrecy and not is_whispered:
                part.report.differs(f"“{label}” is a secret, and players would see it")

    def _meaning(self, key: str) -> Shown | None:
        if step := self.steps.get(key):
            return Shown(step.name, step.formula.type, step.secrecy)
        subject = self.subjects.get(key.removesuffix(" now")) if key.endswith(" now") else None
        subject = subject or self.bar_rows.get(key)
        if subject and subject.owner and not subject.part:
            field = subject.field
            return Shown(field.name, field.type, field.secrecy, subject.owner)
        return None

    def _check_wording(self) -> None:
        system, procedure, length = self.system, self.procedure, len(self.parts)
        first, last = self.parts[0], self.parts[-1]
        is_alone = len(self.own) == (1 if self.unit else 0)
        mark = stamp(system, self.unit) if is_alone else stamp_of_all(system, self.ruleset.units)
        for number, part in enumerate(self.parts, 1):
            form = " (by hand)" if self.is_by_hand else f" ({number} of {length})" * (length > 1)
            for found in part.macro.titles or [""]:
                title = wording.title_of(procedure, self.unit) + form
                wording.compare(part.report, "its title", title, found)
            for key, words in (
                ("Rule", procedure.about if self.is_by_hand or "Rule" in part.macro.fields else ""),
                ("Stamp", mark),
                ("Next", self.parts[number].name if number < length else ""),
            ):
                wording.compare(part.report, f"“{key}”", words, wording.note(part.macro, key))
            if part.macro.dice_rolls and not self.is_by_hand:
                part.report.differs("it rolls dice that no result reads")
        refusals = wording.note(first.macro, "Not if")
        wording.check_refusals(first.report, system, procedure, self.unit, refusals)
        names = {shown.name for shown in self.shown.values() if not shown.owner}
        missing = [step for step in procedure.outputs if step.name not in names]
        labels = [step.label for step in missing]
        given = {shown.name for shown in self.shown.values() if shown.owner}
        wording.check_closing(last.report, system, procedure, last.macro, labels, given)
        if missing and missing[0] is procedure.outputs[0] and not self.is_by_hand:
            last.report.differs(f"it does not give its main result, “{missing[0].label}”")

    def _try(self, case: Case, expected: Expected, is_exact: bool, with_sign: bool) -> None:
        assert isinstance(case.outcome, Outcome)
        chain, rolled = self.chain, self._as_read(expected.of(case.outcome))
        only = dict(zip(self.shown, rolled, strict=True))
        try:
            answers = chain.answers(lambda query: self._known(query, case), with_sign)
            if self.is_by_hand:
                self._compare_dice(case, case.outcome, answers[0])
            if is_exact:
                self._check_options(case)
            if is_exact or not chain.play(answers, with_sign, only).ways:
                found = chain.play(answers, with_sign, {})
                places = [place for place, row in enumerate(chain.rows) if row in self.shown]
                found = found.map(lambda values: tuple(values[place] for place in places))
                if self.shown:
                    self._compare(case, rolled, expected, found.fractions())
        except TooMany:
            chain.runs += MOST_RUNS // 10
        except ChatError as error:
            self._differs(chain.place, str(error), case)
        else:
            for part in self.parts:
                part.report.cases += 1

    def _check_options(self, case: Case) -> None:
        for place, part in enumerate(self.parts):
            self.chain.place = place
            for query in part.macro.queries:
                subject = self.asked.get(query) if query.options else None
                for value in subject.choices(self.system, case.entered) if subject else ():
                    if (query, value) not in self.offered:
                        reply(query, value, with_sign=False)
                        self.offered.add((query, value))

    def _known(self, query: Query, case: Case) -> Value:
        """The answer to a query that does not depend on an earlier macro."""
        assert isinstance(case.outcome, Outcome)
        if subject := self.asked.get(query):
            if query.default:
                unit = self.own.get(subject.owner or "")
                default = default_of(self.system, subject, case.entered, unit)
                if query.default != default:
                    raise ChatError(f"“{query.prompt}” starts at {query.default}, not “{default}”")
            return subject.value(case.entered)
        if (field := self.pickers.get(normalized(query.prompt))) and field.name in self.own:
            return self.own[field.name]
        if not (self.is_by_hand and (asked := _DICE_ASKED.fullmatch(normalized(query.prompt)))):
            raise ChatError(f"the query “{query.prompt}” is not in the rules")
        name = self.steps[asked[1]].name if asked[1] in self.steps else ""
        lines = (line for line in case.outcome.breakdown if line.step == name)
        rolls = (roll for line in lines for roll in line.rolls if not roll.is_draw)
        dice = [roll.sides for roll in rolls for _ in roll.faces]
        if asked[2]:
            return dice.count(int(asked[2]))
        if len(set(dice)) > 1:
            # The GM runs the macro once for each kind of die.
            raise TooMany
        return max(dice, default=1) if asked[3] else len(dice)

    def _compare(self, case: Case, rolled: _Rows, expected: Expected, found: _Odds) -> None:
        wanted = _grouped(expected.chances(case) or {}, self._as_read)
        self.exact_cases += bool(wanted)
        if rolled in found and (not wanted or wanted == found):
            return
        for at, (place, key) in enumerate(self.shown):
            ours, theirs = (_grouped(it, itemgetter(at)) for it in (wanted, found))
            if rolled[at] not in theirs:
                self._differs(place, f"“{key}”", case, rolled[at], _spread(theirs), case.faces)
                return
            if wanted and ours != theirs:
                self._differs(place, f"the odds of “{key}”", case, _spread(ours), _spread(theirs))
                return
        what = f"the odds of {' and '.join(f'“{key}”' for _, key in self.shown)} together"
        self._differs(-1, what, case, _spread(wanted), _spread(found))

    def _as_read(self, values: _Rows) -> _Rows:
        return tuple(map(self.chain.as_read, self.shown, values))

    def _compare_dice(self, case: Case, outcome: Outcome, answers: Answers) -> None:
        rolled: list[tuple[int, bool]] = []
        for dice in self.parts[0].macro.dice_rolls:
            numbers = [*dice.count.chances(answers).ways, *dice.sides.chances(answers).ways]
            if len(numbers) > 2 or not 0 <= numbers[0] <= MOST_DICE or numbers[0] % 1:
                raise ChatError(f"the dice of “{dice.label}” cannot be counted")
            is_named = dice.label in self.steps or dice.label == "Afterwards"
            if not is_named and self.legend_sides.get(dice.label) != numbers[1]:
                raise ChatError(f"the d{numbers[1]} called “{dice.label}” is not in the rules")
            rolled += [(numbers[1], dice.is_whispered)] * numbers[0]
        rolls = (roll for roll in outcome.rolls if not roll.is_draw)
        wanted = [(roll.sides, bool(roll.secrecy)) for roll in rolls for _ in roll.faces]
        if (ours := _pool(wanted)) != (theirs := _pool(rolled)):
            self._differs(0, "the dice that it rolls", case, ours, theirs)
        elif any(is_secret for _, is_secret in Counter(wanted) - Counter(rolled)):
            self._differs(0, "players would see secret dice", case)

    def _differs(
        self, at: int, what: str, case: Case, ours: Any = None, theirs: Any = None, dice: Any = ()
    ) -> None:
        typed = dict(as_typed(self.ruleset, case.entered))
        for owner, name in ((subject.owner, subject.field.name) for subject in self.asked.values()):
            if owner:
                typed |= as_typed(self.ruleset, {f"{owner}.{name}": case.entered[owner][name]})
        self.parts[at].report.differs(what, ours, theirs, typed, dice)


def _grouped(joint: _Odds, key: Callable[[_Rows], Value]) -> _Odds:
    chances: dict[Value, Fraction] = defaultdict(Fraction)
    for values, chance in joint.items():
        chances[key(values)] += chance
    return chances


def _spread(chances: _Odds) -> str:
    if len(chances) == 1:
        return str(*chances)
    ordered = sorted(chances, key=lambda value: (len(str(value)), str(value)))
    listed = ", ".join(f"{value} ({chances[value]})" for value in ordered[:8])
    return listed + (", …" if len(ordered) > 8 else "")


def _pool(dice: Iterable[tuple[int, bool]]) -> str:
    counts = sorted(Counter(sides for sides, _ in dice).items())
    return " + ".join(f"{count}d{sides}" for sides, count in counts) or "no dice"

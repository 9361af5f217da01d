"""Runs the macro of one procedure, and its plainer twin, against the rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import chain
from operator import itemgetter
from typing import Any, TypeAlias

from warcodex.model.campaign import Ruleset
from warcodex.model.system import Procedure, Step
from warcodex.model.types import Number
from warcodex.model.values import Unit, Value
from warcodex.resolver.actions import Outcome
from warcodex.verify.cases import Case, CaseGenerator, as_typed
from warcodex.verify.roll20.cards import Cards
from warcodex.verify.roll20.chat import normalized
from warcodex.verify.roll20.dependencies import fields_read, fields_shown
from warcodex.verify.roll20.distributions import TooMany
from warcodex.verify.roll20.expected import Expected
from warcodex.verify.roll20.inline_rolls import MOST_DICE, ChatError
from warcodex.verify.roll20.macro_cases import Cases, MacroSpace, without_messages
from warcodex.verify.roll20.pasting import Answers, Query
from warcodex.verify.roll20.queries import default_of, label_of, reply
from warcodex.verify.scope import Scope

_Rows: TypeAlias = tuple[Value, ...]
_Odds: TypeAlias = Mapping[Value, Fraction]
# Works out the rules' odds for a case, if they can be known.
_Chances: TypeAlias = Callable[[], _Odds | None]

_DICE_ASKED = re.compile(r"(.*): (?:how many d([0-9]+)|how many dice|(sides))")
_WHOLE = re.compile("[-+0-9]+")
# So many of a macro's rolls may be worked out for each case in the budget.
_WORK_A_CASE = 300
# Of the units that share a macro, so many get the whole budget.
_SEARCHED_HARD = 3


class MacroCheck:
    """The twins share their cases, since finding those and their odds is most of the work."""

    def __init__(self, ruleset: Ruleset, procedure: Procedure, twins: list[Cards]) -> None:
        self.twins = twins
        self.asked = {query: it for twin in twins for query, it in twin.asked.items()}
        system = without_messages(ruleset.system)
        is_asked = {it.field.name for it in self.asked.values() if not it.owner}
        self.procedure = _with_defaults(
            system.procedures[procedure.name], procedure.implied_inputs - is_asked
        )
        self.system = replace(
            system, procedures={**system.procedures, procedure.name: self.procedure}
        )
        self.ruleset = replace(ruleset, system=self.system)
        self.shown = list(dict.fromkeys(it for twin in twins for it in twin.shown.values()))
        self.expected = Expected(self.system, self.procedure, self.shown)
        is_by_hand = any(twin.is_by_hand for twin in twins)
        self.read = fields_shown(self.system, self.procedure, None if is_by_hand else self.shown)
        self.required = fields_read(self.system, self.procedure)
        # The inputs that are typed, where the rules have choices that no twin can test.
        self.unlimited = dict.fromkeys(
            it.field.name
            for query, it in self.asked.items()
            if it.field.among and it.field.type == Number() and not (it.owner or query.options)
            if all(twin.refusals.cannot_limit(it) for twin in twins)
        )
        self.own: Mapping[str, Unit] = {}
        self.offered: set[tuple[Query, Value]] = set()
        self.exact_cases = self.runs = 0

    @property
    def has_faults(self) -> bool:
        return any(twin.report.differences for twin in self.twins)

    def run(self, own: Mapping[str, Unit], budget: int, scope: Scope) -> bool:
        """Whether the whole odds were compared, for every input.

        `own` has the units that are built in or picked.
        """
        self.own, self.exact_cases = own, 0
        self.runs += 1
        seed = " ".join([self.twins[0].name, *(unit.id for unit in own.values())])
        find = partial(self._cases, seed, budget, scope.effort)
        asked = [(query.prompt, bool(query.options)) for query in self.asked]
        key = seed, self.runs, budget, *asked, *self.shown, frozenset(self.read), *self.unlimited
        # They take too much memory to keep for a whole build.
        cases, odds = scope.once(key, find) if scope.files else find()
        for some in (zip(cases.exact, odds, strict=True), ((it, None) for it in cases.spot_checks)):
            most_work = self._work + budget * scope.effort * _WORK_A_CASE
            for number, (case, chances) in enumerate(some):
                for twin in self.twins:
                    self._try(twin, case, chances, number)
                if self.has_faults:
                    return False
                if self._work > most_work and number >= 20:
                    break
        is_all_exact = self.exact_cases == len(cases.exact) * len(self.twins) > 0
        return cases.is_all and is_all_exact and not any(twin.is_by_hand for twin in self.twins)

    def _cases(self, seed: str, budget: int, effort: int) -> tuple[Cases, list[_Chances]]:
        space = MacroSpace(CaseGenerator(self.ruleset, seed), self.procedure, self.own, self.asked)
        cases = space.cases(self.read, self.required, budget, effort, self.runs <= _SEARCHED_HARD)
        if self.runs == 1 and not cases.is_all:
            swept = (space.each_number(name, cases.exact) for name in self.unlimited)
            cases = replace(cases, spot_checks=[*chain(*swept), *cases.spot_checks])
        return cases, [cache(partial(self.expected.chances, it)) for it in cases.exact]

    @property
    def _work(self) -> int:
        return sum(twin.reading.work for twin in self.twins)

    def _try(self, twin: Cards, case: Case, chances: _Chances | None, number: int) -> None:
        """Without `chances`, it is enough that the macro can give what was rolled."""
        assert isinstance(case.outcome, Outcome)
        rolled = self._as_read(twin, self.expected.of(case.outcome))
        try:
            answers = self._answers(twin, case, with_sign=number % 2 == 1)
            if twin.refusals.count(answers) != [0]:
                raise ChatError("it shows an error for answers that the rules allow")
            if twin.is_by_hand:
                self._compare_dice(twin, case, case.outcome, answers)
            if chances:
                self._check_options(twin, case)
            if chances and number < (3 if self.runs == 1 else 1):
                self._check_refusals(twin, case, answers)
            only = dict(zip(twin.shown, rolled, strict=True))
            if twin.shown and (chances or not twin.reading.play(answers, only).ways):
                found = twin.reading.play(answers).fractions()
                wanted = (chances() if chances else None) or {}
                self._compare(twin, case, rolled, wanted, found)
        except TooMany:
            twin.reading.work += _WORK_A_CASE * 8
        except ChatError as error:
            self._differs(twin, str(error), case)
        else:
            twin.report.cases += 1

    def _check_refusals(self, twin: Cards, case: Case, answers: Answers) -> None:
        is_thorough = must_see_rows = self.runs == 1
        for what, changed, is_refused in twin.refusals.changed(case.entered, answers, is_thorough):
            if (found := twin.refusals.count(changed)) != [int(is_refused)]:
                self._differs(twin, f"“Errors”, where {what}", case, int(is_refused), found[0])
            elif is_refused and must_see_rows and all(map(_WHOLE.fullmatch, changed.values())):
                # Roll20 may refuse the formula too, which is as plain.
                with suppress(ChatError):
                    self._check_unchanged(twin, case, changed)
                    must_see_rows = False

    def _check_unchanged(self, twin: Cards, case: Case, answers: Answers) -> None:
        """A macro that refuses shows 0 for each number, and for each bar what it holds."""
        bars = {
            (it.owner, it.field.name): answers[q.prompt]
            for q, it in twin.asked.items()
            if "|bar" in q.prompt
        }
        for key, total in twin.reading.totals(answers).items():
            shown = twin.shown[key]
            wanted = int(bars.get((shown.owner, shown.name)) or 0)
            if total != wanted:
                self._differs(twin, f"“{key}”, where there is an error", case, wanted, total)

    def _check_options(self, twin: Cards, case: Case) -> None:
        for query, subject in twin.asked.items():
            for value in subject.choices(self.system, case.entered) if query.options else ():
                if (query, value) not in self.offered:
                    reply(query, value, with_sign=False)
                    self.offered.add((query, value))

    def _answers(self, twin: Cards, case: Case, with_sign: bool) -> Answers:
        answers = {}
        for query in twin.macro.queries:
            flag = twin.flags.get(query)
            label = flag.label if flag and case.entered[flag.name] else ""
            answers[query.prompt] = reply(query, self._known(twin, query, case), with_sign, label)
        return answers

    def _known(self, twin: Cards, query: Query, case: Case) -> Value:
        assert isinstance(case.outcome, Outcome)
        if subject := twin.asked.get(query):
            if query.default:
                unit = self.own.get(subject.owner or "")
                default = default_of(self.system, subject, case.entered, unit)
                if query.default != default:
                    raise ChatError(f"“{query.prompt}” starts at {query.default}, not “{default}”")
            return subject.value(case.entered)
        if (field := twin.pickers.get(normalized(query.prompt))) and field.name in self.own:
            return self.own[field.name]
        if not (twin.is_by_hand and (asked := _DICE_ASKED.fullmatch(normalized(query.prompt)))):
            raise ChatError(f"the query “{query.prompt}” is not in the rules")
        name = twin.steps[asked[1]].name if asked[1] in twin.steps else ""
        lines = (line for line in case.outcome.breakdown if line.step == name)
        rolls = (roll for line in lines for roll in line.rolls if not roll.is_draw)
        dice = [roll.sides for roll in rolls for _ in roll.faces]
        if asked[2]:
            return dice.count(int(asked[2]))
        if len(set(dice)) > 1:
            # The GM runs the macro once for each kind of die.
            raise TooMany
        return max(dice, default=1) if asked[3] else len(dice)

    def _compare(self, twin: Cards, case: Case, rolled: _Rows, joint: _Odds, found: _Odds) -> None:
        wanted = _grouped(joint, lambda values: self._as_read(twin, values))
        self.exact_cases += bool(wanted)
        if rolled in found and (not wanted or wanted == found):
            return
        for at, key in enumerate(twin.shown):
            ours, theirs = (_grouped(it, itemgetter(at)) for it in (wanted, found))
            if rolled[at] not in theirs:
                self._differs(twin, f"“{key}”", case, rolled[at], _spread(theirs), case.faces)
                return
            if wanted and ours != theirs:
                self._differs(twin, f"the odds of “{key}”", case, _spread(ours), _spread(theirs))
                return
        what = f"the odds of {' and '.join(f'“{key}”' for key in twin.shown)} together"
        self._differs(twin, what, case, _spread(wanted), _spread(found))

    def _as_read(self, twin: Cards, values: _Rows) -> _Rows:
        """Of the values of all that either twin shows, this one's, as its rows should give them."""
        own = ((key, values[self.shown.index(shown)]) for key, shown in twin.shown.items())
        return tuple(
            it if type(it) is int else label_of(self.procedure.in_labels(it), twin.labels[key])
            for key, it in own
        )

    def _compare_dice(self, twin: Cards, case: Case, outcome: Outcome, answers: Answers) -> None:
        rolled: list[tuple[int, bool]] = []
        for dice in twin.macro.dice_rolls:
            numbers = [*dice.count.chances(answers).ways, *dice.sides.chances(answers).ways]
            if len(numbers) > 2 or not 0 <= numbers[0] <= MOST_DICE or numbers[0] % 1:
                raise ChatError(f"the dice of “{dice.label}” cannot be counted")
            is_named = dice.label in twin.steps or dice.label == "Afterwards"
            if not is_named and twin.legend_sides.get(dice.label) != numbers[1]:
                raise ChatError(f"the d{numbers[1]} called “{dice.label}” is not in the rules")
            rolled += [(numbers[1], dice.is_whispered)] * numbers[0]
        rolls = (roll for roll in outcome.rolls if not roll.is_draw)
        wanted = [(roll.sides, bool(roll.secrecy)) for roll in rolls for _ in roll.faces]
        if (ours := _pool(wanted)) != (theirs := _pool(rolled)):
            self._differs(twin, "the dice that it rolls", case, ours, theirs)
        elif any(is_secret for _, is_secret in Counter(wanted) - Counter(rolled)):
            self._differs(twin, "players would see secret dice", case)

    def _differs(
        self,
        twin: Cards,
        what: str,
        case: Case,
        ours: Any = None,
        theirs: Any = None,
        dice: Any = (),
    ) -> None:
        typed = dict(as_typed(self.ruleset, case.entered))
        for owner, name in ((subject.owner, subject.field.name) for subject in twin.asked.values()):
            if owner:
                typed |= as_typed(self.ruleset, {f"{owner}.{name}": case.entered[owner][name]})
        twin.report.differs(what, ours, theirs, typed, dice)


def _with_defaults(procedure: Procedure, names: frozenset[str]) -> Procedure:
    """The inputs that a macro works out for itself become steps."""
    first = (
        Step(it.name, it.label, it.default, it.secrecy, quiet=True)
        for it in procedure.inputs
        if it.name in names and it.default
    )
    inputs = tuple(it for it in procedure.inputs if it.name not in names)
    return replace(procedure, inputs=inputs, steps=(*first, *procedure.steps))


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

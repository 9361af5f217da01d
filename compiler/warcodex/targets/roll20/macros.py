"""Writes the chat macros of a procedure: its questions, its cards and its reminders."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from warcodex.model import formula as f
from warcodex.model.campaign import Ruleset
from warcodex.model.stamp import stamp
from warcodex.model.system import Chart, Procedure, System
from warcodex.model.types import RowOf, UnitOf
from warcodex.model.values import Unit, as_json
from warcodex.resolver.interpreter import evaluate
from warcodex.targets.roll20 import syntax
from warcodex.targets.roll20.dice_only import Pool, pools_of
from warcodex.targets.roll20.plans import Plan, Planner
from warcodex.targets.roll20.questions import (
    Question,
    Questionnaire,
    distinct,
    in_order,
    questions_in,
)
from warcodex.targets.roll20.results import NOTES, Result
from warcodex.targets.roll20.syntax import plain

# One macro gives the main result; or a chain does; or the GM does, from the dice that it rolls.
Form = Literal["automatic", "chain", "by hand"]


@dataclass(frozen=True)
class Macro:
    name: str
    text: str
    questions: list[Question]


@dataclass(frozen=True)
class Lowered:
    """The macros of one procedure, for one unit or for the whole system."""

    procedure: Procedure
    unit: Unit | None
    form: Form
    macros: list[Macro]


def lower(ruleset: Ruleset) -> list[Lowered]:
    lowered: list[Lowered] = []
    stamps = {unit: stamp(ruleset.system, unit) for unit in (None, *ruleset.units)}
    for procedure in ruleset.system.macros:
        first = procedure.inputs[0].type if procedure.inputs else None
        units = ruleset.units_of(first.kind) if isinstance(first, UnitOf) else [None]
        writer = _Writer(ruleset.system, procedure, is_for_unit=isinstance(first, UnitOf))
        lowered += (writer.lower(unit, stamps[unit]) for unit in units)
    return lowered


class _Writer:
    def __init__(self, system: System, procedure: Procedure, is_for_unit: bool) -> None:
        self.system = system
        self.procedure = procedure
        self.questionnaire = Questionnaire(system, procedure, is_for_unit)
        self.planner = Planner(system, procedure)
        self.keys = self.planner.keys
        self.involved = [procedure, *system.called_by(procedure.acts)]
        self._plans: dict[tuple[str, ...], dict[str, tuple[Plan, list[Pool]]]] = {}

    def lower(self, unit: Unit | None, mark: str) -> Lowered:
        procedure = self.procedure
        plan, pools = self._plan(unit)
        name = f"{(unit or self.system).id}-{procedure.name}"
        title = plain(f"{unit.name}: {procedure.title}" if unit else procedure.title)
        refusals = self._refusals(unit)
        shown = {result.key for macro in plan.macros for result in macro}
        closing, rule = self._closing(shown, plan.written), ("Rule", plain(procedure.about))
        closing.append(stamped := ("Stamp", mark))

        if not plan.is_complete:
            legends = self._legends(pools)
            notes = [rule, *legends.values(), refusals, *closing]
            labels = {chart: key for chart, (key, _) in legends.items()}
            macro = _macro(name, f"{title} (by hand)", plan.macros[0], notes, pools, labels)
            return Lowered(procedure, unit, "by hand", [macro])
        if any(self.keys[name] not in shown for name in self.planner.further_results):
            closing.insert(0, rule)
        if (length := len(plan.macros)) == 1:
            macro = _macro(name, title, plan.macros[0], [refusals, *closing])
            return Lowered(procedure, unit, "automatic", [macro])

        macros = []
        for number, results in enumerate(plan.macros, 1):
            notes = [refusals] if number == 1 else []
            notes += closing if number == length else [("Next", f"{name}-{number + 1}"), stamped]
            own_name = f"{name}-{number}" if number > 1 else name
            macros.append(_macro(own_name, f"{title} ({number} of {length})", results, notes))
        return Lowered(procedure, unit, "chain", macros)

    def _plan(self, unit: Unit | None) -> tuple[Plan, list[Pool]]:
        def figures(names: Iterable[str]) -> str:
            return repr([as_json(unit[name]) for name in names]) if unit else ""

        for read, plans in self._plans.items():
            if found := plans.get(figures(read)):
                return found
        inputs = self.questionnaire.inputs(unit)
        plan = self.planner.plan(inputs)
        found = plan, [] if plan.is_complete else pools_of(inputs)
        self._plans.setdefault(tuple(inputs.read), {})[figures(inputs.read)] = found
        return found

    def _refusals(self, unit: Unit | None) -> tuple[str, str]:
        """A macro cannot refuse, so it says when the rules would."""
        own = {self.procedure.inputs[0].name: unit} if unit else {}
        sentences = (
            self._sentence(each.otherwise, procedure, own if procedure is self.procedure else {})
            for procedure in self.involved
            for each in procedure.requires
        )
        return "Not if", _listed(sentences, " ")

    def _sentence(self, words: f.Words, procedure: Procedure, own: dict[str, Unit]) -> str:
        """Its holes are not known yet, so each says what it stands for."""
        names = {field.name: field.label for field in procedure.inputs}
        names |= {name: unit.name for name, unit in own.items()}
        text = ""
        for part in words.parts:
            match part:
                case str():
                    text += part
                case (
                    f.Variable(type=UnitOf() | RowOf(), name=name)
                    | f.Get(owner=f.Variable(type=UnitOf(), name=name), name="name")
                ):
                    text += names[name]
                case f.Apply(function="verb", arguments=(_, _, f.Constant(value=singular), _)):
                    is_known = f.names_read(part) <= own.keys()
                    text += evaluate(self.system, part, own) if is_known else singular
                case f.Node(type=UnitOf(kind)):
                    text += f"{'one' if text else 'One'} {self.system.kinds[kind].title.lower()}"
                case _:
                    text += "…"
        return text

    def _closing(self, shown: set[str], written: set[str] | None) -> list[tuple[str, str]]:
        outputs = (self.keys[step.name] for step in self.procedure.outputs)
        changed = (
            self.system.kinds[target.owner.type.kind].fields[target.name].label
            for procedure in self.involved
            for change in procedure.changes
            for target, _ in change.fields
            if isinstance(target.owner.type, UnitOf)
            if procedure is self.procedure or written is None or target.name in written
        )
        then = (self.system.procedures[s.call.procedure].title for s in self.procedure.follow_ups)
        return [
            ("Not shown", _listed(key for key in outputs if key not in shown)),
            ("Keep track of", _listed(changed)),
            ("Then", _listed(then)),
        ]

    def _legends(self, pools: list[Pool]) -> dict[str, tuple[str, str]]:
        charts = {pool.chart.name: pool.chart for pool in pools if pool.chart}
        titles = ((chart.title, name) for name, chart in charts.items())
        keys = distinct(titles, [*NOTES, *self.keys.values()])
        return {
            name: (key, _faces(chart))
            for key, (name, chart) in zip(keys, charts.items(), strict=True)
        }


def _listed(texts: Iterable[str], separator: str = "; ") -> str:
    return separator.join(dict.fromkeys(map(plain, texts)))


def _faces(chart: Chart) -> str:
    return "; ".join(f"{row.key} = {plain(row.label)}" for row in chart.rows)


def _row(result: Result) -> tuple[str, str]:
    if result.legend and result.term.is_known:
        return result.key, next(label for label, at in result.legend if at == result.term.low)
    legend = "; ".join(f"{number} = {label}" for label, number in result.legend)
    return result.key, syntax.inline(result.term) + (f" ({legend})" if legend else "")


def _macro(
    name: str,
    title: str,
    results: list[Result],
    notes: list[tuple[str, str]],
    pools: Sequence[Pool] = (),
    labels: dict[str, str] | None = None,
) -> Macro:
    for_dice = questions_in(term for pool in pools for term in (pool.count, pool.sides))
    questions = in_order([*(asked for result in results for asked in result.questions), *for_dice])
    # A line that starts with ! is shown to nobody. It puts the questions in a sensible order.
    asked = [syntax.query(each.prompt, each.options, each.default) for each in questions]
    lines = [f"! {' '.join(asked)}"] if asked else []

    for command, is_secret in (("/roll", False), ("/gmroll", True)):
        rolled = [
            f"{syntax.dice_notation(pool.count, pool.sides)}s"
            f"[{labels[pool.chart.name] if labels and pool.chart else pool.label}]"
            for pool in pools
            if _is_secret(pool) == is_secret
        ]
        lines += [f"{command} {' + '.join(rolled)}"] if rolled else []

    public = [_row(result) for result in results if not result.is_secret]
    whispered = [_row(result) for result in results if result.is_secret]
    (whispered or public).extend(note for note in notes if note[1])
    if public or not whispered:
        lines.append(syntax.template([("name", title), *public]))
    if whispered:
        lines.append(f"/w gm {syntax.template([('name', title), *whispered])}")
    return Macro(name, "\n".join(lines), questions)


def _is_secret(pool: Pool) -> bool:
    return pool.is_secret or any(
        asked.is_secret for asked in questions_in([pool.count, pool.sides])
    )

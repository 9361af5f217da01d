"""Decides which units share the macros of a procedure, and what each card reminds the GM of."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from warcodex.model import formula as f
from warcodex.model.campaign import Ruleset
from warcodex.model.stamp import stamp, stamp_of_all
from warcodex.model.system import Chart, Procedure, System
from warcodex.model.types import RowOf, UnitOf
from warcodex.model.values import Unit, as_json
from warcodex.resolver.interpreter import evaluate
from warcodex.targets.roll20.cards import Card, Macro
from warcodex.targets.roll20.dice_only import Pool, pools_of
from warcodex.targets.roll20.figures import is_packable
from warcodex.targets.roll20.plans import Plan, Planner
from warcodex.targets.roll20.questions import (
    Inputs,
    Questionnaire,
    distinct,
)
from warcodex.targets.roll20.results import NOTES
from warcodex.targets.roll20.syntax import plain
from warcodex.targets.roll20.terms import NotExpressible

# One macro gives the main result; or a chain does; or the GM does, from the dice that it rolls.
Form = Literal["automatic", "chain", "by hand"]


@dataclass(frozen=True)
class Lowered:
    """The macros of one procedure, for the units that they serve."""

    procedure: Procedure
    units: Sequence[Unit]
    form: Form
    macros: list[Macro]
    stamp: str
    # The chain to use in place of a macro that needs `$[[n]]`, should Roll20 refuse that.
    plainer: Sequence[Macro] = ()

    @property
    def rank(self) -> tuple[bool, int]:
        """The lower, the less is left to the GM."""
        return self.form == "by hand", len(self.macros)


def lower(ruleset: Ruleset) -> list[Lowered]:
    lowered: list[Lowered] = []
    for procedure in ruleset.system.macros:
        first = procedure.inputs[0].type if procedure.inputs else None
        if not isinstance(first, UnitOf):
            lowered.append(_Writer(ruleset, procedure, is_for_unit=False).lower(()))
        elif units := list(ruleset.units_of(first.kind)):
            lowered += _shared_or_own(_Writer(ruleset, procedure, is_for_unit=True), units)
    return lowered


def _shared_or_own(writer: "_Writer", units: list[Unit]) -> list[Lowered]:
    """One macro for all the units, or else for the most alike, if it does as much as their own."""
    alike = _most_alike(writer.system, writer.procedure, units)
    own = writer.lower(alike[:1])
    for group in (units, alike)[: 1 + (len(alike) < len(units))]:
        with suppress(NotExpressible):
            if len(group) > 1 and (shared := writer.lower(group)).rank <= own.rank:
                ids = {unit.id for unit in group}
                return [shared, *(writer.lower([unit]) for unit in units if unit.id not in ids)]
    return [own if unit is alike[0] else writer.lower([unit]) for unit in units]


def _most_alike(system: System, procedure: Procedure, units: list[Unit]) -> list[Unit]:
    """Those that agree on what cannot be packed, and on which figures that default to 0 do so."""
    involved = [procedure, *system.needed_by(procedure.nodes)]
    read = {node.name for it in involved for node in it.nodes if isinstance(node, f.Get)}
    fields = [it for it in system.kinds[units[0].kind].fields.values() if it.name in read]
    fixed = [it.name for it in fields if not it.changes]
    optional = {
        it.name for it in fields if isinstance(it.default, f.Constant) and it.default.value == 0
    }
    groups: dict[str, list[Unit]] = defaultdict(list)
    for unit in units:
        marks = [
            name in optional and not unit[name] if is_packable(unit[name]) else as_json(unit[name])
            for name in fixed
        ]
        groups[repr(marks)].append(unit)
    return max(groups.values(), key=len)


class _Planned(NamedTuple):
    plan: Plan
    pools: list[Pool]
    nested: Plan | None


class _Writer:
    def __init__(self, ruleset: Ruleset, procedure: Procedure, is_for_unit: bool) -> None:
        self.system = system = ruleset.system
        self.procedure = procedure
        self.planner = Planner(system, procedure)
        self.keys = self.planner.keys
        self.involved = [procedure, *system.called_by(procedure.acts)]
        self.stamp_of_all = stamp_of_all(system, ruleset.units)
        self._asking = Questionnaire(system, procedure, is_for_unit)
        has_second = is_for_unit and any(isinstance(it.type, UnitOf) for it in procedure.inputs[1:])
        self._picking = (
            Questionnaire(system, procedure, True, ruleset.units) if has_second else None
        )
        self._plans: dict[tuple[Questionnaire, tuple[str, ...]], dict[str, _Planned]] = {}

    def lower(self, units: Sequence[Unit]) -> Lowered:
        """A second unit is picked from a dropdown, unless its figures will not go into one."""
        if self._picking:
            with suppress(NotExpressible):
                if (lowered := self._lower(self._picking, units)).form != "by hand":
                    return lowered
        return self._lower(self._asking, units)

    def _lower(self, questionnaire: Questionnaire, units: Sequence[Unit]) -> Lowered:
        inputs = questionnaire.inputs(units)
        plan, pools, nested = self._plan(questionnaire, inputs, units)
        unit = units[0] if len(units) == 1 else None
        name = f"{(unit or self.system).id}-{self.procedure.name}"
        results = (result for macro in (nested or plan).macros for result in macro)
        picks = len(units) > 1 or any(it.picks_unit for row in results for it in row.questions)
        mark = self.stamp_of_all if picks else stamp(self.system, unit)
        if nested:
            macros = self._macros(name, nested, [], inputs, unit, mark)
            plainer = self._macros(f"{name}-plain", plan, pools, inputs, unit, mark)
            return Lowered(self.procedure, units, "automatic", macros, mark, plainer)
        macros = self._macros(name, plan, pools, inputs, unit, mark)
        form: Form = "automatic" if len(macros) == 1 else "chain"
        return Lowered(self.procedure, units, form if plan.is_complete else "by hand", macros, mark)

    def _macros(
        self, name: str, plan: Plan, pools: list[Pool], inputs: Inputs, unit: Unit | None, mark: str
    ) -> list[Macro]:
        procedure, picker = self.procedure, inputs.picker
        title = plain(f"{unit.name}: {procedure.title}" if unit else procedure.title)
        refusals = self._refusals(unit)
        shown = {result.key for macro in plan.macros for result in macro}
        keys = [pair for keys in inputs.new_keys.values() for pair in keys.items()]
        changes = shown - set(self.keys.values())
        given = {name for name, _ in keys} - {name for name, key in keys if key not in changes}
        closing, rule = self._closing(shown, plan.written, given), ("Rule", plain(procedure.about))
        closing.append(stamped := ("Stamp", mark))

        if not plan.is_complete:
            legends = self._legends(pools)
            notes = [rule, *legends.values(), refusals, *closing]
            labels = {chart: key for chart, (key, _) in legends.items()}
            card = Card(f"{title} (by hand)", plan.macros[0], notes, picker, pools, labels)
            return [card.macro(name)]
        if any(self.keys[name] not in shown for name in self.planner.further_results):
            closing.insert(0, rule)
        if (length := len(plan.macros)) == 1:
            card = Card(title, plan.macros[0], [refusals, *closing], picker, nest=plan.nest)
            return [card.macro(name)]

        macros = []
        for number, results in enumerate(plan.macros, 1):
            notes = [refusals] if number == 1 else []
            notes += closing if number == length else [("Next", f"{name}-{number + 1}"), stamped]
            heading = f"{title} ({number} of {length})"
            card = Card(heading, results, notes, picker if number == 1 else None)
            macros.append(card.macro(f"{name}-{number}" if number > 1 else name))
        return macros

    def _plan(
        self, questionnaire: Questionnaire, inputs: Inputs, units: Sequence[Unit]
    ) -> _Planned:
        def figures(names: Iterable[str]) -> str:
            served = [unit.id for unit in units] if len(units) > 1 else []
            return repr([served, *(as_json(unit[name]) for unit in units[:1] for name in names)])

        for (asker, read), plans in self._plans.items():
            if asker is questionnaire and (found := plans.get(figures(read))):
                return found
        plan = self.planner.plan(inputs)
        nested = self.planner.nested_plan(inputs) if len(plan.macros) > 1 else None
        found = _Planned(plan, [] if plan.is_complete else pools_of(inputs), nested)
        self._plans.setdefault((questionnaire, tuple(inputs.read)), {})[figures(inputs.read)] = (
            found
        )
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

    def _closing(
        self, shown: set[str], written: set[str] | None, given: set[str]
    ) -> list[tuple[str, str]]:
        """`given` names the fields whose new values the card has."""
        outputs = (self.keys[step.name] for step in self.procedure.outputs)
        changed = (
            self.system.kinds[target.owner.type.kind].fields[target.name].label
            for procedure in self.involved
            for change in procedure.changes
            for target, _ in change.fields
            if isinstance(target.owner.type, UnitOf) and target.name not in given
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

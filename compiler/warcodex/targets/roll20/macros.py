"""Decides which units share the macros of a procedure, and what each card reminds the GM of."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from warcodex.model import formula as f
from warcodex.model.campaign import Ruleset
from warcodex.model.stamp import stamp, stamp_of_all
from warcodex.model.system import Change, Chart, Procedure, Requirement, System
from warcodex.model.types import RowOf, UnitOf
from warcodex.model.values import Unit, as_json
from warcodex.resolver.interpreter import evaluate
from warcodex.targets.roll20.cards import Card, Macro
from warcodex.targets.roll20.checks import Checks, checks_of
from warcodex.targets.roll20.dice_only import Pool, pools_of
from warcodex.targets.roll20.figures import is_packable
from warcodex.targets.roll20.plans import Plan, Planner
from warcodex.targets.roll20.questionnaire import Inputs, Questionnaire
from warcodex.targets.roll20.questions import distinct, questions_in
from warcodex.targets.roll20.results import NOTES
from warcodex.targets.roll20.syntax import plain
from warcodex.targets.roll20.terms import NotExpressible
from warcodex.targets.roll20.values import SymbolicUnit

# The macro gives its results; or leaves a case to pick or a sum to do; or only rolls the dice.
Form = Literal["automatic", "with a legend", "by hand"]


@dataclass(frozen=True)
class ProcedureMacro:
    """The macro of one procedure, for the units that it serves."""

    procedure: Procedure
    units: Sequence[Unit]
    form: Form
    macro: Macro
    # The one to use in its place, should Roll20 refuse `$[[n]]` or the reading of a sheet.
    plainer: Macro | None
    stamp: str
    # What the page says, since it seldom applies or never changes: headings and their texts.
    notes: list[tuple[str, str]]
    # Whether another macro does this as a part of its work.
    is_part: bool


def macros_of(ruleset: Ruleset) -> list[ProcedureMacro]:
    macros: list[ProcedureMacro] = []
    for procedure in ruleset.system.macros:
        first = procedure.inputs[0].type if procedure.inputs else None
        if not isinstance(first, UnitOf):
            macros.append(_Writer(ruleset, procedure, is_for_unit=False).write(()))
        elif units := list(ruleset.units_of(first.kind)):
            macros += _shared_or_own(_Writer(ruleset, procedure, is_for_unit=True), units)
    return macros


def _shared_or_own(writer: "_Writer", units: list[Unit]) -> list[ProcedureMacro]:
    """One macro for all the units, or else for the most alike, if it does as much as their own."""

    def shared_by(group: list[Unit]) -> ProcedureMacro | None:
        with suppress(NotExpressible):
            shared = writer.write(group)
            if shared.form != "by hand" or writer.write(group[:1]).form == "by hand":
                return shared
        return None

    if len(units) > 1 and (shared := shared_by(units)):
        return [shared]
    alike = _most_alike(writer.system, writer.procedure, units)
    if 1 < len(alike) < len(units) and (shared := shared_by(alike)):
        ids = {unit.id for unit in alike}
        return [shared, *(writer.write([unit]) for unit in units if unit.id not in ids)]
    return [writer.write([unit]) for unit in units]


def _most_alike(system: System, procedure: Procedure, units: list[Unit]) -> list[Unit]:
    """Those that agree on what cannot be packed, and on which figures that default to 0 do so."""
    nodes = [*procedure.nodes, *f.walk(tuple(it.among for it in procedure.inputs))]
    nodes += (node for it in system.needed_by(nodes[:]) for node in it.nodes)
    read = {node.name for node in nodes if isinstance(node, f.Get)}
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
    inputs: Inputs
    # The best plan and the plainer one, each with its dice, if it is by hand, and its tests.
    forms: list[tuple[Plan, list[Pool], Checks]]


class _Writer:
    def __init__(self, ruleset: Ruleset, procedure: Procedure, is_for_unit: bool) -> None:
        self.system = system = ruleset.system
        self.procedure = procedure
        self.planner = Planner(procedure)
        self.keys = self.planner.keys
        self.involved = [procedure, *system.called_by(procedure.acts)]
        called = (it for macro in system.macros for it in system.called_by(macro.acts))
        self.is_part = any(it is procedure for it in called)
        self.stamp_of_all = stamp_of_all(system, ruleset.units)
        self._asking = Questionnaire(system, procedure, is_for_unit)
        has_second = is_for_unit and any(isinstance(it.type, UnitOf) for it in procedure.inputs[1:])
        self._picking = (
            Questionnaire(system, procedure, True, ruleset.units) if has_second else None
        )
        self._plans: dict[tuple[Questionnaire, tuple[str, ...]], dict[str, _Planned]] = {}

    def write(self, units: Sequence[Unit]) -> ProcedureMacro:
        """A second unit is picked from a dropdown, unless its figures will not go into one."""
        if self._picking:
            with suppress(NotExpressible):
                if (macro := self._write(self._picking, units)).form != "by hand":
                    return macro
        return self._write(self._asking, units)

    def _write(self, questionnaire: Questionnaire, units: Sequence[Unit]) -> ProcedureMacro:
        inputs, (best, plainest) = self._plan(questionnaire, units)
        plan, _, checks = best
        unit = units[0] if len(units) == 1 else None
        name = f"{(unit or self.system).id}-{self.procedure.name}"
        picks = any(it.picks_unit for it in checks.questions)
        mark = self.stamp_of_all if picks else stamp(self.system, unit)
        macro = self._card(*best, inputs, unit, mark, is_plain=False).macro(name)
        plainer = None
        if plan.nests or any(it.reads_sheet for it in checks.questions):
            plainer = self._card(*plainest, inputs, unit, mark, True).macro(f"{name}-plain")
        form: Form = "with a legend" if plan.has_legend else "automatic"
        form = form if plan.is_complete else "by hand"
        notes = self._page_notes(plan, checks, inputs, unit)
        return ProcedureMacro(
            self.procedure, units, form, macro, plainer, mark, notes, self.is_part
        )

    def _card(
        self,
        plan: Plan,
        pools: list[Pool],
        checks: Checks,
        inputs: Inputs,
        unit: Unit | None,
        mark: str,
        is_plain: bool,
    ) -> Card:
        procedure = self.procedure
        title = plain(f"{unit.name}: {procedure.title}" if unit else procedure.title)
        title += "" if plan.is_complete else " (by hand)"
        shown = {cell.result.key for cell in plan.cells}
        lacks_some = any(self.keys[name] not in shown for name in self.planner.further_results)
        legends = self._legends(pools)
        always = (it for it in procedure.changes if not it.when and not it.loop)
        notes = [
            ("Rule", plain(procedure.about) if lacks_some or not plan.is_complete else ""),
            *legends.values(),
            ("Keep track of", _listed(self._not_given(always, plan, inputs))),
            ("Stamp", mark),
        ]
        untested = _listed(self._untested(checks, unit), " ")
        labels = {chart: key for chart, (key, _) in legends.items()}
        later = ((it, inputs.values[it.name]) for it in procedure.inputs[1:])
        units = [
            (plain(field.label), plain(value.options[0].name))
            for field, value in later
            if isinstance(value, SymbolicUnit) and len(value.options) == 1
        ]
        return Card(title, plan, checks, units, notes, untested, pools, labels, is_plain)

    def _plan(self, questionnaire: Questionnaire, units: Sequence[Unit]) -> _Planned:
        def figures(names: Iterable[str]) -> str:
            served = [unit.id for unit in units] if len(units) > 1 else []
            return repr([served, *(as_json(unit[name]) for unit in units[:1] for name in names)])

        for (asker, read), plans in self._plans.items():
            if asker is questionnaire and (found := plans.get(figures(read))):
                return found
        found = _Planned(inputs := questionnaire.inputs(units), [])
        for plan in self.planner.plans(inputs):
            pools = [] if plan.is_complete else pools_of(inputs)
            terms = [cell.term for cell in plan.cells]
            terms += (cell.result.before for cell in plan.cells if cell.result.before)
            terms += (term for pool in pools for term in (pool.count, pool.sides))
            # The list of units is asked for even if nothing reads it, to say which are served.
            asked = [*questions_in(terms), *filter(None, [inputs.picker])]
            found.forms.append((plan, pools, checks_of(inputs, asked)))
        known = self._plans.setdefault((questionnaire, tuple(inputs.read)), {})
        return known.setdefault(figures(inputs.read), found)

    def _page_notes(
        self, plan: Plan, checks: Checks, inputs: Inputs, unit: Unit | None
    ) -> list[tuple[str, str]]:
        procedure, shown = self.procedure, {cell.result.key for cell in plan.cells}
        tested = (it for it in procedure.requires if it not in checks.untested)
        untested = self._untested(checks, unit)
        untested += (self._sentence(r, it, None) for it in self.involved[1:] for r in it.requires)
        outputs = (self.keys[step.name] for step in procedure.outputs)
        changes = (change for it in self.involved for change in it.changes)
        then = (self.system.procedures[it.call.procedure].title for it in procedure.follow_ups)
        notes = [
            (
                "It shows an error if",
                _listed((self._sentence(it, procedure, unit) for it in tested), " "),
            ),
            ("It cannot tell if", _listed(untested, " ")),
            ("It does not show", _listed(key for key in outputs if key not in shown)),
            ("Where they change, keep track of", _listed(self._not_given(changes, plan, inputs))),
            ("Afterwards, see to", _listed(then)),
        ]
        return [note for note in notes if note[1]]

    def _untested(self, checks: Checks, unit: Unit | None) -> list[str]:
        needs = (self._sentence(it, self.procedure, unit) for it in checks.untested)
        return [*needs, *(f"“{it.prompt}” is not allowed." for it in checks.unlimited)]

    def _not_given(self, changes: Iterable[Change], plan: Plan, inputs: Inputs) -> Iterator[str]:
        """The labels of the fields that these set, and whose new values the card lacks."""
        shown = {cell.result.key for cell in plan.cells if cell.result.before}
        keys = [pair for keys in inputs.new_keys.values() for pair in keys.items()]
        given = {name for name, key in keys if key in shown}
        return (
            self.system.kinds[target.owner.type.kind].fields[target.name].label
            for change in changes
            for target, _ in change.fields
            if isinstance(target.owner.type, UnitOf) and target.name not in given
        )

    def _sentence(self, need: Requirement, procedure: Procedure, unit: Unit | None) -> str:
        """Its holes are not known yet, so each says what it stands for."""
        own = {procedure.inputs[0].name: unit} if unit else {}
        names = {field.name: field.label for field in procedure.inputs}
        names |= {name: it.name for name, it in own.items()}
        text = ""
        for part in need.otherwise.parts:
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

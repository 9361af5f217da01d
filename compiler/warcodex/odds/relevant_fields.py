"""Finds the fields of units that can affect a result, so that the others can be ignored."""

from collections.abc import Iterable, Iterator

from warcodex.model import formula as f
from warcodex.model.system import Procedure, System
from warcodex.model.types import ListOf, Record, Type, UnitOf


def fields_that_matter(system: System, formulas: Iterable[f.Formula]) -> set[tuple[str, str]]:
    """The kind and name of each field that the formulas depend on, however often they run."""
    dependencies = _Dependencies(system)
    for formula in formulas:
        dependencies.note(formula)
        dependencies.note_whole(formula.type)
    # A procedure needs more of its steps as more of what it sets or gives is found to matter.
    while True:
        before = dependencies.size
        for name in list(dependencies.procedures):
            dependencies.review(system.procedures[name])
        if dependencies.size == before:
            return dependencies.fields


class _Dependencies:
    def __init__(self, system: System) -> None:
        self.system = system
        self.fields: set[tuple[str, str]] = set()
        self.members: set[str] = set()
        self.procedures: set[str] = set()
        self._variables: dict[int, set[str]] = {}
        self._may_stop: dict[int, bool] = {}

    @property
    def size(self) -> int:
        return len(self._variables)

    def note(self, part: f.Formula | f.Loop) -> set[str]:
        """Note that something is needed, and give the variables that it reads."""
        if id(part) not in self._variables:
            variables = self._variables[id(part)] = set()
            for node in f.walk(part):
                match node:
                    case f.Variable():
                        variables.add(node.name)
                    case f.Get(owner=f.Node(type=UnitOf(kind))):
                        self.fields.add((kind, node.name))
                    case f.Get(owner=f.Node(type=Record())):
                        self.members.add(node.name)
                    case f.Call():
                        self.procedures.add(node.procedure)
                    case f.NewUnit():
                        for field in self.system.kinds[node.kind].fields.values():
                            if field.default:
                                self.note(field.default)
                    case f.Words():
                        for hole in node.parts:
                            if not isinstance(hole, str):
                                self.note_whole(hole.type)
        return self._variables[id(part)]

    def note_whole(self, type_: Type) -> None:
        """Note that a value of this type is shown."""
        match type_:
            case ListOf(item):
                self.note_whole(item)
            case UnitOf(kind):
                self.fields.add((kind, "name"))
            case Record(members):
                for member in members:
                    self.members.add(member.name)
                    self.note_whole(member.type)

    def review(self, procedure: Procedure) -> None:
        wanted = {step.name for step in procedure.outputs} & self.members
        for part in filter(None, self._effects(procedure)):
            wanted |= self.note(part)
        for step in reversed(procedure.steps):
            if step.name in wanted or self._has_effects(step.formula):
                wanted |= self.note(step.formula)

    def _effects(self, procedure: Procedure) -> Iterator[f.Formula | f.Loop | None]:
        yield procedure.gives
        yield from (field.default for field in procedure.inputs)
        yield from (requirement.that for requirement in procedure.requires)
        for follow_up in procedure.follow_ups:
            yield from (follow_up.loop, follow_up.when, follow_up.call)
        for change in procedure.changes:
            for target, formula in change.fields:
                assert isinstance(target.owner.type, UnitOf)
                parts = (change.loop, change.when, target.owner, formula)
                is_read = (target.owner.type.kind, target.name) in self.fields
                if is_read or any(map(self._can_stop, parts)):
                    yield from parts

    def _has_effects(self, formula: f.Formula) -> bool:
        """Whether a step matters though nothing reads it."""
        if isinstance(formula, f.Call) and self.system.procedures[formula.procedure].changes_state:
            return True
        return self._can_stop(formula)

    def _can_stop(self, part: object) -> bool:
        """Whether it can be refused or be a fault. With a field ignored, that would be mistimed."""
        if id(part) not in self._may_stop:
            self._may_stop[id(part)] = any(map(self._can_fail, f.walk(part)))
        return self._may_stop[id(part)]

    def _can_fail(self, node: f.Node) -> bool:
        match node:
            case f.Apply(function="//" | "%" | "divide_up", arguments=(_, divisor)):
                return not isinstance(divisor, f.Constant)
            case f.Apply(function="item") | f.Apply(function="first", arguments=(_,)):
                return True
            case f.Dice():
                return not isinstance(node.sides, f.Constant)
            case f.Call():
                callee = self.system.procedures[node.procedure]
                return bool(callee.requires) or any(map(self._can_stop, callee.acts))
            case f.Lookup():
                return self.system.charts[node.chart].by_number
        return False

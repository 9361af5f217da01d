"""Makes up runs of a macro: what is saved, what the GM enters, and what should follow."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from warcodex.model.campaign import Codex
from warcodex.model.system import Field, Procedure
from warcodex.model.types import ListOf, Number, Secrecy, Truth, UnitOf, is_showable, item_type
from warcodex.model.values import Row, Unit, Value, in_words
from warcodex.resolver import inputs
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Names
from warcodex.verify.cases import Case, CaseMaker
from warcodex.verify.foundry.saved import Encoder, Kept, copy_of, save_text
from warcodex.verify.scope import Scope
from warcodex.verify.search import every_case, search

# For each macro, after those that try its share of the units. Probes try its rule on many more.
SITTINGS = 8
# Listing needs no search, and proves more, so it may take this many times the budget.
_LISTING = 16
# Each generation and roll mode, with who should then see the card.
_MODES = (
    (13, "publicroll", "public"),
    (14, "public", "public"),
    (13, "gmroll", "gm"),
    (14, "gm", "gm"),
    (13, "blindroll", "blind"),
    (14, "blind", "blind"),
    (13, "selfroll", "self"),
    (14, "self", "self"),
)
# What is saved for a unit that is not in the build must be left alone.
_BYSTANDER = {"-bystander": {"left": "alone"}}
_DEEPEST_NEW_UNIT = 2


@dataclass
class Script:
    """What the GM does at a dialog."""

    # How units come by their state: it was saved, it is typed, or it is typed after a reset.
    manner: Literal["saved", "typed", "afresh"]
    answers: list[tuple[str, str | int]] = field(default_factory=list)
    # What each control should show when the dialog is done, or None if it must not be there.
    controls: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    saved: dict[str, Any] = field(default_factory=lambda: dict(_BYSTANDER))
    copies: Counter[str] = field(default_factory=Counter)
    made: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Sitting:
    case: Case
    script: Script
    # The inputs that are not at their defaults.
    chosen: Names
    flag: str
    generation: int
    mode: str
    audience: str

    def for_mock(self) -> dict[str, Any]:
        setting = {"generation": self.generation, "mode": self.mode, "flag": self.flag}
        return setting | {"answers": self.script.answers, "faces": self.case.faces}


def sittings_for(codex: Codex, procedure: Procedure, scope: Scope) -> tuple[list[Sitting], bool]:
    """A macro's sittings, and whether they have every input with every roll."""

    def make() -> tuple[list[Sitting], bool]:
        maker = _SittingMaker(codex, procedure, _share(codex, procedure))
        return maker.sittings(SITTINGS * scope.effort)

    return scope.once(("sittings", codex.system.id, procedure.name), make)


def _share(codex: Codex, procedure: Procedure) -> Iterator[Unit]:
    """Each unit is dealt to one of the macros that can take it, so that all are tried."""
    for kind in codex.system.kinds:
        takers = [it.name for it in codex.system.macros if kind in map(_picks, it.inputs)]
        if procedure.name in takers:
            yield from codex.units_of(kind)[takers.index(procedure.name) :: len(takers)]


def _picks(field: Field) -> str | None:
    """The kind of unit that a field takes from the list of all units."""
    type_ = item_type(field.type)
    return type_.kind if isinstance(type_, UnitOf) and not field.among else None


def _spelt(value: Value) -> str:
    match value:
        case bool():
            return str(value).lower()
        case Row():
            return str(value.key)
        case Kept():
            return value.key
        case Unit():
            raise BadInput("", "A unit that a formula makes has no key to pick it by.")
    return str(value)


class _SittingMaker:
    def __init__(self, codex: Codex, procedure: Procedure, share: Iterable[Unit]) -> None:
        self.codex = codex
        self.system = codex.system
        self.procedure = procedure
        self.untried = list(share)
        self.maker = CaseMaker(codex, f"foundry/{codex.system.id}/{procedure.name}")
        self.random = self.maker.random
        self.script = Script("saved")
        self.wants_new_unit = False
        self.made = 0

    def sittings(self, budget: int) -> tuple[list[Sitting], bool]:
        first = list(self._for_each_unit_and_mode())
        # A GM can type in any unit at all, so a macro that takes one has no end of inputs.
        if not any(isinstance(item_type(it.type), UnitOf) for it in self.procedure.inputs):
            listed = every_case(self.maker, self._sitting, budget * _LISTING)
            if listed is not None:
                return first + listed, True
        found = search(self.maker, self._sitting, budget, lambda it: it.case)
        return first + found, False

    def _for_each_unit_and_mode(self) -> Iterator[Sitting]:
        # Some tries come to nothing: there may be nothing to choose in the state that was made up.
        for _ in range((len(self.untried) + len(_MODES)) * 4 + SITTINGS):
            if self.made >= len(_MODES) and not self.untried:
                return
            untried = list(self.untried)
            try:
                yield self._sitting()
            except (BadInput, Refused, RuleError):
                self.untried = untried[::-1]

    def _sitting(self) -> Sitting:
        self.script = Script(self.random.choice(("saved", "saved", "typed", "afresh")))
        self.wants_new_unit = self.random.random() < 0.2
        values, chosen = self._fields("", self.procedure.inputs, 0)
        flag = save_text(self.system.id, self.script.saved)
        case = replace(self.maker.case(self.procedure, chosen), entered=values)
        self.made += 1
        return Sitting(case, self.script, chosen, flag, *_MODES[self.made % len(_MODES)])

    def _fields(
        self, prefix: str, fields: Sequence[Field], depth: int
    ) -> tuple[dict[str, Value], dict[str, Value]]:
        """A value for each field, and those of them that are not at their defaults."""
        values: dict[str, Value] = {}
        chosen = {}
        for it in fields:
            name = prefix + it.name
            usual = inputs.default(self.system, it, values) if it.default else None
            # A new unit has many fields, but its choices are what take rules down other branches.
            is_dull = depth and not it.among
            if it.default and self.maker.skips(0.7 if is_dull else 0.2):
                value = usual
                if not _picks(it):
                    self._show(name, it, value, values)
            elif kind := _picks(it):
                value = self._units(name, it, kind, depth)
            else:
                value = self.maker.value(it, values)
                self._show(name, it, value, values, enter=True)
            values[it.name] = value
            if not it.default or value != usual:
                chosen[it.name] = value
        return values, chosen

    def _show(
        self, name: str, it: Field, value: Value, earlier: Names, enter: bool = False
    ) -> None:
        """Note what a field's controls should hold, and perhaps have the GM enter it."""
        choices = inputs.choices(self.system, it, earlier)
        is_typed = item_type(it.type) == Number() and choices is None
        expected: dict[str, Any] = {}
        if choices is not None and item_type(it.type) != Truth():
            expected["options"] = {_spelt(choice): in_words(choice) for choice in choices}
        if not isinstance(it.type, ListOf):
            texts = {name: _spelt(value)}
            if is_typed:
                expected["range"] = [
                    at for at in inputs.bounds(self.system, it, earlier) if at is not None
                ]
        elif is_typed:
            texts = {name: ", ".join(map(str, value))}
        else:
            texts = {f"{name}-{place}": _spelt(item) for place, item in enumerate(value, 1)}
        self.script.controls |= {key: {"value": text, **expected} for key, text in texts.items()}
        if enter:
            self.script.answers += texts.items()
            if isinstance(it.type, ListOf) and not is_typed:
                self.script.answers.append((name, len(value)))

    def _units(self, name: str, it: Field, kind: str, depth: int) -> Value:
        if not isinstance(it.type, ListOf):
            return self._unit(name, kind, depth)
        length = it.lengths[0] if depth else self.random.choice(it.lengths[:4])
        units = tuple(self._unit(f"{name}-{place + 1}", kind, depth) for place in range(length))
        self.script.answers.append((name, length))
        return units

    def _unit(self, name: str, kind: str, depth: int) -> Kept:
        built = self.codex.units_of(kind)
        if not built or (self.wants_new_unit and not depth):
            return self._new_unit(name, kind, depth)
        original = next((it for it in self.untried if it.kind == kind), None)
        if original:
            self.untried.remove(original)
        original = original or self.random.choice(built)
        self.script.copies[original.id] += 1
        copy = self.script.copies[original.id]
        self.script.answers += [(name, original.id), (f"{name}--copy", str(copy))]
        self.script.controls[name] = {"value": original.id, "offers": (original.id, original.name)}
        unit = copy_of(self.system, original, copy)[0]
        self._wear(name, unit, self.script.manner)
        return unit

    def _new_unit(self, name: str, kind: str, depth: int) -> Kept:
        """One that is typed in whole, or else was at an earlier sitting."""
        if depth > _DEEPEST_NEW_UNIT:
            raise BadInput(name, "Each unit of this kind needs another.")
        script, fields = self.script, self.system.kinds[kind].fields.values()
        answers, controls = list(script.answers), dict(script.controls)
        script.answers.append((name, "+"))
        _, given = self._fields(f"{name}-", [it for it in fields if it.role == "given"], depth + 1)
        key = f"{kind}+{sum(it.startswith(f'{kind}+') for it in script.made) + 1}"
        unit = Kept(kind, kind, inputs.muster(self.system, kind, kind, given).fields, key)
        script.made.append(key)
        if script.manner == "saved" and not self.wants_new_unit:
            script.answers, script.controls = [*answers, (name, key)], controls
            self._wear(name, unit, "saved")
        return unit

    def _wear(self, name: str, unit: Kept, manner: str) -> None:
        """Give a unit the state that some play might have left it in."""
        state = [
            it
            for it in self.system.kinds[unit.kind].state
            if is_showable(it.type) and not isinstance(item_type(it.type), UnitOf | ListOf)
        ]
        if manner == "afresh" and state:
            stale = Kept(unit.kind, unit.id, dict(unit.fields), unit.key, unit.start)
            stale.fields |= {it.name: self.maker.value(it, unit.fields) for it in state}
            self._save(stale)
            self.script.answers.append((f"{name}--afresh", "true"))
        for it in state:
            is_sealed, control = it.secrecy == Secrecy.SEALED, f"{name}-{it.name}"
            is_worn = self.random.random() < 0.6 and (manner == "saved" or not is_sealed)
            if is_worn:
                unit.fields[it.name] = self.maker.value(it, unit.fields)
            if is_sealed:
                self.script.controls |= {control: None, f"{control}-1": None}
            else:
                self._show(control, it, unit[it.name], unit.fields, is_worn and manner != "saved")
        if manner == "saved":
            self._save(unit)

    def _save(self, unit: Kept) -> None:
        entries = Encoder(self.system, self.script.made).saved(unit)
        self.script.saved |= {key: entry for key, entry in entries.items() if entry}

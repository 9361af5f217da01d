"""Forecasts an encounter, or a battle whose inputs were typed as `name=value`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from warcodex import odds as engine
from warcodex.diagnostics import WarcodexError, fault, quoted, suggest
from warcodex.model.system import Field
from warcodex.model.types import Text
from warcodex.model.values import Unit
from warcodex.odds.forecasts import FULL_EFFORT, Effort, policy_of
from warcodex.odds.report import Briefing, Odds, by_word, reported, spelt
from warcodex.project.encounters import EncounterReader, is_encounter
from warcodex.project.entries import EntryReader
from warcodex.project.library import Library
from warcodex.project.typed_inputs import typed_in
from warcodex.resolver import battles
from warcodex.resolver.inputs import default
from warcodex.resolver.interpreter import Names, evaluate
from warcodex.resolver.labels import winner_names
from warcodex.source.documents import UnitFile
from warcodex.source.nodes import Scalar
from warcodex.source.scalars import title_from


class Forecaster:
    """Inputs fill in the battle's fields and those of its policy, or change an encounter's."""

    def __init__(
        self, reader: EntryReader, battle: str, seed: int, encounter: UnitFile | None = None
    ) -> None:
        self.system = reader.system
        self.kind = self.system.kinds[battle]
        self.outputs = dict(self.system.battles[battle].outputs)
        self.policy = policy_of(self.system, battle)
        self.seed = seed
        self.encounter = encounter
        self._reader = reader

    @classmethod
    def of(cls, library: Library, name: str, battle: str | None, seed: int) -> "Forecaster":
        if battle is None and name not in library.system_ids():
            file = library.unit_file(Scalar(name))
            if not is_encounter(system := library.system(file.system), file):
                help = "An encounter's file names a `battle`. Or give a system and a battle."
                raise fault("wrong-type", f"`{file.id}` is a unit, not an encounter.", None, help)
            reader = EncounterReader(system, library.unit_file, file)
            return cls(reader, reader.kind.name, seed, file)
        system = library.system(Scalar(name))
        if battle is None:
            message = f"Name a battle of {system.id}, or give an encounter."
            raise fault("missing", message, None, suggest("", system.battles))
        if battle not in system.battles:
            help = suggest(battle, system.battles)
            if battle in system.procedures:
                help = f"It is a procedure. Run `warcodex odds {system.id} {battle}`."
            raise fault("unknown-name", f"{system.id} has no battle {quoted(battle)}.", None, help)
        return cls(library.reader(system), battle, seed)

    def briefing(
        self,
        inputs: Mapping[str, str],
        varied: Mapping[str, Sequence[str]],
        progress: Callable[[str], None],
        effort: Effort = FULL_EFFORT,
    ) -> Briefing:
        """Inputs that are varied move in step."""
        if varied and "winner" not in self.outputs:
            raise WarcodexError(f"`{self.kind.name}` has no `winner` whose chance could vary.")
        steps = [
            dict(zip(varied, step, strict=True)) for step in zip(*varied.values(), strict=True)
        ]
        inputs = dict(inputs)
        for name, values in varied.items():
            field = self.kind.fields.get(name)
            if field and not field.default and not self.encounter:
                inputs.setdefault(name, values[0])
        # A mistake in the last step should not come to light after a long wait.
        battle, _ = self.start(inputs)
        for step in steps:
            self.start(inputs | step)

        odds, forecasts = self.forecast(inputs, progress, effort), []
        for number, step in enumerate(steps, 1):
            note = partial(_prefixed, progress, f"Step {number} of {len(steps)}")
            is_done = step.items() <= inputs.items()
            forecasts.append(
                (list(step.values()), odds if is_done else self.forecast(inputs | step, note))
            )
        title = battle.name if self.encounter else self.kind.title
        sides, labels = self.sides(battle), self.labels(battle)
        return Briefing(
            title, self.system.name, inputs, odds, sides, list(varied), forecasts, labels
        )

    def sides(self, battle: Unit) -> dict[str, str]:
        """The name of each unit that a `winner` can stand for: by its field, or one of `sides`."""
        named = winner_names(self.kind.fields.values(), battle.fields)
        formula = self.outputs.get("winner")
        words = formula.type.choices if formula and isinstance(formula.type, Text) else None
        words = words or (*_listed_sides(battle), *named)
        return {word: named.get(word, word) for word in words}

    def winners(self, inputs: Mapping[str, object] | None = None) -> list[str]:
        """Each side that could be the `winner`, whether or not it has any chance."""
        formula = self.outputs.get("winner")
        if not formula or not isinstance(formula.type, Text):
            return []
        words = formula.type.choices or _listed_sides(self.start(inputs or {})[0])
        return [word for word in words if word != "none"]

    def encounter_reader(self) -> EncounterReader:
        assert self.encounter
        return EncounterReader(self.system, self._reader.find_unit, self.encounter)

    def labels(self, battle: Unit) -> dict[str, str]:
        formulas = self.system.battles[battle.kind].output_labels
        labels = {n: evaluate(self.system, it, {"battle": battle}) for n, it in formulas.items()}
        return {name: label for name, label in labels.items() if label != title_from(name)}

    def forecast(
        self,
        inputs: Mapping[str, object],
        progress: Callable[[str], None] = lambda news: None,
        effort: Effort = FULL_EFFORT,
    ) -> Odds:
        found = engine.forecast(self.system, *self.start(inputs), self.seed, progress, effort)
        rounds = {spelt(side): by_word(it) for side, it in found.rounds_by_winner.items()}
        return replace(reported(found), stalemate=found.stalemate, rounds_by_winner=rounds)

    def start(self, inputs: Mapping[str, object]) -> tuple[Unit, Names]:
        """The battle before its first round, and the policy's further inputs."""
        battle, choices, _ = self._read(inputs)
        return battle, choices

    def field(self, name: str, inputs: Mapping[str, object]) -> tuple[Field, Names]:
        """The field that an input such as `b.members` sets, and the values of those beside it."""
        battle, choices, units = self._read(inputs)
        owner, _, last = name.rpartition(".")
        if not owner:
            fields = {it.name: it for it in self.policy.inputs[1:]} | dict(self.kind.fields)
            values = {self.policy.inputs[0].name: battle, **choices, **battle.fields}
            if last in fields and last not in values:
                values[last] = default(self.system, fields[last], values)
        elif owner in units:
            fields, values = dict(self.system.kinds[units[owner].kind].fields), units[owner].fields
        else:
            message = f"This battle has no unit {quoted(owner)}."
            raise fault("unknown-name", message, None, suggest(owner, units))
        if last not in fields:
            raise fault(
                "unknown-name", f"There is no field {quoted(name)}.", None, suggest(last, fields)
            )
        return fields[last], values

    def _read(self, inputs: Mapping[str, object]) -> tuple[Unit, Names, dict[str, Unit]]:
        fields = self.kind.fields
        own, *further = self.policy.inputs
        names = [field.name for field in further]
        choices = {key: it for key, it in inputs.items() if key.partition(".")[0] in names}
        given = {key: it for key, it in inputs.items() if key in fields or key not in choices}
        if self.encounter:
            reader = self.encounter_reader()
            entered, units = reader.read(typed_in(given), names).entered, reader.by_short_name
        else:
            values = self._reader.fields(
                fields.values(), typed_in(given), allowed=[*fields, *names]
            )
            entered, units = {name: it for name, it in values.items() if name in given}, {}
        battle = battles.start(self.system, self.kind.name, entered)
        chosen = self._reader.entered(self.policy.inputs, typed_in(choices), {own.name: battle})
        units |= {name: it for name, it in entered.items() if isinstance(it, Unit)}
        return battle, {name: value for name, value in chosen.items() if name != own.name}, units


def _listed_sides(battle: Unit) -> list[str]:
    sides = battle.fields.get("sides")
    return [it.name for it in sides if isinstance(it, Unit)] if isinstance(sides, tuple) else []


def _prefixed(progress: Callable[[str], None], prefix: str, news: str) -> None:
    progress(f"{prefix}: {news}")

"""Forecasts a battle whose inputs were typed as `name=value`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from warcodex import odds as engine
from warcodex.diagnostics import WarcodexError, fault, quoted, suggest
from warcodex.model.values import Unit
from warcodex.odds.forecasts import policy_of
from warcodex.odds.report import Briefing, Odds, by_word, reported, spelt
from warcodex.project.entries import EntryReader
from warcodex.project.typed_inputs import typed_in
from warcodex.resolver import battles
from warcodex.resolver.interpreter import Names, evaluate
from warcodex.source.scalars import title_from


class Forecaster:
    def __init__(self, reader: EntryReader, battle: str, seed: int) -> None:
        system = reader.system
        if battle not in system.battles:
            help = suggest(battle, system.battles)
            if battle in system.procedures:
                help = f"It is a procedure. Run `warcodex odds {system.id} {battle}`."
            raise fault("unknown-name", f"{system.id} has no battle {quoted(battle)}.", None, help)
        self.system = system
        self.kind = system.kinds[battle]
        self.policy = policy_of(system, battle)
        self.seed = seed
        self._reader = reader

    def briefing(
        self,
        inputs: Mapping[str, str],
        varied: Mapping[str, Sequence[str]],
        progress: Callable[[str], None],
    ) -> Briefing:
        """Inputs that are varied move in step."""
        if varied and "winner" not in dict(self.system.battles[self.kind.name].outputs):
            raise WarcodexError(f"`{self.kind.name}` has no `winner` whose chance could vary.")
        steps = [
            dict(zip(varied, step, strict=True)) for step in zip(*varied.values(), strict=True)
        ]
        inputs = dict(inputs)
        for name, values in varied.items():
            field = self.kind.fields.get(name)
            if field and not field.default:
                inputs.setdefault(name, values[0])
        # A mistake in the last step should not come to light after a long wait.
        battle, _ = self.start(inputs)
        for step in steps:
            self.start(inputs | step)

        odds, forecasts = self.forecast(inputs, progress), []
        for number, step in enumerate(steps, 1):
            note = partial(_prefixed, progress, f"Step {number} of {len(steps)}")
            is_done = step.items() <= inputs.items()
            forecasts.append(
                (list(step.values()), odds if is_done else self.forecast(inputs | step, note))
            )
        sides = {name: it.name for name, it in battle.fields.items() if isinstance(it, Unit)}
        title, labels = self.kind.title, self._labels(battle)
        return Briefing(
            title, self.system.name, inputs, odds, sides, list(varied), forecasts, labels
        )

    def _labels(self, battle: Unit) -> dict[str, str]:
        formulas = self.system.battles[battle.kind].output_labels
        labels = {n: evaluate(self.system, it, {"battle": battle}) for n, it in formulas.items()}
        return {name: label for name, label in labels.items() if label != title_from(name)}

    def forecast(
        self, inputs: Mapping[str, object], progress: Callable[[str], None] = lambda news: None
    ) -> Odds:
        found = engine.forecast(self.system, *self.start(inputs), self.seed, progress)
        rounds = {spelt(side): by_word(it) for side, it in found.rounds_by_winner.items()}
        return replace(reported(found), stalemate=found.stalemate, rounds_by_winner=rounds)

    def start(self, inputs: Mapping[str, object]) -> tuple[Unit, Names]:
        """The battle before its first round, and the policy's further inputs."""
        fields = self.kind.fields
        own, *further = self.policy.inputs
        names = [field.name for field in further]
        choices = {key: it for key, it in inputs.items() if key.partition(".")[0] in names}
        given = {key: it for key, it in inputs.items() if key in fields or key not in choices}
        allowed = [*fields, *names]
        values = self._reader.fields(fields.values(), typed_in(given), allowed=allowed)
        entered = {name: value for name, value in values.items() if name in given}
        battle = battles.start(self.system, self.kind.name, entered)
        chosen = self._reader.entered(self.policy.inputs, typed_in(choices), {own.name: battle})
        return battle, {name: value for name, value in chosen.items() if name != own.name}


def _prefixed(progress: Callable[[str], None], prefix: str, news: str) -> None:
    progress(f"{prefix}: {news}")

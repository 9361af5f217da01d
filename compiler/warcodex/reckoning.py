"""Works out odds and forecasts for inputs that were typed as `name=value`."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from math import sqrt

from warcodex import odds as engine
from warcodex.diagnostics import WarcodexError, fault, quoted, suggest
from warcodex.library import Library
from warcodex.model.system import System
from warcodex.model.values import Row, Unit, Value, as_json
from warcodex.odds.figures import percent
from warcodex.odds.forecasts import STALEMATE_ROUNDS, policy_of
from warcodex.odds.sampler import SEED
from warcodex.odds.tally import AtLeast
from warcodex.resolver import battles
from warcodex.resolver.interpreter import Names, evaluate
from warcodex.rolling import find_procedure, open_system, typed_in
from warcodex.source.scalars import title_from


@dataclass(frozen=True)
class Odds:
    """The chance of each value of each output. A value is spelt as on the command line."""

    exact: bool
    outputs: dict[str, dict[str, Fraction]]
    # The chance of each refusal or fault. With those of any one output, they add up to 1.
    failures: dict[str, Fraction]
    # If not exact: how many trials were made, and how far off a chance may be, 19 times in 20.
    samples: int | None
    error: float | None
    # These two are for a battle. The rounds are in the battles that each side wins.
    stalemate: Fraction = Fraction(0)
    rounds_by_winner: dict[str, dict[str, Fraction]] = field(default_factory=dict)

    @property
    def method(self) -> str:
        if self.exact:
            return "These chances are exact."
        return (
            f"These chances are from {self.samples:,} trials, as exact ones would take too long."
            f" Each is within {self.error:.1%} either way, 19 times in 20."
        )


def odds(
    system: str | os.PathLike[str],
    procedure: str,
    inputs: Mapping[str, object] | None = None,
    *,
    seed: int = SEED,
) -> Odds:
    """The odds of a procedure's outputs. The seed is used only if they must be sampled."""
    return reported(outcomes(os.fspath(system), procedure, inputs or {}, seed))


def outcomes(source: str, name: str, inputs: Mapping[str, object], seed: int) -> engine.Outcomes:
    library, system = open_system(source)
    procedure = find_procedure(system, name)
    entered = library.reader(system).entered(procedure.inputs, typed_in(inputs))
    return engine.outcomes(system, procedure, entered, seed=seed)


def forecast(
    system: str | os.PathLike[str],
    battle: str,
    inputs: Mapping[str, object] | None = None,
    *,
    seed: int = SEED,
) -> Odds:
    """The odds of a whole battle. The inputs are its given fields, and those of its policy."""
    return Forecaster(*open_system(os.fspath(system)), battle, seed).forecast(inputs or {})


@dataclass(frozen=True)
class Briefing:
    """A forecast with all that a page or a terminal says about it."""

    title: str
    system: str
    inputs: dict[str, str]
    odds: Odds
    # The names of the units that a winner such as `a` stands for.
    sides: dict[str, str]
    # The inputs that were varied, and a forecast for each step with their values at that step.
    varied: list[str]
    steps: list[tuple[list[str], Odds]]
    # What the rules call an output, where that is more than its name.
    labels: dict[str, str] = field(default_factory=dict)

    def side(self, winner: str) -> str:
        name = self.sides.get(winner, winner)
        is_plain = name == winner or (name.startswith("The ") and name.endswith(f" {winner}"))
        return name if is_plain else f"{name} ({winner})"

    @property
    def others(self) -> dict[str, dict[str, Fraction]]:
        """The outputs besides the winner, the rounds, and the truths for single units."""
        outputs = self.odds.outputs
        return {n: outputs[n] for n in outputs if n not in ("winner", "rounds") and "." not in n}

    @property
    def stalemate(self) -> str:
        ending = "never end" if self.odds.exact else f"go on past {STALEMATE_ROUNDS:,} rounds"
        return f"Stalemate: {percent(self.odds.stalemate)} of battles {ending}."

    @property
    def method(self) -> str:
        """That of the least certain forecast."""
        forecasts = [self.odds, *(odds for _, odds in self.steps)]
        roughest = max(forecasts, key=lambda odds: odds.error or 0)
        is_mixed = self.odds.exact and not roughest.exact
        return roughest.method.replace("These", "Some of these") if is_mixed else roughest.method

    @property
    def winners(self) -> list[str]:
        """Those of every step, with nobody last."""
        forecasts = [self.odds, *(odds for _, odds in self.steps)]
        found = {winner for odds in forecasts for winner in odds.outputs.get("winner", ())}
        return sorted(found, key=lambda winner: (winner == "none", winner))


class Forecaster:
    def __init__(self, library: Library, system: System, battle: str, seed: int) -> None:
        if battle not in system.battles:
            help = suggest(battle, system.battles)
            if battle in system.procedures:
                help = f"It is a procedure. Run `warcodex odds {system.id} {battle}`."
            raise fault("unknown-name", f"{system.id} has no battle {quoted(battle)}.", None, help)
        self.system = system
        self.kind = system.kinds[battle]
        self.policy = policy_of(system, battle)
        self.seed = seed
        self._reader = library.reader(system)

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
        rounds = {_spelt(side): _by_word(it) for side, it in found.rounds_by_winner.items()}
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


def reported(found: engine.Outcomes, by_label: bool = False) -> Odds:
    """A program knows a row of a table by its key, and a person `by_label`."""
    if not any(found.outputs.values()) and found.failures:
        raise max(found.failures, key=found.failures.__getitem__).error()
    failures: dict[str, Fraction] = defaultdict(Fraction)
    for failure, chance in found.failures.items():
        failures[failure.message] += chance
    outputs = {name: _by_word(chances, by_label) for name, chances in found.outputs.items()}
    # Two standard errors of a chance of one half, which is the least certain.
    error = round(0.98 / sqrt(found.samples), 4) if found.samples else None
    return Odds(found.samples is None, outputs, dict(failures), found.samples, error)


def _by_word(chances: Mapping[Value, Fraction], by_label: bool = False) -> dict[str, Fraction]:
    words: dict[str, Fraction] = defaultdict(Fraction)
    for value, chance in chances.items():
        words[_spelt(_labelled(value) if by_label else value)] += chance
    return dict(words)


def _labelled(value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(map(_labelled, value))
    return value.label if isinstance(value, Row) else value


def _spelt(value: Value, is_inner: bool = False) -> str:
    match value:
        case AtLeast():
            return str(value)
        case bool():
            return str(value).lower()
        case tuple():
            text = ",".join(_spelt(item, is_inner=True) for item in value)
        case dict():
            text = " ".join(f"{name}={_spelt(it, is_inner=True)}" for name, it in value.items())
        case _:
            return str(as_json(value))
    return f"({text})" if is_inner else text

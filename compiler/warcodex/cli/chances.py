"""Odds and forecasts as text for a terminal, and as JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction

from warcodex.odds.formatting import Chances, bars, is_numeric, mean, percent, truths
from warcodex.odds.report import Briefing, Odds, told_apart
from warcodex.project.balance import Balance
from warcodex.source.scalars import title_from

_BARS, _BAR_WIDTH = 16, 30
_TRUTHS = {"true": "yes", "false": "no"}


def odds_json(odds: Odds) -> str:
    return _json(_data(odds))


def forecast_json(briefing: Briefing) -> str:
    data = _data(briefing.odds)
    if briefing.steps:
        data["varied"] = [
            {"inputs": dict(zip(briefing.varied, values, strict=True)), **_data(odds)}
            for values, odds in briefing.steps
        ]
    return _json(data)


def balance_json(found: Balance) -> str:
    keys = ("value", "chance", "greatest", "nearby", "low", "high")
    return _json({key: getattr(found, key) for key in keys} | _data(found.odds))


def balance_text(found: Balance, vary: str, outcome: str, wanted: float) -> str:
    output, _, result = outcome.partition("=")
    event = f"a win for {found.sides.get(result, result)}" if output == "winner" else outcome
    goal = f"gives {event} a chance of at least {wanted:g}%"
    if found.value is None:
        verdict = f"No value of {vary} from {found.low:,} to {found.high:,} {goal}. The nearest is:"
    elif found.greatest is not None:
        verdict = f"{vary} from {found.value:,} up to {found.greatest:,} {goal}. More gives less."
    elif found.value == found.low:
        verdict = f"Even {vary}={found.value:,}, the least that it can be, {goal}."
    else:
        verdict = f"{vary}={found.value:,} is the least that {goal}."
    rows = [[f"{value:,}", percent(chance)] for value, chance in found.nearby.items()]
    # Such as that a hero falls, which matters as much as who wins.
    risks = [
        f"  {found.labels.get(name, title_from(name))}: {percent(chances.get('true', Fraction(0)))}"
        for name, chances in found.odds.outputs.items()
        if name != output and "." not in name and set(chances) <= {"true", "false"}
    ]
    table = "\n".join(_aligned([[vary, "chance"], *rows]))
    also = ["\n".join(["At that value:", *risks])] if risks else []
    return "\n\n".join([verdict, table, *also, found.odds.method])


def odds_text(odds: Odds, labels: Mapping[str, str], sides: Mapping[str, str]) -> str:
    parts = [_output(labels.get(name, name), name, odds, sides) for name in odds.outputs]
    return "\n\n".join([*parts, *_failures(odds), odds.method])


def forecast_text(briefing: Briefing) -> str:
    odds, parts = briefing.odds, []
    if winners := odds.outputs.get("winner"):
        rows = {briefing.side(w): winners[w] for w in briefing.winners if w in winners}
        parts.append(_chart(briefing.label("winner"), rows))
    if odds.stalemate:
        parts.append(briefing.stalemate)
    if odds.stalemate < 1:
        means = [
            f"  mean {mean(rounds)} {_won_by(briefing, winner)}"
            for winner, rounds in odds.rounds_by_winner.items()
            if len(odds.rounds_by_winner) > 1 and len(odds.outputs["rounds"]) > 1
        ]
        parts.append("\n".join([_output(briefing.label("rounds"), "rounds", odds, {}), *means]))
    for name in briefing.others:
        label = briefing.label(name)
        parts.append(_output(label, name, odds, {}))
        if units := truths(name, odds.outputs):
            parts.append(_chart(f"{label}, one by one", units, widest=Fraction(1)))
    if briefing.steps:
        parts.append(_steps(briefing))
    return "\n\n".join([*parts, *_failures(odds), briefing.method])


def _won_by(briefing: Briefing, winner: str) -> str:
    return "with no winner" if winner == "none" else f"in a win for {briefing.side(winner)}"


def _output(label: str, name: str, odds: Odds, sides: Mapping[str, str]) -> str:
    chances = odds.outputs[name]
    if name == "winner":
        chances = {told_apart(word, sides): chance for word, chance in chances.items()}
    elif chances.keys() <= _TRUTHS.keys():
        chances = {_TRUTHS[word]: chance for word, chance in chances.items()}
    if list(chances.values()) == [1]:
        only = next(iter(chances)) or "empty"
        return f"{label}: always {only}" if odds.exact else f"{label}: {only} in every trial"
    heading = f"{label} (mean {mean(chances)})" if is_numeric(chances) else label
    return _chart(heading, bars(chances, _BARS))


def _chart(heading: str, rows: Chances, widest: Fraction | None = None) -> str:
    widest = widest or max(rows.values(), default=Fraction(1))
    cells = [
        [label or "empty", percent(chance), "█" * round(chance / widest * _BAR_WIDTH)]
        for label, chance in rows.items()
    ]
    return "\n".join([heading, *_aligned(cells, ragged=True)])


def _steps(briefing: Briefing) -> str:
    winners = briefing.winners
    rows = [
        [*values, *(percent(odds.outputs["winner"].get(w, Fraction(0))) for w in winners)]
        for values, odds in briefing.steps
    ]
    table = _aligned([[*briefing.varied, *map(briefing.side, winners)], *rows])
    return "\n".join([f"Winner, by {' and '.join(briefing.varied)}", *table])


def _aligned(rows: list[list[str]], ragged: bool = False) -> Iterator[str]:
    """Columns that are flush right, but for the last if it is `ragged`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if ragged and widths:
        widths[-1] = 0
    for row in rows:
        yield "  ".join(["", *map(str.rjust, row, widths)]).rstrip()


def _failures(odds: Odds) -> Iterable[str]:
    lines = [f"  {percent(chance):>6}  {message}" for message, chance in odds.failures.items()]
    return ["\n".join(["No result", *lines])] if lines else []


def _data(odds: Odds) -> dict[str, object]:
    extras = {
        "samples": odds.samples,
        "error": odds.error,
        "failures": odds.failures,
        "stalemate": odds.stalemate,
        "rounds_by_winner": odds.rounds_by_winner,
    }
    return {"exact": odds.exact, "outputs": odds.outputs} | {k: v for k, v in extras.items() if v}


def _json(data: dict[str, object]) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False, default=_fraction)


def _fraction(chance: Fraction) -> str:
    # Python refuses to write an integer of thousands of digits, though not a Decimal.
    top, bottom = Decimal(chance.numerator), Decimal(chance.denominator)
    return f"{top:f}" if bottom == 1 else f"{top:f}/{bottom:f}"

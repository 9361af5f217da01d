"""The `odds`, `forecast` and `balance` commands."""

import re
import sys
from pathlib import Path

import click

from warcodex.cli.options import (
    battle_and_inputs,
    example,
    inputs_argument,
    json_option,
    single_option,
)

_MOST_STEPS = 21

seed_option = single_option(
    "--seed",
    type=int,
    default=1,
    help="Try other dice, if the odds come from trials and are not exact.",
)


def _varied(
    ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]
) -> dict[str, list[str]]:
    varied: dict[str, list[str]] = {}
    for pair in typed:
        name, _, text = pair.partition("=")
        if name in varied:
            raise click.BadParameter(f"`{name}` is given twice.")
        varied[name] = _values(text)
        if not name or not 2 <= len(varied[name]) <= _MOST_STEPS:
            raise click.BadParameter(
                f"give a name and 2 to {_MOST_STEPS} values, as in size=5,10,20 or size=5..20."
            )
    if len({len(values) for values in varied.values()}) > 1:
        raise click.BadParameter("inputs that vary move in step, so give each as many values.")
    return varied


def _values(text: str) -> list[str]:
    if ends := re.fullmatch(r"([-+]?\d{1,12})\.\.([-+]?\d{1,12})", text):
        first, last = int(ends[1]), int(ends[2])
        steps = min(abs(last - first), 10) or 1
        return list(
            dict.fromkeys(str(first + (last - first) * n // steps) for n in range(steps + 1))
        )
    return [value.strip() for value in text.split(",") if value.strip()]


@click.command(epilog=example("odds"))
@click.argument("system")
@click.argument("procedure")
@inputs_argument
@seed_option
@json_option
def odds(system: str, procedure: str, inputs: dict[str, str], seed: int, as_json: bool) -> None:
    """Show the chance of each result of one rule.

    Inputs are as for `warcodex roll`. The odds are exact unless they say otherwise.
    """
    from warcodex.cli import chances
    from warcodex.disk.campaign import open_system

    project, id = open_system(system)
    found = project.odds(id, procedure, inputs, seed, by_label=not as_json)
    if as_json:
        click.echo(chances.odds_json(found))
    else:
        click.echo(chances.odds_text(found, *project.output_names(id, procedure, inputs)))


@click.command(epilog=example("forecast"))
@click.argument("system", metavar="SYSTEM BATTLE | ENCOUNTER")
@battle_and_inputs
@click.option(
    "--vary",
    "varied",
    metavar="NAME=VALUES",
    multiple=True,
    callback=_varied,
    help="Forecast each of these values, as in b.members=50,100 or b.members=50..100.",
)
@single_option(
    "--page",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the forecast to this HTML file, with plots.",
)
@seed_option
@json_option
def forecast(
    system: str,
    words: tuple[str | None, dict[str, str]],
    varied: dict[str, list[str]],
    page: Path | None,
    seed: int,
    as_json: bool,
) -> None:
    """Show who is likely to win a battle, how soon and at what cost.

    `warcodex list` shows each battle's inputs. They are written as for `warcodex roll`. An
    ENCOUNTER is an id or a file, and UNIT.FIELD=VALUE changes a field of any unit in it.
    """
    from warcodex.cli import chances
    from warcodex.disk import forecast_page
    from warcodex.disk.campaign import open_forecaster
    from warcodex.targets.forecast import page_of

    battle, inputs = words
    forecaster = open_forecaster(system, battle, seed)
    if page:
        forecast_page.refuse_if_taken(page)
    try:
        briefing = forecaster.briefing(inputs, varied, _show_progress)
    finally:
        _show_progress("")
    if page:
        forecast_page.write_page(page, page_of(briefing))
    click.echo(chances.forecast_json(briefing) if as_json else chances.forecast_text(briefing))
    if page:
        click.echo(f"Open {page.resolve()} to see the plots.", err=as_json)
    elif not as_json:
        click.echo("For plots that you can print, add --page forecast.html.", err=True)


@click.command(epilog=example("balance"))
@click.argument("system", metavar="SYSTEM BATTLE | ENCOUNTER")
@battle_and_inputs
@single_option(
    "--vary", metavar="NAME", required=True, help="The number to find, such as b.members."
)
@single_option(
    "--for", "outcome", metavar="OUTPUT=VALUE", required=True, help="The outcome, such as winner=b."
)
@single_option(
    "--chance",
    type=click.FloatRange(0, 100, min_open=True),
    default=50,
    show_default=True,
    help="The chance that the outcome should have, in per cent.",
)
@seed_option
@json_option
def balance(
    system: str,
    words: tuple[str | None, dict[str, str]],
    vary: str,
    outcome: str,
    chance: float,
    seed: int,
    as_json: bool,
) -> None:
    """Find the number that makes a fight fair.

    With --chance, it makes the fight as hard as you want it. The battle or the encounter is given
    as for `warcodex forecast`.
    """
    from warcodex import api
    from warcodex.cli import chances

    try:
        found = api.balance(
            system,
            *words,
            vary=vary,
            outcome=outcome,
            chance=chance,
            seed=seed,
            progress=_show_progress,
        )
    finally:
        _show_progress("")
    click.echo(
        chances.balance_json(found)
        if as_json
        else chances.balance_text(found, vary, outcome, chance)
    )


def _show_progress(news: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{news:<70}\r", nl=False, err=True)
    elif news:
        click.echo(news, err=True)

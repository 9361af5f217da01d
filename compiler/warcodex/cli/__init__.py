"""The command line. Each command imports what it needs, so that `--help` answers at once."""

import atexit
import gc
import json
import os
import sys
from contextlib import nullcontext, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from warcodex import TARGETS, __version__
from warcodex.cli.importing import import_, muster
from warcodex.cli.odds import balance, forecast, odds
from warcodex.cli.options import (
    SOURCES,
    dice_option,
    example,
    inputs_argument,
    json_option,
    output_option,
    single_option,
    sources_argument,
)
from warcodex.diagnostics import WarcodexError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WarcodexError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="warcodex")
def main() -> None:
    """Turn mass-combat rules and armies into Foundry and Roll20 macros, sheets and cards.

    To do everything in your browser, run `warcodex studio my-campaign`.

    To stay in the terminal, run `warcodex list`, pick an army, and run `warcodex build` with its
    id. Add --help after any command to see an example of it.
    """
    # A command makes many small objects and few cycles, so collecting often only costs time.
    gc.set_threshold(400_000, 50, 100)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe would otherwise fail on the first name that its code page lacks.
        stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")  # type: ignore[union-attr]


@main.command(epilog=example("build", SOURCES))
@sources_argument
@output_option
@click.option(
    "--target",
    "targets",
    type=click.Choice(TARGETS),
    multiple=True,
    help="Build only for this way to play. It can be given more than once.",
)
@click.option("--watch", is_flag=True, help="Build again each time that you save a file.")
@click.option("--pdf", is_flag=True, help="Also save the pages as PDFs, with Chrome or Edge.")
@single_option(
    "--paper",
    type=click.Choice(["letter", "a4"], case_sensitive=False),
    help="Lay the pages out for this size of paper, whatever warcodex.yaml says.",
)
def build(
    sources: tuple[str, ...],
    output: Path,
    targets: tuple[str, ...],
    watch: bool,
    pdf: bool,
    paper: str | None,
) -> None:
    """Make the macros, sheets, cards and GM screen."""
    from warcodex.cli import terminal
    from warcodex.disk.building import build_folder
    from warcodex.disk.campaign import open_project
    from warcodex.disk.watching import saves

    project = open_project(sources)

    def build_once() -> None:
        with terminal.progress_bar("Making PDFs") if pdf else nullcontext() as progress:
            built = build_folder(project, output, targets or TARGETS, pdf, progress, paper)
        for line in terminal.changes(built, output):
            click.echo(line, err=True)
        click.echo(f"Built {terminal.contents(built.systems, built.units)}.")
        click.echo(f"Open {(output / 'index.html').resolve()} to import and print.")

    if not watch:
        build_once()
        return
    with suppress(KeyboardInterrupt):
        for _ in saves(project):
            try:
                build_once()
            except WarcodexError as error:
                click.echo(f"{error}\n\nThe last build is untouched.", err=True)
            click.echo("Waiting for a file to be saved. Press Ctrl+C to stop.", err=True)


@main.command(epilog=example("init"))
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@single_option(
    "--from",
    "starter",
    metavar="NAME",
    help="Start your own system from a small one: "
    "deck, fate-dice, hit-wound-save, pushed-pool or wild-die.",
)
def init(folder: Path, starter: str | None) -> None:
    """Start a campaign in FOLDER, or else in this one."""
    from warcodex import api

    written = [name for name in api.init(folder, starter=starter) if not name.startswith(".")]
    click.echo(f"Wrote {' and '.join(written)} in {folder.resolve()}.")
    click.echo("Edit them in any text editor, then run `warcodex build` in that folder.")


@main.command(epilog=example("studio"))
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@single_option(
    "--port",
    type=click.IntRange(0, 65535),
    help="Use this port, if another program has the usual one.  [default: 8642]",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def studio(folder: Path, port: int | None, no_browser: bool) -> None:
    """Prepare your armies and battles in your browser.

    This opens the campaign in FOLDER. If FOLDER is new or empty, it starts a campaign there.
    """
    from warcodex import api

    def announce(address: str) -> None:
        click.echo(f"The studio is open at {address}")
        click.echo("Leave this window open while you work. Press Ctrl+C here to stop.")

    api.studio(folder, port=port, browser=not no_browser, on_open=announce)


@main.command(epilog=example("schemas"))
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
def schemas(folder: Path) -> None:
    """Update your text editor's hints for a campaign.

    Run it after you change your own rules. It writes the JSON Schemas in FOLDER/.schemas again.
    """
    from warcodex.disk.campaign import refresh_schemas
    from warcodex.project.new_campaign import SCHEMAS

    click.echo(f"Wrote {len(refresh_schemas(folder))} schemas in {(folder / SCHEMAS).resolve()}.")


@main.command(epilog=example("verify"))
@sources_argument
@output_option
@click.option(
    "--file",
    "files",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Verify only this file or folder of the build. It can be given more than once.",
)
@click.option("--thorough", is_flag=True, help="Try ten times as many cases.")
@click.option("--verbose", is_flag=True, help="List every file, with its cases.")
@json_option
def verify(
    sources: tuple[str, ...],
    output: Path,
    files: tuple[Path, ...],
    thorough: bool,
    verbose: bool,
    as_json: bool,
) -> None:
    """Check that the built macros and pages follow the rules.

    This runs each file of the build on many cases. To check only one army or system, give its id
    or its file as the SOURCE.
    """
    from warcodex import api
    from warcodex.cli import terminal, verdict

    with terminal.progress_bar("Verifying") as progress:
        verified = api.verify(
            *sources,
            output=output,
            files=files,
            thorough=thorough,
            processes=os.cpu_count() or 1,
            progress=progress,
        )
    if as_json:
        _echo_json({"ok": verified.ok, **asdict(verified)})
    else:
        click.echo(verdict.in_words(verified, verbose))
    sys.exit(0 if verified.ok else 1)


@main.command(epilog=example("check", SOURCES))
@sources_argument
def check(sources: tuple[str, ...]) -> None:
    """Look for mistakes in your files, without building them.

    This also plays the worked examples in the rules.
    """
    from warcodex import api
    from warcodex.cli import terminal

    checked = api.check(*sources)
    examples = terminal.counted(checked.examples, "example")
    click.echo(
        f"No faults in {terminal.contents(checked.systems, checked.units)}; {examples} passed."
    )


@main.command("list", epilog=example("list", SOURCES))
@sources_argument
def list_(sources: tuple[str, ...]) -> None:
    """List the armies, rules and battles that you can use."""
    from warcodex.cli import terminal
    from warcodex.disk.campaign import open_project

    project = open_project(sources)
    click.echo(terminal.catalogue(project.campaign))
    if project.root in project.sources and not sources:
        click.echo(
            "\nThat is this campaign. For the ready units too, name a system after `list`:\n"
            + ", ".join(project.library.system_ids())
        )


@main.command(epilog=example("show"))
@click.argument("unit")
@json_option
def show(unit: str, as_json: bool) -> None:
    """Show the stat block of a UNIT, named by its id or its file."""
    from warcodex import api
    from warcodex.cli import terminal

    if as_json:
        _echo_json(api.show(unit))
    else:
        click.echo(terminal.stat_block(api.show(unit)))


@main.command(epilog=example("roll"))
@click.argument("system")
@click.argument("procedure")
@inputs_argument
@dice_option
@single_option("--seed", type=int, help="Roll the same dice each time that this number is given.")
@json_option
def roll(
    system: str,
    procedure: str,
    inputs: dict[str, str],
    dice: list[int] | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Roll one rule, such as an attack, and show its working.

    `warcodex list` shows the rules of each system under Procedures, with the inputs that each one
    needs. Name an army by its id or its file, and change one of its figures as in army.hp=500.
    Write a list with commas, as in 3,2,1.
    """
    from warcodex import api
    from warcodex.cli import terminal
    from warcodex.disk.campaign import open_system

    if as_json:
        _echo_json(asdict(api.roll(system, procedure, inputs, dice=dice, seed=seed)))
    else:
        project, id = open_system(system)
        click.echo(terminal.breakdown(project.roll(id, procedure, inputs, dice, seed)))


main.add_command(import_)
main.add_command(muster)
main.add_command(odds)
main.add_command(forecast)
main.add_command(balance)


def _echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2, ensure_ascii=False, default=str))

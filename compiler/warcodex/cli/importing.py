"""The `import` command."""

from pathlib import Path

import click

from warcodex.cli.options import inputs_argument, single_option


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@inputs_argument
@click.option(
    "--creature",
    metavar="NAME",
    multiple=True,
    help="Take this creature from a file of several. It can be given more than once.",
)
@click.option("--all", "every", is_flag=True, help="Take every creature in the file.")
@single_option("--members", metavar="N", help="The head count of each army.  [default: 100]")
@single_option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder to write to.  [default: this one]",
)
@click.option("--force", is_flag=True, help="Replace files that are already there.")
def import_(
    file: Path,
    inputs: dict[str, str],
    creature: tuple[str, ...],
    every: bool,
    members: str | None,
    output: Path,
    force: bool,
) -> None:
    """Make source files from creatures, a roster or a random table.

    FILE is a bestiary or an exported creature as JSON, stat blocks as Markdown or plain text, a
    roster as CSV, TSV or xlsx, or a table that is pasted into a text file. NAME=VALUE overrides a
    field.
    """
    from warcodex.cli.terminal import counted
    from warcodex.disk.campaign import find_home, named_path
    from warcodex.disk.importing import import_file
    from warcodex.source.documents import source_files

    if creature and every:
        raise click.UsageError("Give --creature or --all, not both.")
    if members is not None:
        if "members" in inputs:
            raise click.UsageError("Give --members or members=, not both.")
        inputs["members"] = members
    imported = import_file(file, inputs, creature=creature, every=every, output=output, force=force)

    for path, summary in imported.files.items():
        if len(imported.files) == 1:
            click.echo(path.read_text(encoding="utf-8"))
        click.echo(f"{path}  {summary}")
    for warning in imported.warnings:
        click.echo(f"warning: {warning}", err=True)
    for name, reason in imported.skipped:
        click.echo(f"Skipped {name}: {reason}.", err=True)
    source = str(next(iter(imported.files)) if len(imported.files) == 1 else output)
    if (home := find_home([output])) and output.resolve().is_relative_to(home.resolve()):
        # To build the new file alone would drop the rest of the campaign from its output.
        source = str(home)
        if file.resolve() in {Path(str(it)).resolve() for it in source_files(named_path(home))}:
            advice = "Move it out of the campaign's folder before you build."
            click.echo(f"warning: {file} would be taken for a source. {advice}", err=True)
    skipped = f", and skipped {len(imported.skipped):,}" if imported.skipped else ""
    click.echo(f"Wrote {counted(len(imported.files), 'file')}{skipped}.")
    click.echo("Next: warcodex build " + (f'"{source}"' if " " in source else source))

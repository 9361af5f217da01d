"""The `import` and `muster` commands."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from warcodex.cli.options import (
    example,
    inputs_argument,
    json_option,
    names_and_inputs,
    single_option,
)

if TYPE_CHECKING:
    from warcodex.disk.importing import Imported

_members_option = single_option(
    "--members", metavar="N", help="The head count of each army.  [default: 100]"
)
_output_option = single_option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder to write to.  [default: this one]",
)
_force_option = click.option("--force", is_flag=True, help="Replace files that are already there.")


@click.command("import", epilog=example("import"))
@click.argument("file", type=click.Path())
@inputs_argument
@click.option(
    "--creature",
    metavar="NAME",
    multiple=True,
    help="Take this creature from a file of several. It can be given more than once.",
)
@click.option("--all", "every", is_flag=True, help="Take every creature in the file.")
@_members_option
@_output_option
@_force_option
def import_(
    file: str,
    inputs: dict[str, str],
    creature: tuple[str, ...],
    every: bool,
    members: str | None,
    output: Path,
    force: bool,
) -> None:
    """Bring in your creatures, a roster or a random table.

    FILE holds stat blocks as text, creatures from a VTT, a bestiary or a monster maker, a roster as
    CSV, TSV or xlsx, or a random table. With - for FILE, you can paste the text. NAME=VALUE
    sets a figure yourself, as in ac=15.
    """
    from warcodex.disk.importing import import_file

    if creature and every:
        raise click.UsageError("Give --creature or --all, not both.")
    values = _with_members(inputs, members)
    if file == "-" and sys.stdin.isatty():
        keys = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        click.echo(f"Paste the text. Then, on a new line, press {keys}.", err=True)
    imported = import_file(file, values, creature=creature, every=every, output=output, force=force)
    _report(imported, output, Path(file))


@click.command(epilog=example("muster"))
@names_and_inputs
@_members_option
@single_option(
    "--srd",
    type=click.Choice(["5.1", "5.2"]),
    default="5.1",
    help="5.1 has the creatures of 2014, and 5.2 those of 2024.  [default: 5.1]",
)
@_output_option
@_force_option
@click.option(
    "--list", "--search", "lists", is_flag=True, help="List the creatures with NAME in their names."
)
@single_option("--type", help="List only those of this type, such as undead.")
@single_option("--cr", metavar="2-5", help="List only those of this challenge rating, or range.")
@json_option
def muster(
    words: tuple[list[str], dict[str, str]],
    members: str | None,
    srd: str,
    output: Path,
    force: bool,
    lists: bool,
    type: str | None,
    cr: str | None,
    as_json: bool,
) -> None:
    """Make armies of creatures from the SRD, by name.

    The SRD is the free part of the fifth edition's rules. FIELD=VALUE sets a figure yourself, as in
    ac=15. With no NAME, this lists the creatures.
    """
    from warcodex.disk import importing

    names, values = words[0], _with_members(words[1], members)
    if names and not (lists or type or cr or as_json):
        _report(importing.muster(names, values, srd=srd, output=output, force=force), output)
        return
    if values:
        raise click.UsageError("To make an army, name a creature, and give no flag for listing.")
    found = importing.bestiary(" ".join(names), type=type or "", challenge=cr or "", srd=srd)
    click.echo(json.dumps(found, indent=2, ensure_ascii=False) if as_json else _table(found, srd))


def _with_members(values: dict[str, str], members: str | None) -> dict[str, str]:
    if members is not None and "members" in values:
        raise click.UsageError("Give --members or members=, not both.")
    return values if members is None else values | {"members": members}


def _table(creatures: list[dict[str, Any]], srd: str) -> str:
    if not creatures:
        return f"No creature of the SRD {srd} fits that."
    width = max(len("Name"), *(len(creature["name"]) for creature in creatures))
    line = (
        "{name:<{width}}  {type:<11}  {challenge:>3}  {member_hp:>3}  {ac:>2}  {attack_bonus:>+6}"
    )
    rows = [f"{line.format(**it, width=width)}  {it['damage']:>6}" for it in creatures]
    return "\n".join([f"{'Name':<{width}}  Type          CR   HP  AC  To hit  Damage", *rows])


def _report(imported: "Imported", output: Path, file: Path | None = None) -> None:
    from warcodex.cli.terminal import counted
    from warcodex.disk.campaign import find_home, named_path
    from warcodex.source.documents import source_files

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
        if file and file.resolve() in {
            Path(str(it)).resolve() for it in source_files(named_path(home))
        }:
            advice = "Move it out of the campaign's folder before you build."
            click.echo(f"warning: {file} would be taken for a source. {advice}", err=True)
    skipped = f", and skipped {len(imported.skipped):,}" if imported.skipped else ""
    click.echo(f"Wrote {counted(len(imported.files), 'file')}{skipped}.")
    click.echo("Next: warcodex build " + (f'"{source}"' if " " in source else source))

"""The arguments and options that several commands share."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

SOURCES = (
    "A SOURCE is a file, a folder, or the id of an army or a system. If you give none, warcodex"
    " uses the campaign in this folder or, if there is no warcodex.yaml here, all that it"
    " comes with."
)


def example(command: str, note: str = "") -> str:
    """The end of a command's help. The examples name games, so they are kept with the rules."""
    lines = files("warcodex.rules").joinpath("help-examples.txt").read_text("utf-8").splitlines()
    (line,) = (it for it in lines if it.split()[1] == command)
    # `\b` keeps click from wrapping the command.
    return f"{note}\n\n\b\nExample:\n  {line}".lstrip("\n")


def single_option(
    *names: str, default: object = None, callback: Any = None, **more: Any
) -> Callable[[F], F]:
    """An option with one value. Given two, click would drop the first without a word."""

    def only(ctx: click.Context, param: click.Parameter, values: tuple[object, ...]) -> object:
        if len(set(values)) > 1:
            raise click.BadParameter("it is given more than once. Keep one of them.")
        value = values[0] if values else None
        return callback(ctx, param, value) if callback else value

    defaults = None if default is None else [default]
    return click.option(*names, multiple=True, default=defaults, callback=only, **more)


def _pairs(ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in typed:
        name, equals, value = pair.partition("=")
        if not equals or not name:
            raise click.BadParameter(f"write `{pair}` as name=value, with no spaces.")
        if name in pairs:
            raise click.BadParameter(f"`{name}` is given twice.")
        pairs[name] = value
    return pairs


def _battle_and_pairs(
    ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]
) -> tuple[str | None, dict[str, str]]:
    """No battle is named after an encounter."""
    battle = typed[0] if typed and "=" not in typed[0] else None
    return battle, _pairs(ctx, param, typed[1:] if battle else typed)


def _names_and_pairs(
    ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]
) -> tuple[list[str], dict[str, str]]:
    pairs = tuple(word for word in typed if "=" in word)
    return [word for word in typed if word not in pairs], _pairs(ctx, param, pairs)


def _faces(ctx: click.Context, param: click.Parameter, typed: str | None) -> list[int] | None:
    try:
        return None if typed is None else [int(face) for face in typed.replace(",", " ").split()]
    except ValueError:
        raise click.BadParameter("write the faces with commas between them, as in 12,7.") from None


sources_argument = click.argument("sources", metavar="[SOURCE]...", nargs=-1)
inputs_argument = click.argument("inputs", metavar="[NAME=VALUE]...", nargs=-1, callback=_pairs)
battle_and_inputs = click.argument(
    "words", metavar="[NAME=VALUE]...", nargs=-1, callback=_battle_and_pairs
)
names_and_inputs = click.argument(
    "words", metavar="[NAME]... [FIELD=VALUE]...", nargs=-1, callback=_names_and_pairs
)
output_option = single_option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="output",
    show_default=True,
    help="The folder that the built files go in.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a program.")
dice_option = single_option(
    "--dice", metavar="12,7", callback=_faces, help="Use these faces, in the order rolled."
)

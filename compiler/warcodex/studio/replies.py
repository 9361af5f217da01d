"""What every route shares: the workspace, the templates, and the form of an answer."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from urllib.parse import quote

from flask import Response, current_app, jsonify
from jinja2 import Environment
from markupsafe import Markup, escape
from werkzeug.datastructures import FileStorage

from warcodex.assets import read_asset
from warcodex.diagnostics import Diagnostic, SourceError, WarcodexError
from warcodex.odds import formatting
from warcodex.source.scalars import title_from
from warcodex.studio.workspace import Workspace
from warcodex.targets.forecast import plots
from warcodex.targets.pages import new_environment, our_template
from warcodex.targets.print.fonts import font_css


def workspace() -> Workspace:
    found: Workspace = current_app.config["WORKSPACE"]
    return found


def render(template: str, **context: object) -> str:
    access = current_app.config["ACCESS"]
    built = f"/built/{access.reading_key if access else '-'}"
    return templates().get_template(f"{template}.html.j2").render(context, built=built)


def reply(go: str = "", said: str = "", **more: object) -> Response:
    """`go` is the page to show next, and `said` tells the GM what was done."""
    return jsonify(go=go, said=said, undo=workspace().undo_label, **more)


def read_upload(upload: FileStorage, limit: int, noun: str) -> bytes:
    data: bytes = upload.read(limit + 1)
    if len(data) > limit:
        raise WarcodexError(f"This {noun} is larger than the limit of {limit:,} bytes.")
    return data


def link_to(file: str, page: str = "file") -> str:
    return f"#/{page}/{quote(file)}"


@contextmanager
def unlocked() -> Iterator[None]:
    """For slow work on what is already loaded, during which the GM can go on editing."""
    workspace().lock.release()
    try:
        yield
    finally:
        workspace().lock.acquire()


def faults_of(error: WarcodexError) -> list[Diagnostic]:
    return (
        list(error.diagnostics) if isinstance(error, SourceError) else [Diagnostic("", str(error))]
    )


def _in_quotes(message: str) -> Markup:
    """A terminal's backticks mean nothing on a page."""
    return Markup(re.sub(r"`([^`]*)`", r"“\1”", escape(message)))


def _own_path(shown: str | None) -> str | None:
    """The path in the campaign of a file that a fault names, if it is one of its own."""
    top = workspace().tree.shown("x").removesuffix("x")
    path = shown.removeprefix(top).replace("\\", "/") if shown and shown.startswith(top) else "/"
    return None if path.startswith("/") else path


@cache
def templates() -> Environment:
    def source(name: str) -> str | None:
        return (
            our_template(name)
            if "/" in name
            else read_asset(f"templates/{name}", "warcodex.studio")
        )

    environment = new_environment(Environment, source)
    environment.globals |= {
        "formatting": formatting,
        "plots": plots,
        "link_to": link_to,
        "font_css": font_css,
    }
    environment.filters |= {
        "in_quotes": _in_quotes,
        "own_path": _own_path,
        "json": json.dumps,
        "title_from": title_from,
    }
    return environment

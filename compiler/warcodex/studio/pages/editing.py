"""A file as a form beside its sheet, or as text. Every edit is saved as it is made."""

import json
from contextlib import suppress

from flask import Blueprint, Response, request

from warcodex import limits
from warcodex.diagnostics import COMMAND_LINE, SourceError, WarcodexError
from warcodex.source.documents import CAMPAIGN_FILE
from warcodex.source.text import decode
from warcodex.studio.documents import edited, form_of, with_field
from warcodex.studio.pages.rules import options_page, random_tables_page
from warcodex.studio.replies import read_upload, render, reply, workspace

routes = Blueprint("editing", __name__)


@routes.get("/page/file/<path:file>")
def file_page(file: str) -> str:
    """As a form if it can be one, or else as text."""
    if file == CAMPAIGN_FILE:
        return options_page()
    if unit := workspace().unit_file_at(file):
        with suppress(SourceError):
            form = form_of(workspace().library, unit)
            return render("editor", form=form, file=file, version=workspace().version(file))
    return random_tables_page(file) or text_page(file)


@routes.get("/page/text/<path:file>")
def text_page(file: str) -> str:
    path = workspace().tree / file
    if (data := workspace().read(file)) is None:
        return render("gone", file=file)
    if len(data) > limits.FILE_BYTES:
        raise WarcodexError(f"{file} is too large to edit here.")
    faults = [it for it in workspace().faults() if it.file == str(path)]
    try:
        text = decode(data, str(path))
    except SourceError:
        text = data.decode(errors="replace")
    version = workspace().version(file)
    return render(
        "text", file=file, text=text.removeprefix("\ufeff"), faults=faults, version=version
    )


@routes.post("/edit")
def edit() -> Response:
    """With no `path`, the value is the file's whole text."""
    file, path, value = (
        request.form["file"],
        json.loads(request.form["path"]),
        json.loads(request.form["value"]),
    )
    if "is_forced" not in request.form:
        workspace().refuse_if_changed(file, request.form["version"])
    old = workspace().read(file) or b""
    if path and (unit := workspace().unit_file_at(file)):
        files = with_field(workspace().library, unit, tuple(path), value)
    elif path:
        files = {file: edited(old, file, tuple(path), value)}
    else:
        files = {
            file: value.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode(errors="replace")
        }
    # Adding and removing are steps of their own, but typing is one step.
    key = (file, *path) if request.form.get("is_typed") else None
    is_replacing = "is_forced" in request.form and not path
    changes = workspace().with_copies_kept(files) if is_replacing else files
    workspace().change(f"edit {request.form.get('label') or file}", changes, key)
    page = text_page(file) if not path else file_page(file)
    return reply(version=workspace().version(file), page=page)


@routes.get("/part/sheet/<id>")
def sheet(id: str) -> bytes:
    page = workspace().sound_part()[0].sheet(id)
    return page.replace(b"</head>", b"<style>.toolbar { display: none; }</style></head>", 1)


@routes.post("/picture")
def picture() -> Response:
    from warcodex.targets.print.pictures import scaled_picture

    file = workspace().tree / request.form["file"]
    data = read_upload(request.files["picture"], limits.PICTURE_BYTES, "picture")
    # What is kept is scaled for print, and has lost the place where a phone took it.
    kept = scaled_picture(data, COMMAND_LINE)
    name = f"pictures/{file.name.stem}.{kept.media_type.partition('/')[2]}"
    source = edited(workspace().read(file.path) or b"", file.path, ("picture",), name)
    files = workspace().with_copies_kept({(file.parent / name).path: kept.data})
    workspace().change("add a picture", files | {file.path: source})
    return reply(said="The picture is on its sheet and cards.")

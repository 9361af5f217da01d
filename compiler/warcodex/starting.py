"""Starts a campaign folder, and keeps the schemas that its files point an editor to."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import wrap

from warcodex.editing import ANY_SOURCE, editor_schemas
from warcodex.library import Library
from warcodex.model.system import System
from warcodex.model.values import as_json
from warcodex.output import OutputError
from warcodex.source import documents as docs
from warcodex.source.nodes import Scalar
from warcodex.source.scalars import title_from

# Its name starts with a dot, so that what it holds is never taken for a source.
SCHEMAS = ".schemas"


def start_campaign(folder: Path) -> list[str]:
    """Write the files that a new campaign lacks, and name them."""
    if (folder / docs.CAMPAIGN_FILE).exists():
        raise OutputError(f"{folder / docs.CAMPAIGN_FILE} is already there. Nothing was changed.")
    library = Library([], None)
    systems = _systems(library)
    texts = {docs.CAMPAIGN_FILE: "\n".join(_settings(title_from(folder.resolve().name), systems))}
    for system in systems:
        if system.starter:
            file = library.unit_file(Scalar(system.starter))
            kind = library.unit(file).kind
            text = re.sub(r"(?m)^name: .*$", f"name: My {kind}", file.path.read_text("utf-8"))
            texts[f"my-{kind}.yaml"] = (
                f"{_editor_line(ANY_SOURCE)}\n"
                f"# Change this, or copy it for each new {kind}. Its id is the name of its file.\n"
                f"{text}"
            )
    mapping = {f"./{SCHEMAS}/{ANY_SOURCE}": ["*.yaml", "*.yml"]}
    texts[".vscode/settings.json"] = json.dumps({"yaml.schemas": mapping}, indent=2) + "\n"
    new = {name: text.encode() for name, text in texts.items() if not (folder / name).exists()}
    _write(folder / SCHEMAS, editor_schemas(systems))
    _write(folder, new)
    return list(new)


def refresh_schemas(folder: Path) -> list[str]:
    """Write the editor's schemas again, with the campaign's own systems among them."""
    if not (folder / docs.CAMPAIGN_FILE).exists():
        raise OutputError(f"{folder.resolve()} is no campaign. Start one with `warcodex init`.")
    schemas = editor_schemas(_systems(Library([], folder)))
    _write(folder / SCHEMAS, schemas)
    return list(schemas)


def _systems(library: Library) -> list[System]:
    return [library.system(Scalar(id)) for id in library.system_ids()]


def _editor_line(schema: str) -> str:
    return f"# yaml-language-server: $schema={SCHEMAS}/{schema}"


def _settings(title: str, systems: list[System]) -> Iterator[str]:
    yield _editor_line("campaign.schema.json")
    yield "format: 1"
    yield f"title: {json.dumps(title, ensure_ascii=False)}"
    yield "paper: letter  # or a4"
    yield ""
    yield "# Ready units to build with your own, by id, with commas between them."
    yield "include: []"
    yield ""
    yield "# House rules. Each line shows the usual value: change it to play another way."
    yield "options:"
    for system in systems:
        if system.options:
            yield f"  {system.id}:"
        for name, option in system.options.items():
            about = f"{option.field.label}. {option.field.about or option.ruling}"
            yield from wrap(about, 100, initial_indent="    # ", subsequent_indent="    # ")
            yield f"    {name}: {json.dumps(as_json(option.default), ensure_ascii=False)}"
    yield ""


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        raise OutputError(f"{error.filename} cannot be written: {error.strerror}.") from None

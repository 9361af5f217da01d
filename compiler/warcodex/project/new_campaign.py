"""The files that a campaign starts with, and the schemas that they point an editor to."""

import json
import re
from collections.abc import Iterator
from secrets import token_hex
from textwrap import wrap

from warcodex.diagnostics import fault, quoted
from warcodex.model.system import System
from warcodex.model.values import as_json
from warcodex.project.editor_schemas import ANY_SOURCE, editor_schemas
from warcodex.project.project import Project
from warcodex.source import bundled
from warcodex.source.documents import CAMPAIGN_FILE
from warcodex.source.nodes import Scalar
from warcodex.source.reader import read_source
from warcodex.source.scalars import id_from, title_from

# Its name starts with a dot, so that what it holds is never taken for a source.
SCHEMAS = ".schemas"


def new_campaign(
    name: str, with_a_unit: bool = True, starter: str | None = None
) -> dict[str, bytes]:
    """With a `starter`, it has a copy of that system in place of a bundled unit."""
    own = {} if starter is None else {f"{starter}.yaml": _starter(starter)}
    project = Project(own)
    library = project.library
    systems = _systems(project) if starter is None else [project.system(starter)]
    texts = {CAMPAIGN_FILE: "\n".join(_settings(title_from(name), systems))}
    for system in systems:
        if system.starter and with_a_unit:
            file = library.unit_file(Scalar(system.starter))
            kind = library.unit(file).kind
            text = re.sub(r"(?m)^name: .*$", f"name: My {kind}", read_source(file.path).decode())
            texts[f"my-{kind}.yaml"] = (
                f"{_editor_line(ANY_SOURCE)}\n"
                f"# Change this, or copy it for each new {kind}. Its id is the name of its file.\n"
                f"{text}"
            )
    mapping = {f"./{SCHEMAS}/{ANY_SOURCE}": ["*.yaml", "*.yml"]}
    texts[".vscode/settings.json"] = json.dumps({"yaml.schemas": mapping}, indent=2) + "\n"
    return {name: text.encode() for name, text in texts.items()} | own


def _starter(name: str) -> bytes:
    if name not in (starters := bundled.starters()):
        help = f"The starters are {', '.join(f'`{it}`' for it in starters)}."
        raise fault("unknown-name", f"There is no starter {quoted(name)}.", None, help)
    return f"{_editor_line(ANY_SOURCE)}\n".encode() + starters[name]


def schema_files(project: Project) -> dict[str, bytes]:
    return {f"{SCHEMAS}/{name}": it for name, it in editor_schemas(_systems(project)).items()}


def _systems(project: Project) -> list[System]:
    return [project.system(id) for id in project.library.system_ids()]


def _new_module_id(title: str) -> str:
    """Many campaigns have the same title, and saved battles are kept under this id."""
    words = re.sub(r"^[^a-z]+", "", id_from(title))[:40].rstrip("-")
    return f"{words or 'campaign'}-{token_hex(3)}"


def _editor_line(schema: str) -> str:
    return f"# yaml-language-server: $schema={SCHEMAS}/{schema}"


def _settings(title: str, systems: list[System]) -> Iterator[str]:
    yield _editor_line("campaign.schema.json")
    yield "format: 1"
    yield f"title: {json.dumps(title, ensure_ascii=False)}"
    yield "# Foundry and your saved battles know the campaign by this. Leave it as it is."
    yield f"module_id: {_new_module_id(title)}"
    yield "paper: letter  # or a4"
    yield ""
    yield "# Ready units to build with your own, by id, with commas between them."
    yield "include: []"
    yield ""
    if not any(system.options for system in systems):
        return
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

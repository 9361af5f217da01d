"""House rules, random tables, and trying a procedure."""

from contextlib import suppress

from flask import Blueprint, Response, request

from warcodex.diagnostics import SourceError, WarcodexError
from warcodex.project.print_settings import style_files
from warcodex.source.documents import CAMPAIGN_FILE, read_settings
from warcodex.source.nodes import Block, Scalar, plain
from warcodex.source.reader import parse
from warcodex.source.scalars import title_from, words_at
from warcodex.studio.controls import FormBuilder
from warcodex.studio.pages.units import systems_by_use
from warcodex.studio.replies import faults_of, link_to, render, reply, unlocked, workspace

routes = Blueprint("rules", __name__)


@routes.get("/page/rules")
def options_page() -> str:
    library, path = workspace().library, workspace().tree / CAMPAIGN_FILE
    settings, faults, sections = Block(), [], []
    try:
        settings = read_settings(path)
    except SourceError as error:
        faults = list(error.diagnostics)
    for system in systems_by_use():
        reader, found = library.reader(system), []
        fields = [option.field for option in system.options.values()]
        written = settings.block("options").block(system.id)
        try:
            reader.fields(fields, written)
        except SourceError as error:
            found = list(error.diagnostics)
        builder = FormBuilder(library, reader, str(path), found)
        sections.append((system, builder.controls(fields, written, ("options", system.id))))
        faults += builder.faults
    project = workspace().project
    files = [it.path for it in (path, *project.source_files(), *style_files(project.root))]
    return render(
        "rules",
        sections=sections,
        in_use=workspace().systems_in_use(),
        title=words_at(settings, "title"),
        faults=faults,
        tables=[
            (it.path.path, name)
            for it in (*library.own.systems.values(), *library.own.extensions)
            for name in _titles(it.rules)
        ],
        files=files,
        file=CAMPAIGN_FILE,
        version=workspace().version(CAMPAIGN_FILE),
    )


def random_tables_page(file: str) -> str | None:
    """The tables of a file as grids, if it has any. A fault in one does not take its grid away."""
    grids = []
    with suppress(SourceError):
        tables = parse(workspace().read(file) or b"", file).values.get("tables")
        for key, node in tables.pairs() if isinstance(tables, Block) else ():
            table = plain(node)
            rows = table.get("rows") if isinstance(table, dict) else table
            if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
                path = ["tables", key.text, *(["rows"] if isinstance(table, dict) else [])]
                columns = list(dict.fromkeys([*(name for row in rows for name in row), "label"]))
                grid = {"table": table, "path": path, "columns": columns, "rows": rows}
                grids.append({"name": key.text, **grid})
    if not grids:
        return None
    faults = [it for it in workspace().faults() if it.file == workspace().tree.shown(file)]
    return render(
        "tables", grids=grids, faults=faults, file=file, version=workspace().version(file)
    )


@routes.get("/page/try/<id>/<name>")
def try_page(id: str, name: str) -> str:
    library = workspace().library
    system = library.system(Scalar(id))
    if name not in system.procedures:
        raise WarcodexError(f"{system.name} has no procedure `{name}`.")
    controls = FormBuilder(library, library.reader(system), "", []).controls(
        system.procedures[name].inputs, Block()
    )
    return render("try", system=system, procedure=system.procedures[name], controls=controls)


@routes.post("/slow/try/<id>/<name>")
def try_procedure(id: str, name: str) -> Response:
    project, _ = workspace().sound_part()
    inputs = {
        key: ",".join(values)
        for key, values in request.form.lists()
        if any(values) and key != "#roll"
    }
    procedure = project.system(id).procedures[name]
    labels = {step.name: step.label for step in procedure.outputs}
    try:
        outcome = project.roll(id, name, inputs) if "#roll" in request.form else None
        with unlocked():
            odds = project.odds(id, name, inputs, by_label=True)
    except WarcodexError as error:
        problems = [
            f"{it.message} {'' if it.code == 'missing' else it.help}" for it in faults_of(error)
        ]
        for field in procedure.inputs:
            problems = [it.replace(f"`{field.name}`", field.label) for it in problems]
        return reply(part=render("tried", problems=problems))
    return reply(part=render("tried", problems=[], outcome=outcome, odds=odds, labels=labels))


@routes.post("/extend")
def extend() -> Response:
    system = workspace().library.system(Scalar(request.form["system"]))
    path = workspace().free_path("house rules")
    text = f"# Rules of your own for {system.id}.\nextends: {system.id}\n"
    workspace().change(f"start {path}", {path: text.encode()})
    return reply(go=link_to(path, "text"))


def _titles(rules: Block) -> list[str]:
    return [
        words_at(node, "name", title_from(key.text))
        if isinstance(node, Block)
        else title_from(key.text)
        for key, node in rules.block("tables").pairs()
    ]

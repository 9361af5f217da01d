"""Taking it to the table: the built files, verifying them, and the campaign as a zip."""

import json
from dataclasses import replace
from io import BytesIO
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, current_app, request, send_file

from warcodex import TARGETS
from warcodex.diagnostics import SourceError, WarcodexError
from warcodex.disk.folder import Folder
from warcodex.disk.save_times import with_rising_version
from warcodex.model.campaign import Campaign
from warcodex.project.print_settings import style_files
from warcodex.source.documents import CAMPAIGN_FILE
from warcodex.source.scalars import id_from, words_at
from warcodex.studio.archive import unzipped, zipped
from warcodex.studio.replies import render, reply, unlocked, workspace
from warcodex.studio.workspace import DELETED, Files
from warcodex.targets import compile_campaign

routes = Blueprint("table", __name__)

_SETTINGS = {
    "paper": {"letter": "US Letter", "a4": "A4"},
    "card_size": {"poker": "Poker", "tarot": "Tarot", "3x5": "3 × 5 inches"},
    "theme": {"colour": "Colour", "ink-saving": "Ink-saving"},
}


@routes.get("/page/table")
def table_page() -> str:
    campaign, faults = workspace().sound_campaign()
    access = current_app.config["ACCESS"]
    return render(
        "table",
        campaign=campaign,
        faults=faults,
        host=access and access.host,
        settings=_SETTINGS,
        file=CAMPAIGN_FILE,
        version=workspace().version(CAMPAIGN_FILE),
    )


@routes.get("/built/<key>/<path:name>")
def built(key: str, name: str) -> Response:
    """`unit` limits the build to those units, encounters or systems."""
    workspace().project.reload()
    campaign = _campaign(request.args.getlist("unit"))
    top = name.partition("/")[0]
    if top == "foundry" and isinstance(workspace().tree, Folder):
        campaign = with_rising_version(campaign, workspace().project)
    targets = TARGETS if top == "index.html" else [top if top in TARGETS else "print"]
    with unlocked():
        files = compile_campaign(campaign, targets)
    if name == "foundry/module.json":
        address = request.base_url.removesuffix("module.json")
        manifest = json.loads(files[f"foundry/{campaign.module_id}/module.json"])
        manifest |= {"manifest": request.base_url, "download": f"{address}{campaign.module_id}.zip"}
        files[name] = json.dumps(manifest).encode()
    if name not in files:
        raise WarcodexError(f"This campaign has no {name}.")
    response = send_file(BytesIO(files[name]), download_name=PurePosixPath(name).name)
    if top == "print":
        # A campaign's own templates made it, so it gets nothing of the studio's.
        response.headers["Content-Security-Policy"] = "sandbox allow-scripts allow-modals"
    return response


def _campaign(ids: list[str]) -> Campaign:
    project, faults = workspace().sound_part()
    # With other settings, the module would have another id and the rules other numbers.
    if broken := [it for it in faults if it.file == workspace().tree.shown(CAMPAIGN_FILE)]:
        raise SourceError(*broken)
    campaign, _ = project.despite_faults(lambda part: part.campaign)
    if not ids:
        return campaign
    rulesets = {}
    for id, ruleset in campaign.rulesets.items():
        encounters = tuple(it for it in ruleset.encounters if it.id in ids)
        wanted = {*ids, *(unit.id for it in encounters for unit in it.units)}
        if (
            (units := tuple(it for it in ruleset.units if it.id in wanted))
            or encounters
            or id in ids
        ):
            rulesets[id] = replace(ruleset, units=units, encounters=encounters)
    return replace(campaign, rulesets=rulesets)


@routes.post("/verify")
def verify() -> Response:
    from warcodex.studio.verifying import Verification

    tree, running = workspace().tree, current_app.config.get("VERIFICATION")
    if not isinstance(tree, Folder):
        abort(404)
    if not running or running.verdict:
        current_app.config["VERIFICATION"] = Verification(tree.root)
    return reply(part=verification())


@routes.get("/part/verification")
def verification() -> str:
    return render("verification", job=current_app.config.get("VERIFICATION"))


@routes.get("/campaign.zip")
def save_zip() -> Response:
    title = words_at(workspace().sound_part()[0].settings, "title", "campaign")
    return send_file(BytesIO(zipped(workspace().tree)), download_name=f"{id_from(title)}.zip")


@routes.post("/open")
def open_zip() -> Response:
    files, project = unzipped(request.files["zip"].read()), workspace().project
    old: Files = {it.path: None for it in (*project.source_files(), *style_files(project.root))}
    workspace().change("open a zip", workspace().with_copies_kept(old | files))
    said = f"Opened the zip. Whatever it replaced is in the campaign’s {DELETED} folder."
    return reply(go="#/units", said=said)

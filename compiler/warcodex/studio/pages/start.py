"""The first screen, and what the frame around every page asks for."""

from flask import Blueprint, Response

from warcodex.source import bundled
from warcodex.source.documents import UnitFile
from warcodex.source.nodes import Scalar
from warcodex.source.scalars import words_at
from warcodex.studio.controls import kind_of, name_of
from warcodex.studio.replies import render, reply, workspace

routes = Blueprint("start", __name__)


@routes.get("/page/")
def start() -> str:
    project, _ = workspace().sound_part()
    library = project.library
    offers: list[tuple[UnitFile, bool]] = []
    for id in bundled.systems():
        if (system := library.system(Scalar(id))).starter:
            for file in (library.unit_file(Scalar(it)) for it in library.unit_ids_of(id)):
                is_battle = kind_of(system, file) in system.battles
                if file.id == system.starter or (is_battle and file.id in bundled.units()):
                    offers.append((file, is_battle))
    ready = {
        it.id: (name_of(it), is_battle, words_at(it.fields, "description"))
        for it, is_battle in offers
    }
    return render(
        "start", ready=sorted(ready.items(), key=lambda it: it[1][1]), is_new=not library.own.units
    )


@routes.get("/state")
def state() -> Response:
    """The page asks every moment, to notice an outside edit or that the studio has stopped."""
    version = workspace().whole_version()
    return reply(
        campaign=version, title=words_at(workspace().sound_part()[0].settings, "title", "Campaign")
    )


@routes.post("/undo")
def undo() -> Response:
    return reply(said=f"Undone: {workspace().undo()}.")

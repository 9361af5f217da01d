"""The page to start from: what was built, and how to import or print each part."""

import re
import zlib
from base64 import b64encode
from collections.abc import Mapping

from warcodex.model.campaign import Campaign
from warcodex.targets.pages import by_name, render
from warcodex.targets.print.paper import PAPERS

# What `verify` found. It is true of one build only, so the next one removes it.
RESULTS = ".warcodex-verified.js"
_ACTOR_PACK = re.compile(r"foundry/[^/]+/packs/actors-([^/]+)/")
_JOURNAL = re.compile(r"foundry/import/[^/]+/(rules|unit-[^/]+)\.json")


def build(campaign: Campaign, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """`files` are all that the targets wrote. The page speaks of no others."""
    html = render(
        "templates/index.html.j2",
        campaign=campaign,
        results=RESULTS,
        places={
            *files,
            *_anchors(files, "roll20/index.html", "id"),
            *_anchors(files, "print/cards.html", "data-deck"),
            *_anchors(files, "print/players/cards.html", "data-deck"),
        },
        journals=_packed(files),
        targets={path.partition("/")[0] for path in files},
        actor_games=sorted({found[1] for found in map(_ACTOR_PACK.match, files) if found}),
        paper=PAPERS[campaign.printing.paper],
        by_name=by_name,
    )
    return {"index.html": html.encode()}


def _anchors(files: Mapping[str, bytes], page: str, attribute: str) -> list[str]:
    """A unit that has no macro, or no card, has no place on the page of them."""
    ids = re.findall(rf' {attribute}="([\w-]+)"'.encode(), files.get(page, b""))
    return [f"{page}#{id.decode()}" for id in ids]


def _packed(files: Mapping[str, bytes]) -> str:
    """Each journal's path and text, with a zero byte after each, for web/pages/save-journals.js."""
    paths = sorted(filter(_JOURNAL.fullmatch, files))
    packer = zlib.compressobj(level=4)
    journals = (b"%b\0%b\0" % (it.encode(), files[it]) for it in paths)
    return b64encode(b"".join(map(packer.compress, journals)) + packer.flush()).decode()

"""The page to start from: what was built, and how to import or print each part."""

import re
from collections.abc import Mapping

from warcodex.model.campaign import Campaign
from warcodex.targets.pages import render
from warcodex.targets.print.paper import PAPERS

# What `verify` found. It is true of one build only, so the next one removes it.
RESULTS = ".warcodex-verified.js"
_ACTOR_PACK = re.compile(r"foundry/[^/]+/packs/actors-([^/]+)/")


def build(campaign: Campaign, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """`files` are all that the targets wrote. The page speaks of no others."""
    html = render(
        "templates/index.html.j2",
        campaign=campaign,
        results=RESULTS,
        places={*files, *_anchors(files, "roll20/index.html")},
        targets={path.partition("/")[0] for path in files},
        actor_games=sorted({found[1] for found in map(_ACTOR_PACK.match, files) if found}),
        paper=PAPERS[campaign.printing.paper],
    )
    return {"index.html": html.encode()}


def _anchors(files: Mapping[str, bytes], page: str) -> list[str]:
    """A unit that no macro is made for has no place on the page of macros."""
    return [f"{page}#{id.decode()}" for id in re.findall(rb' id="([\w-]+)"', files.get(page, b""))]

"""The page to start from: what was built, and how to import or print each part."""

import re
import unicodedata
from collections.abc import Mapping
from functools import partial

from warcodex.model.campaign import Campaign
from warcodex.model.values import Unit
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
        by_name=partial(sorted, key=_as_in_a_dictionary),
    )
    return {"index.html": html.encode()}


def _as_in_a_dictionary(unit: Unit) -> list[str | int]:
    """Accents and capitals make no difference, and the 2nd comes before the 10th."""
    letters = unicodedata.normalize("NFKD", unit.name.casefold())
    parts = re.split(r"([0-9]+)", "".join(it for it in letters if not unicodedata.combining(it)))
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


def _anchors(files: Mapping[str, bytes], page: str) -> list[str]:
    """A unit that no macro is made for has no place on the page of macros."""
    return [f"{page}#{id.decode()}" for id in re.findall(rb' id="([\w-]+)"', files.get(page, b""))]

"""The picture of a unit's actor: its own, or else the emblem that the GM screen gives it."""

import re
from functools import cache

from warcodex.assets import read_asset
from warcodex.model.campaign import Campaign
from warcodex.model.values import Unit


def picture_file(campaign: Campaign, unit: Unit) -> tuple[str, bytes]:
    """Its path in the module, and its bytes."""
    if picture := campaign.printing.pictures.get(unit.id):
        return f"pictures/{unit.id}.{picture.media_type.removeprefix('image/')}", picture.data
    return f"pictures/{unit.id}.svg", _emblem(unit.name).encode()


def _emblem(name: str) -> str:
    """As web/widgets/emblem.js draws it. Foundry needs a file, which is square and has a size."""
    seed = 2166136261
    for letter in name:
        seed = (seed ^ ord(letter)) * 16777619 % 2**32
    seed = ((seed ^ seed >> 15) * 2246822507 % 2**32) >> 5

    def pick(items: list[str]) -> str:
        nonlocal seed
        seed, place = divmod(seed, len(items))
        return items[place]

    charge, field = pick(_parts("CHARGES")), pick(_parts("COLOURS"))
    other = pick([it for it in _parts("COLOURS") if it != field])
    division, metal, (shield,) = pick(_parts("DIVISIONS")), pick(_parts("METALS")), _parts("SHIELD")
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="-4 0 48 48">'
        f'<clipPath id="s"><path d="{shield}"/></clipPath><path d="{shield}" fill="{field}"/>'
        f'<path d="{division}" fill="{other}" clip-path="url(#s)"/>'
        f'<path d="{charge}" fill="{metal}"/>'
        f'<path d="{shield}" fill="none" stroke="#8d8377" stroke-width="1.5"/></svg>'
    )


@cache
def _parts(constant: str) -> list[str]:
    """The shapes and colours are written once, in the script."""
    written = read_asset("widgets/emblem.js").partition(f"const {constant} =")[2].partition(";")[0]
    return re.findall('"([^"]*)"', written)

"""The bundled bestiary as it is stored, for a host that raises armies from it in play."""

from functools import cache
from importlib.resources import files

from warcodex.model.campaign import Bestiary

_NOTICE = (
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by '
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode. This work includes material from the "
    "System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast LLC, available at "
    "https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons "
    "Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)


@cache
def bundled_bestiaries() -> dict[str, Bestiary]:
    """Every build asks for them, so this imports none of the readers."""
    folder = files("warcodex.importers").joinpath("bestiary")
    editions = {it: folder.joinpath(f"srd-{it}.json").read_bytes() for it in ("5.1", "5.2")}
    return {"war5e": Bestiary(editions, _NOTICE)}

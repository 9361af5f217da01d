"""The descriptions of a Foundry actor's items, with words in place of their links and rolls."""

import re
from collections.abc import Mapping

from warcodex.importers.prose.text import plain

_ENRICHER = re.compile(
    r"(?:\[\[(?P<command>/?\w+) ?(?P<arguments>[^\[\]]*)\]\]"
    r"|[@&](?:amp;)?\w+\[(?P<link>[^\[\]]*)\])"
    r"(?:\{(?P<label>[^{}]*)\})?"
)


def description(html: str, item_names: Mapping[str, str], values: Mapping[str, str]) -> str:
    """`item_names` are by id. `values` has the words for `/damage`, and for each `@path`."""

    def in_words(enricher: re.Match[str]) -> str:
        command, arguments = enricher["command"] or "", enricher["arguments"] or ""
        first = arguments.partition(" ")[0]
        if command == "lookup" and first in values:
            return values[first]
        if enricher["label"]:
            return enricher["label"]
        if command == "/item":
            return item_names.get(first.rpartition(".")[2], arguments)
        if not command:
            return enricher["link"].rpartition(".")[2].partition(" ")[0]
        if re.match(r"\d|d\d", arguments):
            return re.sub(r"\b(?:average|extended|type=)\S*", "", arguments)
        return values.get(command, "")

    return plain(_ENRICHER.sub(in_words, html))

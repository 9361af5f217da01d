"""Foundry's documents, in the shape of version 13, which version 14 reads too."""

import hashlib
import json
import re
from functools import reduce
from typing import Any, TypeAlias

from warcodex import limits
from warcodex.model.dice import Notation
from warcodex.model.system import Chart, Procedure, System
from warcodex.model.values import Row, in_words
from warcodex.targets.pages import render

Document: TypeAlias = dict[str, Any]

# Foundry refuses a document that is stamped newer than itself, so this is the module's minimum too.
CORE_VERSION = "13.341"
# Version 13 requires a macro to have an author. It need not be a user of the world.
_AUTHOR = "warcodexCompiler"
_NOT_LETTERS = re.compile(r"(?:<[^>]*>|&#?\w+;|[^A-Za-z0-9])+", re.ASCII)
_TAG_OR_BRACKET = re.compile(r"<[^>]*>|\[")


def document_id(source: str) -> str:
    """Ids come from source ids alone, so that links outlive a rebuild."""
    return hashlib.sha256(source.encode()).hexdigest()[:16]


def document(source: str, name: str, **fields: object) -> Document:
    return {
        "_id": document_id(source),
        "name": name,
        **fields,
        "flags": {"warcodex": {"source": source}},
        "_stats": {"coreVersion": CORE_VERSION},
    }


def macro_source(system: System, procedure: Procedure) -> str:
    return f"{system.id}/macro-{procedure.name}"


def panel_source(system: System) -> str:
    return f"{system.id}/panel"


def macro(source: str, name: str, command: str, icon: str = "dice-target") -> Document:
    image = f"icons/svg/{icon}.svg"
    return document(
        source, name, type="script", scope="global", img=image, command=command, author=_AUTHOR
    )


def with_digest(packed: Document) -> Document:
    """By its digest, the self-test tells a document from that of another build."""
    digest = hashlib.sha256(json.dumps(packed).encode()).hexdigest()[:8]
    parts = {
        field: [_flagged(it, text=_fingerprint(it)) for it in packed[field]]
        for field in ("pages", "results")
        if field in packed
    }
    return _flagged(packed | parts, digest=digest)


def _flagged(it: Document, **flags: object) -> Document:
    return it | {"flags": it["flags"] | {"warcodex": it["flags"]["warcodex"] | flags}}


def _fingerprint(part: Document) -> int:
    """By the same sum, web/foundry/copies.js tells a page or a result that the GM has edited."""
    text = part["text"]["content"] if "text" in part else part["description"]
    words = " ".join(map(str, [part["name"], text, *part.get("range", ())]))
    letters = _NOT_LETTERS.sub("", words).encode()
    return reduce(lambda total, letter: (total * 31 + letter) & 0xFFFFFFFF, letters, 0)


def roll_table(system: System, chart: Chart) -> Document:
    assert chart.dice
    source = f"{system.id}/table-{chart.name}"
    return document(
        source,
        _inert_name(chart.title),
        img="icons/svg/d20-grey.svg",
        description=inert(render("foundry/templates/table.html.j2", chart=chart)),
        formula=_formula(chart.dice),
        replacement=True,
        displayRoll=True,
        results=[_result(source, row, chart.dice_in_text(row)) for row in chart.rows],
    )


def _formula(dice: Notation) -> str:
    if dice.digits > 1:
        return (
            " + ".join(f"1d6 * {10**place}" for place in range(dice.digits - 1, 0, -1)) + " + 1d6"
        )
    die = f"d{'F' if dice.is_fate else dice.sides}{dice.reroll or ''}"
    if not dice.explodes:
        return f"{dice.number}{die}{dice.keep or ''}"
    # Foundry's `x` adds dice to a pool and counts them together, so each die stands alone.
    alone = [f"1{die}x{limits.EXPLOSIONS}={dice.sides}"] * dice.number
    return f"{{{', '.join(alone)}}}{dice.keep}" if dice.keep else " + ".join(alone)


def _result(table: str, row: Row, dice: tuple[str, ...]) -> Document:
    assert row.low is not None and row.high is not None
    text = in_words(row.cells.get("text", ""))
    return document(
        f"{table}/{row.key}",
        _inert_name(in_words(row.cells.get("label", ""))) if text else _inert_name(row.label),
        type="text",
        description=_with_buttons(
            inert(render("foundry/templates/result.html.j2", text=text)), dice
        ),
        range=[row.low, row.high],
        weight=row.high - row.low + 1,
        drawn=False,
    )


def _with_buttons(html: str, dice: tuple[str, ...]) -> str:
    """A bare `[[2d6]]` would be rolled afresh each time that it was shown."""
    longest_first = "|".join(map(re.escape, sorted(dice, key=len, reverse=True)))
    return re.sub(rf"\b({longest_first})\b", r"[[/r \1]]", html) if dice else html


def inert(html: str) -> str:
    """Foundry looks for `[[rolls]]` and `@UUID[links]` within one text node, even escaped text."""
    return _TAG_OR_BRACKET.sub(lambda it: "<span>[</span>" if it[0] == "[" else it[0], html.strip())


def _inert_name(name: str) -> str:
    """A name can hold no markup, but a draw copies it into chat. A word joiner has no width."""
    return name.replace("[", "\u2060[")

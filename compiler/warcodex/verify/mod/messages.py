"""What the Mod's messages show, in the terms that the scenarios use."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from warcodex.model.system import System
from warcodex.verify.battles import PanelLine, panel_lines
from warcodex.verify.mod.mock_host import Message, Reply
from warcodex.verify.report import Unreadable

_CARD = {"title", "input", "says", "label", "value", "dice", "note"}
_PANEL = {"title", "battle", "phase", "heading", "unit", "field", "state", "max"}


def cards_in(reply: Reply) -> dict[str, list[tuple[str, str]]]:
    """An action posts at most one card to all, and then whispers one to the GM."""
    if problems := reply.texts("problem"):
        raise Unreadable(f"it answers “{problems[0]}”")
    if [it.to for it in reply.messages] not in (["all", "gm"], ["gm"]):
        raise Unreadable(f"it posts to {', '.join(it.to for it in reply.messages) or 'nobody'}")
    *public, whisper = reply.messages
    gm = [it for it in whisper.parts if it[0] in _CARD]
    return {
        "public": [part for it in public for part in only(it, _CARD).parts],
        # The whisper is there for its buttons, even when there is no secret to tell.
        "gm": gm if len(gm) > 1 else [],
    }


def only(message: Message, parts: set[str]) -> Message:
    """What players can read has nothing in it but the parts that are compared."""
    extra = [text for part, text in message.parts if part not in parts]
    extra += [it.command for it in message.buttons] + re.sub(r"·| of ", " ", message.loose).split()
    if extra:
        raise Unreadable(f"players are also shown “{extra[0]}”")
    return message


def public_panel_in(reply: Reply) -> list[PanelLine]:
    return [figure for it in reply.messages for figure in panel_in(only(it, _PANEL))]


def panel_in(message: Message) -> list[PanelLine]:
    parts = takewhile(lambda it: it != ("heading", "Not in this battle"), message.parts)
    return panel_lines(parts, "field", "state")


def actions_in(reply: Reply, system: System, titles: Mapping[str, str]) -> list[str]:
    """A button that is not labelled as its action is given by its label."""
    others = {*system.battles, *(it.name for it in system.macros)}
    names = []
    for button in reply.buttons:
        verb, _, name, *_ = button.words
        is_other = name in others or name.startswith("encounter-") or button.label == "…"
        if verb in ("do", "form") and not is_other:
            is_labelled = plain(titles.get(name, "")) == plain(button.label.removesuffix("…"))
            names.append(name if is_labelled else button.label)
    return names


def offers_in(reply: Reply) -> list[tuple[str, str]]:
    ids = [it.words[2] for it in reply.buttons if it.label == "Apply"]
    return list(zip(ids, reply.texts("offer"), strict=False))


def plain(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())


def as_chat_shows(expected: Any) -> Any:
    """Chat cannot show a tab or a new line."""
    if isinstance(expected, str):
        return plain(expected)
    if isinstance(expected, dict):
        return {name: as_chat_shows(it) for name, it in expected.items()}
    return [*map(as_chat_shows, expected)] if isinstance(expected, Sequence) else expected

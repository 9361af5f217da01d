"""Handouts: a system's rules, the same without their secrets for players, and each unit's sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from warcodex.model.campaign import Ruleset
from warcodex.model.stamp import stamp
from warcodex.resolver.handouts import Page, for_players
from warcodex.targets.pages import handouts_of, render

# Roll20's editor knows none of these elements.
_STAND_INS = {"section": "div", "dl": "div", "dt": "span", "dd": "span"}
_UNKNOWN_TAG = re.compile(rf"(</?)({'|'.join(_STAND_INS)})\b")
# A handout can have no style sheet.
_CELL = re.compile(r"<t[dh]\b")
_CELL_STYLE = ' style="padding:2px 8px;text-align:left;border-bottom:1px solid #999"'
# Notes may be read through `unescape`, and square brackets make links and rolls.
# So this is all but printable ASCII, and `%`, `[` and `]`. One class scans quicker than two.
_UNSAFE = re.compile(r"[^ -$&-Z\\^-~]")


@dataclass(frozen=True)
class Handout:
    id: str
    name: str
    notes: str
    is_public: bool = False


def handouts_for(ruleset: Ruleset) -> Iterator[Handout]:
    system, handouts = ruleset.system, handouts_of(ruleset.system)
    notices, mark = [system.credit, *system.notices], stamp(system)
    summary = handouts.summary()
    rules = [*([summary] if summary else []), *handouts.system_cards()]
    if rules:
        yield Handout(f"rules-{system.id}", f"{system.name}: rules", _notes(rules, notices, mark))
    if public := for_players(rules):
        name = f"{system.name}: rules for players"
        yield Handout(f"players-{system.id}", name, _notes(public, notices, mark), is_public=True)
    for unit in ruleset.units:
        notes = _notes([handouts.sheet(unit)], [], stamp(system, unit))
        yield Handout(f"unit-{unit.id}", unit.name, notes)


def _notes(pages: list[Page], notices: list[str], mark: str) -> str:
    html = render("mod/templates/handout.html.j2", pages=pages, notices=notices, stamp=mark)
    html = _UNKNOWN_TAG.sub(
        lambda tag: tag[1] + _STAND_INS[tag[2]], html.replace("</dt>", "</dt> ")
    )
    html = _CELL.sub(lambda tag: tag[0] + _CELL_STYLE, html)
    return _UNSAFE.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(html.split()))

"""Cuts Markdown or plain text into stat blocks, and tells what kind of line each is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from warcodex.importers.creature import ABILITIES, CREATURE_TYPES, SIZES
from warcodex.importers.prose.attacks import OPENING
from warcodex.importers.prose.text import tidy, without_markup

# Labels that a number follows, and labels that words follow.
_NUMBERED = {
    "ac": r"armou?r ?class|a\.?c",
    "hp": r"hit ?points?|h\.?p|health",
    "speed": r"speed|movement",
    "challenge": r"challenge(?: rating| level)?|c\.?r",
    "xp": r"xp|experience(?: points)?",
    "other": r"initiative|proficiency(?: bonus)?|pb|passive perception",
}
_WORDED = {
    "saves": r"saving ?throws?|saves",
    "resistances": r"(?:damage )?resist(?:ances?|ant)(?: to)?",
    "immunities": r"(?:damage )?immun(?:ities|ity|e)(?: to)?",
    "vulnerabilities": r"(?:damage )?vulnerab(?:ilities|ility|le)(?: to)?",
    "list": r"condition immunit(?:ies|y)|skills?|senses|languages?|gear|habitat|treasure"
    r"|(?:type|alignment|source)(?=:)",
    "size": r"size(?=:)",
}
_LABEL = re.compile(
    "|".join(
        [
            *(
                rf"(?P<{kind}>{words})[ :.=-]*(?=[+\d(½¼⅛]|walk|$)"
                for kind, words in _NUMBERED.items()
            ),
            *(
                rf"(?P<{kind}>{words})(?!:? DC)(?:[ :=]+|[.-] |$)"
                for kind, words in _WORDED.items()
            ),
        ]
    ),
    re.I,
)
_INNER_LABEL = re.compile(
    rf"(?<![(\w])(?<!Damage )(?<!Condition )(?:(?=[A-Z])|(?<=[,;] )(?=hp|hit|speed|cr))"
    rf"(?i:(?:{'|'.join(_NUMBERED.values())})[ :.=]*[-+]?[\d½¼⅛]"
    rf"|(?:{'|'.join(_WORDED.values())})[ :](?! ?DC)|(?-i:(?:Actions|ACTIONS|Traits|TRAITS)\b))"
)
_SIZE = f"(?:{'|'.join(SIZES)})"
_ALIGNMENT = r"(?:typically|any|lawful|neutral|chaotic|good|evil|unaligned)\b[^.:]{0,40}"
_SIZE_LINE = re.compile(
    rf"{_SIZE}(?: (?:or|to) \w+)? (?:(?:swarm of \w+ )?(?:{'|'.join(CREATURE_TYPES)})s?"
    rf"(?: ?[(,;-][^.:]{{0,70}}| {_ALIGNMENT})?|[\w ()]{{1,40}}, {_ALIGNMENT})(?: [\d,]+ XP)?\.?",
    re.I,
)
_RUN_IN_SIZE = re.compile(rf"(?<=\S) ?(?=(?=[A-Z])(?i:{_SIZE} [\w ()]{{1,50}}, ))")
# Small capitals come out of a PDF with a space after the first letter.
ABILITY = "|".join(rf"{key[0]} ?{key[1:]}(?:{name[3:]})?" for key, name in ABILITIES.items())
_SCORE_WORDS = re.compile(
    rf"\b(?:{ABILITY}|mod(?:ifier)?s?|saves?|stats?|scores?|ability)(?![a-z])", re.I
)
_SECTION = re.compile(
    r"(?:(bonus|legendary|lair|mythic|villain|re) ?)?(action|attack|trait|feature)s?[:.]?", re.I
)
_NAME_WORDS = r"[A-Z][\w'-]*(?: [\w'-]+){0,3}"
_RUN_IN_FEATURE = re.compile(
    rf"(?<=[.!] )(?={_NAME_WORDS}(?: \([^()]{{1,40}}\))?[.:] (?:Melee|Ranged) "
    rf"|Multiattack\b|{_NAME_WORDS} \((?:Recharge|\d/Day)"
    r"|(?:Bonus |Legendary )?Actions\b|Reactions\b)"
)
_RUN_IN_SECTION = re.compile(
    r"((?:Bonus |Legendary |Re)?[Aa]ctions|ACTIONS|Traits|TRAITS):? (?=[A-Z])"
)
_DECORATION = re.compile(
    r"^```\w*|\{\{[\w,:#%-]*|\}\}|::|\||\\(?:page|column)\w*|^[\s>]*(?:#+|•|[-+*](?=\s+\D))?"
)
_RATING_IN_TITLE = re.compile(
    rf"[ ,(–—-]+(?:{_NUMBERED['challenge']}):? ?([\d/½¼⅛]+)(?!\S*\w).*", re.I
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<style\b.*?(?:</style>|\Z)", re.S)
# How far the lines of one head can be apart, with wrapped lines between them.
_GAP = 3
# Far more than the longest stat block has. What follows is the rest of the book.
_MOST_LINES = 600


@dataclass(frozen=True)
class Line:
    """`kind` is a label's name, "size", "scores", "section", or "" for a name or prose."""

    number: int
    text: str
    kind: str = ""
    # What follows the label.
    value: str = ""
    written: str = ""
    follows_gap: bool = False

    @property
    def level(self) -> int:
        """Of a Markdown heading, or else 0."""
        bare = self.written.lstrip("> \t")
        return len(bare) - len(bare.lstrip("#"))

    @property
    def is_head(self) -> bool:
        return self.kind not in ("", "section")


def find(text: str) -> Iterator[tuple[str, int, list[Line]]]:
    """Each stat block: its name, the number of its first line, and the rest of its lines."""
    if not re.search(rf"\b(?:{_NUMBERED['ac']})(?![a-z])", text.replace("_", " "), re.I):
        return
    lines = list(_lines(text))
    heads = _heads(lines)
    floors = [0, *(head.stop for head in heads)]
    starts = [_start(lines, head, floor) for head, floor in zip(heads, floors, strict=False)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        title, body = lines[start], []
        for line in lines[start + (not title.is_head) : min(end, start + _MOST_LINES)]:
            if 0 < line.level <= title.level and not line.kind:
                break
            body.append(line)
        name = "" if title.is_head else _name(title)
        if rating := _RATING_IN_TITLE.search(name):
            name = name[: rating.start()]
            body.append(Line(title.number, rating[0], "challenge", rating[1], follows_gap=True))
        yield name, title.number, body


def _lines(text: str) -> Iterator[Line]:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    follows_gap = True
    for number, written in enumerate(_with_columns_joined(text.splitlines()), 1):
        words = tidy(_DECORATION.sub(" ", without_markup(written)))
        # Rules, table borders and page breaks say nothing.
        if not words.strip("-:= "):
            follows_gap = True
            continue
        pieces = _pieces(words)
        for piece in pieces:
            yield _classified(
                Line(number, piece, "", "", written if len(pieces) == 1 else "", follows_gap)
            )
        follows_gap = False


def _with_columns_joined(lines: list[str]) -> list[str]:
    """A table can have its labels in one row, and their values in the row below."""
    for place, line in enumerate(lines):
        cells = _cells(line) if "|" in line or "\t" in line else []
        labels = [_LABEL.fullmatch(tidy(cell)) for cell in cells]
        if len(cells) > 1 and all(labels):
            below = (n for n in range(place + 1, len(lines))[:2] if lines[n].strip("-:|> "))
            if (row := next(below, 0)) and len(values := _cells(lines[row])) == len(cells):
                lines[place] = " ".join(map(" ".join, zip(cells, values, strict=True)))
                lines[row] = ""
    return lines


def _cells(line: str) -> list[str]:
    return re.split(r"[|\t]", line.strip("|> \t"))


def _pieces(text: str) -> list[str]:
    """A PDF can run several lines into one."""
    pieces: list[str] = []
    for piece in _RUN_IN_FEATURE.split(text):
        cuts = [match.start() for match in _INNER_LABEL.finditer(piece) if match.start()]
        size = _RUN_IN_SIZE.search(piece[:120])
        if size and not _SIZE_LINE.fullmatch(piece):
            end = next((cut for cut in cuts if cut > size.end()), len(piece))
            size = size if _SIZE_LINE.fullmatch(piece[size.end() : end].strip()) else None
        else:
            size = None
        first = piece[: cuts[0]].strip() if cuts else piece
        if not (size or _classified(Line(0, first.strip(" ,;"))).is_head):
            cuts = []
        # XP in the brackets of a challenge rating belongs to it.
        cuts = [cut for cut in cuts if piece.count("(", 0, cut) <= piece.count(")", 0, cut)]
        cuts = sorted({0, *cuts, *([size.end()] if size else []), len(piece)})
        for start, end in pairwise(cuts):
            part = piece[start:end].strip()
            section = _RUN_IN_SECTION.match(part)
            pieces += [section[1], part[section.end() :]] if section else _split_at_scores(part)
    return [piece for piece in pieces if piece]


def _split_at_scores(text: str) -> list[str]:
    scores = re.search(r"(?<=[.\d)] )(?:STR|Str)\b:? (?:DEX|Dex|\d)", text)
    if scores and _LABEL.match(text) and _is_scores(text[scores.start() :]):
        return [text[: scores.start()].strip(), text[scores.start() :]]
    return [text]


def _is_scores(text: str) -> bool:
    return not re.search(r"[^-+\d\s(),;:./=]", _SCORE_WORDS.sub("", text))


def _classified(line: Line) -> Line:
    text = line.text
    if label := _LABEL.match(text):
        is_row = label.lastgroup == "saves" and not re.search("[a-z]", text[label.end() :], re.I)
        if not (is_row and text[label.end() :]):
            return replace(line, kind=label.lastgroup or "", value=text[label.end() :])
    if xp := re.fullmatch(r"\(?([\d,]+) ?XP\)?", text):
        return replace(line, kind="xp", value=xp[1])
    if _SIZE_LINE.fullmatch(text) and ("," in text or not line.level):
        return replace(line, kind="size", value=text)
    if _is_scores(text):
        return replace(line, kind="scores", value=text)
    if re.match(r"(?i)variants?(?::|$)", text):
        return replace(line, kind="section", value="variant")
    if (section := _SECTION.fullmatch(text)) and (
        line.level or text[0].isupper() or text == "actions"
    ):
        kind = "trait" if section[2].lower() in ("trait", "feature") else "action"
        return replace(line, kind="section", value=(section[1] or kind).lower())
    return line


def _heads(lines: list[Line]) -> list[range]:
    """The runs of labels, scores and sizes that hold an armour class."""
    runs: list[tuple[range, set[str]]] = []
    for place, line in enumerate(lines):
        if line.is_head:
            if not runs or _starts_a_run(lines, place, *runs[-1]):
                runs.append((range(place, place), set()))
            run, kinds = runs.pop()
            runs.append((range(run.start, place + 1), kinds | {line.kind}))
    found = [(run, kinds) for run, kinds in runs if "ac" in kinds]
    # A web or a chain can have an armour class and hit points too, at the start of a wrapped line.
    whole = [run for run, kinds in found if len(kinds & {"hp", "size", "scores", "speed"}) > 1]
    return whole or [run for run, kinds in found if "hp" in kinds][:1]


def _starts_a_run(lines: list[Line], place: int, run: range, kinds: set[str]) -> bool:
    """Between the lines of one head there can only be the wrapped end of a label."""
    kind, above, between = lines[place].kind, lines[run[-1]], lines[run.stop : place]
    if not between:
        return False
    if len(between) > _GAP or any(it.level or it.kind or OPENING.search(it.text) for it in between):
        return True
    is_wrapped = not above.value or re.search(r"(?:[,;]|\b[a-z]+)$", above.text)
    is_name = kind == "size" or (not is_wrapped and between[-1].text[0].isupper())
    is_half_done = kinds & {"ac", "hp", "size"} and not {"ac", "hp"} <= kinds
    return kind in kinds & {"ac", "size"} or (is_name and not is_half_done)


def _start(lines: list[Line], head: range, floor: int) -> int:
    """The line of its name, or else its first line. `floor` is the end of the head before."""
    sizes = [place for place in head if lines[place].kind == "size"]
    # `Huge Giant` can be a name, and the line of its size and type then follows.
    if len(sizes) > 1 and sizes[0] == head.start:
        lines[head.start] = replace(lines[head.start], kind="")
        return head.start
    top = head.start
    if not sizes:
        above = range(top - 1, max(floor, top - 80) - 1, -1)
        top = next((place for place in above if lines[place].kind == "size"), top)
    near = range(top - 1, max(floor, top - 1 - _GAP) - 1, -1)
    if not near:
        return top
    # Under a heading there can be a line of flavour, or of a size and type that we do not know.
    title = next((place for place in near if lines[place].level), near[0])
    is_odd_size = not sizes and re.match(rf"{_SIZE} .*,", lines[title].text, re.I) and len(near) > 1
    return near[1] if is_odd_size else near[0] if lines[title].kind else title


def _name(line: Line) -> str:
    """As it is written, where that is more than markup: `tidy` would take the `_` out of `A_B`."""
    name = without_markup(line.written) if line.level or "](" in line.written else line.written
    name = re.sub(
        r"^[\s>]*(?:\[![\w-]+\][-+]?)?#*\s*|\s#+\s*$|\{#[^{}]*\}|\u00ad", "", name or line.text
    ).strip()
    name = re.sub(r"^(\*+|_+)(.+?)\1$", r"\2", name)
    return re.sub(r"(?i)^name ?: ?", "", name).strip()

"""Reads a macro as Roll20's chat does: its queries first, then its lines and their inline rolls.

It knows only the documented syntax that a free account has, and `$[[n]]`. It refuses the rest.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import TypeAlias

from warcodex.verify.roll20.distributions import Distribution
from warcodex.verify.roll20.inline_rolls import INNER, ChatError, Total, as_distribution, roll

# The text that was typed or picked for each query, by its prompt.
Answers: TypeAlias = Mapping[str, str]

_MOST_NESTING = 99
_NOT_DICE = re.compile(r" \((?:a number|(-?[0-9]+) to (-?[0-9]+)), not dice\)$")
_BAR = re.compile(r"@\{((?:selected|target\|[^|{}]+)\|bar[1-3])\}")
_SHOWN_AGAIN = re.compile(r"\$\[\[(0|[1-9][0-9]*)\]\]")
_USED = re.compile("(.+?): \x01([0-9]+)\x02(?:; |\\.$)")
_QUERY = re.compile(r"\?\{([^}]*)\}")
# While the lines are read, a query's number stands between two control characters.
_ASKED = re.compile("\x01([0-9]+)\x02")
_BRACKETS = re.compile(r"(\[\[|\]\]|\x01[0-9]+\x02)")
_FIELD = re.compile(r"\s*\{\{([^={}]+)=(.*?)\}\}(?!\})")
_DICE_ROLL = re.compile(r"\s*(.+?)d(.+?)s\[([^\[\]]*)\]\s*(?:\+|$)")
_FORBIDDEN = {
    re.compile(r"&#?\w+;"): "an HTML entity, which Roll20 decodes when the macro is reopened",
    re.compile(r"[@%]\{"): "a call of an attribute or an ability",
    re.compile(r"#\S"): "a call of another macro",
    re.compile(r"%NEWLINE%"): "a trick that Roll20 does not document",
    re.compile(r"\?\{[^}]*\?\{"): "a query inside a query",
    re.compile("[\x01-\x03]"): "a character that cannot be shown",
}
_MARKUP = re.compile(r"[\[\]{}*`<>]|\x01")


@lru_cache(maxsize=10_000)
def normalized(text: str) -> str:
    """Text as a reader takes it: wide look-alikes and runs of space make no difference."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", unicodedata.normalize("NFKC", text)).split())


@dataclass(frozen=True, eq=False)
class Query:
    """With `options`, a dropdown: the text that each label puts in.

    A bar is read like one, with `selected|bar1` for its prompt. So is a roll that is shown again.
    """

    prompt: str
    options: Mapping[str, str]
    default: str
    # The answers that its prompt says may be typed, if it says.
    allowed: range | None = None


@dataclass(eq=False)
class Inline:
    """An inline roll. Queries and inner rolls are put in as text, as Roll20 puts them."""

    pieces: list["str | Query | Inline"]
    prompts: tuple[str, ...]

    def __post_init__(self) -> None:
        self._answers_in = itemgetter(*self.prompts) if self.prompts else lambda _: ()
        self._totals: dict[object, Total] = {}

    def chances(self, answers: Answers) -> Distribution:
        return as_distribution(self._total(answers))

    def _total(self, answers: Answers) -> Total:
        if (key := self._answers_in(answers)) not in self._totals:
            text, inner = "", []
            for piece in self.pieces:
                if isinstance(piece, str):
                    text += piece
                elif isinstance(piece, Query):
                    text += answers[piece.prompt]
                elif isinstance(total := piece._total(answers), Distribution):
                    text += INNER
                    inner.append(total)
                else:
                    text += str(total)
            self._totals[key] = roll(text, tuple(inner))
        return self._totals[key]


@dataclass(frozen=True)
class Entry:
    """A row of a card: an inline roll and the text after it, or text alone."""

    roll: Inline | None
    text: str
    is_whispered: bool
    # For `$[[n]]`, the prompt under which the roll around this one reads its total.
    hands_on: str = ""


@dataclass(frozen=True)
class DiceRoll:
    """Dice of a `/roll`, whose faces chat shows one by one."""

    count: Inline
    sides: Inline
    label: str
    is_whispered: bool


class Macro:
    def __init__(self, text: str) -> None:
        self.queries: list[Query] = []
        self.titles: list[str] = []
        self.fields: dict[str, Entry] = {}
        self.dice_rolls: list[DiceRoll] = []
        # The label of each answer that the row “Used” repeats, and whether that row is whispered.
        self.used: dict[Query, tuple[str, bool]] = {}
        self._inlines: dict[tuple[str | Query | Inline, ...], Inline] = {}
        self._spellings: dict[str, str] = {}
        for pattern, what in _FORBIDDEN.items():
            if pattern.search(_BAR.sub("", text)):
                raise ChatError(f"it holds {what}")
        for line in _QUERY.sub(self._ask, _BAR.sub(self._read_bar, text)).splitlines():
            self._read_line(line.strip())
        # An inner roll must be worked out before the one around it.
        rows = sorted(self.fields.items(), key=lambda row: int(row[1].hands_on[3:-2] or -1))
        self.fields = dict(rows)

    def _read_bar(self, call: re.Match[str]) -> str:
        if call[1] not in (query.prompt for query in self.queries):
            self.queries.append(Query(call[1], {}, ""))
        return f"\x01{[query.prompt for query in self.queries].index(call[1])}\x02"

    def _ask(self, written: re.Match[str]) -> str:
        asked, *listed = written[1].split("|")
        prompt = _NOT_DICE.sub("", asked)
        if self._spellings.setdefault(prompt, asked) != asked:
            raise ChatError(f"“{prompt}” would be asked twice")
        for number, query in enumerate(self.queries):
            if query.prompt == prompt:
                if listed:
                    raise ChatError(f"Roll20 ignores the second list of answers to “{prompt}”")
                return f"\x01{number}\x02"
        options: dict[str, str] = {}
        for option in listed if len(listed) > 1 else ():
            label, comma, value = option.partition(",")
            options[normalized(label)] = (value if comma else label).strip()
        if options and len(options) < len(listed):
            raise ChatError(f"two answers to “{prompt}” read the same")
        ends = _NOT_DICE.search(asked)
        allowed = range(int(ends[1]), int(ends[2]) + 1) if ends and ends[1] else None
        default = listed[0].strip() if len(listed) == 1 else ""
        self.queries.append(Query(prompt, options, default, allowed))
        return f"\x01{len(self.queries) - 1}\x02"

    def _read_line(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if command in ("/roll", "/gmroll"):
            self._read_dice_rolls(rest, command == "/gmroll")
        elif command == "!":
            # Chat shows it to nobody, but asks its queries.
            if _ASKED.sub("", rest).strip():
                raise ChatError("its hidden line holds more than queries")
        elif line:
            self._read_card(line.removeprefix("/w gm ").lstrip(), line.startswith("/w gm "))

    def _read_dice_rolls(self, text: str, is_whispered: bool) -> None:
        place = 0
        while place < len(text):
            if not (dice_roll := _DICE_ROLL.match(text, place)):
                raise ChatError(f"Roll20 would ignore “{text[place:][:20]}”")
            numbers = [self._pieces(number) for number in (dice_roll[1], dice_roll[2])]
            if any(len(n) != 1 or (isinstance(n[0], str) and not n[0].isdigit()) for n in numbers):
                raise ChatError("a dice term holds more than plain numbers")
            count, sides = map(self._inline, numbers)
            self.dice_rolls.append(DiceRoll(count, sides, _words(dice_roll[3]), is_whispered))
            place = dice_roll.end()

    def _read_card(self, line: str, is_whispered: bool) -> None:
        if not line.startswith(start := "&{template:default}"):
            raise ChatError(f"the line “{line[:30]}” is not a card")
        place = len(start)
        again: dict[int, Inline | None] = dict.fromkeys(map(int, _SHOWN_AGAIN.findall(line)))
        if again:
            # Only the rolls of one hidden roll, which comes first, can be numbered with any trust.
            place = max(place, line.find(" {{name="))
            hidden = self._pieces(line[len(start) : place].strip(), again)
            if len(hidden) != 1 or isinstance(hidden[0], str) or None in again.values():
                raise ChatError("it shows again a roll that its hidden roll does not have")
        while place < len(line):
            if not (found := _FIELD.match(line, place)):
                raise ChatError(f"the card would not show “{line[place:][:20]}”")
            place, key, value = found.end(), _words(found[1]), found[2].strip()
            if key == "Used":
                self._read_used(value, is_whispered)
                continue
            shown = _SHOWN_AGAIN.match(value)
            pieces = self._pieces(value[shown.end() :] if shown else value)
            if shown and (inner := again[int(shown[1])]):
                pieces = [inner, *pieces]
            rolled = pieces[0] if pieces and isinstance(pieces[0], Inline) else None
            rest = pieces[1:] if rolled else pieces
            if not all(isinstance(piece, str) for piece in rest):
                raise ChatError(f"the row “{key}” holds more than one number")
            text = "".join(map(str, rest))
            if found[1] == "name" and not rolled:
                self.titles.append(_words(text))
            elif key in self.fields:
                raise ChatError(f"there are two rows called “{key}”")
            else:
                _words(text)
                self.fields[key] = Entry(
                    rolled, text.strip(), is_whispered, shown[0] if shown else ""
                )

    def _read_used(self, text: str, is_whispered: bool) -> None:
        if _USED.sub("", text):
            raise ChatError("the row “Used” holds more than answers")
        for label, number in _USED.findall(text):
            self.used[self.queries[int(number)]] = _words(label), is_whispered

    def _pieces(
        self, text: str, again: dict[int, Inline | None] | None = None
    ) -> list[str | Query | Inline]:
        """Fills in the rolls that `again` has the numbers of. They are numbered as they close."""
        closed = 0
        levels: list[list[str | Query | Inline]] = [[]]
        for part in filter(None, _BRACKETS.split(text)):
            if part == "[[":
                levels.append([])
            elif part == "]]" and len(levels) > 1:
                inner = self._inline(levels.pop())
                if again and closed in again:
                    again[closed] = inner
                    levels[-1].append(Query(f"$[[{closed}]]", {}, ""))
                else:
                    levels[-1].append(inner)
                closed += 1
            else:
                asked = _ASKED.fullmatch(part)
                levels[-1].append(self.queries[int(asked[1])] if asked else part)
            if len(levels) > _MOST_NESTING:
                raise ChatError("its inline rolls go too deep")
        if len(levels) > 1:
            raise ChatError("an inline roll is not closed")
        return levels[0]

    def _inline(self, pieces: list[str | Query | Inline]) -> Inline:
        """A macro writes a value out wherever it is used, so many of its rolls are the same."""
        if (key := tuple(pieces)) not in self._inlines:
            prompts: list[str] = []
            for piece in pieces:
                if not isinstance(piece, str):
                    prompts += [piece.prompt] if isinstance(piece, Query) else piece.prompts
            self._inlines[key] = Inline(pieces, tuple(dict.fromkeys(prompts)))
        return self._inlines[key]


def _words(text: str) -> str:
    if found := _MARKUP.search(text):
        raise ChatError(f"chat would not show “{found[0]}” in “{text[:40]}” as text")
    return normalized(text)

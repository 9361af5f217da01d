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
from warcodex.verify.roll20.sums import as_formula

# The text that was typed or picked for each query, by its prompt.
Answers: TypeAlias = Mapping[str, str]

_MOST_NESTING = 99
_NOT_DICE = re.compile(r" \((?:a number|(-?[0-9]+) to (-?[0-9]+)), not dice\)$")
_CALL = re.compile(r"@\{(selected\|bar[1-3]|target\|[^|{}]+\|\w+)\}")
_SHOWN_AGAIN = re.compile(r"\$\[\[(0|[1-9][0-9]*)\]\]")
# While the lines are read, a query's number stands between two control characters.
_ASKED = re.compile("\x01([0-9]+)\x02")
_USED = re.compile(f"(.+?): {_ASKED.pattern}(?:; |\\.$)")
# One whose answers end in a name is closed as a label in a roll, and opened as a link in text.
_QUERY = re.compile(r"(\[ \]\()?\?\{([^}]*)\}(\](?!\](?!\])))?")
_NAMED = re.compile(r"([0-9+]+)\[\)(.*)")
_BRACKETS = re.compile(r"(\[\[|\]\]|\x01[0-9]+\x02)")
_CASE = re.compile("Case ([1-9])")
_NOT_TESTED = "Not tested: "
# Follows a query whose answer is shown as its name.
_AS_NAME = "\x04"
_IS_SUM = re.compile(r"(yes if )?\(*(“|\[\[|[0-9]+ [-+−×÷i])")
_FIELD = re.compile(r"\s*\{\{([^={}]+)=(.*?)\}\}(?!\})")
_DICE_ROLL = re.compile(r"\s*(.+?)d(.+?)s\[([^\[\]]*)\]\s*(?:\+|$)")
_FORBIDDEN = {
    re.compile(r"&#?\w+;"): "an HTML entity, which Roll20 decodes when the macro is reopened",
    re.compile(r"[@%]\{"): "a call of an attribute or an ability",
    re.compile(r"#\S"): "a call of another macro",
    re.compile(r"%NEWLINE%"): "a trick that Roll20 does not document",
    re.compile(r"\?\{[^}]*\?\{"): "a query inside a query",
    re.compile("[\x01-\x04]"): "a character that cannot be shown",
}
_MARKUP = re.compile(r"[\[\]{}*`<>]|[\x01\x04]")


@lru_cache(maxsize=10_000)
def normalized(text: str) -> str:
    """Text as a reader takes it: wide look-alikes and runs of space make no difference."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", unicodedata.normalize("NFKC", text)).split())


@dataclass(frozen=True, eq=False)
class Query:
    """With `options`, a dropdown: the text that each label puts in.

    A token is read like one, with `selected|bar1` for its prompt. So is a roll that is shown again,
    and a row that a sum quotes.
    """

    prompt: str
    options: Mapping[str, str]
    default: str
    # The answers that its prompt says may be typed, if it says.
    allowed: range | None = None
    is_named: bool = False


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
    """A row of a card: a number and the text after it, or text alone."""

    roll: Inline | None
    text: str
    is_whispered: bool
    # If it is a sum in words, `roll` is that sum as a formula.
    is_sum: bool = False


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
        # For each key, its row in each case from 1, or under 0 the row that holds in all.
        self.fields: dict[str, dict[int, Entry]] = {}
        # For each case, what is 1 if it is the one to read.
        self.cases: dict[int, list[Inline]] = {}
        # The rolls that are shown by `$[[n]]`, inner ones first, by the prompts that read them.
        self.shown_again: dict[str, Inline] = {}
        self.dice_rolls: list[DiceRoll] = []
        # The label of each answer that a card repeats, and whether that card is whispered.
        self.used: dict[Query, tuple[str, bool]] = {}
        self.not_tested = ""
        self._inlines: dict[tuple[str | Query | Inline, ...], Inline] = {}
        self._spellings: dict[str, str] = {}
        # What is read like a query, but is worked out by the macro.
        self._worked_out: list[Query] = []
        for pattern, what in _FORBIDDEN.items():
            if pattern.search(_CALL.sub("", text)):
                raise ChatError(f"it holds {what}")
        for line in _QUERY.sub(self._ask, _CALL.sub(self._read_token, text)).splitlines():
            self._read_line(line.strip())

    def _read_token(self, call: re.Match[str]) -> str:
        if call[1] not in (query.prompt for query in self.queries):
            self.queries.append(Query(call[1], {}, ""))
        return f"\x01{[query.prompt for query in self.queries].index(call[1])}\x02"

    def _ask(self, written: re.Match[str]) -> str:
        link, (asked, *listed), label_end = written[1], written[2].split("|"), written[3] or ""
        prompt = _NOT_DICE.sub("", asked)
        if self._spellings.setdefault(prompt, asked) != asked:
            raise ChatError(f"“{prompt}” would be asked twice")
        for number, query in enumerate(self.queries):
            if query.prompt == prompt:
                if listed:
                    raise ChatError(f"Roll20 ignores the second list of answers to “{prompt}”")
                if not query.is_named:
                    return f"{link or ''}\x01{number}\x02{label_end}"
                if bool(link) == bool(label_end):
                    raise ChatError(f"the name in the answer to “{prompt}” is not closed")
                return f"\x01{number}\x02" if label_end else f"\x01{number}\x02{_AS_NAME}"
        options: dict[str, str] = {}
        names = 0
        for option in listed if len(listed) > 1 else ():
            label, comma, value = option.partition(",")
            if named := _NAMED.fullmatch(value):
                if _words(named[2]) != normalized(label):
                    raise ChatError(f"a card would call “{label}” “{named[2]}”")
                value, names = named[1], names + 1
            options[normalized(label)] = (value if comma else label).strip()
        if options and (len(options) < len(listed) or 0 < names < len(options)):
            raise ChatError(f"two answers to “{prompt}” read the same, or one has no name")
        ends = _NOT_DICE.search(asked)
        allowed = range(int(ends[1]), int(ends[2]) + 1) if ends and ends[1] else None
        default = listed[0].strip() if len(listed) == 1 else ""
        self.queries.append(Query(prompt, options, default, allowed, bool(names)))
        return f"\x01{len(self.queries) - 1}\x02{label_end}"

    def _read_line(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if command in ("/roll", "/gmroll"):
            self._read_dice_rolls(rest, command == "/gmroll")
        elif command == "!" and rest.startswith(_NOT_TESTED):
            self.not_tested = _words(rest.removeprefix(_NOT_TESTED))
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
        again: dict[int, Query | None] = dict.fromkeys(map(int, _SHOWN_AGAIN.findall(line)))
        if again:
            # Only the rolls of one hidden roll, which comes first, can be numbered with any trust.
            place = max(place, line.find(" {{name="))
            hidden = self._pieces(line[len(start) : place].strip(), again)
            if len(hidden) != 1 or isinstance(hidden[0], str) or None in again.values():
                raise ChatError("it shows again a roll that its hidden roll does not have")
            if isinstance(hidden[0], Inline) and not _is_sum_of_rolls(hidden[0]):
                raise ChatError("its hidden roll does more than add up the rolls that it shows")
        while place < len(line):
            if not (found := _FIELD.match(line, place)):
                raise ChatError(f"the card would not show “{line[place:][:20]}”")
            place, key, value = found.end(), _words(found[1]), found[2].strip()
            if found[1] == "name":
                self.titles.append(_words(value))
            elif key == "Used":
                self._read_used(value, is_whispered)
            elif value.endswith(_AS_NAME):
                self._read_used(f"{found[1]}: {value}.", is_whispered)
            elif case := _CASE.fullmatch(key):
                condition, *rows = value.split(" | ")
                test = self._sum(f"yes i{condition.removeprefix('I')}")
                self.cases.setdefault(int(case[1]), []).append(test)
                for inner, _, text in (row.partition(" = ") for row in rows):
                    self._add(_words(inner), int(case[1]), self._entry(text, again, is_whispered))
            else:
                self._add(key, 0, self._entry(value, again, is_whispered))

    def _add(self, key: str, case: int, entry: Entry) -> None:
        entries = self.fields.setdefault(key, {})
        if entries and (not case or entries.keys() & {0, case}):
            raise ChatError(f"there are two rows called “{key}”")
        entries[case] = entry

    def _entry(self, text: str, again: Mapping[int, Query | None], is_whispered: bool) -> Entry:
        if any(f"“{key}”" in normalized(text) for key in self.fields) and _IS_SUM.match(text):
            return Entry(self._sum(text), "", is_whispered, is_sum=True)
        shown = _SHOWN_AGAIN.match(text)
        pieces = self._pieces(text[shown.end() :] if shown else text)
        if shown and (inner := again[int(shown[1])]):
            pieces = [self._inline([inner]), *pieces]
        rolled = pieces[0] if pieces and isinstance(pieces[0], Inline) else None
        rest = pieces[1:] if rolled else pieces
        if not all(isinstance(piece, str) for piece in rest):
            raise ChatError("a row holds more than one number")
        _words(words := "".join(map(str, rest)))
        return Entry(rolled, words.strip(), is_whispered)

    def _sum(self, text: str) -> Inline:
        def row(key: str) -> str:
            if quoted(key) not in (prompts := [it.prompt for it in self._worked_out]):
                prompts.append(quoted(key))
                self._worked_out.append(Query(quoted(key), {}, ""))
            return f"(0\x01{len(self.queries) + prompts.index(quoted(key))}\x02)"

        (whole,) = self._pieces(f"[[ {as_formula(text, self.fields, row)} ]]")
        assert isinstance(whole, Inline)
        return whole

    def _read_used(self, text: str, is_whispered: bool) -> None:
        names = set(re.findall(f"{_ASKED.pattern}{_AS_NAME}", text))
        if _USED.sub("", text := text.replace(_AS_NAME, "")):
            raise ChatError("the row “Used” holds more than answers")
        for label, number in _USED.findall(text):
            if (query := self.queries[int(number)]).is_named and number not in names:
                raise ChatError(f"the card would show the code of “{query.prompt}”")
            self.used[query] = _words(label), is_whispered

    def _pieces(
        self, text: str, again: dict[int, Query | None] | None = None
    ) -> list[str | Query | Inline]:
        """Fills in the rolls that `again` has the numbers of. They are numbered as they close."""
        closed, known = 0, [*self.queries, *self._worked_out]
        levels: list[list[str | Query | Inline]] = [[]]
        for part in filter(None, _BRACKETS.split(text)):
            if part == "[[":
                levels.append([])
            elif part == "]]" and len(levels) > 1:
                inner = self._inline(levels.pop())
                if again and closed in again:
                    query = again[closed] = Query(f"$[[{len(self.shown_again)}]]", {}, "")
                    self.shown_again[query.prompt] = inner
                    levels[-1].append(query)
                else:
                    levels[-1].append(inner)
                closed += 1
            else:
                asked = _ASKED.fullmatch(part)
                levels[-1].append(known[int(asked[1])] if asked else part)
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


def _is_sum_of_rolls(roll: Inline) -> bool:
    shape = "".join(it if isinstance(it, str) else "x" for it in roll.pieces)
    return not shape.replace("(x)", "").strip("+")


def quoted(key: str) -> str:
    """The prompt under which a sum reads a row."""
    return f"“{key}”"


def _words(text: str) -> str:
    if found := _MARKUP.search(text):
        raise ChatError(f"chat would not show “{found[0]}” in “{text[:40]}” as text")
    return normalized(text)

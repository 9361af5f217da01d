"""Reads a macro as Roll20's chat does: its queries first, then its lines and their inline rolls.

It knows only the documented syntax that a free account has, and `$[[n]]`. It refuses the rest.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from warcodex.verify.roll20.inline_rolls import IN_RED, ChatError
from warcodex.verify.roll20.pasting import Inline, Piece, Query
from warcodex.verify.roll20.sums import as_formula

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
_INNERMOST = re.compile(r"\[\[((?:(?!\[\[).)*?)\]\]")
_SECOND_TEST = re.compile(rf"(\{{\{{Errors=.*?\]\]) \+ {_SHOWN_AGAIN.pattern}")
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
        # Those for which the row “Errors” notices an inline roll in the answer.
        self.tested_for_rolls: list[Query] = []
        self._inlines: dict[tuple[Piece, ...], Inline] = {}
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
        line, place = line.removeprefix(start), 0
        again: dict[int, Query] = {}
        if _SHOWN_AGAIN.search(line):
            place = max(0, line.find(" {{name="))
            line = self._without_second_test(line)
            again = self._read_hidden(line, place)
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

    def _without_second_test(self, line: str) -> str:
        """After its roll, “Errors” may show one that is 0 unless an answer has moved the count."""
        if not (test := _SECOND_TEST.search(line)):
            return line

        def shows(text: str) -> list[str]:
            return [written for _, written in _in_passes(text)[int(test[2]) :][:1]]

        if shows(line) != ["0"]:
            raise ChatError("the row “Errors” shows a second number that is not 0")
        self.tested_for_rolls = [
            query
            for number, query in enumerate(self.queries)
            if not query.options
            and shows(line.replace(f"\x01{number}\x02", "[[7]]")) == [f"1d1{IN_RED}"]
        ]
        return line.replace(test[0], test[1])

    def _read_hidden(self, line: str, end: int) -> dict[int, Query]:
        """The rolls before the card's first row. Gives what stands for each `$[[n]]`."""
        ends = [at for at, _ in _in_passes(line)]
        wanted = set(map(int, _SHOWN_AGAIN.findall(line)))
        if any(number >= len(ends) or ends[number] > end for number in wanted):
            raise ChatError("it shows again a roll that is not one of its hidden rolls")
        by_end: dict[int, Query | None] = {ends[number]: None for number in wanted}
        if any(isinstance(it, str) and it.strip() for it in self._pieces(line[:end], by_end)):
            raise ChatError("the card would not show what comes before its first row")
        return {number: query for number in wanted if (query := by_end[ends[number]])}

    def _add(self, key: str, case: int, entry: Entry) -> None:
        entries = self.fields.setdefault(key, {})
        if entries and (not case or entries.keys() & {0, case}):
            raise ChatError(f"there are two rows called “{key}”")
        entries[case] = entry

    def _entry(self, text: str, again: Mapping[int, Query], is_whispered: bool) -> Entry:
        if any(f"“{key}”" in normalized(text) for key in self.fields) and _IS_SUM.match(text):
            return Entry(self._sum(text), "", is_whispered, is_sum=True)
        shown = _SHOWN_AGAIN.match(text)
        pieces = self._pieces(text[shown.end() :] if shown else text)
        if shown:
            pieces = [self._inline([again[int(shown[1])]]), *pieces]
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

    def _pieces(self, text: str, again: dict[int, Query | None] | None = None) -> list[Piece]:
        """Fills in the rolls that end at the places in `again`."""
        place, known = 0, [*self.queries, *self._worked_out]
        levels: list[list[Piece]] = [[]]
        for part in filter(None, _BRACKETS.split(text)):
            place += len(part)
            if part == "[[":
                levels.append([])
            elif part == "]]" and len(levels) > 1:
                inner = self._inline(levels.pop())
                if again and place in again:
                    query = again[place] = Query(f"$[[{len(self.shown_again)}]]", {}, "")
                    self.shown_again[query.prompt] = inner
                    levels[-1].append(query)
                else:
                    levels[-1].append(inner)
            else:
                asked = _ASKED.fullmatch(part)
                levels[-1].append(known[int(asked[1])] if asked else part)
            if len(levels) > _MOST_NESTING:
                raise ChatError("its inline rolls go too deep")
        if len(levels) > 1:
            raise ChatError("an inline roll is not closed")
        return levels[0]

    def _inline(self, pieces: list[Piece]) -> Inline:
        """A macro writes a value out wherever it is used, so many of its rolls are the same."""
        if (key := tuple(pieces)) not in self._inlines:
            self._inlines[key] = Inline(pieces)
        return self._inlines[key]


def _in_passes(line: str) -> list[tuple[int, str]]:
    """Where each roll ends and what is written in it, in the order that `$[[n]]` counts them.

    Roll20 takes all the innermost rolls of the line from the left, then those around them.
    """
    rolls: list[tuple[int, str]] = []
    line = _SHOWN_AGAIN.sub(_blanked, line)
    for _ in range(_MOST_NESTING):
        if not (found := [(it.end(), it[1]) for it in _INNERMOST.finditer(line)]):
            break
        rolls += found
        line = _INNERMOST.sub(_blanked, line)
    return rolls


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])


def quoted(key: str) -> str:
    """The prompt under which a sum reads a row."""
    return f"“{key}”"


def _words(text: str) -> str:
    if found := _MARKUP.search(text):
        raise ChatError(f"chat would not show “{found[0]}” in “{text[:40]}” as text")
    return normalized(text)

"""A random table, as it comes when it is pasted from a book or saved from a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from warcodex.diagnostics import SourceError, Span, fault, quoted
from warcodex.importers.grids import Grid, Row
from warcodex.language.system import check_system
from warcodex.model.system import Chart
from warcodex.source.nodes import Block, Items, Node, Scalar, block_of

_ROLL = re.compile(
    r"(?P<low>[-−–+]?\d{1,4})(?: ?(?:[-–—−‒‑]{1,2}?|to) ?(?P<high>(?:(?<= )[-−–]|\+)?\d{1,4})"
    r"|(?P<up>\+| or (?:more|higher|above))|(?P<down> or (?:less|lower|below|fewer)))?"
    r"(?:[.:)](?!\d)| [-–—](?= )|(?= )|$)"
)
_DIE = (
    r"(?P<count>[1-9]\d?)?d(?P<sides>[1-9]\d{0,3}|%|00|f)"
    r"(?P<more>(?:!|r[<>]?=?\d+|k[hl]\d*)*)(?:(?<=%)|(?<=00)|(?!\w))"
)
_HEADING = re.compile(rf"(?:(?:die |dice )?(?:roll|result) )?\(?{_DIE}", re.I)
_MENTION = re.compile(rf"(?:\(|\broll (?:an? )?){_DIE}", re.I)
_PLAIN_HEADING = re.compile(r"(?:roll|die|dice|range|#)(?: (?:roll|result|effect|outcome))*", re.I)
_TEXT_HEADING = re.compile(r"description|details?|effects?|notes?|text", re.I)
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|\d\d?[-.] ?[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d"
)
_DIGIT_DICE = {("11", "66"): "d66", ("111", "666"): "d666"}
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_HELP = {
    "gap": "Add the missing row, or widen the one beside it.",
    "overlap": "Mend the numbers, and keep one table to a file. "
    "If this line goes on from the one above, join the two.",
}


@dataclass
class Result:
    span: Span
    low: int
    high: int
    # `19+` or `3 or less`, for a row with an open end.
    open_end: str
    cells: list[str]


@dataclass
class Table:
    """What was pasted. Nothing is known to be right until `checked` has passed."""

    span: Span
    name: str = ""
    about: list[str] = field(default_factory=list)
    dice: str = ""
    # A formula that is more than dice, such as `1d8 + 1d12`.
    odd_dice: str = ""
    headings: list[str] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def checked(self) -> Chart:
        """The table as the compiler sees it, with any fault pointing into what was pasted."""
        if self.odd_dice and not self.dice:
            message = f"This table is rolled with {quoted(self.odd_dice)}, and not with dice alone."
            raise fault(
                "bad-value", message, self.span, "Give dice that fit its rows, as in roll=2d10."
            )
        dice = self.dice or self._likely_dice()
        rows: list[Node] = [self._row(result) for result in self.results]
        types = _block(self.span, label="text", text="text")
        table = _block(self.span, name=self.name, roll=dice, columns=types, rows=Items(rows))
        system = _block(self.span, id="pasted", tables=_block(self.span, pasted=table))
        try:
            return check_system(system, []).charts["pasted"]
        except SourceError as error:
            helped = (replace(d, help=d.help or _HELP.get(d.code, "")) for d in error.diagnostics)
            raise SourceError(*helped) from None

    def _row(self, result: Result) -> Block:
        roll = result.open_end or f"{result.low} to {result.high}"
        headings = [*self.headings, *[""] * len(result.cells)]
        cells = [(head, cell) for head, cell in zip(headings, result.cells, strict=False) if cell]
        if not cells:
            help = "Write what happens after the number. If this is a page number, delete it."
            raise fault("missing", "This row has no result.", result.span, help)
        # With several columns of results, a cell means nothing without its heading.
        is_wide = len(self.headings) > 1 and not _is_name_and_text(self.headings)
        label, *rest = (f"{head}: {cell}" if head and is_wide else cell for head, cell in cells)
        return _block(result.span, roll=roll, label=label, text="; ".join(rest))

    @property
    def heading(self) -> str:
        """Of the one column that the table's card has."""
        is_one = len(self.headings) == 1 or _is_name_and_text(self.headings)
        return self.headings[0] if is_one else "Result"

    def _likely_dice(self) -> str:
        low = min(result.low for result in self.results)
        high = max(result.high for result in self.results)
        is_open = any(result.open_end for result in self.results)
        digits = _DIGIT_DICE.get((str(low), str(high)))
        if is_open or (
            not digits and (not 1 <= low <= 3 or high % low or high // low not in _USUAL_SIDES)
        ):
            message = f"This table names no die, and its rows run from {low} to {high}."
            help = "Put the die on a line above the rows, or give it as in roll=d20."
            raise fault("missing", message, self.results[0].span, help)
        dice = digits or f"{low if low > 1 else ''}d{high // low}"
        self.warnings.append(
            f"It names no die, so {dice} is taken from its rows. roll= sets another."
        )
        return dice


def _is_name_and_text(headings: list[str]) -> bool:
    return len(headings) == 2 and bool(_TEXT_HEADING.fullmatch(headings[1]))


def dice_in(text: str) -> str | None:
    return _dice(match) if (match := re.fullmatch(_DIE, text.strip(), re.I)) else None


def pasted_lines(text: str, file: str) -> Grid:
    """Each line as a row, cut into cells only at tabs or at the bars of a Markdown table."""
    lines, grid = tuple(text.splitlines()), []
    for number, line in enumerate(lines, 1):
        cells = re.sub(r"^\s*(?:#+|[-*•>]) ", "", line).split("\t")
        if re.match(r"\s*(\||[^\s|]+ *\|)", line):
            cells = re.split(r"(?<!\\)\|", re.sub(r"\*\*(.+?)\*\*", r"\1", line))
            cells = [cell.replace("\\|", "|") for cell in cells]
        if line.strip("-=_:| \t"):
            span = Span(file, number, len(line) - len(line.lstrip()) + 1, len(line.strip()), lines)
            grid.append([Scalar(cell.strip(), span) for cell in cells])
    return grid


def rolls_first(grid: Grid) -> Grid:
    """A sheet can have its rolls in any column, under a heading that says so."""
    for row in grid[:10]:
        places = [
            place
            for place, cell in enumerate(row)
            if dice_in(cell.text) or _PLAIN_HEADING.fullmatch(cell.text)
        ]
        if _is_roll_heading(_first(row)) or _ROLL.match(_first(row)):
            break
        if places:
            place = places[0]
            return [[*row[place : place + 1], *row[:place], *row[place + 1 :]] for row in grid]
    return grid


def match_score(grid: Grid) -> int:
    """How many rows start with a roll, or 0 if they do not make a table."""
    rolls = [match for row in grid if (match := _ROLL.match(_first(row)))]
    has_die = any(_HEADING.match(_first(row)) for row in grid)
    has_a_start = any(match["low"].isdigit() and int(match["low"]) <= 3 for match in rolls)
    if rolls and (rolls[0]["low"], rolls[-1]["high"] or rolls[-1]["low"]) in _DIGIT_DICE:
        has_a_start = True
    is_table = len(rolls) > 1 and (has_die or (has_a_start and len(rolls) * 6 > len(grid)))
    return len(rolls) if is_table else 0


def read_table(grid: Grid) -> Table:
    table = Table(Span(grid[0][0].span.file))
    start = _first_result(grid)
    header = _read_top(table, grid[:start])
    last_line, afterword = 0, list[str]()
    rows = list(_one_above_another(grid[start:], header))
    final = max((n for n, row in enumerate(rows) if _ROLL.match(_first(row))), default=0)
    for place, row in enumerate(rows):
        cells = [" ".join(cell.text.split()) for cell in row]
        while not cells[0]:
            del cells[0]
        words, span = " ".join(filter(None, cells)), next(cell.span for cell in row if cell.text)
        if _DATE.fullmatch(cells[0]):
            message = f"The spreadsheet has turned this range into the date {quoted(cells[0])}."
            raise fault(
                "wrong-type", message, span, "Format the column as text, and type it again."
            )
        result = _result(cells, span, table.dice)
        if result and table.results and _is_wrapped(result, table.results[-1], table.dice):
            table.warnings.append(f"Line {span.line}, {quoted(words)}, goes on from the one above.")
            result = None
        if result:
            table.results.append(result)
        elif header and words in (_words(header), " ".join([_first(header), *table.headings])):
            continue
        elif afterword or not table.results or (place > final and span.line > last_line + 1):
            afterword.append(words)
        else:
            above = table.results[-1].cells
            above[-1] = f"{above[-1]} {words}".strip()
        last_line = span.line
    if afterword:
        table.warnings.append(f"{quoted(afterword[0])} is in no row, so it is kept as a note.")
    table.about += afterword
    return table


def _first_result(grid: Grid) -> int:
    starts = [
        n for n, row in enumerate(grid) if _ROLL.match(_first(row)) or _DATE.match(_first(row))
    ]
    first, second = starts[:2]
    # A title can start with a number too, as `100 Rumours` does.
    above_heading = any(_HEADING.match(_first(row)) for row in grid[first + 1 : second])
    above_one = re.match(r"0*1\b", _first(grid[second])) and re.match(r"\d+ ", _first(grid[first]))
    is_title = (
        first == 0 and (above_heading or above_one) and not re.match(r"0*1\b", _first(grid[0]))
    )
    return second if is_title else first


def _read_top(table: Table, rows: Grid) -> Row:
    """Take the title, the die and any introduction from above the rows. Give back the headings."""
    header: Row = []
    if rows and _is_header(rows[-1]):
        *rows, header = rows
    lines = [_words(row) for row in rows if not re.fullmatch(r"sep=.?", _words(row))]
    die = _HEADING.match(_first(header))
    mentions = (_MENTION.search(line) or _HEADING.match(line) for line in [_words(header), *lines])
    if named := die or next(filter(None, mentions), None):
        # In a sentence, as in "Roll a d6!", that mark is no notation.
        is_sentence = named.re is _MENTION and not named[0].startswith("(")
        table.dice = _dice(named).removesuffix("!" * is_sentence)
    table.headings = [cell.text for cell in header if cell.text][1:]
    if die and not table.headings:
        table.headings = list(filter(None, [_first(header)[die.end() :].strip(" ):")]))
    if again := [n for n, heading in enumerate(table.headings) if heading == _first(header)]:
        del table.headings[again[0] :]
    if lines and len(lines[0]) <= 80:
        table.name = re.sub(r"^\*\*(.+)\*\*$", r"\1", lines.pop(0))
    table.about = lines
    return header


def _is_header(row: Row) -> bool:
    has_columns = sum(bool(cell.text) for cell in row) > 1
    return has_columns or _is_roll_heading(_first(row))


def _is_roll_heading(text: str) -> bool:
    return bool(_HEADING.match(text) or _PLAIN_HEADING.fullmatch(text))


def _one_above_another(rows: Grid, header: Row) -> Iterator[Row]:
    """A book prints a long table as halves side by side, each under its own die."""
    starts = [place for place, cell in enumerate(header) if cell.text == _first(header)]
    starts = [0, *starts[1:]]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield from (row[start:end] for row in rows if _first(row[start:end]))


def _result(cells: list[str], span: Span, dice: str) -> Result | None:
    if not (roll := _ROLL.match(cells[0])):
        return None
    if not roll["low"].isdigit() and "F" not in dice:
        return None
    # Percentile dice show 100 as 00, and a d10 shows 10 as 0.
    faces = {"00": 100, "0": 10 if dice == "d10" else 0}
    low, high = (
        faces.get(text, int(re.sub("[−–]", "-", text)))
        for text in (roll["low"], roll["high"] or roll["low"])
    )
    open_end = f"{low}+" if roll["up"] else f"{low} or less" if roll["down"] else ""
    rest = cells[0][roll.end() :].strip()
    cells = [rest, *cells[1:]] if rest else cells[1:]
    while cells and not cells[-1]:
        cells.pop()
    return Result(replace(span, length=roll.end()), low, high, open_end, cells or [""])


def _is_wrapped(line: Result, above: Result, dice: str) -> bool:
    """Whether a line that starts with a number, as `12 riders` does, only ends the row above."""
    # After 16, a d66 goes on at 21, and an exploding d6 goes from 5 to 7.
    skips = (5, 45) if dice in _DIGIT_DICE.values() else (2,) if "!" in dice else ()
    if line.low - above.high in (1, *skips) or len(line.cells) > 1 or len(above.cells) > 1:
        return False
    text, before = line.cells[0], above.cells[0]
    if text and not before:
        return True
    is_indented = line.span.column > above.span.column + 2
    is_mid_sentence = text[:1].islower() and not before[:1].islower() and before[-1:] not in ".!?"
    return is_mid_sentence or (is_indented and line.low == line.high and not text[:1].isupper())


def _dice(match: re.Match[str]) -> str:
    count = "" if match["count"] in (None, "1") else match["count"]
    sides = 100 if match["sides"] in ("%", "00") else match["sides"].upper()
    return f"{count}d{sides}{match['more'].lower()}"


def _first(row: Row) -> str:
    return next((" ".join(cell.text.split()) for cell in row if cell.text), "")


def _words(row: Row) -> str:
    return " ".join(word for cell in row for word in cell.text.split())


def _block(span: Span, **values: str | Node) -> Block:
    nodes = [
        Scalar(value, span, '"') if isinstance(value, str) else value for value in values.values()
    ]
    return block_of(list(zip((Scalar(key, span) for key in values), nodes, strict=True)), span)

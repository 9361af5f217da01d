"""A spreadsheet with an army in each row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from warcodex.diagnostics import Faults, SourceError, fault, quoted
from warcodex.importers.army import MEMBERS, SYSTEM, Army, Entry
from warcodex.importers.conversion import experience
from warcodex.importers.creature import ABILITIES, DAMAGE_TYPES, Unusable, modifier
from warcodex.importers.grids import Grid, Row, rejoined
from warcodex.importers.headings import Headings, is_number_heading
from warcodex.importers.prose.amounts import read_amount
from warcodex.importers.prose.labels import read_defences
from warcodex.importers.tables import dice_in
from warcodex.source.nodes import Items, Scalar
from warcodex.source.scalars import number_in, read_number

_NEEDED = ("name", "member_hp", "ac", "attack_bonus", "damage", "wisdom_save", "member_xp")
_NOTHING = ("", "-", "–", "—", "n/a")
_LEAST_HEADINGS = 3
_TITLE_ROWS = 50
_USE_KNOWN_HEADINGS = "Head its columns Name, Members, HP, AC and so on, or delete the row."
_TYPED = re.compile(rf"(.*?) ?({'|'.join(DAMAGE_TYPES)})?(?: damage)?", re.I | re.S)
# Where thousands are usual, with the most that they come to. `25,100` is two cells under XP.
_THOUSANDS = {"members": 999, "max_hp": 999, "member_xp": 9, "": 999}


@dataclass(frozen=True)
class _Column:
    heading: Scalar
    # A field, "challenge", an ability's name alone or with `_score`, or "" if it is not read.
    meaning: str


def rosters_in(grid: Grid, fields: Sequence[str]) -> list["Roster"]:
    """One for each row of headings, with the rows under it. `fields` are those of an army."""
    headings = Headings(fields)
    if not any(_is_header(row, headings) for row in grid[:_TITLE_ROWS]):
        return []
    rosters, above = list[Roster](), Grid()
    for row in grid:
        # A row of figures is no header, and there can be thousands.
        if _numbers(row) >= _LEAST_HEADINGS or not _is_header(row, headings):
            (rosters[-1].rows if rosters else above).append(row)
        elif not rosters or _texts(row) != _texts(rosters[-1].header):
            rosters.append(Roster(row, headings))
    if rosters:
        rosters[0].above = above
    return rosters


def _is_header(row: Row, headings: Headings) -> bool:
    known = {headings.before_brackets(cell.text) for cell in row if cell.text} - {""}
    # A random table of encounters can have columns such as Unit and Number too.
    return len(known) >= _LEAST_HEADINGS and not any(dice_in(cell.text) for cell in row)


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def _numbers(row: Row) -> int:
    return sum(bool(re.match(r"\W*d?\d", cell.text)) for cell in row)


class Roster:
    """A row of headings, and the rows under it."""

    def __init__(self, header: Row, headings: Headings) -> None:
        self.header = header
        self.headings = headings
        self.rows: Grid = []
        # What stands above the first headings of a sheet.
        self.above: Grid = []
        self.warnings: list[str] = []

    def armies(self, given: Sequence[str]) -> list[Army]:
        """`given` are the fields that the command line fills, which then need no column."""
        self._check_above()
        rows = list(self._army_rows())
        columns = self._columns(rows, given) if rows else []
        armies, faults = [], Faults()
        for row in rows:
            with faults.noting():
                army = _army(row, columns, given)
                readings = _other_readings(row, columns, given)
                army.other_readings += [each for each in readings if _differ(each[1], army)]
                armies.append(army)
        faults.stop_if_any()
        return armies

    def _check_above(self) -> None:
        for row in self.above:
            filled = [cell for cell in row if cell.text]
            if _numbers(row) > _LEAST_HEADINGS:
                message = "This row of figures has no headings above it that are known."
                raise fault("wrong-shape", message, filled[0].span, _USE_KNOWN_HEADINGS)
        # A word such as `Total` or `Ranged` over a heading is part of it.
        if self.above and self.above[-1][0].span.line == self.header[0].span.line - 1:
            for place, upper in enumerate(self.above[-1][: len(self.header)]):
                lower = self.header[place]
                whole = f"{lower.text} ({upper.text})"
                if lower.text and (self.headings.meaning(whole) or _is_total(upper.text)):
                    self.header[place] = replace(lower, text=whole) if upper.text else lower

    def _army_rows(self) -> Iterator[Row]:
        for row in self.rows:
            filled = [cell for cell in row if cell.text]
            has_numbers = any(re.search(r"\d", cell.text) for cell in filled)
            if not has_numbers and len(filled) >= len(_NEEDED) - 1:
                message = "This row has no figures, and is not a row of headings that are known."
                raise fault("wrong-shape", message, filled[0].span, _USE_KNOWN_HEADINGS)
            if len(filled) == 1 or _is_total(filled[0].text) or not has_numbers:
                self.warnings.append(
                    f"Line {filled[0].span.line}, {quoted(filled[0].text)}, is taken for a "
                    "heading, a note or a total, and left out."
                )
            else:
                yield row

    def _meaning(self, heading: Scalar, cells: list[str], found: set[str]) -> str:
        """`found` has what the other columns mean, and the fields that are given."""
        meaning = self.headings.meaning(heading.text)
        if meaning.removesuffix("_score") in ABILITIES.values():
            return _ability_meaning(heading, meaning, cells, found)
        if meaning == "size" and cells and all(cell[0].isdigit() for cell in cells):
            # It is the size of the army, and not of a member.
            return "" if "members" in found else "members"
        if meaning or not cells:
            return meaning
        if (bare := self.headings.before_brackets(heading.text)) and _field(bare) not in found:
            raise fault(
                "bad-value",
                f"What {quoted(heading.text)} has in brackets could change what its cells mean.",
                heading.span,
                f"If they hold `{_field(bare)}`, for one member, take the brackets out of the "
                "heading. If not, delete the column.",
            )
        fallback = self.headings.fallback(heading.text)
        if fallback in found or (is_number_heading(heading.text) and _number_rows(heading, cells)):
            return ""
        return fallback if fallback == "name" or all(c[0].isdigit() for c in cells) else ""

    def _columns(self, rows: list[Row], given: Sequence[str]) -> list[_Column]:
        found = {self.headings.meaning(heading.text) for heading in self.header}
        found |= {*map(_field, found - {f"{a}_score" for a in ABILITIES.values()}), *given}
        columns, faults = list[_Column](), Faults()
        for place, heading in enumerate(self.header):
            cells = [row[place].text for row in rows if place < len(row) and row[place].text]
            with faults.noting():
                meaning = self._meaning(heading, cells, found)
                if twin := next((c for c in columns if meaning and c.meaning == meaning), None):
                    both = f"{quoted(twin.heading.text)} and {quoted(heading.text)}"
                    message = f"The columns {both} both give `{meaning}`."
                    raise fault("duplicate", message, heading.span, "Rename or delete one.")
                if cells and not meaning and not is_number_heading(heading.text):
                    near = self.headings.nearest(heading.text)
                    hint = f" Did you mean `{near}`?" if near else ""
                    name = quoted(heading.text) if heading.text else place + 1
                    self.warnings.append(
                        f"No field is called {name}, so that column is left out.{hint}"
                    )
                columns.append(_Column(heading, meaning))
        faults.stop_if_any()

        filled = {_field(column.meaning) for column in columns}
        for name in _NEEDED:
            if name not in filled and name not in given:
                others = " ".join(warning for warning in self.warnings if f"`{name}`" in warning)
                help = others or f"Add one, or give every army the same with {name}=VALUE."
                message = f"This roster has no column for `{name}`."
                faults.add(fault("missing", message, self.header[0].span, help))
        faults.stop_if_any()
        return columns


def _is_total(text: str) -> bool:
    return bool(re.fullmatch(r"(grand |sub)?totals?:?|sum", text, re.I))


def _number_rows(heading: Scalar, cells: list[str]) -> bool:
    """Whether a column such as `No.` numbers the rows. If not, it counts heads."""
    numbers = sorted(filter(None, (number_in(cell.rstrip(".)")) for cell in cells)))
    if len(set(numbers)) < len(cells):
        return False
    spread = numbers[-1] - numbers[0] + 1
    if spread == len(numbers) and (numbers[0] == 1 or spread > 2):
        return True
    if spread > 2 * len(numbers) or (len(numbers) == 1 and numbers[0] >= 10):
        return False
    message = f"{quoted(heading.text)} could number the rows, or count each army's members."
    raise fault("bad-value", message, heading.span, "Head the column `Members`, or `Row`.")


def _field(meaning: str) -> str:
    return "member_xp" if meaning == "challenge" else meaning.replace("_score", "_save")


def _ability_meaning(heading: Scalar, meaning: str, cells: list[str], found: set[str]) -> str:
    """A column headed `Wis` can hold scores or saves, and only a sign or a zero tells which."""
    ability = meaning.removesuffix("_score")
    if f"{ability}_save" in found:
        return ""
    if meaning != ability:
        return meaning
    if not cells or any(re.match(r"[-+−–0]", cell) for cell in cells):
        return f"{ability}_save"
    raise fault(
        "bad-value",
        f"{quoted(heading.text)} is ambiguous: {quoted(cells[0])} could be a score or a save.",
        heading.span,
        f"Head the column `{heading.text} save` or `{heading.text} score`.",
    )


def _army(row: Row, columns: list[_Column], given: Sequence[str]) -> Army:
    span = next(cell.span for cell in row if cell.text)
    if extra := [cell for cell in row[len(columns) :] if cell.text]:
        help = "If a cell holds a comma, as `1,000` does, put it in double quotes."
        raise fault("wrong-shape", "This row has more cells than headings.", extra[0].span, help)
    for cell in row:
        if re.search(r"\n.*(?:[,;\t] ?[-+]?\d+){4}", cell.text):
            message = "A quotation mark here is never closed, so it swallows the rows below."
            raise fault("wrong-shape", message, cell.span, "Close it, or delete it.")
    army = Army(span, f"roster, line {span.line}")
    army.warn_of("members", f"It has no head count, so it is given {MEMBERS} members.")
    faults = Faults()
    for column, cell in zip(columns, row, strict=False):
        name = _field(column.meaning)
        is_empty = not cell.text or (name != "name" and cell.text.lower() in _NOTHING)
        # XP that the GM wrote down comes before the XP of a challenge rating.
        is_outranked = column.meaning == "challenge" and name in army.entries
        if name and name not in given and not is_empty and not is_outranked:
            with faults.noting():
                army.entries[name] = _entry(column, cell)
                if name.endswith("damage") and (type := _split_type(cell.text)[1]):
                    army.entries.setdefault(f"{name}_type", Entry(replace(cell, text=type)))
    faults.stop_if_any()
    army.entries.pop("system", None)
    for name in _NEEDED:
        if name not in army.entries:
            army.missing[name] = f"its `{name}` is empty"
    return army


def _other_readings(
    row: Row, columns: list[_Column], given: Sequence[str]
) -> Iterator[tuple[Scalar, Army]]:
    """A row that leaves off its last cell has room for the comma of an unquoted `1,500`."""
    if len(row) == len(columns) and not row[-1].text:
        return
    for place, column in enumerate(columns[: len(row) - 1]):
        number = rejoined(row[place], row[place + 1])
        if number and int(row[place].text) <= _THOUSANDS.get(column.meaning, 0):
            with suppress(SourceError):
                yield number, _army([*row[:place], number, *row[place + 2 :]], columns, given)


def _differ(one: Army, other: Army) -> bool:
    return any(
        name not in one.entries or one.entries[name].text != entry.text
        for name, entry in other.entries.items()
    )


def _split_type(damage: str) -> tuple[str, str]:
    """`1d6 + 2 fire` as its amount and its type."""
    parts = _TYPED.fullmatch(damage)
    assert parts
    return parts[1], (parts[2] or "").lower()


def _entry(column: _Column, cell: Scalar) -> Entry:
    meaning, source = column.meaning, f"column {column.heading.text}"
    if meaning == "system" and cell.text.lower() != SYSTEM:
        raise fault("bad-value", f"A roster can hold only armies of {SYSTEM}.", cell.span)
    if meaning == "challenge":
        try:
            xp = experience(cell.text)
        except Unusable as reason:
            help = "A spreadsheet can turn 1/4 into a date. Write 0.25."
            raise fault("bad-value", f"{reason}.", cell.span, help) from None
        return Entry(replace(cell, text=str(xp.value)), xp.source)
    if meaning.endswith("_score"):
        score = read_number(cell)
        return Entry(replace(cell, text=str(modifier(score))), f"{source}: {score}")
    if meaning in ("member_hp", "damage", "ranged_damage") and number_in(cell.text) is None:
        written = cell.text if meaning == "member_hp" else _split_type(cell.text)[0]
        if not (amount := read_amount(written)):
            message = f"Not all of {quoted(cell.text)} can be read as a number or as dice."
            raise fault("wrong-type", message, cell.span, "Write `7`, `2d6` or `7 (2d6)`.")
        value = replace(cell, text=str(amount.value))
        return Entry(value, f"{source}: {amount.source or amount.value}", amount.warnings)
    if meaning in ("resistances", "immunities", "vulnerabilities"):
        types, others = read_defences(cell.text)
        if others:
            message = f"{quoted(others[0])} is more than an army's {meaning} can say."
            raise fault("bad-value", message, cell.span, "Move it to a column headed Traits.")
        return Entry(Items([replace(cell, text=type) for type in types], cell.span), source)
    if meaning == "traits":
        return Entry(
            Items([replace(cell, text=line) for line in cell.text.splitlines()], cell.span)
        )
    return Entry(cell, "" if meaning == "name" else source)

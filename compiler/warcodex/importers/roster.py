"""A spreadsheet with an army in each row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from warcodex.diagnostics import Faults, SourceError, fault, nearest, quoted
from warcodex.importers import prose
from warcodex.importers.army import MEMBERS, SYSTEM, Army, Entry, experience
from warcodex.importers.creature import ABILITIES, Unusable, modifier
from warcodex.importers.grids import Grid, Row, rejoined
from warcodex.importers.tables import dice_in
from warcodex.source.nodes import Items, Scalar
from warcodex.source.scalars import number_in, read_number

_HEADINGS = {
    "name": "army, unit, army name, unit name",
    "members": "count, number, no, qty, quantity, head count, troops, soldiers, men, army size, "
    "unit size, number of members",
    "member_hp": "hp, hit points, hp each, hit points each, hp per member, member hit points, "
    "hit points of one, hit points per member, health",
    "ac": "armor class, armour class, armor, armour",
    "attack_bonus": "to hit, hit, attack, atk, atk bonus, hit bonus, to hit bonus, attack mod, "
    "attack modifier, melee bonus",
    "damage": "dmg, avg damage, avg dmg, average damage, damage per hit, melee damage",
    "wisdom_save": "morale save, morale bonus",
    "member_xp": "xp, exp, experience, xp each, xp per member, xp of one",
    "ammunition": "ammo, volleys",
    "ranged_bonus": "ranged to hit, ranged attack, ranged attack bonus",
    "ranged_damage": "ranged dmg",
    "max_hp": "total hp, total hit points, hp total",
    "description": "notes, note",
    "challenge": "cr, challenge rating",
}
# These mean a field only where no other column gives it.
_LAST_RESORTS = {"creature": "name", "monster": "name", "size": "members", "#": "members"}
_NEEDED = ("name", "member_hp", "ac", "attack_bonus", "damage", "wisdom_save", "member_xp")
_NOTHING = ("", "-", "–", "—", "n/a")
_LEAST_HEADINGS = 3
# Where thousands are usual, with the most that they come to. `25,100` is two cells under XP.
_THOUSANDS = {"members": 999, "max_hp": 999, "member_xp": 9, "": 999}


@dataclass(frozen=True)
class _Column:
    heading: Scalar
    # A field, "challenge", an ability's name alone or with `_score`, or "" if it is not read.
    meaning: str


class Roster:
    """`fields` are the names of an army's fields."""

    def __init__(self, grid: Grid, fields: Sequence[str]) -> None:
        self.grid = grid
        self.meanings = _meanings(fields)
        self.warnings: list[str] = []
        self.header = max(grid[:50], key=self._known, default=[])

    @property
    def match_score(self) -> int:
        """How many of its headings we know, or 0 if that is too few for a roster."""
        known = self._known(self.header)
        # A random table of encounters can have columns such as Unit and Number too.
        is_rolled = any(dice_in(heading.text) for heading in self.header)
        return known if known >= _LEAST_HEADINGS and not is_rolled else 0

    def armies(self, given: Sequence[str]) -> list[Army]:
        """`given` are the fields that the command line fills, which then need no column."""
        rows = list(self._rows())
        columns = self._columns(rows, given)
        armies, faults = [], Faults()
        for row in rows:
            with faults.noting():
                army = _army(row, columns, given)
                army.other_readings += [
                    it for it in _other_readings(row, columns, given) if _differ(it[1], army)
                ]
                armies.append(army)
        faults.stop_if_any()
        return armies

    def _known(self, row: Row) -> int:
        return len({self._meaning(cell) for cell in row} - {""})

    def _meaning(self, heading: Scalar) -> str:
        bare = re.sub(r"\(.*\)", "", heading.text)
        return self.meanings.get(_key(heading.text)) or self.meanings.get(_key(bare), "")

    def _rows(self) -> Iterator[Row]:
        headings = [cell.text for cell in self.header]
        for row in self.grid[self.grid.index(self.header) + 1 :]:
            filled = [cell for cell in row if cell.text]
            if [cell.text for cell in row] == headings:
                continue
            is_total = re.fullmatch(r"(grand |sub)?totals?:?|sum", filled[0].text, re.I)
            has_numbers = any(re.search(r"\d", cell.text) for cell in filled)
            if len(filled) == 1 or is_total or not has_numbers:
                self.warnings.append(
                    f"Line {filled[0].span.line}, {quoted(filled[0].text)}, is taken for a "
                    "heading, a note or a total, and left out."
                )
            else:
                yield row

    def _columns(self, rows: list[Row], given: Sequence[str]) -> list[_Column]:
        found = {self._meaning(heading) for heading in self.header}
        columns, faults = list[_Column](), Faults()
        for place, heading in enumerate(self.header):
            cells = [row[place].text for row in rows if place < len(row) and row[place].text]
            meaning = self._meaning(heading)
            if (resort := _LAST_RESORTS.get(_key(heading.text))) and resort not in found:
                is_count = all(cell[0].isdigit() for cell in cells)
                meaning = resort if is_count or resort == "name" else ""
            if heading.text == "#" and cells == [str(n + 1) for n in range(len(rows))]:
                meaning = ""
            with faults.noting():
                if meaning.removesuffix("_score") in ABILITIES.values():
                    meaning = _ability_meaning(heading, meaning, cells, found)
                if twin := next((c for c in columns if meaning and c.meaning == meaning), None):
                    both = f"{quoted(twin.heading.text)} and {quoted(heading.text)}"
                    message = f"The columns {both} both give `{meaning}`."
                    raise fault("duplicate", message, heading.span, "Rename or delete one.")
            if cells and not meaning and heading.text != "#":
                near = nearest(_key(heading.text), self.meanings)
                hint = f" Did you mean `{self.meanings[near]}`?" if near else ""
                name = quoted(heading.text) if heading.text else place + 1
                self.warnings.append(f"The column {name} is no field, so it is left out.{hint}")
            columns.append(_Column(heading, meaning))

        filled = {_field(column.meaning) for column in columns}
        for name in _NEEDED:
            if name not in filled and name not in given:
                others = " ".join(warning for warning in self.warnings if f"`{name}`" in warning)
                help = others or f"Add one, or give every army the same with {name}=VALUE."
                message = f"This roster has no column for `{name}`."
                faults.add(fault("missing", message, self.header[0].span, help))
        faults.stop_if_any()
        return columns


def field_named(word: str) -> str:
    """The field that a usual word such as `hp` stands for, or else the word itself."""
    meaning = _meanings(()).get(_key(word), "")
    is_field = meaning != "challenge" and (meaning in _HEADINGS or meaning.endswith("_save"))
    return meaning if is_field else word


def _meanings(fields: Sequence[str]) -> dict[str, str]:
    meanings = {name: field for field, names in _HEADINGS.items() for name in names.split(", ")}
    for short, ability in ABILITIES.items():
        for name in (short, ability):
            meanings |= {name: ability, f"{name} score": f"{ability}_score"}
            for word in ("save", "saving throw", "save bonus", "mod", "modifier"):
                meanings[f"{name} {word}"] = f"{ability}_save"
    meanings |= {name: name for name in (*fields, "id", "system", "challenge")}
    return {_key(name): meaning for name, meaning in meanings.items()}


def _key(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", heading.lower().replace("/", "per"))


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
    warning = f"It has no head count, so it is given {MEMBERS} members."
    army.enter("members", str(MEMBERS), "the default; --members changes it", warning)
    faults = Faults()
    for column, cell in zip(columns, row, strict=False):
        name = _field(column.meaning)
        is_empty = not cell.text or (name != "name" and cell.text.lower() in _NOTHING)
        # XP that the GM wrote down comes before the XP of a challenge rating.
        is_outranked = column.meaning == "challenge" and name in army.entries
        if name and name not in given and not is_empty and not is_outranked:
            with faults.noting():
                army.entries[name] = _entry(column, cell)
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
    is_amount = meaning in ("member_hp", "damage", "ranged_damage") and number_in(cell.text) is None
    if is_amount and (amount := prose.read_amount(cell.text)):
        value = replace(cell, text=str(amount.value))
        return Entry(value, f"{source}: {amount.source}", amount.warnings)
    if meaning == "traits":
        return Entry(
            Items([replace(cell, text=line) for line in cell.text.splitlines()], cell.span)
        )
    return Entry(cell, "" if meaning == "name" else source)

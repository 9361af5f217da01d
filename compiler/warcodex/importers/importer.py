"""From what a file holds to checked source files, with the GM's own values put in."""

from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import PurePath
from typing import Protocol, TypeVar

from warcodex import limits
from warcodex.diagnostics import COMMAND_LINE, Faults, SourceError, Span, fault, quoted, suggest
from warcodex.importers import bestiary, tables, writing
from warcodex.importers.army import SYSTEM, Army, Entry
from warcodex.importers.contents import read_contents
from warcodex.importers.conversion import fill_from_creature
from warcodex.importers.creature import Unusable
from warcodex.importers.formats import Candidate
from warcodex.importers.headings import field_named
from warcodex.importers.roster import Roster
from warcodex.model.values import Unit
from warcodex.source.documents import spelt_as_fields
from warcodex.source.nodes import Block, Scalar, block_of
from warcodex.source.reader import add_pair
from warcodex.source.scalars import slug, title_from

T = TypeVar("T")


class Rules(Protocol):
    """The bundled systems, by which what is imported is checked."""

    def system_ids(self) -> list[str]: ...
    def field_names(self, system: str, kind: str) -> list[str]: ...
    def unit(self, system: str, kind: str, fields: Block) -> Unit: ...


class Importer:
    """`values` override fields. After `read`, `files` has the files to write, by id."""

    def __init__(self, rules: Rules, values: Mapping[str, object]) -> None:
        typed = block_of([])
        for key, value in values.items():
            add_pair(typed, Scalar(field_named(key)), Scalar(str(value), style='"'))
        self.given = spelt_as_fields(typed)
        self.rules = rules
        self.system_ids = rules.system_ids()
        self.file = ""
        self._copies = Counter[str]()
        self.files: dict[str, writing.SourceFile] = {}
        self.skipped: list[tuple[str, str]] = []
        self.warnings: list[str] = []

    def read(self, file: str, data: bytes, wanted: list[str], every: bool) -> None:
        """Take the creatures that are `wanted`, or `every` one, or else all the file holds."""
        self.file = file
        fields = self.rules.field_names(SYSTEM, "army")
        contents = read_contents(file, data, fields, self.warnings)
        if found := [each for each in contents if isinstance(each, tables.Table)]:
            if wanted:
                raise fault("wrong-shape", f"{self.file} is a random table, with no creatures.")
            self._refuse_too_many(len(found))
            self._refuse_one_name_for(len(found), "Keep one table to a file.")
            for table in found:
                self._table(table)
        elif candidates := [each for each in contents if isinstance(each, Candidate)]:
            self._creatures(candidates, wanted, every)
        else:
            self._rosters([each for each in contents if isinstance(each, Roster)], wanted)

    def muster(self, names: list[str], srd: str) -> None:
        """Take these creatures of the bundled bestiary."""
        if not (armies := bestiary.armies(names, srd)):
            raise fault("missing", "Name a creature to muster.")
        self._refuse_one_name_for(len(armies), "Name one creature.")
        for army in armies:
            self._army(army)

    def _creatures(self, candidates: list[Candidate], wanted: list[str], every: bool) -> None:
        if wanted:
            candidates = self._pick_each(wanted, [(c.name, c.origin, c) for c in candidates])
        elif len(candidates) > 1 and not every:
            names = ", ".join(quoted(candidate.name) for candidate in candidates[:5])
            message = f"{self.file} holds {len(candidates):,} creatures, starting with {names}."
            raise fault("missing", message, None, "Pick one with --creature NAME, or add --all.")
        self._refuse_too_many(len(candidates))
        self._refuse_one_name_for(len(candidates))
        for candidate in candidates:
            army = Army(Span(self.file), f"{candidate.format}, {candidate.origin}")
            if candidate.name:
                army.enter("name", candidate.name)
            else:
                army.missing["name"] = "it has no name"
            try:
                fill_from_creature(army, candidate.read())
                self._army(army)
            except Unusable as reason:
                self.skipped.append((candidate.name or candidate.origin, str(reason)))
            except SourceError as error:
                if any(found.span is COMMAND_LINE for found in error.diagnostics):
                    raise
                reasons = " ".join(found.message for found in error.diagnostics)
                self.skipped.append((candidate.name, reasons.rstrip(".")))
        # What was asked for by name is never skipped.
        if wanted or not self.files:
            faults = Faults()
            for name, why in self.skipped:
                faults.add(fault("missing", f"{quoted(name)} cannot be an army: {why}."))
            faults.stop_if_any()

    def _rosters(self, rosters: list[Roster], wanted: list[str]) -> None:
        self._refuse_too_many(sum(len(roster.rows) for roster in rosters))
        armies = [army for roster in rosters for army in roster.armies(list(self.given.values))]
        self.warnings += [warning for roster in rosters for warning in roster.warnings]
        if not armies:
            message = "This roster has no armies under its headings."
            raise fault("empty", message, rosters[0].header[0].span)
        if wanted:
            armies = self._pick_each(wanted, [(army.name, army.origin, army) for army in armies])
        self._refuse_one_name_for(len(armies))
        # A roster is the GM's own, so a bad row is something to mend and not to skip.
        faults = Faults()
        for army in armies:
            with faults.noting():
                self._refuse_ambiguous_commas(army)
                try:
                    self._army(army)
                except Unusable as reason:
                    raise fault(
                        "missing", f"This row cannot be an army: {reason}.", army.span
                    ) from None
        faults.stop_if_any()

    def _refuse_ambiguous_commas(self, army: Army) -> None:
        for number, other in army.other_readings:
            self._put_in_given(other)
            help = "If it is one number, put it in double quotes."
            try:
                self._checked(other)
            except SourceError as error:
                # A row that forgot a needed cell is far rarer than 20 giants of 105 hit points.
                if all(found.code == "missing" for found in error.diagnostics):
                    army.warnings.append(f"{quoted(number.text)} is read as two cells. {help}")
            else:
                message = f"{quoted(number.text)} could be one number or two cells."
                help += " If it is two, put a space after the comma."
                raise fault("wrong-shape", message, number.span, help)

    def _put_in_given(self, army: Army) -> None:
        for key, value in self.given.pairs():
            army.entries[key.text] = Entry(value, "" if key.text == "name" else "given by you")

    def _checked(self, army: Army) -> Unit:
        pairs = [(Scalar(name, e.value.span), e.value) for name, e in army.entries.items()]
        fields = block_of(pairs, army.span).without("id")
        return self.rules.unit(SYSTEM, "army", fields)

    def _army(self, army: Army) -> None:
        self._put_in_given(army)
        id = army.entries.pop("id", None)
        if missing := {name: why for name, why in army.missing.items() if name not in army.entries}:
            reasons = "; ".join(dict.fromkeys(missing.values()))
            raise Unusable(f"{reasons}. To import it, give {' '.join(f'{n}=…' for n in missing)}")
        unit = self._checked(army)

        warnings = [warning for entry in army.entries.values() for warning in entry.warnings]
        warnings = list(dict.fromkeys([*army.warnings, *warnings]))
        wanted = writing.free_id(id.text if id else unit.name, "army", self.system_ids)
        free = self._unused(wanted)
        self.files[free] = writing.army_file(army, unit, warnings)
        if free != wanted:
            warnings.append(f"{wanted}.yaml is another army's, so this one is {free}.yaml.")
        self.warnings += [f"{unit.name}: {warning}" for warning in warnings]

    def _unused(self, wanted: str) -> str:
        id = wanted
        while id in self.files:
            self._copies[wanted] += 1
            id = slug(f"{wanted}-{self._copies[wanted] + 1}")
        return id

    def _table(self, table: tables.Table) -> None:
        for key, _ in self.given.pairs():
            if key.text not in (known := ("name", "id", "roll")):
                message = f"{self.file} is a random table, which has no {quoted(key.text)}."
                raise fault("unknown-key", message, None, suggest(key.text, known))
        if "roll" in self.given:
            if not (dice := tables.dice_in(self.given.scalar("roll").text)):
                raise fault("bad-value", "`roll` should be dice, such as d20 or 2d6.", COMMAND_LINE)
            table.dice = dice
        table.name = (
            self.given.scalar("name").text or table.name or title_from(PurePath(self.file).stem)
        )
        chart = table.checked()
        id = writing.free_id(self.given.scalar("id").text or table.name, "table", self.system_ids)
        # Unlike a unit's id, a system's starts with a letter.
        id = id if id[0].isalpha() else f"table-{id}"
        id = slug(id if len(id) <= 60 else f"{id}-table")
        id, about = self._unused(id), " ".join(table.about).strip()
        self.files[id] = writing.table_file(id, self.file, chart, about, table.heading)
        self.warnings += [f"{table.name}: {warning}" for warning in table.warnings]

    def _pick_each(self, wanted: list[str], choices: list[tuple[str, str, T]]) -> list[T]:
        picked, faults = {}, Faults()
        for name in wanted:
            with faults.noting():
                choice = self._pick(name, choices)
                picked[id(choice)] = choice
        faults.stop_if_any()
        return list(picked.values())

    def _pick(self, wanted: str, choices: list[tuple[str, str, T]]) -> T:
        """By name in any case, or by `name (origin)` where two have one name."""
        key = slug(wanted)
        found = [each for each in choices if key in (slug(each[0]), slug(f"{each[0]} {each[1]}"))]
        found = [each for each in found if each[0] == wanted] or found
        if len(found) == 1:
            return found[0][2]
        if found:
            names = [f"{name} ({origin})" for name, origin, _ in found]
            message = f"{self.file} has {len(found)} creatures named {quoted(wanted)}."
            raise fault("duplicate", message, None, f"Pick {' or '.join(map(quoted, names))}.")
        by_key = {name.lower(): name for name, _, _ in choices}
        near = [name for name in by_key if len(wanted) > 2 and wanted.lower() in name]
        near = list(
            dict.fromkeys([*get_close_matches(wanted[:100].lower(), by_key, 3, 0.7), *near])
        )
        offered = [quoted(by_key[name]) for name in (near or list(by_key))[:8]]
        help = f"Did you mean {' or '.join(offered)}?" if near else f"It has {', '.join(offered)}…"
        raise fault("unknown-name", f"{self.file} has no creature {quoted(wanted)}.", None, help)

    def _refuse_too_many(self, armies: int) -> None:
        if armies > limits.IMPORTED_ARMIES:
            message = f"This has {armies:,} armies, and the limit is {limits.IMPORTED_ARMIES:,}."
            raise fault("limit", message, Span(self.file), "Split it into several files.")

    def _refuse_one_name_for(
        self, armies: int, help: str = "Pick one with --creature NAME."
    ) -> None:
        for key in ("name", "id"):
            if key in self.given and armies > 1:
                message = f"`{key}` would be the same for all {armies:,} files."
                raise fault("duplicate", message, COMMAND_LINE, help)

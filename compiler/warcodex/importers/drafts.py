"""From what a file holds to checked source files, with the GM's own values put in."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from warcodex.diagnostics import COMMAND_LINE, Faults, SourceError, Span, fault, quoted, suggest
from warcodex.importers import tables, writing
from warcodex.importers.army import SYSTEM, Army, Entry, muster
from warcodex.importers.contents import read_contents
from warcodex.importers.creature import Unusable
from warcodex.importers.formats import Listing
from warcodex.importers.roster import Roster, field_named
from warcodex.library import Library
from warcodex.model.values import Unit
from warcodex.source.documents import UnitFile, spelt_as_fields
from warcodex.source.nodes import Scalar, block_of
from warcodex.source.reader import add_pair
from warcodex.source.scalars import slug, title_from

T = TypeVar("T")


class Drafter:
    def __init__(self, path: Path, values: Mapping[str, str]) -> None:
        self.path = path
        typed = block_of([])
        for key, text in values.items():
            add_pair(typed, Scalar(field_named(key)), Scalar(text, style='"'))
        self.given = spelt_as_fields(typed)
        self.library = Library([], None)
        self.system_ids = self.library.system_ids()
        self.drafts: dict[str, writing.Draft] = {}
        self.skipped: list[tuple[str, str]] = []
        self.warnings: list[str] = []

    def draft(self, creature: str | None, every: bool) -> None:
        fields = self.library.system(Scalar(SYSTEM)).kinds["army"].fields.values()
        contents = read_contents(self.path, [f.name for f in fields if f.role != "state"])
        if isinstance(contents, tables.Table):
            if creature is not None:
                raise fault("wrong-shape", f"{self.path} is a random table, with no creatures.")
            self._table(contents)
        elif listings := [each for each in contents if isinstance(each, Listing)]:
            self._creatures(listings, creature, every)
        else:
            self._rosters([each for each in contents if isinstance(each, Roster)], creature)

    def _creatures(self, listings: list[Listing], wanted: str | None, every: bool) -> None:
        if wanted is not None:
            listings = [self._pick(wanted, [(one.name, one.origin, one) for one in listings])]
        elif len(listings) > 1 and not every:
            names = ", ".join(quoted(listing.name) for listing in listings[:5])
            message = f"{self.path} holds {len(listings):,} creatures, starting with {names}."
            raise fault("missing", message, None, "Pick one with --creature NAME, or add --all.")
        self._refuse_one_name_for(len(listings))
        for listing in listings:
            army = Army(Span(str(self.path)), f"{listing.format}, {listing.origin}")
            if listing.name:
                army.enter("name", listing.name)
            else:
                army.lacks["name"] = "it has no name"
            try:
                muster(army, listing.read())
                self._army(army)
            except Unusable as reason:
                self.skipped.append((listing.name or listing.origin, str(reason)))
            except SourceError as error:
                if any(found.span is COMMAND_LINE for found in error.diagnostics):
                    raise
                reasons = " ".join(found.message for found in error.diagnostics)
                self.skipped.append((listing.name, reasons.rstrip(".")))
        if not self.drafts:
            faults = Faults()
            for name, why in self.skipped:
                faults.add(fault("missing", f"{quoted(name)} cannot be an army: {why}."))
            faults.stop_if_any()

    def _rosters(self, rosters: list[Roster], wanted: str | None) -> None:
        armies = [army for roster in rosters for army in roster.armies(list(self.given.values))]
        self.warnings += [warning for roster in rosters for warning in roster.warnings]
        if not armies:
            message = "This roster has no armies under its headings."
            raise fault("empty", message, rosters[0].header[0].span)
        if wanted is not None:
            armies = [self._pick(wanted, [(army.name, army.origin, army) for army in armies])]
        self._refuse_one_name_for(len(armies))
        # A roster is the GM's own, so a bad row is something to mend and not to skip.
        faults = Faults()
        for army in armies:
            with faults.noting():
                self._rule_out_rivals(army)
                try:
                    self._army(army)
                except Unusable as reason:
                    raise fault("missing", f"This row is no army: {reason}.", army.span) from None
        faults.stop_if_any()

    def _rule_out_rivals(self, army: Army) -> None:
        for number, rival in army.rivals:
            self._put_in_given(rival)
            help = "If it is one number, put it in double quotes."
            try:
                self._checked(rival)
            except SourceError as error:
                # A row that forgot a needed cell is far rarer than 20 giants of 105 hit points.
                if all(found.code == "missing" for found in error.diagnostics):
                    army.doubts.append(f"{quoted(number.text)} is read as two cells. {help}")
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
        return self.library.unit(UnitFile("", Scalar(SYSTEM), Scalar("army"), fields, self.path))

    def _army(self, army: Army) -> None:
        self._put_in_given(army)
        id = army.entries.pop("id", None)
        if lacks := {name: why for name, why in army.lacks.items() if name not in army.entries}:
            reasons = "; ".join(dict.fromkeys(lacks.values()))
            raise Unusable(f"{reasons}. To import it, give {' '.join(f'{n}=…' for n in lacks)}")
        unit = self._checked(army)

        doubts = [doubt for entry in army.entries.values() for doubt in entry.doubts]
        doubts = list(dict.fromkeys([*army.doubts, *doubts]))
        stem = free = writing.free_id(id.text if id else unit.name, "army", self.system_ids)
        copies = 1
        while free in self.drafts:
            copies += 1
            free = slug(f"{stem}-{copies}")
        self.drafts[free] = writing.army_file(army, unit, doubts)
        if copies > 1:
            doubts.append(f"{stem}.yaml is another army's, so this one is {free}.yaml.")
        self.warnings += [f"{unit.name}: {doubt}" for doubt in doubts]

    def _table(self, table: tables.Table) -> None:
        for key, _ in self.given.pairs():
            if key.text not in (known := ("name", "id", "roll")):
                message = f"{self.path} is a random table, which has no {quoted(key.text)}."
                raise fault("unknown-key", message, None, suggest(key.text, known))
        if "roll" in self.given:
            if not (dice := tables.dice_in(self.given.scalar("roll").text)):
                raise fault("bad-value", "`roll` should be dice, such as d20 or 2d6.", COMMAND_LINE)
            table.dice = dice
        table.name = self.given.scalar("name").text or table.name or title_from(self.path.stem)
        chart = table.checked()
        id = writing.free_id(self.given.scalar("id").text or table.name, "table", self.system_ids)
        # Unlike a unit's id, a system's starts with a letter.
        id = id if id[0].isalpha() else f"table-{id}"
        id = slug(id if len(id) <= 60 else f"{id}-table")
        heading = table.headings[0] if table.headings else "Result"
        about = " ".join(table.about)
        self.drafts[id] = writing.table_file(id, str(self.path), chart, about, heading)
        self.warnings += [f"{table.name}: {warning}" for warning in table.warnings]

    def _pick(self, wanted: str, choices: list[tuple[str, str, T]]) -> T:
        """By name in any case, or by `name (origin)` where two have one name."""
        key = slug(wanted)
        found = [each for each in choices if key in (slug(each[0]), slug(f"{each[0]} {each[1]}"))]
        found = [each for each in found if each[0] == wanted] or found
        if len(found) == 1:
            return found[0][2]
        if found:
            names = [f"{name} ({origin})" for name, origin, _ in found]
            message = f"{self.path} has {len(found)} creatures named {quoted(wanted)}."
            raise fault("duplicate", message, None, f"Pick {' or '.join(map(quoted, names))}.")
        by_key = {name.lower(): name for name, _, _ in choices}
        near = [name for name in by_key if len(wanted) > 2 and wanted.lower() in name]
        near = list(
            dict.fromkeys([*get_close_matches(wanted[:100].lower(), by_key, 3, 0.7), *near])
        )
        offered = [quoted(by_key[name]) for name in (near or list(by_key))[:8]]
        help = f"Did you mean {' or '.join(offered)}?" if near else f"It has {', '.join(offered)}…"
        raise fault("unknown-name", f"{self.path} has no creature {quoted(wanted)}.", None, help)

    def _refuse_one_name_for(self, armies: int) -> None:
        for key in ("name", "id"):
            if key in self.given and armies > 1:
                message = f"`{key}` would be the same for all {armies:,} armies."
                raise fault("duplicate", message, COMMAND_LINE, "Pick one with --creature NAME.")

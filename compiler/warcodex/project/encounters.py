"""Reads an encounter: a file that names a battle, and fills in its given fields."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from warcodex.diagnostics import COMMAND_LINE, Span, fault, quoted, suggest
from warcodex.model.campaign import Encounter
from warcodex.model.system import System
from warcodex.model.values import Unit
from warcodex.project.entries import EntryReader, filled_in
from warcodex.project.later_names import kind_meant
from warcodex.resolver import battles
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.source import scalars
from warcodex.source.documents import UnitFile, spelt_as_fields
from warcodex.source.nodes import Block, Node, Scalar, block_of


def is_encounter(system: System, file: UnitFile) -> bool:
    """A type of unit is free to have a field of its own called `battle`."""
    kinds = list(system.unit_kinds())
    is_a_field = bool(file.kind.text) or (bool(kinds) and "battle" in kinds[0].fields)
    return "battle" in file.fields and not is_a_field


def battle_of(system: System, file: UnitFile) -> str:
    names = {name: name for name in system.battles}
    titles = {system.kinds[name].title: name for name in names}
    return scalars.read_choice(kind_meant(system, file, file.fields["battle"]), names, titles)


class EncounterReader(EntryReader):
    """It reads one encounter once, and gathers the units that it puts on the field.

    A unit that the encounter changes, or writes out in full, becomes a unit of its own. So it has
    a sheet and a token as any other does, and its id starts with the encounter's.
    """

    def __init__(
        self, system: System, find_unit: Callable[[Scalar], UnitFile], file: UnitFile
    ) -> None:
        super().__init__(system, find_unit)
        self.file = file
        self.kind = system.kinds[battle_of(system, file)]
        # By what `orcs.members=400` would call each: its id, or its name if it has no file.
        self.by_short_name: dict[str, Unit] = {}
        self.named_at: dict[str, Span] = {}
        self._parts_at: dict[str, Span] = {}
        self._unit_changes = Block()

    def read(self, changes: Block | None = None, also_allowed: Sequence[str] = ()) -> Encounter:
        """`changes` are to the battle's fields, or to those of any unit in it."""
        pairs = list(changes.pairs()) if changes else []
        own = [(key, it) for key, it in pairs if self._is_the_battles(key.text)]
        self._unit_changes = block_of([pair for pair in pairs if pair not in own])
        name = Scalar(scalars.title_from(self.file.path.name.stem))
        written = block_of([(Scalar("name"), name)], self.file.fields.span)
        written = written.updated(filled_in(self.file.fields.without("battle")))
        written = written.updated(block_of(own))
        allowed = [name for name, field in self.kind.fields.items() if field.role != "state"]
        values = self.fields(self.kind.fields.values(), written, allowed=[*allowed, *also_allowed])
        for key, _ in self._unit_changes.pairs():
            if (owner := key.text.partition(".")[0]) not in self.by_short_name:
                message = f"{values['name']} has no unit or field {quoted(owner)}."
                raise fault("unknown-name", message, key.span, suggest(owner, self.by_short_name))
        entered = {name: value for name, value in values.items() if name in written}
        try:
            battles.start(self.system, self.kind.name, entered)
        except (BadInput, Refused, RuleError) as error:
            span = self._first_named_in(str(error)) or written.span
            raise fault("rule", f"This battle cannot start. {error}", span) from None
        return Encounter(self.file.id, self.kind.name, entered, tuple(self.units.values()))

    def _first_named_in(self, message: str) -> Span | None:
        """Where the part that a refusal speaks of, such as a side, is written."""
        named = [name for name in self._parts_at if name and f" {name} " in f" {message} "]
        return self._parts_at[min(named, key=message.index)] if named else None

    def _is_the_battles(self, key: str) -> bool:
        return "." not in key or key.partition(".")[0] in self.kind.fields

    def splits_texts(self, node: Node) -> bool:
        """Taken for one text, `gate, yard, keep` would be an objective that one clash wins."""
        return not self.open_files or super().splits_texts(node)

    def unit_entry(self, kind: str, node: Node, changes: Block) -> Unit:
        is_in_a_unit = bool(self.open_files)
        if isinstance(node, Block) and (is_in_a_unit or self.system.kinds[kind].is_helper):
            self._parts_at[scalars.words_at(node, "name")] = node.span
            return super().unit_entry(kind, node, changes)
        if isinstance(node, Block):
            written = spelt_as_fields(node)
            base = self.file_of(kind, written["from"]) if "from" in written else None
            changes = written.without("from").updated(changes)
        else:
            base = self.file_of(kind, node)
        name = scalars.words_at(changes, "name")
        short = scalars.slug(name) if name else base.id if base else kind
        changes = changes.updated(self._unit_changes.under(short))
        if not base:
            fields = block_of([(Scalar("name"), Scalar(scalars.title_from(kind)))], node.span)
            base = replace(self.file, kind=Scalar(kind), fields=fields)
        file = base
        if changes.values:
            # State is no part of a file, so it stays a change.
            state = [
                it.name for it in self.system.kinds[kind].fields.values() if it.role == "state"
            ]
            id = scalars.slug(f"{self.file.id}-{short}")
            file = replace(base, id=id, fields=base.fields.updated(changes.without(*state)))
        self._refuse_a_second(short, node.span)
        self.files[file.id] = file
        self.units[file.id] = self.by_short_name[short] = self.unit(file, changes)
        return self.units[file.id]

    def _refuse_a_second(self, short: str, span: Span) -> None:
        if first := self.named_at.get(short):
            where = "" if first is COMMAND_LINE else f" It is also at {first}."
            help = f"For a second one like it, write `{{from: {short}, name: Another name}}`."
            raise fault("duplicate", f"`{short}` is in this battle twice.{where}", span, help)
        self.named_at[short] = span

"""Reads what a person wrote for some fields: in a unit's file, an example or a command."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from warcodex import limits
from warcodex.diagnostics import (
    COMMAND_LINE,
    Faults,
    FieldPath,
    SourceError,
    fault,
    nearest,
    quoted,
    suggest,
)
from warcodex.model import types as t
from warcodex.model.system import Field, System
from warcodex.model.values import Unit, Value
from warcodex.project.later_names import kind_meant
from warcodex.resolver import inputs
from warcodex.resolver.errors import BadInput, RuleError
from warcodex.resolver.interpreter import Names
from warcodex.source import scalars
from warcodex.source.documents import UnitFile, spelt_as_fields
from warcodex.source.nodes import Block, Items, Node, Scalar, block_of


class EntryReader:
    """`find_unit` gives the file of a unit that is named by its id or its path."""

    def __init__(self, system: System, find_unit: Callable[[Scalar], UnitFile]) -> None:
        self.system = system
        self.find_unit = find_unit
        self.open_files: list[str] = []
        # By id, the other units that must be built with what has been read, and their files.
        self.units: dict[str, Unit] = {}
        self.files: dict[str, UnitFile] = {}
        # For each block that was read, the values that had no fault, from which a form can tell
        # the choices and defaults of the rest.
        self.values_at: dict[tuple[str, FieldPath], Names] = {}

    def unit(self, file: UnitFile, changes: Block | None = None) -> Unit:
        """The unit in a file, with `changes` to any of its fields, its state included."""
        kind = self.kind_of(file)
        if file.id in self.open_files:
            raise fault("cycle", f"`{file.id}` contains itself.", file.fields.span)
        fields = self.system.kinds[kind].fields
        allowed = [
            name
            for name, field in fields.items()
            if field.role != "state" or (changes and changes.values and name not in file.fields)
        ]
        if not file.kind.text and not set(file.fields.values) <= set(allowed):
            self._refuse_another_kind(file, kind)
        written = block_of([(Scalar("name"), Scalar(scalars.title_from(file.path.name.stem)))])
        written = replace(written, span=file.fields.span).updated(filled_in(file.fields))
        self.open_files.append(file.id)
        try:
            values = self.fields(
                fields.values(), written.updated(changes or Block()), allowed=allowed
            )
        finally:
            self.open_files.pop()
        return Unit(kind, file.id, values)

    def _refuse_another_kind(self, file: UnitFile, taken_for: str) -> None:
        """One forgotten line would otherwise show as a fault in every field."""
        keys, system = set(file.fields.values), self.system
        lines = [
            f"`{'battle' if kind.name in system.battles else 'unit'}: {kind.name}`"
            for kind in (*system.unit_kinds(), *(system.kinds[name] for name in system.battles))
            if keys <= {name for name, field in kind.fields.items() if field.role != "state"}
        ]
        if lines:
            message = f"This file does not say what it is, and its fields fit no `{taken_for}`."
            raise fault("missing", message, file.fields.span, f"Add the line {' or '.join(lines)}.")

    def entered(
        self, fields: Iterable[Field], written: Block, known: Names | None = None
    ) -> dict[str, Value]:
        """The values that are written or `known`. The rest are left to take their defaults."""
        values = self.fields(fields, written, known)
        return {name: values[name] for name in values if name in written or name in (known or {})}

    def fields(
        self,
        fields: Iterable[Field],
        written: Block,
        known: Names | None = None,
        allowed: list[str] | None = None,
    ) -> dict[str, Value]:
        """A value for every field: the one written, else the one `known`, else its default."""
        fields, faults = list(fields), Faults()
        allowed = allowed or [field.name for field in fields]
        units = [field.name for field in fields if isinstance(field.type, t.UnitOf)]
        misspelt = []
        for key, _ in written.pairs():
            owner, dot, _field = key.text.partition(".")
            if owner not in (units if dot else allowed):
                unused = [name for name in allowed if name not in written]
                misspelt.append(meant := _meant(key.text, unused))
                help = f"Did you mean `{meant}`?" if meant else suggest(key.text, allowed)
                if any(field.name == key.text for field in fields):
                    help = f"Only play sets that field. {help if meant else 'Leave it out.'}"
                message = f"There is no field {quoted(key.text)} to give."
                faults.add(fault("unknown-key", message, key.span, help))

        values: dict[str, Value] = {}
        self.values_at[written.span.file, written.span.field] = values
        for field in fields:
            if field.name in misspelt:
                continue
            try:
                with faults.noting():
                    values[field.name] = self._field(field, written, known or {}, values)
            except KeyError:
                # Its default or its range reads a field that has a fault.
                assert faults.failed
        faults.stop_if_any()
        return values

    def _field(self, field: Field, written: Block, known: Names, earlier: Names) -> Value:
        name = field.name
        span = written[name].span if name in written else written.span.about(name)
        try:
            if name in written:
                value = self._entry(field, written, earlier)
                if field.shared and self.open_files and not field.among:
                    self._share(value, written[name])
                return inputs.check_entry(self.system, field, value, earlier)
            if name in known:
                return self._changed(known[name], written.under(name))
            return inputs.default(self.system, field, earlier)
        except BadInput as error:
            code = "bad-value" if name in written else "missing"
            help = error.help
            if code == "missing" and span is COMMAND_LINE:
                help = f"{help} {_how_to_give(field)}".strip()
            raise fault(code, error.message, span, help) from None
        except RuleError as error:
            raise fault("rule", f"`{name}` cannot be worked out. {error}", span) from None

    def _share(self, value: Value, node: Node) -> None:
        """A unit that is written out in full, or named a second time, is one of its own."""
        named = set()
        units, items = (value, listed(node)) if isinstance(value, tuple) else ([value], [node])
        for unit, item in zip(units, items, strict=False):
            if isinstance(unit, Unit) and isinstance(item, Scalar) and unit.id not in named:
                unit.is_shared = True
                named.add(unit.id)
                self.units[unit.id] = unit
                self.files.setdefault(unit.id, self.find_unit(item))

    def _entry(self, field: Field, written: Block, earlier: Names) -> Value:
        node = written[field.name]
        if field.name == "name" and field.type == t.TEXT:
            return _name(node)
        if field.known_words and t.item_type(field.type) == t.TEXT:
            read = partial(scalars.known_word, field.known_words)
            text = self.value(field.type, node)
            return read(text) if isinstance(text, str) else tuple(map(read, text))
        if field.among and isinstance(t.item_type(field.type), t.UnitOf):
            among = inputs.choices(self.system, field, earlier) or ()
            names, ids = {unit.name: unit for unit in among}, {unit.id: unit for unit in among}
            picked = [scalars.read_choice(item, names, ids) for item in listed(node)]
            return tuple(picked) if isinstance(field.type, t.ListOf) else picked[0]
        if isinstance(field.type, t.UnitOf):
            return self.unit_entry(field.type.kind, node, written.under(field.name))
        try:
            return self.value(field.type, node)
        except SourceError as error:
            # Most of these messages start with "This", and on a command line nothing is pointed at.
            named = partial(re.sub, r"^This(?= should| cannot)", f"`{field.name}`")
            found = (replace(it, message=named(it.message)) for it in error.diagnostics)
            raise SourceError(*found) from None

    def value(self, type_: t.Type, node: Node) -> Value:
        match type_:
            case t.Number():
                return scalars.read_number(node)
            case t.Truth():
                return scalars.read_truth(node)
            case t.Text(choices=None):
                return scalars.read_words(node)
            case t.Text(choices=tuple(words)):
                return scalars.read_choice(node, {word: word for word in words})
            case t.RowOf(chart):
                rows = self.system.charts[chart].rows
                return scalars.read_choice(
                    node, {str(row.key): row for row in rows}, {row.label: row for row in rows}
                )
            case t.UnitOf(kind):
                return self.unit_entry(kind, node, Block())
            case t.ListOf(item):
                is_split = item != t.TEXT or isinstance(node, Items) or self.splits_texts(node)
                return tuple(self.value(item, it) for it in (listed(node) if is_split else [node]))
        raise fault("wrong-type", f"A file cannot hold {type_} here.", node.span)

    def splits_texts(self, node: Node) -> bool:
        """In a file, a comma does not make two sentences. A command has no other way to list."""
        return node.span is COMMAND_LINE

    def unit_entry(self, kind: str, node: Node, changes: Block) -> Unit:
        if isinstance(node, Block):
            written = spelt_as_fields(node).updated(changes)
            return Unit(kind, kind, self.fields(self.system.kinds[kind].fields.values(), written))
        return self.unit(self.file_of(kind, node), changes)

    def file_of(self, kind: str, node: Node) -> UnitFile:
        file = self.find_unit(scalars.one_value(node, "the id of a unit"))
        if file.system.text != self.system.id or self.kind_of(file) != kind:
            message = f"`{file.id}` is not of the type `{kind}` of {self.system.id}."
            raise fault("wrong-type", message, node.span)
        return file

    def _changed(self, value: Value, changes: Block) -> Value:
        """A unit that is already in play, with some of its state set by hand."""
        if not changes.values:
            return value
        kind = self.system.kinds[value.kind]
        state = [field.name for field in kind.state]
        return Unit(
            value.kind, value.id, self.fields(kind.fields.values(), changes, value.fields, state)
        )

    def kind_of(self, file: UnitFile) -> str:
        kinds = {kind.name: kind.name for kind in self.system.unit_kinds()}
        if not kinds:
            raise fault("unknown-name", f"{self.system.name} has no units.", file.system.span)
        written = kind_meant(self.system, file, file.kind)
        return scalars.read_choice(written, kinds) if file.kind.text else next(iter(kinds))


def _name(node: Node) -> str:
    name = " ".join(scalars.read_words(node).split())
    if not 1 <= len(name) <= limits.NAME_LENGTH:
        raise fault("limit", f"A name has 1 to {limits.NAME_LENGTH} characters.", node.span)
    return name


def _how_to_give(field: Field) -> str:
    is_unit = isinstance(t.item_type(field.type), t.UnitOf)
    return f"Add {field.name}=…" + (
        ", with a unit's id or file." if is_unit else " to the command."
    )


def _meant(key: str, names: list[str]) -> str | None:
    ending = (name for name in names if name.endswith(f"_{key}") or name.startswith(f"{key}_"))
    return nearest(key, names) or next(ending, None)


def filled_in(block: Block) -> Block:
    """A key with nothing after it says nothing, as in a form that is partly filled in."""
    blank = [
        key.text
        for key, value in block.pairs()
        if isinstance(value, Scalar) and value.is_blank and not value.is_cut_short
    ]
    return block.without(*blank)


def listed(node: Node) -> list[Node]:
    """The items of a list, which can also be written as one line with commas."""
    if isinstance(node, Items):
        return node.items
    scalar = scalars.one_value(node, "a list")
    if re.search(r"\d,0\d\d\b", scalar.text):
        message = "In a list, a comma starts the next number."
        raise fault("wrong-type", message, node.span, "Write a thousand as `1000` here.")
    return [replace(scalar, text=part.strip()) for part in scalar.text.split(",") if part.strip()]

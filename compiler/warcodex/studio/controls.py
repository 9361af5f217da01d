"""Turns the fields of a unit, a battle, a procedure or the options into the controls of a form."""

import dataclasses
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from warcodex.diagnostics import Diagnostic, FieldPath, WarcodexError
from warcodex.model import types as t
from warcodex.model.system import Field, System
from warcodex.model.values import Row, Unit, Value, in_words
from warcodex.project.encounters import EncounterReader, battle_of, is_encounter
from warcodex.project.entries import EntryReader, listed
from warcodex.project.library import Library
from warcodex.resolver import inputs
from warcodex.resolver.interpreter import Names
from warcodex.source.documents import UnitFile
from warcodex.source.nodes import Block, Items, Node, Scalar
from warcodex.source.scalars import read_choice, title_from, truth_in, words_at

Widget = Literal["text", "number", "choice", "choices", "picture", "unit", "group", "list"]


@dataclass
class Control:
    widget: Widget
    field: Field
    path: FieldPath
    label: str
    # As it is written, or else nothing. The default is then shown in its place.
    written: list[str] = dataclasses.field(default_factory=list)
    default: str = ""
    # Values and their labels, under headings.
    options: dict[str, dict[str, str]] = dataclasses.field(default_factory=dict)
    children: list["Control"] = dataclasses.field(default_factory=list)
    faults: list[str] = dataclasses.field(default_factory=list)
    # The comment beside it in the file, which says where an imported number came from.
    note: str = ""

    @property
    def text(self) -> str:
        return ", ".join(self.written)

    @property
    def is_long(self) -> bool:
        return "\n" in self.text or self.field.name == "description"

    @property
    def is_given(self) -> bool:
        return bool(self.written or self.children or self.faults)

    @property
    def is_folded(self) -> bool:
        """It never turns on what is written, or a control would move as the GM typed in it."""
        is_optional = self.field.default is not None and self.field.name != "name"
        is_of_units = isinstance(t.item_type(self.field.type), t.UnitOf)
        return is_optional and self.field.quiet and self.widget != "picture" and not is_of_units

    @property
    def new_item(self) -> object:
        return {} if isinstance(t.item_type(self.field.type), t.UnitOf) else ""

    @property
    def summary(self) -> str:
        parts = [it.summary for it in self.children if it.is_given]
        return self.text or (", " if self.widget == "group" else "; ").join(parts)

    def offers(self, value: str) -> bool:
        return any(value in labels for labels in self.options.values())

    def walk(self) -> Iterator["Control"]:
        yield self
        for child in self.children:
            yield from child.walk()


class FormBuilder:
    """`reader` has read `file`, and found `faults`. Those that no control takes are left in it."""

    def __init__(
        self, library: Library, reader: EntryReader, file: str, faults: Iterable[Diagnostic]
    ) -> None:
        self.library, self.reader, self.file = library, reader, file
        self.system = reader.system
        self.faults = list(faults)
        self._units: dict[str, dict[str, dict[str, str]]] = {}

    def controls(
        self, fields: Iterable[Field], written: Block, path: FieldPath = ()
    ) -> list[Control]:
        values = self.reader.values_at.get((self.file, path), {})
        return [
            self._control(
                it, written.values.get(it.name), (*path, it.name), values, written.under(it.name)
            )
            for it in fields
            if it.role != "state"
        ]

    def _control(
        self, field: Field, node: Node | None, path: FieldPath, values: Names, dotted: Block
    ) -> Control:
        control = Control("text", field, path, field.label, note=_comment_after(node))
        node = None if isinstance(node, Scalar) and node.is_blank else node
        item, is_list = (
            t.item_type(field.type),
            isinstance(field.type, t.ListOf) and path[-1] == field.name,
        )
        choices: tuple[Value, ...] | None = None
        # What a default or a choice reads may have a fault of its own.
        with suppress(KeyError, WarcodexError):
            choices = () if field.among else None
            choices = inputs.choices(self.system, field, values)
        with suppress(KeyError, WarcodexError):
            default = inputs.default(self.system, field, values)
            control.default = "" if default == () else in_words(default)
        is_split = item != t.TEXT or isinstance(self.reader, EncounterReader)
        items = _items(node, is_split) if is_list else [node] if node else []

        if choices is not None:
            control.widget = "choices" if is_list else "choice"
            control.options = {"": {_spelling(choice): _label(choice) for choice in choices}}
            control.written = [_chosen(it, control.options[""]) for it in items]
        elif is_list and not isinstance(item, t.Number | t.Truth):
            control.widget = "list"
            control.children = [
                self._control(field, it, (*path, place), values, Block())
                for place, it in enumerate(items)
            ]
            if isinstance(item, t.UnitOf) and not self.system.kinds[item.kind].is_helper:
                control.options = self.units_of(item.kind)
        elif isinstance(item, t.UnitOf):
            self._fill_unit(control, item.kind, node, dotted)
        else:
            control.written = [it.text for it in items if isinstance(it, Scalar)]
            if item == t.TRUTH and not is_list:
                control.widget, control.options = "choice", {"": {"yes": "Yes", "no": "No"}}
                control.written = [
                    it if (truth := truth_in(it)) is None else in_words(truth)
                    for it in control.written
                ]
            elif item == t.NUMBER:
                control.widget = "number"
            elif path == ("picture",):
                control.widget = "picture"
        self._take_faults(control)
        return control

    def _fill_unit(self, control: Control, name: str, node: Node | None, dotted: Block) -> None:
        kind, written = self.system.kinds[name], node if isinstance(node, Block) else Block()
        if not isinstance(node, Scalar) and (kind.is_helper or (node and "from" not in written)):
            control.widget = "group"
            control.label = kind.title
            given = (it for it in kind.fields.values() if it.role == "given")
            control.children = self.controls(given, written, control.path)
            return
        control.widget, control.options = "unit", self.units_of(name)
        named = written.values.get("from") if isinstance(node, Block) else node
        if not isinstance(named, Scalar):
            return
        control.written = [named.text]
        if not isinstance(self.reader, EncounterReader):
            return
        # The first number of a unit is most often its head count.
        numbers = [it for it in kind.given if it.type == t.NUMBER and not it.default]
        shown = [
            it
            for it in kind.fields.values()
            if it in numbers[:1] or it.name in written or it.name in dotted
        ]
        base: Names = {}
        with suppress(WarcodexError):
            base = self.library.unit(self.library.unit_file(named)).fields
        for each in shown:
            is_dotted = each.name in dotted
            path = (
                (f"{control.field.name}.{each.name}",) if is_dotted else (*control.path, each.name)
            )
            value = (dotted if is_dotted else written).values.get(each.name)
            child = self._control(each, value, path, base, Block())
            child.default = in_words(base.get(each.name, ""))
            control.children.append(child)

    def units_of(self, kind: str) -> dict[str, dict[str, str]]:
        if kind not in self._units:
            groups: dict[str, dict[str, str]] = {"Yours": {}, "Ready-made": {}}
            for id in self.library.unit_ids_of(self.system.id):
                file = self.library.unit_file(Scalar(id))
                if kind_of(self.system, file) == kind:
                    groups["Yours" if id in self.library.own.units else "Ready-made"][id] = name_of(
                        file
                    )
            self._units[kind] = {heading: ids for heading, ids in groups.items() if ids}
        return self._units[kind]

    def _take_faults(self, control: Control) -> None:
        for found in list(self.faults):
            is_here = found.span is not None and found.span.file == self.file
            if is_here and found.field[: len(control.path)] == control.path:
                self.faults.remove(found)
                message = re.sub(rf"^`{control.field.name}`", "This", found.message)
                is_missing = found.code == "missing" and not control.written
                control.faults.append(
                    "This is needed." if is_missing else f"{message} {found.help}"
                )


def kind_of(system: System, file: UnitFile) -> str | None:
    """The type of unit or the battle that a file is of, if it names one that there is."""
    with suppress(WarcodexError):
        if is_encounter(system, file):
            return battle_of(system, file)
        return EntryReader(system, lambda name: file).kind_of(file)
    return None


def name_of(file: UnitFile) -> str:
    with suppress(WarcodexError):
        if name := words_at(file.fields, "name"):
            return name
    return title_from(file.path.name.stem)


def _items(node: Node | None, is_split: bool) -> list[Node]:
    if node and not isinstance(node, Items) and is_split:
        with suppress(WarcodexError):
            return listed(node)
    return node.items if isinstance(node, Items) else [node] if node else []


def _spelling(choice: Value) -> str:
    """A unit is picked by its id if it has one, since that outlives a change of name."""
    has_id = isinstance(choice, Unit) and choice.id != choice.kind
    return str(choice.id) if has_id else inputs.spelling(choice)


def _label(choice: Value) -> str:
    words = in_words(choice)
    return words if isinstance(choice, Unit | Row) and words[:1].isupper() else title_from(words)


def _chosen(node: Node, options: dict[str, str]) -> str:
    with suppress(WarcodexError):
        return read_choice(node, {it: it for it in options}, {b: a for a, b in options.items()})
    return node.text if isinstance(node, Scalar) else ""


def _comment_after(node: Node | None) -> str:
    if not isinstance(node, Scalar) or node.span.line > len(node.span.lines):
        return ""
    rest = node.span.lines[node.span.line - 1][node.span.column - 1 + node.span.length :]
    return rest.strip().removeprefix("#").strip() if rest.lstrip().startswith("#") else ""

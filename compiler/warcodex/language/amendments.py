"""Applies the house rules that change a system: `replace`, `remove` and the `add_…` sections.

They are made to the files as written, so the checker sees one ordinary system.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce

from warcodex.diagnostics import Faults, Span, fault, quoted, suggest
from warcodex.source.nodes import Block, Items, Node, Scalar, as_block, as_items, block_of
from warcodex.source.reader import add_pair
from warcodex.source.scalars import read_words, title_from, words_at
from warcodex.source.schema import validate

# The sections whose entries can be replaced or removed whole, and what an entry of each is called.
_WHOLE = {
    "charts": "chart",
    "tables": "table",
    "dice": "die",
    "decks": "deck",
    "procedures": "rule",
    "cards": "card",
}
_WITH_ROWS = ("charts", "tables", "dice", "decks")
_KINDS = ("units", "battles")
# The key that a bare formula stands for, in each section of fields.
_FIELDS = {"given": "type", "derived": "is", "state": "start"}


class Amender:
    """After `apply`, `files` are as amended, and `changes` say in words what was done."""

    def __init__(self, files: list[Block]) -> None:
        self.files = list(files)
        self.changes: list[str] = []
        # Where each thing was changed, so that two house rules cannot both change it unnoticed.
        self.changed_at: dict[str, Span] = {}
        self._faults = Faults()

    def apply(self) -> None:
        for file in list(self.files):
            for key, rows in file.block("add_rows").pairs():
                count = len(as_items(rows))
                rows_added = f"{count} more row{'s' * (count != 1)}"
                self.changes.append(f"{title_from(key.text)} has {rows_added}.")
            for amend, key, node in self._amendments(file):
                with self._faults.noting():
                    amend(key, node)
        self._faults.stop_if_any()

    def _amendments(
        self, file: Block
    ) -> Iterator[tuple[Callable[[Scalar, Node], None], Scalar, Node]]:
        replaced, removed = file.block("replace"), file.block("remove")
        for section in _WHOLE:
            for key, node in replaced.block(section).pairs():
                yield partial(self._set_whole, section), key, node
            for name in removed.items(section):
                assert isinstance(name, Scalar)
                yield partial(self._set_whole, section), name, name
        for written, amend in (
            (replaced.block("rows"), self._change_rows),
            (removed.block("rows"), self._change_rows),
            (replaced.block("steps"), self._change_steps),
            (removed.block("steps"), self._change_steps),
            (replaced.block("fields"), self._replace_fields),
            (file.block("add_fields"), self._add_fields),
            (file.block("add_actions"), self._add_actions),
            (file.block("add_blocks"), self._add_blocks),
        ):
            yield from ((amend, key, node) for key, node in written.pairs())

    def _set_whole(self, section: str, key: Scalar, written: Node) -> None:
        """Under `remove` there is only the name."""
        node = None if written is key else written
        place, _, old = self._find(key, (section,), _WHOLE[section])
        self._note(
            key,
            f"The {_WHOLE[section]} “{_title(key, old)}”",
            "is replaced" if node else "is removed",
        )
        self._put(place, section, key, node)
        if section == "procedures" and not node:
            self._drop_from_phases(key.text)

    def _drop_from_phases(self, action: str) -> None:
        for place, file in enumerate(self.files):
            for key, node in file.block("battles").pairs():
                battle = as_block(node)
                phases = battle.block("phases")
                for phase, actions in phases.pairs():
                    kept = [it for it in as_items(actions) if read_words(it) != action]
                    phases = _with(phases, phase, Items(kept, actions.span))
                if "display" in battle:
                    display = _without_tap(battle["display"], action)
                    battle = _with(battle, battle.keys["display"], display)
                self._put(place, "battles", key, _with(battle, battle.keys["phases"], phases))

    def _change_rows(self, key: Scalar, node: Node) -> None:
        """A row is named by its key, its roll or its label. Cells that are not given stay."""
        place, section, old = self._find(key, _WITH_ROWS, "chart or table")
        spec = as_block(old, "rows")
        rows: list[Block | None] = [*spec.blocks("rows")]
        names = {name: at for at, row in enumerate(spec.blocks("rows")) for name in _names_of(row)}
        for name, cells in _targets(node):
            if name.text not in names:
                message = f"`{key.text}` has no row {quoted(name.text)}."
                raise fault("unknown-name", message, name.span, suggest(name.text, names))
            row = spec.blocks("rows")[names[name.text]]
            what = f"The row “{words_at(row, 'label', name.text)}” of “{_title(key, old)}”"
            self._note(name, what, "is changed" if cells else "is removed")
            rows[names[name.text]] = (
                replace(row.updated(as_block(cells)), span=cells.span) if cells else None
            )
        kept = Items([row for row in rows if row], spec["rows"].span)
        self._put(place, section, key, _with(spec, spec.keys["rows"], kept))

    def _change_steps(self, key: Scalar, node: Node) -> None:
        """A step keeps its place, and its label and secrecy unless they are given."""
        place, section, old = self._find(key, ("procedures",), "procedure")
        procedure = as_block(old)
        steps = procedure.block("steps")
        for name, step in _targets(node):
            if name.text not in steps:
                message = f"`{key.text}` has no step {quoted(name.text)}."
                raise fault("unknown-name", message, name.span, suggest(name.text, steps.values))
            written = as_block(steps[name.text], "is")
            what = f"“{title_from(name.text)}” in the rule “{_title(key, old)}”"
            self._note(name, what, "is changed" if step else "is removed")
            steps = _with(steps, name, step and written.updated(as_block(step, "is")))
            procedure = _with(procedure, procedure.keys["steps"], steps)
        self._put(place, section, key, procedure)

    def _replace_fields(self, key: Scalar, node: Node) -> None:
        place, section, old = self._find(key, _KINDS, "type of unit or battle")
        kind = as_block(old)
        parts = {name: part for part in _FIELDS for name in kind.block(part).values}
        for name, new in as_block(node).pairs():
            if not (part := parts.get(name.text)):
                message = f"`{key.text}` has no field {quoted(name.text)}."
                raise fault("unknown-name", message, name.span, suggest(name.text, parts))
            if part == "given" and not isinstance(new, Block):
                help = "Say what changes, as in `{default: 3}` or `{max: 40}`."
                raise fault(
                    "wrong-type", f"`{name.text}` is given, so it has no formula.", new.span, help
                )
            self._note(
                name, f"“{title_from(name.text)}” of each {_title(key, old).lower()}", "is changed"
            )
            field = as_block(kind.block(part)[name.text], _FIELDS[part]).updated(
                as_block(new, _FIELDS[part])
            )
            # Only now is it a whole field, which the schema can judge.
            path = [Scalar(it, name.span) for it in ("add_fields", key.text, part)]
            alone = reduce(
                lambda inner, it: block_of([(it, inner)], name.span),
                reversed(path),
                block_of([(name, field)]),
            )
            validate(_with(alone, Scalar("extends"), Scalar("any")), "system")
            kind = _with(kind, kind.keys[part], _with(kind.block(part), name, field))
        self._put(place, section, key, kind)

    def _add_fields(self, key: Scalar, node: Node) -> None:
        place, section, old = self._find(key, _KINDS, "type of unit or battle")
        kind = as_block(old)
        for part, added in as_block(node).pairs():
            fields = block_of(list(kind.block(part.text).pairs()), added.span)
            for name, field in as_block(added).pairs():
                add_pair(fields, name, field)
                self._note(
                    name, f"“{title_from(name.text)}” of each {_title(key, old).lower()}", "is new"
                )
            kind = _with(kind, part, fields)
        self._put(place, section, key, kind)

    def _add_actions(self, key: Scalar, node: Node) -> None:
        place, section, old = self._find(key, ("battles",), "battle")
        battle = as_block(old)
        phases = battle.block("phases")
        for phase, added in as_block(node).pairs():
            if phase.text not in phases:
                message = f"`{key.text}` has no phase {quoted(phase.text)}."
                raise fault("unknown-name", message, phase.span, suggest(phase.text, phases.values))
            actions = {read_words(it): it for it in [*phases.items(phase.text), *as_items(added)]}
            phases = _with(phases, phase, Items(list(actions.values()), added.span))
            names = (title_from(read_words(it)) for it in as_items(added))
            self.changes += [f"“{name}” is a new action of “{_title(key, old)}”." for name in names]
        self._put(place, section, key, _with(battle, battle.keys["phases"], phases))

    def _add_blocks(self, key: Scalar, node: Node) -> None:
        place, section, old = self._find(key, ("units",), "type of unit")
        kind = as_block(old)
        if "sheet" not in kind:
            help = "Its plain sheet shows every field, so add a field instead."
            raise fault("missing", f"`{key.text}` has no `sheet` to add to.", key.span, help)
        blocks = Items([*kind.block("sheet").items("blocks"), *as_items(node)], node.span)
        sheet = _with(kind.block("sheet"), Scalar("blocks", key.span), blocks)
        self._put(place, section, key, _with(kind, kind.keys["sheet"], sheet))
        titles = (words_at(as_block(it), "title") for it in as_items(node))
        self.changes += [
            f"The part {f'“{it}” ' if it and '{' not in it else 'at the end '}of the sheet is new."
            for it in titles
        ]

    def _find(self, key: Scalar, sections: tuple[str, ...], noun: str) -> tuple[int, str, Node]:
        """The file and the section that define something, and its definition."""
        known = {
            name: (place, section, node)
            for place, file in enumerate(self.files)
            for section in sections
            for name, node in file.block(section).values.items()
        }
        if key.text not in known:
            raise fault(
                "unknown-name",
                f"There is no {noun} {quoted(key.text)}.",
                key.span,
                suggest(key.text, known),
            )
        return known[key.text]

    def _put(self, place: int, section: str, key: Scalar, node: Node | None) -> None:
        file = self.files[place]
        self.files[place] = _with(file, file.keys[section], _with(file.block(section), key, node))

    def _note(self, key: Scalar, what: str, how: str) -> None:
        if first := self.changed_at.get(what):
            raise fault(
                "duplicate",
                f"{what} is changed twice.",
                key.span,
                f"It is also at {first}. Keep one.",
            )
        self.changed_at[what] = key.span
        self.changes.append(f"{what} {how}.")


def _with(block: Block, key: Scalar, node: Node | None) -> Block:
    """A key that is there keeps its place. With no node, it is taken out."""
    return block.updated(block_of([(key, node)])) if node else block.without(key.text)


def _without_tap(widgets: Node, action: str) -> Node:
    if not isinstance(widgets, Block):
        return Items([_without_tap(it, action) for it in as_items(widgets)], widgets.span)
    if "with" in widgets:
        widgets = _with(widgets, widgets.keys["with"], _without_tap(widgets["with"], action))
    return widgets.without("tap") if words_at(widgets, "tap") == action else widgets


def _targets(node: Node) -> list[tuple[Scalar, Node | None]]:
    """The pairs under `replace`, or the names under `remove`, which have nothing to put in."""
    if isinstance(node, Block):
        return list(node.pairs())
    return [(name, None) for name in as_items(node) if isinstance(name, Scalar)]


def _names_of(row: Block) -> list[str]:
    cells = [next(iter(row.values.values()), None), row.values.get("roll"), row.values.get("label")]
    return [cell.text for cell in cells if isinstance(cell, Scalar)]


def _title(key: Scalar, node: Node) -> str:
    name = words_at(node, "name") if isinstance(node, Block) else ""
    return name if name and "{" not in name else title_from(key.text)

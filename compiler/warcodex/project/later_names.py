"""Keeps a campaign's files loading when a bundled system has since taken one of their names."""

import re
from dataclasses import dataclass, replace
from importlib.resources import files

import yaml

from warcodex.source.nodes import Block, Items, Node, Scalar, as_block, block_of
from warcodex.source.scalars import title_from

_CHARTS = ("charts", "tables", "dice", "decks")
_TITLED = ("units", "battles", "procedures")
_SECTIONS = ("types", *_CHARTS, *_TITLED)
# Under these keys a word is the name of a definition, and never of a field or a step.
_NAMING = {"type", "phases", "setup", "policy", "each_round", "instead", "tap"}
# Under these, a field's type can stand alone.
_FIELDS = {"types", "inputs", "given"}


def making_way(system: str, theirs: list[Block], own: list[Block]) -> list[Block]:
    """The bundled files, with another name for each later definition that an own file also has."""
    clashes = _names(theirs, _SECTIONS) & _names(own, _SECTIONS)
    if clashes:
        first = yaml.safe_load(files("warcodex.schemas").joinpath("first-names.yaml").read_bytes())
        clashes -= set(first.get(system, ()))
    charts = _names(theirs, _CHARTS)
    for name in sorted(clashes):
        theirs = [_Renaming(name, name in charts).file(file) for file in theirs]
    return theirs


def _names(rules: list[Block], sections: tuple[str, ...]) -> set[str]:
    return {name for file in rules for section in sections for name in file.block(section).values}


@dataclass(frozen=True)
class _Renaming:
    name: str
    is_chart: bool

    def file(self, file: Block) -> Block:
        file = as_block(self._uses(file, is_a_name=False))
        for section in (it for it in _SECTIONS if self.name in file.block(it)):
            pairs = [self._definition(section, *pair) for pair in file.block(section).pairs()]
            file = file.updated(block_of([(Scalar(section), block_of(pairs))]))
        return file

    def _definition(self, section: str, key: Scalar, node: Node) -> tuple[Scalar, Node]:
        if key.text != self.name:
            return key, node
        if section in _TITLED:
            # Its buttons and headings keep their words.
            title = block_of([(Scalar("name"), Scalar(title_from(self.name)))], node.span)
            node = title.updated(as_block(node))
        if section == "units":
            # A unit's own formulas call it by the name of its kind.
            node = _suffixed(node, rf"(?<![\w.]){self.name}(?=\.\w|}})")
        return replace(key, text=f"{self.name}_bundled"), node

    def _with_key_renamed(self, block: Block) -> Block:
        pairs = [self._definition("", key, node) for key, node in block.pairs()]
        return block_of(pairs, block.span)

    def _uses(self, node: Node, is_a_name: bool, has_fields: bool = False) -> Node:
        if isinstance(node, Items):
            return replace(node, items=[self._uses(item, is_a_name) for item in node.items])
        if isinstance(node, Block):
            values = {
                key: self._uses(it, isinstance(it, Scalar))
                if has_fields
                else self._uses(it, is_a_name or key in _NAMING, key in _FIELDS)
                for key, it in node.values.items()
            }
            if "phases" in node and isinstance(players := values.get("players"), Block):
                values["players"] = self._with_key_renamed(players)
            return replace(node, values=values)
        word = rf"(?<![\w.]){self.name}(?![\w.])"
        in_a_formula = rf"{word}(?=\[)|(?<= in ){word}" if self.is_chart else rf"{word}(?=\()"
        return _suffixed(node, word if is_a_name else in_a_formula)


def _suffixed(node: Node, pattern: str) -> Node:
    if isinstance(node, Scalar):
        return replace(node, text=re.sub(pattern, r"\g<0>_bundled", node.text))
    if isinstance(node, Items):
        return replace(node, items=[_suffixed(item, pattern) for item in node.items])
    return replace(node, values={key: _suffixed(it, pattern) for key, it in node.values.items()})

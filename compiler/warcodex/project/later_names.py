"""Keeps a campaign's files loading when a bundled system has since taken one of their names.

The bundled definition is renamed by pattern. That is safe only because these files are our own: a
test renames every later name, and finds no use missed and no text changed.
"""

import re
from dataclasses import replace
from importlib.resources import files

import yaml

from warcodex.model.system import System
from warcodex.source import bundled
from warcodex.source.documents import UnitFile
from warcodex.source.nodes import Block, Items, Node, Scalar, as_block, block_of
from warcodex.source.scalars import title_from

_CHARTS = ("charts", "tables", "dice", "decks")
_TITLED = (*_CHARTS, "units", "battles", "procedures")
_SECTIONS = ("types", *_TITLED)
# Under these keys a word is the name of a definition, and never of a field or a step.
_NAMING = {
    *("type", "phases", "setup", "policy", "each_round", "instead", "tap"),
    *("on_damage", "on_turn", "target_of"),
}
# Under these, a field's type can stand alone.
_FIELDS = {"types", "inputs", "given"}


def making_way(system: str, theirs: list[Block], own: list[Block]) -> list[Block]:
    """The bundled files, with another name for each later definition that an own file also has."""
    clashes = _names(theirs, _SECTIONS) & _names(own, _SECTIONS)
    if clashes:
        first = yaml.safe_load(files("warcodex.schemas").joinpath("first-names.yaml").read_bytes())
        clashes -= set(first.get(system, ()))
    if not clashes:
        return theirs
    return list(map(_Renaming(clashes, clashes & _names(theirs, _CHARTS)).file, theirs))


def kind_meant(system: System, file: UnitFile, written: Node) -> Node:
    """A bundled file means the bundled type of unit or battle, whatever that is now called."""
    if isinstance(written, Scalar) and file.path.tree is bundled.tree():
        renamed = replace(written, text=f"{written.text}_bundled")
        return renamed if renamed.text in system.kinds else written
    return written


def _names(rules: list[Block], sections: tuple[str, ...]) -> set[str]:
    return {name for file in rules for section in sections for name in file.block(section).values}


class _Renaming:
    def __init__(self, names: set[str], charts: set[str]) -> None:
        self.names = names
        self.any_name, chart = _one_of(names), _one_of(charts)
        self.use_in_a_formula = rf"{_one_of(names - charts)}(?=\()|{chart}(?=\[)|(?<= in ){chart}"

    def file(self, file: Block) -> Block:
        file = as_block(self._uses(file, is_a_name=False))
        sections: list[tuple[Scalar, Node]] = [
            (key, self._with_keys_renamed(as_block(node), key.text))
            for key, node in file.pairs()
            if key.text in _SECTIONS
        ]
        return file.updated(block_of(sections))

    def _definition(self, section: str, key: Scalar, node: Node) -> tuple[Scalar, Node]:
        if key.text not in self.names:
            return key, node
        if section in _TITLED:
            # Its buttons and headings keep their words.
            title = block_of([(Scalar("name"), Scalar(title_from(key.text)))], node.span)
            node = title.updated(as_block(node, "rows"))
        if section == "units":
            # A unit's own formulas call it by the name of its kind.
            node = _suffixed(node, rf"(?<![\w.]){key.text}(?=\.\w|}})")
        return replace(key, text=f"{key.text}_bundled"), node

    def _with_keys_renamed(self, block: Block, section: str = "") -> Block:
        pairs = [self._definition(section, key, node) for key, node in block.pairs()]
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
                values["players"] = self._with_keys_renamed(players)
            return replace(node, values=values)
        return _suffixed(node, self.any_name if is_a_name else self.use_in_a_formula)


def _one_of(names: set[str]) -> str:
    return rf"(?<![\w.])(?:{'|'.join(names) or '(?!)'})(?![\w.])"


def _suffixed(node: Node, pattern: str) -> Node:
    if isinstance(node, Scalar):
        return replace(node, text=re.sub(pattern, r"\g<0>_bundled", node.text))
    if isinstance(node, Items):
        return replace(node, items=[_suffixed(item, pattern) for item in node.items])
    return replace(node, values={key: _suffixed(it, pattern) for key, it in node.values.items()})

"""Finds systems and units by id: among a campaign's own files, and then among the bundled ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from warcodex.diagnostics import COMMAND_LINE, fault, quoted, suggest
from warcodex.language.system import check_system
from warcodex.model.system import System
from warcodex.model.values import Unit
from warcodex.project.cache import Cache
from warcodex.project.encounters import is_encounter
from warcodex.project.entries import EntryReader
from warcodex.project.later_names import making_way
from warcodex.resolver.row_words import worded
from warcodex.source import bundled
from warcodex.source.documents import Documents, RuleFile, UnitFile, read_document
from warcodex.source.nodes import Block, Scalar
from warcodex.source.scalars import slug
from warcodex.source.tree import TreePath

# What is bundled never changes, so every project shares the work of checking it.
_BUNDLED = Cache()


@dataclass(frozen=True)
class Library:
    own: Documents
    # By the id of their system.
    house_rules: Block
    cache: Cache
    # Gives the file at a path that the user typed, which need not be in the campaign.
    locate: Callable[[str], TreePath | None] = lambda path: None

    def system_ids(self) -> list[str]:
        return sorted({*self.own.systems, *bundled.systems()})

    def unit_ids(self) -> list[str]:
        return list({**self.own.units, **bundled.units()})

    def unit_ids_of(self, system: str) -> list[str]:
        own = [id for id, file in self.own.units.items() if file.system.text == system]
        if system in self.own.systems:
            return own
        return own + [id for id, it in bundled.units().items() if it.path.startswith(f"{system}/")]

    def refuse_unknown_system(self, id: Scalar) -> None:
        if id.text not in (known := self.system_ids()):
            message = f"There is no system {quoted(id.text)}."
            raise fault("unknown-name", message, id.span, suggest(id.text, known))

    def system(self, id: Scalar) -> System:
        """With the campaign's extensions and house rules."""
        self.refuse_unknown_system(id)
        base = [own] if (own := self.own.systems.get(id.text)) else bundled.rules(id.text)
        files = [*base, *(it for it in self.own.extensions if it.system.text == id.text)]
        is_as_bundled = all(file.path.tree is bundled.tree() for file in files)
        cache = _BUNDLED if is_as_bundled else self.cache
        system = cache.get(("system", id.text), files, partial(_checked, id.text, files))
        ruled = self._with_options(system, self.house_rules.block(id.text))
        # The targets cache by system, so the same options must give the same object.
        return self.cache.get(
            ("house rules", id.text), (system, ruled.options), lambda: worded(ruled)
        )

    def house_ruled(self, system: System, options: Block) -> System:
        return worded(self._with_options(system, options))

    def _with_options(self, system: System, options: Block) -> System:
        fields = [option.field for option in system.options.values()]
        return system.with_options(self.reader(system).fields(fields, options))

    def reader(self, system: System) -> EntryReader:
        return EntryReader(system, self.unit_file)

    def unit(self, file: UnitFile) -> Unit:
        if is_encounter(system := self.system(file.system), file):
            help = f"For its chances, run `warcodex forecast {file.id}`."
            raise fault("wrong-type", f"`{file.id}` is an encounter, not a unit.", None, help)
        return self.reader(system).unit(file)

    def unit_file(self, name: Scalar) -> UnitFile:
        """A unit is named by its id, or by the path of its file."""
        if name.text in self.own.units:
            return self.own.units[name.text]
        if path := bundled.units().get(name.text):
            file = _BUNDLED.get(path, None, partial(read_document, path))
        elif path := self._file_at(name):
            file = read_document(path)
        else:
            message = f"There is no unit or file {quoted(name.text)}."
            # A file's name, as it is spelt on disk, may be far from the id that it gives.
            meant = slug(name.text) if slug(name.text) in self.unit_ids() else name.text
            raise fault("unknown-name", message, name.span, suggest(meant, self.unit_ids()))
        if not isinstance(file, UnitFile):
            raise fault("wrong-type", f"{path} is not a unit's file.", name.span)
        return file

    def _file_at(self, name: Scalar) -> TreePath | None:
        """A path in a file starts from the top of that file's campaign, and stays in it."""
        if name.span is COMMAND_LINE:
            path = self.locate(name.text)
        else:
            trees = (it.path.tree for it in self.own if str(it.path) == name.span.file)
            path = next(((tree / ".").join(name.text, name.span) for tree in trees), None)
        return path if path and path.is_file() else None


def _checked(id: str, files: list[RuleFile | UnitFile]) -> System:
    rules = [file for file in files if isinstance(file, RuleFile)]
    theirs = [file.rules for file in rules if file.path.tree is bundled.tree()]
    own = [file.rules for file in rules if file.path.tree is not bundled.tree()]
    if own:
        # Bundled examples show the rules as published, which an extension may have changed.
        theirs = making_way(id, [it.without("examples") for it in theirs], own)
    root, *parts = *theirs, *own
    return check_system(root, parts)

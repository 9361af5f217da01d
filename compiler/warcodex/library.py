"""Finds the systems and units that some sources name, and loads no more than those."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from warcodex.diagnostics import COMMAND_LINE, Faults, SourceError, fault, quoted, suggest
from warcodex.entries import EntryReader, listed
from warcodex.language.system import check_system
from warcodex.model.campaign import Campaign, Codex
from warcodex.model.system import System
from warcodex.model.values import Unit
from warcodex.printing import read_printing
from warcodex.source import documents as docs
from warcodex.source.nodes import Block, Scalar
from warcodex.source.scalars import one_value, slug, words_at


class Library:
    """Looks among the files that were named, then in the campaign folder, then in what is bundled.

    `home` is the campaign folder, if there is one. Its house rules apply to all that is loaded.
    With no sources, the campaign is everything bundled.
    """

    def __init__(self, sources: Iterable[str], home: Path | None) -> None:
        self.sources = list(sources)
        self.home = home
        self.settings = docs.read_settings(home) if home else Block()
        paths = [Path(source) for source in self.sources if is_path(source)]
        self.named = [file for path in paths for file in docs.source_files(path)]
        self.own = docs.read_documents(self.named + (docs.source_files(home) if home else []))
        self._systems: dict[str, System | SourceError] = {}

    def campaign(self) -> Campaign:
        system_ids, unit_files = self._chosen()
        units: dict[str, list[Unit]] = {}
        faults, taken = Faults(), self.system_ids()
        for id in [*system_ids, *(file.system for file in unit_files)]:
            with faults.noting():
                units.setdefault(self.system(id).id, [])
        for file in sorted(unit_files, key=lambda file: file.id):
            with faults.noting():
                units.setdefault(file.system.text, []).append(self.unit(file))
                if file.id in taken:
                    message = f"The id `{file.id}` is already taken by a system."
                    raise fault("duplicate", message, file.fields.span, "Rename this file.")
        for id, _ in self.settings.block("options").pairs():
            with faults.noting():
                self._refuse_unknown(id)
        faults.stop_if_any()
        title = words_at(self.settings, "title", Campaign.title)
        return Campaign(
            codices={id: Codex(self.system(Scalar(id)), tuple(units[id])) for id in sorted(units)},
            title=title,
            module_id=words_at(self.settings, "module_id", slug(title)),
            printing=read_printing(self.settings, self.home, unit_files),
        )

    def system_ids(self) -> list[str]:
        return sorted({*self.own.systems, *docs.bundled_systems()})

    def system(self, id: Scalar) -> System:
        if id.text not in self._systems:
            self._refuse_unknown(id)
            try:
                self._systems[id.text] = self._load_system(id.text)
            except SourceError as error:
                self._systems[id.text] = error
        if isinstance(system := self._systems[id.text], SourceError):
            raise SourceError(*system.diagnostics)
        return system

    def reader(self, system: System) -> EntryReader:
        return EntryReader(system, self.unit_file)

    def unit(self, file: docs.UnitFile) -> Unit:
        return self.reader(self.system(file.system)).unit(file)

    def unit_file(self, name: Scalar) -> docs.UnitFile:
        if name.text in self.own.units:
            return self.own.units[name.text]
        if path := docs.bundled_units().get(name.text) or (is_path(name.text) and Path(name.text)):
            units = {} if path.is_dir() else docs.read_documents([path]).units
            if not units:
                raise fault("wrong-type", f"{path} is not a unit's file.", name.span)
            return next(iter(units.values()))
        help = suggest(name.text, [*self.own.units, *docs.bundled_units()])
        raise fault(
            "unknown-name", f"There is no unit or file {quoted(name.text)}.", name.span, help
        )

    def _refuse_unknown(self, system: Scalar) -> None:
        if system.text not in self.system_ids():
            message = f"There is no system {quoted(system.text)}."
            raise fault(
                "unknown-name", message, system.span, suggest(system.text, self.system_ids())
            )

    def _chosen(self) -> tuple[list[Scalar], list[docs.UnitFile]]:
        """The systems and units to build: those in the files, and those named by id."""
        named = {path.resolve() for path in self.named}

        def is_named(block: Block) -> bool:
            return Path(block.span.file).resolve() in named

        systems = [root.scalar("id") for root in self.own.systems.values() if is_named(root)]
        systems += [part.scalar("extends") for part in self.own.parts if is_named(part)]
        units = {id: file for id, file in self.own.units.items() if is_named(file.fields)}
        for name in self._named_ids():
            if name.text in self.system_ids():
                systems.append(name)
                units |= {id: self.unit_file(Scalar(id)) for id in self._unit_ids_of(name.text)}
            elif name.text in self.own.units or name.text in docs.bundled_units():
                units[name.text] = self.unit_file(name)
            else:
                raise self._unknown(name)
        if not systems and not units:
            message = f"There is no unit or system in {', '.join(self.sources)}."
            raise fault("empty", message, None, "Source files end in .yaml, .yml or .json.")
        return systems, list(units.values())

    def _named_ids(self) -> list[Scalar]:
        """Those among the sources and, if the whole campaign is one, those that it includes."""
        if not self.sources:
            return [Scalar(id) for id in docs.bundled_systems()]
        ids = [Scalar(source) for source in self.sources if not is_path(source)]
        paths = [Path(source).resolve() for source in self.sources if is_path(source)]
        if self.home and self.home.resolve() in paths and "include" in self.settings:
            ids += [one_value(item, "an id") for item in listed(self.settings["include"])]
        return ids

    def _unknown(self, name: Scalar) -> SourceError:
        known = [*self.system_ids(), *self.own.units, *docs.bundled_units()]
        help = f"{suggest(name.text, known)} `warcodex list` shows what there is."
        if name.span is COMMAND_LINE:
            message = f"There is no file, folder, unit or system {quoted(name.text)}."
            return fault("unknown-name", message, None, help)
        message = f"There is no unit or system {quoted(name.text)}."
        return fault("unknown-name", message, name.span, help)

    def _unit_ids_of(self, system: str) -> list[str]:
        own = [id for id, file in self.own.units.items() if file.system.text == system]
        folder = None if system in self.own.systems else docs.bundled_systems()[system]
        return own + [id for id, path in docs.bundled_units().items() if folder in path.parents]

    def _load_system(self, id: str) -> System:
        added = [part for part in self.own.parts if part.scalar("extends").text == id]
        if id in self.own.systems:
            system = check_system(self.own.systems[id], added)
        else:
            root, *parts = docs.bundled_files(id)
            system = check_system(root, parts + added)
        return self.house_ruled(system, self.settings.block("options").block(id))

    def house_ruled(self, system: System, options: Block) -> System:
        fields = [option.field for option in system.options.values()]
        return system.with_options(self.reader(system).fields(fields, options))


def open_library(named: Iterable[str | os.PathLike[str]]) -> Library:
    """With no sources: the campaign in the current folder, or else everything bundled."""
    sources = [os.fspath(source) for source in named]
    home = find_home(sources)
    return Library(sources or ([str(home)] if home else []), home)


def find_home(sources: list[str]) -> Path | None:
    """The campaign folder: the nearest around a source, or else around the current folder."""
    paths = [Path(source) for source in sources if is_path(source)]
    folders = [path if path.is_dir() else path.parent for path in paths]
    around = (each for folder in [*folders, Path()] for each in _outwards(folder))
    return next((folder for folder in around if (folder / docs.CAMPAIGN_FILE).is_file()), None)


def _outwards(folder: Path) -> Iterator[Path]:
    """The folder and each one above it. A relative path stays so, as faults read better with it."""
    for _ in folder.absolute().parts:
        yield folder
        folder = Path(os.path.normpath(folder / ".."))


def is_path(source: str) -> bool:
    """A built folder is no source, so it can have the name of what was built into it."""
    try:
        path = Path(source)
        is_built = (path / docs.BUILD_RECORD).exists() and not (path / docs.CAMPAIGN_FILE).exists()
        return bool(source) and path.exists() and not is_built
    except OSError:
        return False

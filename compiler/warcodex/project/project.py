"""One campaign, from its sources to all that can be asked of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from typing import TypeVar

from warcodex import TARGETS, limits
from warcodex.diagnostics import (
    COMMAND_LINE,
    Diagnostic,
    Faults,
    SourceError,
    fault,
    quoted,
    suggest,
)
from warcodex.importers.bundled import bundled_bestiaries
from warcodex.model.campaign import Campaign
from warcodex.model.system import System
from warcodex.odds import outcomes
from warcodex.odds.report import Odds, reported
from warcodex.project.cache import Cache
from warcodex.project.entries import listed
from warcodex.project.examples import run_examples
from warcodex.project.forecasts import Forecaster
from warcodex.project.library import Library
from warcodex.project.print_settings import read_printing
from warcodex.project.rulesets import read_rulesets
from warcodex.project.typed_inputs import read_call
from warcodex.resolver.actions import Outcome, resolve
from warcodex.resolver.dice import Scripted, seeded
from warcodex.resolver.inputs import checked_values
from warcodex.resolver.labels import label_of, winner_names
from warcodex.source import documents as docs
from warcodex.source.nodes import Block, Scalar
from warcodex.source.reader import read_source
from warcodex.source.scalars import one_value, slug, words_at
from warcodex.source.tree import MemoryTree, SourceTree, TreePath
from warcodex.targets import compile_campaign, sheet_of

T = TypeVar("T")


class Project:
    """It can be kept and edited: after a change, it reads and checks only what that affects.

    `sources` are the files, folders and ids to build, which by default is the whole tree. The
    tree's settings and house rules apply to all of them. For `locate`, see `Library`.
    """

    def __init__(
        self,
        tree: SourceTree | Mapping[str, bytes],
        sources: Sequence[TreePath | str] | None = None,
        locate: Callable[[str], TreePath | None] = lambda path: None,
    ) -> None:
        self.tree = tree if isinstance(tree, SourceTree) else MemoryTree(tree)
        self.root = self.tree / "."
        self.sources = [self.root] if sources is None else sources
        self._locate = locate
        self._cache = Cache()
        # Files that are passed over, as messages name them.
        self._left_out: frozenset[str] = frozenset()

    def part(
        self, sources: Sequence[TreePath | str] | None = None, without: Iterable[str] = ()
    ) -> "Project":
        """Some of this project as it now stands. What either works out, the other need not."""
        self._source_data  # noqa: B018 (read once, for both)
        part = copy(self)
        part.sources, part._left_out = sources or self.sources, self._left_out.union(without)
        part._forget("campaign", *(("settings", "library") if without else ()))
        return part

    def despite_faults(self, work: Callable[["Project"], T]) -> tuple[T, list[Diagnostic]]:
        """Do something without the files that stop it, and say what is wrong with those."""
        project, found = self, list[Diagnostic]()
        own = {str(path) for path in (*self._source_data, self.root / docs.CAMPAIGN_FILE)}
        while True:
            try:
                return work(project), found
            except SourceError as error:
                faulty = own.intersection(it.file for it in error.diagnostics) - project._left_out
                if not faulty:
                    raise SourceError(*found, *error.diagnostics) from None
                found += error.diagnostics
                project = project.part(without=faulty)

    # Editing

    def write(self, file: str, data: bytes | None) -> None:
        """With no data, the file is deleted."""
        (path := self.root / file).write(data)
        if data is not None and path in vars(self).get("_source_data", ()):
            self._source_data = self._source_data | {path: data}
            self._forget("library", "campaign")
        else:
            self.reload()

    def reload(self) -> None:
        """Look at the tree again, as something else may have changed it."""
        self._forget("_source_data", "settings", "library", "campaign")

    def _forget(self, *properties: str) -> None:
        for name in properties:
            vars(self).pop(name, None)

    # Loading

    def source_files(self) -> list[TreePath]:
        return list(self._source_data)

    @property
    def _paths(self) -> list[TreePath]:
        return [source for source in self.sources if isinstance(source, TreePath)]

    @cached_property
    def _source_data(self) -> dict[TreePath, bytes | None]:
        files = (file for path in [*self._paths, self.root] for file in docs.source_files(path))
        found = dict.fromkeys(files)
        for path in found:
            # To read the document will raise this again, among the other faults.
            with suppress(SourceError):
                found[path] = path.tree.read(path.path, limits.FILE_BYTES + 1)
        return found

    @cached_property
    def settings(self) -> Block:
        path = self.root / docs.CAMPAIGN_FILE
        if str(path) in self._left_out or not path.is_file():
            return Block()
        return self._cache.get(path, read_source(path), partial(docs.read_settings, path))

    @cached_property
    def library(self) -> Library:
        house_rules, own, faults = self.settings.block("options"), docs.Documents(), Faults()
        for path, data in self._source_data.items():
            if not self._left_out or str(path) not in self._left_out:
                with faults.noting():
                    own.add(self._cache.get(path, data, partial(docs.read_document, path)))
        faults.stop_if_any()
        return Library(own, house_rules, self._cache, self._locate)

    @cached_property
    def campaign(self) -> Campaign:
        """All that the sources name, checked."""
        rulesets, unit_files = read_rulesets(self.library, *self._chosen())
        title = words_at(self.settings, "title", Campaign.title)
        return Campaign(
            rulesets=rulesets,
            title=title,
            module_id=words_at(self.settings, "module_id", slug(title)),
            module_version=words_at(self.settings, "module_version", ""),
            module_url=words_at(self.settings, "module_url", "").rstrip("/"),
            bestiaries=bundled_bestiaries(),
            has_own_id=bool(words_at(self.settings, "module_id", "")),
            printing=read_printing(self.settings, self.root, unit_files, self._cache),
        )

    def _chosen(self) -> tuple[list[Scalar], list[docs.UnitFile]]:
        """The systems and units to build: those in the files, and those named by id."""
        library = self.library
        files = [it for it in library.own if any(path.holds(it.path) for path in self._paths)]
        systems = [file.system for file in files if isinstance(file, docs.RuleFile)]
        units = {file.id: file for file in files if isinstance(file, docs.UnitFile)}
        ids = [Scalar(source) for source in self.sources if isinstance(source, str)]
        if self.root in self._paths and "include" in self.settings:
            ids += [one_value(item, "an id") for item in listed(self.settings["include"])]
        for name in ids:
            if name.text in library.system_ids():
                systems.append(name)
                units |= {
                    id: library.unit_file(Scalar(id)) for id in library.unit_ids_of(name.text)
                }
            elif name.text in library.unit_ids():
                units[name.text] = library.unit_file(name)
            else:
                raise _unknown(name, [*library.system_ids(), *library.unit_ids()])
        if not systems and not units:
            message = f"There is no unit or system in {', '.join(map(str, self.sources))}."
            raise fault("empty", message, None, "Source files end in .yaml, .yml or .json.")
        return systems, list(units.values())

    # Checking and compiling

    def run_examples(self) -> int:
        """Bundled examples run on the bundled rules and units, whatever the campaign changes."""
        published, faults, count = Library(docs.Documents(), Block(), Cache()), Faults(), 0
        for id in self.campaign.rulesets:
            libraries = [] if id in self.library.own.systems else [published]
            if not libraries or any(it.system.text == id for it in self.library.own.extensions):
                libraries.append(self.library)
            for library in libraries:
                system = library.system(Scalar(id))
                count += len(system.examples)
                with faults.noting():
                    run_examples(library, system, system.examples)
        faults.stop_if_any()
        return count

    def files(self, targets: Iterable[str] = TARGETS) -> dict[str, bytes]:
        """Every file of a build, by its path in the output folder."""
        return compile_campaign(self.campaign, targets)

    def sheet(self, unit: str) -> bytes:
        """The GM's page for one unit, which costs the same however many there are."""
        return sheet_of(self.part([unit]).campaign, unit)

    # Playing. Inputs are as on the command line.

    def system(self, id: str) -> System:
        return self.library.system(Scalar(id))

    def roll(
        self,
        system: str,
        procedure: str,
        inputs: Mapping[str, object],
        faces: Sequence[int] | None = None,
        seed: int | None = None,
    ) -> Outcome:
        call = read_call(self.library, system, procedure, inputs)
        if faces is None:
            return resolve(*call, seeded(seed))
        outcome = resolve(*call, dice := Scripted(faces))
        dice.finish()
        return outcome

    def odds(
        self,
        system: str,
        procedure: str,
        inputs: Mapping[str, object],
        seed: int = 1,
        by_label: bool = False,
    ) -> Odds:
        call = read_call(self.library, system, procedure, inputs)
        return reported(outcomes(*call, seed=seed), by_label)

    def output_names(
        self, system: str, procedure: str, inputs: Mapping[str, object]
    ) -> tuple[dict[str, str], dict[str, str]]:
        """The label of each output, and the name of each side that a `winner` can stand for."""
        rules, action, entered = read_call(self.library, system, procedure, inputs)
        values = checked_values(rules, action.inputs, entered)
        labels = {step.name: label_of(rules, step, values) for step in action.outputs}
        return labels, winner_names(action.inputs, values)

    def forecaster(self, name: str, battle: str | None = None, seed: int = 1) -> Forecaster:
        """Of a system's battle or, with no battle, of the encounter that has this name."""
        return Forecaster.of(self.library, name, battle, seed)


def _unknown(name: Scalar, known: list[str]) -> SourceError:
    help = f"{suggest(name.text, known)} `warcodex list` shows what there is."
    if name.span is COMMAND_LINE:
        message = f"There is no file, folder, unit or system {quoted(name.text)}."
        return fault("unknown-name", message, None, help)
    return fault(
        "unknown-name", f"There is no unit or system {quoted(name.text)}.", name.span, help
    )

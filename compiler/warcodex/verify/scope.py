"""How much of a folder is verified, and how hard."""

import json
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from warcodex.model.campaign import Ruleset
from warcodex.model.stamp import stamp
from warcodex.source.tree import SourceTree
from warcodex.verify.report import FileReport, read_text

T = TypeVar("T")

THOROUGH = 10


@dataclass(frozen=True)
class Scope:
    """One is made for each campaign, and all hosts share it."""

    # Every budget of cases is multiplied by this.
    effort: int = 1
    # Files or folders, as paths in the output folder. With none, everything is verified.
    files: tuple[str, ...] = ()
    # The ids of all the systems and units in the sources, unless only some sources were named.
    known: frozenset[str] | None = None
    # If only some sources were named, what the whole build was made from, by the id of each system.
    built: Mapping[str, Ruleset] = field(default_factory=dict, repr=False)
    _made: dict[Hashable, Any] = field(default_factory=dict, repr=False, compare=False)

    def wants(self, *paths: str) -> bool:
        """Whether any of these files or folders holds, or is part of, something to verify."""
        return not self.files or any(overlap(path, file) for path in paths for file in self.files)

    def check(
        self, folder: SourceTree, file: str, check: Callable[[FileReport, Any], object]
    ) -> Iterator[FileReport]:
        """The report of a file, if it is wanted. The check is given its text, or its JSON."""
        if self.wants(file):
            report, is_json = FileReport(file), file.endswith(".json")
            with report.reading("the document" if is_json else ""):
                text = read_text(folder, file)
                check(report, json.loads(text) if is_json else text)
            yield report

    def may_hold(self, id: str) -> bool:
        """Whether the folder may have files for a system or a unit that is not being verified."""
        return self.known is None or id in self.known

    def with_all_units(self, named: Ruleset) -> Ruleset:
        """With the build's other units too, if the build was made from these rules and units."""

        def stamps(ruleset: Ruleset) -> set[tuple[str, str]]:
            system = ruleset.system
            return {("", stamp(system)), *((it.id, stamp(system, it)) for it in ruleset.units)}

        built = self.built.get(named.system.id)
        return built if built and stamps(named) <= stamps(built) else named

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What several files or hosts need, such as resolved cases, is made only for the first."""
        key = self.effort, key
        if key not in self._made:
            self._made[key] = make()
        return cast(T, self._made[key])


def overlap(path: str, other: str) -> bool:
    """Whether two paths are the same, or one is inside the other."""
    return f"{path}/".startswith(f"{other}/") or f"{other}/".startswith(f"{path}/")

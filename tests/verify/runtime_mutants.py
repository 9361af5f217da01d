"""Mutants of the JavaScript that every build shares."""

import posixpath
import re
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from verify import sites
from warcodex import assets
from warcodex.assets import read_asset
from warcodex.assets.linker import link


class RuntimeMutant(NamedTuple):
    # A path in `compiler/web`.
    module: str
    start: int
    end: int
    replacement: str

    @property
    def folder(self):
        return self.module.partition("/")[0]

    @property
    def place(self):
        line = read_asset(self.module).count("\n", 0, self.start) + 1
        return f"{self.module}:{line}"

    def shown(self):
        """Its line, as `before«old→new»after`."""
        text = read_asset(self.module)
        before, after = text[: self.start].rpartition("\n")[2], text[self.end :].partition("\n")[0]
        return f"{before}«{text[self.start : self.end]}→{self.replacement}»{after}".strip()

    @property
    def name(self):
        """It outlasts edits to other lines."""
        return f"{self.module} {self.shown()}"


@contextmanager
def in_place(mutants):
    """Every script that is linked meanwhile has them. The checkout is not touched."""

    def read(path):
        text = read_asset(path)
        for it in sorted(mutants, reverse=True):
            if it.module == path:
                text = text[: it.start] + it.replacement + text[it.end :]
        return text

    assets.linked_script.cache_clear()
    with patch.object(assets, "link", lambda modules, _: link(modules, read)):
        yield
    assets.linked_script.cache_clear()


def modules_of(*entries):
    """These modules and all that they import."""
    found = list(entries)
    for module in found:
        for relative in re.findall(r'^(?:import .*|\}) from "(.*)";', read_asset(module), re.M):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            found += [path] * (path not in found)
    return found


def every_mutant(random):
    """One for each number and each comparison."""
    return [
        RuntimeMutant(module, site.start, site.end, random.choice(site.replacements))
        for module in sorted(modules_of(*sites.RUNTIME_ENTRIES))
        for site in sites.in_javascript(read_asset(module), with_runtime=True)
    ]

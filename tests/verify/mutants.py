"""Draws mutants of a build, and writes each into its folder as a valid file or pack."""

import json
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from verify import sites
from warcodex.targets.foundry.leveldb import database
from warcodex.verify.foundry.leveldb import read_database
from warcodex.verify.scope import overlap


@dataclass(frozen=True)
class Text:
    """Some text of a build. `put` gives the files, by path, that have other text in its place."""

    file: str
    text: str
    find_sites: Callable
    put: Callable


@dataclass(frozen=True, eq=False)
class Mutant:
    folder: Path
    file: str
    # Which of the file's texts is changed.
    part: int
    site: sites.Site
    replacement: str

    @property
    def original(self):
        return texts_of(self.folder, self.file)[self.part]

    def shown(self, reach=70):
        """The change in its surroundings, as `before«old→new»after`."""
        text, (_, start, end, _) = self.original.text, self.site
        change = f"«{text[start:end]}→{self.replacement}»"
        return " ".join(
            f"{text[max(0, start - reach) : start]}{change}{text[end:][:reach]}".split()
        )

    @contextmanager
    def in_place(self, folder):
        """`folder` is a copy of the build."""
        text = self.original.text
        files = self.original.put(
            text[: self.site.start] + self.replacement + text[self.site.end :]
        )
        for name, data in files.items():
            (folder / name).write_bytes(data)
        try:
            yield
        finally:
            for name in files:
                (folder / name).write_bytes((self.folder / name).read_bytes())


def draw(folders, under, kinds, count, random):
    """Each kind in turn: any file that has a site of that kind, and then any such site in it."""
    files = [(folder, file) for folder in folders for file in files_of(folder)]
    files = [it for it in files if not under or overlap(it[1], under)]
    holders = {kind: [it for it in files if kind in _sites_of(*it)] for kind in kinds}
    kinds = [kind for kind in kinds if holders[kind]]
    mutants = {}
    for _ in range(count * 20):
        kind = kinds[len(mutants) % len(kinds)]
        folder, file = random.choice(holders[kind])
        part, site = random.choice(_sites_of(folder, file)[kind])
        mutant = Mutant(folder, file, part, site, random.choice(site.replacements))
        mutants[folder, file, part, site.start, mutant.replacement] = mutant
        if len(mutants) == count:
            break
    return list(mutants.values())


def files_of(folder):
    """A pack counts as one file."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted({(it.parents[1] if "packs" in it.parts else it).as_posix() for it in paths})


@cache
def _sites_of(folder, file):
    by_kind = {}
    for part, text in enumerate(texts_of(folder, file)):
        for site in text.find_sites(text.text):
            by_kind.setdefault(site.kind, []).append((part, site))
    return by_kind


@cache
def texts_of(folder, file):
    path = folder / file
    if path.is_dir():
        (path,) = path.iterdir()
        rows = read_database({it.name: it.read_bytes() for it in path.iterdir()})
        rows = {key.decode(): value for key, value in rows.items()}

        def repack(key, text):
            files = database(rows | {key: text.encode()})
            return {f"{file}/{path.name}/{name}": data for name, data in files.items()}

        parts = [_in_json(file, row.decode(), partial(repack, key)) for key, row in rows.items()]
        return [text for part in parts for text in part]

    def put(text):
        return {file: text.encode()}

    if path.suffix not in (".html", ".js", ".json", ".txt") or path.name.startswith("."):
        return []
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        return _in_json(file, text, put)
    if path.suffix == ".html":
        find_sites = sites.in_html
    elif path.suffix == ".js" or file.startswith("foundry/"):
        find_sites = sites.in_javascript
    else:
        find_sites = sites.in_table_export if "/tables/" in file else sites.in_chat_macro
    return [Text(file, text, find_sites, put)]


def _in_json(file, text, put):
    """A document's own figures, and the script or the pages inside it."""
    texts = [Text(file, text, sites.in_roll_table, put)]
    for key, value in _strings(json.loads(text)):
        if find_sites := {"command": sites.in_javascript, "content": sites.in_html}.get(key):
            old = json.dumps(value, ensure_ascii=False)
            assert old in text

            def put_inside(changed, old=old):
                return put(text.replace(old, json.dumps(changed, ensure_ascii=False), 1))

            texts.append(Text(file, value, find_sites, put_inside))
    return texts


def _strings(data, key=None):
    if isinstance(data, str):
        yield key, data
    elif isinstance(data, dict):
        for name, member in data.items():
            yield from _strings(member, name)
    elif isinstance(data, list):
        for item in data:
            yield from _strings(item, key)

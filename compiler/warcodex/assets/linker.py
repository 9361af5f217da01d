"""Links ES modules into one script, since a macro, the Mod and a page opened from disk load none.

Each module keeps a scope of its own, and its exports become constants of the script.
"""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

_IMPORT = re.compile(r'^import \{([\w\s,]+)\} from "(\.\.?/[\w./-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
# What is imported from a `data:` address is in the script already.
_UNSUPPORTED = re.compile(
    r"^[ \t]*(?:import|export)\b.*|\bimport(?:\((?!`data:)|\.meta).*", re.MULTILINE
)
_COMMENT = r"/\*\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/"
_JSDOC = re.compile(rf"^ *{_COMMENT}\n|{_COMMENT} ?", re.MULTILINE)


class LinkError(Exception):
    pass


class _Module(NamedTuple):
    # The names that it takes from each other module, by that one's relative path.
    imports: list[tuple[str, list[str]]]
    exports: list[str]
    script: str


def link(entries: tuple[str, ...], read: Callable[[str], str]) -> str:
    """These modules and all that they import, each after its imports, and without JSDoc."""
    scripts: dict[str, str] = {}
    exporters: dict[str, str] = {}

    def add(path: str, importers: tuple[str, ...]) -> None:
        if path in importers:
            raise LinkError(f"Imports run in a circle: {' > '.join([*importers, path])}")
        if path in scripts:
            return
        module = _parsed(path, read(path))
        for relative, names in module.imports:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            add(other, (*importers, path))
            for name in names:
                if exporters.get(name) != other:
                    raise LinkError(f"{path} imports `{name}`, which {other} does not export.")
        for name in module.exports:
            if exporters.setdefault(name, path) != path:
                raise LinkError(f"{path} and {exporters[name]} both export `{name}`.")
        scripts[path] = module.script

    for entry in entries:
        add(entry, ())
    return "\n".join(scripts.values())


@cache
def _parsed(path: str, text: str) -> _Module:
    """Every host links the engine's modules."""
    source = _JSDOC.sub("", text)
    imports = [
        (other, re.findall(r"\w+(?: +\w+)*", names)) for names, other in _IMPORT.findall(source)
    ]
    exports = [name for _, name in _EXPORT.findall(source)]
    body = _EXPORT.sub(r"\1", _IMPORT.sub("", source)).strip()
    if found := _UNSUPPORTED.search(body):
        raise LinkError(f"{path} has `{found[0].strip()}`, which cannot be linked.")
    listed, body = f"{{ {', '.join(exports)} }}", re.sub(r"\n{3,}", "\n\n", body)
    script = f'const {listed} = (() => {{\n"use strict";\n{body}\nreturn {listed};\n}})();\n'
    return _Module(imports, exports, script)

"""The JavaScript and CSS of `compiler/web`, which ship as the package `warcodex.web`."""

from functools import cache
from importlib.resources import files

from warcodex.assets.linker import link


@cache
def linked_script(*modules: str) -> str:
    """A script that declares all that these modules and their imports export."""
    return link(modules, read_asset)


@cache
def read_asset(path: str, package: str = "warcodex.web") -> str:
    """One file, by its path in that folder. A GM's template can call this, so none leads out."""
    file = files(package)
    for name in path.split("/"):
        found = [it for it in file.iterdir() if it.name == name] if file.is_dir() else []
        if not found:
            raise LookupError(f"there is no style sheet or script `{path}`")
        (file,) = found
    return file.read_text("utf-8")

"""Makes the studio as one HTML file, which needs nothing installed and no network.

Run it with the Python that warcodex is installed in. It needs npm, and a network for itself.
"""

import gzip
import subprocess
import sys
import tarfile
from argparse import ArgumentParser
from base64 import b64encode
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from warcodex.assets import linked_script
from warcodex.studio.replies import templates

PYODIDE = "pyodide@314.0.8"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
WASM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:")
# It is compiled, with no plain Python to fall back on.
WASM_WHEEL = "rpds-py==2026.12.2"
# Each is taken as it is installed, less its compiled parts, so both studios build the same bytes.
LIBRARIES = [
    "anyascii",
    "attrs",
    "blinker",
    "chardet",
    "click",
    "et_xmlfile",
    "flask",
    "itsdangerous",
    "jinja2",
    "jsonschema",
    "jsonschema-specifications",
    "lark",
    "markdown-it-py",
    "markupsafe",
    "mdurl",
    "openpyxl",
    "pyyaml",
    "referencing",
    "typing_extensions",
    "werkzeug",
]
PACKAGES = ("warcodex", "warcodex.rules", "warcodex.schemas", "warcodex.web")
COMPILED = (".pyc", ".so", ".pyd", ".c", ".pyx")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path("output/studio.html"))
    path = parser.parse_args().file
    with TemporaryDirectory() as folder:
        parts = pyodide(Path(folder)) | {"packages.zip": packages(Path(folder))}
    parts["worker.js"] = linked_script("studio/worker/worker.js").encode()
    packed = {name: b64encode(gzip.compress(it, 6, mtime=0)).decode() for name, it in parts.items()}
    page = templates().get_template("single_file.html.j2").render(parts=packed)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(page.encode())
    print(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB). Open it in a browser.")


def pyodide(folder: Path) -> dict[str, bytes]:
    npm = which("npm") or sys.exit("This needs Node.js and npm: see https://nodejs.org.")
    subprocess.run([npm, "pack", "--silent", PYODIDE], cwd=folder, check=True, capture_output=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        opened = {name: package.extractfile(f"package/{name}") for name in PYODIDE_FILES}
        return {name: file.read() for name, file in opened.items() if file}


def packages(folder: Path) -> bytes:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *WASM, WASM_WHEEL]
    subprocess.run(pip, cwd=folder, check=True)
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        contents = {name: wheel.read(name) for name in wheel.namelist()}
    for name, file in [*library_files(), *own_files()]:
        if file.is_file() and file.suffix not in COMPILED and ".." not in name:
            contents[name] = file.read_bytes()
    # Pillow is not made for WebAssembly, so there the browser scales pictures.
    contents["warcodex/targets/print/pictures.py"] = contents["warcodex/studio/browser_pictures.py"]
    with ZipFile(stream := BytesIO(), "w") as archive:
        for name, data in sorted(contents.items()):
            archive.writestr(ZipInfo(name), data)
    return stream.getvalue()


def library_files() -> Iterator[tuple[str, Path]]:
    for library in LIBRARIES:
        for file in distribution(library).files or ():
            yield file.as_posix(), Path(file.locate())


def own_files() -> Iterator[tuple[str, Path]]:
    for package in PACKAGES:
        root = Path(str(files(package)))
        for file in root.rglob("*"):
            yield f"{package.replace('.', '/')}/{file.relative_to(root).as_posix()}", file


if __name__ == "__main__":
    main()

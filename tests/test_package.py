"""The main job, from a wheel that is installed far from the checkout."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

from support import ROOT, write

FOLDERS = {
    "compiler/warcodex": "warcodex",
    "compiler/web": "warcodex/web",
    "rules": "warcodex/rules",
    "schemas": "warcodex/schemas",
}
LITTER = shutil.ignore_patterns("__pycache__", "*.egg-info")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_wheel_is_whole_and_builds_and_verifies_the_horde(tmp_path):
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, Path("tree", folder), ignore=LITTER)
    for file in ("pyproject.toml", "setup.py", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / file, "tree")
    wanted = {
        f"{package}/{path.relative_to(Path('tree', folder)).as_posix()}"
        for folder, package in FOLDERS.items()
        for path in Path("tree", folder).rglob("*")
        if path.is_file()
    }
    write("tree/build/lib/warcodex/rules/war5e/left-by-an-earlier-install.yaml", "")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", "tree")
    shutil.rmtree("tree")
    (wheel,) = Path("dist").iterdir()
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if name.startswith("warcodex/")} == wanted

    venv.create("gm")
    programs = tmp_path / "gm" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", "--only-binary=:all:", wheel)
    # With nothing else on the path, there is no Node and no compiler to lean on.
    bare = {**os.environ, "PATH": str(programs)}
    assert "index.html" in run(programs / "warcodex", "build", "horde-of-berserkers", env=bare)
    # One script and the pages need every library. The README's own test verifies a whole build.
    some = ("--file=foundry/import/war5e/macro-strike.txt", "--file=print")
    assert "agrees" in run(programs / "warcodex", "verify", *some, env=bare)
    for file in ("index.html", "print/horde-of-berserkers.html", "foundry/warcodex.zip"):
        assert Path("output", file).is_file()

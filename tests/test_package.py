"""The README's commands, on a copy of the sources that is far from the checkout."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from support import ROOT, write

FOLDERS = {
    "compiler/warcodex": "warcodex",
    "compiler/web": "warcodex/web",
    "rules": "warcodex/rules",
    "schemas": "warcodex/schemas",
}
LITTER = shutil.ignore_patterns("__pycache__", "*.egg-info")


def readme_commands():
    """Each once, since the command that opens the studio installs warcodex too."""
    blocks = re.findall(r"```sh\n(.*?)\n```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    return dict.fromkeys(command for block in blocks for command in block.split(" && "))


def started(command):
    program, *arguments = shlex.split(command)
    if program == "python3":
        program = sys.executable
    elif os.name == "nt":
        program = program.replace("/bin/", "/Scripts/")
    # With nothing on the path, there is no Node and no compiler to lean on, and no browser to open.
    bare = {**os.environ, "PATH": "", "BROWSER": "", "PIP_ONLY_BINARY": ":all:"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([program, *arguments], env=bare, encoding="utf-8", **pipes)


def run(command):
    with started(command) as process:
        printed, _ = process.communicate()
    assert process.returncode == 0, printed
    return printed


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder).as_posix() for path in paths}


def test_the_readme_installs_a_whole_package_that_builds_verifies_and_opens_the_studio():
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, folder, ignore=LITTER)
    for file in ("pyproject.toml", "setup.py", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / file, ".")
    write("build/lib/warcodex/rules/war5e/left-by-an-earlier-install.yaml", "")
    wanted = {
        f"{package}/{file}"
        for folder, package in FOLDERS.items()
        for file in files_in(Path(folder))
    }
    make_venv, install, build, verify, studio, _the_tests = readme_commands()

    run(make_venv)
    run(install)
    packages = next(Path(".venv").rglob("site-packages"))
    assert {f"warcodex/{file}" for file in files_in(packages / "warcodex")} == wanted
    for folder in FOLDERS:
        shutil.rmtree(folder)

    assert "index.html" in run(build)
    for file in ("index.html", "print/horde-of-berserkers.html", "foundry/warcodex.zip"):
        assert Path("output", file).is_file()
    assert "Everything agrees with the rules." in run(verify)

    with started(studio) as server:
        try:
            address = next(line for line in server.stdout if "http://" in line)
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            with browser.open(re.search(r"http://\S+", address)[0]) as page:
                assert b"Raise an army" in page.read()
        finally:
            server.terminate()

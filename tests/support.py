"""What tests of every stage share."""

import json
import shutil
import subprocess
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from textwrap import dedent

from warcodex.assets.linker import link
from warcodex.diagnostics import SourceError
from warcodex.disk.campaign import open_project
from warcodex.disk.folder import Folder
from warcodex.resolver.errors import BadInput, RuleError
from warcodex.source.editing import with_value
from warcodex.source.reader import read_source

ROOT = Path(__file__).parent.parent
# Each entry is a tiny system, in a file or a folder, whose examples say what it must do.
CORPUS = sorted((ROOT / "tests" / "corpus").iterdir())

HORDE = """\
system: war5e
name: Horde of Berserkers
members: 100
member_hp: 10
ac: 12
attack_bonus: +3
damage: 4
wisdom_save: 0
member_xp: 25
ammunition: 20
"""

# Everything that some host would read as markup, a roll, a link or a command.
HOSTILE_NAME = (
    '/w "Bob\'s" \\ <b>A</b>, & | {{x}} ?{q} @{t|hp} %{a} [[1d6]] @UUID[x] #m *y* `z` $& </script>'
)


def linked(module):
    """One of the tests' own JavaScript modules, with all that it imports."""
    return link((module.as_posix(),), lambda path: Path(path).read_text("utf-8"))


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text), encoding="utf-8")
    return path


def save(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def here():
    """The current folder, as a verifier reads it."""
    return Folder(Path())


def load(*sources):
    return open_project(sources).campaign


def files_of(target, campaign):
    """What one target builds, with no index."""
    import_module(f"warcodex.targets.{target}").build(campaign, files := {})
    return files


def only_ruleset(*sources):
    (ruleset,) = load(*sources).rulesets.values()
    return ruleset


def made_up_inputs(generator, procedure, count):
    """Up to `count` sets, since some draws leave nothing to choose."""
    for _ in range(count):
        with suppress(BadInput, RuleError):
            yield generator.values(procedure.inputs)


def serious_findings(page):
    """What axe-core finds wrong with a page that Playwright has open."""
    page.evaluate((ROOT / "tests/node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({ iframes: false })")["violations"]
    serious = (it for it in found if it["impact"] in ("serious", "critical"))
    return [(it["id"], node["html"]) for it in serious for node in it["nodes"]]


def in_firefox(script, *values):
    """What the `steps` of a module give, when `firefox.mjs` runs them."""
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    assert firefox, "These tests need Firefox on the path."
    command = ["node", ROOT / "tests/firefox.mjs", firefox, script, *map(str, values)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def set_field(project, file, field, value):
    """`field` is a path, or text such as `back_offset.right`."""
    path = tuple(field.split(".")) if isinstance(field, str) else field
    project.write(file, with_value(read_source(project.root / file), file, path, value))


def diagnostics_of(project):
    """The faults that stop a build."""
    try:
        project.campaign  # noqa: B018
    except SourceError as error:
        return error.diagnostics
    return ()

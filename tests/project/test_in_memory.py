"""A project works from a dict, to a dict, and can be kept while its files change."""

import subprocess
import sys

import pytest

from support import HORDE, diagnostics_of, set_field
from warcodex.project import Project

# Once the rules are in a dict, only warcodex's own code and the libraries may be read.
WITH_NO_DISK = """
import os, sys
import warcodex.schemas
from warcodex.project import Project
from warcodex.source import bundled

sources = dict(bundled.tree().files)
compiler = os.path.dirname(warcodex.__path__[0])
installed = (compiler, *warcodex.schemas.__path__, sys.prefix, sys.base_prefix)

def forbid(event, arguments):
    if event in ("open", "os.listdir", "os.scandir"):
        is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_write or not os.fspath(arguments[0]).startswith(installed):
            os.write(2, repr((event, arguments)).encode())
            os._exit(1)
    elif event.startswith(("os.mk", "os.re", "shutil.", "tempfile.", "subprocess.", "socket.")):
        os.write(2, event.encode())
        os._exit(1)

sys.addaudithook(forbid)
print(*Project(sources).files(), sep="\\n", flush=True)
if sys.argv[1:]:
    open(sys.argv[1])
"""


def test_the_bundled_set_builds_from_a_dict_with_the_disk_forbidden():
    command = [sys.executable, "-B", "-c", WITH_NO_DISK, "my-notes.txt"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    # The only file that it tripped on is the one that shows that the guard works.
    assert result.stderr.startswith("('open', ('my-notes.txt'"), result.stderr
    wanted = {"index.html", "screen.html", "foundry/warcodex.zip", "print/heron-widow.html"}
    assert wanted <= set(result.stdout.split())


@pytest.fixture
def project():
    return Project({"warcodex.yaml": b"title: War\n", "armies/horde.yaml": HORDE.encode()})


def test_a_project_answers_for_its_units(project):
    blow = {"army": "horde", "damage": 28, "area": "close"}
    assert project.roll("war5e", "strike", blow, [12, 7]).outputs["hp"] == 760
    assert (
        project.odds("war5e", "morale_test", {"army": "horde"}).outputs["held"]["true"] * 20 == 11
    )
    winners = (
        project.forecaster("war5e", "war").forecast({"a": "horde", "b": "horde"}).outputs["winner"]
    )
    assert winners["a"] == winners["b"]
    assert project.sheet("horde") == project.files(["print"])["print/horde.html"]


@pytest.mark.parametrize(
    ("file", "text", "code", "field"),
    [
        ("armies/horde.yaml", HORDE.replace("ac: 12", "ac: high"), "wrong-type", ("ac",)),
        ("armies/horde.yaml", HORDE.replace("ac: 12\n", ""), "missing", ("ac",)),
        (
            "armies/horde.yaml",
            HORDE.replace("member_hp: 10", "Member HP: 0"),
            "bad-value",
            ("member_hp",),
        ),
        ("armies/horde.yaml", f"{HORDE}war_chart: [4, 3, x, 1, 0]", "wrong-type", ("war_chart", 2)),
        (
            "warcodex.yaml",
            "options: {war5e: {morale_dc: x}}",
            "wrong-type",
            ("options", "war5e", "morale_dc"),
        ),
        ("warcodex.yaml", "paper: a9", "bad-value", ("paper",)),
        (
            "x.yaml",
            "id: x\nprocedures:\n  p:\n    steps: {a: b}",
            "unknown-name",
            ("procedures", "p", "steps", "a"),
        ),
    ],
)
def test_a_diagnostic_gives_the_path_of_its_field(project, file, text, code, field):
    assert diagnostics_of(project) == ()
    project.write(file, text.encode())
    (found,) = diagnostics_of(project)
    assert (found.file, found.code, found.field) == (file, code, field)


def test_a_change_redoes_only_what_it_affects(project):
    project.write("wolves.yaml", HORDE.encode())
    system, wolves = project.system("war5e"), project.library.own.units["wolves"]
    set_field(project, "armies/horde.yaml", "members", 50)
    assert project.campaign.rulesets["war5e"].units[0]["max_hp"] == 500
    assert project.system("war5e") is system
    assert project.library.own.units["wolves"] is wolves

    set_field(project, "warcodex.yaml", "options.war5e.morale_dc", 12)
    assert project.system("war5e").options["morale_dc"].value == 12
    assert project.system("war5e").procedures is system.procedures

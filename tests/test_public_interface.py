"""What release 0.1.0 made public. It can be added to, but none of it can change."""

import dataclasses
import inspect

import pytest

from warcodex import api
from warcodex.cli import main

SIGNATURES = {
    "bestiary": lambda words="", *, type="", challenge="", srd="5.1": 0,
    "build": lambda *sources, output="output", targets=("foundry", "roll20", "print"), pdf=False: 0,
    "check": lambda *sources: 0,
    "forecast": lambda system, battle, inputs=None, *, seed=1: 0,
    "import_file": (
        lambda file, values=None, *, creature=None, every=False, output=".", force=False: 0
    ),
    "init": lambda folder=".", *, starter=None: 0,
    "muster": lambda names, values=None, *, srd="5.1", output=".", force=False: 0,
    "odds": lambda system, procedure, inputs=None, *, seed=1: 0,
    "roll": lambda system, procedure, inputs=None, *, dice=None, seed=None: 0,
    "show": lambda unit: 0,
    "verify": (
        lambda *sources, output="output", files=(), thorough=False, processes=1, progress=None: 0
    ),
}
# The fields in order, and then any properties.
RESULTS = {
    "Built": ("systems units files dropped", ""),
    "Checked": ("systems units examples", ""),
    "Difference": ("file what expected found inputs dice", ""),
    "FileReport": ("file cases differences exhaustive", ""),
    "Imported": ("files skipped warnings", ""),
    "Odds": ("exact outputs failures samples error stalemate rounds_by_winner", "method"),
    "Rolled": ("outputs state dice says", ""),
    "Verified": ("files", "differences ok"),
}
# Each line parses, with the fewest arguments and with every flag.
COMMANDS = [
    "build",
    "build a b -o x --output x --target foundry --target roll20 --target print --watch --pdf",
    "check",
    "check a b",
    "forecast system battle",
    "forecast system battle a=1 b=2 --vary c=1..3 --vary d=1,2,3 --page x.html --seed 2 --json",
    "import file",
    "import file a=1 b=2 --creature Orc --all --members 1,000 -o x --output x --force",
    "init",
    "init folder --from deck",
    "list",
    "list a b",
    "muster orc",
    "muster orc wolf a=1 --members 6 --srd 5.2 -o x --output x --force",
    "muster --list orc --type humanoid --cr 1-2 --json",
    "odds system procedure",
    "odds system procedure a=1 b=2 --seed 2 --json",
    "roll system procedure",
    "roll system procedure a=1 b=2 --dice 12,7 --seed 2 --json",
    "schemas",
    "schemas folder",
    "show unit",
    "show unit --json",
    "verify",
    "verify a b -o x --output x --file c --file d --thorough --json",
]


def test_every_name_is_still_exported():
    assert {*SIGNATURES, *RESULTS, "WarcodexError"} <= set(api.__all__)
    assert issubclass(api.WarcodexError, Exception)


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_function_takes_what_it_took(name):
    def parameters(function):
        return [
            (p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()
        ]

    then, now = parameters(SIGNATURES[name]), parameters(getattr(api, name))
    for old, new in zip(then, now, strict=False):
        assert old in (new, (*new[:2], inspect.Parameter.empty))
    assert len(now) >= len(then)
    assert all(default is not inspect.Parameter.empty for *_, default in now[len(then) :])


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_holds_what_it_held(name):
    fields, properties = map(str.split, RESULTS[name])
    result = getattr(api, name)
    assert [field.name for field in dataclasses.fields(result)][: len(fields)] == fields
    assert all(isinstance(getattr(result, each), property) for each in properties)


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_takes_what_it_took(line):
    name, *arguments = line.split()
    assert main.commands[name].make_context(name, arguments).args == []


@pytest.mark.parametrize("flag", ["-h", "--help", "--version"])
def test_the_program_still_describes_itself(warcodex, flag):
    assert warcodex(flag).exit_code == 0

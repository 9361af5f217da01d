"""The rules that hold the design up."""

import json
import re
from functools import reduce
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from support import ROOT, load, write
from warcodex import api

COMPILER = ROOT / "compiler"
SYSTEMS = sorted(path.parent for path in (ROOT / "rules").glob("*/system.yaml"))


@pytest.mark.parametrize("folder", SYSTEMS, ids=lambda folder: folder.name)
def test_a_rule_folder_is_data_that_the_compiler_never_names(folder):
    assert {path.suffix for path in folder.rglob("*") if path.is_file()} == {".yaml"}
    for path in [*COMPILER.rglob("*.*"), *(ROOT / "compiler" / "web").rglob("*.*")]:
        if path.suffix != ".pyc" and not {"importers", "warcodex.egg-info"} & set(path.parts):
            assert folder.name not in path.read_text("utf-8"), path


def test_a_system_with_other_names_still_builds_and_verifies():
    (ruleset,) = load("war5e").rulesets.values()
    system = ruleset.system
    names = {*system.procedures, *system.charts, *system.kinds, *system.options}
    names |= {name for kind in system.kinds.values() for name in kind.fields}
    schema = (ROOT / "schemas/system.schema.json").read_text("utf-8")
    # A name that is also a word of the language cannot be replaced blindly.
    names -= {*re.findall(r'"(\w+)": ', schema), "phase"}
    assert {"army", "strike", "hp", "breaking_point", "morale_dc", "terrains"} <= names
    name = re.compile(rf"(?<![\w-])({'|'.join(names)})(?![\w-])")
    for path in (ROOT / "rules/war5e").rglob("*.yaml"):
        if path.parent.name == "war5e" or path.stem == "horde-of-berserkers":
            text = name.sub(r"my_\1", path.read_text("utf-8")).replace("war5e", "other-game")
            write(Path("renamed", path.name), text)

    built = api.build("renamed")
    assert built.systems == ["other-game"]
    strikes = [file for file in built.files if "my_strike" in file and file.endswith(".txt")]
    assert strikes and api.verify(files=[*strikes, "print"]).ok


@pytest.mark.parametrize(
    "path", sorted((ROOT / "schemas").glob("*.json")), ids=lambda path: path.name
)
def test_a_schema_is_valid_and_describes_every_field(path):
    def fields(part):
        if isinstance(part, dict):
            yield from part.get("properties", {}).values()
            for child in part.values():
                yield from fields(child)

    schema = json.loads(path.read_text("utf-8"))
    Draft202012Validator.check_schema(schema)
    for field in fields(schema):
        path = field.get("$ref", "#").split("/")[1:]
        target = reduce(dict.get, path, schema) if path else {}
        assert field.get("description") or target.get("description"), field


def test_every_key_of_the_schema_is_in_the_language_reference():
    def keys(part):
        if isinstance(part, dict):
            yield from part.get("properties", {})
            for child in part.values():
                yield from keys(child)

    schema = json.loads((ROOT / "schemas/system.schema.json").read_text("utf-8"))
    quoted = re.findall(r"`[^`\n]+`", (ROOT / "docs/language.md").read_text("utf-8"))
    assert set(keys(schema)) - {*re.findall(r"\w+", " ".join(quoted)), "$schema"} == set()

"""`with_value` changes one field, and nothing else in the file."""

import json
from itertools import takewhile
from random import Random

import pytest
import yaml

from support import ROOT, diagnostics_of, set_field
from warcodex.api import WarcodexError
from warcodex.project import Project

VALUES = [
    7,
    -1,
    True,
    "",
    "no",
    "null",
    "Red Orcs",
    "a: b #c",
    "é\n“x” 🐺\x85",
    [1, "b, c"],
    {"k": []},
]


def edited(text, field, value, name="file.yaml"):
    project = Project({name: text if isinstance(text, bytes) else text.encode()})
    set_field(project, name, field, value)
    return project.tree.read(name).decode()


@pytest.mark.parametrize(
    ("before", "field", "value", "after"),
    [
        ("# top\nac:   12  # hide\nb: +3\n", "ac", 13, "# top\nac:   13  # hide\nb: +3\n"),
        ("Member HP: 1\n", "member_hp", 2, "Member HP: 2\n"),
        ("a:\nb: 1", "a", "x", "a: x\nb: 1"),
        ("a:  # none\n", "a.b", 1, "a: {b: 1}  # none\n"),
        ("a: 1", "b", "Legion #9", 'a: 1\nb: "Legion #9"\n'),
        (
            "a:\n  b: 1  # one\n# next\nc: 2\n",
            "a.d",
            3,
            "a:\n  b: 1  # one\n  d: 3\n# next\nc: 2\n",
        ),
        ("a: 1\r\nb: 2\r\n", "c", 3, "a: 1\r\nb: 2\r\nc: 3\r\n"),
        ("a:\n- 1\n- 2\n# end\n", "a", [3], "a:\n  [3]\n# end\n"),
        ("a: >\n  long\n  text\n\nb: 1\n", "a", "short", "a: short\n\nb: 1\n"),
        ("a: [1, 2]", ("a", 1), 5, "a: [1, 5]"),
        ("a:\n  - 1  # one\nb: 2\n", ("a", 1), {"c": 3}, "a:\n  - 1  # one\n  - {c: 3}\nb: 2\n"),
        ("a: []", ("a", 0), "x", "a: [x]"),
        ("a: 1  # one\nb: 2  # two\nc: 3\n", "b", None, "a: 1  # one\nc: 3\n"),
        ("a:\n- x: 1\n  y: 2\n- 3  # three\n", ("a", 0), None, "a:\n- 3  # three\n"),
        ("a:\n- x: 1\n  y: 2\n", ("a", 0, "x"), None, "a:\n- y: 2\n"),
        ("a:\n- 1\nb: 2", ("a", 0), None, "a:\n  []\nb: 2"),
        ("a: {b: 1, c: 2}", "a.b", None, "a: {c: 2}"),
        ("a: [1, 2, 3]", ("a", 2), None, "a: [1, 2]"),
        ("a: 1", "b.c", None, "a: 1"),
        ("# nothing yet", "a.b", 1, "# nothing yet\na: {b: 1}\n"),
        ("\ufeffa:\u00a0🐺\u200bx\nb: 1\n", "b", 2, "\ufeffa:\u00a0🐺\u200bx\nb: 2\n"),
        ("name: Légion d’été\nb: 1\n".encode("cp1252"), "b", 2, "name: Légion d’été\nb: 2\n"),
    ],
)
def test_only_the_value_changes(before, field, value, after):
    assert edited(before, field, value) == after


def test_json_stays_json():
    text = json.dumps({"name": "Wolves 🐺", "ac": 1}, indent="\t")
    for field, value in (("ac", 2), ("morale", "steady")):
        text = edited(text, field, value, "file.json")
    assert json.loads(text) == {"name": "Wolves 🐺", "ac": 2, "morale": "steady"}


@pytest.mark.parametrize(("text", "field"), [("a: 1", "a.b"), ("a: [1]", ("a", 2)), ("a: [", "a")])
def test_an_edit_with_no_place_is_refused(text, field):
    with pytest.raises(WarcodexError):
        edited(text, field, 1)


def as_text(value):
    return yaml.load(json.dumps(value, ensure_ascii=False).replace("\x85", r"\N"), yaml.CBaseLoader)


def alike(one, other):
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def comments(text):
    return [line for line in text.splitlines() if line.lstrip().startswith("#")]


@pytest.mark.parametrize("path", sorted(ROOT.glob("rules/*/*.yaml"))[::3], ids=lambda it: it.stem)
def test_any_field_of_a_real_file_changes_alone(path):
    random, before = Random(path.name), path.read_text("utf-8")
    for _ in range(6):
        data = parent = yaml.load(before, yaml.CBaseLoader)
        field = []
        while True:
            keys = [*parent, "new_key"] if isinstance(parent, dict) else range(len(parent))
            field.append(key := random.choice(keys))
            if key == "new_key" or isinstance(parent[key], str) or not parent[key]:
                break
            parent = parent[key]
        old, value = "" if key == "new_key" else parent[key], random.choice(VALUES)
        after = edited(before, tuple(field), value)

        parent[key] = as_text(value)
        # As JSON, the order of keys counts too.
        assert json.dumps(yaml.load(after, yaml.CBaseLoader)) == json.dumps(data), field
        start = alike(before, after)
        cut = before[start : len(before) - alike(before[start:][::-1], after[start:][::-1])]
        assert len("".join(cut.split())) <= len(json.dumps(old)) + 1, field
        assert comments(after) == comments(before) or "#" in old


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_a_project_builds_what_a_fresh_one_does(seed):
    gangs = """{id: gangs, options: {limit: {type: int, default: 5}}, units: {gang: {
        given: {size: {type: int, min: 1, max: 20}}, derived: {might: size * options.limit}}}}"""
    gang = b"system: gangs\nname: Rats  # the first\nsize: 3\n"
    project = Project({"warcodex.yaml": b"", "gangs.yaml": gangs.encode(), "rats.yaml": gang})
    random, outcomes = Random(seed), set()
    edits = [
        lambda: set_field(project, "rats.yaml", "size", random.choice([1, 4, 9, 15, 25])),
        lambda: set_field(project, "rats.yaml", "name", random.choice(["Mice", "No", "A: B"])),
        lambda: set_field(
            project, "gangs.yaml", "units.gang.given.size.max", random.choice([10, 30])
        ),
        lambda: set_field(
            project, "warcodex.yaml", "options.gangs.limit", random.choice([2, 5, 8, "x"])
        ),
        lambda: set_field(project, "warcodex.yaml", "title", random.choice(["One", "Two"])),
        lambda: project.write(f"more/{random.choice('ab')}.yaml", gang),
        lambda: project.write("print.css", b"h1 { color: #%03d }" % random.randrange(999)),
    ]

    def outcome(project):
        return [str(found) for found in diagnostics_of(project)] or project.files()

    for _ in range(15):
        random.choice(edits)()
        found = outcome(project)
        assert found == outcome(Project(project.tree.files))
        outcomes.add(type(found))
    assert dict in outcomes

"""No file of a build is passed over, and none gets by with a leak or a wrong stamp."""

import json
import re
from pathlib import Path

import pytest

from support import HOSTILE_NAME, only_ruleset, write
from warcodex import api
from warcodex.model.stamp import stamp

RULES = """\
id: gangs
name: Gangs 2e
options:
  rule_7: {type: int, default: 5, ruling: As we like it.}
summary: {title: Brawling, blocks: [{text: Hit them.}]}
units:
  gang:
    given:
      size: {type: int, min: 1, max: 20}
      loot: {type: int, min: 0, max: 9999, default: 4321, show: gm}
    cards:
      size: {title: "{gang}", text: "{gang.size} strong"}
      loot: {title: Loot, text: "{gang.loot}"}
procedures:
  jeer: {inputs: {gang: gang}, steps: {noise: d2 + gang.size}}
"""
SHEET, CARDS = "print/players/rats.html", "print/players/cards.html"


@pytest.fixture(autouse=True)
def campaign(in_an_empty_folder):
    write("warcodex.yaml", "{title: 1066 and all that, card_backs: fold, paper: a4}")
    write("gangs.yaml", RULES)
    write("rats.yaml", "{system: gangs, name: The 9th Rats, size: 3}")
    write("mice.yaml", "{system: gangs, size: 4}")


def edit(file, old, new):
    path = Path("output", file)
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


def faults(*files):
    failed = (it for it in api.verify(files=files).files if it.differences)
    return {it.file: "\n".join(map(str, it.differences)) for it in failed}


def test_each_file_whose_source_is_gone_fails(warcodex):
    built = api.build().files
    assert "Everything agrees" in warcodex("verify").stdout
    Path("mice.yaml").unlink()
    found = faults()
    own = {file for file in built if "mice" in file}
    assert len(own) >= 3 and all("no source makes it now" in found[file] for file in own)
    assert "mice/card-size is in no rules" in found[CARDS]
    assert any("packs/journals" in file for file in found)
    assert set(faults("print/mice.html", "print/rats.html")) == {"print/mice.html"}


@pytest.mark.parametrize("narrowing", [["--file", "print/rats.html"], ["rats.yaml"]])
def test_a_run_that_leaves_files_out_says_so(warcodex, narrowing):
    api.build(targets=["print"])
    result = warcodex("verify", *narrowing)
    assert result.exit_code == 0
    assert "partial" in result.stdout and "Everything" not in result.stdout
    skipped = json.loads(warcodex("verify", "--json", *narrowing).stdout)["skipped"]
    assert "print/mice.html" in skipped and "print/rats.html" not in skipped


@pytest.mark.parametrize(
    ("file", "old", "new", "stray"),
    [
        (SHEET, "</body>", "<p>Loot 4,321</p></body>", "4321"),
        (SHEET, "<footer>", "<footer>77", "77"),
        (SHEET, "<title>", "<title>4321 ", "4321"),
        (SHEET, "</section>", "<i>9</i></section>", "9"),
        (SHEET, "</dd>", "<i hidden>4321</i></dd>", "4321"),
        (SHEET, "<dd>", '<dd title="4321">', "4321"),
        (SHEET, "</body>", "<!-- 4321 --></body>", "4321"),
        (SHEET, "</style>", 'h1::after { content: "4321" }</style>', "4321"),
        (SHEET, "</body>", "traitor</body>", "traitor"),
        (CARDS, "<footer>", "<footer>4321", "4321"),
        (CARDS, "</template>", "4321</template>", "4321"),
        ("print/gangs.html", "</body>", "4321</body>", "4321"),
        ("print/tokens/gangs.html", "</li>", " 4321</li>", "4321"),
    ],
)
def test_what_is_added_to_a_page_for_players_fails(file, old, new, stray):
    api.build(targets=["print"])
    assert faults(file) == {}
    edit(file, old, new)
    assert f"“{stray}”" in faults(file)[file]


@pytest.mark.parametrize("name", [HOSTILE_NAME, "第3軍団" * 24, "1,000 Rats of 1812 " * 5, "4321"])
def test_the_figures_in_a_name_are_no_leak(name):
    write("rats.yaml", json.dumps({"system": "gangs", "name": name, "size": 3}))
    write("gangs.yaml", RULES.replace("Gangs 2e", json.dumps(name)))
    api.build(targets=["print"])
    assert faults("print") == {}


def test_a_gms_template_may_add_anything_but_a_secret():
    block = "{% block after_blocks %}About {{ unit.size * 7 }} of them.{% endblock %}"
    write("templates/sheet.html.j2", '{% extends "warcodex/sheet.html.j2" %}' + block)
    api.build(targets=["print"])
    assert faults(SHEET) == {}
    edit(SHEET, "About 21", "About 4321")
    assert "“4321”" in faults(SHEET)[SHEET]


def test_players_cards_are_read_for_a_system_that_has_no_secrets():
    write("open.yaml", "{id: open, cards: {rule: {title: Rule, text: Be kind.}}}")
    api.build(targets=["print"])
    assert faults(CARDS) == {}
    edit(CARDS, "Be kind.", "Be cruel.")
    assert "Be cruel." in faults(CARDS)[CARDS]


def test_each_stamp_in_each_file_is_checked():
    Path("mice.yaml").unlink()
    built, tried = api.build().files, set()
    rules = stamp(only_ruleset().system).encode()
    for file in (it for it in built if not it.endswith((".zip", ".ldb"))):
        original = (path := Path("output", file)).read_bytes()
        # Fonts are in base 64, where any four letters can turn up.
        pattern = rb"(?<![\w+/])" + rules + rb"(?![\w+/])"
        for found in re.finditer(pattern, original):
            path.write_bytes(original[: found.start()] + b"0bad" + original[found.end() :])
            assert "stamp" in "".join(faults(file).values()).lower(), (file, found.start())
            tried.add(file)
        path.write_bytes(original)
    assert {SHEET, CARDS, "screen.html", "roll20/mod.js", "roll20/macros/rats-jeer.txt"} < tried
    assert {"foundry/import/gangs/panel.txt", "foundry/import/gangs/unit-rats.json"} < tried


def test_a_pdf_must_be_as_it_was_printed_from_a_page_that_agrees(warcodex):
    write("open.yaml", "{id: open, credit: Ours., tables: {t: {rows: [{label: A}]}}}")
    api.build("open.yaml", targets=["print"], pdf=True)
    pdf, page = "print/open.pdf", "print/open.html"
    said = warcodex("verify", "--verbose").stdout
    assert f"unchanged   {pdf}" in said and "1 PDF: not read" in said and "Everything" in said

    write("open.yaml", "{id: open, credit: Theirs., tables: {t: {rows: [{label: A}]}}}")
    assert "does not agree" in faults(pdf)[pdf]
    write("open.yaml", "{id: open, credit: Ours., tables: {t: {rows: [{label: A}]}}}")
    edit(page, "</body>", "<!-- Mended. --></body>")
    assert set(faults()) == {pdf}
    edit(page, "<!-- Mended. -->", "")
    assert faults() == {}
    edit(pdf, "%PDF", "%FDP")
    assert set(faults()) == {pdf}
    Path("output", pdf).unlink()
    assert "missing" in faults()[pdf]

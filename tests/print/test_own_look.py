"""Settings, fonts, stamps, pictures, and the GM's own style sheet and templates."""

import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from support import here, load, only_ruleset, write
from warcodex import TARGETS
from warcodex.diagnostics import SourceError
from warcodex.disk import watching
from warcodex.disk.campaign import open_project
from warcodex.model.stamp import stamp
from warcodex.targets import compile_campaign
from warcodex.targets.print import fonts
from warcodex.verify.print import verify
from warcodex.verify.scope import Scope

GANGS = """\
id: gangs
options:
  limit: {type: int, min: 1, max: 9, default: 5}
units:
  gang:
    given:
      size: {type: int, min: 1, max: 20}
      loot: {type: int, min: 0, max: 999, default: 321, show: gm}
      picture: {type: text, default: ""}
    cards:
      size: {title: "{gang}", text: "{gang.size} strong"}
"""
EXTENDS = '{% extends "warcodex/sheet.html.j2" %}\n'


@pytest.fixture(autouse=True)
def campaign_folder(in_an_empty_folder):
    write("warcodex.yaml", "")
    write("gangs.yaml", GANGS)
    gang("size: 3")


def gang(lines):
    write("units/rats.yaml", f"system: gangs\n{lines}")


def page(name="rats"):
    return Path(f"print/{name}.html").read_text(encoding="utf-8")


def failed(campaign):
    return [
        report.file
        for report in verify(campaign, here(), Scope(files=("print",)))
        if report.differences
    ]


def test_the_settings_reach_the_pages(printed):
    write(
        "warcodex.yaml",
        "{paper: A4, theme: ink-saving, card_size: 3x5, card_backs: long-edge,"
        " back_offset: {right: 0.5mm, down: −1}}",
    )
    printed()
    for css in ("size: A4", "--accent: #000", "--card-width: 76.2mm", "offset: 0.5mm -1mm"):
        assert css in page("cards")


@pytest.mark.parametrize(
    "line",
    ["card_size: bridge", *(f"back_offset: {{down: {mm}}}" for mm in ("6", "NaN", "[1]", ""))],
)
def test_a_bad_setting_is_pointed_at(line):
    write("warcodex.yaml", line)
    with pytest.raises(SourceError, match=r"^warcodex\.yaml:1:"):
        load()


def faces(css):
    return [TTFont(BytesIO(b64decode(data))) for data in re.findall(r"woff;base64,(.*?)\)", css)]


def test_a_page_carries_only_the_alphabets_that_it_uses_and_the_licence(printed):
    gang("size: 3\nname: Орда")
    printed()
    for name, expected in (("gangs", "A"), ("rats", "AО")):
        carried = {code for face in faces(page(name)) for code in face.getBestCmap()}
        assert [letter for letter in "AОŽΛ" if ord(letter) in carried] == list(expected)
        assert "SIL OPEN FONT LICENSE Version 1.1" in page(name)


def test_digits_are_all_one_width():
    for face in faces(fonts.font_css("1")):
        widths = [face["hmtx"][face.getBestCmap()[ord(digit)]][0] for digit in "0123456789"]
        # In thousandths of the type's size, which are rounded.
        assert max(widths) - min(widths) <= 1


def stamp_now():
    ruleset = only_ruleset()
    return stamp(ruleset.system, ruleset.units[0]).split("-")


def test_the_stamp_follows_the_rules_and_the_figures_and_nothing_else(printed):
    rules, figures = stamp_now()
    printed()
    assert all(f"{rules}-{figures}" in page(name) for name in ("rats", "cards", "players/rats"))
    Path("gangs.yaml").unlink()
    write("rules/moved.yaml", f"# A comment.\n\n{GANGS}")
    assert stamp_now() == [rules, figures]
    gang("size: 4")
    assert [new == old for new, old in zip(stamp_now(), (rules, figures), strict=True)] == [1, 0]
    write("rules/moved.yaml", GANGS.replace("max: 20", "max: 21"))
    amended = stamp_now()[0]
    write("warcodex.yaml", "options: {gangs: {limit: 6}}")
    assert len({rules, amended, stamp_now()[0]}) == 3


def test_the_gm_s_css_comes_last_and_stays_css(printed):
    write("print.css", "").write_text('h1::after { content: "é</style><b>" }', encoding="utf-16")
    assert failed(printed()) == []
    assert 'content: "é<\\/style><b>" }</style>\n</head>' in page()
    write("print.css", "dd { display: none }")
    assert "print/rats.html" in failed(printed())


def test_a_template_extends_ours_and_its_holes_stay_text(printed):
    gang("size: 3\nname: <b>Rats")
    write("templates/_motto.j2", "Fear {{ unit.name }}, {{ unit.loot | default('?') }}")
    motto = '{% block after_blocks %}{% include "_motto.j2" %}{% endblock %}'
    write("templates/sheet.html.j2", EXTENDS + motto)
    back = "{% block back %}Of {{ deck.system.id }}{% endblock %}"
    write("templates/cards.html.j2", EXTENDS.replace("sheet", "cards") + back)
    assert failed(printed(card_backs="fold")) == []
    assert "Fear &lt;b&gt;Rats, 321" in page()
    assert "Fear &lt;b&gt;Rats, ?" in page("players/rats")
    assert "Of gangs" in page("cards")


@pytest.mark.parametrize(
    ("line", "where", "says"),
    [
        ("{% if %}", "sheet.html.j2:3", "Expected an expression"),
        ("{{ unit.sise }}", "sheet.html.j2:3", "sise"),
        ("{{ 1 // 0 }}", "sheet.html.j2:3", "by zero"),
        ("{{ page | nope }}", "sheet.html.j2:3", "No filter named"),
        ('{% include "_none.j2" %}', "sheet.html.j2:3", "no template `_none.j2`"),
        ('{% include "_bad.j2" %}', "_bad.j2:2", "unexpected"),
        ('{% include "_loop.j2" %}', "_loop.j2:1", "itself"),
        ("{{ page.__class__.__name__ }}", "sheet.html.j2:3", "unsafe"),
        ("{{ system.options.clear() }}", "sheet.html.j2:3", "unsafe"),
        ('{{ asset("../limits.py") }}', "sheet.html.j2:3", "no style sheet"),
        ('{% include "warcodex/../paper.py" %}', "sheet.html.j2:3", "no template"),
    ],
)
def test_a_faulty_template_is_pointed_at(warcodex, line, where, says):
    write("templates/_bad.j2", "\n{{ ) }}")
    write("templates/_loop.j2", '{% include "_loop.j2" %}')
    write("templates/sheet.html.j2", f"{EXTENDS}{{% block kind %}}\n{line}\n{{% endblock %}}")
    result = warcodex("build", "--target", "print")
    assert result.exit_code == 1
    assert re.match(rf"templates.{where}:1: error\[template\]: .*{says}", result.stderr)
    assert not Path("output").exists()


@pytest.mark.parametrize(
    ("name", "says"), [("sheets", "Did you mean `sheet.html.j2`"), ("sheet", "no `</head>`")]
)
def test_a_template_that_makes_no_page_is_refused(printed, name, says):
    write(f"templates/{name}.html.j2", "Hello")
    with pytest.raises(SourceError, match=says):
        printed()


def test_watching_notices_styles_templates_and_pictures(monkeypatch):
    gang("size: 3\npicture: rats.gif")
    files = ["print.css", "templates/sheet.html.j2", "units/rats.gif"]
    edits = iter([(file, text) for text in ("new", "changed") for file in files])
    monkeypatch.setattr(watching.time, "sleep", lambda _: write(*next(edits)))
    saves = watching.saves(open_project())
    # Each wait makes one edit, so one that went unnoticed would use the edits up too soon.
    assert [next(saves) for _ in range(7)] == [None] * 7


def test_each_host_has_the_stamp_that_the_sheet_does():
    files = compile_campaign(load("horde-of-berserkers"), TARGETS)
    sheet = files["print/horde-of-berserkers.html"]
    whole, rules = re.search(rb"Stamp ((\w{4})-\w{4})", sheet).groups()
    for name in (
        "print/cards.html",
        "roll20/macros/horde-of-berserkers-strike.txt",
        "roll20/mod.js",
        "foundry/import/war5e/unit-horde-of-berserkers.json",
    ):
        assert whole in files[name], name
    assert b"Stamp " + rules in files["foundry/import/war5e/macro-threat.txt"]

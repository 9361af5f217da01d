from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from support import HORDE, HOSTILE_NAME, files_of, here, load, write
from warcodex import TARGETS
from warcodex.targets import index
from warcodex.verify.index import verify
from warcodex.verify.scope import Scope


@pytest.fixture(scope="module")
def campaign():
    return load("horde-of-berserkers")


def differences(campaign):
    return [
        found.what for report in verify(campaign, here(), Scope()) for found in report.differences
    ]


@pytest.mark.parametrize("target", TARGETS)
def test_it_has_steps_and_links_for_only_what_was_built(warcodex, campaign, target):
    assert warcodex("build", "horde-of-berserkers", "--target", target, "-o", ".").exit_code == 0
    page = BeautifulSoup(Path("index.html").read_bytes(), "html.parser")
    assert [section["id"] for section in page.select(".host:has(ol)")] == [target]
    assert {link["href"].partition("/")[0] for link in page.select(".units a")} == {target}
    assert differences(campaign) == []


def test_a_missing_page_or_a_dead_link_fails(campaign, save):
    assert differences(campaign) == ["index.html is missing"]
    files = files_of("print", campaign)
    save(files | index.build(campaign, files))
    Path("print/cards.html").unlink()
    assert differences(campaign) == ["the link to print/cards.html leads to no file"]


def test_a_stale_copy_of_a_journal_fails(campaign, save):
    journal = "foundry/import/war5e/rules.json"
    save({journal: b"{}"} | index.build(campaign, {journal: b"[]"}))
    assert differences(campaign) == [f"its copy of {journal} is not the same as that file"]


def test_it_links_to_no_anchor_that_the_page_of_macros_lacks(campaign):
    html = index.build(campaign, {"roll20/index.html": b'<h2 id="war5e">'})["index.html"]
    assert b'"roll20/index.html#war5e"' in html
    assert b"#horde-of-berserkers" not in html


def test_the_title_stays_text(campaign):
    html = index.build(replace(campaign, title=HOSTILE_NAME), {})["index.html"]
    page = BeautifulSoup(html, "html.parser")
    assert page.h1.string == page.title.string == HOSTILE_NAME


@pytest.mark.parametrize("file", ["screen.html", "roll20/mod.js", "print/mats/war5e.html"])
def test_it_leads_to_a_file_only_if_the_build_has_it(campaign, file):
    link, others = f'href="{file}"'.encode(), {"roll20/index.html": b""}
    assert link in index.build(campaign, {file: b"", **others})["index.html"]
    assert link not in index.build(campaign, others)["index.html"]


def test_it_speaks_of_actors_only_if_the_module_has_them(campaign):
    module = {"foundry/warcodex/module.json": b""}
    actors = {"foundry/warcodex/packs/actors-dnd5e/CURRENT": b""}
    assert b"In a dnd5e world" in index.build(campaign, module | actors)["index.html"]
    assert b"actors" not in index.build(campaign, module)["index.html"]


def test_units_are_listed_as_in_a_dictionary_found_as_one_types_and_linked(warcodex, browser):
    names = [f"{n}th Foot" for n in range(4, 14)] + ["Æsir", "archers", "Émigrés", "Zealots"]
    for place, name in enumerate(reversed(names)):
        write(f"armies/a{place}.yaml", HORDE.replace("Horde of Berserkers", name))
    assert warcodex("build", "armies", "--target", "print", "--target", "foundry").exit_code == 0
    tab = browser.new_page()
    tab.goto(Path("output/index.html").resolve().as_uri())
    shown = tab.locator(".units th:visible")
    assert shown.all_inner_texts() == names
    tab.get_by_label("Find a unit").fill("EMIG")
    assert shown.all_inner_texts() == ["Émigrés"]
    tab.get_by_label("Find a unit").fill("")
    assert shown.all_inner_texts() == names
    with tab.expect_download() as saving:
        tab.locator("tr:has-text('Zealots')").get_by_text("Foundry journal").click()
    journal = Path("output/foundry/import/war5e/unit-a0.json")
    assert saving.value.suggested_filename == journal.name
    assert saving.value.path().read_bytes() == journal.read_bytes()
    tab.locator("tr:has-text('Zealots')").get_by_text("Cards").click()
    tab.locator(".paper").wait_for()
    assert set(tab.locator("[data-page] h2").all_inner_texts()) == {"Zealots"}


def test_a_phone_shows_the_whole_width_of_the_paper(printed, browser):
    printed("wren-ashdown")
    with browser.new_context(viewport={"width": 360, "height": 700}, is_mobile=True) as phone:
        tab = phone.new_page()
        for page in ("wren-ashdown", "cards", "tokens/war5e"):
            tab.goto(Path(f"print/{page}.html").resolve().as_uri())
            tab.evaluate("laidOut")
            assert tab.evaluate("document.documentElement.scrollWidth - visualViewport.width") < 1


def test_the_paper_can_be_chosen_for_one_build(warcodex):
    command = ("build", "horde-of-berserkers", "--target", "print", "--paper", "A4")
    assert warcodex(*command).exit_code == 0
    assert b"--paper-width: 210mm" in Path("output/print/cards.html").read_bytes()
    assert b"on A4 paper" in Path("output/index.html").read_bytes()
    assert warcodex("verify", "--file", "print", "--file", "index.html").exit_code == 0

import os
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from support import write
from warcodex import api
from warcodex.disk.browser import find_browser

DECK = "{id: deck, cards: {n: {for: n in 1 to 10, title: Front, text: 'No. {n}'}}}"
BUILD = ("build", "deck.yaml", "--target", "print")


@pytest.fixture(autouse=True)
def deck(in_an_empty_folder):
    write("deck.yaml", DECK)


def pdfs():
    return sorted(path.name for path in Path("output").rglob("*.pdf"))


def use_browser(monkeypatch, command):
    """A script that notes each time that it is started, and then runs the command."""
    script = write("browser", f'#!/bin/sh\necho "$@" >> starts\n{command}\n')
    script.chmod(0o755)
    monkeypatch.setenv("WARCODEX_BROWSER", str(script.resolve()))


def test_one_browser_makes_pdfs_that_are_listed_and_that_the_next_build_removes(
    warcodex, monkeypatch
):
    use_browser(monkeypatch, f'exec "{find_browser()}" "$@"')
    write("warcodex.yaml", "{paper: a4, card_backs: long-edge}")
    told = []
    api.build("deck.yaml", targets=["print"], pdf=True, progress=lambda *count: told.append(count))
    assert told == [(1, 2), (2, 2)]
    assert len(Path("starts").read_text().splitlines()) == 1
    assert pdfs() == ["cards.pdf", "deck.pdf"]
    pages = PdfReader("output/print/cards.pdf").pages
    assert [page.extract_text().count("No.") for page in pages] == [9, 0, 1, 0]
    assert "50 mm at 100%" in pages[0].extract_text()
    assert pages[0].mediabox.width * 25.4 / 72 == pytest.approx(210, abs=0.5)
    assert b'href="print/cards.pdf"' in Path("output/index.html").read_bytes()
    assert warcodex("verify").exit_code == 0
    assert warcodex(*BUILD).exit_code == 0
    assert pdfs() == []


@pytest.mark.parametrize(("named", "says"), [("", "none was found"), ("nope", "not a program")])
def test_with_no_browser_it_says_what_to_do(warcodex, monkeypatch, named, says):
    monkeypatch.setenv("WARCODEX_BROWSER", named)
    monkeypatch.setattr(shutil, "which", lambda _: None)
    result = warcodex(*BUILD, "--pdf")
    assert result.exit_code == 1
    assert says in result.stderr
    assert "Save as PDF" in result.stderr
    assert not Path("output").exists()


def test_pdf_needs_the_print_target(warcodex):
    assert "--target print" in warcodex("build", "deck.yaml", "--target", "roll20", "--pdf").stderr


@pytest.mark.parametrize("user", [0, 1000])
def test_a_browser_that_quits_changes_nothing_and_only_root_has_no_sandbox(
    warcodex, monkeypatch, user
):
    use_browser(monkeypatch, "exit")
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    result = warcodex(*BUILD, "--pdf")
    assert result.exit_code == 1
    assert "made no PDF of print/cards.html" in result.stderr
    assert not Path("output").exists()
    assert ("--no-sandbox" in Path("starts").read_text()) == (user == 0)

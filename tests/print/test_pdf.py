import os
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

from support import write
from warcodex import api
from warcodex.disk import pdf

DECK = "{id: deck, cards: {n: {for: n in 1 to 10, title: Front, text: 'No. {n}'}}}"
BUILD = ("build", "deck.yaml", "--target", "print")


@pytest.fixture(autouse=True)
def deck(in_an_empty_folder):
    write("deck.yaml", DECK)


def pdfs():
    return sorted(path.name for path in Path("output").rglob("*.pdf"))


def test_pdfs_are_laid_out_listed_and_replaced_by_the_next_build(warcodex):
    write("warcodex.yaml", "{paper: a4, card_backs: long-edge}")
    told = []
    api.build("deck.yaml", targets=["print"], pdf=True, progress=lambda *count: told.append(count))
    assert told == [(1, 2), (2, 2)]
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
    monkeypatch.setattr(pdf.shutil, "which", lambda _: None)
    result = warcodex(*BUILD, "--pdf")
    assert result.exit_code == 1
    assert says in result.stderr
    assert "Save as PDF" in result.stderr
    assert not Path("output").exists()


def test_pdf_needs_the_print_target(warcodex):
    assert "--target print" in warcodex("build", "deck.yaml", "--target", "roll20", "--pdf").stderr


@pytest.mark.parametrize(
    ("user", "leaves", "exit_code"), [(0, b"%PDF %%EOF\n", 0), (1000, b"%PDF cut sho", 1)]
)
def test_a_browser_that_hangs_is_judged_by_its_file_and_only_root_has_no_sandbox(
    warcodex, monkeypatch, user, leaves, exit_code
):
    commands = []

    def hang(command, timeout, **_):
        commands.append(command)
        Path(command[-2].removeprefix("--print-to-pdf=")).write_bytes(leaves)
        raise subprocess.TimeoutExpired(command, timeout)

    monkeypatch.setattr(pdf, "find_browser", lambda: "browser")
    monkeypatch.setattr(pdf.subprocess, "run", hang)
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    assert warcodex(*BUILD, "--pdf").exit_code == exit_code
    assert Path("output").exists() == (exit_code == 0)
    assert {"--no-sandbox" in command for command in commands} == {user == 0}

"""The manual says what the product does."""

import re
import shlex
from pathlib import Path

import pytest

from support import ROOT, load, only_ruleset, write
from warcodex.resolver.handouts import Handouts
from warcodex.studio.server import Studio

README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [README, *MANUAL]
# A fenced block, with its language and any file that ends the sentence before it.
BLOCK = re.compile(r"(?:`(\S+\.\w+)`:\n\n)?^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
# test_package.py installs warcodex, and runs the commands of the README.
INSTALLING = ("python3 -m venv .venv", ".venv/bin/pip install .", "source .venv/bin/activate")


def text_of(page):
    return page.read_text("utf-8")


def has_examples(page):
    return re.search(r"```(sh|python|yaml)", text_of(page))


def run_commands(lines, warcodex, monkeypatch, shown):
    """`shown` is what the page says that the last of them prints."""
    for line in lines:
        match shlex.split(line):
            case ["cd", folder]:
                monkeypatch.chdir(folder)
            case ["rm", file]:
                Path(file).unlink()
            case ["warcodex", *arguments]:
                result = warcodex(*arguments)
                assert result.exit_code == ("error[" in shown), f"{line}\n{result.output}"
            case _:
                assert line in INSTALLING
    if shown:
        pattern = ".*".join(re.escape(part.strip("\n")) for part in shown.split("…"))
        assert re.fullmatch(pattern, result.output.strip("\n"), re.DOTALL), result.output


@pytest.mark.parametrize("page", list(filter(has_examples, MANUAL)), ids=lambda page: page.stem)
def test_a_reader_can_follow_the_page(page, warcodex, monkeypatch):
    monkeypatch.setattr(Studio, "open_in_a_browser", lambda studio: None)
    monkeypatch.setattr(Studio, "serve", lambda studio: studio._server.server_close())
    blocks, unread = BLOCK.findall(text_of(page)), False
    for (file, language, text), after in zip(blocks, [*blocks[1:], ("", "", "")], strict=True):
        if language == "sh":
            shown = after[2] if after[1] == "output" else ""
            run_commands(text.splitlines(), warcodex, monkeypatch, shown)
            unread = False
        elif language == "python":
            exec(text, {})
        elif file:
            write(file, text)
            unread = True
        else:
            assert language != "yaml", f"No file is named for this example:\n{text}"
    if unread:
        assert load(".").rulesets


def test_no_command_has_a_mark_that_bash_zsh_and_powershell_read_differently():
    blocks = [block for page in PAGES for block in BLOCK.findall(text_of(page))]
    lines = "".join(text for _, language, text in blocks if language == "sh")
    commands = re.findall(r"warcodex .*", lines)
    assert commands
    for command in commands:
        assert re.fullmatch(r'[\w ./,=+"-]+', command)


def test_every_button_that_the_guide_names_is_in_the_product():
    sources = [
        path
        for folder in ("compiler", "rules")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".j2", ".js", ".py", ".yaml")
    ]
    product = " ".join(" ".join(map(text_of, sources)).split())
    # The guides to the VTTs name the VTTs' own buttons too.
    guide = [page for page in MANUAL if not page.name.startswith(("foundry", "roll20"))]
    prose = " ".join(" ".join(map(text_of, guide)).split())
    buttons = re.findall(r"(?:[Pp]ress|[Oo]pen|[Tt]ick|[Uu]nder) \*\*(.+?)\*\*", prose)
    assert buttons
    assert {button for button in buttons if button not in product} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("id", [path.parent.name for path in ROOT.glob("rules/*/system.yaml")])
def test_the_page_of_a_system_has_its_rulings_and_options(id):
    page = " ".join(text_of(ROOT / "docs/systems" / Path(id).with_suffix(".md")).split())
    system = only_ruleset(id).system
    for ruling in Handouts(system).rulings():
        assert ruling in page
    for option in system.options:
        assert f"`{option}`" in page

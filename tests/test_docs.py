"""The manual says what the product does."""

import re
import shlex
from pathlib import Path

import pytest

from support import ROOT, only_ruleset, write
from warcodex.resolver.handouts import Handouts

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# A block of commands, of Python, or of a file that the sentence before it names.
BLOCK = re.compile(r"(?:[Ss]ave[^`\n]*`(\S+\.\w+)`[^\n]*\n\n)?```(\w*)\n(.*?)```", re.DOTALL)


def text_of(page):
    return page.read_text("utf-8")


def shows_commands(page):
    return re.search(r"```sh\n(.+\n)*?warcodex |```python", text_of(page))


@pytest.mark.parametrize("page", list(filter(shows_commands, PAGES)), ids=lambda page: page.stem)
def test_the_commands_that_a_page_shows_work(page, warcodex, monkeypatch):
    for file, language, text in BLOCK.findall(text_of(page)):
        if file:
            write(file, text)
        elif language == "python":
            exec(text, {})
        elif language == "sh":
            for line in text.splitlines():
                match shlex.split(line):
                    case ["cd", folder]:
                        monkeypatch.chdir(folder)
                    case ["warcodex", *arguments]:
                        result = warcodex(*arguments)
                        assert result.exit_code == 0, f"{line}\n{result.output}"


def test_no_command_has_a_mark_that_bash_zsh_and_powershell_read_differently():
    blocks = "".join(text for page in PAGES for _, _, text in BLOCK.findall(text_of(page)))
    commands = re.findall(r"^warcodex .*", blocks, re.MULTILINE)
    assert commands
    for command in commands:
        assert re.fullmatch(r'[\w ./,=+"-]+', command)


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

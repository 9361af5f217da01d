from dataclasses import replace
from pathlib import Path

import pytest

from support import files_of, load, write
from warcodex.disk.folder import Folder
from warcodex.verify.roll20 import verify
from warcodex.verify.roll20.chat import Macro
from warcodex.verify.roll20.reading import Reading
from warcodex.verify.scope import Scope


class Built:
    """The Roll20 files of some sources, on disk."""

    def __init__(self, folder, *sources):
        self.folder = Path(folder).absolute()
        self.campaign = load(*sources)
        self.scope = Scope()
        self.files = files_of("roll20", self.campaign)
        for name, content in self.files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content)

    def path(self, macro):
        return self.folder / "roll20" / "macros" / f"{macro}.txt"

    def text(self, macro):
        return self.path(macro).read_text(encoding="utf-8")

    def reports(self, *macros):
        """Of these macros, or with none of every file."""
        files = tuple(f"roll20/macros/{it}.txt" for it in macros)
        found = list(verify(self.campaign, Folder(self.folder), replace(self.scope, files=files)))
        assert {report.file for report in found} >= set(files)
        return found

    def faults(self, *macros):
        return [str(fault) for report in self.reports(*macros) for fault in report.differences]

    def odds(self, macro, rows, answers=()):
        """The chance of each value of a row, or of several. A dropdown is answered with a label."""
        read, answers = Macro(self.text(macro)), dict(answers)
        assert {query.prompt for query in read.queries} == set(answers)
        typed = {
            query.prompt: query.options[answer] if query.options else answer
            for query in read.queries
            for answer in [str(answers[query.prompt])]
        }
        if rows == "Errors":
            return read.fields[rows][0].roll.chances(typed).fractions()
        if isinstance(rows, str):
            return Reading(read, [rows]).play(typed).map(lambda it: it[0]).fractions()
        return Reading(read, rows).play(typed).fractions()

    def prompts(self, macro):
        return [it.prompt for it in Macro(self.text(macro)).queries if "|" not in it.prompt]


@pytest.fixture(scope="session")
def built_in():
    return Built


@pytest.fixture
def built():
    return lambda *sources: Built("out", *sources)


@pytest.fixture
def rules(built):
    """Builds a system called `game` from the rest of its text."""

    def make(text):
        path = write("game.yaml", text)
        path.write_text(f"id: game\n{path.read_text(encoding='utf-8')}", encoding="utf-8")
        return built(path)

    return make


@pytest.fixture(scope="session")
def horde(tmp_path_factory):
    return Built(tmp_path_factory.mktemp("horde"), "horde-of-berserkers")


@pytest.fixture(scope="session")
def armies(tmp_path_factory):
    """Skeletons are vulnerable to bludgeoning and immune to poison, and trolls regenerate."""
    sources = ("horde-of-berserkers", "town-guard", "skeleton-legion", "troll-gang")
    return Built(tmp_path_factory.mktemp("armies"), *sources)

import json
import shutil
from functools import cache, lru_cache
from pathlib import Path

import pytest

from support import files_of, load, write
from targets.foundry.game_night import BERSERKERS, SIEGE_HERO, Night, hero
from warcodex.disk.folder import Folder
from warcodex.targets.foundry.leveldb import database
from warcodex.verify.foundry import verify
from warcodex.verify.foundry.documents import unpack
from warcodex.verify.foundry.leveldb import read_database
from warcodex.verify.foundry.mock_host import journal_id, open_foundry
from warcodex.verify.scope import Scope

COLLECTIONS = {
    "Macro": "macros",
    "RollTable": "tables",
    "JournalEntry": "journal",
    "Actor": "actors",
}


class Built:
    """A Foundry build in the test's folder, to run, to tamper with and to verify."""

    folder = Path("output")
    module = folder / "foundry" / "warcodex"
    script = module / "scripts" / "warcodex.js"
    imports = folder / "foundry" / "import"

    def __init__(self, campaign, files):
        self.campaign = campaign
        shutil.rmtree(self.folder, ignore_errors=True)
        for name, data in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(data)

    def differences(self, *files):
        reports = verify(self.campaign, Folder(self.folder), Scope(files=files))
        return [it for report in reports for it in report.differences]

    def pack_folder(self, pack):
        (folder,) = (self.module / "packs" / pack).iterdir()
        return folder

    def rows(self, pack):
        files = {file.name: file.read_bytes() for file in self.pack_folder(pack).iterdir()}
        return {key.decode(): value for key, value in read_database(files).items()}

    def packs(self):
        """Every pack, as the mock takes them."""
        manifest = json.loads((self.module / "module.json").read_text(encoding="utf-8"))
        packs = {}
        for pack in manifest["packs"]:
            files = {it.name: it.read_bytes() for it in (self.module / pack["path"]).iterdir()}
            documents = list(unpack(files, COLLECTIONS[pack["type"]]).values())
            packs[f"warcodex.{pack['name']}"] = {"type": pack["type"], "documents": documents}
        return packs

    def setting(self):
        """A world that has the whole module."""
        files = {
            f"modules/warcodex/bestiaries/{it.name}": it.read_text("utf-8")
            for it in self.module.glob("bestiaries/*")
        }
        start = self.script.with_name("start.js").read_text("utf-8")
        return {"packs": self.packs(), "start": start, "files": files}

    def edit(self, path, old, new):
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_bytes(text.replace(old, new).encode())

    def repack(self, pack, old, new):
        """Changes some JSON text in a pack, and leaves the pack valid."""
        rows = self.rows(pack)
        changed = {key: value.replace(old.encode(), new.encode()) for key, value in rows.items()}
        assert changed != rows
        for name, data in database(changed).items():
            (self.pack_folder(pack) / name).write_bytes(data)

    def command(self, title):
        macros = map(json.loads, self.rows("macros").values())
        return next(it["command"] for it in macros if it["name"] == title and "command" in it)

    def play(self, title, answers=(), **case):
        """Runs a packed macro once against the mock, and gives what was seen."""
        pairs = None if answers is None else [[k, str(v)] for k, v in dict(answers).items()]
        store = {"journal": journal_id(next(iter(self.campaign.rulesets)))}
        with open_foundry() as foundry:
            foundry.install("warcodex", self.script.read_text(encoding="utf-8"))
            (seen,) = foundry.play(self.command(title), [{"answers": pairs, **store, **case}])
        assert seen["error"] is None
        return seen


@cache
def _horde(text=None):
    campaign = load(write("horde-of-berserkers.yaml", text) if text else "horde-of-berserkers")
    return campaign, files_of("foundry", campaign)


@cache
def _siege():
    campaign = load("the-siege")
    files = files_of("foundry", campaign)
    return campaign, {name: it for name, it in files.items() if "/import/" not in name}


@pytest.fixture
def horde():
    return Built(*_horde())


@pytest.fixture
def horde_from():
    """A build of the Horde from other text, less the macros to paste. Each is built only once."""

    def horde_from(text):
        campaign, files = _horde(text)
        wanted = (name for name in files if "/import/" not in name or "/actor-" in name)
        return Built(campaign, {name: files[name] for name in wanted})

    return horde_from


@pytest.fixture
def night(horde_from):
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS))
        night.act("fight", select=["horde"])
        yield night


@pytest.fixture
def the_siege():
    return Built(*_siege())


@pytest.fixture
def siege_night(the_siege):
    """The bundled siege has been placed and started. A player owns one of its heroes."""
    with open_foundry() as foundry:
        night = Night(foundry, the_siege, has_horde=False)
        night.do("importActor", ["ilsa", hero(SIEGE_HERO, 21, 77) | {"ownership": {"ann": 3}}])
        night.do("place", ["ilsa", "ilsa"])
        night.do("press", ["deploy", "encounter-the-siege"])
        yield night


@lru_cache(maxsize=1)
def _build(sources, _texts):
    """The cases of one test follow each other, and share a build if they wrote the same files."""
    campaign = load(*sources)
    return campaign, files_of("foundry", campaign)


@pytest.fixture
def built():
    def built(*sources):
        files = (it for it in sorted(Path().rglob("*.*")) if it.parts[0] != "output")
        return Built(*_build(sources, tuple((it, it.read_bytes()) for it in files)))

    return built

"""Compendium packs, which hold each document as its records as soon as it is made."""

import json
from collections import Counter

from warcodex.model.stamp import digest
from warcodex.model.system import System
from warcodex.targets.foundry.documents import Document, document, with_digest
from warcodex.targets.foundry.leveldb import database

# For each kind of pack: the type of its documents, the end of its label, and the names of their
# records and of the documents embedded in them.
_KINDS = {
    "actors": ("Actor", "actors", "actors", "items"),
    "journals": ("JournalEntry", "rules and units", "journal", "pages"),
    "macros": ("Macro", "macros", "macros", None),
    "tables": ("RollTable", "tables", "tables", "results"),
}
_GM_ONLY = {"PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER"}


class Pack:
    def __init__(self, name: str) -> None:
        """Actors have a pack for each game system, such as `actors-dnd5e`."""
        self.name = name
        kind, _, self._game = name.partition("-")
        self._type, self._label, self._collection, self._embedded = _KINDS[kind]
        # By the id of each document.
        self.digests: dict[str, str] = {}
        self._records: dict[str, bytes] = {}
        self._filed: Counter[tuple[str, str]] = Counter()

    def add(self, packed: Document, system: System | None = None) -> None:
        """It goes in the folder of its `system`, if it has one."""
        packed = with_digest(packed)
        id = packed["_id"]
        self.digests[id] = packed["flags"]["warcodex"]["digest"]
        if system:
            packed |= self._next_place(system)
        if embedded := self._embedded:
            for child in packed[embedded]:
                self._put(f"!{self._collection}.{embedded}!{id}.{child['_id']}", child)
            packed[embedded] = [child["_id"] for child in packed[embedded]]
        self._put(f"!{self._collection}!{id}", packed)

    @property
    def path(self) -> str:
        """LevelDB replays any log that it finds, so no two builds may share a folder."""
        return f"packs/{self.name}/{digest([self.digests, list(self._filed)])[:8]}"

    def files(self) -> dict[str, bytes]:
        return {f"{self.path}/{name}": data for name, data in database(self._records).items()}

    def in_manifest(self, title: str) -> Document:
        entry: Document = {"name": self.name, "label": f"{title}: {self._label}", "path": self.path}
        entry |= {"type": self._type, "ownership": _GM_ONLY}
        return entry | ({"system": self._game} if self._game else {})

    def _next_place(self, system: System) -> Document:
        source = f"{system.id}/{self._collection}"
        folder = document(source, system.name, type=self._type, folder=None, sorting="m")
        self._put(f"!folders!{folder['_id']}", folder)
        self._filed[system.id, system.name] += 1
        return {"folder": folder["_id"], "sort": self._filed[system.id, system.name] * 100}

    def _put(self, key: str, record: Document) -> None:
        self._records[key] = json.dumps(record, ensure_ascii=False).encode()

"""Runs built scripts against the mock of Foundry."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, TypeAlias

from warcodex.verify.report import Unreadable
from warcodex.verify.v8 import Sandbox, open_sandbox

Seen: TypeAlias = dict[str, Any]

_BATCH = 200


class Foundry:
    """A browser with a world open. A script that cannot be run raises `Unreadable`."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._job = sandbox.job

    def install(self, module_id: str, script: str) -> None:
        """The module's script then runs whenever a page loads."""
        self._job("install", module_id, script)

    def start(self, script: str, is_gm: bool) -> Seen:
        """Whether the script that every browser loads `hasLoaded` the other, and its `buttons`."""
        seen: Seen = self._job("start", script, is_gm)
        return seen

    def add_macro(self, name: str, script: str) -> None:
        """A macro for the steps of a session to run."""
        self._job("addMacro", name, script)

    def open(self, **setting: object) -> None:
        """Starts a session in a new world. The mock's types.d.ts describes the setting."""
        self._job("open", setting)

    def do(self, action: str, subject: object = None, **step: object) -> Seen:
        """One step of a session, and what was then seen. mock.js lists the actions."""
        seen: Seen = self._job(
            "step", {"action": action, "with": subject, "isWatched": True, **step}
        )
        return seen

    def prepare(self, action: str, subject: object = None) -> None:
        """A step that only leads up to another."""
        if error := self._job("step", {"action": action, "with": subject})["error"]:
            raise Unreadable(f"the script fails: {error}")

    def members(self) -> dict[str, list[str]]:
        """The members of each type that the mock has made so far."""
        return dict(self._job("members"))

    def play(self, script: str, cases: Sequence[Mapping[str, Any]]) -> list[Seen]:
        """What was seen at each case. The mock's types.d.ts describes both."""
        batches = (cases[at : at + _BATCH] for at in range(0, len(cases) or 1, _BATCH))
        return [seen for batch in batches for seen in self._job("play", script, batch)]

    def module_data(self, system: str) -> Any:
        return self._job("moduleData", system)

    def pasted_data(self, script: str) -> Any:
        return self._job("pastedData", script)


@contextmanager
def open_foundry() -> Iterator[Foundry]:
    with open_sandbox("foundry/mock.js") as sandbox:
        yield Foundry(sandbox)


def journal_id(system: str) -> str:
    """The journal that holds a system's save."""
    return sha256(f"{system}/saved".encode()).hexdigest()[:16]

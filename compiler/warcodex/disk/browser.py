"""Finds the GM's Chrome, Edge or Chromium, and drives it by the DevTools protocol.

The messages go through pipes, since any program on the computer could reach a port.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from warcodex.diagnostics import WarcodexError

_COMMANDS = (
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
)
_ON_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_SECONDS_TO_ANSWER, _SECONDS_TO_CLOSE = 300, 5
BY_HAND = "Or build without --pdf, open a page from index.html, and choose Print, Save as PDF."


class BrowserError(Exception):
    """The browser quit, fell silent, or could not do as it was asked."""


def find_browser() -> str:
    if named := os.environ.get("WARCODEX_BROWSER"):
        if found := shutil.which(named):
            return found
        raise WarcodexError(
            f"WARCODEX_BROWSER names {named}, which is not a program.\n"
            f"Set it to the path of Chrome, Edge or Chromium. {BY_HAND}"
        )
    if found := next(filter(None, map(shutil.which, [*_COMMANDS, *_usual_places()])), None):
        return found
    raise WarcodexError(
        "--pdf needs Chrome, Edge or Chromium, and none was found.\n"
        f"Install one, or set WARCODEX_BROWSER to its path. {BY_HAND}"
    )


def _usual_places() -> list[str]:
    """Neither Windows nor macOS puts a browser on the path."""
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    folders = ("/Applications", os.path.expanduser("~/Applications"))
    return [f"{root}/{program}" for root in roots for program in _ON_WINDOWS] + [
        f"{folder}/{name}.app/Contents/MacOS/{name}" for folder in folders for name in _ON_MACOS
    ]


class Tab:
    """A new tab of the browser that reads these `commands` and writes these `replies`."""

    def __init__(self, commands: IO[bytes], replies: int) -> None:
        self._commands, self._ids = commands, count(1)
        self._messages = SimpleQueue[bytes]()
        self._events: set[str] = set()
        self._session: dict[str, str] = {}
        # Windows cannot wait on a pipe for a limited time, but it can on a queue.
        Thread(target=self._listen, args=(replies,), daemon=True).start()
        target = self.ask("Target.createTarget", url="about:blank")
        self._session = self.ask("Target.attachToTarget", **target, flatten=True)
        self.ask("Page.enable")
        self.ask("Page.setLifecycleEventsEnabled", enabled=True)

    def ask(self, method: str, **params: object) -> dict[str, Any]:
        id = next(self._ids)
        command = {"id": id, "method": method, "params": params, **self._session}
        self._commands.write(json.dumps(command).encode() + b"\0")
        while (reply := self._next()).get("id") != id:
            pass
        result: dict[str, Any] = reply.get("result", {})
        if "error" in reply or result.keys() & {"errorText", "exceptionDetails"}:
            raise BrowserError
        return result

    def load(self, url: str) -> None:
        loader = self.ask("Page.navigate", url=url)["loaderId"]
        while f"load {loader}" not in self._events:
            self._next()

    def _next(self) -> dict[str, Any]:
        try:
            message: dict[str, Any] = json.loads(self._messages.get(timeout=_SECONDS_TO_ANSWER))
        except (Empty, ValueError):
            raise BrowserError from None
        match message.get("method"):
            case "Page.lifecycleEvent":
                self._events.add("{name} {loaderId}".format_map(message["params"]))
            case "Inspector.targetCrashed":
                raise BrowserError
        return message

    def _listen(self, replies: int) -> None:
        """Each message ends in a zero byte. An empty one stands for the end of them all."""
        begun = bytearray()
        while chunk := os.read(replies, 2**20):
            *ends, rest = chunk.split(b"\0")
            for end in ends:
                self._messages.put(bytes(begun + end))
                begun.clear()
            begun += rest
        os.close(replies)
        self._messages.put(b"")


@contextmanager
def open_tab(browser: str, profile: str) -> Iterator[Tab]:
    """Starts the browser with no window, and ends it afterwards. It may raise `OSError` too."""
    (its_input, commands), (replies, its_output) = os.pipe(), os.pipe()
    try:
        process = _start([browser, *_flags(profile)], its_input, its_output)
    finally:
        os.close(its_input)
        os.close(its_output)
    try:
        # A browser quits when this pipe is closed, so none outlives a build that is killed.
        with os.fdopen(commands, "wb", buffering=0) as stream:
            yield Tab(stream, replies)
    finally:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_CLOSE)
        process.kill()
        process.wait()


def _start(command: list[str], reads: int, writes: int) -> "subprocess.Popen[bytes]":
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(end) for end in (reads, writes)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        return subprocess.Popen(
            [*command, f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
        )
    # Elsewhere the pipes must be the files 3 and 4, and `subprocess` can place only 0, 1 and 2.
    script = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
    return subprocess.Popen(["/bin/sh", "-c", script, "sh", *command], stdin=reads, stdout=writes)


def _flags(profile: str) -> list[str]:
    # Chromium will not start its sandbox as root. Everyone else keeps it.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        *(["--no-sandbox"] if is_root else []),
        "--headless",
        "--disable-gpu",
        "--disable-extensions",
        "--disable-background-networking",
        "--disable-component-update",
        # It would spend time on a window that nobody sees, on a spare tab, and on keeping pages.
        "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
        "SpareRendererForSitePerProcess,BackForwardCache",
        "--no-first-run",
        "--no-startup-window",
        "--use-mock-keychain",
        f"--user-data-dir={profile}",
        "--remote-debugging-pipe",
    ]

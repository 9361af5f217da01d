"""Prints the pages to PDF, through a browser that the GM already has."""

import os
import shutil
import subprocess
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from warcodex.diagnostics import WarcodexError
from warcodex.model.campaign import Campaign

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
_SECONDS_FOR_A_FILE = 120
_AT_ONCE = min(4, os.cpu_count() or 1)
_BY_HAND = "Or build without --pdf, open a page from index.html, and choose Print, Save as PDF."


def find_browser() -> str:
    if named := os.environ.get("WARCODEX_BROWSER"):
        if found := shutil.which(named):
            return found
        raise WarcodexError(
            f"WARCODEX_BROWSER names {named}, which is not a program.\n"
            f"Set it to the path of Chrome, Edge or Chromium. {_BY_HAND}"
        )
    if found := next(filter(None, map(shutil.which, [*_COMMANDS, *_usual_places()])), None):
        return found
    raise WarcodexError(
        "--pdf needs Chrome, Edge or Chromium, and none was found.\n"
        f"Install one, or set WARCODEX_BROWSER to its path. {_BY_HAND}"
    )


def with_pdfs(
    campaign: Campaign,
    files: Mapping[str, bytes],
    progress: Callable[[int, int], object] | None = None,
) -> dict[str, bytes]:
    """The files of a build, with a PDF beside each page of `print/` and an index that lists it.

    `progress` is told how many are done, and of how many.
    """
    from warcodex.targets import index

    pages = [name for name in files if name.startswith("print/") and name.endswith(".html")]
    # The longest go first, so that none is left to run alone at the end.
    pages.sort(key=lambda name: -len(files[name]))
    whole = dict(files)
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        pdfs = pool.map(partial(_print, find_browser()), pages, (files[name] for name in pages))
        for done, (name, pdf) in enumerate(zip(pages, pdfs, strict=True), 1):
            whole[f"{name.removesuffix('.html')}.pdf"] = pdf
            if progress:
                progress(done, len(pages))
    return dict(sorted((whole | index.build(campaign, whole)).items()))


def _usual_places() -> list[str]:
    """Neither Windows nor macOS puts a browser on the path."""
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    folders = ("/Applications", os.path.expanduser("~/Applications"))
    return [f"{root}/{program}" for root in roots for program in _ON_WINDOWS] + [
        f"{folder}/{name}.app/Contents/MacOS/{name}" for folder in folders for name in _ON_MACOS
    ]


def _print(browser: str, name: str, html: bytes) -> bytes:
    with TemporaryDirectory(prefix="warcodex-", ignore_cleanup_errors=True) as aside:
        page, pdf = Path(aside, "page.html"), Path(aside, "page.pdf")
        page.write_bytes(html)
        # A browser can fail and exit with 0, or succeed and never exit, so only the file counts.
        with suppress(OSError, subprocess.TimeoutExpired):
            subprocess.run(
                [browser, *_flags(Path(aside, "profile"), pdf), page.as_uri()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=_SECONDS_FOR_A_FILE,
            )
        if pdf.is_file() and (data := pdf.read_bytes()).rstrip().endswith(b"%%EOF"):
            return data
    raise WarcodexError(
        f"{browser} made no PDF of {name}. Nothing was changed.\n"
        f"Set WARCODEX_BROWSER to the path of another Chrome, Edge or Chromium. {_BY_HAND}"
    )


def _flags(profile: Path, pdf: Path) -> list[str]:
    # Chromium will not start its sandbox as root. Everyone else keeps it.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        *(["--no-sandbox"] if is_root else []),
        "--headless",
        "--disable-gpu",
        "--disable-extensions",
        "--disable-background-networking",
        "--disable-component-update",
        # It would spend a fifth of its time on a window that nobody sees, and on a spare tab.
        "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
        "SpareRendererForSitePerProcess",
        "--no-first-run",
        "--use-mock-keychain",
        f"--user-data-dir={profile}",
        # The page lays itself out once its fonts are ready. This waits for that, in no real time.
        "--virtual-time-budget=10000",
        "--no-pdf-header-footer",
        f"--print-to-pdf={pdf}",
    ]

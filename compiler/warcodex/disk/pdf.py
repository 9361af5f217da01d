"""Prints the pages to PDF, through a browser that the GM already has."""

from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from warcodex.diagnostics import WarcodexError
from warcodex.disk.browser import BY_HAND, BrowserError, Tab, find_browser, open_tab
from warcodex.model.campaign import Campaign
from warcodex.targets import Files, index


def add_pdfs(
    campaign: Campaign,
    files: Files,
    progress: Callable[[int, int], object] | None = None,
) -> None:
    """Puts a PDF beside each page of `print/`, and lists it in the index.

    `progress` is told how many are done, and of how many.
    """
    pages = [name for name in files if name.startswith("print/") and name.endswith(".html")]
    browser, name = find_browser(), pages[0]
    try:
        with (
            TemporaryDirectory(prefix="warcodex-", ignore_cleanup_errors=True) as aside,
            open_tab(browser, str(Path(aside, "profile"))) as tab,
        ):
            for done, name in enumerate(pages, 1):
                page = Path(aside, f"{done}.html")
                page.write_bytes(files[name])
                files[f"{name.removesuffix('.html')}.pdf"] = _printed(tab, page)
                page.unlink()
                if progress:
                    progress(done, len(pages))
    except (BrowserError, OSError):
        raise WarcodexError(
            f"{browser} made no PDF of {name}. Nothing was changed.\n"
            f"Set WARCODEX_BROWSER to the path of another Chrome, Edge or Chromium. {BY_HAND}"
        ) from None
    files.update(index.build(campaign, files))


def _printed(tab: Tab, page: Path) -> bytes:
    tab.load(page.as_uri())
    # A page lays itself out once its fonts are ready: see web/print/fit.js.
    tab.ask("Runtime.evaluate", expression="globalThis.laidOut", awaitPromise=True)
    return b64decode(tab.ask("Page.printToPDF", preferCSSPageSize=True)["data"])

import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from support import load
from warcodex.targets import print as print_target

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


@pytest.fixture(scope="session")
def save():
    def save(files, folder=Path()):
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder.resolve()

    return save


@pytest.fixture
def printed(save):
    """Builds the print target into the test's folder, and gives the campaign."""

    def printed(*sources, paper="letter"):
        campaign = replace(load(*sources), paper=paper)
        save(print_target.build(campaign))
        return campaign

    return printed


# Playwright keeps an event loop running, which must be gone before another module's tests start.
@pytest.fixture(scope="module")
def browser():
    """With no browser named or on the path, Playwright starts its own, or fails and says how."""
    path = os.environ.get("WARCODEX_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()

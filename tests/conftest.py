import gc
import os
import shutil

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from run import BROWSERS
from warcodex.cli import main

# As the command line does, since collecting often only costs time.
gc.set_threshold(400_000, 50, 100)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """Commands read the current folder, so no test may see the checkout or another test's files."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def warcodex():
    """Runs the command line. A traceback fails the test."""

    def run(*arguments):
        return CliRunner().invoke(main, [str(part) for part in arguments], catch_exceptions=False)

    return run


@pytest.fixture(scope="module")
def browser():
    """With no browser named or on the path, Playwright starts its own, or fails and says how."""
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("WARCODEX_BROWSER", found)
        )
        yield browser
        browser.close()

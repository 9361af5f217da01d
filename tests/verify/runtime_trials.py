"""Runs tests, of which `verify` is one, with mutants of the shared JavaScript in place."""

import os
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import click
import pytest

from support import ROOT, load
from verify import runtime_mutants
from warcodex.source.tree import MemoryTree
from warcodex.targets import compile_campaign
from warcodex.verify import verify_campaign
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope

_SCRIPTS = {"print": "screen.html", "roll20": "roll20/mod.js", "foundry": "foundry/warcodex"}
_HOSTS = {"print": "targets/screen", "roll20": "targets/mod", "foundry": "targets/foundry"}
# For each folder of `compiler/web`, the tests that run it alone, and the targets that have it.
_USERS = {
    "engine": (["web", "targets/javascript"], list(_HOSTS)),
    "widgets": (["web"], ["print", "foundry"]),
    "screen": (["web"], ["print"]),
    "foundry": ([], ["foundry"]),
    "roll20": ([], ["roll20"]),
}
_SECONDS = 900


@pytest.mark.parametrize("target", _SCRIPTS)
def test_the_horde_verifies(target):
    """It stops at the first difference."""
    campaign = load("horde-of-berserkers")
    files = MemoryTree(compile_campaign(campaign, [target]))
    with patch.object(FileReport, "differs", side_effect=pytest.fail.Exception):
        verify_campaign(campaign, files, [target], Scope(files=(_SCRIPTS[target],)))


def tests_of(mutants):
    tests, here = [], Path(__file__).relative_to(ROOT).as_posix()
    for own, targets in (_USERS[it.folder] for it in mutants):
        tests += [f"tests/{it}" for it in (*own, *map(_HOSTS.get, targets))]
        tests += [f"{here}::test_the_horde_verifies[{it}]" for it in targets]
    return list(dict.fromkeys(tests))


class _Trial:
    """A plugin that tells a pipe of each test as it starts, and of how they all ended."""

    def __init__(self, pipe, in_browser):
        self.pipe, self.in_browser = pipe, in_browser

    def pytest_collection_modifyitems(self, items):
        def needs_browser(test):
            return "browser" in test.fixturenames or "firefox" in test.name

        items[:] = [it for it in items if self.in_browser in (None, needs_browser(it))]

    def pytest_runtest_logstart(self, nodeid):
        self.pipe.send(nodeid)

    def run(self, mutants, tests):
        os.chdir(ROOT)
        options = ["-x", "--assert=plain", "--tb=no", "-p", "no:cacheprovider"]
        with Path(os.devnull).open("w") as nowhere, runtime_mutants.in_place(mutants):
            os.dup2(nowhere.fileno(), 1)
            self.pipe.send(pytest.main([*options, *tests], [self]))


def first_failure(mutants, tests, in_browser=None):
    """The id of the test that failed or never ended, if one did. A fork saves the imports."""
    context = get_context("fork")
    ours, theirs = context.Pipe()
    process = context.Process(target=_Trial(theirs, in_browser).run, args=(mutants, tests))
    process.start()
    theirs.close()
    test = news = ""
    while isinstance(news, str):
        test, news = news, ours.recv() if ours.poll(_SECONDS) else pytest.ExitCode.TESTS_FAILED
    process.kill()
    process.join()
    # A hint may name a test that is gone.
    if news not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED) and len(tests) > 1:
        raise click.ClickException(f"These cannot be run: {' '.join(tests)}")
    return test if news == pytest.ExitCode.TESTS_FAILED else None

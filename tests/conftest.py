import pytest
from click.testing import CliRunner

from warcodex.cli import main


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

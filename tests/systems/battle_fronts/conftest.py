import pytest

from support import only_codex


@pytest.fixture(scope="module")
def codex():
    return only_codex("battle-fronts")


@pytest.fixture(scope="module")
def system(codex):
    return codex.system

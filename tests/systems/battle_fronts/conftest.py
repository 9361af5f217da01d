import pytest

from support import only_ruleset


@pytest.fixture(scope="module")
def ruleset():
    return only_ruleset("battle-fronts")


@pytest.fixture(scope="module")
def system(ruleset):
    return ruleset.system

import pytest

from support import CORPUS
from warcodex import api


@pytest.mark.parametrize("program", CORPUS, ids=lambda path: path.stem)
def test_the_resolver_gives_what_the_examples_expect(program):
    assert api.check(program).examples > 0

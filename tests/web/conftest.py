import pytest

from web.camp import camp_runner


@pytest.fixture
def camp():
    with camp_runner() as run:
        yield run

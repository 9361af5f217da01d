from pathlib import Path

import pytest

from support import load
from warcodex.targets import screen


@pytest.fixture
def built():
    """Builds the GM screen into the test's folder, and gives the campaign."""

    def built(*sources):
        campaign = load(*map(str, sources))
        Path("screen.html").write_bytes(screen.build(campaign)["screen.html"])
        return campaign

    return built

from dataclasses import replace
from pathlib import Path

import pytest

from support import files_of, load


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

    def printed(*sources, **settings):
        campaign = load(*sources)
        campaign = replace(campaign, printing=replace(campaign.printing, **settings))
        save(files_of("print", campaign))
        return campaign

    return printed

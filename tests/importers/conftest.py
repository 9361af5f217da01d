from pathlib import Path

import pytest
import yaml

from warcodex.api import import_file


@pytest.fixture
def imported():
    """Imports some text or bytes. Gives the files as plain YAML, by id, and the report."""

    def run(content, name="pasted.txt", **options):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        report = import_file(name, output="out", force=True, **options)
        return {path.stem: yaml.safe_load(path.read_bytes()) for path in report.files}, report

    return run

from pathlib import Path

import pytest

from support import write
from warcodex import api

RULES = """
    id: siege
    tables:
      weather:
        roll: d6
        rows: [{roll: 1-4, label: Clear}, {roll: 5-6, label: Rain}]
    units:
      host:
        given:
          size: {type: int, min: 1, max: 9}
        state:
          hp: {start: size * 10, min: 0, max: 90, show: gm}
    procedures:
      scout:
        inputs:
          skill: {type: int, min: 0, max: 3}
          at_night: {type: bool, default: false}
        steps:
          seen: d6 + skill - count(at_night) >= 5
      mine:
        inputs:
          depth: {type: int, min: 0, max: 5000}
        steps:
          found: if depth >= 3217 then d4 else 0
      storm:
        inputs:
          host: host
        steps:
          lost: d8
          left: max(0, host.hp - lost)
        set:
          host.hp: left
        says: "{host} loses {lost}."
        whispers: "It has {left} left."
"""


class Siege:
    """A small system, built into `output`."""

    def __init__(self):
        self.sources = write("siege.yaml", RULES), write("reds.yaml", "system: siege\nsize: 3")
        self.built = api.build(*self.sources)

    def edit(self, file, old, new):
        path = Path("output", file)
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_bytes(text.replace(old, new).encode())

    def report(self, file, **how):
        return next(it for it in api.verify(files=[file], **how).files if it.file == file)


@pytest.fixture
def siege():
    return Siege()

"""However a rule file is mangled, the answer is a result or a message, and never a traceback."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from support import CORPUS
from warcodex import api

SPLINTERS = [
    "",
    "0",
    "-1",
    "[]",
    "{}",
    "[a]",
    "{a: b}",
    "true",
    "d6",
    "(",
    '"x"',
    "''",
    "list()",
    "~",
]


def mangled(text, random):
    lines = text.splitlines()
    place = random.randrange(len(lines))
    words = re.findall(r"\w+", text)
    match random.randrange(4):
        case 0:
            del lines[place]
        case 1:
            lines[place] = re.sub(r": .*", f": {random.choice(SPLINTERS)}", lines[place])
        case _:
            if spots := list(re.finditer(r"\w+", lines[place])):
                spot = random.choice(spots)
                new = random.choice(random.choice([words, words, SPLINTERS]))
                lines[place] = lines[place][: spot.start()] + new + lines[place][spot.end() :]
    return "\n".join(lines)


@pytest.mark.parametrize("program", CORPUS, ids=lambda path: path.stem)
def test_a_mangled_program_gives_no_traceback(program, rounds=40):
    if program.is_dir():
        shutil.copytree(program, "source")
        program /= "system.yaml"
    Path("source").mkdir(exist_ok=True)
    random, accepted = Random(program.read_text("utf-8")), 0
    for _ in range(rounds):
        text = mangled(program.read_text("utf-8"), random)
        Path("source/system.yaml").write_text(text, "utf-8")
        with suppress(api.WarcodexError):
            api.check("source")
            accepted += 1
    assert accepted < rounds

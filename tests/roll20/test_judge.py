"""`dice-roller-parser` must read each inline roll, and find the odds that our interpreter finds."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest

from support import CORPUS
from warcodex.verify.roll20.chat import Macro
from warcodex.verify.roll20.pasting import Query


def filled_in(roll, answers):
    pieces = (
        piece
        if isinstance(piece, str)
        else answers[piece.prompt] + "[)A (name)]" * piece.is_named
        if isinstance(piece, Query)
        else filled_in(piece, answers)
        for piece in roll.pieces
    )
    return f"[[{''.join(pieces)} ]]"


def test_an_outside_parser_agrees(built):
    files = built().files | built(*CORPUS).files
    random, seen, ours = Random(1), set(), {}
    for name, content in files.items():
        if "/macros/" not in name:
            continue
        macro = Macro(content.decode())
        rolls = [it.roll for row in macro.fields.values() for it in row.values() if it.roll]
        rolls += macro.shown_again.values()
        rolls += (throw.count for throw in macro.dice_rolls)
        # The own macros of two units differ only in their numbers.
        if (shape := "".join(macro.fields)) in seen and "/war5e-" not in name:
            continue
        seen.add(shape)
        for typed in (["1", "2"], ["+2", "3", "17"]):
            answers = {
                query.prompt: random.choice(list(query.options.values()) or typed)
                for query in macro.queries
            }
            worked_out = (it for roll in rolls for it in roll.prompts if it not in answers)
            answers |= {prompt: random.choice(typed[1:]) for prompt in worked_out}
            ours |= {filled_in(roll, answers): roll.chances(answers) for roll in rolls}

    judge = ["node", Path(__file__).with_name("judge.cjs")]
    judged = subprocess.run(judge, input=json.dumps([*ours]), capture_output=True, text=True)
    assert judged.stderr == ""
    theirs = dict(zip(ours, json.loads(judged.stdout), strict=True))
    assert sum(odds is not None for odds in theirs.values()) > 0.8 * len(ours) > 100
    for formula, odds in theirs.items():
        expected = {str(total): float(p) for total, p in ours[formula].fractions().items()}
        assert odds is None or odds == pytest.approx(expected), formula

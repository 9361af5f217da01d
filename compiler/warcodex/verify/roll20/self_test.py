"""Checks that the self-test expects of Roll20 just what our reader of chat does."""

import re

from warcodex.verify.report import FileReport
from warcodex.verify.roll20.chat import Macro

_CALLS_THE_MOD = re.compile(r"^!warcodex test$", re.MULTILINE)
_DICE_ROLLS = {"No dice": "0d6", "Two dice": "2d6"}


def check_self_test(report: FileReport, text: str) -> None:
    macro = Macro(_CALLS_THE_MOD.sub("", text))
    answers = {it.prompt: next(iter(it.options.values()), it.default) for it in macro.queries}
    for prompt, inner in macro.shown_again.items():
        answers[prompt] = " or ".join(map(str, inner.chances(answers).ways))
    trials = [(key, row.roll, row) for key, it in macro.fields.items() if (row := it[0]).roll]
    if not trials or not _CALLS_THE_MOD.search(text):
        report.differs("the self-test does not try both the macros and the Mod")
    for dice_roll in macro.dice_rolls:
        numbers = (it.chances(answers).ways for it in (dice_roll.count, dice_roll.sides))
        found = "d".join(" or ".join(map(str, number)) for number in numbers)
        label = dice_roll.label
        report.compare(f"the self-test's “{label}”", _DICE_ROLLS.get(label), found)
    for key, roll, row in trials:
        found = " or ".join(map(str, roll.chances(answers).ways))
        report.compare(f"the self-test's “{key}”", f"should be {found}", row.text.split(",")[0])

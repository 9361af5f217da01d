"""A quick sample of the mutation run. The whole run is `python tests/verify/mutate.py`."""

import subprocess
import sys
from pathlib import Path

import pytest

from verify import same_rolls, sites


def test_nearly_all_of_a_seeded_sample_is_caught():
    command = [sys.executable, Path(__file__).with_name("mutate.py"), "rules-of-war"]
    run = subprocess.run([*command, "--count=24", "--processes=1"], capture_output=True, text=True)
    rows = [line.strip("| ").split(" | ") for line in run.stdout.splitlines()[2:]]
    assert [row[0].lower() for row in rows] == [*sites.KINDS, "all"], run.stderr
    assert all(int(caught) > 0 for _, _, caught, *_ in rows)
    # Any change to the rules draws other mutants. At the measured rate, 2 misses would be rare.
    missed = int(rows[-1][5])
    assert missed <= 1 and run.returncode == bool(missed), run.stderr


def test_sites_in_a_script_are_its_code_and_all_of_it():
    script = 'a(1, "2 < 3") >= run.dice(f(4), 6); // 7\nwords`8 ${b({ c: 9 }) < 10} 11` + 12 + d13'
    found = [(it.kind, script[it.start : it.end]) for it in sites.in_javascript(script)]
    assert [text for _, text in found] == ["1", ">=", "4", "6", "9", "<", "10", "12"]
    assert [text for kind, text in found if kind == sites.DIE] == ["6"]


def test_sites_in_a_macro_are_in_its_rolls_and_its_sums_and_keep_an_options_name():
    asked = "?{Foe|Orc 2,15[)Orc 2|Elf,26[)Elf}"
    rows = "{{Hit=[[1d20+(?{Foe}])]]}} {{Left=(90 − “Hit”), at least 0}} {{Rule=5 − 4}}"
    text = f"! {asked}\n&{{template:default}} {rows}"
    query, *others = sites.in_chat_macro(text)
    assert "?{Foe|Orc 2,26[)Orc 2|Elf,15[)Elf}" in query.replacements
    assert sorted(text[it.start : it.end] for it in others) == ["0", "1", "20", "90"]


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    # Of 25 and 47, the tens are 2 and 4, as are the elevens but not the nines.
    [("10", "11", True), ("10", "9", False), ("3", "4", False), ("d6", "d8", False)],
)
def test_a_mutant_is_proved_the_same_only_if_no_answer_shows_it(old, new, is_same):
    text = "! ?{A|x,25[)x|y,47[)y}\n&{template:default} {{B=[[floor((?{A}])/10)+3+1d6]]}}"
    start = text.rindex(old)
    assert same_rolls.is_same(text, start, start + len(old), new, {}) == is_same

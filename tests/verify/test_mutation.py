"""A quick sample of the mutation run. The whole run is `python tests/verify/mutate.py`."""

import subprocess
import sys
from pathlib import Path

from verify import sites


def test_nearly_all_of_a_seeded_sample_is_caught():
    command = [sys.executable, Path(__file__).with_name("mutate.py"), "horde-of-berserkers"]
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

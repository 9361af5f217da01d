"""Each fault in a rule file is found, with a caret under the words at fault."""

import os
import re
from pathlib import Path
from textwrap import indent

import pytest

from support import ROOT, write
from warcodex import api
from warcodex.diagnostics import SourceError

PRELUDE = """\
id: test
options:
  dc: {type: int, default: 10}
charts:
  grounds:
    - {ground: open, steps: 0}
    - {ground: soft, steps: 1}
units:
  band:
    given:
      size: {type: int, min: 1, max: 9}
      mood: {choices: [calm, cross], default: calm}
    state:
      hp: {start: size, show: gm}
procedures:
  hurt:
    helper: true
    inputs: {band: band}
    set:
      band.hp: band.hp - 1
  act:
    inputs:
      band: band
      n: {type: int, min: 0, max: 9}
"""


def faults(text):
    with pytest.raises(SourceError) as error:
        api.check(write("test.yaml", text))
    return error.value.diagnostics


def assert_one_fault(text, code, under_caret, says):
    (found,) = faults(text)
    line = found.span.lines[found.span.line - 1]
    assert found.code == code
    assert line[found.span.column - 1 :].startswith(under_caret)
    assert says in f"{found.message} {found.help}"


@pytest.mark.parametrize(
    ("formula", "code", "under_caret", "says"),
    [
        ("band.sise + 1", "unknown-name", "sise", "Did you mean `size`?"),
        ("1 + bnad.size", "unknown-name", "bnad", "Did you mean `band`?"),
        ("size + 1", "unknown-name", "size", "`band.size`"),
        ("IF(n > 1, 1, 0)", "unknown-name", "IF", "then 1 else 0"),
        ("=n + 1", "syntax", "=", "needs no `=`"),
        ("n => 1", "syntax", "=>", "`>=`"),
        ("n + dc", "unknown-name", "dc", "Write `options.dc`"),
        ("options.cd", "unknown-name", "cd", "`dc`"),
        ("higest(2d6)", "unknown-name", "higest", "Did you mean `highest`?"),
        ("band.mood == clam", "unknown-name", "clam", "Did you mean `calm`?"),
        ("band.mood == 'clam'", "wrong-type", "band.mood", "Did you mean `calm`?"),
        ("grounds['sotf'].steps", "wrong-type", "'sotf'", "Did you mean `soft`?"),
        ("n + true", "wrong-type", "true", "`count(test)`"),
        ("if n then 1 else 0", "wrong-type", "n then", "Compare it"),
        ("if n > 0 then 1 else false", "wrong-type", "false", "one type"),
        ("(3d6)[1]", "wrong-type", "3d6", "no first die"),
        ("first(3d6)", "wrong-type", "3d6", "no first die"),
        ("best(d for d in 3d6 by d)", "wrong-type", "3d6", "no first die"),
        ("count(3d6)", "wrong-type", "count", "`length`"),
        ("roll(grounds)", "wrong-type", "grounds", "never rolled"),
        ("max(3d6)", "arguments", "max", "`highest`"),
        ("hurt()", "arguments", "hurt", "needs `band`"),
        ("n / 2", "syntax", "/", "Divide with `//`"),
        ("n * 1.5", "syntax", "5", "whole"),
        ("if n = 1 then 1 else 0", "syntax", "=", "`==`"),
        ("if n > 1 then 1", "syntax", "1", "`else`"),
        ("4d6dl1", "syntax", "4d6dl1", "`4d6kh3`"),
        ("4d6k3", "syntax", "4d6k3", "`kh3`"),
        ("4d6 kh3", "syntax", "kh3", "Leave out the space"),
        ("d6!!", "syntax", "d6!!", "`d6!`"),
        ("d6x", "syntax", "d6x", "`d6!`"),
        ("2d6ro<2", "syntax", "2d6ro<2", "`r<3`"),
        ("2d6r7", "bad-value", "2d6r7", "no face of a d6"),
        ("d6r<1", "bad-value", "d6r<1", "no face of a d6"),
        ("d20kh1", "bad-value", "d20kh1", "`2d20kh1`"),
        ("4dF!", "bad-value", "4dF!", "numbered sides"),
        ("d1!", "bad-value", "d1!", "always explode"),
        ("min(n, 2", "syntax", "2", "not closed"),
        ("later + 1", "cycle", "later", "Move it up"),
        ("act(band, n)", "cycle", "act", "act → act"),
        ("sum(n for n in 1 to 3)", "duplicate", "n in", "already in use"),
        ("list(hurt(band))", "effect", "hurt", "whole step"),
        ("chance(d6 > 3)", "effect", "chance", "sheet or a card"),
        ("20000d6", "limit", "20000d6", "10,000 dice"),
        ("d0", "limit", "d0", "sides"),
        ("n + 10000000000000", "limit", "1000", "limit"),
        ("-" * 150 + "n", "limit", "-", "levels deep"),
        ("n" + " + n" * 600, "limit", "n", "longer than"),
    ],
)
def test_a_faulty_formula(formula, code, under_caret, says):
    steps = f"    steps:\n      it: {formula}\n      later: 1\n      uses_it: it\n"
    assert_one_fault(PRELUDE + steps, code, under_caret, says)


@pytest.mark.parametrize(
    ("part", "code", "under_caret", "says"),
    [
        ("steps: {it: max(n, 2)}", "split", "2)", "a comma ends a value"),
        ("step:\n  it: 1", "unknown-key", "step", "Did you mean `steps`?"),
        ("steps:\n  Total: 1", "bad-name", "Total", "lower-case"),
        ("steps:\n  d6: 1", "bad-name", "d6", "meaning of its own"),
        ("steps:\n  it: {is: 1, show: GM only}", "bad-value", "GM only", "`gm`"),
        ("steps:\n  it: >-\n    1 +\n    nn", "unknown-name", "nn", "`n`"),
        ('steps:\n  it: "{n} left"', "syntax", "{n", "two pairs of quotes"),
        ("steps:\n  it: [hurt(band)]", "effect", "hurt", "whole step"),
        ("  extra: {type: list of int, default: [d6]}", "effect", "d6", "in a step"),
        ("steps:\n  it: 1\noutputs: [its]", "unknown-name", "its", "`it`"),
        ("says: {band} swings", "yaml", "swings", "double quotes"),
        ("says: {band}", "yaml", "band", "double quotes"),
        ("says: Hits {n", "syntax", "{n", "never closed"),
        ("says: Has {band.hp} left", "leak", "band.hp", "`whispers`"),
        ("steps:\n  left: band.hp - n\nsays: Has {left}", "leak", "left}", "show: public"),
        ("says:\n  - {when: band.hp == 0, text: Gone}", "leak", "band.hp", "hidden"),
        ("says: Rolls {d6}", "effect", "d6", "in a step"),
        ("set:\n  band.size: 1", "effect", "band.size", "never changes"),
        ("set:\n  n: 1", "effect", "n", "cannot be set"),
        ("set:\n  band.hp: true", "wrong-type", "true", "a number is needed"),
        ("requires:\n  - that: n > 0", "missing", "that", "needs `else`"),
        ("  extra: {type:int}", "yaml", "type:int", "space after the colon"),
        ("  extra: number", "unknown-name", "number", "{type: int"),
        ("   extra: int", "yaml", "extra", "Line this up"),
        ("steps:\n  - it: 1", "wrong-type", "steps", "no dash"),
        ('says: "{plural(n, "hit")}"', "yaml", "hit", "single ones"),
        ("set:\n  for: grounds", "syntax", "grounds", "`row in rows`"),
        ("  extra: int", "missing", "extra", "`min` and a `max`"),
        ("  extra: bnad", "unknown-name", "bnad", "Did you mean `band`?"),
    ],
)
def test_a_faulty_procedure(part, code, under_caret, says):
    assert_one_fault(PRELUDE + indent(part, "    ") + "\n", code, under_caret, says)


@pytest.mark.parametrize(
    ("section", "rows", "code", "says"),
    [
        ("charts", ["{ac: 1-15, x: 0}", "{ac: 17+, x: 1}"], "gap", "No row covers 16."),
        ("charts", ["{ac: 1-16, x: 0}", "{ac: 16+, x: 1}"], "overlap", "16+ overlaps 1–16"),
        ("charts", ["{id: a, x: 0}", "{id: A, x: 1}"], "duplicate", "two rows"),
        ("charts", ["{id: a, size: 0}", "{id: b, sise: 1}"], "unknown-key", "`size`"),
        ("charts", ["{id: a, x: 0}", "{id: b}"], "missing", "no `x`"),
        ("charts", ["{id: a, x: 0}", "{id: b, x: O}"], "wrong-type", "whole number"),
        ("tables", ["{roll: 1-3, label: a}", "{roll: 4-5, label: b}"], "gap", "covers 6"),
        ("tables", ["{roll: 1-7, label: a}"], "bad-value", "only 1 to 6"),
        ("tables", ["{roll: 1-6, text: a}"], "missing", "`label`"),
    ],
)
def test_a_faulty_chart(section, rows, code, says):
    dice = "    roll: d6\n" if section == "tables" else ""
    listed = "".join(f"      - {row}\n" for row in rows)
    (found,) = faults(f"id: test\n{section}:\n  it:\n{dice}    rows:\n{listed}")
    assert found.code == code
    assert says in f"{found.message} {found.help}"


@pytest.mark.parametrize("first_line", ["", "system: test\n", "id: test\n"])
def test_a_second_file_of_rules_is_told_to_extend_the_first(warcodex, first_line):
    write("a.yaml", PRELUDE)
    write("b.yaml", f"{first_line}procedures:\n  more:\n    gives: 2D6 + 1\n")
    assert "`extends:`" in warcodex("check", ".").stderr
    write("b.yaml", "extends: test\nprocedures:\n  more:\n    gives: 2D6 + 1\n")
    assert warcodex("check", ".").exit_code == 0


def test_a_battle_does_not_show_a_secret_in_the_label_of_an_output():
    battle = """\
battles:
  brawl:
    given: {band: band}
    phases: {only: []}
    ends: false
    outputs:
      size: {is: battle.band.size, label: "{battle.band} at {battle.band.hp}"}
"""
    assert_one_fault(PRELUDE + battle, "leak", "battle.band.hp", "hidden")


def test_a_folder_that_cannot_be_read_is_named(warcodex, monkeypatch):
    def scandir(folder, listed=os.scandir):
        if Path(folder).name == "My Music":
            raise PermissionError(13, "Access is denied")
        return listed(folder)

    write("My Music/test.yaml", PRELUDE)
    monkeypatch.setattr(os, "scandir", scandir)
    assert "My Music:1:1: error[unreadable]" in warcodex("check", ".").stderr


@pytest.mark.parametrize(("ending", "says"), [("txt", "Rename it"), ("rtf", "Make Plain Text")])
def test_an_ending_that_an_editor_added_is_a_fault_until_it_is_saved_again(warcodex, ending, says):
    write(f"test.yaml.{ending}", PRELUDE)
    assert says in warcodex("check", ".").stderr
    write("test.yaml", PRELUDE)
    assert warcodex("check", ".").exit_code == 0


def test_independent_faults_are_reported_together_and_once():
    found = faults(PRELUDE + "    steps:\n      a: x1\n      b: a + 1\n      c: true + 1\n")
    assert [(fault.span.line, fault.code) for fault in found] == [
        (26, "unknown-name"),
        (28, "wrong-type"),
    ]


def test_a_long_chain_of_calls_is_refused_in_either_order():
    chain = [f"  p{n}:\n    gives: p{n + 1}() + 1\n" for n in range(300)] + [
        "  p300:\n    gives: 1\n"
    ]
    for links in (chain, chain[::-1]):
        assert {fault.code for fault in faults("id: test\nprocedures:\n" + "".join(links))} == {
            "limit"
        }


@pytest.mark.parametrize(
    ("example", "says"),
    [
        ("dice: [3]\nexpect: {it: 5}", "`it` is 4"),
        ("dice: []\nexpect: {it: 4}", "Too few dice"),
        ("dice: [3, 3]\nexpect: {it: 4}", "Too many dice"),
        ("dice: [7]\nexpect: {it: 8}", "cannot show 7"),
        ("dice: [3]\nrefused: true", "should be refused"),
        ("chance: {it > 5: 1/2}", "is 1/3"),
        ("chance: {it > 5: 33.4%}", "is 1/3"),
        ("dice: [3]", "expects nothing"),
    ],
)
def test_a_wrong_example_fails(example, says):
    start = (
        "    steps:\n      it: d6 + n\nexamples:\n  - run: act\n    with: {band: {size: 1}, n: 1}\n"
    )
    (found,) = faults(PRELUDE + start + indent(example, "    "))
    assert says in found.message


@pytest.mark.parametrize(
    ("formula", "says"),
    [
        ("1 // (n - 9)", "divided by zero"),
        ("sum((n * 2000)d6)", "10,000 dice"),
        ("n * 1000000 * 1000000", "1,000,000,000,000"),
        ("length(1 to n * 1000000000)", "10,000 items"),
        ("sum(length(b for b in 1 to 9000 where b == a) for a in 1 to 9000)", "calls and turns"),
        ("list(1, 2)[n]", "item 9 of a list of 2"),
    ],
)
def test_a_rule_that_cannot_be_worked_out_is_stopped(warcodex, formula, says):
    write("test.yaml", f"{PRELUDE}    steps:\n      it: {formula}\n")
    write("crew.yaml", "system: test\nsize: 1\n")
    result = warcodex("roll", "test.yaml", "act", "band=crew.yaml", "n=9")
    assert result.exit_code == 1
    assert says in result.stderr


def test_every_fault_code_is_documented():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "compiler").rglob("*.py"))
    raised = set(re.findall(r'\bfault\(\s*"([a-z-]+)",', source))
    documented = set(
        re.findall(r"^\| `([a-z-]+)` \|", (ROOT / "docs/errors.md").read_text("utf-8"), re.M)
    )
    assert raised == documented

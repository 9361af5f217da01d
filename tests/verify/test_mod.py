"""`verify` passes what is built, and catches each kind of fault that is put into it."""

import pytest

from support import CORPUS, files_of, here, load, save, write
from warcodex.verify import mod, roll20
from warcodex.verify.scope import Scope

MOD = "roll20/mod.js"
TROLLS = "{system: brawl, name: Trolls, size: 30}"
RULES = """
id: brawl
tables:
  weather:
    roll: 1d6
    rows: [{roll: 1-4, label: Dry}, {roll: 5-6, label: Wet}]
summary:
  title: Brawling
  blocks: [{text: Hit them until they stop.}]
units:
  gang:
    given: {size: {type: int, min: 1, max: 50}}
    state: {left: {start: size, min: 0, max: size, show: gm}}
    token: {bar: left, full: size}
  bystander:
    given: {hp: {type: int, min: 0, max: 9, changes: true}, girth: {type: int, min: 1, max: 4}}
    token: {bar: hp, roll20: {girth: token.squares}}
battles:
  scrap:
    given: {gang: gang, crowd: {type: list of bystander, default: []}}
    phases: {fighting: [hit]}
    ends: battle.gang.left == 0
    outputs: {size: battle.gang.size}
procedures:
  jeer:
    inputs: {gang: gang}
    steps: {noise: d6 + gang.size}
  hit:
    inputs: {battle: scrap}
    steps: {blow: sum(2d6)}
    set: {battle.gang.left: "max(0, battle.gang.left - blow)"}
"""


def faults(reports):
    return "\n".join(str(fault) for report in reports for fault in report.differences)


@pytest.fixture(scope="module")
def brawl(tmp_path_factory):
    """The scripts of its battles are made once, as they are kept in a scope."""
    folder = tmp_path_factory.mktemp("brawl")
    campaign = load(write(folder / "brawl.yaml", RULES), write(folder / "trolls.yaml", TROLLS))
    scope = Scope(files=(MOD,))
    files = files_of("roll20", campaign)

    def check(file, old, new):
        assert old.encode() in files[file]
        save(files | {file: files[file].replace(old.encode(), new.encode())})
        within = scope if file == MOD else Scope(files=(file,))
        return faults(it for host in (roll20, mod) for it in host.verify(campaign, here(), within))

    return check


def test_every_feature_of_the_language_plays():
    campaign = load(*CORPUS)
    files = files_of("roll20", campaign)
    save(files)
    reports = list(mod.verify(campaign, here(), Scope()))
    assert faults(reports) == ""
    assert {it.file for it in reports} == {MOD}


def test_a_comment_is_no_fault(brawl):
    assert brawl(MOD, '"use strict";', '"use strict"; // Mine.') == ""


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        (MOD, "randomInteger(sides)", "randomInteger(sides + 1)", "the dice rolled"),
        (MOD, 'view("public")', 'view("gm")', "panel, public"),
        (MOD, "`/w gm ${card(title, ...parts)}`", "card(title, ...parts)", "posts to all, all"),
        (MOD, "!playerIsGM(message.playerid)", "false", "player"),
        (MOD, "    this.tokens.write();", "", "bar"),
        (MOD, "inplayerjournals: isPublic", "notes, inplayerjournals: isPublic", "as it is made"),
        (MOD, "A_UNIT = 70", "A_UNIT = 35", "girth of a bystander"),
        (MOD, "else item.remove();", "", "a second install"),
        (MOD, 'isPublic ? "all" : ""', '"all"', "inplayerjournals"),
        (MOD, "const Warcodex = (", "const Warcodex = ((", "cannot be run"),
        (MOD, ">30<", ">31<", "31"),
        (MOD, 'true, "notes": "', 'true, "notes": "It has 30. ', "what else players can read"),
        ("roll20/self-test.txt", "should be 8", "should be 9", "should be 8"),
    ],
)
def test_a_fault_is_caught(brawl, file, old, new, says):
    assert says in brawl(file, old, new)

"""A campaign keeps a name that a bundled system took only after the first release."""

import re
from pathlib import Path

import pytest
import yaml

from support import ROOT, write
from warcodex import api
from warcodex.diagnostics import SourceError
from warcodex.disk.campaign import open_project
from warcodex.language.system import check_system
from warcodex.project.later_names import making_way
from warcodex.source import bundled
from warcodex.source.reader import parse

SECTIONS = ("types", "units", "battles", "charts", "tables", "dice", "decks", "procedures")
FIRST = yaml.safe_load((ROOT / "schemas/first-names.yaml").read_bytes())


def define(system, names):
    write("warcodex.yaml", "")
    procedures = {name: {"steps": {"mine": 7}} for name in names}
    write("mine.yaml", yaml.safe_dump({"extends": system, "procedures": procedures}))


@pytest.mark.parametrize("system", FIRST)
def test_every_later_name_gives_way(in_an_empty_folder, system):
    files = [it.rules.without("examples") for it in bundled.rules(system)]
    names = {name for file in files for section in SECTIONS for name in file.block(section).values}
    later = sorted(names - set(FIRST[system]))
    define(system, later)
    assert api.roll(system, later[0]).outputs == {"mine": 7}

    # Without the campaign's own file, a use that was not renamed has nothing to refer to.
    root, *parts = making_way(system, files, [parse(Path("mine.yaml").read_bytes(), "mine.yaml")])
    renamed = check_system(root, parts)
    cells = [row.cells for chart in renamed.charts.values() for row in chart.rows]
    texts = set(re.split("['\"]", repr([vars(renamed), cells])))
    assert {it for it in texts if re.search("[_ ]bundled", it)} <= {f"{n}_bundled" for n in later}


def test_bundled_units_and_encounters_keep_their_kinds(in_an_empty_folder):
    write("warcodex.yaml", "include: [war5e]")
    own = {"party": {"given": {"guests": "int"}}, "siege": {"given": {"towers": "int"}}}
    write("mine.yaml", yaml.safe_dump({"extends": "war5e", "units": own}))
    write("feast.yaml", "{system: war5e, unit: party, guests: 3}")
    ruleset = open_project().campaign.rulesets["war5e"]
    assert [unit["guests"] for unit in ruleset.units_of("party")] == [3]
    assert ruleset.units_of("party_bundled")
    assert {it.id: it.battle for it in ruleset.encounters}["the-siege"] == "siege_bundled"


def test_the_bundled_rules_keep_using_their_own(in_an_empty_folder):
    def clash():
        inputs = {"a": "horde-of-berserkers", "b": "horde-of-berserkers"}
        return api.roll("war5e", "clash", inputs, seed=3).outputs

    as_published = clash()
    define("war5e", ["effects", "is_among", "special"])
    assert clash() == as_published


def test_a_name_of_the_first_release_is_still_taken(in_an_empty_folder):
    define("war5e", ["strike"])
    with pytest.raises(SourceError, match="defined twice"):
        api.roll("war5e", "strike")

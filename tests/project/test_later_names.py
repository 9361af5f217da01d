"""A campaign keeps a name that a bundled system took only after the first release."""

import pytest
import yaml

from support import ROOT, write
from warcodex import api
from warcodex.diagnostics import SourceError

SECTIONS = ("types", "units", "battles", "charts", "tables", "dice", "decks", "procedures")
FIRST = yaml.safe_load((ROOT / "schemas/first-names.yaml").read_bytes())


def define(system, names):
    write("warcodex.yaml", "")
    procedures = {name: {"steps": {"mine": 7}} for name in names}
    write("mine.yaml", yaml.safe_dump({"extends": system, "procedures": procedures}))


@pytest.mark.parametrize("system", FIRST)
def test_every_later_name_gives_way(in_an_empty_folder, system):
    files = [yaml.safe_load(it.read_bytes()) for it in ROOT.glob(f"rules/{system}/*.yaml")]
    names = {name for file in files for section in SECTIONS for name in file.get(section, {})}
    later = sorted(names - set(FIRST[system]))
    define(system, later)
    assert api.roll(system, later[0]).outputs == {"mine": 7}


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

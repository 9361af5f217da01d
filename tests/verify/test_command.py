"""What `warcodex verify` says of its coverage, and where."""

import json
import shutil
from pathlib import Path

import pytest

from support import CORPUS, write
from warcodex import api
from warcodex.targets.index import RESULTS

SCOUT, MINE = (f"foundry/import/siege/macro-{name}.txt" for name in ("scout", "mine"))


def contents():
    return {it: it.read_bytes() for it in Path("output").rglob("*") if it.is_file()}


def test_every_file_is_reported_and_only_a_file_with_no_case_left_out_is_exhaustive(
    siege, warcodex
):
    before = contents()
    files = {it["file"]: it for it in json.loads(warcodex("verify", "--json").stdout)["files"]}
    for built in siege.built.files:
        assert any(f"{built}/".startswith(f"{file}/") for file in files), built
    assert all(it["cases"] > 0 and not it["differences"] for it in files.values())
    exhaustive = {file for file, it in files.items() if it["exhaustive"]}
    assert {SCOUT, "roll20/macros/siege-scout.txt", "print/reds.html"} <= exhaustive
    assert not exhaustive & {
        MINE,
        "foundry/import/siege/macro-storm.json",
        "foundry/warcodex/packs/macros",
        "foundry/warcodex/scripts/warcodex.js",
        "foundry/warcodex.zip",
        "roll20/macros/siege-mine.txt",
        "roll20/index.html",
    }
    assert files[SCOUT]["cases"] >= 4 * 2 * 6
    assert files["roll20/macros/siege-scout.txt"]["cases"] == 4 * 2
    # Its own state is an input too.
    assert files["roll20/macros/reds-storm.txt"]["cases"] == 91
    assert contents().keys() - before.keys() == {Path("output", RESULTS)}
    assert before.items() <= contents().items()


def test_the_terminal_lists_each_file(siege, warcodex):
    result = warcodex(
        "verify", "--verbose", "--file", "roll20/macros", "--file", "output/print/reds.html"
    )
    lines = [line.split() for line in result.stdout.splitlines()]
    assert ["8", "exhaustive", "roll20/macros/siege-scout.txt"] in lines
    assert ["sampled", "roll20/macros/siege-mine.txt"] in [line[1:] for line in lines]
    assert "in 3 files, 2 exhaustive and 1 sampled" in result.stdout
    assert (result.exit_code, result.stderr) == (0, "")


def test_one_army_is_verified_alone_in_the_macros_that_it_shares():
    rules = """
        id: duel
        units:
          host:
            given: {size: {type: int, min: 1, max: 9}}
          hero:
            given: {skill: {type: int, min: 1, max: 9}}
        procedures:
          march:
            inputs: {host: host}
            steps: {miles: d4 + host.size}
          charge:
            inputs: {host: host, hero: hero}
            steps: {blow: d4 + host.size - hero.skill}
    """
    write("warcodex.yaml", "")
    write("duel.yaml", rules)
    for id, size in ("reds", 3), ("blues", 4), ("greens", 5):
        write(f"{id}.yaml", f"system: duel\nunit: host\nsize: {size}")
    write("wren.yaml", "system: duel\nunit: hero\nskill: 2")
    api.build(targets=["roll20"])
    macros = ["roll20/macros", "roll20/index.html"]
    for named in ["reds.yaml"], ["reds.yaml", "blues.yaml"]:
        found = api.verify(*named, files=macros)
        assert [str(it) for it in found.differences] == []
        (march,) = (it for it in found.files if it.file == "roll20/macros/duel-march.txt")
        assert march.cases == len(named) and not march.exhaustive
    file = Path("output/roll20/macros/duel-march.txt")
    file.write_bytes(file.read_bytes().replace(b"d4", b"d6"))
    assert "“Miles”" in str(api.verify("reds.yaml", files=macros).differences)


def test_one_file_is_verified_alone(siege):
    shutil.rmtree("output/print")
    assert [(it.file, it.differences) for it in api.verify(files=[MINE]).files] == [(MINE, [])]
    assert not api.verify(files=["print/reds.html"]).ok


@pytest.mark.parametrize("file", ["print/red.html", "../siege.yaml", "siege.yaml", "print/re"])
def test_a_file_that_was_not_built_is_refused(siege, warcodex, file):
    result = warcodex("verify", "--file", file)
    assert result.exit_code == 1 and "is not a file of the build" in result.stderr


def test_a_file_that_the_sources_given_do_not_make_is_refused(siege, warcodex):
    result = warcodex("verify", "siege.yaml", "--file", "print/reds.html")
    assert result.exit_code == 1 and "not one of the files" in result.stderr


def test_thorough_tries_ten_times_the_cases(siege):
    file = "roll20/macros/siege-mine.txt"
    assert siege.report(file, thorough=True).cases > 8 * siege.report(file).cases


def test_processes_change_nothing_but_the_time_and_progress_reaches_its_end():
    api.build(*(it for it in CORPUS if it.stem in ("logic", "tables")), targets=["roll20"])
    Path("output/roll20/index.html").write_text("<body></body>")
    steps = []
    shared = api.verify(processes=2, progress=lambda done, total: steps.append(done / total))
    assert shared == api.verify() and not shared.ok
    assert steps == sorted(steps) and steps[-1] == 1 and len(set(steps)) > 2


def test_the_index_shows_the_last_results_for_this_build_and_no_others(siege, browser):
    tab = browser.new_page()

    def shown():
        tab.goto(Path("output/index.html").resolve().as_uri())
        return tab.inner_text("#verified")

    assert "has not been verified" in shown()
    siege.report("roll20/macros/siege-scout.txt")
    assert "8 cases in 1 file agreed" in shown() and "Only a part" in shown()
    tab.click("#verified summary")
    assert "siege-scout.txt\t8\tExhaustive" in tab.inner_text("#verified")

    siege.edit("roll20/macros/siege-scout.txt", "d6", "d8")
    api.verify()
    assert "siege-scout.txt\t" in shown() and "did not agree" in shown()
    assert "Only a part" not in shown()
    api.build(*siege.sources)
    assert "has not been verified" in shown()


def test_no_results_are_left_by_a_run_that_fails_to_start_or_is_overtaken_by_a_build(siege):
    results = Path("output", RESULTS)
    api.verify(files=["index.html"], progress=lambda done, total: api.build(*siege.sources))
    assert not results.exists()
    api.verify(files=["index.html"])
    assert results.exists()
    Path("reds.yaml").write_text("system: siege\nsize: many")
    with pytest.raises(api.WarcodexError):
        api.verify()
    assert not results.exists()


def test_a_time_limit_that_is_no_number_is_refused(siege, warcodex, monkeypatch):
    monkeypatch.setenv("WARCODEX_SCRIPT_SECONDS", "soon")
    result = warcodex("verify", "--file", SCOUT)
    assert result.exit_code == 1 and "must be a whole number" in result.stderr

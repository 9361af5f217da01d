"""Each limit that docs/errors.md or the format of a save states is allowed, and one more is not."""

import pytest

from playing import script_runner

SETTING = """
const ones = (count) => Array(count).fill(1);
const nested = (depth) => (depth ? [nested(depth - 1)] : 1);
const chanceOf = async (test) => {
  const chances = {swing: [{cases: [{label: "Hit", names: {}}], test}]};
  return (await chancesOf({chances}, {name: "swing", inputs: {}}))[0]?.[1];
};
"""


@pytest.fixture(scope="module")
def run():
    with script_runner("engine/chances.js", "engine/save.js", setting=SETTING) as run:
        yield run


@pytest.mark.parametrize(
    ("work", "most", "says"),
    [
        ('checkedText("a".repeat(n))', 20_000, "20,000 characters"),
        ("builtins.range(1, n)", 10_000, "10,000 items"),
        ("new Run(ones).dice(1, n)", 10_000, "1 to 10,000 sides"),
        ("new Run(ones).dice(1, -n)", -1, "1 to 10,000 sides"),
        ("new Run(ones).dice(n, 6)", 10_000, "10,000 dice"),
        ("new Run().each(ones(n), String)", 200_000, "200,000 calls and turns"),
        ('readSave({...blankSave("s"), units: {a: {b: nested(n)}}})', 20, "damaged"),
        ('readSave({...blankSave("s"), format: n})', 1, "a newer warcodex"),
    ],
)
def test_what_passes_a_limit_is_stopped(run, work, most, says):
    assert run(f'const n = {most}; await {work}; return "done"') == "done"
    assert says in run(f'const n = {most + 1}; await {work}; return "done"')


def test_a_die_explodes_twenty_times(run):
    assert run("return new Run(() => [6]).dice(1, 6, {explodes: true})") == [6 * 21]


def test_a_chance_of_up_to_400_ways_is_exact(run):
    half = "chanceOf(async (run) => (await run.die({})) <= 200)"
    assert run(f"return {half.format(400)}") == "50%"
    assert run(f"return {half.format(401)}") == "about 50%"


def test_a_chance_that_takes_too_much_work_is_left_out(run):
    # The call of the test is a turn too.
    turns = "chanceOf((run) => {{ for (let n = 1; n < {}; n++) run.turnsTaken++; return true; }})"
    assert run(f"return [await {turns.format(300_000)}, await {turns.format(300_001)}]") == [
        "100%",
        None,
    ]


def test_the_log_drops_its_oldest_entries_past_200_000_characters_but_never_the_newest(run):
    assert run("""
        const add = (save, length) => withEntry(save, {}, {gm: "a".repeat(length)});
        const first = add(blankSave("s"), 0);
        const room = 200000 - JSON.stringify(add(first, 0).log).length;
        return [room, room + 1, 300000].map((it) => add(first, it).log.map(({id}) => id));
    """) == [[1, 2], [2], [2]]


def test_an_estimate_is_of_a_thousand_trials_with_park_and_millers_generator(run):
    trials, last = run("""
        const rolled = [];
        await chanceOf(async (run) => rolled.push(await run.dice(10, 10000)));
        // The first 400 are the attempt at an exact figure.
        return [rolled.length - 400, rolled.at(-1).at(-1)];
    """)
    # The check that they published is that the 10,000th number is 399,268,537.
    assert (trials, last) == (1000, 1 + 399_268_537 * 10_000 // (2**31 - 1))


@pytest.mark.parametrize(
    ("hits", "words"),
    [
        (24, "under 5%"),
        (25, "about 5%"),
        (974, "about 95%"),
        (975, "over 95%"),
        (1000, "over 95%"),
    ],
)
def test_an_estimate_is_given_to_the_nearest_five_and_is_never_certain(run, hits, words):
    test = f"async (run) => (await run.die(1000)) && ++trial <= {hits}"
    assert run(f"let trial = -400; return chanceOf({test})") == words

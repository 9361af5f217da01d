"""The page to copy from, and the manual's table."""

import runpy
from pathlib import Path


def test_the_table_of_hosts_is_current():
    script = runpy.run_path(str(Path(__file__).with_name("host_table.py")))
    written = script["PAGE"].read_text(encoding="utf-8")
    assert written == script["current_page"](), "Run `python tests/roll20/host_table.py`."


def test_a_long_macro_gets_a_warning(rules, horde):
    sums = " + ".join(f"max(bonus, {n})" for n in range(1, 100))
    game = rules(f"""
        procedures:
          test:
            inputs: {{bonus: {{type: int, min: 0, max: 200}}}}
            steps:
              total: {sums}
        """)
    assert len(game.text("game-test")) > 2_000
    assert b"This one is long" in game.files["roll20/index.html"]
    assert b"This one is long" not in horde.files["roll20/index.html"]

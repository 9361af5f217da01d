"""Rewrites the table in docs/roll20.md of how far each host takes each procedure."""

import re
from pathlib import Path

from warcodex.disk.campaign import open_project
from warcodex.targets.roll20.macros import macros_of

PAGE = Path(__file__).parents[2] / "docs" / "roll20.md"
_TABLE = re.compile(r"^\| System \| Free.*\n(\|.*\n)*", re.MULTILINE)
_FORMS = ("automatic", "with a legend", "by hand")


def current_page():
    lines = [
        "| System | Free: automatic | Free: with a case to pick or a sum to do | Free: by hand "
        "| The Mod and Foundry: all of these automatic, and the battles |",
        "| --- | --- | --- | --- | --- |",
    ]
    for id, ruleset in open_project([]).campaign.rulesets.items():
        # A procedure is listed by the unit that it does least for.
        forms = {}
        for macro in macros_of(ruleset):
            name = macro.procedure.name
            forms[name] = max(forms.get(name, "automatic"), macro.form, key=_FORMS.index)
        cells = (", ".join(f"`{name}`" for name in forms if forms[name] == f) for f in _FORMS)
        battles = ", ".join(f"`{name}`" for name in ruleset.system.battles)
        lines.append(f"| {id} | {' | '.join(cells)} | {battles} |")
    page, tables = _TABLE.subn("\n".join(lines) + "\n", PAGE.read_text(encoding="utf-8"))
    assert tables == 1
    return page


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8", newline="\n")

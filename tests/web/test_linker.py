import re

import pytest

from warcodex.assets import linked_script
from warcodex.assets.linker import LinkError, link
from warcodex.verify.v8 import new_engine


def linked(**modules):
    return link(("main.js",), lambda path: modules[path.removesuffix(".js").replace("/", "_")])


def test_a_module_runs_once_after_its_imports_and_keeps_its_own_names():
    script = linked(
        main="""\
import { left } from "./sides/left.js";
import {
  log,
} from "./log.js";

const name = "main";
export const told = [...log, left(), name].join(" ");
""",
        sides_left="""\
import { log } from "../log.js";

const name = "left";
log.push("loaded");
/**
 * @returns {string}
 */
export function left() {
  return /** @type {string} */ (name);
}
""",
        log="export const log = [];",
    )
    assert "@" not in script
    with new_engine() as v8:
        assert v8.eval(f"{script}; `${{told}} ${{typeof name}}`") == "loaded left main undefined"


@pytest.mark.parametrize(
    ("main", "says"),
    [
        ('import a from "./a.js";', "cannot be linked"),
        ('import * as all from "./a.js";', "cannot be linked"),
        ('import { a } from "a-package";', "cannot be linked"),
        ('import "./a.js";', "cannot be linked"),
        ('const a = await import("./a.js");', "cannot be linked"),
        ("export default 1;", "cannot be linked"),
        ("export let b = 1;", "cannot be linked"),
        ("const b = 1;\nexport { b };", "cannot be linked"),
        ('import { a as b } from "./a.js";', "`a as b`, which a.js does not export"),
        ('import { hidden } from "./a.js";', "`hidden`, which a.js does not export"),
        ('import { a } from "./a.js";\nexport const other = 3;', "both export `other`"),
        ('import { back } from "./back.js";', "main.js > back.js > main.js"),
    ],
)
def test_anything_else_is_refused(main, says):
    a = "export const a = 1;\nexport const other = 2;\nconst hidden = 3;"
    with pytest.raises(LinkError, match=says):
        linked(main=f"{main}\n", a=a, back='import { b } from "./main.js";\n')


def test_what_roll20_runs_has_no_syntax_that_is_newer_than_es2017():
    """tsc holds it to that year's library, but would let newer syntax pass."""
    newer = r".*(?:\?\.[\w(\[]|\?\?|\|\|=|&&=|catch \{|\{ \.\.\.|, \.\.\.\w+ \}).*"
    assert re.findall(newer, linked_script("roll20/start.js", "engine/runtime.js")) == []
    assert re.findall(newer, linked_script("foundry/controller.js"))

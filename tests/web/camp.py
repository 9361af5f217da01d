"""The system of `camp.yaml`, and short ways to play it."""

from functools import cache
from pathlib import Path

from playing import engine_runner
from support import only_ruleset, write

UNITS = {"reds": "size: 8", "blues": "size: 3", "salt": "unit: caravan\nguide: {name: Ada}"}
SETTING = """
const engine = new Engine(system);
const dice = (...faces) => (count) => Array.from({ length: count }, () => faces.shift() ?? 1);
const act = (name, entries = {}, ...faces) => engine.act(name, entries, dice(...faces));
const besiege = (...guards) => act("siege", {attacker: "reds", guards});
const filled = (form, answers) => {
  for (const [name, text] of Object.entries(answers)) form.read() && form.answer(name, text);
  return form;
};
const brief = (name, answers = {}) => filled(engine.form(name), answers);
const full = (name, answers = {}) => filled(engine.form(name, {isBrief: false}), answers);
const controls = (form) => form.read().sections.flat();
const control = (form, name) => controls(form).find((it) => it.name === name);
const offered = (form, name) => control(form, name).options.map(([, text]) => text);
const problem = (form) => form.read().problem?.message ?? null;
"""


@cache
def _camp():
    units = (write(f"{id}.yaml", f"system: camp\n{text}") for id, text in UNITS.items())
    return only_ruleset(Path(__file__).parent / "camp.yaml", *units)


def camp_runner(*modules, setting=""):
    """Runs a function's body on a new engine, and gives its result."""
    return engine_runner(_camp(), SETTING + setting, *modules)

// Runs emitted actions for test_javascript.py, and gives each outcome in the form that it compares.

import { runAction } from "../../../compiler/web/engine/inputs.js";
import { Roster } from "../../../compiler/web/engine/roster.js";
import { Runtime } from "../../../compiler/web/engine/runtime.js";

export const results = [];

function unfolded(value, met) {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => unfolded(item, met));
  if (value[Runtime.ROW]) return { row: value[Runtime.ROW].key };
  if (met.includes(value)) return { unit: met.indexOf(value) };
  if (value[Runtime.UNIT]) met.push(value);
  const names = Object.keys(value).sort();
  return Object.fromEntries(names.map((name) => [name, unfolded(value[name], met)]));
}

async function resultOf(system, action, saved, data, dice) {
  const entered = new Roster(system, saved).decode(data, 1);
  const before = JSON.stringify(unfolded(entered, []));
  const roller = async (count, sides) => dice.splice(0, count).map(([wanted, face]) => (wanted === sides ? face : NaN));
  const result = await runAction(system, action, entered, roller).then(
    ({ inputs, outputs, said, breakdown }) => ({
      after: unfolded([inputs, outputs], []),
      said,
      breakdown: breakdown.map(({ label, show, value, rolls, notes }) => [
        label,
        show,
        value,
        rolls.map((roll) => [roll.sides, roll.faces, roll.show]),
        notes.map((note) => [note.text, note.show]),
      ]),
    }),
    (error) => ({ stop: error.kind, why: error.message }),
  );
  if (JSON.stringify(unfolded(entered, [])) !== before) return "the units entered were changed";
  return dice.length ? "some dice were not rolled" : result;
}

export async function start(system, actions, runs) {
  for (const [name, ...run] of runs) {
    results.push(await resultOf(system, actions[name], ...run).catch(String));
  }
}

// Saved numbers that are outside their fields' ranges.
//
// A range does not bind the rules, so a save lists in `beyond` the fields that play has taken past
// theirs. Any other such number comes from a rebuild or an edited file, and is put right.

import { builtins } from "./builtins.js";
import { has } from "./data.js";
import { labelOf } from "./labels.js";
import { Roster } from "./roster.js";
import { evaluate } from "./run.js";
import { Stop, UNIT, withCommas } from "./values.js";

/** @import { Field, Save, System, Unit } from "./types.js" */

/** @param {Field} field @param {Unit} unit @returns {number} */
function withinRange({ name, min = -Infinity, max = Infinity }, unit) {
  try {
    return builtins.clamp(unit[name], evaluate(min, unit), evaluate(max, unit));
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    return unit[name];
  }
}

/** @param {System} system @param {Save} save */
function* strays(system, { units }) {
  const roster = Roster.shared(system, units);
  for (const [key, saved] of Object.entries(units)) {
    const unit = roster.unit(key);
    if (!unit) continue;
    const { kind } = unit[UNIT];
    for (const field of kind.fields) {
      if (!field.changes || field.type !== "int" || field.items || !has(saved, field.name)) continue;
      const [id, right] = [`${kind.name}.${field.name}`, withinRange(field, unit)];
      const isBar = Boolean(kind.token && kind.token.bar === field.name);
      if (right !== unit[field.name]) yield { id, key, unit, field, right, isBar };
    }
  }
}

/** For a save that play has just changed. @param {System} system @param {Save} save @returns {Save} */
export function withStraysNoted(system, save) {
  const ids = [...strays(system, save)].map(({ id }) => id);
  return Object.assign({}, save, { beyond: [...new Set([...(save.beyond || []), ...ids])] });
}

/**
 * The save with its impossible numbers put right, and a sentence about each for the GM.
 * One from before there was a `beyond` is trusted in all but its bars.
 * @param {System} system
 * @param {Save} save
 */
export function putRight(system, save) {
  const { beyond } = save;
  const wrong = [...strays(system, save)].filter(({ id, isBar }) => (beyond ? !beyond.includes(id) : isBar));
  const units = Object.assign({}, save.units);
  const news = wrong.map(({ key, unit, field, right }) => {
    units[key] = Object.assign({}, units[key], { [field.name]: right });
    const change = field.show === "sealed" ? "" : `, from ${withCommas(unit[field.name])} to ${withCommas(right)}`;
    return `${unit.name}: ${labelOf(field, unit)} was out of range, and is put right${change}.`;
  });
  return { save: wrong.length ? Object.assign({}, save, { units }) : save, news };
}

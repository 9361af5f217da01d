// The state of play as one audience, "public" or "gm", may see it: data for a host to lay out.

import { builtins } from "./builtins.js";
import { evaluate } from "./run.js";
import { inWords, UNIT } from "./values.js";

const isShown = (audience, { show = "public", quiet }) => !quiet && (show === "public" || show === audience);
const isBlank = (field, value) => value === false || value.length === 0 || (value === 0 && field.quietAtZero);
const inTitle = (name) => builtins.capital(name.replace(/_/g, " "));

/** A unit's bar as `{ field, value, max }`, or null. `max` is null if the rules give none. */
export function barOf(unit) {
  const { token } = unit[UNIT].kind;
  if (!token) return null;
  return { field: token.bar, value: unit[token.bar], max: token.full ? unit[token.full] : null };
}

function lineFor(unit, field) {
  const { name, label, show = "public" } = field;
  const bar = barOf(unit);
  const isBar = Boolean(bar) && bar.field === name;
  const max = isBar ? bar.max : field.isGauge ? evaluate(field.max, unit) : null;
  const isDice = field.isPool && field.type === "int";
  const text = inWords(isDice ? builtins.sorted(unit[name]) : unit[name]);
  return { name, label, text, show, isBar, max };
}

/** What is blank is left off, as "no" and "none" would fill a panel. */
function linesFor(unit, audience, isWanted) {
  return unit[UNIT].kind.fields
    .filter((field) => field.type !== "other" && isShown(audience, field) && isWanted(field))
    .filter((field) => !isBlank(field, unit[field.name]))
    .map((field) => lineFor(unit, field));
}

const isState = (field) => field.changes;
const isFigure = (field) => !field.changes && !field.role && field.name !== "name";

export function unitFor(unit, audience) {
  const { key, kind } = unit[UNIT];
  return {
    key,
    kind: kind.name,
    name: unit.name,
    hasState: kind.fields.some((field) => field.changes),
    state: linesFor(unit, audience, isState),
    figures: audience === "gm" ? linesFor(unit, audience, isFigure) : [],
  };
}

/** Each unit stands under the first field that holds it. */
function groupsIn(battle, audience) {
  const met = new Set([battle]);
  const groups = [];
  for (const owner of met) {
    for (const field of owner[UNIT].kind.fields) {
      if (field.type !== "unit" || !isShown(audience, field)) continue;
      const units = [...new Set([].concat(owner[field.name]))].filter((it) => !met.has(it));
      units.forEach((unit) => met.add(unit));
      const label = owner === battle ? field.label : `${owner.name}: ${field.label}`;
      if (units.length) groups.push({ field, label, units });
    }
  }
  return groups;
}

/** A winner such as "a" names one of the battle's fields, and so stands for its units. */
function resultInWords(battle, value) {
  const isSide = battle[UNIT].kind.fields.some((it) => it.name === value && it.type === "unit");
  return inWords(isSide ? battle[value] : value);
}

/** The reminder and the results may be worked out from secrets, so they are for the GM. */
export function battleFor(battle, rules, audience) {
  const { key, kind } = battle[UNIT];
  const isOver = evaluate(rules.ends, { battle });
  const groups = groupsIn(battle, audience);
  const isGroup = (field) =>
    groups.some((it) => it.field === field && it.units.length === [].concat(battle[field.name]).length);
  const isLine = (field) => isState(field) && field.name !== "phase" && !isGroup(field);
  const isGm = audience === "gm";
  const result = ([label, formula]) => ({
    label: evaluate(label, { battle }),
    text: resultInWords(battle, evaluate(formula, { battle })),
  });
  return {
    key,
    name: kind.name,
    title: kind.title,
    phase: Object.keys(rules.phases).length > 1 ? inTitle(battle.phase) : "",
    isOver,
    state: linesFor(battle, audience, isLine),
    groups: groups.map(({ label, units }) => ({ label, units: units.map((unit) => unitFor(unit, audience)) })),
    reminder: isGm && !isOver ? evaluate(rules.reminder, { battle }).trim() : "",
    results: isGm && isOver ? rules.outputs.map(result) : [],
  };
}

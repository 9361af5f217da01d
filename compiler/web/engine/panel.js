// The state of play as one audience, "public" or "gm", may see it: data for a host to lay out.

import { builtins } from "./builtins.js";
import { flat } from "./data.js";
import { labelOf } from "./labels.js";
import { evaluate } from "./run.js";
import { inWords, UNIT } from "./values.js";

/** @import { Audience, Bar, Battle, BattleView, CardLine, Field, FieldView, Unit, UnitView, Value } from "./types.js" */

/** @param {Audience} audience @param {Field} field */
const isShown = (audience, { show = "public", quiet }) => !quiet && (show === "public" || show === audience);
/** @param {Field} field @param {Value} value */
const isBlank = (field, value) => value === false || value.length === 0 || (value === 0 && field.quietAtZero);
/** @param {string} name */
const inTitle = (name) => builtins.capital(name.replace(/_/g, " "));

/** @param {Unit} unit @returns {Bar | null} */
export function barOf(unit) {
  const { token } = unit[UNIT].kind;
  if (!token) return null;
  return { field: token.bar, value: unit[token.bar], max: token.full ? unit[token.full] : null };
}

/** @param {Unit} unit @param {Field} field @returns {FieldView} */
function lineFor(unit, field) {
  const { name, show = "public" } = field;
  const bar = barOf(unit);
  const isBar = bar !== null && bar.field === name;
  const max = isBar ? bar.max : field.isGauge ? evaluate(field.max, unit) : null;
  const isDice = field.isPool && field.type === "int";
  const text = inWords(isDice ? builtins.sorted(unit[name]) : unit[name]);
  return { name, label: labelOf(field, unit), text, show, isBar, max };
}

/**
 * What is blank is left off, as "no" and "none" would fill a panel.
 * @param {Unit} unit
 * @param {Audience} audience
 * @param {(field: Field) => boolean | undefined} isWanted
 */
function linesFor(unit, audience, isWanted) {
  return unit[UNIT].kind.fields
    .filter((field) => field.type !== "other" && isShown(audience, field) && isWanted(field))
    .filter((field) => !isBlank(field, unit[field.name]))
    .map((field) => lineFor(unit, field));
}

/** @param {Field} field */
const isState = (field) => field.changes;
/** @param {Field} field */
const isFigure = (field) => !field.changes && !field.role && field.name !== "name";

/** @param {Unit} unit @param {Audience} audience @returns {UnitView} */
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

/**
 * Each unit stands under the first field that holds it.
 * @param {Unit} battle
 * @param {Audience} audience
 */
function groupsIn(battle, audience) {
  const met = new Set([battle]);
  const groups = [];
  for (const owner of met) {
    for (const field of owner[UNIT].kind.fields) {
      if (field.type !== "unit" || !isShown(audience, field)) continue;
      const units = [...new Set(flat([owner[field.name]]))].filter((it) => !met.has(it));
      for (const unit of units) met.add(unit);
      const label = owner === battle ? field.label : `${owner.name}: ${field.label}`;
      if (units.length) groups.push({ field, label, units });
    }
  }
  return groups;
}

/**
 * A winner such as "a" names one of the battle's fields, and so stands for its units.
 * @param {Unit} battle
 * @param {Value} value
 */
function resultInWords(battle, value) {
  const isSide = battle[UNIT].kind.fields.some((it) => it.name === value && it.type === "unit");
  return inWords(isSide ? battle[value] : value);
}

/**
 * Once a battle is over, everyone may know who won.
 * @param {Unit} battle
 * @param {Battle} rules
 * @returns {CardLine[]}
 */
export function winnerLine(battle, rules) {
  if (rules.winner === null || !evaluate(rules.ends, { battle })) return [];
  const { label, text } = resultOf(battle, rules, rules.winner);
  return [{ label, main: true, value: text, dice: [], notes: [] }];
}

/** @param {Unit} battle @param {Battle} rules @param {number} place */
function resultOf(battle, rules, place) {
  const [label, value] = rules.outputs[place].map((formula) => evaluate(formula, { battle }));
  return { label, text: place === rules.winner && value === "none" ? "Neither side" : resultInWords(battle, value) };
}

/**
 * The reminder and the results may be worked out from secrets, so they are for the GM.
 * @param {Unit} battle
 * @param {Battle} rules
 * @param {Audience} audience
 * @returns {BattleView}
 */
export function battleFor(battle, rules, audience) {
  const { key, kind } = battle[UNIT];
  const isOver = evaluate(rules.ends, { battle });
  const groups = groupsIn(battle, audience);
  /** @param {Field} field */
  const isGroup = (field) =>
    groups.some((it) => it.field === field && it.units.length === flat([battle[field.name]]).length);
  /** @param {Field} field */
  const isLine = (field) => isState(field) && field.name !== "phase" && !isGroup(field);
  const isGm = audience === "gm";
  return {
    key,
    name: kind.name,
    title: battle.name,
    phase: Object.keys(rules.phases).length > 1 ? inTitle(battle.phase) : "",
    isOver,
    state: linesFor(battle, audience, isLine),
    groups: groups.map(({ label, units }) => ({ label, units: units.map((unit) => unitFor(unit, audience)) })),
    reminder: isGm && !isOver ? evaluate(rules.reminder, { battle }).trim() : "",
    results: isGm && isOver ? rules.outputs.map((_, place) => resultOf(battle, rules, place)) : [],
  };
}

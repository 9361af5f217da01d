// Checks what a person has entered, and runs an action on it.

import { has } from "./data.js";
import { labelOf } from "./labels.js";
import { evaluate, Run } from "./run.js";
import { deepCopy, inWords, Stop, withCommas } from "./values.js";

/** @import { Action, Field, Outcome, Roller, System, Value, Values } from "./types.js" */

/**
 * What a field is picked from, or undefined if it is typed.
 * @param {System} system
 * @param {Field} field
 * @param {Values} earlier
 * @returns {Value[] | undefined}
 */
export function choicesOf(system, field, earlier) {
  if (field.from) return evaluate(field.from, earlier);
  return field.type === "row" ? system.charts[field.of].rows : field.choices;
}

/** @param {number | undefined} low @param {number | undefined} high */
export function rangeInWords(low, high) {
  if (low === high) return withCommas(low);
  if (low === undefined) return `at most ${withCommas(high)}`;
  return high === undefined ? `at least ${withCommas(low)}` : `from ${withCommas(low)} to ${withCommas(high)}`;
}

/** @param {System} system @param {Field} field @param {Value} value @param {Values} earlier */
export function checkEntry(system, field, value, earlier) {
  /** @param {string} why */
  const refuse = (why) => {
    throw new Stop("input", `${labelOf(field, earlier)} ${why}.`);
  };
  const items = field.items ? value : [value];
  if (field.items && (items.length < field.items[0] || items.length > field.items[1])) {
    refuse(`must have ${rangeInWords(...field.items)} items, not ${items.length}`);
  }
  const choices = choicesOf(system, field, earlier);
  const [low, high] = [evaluate(field.min, earlier), evaluate(field.max, earlier)];
  for (const [place, it] of items.entries()) {
    if (field.distinct && items.indexOf(it) < place) refuse(`cannot have ${inWords(it)} twice`);
    if (choices && !choices.includes(it)) refuse(`cannot be ${inWords(it)}`);
    if (it < low || it > high) refuse(`must be ${rangeInWords(low, high)}, not ${it}`);
  }
  return value;
}

/**
 * A value for every field: the one entered, if the field accepts it, or else its default.
 * @param {System} system
 * @param {Field[]} fields
 * @param {Values} entered
 */
export function admit(system, fields, entered) {
  /** @type {Values} */
  const values = {};
  for (const field of fields) {
    if (has(entered, field.name)) {
      values[field.name] = checkEntry(system, field, entered[field.name], values);
    } else if (has(field, "default")) {
      values[field.name] = evaluate(field.default, values);
    } else {
      throw new Stop("input", `${labelOf(field, values)} is missing.`);
    }
  }
  return values;
}

/**
 * Runs an action, or throws a Stop. The units entered are left as they were.
 * @param {System} system
 * @param {Action} action
 * @param {Values} entered
 * @param {Roller} roller
 * @returns {Promise<Outcome>}
 */
export async function runAction(system, action, entered, roller) {
  const before = admit(system, action.inputs, entered);
  const inputs = deepCopy(before);
  const labels = (action.stepsInPlay || []).map((label) => evaluate(label, before));
  const run = new Run(roller, labels);
  const outputs = await run.call(action.rule, inputs);
  const { said, breakdown, offers } = run;
  return { inputs, before, outputs, said, breakdown, offers };
}

// Punctuation, spaces, and the accents that NFKD sets apart. source/scalars.py ignores the same.
const IGNORED = /[ -/:-@[-`{-~\u2000-\u206f]|[\u0300-\u036f]/g;

/**
 * The word that the rules look for, if this is one but for capitals, accents, spaces and punctuation.
 * @param {Field} field
 * @param {string} text
 */
export function knownWord({ knownWords = [] }, text) {
  /** @param {string} word */
  const letters = (word) => word.normalize("NFKD").toLowerCase().replace(IGNORED, "") || word;
  return knownWords.includes(text) ? text : knownWords.find((word) => letters(word) === letters(text));
}

// What things are called in play, where the names of the units are known.

import { evaluate } from "./run.js";
import { inWords } from "./values.js";

/** @import { Action, Field, Unit, Value, Values } from "./types.js" */

/** @param {Field} field @param {Values} earlier @returns {string} */
export const labelOf = (field, earlier) => evaluate(field.inPlay || field.label, earlier);

/** @param {Field} field @param {Values} earlier @returns {Field} */
export const labelled = (field, earlier) =>
  field.inPlay ? Object.assign({}, field, { label: labelOf(field, earlier), inPlay: undefined }) : field;

/** @param {Action} action @param {Unit} battle @returns {Action} */
export const titled = (action, battle) =>
  action.inPlay ? Object.assign({}, action, { title: evaluate(action.inPlay, { battle }) }) : action;

/** @param {Field} field @param {Value} choice @param {Values} earlier @returns {string} */
export const choiceInWords = ({ name, choiceLabel }, choice, earlier) =>
  choiceLabel ? evaluate(choiceLabel, Object.assign({}, earlier, { [name]: choice })) : inWords(choice);

/** An input as a card shows it. @param {Field} field @param {Values} values */
export function entryInWords(field, values) {
  /** @type {Value[]} */
  const items = field.items ? values[field.name] : [values[field.name]];
  return `${labelOf(field, values)}: ${inWords(items.map((it) => choiceInWords(field, it, values)))}`;
}
